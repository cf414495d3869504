"""A language model's pick from a closed list, or with no list its own answer, with its confidence and reason."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cogloop.models.model import Model, ask_in_turn
from cogloop.models.specs import open_models
from cogloop.skills.councils.cases import text_of
from cogloop.skills.councils.votes import Vote, vote_of
from cogloop.skills.skill import Context

SHOWN_CHARACTERS = 3000
"""As much of a case as a small model's context has room for."""

Models = str | Model | Iterable[str | Model]


class CouncilAdviser:
    def __init__(self, models: Models) -> None:
        self._models = open_models(models)

    def __bool__(self) -> bool:
        return bool(self._models)

    def ask(
        self,
        prompt: str,
        options: Sequence[str],
        case: Any,
        inputs: Mapping[str, Any],
        home: Path | None,
        context: Context,
    ) -> Vote:
        from cogloop.skills.prompts import own_prompt

        wording = own_prompt(Path(__file__).with_name(f"{prompt}.ai.yaml"), home)
        fields = {
            "verdict": {"enum": list(options)} if options else {"type": "string", "minLength": 1},
            "confidence": {"type": "number", "minimum": 0, "maximum": 1},
            "reason": {"type": "string", "maxLength": 200},
        }
        schema = {
            "type": "object",
            "properties": fields,
            "required": list(fields),
            "additionalProperties": False,
        }
        messages = wording.messages({"case": text_of(case)[:SHOWN_CHARACTERS], **inputs})
        settings: dict[str, Any] = {**wording.parameters, "schema": schema, "note": context.note}
        return vote_of(ask_in_turn(self._models, messages, **settings).value)
