"""Lazy greedy best-first search (Richter and Helmert, 2009): a state is judged only when its turn comes."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, count, cycle

from cogloop.cognition.lookahead.task import Conditions, Operator, SearchResult, Task, cost_of
from cogloop.cognition.lookahead.uniform_cost import path_to

Operators = Sequence[Operator]
Rank = tuple[bool, float]
"""Whether a state is nothing new, and its estimate. The lowest goes first."""


class Frontier:
    """The ways on from the states that have been judged. Of equal rank, the earliest added goes first."""

    def __init__(self) -> None:
        self._heap: list[tuple[Rank, int, Conditions, Iterator[Operators]]] = []
        self._order = count()

    def add(self, rank: Rank, state: Conditions, ways: Iterable[Operators]) -> None:
        heappush(self._heap, (rank, next(self._order), state, iter(ways)))

    def pop(self) -> tuple[Conditions, Operators] | None:
        while self._heap:
            _, _, state, ways = self._heap[0]
            if (steps := next(ways, None)) is not None:
                return state, steps
            heappop(self._heap)
        return None


def best_first(
    task: Task,
    heuristic: Callable[[Conditions], Operators | None],
    budget: int,
    leaps: Callable[[Conditions], Iterable[Operators]] = lambda state: (),
) -> SearchResult[Operator]:
    """Judge at most `budget` states by their relaxed plans, and stop at one whose relaxed plan really works.

    Three frontiers feed it. `leaps` of several steps, from a state that is the best so far, go first. Then the
    operators that help a relaxed plan take turns with all that apply. To get off plateaus, a state with a
    condition that is new for its estimate goes before all others (Lipovetzky and Geffner, 2017).
    """
    leaping, helpful, every = Frontier(), Frontier(), Frontier()
    turns = cycle([helpful, every])
    every.add((False, 0), task.start, [()])
    parents: dict[Conditions, tuple[Conditions, Operators]] = {}
    judged: set[Conditions] = set()
    met_at: dict[float, set[str]] = defaultdict(set)
    best = math.inf
    while way := leaping.pop() or next(turns).pop() or every.pop():
        state, steps = way
        for operator in steps:
            state = operator.after(state)
        if state in judged:
            continue
        if len(judged) >= budget:
            return SearchResult(None, len(judged), ran_out=True)
        judged.add(state)
        if steps:
            parents[state] = way
        if (relaxed := heuristic(state)) is None:
            continue
        if task.is_solved_by(relaxed, state):
            return SearchResult([*chain(*path_to(state, parents)), *relaxed], len(judged))
        estimate = cost_of(relaxed)
        rank = (state <= met_at[estimate], estimate)
        met_at[estimate] |= state
        if estimate < best:
            best = estimate
            leaping.add(rank, state, leaps(state))
        applicable = task.applicable(state)
        wanted = task.goal.union(*(operator.needs for operator in relaxed)) - state
        helpful.add(rank, state, ([each] for each in task.members(applicable & task.givers(wanted))))
        every.add(rank, state, ([each] for each in task.members(applicable)))
    return SearchResult(None, len(judged))
