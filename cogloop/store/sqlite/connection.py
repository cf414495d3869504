"""One connection to SQLite that threads share: statements, transactions, checkpoints and plain errors."""

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from cogloop.errors import StorageError
from cogloop.store.connection import LOCK_WAIT_SECONDS, Connection, Parameters, TableOutline, quoted

LOG_BYTES = 1024 * 1024
"""Past this, the write-ahead log is copied into the database and used again. Syncing a file that grows costs more."""

_ROWS_BETWEEN_LOOKS = 64  # at the log's size, which would cost every durable step a system call
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_UNUSABLE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READ", "SQLITE_CANT", "SQLITE_PERM", "SQLITE_PROTOCOL")


class SqliteConnection(Connection):
    """The database file at `path`, or a database in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.lock = threading.RLock()
        self._log: Path | None = None
        self._changes = 0
        with self.explained():
            self.raw = connect(path)

    def query(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with self.lock:
            try:
                rows = self.raw.execute(sql, parameters).fetchall()
            except sqlite3.DatabaseError:
                with self.explained():
                    raise
            if self.raw.total_changes >= self._changes + _ROWS_BETWEEN_LOOKS:
                self._checkpoint_if_due()
            return rows

    def insert(self, sql: str, parameters: Parameters, key: str) -> int | None:
        with self.lock, self._joined():  # RETURNING would make FTS5 write out its pending terms for each row
            added = self.raw.execute(sql, parameters)
            return added.lastrowid if added.rowcount else None

    def write_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        with self.lock, self._joined():
            self.raw.executemany(sql, rows)

    def stream(self, sql: str) -> Iterator[Any]:
        return self.raw.execute(sql)

    @contextmanager
    def transaction(self, *, still_journal: bool = False) -> Iterator[None]:
        with self.lock, self.explained():
            if self.raw.in_transaction:
                yield
                return
            # Taking the write lock first makes SQLite wait for other writers instead of failing midway.
            self.raw.execute("BEGIN IMMEDIATE")
            with self.raw:
                yield
            self._checkpoint_if_due()

    def in_transaction(self) -> bool:
        with self.lock:
            return self.raw.in_transaction

    def others_version(self) -> object:
        return self.query("PRAGMA data_version") if self.path else None

    def defer_foreign_keys(self) -> None:
        self.query("PRAGMA defer_foreign_keys = ON")

    def tables(self) -> list[TableOutline]:
        found = []
        for name, without_rowid in self.query(
            "SELECT name, wr FROM pragma_table_list"
            " WHERE schema = 'main' AND type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name"
        ):
            primary = self.query("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (name,))
            key = tuple(quoted(column) for (column,) in primary) if without_rowid else ("rowid",)
            parents = self.query("SELECT 1 FROM pragma_foreign_key_list(?)", (name,))
            found.append(TableOutline(name, key, bool(parents)))
        return found

    def counters(self) -> dict[str, int]:
        return dict(self.query("SELECT name, seq FROM sqlite_sequence"))

    def set_counters(self, counters: Mapping[str, int]) -> None:
        for table, number in counters.items():
            if not self.query(
                "UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ? RETURNING 1", (number, table)
            ):
                self.query("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, number))

    def scrub(self) -> None:
        self.query("VACUUM")
        ((busy, _, _),) = self.query("PRAGMA wal_checkpoint(TRUNCATE)")
        if busy:
            raise StorageError(
                "It is forgotten, but another process is still reading the old pages, so their bytes remain in "
                f"{self.path}. Stop that process and forget it again."
            )

    def check(self) -> None:
        with self.transaction():
            self._require_ok("PRAGMA quick_check(1)")

    def check_tables(self) -> None:
        """Raise `StorageError` if the pages of a table are damaged. It only reads, so it waits for no writer.

        Full-text indexes are checked as the plain tables that hold them: SQLite 3.44 writes to check one itself,
        and reports a busy database as a damaged one.
        """
        for (table,) in self.query("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage"):
            self._require_ok("SELECT * FROM pragma_quick_check(?) LIMIT 1", table)

    def size(self) -> int:
        return int(self.query("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0])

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

    def _joined(self) -> AbstractContextManager[None]:
        """As `transaction`, and quicker inside one."""
        return nullcontext() if self.raw.in_transaction else self.transaction()

    def _require_ok(self, check: str, *values: str) -> None:
        ((verdict,),) = self.query(check, values)
        if verdict != "ok":
            raise self.damaged(" ".join(verdict.splitlines()[:2]))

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
