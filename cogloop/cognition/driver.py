"""Takes charge of a run: loads it, turns the cycle, and saves what happened however that ends."""

import logging
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

from cogloop.cognition.cycle import Stages, cycle
from cogloop.cognition.execution import Execution, Means
from cogloop.cognition.intake import NO_ANSWER, Request, answer_to, check_resumable, percept_of
from cogloop.cognition.outcome import Outcome, outcome_of
from cogloop.cognition.run import Run
from cogloop.cognition.trace import Trace
from cogloop.errors import CogloopError, InputError
from cogloop.memory.procedural import ProceduralMemory
from cogloop.skills.caller import in_background
from cogloop.store.clock import Clock
from cogloop.store.codec import lost_type
from cogloop.store.journal import Event, Journal, StoredJournal

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

log = logging.getLogger(__name__)


class Recorder:
    """Writes a run's new events to the journal, and only then tells the subscribers."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.subscribers: list[Callable[[Event], object]] = []

    def __call__(self, run: Run) -> None:
        events = run.events[run.saved :]
        if not events:
            return
        self.journal.append(events, run.saved)
        run.saved += len(events)
        for listener in tuple(self.subscribers):
            for event in events:
                try:
                    listener(event)
                except Exception as error:
                    log.warning("A subscriber failed on the event %s: %r", event.kind, error)


class Driver:
    def __init__(
        self,
        means: Means,
        stages: Stages,
        journal: Journal,
        procedural: ProceduralMemory,
        workflows: Mapping[str, Any],
        clock: Clock,
    ) -> None:
        self.means = means
        self.stages = stages
        self.journal = journal
        self.clock = clock
        self.waiting: str | None = None
        """The run that was driven last, if it ended on a question."""
        self._procedural = procedural
        self._workflows = workflows
        self._active: dict[str, Execution | None] = {}
        self._lock = threading.Lock()
        self._stepped: Run | None = None

    def begin(self, request: Request, run_id: str | None = None) -> Run:
        percept = percept_of(request, self.means.library, self._workflows)
        run = self._run(run_id or _new_id(), ())
        run.record("notice", percept=percept)
        return run

    def load(self, run_id: str) -> Run:
        if not isinstance(run_id, str):
            raise InputError(f"A run is named by its id, which is `outcome.run`; not by {run_id!r}.")
        events = self.journal.events(run_id)
        run = self._run(events[0].run, events)
        run.has_gaps = isinstance(self.journal, StoredJournal) and any(
            lost_type(event.data) for event in events
        )
        return run

    def copy(self, events: Sequence[Event]) -> Run:
        run_id = _new_id()
        run = self._run(run_id, [event._replace(run=run_id) for event in events])
        run.saved = 0
        return run

    def drive(
        self,
        run: Run,
        answer: Any = NO_ANSWER,
        ticks: int | None = None,
        loop: "AbstractEventLoop | None" = None,
    ) -> Outcome:
        check_resumable(run, self.means.library, self._workflows)
        with self.holding(run, loop, inline=ticks is not None) as execution:
            if answer is not NO_ANSWER:
                value = answer_to(run, answer, self.means.voice)
                run.tick += 1  # a tick of its own, so that a fork at the question can answer otherwise
                run.record("answer", value=value)
            self.waiting = None
            for _ in islice(cycle(run, self.stages, execution, self.means.limits), ticks):
                pass
            outcome = outcome_of(run)
            if outcome.status != "paused" and run.events[-1].kind != "outcome":
                run.record("outcome", status=outcome.status, reply=outcome.reply)
                outcome = replace(outcome, trace=Trace(run.events))
        self.waiting = run.id if outcome.question else None
        return outcome

    async def drive_async(self, run: Run, answer: Any = NO_ANSWER) -> Outcome:
        import asyncio

        loop = asyncio.get_running_loop()
        try:
            outcome: Outcome = await asyncio.wrap_future(
                in_background(lambda: self.drive(run, answer, loop=loop))
            )
        except asyncio.CancelledError:
            run.stopping = True
            raise
        return outcome

    def step(self, run_id: str) -> Outcome:
        """The run is kept between steps, as folding its events anew each time would be quadratic."""
        kept = self._stepped
        run = kept if kept is not None and kept.id == run_id else self.load(run_id)
        outcome = self.drive(run, ticks=1)
        self._stepped = run
        return outcome

    def notify(self, run_id: str, request: Request) -> None:
        percept = percept_of(request, self.means.library, self._workflows, joining=True)
        with self._lock:
            if execution := self._active.get(run_id):
                execution.arrivals.append(percept)
                return
        with self.holding(self.load(run_id)) as execution:
            execution.run.record("notice", percept=percept)

    @contextmanager
    def holding(
        self, run: Run, loop: "AbstractEventLoop | None" = None, inline: bool = False
    ) -> Iterator[Execution]:
        """Sole charge of a run, among threads and processes."""
        execution = Execution(run, self.means, loop, inline)
        with self._lock:
            if self._active.setdefault(run.id, execution) is not execution:
                raise CogloopError(f"Run {run.id} is already being advanced.")
            self._stepped = None
        try:
            with self.journal.exclusive(run.id):
                try:
                    yield execution
                except BaseException:
                    with suppress(CogloopError):
                        self._release(execution)
                    raise
                self._release(execution)
        finally:
            self._active.pop(run.id, None)

    def _release(self, execution: Execution) -> None:
        with self._lock:
            self._active[execution.run.id] = None
        execution.abandon()
        self.means.save(execution.run)
        self._procedural.save()

    def _run(self, run_id: str, events: Sequence[Event]) -> Run:
        return Run(run_id, self.clock, self.means.limits.working_memory, events)


def _new_id() -> str:
    return os.urandom(8).hex()
