"""The journal's rows: runs, their events, and the large values that events refer to."""

import hashlib
import heapq
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cogloop.store.connection import NO_LIMIT, Connection, storable

EventRow = tuple[int, str, float, str]
"""An event's tick, kind, time, and data as JSON."""

UNKNOWN = ""
"""The status of a run that must be read to tell it."""
_PAGE = 32


class Addition(NamedTuple):
    """Events for a run that holds `position` events so far."""

    run: str
    position: int
    events: Sequence[EventRow]
    payloads: Mapping[str, str]
    status: str | None
    """After these events; None if it is as before."""
    conversation: int | None
    """The `checksum` of its name. It counts only for a run's first events."""


class RunTable(ABC):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    @abstractmethod
    def append(self, addition: Addition) -> bool:
        """In one commit. False, with no change, if the position is taken or the run's lock was lost.

        Every durable step pays for this, so each database does it in its own quickest way.
        """

    def rewrite(self, run: str, events: Sequence[EventRow]) -> None:
        """Replace all of a run's rows, as only forgetting does. For use inside a transaction."""
        ((number,),) = self._connection.query("SELECT number FROM runs WHERE id = ?", (run,))
        self._connection.query("DELETE FROM events WHERE run = ?", (number,))
        rows = [(number, position, *event) for position, event in enumerate(events)]
        self._connection.write_many("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", rows)

    def delete(self, run: str, length: int) -> bool:
        """False, with no change, if it has more than `length` events."""
        query = self._connection.query
        with self._connection.transaction():
            if self.events(run, length):
                return False
            query("DELETE FROM events WHERE run = (SELECT number FROM runs WHERE id = ?)", (run,))
            query("DELETE FROM conversation_runs WHERE run = ?", (run,))
            query("DELETE FROM runs WHERE id = ?", (run,))
        return True

    def ids(self) -> list[str]:
        """Oldest first."""
        return [run for (run,) in self._connection.query("SELECT id FROM runs ORDER BY number")]

    def count(self) -> int:
        return int(self._connection.query("SELECT count(*) FROM runs")[0][0])

    def starting(self, prefix: str, most: int) -> list[str]:
        """Some of the ids that begin so."""
        sql = "SELECT id FROM runs WHERE id BETWEEN ? AND ? LIMIT ?"
        start = storable(prefix)
        return [run for (run,) in self._connection.query(sql, (start, start + chr(0x10FFFF), most))]

    def newest(self, status: str | None, conversation: str | None, before: str | None) -> Iterator[str]:
        """The ids of the runs that may fit, read a page at a time from an index. None does not filter."""
        below = NO_LIMIT
        if before is not None:
            ((below,),) = self._connection.query("SELECT number FROM runs WHERE id = ?", (before,))
        equal: dict[str, object] = {} if conversation is None else {"conversation": checksum(conversation)}
        wanted = [equal] if status is None else [equal | {"status": each} for each in {status, UNKNOWN}]
        return (
            run for _, run in heapq.merge(*(self._descending(each, below) for each in wanted), reverse=True)
        )

    def __contains__(self, run: str) -> bool:
        return bool(self._connection.query("SELECT 1 FROM runs WHERE id = ?", (storable(run),)))

    def events(self, run: str, start: int = 0) -> list[EventRow]:
        return self._connection.query(
            "SELECT tick, kind, at, data FROM events WHERE run = (SELECT number FROM runs WHERE id = ?)"
            " AND seq >= ? ORDER BY seq",
            (run, start),
        )

    def payload(self, name: str) -> str | None:
        rows = self._connection.query("SELECT data FROM payloads WHERE hash = ?", (name,))
        return rows[0][0] if rows else None

    def latest_time(self) -> float:
        """The time of the newest run's last event, or 0."""
        rows = self._connection.query("SELECT at FROM events ORDER BY run DESC, seq DESC LIMIT 1")
        return float(rows[0][0]) if rows else 0.0

    def _descending(self, equal: Mapping[str, object], below: int) -> Iterator[tuple[int, str]]:
        tests = "".join(f"{column} = ? AND " for column in equal)
        sql = f"SELECT number, id FROM runs WHERE {tests}number < ? ORDER BY number DESC LIMIT {_PAGE}"
        while page := self._connection.query(sql, (*equal.values(), below)):
            yield from page
            below = page[-1][0]


def checksum(conversation: str) -> int:
    """Enough to find a conversation's runs by, and too short to tell its name, which may be forgotten."""
    return zlib.crc32(conversation.encode(errors="backslashreplace"))


def payload_hash(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
