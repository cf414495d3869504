"""A process that takes an agent's runs from the queue of its home, and advances each until it ends or waits."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from cogloop.apps.runs.agents import is_for_a_policy
from cogloop.cognition.agent import Agent
from cogloop.cognition.run import Run
from cogloop.errors import CogloopError, Loggable, StorageError
from cogloop.language.conversation import Conversation
from cogloop.skills.caller import explain, in_background
from cogloop.store.jobs import POLL_SECONDS
from cogloop.store.journal import Overtaken, RunBusy

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, agent: Agent, approving: bool = False) -> None:
        self._queue, self._jobs, self._approving = agent.queue, agent.database.jobs, approving
        self._journal = agent.journal
        self._held: dict[Run, Callable[[], bool]] = {}
        """The runs under way, each with the test of whether it must be handed over."""
        self._jobs.require()
        self._queue.relist()

    def serve(self, concurrency: int, grace: float) -> None:
        """Until SIGTERM or SIGINT. A run that outlasts the `grace` is handed over once its calls have ended."""
        stopped = threading.Event()
        in_background(lambda: self._watch(stopped))
        try:
            self._jobs.serve(self._queue.name, self.handle, concurrency, grace)
        finally:
            stopped.set()

    def handle(self, run: str, must_leave: Callable[[], bool]) -> bool:
        """False if the run still needs a worker."""
        try:
            try:
                # It may have ended and been pruned since its job was added.
                return run not in self._journal or self._advance(self._queue.load(run), must_leave)
            except (RunBusy, Overtaken, StorageError):
                raise
            except BaseException as error:  # such as a skill's sys.exit; another try would end the same way
                log.warning("Run %s is paused: %s", run, Loggable(error))
                self._queue.halt(run, explain(error).rstrip(".") + ".")
                return True
        except CogloopError as error:
            if not isinstance(error, RunBusy):
                log.warning("Run %s goes back to the queue: %s", run, Loggable(error))
            return False

    def _advance(self, run: Run, must_leave: Callable[[], bool]) -> bool:
        self._held[run] = must_leave
        try:
            with Conversation().held():  # a request that names no conversation stands alone
                outcome = self._queue.advance(run)
                while self._approving and is_for_a_policy(outcome):
                    outcome = self._queue.advance(run, True)
        finally:
            del self._held[run]
        return outcome.status != "paused" or run.interruption is None

    def _watch(self, stopped: threading.Event) -> None:
        while not stopped.wait(POLL_SECONDS):
            held = self._held.copy()
            for run, must_leave in held.items():
                if must_leave():
                    run.interruption = run.interruption or "pause"
            with suppress(StorageError):  # the engine reports it
                cancelled = self._jobs.to_cancel([run.id for run in held])
                for run in held:
                    if run.id in cancelled:
                        run.interruption = "cancel"
                self._jobs.recover()
