"""Where the values of a model's call come from: the user, trusted data, or content.

Content is whatever a skill returned, unless the skill is `trusted`, and any image or sound. Anybody may have made it,
so it must not decide whom an effect reaches, or what it acts on.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from cogloop.cognition.conversations import Conversations
from cogloop.cognition.events import Answered, Noticed
from cogloop.cognition.goals import BY_A_MODEL, Pursuit, Step
from cogloop.cognition.run import Run
from cogloop.cognition.targets import ADDRESS, plain_values, stands_in, targets_in, without
from cogloop.memory import Memory
from cogloop.skills.evaluator import Invoke
from cogloop.skills.library import Library
from cogloop.skills.signals import Interlude
from cogloop.skills.typecheck import choices_of, same


@dataclass
class Origins:
    """All that a model may have taken a value from."""

    trusted: list[str] = field(default_factory=list)
    content: list[str] = field(default_factory=list)
    results: list[Any] = field(default_factory=list)
    memories: list[Memory] = field(default_factory=list)

    def vouch_for(self, value: str) -> bool:
        facts = (fact for memory in self.memories for fact in memory.facts.search(value))
        told = [fact.value for fact in facts if fact.source.startswith("user")]
        return any(stands_in(value, text) for text in (*self.trusted, *told))


_callers: ContextVar[Callable[[], Origins] | None] = ContextVar("callers", default=None)
"""While a skill runs that a model chose: the origins of that model's values."""


def is_handed_on() -> bool:
    """Whether a model chose the call that is running."""
    return _callers.get() is not None


@contextmanager
def distrusting(run: Run) -> Iterator[None]:
    """A model wrote the run's request in another process. What it had read is unknown, so all of it is content."""
    token = _callers.set(lambda: Origins(content=list(_requests(run))))
    try:
        yield
    finally:
        _callers.reset(token)


def is_by_a_model(call: Invoke, pursuit: Pursuit) -> bool:
    """Whether a model chose the call, or wrote the request that another agent handed to this one."""
    if call.by_model or pursuit.rung in BY_A_MODEL or _callers.get() is not None:
        return True
    return pursuit.parent is not None and is_by_a_model(call, pursuit.parent)


class Provenance:
    def __init__(
        self, library: Library, conversations: Conversations, instructions: str, memory: Memory | None
    ) -> None:
        self._library = library
        self._conversations = conversations
        self._instructions = instructions
        self._memory = memory

    def from_content(self, call: Invoke, run: Run, declared: Any = None) -> list[str]:
        """The call's targets that nothing but content stands behind. Its skill may have `declared` them."""
        origins = self._origins(run, _callers.get())
        if not origins.content:
            return []
        found = _guessed_targets(call, origins) if declared is None else _texts(declared)
        return [value for value in dict.fromkeys(found) if not origins.vouch_for(value)]

    def is_users_word(self, run: Run, value: str) -> bool:
        return self._origins(run, _callers.get()).vouch_for(value)

    @contextmanager
    def handing_on(self, run: Run) -> Iterator[None]:
        """An agent that a model's call starts in this block does not take its request for the user's words."""
        callers = _callers.get()
        token = _callers.set(lambda: self._origins(run, callers))
        try:
            yield
        finally:
            _callers.reset(token)

    def _origins(self, run: Run, callers: Callable[[], Origins] | None) -> Origins:
        origins = callers() if callers else Origins()
        origins.trusted.append(self._instructions)
        origins.memories += [self._memory] if self._memory else []
        for turn in (*self._conversations.before(run), run):
            origins.trusted += _answers(turn)
            origins.content += map(repr, turn.media)
            if callers is None:
                origins.trusted += _requests(turn)
            for step in (step for goal in turn.goals for step in goal.steps):
                if step.ended and not isinstance(step.problem, Interlude):
                    self._add(step, origins)
        return origins

    def _add(self, step: Step, origins: Origins) -> None:
        origins.results += step.result if isinstance(step.result, list) else [step.result]
        texts = _texts([step.result, getattr(step.problem, "reason", None)])
        skill = self._library.find(step.skill)
        if skill is None or not skill.trusted:
            origins.content += texts
            return
        # A trusted skill does not vouch for what it was given.
        given = _texts(step.arguments)
        for value in (*given, *(address for text in given for address in ADDRESS.findall(text))):
            texts = [text if (rest := without(value, text)) is None else rest for text in texts]
        origins.trusted += texts


def _guessed_targets(call: Invoke, origins: Origins) -> Iterator[str]:
    for name, value in call.arguments.items():
        if not choices_of(call.skill.parameters[name].annotation):
            is_result = any(same(value, result) for result in origins.results)
            yield from targets_in(name, value, origins.content, is_result)


def _requests(run: Run) -> Iterator[str]:
    for event in run.all(Noticed):
        if event.percept.kind in ("text", "goal"):
            yield event.percept.text
            yield from _texts([(goal.description, goal.ways) for goal in event.percept.goals])


def _answers(run: Run) -> list[str]:
    return _texts([(event.value, event.arguments) for event in run.all(Answered)])


def _texts(value: Any) -> list[str]:
    """The texts in a value, with those of its keys that are data and not the names of fields."""
    found = []
    for path, leaf in plain_values(value):
        if leaf is not None and not isinstance(leaf, bool):
            found += [str(leaf), *(key for key in path if not key.isidentifier())]
    return found
