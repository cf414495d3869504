"""The agent's models and its own prompt files. When no model answers, the agent says why and goes on."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

from cogloop.cognition.notes import Warned
from cogloop.cognition.problem import Problem
from cogloop.cognition.run import Run
from cogloop.errors import Loggable
from cogloop.models.chat import Completion, ModelError
from cogloop.models.model import Asking, Model, ask_in_turn
from cogloop.skills.notation import brief
from cogloop.skills.prompts import Prompt, own_prompt
from cogloop.skills.skill import Skill

FIELD_CHARACTERS = 200

log = logging.getLogger(__name__)


class PromptedModels:
    def __init__(self, models: Sequence[Model], home: Path | None = None) -> None:
        self.models = models
        self._home = home
        self._prompts: dict[str, Prompt] = {}

    def ask(
        self, prompt: str, inputs: Mapping[str, Any], models: Sequence[Model] = (), **options: Unpack[Asking]
    ) -> Completion:
        if prompt not in self._prompts:
            self._prompts[prompt] = own_prompt(Path(__file__).with_name(f"{prompt}.ai.yaml"), self._home)
        chosen = self._prompts[prompt]
        settings: dict[str, Any] = {**chosen.parameters, **options}
        return ask_in_turn(models or self.models, chosen.messages(inputs), **settings)

    def choose_operation(self, problem: Problem, operations: Sequence[Skill]) -> Skill | None:
        """Only operations that apply and break no invariant are offered, and no other answer is taken."""
        named = {skill.name.rpartition(".")[2]: skill for skill in operations}
        inputs = {
            "goal": problem.goal.description,
            "state": [f"{name} = {brief(value, FIELD_CHARACTERS)}" for name, value in problem.pursuit.state],
            "operations": [f"{name}: {skill.description}" for name, skill in named.items()],
        }
        try:
            return named[self.ask("operation", inputs, choices=list(named), note=problem.run.note).value]
        except ModelError as error:
            report(error, problem.run)
            return None


def report(error: ModelError, run: Run) -> None:
    """Each cause is told once a run."""
    if not any(event.reason == str(error) for event in run.all(Warned)):
        run.record(Warned(str(error)))
        log.warning("%s Going on without it.", Loggable(error))
