"""From skills and plans to the operators that a search sees."""

from collections import Counter
from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Any

from cogloop.cognition.lookahead.grounding import groundings, relevant
from cogloop.cognition.lookahead.task import Operator, in_one
from cogloop.cognition.problem import GOAL_VALUE, Problem
from cogloop.cognition.search.chaining import Chaining
from cogloop.skills import plan as p
from cogloop.skills.library import Library
from cogloop.skills.setback import Setback
from cogloop.skills.skill import Skill

_NOTHING: frozenset[str] = frozenset()


class OperatorSource:
    """The operators that a goal may use now. A skill that is ruled out is noted among the problem's obstacles."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._calls: dict[Skill, list[p.Call]] = {}
        setbacks = [setback for _, setback in problem.pursuit.setbacks]
        self._fruitless = {each.skill for each in setbacks if each.cause in ("declined", "fault")}
        self._failed = Counter(
            (step.skill, skill.conditions(step.arguments))
            for step in problem.pursuit.root.steps
            if isinstance(step.problem, Setback) and (skill := problem.library.get(step.skill))
        )

    def towards(self, wanted: Collection[str]) -> list[Operator]:
        """Those that bear on some conditions. Raises `TooManyGroundings`."""
        problem = self._problem
        skills = [
            each for each in relevant(problem.library.values(), wanted, self._needs) if self._calls[each]
        ]
        found = groundings(skills, problem.run.holds, wanted, problem.runtime.limits.states)
        return [
            self._operator(skill, call, arguments)
            for skill in skills
            for call in self._calls[skill]
            for arguments in found[skill]
        ]

    def _needs(self, skill: Skill) -> list[str]:
        """Its own, and those of the skills that it calls or that give it arguments."""
        calls = self._calls[skill] = self._ways_to_call(skill)
        used = (each for call in calls for each in self._skills_of(skill, call))
        return [need for each in used for need in each.needs]

    def _ways_to_call(self, skill: Skill) -> list[p.Call]:
        """With arguments for all its required parameters but the variables."""
        call = p.Call(skill.name)
        guard = self._problem.obstacle(call, self._skills_of(skill, call))
        if guard or skill.name in self._fruitless:
            self._problem.obstacles.append((guard or "failed path", ""))
            return []
        if skill.origin == "operation":
            return []
        if any(each.required and name not in skill.variables for name, each in skill.parameters.items()):
            return self._chaining.calls(skill, given=skill.variables)
        return [call]

    def _skills_of(self, skill: Skill, call: p.Call) -> list[Skill]:
        return [skill] if _stands_alone(skill, call) else self._problem.library.used_by(call)

    def _operator(self, skill: Skill, call: p.Call, arguments: Mapping[str, Any]) -> Operator:
        step = p.call(skill.name, **call.arguments, **arguments) if arguments else call
        conditions = skill.conditions(arguments)
        operator = (
            Operator(*conditions) if _stands_alone(skill, call) else as_operator(step, self._problem.library)
        )
        operator.step, operator.cost = step, self._problem.loss(step, self._skills_of(skill, call))
        if skill.variables:  # the skill's record cannot tell which of its uses failed
            operator.cost += GOAL_VALUE * self._failed[skill.name, conditions]
        return operator

    @cached_property
    def _chaining(self) -> Chaining:
        return Chaining(self._problem, list(self._problem.library.values()))


def as_operator(plan: p.Plan, library: Library) -> Operator:
    """What a plan needs, gives and removes, as far as that is known before it runs."""
    return in_one(_operators_in(plan, library, ()))


def literal_arguments(call: p.Call, skill: Skill) -> dict[str, Any] | None:
    """The values of a skill's variables, unless one is worked out only when the plan runs."""
    given = {name: call.arguments[name] for name in skill.variables if name in call.arguments}
    values = {name: node.value for name, node in given.items() if isinstance(node, p.Value)}
    return values if len(values) == len(given) else None


def _operators_in(plan: p.Plan, library: Library, recipes: tuple[Skill, ...]) -> list[Operator]:
    found = [each for child in p.children(plan) for each in _operators_in(child, library, recipes)]
    if isinstance(plan, p.Achieve):  # a sub-goal sees to its own needs, and takes only one of its ways
        return [Operator(_NOTHING, each.gives, _NOTHING) for each in found]
    if not isinstance(plan, p.Call) or (skill := library.get(plan.skill)) is None or skill in recipes:
        return found
    body = _operators_in(skill.body, library, (*recipes, skill)) if isinstance(skill.body, p.Plan) else []
    if (arguments := literal_arguments(plan, skill)) is None:
        return [*found, *body]
    needs, gives, removes = skill.conditions(arguments)
    return [*found, Operator(needs, _NOTHING, _NOTHING), *body, Operator(_NOTHING, gives, removes)]


def _stands_alone(skill: Skill, call: p.Call) -> bool:
    return not (call.arguments or isinstance(skill.body, p.Plan))
