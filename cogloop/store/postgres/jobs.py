"""The queue of a shared home. Procrastinate keeps it, in tables of its own that hold only the ids of runs."""

import time
from collections.abc import Collection
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from cogloop.errors import require
from cogloop.store.connection import Connection
from cogloop.store.jobs import Activity, Backlog, Handle, JobPurpose, Jobs, QueueFigures
from cogloop.store.postgres.link import Link
from cogloop.store.postgres.locks import GRACE, IS_PRESENT

if TYPE_CHECKING:
    from cogloop.store.postgres.engine import Engine

_RUN, _PURPOSE = "args->>'run'", "args->>'purpose'"
_IS_MADE = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema AND tablename = 'procrastinate_jobs'"
# The engine's own test is a worker's heartbeat. That misses a job whose taking or ending was lost with a session.
_RECOVER = f"""SELECT procrastinate_retry_job_v2(id, now(), NULL, NULL, NULL) FROM (
    SELECT id FROM procrastinate_jobs job WHERE status = 'doing'
    AND NOT EXISTS (SELECT FROM locks WHERE name = {_RUN} AND {IS_PRESENT})
    AND NOT EXISTS (SELECT FROM procrastinate_events WHERE job_id = job.id AND at > now() - make_interval(secs => $1))
    FOR UPDATE SKIP LOCKED) abandoned"""
_BACKLOGS = f"""SELECT queue_name, count(*) FILTER (WHERE running),
        count(*) FILTER (WHERE NOT running AND due <= now()), count(*) FILTER (WHERE NOT running AND due > now()),
        greatest(extract(epoch FROM now() - min(due) FILTER (WHERE NOT running)), 0)::float8
    FROM (
        SELECT queue_name, bool_or(status = 'doing') AS running, min(coalesce(scheduled_at, at)) AS due
        FROM procrastinate_jobs job JOIN procrastinate_events ON job_id = job.id AND type = 'deferred'
        WHERE {_PURPOSE} <> 'expire' GROUP BY queue_name, {_RUN}
    ) runs GROUP BY 1 ORDER BY 1"""
_WORKERS = (
    "SELECT count(*) FROM procrastinate_workers WHERE last_heartbeat > now() - make_interval(secs => $1)"
)


class SharedJobs(Jobs):
    """A job is deleted when it is done, so each row is one that waits or is under way."""

    exists = True

    def __init__(self, connection: Connection, link: Link) -> None:
        self._connection, self._link = connection, link
        self._is_made, self._recovered_at = False, 0.0

    @cached_property
    def _engine(self) -> "Engine":
        require("procrastinate", "postgres")
        from cogloop.store.postgres.engine import Engine

        return Engine(self._link)

    def require(self) -> None:
        schema = self._engine.schema
        if not self._has_tables():
            with self._connection.transaction():  # another machine may have made them while this one waited
                if not self._has_tables():
                    self._link.run(f"{schema()}; CREATE INDEX ON procrastinate_jobs (({_RUN}))")

    def add(self, agent: str, run: str, due: datetime | None = None, purpose: JobPurpose = "advance") -> None:
        self._engine.defer(agent, run, due, purpose)

    def drop(self, run: str) -> None:
        if self._has_tables():
            sql = f"SELECT procrastinate_cancel_job_v1(id, false, true) FROM procrastinate_jobs WHERE {_RUN} = $1"
            self._link.persist(sql, [run])

    def activity(self, run: str) -> Activity | None:
        sql = f"SELECT status = 'doing' FROM procrastinate_jobs WHERE {_RUN} = $1 AND {_PURPOSE} <> 'expire'"
        taken = self._link.persist(sql, [run]) if self._has_tables() else []
        return "running" if (True,) in taken else "queued" if taken else None

    def to_cancel(self, runs: Collection[str]) -> list[str]:
        sql = f"SELECT {_RUN} FROM procrastinate_jobs WHERE {_RUN} = ANY($1) AND {_PURPOSE} = 'cancel'"
        return [run for (run,) in self._link.persist(sql, [list(runs)])] if runs else []

    def unlisted(self) -> list[str]:
        sql = f"""SELECT id FROM runs WHERE status IN ('paused', 'asked')
            AND NOT EXISTS (SELECT FROM procrastinate_jobs WHERE {_RUN} = runs.id COLLATE "default") ORDER BY number"""
        return [run for (run,) in self._link.persist(sql)]

    def recover(self) -> None:
        grace = GRACE * self._link.lease
        if time.monotonic() > self._recovered_at + grace / 3:  # every worker asks, and often
            self._recovered_at = time.monotonic()
            # A worker that takes over spends one grace period before it has the lock.
            self._link.persist(_RECOVER, [2 * grace])

    def figures(self) -> QueueFigures:
        if not self._has_tables():
            return QueueFigures(0, [])
        ((workers,),) = self._link.persist(_WORKERS, [self._link.lease])
        return QueueFigures(workers, [Backlog(*row) for row in self._link.persist(_BACKLOGS)])

    def serve(self, agent: str, handle: Handle, concurrency: int, grace: float) -> None:
        self._engine.serve(agent, handle, concurrency, grace)

    def _has_tables(self) -> bool:
        self._is_made = self._is_made or bool(self._link.persist(_IS_MADE))
        return self._is_made
