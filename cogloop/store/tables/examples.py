"""The requests that the reader learns from, in order, and its weights as they were after one of them."""

from typing import NamedTuple

from cogloop.store.connection import Connection, replacing

READERS_KEPT = 3


class ExampleRow(NamedTuple):
    request: str
    marks: str
    skills: str
    """A digest of the skills as they were then."""


class ExampleTable:
    """Deleting an example deletes all cached weights."""

    def __init__(self, connection: Connection) -> None:
        self._query = connection.query
        self._transaction = connection.transaction

    def add(self, example: ExampleRow, habit: int | None) -> None:
        self._query(
            "INSERT INTO examples (request, marks, skills, habit)"
            " VALUES (?, ?, ?, (SELECT id FROM habits WHERE id = ?))",  # another process may have deleted it
            [*example, habit],
        )

    def count(self, last: int | None = None) -> int:
        """How many there are, or how many up to a number. A number is never used again."""
        return int(self._query("SELECT count(*) FROM examples WHERE id <= coalesce(?, id)", [last])[0][0])

    def after(self, last: int) -> list[tuple[int, ExampleRow]]:
        rows = self._query("SELECT id, request, marks, skills FROM examples WHERE id > ? ORDER BY id", [last])
        return [(number, ExampleRow(*row)) for number, *row in rows]

    def of_habit(self, habit: int) -> list[ExampleRow]:
        rows = self._query("SELECT request, marks, skills FROM examples WHERE habit = ? ORDER BY id", [habit])
        return [ExampleRow(*row) for row in rows]

    def state(self, reader: str) -> tuple[int, bytes]:
        """The last example that a reader had learned from, and its state then; 0 if none is cached."""
        rows = self._query("SELECT last, state FROM cache_readers WHERE reader = ?", [reader])
        return rows[0] if rows else (0, b"")

    def keep_state(self, reader: str, last: int, count: int, state: bytes) -> None:
        """It is not kept if one of the `count` examples that it has seen was deleted meanwhile."""
        with self._transaction():
            if self.count(last) == count:
                self._query(replacing("cache_readers", ["reader"], ["last", "state"]), [reader, last, state])
                self._query(
                    "DELETE FROM cache_readers"
                    " WHERE reader NOT IN (SELECT reader FROM cache_readers ORDER BY last DESC, rowid DESC LIMIT ?)",
                    [READERS_KEPT],
                )
