"""The queue that workers take runs from.

A job only says that a run needs looking at. The journal says what is left to do and the run's lock who does it,
so a job that comes twice does no harm.
"""

from collections.abc import Callable, Collection
from datetime import datetime
from typing import Literal, NamedTuple, NoReturn

from cogloop.errors import InputError

POLL_SECONDS = 0.2
"""How often an idle worker looks for a job, and a busy one for a request to cancel."""

Activity = Literal["queued", "running"]
JobPurpose = Literal["advance", "cancel", "expire"]
"""A job that waits for a question to expire is no activity, and no part of a backlog."""
Handle = Callable[[str, Callable[[], bool]], bool]
"""Given a run's id and a test of whether the worker must leave, says if the job is done. If not, it is put back."""


class Backlog(NamedTuple):
    """The runs of one agent that need a worker."""

    agent: str
    running: int
    queued: int
    delayed: int
    longest_wait: float
    """In seconds, of those that are due."""


class QueueFigures(NamedTuple):
    workers: int
    agents: list[Backlog]

    def summary(self) -> dict[str, object]:
        return {"workers": self.workers, "agents": [backlog._asdict() for backlog in self.agents]}


class Jobs:
    """Those of a folder home, which has no queue. `postgres/jobs.py` has the real ones."""

    exists = False

    def require(self) -> None:
        """Make the queue if this is its first use. Raises `InputError` if the home can have none."""
        self._refuse()

    def add(self, agent: str, run: str, due: datetime | None = None, purpose: JobPurpose = "advance") -> None:
        """Inside a transaction of the home, it is a part of that."""
        self._refuse()

    def drop(self, run: str) -> None:
        """Delete those of the run's jobs that no worker has taken."""

    def activity(self, run: str) -> Activity | None:
        """None if the run has no job."""
        return None

    def to_cancel(self, runs: Collection[str]) -> list[str]:
        """Those of these runs that somebody has asked to cancel."""
        return []

    def unlisted(self) -> list[str]:
        """The runs that are paused or ask, and have no job."""
        return []

    def recover(self) -> None:
        """Put back the jobs that were taken a while ago, and whose run no live process holds."""

    def figures(self) -> QueueFigures:
        self._refuse()

    def serve(self, agent: str, handle: Handle, concurrency: int, grace: float) -> None:
        """Handle jobs until SIGTERM or SIGINT. Those under way get `grace` seconds before they are told to leave."""
        self._refuse()

    def _refuse(self) -> NoReturn:
        raise InputError(
            "Workers and their queue need a PostgreSQL home, and this one is SQLite. Use a home of the form"
            " postgresql://USER@HOST/DATABASE; `cogloop home copy` moves this one there."
        )
