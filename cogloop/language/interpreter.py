"""The cycle's one door to language. With no domain it reads only the surface, and loads no grammar."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Any

from cogloop.language import wording
from cogloop.language.domain import Domain
from cogloop.language.reading import Intent, Reading
from cogloop.language.surface import Surface
from cogloop.skills.library import Library
from cogloop.skills.signals import Question, Reply
from cogloop.text.tokens import language_of

if TYPE_CHECKING:
    from cogloop.language.dialogue import Dialogue
    from cogloop.memory import Memory


class Interpreter:
    def __init__(
        self, library: Library, domains: Sequence[Domain] = (), memory: "Memory | None" = None
    ) -> None:
        self._domains = tuple(domains)
        self._dialogue: Dialogue | None = None
        if domains:
            from cogloop.language import dialogue

            self._dialogue = dialogue.Dialogue(self._domains, memory)
            for skill in self._dialogue.skills:
                library.add(skill)

    def read(self, text: str, now: datetime) -> Reading:
        """What the text asks for. Reading changes nothing in the world."""
        language = language_of(text)
        intents = self._dialogue.read(text, now, language) if self._dialogue else [Surface(text).intent()]
        return Reading(language, tuple(replace(intent, said_at=now) for intent in intents))

    def answer(self, question: Question, text: str, now: datetime) -> Any:
        """True or False, the chosen option or the text; None if the text is no answer."""
        from cogloop.language import answers

        surface = Surface(text)
        if question.kind in ("approval", "uncertain"):
            return answers.consent(surface)
        if self._dialogue.is_request(text, now, question) if self._dialogue else surface.only("dropping"):
            return None
        if question.kind == "open":
            return text
        language = language_of(question.text)
        chosen = answers.choice(
            surface, question.options, lambda o: self.describe(o, language), self._domains
        )
        if chosen is not None and self._dialogue:
            self._dialogue.chose(chosen)
        return chosen

    def describe(self, value: Any, language: str) -> str:
        return wording.describe(value, language, self._domains)

    def tell(self, intent: Intent, value: Any, effects: Sequence[Any], language: str) -> Reply:
        """The reply for a finished goal. What it names is in mind afterwards."""
        replies = [wording.word_effect(effect, language, self._domains) for effect in effects]
        values = value if isinstance(value, list) else [value]
        results = [effect.result for effect in effects]
        if not effects:
            replies.append(wording.word(value, language, self._domains))
        else:
            replies += [item for item in values if isinstance(item, Reply) and item not in results]
        reply = wording.joined(replies)
        if self._dialogue:
            self._dialogue.heard(intent, values, reply, effects)
        return reply
