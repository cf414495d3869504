"""Events that tell how a run went and change nothing in it, and the way from a kind's name to its class."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from cogloop.cognition.events import KINDS, RunEvent
from cogloop.store.journal import JournalEntry


class NoteEvent(RunEvent):
    """What `run.note` and `context.note` may record."""


@dataclass
class FreeNote(NoteEvent):
    """A note of the user's own kind, or with their own fields."""

    name: str
    details: dict[str, Any]

    @property
    def kind(self) -> str:  # type: ignore[override]
        return self.name

    @property
    def data(self) -> dict[str, Any]:
        return self.details


@dataclass
class ModelCalled(NoteEvent):
    kind = "model"
    model: str
    prompt_tokens: int
    output_tokens: int
    cached: bool
    reasoning: str | None = None
    seconds: float | None = None


@dataclass
class Thought(NoteEvent):
    kind = "thought"
    stage: str
    text: str


@dataclass
class Recalled(NoteEvent):
    kind = "recall"
    text: str
    score: float
    id: str | None = None
    signals: Mapping[str, float] | None = None


@dataclass
class Rewarded(NoteEvent):
    kind = "reward"
    amount: float


@dataclass
class HabitUsed(NoteEvent):
    kind = "habit"
    goal: int
    habit: int
    success: float


@dataclass
class Searched(NoteEvent):
    """A search judged `states` until it had a plan of `steps`, or gave up. `chunks` fired on the way."""

    kind = "lookahead"
    states: int
    result: Literal["found", "unreachable", "not found"]
    steps: int = 0
    chunks: int = 0


@dataclass
class Vetoed(NoteEvent):
    """A workflow's `invariant` forbade a `skill`, or a `model`'s `plan` was not valid."""

    kind = "veto"
    skill: str | None = None
    invariant: str | None = None
    model: str | None = None
    plan: str | None = None
    reason: str | None = None


@dataclass
class Warned(NoteEvent):
    kind = "warning"
    reason: str
    skill: str | None = None


@dataclass
class Retried(NoteEvent):
    kind = "retry"
    skill: str
    reason: str


@dataclass
class CacheHit(NoteEvent):
    kind = "cached"
    skill: str


@dataclass
class Delegated(NoteEvent):
    kind = "delegated"
    stored_as: ClassVar = {"inner": "run"}
    inner: str
    status: str
    effects: int


@dataclass
class Voted(NoteEvent):
    kind = "vote"
    council: str
    member: str
    verdict: str | None
    confidence: float
    reason: str
    seconds: float
    abstained: bool


@dataclass
class Decided(NoteEvent):
    kind = "decision"
    council: str
    decision: str | None
    confidence: float
    abstained: bool
    reason: str
    stage: str


def event_of(kind: str, data: dict[str, Any]) -> RunEvent:
    """Raises TypeError if the event would change a run, and `data` does not fit it."""
    known = KINDS.get(kind)
    return note_of(kind, data) if known is None or issubclass(known, NoteEvent) else known.of(data)


def note_of(kind: str, data: dict[str, Any]) -> RunEvent:
    """A note cannot pass for an event that changes the run."""
    known = KINDS.get(kind)
    if known is None or not issubclass(known, NoteEvent):
        return FreeNote(kind if known is None else f"note {kind}", data)
    try:
        return known.of(data)
    except TypeError:
        return FreeNote(kind, data)


def typed(entry: JournalEntry) -> RunEvent:
    """An entry of the journal as its class."""
    if isinstance(entry, RunEvent):
        return entry
    try:
        event = event_of(entry.kind, entry.data)
    except TypeError:  # a user's note, from before that kind had a class
        event = note_of(entry.kind, entry.data)
    event.run, event.tick, event.at = entry.run, entry.tick, entry.at
    return event
