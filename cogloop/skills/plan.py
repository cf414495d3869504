"""The plan language: typed data, never source code. Every node has a value, so any node fits in any other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from cogloop.store.codec import register


@dataclass(frozen=True)
class Plan:
    """A node of a plan."""


@dataclass(frozen=True)
class Value(Plan):
    value: Any


@dataclass(frozen=True)
class Ref(Plan):
    """An earlier result: a `Let`, the item of a loop or selection, a parameter, or a named goal."""

    name: str


@dataclass(frozen=True)
class Get(Plan):
    """A field, property or key. Of a list, that of each item."""

    of: Plan
    name: str


@dataclass(frozen=True)
class Op(Plan):
    """A pure operator from `operators.OPERATORS`. `and` and `or` stop early."""

    name: str
    operands: tuple[Plan, ...]


@dataclass(frozen=True)
class Call(Plan):
    """Call a skill. Its result must have the declared type and, as `Ref("result")`, satisfy `expect`."""

    skill: str
    arguments: Mapping[str, Plan] = field(default_factory=dict)
    expect: Plan | None = None


@dataclass(frozen=True)
class Select(Plan):
    """Filter, group, order and cut a collection, in that order; `Ref(name)` is the item.

    After `group_by`, items are `Group`s. With `ties`, items that rank equal to the last one are kept too.
    """

    source: Plan
    where: Plan | None = None
    group_by: Plan | None = None
    order_by: Plan | None = None
    descending: bool = False
    offset: int = 0
    limit: int | None = None
    ties: bool = False
    name: str = "item"


@dataclass(frozen=True)
class If(Plan):
    test: Plan
    then: Plan
    otherwise: Plan = Value(None)


@dataclass(frozen=True)
class ForEach(Plan):
    """The list of the body's values, one item after another unless `parallel`."""

    items: Plan
    body: Plan
    name: str = "item"
    parallel: bool = False


@dataclass(frozen=True)
class Let(Plan):
    """Name a value for the rest of the enclosing `Do`."""

    name: str
    value: Plan


@dataclass(frozen=True)
class Do(Plan):
    """Steps in order. Its value is the last one's."""

    steps: tuple[Plan, ...]


@dataclass(frozen=True)
class Parallel(Plan):
    """Independent steps at once. Its value is the list of theirs."""

    steps: tuple[Plan, ...]


@dataclass(frozen=True)
class Achieve(Plan):
    """A sub-goal, adopted when it is reached. The planner ranks `ways`, or searches when there are none."""

    description: str
    ways: tuple[Plan, ...] = ()


@dataclass(frozen=True)
class Choose(Plan):
    """The only item of `options`. With several it asks `question`; with none it declines with `missing`."""

    options: Plan
    question: str
    missing: str


@dataclass(frozen=True)
class Ask(Plan):
    """The user's answer, as text."""

    question: str


@dataclass(frozen=True)
class Refuse(Plan):
    """End the goal as declined."""

    reason: Plan


@dataclass(frozen=True)
class Attempt(Plan):
    """The value of `plan`, or else the setback that stopped it. A refusal still ends the goal."""

    plan: Plan


@register
@dataclass(frozen=True)
class Group:
    key: Any
    items: list[Any]


for _node in Plan.__subclasses__():
    register(_node)


def lift(value: Any) -> Plan:
    return value if isinstance(value, Plan) else Value(value)


def call(skill: str | Callable[..., Any], /, **arguments: Any) -> Call:
    """A `Call` of a skill, or of its name, whose arguments are plans or plain values."""
    if not isinstance(skill, str):
        skill = str(getattr(skill, "name", None) or getattr(skill, "__name__", skill))
    return Call(skill, {name: lift(value) for name, value in arguments.items()})


def op(name: str, *operands: Any) -> Op:
    """An `Op` whose operands are plans or plain values."""
    return Op(name, tuple(map(lift, operands)))


def rewrite(plan: Plan, change: Callable[[Plan], Plan]) -> Plan:
    """Apply `change` to every node, leaves first."""

    def visit(part: Any) -> Any:
        if isinstance(part, Plan):
            return rewrite(part, change)
        if isinstance(part, tuple | list):
            return tuple(map(visit, part))
        return {name: visit(item) for name, item in part.items()} if isinstance(part, Mapping) else part

    if isinstance(plan, Value):
        return change(plan)
    return change(replace(plan, **{f.name: visit(getattr(plan, f.name)) for f in fields(plan)}))


def children(plan: Plan) -> Iterator[Plan]:
    if isinstance(plan, Value):
        return
    for part in vars(plan).values():
        if isinstance(part, Plan):
            yield part
        elif isinstance(part, tuple | list):
            yield from part
        elif isinstance(part, Mapping):
            yield from part.values()


def walk(plan: Plan) -> Iterator[Plan]:
    """Every node, leaves first, which is the order in which calls happen."""
    for child in children(plan):
        yield from walk(child)
    yield plan
