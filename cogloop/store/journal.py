"""Everything that happens is an event in an append-only journal."""

import json
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple, Protocol

import pydantic_core

from cogloop.errors import CogloopError, InputError
from cogloop.store.codec import PLAIN, TAG, Decoder, Unstored, encode, to_json
from cogloop.store.database import Database
from cogloop.store.jobs import Jobs
from cogloop.store.tables.runs import UNKNOWN, Addition, EventRow, checksum, payload_hash

LARGE_VALUE = 400
"""A value whose JSON is longer than this is stored once, and events refer to it."""
FORGOTTEN = "forgotten"
"""The kind of the event that follows each redaction of a run."""
DITTO = "ditto"
"""The tag of an event's data that leaves out the fields which are as in the run's last event of that kind."""
BUNDLE = ""
"""The kind of a row that holds a list of events. It has the position of the first, and the time of the last."""
LARGEST_BUNDLE = 600
"""In bytes. No integer in one is then too long for Python to read."""

EncodedEvent = tuple[int, str, float, dict[str, Any]]
"""An event's tick, kind and time, and its data as plain JSON values."""


class JournalEntry(Protocol):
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
    @property
    def constant(self) -> Container[str]:
        """The keys in `data` whose objects are never changed in place."""


class StoredEntry(NamedTuple):
    run: str
    tick: int
    kind: str
    at: float
    data: dict[str, Any]
    constant: Container[str] = ()


class RunBusy(CogloopError):
    def __init__(self, run: str, *, here: bool = False) -> None:
        super().__init__(
            f"Run {run} is {'already being advanced' if here else 'being advanced by another process'}."
        )


class Overtaken(CogloopError):
    def __init__(self, run: str) -> None:
        super().__init__(f"Run {run} was advanced elsewhere meanwhile. Resume it to go on.")
        self.run = run


class Journal:
    """The events of every run, as objects in memory."""

    jobs = Jobs()
    """They tell which of the paused runs are in the hands of workers."""

    def __init__(self) -> None:
        self._runs: dict[str, list[JournalEntry]] = {}

    def append(
        self,
        events: Sequence[JournalEntry],
        position: int,
        status: str = UNKNOWN,
        conversation: str | None = None,
    ) -> None:
        """Add events to their run, which must hold `position` events so far.

        The run is listed by its `status` after them, and by the `conversation` that came with its first.
        """
        held = self._runs.setdefault(events[0].run, [])
        if len(held) != position:
            raise Overtaken(events[0].run)
        held.extend(events)

    def runs(self) -> list[str]:
        """Run ids, oldest first."""
        return list(self._runs)

    def newest(
        self, status: str | None = None, conversation: str | None = None, before: str | None = None
    ) -> Iterator[str]:
        """The ids of the runs older than `before`, the newest first, at a cost that their number does not raise.

        It leaves out only runs that it knows not to fit, so the caller checks each when it has read it.
        """
        runs = self.runs()
        return reversed(runs if before is None else runs[: runs.index(before)])

    def events(self, run: str) -> list[JournalEntry]:
        return list(self._runs[self.find(run)])

    def follow(self, run: str) -> Iterator[list[JournalEntry]]:
        """The run's events so far; and each time after that, those that have been added. It never ends."""
        position = 0
        while True:
            events = self._runs[run][position:]
            position += len(events)
            yield events

    def encoded(self, run: str) -> list[tuple[str, dict[str, Any]]]:
        """The kind of each event, and its data as plain JSON values."""
        return [(kind, data) for _, kind, _, data in self.stored(run)]

    def stored(self, run: str) -> list[EncodedEvent]:
        return [(event.tick, event.kind, event.at, _encoded(event.data)) for event in self._runs[run]]

    def insert(self, run: str, events: Sequence[EncodedEvent]) -> None:
        """The inverse of `stored`, for a run that the journal lacks."""
        decoder = Decoder(search=True)
        self._runs[run] = [
            StoredEntry(run, tick, kind, at, decoder.decode(data)) for tick, kind, at, data in events
        ]

    def delete(self, lengths: Mapping[str, int]) -> list[str]:
        """Delete each of these runs that still has just so many events, and return their ids."""
        unchanged = [run for run, length in lengths.items() if len(self._runs[run]) == length]
        for run in unchanged:
            del self._runs[run]
        return unchanged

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
        found = self._starting(prefix) if prefix else []
        if len(found) != 1:
            raise InputError(f"{'Several runs match' if found else 'There is no run'} {prefix!r}.")
        return found[0]

    @contextmanager
    def exclusive(self, run: str) -> Iterator[None]:
        """Keep other processes from advancing this run."""
        yield

    def confirm(self, run: str) -> None:
        """Raise `Overtaken` if another process has taken over a run that this one held. Ask just before an effect."""

    def _starting(self, prefix: str) -> list[str]:
        return [run for run in self._runs if run.startswith(prefix)]


@dataclass
class _Written:
    """What this process has stored of a run that it holds, and so need not store again."""

    status: str | None = None
    latest: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The data of the last event of each kind."""


class StoredJournal(Journal):
    """The journal of a home. Each `append` is one commit, synced to disk."""

    def __init__(self, database: Database) -> None:
        self._database, self.jobs = database, database.jobs
        self._held: dict[str, _Written] = {}

    def append(
        self,
        events: Sequence[JournalEntry],
        position: int,
        status: str = UNKNOWN,
        conversation: str | None = None,
    ) -> None:
        run = events[0].run
        written = self._held.get(run) or _Written()
        encoded, latest = [], written.latest.copy()
        for event in events:
            kind, data = event.kind, event.data
            encoded.append(
                (event.tick, kind, event.at, _encoded_after(latest.get(kind), data, event.constant))
            )
            latest[kind] = data
        news = None if written.status == status else status
        payloads: dict[str, str] = {}
        # Most steps are a few small events in the middle of a run, and one row costs much less than three.
        if news is None and len(encoded) > 1 and (text := _if_small(encoded, LARGEST_BUNDLE)):
            rows = [(event.tick, BUNDLE, event.at, text)]
        else:
            rows = _rows(encoded, payloads)
        talk = None if conversation is None else checksum(conversation)
        if not self._database.runs.append(Addition(run, position, rows, payloads, news, talk)):
            raise Overtaken(run)
        written.status, written.latest = status, latest

    def runs(self) -> list[str]:
        return self._database.runs.ids()

    def newest(
        self, status: str | None = None, conversation: str | None = None, before: str | None = None
    ) -> Iterator[str]:
        return self._database.runs.newest(status, conversation, before)

    def events(self, run: str) -> list[JournalEntry]:
        return next(self.follow(self.find(run)))

    def follow(self, run: str) -> Iterator[list[JournalEntry]]:
        decoder = Decoder(search=True)
        for rows in self._read(run):
            yield [StoredEntry(run, tick, kind, at, decoder.decode(data)) for tick, kind, at, data in rows]

    def stored(self, run: str) -> list[EncodedEvent]:
        return next(self._read(run))

    def insert(self, run: str, events: Sequence[EncodedEvent]) -> None:
        payloads: dict[str, str] = {}
        self._database.runs.append(Addition(run, 0, _rows(events, payloads), payloads, UNKNOWN, None))

    def delete(self, lengths: Mapping[str, int]) -> list[str]:
        deleted = []
        for run, length in lengths.items():
            with self._database.locks.attempt(run) as is_held:
                if is_held and self._database.runs.delete(run, length):
                    deleted.append(run)
        with self._database.erasing.transaction():
            self._database.erasing.drop_unused_payloads()
        return deleted

    def redact(self, run: str, changes: Mapping[int, dict[str, Any]], at: float) -> None:
        payloads: dict[str, str] = {}
        with self._database.erasing.transaction():
            # All are written anew and whole, since a later event may rest on one that is changed.
            events = [
                (*event[:3], changes.get(place, event[3])) for place, event in enumerate(self.stored(run))
            ]
            self._database.runs.rewrite(run, _rows(events, payloads))
            note = (events[-1][0], FORGOTTEN, at, "{}")
            self._database.runs.append(Addition(run, len(events), [note], payloads, UNKNOWN, None))

    def __contains__(self, run: str) -> bool:
        return run in self._database.runs

    @contextmanager
    def exclusive(self, run: str) -> Iterator[None]:
        with self._database.locks.attempt(run) as is_held:
            if not is_held:
                raise RunBusy(run)
            self._held[run] = _Written()
            try:
                yield
            finally:
                del self._held[run]

    def confirm(self, run: str) -> None:
        if self._database.locks.is_lost(run):
            raise Overtaken(run)

    def _starting(self, prefix: str) -> list[str]:
        return self._database.runs.starting(prefix, 2)

    def _read(self, run: str) -> Iterator[list[EncodedEvent]]:
        """As `follow`, with the data whole but still encoded."""
        latest: dict[str, dict[str, Any]] = {}
        position = 0
        while True:
            rows = []
            for tick, kind, at, data in chain(*map(self._parsed, self._database.runs.events(run, position))):
                if data.get(TAG) == DITTO:
                    del data[TAG]
                    data = latest[kind] | data
                latest[kind] = data
                rows.append((tick, kind, at, data))
            position += len(rows)
            yield rows

    def _parsed(self, row: EventRow) -> list[EncodedEvent]:
        tick, kind, at, text = row
        data = json.loads(text, object_hook=self._fetched)
        return data if isinstance(data, list) else [(tick, kind, at, data)]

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


def _encoded(data: dict[str, Any]) -> dict[str, Any]:
    try:
        encoded: dict[str, Any] = encode(data)
    except RecursionError:
        encoded = {key: _unless_circular(value) for key, value in data.items()}
    return encoded


def _encoded_after(
    last: dict[str, Any] | None, data: dict[str, Any], constant: Container[str]
) -> dict[str, Any]:
    """Without the fields that hold the very same value as in `last`, if that has the same fields."""
    if last is None or last.keys() != data.keys() or TAG in data:
        return _encoded(data)
    encoded: dict[str, Any] = {TAG: DITTO}
    for key, value in data.items():
        if type(value) in PLAIN:
            if value is not last[key]:
                encoded[key] = value
        elif value is not last[key] or key not in constant:
            encoded[key] = _unless_circular(value)
    return encoded


def _rows(events: Sequence[EncodedEvent], payloads: dict[str, str]) -> list[EventRow]:
    return [(tick, kind, at, _if_small(data) or _packed(data, payloads)) for tick, kind, at, data in events]


def _if_small(encoded: Any, most: int = LARGE_VALUE) -> str | None:
    """Its JSON, made several times as quickly as by `to_json`, whose special cases are all long or refused here."""
    try:
        text = pydantic_core.to_json(encoded)
    except ValueError:
        return None
    return text.decode() if len(text) <= most else None


def _packed(encoded: dict[str, Any], payloads: dict[str, str]) -> str:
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
    # However deep the bytes of an image lie, they are shared.
    has_bytes = f'"{TAG}":"bytes"' in text
    if isinstance(value, dict) and (depth > 0 or has_bytes) and value.get(TAG) != "bytes":
        return {key: _by_reference(item, payloads, depth - 1) for key, item in value.items()}
    if isinstance(value, list) and has_bytes:
        return [_by_reference(item, payloads, depth - 1) for item in value]
    digest = payload_hash(text)
    payloads[digest] = text
    return {TAG: "payload", "hash": digest}
