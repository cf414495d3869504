"""A language model in the cycle: asked at an impasse, and believed only as far as it can be checked."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from cogloop.cognition.consulting.appraisal import Appraiser
from cogloop.cognition.consulting.consultant import Consultant
from cogloop.cognition.consulting.planning import ModelPlanner
from cogloop.cognition.consulting.retrieval import Retrieval
from cogloop.cognition.habits.learning import Learning
from cogloop.cognition.planning import Rung

if TYPE_CHECKING:
    from cogloop.cognition.agent import Agent


def attach(
    agent: "Agent", learning: Learning | None, governed: Collection[str], hidden: Collection[str]
) -> None:
    """`governed` skills have a grammar of their own, and `hidden` ones are never offered to a model."""
    consultant = Consultant(agent.models, agent.database.home)
    memory = None if "memory" in agent.without else agent.memory
    retrieval = Retrieval(agent.library, hidden, memory, learning and learning.habits)
    planner = ModelPlanner(consultant, retrieval, governed)
    agent.planner.ladder[-1:-1] = [Rung("model", planner.sure, True), Rung("guess", planner.unsure, True)]
    agent.planner.choose_operation = consultant.choose_operation
    agent.evaluation.at_impasse = Appraiser(consultant, learning)
