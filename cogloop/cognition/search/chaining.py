"""Fill a call's parameters with what is in mind, with calls that return their types, or by asking."""

from collections.abc import Collection, Iterator, Sequence
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin

from cogloop.cognition.phrases import phrase
from cogloop.cognition.problem import Problem
from cogloop.cognition.search.places import ArgumentPlace
from cogloop.language.typed_values import Given
from cogloop.skills import plan as p
from cogloop.skills.expected import name_parts
from cogloop.skills.library import spaced
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives

DEPTH = 8
BEAM = 6
EXPANSIONS = 2000


class PartialPlan(NamedTuple):
    """A plan under construction, with the tokens of a request that it uses up."""

    plan: p.Plan
    used: frozenset[int] = frozenset()
    blanks: tuple[ArgumentPlace, ...] = ()
    """The parameters that take whatever words no skill knows. In the plan, each is a `Ref` to its number."""
    values: tuple[tuple[ArgumentPlace, Given], ...] = ()
    """The parameters that take a value of the request."""
    unfilled: tuple[ArgumentPlace, ...] = ()
    """The parameters that are left out, or asked for."""


class Chaining:
    """It sees types, and no text."""

    def __init__(self, problem: Problem, skills: Sequence[Skill]) -> None:
        self._problem = problem
        self._skills = dict.fromkeys(skills)
        self._start = PartialPlan(p.Do(()))
        self._expansions = 0

    def calls(self, skill: Skill, given: Collection[str]) -> list[p.Call]:
        """The best ways to call a skill, without the arguments that are `given` otherwise."""
        self._expansions = 0
        ways = self._call(skill, self._start, (), given=given)
        return [way.plan for way in ways if isinstance(way.plan, p.Call)]

    def _call(
        self,
        skill: Skill,
        start: PartialPlan,
        path: tuple[Skill, ...],
        outer: ArgumentPlace | None = None,
        given: Collection[str] = (),
    ) -> list[PartialPlan]:
        self._expansions += 1
        if skill in path or len(path) >= DEPTH or self._expansions > EXPANSIONS:
            return []
        if guard := self._problem.obstacle(p.Call(skill.name)):
            self._problem.obstacles.append((guard, ""))
            return []
        path = (*path, skill)
        acts = bool(outer and outer.acts) or self._problem.library.acts(skill.name)
        ways = [start._replace(plan=p.Call(skill.name))]
        for name in self._in_order(skill):
            if name not in given:
                place = ArgumentPlace(skill, name, outer, acts)
                ways = self._best([new for way in ways for new in self._fill(place, way, path)])
        return ways

    def _fill(self, place: ArgumentPlace, way: PartialPlan, path: tuple[Skill, ...]) -> Iterator[PartialPlan]:
        """The call under construction with one more argument, in each way that it can be had."""
        call = way.plan
        assert isinstance(call, p.Call)
        for argument in self._arguments(place, way, path):
            yield argument._replace(plan=p.Call(call.skill, {**call.arguments, place.name: argument.plan}))
        if not place.required:
            yield way._replace(unfilled=(*way.unfilled, place))

    def _in_order(self, skill: Skill) -> Sequence[str]:
        return list(skill.parameters)

    def _arguments(
        self, place: ArgumentPlace, way: PartialPlan, path: tuple[Skill, ...]
    ) -> Iterator[PartialPlan]:
        if place.required:
            yield from self._in_mind(place, way)
            yield from self._provide(place, way, path)
            yield from self._asked(place, way)

    def _asked(self, place: ArgumentPlace, way: PartialPlan) -> Iterator[PartialPlan]:
        if _is_plain(place.annotation):
            yield way._replace(plan=self._question(place), unfilled=(*way.unfilled, place))

    def _question(self, place: ArgumentPlace) -> p.Plan:
        names = {"parameter": spaced(place.name), "skill": spaced(place.skill.name)}
        return p.Ask(phrase(self._problem.run.language, "which value", **names))

    def _in_mind(self, place: ArgumentPlace, way: PartialPlan) -> list[PartialPlan]:
        """A result named like the parameter; or, where nothing else can be meant, the latest of its type."""
        if place.name in self._problem.pursuit.known():
            return [way._replace(plan=p.Ref(place.name))]
        if _is_plain(place.annotation) or not self._means_the_latest():
            return []
        kinds = tuple(kind for kind in alternatives(place.annotation) if isinstance(kind, type))
        items = [item for item in self._problem.run.working if isinstance(item, kinds)]
        return [way._replace(plan=p.Value(item)) for item in items[:1]]

    def _means_the_latest(self) -> bool:
        return True

    def _provide(self, place: ArgumentPlace, way: PartialPlan, path: tuple[Skill, ...]) -> list[PartialPlan]:
        """Calls that return the type."""
        sure: list[PartialPlan] = []
        unsure: list[PartialPlan] = []
        for skill in filter(self._may_call, self._problem.library.returning(place.annotation)):
            if self._is_any_source(place) or self._is_named(skill, place):
                (unsure if may_find_nothing(skill) else sure).extend(self._call(skill, way, path, place))
        found = []
        # A source that may have nothing is a conditional step, with the others behind it.
        for first in unsure:
            alike = (
                w for w in (*unsure, *sure) if (w.used, len(w.blanks)) == (first.used, len(first.blanks))
            )
            others = [other.plan for other in alike if other is not first]
            found.append(first._replace(plan=self._first_found([first.plan, *others])))
        return self._best(found + sure)

    def _is_any_source(self, place: ArgumentPlace) -> bool:
        """Whether any skill that returns the type will do. Many return a number or a text."""
        return not _is_plain(place.annotation)

    def _is_named(self, skill: Skill, place: ArgumentPlace) -> bool:
        return set(name_parts(place.name)) <= set(name_parts(skill.name))

    def _may_call(self, skill: Skill) -> bool:
        return skill in self._skills

    def _first_found(self, plans: Sequence[p.Plan]) -> p.Plan:
        last = self._problem.library.used_by(plans[-1])[-1]
        chain: p.Plan = p.Refuse(p.Value(self._nothing_found(last)))
        for plan in reversed(plans):
            found = p.Ref("found")
            chain = p.Do((p.Let("found", plan), p.If(p.op("exists", found), found, chain)))
        return chain

    def _nothing_found(self, skill: Skill) -> str:
        return phrase(self._problem.run.language, "nothing found", skill=skill.name)

    def _best(self, ways: list[PartialPlan]) -> list[PartialPlan]:
        if len(ways) <= BEAM:
            return ways
        return sorted(ways, key=lambda way: (-len(way.used), -self._problem.rate(way.plan).utility))[:BEAM]


def may_find_nothing(skill: Skill) -> bool:
    return get_origin(skill.returns) in (Union, UnionType) and NoneType in get_args(skill.returns)


def _is_plain(annotation: Any) -> bool:
    """Whether a person could type a value of this type."""
    return all(
        kind in (str, int, float, bool)
        or getattr(kind, "__module__", "") in ("datetime", "decimal", "pathlib")
        or getattr(kind, "__name__", "") == "Literal"
        or hasattr(kind, "__members__")
        for kind in alternatives(annotation)
    )
