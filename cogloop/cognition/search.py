"""Search over skills: chain backwards from the goal, through conditions and types, to what is at hand."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin

from cogloop.cognition.arguments import IDENTIFIERS, Place, parts
from cogloop.cognition.phrases import phrase
from cogloop.cognition.planning import declared_ways
from cogloop.cognition.problem import Problem
from cogloop.cognition.request import Fit, Request
from cogloop.limits import REQUEST_TOKENS
from cogloop.skills import plan as p
from cogloop.skills.library import spaced
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives, fields_of, fits, item_of, type_name

DEPTH = 8
BEAM = 6
EXPANSIONS = 2000

_OF_ANY_RECORD = IDENTIFIERS | {"name", "title"}


class Way(NamedTuple):
    """A plan under construction, with the characters of the request that it uses up, and what holds after it."""

    plan: p.Plan
    used: frozenset[int] = frozenset()
    holds: frozenset[str] = frozenset()
    blanks: tuple[Place, ...] = ()
    """The parameters that take whatever words no skill knows. In the plan, each is a `Ref` to its number."""


class Search:
    """`reserved` skills belong to a domain or a workflow, whose own grammar or rules say when they apply."""

    def __init__(self, reserved: Collection[str]) -> None:
        self._reserved = reserved

    def __call__(self, problem: Problem) -> Iterable[p.Plan]:
        if problem.goal.ways:
            return ()
        if problem.goal.conditions:
            return _Chaining(problem, list(problem.library.values())).reach(problem.goal.conditions)
        skills = [
            skill
            for skill in problem.library.values()
            if skill.name not in self._reserved and skill.origin not in ("operation", "habit")
        ]
        intent = problem.intent
        if not skills or intent is None or intent.ways:
            return ()
        request = Request(intent, problem.run.clock.now(), skills, problem.library)
        values = len(request.arguments.mentions) + len(request.arguments.compounds)
        return _Chaining(problem, skills, request).answer() if values <= REQUEST_TOKENS else ()


def prepared_ways(problem: Problem) -> list[p.Plan]:
    return [plan for way in declared_ways(problem) for plan in prepared(way, problem)]


def prepared(way: p.Plan, problem: Problem) -> list[p.Plan]:
    """The way, after each series of steps that brings about what its skills need."""
    skills = problem.library.used_by(way)
    given = problem.run.holds.union(*(skill.gives for skill in skills))
    missing = [condition for skill in skills for condition in skill.needs if condition not in given]
    if not missing:
        return [way]
    preparations = _Chaining(problem, list(problem.library.values())).reach(missing)
    if not preparations:
        problem.obstacles.append(("no way", ", ".join(missing)))
    return [_then(preparation, way) for preparation in preparations]


class _Chaining:
    def __init__(self, problem: Problem, skills: Sequence[Skill], request: Request | None = None) -> None:
        self._problem = problem
        self._skills = skills
        self._request = request
        self._start = Way(p.Do(()), frozenset(), frozenset(problem.run.holds))
        self._expansions = 0

    def reach(self, conditions: Sequence[str]) -> list[p.Plan]:
        return [way.plan for way in self._establish(conditions, self._start, ())]

    def answer(self) -> list[p.Plan]:
        """The plans that account best for the words of the request."""
        request = self._request
        assert request is not None
        fitting: list[tuple[Fit, Skill, Way]] = []
        for target in request.called_for:
            self._expansions = 0
            for way in self._call(target, self._start, ()):
                if fit := request.fit(target, self._problem.library.used_by(way.plan), way.used, way.blanks):
                    fitting.append((fit, target, way))
        if not fitting:
            self._problem.unplaced = request.strange_words()
        top = max((fit.score for fit, _, _ in fitting), default=None)
        plans: list[p.Plan] = []
        for fit, target, way in (each for each in fitting if each[0].score == top):
            plan = self._completed(way, fit)
            if request.counts(target):
                plan = p.op("count", plan)
            elif _may_find_nothing(target) and not (target.effect or item_of(target.returns)):
                plan = p.Choose(plan, "", self._nothing_found(target))
            plans.append(p.Get(plan, fit.field) if fit.field else plan)
        # Effects on different kinds of thing are different readings, and no rival ways to one goal.
        things = {_things(target) for fit, target, _ in fitting if fit.score == top and target.effect}
        return [] if len(things - {frozenset()}) > 1 else plans

    def _completed(self, way: Way, fit: Fit) -> p.Plan:
        values = {
            f"#{n}": p.Value(fit.texts[n]) if n in fit.texts else self._question(place)
            for n, place in enumerate(way.blanks)
        }
        return p.rewrite(
            way.plan, lambda node: values.get(node.name, node) if isinstance(node, p.Ref) else node
        )

    def _establish(self, conditions: Sequence[str], start: Way, path: tuple[Skill, ...]) -> list[Way]:
        ways = [start._replace(plan=p.Do(()))]
        for condition in conditions:
            extended = []
            for way in ways:
                if condition in way.holds:
                    extended.append(way)
                    continue
                for skill in self._skills:
                    if condition in skill.gives:
                        found = self._call(skill, way, path)
                        extended += [step._replace(plan=_then(way.plan, step.plan)) for step in found]
            ways = self._best(extended)
        return ways

    def _call(
        self, skill: Skill, start: Way, path: tuple[Skill, ...], outer: Place | None = None
    ) -> list[Way]:
        self._expansions += 1
        if skill in path or len(path) >= DEPTH or self._expansions > EXPANSIONS:
            return []
        if guard := self._problem.obstacle(p.Call(skill.name)):
            self._problem.obstacles.append((guard, ""))
            return []
        path = (*path, skill)
        acts = bool(outer and outer.acts) or self._problem.library.acts(skill.name)
        finished = []
        for prepared in self._establish(skill.needs, start, path):
            ways = [prepared._replace(plan=p.Call(skill.name))]
            for name in self._request.arguments.in_order(skill) if self._request else skill.parameters:
                place = Place(skill, name, outer, acts)
                ways = self._best([new for way in ways for new in self._fill(place, way, path)])
            finished += [
                way._replace(plan=_then(prepared.plan, way.plan), holds=way.holds.union(skill.gives))
                for way in ways
            ]
        return self._best(finished)

    def _fill(self, place: Place, way: Way, path: tuple[Skill, ...]) -> Iterator[Way]:
        """The call under construction with one more argument, in each way that it can be had."""
        call = way.plan
        assert isinstance(call, p.Call)
        for argument in self._arguments(place, way, path):
            yield argument._replace(plan=p.Call(call.skill, {**call.arguments, place.name: argument.plan}))
        if not place.required:
            yield way

    def _arguments(self, place: Place, way: Way, path: tuple[Skill, ...]) -> Iterator[Way]:
        given = self._request and self._request.arguments.find(place, way.used)
        if given:
            yield way._replace(plan=p.Value(given.value), used=way.used.union(given.span))
        elif place.required:
            yield from (way._replace(plan=plan) for plan in self._in_mind(place.name, place.annotation))
        # A figure or a code may be for another skill of the chain.
        blank = self._takes_words(place) and not (given and given.kind in ("quote", "address"))
        if blank:
            yield way._replace(plan=p.Ref(f"#{len(way.blanks)}"), blanks=(*way.blanks, place))
        if place.required and (not given or given.kind == "series"):
            yield from self._provide(place, way, path)
            yield from self._from_fields(place, way, path)
            if _is_plain(place.annotation) and not blank:
                yield way._replace(plan=self._question(place))

    def _takes_words(self, place: Place) -> bool:
        """An optional parameter does if the request names it, or if the skill has no other for them."""
        if self._request is None or not place.takes_text:
            return False
        texts = sum(Place(place.skill, name).takes_text for name in place.skill.parameters)
        return place.required or texts == 1 or self._request.names(place.name)

    def _question(self, place: Place) -> p.Plan:
        names = {"parameter": spaced(place.name), "skill": spaced(place.skill.name)}
        return p.Ask(phrase(self._problem.run.language, "which value", **names))

    def _in_mind(self, name: str, annotation: Any) -> Sequence[p.Plan]:
        """A result named like the parameter; or, where nothing else can be meant, the latest of its type."""
        if name in self._problem.pursuit.known():
            return [p.Ref(name)]
        if _is_plain(annotation) or (self._request and not self._request.points_back):
            return []
        kinds = tuple(kind for kind in alternatives(annotation) if isinstance(kind, type))
        return [p.Value(item) for item in self._problem.run.working if isinstance(item, kinds)][:1]

    def _provide(self, place: Place, way: Way, path: tuple[Skill, ...]) -> list[Way]:
        """Calls that return the type. Many return a number or a text, so those must also be named."""
        sure: list[Way] = []
        unsure: list[Way] = []
        plain = _is_plain(place.annotation) or (place.annotation is Any and self._request is not None)
        for skill in filter(self._may_call, self._problem.library.returning(place.annotation)):
            if not plain or self._is_named(skill, place):
                (unsure if _may_find_nothing(skill) else sure).extend(self._call(skill, way, path, place))
        found = []
        # A source that may have nothing is a conditional step, with the others behind it.
        for first in unsure:
            alike = (
                w for w in (*unsure, *sure) if (w.used, len(w.blanks)) == (first.used, len(first.blanks))
            )
            others = [other.plan for other in alike if other is not first]
            found.append(first._replace(plan=self._first_found([first.plan, *others])))
        return self._best(found + sure)

    def _is_named(self, skill: Skill, place: Place) -> bool:
        """Like the parameter, or by the request."""
        by_request = self._request is not None and self._request.names(skill.name)
        return by_request or set(parts(place.name)) <= set(parts(skill.name))

    def _from_fields(self, place: Place, way: Way, path: tuple[Skill, ...]) -> Iterator[Way]:
        for skill, field in self._fields.get(place.name, ())[:BEAM]:
            if place.name not in skill.parameters and fits(fields_of(skill.returns)[field], place.annotation):
                for found in self._call(skill, way, path, place):
                    yield found._replace(plan=p.Get(found.plan, field))

    @cached_property
    def _fields(self) -> dict[str, list[tuple[Skill, str]]]:
        """By parameter: `customer_id` is a customer's `id`, or that field of a thing that the request speaks of."""
        found = defaultdict(list)
        for skill in filter(self._may_call, self._skills) if self._request else ():
            for field in fields_of(skill.returns):
                found["_".join(parts(f"{type_name(alternatives(skill.returns)[0])} {field}"))].append(
                    (skill, field)
                )
                if self._request and skill in self._request.called_for and field not in _OF_ANY_RECORD:
                    found[field].append((skill, field))
        return found

    def _may_call(self, skill: Skill) -> bool:
        """On the way to another skill, an effect is made only if the request asks for it too."""
        if skill not in self._skills:
            return False
        request = self._request
        return request is None or not self._problem.library.acts(skill.name) or skill in request.called_for

    def _first_found(self, plans: Sequence[p.Plan]) -> p.Plan:
        last = self._problem.library.used_by(plans[-1])[-1]
        chain: p.Plan = p.Refuse(p.Value(self._nothing_found(last)))
        for plan in reversed(plans):
            found = p.Ref("found")
            chain = p.Do((p.Let("found", plan), p.If(p.op("exists", found), found, chain)))
        return chain

    def _nothing_found(self, skill: Skill) -> str:
        return phrase(self._problem.run.language, "nothing found", skill=skill.name)

    def _best(self, ways: list[Way]) -> list[Way]:
        if len(ways) <= BEAM:
            return ways
        return sorted(ways, key=lambda way: (-len(way.used), -self._problem.rate(way.plan).utility))[:BEAM]


def _then(first: p.Plan, second: p.Plan) -> p.Plan:
    steps = tuple(
        step for plan in (first, second) for step in (plan.steps if isinstance(plan, p.Do) else (plan,))
    )
    return steps[0] if len(steps) == 1 else p.Do(steps)


def _may_find_nothing(skill: Skill) -> bool:
    return get_origin(skill.returns) in (Union, UnionType) and NoneType in get_args(skill.returns)


def _things(skill: Skill) -> frozenset[Any]:
    return frozenset(x.annotation for x in skill.parameters.values() if fields_of(x.annotation))


def _is_plain(annotation: Any) -> bool:
    """Whether a person could type a value of this type."""
    return all(
        kind in (str, int, float, bool)
        or getattr(kind, "__module__", "") in ("datetime", "decimal", "pathlib")
        or getattr(kind, "__name__", "") == "Literal"
        or hasattr(kind, "__members__")
        for kind in alternatives(annotation)
    )
