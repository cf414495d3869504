"""Make a plan cheaper, by the two methods of Nakhost and Müller (2010). Greedy search takes detours."""

from collections import deque
from collections.abc import Sequence

from cogloop.cognition.lookahead.task import Operator, Task, states_along
from cogloop.cognition.lookahead.uniform_cost import uniform_cost


def without_detours(task: Task, plan: Sequence[Operator]) -> Sequence[Operator]:
    """Action elimination: leave out a step, and those that then no longer apply, if the goal is still met."""
    state, at = task.start, 0
    while at < len(plan):
        end, rest = state, []
        for operator in plan[at + 1 :]:
            if operator.needs <= end:
                end = operator.after(end)
                rest.append(operator)
        if task.goal <= end:
            plan = [*plan[:at], *rest]
        else:
            state, at = plan[at].after(state), at + 1
    return plan


class Neighbourhood:
    """A plan, and about `size` more moves from the states nearest to it. Of a small task, that is all there are."""

    def __init__(self, task: Task, plan: Sequence[Operator], size: int) -> None:
        self._task = task
        states = list(states_along(plan, task.start))
        self._moves = {states[at]: [(step, step.cost, states[at + 1])] for at, step in enumerate(plan)}
        queue, expanded = deque(states), set()
        while queue and size > 0:
            if (state := queue.popleft()) not in expanded and not task.goal <= state:
                expanded.add(state)
                applicable = task.members(task.applicable(state))
                moves = self._moves[state] = [(each, each.cost, each.after(state)) for each in applicable]
                queue.extend(successor for _, _, successor in moves)
                size -= len(moves)

    def cheapest(self, without: Operator | None = None) -> Sequence[Operator] | None:
        """The cheapest plan within it, or the cheapest that does without an operator."""
        found = uniform_cost(
            self._task.start,
            lambda state: (move for move in self._moves.get(state, ()) if move[0] is not without),
            self._task.goal.issubset,
        )
        return None if found.plan is None else without_detours(self._task, found.plan)
