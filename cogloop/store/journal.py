"""Everything that happens is an event in an append-only journal."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from cogloop.errors import CogloopError, InputError
from cogloop.store.codec import TAG, Unstored, decode, encode
from cogloop.store.database import Database

LARGE_VALUE = 400
"""A value whose JSON is longer than this is stored once, and events refer to it."""

_FEW_ROWS = 8
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Event(NamedTuple):
    run: str
    tick: int
    kind: str
    at: float
    data: dict[str, Any]


class Journal:
    """The events of every run, as objects in memory."""

    def __init__(self) -> None:
        self._runs: dict[str, list[Event]] = {}

    def append(self, events: Sequence[Event], position: int) -> None:
        """Add events to their run, which must hold `position` events so far."""
        held = self._runs.setdefault(events[0].run, [])
        if len(held) != position:
            raise _overtaken(events[0].run)
        held.extend(events)

    def runs(self) -> list[str]:
        """Run ids, oldest first."""
        return list(self._runs)

    def events(self, run: str) -> list[Event]:
        return list(self._runs[self.find(run)])

    def __contains__(self, run: str) -> bool:
        return run in self._runs

    def find(self, prefix: str) -> str:
        """The one run whose id is, or starts with, `prefix`."""
        if prefix in self:
            return prefix
        found = [run for run in self.runs() if prefix and run.startswith(prefix)]
        if len(found) != 1:
            raise InputError(f"{'Several runs match' if found else 'There is no run'} {prefix!r}.")
        return found[0]

    @contextmanager
    def exclusive(self, run: str) -> Iterator[None]:
        """Keep other processes from advancing this run."""
        yield


class StoredJournal(Journal):
    """The journal of a home. Each `append` is one commit, synced to disk."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def append(self, events: Sequence[Event], position: int) -> None:
        run = events[0].run
        payloads: dict[str, str] = {}
        rows = [
            (run, seq, event.tick, event.kind, event.at, _packed(event.data, payloads))
            for seq, event in enumerate(events, position)
        ]
        try:
            if (
                position and not payloads and len(rows) <= _FEW_ROWS
            ):  # a step: one statement is its own commit
                self._database.query(_insert(len(rows)), [field for row in rows for field in row])
                return
            with self._database.transaction() as connection:
                if position == 0:
                    connection.execute("INSERT INTO runs (id) VALUES (?)", (run,))
                if payloads:
                    connection.executemany(
                        "INSERT INTO payloads VALUES (?, ?) ON CONFLICT DO UPDATE SET data = excluded.data"
                        " WHERE data != excluded.data",  # it differs only if it was forgotten
                        payloads.items(),
                    )
                connection.executemany(_insert(1), rows)
        except sqlite3.IntegrityError:
            raise _overtaken(run) from None

    def runs(self) -> list[str]:
        return [run for (run,) in self._database.query("SELECT id FROM runs ORDER BY number")]

    def events(self, run: str) -> list[Event]:
        run = self.find(run)
        rows = self._database.query(
            "SELECT tick, kind, at, data FROM events WHERE run = (SELECT number FROM runs WHERE id = ?)"
            " ORDER BY seq",
            (run,),
        )
        return [Event(run, tick, kind, at, decode(self._unpacked(data))) for tick, kind, at, data in rows]

    def __contains__(self, run: str) -> bool:
        return bool(self._database.query("SELECT 1 FROM runs WHERE id = ?", (_storable(run),)))

    @contextmanager
    def exclusive(self, run: str) -> Iterator[None]:
        from filelock import FileLock, Timeout

        assert self._database.home is not None
        path = self._database.home / "locks" / _digest(run)
        try:
            with FileLock(path, timeout=0):
                try:
                    yield
                finally:
                    with suppress(OSError):
                        path.unlink()
        except Timeout:
            raise CogloopError(f"Run {run} is being advanced by another process.") from None

    def _unpacked(self, text: str) -> Any:
        def fetch(record: dict[str, Any]) -> Any:
            if record.get(TAG) != "payload":
                return record
            rows = self._database.query("SELECT data FROM payloads WHERE hash = ?", (record["hash"],))
            return self._unpacked(rows[0][0]) if rows else None

        return json.loads(text, object_hook=fetch)


def latest_time(database: Database) -> float:
    rows = database.query("SELECT at FROM events ORDER BY run DESC, seq DESC LIMIT 1")
    return float(rows[0][0]) if rows else 0.0


def open_journal(database: Database) -> Journal:
    return Journal() if database.home is None else StoredJournal(database)


def _insert(rows: int) -> str:
    row = "((SELECT number FROM runs WHERE id = ?), ?, ?, ?, ?, ?)"
    return f"INSERT INTO events VALUES {', '.join([row] * rows)}"


def _overtaken(run: str) -> CogloopError:
    return CogloopError(f"Run {run} was advanced elsewhere meanwhile. Resume it to go on.")


def _packed(data: dict[str, Any], payloads: dict[str, str]) -> str:
    try:
        encoded = encode(data)
    except RecursionError:
        encoded = {key: _unless_circular(value) for key, value in data.items()}
    text = _storable(_to_json(encoded))
    if len(text) <= LARGE_VALUE:
        return text
    return _storable(_to_json({key: _by_reference(value, payloads, 3) for key, value in encoded.items()}))


def _unless_circular(value: Any, depth: int = 1) -> Any:
    """That a call began or ended must be stored, even if an argument or its result cannot be."""
    try:
        return encode(value)
    except RecursionError:
        if depth and isinstance(value, dict):
            return {str(key): _unless_circular(item, depth - 1) for key, item in value.items()}
        return encode(Unstored(type(value).__qualname__))


def _by_reference(value: Any, payloads: dict[str, str], depth: int) -> Any:
    """Large fields are referred to one by one, so a result that is passed on as an argument is shared."""
    text = _storable(_to_json(value))
    if len(text) <= LARGE_VALUE:
        return value
    if depth and isinstance(value, dict):
        return {key: _by_reference(item, payloads, depth - 1) for key, item in value.items()}
    digest = _digest(text)
    payloads[digest] = text
    return {TAG: "payload", "hash": digest}


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def _storable(text: str) -> str:
    """SQLite refuses a lone surrogate, as in a file name that is not UTF-8. JSON can hold it escaped."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()
