"""Runs that workers advance: submitting one, giving it back with an answer, waiting for it and cancelling it."""

import hashlib
import math
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from numbers import Real
from typing import Any

from cogloop.cognition.driver import Driver, with_settings
from cogloop.cognition.events import Awaiting, Called, Concluded, Noticed, Queued, Rewound, Stalled
from cogloop.cognition.intake import NO_ANSWER, Request, as_percept, check_remembered
from cogloop.cognition.notes import Rewarded
from cogloop.cognition.outcome import ENDED, Outcome, outcome_of, status_of
from cogloop.cognition.provenance import distrusting, is_handed_on
from cogloop.cognition.run import Run
from cogloop.errors import InputError
from cogloop.store.codec import dumps, fingerprint, loads, lost_type
from cogloop.store.database import Database
from cogloop.store.jobs import JobPurpose, QueueFigures
from cogloop.store.journal import Overtaken, RunBusy

DEFAULT_AGENT = "default"
LOOK_SECONDS = 0.05
"""How often whoever waits for a run looks at it."""
RELEASE_SECONDS = 2.0
"""A worker still holds a run for a moment after its question can be seen."""
DEATHS = 5
"""After so many workers have died in one call, the run is paused, lest it take down all the others."""

Delay = float | timedelta | datetime
advancing: ContextVar[tuple["Queue", Run]] = ContextVar("advancing")
"""For a skill that gives a goal to another agent: the queue and the run of the agent that calls it."""


class Queue:
    """An agent's way to the queue of its home. `name` is what its workers go by."""

    def __init__(self, driver: Driver, database: Database, name: str) -> None:
        self.name = checked_name(name)
        self._driver, self._database, self._jobs = driver, database, database.jobs
        driver.attending = self._attending

    def submit(
        self,
        request: Request,
        *,
        key: str | None = None,
        to: str | None = None,
        delay: Delay | None = None,
        conversation: str | None = None,
        output: Any = None,
    ) -> str:
        """Leave a request for the workers of the agent named `to`, by default this one, and return its run's id.

        The same `key` gives the same run again. `delay` is seconds, a timedelta, or the time to begin at.
        """
        if key is not None and not (isinstance(key, str) and key.strip()):
            raise InputError("An idempotency key is a text that is not empty, such as an order's number.")
        if to is None:  # another agent's skills are known only to its workers
            self._driver.percept(request)
        queued = Queued(self.name if to is None else checked_name(to), self._due(delay))
        keyed = f"{queued.to} {key}".encode(errors="backslashreplace")
        run_id = None if key is None else hashlib.blake2b(keyed, digest_size=8).hexdigest()
        return self._submit(request, run_id, queued, conversation, output)

    def resume(
        self,
        run: str,
        answer: Any = NO_ANSWER,
        *,
        arguments: Mapping[str, Any] | None = None,
        seen: int | None = None,
    ) -> None:
        """As `Agent.resume`, but it only stores the answer, and leaves the rest to a worker.

        `seen` is how many events the caller has read. If there are more, the answer may be stale, and is refused.
        """
        found = self._driver.load(run)
        if seen is not None and any(not isinstance(event, Concluded) for event in found.events[seen:]):
            raise Overtaken(found.id)
        self._resume(found, answer, arguments)

    def _resume(self, run: Run, answer: Any, arguments: Mapping[str, Any] | None) -> None:
        self._jobs.require()
        answers = answer is not NO_ANSWER or arguments is not None
        if not answers and (status_of(run) in ("asked", *ENDED) or self._jobs.activity(run.id) == "running"):
            return
        check_remembered(run)
        deadline = time.monotonic() + RELEASE_SECONDS
        while time.monotonic() < deadline:
            with suppress(RunBusy), self._driver.holding(run):
                earlier = run.queued or Queued(self.name)
                with self._storing(run):
                    if answers:
                        self._driver.answer(run, answer, arguments)
                    else:
                        self._jobs.drop(run.id)  # any delay is over
                    self._enqueue(run, Queued(earlier.to, None, earlier.parent, earlier.by_model))
                return
            time.sleep(LOOK_SECONDS)
        raise RunBusy(run.id)

    def wait(self, run: str, timeout: float | None = None) -> Outcome:
        """Block until no worker has anything to do for a run. Raises `TimeoutError` after `timeout` seconds."""
        run = self._driver.journal.find(run)
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        while (rested := self.at_rest(run)) is None:
            if time.monotonic() >= deadline:
                raise TimeoutError(
                    f"Run {run} has not finished in {timeout:g} seconds. It stays in the queue."
                )
            time.sleep(LOOK_SECONDS)
        return outcome_of(rested)

    def at_rest(self, run_id: str) -> Run | None:
        """The run, unless it or one that it waits for is queued or running."""
        if self._jobs.activity(run_id):
            return None
        run = self._driver.load(run_id)
        if status_of(run) not in ("paused", "waiting"):
            return run
        # In this order, since the end of a child adds a job for its parent, and that job adds events.
        is_idle = all(map(self.at_rest, awaited(run))) and not self._jobs.activity(run_id)
        return run if is_idle and len(self._driver.journal.events(run_id)) == len(run.events) else None

    def figures(self) -> QueueFigures:
        """How many workers are alive, and for each agent how many runs are running, queued and delayed."""
        return self._jobs.figures()

    def cancel(self, run_id: str) -> Outcome:
        is_asked_for = False
        while status_of(run := self._driver.load(run_id)) not in ENDED:
            if run.rolling_back_to is not None:
                raise InputError(f"Run {run.id} is being rolled back. Resume it to finish that first.")
            run.interruption = "cancel"
            try:
                if not self._driver.cancel_if_active(run.id):
                    return self._driver.drive(run)
            except Overtaken:
                pass
            except RunBusy:
                if run.queued is None:
                    raise
                if not is_asked_for:
                    self._jobs.add(run.queued.to, run.id, purpose="cancel")
                is_asked_for = True
            time.sleep(LOOK_SECONDS)
        return outcome_of(run)

    def load(self, run_id: str) -> Run:
        """For a worker that has taken the run's job."""
        run = self._driver.load(run_id)
        if self._jobs.to_cancel([run_id]):
            run.interruption = "cancel"
        return run

    def advance(self, run: Run, answer: Any = NO_ANSWER) -> Outcome:
        """Do a worker's job, which may be nothing. Raises `InputError` if this agent cannot or should not."""
        if run.interruption == "cancel":
            return outcome_of(run) if status_of(run) in ENDED else self._driver.drive(run)
        if answer is NO_ANSWER and (isinstance(run.latest, Concluded) or not _is_left_to_workers(run)):
            if run.has_expired:
                return self._driver.drive(run)
            self._schedule_expiry(run)  # by this machine's clock, its job may have come early
            return outcome_of(run)
        for percept in run.inbox:  # whoever submitted it may not have known this agent's skills
            self._driver.percept(percept, joining=True)
        since = takewhile(lambda event: not isinstance(event, Queued | Awaiting), reversed(run.events))
        tries = [event.path for event in since if isinstance(event, Called) and event.path in run.calls]
        if fatal := next((path for path in run.calls if tries.count(path) >= DEATHS), None):
            raise InputError(f"{DEATHS} workers have died while they called {run.calls[fatal].skill}.")
        return self._driver.drive(run, answer)

    def halt(self, run_id: str, reason: str) -> None:
        """Leave a run paused, with the reason as its reply, until somebody resumes it."""
        with self._driver.holding(self._driver.load(run_id)) as execution:
            execution.run.record(Stalled(reason))

    def relist(self) -> None:
        """Give a job to each of this agent's runs that lacks one, as all do in a home that has been copied."""
        for run in map(self._driver.load, self._jobs.unlisted()):
            if not (run.queued and run.queued.to == self.name and _is_left_to_workers(run)):
                continue
            if run.question:
                self._schedule_expiry(run)
            elif not isinstance(run.latest, Stalled):
                self._jobs.add(self.name, run.id, _moment(run.queued.until))

    def give(self, request: Request, to: str, parent: Run, key: str) -> Run:
        """The run that does a step of `parent`. It is submitted only the first time."""
        if key not in self._driver.journal:
            self._submit(request, key, Queued(to, None, parent.id, is_handed_on()))
        return self._driver.current(key)

    def _submit(
        self,
        request: Request,
        run_id: str | None,
        queued: Queued,
        conversation: str | None = None,
        output: Any = None,
    ) -> str:
        self._jobs.require()
        percept = with_settings(as_percept(request), conversation, output)
        if lost := lost_type(loads(dumps(percept))):
            raise InputError(
                f"The request holds a {lost}, which cannot be stored, so no worker could read it."
            )
        with self._database.transaction():  # two that bring the same key take turns
            earlier = self._driver.load(run_id) if run_id and run_id in self._driver.journal else None
            if earlier is None:
                run = self._driver.begin_with(percept, run_id, conversation)
                with self._storing(run):
                    self._enqueue(run, queued)
                return run.id
        if not earlier.forgotten and fingerprint(next(earlier.all(Noticed)).percept) != fingerprint(percept):
            raise InputError(f"That idempotency key was used for another request, that of run {earlier.id}.")
        return earlier.id

    def _enqueue(self, run: Run, queued: Queued) -> None:
        run.record(queued)
        self._jobs.add(queued.to, run.id, _moment(queued.until))

    @contextmanager
    def _storing(self, run: Run) -> Iterator[None]:
        """The run's new events are stored together with the jobs that are added here, or else never."""
        try:
            with self._database.transaction():
                yield
                self._driver.runtime.save(run)
        finally:
            run.saved = len(run.events)

    @contextmanager
    def _attending(self, run: Run) -> Iterator[None]:
        token = advancing.set((self, run))
        try:
            with distrusting(run) if run.queued and run.queued.by_model else nullcontext():
                yield
        finally:
            advancing.reset(token)
        has_consequences = run.cancelled or (run.queued and run.queued.parent)
        if has_consequences and self._jobs.exists and run.events[run.saved :]:
            with self._storing(run):
                if status_of(run) in ENDED:
                    self._pass_on_end(run)
                else:
                    self._schedule_expiry(run)

    def _schedule_expiry(self, run: Run) -> None:
        """If another run waits for this one, have a worker end it when its question expires."""
        if run.question and run.expires is not None and run.queued and run.queued.parent:
            due = self._due(max(run.expires - run.clock.time(), 0.0))
            self._jobs.add(run.queued.to, run.id, _moment(due), "expire")

    def _pass_on_end(self, run: Run) -> None:
        """Wake the run that waits for this one, and cancel those that this one was waiting for."""
        self._jobs.drop(run.id)
        if run.queued and run.queued.parent:
            self._tell(run.queued.parent, "advance")
        for step in run.calls.values():
            self._tell(step.key, "cancel")

    def _tell(self, run_id: str, purpose: JobPurpose) -> None:
        """Add a job for the run, if there is such a run and it belongs to workers."""
        if run_id in self._driver.journal and (queued := self._driver.load(run_id).queued):
            self._jobs.add(queued.to, run_id, purpose=purpose)

    def _due(self, delay: Delay | None) -> float | None:
        if delay is None:
            return None
        with suppress(OverflowError, ValueError):
            if isinstance(delay, Real) and not isinstance(delay, bool):
                delay = timedelta(seconds=float(delay))
            if isinstance(delay, timedelta) and delay >= timedelta(0):
                return (datetime.now(UTC) + delay).timestamp()
            if isinstance(delay, datetime):
                moment = delay if delay.tzinfo else delay.replace(tzinfo=self._driver.clock.zone)
                return moment.astimezone(UTC).timestamp()
        raise InputError("A delay is a number of seconds from 0 up, a timedelta, or the time to begin at.")


def checked_name(name: str) -> str:
    if not isinstance(name, str) or not re.fullmatch(r"[\w.-]{1,64}", name):
        raise InputError(
            f"An agent's name has 1 to 64 letters, digits, dots, dashes or underscores; not {name!r}."
        )
    return name


def awaited(run: Run) -> list[str]:
    """The runs of other agents that this one has stopped to wait for."""
    last = takewhile(lambda event: isinstance(event, Awaiting | Rewarded), reversed(run.events))
    return [event.key for event in last if isinstance(event, Awaiting)]


def _is_left_to_workers(run: Run) -> bool:
    """After a rollback, only a new word from its owner makes it go on."""
    latest = next((event for event in reversed(run.events) if isinstance(event, Queued | Rewound)), None)
    return isinstance(latest, Queued)


def _moment(timestamp: float | None) -> datetime | None:
    return None if timestamp is None else datetime.fromtimestamp(timestamp, UTC)
