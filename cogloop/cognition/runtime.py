"""The parts of an agent that planning and execution work with."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import partial
from random import Random

from cogloop.cognition.conversations import Conversations
from cogloop.cognition.guards import Limits
from cogloop.cognition.profile import Profile
from cogloop.cognition.provenance import Provenance
from cogloop.cognition.run import Run
from cogloop.language.interpreter import Interpreter
from cogloop.memory.chunks import DeclarativeMemory
from cogloop.skills.caller import Caller, PendingCall
from cogloop.skills.library import Library
from cogloop.skills.skill import Context, EarlierTurn
from cogloop.store.attempts import Attempts

Approve = Callable[[PendingCall], Awaitable[bool | None] | bool | None]
"""True or False decides. None pauses the run with a question."""
Senses = Callable[[frozenset[str]], Iterable[str]]
"""From the conditions that are expected to hold, to those that do."""


@dataclass
class Runtime:
    library: Library
    caller: Caller
    interpreter: Interpreter
    limits: Limits
    random: Random
    approve: Approve | None
    save: Callable[[Run], None]
    conversations: Conversations
    provenance: Provenance
    profile: Profile
    declarative: DeclarativeMemory
    senses: Senses | None
    attempts: Attempts

    def context(self, run: Run, key: str = "", note: Callable[..., None] | None = None) -> Context:
        note, earlier = note or run.note, partial(self._earlier_turns, run)
        return Context(
            run.clock, self.random, run.id, key, run.request, run.language, note, None, earlier, self.declarative,
            partial(self.provenance.is_users_word, run),
        )  # fmt: skip

    def _earlier_turns(self, run: Run) -> list[EarlierTurn]:
        goals = [goal for past in self.conversations.before(run) for goal in past.goals if not goal.parent]
        return [EarlierTurn(goal.goal.description, goal.value) for goal in reversed(goals)]
