"""The cycle's one door to language. With no domain it reads only the surface, and loads no grammar."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Any

from cogloop.language import calculator, wording
from cogloop.language.calculations import calculation
from cogloop.language.domain import Domain
from cogloop.language.marking import ClauseReader
from cogloop.language.reading import Intent, Reading
from cogloop.language.surface import Surface
from cogloop.skills.library import Library
from cogloop.skills.signals import Question, Reply
from cogloop.text.times import Conventions
from cogloop.text.tokens import language_of

if TYPE_CHECKING:
    from cogloop.language.dialogue import DomainDialogue
    from cogloop.memory import Memory


class Interpreter:
    """Runs on several threads share one dialogue, so they take turns."""

    def __init__(
        self,
        library: Library,
        domains: Sequence[Domain] = (),
        memory: "Memory | None" = None,
        keeps_in_mind: bool = True,
    ) -> None:
        self._keeps_in_mind = keeps_in_mind
        self._library = library
        self._domains = tuple(domains)
        self._conventions = next((each.conventions for each in domains if each.conventions), Conventions())
        self._lock = threading.RLock()
        self._dialogue: DomainDialogue | None = None
        self.own_skills = {library.add(skill).name for skill in calculator.SKILLS}
        """The skills that it added to the library for its own plans."""
        self.learned: frozenset[str] = frozenset()
        """The skills whose examples are for the grammar, which asks the reader about them."""
        if domains:
            from cogloop.language import dialogue

            self._dialogue = dialogue.DomainDialogue(self._domains, memory)
            self.own_skills |= {library.add(skill).name for skill in self._dialogue.skills}
            self.learned = self._dialogue.learned

    def consult(self, reader: ClauseReader) -> None:
        """From now on the grammar asks the learned reader about each clause, if any action is `learned`."""
        if self._dialogue and self.learned:
            self._dialogue.reader = reader

    def read(self, text: str, now: datetime) -> Reading:
        """What the text asks for. Reading changes nothing in the world."""
        language = language_of(text)
        worked_out = calculation(text, now, self._conventions)
        with self._lock:
            if self._dialogue is None:  # the agent's own skills, which may be for sums too, go first
                intents = [replace(Surface(text).intent(), last_resort=worked_out)]
            elif worked_out:
                intents = [Intent(text, "question", (worked_out,))]
            else:
                intents = list(self._dialogue.read(text, now, language))
        return Reading(language, tuple(replace(intent, said_at=now) for intent in intents))

    def answer(self, question: Question, text: str, now: datetime) -> Any:
        """True or False, the chosen option or the text; None if the text is no answer."""
        with self._lock:
            return self._answer(question, text, now)

    def _answer(self, question: Question, text: str, now: datetime) -> Any:
        from cogloop.language import answers
        from cogloop.language.replies import is_only_a_time

        surface = Surface(text)
        if question.kind in ("approval", "uncertain"):
            return answers.consent(surface)
        if question.expects and question.expects.text_kind == "time" and is_only_a_time(text, now):
            return None if self.value_in(question, text, now) is None else text  # "how about Friday?" answers
        if self._dialogue.is_request(text, now, question) if self._dialogue else surface.only("dropping"):
            return None
        if question.kind == "open":
            return None if self.value_in(question, text, now) is None else text
        language = language_of(question.text)
        chosen = answers.choice(
            surface, question.options, lambda o: self.describe(o, language), self._domains
        )
        if chosen is not None and self._dialogue:
            self._dialogue.chose(chosen)
        return chosen

    def amended(self, request: str, change: str, now: datetime) -> str | None:
        """A waiting order with a change such as "make it 3pm", as one request; None if the words are no change."""
        with self._lock:
            return (
                self._dialogue.amended(request, change, now, language_of(request)) if self._dialogue else None
            )

    def value_in(self, question: Question, text: str, now: datetime) -> Any:
        """What a text gives in reply to an open question, or None. A domain's skill reads its own texts."""
        from cogloop.language.replies import is_only_a_time, value_in

        expected = question.expects
        own = (skill.name for domain in self._domains for skill in domain.skills)
        if expected is None:
            return text
        if expected.text_kind and expected.skill in own:
            return text if expected.text_kind != "time" or is_only_a_time(text, now) else None
        return value_in(text, expected, now, self._library)

    def bear_in_mind(self, values: Sequence[Any]) -> None:
        """Let pronouns stand for the things among these values, the last one first."""
        with self._lock:
            if self._dialogue and self._keeps_in_mind:
                self._dialogue.discourse.note(*([value] for value in reversed(values)))

    def describe(self, value: Any, language: str) -> str:
        return wording.describe(value, language, self._domains)

    def naming_options(self, question: Question, language: str) -> Question:
        """The question, with any option that it does not name listed after it."""
        names = [self.describe(option, language) for option in question.options]
        if all(name in question.text for name in names):
            return question
        lines = [f"{number}. {name}" for number, name in enumerate(names, 1)]
        return replace(question, text="\n".join([question.text, *lines]))

    def recount(self, effects: Sequence[Any], language: str) -> str:
        """The words for effects that have happened."""
        return wording.joined([wording.word_effect(each, language, self._domains) for each in effects]).text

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
            with self._lock:
                self._dialogue.heard(intent, values, reply, effects)
                if not self._keeps_in_mind:
                    self._dialogue.clear()
        return reply
