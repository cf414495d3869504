"""Search over skills: chain backwards from the goal, through conditions and types, to what is at hand."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, get_args

from cogloop.cognition.planning import Problem, declared_ways
from cogloop.cognition.request import Request, is_text
from cogloop.cognition.voice import phrase
from cogloop.skills import plan as p
from cogloop.skills.library import spaced
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives

DEPTH = 8
BEAM = 6
EXPANSIONS = 2000

_REST = p.Ref("the rest of the request")


class Way(NamedTuple):
    """A plan under construction, with the mentions that it uses up and the conditions that hold after it."""

    plan: p.Plan
    used: frozenset[int] = frozenset()
    holds: frozenset[str] = frozenset()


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
        if not skills or problem.intent is None or problem.intent.ways:
            return ()
        return _Chaining(problem, skills, Request(problem.intent, skills)).answer()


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
        fitting: list[tuple[float, p.Plan]] = []
        for target in filter(request.calls_for, self._skills):
            self._expansions = 0
            for way in self._call(target, self._start, ()):
                skills = self._problem.library.used_by(way.plan)
                calls = [node for node in p.walk(way.plan) if isinstance(node, p.Call)]
                rest_for = next((n for c in calls for n, given in c.arguments.items() if given is _REST), "")
                fit = request.fit(target, skills, way.used, rest_for)
                if fit is not None:
                    plan = p.rewrite(way.plan, lambda node: p.Value(fit.rest) if node == _REST else node)  # noqa: B023
                    plan = p.op("count", plan) if request.counts(target) else plan
                    fitting.append((fit.score, p.Get(plan, fit.field) if fit.field else plan))
        if not fitting:
            self._problem.unplaced = request.strange_words()
        best = max((score for score, _ in fitting), default=0.0)
        return [plan for score, plan in fitting if score == best]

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

    def _call(self, skill: Skill, start: Way, path: tuple[Skill, ...]) -> list[Way]:
        self._expansions += 1
        if skill in path or len(path) >= DEPTH or self._expansions > EXPANSIONS:
            return []
        if guard := self._problem.obstacle(p.Call(skill.name)):
            self._problem.obstacles.append((guard, ""))
            return []
        path = (*path, skill)
        finished = []
        for prepared in self._establish(skill.needs, start, path):
            ways = [prepared._replace(plan=p.Call(skill.name))]
            for name in self._request.in_order(skill) if self._request else skill.parameters:
                ways = self._best([new for way in ways for new in self._fill(skill, name, way, path)])
            finished += [Way(_then(prepared.plan, w.plan), w.used, w.holds.union(skill.gives)) for w in ways]
        return self._best(finished)

    def _fill(self, skill: Skill, name: str, way: Way, path: tuple[Skill, ...]) -> Iterator[Way]:
        """The call under construction with one more argument, in each way that it can be had."""
        assert isinstance(way.plan, p.Call)
        for argument in self._arguments(skill, name, way, path):
            yield argument._replace(plan=p.Call(skill.name, {**way.plan.arguments, name: argument.plan}))
        if not skill.parameters[name].required:
            yield way

    def _arguments(self, skill: Skill, name: str, way: Way, path: tuple[Skill, ...]) -> Iterator[Way]:
        parameter, request = skill.parameters[name], self._request
        if request and (found := request.argument(skill, name, way.used)):
            index, value = found
            yield Way(p.Value(value), way.used | {index}, way.holds)
            if isinstance(value, str) and request.is_number(index) and -1 not in way.used:
                yield Way(
                    _REST, way.used | {-1}, way.holds
                )  # the number may be for another skill of the chain
            return
        if not parameter.required:
            return
        yield from (way._replace(plan=plan) for plan in self._in_mind(name, parameter.annotation))
        if request and is_text(parameter.annotation) and -1 not in way.used:
            yield Way(_REST, way.used | {-1}, way.holds)
        yield from self._provide(name, parameter.annotation, way, path)
        if _is_plain(parameter.annotation):
            language = self._problem.run.language
            yield way._replace(
                plan=p.Ask(phrase(language, "which value", parameter=spaced(name), skill=spaced(skill.name)))
            )

    def _in_mind(self, name: str, annotation: Any) -> Sequence[p.Plan]:
        """A result named like the parameter; or, where nothing else can be meant, the latest of its type."""
        if name in self._problem.pursuit.known():
            return [p.Ref(name)]
        if _is_plain(annotation) or (self._request and not self._request.points_back):
            return []
        kinds = tuple(kind for kind in alternatives(annotation) if isinstance(kind, type))
        return [p.Value(item) for item in self._problem.run.working if isinstance(item, kinds)][:1]

    def _provide(self, name: str, annotation: Any, way: Way, path: tuple[Skill, ...]) -> list[Way]:
        """Calls that return the type. Any skill returns a number or a text, so those must also name it."""
        sure: list[Way] = []
        unsure: list[Way] = []
        for skill in self._problem.library.returning(annotation):
            named = not _is_plain(annotation) or set(name.split("_")) <= set(spaced(skill.name).split())
            allowed = not skill.effect or self._request is None or self._request.calls_for(skill)
            if named and allowed and skill in self._skills:
                optional = type(None) in get_args(skill.returns)
                (unsure if optional else sure).extend(self._call(skill, way, path))
        found = []
        for (
            first
        ) in unsure:  # a source that may have nothing is a conditional step, with the others behind it
            others = [
                other.plan for other in (*unsure, *sure) if other is not first and other.used == first.used
            ]
            found.append(first._replace(plan=self._first_found([first.plan, *others])))
        return self._best(found + sure)

    def _first_found(self, plans: Sequence[p.Plan]) -> p.Plan:
        last = self._problem.library.used_by(plans[-1])[-1]
        chain: p.Plan = p.Refuse(
            p.Value(phrase(self._problem.run.language, "nothing found", skill=last.name))
        )
        for plan in reversed(plans):
            found = p.Ref("found")
            chain = p.Do((p.Let("found", plan), p.If(p.op("exists", found), found, chain)))
        return chain

    def _best(self, ways: list[Way]) -> list[Way]:
        if len(ways) <= BEAM:
            return ways
        return sorted(ways, key=lambda way: (-len(way.used), -self._problem.rate(way.plan).utility))[:BEAM]


def _then(first: p.Plan, second: p.Plan) -> p.Plan:
    steps = tuple(
        step for plan in (first, second) for step in (plan.steps if isinstance(plan, p.Do) else (plan,))
    )
    return steps[0] if len(steps) == 1 else p.Do(steps)


def _is_plain(annotation: Any) -> bool:
    """Whether a person could type a value of this type."""
    return all(
        kind in (str, int, float, bool)
        or getattr(kind, "__module__", "") in ("datetime", "decimal", "pathlib")
        or getattr(kind, "__name__", "") == "Literal"
        or hasattr(kind, "__members__")
        for kind in alternatives(annotation)
    )
