"""Episodes, and the times at which they were used."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cogloop.store.connection import LISTED, Connection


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


_COLUMNS = ", ".join(EpisodeRow._fields)


class EpisodeTable:
    """Each episode has a number, which rises in the order of writing and is never used again."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._query = connection.query

    def add(self, row: EpisodeRow) -> int:
        """Store an episode under a new id, and return its number."""
        sql = f"INSERT INTO episodes ({_COLUMNS}) VALUES (?{', ?' * (len(row) - 1)})"
        return self._connection.insert(sql, row, "number") or 0

    def set_detail(self, number: int, detail: str) -> None:
        self._query("UPDATE episodes SET detail = ? WHERE number = ?", (detail, number))

    def remove(self, numbers: Sequence[int]) -> None:
        """Their uses and passages go with them."""
        if numbers:
            self._query(f"DELETE FROM episodes WHERE number IN {LISTED}", (json.dumps(numbers),))

    def count(self, kind: str | None = None) -> int:
        return int(self._query("SELECT count(*) FROM episodes WHERE kind = ?1 OR ?1 IS NULL", (kind,))[0][0])

    def find(self, id: str) -> tuple[int, EpisodeRow] | None:
        return next(iter(self._rows("id = ?", id).items()), None)

    def load(self, numbers: Sequence[int]) -> dict[int, EpisodeRow]:
        return self._rows(f"number IN {LISTED} ORDER BY number", json.dumps(numbers))

    def page(self, after: int, size: int, kind: str | None = None) -> dict[int, EpisodeRow]:
        """The next episodes, in the order of writing."""
        if kind is None:
            return self._rows("number > ? ORDER BY number LIMIT ?", after, size)
        return self._rows("kind = ? AND number > ? ORDER BY number LIMIT ?", kind, after, size)

    def page_back(self, before: int | None, size: int, kind: str) -> dict[int, EpisodeRow]:
        """The episodes that were written last, or last before a number, the latest first."""
        if before is None:
            return self._rows("kind = ? ORDER BY number DESC LIMIT ?", kind, size)
        return self._rows("kind = ? AND number < ? ORDER BY number DESC LIMIT ?", kind, before, size)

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
