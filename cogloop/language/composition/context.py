"""What a request's parts share while they become a plan: its steps so far, its referents and its period."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from cogloop.language.discourse import Discourse
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.meaning import Command, Piece
from cogloop.language.wording import phrase
from cogloop.skills.plan import Do, Let, Plan, Ref, Value
from cogloop.skills.skill import Skill
from cogloop.text.times import Interval


class Unfit(Exception):
    """The words were all placed, but make no plan. The message tells the user why."""


@dataclass
class Composition:
    chart: Chart
    discourse: Discourse
    language: str
    named: list[Any] = field(default_factory=list)
    """Every description in the request, for its pronouns."""
    loose: list[Piece] = field(default_factory=list)
    """Asides and questions, which name things too."""
    period: Interval | None = None
    """The time that "that day" means."""
    topics: dict[str, str] = field(default_factory=dict)
    """The texts of a condition's roles: what a reply was about is what a reminder is about."""
    steps: list[Plan] = field(default_factory=list)
    bound: dict[Any, Ref] = field(default_factory=dict)
    reached: list[int] = field(default_factory=list)
    """Where the antecedents of pronouns stand."""
    used: list[str] = field(default_factory=list)
    """Their words."""
    background: Interval | None = None
    """The time that an aside names."""
    given: dict[tuple[str, str], Plan] = field(default_factory=dict)
    """The texts that earlier commands gave a skill's parameters."""
    commands: list[int] = field(default_factory=list)
    """Where each command of the request starts."""
    previous: Plan | None = None
    """The result of the command before this one."""
    receivers: tuple[Any, ...] = ()
    """The new values of the change at hand: in "give Ana all her tickets", "her" is somebody else."""
    doubt: float = 0.0
    """How far back in the dialogue the pronouns had to reach, and whether the kind of what they found is a guess."""
    in_bulk: bool = False
    sweeping: bool = False
    """Something is picked from all that there are, as "the latest mail" is."""
    calls: tuple[Any, ...] = ()
    """The changes that are sure to have been made by now."""
    _names: int = 0

    def aside(self, skill: Skill) -> dict[str, Plan]:
        """For a skill that takes an `aside`: what is said by the way, and what the other clauses are about."""
        if "aside" not in skill.parameters:
            return {}
        said = [self.chart.between(piece.start, piece.end) for piece in self.loose]
        roles = (role for named in self.named if isinstance(named, Command) for role in named.roles)
        said += [value for slot, value in roles if isinstance(value, str) and not slot.free]
        return {"aside": Value(". ".join(dict.fromkeys(said)))} if said else {}

    def say(self, key: str, **values: Any) -> str:
        return phrase(self.language, key, **values)

    def unfit(self, key: str, what: str) -> Unfit:
        return Unfit(self.say(key, what=what, role=what))

    def name(self, stem: str) -> str:
        self._names += 1
        return f"{stem.lower()}{self._names}"

    def let(self, stem: str, plan: Plan) -> Ref:
        name = self.name(stem)
        self.steps.append(Let(name, plan))
        return Ref(name)

    @contextmanager
    def block(self) -> Iterator[list[Plan]]:
        """Steps that may not run, so that what they bind is not known outside."""
        outer = self.steps, self.bound, self.calls
        self.steps, self.bound = [], dict(self.bound)
        try:
            yield self.steps
        finally:
            self.steps, self.bound, self.calls = outer


def in_order(steps: list[Plan]) -> Plan:
    return steps[0] if len(steps) == 1 else Do(tuple(steps))
