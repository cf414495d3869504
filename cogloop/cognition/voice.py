"""The cycle's one door to language: it reads, and words what the agent has to say."""

import threading
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cogloop.cognition.goals import Pursuit, Step
from cogloop.language.phrases import Phrases
from cogloop.language.reading import Reading
from cogloop.skills.library import Library
from cogloop.skills.notation import brief
from cogloop.skills.signals import Question, Reply

if TYPE_CHECKING:
    from cogloop.language.domain import Domain
    from cogloop.language.interpreter import Interpreter
    from cogloop.memory import Memory

phrase = Phrases(Path(__file__).with_name("phrases.yaml"))


class Voice:
    """Runs on several threads share one discourse, so they take turns."""

    def __init__(self, library: Library, domains: Sequence["Domain"], memory: "Memory | None") -> None:
        self._parts = (library, domains, memory)
        self._lock = threading.RLock()
        self.own_skills: set[str] = set()
        """The skills that the interpreter added for its own plans."""
        if domains:
            before = set(library)
            _ = self._interpreter  # now, since a resumed run may need those skills before anything is read
            self.own_skills = set(library) - before

    @cached_property
    def _interpreter(self) -> "Interpreter":
        from cogloop.language.interpreter import Interpreter

        return Interpreter(*self._parts)

    def read(self, text: str, now: datetime) -> Reading:
        with self._lock:
            return self._interpreter.read(text, now)

    def answer(self, question: Question, text: str, now: datetime) -> Any:
        """What a text answers, or None if it is no answer to this question."""
        with self._lock:
            return self._interpreter.answer(question, text, now)

    def tell(self, pursuit: Pursuit, value: Any, effects: Sequence[Step], language: str) -> Reply:
        if pursuit.goal.intent is not None:
            with self._lock:
                return self._interpreter.tell(pursuit.goal.intent, value, effects, language)
        if isinstance(value, Reply | str):
            return value if isinstance(value, Reply) else Reply(value)
        done = phrase(language, "done", goal=pursuit.goal.description)
        if value is None or pursuit.goal.workflow:
            return Reply(done)
        return Reply(f"{done} {brief(value, 200)}")

    def naming_options(self, question: Question, language: str) -> Question:
        """The question, with any option that it does not name listed after it."""
        with self._lock:
            names = [self._interpreter.describe(option, language) for option in question.options]
        if all(name in question.text for name in names):
            return question
        lines = [f"{number}. {name}" for number, name in enumerate(names, 1)]
        return Question("\n".join([question.text, *lines]), question.kind, question.options)
