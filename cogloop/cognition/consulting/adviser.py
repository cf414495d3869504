"""Everything that the cycle asks of its models."""

from collections.abc import Collection, Sequence
from pathlib import Path

from cogloop.cognition.consulting.appraisal import Appraiser
from cogloop.cognition.consulting.consultant import Consultant
from cogloop.cognition.consulting.planning import ModelPlanner
from cogloop.cognition.consulting.retrieval import Retrieval
from cogloop.cognition.habits.learning import Learning
from cogloop.memory import Memory
from cogloop.models.model import Model
from cogloop.skills.library import Library


class Adviser:
    """`governed` skills have a grammar of their own, and `hidden` ones are never offered to a model."""

    def __init__(
        self,
        models: Sequence[Model],
        home: Path | None,
        library: Library,
        governed: Collection[str],
        hidden: Collection[str],
        memory: Memory | None,
        learning: Learning | None,
    ) -> None:
        consultant = Consultant(models, home)
        retrieval = Retrieval(library, hidden, memory, learning.habits if learning else None)
        self.planner = ModelPlanner(consultant, retrieval, governed)
        self.appraise = Appraiser(consultant, learning)
        self.choose_operation = consultant.choose_operation
