"""Evaluation by a model, when no rule names the need."""

from dataclasses import replace
from typing import get_args

from cogloop.cognition.consulting.prompting import PromptedModels, report
from cogloop.cognition.evaluation import Appraisal, goals_of
from cogloop.cognition.goals import Need
from cogloop.cognition.habits.learning import Learning
from cogloop.cognition.perception import Situation
from cogloop.cognition.run import Run
from cogloop.models.chat import ModelError

INFERRED = "inferred"
"""What the names of a model's goals begin with."""
LEAST_CONFIDENCE = 0.5
TEXT_CHARACTERS = 2000

_SCHEMA = {
    "type": "object",
    "properties": {
        "need": {"enum": list(get_args(Need))},
        "motive": {"type": "string"},
        "goals": {"type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": 3},
        "confidence": {"type": "number", "minimum": 0, "maximum": 1},
    },
    "required": ["need", "motive", "goals", "confidence"],
    "additionalProperties": False,
}


class ModelAppraiser:
    def __init__(self, prompted: PromptedModels, learning: Learning | None) -> None:
        self._prompted = prompted
        self._learning = learning

    def __call__(self, situation: Situation, run: Run) -> Appraisal | None:
        if not situation.text.strip() or self._is_understood(situation):
            return None
        try:
            if situation.kind == "text" and self._prompted.models[0].native_tools:
                return None  # a model that can lead reads the text when it plans
        except ModelError:
            return None
        inputs = {"kind": situation.kind, "text": situation.text[:TEXT_CHARACTERS]}
        try:
            found = self._prompted.ask("evaluate", inputs, schema=_SCHEMA, repairs=1, note=run.note).value
        except ModelError as error:
            report(error, run)
            return None
        appraisal = Appraisal(found["need"], None, found["motive"], found["confidence"])
        wanted = list(dict.fromkeys(filter(None, map(str.strip, found["goals"]))))
        # Only the user's own words make goals: what an event says is data.
        if (
            len(situation.intents) != 1
            or appraisal.confidence < LEAST_CONFIDENCE
            or appraisal.need == "other"
        ):
            return appraisal
        # Each goal keeps the user's words as its intent, so that its arguments must still come from them.
        (own,) = goals_of(situation)
        goals = [replace(own, description=text, name=f"{INFERRED}{n}") for n, text in enumerate(wanted, 1)]
        return replace(appraisal, goals=goals or None)

    def _is_understood(self, situation: Situation) -> bool:
        learning = self._learning
        return any(
            intent.ways or intent.mood == "other" or (learning is not None and learning.hears(intent))
            for intent in situation.intents
        )
