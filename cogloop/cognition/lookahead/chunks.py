"""The chunks of an agent: what its searches have taught it, kept in the home as data."""

import hashlib
import json
import threading
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import NamedTuple

from cogloop.skills.library import Library
from cogloop.skills.skill import Skill
from cogloop.store.database import Database
from cogloop.text.display import RowTable, Tabular

KEPT = 128
"""Matching a chunk takes time too. Past this many, the least used gives way."""


class StepPattern(NamedTuple):
    """A step as it was taken. It stands for any of the same `shape`, with other words for its `words`."""

    call: str
    shape: str
    words: tuple[str, ...]


@dataclass(frozen=True)
class ProceduralChunk:
    """Where `needs` hold, `steps` bring about `gives`, and leave `gain` more of a goal's conditions met."""

    needs: list[str]
    gives: list[str]
    steps: list[StepPattern]
    anchor: int
    """The last step that meets one of those."""
    gain: int
    cost: float
    skills: dict[str, str]
    """The digest of each skill that it was learned with."""

    @cached_property
    def key(self) -> str:
        return _digest(self.steps)

    def __str__(self) -> str:
        steps = ", ".join(step.call for step in self.steps)
        return f"for {', '.join(self.gives)}, if {', '.join(self.needs) or 'nothing'}: {steps}"


class ChunkStore(Tabular):
    """A chunk is dropped once the agent has a skill of the same name as one of its own, with other conditions."""

    def __init__(self, database: Database, library: Library) -> None:
        self._database = database
        self._library = library
        self._lock = threading.RLock()
        self._loaded: dict[str, ProceduralChunk] | None = None
        self.uses: dict[str, int] = {}
        """How often each has fired, by its key."""

    def __iter__(self) -> Iterator[ProceduralChunk]:
        chunks = self._chunks()  # before the lock, since `keep` waits for that while it has the database
        with self._lock:
            return iter(list(chunks.values()))

    def __len__(self) -> int:
        return len(self._chunks())

    def keep(self, learned: list[ProceduralChunk], used: list[ProceduralChunk]) -> None:
        with self._database.transaction(), self._lock:
            chunks = self._chunks()
            changed = {chunk.key: chunk for chunk in (*used, *learned)}
            chunks |= changed
            for chunk in used:
                self.uses[chunk.key] = self.uses.get(chunk.key, 0) + 1
            self._database.chunks.replace(
                (key, json.dumps(asdict(chunk)), self.uses.get(key, 0)) for key, chunk in changed.items()
            )
            self._drop(sorted(chunks, key=lambda key: self.uses.get(key, 0))[:-KEPT])

    def clear(self) -> None:
        """Drop them all."""
        with self._database.transaction(), self._lock:
            self.reload()
            self._drop(list(self._chunks()))

    def reload(self) -> None:
        """Take what the home holds in place of what this process knows."""
        with self._lock:
            self._loaded = None

    def table(self) -> RowTable:
        rows = [
            {
                "gives": ", ".join(chunk.gives),
                "needs": ", ".join(chunk.needs),
                "steps": ", ".join(step.call for step in chunk.steps),
                "uses": self.uses.get(chunk.key, 0),
            }
            for chunk in self
        ]
        return RowTable(rows, "chunks", ["gives", "needs", "steps", "uses"])

    def _chunks(self) -> dict[str, ProceduralChunk]:
        if (loaded := self._loaded) is None:
            rows = self._database.chunks.all()
            self.uses = {key: uses for key, _, uses in rows}
            self._loaded = loaded = {key: _decoded(data) for key, data, _ in rows}
            self._drop([key for key, chunk in loaded.items() if self._is_outdated(chunk)])
        return loaded

    def _is_outdated(self, chunk: ProceduralChunk) -> bool:
        known = (name for name in chunk.skills if name in self._library)
        return any(digest_of(self._library[name]) != chunk.skills[name] for name in known)

    def _drop(self, keys: list[str]) -> None:
        for key in keys:
            del self._chunks()[key]
            self.uses.pop(key, None)
        if keys:
            self._database.chunks.remove(keys)


def digest_of(skill: Skill) -> str:
    """Of all that a search knows of a skill."""
    return _digest([sorted(skill.needs), sorted(skill.gives), sorted(skill.removes), list(skill.parameters)])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


def _decoded(data: str) -> ProceduralChunk:
    fields = json.loads(data)
    steps = [StepPattern(call, shape, tuple(words)) for call, shape, words in fields.pop("steps")]
    return ProceduralChunk(steps=steps, **fields)
