"""A session with the server, which is kept alive while this process runs, and is made again when it is lost.

The server ends a session that has been silent for a lease. That undoes its transaction and gives up its locks,
so a process that is frozen or cut off holds nobody up for longer.
"""

import math
import os
import re
import socket
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.conninfo import conninfo_to_dict

from cogloop.errors import InputError, StorageError
from cogloop.store.address import DatabaseUrl
from cogloop.store.connection import LOCK_WAIT_SECONDS
from cogloop.store.postgres.dialect import unescaped
from cogloop.store.postgres.schema import SCHEMA

OLDEST_POSTGRESQL = 14
LEASE_SECONDS = 10.0
"""Unless COGLOOP_LEASE_SECONDS says otherwise."""
RETURN_WAIT_SECONDS = 30.0
"""How long a server that has gone away is waited for."""

_BEATS_IN_A_LEASE = 10
_RETRY_SECONDS = 0.1
# Unless the URL says otherwise. Without these, a server that has become unreachable is waited for without end.
_TIMEOUTS = {
    "connect_timeout": 10,
    "tcp_user_timeout": 15_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
}
# Statements are prepared, often while their tables are still empty, and must then go on using the indexes.
_SETTINGS = f"""
    SET search_path = {SCHEMA}; SET default_transaction_isolation = 'read committed'; SET extra_float_digits = 3;
    SET enable_seqscan = off; SET jit = off; SET lock_timeout = {LOCK_WAIT_SECONDS * 1000:.0f};
    SET idle_session_timeout = {{lease}}; SET idle_in_transaction_session_timeout = {{lease}};
    SET tcp_user_timeout = {{lease}};
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""


class SessionLost(StorageError):
    """The server may or may not have run the statement. An open transaction is undone."""


class Link:
    """One thread at a time uses it: the one that holds `turn`."""

    def __init__(self, url: DatabaseUrl) -> None:
        self.url, self.lease = url, _lease()
        self.sessions = 0
        """How many it has had."""
        self.on_beat: Callable[[], object] = lambda: None
        """Called now and then with the turn held, outside any transaction."""
        self._closed = False
        self._start()
        self._connect()
        _links.add(self)

    def _start(self) -> None:
        machine = re.sub(r"[^\w.-]", "", socket.gethostname(), flags=re.ASCII)
        self.name = f"cogloop {machine:.32} {os.getpid()} {os.urandom(6).hex()}"
        """What the server shows as the application_name of its sessions."""
        self.turn = threading.RLock()
        self.in_transaction = False
        # The heartbeat must also get through during another thread's transaction.
        self._wire = threading.Lock()
        self._raw: psycopg.Connection[Any] | None = None
        self._lost_at: float | None = None
        self._heart: threading.Thread | None = None

    def run(self, sql: str, values: Sequence[Any] | None = None) -> list[Any]:
        """Run a statement once. With no `values`, it may be several, and the last one's rows are returned."""
        with self.turn, self._cursor() as cursor:
            cursor.execute(sql.encode(), values, prepare=False if values is None else None)
            while cursor.nextset():
                pass
            return cursor.fetchall() if cursor.rownumber is not None else []

    def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self.turn, self._cursor() as cursor:
            cursor.executemany(sql.encode(), rows)

    def persist(self, sql: str, values: Sequence[Any] | None = None) -> list[Any]:
        """Run a statement that does no harm when repeated. Outside a transaction, it outlasts a lost session."""
        return self._persist(lambda: self.run(sql, values))

    def use(self, work: "Callable[[psycopg.Connection[Any]], list[Any]]") -> list[Any]:
        """As `persist`, for a library that writes its own statements."""

        def once() -> list[Any]:
            with self._cursor() as cursor:
                return work(cursor.connection)

        return self._persist(once)

    def _persist(self, once: Callable[[], list[Any]]) -> list[Any]:
        with self.turn:
            for _ in range(0 if self.in_transaction else 3):
                with suppress(SessionLost):
                    return once()
            return once()

    def try_to_connect(self) -> None:
        """Make one attempt, if there is no session."""
        if self._raw is None:
            self._connect()

    def drop_session(self) -> None:
        with self._wire:
            self._drop()

    def close(self) -> None:
        with self.turn:
            self._closed = True
            self.drop_session()

    @contextmanager
    def _cursor(self) -> Iterator["psycopg.Cursor[Any]"]:
        if self._closed:
            raise StorageError(f"The home {self.url} has been closed.")
        if self._raw is None and not self.in_transaction:
            self._reconnect()
        with self._wire:
            try:
                if self._raw is None:
                    raise psycopg.OperationalError("the session has ended")
                yield self._raw.cursor()
            except psycopg.Error as error:
                if self._raw is None or self._raw.closed or error.diag.severity_nonlocalized == "FATAL":
                    self._drop()
                    raise SessionLost(f"The connection to {self.url} was lost: {_reason(error)}.") from None
                if isinstance(error, psycopg.errors.LockNotAvailable):
                    raise StorageError(
                        f"{self.url} is busy: another process has kept it locked for "
                        f"{LOCK_WAIT_SECONDS:g} seconds. Try again when that process has finished."
                    ) from None
                if isinstance(error, _UNUSABLE):
                    raise StorageError(f"Cannot use {self.url}: {_reason(error)}.") from None
                raise

    def _reconnect(self) -> None:
        """The wait is counted from the first failure, so that those who clean up after one do not wait again."""
        self._lost_at = self._lost_at or time.monotonic()
        while True:
            try:
                return self._connect()
            except StorageError:
                if time.monotonic() > self._lost_at + RETURN_WAIT_SECONDS:
                    raise
                time.sleep(_RETRY_SECONDS)

    def _connect(self) -> None:
        try:
            given = conninfo_to_dict(self.url.with_password())
        except (psycopg.Error, UnicodeError):  # its message quotes the URL
            raise InputError(
                f"The URL of {self.url} has a parameter that PostgreSQL does not know, or a % or a space"
                " that is not written as %25 or %20."
            ) from None
        settings: dict[str, Any] = (
            _TIMEOUTS | given | {"application_name": self.name, "client_encoding": "utf8"}
        )
        try:
            raw = psycopg.connect(autocommit=True, cursor_factory=psycopg.RawCursor, **settings)
            self._hang_up = weakref.finalize(self, _close_own, raw, os.getpid())
            if raw.info.server_version < OLDEST_POSTGRESQL * 10_000:
                raise StorageError(
                    f"cogloop needs PostgreSQL {OLDEST_POSTGRESQL} or later, and {self.url} is older."
                )
            raw.execute(_SETTINGS.format(lease=round(self.lease * 1000)).encode())
        except psycopg.Error as error:
            raise StorageError(f"Cannot connect to {self.url}: {_reason(error)}.") from None
        raw.adapters.register_loader("text", _TextLoader)
        self._raw, self._lost_at = raw, None
        self.sessions += 1
        if self._heart is None:
            pulse = (weakref.ref(self), self.lease / _BEATS_IN_A_LEASE)
            self._heart = threading.Thread(
                target=_keep_beating, args=pulse, name="cogloop heartbeat", daemon=True
            )
            self._heart.start()

    def _drop(self) -> None:
        self._hang_up()
        self._raw = None

    def _beat(self) -> bool:
        """Show the server that this process lives. False once the link is closed."""
        if self._wire.acquire(blocking=False):  # otherwise a statement is under way, which shows it too
            try:
                if self._raw is not None:
                    # Even a failed transaction takes an empty statement.
                    self._raw.execute(b"", prepare=False)
            except psycopg.Error:
                self._drop()
            finally:
                self._wire.release()
        if self.turn.acquire(blocking=False):
            try:
                with suppress(StorageError):
                    if not self._closed:
                        self.on_beat()
            finally:
                self.turn.release()
        return not self._closed


class _TextLoader(Loader):  # type: ignore[misc]
    def load(self, data: Buffer) -> str:
        return unescaped(str(data, "utf-8"))


# A full disk, a damaged page, a server that only reads, a role without rights, a text that its encoding lacks.
_UNUSABLE = (
    psycopg.OperationalError,
    psycopg.InternalError,
    psycopg.errors.InsufficientPrivilege,
    psycopg.errors.UntranslatableCharacter,
)
_links: weakref.WeakSet[Link] = weakref.WeakSet()


def _after_fork() -> None:
    """A forked child must not speak on its parent's session, nor pass for the holder of its locks."""
    for link in _links:
        link._start()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def _keep_beating(held: "weakref.ref[Link]", seconds: float) -> None:
    """It holds the link only during a beat, so a home that nobody closed can still be collected."""
    while True:
        time.sleep(seconds)
        link = held()
        if link is None or not link._beat():
            return
        del link


def _close_own(raw: "psycopg.Connection[Any]", process: int) -> None:
    if os.getpid() == process:
        raw.close()


def _lease() -> float:
    text = os.environ.get("COGLOOP_LEASE_SECONDS", "")
    try:
        seconds = float(text or LEASE_SECONDS)
    except ValueError:
        seconds = math.nan
    if not 0.1 <= seconds <= 3600:
        raise InputError(f"COGLOOP_LEASE_SECONDS takes a number from 0.1 to 3600, not {text!r}.")
    return seconds


def _reason(error: psycopg.Error) -> str:
    """Its first line. The others quote the statement's values."""
    return (
        (error.diag.message_primary or str(error))
        .partition("\n")[0]
        .removeprefix("connection failed: ")
        .rstrip(".")
    )
