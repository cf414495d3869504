"""What the tables need of a database, whichever it is.

Their statements are in the SQL that SQLite and PostgreSQL share, with SQLite's `?`, `?1` and `:name` for values.
They may also use `LISTED`, `json_group_array`, `rowid` and SQLite's hints to its planner: `postgres/dialect.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple

LOCK_WAIT_SECONDS = 120.0
LISTED = "(SELECT value FROM json_each(?))"
"""After IN, the items of a JSON list of any length."""
NO_LIMIT = 2**62
"""After LIMIT, all rows."""

Parameters = Sequence[Any] | Mapping[str, Any]


class TableOutline(NamedTuple):
    """Enough to read and delete the rows of a table that cogloop does not know."""

    name: str
    key: tuple[str, ...]
    """In SQL, what tells one row from another."""
    has_parent: bool


class Connection(ABC):
    """Threads may share it. Writers take turns, across processes too. A failure raises `StorageError`."""

    @abstractmethod
    def query(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """Run one statement and return its rows. Outside a transaction, a write commits at once."""

    @abstractmethod
    def insert(self, sql: str, parameters: Parameters, key: str) -> int | None:
        """Run an INSERT of one row. Returns its integer primary `key`, or None if it was passed over."""

    @abstractmethod
    def write_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        """Run one statement for each row, in one transaction."""

    @abstractmethod
    def stream(self, sql: str) -> Iterator[Any]:
        """The rows of a query, without holding them all. For use inside a transaction."""

    @abstractmethod
    def transaction(self, *, still_journal: bool = False) -> AbstractContextManager[None]:
        """All or nothing, with other writers kept out. A nested transaction joins the outer one.

        Runs may add to the journal meanwhile, unless `still_journal` is set.
        """

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """What is written inside it can be read there, and is undone at its end."""
        with self.transaction():
            self.query("SAVEPOINT rehearsal")
            try:
                yield
            finally:
                if self.in_transaction():  # some errors end the whole transaction
                    self.query("ROLLBACK TO rehearsal")
                    self.query("RELEASE rehearsal")

    @abstractmethod
    def in_transaction(self) -> bool:
        """Whether this thread has begun one."""

    @abstractmethod
    def others_version(self) -> object:
        """Differs after another connection has committed a transaction. It costs little."""

    @abstractmethod
    def defer_foreign_keys(self) -> None:
        """Until this transaction ends, a row may be deleted before one that refers to it."""

    @abstractmethod
    def tables(self) -> list[TableOutline]:
        """By name, with those that a user has added, and without full-text indexes."""

    @abstractmethod
    def counters(self) -> dict[str, int]:
        """For each table that never uses a number again, the highest that it has given out."""

    @abstractmethod
    def set_counters(self, counters: Mapping[str, int]) -> None:
        """After rows were inserted with their numbers: let new ones come after those, and after these."""

    @abstractmethod
    def scrub(self) -> None:
        """Write the tables anew, so that no deleted byte is left in them. Not inside a transaction."""

    @abstractmethod
    def check(self) -> None:
        """Raise `StorageError` if the database is damaged."""

    @abstractmethod
    def size(self) -> int:
        """In bytes."""

    @abstractmethod
    def close(self) -> None: ...


def replacing(table: str, key: Sequence[str], rest: Sequence[str]) -> str:
    """An INSERT of the `key` columns and then the `rest`, which overwrites a row that has the same key."""
    columns = [*key, *rest]
    return (
        f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in rest)}"
    )


def keeping_latest(table: str, number: str) -> str:
    """A DELETE of all rows but so many with the highest `number`, which may have gaps."""
    return f"DELETE FROM {table} WHERE {number} <= (SELECT {number} FROM {table} ORDER BY 1 DESC LIMIT 1 OFFSET ?)"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def storable(text: str) -> str:
    """A database refuses a lone surrogate, as in a file name that is not UTF-8. JSON can hold it escaped."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()
