"""Everything that happens is an event in an append-only journal."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

from cogloop.errors import CogloopError, InputError
from cogloop.store.codec import TAG, Decoder, Unstored, encode, to_json
from cogloop.store.database import Database
from cogloop.store.locks import try_lock
from cogloop.store.tables.runs import payload_hash

LARGE_VALUE = 400
"""A value whose JSON is longer than this is stored once, and events refer to it."""
FORGOTTEN = "forgotten"
"""The kind of the event that follows each redaction of a run."""


class Entry(Protocol):
    """What the journal needs of an event."""

    @property
    def run(self) -> str: ...
    @property
    def tick(self) -> int: ...
    @property
    def kind(self) -> str: ...
    @property
    def at(self) -> float: ...
    @property
    def data(self) -> dict[str, Any]: ...


class StoredEntry(NamedTuple):
    run: str
    tick: int
    kind: str
    at: float
    data: dict[str, Any]


class Journal:
    """The events of every run, as objects in memory."""

    def __init__(self) -> None:
        self._runs: dict[str, list[Entry]] = {}

    def append(self, events: Sequence[Entry], position: int) -> None:
        """Add events to their run, which must hold `position` events so far."""
        held = self._runs.setdefault(events[0].run, [])
        if len(held) != position:
            raise _overtaken(events[0].run)
        held.extend(events)

    def runs(self) -> list[str]:
        """Run ids, oldest first."""
        return list(self._runs)

    def events(self, run: str) -> list[Entry]:
        return list(self._runs[self.find(run)])

    def encoded(self, run: str) -> list[tuple[str, dict[str, Any]]]:
        """The kind of each event, and its data as plain JSON values."""
        return [(event.kind, _encoded(event.data)) for event in self._runs[run]]

    def redact(self, run: str, changes: Mapping[int, dict[str, Any]], at: float) -> None:
        """Put encoded data in place of that of some events, and add an event which says so."""
        held, decoder = self._runs[run], Decoder(search=True)
        for place, data in changes.items():
            event = held[place]
            held[place] = StoredEntry(run, event.tick, event.kind, event.at, decoder.decode(data))
        held.append(StoredEntry(run, held[-1].tick, FORGOTTEN, at, {}))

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

    def append(self, events: Sequence[Entry], position: int) -> None:
        run = events[0].run
        payloads: dict[str, str] = {}
        rows = [
            (event.tick, event.kind, event.at, _packed(_encoded(event.data), payloads)) for event in events
        ]
        if not self._database.runs.append(run, position, rows, payloads):
            raise _overtaken(run)

    def runs(self) -> list[str]:
        return self._database.runs.ids()

    def events(self, run: str) -> list[Entry]:
        run, decoder = self.find(run), Decoder(search=True)
        return [
            StoredEntry(run, tick, kind, at, decoder.decode(json.loads(data, object_hook=self._fetched)))
            for tick, kind, at, data in self._database.runs.events(run)
        ]

    def encoded(self, run: str) -> list[tuple[str, dict[str, Any]]]:
        rows = self._database.runs.events(run)
        return [(kind, json.loads(data, object_hook=self._fetched)) for _, kind, _, data in rows]

    def redact(self, run: str, changes: Mapping[int, dict[str, Any]], at: float) -> None:
        payloads: dict[str, str] = {}
        packed = {place: _packed(data, payloads) for place, data in changes.items()}
        with self._database.transaction():
            rows = self._database.runs.events(run)
            self._database.runs.rewrite(run, packed)
            self._database.runs.append(run, len(rows), [(rows[-1][0], FORGOTTEN, at, "{}")], payloads)

    def __contains__(self, run: str) -> bool:
        return run in self._database.runs

    @contextmanager
    def exclusive(self, run: str) -> Iterator[None]:
        assert self._database.home is not None
        with try_lock(self._database.home, run) as is_held:
            if not is_held:
                raise CogloopError(f"Run {run} is being advanced by another process.")
            yield

    def _fetched(self, record: dict[str, Any]) -> Any:
        """The value that a reference stands for. Any other record is returned as it is."""
        if record.get(TAG) != "payload":
            return record
        text = self._database.runs.payload(record["hash"])
        return encode(Unstored("payload")) if text is None else json.loads(text)


def latest_time(database: Database) -> float:
    return database.runs.latest_time()


def open_journal(database: Database) -> Journal:
    return Journal() if database.home is None else StoredJournal(database)


def _overtaken(run: str) -> CogloopError:
    return CogloopError(f"Run {run} was advanced elsewhere meanwhile. Resume it to go on.")


def _encoded(data: dict[str, Any]) -> dict[str, Any]:
    try:
        encoded: dict[str, Any] = encode(data)
    except RecursionError:
        encoded = {key: _unless_circular(value) for key, value in data.items()}
    return encoded


def _packed(encoded: dict[str, Any], payloads: dict[str, str]) -> str:
    text = to_json(encoded)
    if len(text) <= LARGE_VALUE:
        return text
    return to_json({key: _by_reference(value, payloads, 3) for key, value in encoded.items()})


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
    text = to_json(value)
    if len(text) <= LARGE_VALUE:
        return value
    if depth and isinstance(value, dict):
        return {key: _by_reference(item, payloads, depth - 1) for key, item in value.items()}
    digest = payload_hash(text)
    payloads[digest] = text
    return {TAG: "payload", "hash": digest}
