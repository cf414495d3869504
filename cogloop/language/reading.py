"""What the interpreter makes of a text."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from cogloop.skills.plan import Plan
from cogloop.store.codec import register

Mood = Literal["question", "command", "statement", "confirmation", "other"]
Odds = tuple[tuple[str, float], ...]
"""Skills, each with the factor by which the conversation so far changes the odds that it is asked for."""


@register
@dataclass(frozen=True)
class Mention:
    """A stretch of an intent's text that stands for something.

    A reference that is still open has no value, and lists its candidates.
    """

    text: str
    kind: Literal["number", "quote", "address", "code", "time", "entity", "reference"]
    start: int
    value: Any = None
    candidates: tuple[Any, ...] = ()


@register
@dataclass(frozen=True)
class Intent:
    """One thing that the user wants. A line may hold several."""

    text: str
    mood: Mood
    ways: tuple[Plan, ...] = ()
    """The plans that the grammar found. With none, the planner searches, or asks a model."""
    last_resort: Plan | None = None
    """What to do when search and models find nothing either, such as recall for a question."""
    mentions: tuple[Mention, ...] = ()
    unplaced: tuple[str, ...] = ()
    """The words that kept the grammar from a plan."""
    hedges: tuple[str, ...] = ()
    """Words of negation, exception or condition that no plan accounts for. They forbid a guessed effect."""
    urgent: bool = False
    said_at: datetime | None = field(default=None, compare=False)
    """The moment that its "tomorrow" counts from. Runs that were stored in format 1 have none."""
    doubts: tuple[str, ...] = ()
    """Words that may keep it from being an order. With any, the user is asked before an effect."""
    teaches: bool = field(default=False, compare=False)
    """It says outright to remember or forget something, or defines a routine."""
    odds: Odds = field(default=(), compare=False)

    @property
    def expected(self) -> set[str]:
        """The skills that follow up on what the last reply showed."""
        return {name for name, factor in self.odds if factor > 1}


@register
@dataclass(frozen=True)
class Reading:
    language: str
    intents: tuple[Intent, ...]
