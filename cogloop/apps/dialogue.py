"""One conversation with the office assistant: every line gets a turn, whatever goes wrong."""

import io
import logging
import os
import re
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cogloop.apps.options import Common
from cogloop.apps.terminal import console, printable, say, say_json, say_table, warn
from cogloop.errors import CogloopError, InputError, Loggable, traceback_if_asked
from cogloop.language.phrases import Phrases
from cogloop.office.workspace import Workspace
from cogloop.store.database import Database
from cogloop.text.encoding import storable
from cogloop.text.tokens import language_of

if TYPE_CHECKING:
    from cogloop.cognition.agent import Agent
    from cogloop.cognition.events import Event
    from cogloop.cognition.outcome import Effect
    from cogloop.skills.caller import PendingCall

Turn = dict[str, Any]
"""The object that --json prints."""

COMMANDS = ("/why", "/undo", "/memory", "/skills", "/files", "/help", "/quit")
LEAVING = ("/quit", "/exit")
_COMMAND = re.compile(r"(/[a-z?]+)(?:\s+(.*))?", re.S | re.I)
_PROGRESS_SECONDS = 5
_phrases = Phrases(Path(__file__).with_name("repl.yaml"))

log = logging.getLogger(__name__)


class Dialogue:
    """With `approved`, effects go ahead; otherwise each is shown, and the next line answers yes or no."""

    def __init__(self, common: Common, root: Path, approved: bool) -> None:
        self.workspace = Workspace(Workspace.checked(root), Database(common.home), common.now)
        self.language = (
            "zh" if (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("zh") else "en"
        )
        self.read_files: Callable[[], object] = self.workspace.refresh
        self._common, self._approved = common, approved
        self._run: str | None = None
        self._touched: str | None = None
        self._reported: dict[str, int] = {}
        self._undoable: list[str] = []

    @cached_property
    def agent(self) -> "Agent":
        """Made on first use, after the files have been read."""
        from cogloop.apps.watching import watch
        from cogloop.office.assistant import assistant

        agent = assistant(self.workspace, approve=self._approve, models=self._common.models)
        agent.subscribe(self._follow)
        watch(agent)
        return agent

    def prepare(self) -> None:
        """Read the files and make the agent now, so that wrong use shows before the first turn."""
        due = time.monotonic() + _PROGRESS_SECONDS

        def report(done: int, total: int, source: str) -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + _PROGRESS_SECONDS
                warn(self.phrase("importing", percent=100 * done // max(total, 1), source=source))

        self.workspace.refresh(report)
        _ = self.agent

    def phrase(self, key: str, **values: Any) -> str:
        return _phrases(self.language, key, **values)

    def delivery(self) -> str:
        from cogloop.office.smtp import configured

        server = configured()
        return self.phrase(
            "delivered" if server else "kept", home=self.workspace.home, host=server and server.host
        )

    def turn(self, line: str) -> Turn:
        """A request, an answer or a command. Only KeyboardInterrupt passes; `cut_off` then tells how it stands."""
        text = line.strip().lstrip("\ufeff")
        try:
            if command := _COMMAND.fullmatch(text):
                return self._command(command[1].lower(), command[2] or "")
            return self._request(checked_request(text))
        except InputError as error:
            return self.cut_off(str(error), "declined")
        except CogloopError as error:
            return self.cut_off(str(error))
        except Exception as error:
            log.debug("A turn failed: %s", Loggable(error), exc_info=traceback_if_asked(error))
            return self.cut_off(self.phrase("broke", error=repr(error)))

    def _request(self, text: str) -> Turn:
        if not text.isascii() or len(text.split()) > 1:  # "ok" or "2" is no change of language
            self.language = language_of(text[:500])
        outcome = self.agent.chat(text)
        self._count(outcome.run, outcome.effects)
        return outcome.summary()

    def cut_off(self, reason: str, status: str = "failed") -> Turn:
        """A turn that did not end. What it had already changed is still reported."""
        turn = _plain_turn(reason, status)
        if self._touched is None:
            return turn
        try:
            outcome = self.agent.outcome(self._touched)
        except CogloopError:
            return turn
        effects = outcome.effects[self._reported.get(outcome.run, 0) :]
        self._count(outcome.run, effects)
        lines = [reason]
        if effects:
            lines.append(self.phrase("already done", effects=self._named(effects)))
        if outcome.status == "paused":
            lines.append(self.phrase("stopped midway", run=outcome.run))
        made = [effect.summary() for effect in effects]
        return outcome.summary() | {"status": "failed", "reply": " ".join(lines), "effects": made}

    def show(self, turn: Turn) -> None:
        if self._common.json:
            say_json(turn)
            return
        if (
            sys.stdout.isatty() and self.language == "en"
        ):  # wrapped between words, which Chinese does not need
            console().print(printable(turn["reply"]))
        else:
            say(turn["reply"])
        if unnamed := [source for source in turn["sources"] if Path(source).name not in turn["reply"]]:
            more = f" (+{len(unnamed) - 4})" if len(unnamed) > 4 else ""
            console().print(
                printable(self.phrase("sources", sources=", ".join(unnamed[:4]) + more)), style="dim"
            )

    def _approve(self, call: "PendingCall") -> bool | None:
        if not self._approved:
            return None
        if not self._common.json:
            say(call.preview)
        return True

    def _follow(self, event: "Event") -> None:
        self._touched = event.run

    def _count(self, run: str, effects: list["Effect"]) -> None:
        self._run, self._touched = run, None
        self._reported[run] = self._reported.get(run, 0) + len(effects)
        if effects and run not in self._undoable:
            self._undoable.append(run)

    def _named(self, effects: Iterable["Effect"]) -> str:
        names = []
        for effect in effects:
            made = effect.summary()
            if made["type"] in ("mail.send", "calendar.create", "calendar.update", "calendar.delete"):
                names.append(self.phrase(made["type"], **made | {"to": ", ".join(made.get("to", ()))}))
            else:
                names.append(made["type"])
        return "; ".join(names)

    def _command(self, name: str, words: str) -> Turn:
        commands: dict[str, Callable[[], str]] = {
            "/help": lambda: self.phrase("help"),
            "/?": lambda: self.phrase("help"),
            **dict.fromkeys(LEAVING, lambda: self.phrase("goodbye")),
            "/why": self._why,
            "/undo": self._undo,
            "/memory": lambda: self._memory(words),
            "/skills": self._skills,
            "/files": self._files,
        }
        if name not in commands:
            raise InputError(self.phrase("unknown command", name=name))
        return _plain_turn(commands[name](), "done")

    def _why(self) -> str:
        from cogloop.apps.trace import explain

        if self._run is None:
            raise InputError(self.phrase("no run yet"))
        outcome = self.agent.outcome(self._run)
        return _printed(lambda: explain(outcome))

    def _undo(self) -> str:
        if not self._undoable:
            raise InputError(self.phrase("nothing to undo"))
        # It comes off the list even if it cannot be undone, so that the change before it can be.
        run = self._undoable.pop()
        effects = self.agent.outcome(run).effects
        try:
            self.agent.rollback(run)
        finally:
            self._touched = None
        return self.phrase("undone", effects=self._named(effects))

    def _memory(self, words: str) -> str:
        memory = self.agent.memory
        if not words:
            return "\n".join(fact.text for fact in memory.facts.find()) or self.phrase("no memories")
        from cogloop.memory.episodic import shorten

        episodes = [found.episode for found in memory.recall(words, 5) if found.coverage]
        lines = [
            f"{e.at.astimezone(self.workspace.zone):%Y-%m-%d %H:%M}  {shorten(e.text, 200)}" for e in episodes
        ]
        return "\n".join([*(fact.text for fact in memory.facts.search(words)), *lines]) or self.phrase(
            "nothing recalled"
        )

    def _skills(self) -> str:
        rows = [
            (
                row["skill"],
                f"{row['success']:.0%}" if row["evidence"] else "–",
                row["description"].partition("\n")[0],
            )
            for row in self.agent.table()
        ]
        return _printed(lambda: say_table(self.phrase("skill columns").split(","), rows))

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


def is_command(line: str) -> bool:
    return _COMMAND.fullmatch(line) is not None


def checked_request(text: str) -> str:
    from cogloop.cognition.intake import percept_of
    from cogloop.skills.library import Library

    return percept_of(storable(text), Library(()), {}).text


def _plain_turn(reply: str, status: str) -> Turn:
    empty: Turn = {"sources": [], "effects": [], "ticks": 0, "skills": [], "model_calls": 0}
    return {"run": "", "status": status, "reply": reply, **empty}


def _printed(show: Callable[[], None]) -> str:
    with redirect_stdout(io.StringIO()) as text:
        show()
    plain = re.sub(r"\x1b\[[\d;]*m", "", text.getvalue())  # FORCE_COLOR colours even this
    return "\n".join(line.rstrip() for line in plain.split("\n")).strip("\n")
