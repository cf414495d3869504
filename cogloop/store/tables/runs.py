"""The journal's rows: runs, their events, and the large values that events refer to."""

import hashlib
import sqlite3
from collections.abc import Mapping, Sequence
from functools import cache

from cogloop.store.connection import Connection, storable

EventRow = tuple[int, str, float, str]
"""An event's tick, kind, time, and data as JSON."""

_FEW_ROWS = 8


class RunTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def append(
        self, run: str, position: int, events: Sequence[EventRow], payloads: Mapping[str, str]
    ) -> bool:
        """Add events and their payloads in one commit. False, with no change, if `position` is taken."""
        rows = [(run, seq, *event) for seq, event in enumerate(events, position)]
        try:
            if position and not payloads and len(rows) <= _FEW_ROWS:  # one statement is its own commit
                self._connection.query(_insert(len(rows)), [field for row in rows for field in row])
                return True
            with self._connection.transaction() as raw:
                if position == 0:
                    raw.execute("INSERT INTO runs (id) VALUES (?)", (run,))
                raw.executemany("INSERT OR IGNORE INTO payloads VALUES (?, ?)", payloads.items())
                raw.executemany(_insert(1), rows)
        except sqlite3.IntegrityError:
            return False
        return True

    def rewrite(self, run: str, data: Mapping[int, str]) -> None:
        """Replace the data of the events at some positions, as only forgetting does."""
        self._connection.write_many(
            "UPDATE events SET data = ? WHERE run = (SELECT number FROM runs WHERE id = ?) AND seq = ?",
            [(text, run, position) for position, text in data.items()],
        )

    def ids(self) -> list[str]:
        """Oldest first."""
        return [run for (run,) in self._connection.query("SELECT id FROM runs ORDER BY number")]

    def __contains__(self, run: str) -> bool:
        return bool(self._connection.query("SELECT 1 FROM runs WHERE id = ?", (storable(run),)))

    def events(self, run: str) -> list[EventRow]:
        return self._connection.query(
            "SELECT tick, kind, at, data FROM events WHERE run = (SELECT number FROM runs WHERE id = ?)"
            " ORDER BY seq",
            (run,),
        )

    def payload(self, name: str) -> str | None:
        rows = self._connection.query("SELECT data FROM payloads WHERE hash = ?", (name,))
        return rows[0][0] if rows else None

    def latest_time(self) -> float:
        """The time of the newest run's last event, or 0."""
        rows = self._connection.query("SELECT at FROM events ORDER BY run DESC, seq DESC LIMIT 1")
        return float(rows[0][0]) if rows else 0.0


def payload_hash(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


@cache
def _insert(rows: int) -> str:
    row = "((SELECT number FROM runs WHERE id = ?), ?, ?, ?, ?, ?)"
    return f"INSERT INTO events VALUES {', '.join([row] * rows)}"
