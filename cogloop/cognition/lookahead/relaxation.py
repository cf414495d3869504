"""The FF heuristic (Hoffmann and Nebel, 2001): plan as if nothing were ever removed, which needs no search."""

import math
from collections import defaultdict
from statistics import median_low
from typing import NamedTuple

from cogloop.cognition.lookahead.task import Conditions, Operator, Task

USUAL_DURATION = 4
"""Durations are whole numbers, so that many operators end at once. A larger one tells costs apart more finely."""


class Reached(NamedTuple):
    """When a condition first holds, and the set of operators that give it then."""

    time: int
    by: int


class Relaxation:
    """An operator takes about as long as it costs, so each condition is first reached by a cheap way."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._conditions = [(each, task.giving[each], task.needing[each]) for each in task.conditions]
        self._lasting: dict[int, int] = defaultdict(int)
        """The set of operators of each duration."""
        usual = median_low([operator.cost for operator in task.operators] or [1.0])
        for number, operator in enumerate(task.operators):
            self._lasting[math.ceil(USUAL_DURATION * operator.cost / usual)] |= 1 << number

    def __call__(self, state: Conditions) -> list[Operator] | None:
        """A relaxed plan, whose cost estimates that of a real one. None shows that there is no real one."""
        reached = self.explore(state)
        return self._extract(reached, state) if self._task.goal - state <= reached.keys() else None

    def explore(self, state: Conditions) -> dict[str, Reached]:
        """The conditions that come to hold, until the goal does or nothing more can."""
        missing = [entry for entry in self._conditions if entry[0] not in state]
        unmet, waiting = set(self._task.goal - state), self._task.every_operator
        reached: dict[str, Reached] = {}
        ending: dict[int, int] = defaultdict(int, {0: 0})
        while unmet and ending:
            time = min(ending)
            ended, blocked, still_missing = ending.pop(time), 0, []
            for entry in missing:
                condition, givers, needers = entry
                if givers & ended:
                    reached[condition] = Reached(time, givers & ended)
                    unmet.discard(condition)
                else:
                    blocked |= needers
                    still_missing.append(entry)
            started, waiting, missing = waiting & ~blocked, waiting & blocked, still_missing
            for duration, operators in self._lasting.items():
                if started & operators:
                    ending[time + duration] |= started & operators
        return reached

    def _extract(self, reached: dict[str, Reached], state: Conditions) -> list[Operator]:
        """Back from the goal, the easiest operator for each condition that no chosen operator gives in time."""

        def difficulty(operator: Operator) -> tuple[int, float]:
            return sum(reached[need].time for need in operator.needs - state), operator.cost

        wanted: dict[int, set[str]] = defaultdict(set)
        for condition in self._task.goal - state:
            wanted[reached[condition].time].add(condition)
        plan: list[Operator] = []
        while wanted:
            given: set[str] = set()
            for condition in sorted(wanted.pop(max(wanted)), reverse=True):
                if condition not in given:
                    plan.append(min(self._task.members(reached[condition].by), key=difficulty))
                    given |= plan[-1].gives
                    for need in plan[-1].needs - state:
                        wanted[reached[need].time].add(need)
        return plan[::-1]
