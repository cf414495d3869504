"""The two agents that one can talk to: the office assistant, and the user's own."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from cogloop.apps.dialogue import Dialogue
from cogloop.apps.options import Common
from cogloop.apps.terminal import say
from cogloop.memory import Memory
from cogloop.office.workspace import Workspace
from cogloop.store.database import Database

if TYPE_CHECKING:
    from cogloop.cognition.agent import Agent
    from cogloop.skills.caller import PendingCall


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
        super().__init__(common, self.workspace.database, approved, conversation)

    def _make_agent(self) -> "Agent":
        from cogloop.office.assistant import assistant

        models = self._common.models
        return assistant(
            self.workspace,
            approve=self._approve,
            models=models,
            instructions=self._instructions,
            memory=self._long_term,
        )

    def read(self, progress: Callable[[int, int, str], None]) -> None:
        self.workspace.refresh(progress)

    def background_work(self) -> Callable[[Callable[[int, int], None]], None]:
        from cogloop.memory.cues import Scope
        from cogloop.office.answers.records import MATERIAL

        recall = self._long_term.retrieval
        recall.waits = False

        def embed(progress: Callable[[int, int], None]) -> None:
            recall.embed(Scope(MATERIAL, self.workspace.id), progress)
            recall.waits = True

        return embed

    @cached_property
    def _long_term(self) -> Memory:
        return Memory(self.workspace.database, clock=self.workspace.clock)

    def welcome(self) -> str:
        return f"{self.phrase('welcome', root=self.workspace.root)}\n{self.delivery()}"

    def delivery(self) -> str:
        from cogloop.office.smtp import configured

        server = configured()
        return self.phrase(
            "delivered" if server else "kept", home=self.workspace.home, host=server and server.host
        )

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
        version = workspace.version
        self.read_files()
        if workspace.version != version:  # the assistant keeps what it has worked out from the files
            self.__dict__.pop("agent", None)
        counts = self.phrase(
            "files",
            mails=workspace.count_mail(),
            events=len(workspace.calendar()),
            people=len(workspace.people()),
            documents=len(workspace.documents()),
        )
        return "\n".join([counts, *workspace.problems])
