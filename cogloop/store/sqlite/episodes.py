"""Episodes, the times at which they were used, and their full-text index."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cogloop.store.sqlite.connection import LISTED, Connection
from cogloop.store.sqlite.fulltext import any_of


class EpisodeRow(NamedTuple):
    """Times are seconds since the Unix epoch, and days are ordinals."""

    id: str
    kind: str
    at: float
    utc_offset: int
    written: float
    first_day: int | None
    last_day: int | None
    speaker: str | None
    thread: str | None
    text: str
    detail: str
    """The structured part, as JSON."""


class EpisodeOutline(NamedTuple):
    """What recall needs to know of every episode. A day that is not known is 0."""

    number: int
    kind: str
    size: int
    """Of its text, in bytes."""
    speaker: str | None
    thread: str | None
    utc_offset: int
    first_day: int
    last_day: int
    at: float
    written: float


_COLUMNS = ", ".join(EpisodeRow._fields)


class EpisodeTable:
    """Each episode has a number, which rises in the order of writing and is never used again."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._query = connection.query

    def add(self, row: EpisodeRow, request_terms: str, other_terms: str) -> int:
        """Store an episode under a new id, and return its number. The terms are separated by spaces."""
        with self._connection.transaction() as raw:
            added = raw.execute(f"INSERT INTO episodes ({_COLUMNS}) VALUES (?{', ?' * (len(row) - 1)})", row)
            raw.execute(
                "INSERT INTO episode_terms (rowid, request, text) VALUES (?, ?, ?)",
                (added.lastrowid, request_terms, other_terms),
            )
        return added.lastrowid or 0

    def set_detail(self, number: int, detail: str) -> None:
        self._query("UPDATE episodes SET detail = ? WHERE number = ?", (detail, number))

    def remove(self, numbers: Sequence[int]) -> None:
        """Their uses, terms and vectors go with them."""
        if numbers:
            self._query(f"DELETE FROM episodes WHERE number IN {LISTED}", (json.dumps(numbers),))

    def removals(self) -> int:
        """How many episodes have ever been removed. While it stays the same, a copy needs only the new ones."""
        return int(self._query("SELECT removals FROM memory_state")[0][0])

    def count(self, kind: str | None = None) -> int:
        return int(self._query("SELECT count(*) FROM episodes WHERE ?1 IS NULL OR kind = ?1", (kind,))[0][0])

    def latest_number(self) -> int:
        return int(self._query("SELECT coalesce(max(number), 0) FROM episodes")[0][0])

    def find(self, id: str) -> tuple[int, EpisodeRow] | None:
        return next(iter(self._rows("id = ?", id).items()), None)

    def load(self, numbers: Sequence[int]) -> dict[int, EpisodeRow]:
        return self._rows(f"number IN {LISTED}", json.dumps(numbers))

    def page(self, after: int, size: int, kind: str | None = None) -> dict[int, EpisodeRow]:
        """The next episodes, in the order of writing."""
        if kind is None:
            return self._rows("number > ? ORDER BY number LIMIT ?", after, size)
        return self._rows("kind = ? AND number > ? ORDER BY number LIMIT ?", kind, after, size)

    def outlines(self, after: int, size: int) -> list[EpisodeOutline]:
        """Those of the next episodes, in the order of writing."""
        sql = (
            "SELECT number, kind, length(CAST(text AS BLOB)), speaker, thread, utc_offset,"
            " coalesce(first_day, 0), coalesce(last_day, 0), at, written"
            " FROM episodes WHERE number > ? ORDER BY number LIMIT ?"
        )
        return list(map(EpisodeOutline._make, self._query(sql, (after, size))))

    def texts(self, numbers: Sequence[int]) -> dict[int, str]:
        sql = f"SELECT number, text FROM episodes WHERE number IN {LISTED}"
        return dict(self._query(sql, (json.dumps(numbers),)))

    def occurrences(self, term: str) -> list[int]:
        """An episode's number, once for each time that it holds the term."""
        sql = "SELECT json_group_array(doc) FROM episode_postings WHERE term = ?"
        numbers: list[int] = json.loads(self._query(sql, (term,))[0][0])
        return numbers

    def requests_with(self, terms: Sequence[str], most: int) -> list[int]:
        """The episodes whose requests match these terms best, the latest first among equals."""
        sql = "SELECT rowid FROM episode_terms(?) ORDER BY bm25(episode_terms, 1, 0), rowid DESC LIMIT ?"
        return [number for (number,) in self._query(sql, (f"request: ({any_of(terms)})", most))]

    def add_uses(self, id: str, times: Iterable[float]) -> None:
        """An id that is not here is passed over."""
        if rows := [(at, id) for at in times]:
            sql = "INSERT INTO episode_uses SELECT number, ? FROM episodes WHERE id = ?"
            self._connection.write_many(sql, rows)

    def uses(self, numbers: Sequence[int]) -> dict[int, list[float]]:
        """The earliest first. An episode that was never used is left out."""
        found: dict[int, list[float]] = {}
        sql = f"SELECT episode, at FROM episode_uses WHERE episode IN {LISTED} ORDER BY episode, at"
        for number, at in self._query(sql, (json.dumps(numbers),)):
            found.setdefault(number, []).append(at)
        return found

    def _rows(self, condition: str, *values: object) -> dict[int, EpisodeRow]:
        rows = self._query(f"SELECT number, {_COLUMNS} FROM episodes WHERE {condition}", values)
        return {row[0]: EpisodeRow._make(row[1:]) for row in rows}
