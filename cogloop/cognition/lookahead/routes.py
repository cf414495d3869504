"""Look ahead in a workflow, by trying its operations on copies of its state."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cogloop.cognition.lookahead.sealing import Sealer
from cogloop.cognition.lookahead.uniform_cost import nearest_first, uniform_cost
from cogloop.cognition.notes import Searched

Place = tuple[Hashable, str]
"""A state, frozen, and the operation that is suggested there."""
Edge = tuple[str, float, Place]

SIZE_OF_A_TRY = 64
"""Large states use the budget up faster: so many of their values count as one more try."""
TRIES_TO_IMPROVE = 100
"""Where the obvious way ends well, a cheaper one is worth only this many more tries."""


class ImaginedOperation(NamedTuple):
    """`after` gives the next state, and is None if the operation must not be tried."""

    name: str
    applies: Callable[[Any], object]
    after: Callable[[Any], Any] | None
    then: str
    cost: float


class Routes:
    """The cheapest ways to a state that is done; failing that, to the horizon, where looking ahead must stop."""

    def __init__(
        self, operations: Sequence[ImaginedOperation], done: Callable[[Any], object], seal: Sealer
    ) -> None:
        self._operations = operations
        self._done = done
        self._seal = seal
        self._states: dict[Place, Any] = {}
        self._edges: dict[Place, list[Edge]] = {}
        self._horizon: set[Place] = set()
        self._to_go: dict[Place, float] = {}
        self._budget = 0.0
        self.tries = 0

    @property
    def spent(self) -> float:
        return self.tries + self._seal.values_frozen / SIZE_OF_A_TRY

    def search(self, state: Any, budget: float) -> Searched:
        """Give up once `budget` tries are spent."""
        start, self._budget = self._place(state, ""), budget
        if self._ends_well_the_obvious_way(start):
            self._budget = min(budget, self.spent + TRIES_TO_IMPROVE)
        found = uniform_cost(start, self._successors, self._is_done)
        ends = self._horizon if found.plan is None else list(filter(self._is_done, self._states))
        before: dict[Place, list[Edge]] = defaultdict(list)
        for place, edges in self._edges.items():
            for name, cost, successor in edges:
                before[successor].append((name, cost, place))
        self._to_go = dict(nearest_first(ends, before.__getitem__, {}))
        if ends:
            return Searched(len(self._states), "found", len(found.plan or ()))
        return Searched(len(self._states), "not found" if self.spent >= budget else "unreachable")

    def best_in(self, state: Any) -> list[str]:
        """The operations that start a cheapest way on. None does from a state that was not foreseen."""
        place = (self._seal.frozen(state), "")
        if place not in self._to_go:
            return []
        edges, least = self._edges.get(place, ()), self._to_go[place]
        return [name for name, cost, to in edges if math.isclose(cost + self._to_go.get(to, math.inf), least)]

    def _ends_well_the_obvious_way(self, place: Place) -> bool:
        """By always taking the cheapest operation that changes something, or the first of those."""
        passed = set()
        while place not in passed and not self._is_done(place):
            passed.add(place)
            onward = [edge for edge in self._successors(place) if edge[2] != place]
            if not onward:
                return place in self._horizon
            _, _, place = min(onward, key=lambda edge: edge[1])
        return self._is_done(place)

    def _successors(self, place: Place) -> list[Edge]:
        if place in self._edges or self.spent >= self._budget:
            return self._edges.get(place, [])
        state, edges = self._states[place], self._edges.setdefault(place, [])
        usable = [
            each for each in self._operations if place[1] in ("", each.name) and _holds(each.applies, state)
        ]
        if any(each.after is None for each in usable):
            self._horizon.add(place)
            return edges
        for name, _, after, then, cost in usable:
            assert after is not None
            self.tries += 1
            with suppress(Exception):  # an operation that fails leads nowhere
                edges.append((name, cost, self._place(after(state), then)))
        return edges

    def _place(self, state: Any, suggested: str) -> Place:
        usable = any(each.name == suggested and _holds(each.applies, state) for each in self._operations)
        place = (self._seal.frozen(state), suggested if usable else "")
        self._states.setdefault(place, state)
        return place

    def _is_done(self, place: Place) -> bool:
        return _holds(self._done, self._states[place])


def _holds(test: Callable[[Any], object], state: Any) -> bool:
    try:
        return bool(test(state))
    except Exception:  # the state is one that its author did not expect
        return False
