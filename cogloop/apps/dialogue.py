"""One conversation with an agent: every line gets a turn, whatever goes wrong."""

import io
import logging
import os
import re
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from cogloop.apps.options import Common
from cogloop.apps.terminal import console, printable, say, say_json, say_table, warn
from cogloop.errors import CogloopError, InputError, Loggable, traceback_if_asked
from cogloop.language.phrases import Phrases
from cogloop.models.chat import OnText
from cogloop.store.database import Database
from cogloop.text.encoding import storable
from cogloop.text.tokens import language_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from cogloop.cognition.agent import Agent
    from cogloop.cognition.events import RunEvent
    from cogloop.cognition.outcome import Effect, Outcome
    from cogloop.models.media import Media

Turn = dict[str, Any]
"""The object that --json prints."""

LEAVING = ("/quit", "/exit")
_COMMAND = re.compile(r"(/[a-z?]+)(?:\s+(.*))?", re.S | re.I)
_PROGRESS_SECONDS = 5
_WORDED_EFFECTS = ("mail.send", "mail.draft", "calendar.create", "calendar.update", "calendar.delete")
_phrases = Phrases(Path(__file__).with_name("repl.yaml"))

log = logging.getLogger(__name__)


class Dialogue(ABC):
    """With `approved`, effects go ahead; otherwise each is shown, and the next line answers yes or no."""

    commands: ClassVar[tuple[str, ...]] = ("/why", "/undo", "/edit", "/memory", "/skills", "/help", "/quit")

    def __init__(self, common: Common, database: Database, approved: bool, conversation: str | None) -> None:
        self.database = database
        self.language = (
            "zh" if (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("zh") else "en"
        )
        self.on_text: OnText | None = None
        """Gets each reply piece by piece, if the agent has a model. `show` then leaves the reply out."""
        self.read_files: Callable[[], object] = lambda: self.read(lambda *_: None)
        self._common, self._approved = common, approved
        self._conversation = os.urandom(8).hex() if conversation is None else conversation
        self._streamed = False
        self._run: str | None = None
        self._touched: str | None = None
        self._reported: dict[str, int] = {}
        self._undoable: list[str] = []

    @abstractmethod
    def _make_agent(self) -> "Agent": ...

    @abstractmethod
    def welcome(self) -> str: ...

    @cached_property
    def agent(self) -> "Agent":
        """Made on first use, after any files have been read."""
        from cogloop.apps.watching import watch

        agent = self._make_agent()
        agent.subscribe(self._follow)
        watch(agent)
        return agent

    def background_work(self) -> Callable[[Callable[[int, int], None]], None]:
        """What can go on between turns once the files are read, and that turns then no longer wait for."""
        return lambda progress: None

    def keep_in_sync(self) -> None:
        """From now on, sync the agent's accounts in the background, if it has any."""
        return

    def sync_status(self) -> str:
        """Empty unless such a sync is downloading."""
        return ""

    def read(self, progress: Callable[[int, int, str], None]) -> None:
        """Read the files that the agent works on, if it has any."""
        return

    def names(self) -> Iterable[str]:
        """The names that Tab completes, the likeliest first."""
        return ()

    def prepare(self) -> None:
        """Read the files and make the agent now, so that wrong use shows before the first turn."""
        due = time.monotonic() + _PROGRESS_SECONDS

        def report(done: int, total: int, source: str) -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + _PROGRESS_SECONDS
                warn(self.phrase("importing", percent=100 * done // max(total, 1), source=source))

        self.read(report)
        _ = self.agent

    def phrase(self, key: str, **values: Any) -> str:
        return _phrases(self.language, key, **values)

    def turn(self, line: str, media: "Sequence[Media]" = ()) -> Turn:
        """A request, an answer or a command. Only KeyboardInterrupt passes; `cut_off` then tells how it stands."""
        self._streamed = False
        text = line.strip()
        try:
            if command := _COMMAND.fullmatch(text):
                return self._command(command[1].lower(), command[2] or "")
            return self._request(checked_request(text), media)
        except InputError as error:
            return self.cut_off(str(error), "declined")
        except CogloopError as error:
            return self.cut_off(str(error))
        except Exception as error:
            log.debug("A turn failed: %s", Loggable(error), exc_info=traceback_if_asked(error))
            return self.cut_off(self.phrase("broke", error=repr(error)))

    def _request(self, text: str, media: "Sequence[Media]" = ()) -> Turn:
        if not text.isascii() or len(text.split()) > 1:  # "ok" or "2" is no change of language
            self.language = language_of(text[:500])
        on_text = self._receiver()
        return self._told(
            self.agent.chat(
                [text, *media] if media else text, conversation=self._conversation, on_text=on_text
            )
        )

    def _told(self, outcome: "Outcome") -> Turn:
        """The turn that ends with this outcome, once --yes has approved what it may."""
        from cogloop.apps.runs.agents import is_for_a_policy

        effects = list(outcome.effects)
        while self._approved and is_for_a_policy(outcome):
            outcome = self.agent.chat("yes", conversation=self._conversation, on_text=self._receiver())
            effects += outcome.effects
        self._count(outcome.run, effects)
        # A run that waits for a model is paused, and this turn has failed.
        status = "failed" if outcome.status == "paused" else outcome.status
        return replace(outcome, effects=effects).summary() | {"status": status}

    def _receiver(self) -> OnText | None:
        self._streamed = bool(self.on_text and self.agent.models)
        return self.on_text if self._streamed else None

    def cut_off(self, reason: str, status: str = "failed") -> Turn:
        """A turn that did not end. What it had already changed is still reported."""
        turn, self._streamed = _plain_turn(reason, status), False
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
        if self._streamed:
            say()
        # Wrapped between words, which Chinese does not need.
        elif sys.stdout.isatty() and self.language == "en":
            console().print(printable(turn["reply"]))
        else:
            say(turn["reply"])
        if unnamed := [source for source in turn["sources"] if Path(source).name not in turn["reply"]]:
            more = f" (+{len(unnamed) - 4})" if len(unnamed) > 4 else ""
            console().print(
                printable(self.phrase("sources", sources=", ".join(unnamed[:4]) + more)), style="dim"
            )

    def _follow(self, event: "RunEvent") -> None:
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
            if made["type"] in _WORDED_EFFECTS:
                names.append(self.phrase(made["type"], **made | {"to": ", ".join(made.get("to", ()))}))
            else:
                names.append(made["type"])
        return "; ".join(names)

    def _command(self, name: str, words: str) -> Turn:
        if name == "/edit":
            return self._edit(words)
        if (command := self._commands(words).get(name)) is None:
            raise InputError(self.phrase("unknown command", name=name))
        return _plain_turn(command(), "done")

    def _commands(self, words: str) -> dict[str, Callable[[], str]]:
        return {
            **dict.fromkeys(("/help", "/?"), self._help),
            **dict.fromkeys(LEAVING, lambda: self.phrase("goodbye")),
            "/why": self._why,
            "/undo": self._undo,
            "/memory": lambda: self._memory(words),
            "/skills": self._skills,
        }

    def _help(self) -> str:
        return "\n".join([*(f"  {self.phrase(name)}" for name in self.commands), self.phrase("keys")])

    def _edit(self, words: str) -> Turn:
        from cogloop.apps.runs.agents import changed_arguments

        if self._run is None:
            raise InputError(self.phrase("no run yet"))
        outcome = self.agent.resume(
            self._run, True, arguments=changed_arguments(words), on_text=self._receiver()
        )
        return self._told(replace(outcome, effects=outcome.effects[self._reported[self._run] :]))

    def _why(self) -> str:
        from cogloop.apps.trace import explain

        if self._run is None:
            raise InputError(self.phrase("no run yet"))
        outcome = self.agent.outcome(self._run)
        return _printed(lambda: explain(outcome))

    def _undo(self) -> str:
        # A plain "undo" may have rolled some of them back.
        self._undoable = [run for run in self._undoable if self.agent.outcome(run).effects]
        if not self._undoable:
            raise InputError(self.phrase("nothing to undo"))
        # It comes off the list even if it cannot be undone, so that the change before it can be.
        run = self._undoable.pop()
        effects = self.agent.outcome(run).effects
        try:
            question = self.agent.rollback(run).question
        finally:
            self._touched = None
        if question and question.kind == "uncertain":
            return f"{question.text}\n{self.phrase('to answer', run=run)}"
        return self.phrase("undone", effects=self._named(effects))

    def _memory(self, words: str) -> str:
        memory = self.agent.memory
        if not words:
            return "\n".join(fact.text for fact in memory.facts.find()) or self.phrase("no memories")
        from cogloop.memory.episodic import shorten

        episodes = [found.episode for found in memory.recall(words, 5) if found.coverage]
        lines = [
            f"{e.at.astimezone(self.agent.clock.zone):%Y-%m-%d %H:%M}  {shorten(e.text, 200)}"
            for e in episodes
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
