"""The ladder: who is asked for a plan, and in which order. Each rung offers plans or abstains."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cogloop.cognition.habits.learning import Learning
from cogloop.cognition.planning import Rung, last_resort
from cogloop.cognition.problem import Problem, Propose
from cogloop.cognition.search import prepared_ways
from cogloop.skills.plan import Ask, Plan, walk

if TYPE_CHECKING:  # an agent with no model does not load this
    from cogloop.cognition.consulting.adviser import Adviser


def ladder(search: Propose, learning: Learning | None, model: "Adviser | None") -> list[Rung]:
    """Habit, rules, search, model, and at last a question or the closest thing found."""
    rungs = []
    if learning:
        search = learning.heed(search)
        rungs.append(Rung("habit", learning.propose))
    rungs.append(Rung("rules", prepared_ways))
    if model:  # it may find a value in the request that the search would have to ask for
        rungs.append(Rung("search", _without_questions(search)))
        rungs += [
            Rung("model", model.planner.sure, guesses=True),
            Rung("guess", model.planner.unsure, guesses=True),
        ]
    return [*rungs, Rung("search", search), Rung("last resort", last_resort)]


def _without_questions(propose: Propose) -> Propose:
    def complete(problem: Problem) -> Iterable[Plan]:
        return [plan for plan in propose(problem) if not any(isinstance(node, Ask) for node in walk(plan))]

    return complete
