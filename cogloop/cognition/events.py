"""One class for each kind of thing that happens in a run.

The journal stores an event as its `kind` and its `data`, so a kind and the names of its fields never change,
and a new field needs a default.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, ClassVar

from cogloop.cognition.goals import Goal, Need, Percept, Status
from cogloop.language.reading import Mention
from cogloop.models.chat import Message
from cogloop.skills.evaluator import Clarification
from cogloop.skills.plan import Plan
from cogloop.skills.setback import Cause, Setback
from cogloop.skills.signals import Interlude, Question

KINDS: dict[str, type["RunEvent"]] = {}


@dataclass
class RunEvent:
    """`run`, `tick` and `at` are set when it is recorded."""

    kind: ClassVar[str]
    stored_as: ClassVar[Mapping[str, str]] = {}
    """The key in `data` of a field that cannot have that name here."""
    constant: ClassVar[tuple[str, ...]] = ()
    """The fields whose objects are never changed in place, so that the journal need not store one twice in a row."""

    run: str = field(default="", init=False, repr=False)
    tick: int = field(default=0, init=False)
    at: float = field(default=0.0, init=False, repr=False)

    def __init_subclass__(cls) -> None:
        if isinstance(kind := vars(cls).get("kind"), str):
            KINDS[kind] = cls

    @property
    def data(self) -> dict[str, Any]:
        """The event's own fields, without those that were left at their default."""
        given = vars(self)
        kind: type = type(self)
        return {key: given[name] for name, key, default in _layout(kind) if given[name] is not default}

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> "RunEvent":
        """The inverse of `data`. Raises TypeError if a field is missing or unknown."""
        names = {key: name for name, key in cls.stored_as.items()}
        return cls(**{names.get(key, key): value for key, value in data.items()})


@cache
def _layout(kind: Any) -> list[tuple[str, str, Any]]:
    own = (each for each in fields(kind) if each.init)
    return [(each.name, kind.stored_as.get(each.name, each.name), each.default) for each in own]


@dataclass
class Noticed(RunEvent):
    """A percept has arrived, and waits for the next tick."""

    kind = "notice"
    percept: Percept


@dataclass
class Perceived(RunEvent):
    kind = "percept"
    source: str
    text: str
    mentions: Sequence[Mention]


@dataclass
class Appraised(RunEvent):
    kind = "appraisal"
    need: Need
    goals: Sequence[Goal]
    motive: str
    confidence: float
    language: str


@dataclass
class SubgoalAdopted(RunEvent):
    kind = "subgoal"
    parent: int
    path: str
    goal: Goal


@dataclass
class Focused(RunEvent):
    kind = "focus"
    goal: int
    interrupts: bool


@dataclass
class Planned(RunEvent):
    kind = "plan"
    constant = ("plan",)
    goal: int
    plan: Plan
    rung: str
    considered: Sequence[Mapping[str, Any]] = ()
    """The best plans with their ratings, the chosen one first."""
    message: Message | None = None
    """The answer of the model that leads the goal, as it came."""
    situation: str | None = None
    """Where it was chosen by utility, so that a reward can reach the choice."""


@dataclass
class Gathered(RunEvent):
    """All the calls of a model's message have ended. `results` has a value or a setback for each call's id."""

    kind = "gathered"
    goal: int
    results: dict[str, Any]


@dataclass
class Stalled(RunEvent):
    """No model could be asked. The run stands paused."""

    kind = "stalled"
    reason: str


@dataclass
class Queued(RunEvent):
    """The run is left to the workers of the agent named `to`, who do not begin it before the time `until`."""

    kind = "queued"
    to: str
    until: float | None = None
    parent: str | None = None
    """The run of another agent that waits for this one."""
    by_model: bool = False
    """A model of that agent chose the request, so it is not the user's word."""


@dataclass
class Awaiting(RunEvent):
    """The run rests until the run named `key`, which it gave to the agent `to`, has ended."""

    kind = "awaiting"
    to: str
    key: str


@dataclass
class Cancelled(RunEvent):
    kind = "cancelled"
    reply: str


@dataclass
class Approved(RunEvent):
    """The approval policy has decided."""

    kind = "approval"
    goal: int
    skill: str
    preview: str
    approved: bool


@dataclass
class Called(RunEvent):
    """`path` is the call's place in the goal's plan, and `key` its idempotency key."""

    kind = "call"
    goal: int
    path: str
    skill: str
    arguments: dict[str, Any]
    key: str
    effect: bool


@dataclass
class Returned(RunEvent):
    """A call has ended. A `recovered` one ended unseen, and its check or the user said how."""

    kind = "result"
    goal: int
    path: str
    skill: str
    value: Any
    seconds: float | None = None
    problem: Setback | Clarification | Interlude | None = None
    gives: Sequence[str] = ()
    happened: bool = False
    recovered: bool = False
    module: str | None = None
    until: float | None = None
    """On a simulated clock, the `module` works until then, and the result waits for `Finished`."""
    removes: Sequence[str] = ()


@dataclass
class Finished(RunEvent):
    """A module's time is up: it is free, and its result is taken in."""

    kind = "finished"
    module: str


@dataclass
class Attained(RunEvent):
    """A recipe has ended, or a fallback has stood in for a skill, and so that skill's conditions have changed."""

    kind = "attained"
    goal: int
    path: str
    skill: str
    gives: Sequence[str]
    removes: Sequence[str]


@dataclass
class Sensed(RunEvent):
    """The senses differ from what was expected: after a call of `skill`, or else between steps."""

    kind = "sensed"
    found: Sequence[str]
    lost: Sequence[str]
    skill: str


@dataclass
class Doubted(RunEvent):
    """An effect gave no result, and may have happened. Unless it raised an `error`, it may still be running."""

    kind = "overdue"
    goal: int
    path: str
    skill: str
    timed_out: bool = False
    error: str | None = None


@dataclass
class Settled(RunEvent):
    """A step has its result with no call: an earlier step's is `reused`, or the call was ruled out."""

    kind = "settled"
    goal: int
    path: str
    skill: str
    value: Any
    reused: int | None = None


@dataclass
class Surprised(RunEvent):
    kind = "surprise"
    goal: int
    setback: Setback


@dataclass
class Asked(RunEvent):
    """A question about an effect keeps what was shown of it, so that only that can run."""

    kind = "question"
    goal: int
    path: str
    question: Question
    skill: str | None = None
    preview: str | None = None
    shown_at: float | None = None
    fingerprint: str | None = None
    arguments: Mapping[str, Any] | None = None
    """Those that an approver had changed before this was shown."""
    doubt: str | None = None
    """Why no policy may answer in the user's place."""
    others: Sequence[tuple[str, str, str, float]] = ()
    """The path, fingerprint, preview and `shown_at` of each later effect that the same answer is for."""


@dataclass
class Answered(RunEvent):
    kind = "answer"
    value: Any
    arguments: Mapping[str, Any] | None = None
    """Those that the approver changed."""


@dataclass
class Closed(RunEvent):
    kind = "closed"
    goal: int
    status: Status
    value: Any = None
    reply: str | None = None
    sources: Sequence[str] | None = None
    cause: Cause | None = None
    guard: str | None = None


@dataclass
class Stopped(RunEvent):
    """A guard ended the run while percepts were waiting."""

    kind = "stopped"
    guard: str


@dataclass
class Concluded(RunEvent):
    """The run has ended, or waits for the user."""

    kind = "outcome"
    status: str
    reply: str
    expires: float | None = None
    """When its question stops waiting."""


@dataclass
class Forked(RunEvent):
    kind = "forked"
    parent: str
    avoid: Sequence[str]


@dataclass
class UndoBegun(RunEvent):
    """The effect with this idempotency key is about to be undone, in a rollback to the tick `to`."""

    kind = "undoing"
    key: str
    skill: str
    to: int


@dataclass
class Undone(RunEvent):
    kind = "undone"
    key: str
    skill: str


@dataclass
class UndoFailed(RunEvent):
    """The effect is known to stand as it was, and the rollback has stopped."""

    kind = "not undone"
    key: str
    skill: str
    reason: str


@dataclass
class Compensated(RunEvent):
    """A goal that asked for it has failed, and undoing its effects is over. The `reply` says how that went."""

    kind = "compensated"
    reply: str


@dataclass
class Rewound(RunEvent):
    """The run stands as it did at the tick `to`, when it had that many `goals`."""

    kind = "rewound"
    stored_as: ClassVar = {"to": "tick"}
    to: int
    goals: int


@dataclass
class Redacted(RunEvent):
    """Words were erased from the run's earlier events, so nothing may be done on the strength of them."""

    kind = "forgotten"
