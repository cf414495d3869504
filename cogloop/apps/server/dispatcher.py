"""Advances runs on threads of their own, so that a run does not depend on the request that began it.

A run that was submitted to the queue goes back to the workers instead.
"""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from cogloop import limits
from cogloop.apps.runs.agents import go_on
from cogloop.apps.runs.plain import plain
from cogloop.apps.runs.reading import folded, overview
from cogloop.cognition.agent import Agent
from cogloop.cognition.conversations import conversation_of
from cogloop.cognition.events import RunEvent
from cogloop.cognition.intake import NO_ANSWER
from cogloop.cognition.notes import typed
from cogloop.cognition.outcome import outcome_of
from cogloop.cognition.run import Run
from cogloop.errors import CogloopError, InputError, Loggable
from cogloop.language.conversation import Conversation
from cogloop.skills.caller import in_background

log = logging.getLogger(__name__)


class Refusal(CogloopError):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass
class Job:
    """One stretch of a run, until it ends or asks. `events` are all of the run's so far."""

    events: list[RunEvent] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    """The pieces of its reply so far."""
    ended: Future[None] = field(default_factory=Future)


class Dispatcher:
    def __init__(self, agent: Agent, approving: bool = False) -> None:
        self.agent = agent
        self.jobs: dict[str, Job] = {}
        self._approving = approving
        agent.subscribe(self._follow)

    def start(
        self, request: str, conversation: str | None, output: dict[str, Any] | None = None
    ) -> tuple[str, Job]:
        """The request is on disk when this returns."""
        self._check_room()
        run = self.agent.start(request, conversation=conversation, output=output)
        return run, self._launch(run)

    def resume(
        self,
        run: str,
        answer: Any = NO_ANSWER,
        check: Callable[[Run], None] | None = None,
        arguments: dict[str, Any] | None = None,
    ) -> Job | None:
        """`check` sees the run as the answer will find it, and may refuse. None if the workers go on."""
        if (seen := self.submitted(run)) is not None:
            if check:
                check(seen)
            self.agent.queue.resume(run, answer, arguments=arguments, seen=len(seen.events))
            return None
        self._check_room()
        return self._launch(run, answer, check, arguments)

    def submitted(self, run: str) -> Run | None:
        """The run, if it belongs to workers."""
        seen = folded(self.events(run)) if self.agent.database.jobs.exists else None
        return seen if seen and seen.queued else None

    def found(self, run: str) -> str:
        if run not in self.agent.journal:
            raise Refusal(404, f"There is no run {run!r}.")
        return run

    def events(self, run: str) -> list[RunEvent]:
        return [typed(entry) for entry in self.agent.journal.events(self.found(run))]

    def standing(self, run: str, events: list[RunEvent] | None = None) -> dict[str, Any]:
        running = events is None and run in self.jobs
        seen = folded(events or self.events(run))
        told = overview(seen, self.agent.database.jobs) | {
            "conversation": conversation_of(seen),
            "value": outcome_of(seen).value,
        }
        if running or (events is None and told["status"] == "paused" and run in self.jobs):
            told |= {"status": "running", "question": None}
        return dict(plain(told))

    def _check_room(self) -> None:
        if len(self.jobs) >= limits.HTTP_RUNS_AT_ONCE:
            raise Refusal(429, f"{limits.HTTP_RUNS_AT_ONCE} runs are under way. Try again shortly.")

    def _launch(
        self,
        run: str,
        answer: Any = NO_ANSWER,
        check: Callable[[Run], None] | None = None,
        arguments: dict[str, Any] | None = None,
    ) -> Job:
        job = Job()
        if self.jobs.setdefault(run, job) is not job:
            raise Refusal(409, f"Run {run} is running.")
        try:
            job.events += self.events(run)
            if check:
                check(folded(job.events))
            job.ended.set_running_or_notify_cancel()  # so that a client who leaves cannot cancel it
            in_background(lambda: self._work(run, job, answer, arguments))
        except BaseException:
            del self.jobs[run]
            job.ended.set_result(None)
            raise
        return job

    def _work(self, run: str, job: Job, answer: Any, arguments: dict[str, Any] | None) -> None:
        try:
            with Conversation().held():  # a request that names no conversation stands alone
                go_on(self.agent, run, answer, self._approving, arguments, job.text.append)
        except BaseException as error:  # such as a skill's sys.exit, which must not end the server
            if not isinstance(error, InputError):
                log.warning("Run %s was cut off: %s", run, Loggable(error))
            del self.jobs[run]
            job.ended.set_exception(_explained(run, error))
        else:
            del self.jobs[run]
            job.ended.set_result(None)

    def _follow(self, event: RunEvent) -> None:
        if job := self.jobs.get(event.run):
            job.events.append(event)


def _explained(run: str, error: BaseException) -> CogloopError:
    if isinstance(error, CogloopError):
        return error
    return Refusal(500, f"Run {run} was cut off by {type(error).__name__}, and can be resumed.")
