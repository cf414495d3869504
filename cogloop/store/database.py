"""The one SQLite file under a home, which threads and processes share."""

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from cogloop.errors import InputError, StorageError

FILE_NAME = "cogloop.db"
APPLICATION_ID = 0x636F676C  # "cogl"
LOCK_WAIT_SECONDS = 120.0
CHECKED_BYTES = 64 * 1024 * 1024
"""A larger file takes too long to check at each start; damage in it is reported when it is reached."""

Parameters = Sequence[Any] | Mapping[str, Any]


class Database:
    """A migrated database: under `home`, or in memory without one."""

    def __init__(self, home: str | Path | None = None) -> None:
        self.home = None if home is None else Path(home).expanduser().absolute()
        self.path = None if self.home is None else self.home / FILE_NAME
        self.lock = threading.RLock()
        if self.home is not None:
            try:
                self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(f"Cannot use {self.home} as a home: {error.strerror}.") from error
        with self._explained():
            self.connection = sqlite3.connect(
                self.path or ":memory:",
                timeout=LOCK_WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
            try:
                self._prepare()
            except BaseException:
                self.connection.close()
                raise

    def query(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Run one statement and return its rows. Outside a transaction, a write commits at once."""
        with self.lock, self._explained():
            return self.connection.execute(sql, parameters).fetchall()

    def write_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        with self.transaction() as connection:
            connection.executemany(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. A nested transaction joins the outer one."""
        with self.lock, self._explained():
            if self.connection.in_transaction:
                yield self.connection
                return
            # Taking the write lock first makes SQLite wait for other writers instead of failing midway.
            self.connection.execute("BEGIN IMMEDIATE")
            with self.connection:
                yield self.connection

    def close(self) -> None:
        with self.lock:
            self.connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise self._damaged(str(error)) from error
            if name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READ", "SQLITE_CANT", "SQLITE_BUSY")):
                raise StorageError(f"Cannot use {self.path}: {error}.") from error
            raise

    def _damaged(self, detail: str) -> StorageError:
        return StorageError(
            f"{self.path} is damaged ({detail}) and was left untouched. Restore it, or use another home."
        )

    def _prepare(self) -> None:
        version = self._version()
        if version and self.path and self.path.stat().st_size <= CHECKED_BYTES:
            (verdict,) = self.connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise self._damaged(" ".join(verdict.split()))
        self._use_wal()
        self.connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        if version < max(_migrations()):
            self._migrate()

    def _version(self) -> int:
        version, owner, tables = self.connection.execute(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if tables and owner != APPLICATION_ID:
            raise StorageError(f"{self.path} is not a cogloop database and was left untouched.")
        if version > max(_migrations()):
            raise StorageError(
                f"{self.path} was written by a newer cogloop (format {version}; this one reads up to "
                f"{max(_migrations())}) and was left untouched. Upgrade cogloop."
            )
        return int(version)

    def _use_wal(self) -> None:
        # SQLite does not wait for the lock on this one statement, and processes may open a new home together.
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                self.connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def _migrate(self) -> None:
        with self.transaction() as connection:
            version = self._version()  # another process may have migrated while this one waited
            for number, statements in _migrations().items():
                if number > version:
                    for statement in statements:
                        connection.execute(statement)
                    connection.execute(f"PRAGMA user_version = {number}")
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")


@cache
def _migrations() -> dict[int, list[str]]:
    """The statements of each `migrations/NUMBER_name.sql`. A released migration never changes."""
    files = sorted(Path(__file__).with_name("migrations").glob("*.sql"))
    return {int(file.name.partition("_")[0]): list(_statements(file.read_text("utf-8"))) for file in files}


def _statements(script: str) -> Iterator[str]:
    # executescript would commit first, and a migration must be all or nothing.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
