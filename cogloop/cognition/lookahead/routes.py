"""Look ahead in a workflow, by trying its operations on copies of its state."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cogloop.cognition.lookahead.uniform_cost import nearest_first, uniform_cost
from cogloop.cognition.notes import Searched

Place = tuple[Hashable, str]
"""A state, frozen, and the operation that is suggested there."""
Edge = tuple[str, float, Place]


class ImaginedOperation(NamedTuple):
    """`after` gives the next state, and is None if the operation must not be tried."""

    name: str
    applies: Callable[[Any], object]
    after: Callable[[Any], Any] | None
    then: str
    cost: float


class Routes:
    """The cheapest ways to a state that is done; failing that, to one where looking ahead must stop."""

    def __init__(
        self,
        operations: Sequence[ImaginedOperation],
        done: Callable[[Any], object],
        frozen: Callable[[Any], Hashable],
    ) -> None:
        self._operations = operations
        self._done = done
        self._frozen = frozen
        self._states: dict[Place, Any] = {}
        self._edges: dict[Place, list[Edge]] = {}
        self._horizon: list[Place] = []
        self._to_go: dict[Place, float] = {}
        self._budget = 0.0
        self.tries = 0

    def search(self, state: Any, budget: float) -> Searched:
        """Give up once `budget` operations have been tried."""
        self._budget = budget
        found = uniform_cost(self._place(state, ""), self._successors, self._is_done)
        ends = self._horizon if found.plan is None else list(filter(self._is_done, self._states))
        before: dict[Place, list[Edge]] = defaultdict(list)
        for place, edges in self._edges.items():
            for name, cost, successor in edges:
                before[successor].append((name, cost, place))
        self._to_go = dict(nearest_first(ends, before.__getitem__, {}))
        if ends:
            return Searched(found.states, "found", len(found.plan or ()))
        return Searched(found.states, "not found" if self.tries >= budget else "unreachable")

    def best_in(self, state: Any) -> list[str]:
        """The operations that start a cheapest way on. None does from a state that was not foreseen."""
        place = (self._frozen(state), "")
        if place not in self._to_go:
            return []
        edges, least = self._edges.get(place, ()), self._to_go[place]
        return [name for name, cost, to in edges if math.isclose(cost + self._to_go.get(to, math.inf), least)]

    def _place(self, state: Any, suggested: str) -> Place:
        usable = any(each.name == suggested and _holds(each.applies, state) for each in self._operations)
        place = (self._frozen(state), suggested if usable else "")
        self._states.setdefault(place, state)
        return place

    def _usable(self, place: Place) -> list[ImaginedOperation]:
        state, suggested = self._states[place], place[1]
        return [
            each for each in self._operations if suggested in ("", each.name) and _holds(each.applies, state)
        ]

    def _is_done(self, place: Place) -> bool:
        return _holds(self._done, self._states[place])

    def _successors(self, place: Place) -> list[Edge]:
        if self.tries >= self._budget:
            return []
        usable = self._usable(place)
        if any(each.after is None for each in usable):
            self._horizon.append(place)
            return []
        self.tries += len(usable)
        edges = self._edges[place] = []
        for name, _, after, then, cost in usable:
            with suppress(Exception):  # an operation that fails leads nowhere
                assert after is not None
                edges.append((name, cost, self._place(after(self._states[place]), then)))
        return edges


def _holds(test: Callable[[Any], object], state: Any) -> bool:
    try:
        return bool(test(state))
    except Exception:  # the state is one that its author did not expect
        return False
