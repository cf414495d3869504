"""The two agents that one can talk to: the office assistant, and the user's own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from cogloop.apps.background_sync import BackgroundSync
from cogloop.apps.dialogue import Dialogue, Turn
from cogloop.apps.options import Common
from cogloop.apps.terminal import say
from cogloop.memory import Memory
from cogloop.models.media import Media
from cogloop.office.workspace import Workspace
from cogloop.store.clock import Clock
from cogloop.store.database import Database

if TYPE_CHECKING:
    from cogloop.cognition.agent import Agent
    from cogloop.skills.caller import PendingCall

_FRESH_SECONDS = 600


class OwnDialogue(Dialogue):
    def __init__(self, common: Common, name: str, approved: bool, conversation: str | None = None) -> None:
        from cogloop.apps.runs.agents import named_agent

        self._name, self._agent = name, named_agent(common, None, name)
        super().__init__(common, self._agent.database, approved, conversation)

    def _make_agent(self) -> "Agent":
        return self._agent

    def welcome(self) -> str:
        return self.phrase("welcome", root=self._name)


class OfficeDialogue(Dialogue):
    commands: ClassVar = (*Dialogue.commands[:-2], "/files", *Dialogue.commands[-2:])

    def __init__(
        self,
        common: Common,
        root: Path,
        approved: bool,
        conversation: str | None = None,
        instructions: str = "",
    ) -> None:
        self.workspace = Workspace(Workspace.checked(root), Database(common.home), common.now)
        self._instructions = instructions
        self._sync: BackgroundSync | None = None
        self._reading_syncs = True
        self._version: int | None = None
        """Of the index, when the agent was made."""
        super().__init__(common, self.workspace.database, approved, conversation)

    def _make_agent(self) -> "Agent":
        from cogloop.office.assistant import assistant

        models, self._version = self._common.models, self.workspace.version
        return assistant(
            self.workspace,
            approve=self._approve,
            models=models,
            instructions=self._instructions,
            memory=self._long_term,
        )

    def read(self, progress: Callable[[int, int, str], None]) -> None:
        self.workspace.refresh(progress, sync=self._reading_syncs)

    def prepare(self) -> None:
        from cogloop.office.assistant import embed_files

        super().prepare()
        embed_files(self.workspace, self._long_term)

    def keep_in_sync(self) -> None:
        if self.workspace.accounts:
            self._sync, self._reading_syncs = BackgroundSync(self.workspace), False

    def sync_status(self) -> str:
        place = self._sync and self._sync.place
        return self.phrase("syncing", percent=place[0], source=place[1]) if place else ""

    def background_work(self) -> Callable[[Callable[[int, int], None]], None]:
        from cogloop.office.assistant import embed_files

        recall = self._long_term.retrieval
        recall.waits = False

        def embed(progress: Callable[[int, int], None]) -> None:
            embed_files(self.workspace, self._long_term, progress)
            recall.waits = True

        return embed

    @cached_property
    def _long_term(self) -> Memory:
        return Memory(self.workspace.database, clock=self.workspace.clock)

    def welcome(self) -> str:
        return f"{self.phrase('welcome', root=self.workspace.root)}\n{self.delivery()}"

    def names(self) -> Iterable[str]:
        workspace = self.workspace
        written_to = (address.name for address in workspace.correspondents())
        return [*(person.name for person in workspace.people()), *written_to]

    def delivery(self) -> str:
        from cogloop.office.smtp import configured

        accounts, home = list(self.workspace.accounts), self.workspace.home
        server = next((account.smtp for account in accounts if account.smtp), None) or configured()
        booking = next((account.name for account in accounts if account.settings.booking_calendar), None)
        mail = self.phrase("delivered", host=server.host) if server else self.phrase("kept", home=home)
        calendar = self.phrase("booked" if booking else "not booked", home=home, account=booking)
        return f"{mail} {calendar}"

    def _request(self, text: str, media: Sequence[Media] = ()) -> Turn:
        if self._sync and self._sync.has_news() and self.workspace.version != self._version:
            self._read_again()
        turn = super()._request(text, media)
        if ages := "\n".join(self._ages()):
            lines = (ages, turn["reply"]) if turn["status"] == "asked" else (turn["reply"], ages)
            turn["reply"] = "\n".join(lines)
            if self._streamed and self.on_text:
                self.on_text(f"\n{ages}")
        return turn

    def _ages(self) -> Iterator[str]:
        """For each account that is not up to date, why not, and how old the assistant's copy of it is."""
        workspace, now = self.workspace, Clock().time()
        for row in workspace.database.accounts.all():
            fault = workspace.accounts.faults.get(row.name)
            if row.workspace != workspace.id or not (fault or now - (row.synced or 0) > _FRESH_SECONDS):
                continue
            if row.synced is None:
                age = self.phrase("never synced", account=row.name)
            else:
                at = f"{datetime.fromtimestamp(row.synced, workspace.zone):%Y-%m-%d %H:%M}"
                age = self.phrase("last synced", account=row.name, at=at)
            yield f"{age} {fault or ''}".strip()

    def _read_again(self) -> None:
        self.read_files()
        # The assistant keeps what it has worked out from the files.
        if self.workspace.version != self._version:
            self.__dict__.pop("agent", None)

    def _approve(self, call: "PendingCall") -> bool | None:
        if not self._approved:
            return None
        if not self._common.json:
            say(call.preview)
        return True

    def _commands(self, words: str) -> dict[str, Callable[[], str]]:
        return super()._commands(words) | {"/files": self._files}

    def _help(self) -> str:
        return f"{self.phrase('office help')}\n{super()._help()}"

    def _files(self) -> str:
        workspace = self.workspace
        self._reading_syncs = True
        try:
            self._read_again()
        finally:
            self._reading_syncs = self._sync is None
        counts = self.phrase(
            "files",
            mails=workspace.count_mail(),
            events=len(workspace.calendar()),
            people=len(workspace.people()),
            documents=len(workspace.documents()),
        )
        return "\n".join([counts, *workspace.problems])
