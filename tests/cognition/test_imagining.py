"""The default planner of workflows looks ahead, and nothing outside notices."""

import os
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import Enum
from itertools import permutations
from typing import ClassVar, NamedTuple

import pytest
from pydantic import BaseModel

from cogloop import Agent, Context, Limits, Workflow


class Towers(BaseModel):
    pegs: list[list[int]]

    def allows(self, source, target):
        return self.pegs[source] and self.pegs[source][-1] < (self.pegs[target] or [99])[-1]


class Count(BaseModel):
    n: int = 0


def play(workflow, state, **options):
    return Agent(workflows=[workflow], approve=lambda call: True, **options).run(workflow.goal(state))


def counting(up_by_three, goal=6, **options):
    """The operation declared first leads the long way round."""
    workflow = Workflow("count", Count, done=lambda state: state.n == goal)

    @workflow.operation(when=lambda state: state.n < 6)
    def one(state: Count) -> None:
        state.n += 1

    workflow.operation(name="three", when=lambda state: state.n < 6, **options)(up_by_three)
    return workflow


def plus_three(state: Count) -> dict:
    return {"n": state.n + 3}


def test_hanoi_takes_the_fewest_moves_and_only_those_reach_a_list_outside():
    hanoi, made = Workflow("hanoi", Towers, done=lambda state: len(state.pegs[2]) == 4), []

    def add(source, target):
        @hanoi.operation(name=f"move_{source}_{target}", when=lambda state: state.allows(source, target))
        def move(state: Towers) -> None:
            made.append(source)
            state.pegs[target].append(state.pegs[source].pop())

    for pair in permutations(range(3), 2):
        add(*pair)
    outcome = play(hanoi, Towers(pegs=[[4, 3, 2, 1], [], []]))
    assert (outcome.status, len(outcome.skills), len(made)) == ("done", 15, 15)
    assert [event.kind for event in outcome.trace].count("lookahead") == 1


def by_a_module(state: Count) -> None:
    os.environ["REACHED"] = "yes"
    state.n += 3


def by_a_helper(state: Count) -> None:
    by_a_module(state)


def by_an_import(state: Count) -> None:
    import os as system

    system.environ["REACHED"] = "yes"


def by_a_default(state: Count, environment: object = os.environ) -> None:
    environment["REACHED"] = "yes"


def by_a_context(state: Count, context: Context) -> None:
    state.n += 3


@pytest.mark.parametrize("operation", [by_a_module, by_a_helper, by_an_import, by_a_default, by_a_context])
def test_an_operation_that_reaches_outside_is_never_tried_ahead(operation, monkeypatch):
    monkeypatch.setenv("REACHED", "no")
    outcome = play(counting(operation), Count())
    assert (outcome.skills, os.environ["REACHED"]) == (["count.one"] * 6, "no")


LOG = []


class Listed:
    lines: ClassVar[list[int]] = []


class Counted:
    calls = 0


class Logging:
    def note(self):
        LOG.append(1)


class Saving(dict):
    def save(self):
        os.environ["REACHED"] = "yes"


class Storing:
    def __setitem__(self, key, value):
        os.environ["REACHED"] = "yes"


class Setting:
    value = property(fset=lambda self, value: LOG.append(value))


@dataclass
class Numbered:
    number: int = field(default_factory=lambda: LOG.append(1))


def by_a_count():
    Counted.calls += 1


@pytest.mark.parametrize(
    "reach",
    [
        lambda: Listed.lines.append(1),
        by_a_count,
        lambda book=Logging(): book.note(),  # noqa: B008
        lambda shelf=Saving(): shelf.save(),  # noqa: B008
        lambda: Storing().__setitem__(1, 1),
        lambda: setattr(Setting(), "value", 1),
        lambda: Numbered(),
        lambda: datetime.now(),
    ],
)
def test_nor_is_one_that_reaches_outside_through_a_class(reach, monkeypatch):
    def three(state: Count) -> None:
        reach()
        state.n += 3

    monkeypatch.setenv("REACHED", "no")
    assert play(counting(three), Count()).skills == ["count.one"] * 6
    assert (LOG, Listed.lines, Counted.calls, os.environ["REACHED"]) == ([], [], 0, "no")


def test_nor_is_any_on_a_state_whose_method_does():
    class Noting(Count):
        def note(self):
            LOG.append(1)

    assert play(counting(plus_three), Noting()).skills == ["count.one"] * 6


def test_the_usual_kinds_of_plain_class_are_tried():
    class Size(Enum):
        LARGE = 3

    class Pair(NamedTuple):
        size: Size = Size.LARGE

    @dataclass(frozen=True, order=True)
    class Stride:
        UNIT: ClassVar[int] = 1
        pair: Pair = field(default_factory=Pair)

        @property
        def length(self):
            return self.pair.size.value * self.UNIT

    class Walk(BaseModel, frozen=True):
        days: list[date] = []

    def three(state: Count, day: date = date(2026, 1, 1)) -> None:
        state.n += Stride().length * len(Walk(days=[day]).days)

    assert play(counting(three), Count()).skills == ["count.three"] * 2


def test_an_effect_is_not_tried_and_what_is_declared_pure_is(monkeypatch):
    monkeypatch.setenv("REACHED", "no")
    assert play(counting(plus_three), Count()).skills == ["count.three"] * 2
    assert play(counting(plus_three, effect=True), Count()).skills == ["count.one"] * 6
    assert play(counting(by_a_module, pure=True), Count()).skills == ["count.three"] * 2


def test_costs_and_invariants_hold_in_what_is_imagined():
    assert play(counting(plus_three, cost=4), Count()).skills == ["count.one"] * 6
    workflow = counting(plus_three, goal=8)
    workflow.invariant(lambda state, operation: (state.n, operation) != (2, "three"))
    assert play(workflow, Count()).value.n == 8


def test_it_heads_for_an_effect_that_it_cannot_see_past():
    workflow = counting(plus_three, goal=0.5)

    @workflow.operation(effect=True, when=lambda state: state.n == 6)
    def ship(state: Count) -> None: ...

    assert play(workflow, Count()).skills[:3] == ["count.three", "count.three", "count.ship"]


def test_a_failed_workflow_says_whether_its_end_can_be_reached():
    assert "It is unreachable" in play(counting(plus_three, goal=20), Count()).reply
    assert "there may be one" in play(counting(plus_three, goal=8), Count(), limits=Limits(states=2)).reply


def test_a_workflow_that_needs_no_search_gets_next_to_none():
    class Log(BaseModel):
        lines: list[str] = []

    log = Workflow("log", Log, done=lambda state: len(state.lines) == 20)

    def add(line):
        def write(state: Log) -> None:
            state.lines.append(line)

        log.operation(name=line)(write)

    for line in "abc":
        add(line)
    outcome = play(log, Log())
    (states,) = (event.data["states"] for event in outcome.trace if event.kind == "lookahead")
    assert outcome.value.lines == ["a"] * 20 and states < 200
