"""What the agent is told, what it wants, and how far it has got."""

from __future__ import annotations

import copy
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from numbers import Real
from typing import Any, Literal

from cogloop.cognition.rehearsal import Forecast
from cogloop.cognition.state import Changes, changed, changed_fields
from cogloop.errors import InputError
from cogloop.language.reading import Intent
from cogloop.models.chat import Message
from cogloop.skills.evaluator import Names, Steps
from cogloop.skills.plan import Attempt, Op, Plan, children
from cogloop.skills.setback import Setback
from cogloop.store.codec import register

Need = Literal["information", "task", "confirmation", "problem", "other"]
Status = Literal["open", "done", "declined", "failed", "dropped"]

BY_A_MODEL = ("model", "guess")
"""The rungs whose plans a model wrote."""
STATES_KEPT = 8
"""How far back a workflow's state is compared, to notice oscillation."""


@register
@dataclass(frozen=True)
class Goal:
    """Something to bring about: by one of `ways`, by reaching `conditions`, or as `description` says."""

    description: str
    ways: Sequence[Plan] = ()
    conditions: Sequence[str] = ()
    given: Sequence[str] = ()
    """Conditions that hold already."""
    verify: Plan | None = None
    """A test of `Ref("result")`. Until it holds, the goal is not met."""
    name: str = ""
    after: Sequence[str] = ()
    """Goals that must succeed first. Each one's value is `Ref(name)`."""
    follows: Sequence[str] = ()
    """Goals that must end first, in any way."""
    conflicts: Sequence[str] = ()
    priority: float = 0.0
    urgent: bool = False
    deadline: datetime | None = None
    context: str = ""
    """The kind of situation, by which success estimates are kept apart."""
    intent: Intent | None = None
    workflow: str = ""
    state: Any = None
    roll_back: bool = False
    """If it fails, its effects are undone."""

    def __post_init__(self) -> None:
        if not self.description.strip():
            raise InputError("A goal needs a description.")
        if not (isinstance(self.priority, Real) and isinstance(self.deadline, datetime | None)):
            raise InputError("A goal's priority is a number, and its deadline a datetime.")
        for name in ("ways", "conditions", "given", "after", "follows", "conflicts"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str | Plan) else tuple(value))


@register
@dataclass(frozen=True)
class Percept:
    """Something that reaches the agent. Only the kind `text` is read as the user's own words."""

    kind: str
    text: str = ""
    data: Mapping[str, Any] = field(default_factory=dict)
    priority: float = 0.0
    goals: Sequence[Goal] = ()


@dataclass(slots=True)
class Step:
    """One call of a skill."""

    skill: str
    arguments: Names
    effect: bool
    key: str
    """The idempotency key."""
    path: str
    goal: Pursuit
    attempt: int
    tick: int
    ended: bool = False
    result: Any = None
    problem: Any = None
    happened: bool = False
    overdue: bool = False
    timed_out: bool = False
    error: str | None = None
    """What an effect raised after it may have acted."""
    repeated: bool = False
    """An earlier try of this step gave no result."""
    stale: bool = False
    """What it found or brought about may no longer hold."""
    gives: Sequence[str] = ()

    def __repr__(self) -> str:
        return f"Step(skill={self.skill!r}, arguments={self.arguments!r}, result={self.result!r})"


@dataclass
class Round:
    """One answer of the model that leads a goal, the plan that it became, and the results of its calls."""

    message: Message
    plan: Plan
    attempt: int
    results: dict[str, Any] | None = None

    @property
    def has_failed(self) -> bool:
        return bool(self.results) and all(isinstance(x, Setback) for x in (self.results or {}).values())


class Pursuit:
    """A goal in the course of a run."""

    def __init__(self, number: int, goal: Goal, parent: Pursuit | None = None, path: str = "") -> None:
        self.number = number
        self.goal = goal
        self.parent = parent
        self.path = path
        self.parent_attempt = parent.attempt if parent else 0
        self.root: Pursuit = parent.root if parent else self
        self.status: Status = "open"
        self.value: Any = None
        self.reply = ""
        self.sources: Sequence[str] = ()

        self.awaits: dict[str, Pursuit] = {}
        self.urgent = goal.urgent
        self.priority = goal.priority

        self.plan: Plan | None = None
        self.rung = ""
        self.attempt: int = 0
        self.setbacks: list[tuple[Plan, Setback]] = []
        self.failed_attempt = 0
        self.strikes: dict[str, int] = {}
        self.fruitless = 0
        self.steps: list[Step] = []
        """Of a root goal, the calls made for it and its sub-goals."""
        self.failures: list[Step] = []
        self.replanned = False
        self.rounds: list[Round] = []

        self.state = goal.state
        self.operation = ""
        self.earlier_states: deque[dict[str, Any]] = deque(maxlen=STATES_KEPT)
        self.idle: dict[str, int] = {}
        self.revisits = 0
        self.has_rivals = False
        """Its plan was chosen from among several."""
        self.chosen: set[str] = set()
        """The operations that were chosen over rivals. How the goal ends says whether they succeeded."""

        # Not in the journal: planning or evaluating the plan again restores these.
        self.waits_for_modules = False
        self.names: Names | None = None
        self.forecast: Forecast | None = None
        self.outlook = ""
        """In words, why a search found no plan."""
        self.evaluation: Steps | None = None
        self.ending: tuple[Any, Setback | None] | None = None

    def drop_plan(self) -> None:
        self.plan = self.forecast = self.evaluation = self.ending = None

    @property
    def solution(self) -> Plan | None:
        """The plan that it rests on, if one plan says all that was done.

        A model's calls are that only if it chose them without having seen a result.
        """
        if not self.rounds:
            return self.plan
        made = [past for past in self.rounds if past.message.calls and not past.has_failed]
        if len(made) != 1 or any(isinstance(x, Setback) for x in (made[0].results or {}).values()):
            return None
        steps = tuple(step.plan for step in children(made[0].plan) if isinstance(step, Attempt))
        return None if not steps else Op("list", steps) if steps[1:] else steps[0]

    @property
    def model_asks_back(self) -> bool:
        """Whether a model led this goal, and replied with a question."""
        return bool(self.rounds) and self.reply.rstrip().endswith(("?", "？"))

    def make_progress(self, skill: str) -> None:
        """A skill has brought something new, so the setbacks before that no longer count."""
        self.root.fruitless = 0
        self.strikes.pop(skill, None)

    def lend_rank(self) -> None:
        """What an urgent or important goal waits for is as urgent and important."""
        for other in self.awaits.values():
            if (other.urgent, other.priority) < (self.urgent, self.priority):
                other.urgent, other.priority = self.urgent, self.priority
                other.lend_rank()

    def operates_at(self, path: str) -> bool:
        """Whether that call is an operation of this goal's workflow, and not one that a prompt makes inside it."""
        return bool(self.goal.workflow) and ">" not in path

    def operate(self, operation: str, changes: Changes) -> None:
        """Take in what an operation of this goal's workflow has changed."""
        self.operation = operation
        self.drop_plan()
        if not (changes.replaced or changes.extended):
            self.idle[operation] = self.idle.get(operation, 0) + 1
            return
        self.fruitless = 0
        self.idle.clear()
        self.strikes.pop(operation, None)
        if isinstance(self.state, dict):  # its class is not known to this process, which only reads the run
            self.state = changed_fields(copy.copy(self.state), changes)
            return
        self.earlier_states.append(vars(self.state))
        self.state = changed(self.state, changes)
        seen = not changes.extended and vars(self.state) in self.earlier_states
        self.revisits = self.revisits + 1 if seen else 0

    def known(self) -> Names:
        """What a `Ref` in this goal's plan can mean."""
        if self.names is not None:
            return dict(self.names)
        names = {name: other.value for name, other in self.awaits.items()}
        if self.goal.workflow:
            names["state"] = self.state
        return names

    def has_left(self, attempt: int) -> bool:
        """Whether that plan of this goal, or the plan that the goal was part of, has been abandoned."""
        return attempt != self.attempt or bool(self.parent and self.parent.has_left(self.parent_attempt))

    def lineage(self) -> list[Pursuit]:
        """This goal, its parent, and so on."""
        return [self, *(self.parent.lineage() if self.parent else ())]
