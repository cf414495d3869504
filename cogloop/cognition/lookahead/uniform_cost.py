"""Uniform-cost search (Dijkstra, 1959): the cheapest plan, over states of any kind."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import TypeVar

from cogloop.cognition.lookahead.task import Move, SearchResult

Node = TypeVar("Node", bound=Hashable)
Successors = Callable[[Node], Iterable[tuple[Move, float, Node]]]
"""Gives each move from a state, with its cost and the state after it."""


def uniform_cost(
    start: Node, successors: Successors[Node, Move], is_goal: Callable[[Node], bool]
) -> SearchResult[Move]:
    """Of equally cheap plans, the one with the earlier moves wins."""
    parents: dict[Node, tuple[Node, Move]] = {}
    for state, _ in nearest_first([start], successors, parents):
        if is_goal(state):
            return SearchResult(path_to(state, parents), len(parents) + 1)
    return SearchResult(None, len(parents) + 1)


def nearest_first(
    starts: Iterable[Node], successors: Successors[Node, Move], parents: dict[Node, tuple[Node, Move]]
) -> Iterator[tuple[Node, float]]:
    """Each state that can be reached, with its least cost. `parents` gets the last move of the way to it."""
    order = count()
    costs = dict.fromkeys(starts, 0.0)
    queue = [(0.0, next(order), start) for start in costs]
    while queue:
        cost, _, state = heappop(queue)
        if cost > costs[state]:
            continue
        yield state, cost
        for move, price, successor in successors(state):
            if cost + price < costs.get(successor, math.inf):
                costs[successor], parents[successor] = cost + price, (state, move)
                heappush(queue, (cost + price, next(order), successor))


def path_to(state: Node, parents: dict[Node, tuple[Node, Move]]) -> list[Move]:
    """The moves from the state that has no parent."""
    moves = []
    while state in parents:
        state, move = parents[state]
        moves.append(move)
    return moves[::-1]
