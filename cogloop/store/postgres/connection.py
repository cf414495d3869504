"""Statements and transactions in PostgreSQL, with writers taking turns as they do in SQLite."""

import itertools
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from cogloop.errors import StorageError
from cogloop.store.connection import Connection, Parameters, TableOutline, quoted
from cogloop.store.postgres.dialect import translate
from cogloop.store.postgres.link import Link, SessionLost
from cogloop.store.postgres.schema import SCHEMA
from cogloop.store.sqlite.layout import table_layouts
from cogloop.store.sqlite.migrations import APPLICATION_ID

READER_WAIT_SECONDS = 20.0

# Under one lock, what a transaction has read stays true until it ends, and numbers are given out in the order of
# commits. The caches in each process rely on that when they ask for the rows after the last that they have seen.
_TAKE_TURN = f"SELECT pg_advisory_xact_lock({APPLICATION_ID})"
# This row tells what became of a commit whose answer was lost. It also fails if the caller has passed over an
# error, after which COMMIT alone would quietly undo everything.
_COMMIT = """INSERT INTO commits SELECT '{}', {}, clock_timestamp()
    WHERE pg_current_xact_id_if_assigned() IS NOT NULL
    ON CONFLICT (session) DO UPDATE SET number = excluded.number, at = excluded.at; COMMIT"""
_DROP_OLD_COMMITS = "DELETE FROM commits WHERE at < now() - interval '1 day'; "
_OWN_TABLES = ("home", "commits", "locks", "outages", "files", "passage_terms")
_TABLES = f"""FROM pg_class WHERE relnamespace = '{SCHEMA}'::regnamespace AND relkind = 'r'
    AND relname !~ '^procrastinate_'"""
_OLDER_TRANSACTIONS = """SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND usename IS NOT NULL AND age(backend_xmin) >= age($1::xid8::xid)"""
_PAGE = 1000


class PostgresConnection(Connection):
    def __init__(self, link: Link) -> None:
        self._link = link
        self._cursors, self._commits = itertools.count(), itertools.count()

    def query(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        statement = translate(sql)
        values = statement.values(parameters)
        with self._link.turn:
            if self._link.in_transaction or sql.startswith("SELECT"):
                return self._link.persist(statement.sql, values)
            with suppress(SessionLost), self.transaction():  # it was undone, so it can be tried again
                return self._link.run(statement.sql, values)
            with self.transaction():
                return self._link.run(statement.sql, values)

    def insert(self, sql: str, parameters: Parameters, key: str) -> int | None:
        rows = self.query(f"{sql} RETURNING {key}", parameters)
        return rows[0][0] if rows else None

    def write_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        statement = translate(sql)
        if values := list(map(statement.values, rows)):
            with self.transaction():
                self._link.run_many(statement.sql, values)

    def stream(self, sql: str) -> Iterator[Any]:
        cursor = f"rows_{next(self._cursors)}"
        page = self._link.run(f"DECLARE {cursor} CURSOR FOR {translate(sql).sql}; FETCH {_PAGE} {cursor}")
        yield from page
        while len(page) == _PAGE:
            yield from (page := self._link.run(f"FETCH {_PAGE} {cursor}"))

    @contextmanager
    def transaction(self, *, still_journal: bool = False) -> Iterator[None]:
        with self._link.turn, self._outermost():
            if still_journal:
                self._link.run("LOCK TABLE events IN EXCLUSIVE MODE")
            yield

    def in_transaction(self) -> bool:
        with self._link.turn:
            return self._link.in_transaction

    def others_version(self) -> object:
        return self._link.persist("SELECT max(at)::text FROM commits WHERE session != $1", [self._link.name])

    def defer_foreign_keys(self) -> None:
        self._link.run("SET CONSTRAINTS ALL DEFERRED")

    def tables(self) -> list[TableOutline]:
        parents = "SELECT FROM pg_constraint WHERE conrelid = pg_class.oid AND contype = 'f'"
        known = table_layouts()
        return [
            TableOutline(name, known[name].key if name in known else ("ctid",), has_parent)
            for name, has_parent in self._link.persist(
                f"SELECT relname, EXISTS ({parents}) {_TABLES} ORDER BY 1"
            )
            if name not in _OWN_TABLES
        ]

    def counters(self) -> dict[str, int]:
        sql = "SELECT coalesce(pg_sequence_last_value(pg_get_serial_sequence($1, $2)), 0)"
        return {table: self._link.persist(sql, [table, key])[0][0] for table, key in _numbered()}

    def set_counters(self, counters: Mapping[str, int]) -> None:
        for table, key in _numbered():
            last = f"nullif(greatest(max({key}), $3), 0)"  # NULL leaves the counter as it is
            sql = f"SELECT setval(pg_get_serial_sequence($1, $2), {last}) FROM {table}"
            self._link.run(sql, [table, key, counters.get(table, 0)])

    def scrub(self) -> None:
        """It waits for older transactions, since the rows that one of them might still read would be kept."""
        ((now,),) = self._link.persist("SELECT pg_current_xact_id()::text")
        deadline = time.monotonic() + READER_WAIT_SECONDS
        while self._link.persist(_OLDER_TRANSACTIONS, [now]):
            if time.monotonic() > deadline:
                raise StorageError(
                    "It is forgotten, but an older transaction, such as a backup, may still read the old rows, so"
                    f" their bytes remain in {self._link.url}. Forget it again when that has ended."
                )
            time.sleep(0.05)
        tables = [quoted(name) for (name,) in self._link.persist(f"SELECT relname {_TABLES}")]
        self._link.persist(f"VACUUM FULL {', '.join(tables)}")

    def check(self) -> None:
        present = {name for (name,) in self._link.persist(f"SELECT relname {_TABLES}")}
        if missing := sorted({*table_layouts(), *_OWN_TABLES} - present):
            raise StorageError(f"{self._link.url} is damaged: it lacks the tables {', '.join(missing)}.")

    def size(self) -> int:
        return int(self._link.persist(f"SELECT sum(pg_total_relation_size(oid)) {_TABLES}")[0][0])

    def close(self) -> None:
        self._link.close()

    @contextmanager
    def _outermost(self) -> Iterator[None]:
        link = self._link
        if link.in_transaction:
            yield
            return
        try:
            link.persist(f"BEGIN; {_TAKE_TURN}")
            link.in_transaction = True
            yield
            self._commit()
        except BaseException:
            link.in_transaction = True  # so that a lost session is not made again only for this
            with suppress(StorageError):
                link.run("ROLLBACK")
            raise
        finally:
            link.in_transaction = False

    def _commit(self) -> None:
        """Raises `SessionLost` only if nothing was stored."""
        link, number = self._link, next(self._commits)
        try:
            link.run(("" if number else _DROP_OLD_COMMITS) + _COMMIT.format(link.name, number))
        except SessionLost:
            link.in_transaction = False
            try:  # the turn comes once the old session has committed or ended
                last = link.persist(f"{_TAKE_TURN}; SELECT number FROM commits WHERE session = '{link.name}'")
            except StorageError as error:
                raise StorageError(f"{error} The last change may or may not have been stored.") from None
            if last != [(number,)]:
                raise


def _numbered() -> list[tuple[str, str]]:
    return [(name, table.key[0]) for name, table in table_layouts().items() if table.numbered]
