"""Takes charge of a run: loads it, turns the cycle, and saves what happened however that ends."""

import copy
import logging
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from cogloop.cognition import agenda
from cogloop.cognition.conversations import conversation_of
from cogloop.cognition.cycle import Stages, cycle
from cogloop.cognition.events import Answered, Awaiting, Concluded, Noticed, RunEvent, Stalled
from cogloop.cognition.execution import Execution, Interrupted
from cogloop.cognition.goals import Percept
from cogloop.cognition.intake import (
    NO_ANSWER,
    Request,
    answer_to,
    check_remembered,
    check_resumable,
    edits_to,
    percept_of,
)
from cogloop.cognition.outcome import ENDED, Outcome, outcome_of, status_of
from cogloop.cognition.output import stored_form
from cogloop.cognition.planning import Stall
from cogloop.cognition.run import Run
from cogloop.cognition.runtime import Runtime
from cogloop.cognition.trace import Trace
from cogloop.cognition.undoing import FAILED_GOALS, compensate, roll_back
from cogloop.errors import CogloopError, InputError, Loggable
from cogloop.memory.forgetting import Forgetter
from cogloop.skills.signals import Waiting
from cogloop.store.clock import Clock
from cogloop.store.codec import lost_type, unbuilt_type
from cogloop.store.journal import Journal, JournalEntry, Overtaken, RunBusy, StoredJournal

WAITING_KEPT = 64
"""How many runs that wait for an answer are also kept in memory."""

log = logging.getLogger(__name__)


class Recorder:
    """Writes a run's new events to the journal, and only then tells the subscribers."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.subscribers: list[Callable[[RunEvent], object]] = []

    def __call__(self, run: Run) -> None:
        events = run.events[run.saved :]
        if not events:
            return
        self.journal.append(events, run.saved, status_of(run), None if run.saved else conversation_of(run))
        run.saved += len(events)
        for listener in tuple(self.subscribers):
            for event in events:
                try:
                    listener(event)
                except Exception as error:
                    log.warning("A subscriber failed on the event %s: %s", event.kind, Loggable(error))


class Driver:
    def __init__(
        self,
        runtime: Runtime,
        stages: Stages,
        journal: Journal,
        save_learning: Callable[[], None],
        catch_up: Callable[[], None],
        workflows: Mapping[str, Any],
        clock: Clock,
        forgetter: Forgetter,
    ) -> None:
        self.runtime = runtime
        self.stages = stages
        self.journal = journal
        self.clock = clock
        self.conversations = runtime.conversations
        self._save_learning, self._catch_up = save_learning, catch_up
        self.attending: Callable[[Run], AbstractContextManager[object]] = nullcontext
        """Around each advance of a run, while it is held."""
        self._forgetter = forgetter
        self._workflows = workflows
        self._active: dict[str, Execution | None] = {}
        self._lock = threading.Lock()
        self._stepped: Run | None = None
        self._waiting: dict[str, Sequence[RunEvent]] = {}
        forgetter.listeners.append(self._drop_stepped)

    def begin(
        self, request: Request, run_id: str | None = None, conversation: str | None = None, output: Any = None
    ) -> Run:
        run = self.begin_with(
            with_settings(self.percept(request), conversation, output), run_id, conversation
        )
        run.output = output
        return run

    def begin_with(self, percept: Percept, run_id: str | None, conversation: str | None) -> Run:
        run = self._run(run_id or _new_id(), ())
        if conversation is not None:
            self.conversations.add(conversation, run.id)
        run.record(Noticed(percept))
        return run

    def percept(self, request: Request, joining: bool = False) -> Percept:
        """Raises `InputError` if this agent could not take the request."""
        return percept_of(request, self.runtime.library, self._workflows, joining)

    def load(self, run_id: str) -> Run:
        if not isinstance(run_id, str):
            raise InputError(f"A run is named by its id, which is `outcome.run`; not by {run_id!r}.")
        events = self.journal.events(run_id)
        run_id = events[0].run
        has_gaps = isinstance(self.journal, StoredJournal) and any(lost_type(event.data) for event in events)
        kept = self._waiting.get(run_id, ())  # it holds the values that the journal could not keep
        run = self._run(run_id, kept if has_gaps and len(kept) == len(events) else events)
        run.has_gaps = has_gaps
        return run

    def copy(self, events: Sequence[RunEvent]) -> Run:
        run_id = _new_id()
        run = self._run(run_id, [copy.copy(event) for event in events])
        for event in run.events:
            event.run = run_id
        run.saved = 0
        return run

    def check(self, run: Run) -> None:
        check_resumable(run, self.runtime.library, self._workflows)
        for pursuit in run.open if run.has_gaps and not run.forgotten else ():
            # No read can make a workflow's state again, and an operation would fill it with defaults.
            if name := unbuilt_type(pursuit.state):
                raise InputError(
                    f"Run {run.id} holds a {name} in its state, and that class is gone or has changed since."
                    " Resume it with the class as it was."
                )

    def drive(
        self,
        run: Run,
        answer: Any = NO_ANSWER,
        arguments: Mapping[str, Any] | None = None,
        *,
        ticks: int | None = None,
    ) -> Outcome:
        if run.interruption != "cancel" and not run.has_expired:  # those take none of its skills
            self.check(run)
        with self.holding(run, inline=ticks is not None) as execution, self.attending(run):
            if (answer is not NO_ANSWER or arguments is not None or run.has_expired) and not run.forgotten:
                self.answer(run, answer, arguments)
            if run.rolling_back_to is not None and run.rolling_back_to != FAILED_GOALS:
                roll_back(run, self.runtime, run.rolling_back_to)
                return outcome_of(run)
            try:
                for _ in islice(cycle(run, self.stages, execution, self.runtime.limits), ticks):
                    pass
            except Stall as stall:
                execution.abandon()
                run.record(Stalled(str(stall)))
            except Waiting as first:
                for waiting in (first, *execution.land()):
                    run.record(Awaiting(waiting.agent, waiting.run))
            except Interrupted:
                execution.land()
            if run.interruption == "cancel" and status_of(run) not in ENDED:
                agenda.cancel(run)
            if not run.open:
                compensate(run, self.runtime)
            outcome = outcome_of(run)
            if outcome.status not in ("paused", "waiting") and not isinstance(run.latest, Concluded):
                run.record(Concluded(outcome.status, outcome.reply, self._expiry(run)))
                outcome = replace(outcome, trace=Trace(run.events))
        return outcome

    def cancel_if_active(self, run_id: str) -> bool:
        """If a thread of this agent is advancing the run, have it cancel the run before the next call."""
        if execution := self._active.get(run_id):
            execution.run.interruption = "cancel"
        return run_id in self._active

    def current(self, run_id: str) -> Run:
        """The run, ended first if its question has expired."""
        if (run := self.load(run_id)).has_expired:
            with suppress(RunBusy, Overtaken):
                self.drive(run)
                return run
            return self.load(run_id)
        return run

    def roll_back(self, run: Run, tick: int) -> Outcome:
        with self.holding(run):
            roll_back(run, self.runtime, tick)
        return outcome_of(run)

    def reward(self, run_id: str, amount: float) -> None:
        with self.holding(self.load(run_id)) as execution:
            run = execution.run
            check_remembered(run)
            self.runtime.context(run).reward(amount)
            self.stages.reflect(run.events[-1:], run)

    def answer(self, run: Run, answer: Any, arguments: Mapping[str, Any] | None) -> None:
        if run.has_expired:
            agenda.cancel(run, "expired")
            return
        value = answer if answer is NO_ANSWER else answer_to(run, answer, self.runtime.interpreter)
        edits = None if arguments is None else edits_to(run, value, arguments, self.runtime.library)
        run.tick += 1  # a tick of its own, so that a fork at the question can answer otherwise
        run.record(Answered(value, edits or None))

    def step(self, run_id: str) -> Outcome:
        """The run is kept between steps, as folding its events anew each time would be quadratic."""
        self._forgetter.catch_up()
        kept = self._stepped
        run = kept if kept is not None and kept.id == run_id else self.load(run_id)
        outcome = self.drive(run, ticks=1)
        self._stepped = run
        return outcome

    def notify(self, run_id: str, request: Request) -> None:
        percept = self.percept(request, joining=True)
        with self._lock:
            if execution := self._active.get(run_id):
                execution.arrivals.append(percept)
                return
        with self.holding(self.load(run_id)) as execution:
            check_remembered(execution.run)
            execution.run.record(Noticed(percept))

    @contextmanager
    def holding(self, run: Run, inline: bool = False) -> Iterator[Execution]:
        """Sole charge of a run, among threads and processes."""
        execution = Execution(run, self.runtime, inline)
        with self._lock:
            if self._active.setdefault(run.id, execution) is not execution:
                raise RunBusy(run.id, here=True)
            self._stepped = None
        try:
            with (
                self.journal.exclusive(run.id),
                self._forgetter.guarding(run.id, self.journal),
                self.conversations.holding(run),
            ):
                self._catch_up()
                try:
                    yield execution
                except BaseException:
                    with suppress(CogloopError):
                        self._release(execution)
                    raise
                self._release(execution)
        finally:
            self._active.pop(run.id, None)

    def _expiry(self, run: Run) -> float | None:
        """Whether an effect happened is asked for as long as it takes."""
        seconds, asked = self.runtime.limits.waiting, run.asked
        return asked.at + seconds if seconds and asked and asked.question.kind != "uncertain" else None

    def _drop_stepped(self) -> None:
        self._stepped = None

    def _release(self, execution: Execution) -> None:
        with self._lock:
            self._active[execution.run.id] = None
        execution.abandon()
        self.runtime.save(execution.run)
        self._save_learning()
        with self._lock:
            self._waiting.pop(execution.run.id, None)
            if execution.run.question:
                self._waiting[execution.run.id] = execution.run.events
            if len(self._waiting) > WAITING_KEPT:
                del self._waiting[next(iter(self._waiting))]

    def _run(self, run_id: str, events: Sequence[JournalEntry]) -> Run:
        return Run(run_id, self.clock, self.runtime.limits.working_memory, events)


def with_settings(percept: Percept, conversation: str | None, output: Any) -> Percept:
    """A run's first percept, which also holds what was given with the request."""
    settings = {}
    if output is not None:
        if percept.kind != "text":
            raise InputError("`output` is for a request in words. A plan has the type that its skills give.")
        settings["output"] = stored_form(output)
    if conversation is not None:
        settings["conversation"] = conversation
    return replace(percept, data={**percept.data, **settings}) if settings else percept


def _new_id() -> str:
    return os.urandom(8).hex()
