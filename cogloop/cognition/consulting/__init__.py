"""A language model in the cycle: asked at an impasse, and believed only as far as it can be checked."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from cogloop.cognition.consulting.appraisal import Appraiser
from cogloop.cognition.consulting.consultant import Consultant
from cogloop.cognition.consulting.planning import ModelPlanner
from cogloop.cognition.consulting.retrieval import Retrieval
from cogloop.cognition.habits.learning import Learning
from cogloop.cognition.planning import Rung
from cogloop.skills.plan import Ask, Plan, walk

if TYPE_CHECKING:
    from cogloop.cognition.agent import Agent


def attach(
    agent: "Agent", learning: Learning | None, governed: Collection[str], hidden: Collection[str]
) -> None:
    """`governed` skills have a grammar of their own, and `hidden` ones are never offered to a model."""
    consultant = Consultant(agent.models, agent.database.home)
    memory = None if "memory" in agent.without else agent.memory
    retrieval = Retrieval(agent.library, hidden, memory, learning.habits if learning else None)
    planner = ModelPlanner(consultant, retrieval, governed)
    ladder = agent.planner.ladder
    at = [rung.name for rung in ladder].index("search")
    search = ladder[at]
    ladder[at : at + 1] = [
        search._replace(
            propose=lambda problem: [plan for plan in search.propose(problem) if not _asks(plan)]
        ),
        Rung("model", planner.sure, guesses=True),
        Rung("guess", planner.unsure, guesses=True),
        search,  # what is left has to ask for a value, which a model may find in the request
    ]
    agent.planner.choose_operation = consultant.choose_operation
    agent.evaluation.at_impasse = Appraiser(consultant, learning)


def _asks(plan: Plan) -> bool:
    return any(isinstance(node, Ask) for node in walk(plan))
