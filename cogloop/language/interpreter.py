"""The cycle's one door to language."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from cogloop.language.domain import Domain
from cogloop.language.reading import Intent, Reading
from cogloop.language.surface import Surface
from cogloop.language.tokens import language_of
from cogloop.skills.signals import Question, Reply


class Interpreter:
    def __init__(self, library: Any, domains: Sequence[Domain] = (), memory: Any = None) -> None:
        self._domains = domains

    def read(self, text: str, now: datetime) -> Reading:
        return Reading(language_of(text), (Surface(text).intent(),))

    def answer(self, question: Question, text: str, now: datetime) -> Any:
        surface = Surface(text)
        if question.kind == "open":
            return text
        if question.kind == "choice":
            fitting = [o for o in question.options if text.casefold() in str(o).casefold()]
            return fitting[0] if len(fitting) == 1 else None
        return False if surface.only("no") else True if surface.only("yes") else None

    def describe(self, value: Any, language: str) -> str:
        return str(value)

    def tell(self, intent: Intent, value: Any, effects: Sequence[Any], language: str) -> Reply:
        return value if isinstance(value, Reply) else Reply("Done." if value is None else str(value))
