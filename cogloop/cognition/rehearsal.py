"""A request with several effects is worked out in full before the first of them.

A rehearsal evaluates the plan and notes each effect instead of making it. Look-ups are real calls, and questions
are really asked, so whatever would stop the plan half-way stops it before anything has changed. What needs the
result of an effect is left for the real evaluation.

That evaluation keeps the answers and what the sub-goals found, since the request described the world as it was.
It calls again any other skill that comes after an effect, so a free slot or a condition is seen as it is by then.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cogloop.skills import plan as p
from cogloop.skills.evaluator import AHEAD, Enquire, Evaluator, Invoke, Names, Need, Steps
from cogloop.skills.library import Library
from cogloop.skills.setback import FAULTS, Halt


@dataclass
class Forecast:
    """The effects that a plan will make, in order. It is `partial` if others depend on their results."""

    effects: list[Invoke] = field(default_factory=list)
    partial: bool = False


class _Unforeseeable(Exception):
    """The value depends on an effect that has not been made."""


def may_act_again(plan: p.Plan, library: Library) -> bool:
    """Whether a plan can make more than one effect."""
    nodes = list(p.walk(plan))
    calls = [node for node in nodes if isinstance(node, p.Call) and library.acts(node.skill)]
    return len(calls) > 1 or any(
        isinstance(node, p.ForEach) and library.has_effect(node.body) for node in nodes
    )


class Rehearsal(Evaluator):
    def __init__(self, library: Library, results: Mapping[str, Any], has_gaps: bool) -> None:
        super().__init__(library, results, has_gaps)
        self._skills = library
        self._forecast = Forecast()
        self._made: set[str] = set()
        """The texts and numbers that were handed to effects. One may be the name of a new thing."""
        self._trying = 0
        """The depth inside sub-goals that act. The planner has yet to choose their ways, so nothing there is kept."""

    def forecast(self, plan: p.Plan, names: Names, key: str) -> Steps:
        """Ends with the `Forecast`, or with the `Halt` that the plan would come to."""
        yield from self._each_of([self.steps(plan, names, key)], needed=False)
        return self._forecast

    def steps(self, node: p.Plan, names: Names, key: str) -> Steps:
        match node:
            case p.Ref() if node.name not in names:
                raise _Unforeseeable
            case p.Do():
                inner = dict(names)
                steps = (self._step(step, inner, f"{key}.{n}") for n, step in enumerate(node.steps))
                return (yield from self._each_of(steps))[-1] if node.steps else None
            case p.Op(name="list"):
                items = (self._step(item, names, f"{key}.{n}") for n, item in enumerate(node.operands))
                return (yield from self._each_of(items))
            case p.Call() if any(
                isinstance(a, p.Ref) and a.name not in names for a in node.arguments.values()
            ):
                raise _Unforeseeable
            case p.Achieve() if self._trying or not node.ways or self._skills.has_effect(node):
                return (yield from self._any_way(node, names, key))
            case p.Achieve() | p.Call() if not self._skills.has_effect(node) and self._names_what_is_made(
                node
            ):
                raise _Unforeseeable
        return (yield from super().steps(node, names, key))

    def _step(self, node: p.Plan, names: Names, key: str) -> Steps:
        """As `steps`, and notes if an effect in it was not reached."""
        reached = len(self._forecast.effects)
        try:
            return (yield from self.steps(node, names, key))
        except _Unforeseeable:
            self._forecast.partial |= reached == len(self._forecast.effects) and self._skills.has_effect(node)
            raise

    def _each_of(self, steps: Iterable[Steps], needed: bool = True) -> Steps:
        """One step that cannot be foreseen does not keep the others from being tried."""
        values, unforeseen = [], False
        for step in steps:
            try:
                values.append((yield from step))
            except _Unforeseeable:
                unforeseen = True
        if unforeseen and needed:
            raise _Unforeseeable
        return values

    def _each(self, body: p.Plan, items: list[Any], name: str, names: Names, key: str) -> Steps:
        return self._each_of(
            self._step(body, {**names, name: item}, f"{key}.{n}") for n, item in enumerate(items)
        )

    def _any_way(self, node: p.Achieve, names: Names, key: str) -> Steps:
        """Finds out only whether one of the ways would work."""
        halts = []
        self._trying += 1
        try:
            for n, way in enumerate(node.ways):
                try:
                    return (yield from self.steps(way, dict(names), f"{key}.way{n}"))
                except Halt as halt:
                    halts.append(halt)
        finally:
            self._trying -= 1
        raise halts[0] if halts else _Unforeseeable

    def _names_what_is_made(self, node: p.Plan) -> bool:
        return not self._made.isdisjoint(
            _plain(part.value for part in p.walk(node) if isinstance(part, p.Value))
        )

    def _wait(self, need: Need) -> Steps:
        if self._trying and isinstance(need, Enquire):
            raise _Unforeseeable
        return super()._wait(need)

    def _invoke(self, call: Invoke) -> Steps:
        skill, after_an_effect = (
            call.skill,
            bool(self._made or self._forecast.effects or self._forecast.partial),
        )
        if skill.effect or skill.inner or skill.origin == "agent":
            self._made |= _plain(call.arguments.values())
            if skill.effect and not self._trying:
                self._forecast.effects.append(call)
            else:
                self._forecast.partial = True
            raise _Unforeseeable
        if isinstance(skill.body, p.Plan):
            try:
                return (yield from super()._invoke(call))
            except _Unforeseeable:
                self._made |= _plain(call.arguments.values())
                raise
        if not after_an_effect:
            return (yield from super()._invoke(call))
        if skill.when or skill.needs:
            raise _Unforeseeable
        try:
            return (yield from super()._invoke(replace(call, key=call.key + AHEAD)))
        except Halt as halt:  # it may fail only because the effect before it has not been made
            raise _Unforeseeable if halt.setback.cause in FAULTS else halt from None


def _plain(values: Iterable[Any]) -> set[str]:
    return {str(value).casefold() for value in values if type(value) in (str, int) and value != ""}
