"""Perceive: text or an event becomes a situation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from cogloop.cognition.goals import Goal, Percept
from cogloop.cognition.run import Run
from cogloop.language.interpreter import Interpreter
from cogloop.language.reading import Intent, Mention


@dataclass(frozen=True)
class Situation:
    kind: str
    """`text` for the user's words, `goal`, `surprise`, or the kind of an event."""
    text: str
    now: datetime
    language: str = "en"
    data: Mapping[str, Any] = field(default_factory=dict)
    intents: tuple[Intent, ...] = ()
    goals: tuple[Goal, ...] = ()

    @property
    def mentions(self) -> tuple[Mention, ...]:
        """The entities, times and references of the text; an open reference lists its candidates."""
        return tuple(mention for intent in self.intents for mention in intent.mentions)


class Perception:
    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter

    def __call__(self, percept: Percept, run: Run) -> Situation:
        now = run.clock.now()
        if percept.kind != "text":  # what an event or a result says is data, and is never read as a request
            return Situation(
                percept.kind, percept.text, now, run.language, percept.data, (), tuple(percept.goals)
            )
        reading = self._interpreter.read(percept.text, now)
        return Situation("text", percept.text, now, reading.language, percept.data, reading.intents)
