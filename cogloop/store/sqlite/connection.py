"""One connection to SQLite that threads share: statements, transactions, checkpoints and plain errors."""

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from cogloop.errors import StorageError

LOCK_WAIT_SECONDS = 120.0
LOG_BYTES = 4 * 1024 * 1024
"""The write-ahead log is copied into the database when it grows past this."""

LISTED = "(SELECT value FROM json_each(?))"
"""In SQL, the items of a JSON list of any length."""

Parameters = Sequence[Any] | Mapping[str, Any]

_ROWS_BETWEEN_LOOKS = 64  # at the log's size, which would cost every durable step a system call
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_UNUSABLE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READ", "SQLITE_CANT", "SQLITE_PERM", "SQLITE_PROTOCOL")


class Connection:
    """The database file at `path`, or a database in memory. A failure of the file raises `StorageError`."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.lock = threading.RLock()
        self._log: Path | None = None
        self._changes = 0
        with self.explained():
            self.raw = connect(path)

    def query(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Run one statement and return its rows. Outside a transaction, a write commits at once."""
        with self.lock:
            try:
                rows = self.raw.execute(sql, parameters).fetchall()
            except sqlite3.DatabaseError:
                with self.explained():
                    raise
            if self.raw.total_changes >= self._changes + _ROWS_BETWEEN_LOOKS:
                self._checkpoint_if_due()
            return rows

    def write_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        with self.transaction() as raw:
            raw.executemany(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. A nested transaction joins the outer one."""
        with self.lock, self.explained():
            if self.raw.in_transaction:
                yield self.raw
                return
            # Taking the write lock first makes SQLite wait for other writers instead of failing midway.
            self.raw.execute("BEGIN IMMEDIATE")
            with self.raw:
                yield self.raw
            self._checkpoint_if_due()

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """What is written inside it can be read there, and is undone at its end."""
        with self.transaction() as raw:
            raw.execute("SAVEPOINT rehearsal")
            try:
                yield
            finally:
                if raw.in_transaction:  # some errors end the whole transaction
                    raw.execute("ROLLBACK TO rehearsal")
                    raw.execute("RELEASE rehearsal")

    def close(self) -> None:
        with self.lock:
            self.raw.close()

    def make_durable(self) -> None:
        """From here on, a commit is synced to the write-ahead log, and deleted text is overwritten."""
        self.query("PRAGMA synchronous = FULL")
        self.query("PRAGMA secure_delete = ON")
        if self.path is not None:
            self.query("PRAGMA wal_autocheckpoint = 0")  # see `_checkpoint_if_due`
            self.query(f"PRAGMA journal_size_limit = {LOG_BYTES}")
            self._use_log()
            self._log = Path(f"{self.path.resolve()}-wal")

    def damaged(self, detail: str) -> StorageError:
        return StorageError(
            f"{self.path} is damaged ({detail}) and was left untouched. Restore it, or use another home."
        )

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn SQLite's errors about the file into `StorageError`. A fault in a statement stays as it is."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(_DAMAGE):
                raise self.damaged(str(error)) from error
            if name.startswith("SQLITE_BUSY"):
                raise StorageError(
                    f"{self.path} is busy: another process has kept it locked for "
                    f"{LOCK_WAIT_SECONDS:g} seconds. Try again when that process has finished."
                ) from error
            if name.startswith(_UNUSABLE):
                raise StorageError(f"Cannot use {self.path}: {error}.") from error
            raise

    def _use_log(self) -> None:
        # SQLite does not wait for the lock on this one statement, and processes may open a new home together.
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        with self.explained():
            while True:
                try:
                    self.raw.execute("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                        raise
                    time.sleep(0.02)

    def _checkpoint_if_due(self) -> None:
        """Copy a long log into the database, while a second connection keeps every writer out.

        SQLite's automatic checkpoint runs beside other writers. Up to 3.51.2, a commit that restarts the log
        just then can be lost from the database (sqlite.org/wal.html, "The WAL-Reset Bug").
        """
        if self._log is None or self.raw.in_transaction:
            return
        self._changes = self.raw.total_changes
        try:
            if self._log.stat().st_size > LOG_BYTES:
                with closing(connect(self.path)) as guard:
                    guard.execute("BEGIN IMMEDIATE")
                    self.raw.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        except (OSError, sqlite3.OperationalError):
            pass  # The commit is safe in the log, so it must not look failed. The next one tries again.


def connect(path: Path | None) -> sqlite3.Connection:
    """A connection that begins no transaction by itself, and waits for other writers."""
    return sqlite3.connect(
        path or ":memory:", timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )


def storable(text: str) -> str:
    """SQLite refuses a lone surrogate, as in a file name that is not UTF-8. JSON can hold it escaped."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()
