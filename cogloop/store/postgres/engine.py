"""Procrastinate, on the home's own session.

A job can then be added in the same transaction as a run's events, and a lost session is made again in one place.
"""

import asyncio
import logging
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from typing import Any

import procrastinate
import psycopg
from procrastinate.connector import BaseAsyncConnector
from procrastinate.schema import SchemaManager
from psycopg.rows import dict_row
from psycopg.types.json import Jsonb

from cogloop.errors import StorageError
from cogloop.store.jobs import POLL_SECONDS, Handle
from cogloop.store.postgres.link import Link

_TASK = "advance"
_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_PAUSE_SECONDS = 1
"""Before a job that was put back is due again, and before a worker that lost the database tries again."""

log = logging.getLogger(__name__)
# What it would log is logged here, without tracebacks.
logging.getLogger("procrastinate").addHandler(logging.NullHandler())


class Engine:
    schema = staticmethod(SchemaManager.get_schema)

    def __init__(self, link: Link) -> None:
        self._lease = link.lease
        self._app = procrastinate.App(connector=_Connector(link))

    def defer(self, agent: str, run: str, due: datetime | None, purpose: str) -> None:
        self._app.configure_task(_TASK, queue=agent, schedule_at=due).defer(run=run, purpose=purpose)

    def serve(self, agent: str, handle: Handle, concurrency: int, grace: float) -> None:
        def advance(context: Any, run: str, purpose: str) -> None:
            if not handle(run, context.should_abort):
                raise _Unfinished

        self._app.task(name=_TASK, pass_context=True, retry=procrastinate.RetryStrategy(wait=_PAUSE_SECONDS))(
            advance
        )
        options = {
            "queues": [agent],
            "concurrency": concurrency,
            "shutdown_graceful_timeout": grace,
            "fetch_job_polling_interval": POLL_SECONDS,
            "update_heartbeat_interval": self._lease / 3,
            "listen_notify": False,
            "delete_jobs": "always",
            "install_signal_handlers": False,
        }
        with suppress(asyncio.CancelledError):
            asyncio.run(self._work(options))

    async def _work(self, options: dict[str, Any]) -> None:
        """Procrastinate's worker stops when it loses the database, so it is started again until a signal comes."""
        loop, work = asyncio.get_running_loop(), asyncio.current_task()
        assert work is not None
        # One thread for each run, and a few for the engine's own queries.
        loop.set_default_executor(ThreadPoolExecutor(options["concurrency"] + 4))
        loop.set_exception_handler(lambda _, failure: _report(failure.get("exception")))

        def drain(*_: object) -> None:
            for number in _SIGNALS:
                signal.signal(number, signal.SIG_DFL)  # a second one ends the process
            loop.call_soon_threadsafe(work.cancel)

        for number in _SIGNALS:
            signal.signal(number, drain)
        while not work.cancelling():
            try:
                await self._app.run_worker_async(**options)
            except (StorageError, psycopg.errors.ForeignKeyViolation) as error:
                _report(error)
            await asyncio.sleep(_PAUSE_SECONDS)


def _report(error: BaseException | None) -> None:
    if isinstance(error, psycopg.errors.ForeignKeyViolation):
        log.warning("This worker was silent for so long that it was struck off. It joins again.")
    else:
        log.warning("%s", error)


class _Unfinished(Exception):
    """Makes the engine put a job back."""


class _Connector(BaseAsyncConnector):  # type: ignore[misc]
    """A statement that is sent twice may add a job twice or leave one taken, and neither loses anything."""

    def __init__(self, link: Link) -> None:
        self._link = link

    def get_sync_connector(self) -> "_Connector":
        return self

    def execute_query_all(self, query: str, **arguments: Any) -> list[dict[str, Any]]:
        def fetch(session: "psycopg.Connection[Any]") -> list[dict[str, Any]]:
            cursor = psycopg.Cursor(session, row_factory=dict_row)
            return list(cursor.execute(query, {name: _adapted(each) for name, each in arguments.items()}))

        return self._link.use(fetch)

    async def execute_query_all_async(self, query: str, **arguments: Any) -> list[dict[str, Any]]:
        return await asyncio.to_thread(self.execute_query_all, query, **arguments)

    async def execute_query_one_async(self, query: str, **arguments: Any) -> dict[str, Any]:
        return (await self.execute_query_all_async(query, **arguments))[0]

    async def execute_query_async(self, query: str, **arguments: Any) -> None:
        with suppress(psycopg.errors.RaiseException):  # another worker has ended the job, or put it back
            await self.execute_query_all_async(query, **arguments)


def _adapted(value: Any) -> Any:
    if isinstance(value, list | tuple):
        items = list(map(_adapted, value))
        return items if isinstance(value, list) else tuple(items)
    return Jsonb(value) if isinstance(value, dict) else value
