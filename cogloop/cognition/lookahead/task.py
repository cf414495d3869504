"""A planning task in STRIPS form (Fikes and Nilsson, 1971). A state is the set of conditions that hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from operator import or_
from typing import Any, Generic, NamedTuple, TypeVar

Conditions = frozenset[str]
Move = TypeVar("Move")


@dataclass(eq=False, slots=True)
class Operator:
    needs: Conditions
    gives: Conditions
    removes: Conditions
    cost: float = 1.0
    """Above zero."""
    step: Any = None
    """What it stands for. No search looks at this."""

    def after(self, state: Conditions) -> Conditions:
        return (state - self.removes) | self.gives


class SearchResult(NamedTuple, Generic[Move]):
    """With no `plan`, a search that `ran_out` of its budget has only not found one. Any other shows there is none."""

    plan: Sequence[Move] | None
    states: int
    ran_out: bool = False


class Task:
    """A set of operators is an integer with one bit for each, so that thousands are tested in one operation."""

    def __init__(self, operators: Sequence[Operator], start: Conditions, goal: Conditions) -> None:
        self.every_operator = (1 << len(operators)) - 1
        lasting = start.difference(*(operator.removes for operator in operators))
        self.needing: dict[str, int] = defaultdict(int)
        """The operators that need each condition. One that holds for good is left out."""
        self.giving: dict[str, int] = defaultdict(int)
        for number, operator in enumerate(operators):
            for condition in operator.needs - lasting:
                self.needing[condition] |= 1 << number
            for condition in operator.gives - lasting:
                self.giving[condition] |= 1 << number
        self.goal = goal - lasting
        self.conditions = self.goal.union(self.needing)
        """Those that can make a difference."""
        self.operators = [self._without_the_rest(operator) for operator in operators]
        self.start = start & self.conditions

    def _without_the_rest(self, operator: Operator) -> Operator:
        needs, gives = operator.needs & self.conditions, operator.gives & self.conditions
        return Operator(needs, gives, operator.removes & self.conditions, operator.cost, operator.step)

    def members(self, operators: int) -> Iterator[Operator]:
        """The operators of a set, in their order."""
        while operators:
            lowest = operators & -operators
            yield self.operators[lowest.bit_length() - 1]
            operators ^= lowest

    def applicable(self, state: Conditions) -> int:
        """The operators whose needs hold, and that would give something new."""
        missing = self.conditions - state
        return self.givers(missing) & ~reduce(or_, map(self.needing.__getitem__, missing), 0)

    def givers(self, conditions: Iterable[str]) -> int:
        return reduce(or_, map(self.giving.__getitem__, conditions), 0)

    def is_solved_by(self, plan: Iterable[Operator], state: Conditions) -> bool:
        end = outcome(plan, state)
        return end is not None and self.goal <= end


def outcome(plan: Iterable[Operator], state: Conditions) -> Conditions | None:
    """The state after a plan, or None if one of its steps does not apply in its turn."""
    for operator in plan:
        if not operator.needs <= state:
            return None
        state = operator.after(state)
    return state


def states_along(plan: Iterable[Operator], start: Conditions) -> Iterator[Conditions]:
    """The start, and the state after each step."""
    return accumulate(plan, lambda state, operator: operator.after(state), initial=start)


def cost_of(plan: Iterable[Operator]) -> float:
    return sum(operator.cost for operator in plan)


def in_one(plan: Sequence[Operator]) -> Operator:
    """A plan as one operator. It needs only what its steps need and do not give each other."""
    needs: Conditions = frozenset()
    gives: Conditions = frozenset()
    removes: Conditions = frozenset()
    for operator in plan:
        needs |= operator.needs - gives
        gives = operator.after(gives)
        removes = (removes | operator.removes) - gives
    return Operator(needs, gives, removes, cost_of(plan))
