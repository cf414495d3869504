"""A scenario's declarations made into skills, goals and rules that act on its variables."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, create_model

from cogloop import (
    Appraisal,
    Context,
    Declined,
    Goal,
    Percept,
    Retryable,
    Situation,
    Skill,
    WorldChanged,
    recipe,
)
from cogloop.cognition.evaluation import Rule
from cogloop.cognition.runtime import Senses
from cogloop.errors import CogloopError
from cogloop.lab.scenarios.format import PLAIN_TYPES, GoalSpec, Input, RuleSpec, Scenario, SkillSpec, StepSpec
from cogloop.skills import plan as p
from cogloop.skills.parameter import Parameter


class ScenarioWorld:
    def __init__(self, scenario: Scenario) -> None:
        self.variables = dict(scenario.world)
        self._types: dict[str, Any] = dict(PLAIN_TYPES)
        for name, fields in scenario.types.items():
            definitions: dict[str, Any] = {field: (PLAIN_TYPES[kind], ...) for field, kind in fields.items()}
            self._types[name] = create_model(name, **definitions)
        self._calls = dict.fromkeys(scenario.skills, 0)
        self._tracked = _tracked(scenario)
        self.skills = [self._skill(name, spec) for name, spec in scenario.skills.items()]

    @property
    def senses(self) -> Senses | None:
        return self._sense if self._tracked else None

    def _sense(self, expected: frozenset[str]) -> frozenset[str]:
        return expected.difference(*self._tracked.values()).union(self._conditions(self.variables))

    def _conditions(self, values: Mapping[str, Any]) -> list[str]:
        said = {name: _condition(name, value) for name, value in values.items()}
        return [condition for name, condition in said.items() if condition in self._tracked.get(name, ())]

    def _skill(self, name: str, spec: SkillSpec) -> Skill:
        types = {parameter: self._types[kind] for parameter, kind in spec.takes.items()}
        shared: dict[str, Any] = {
            field: getattr(spec, field) for field in ("description", "examples", "cost")
        }
        replaced = [each for name in spec.sets for each in self._tracked.get(name, ())]
        shared["needs"] = [*spec.needs, *self._conditions(spec.when if spec.gives else {})]
        shared["gives"] = [*spec.gives, *self._conditions(spec.sets)]
        shared["removes"] = [*spec.removes, *replaced]
        if spec.steps:
            return recipe(plan_of(spec.steps), types, self._types[spec.type], name=name, **shared)
        return Skill(
            name,
            body=lambda context, **arguments: self._act(name, spec, context, arguments),
            parameters={parameter: Parameter(kind) for parameter, kind in types.items()},
            returns=self._types[spec.type],
            context_parameter="context",
            when=(lambda **arguments: self._matches(spec.when, arguments)) if spec.when else None,
            expect=(lambda result: plain(result) == spec.expect)
            if "expect" in spec.model_fields_set
            else None,
            effect=spec.effect,
            retries=spec.retries,
            timeout=spec.timeout,
            **shared,
        )

    def _act(self, name: str, spec: SkillSpec, context: Context, arguments: Mapping[str, Any]) -> Any:
        context.clock.sleep(spec.seconds)
        self._calls[name] += 1
        by_chance = spec.fails and context.random.random() < spec.fails
        if by_chance or self._calls[name] <= spec.fails_first or not self._matches(spec.works_if, arguments):
            raise {
                "error": CogloopError("it failed"),
                "retryable": Retryable("it failed for the moment"),
                "changed": WorldChanged("things are no longer as they were", spec.lost, spec.found),
                "declined": Declined(f"{name} found nothing."),
            }[spec.error]
        self.variables.update(self._filled(spec.sets, arguments))
        return self._filled(spec.returns, arguments)

    def _matches(self, wanted: Mapping[str, Any], arguments: Mapping[str, Any]) -> bool:
        return all(
            self.variables.get(name) == value for name, value in self._filled(wanted, arguments).items()
        )

    def _filled(self, value: Any, arguments: Mapping[str, Any]) -> Any:
        """`$name` stands for an argument or a variable, and `$name.field` for a field of one."""
        if isinstance(value, dict):
            return {key: self._filled(item, arguments) for key, item in value.items()}
        if isinstance(value, list):
            return [self._filled(item, arguments) for item in value]
        if not _is_reference(value):
            return value
        name, _, field = value[1:].partition(".")
        found = plain({**self.variables, **arguments}[name])
        return found[field] if field else found


def _tracked(scenario: Scenario) -> dict[str, set[str]]:
    """The conditions on each variable that a search must mind, since a `when` asks for it and a skill sets it."""
    skills = [spec for spec in scenario.skills.values() if not spec.steps]
    asked = [pair for spec in skills if spec.gives for pair in spec.when.items()]
    changed = [pair for spec in skills for pair in spec.sets.items()]
    computed = {
        name for name, value in asked + changed if _is_reference(value) or isinstance(value, dict | list)
    }
    return {
        name: {_condition(name, value) for other, value in asked if other == name}
        for name in dict(asked).keys() & dict(changed).keys() - computed
    }


def _condition(name: str, value: Any) -> str:
    return f"{name} is {value}"


def plain(value: Any) -> Any:
    if isinstance(value, list):
        return [plain(item) for item in value]
    return value.model_dump() if isinstance(value, BaseModel) else value


def plan_of(steps: Sequence[StepSpec]) -> p.Plan:
    """A later step can name an earlier one's result as `$skill`, and the user's as `$answer`."""
    nodes = [_node(step) for step in steps]
    named = [p.Let(step.call or "answer", node) for step, node in zip(steps, nodes, strict=True)]
    used = {node.name for plan in nodes for node in p.walk(plan) if isinstance(node, p.Ref)}
    return (
        nodes[0] if len(nodes) == 1 else p.Do(tuple(let if let.name in used else let.value for let in named))
    )


def goal_of(spec: GoalSpec) -> Goal:
    verify = p.op("eq", p.Ref("result"), spec.result) if "result" in spec.model_fields_set else None
    rest = spec.model_dump(exclude={"goal", "ways", "result"})
    return Goal(spec.goal, [plan_of(way) for way in spec.ways], verify=verify, **rest)


def request_of(given: Input) -> str | list[Goal] | Percept:
    return given.say or [goal_of(goal) for goal in given.goals] or Percept(given.event, data=given.data)


def rule_of(spec: RuleSpec) -> Rule:
    def rule(situation: Situation) -> Appraisal | None:
        applies = situation.kind == spec.event and all(
            situation.data.get(k) == v for k, v in spec.data.items()
        )
        return Appraisal(spec.need, [goal_of(goal) for goal in spec.goals]) if applies else None

    return rule


def _node(step: StepSpec) -> p.Plan:
    if step.ask:
        return p.Ask(step.ask)
    if step.achieve:
        return p.Achieve(step.achieve, tuple(map(plan_of, step.ways)))
    return p.Call(step.call, {name: _argument(value) for name, value in step.arguments.items()})


def _argument(value: Any) -> p.Plan:
    if not _is_reference(value):
        return p.Value(value)
    name, _, field = value[1:].partition(".")
    return p.Get(p.Ref(name), field) if field else p.Ref(name)


def _is_reference(value: Any) -> bool:
    return isinstance(value, str) and value.startswith("$") and value[1:2].isalpha()
