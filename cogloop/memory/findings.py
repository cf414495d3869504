"""What recall finds for a question, and what it needs to be told about the material."""

from collections.abc import Sequence
from dataclasses import dataclass

from cogloop.memory.passages import Passage


class Appraiser:
    """What the owner of some material knows of it and of a question, and recall does not. This one knows nothing."""

    is_worded_as_question = True
    """If not, it may be a bare description of what is wanted, or no question at all."""
    wants_earliest = False
    """The question asks for what was said first, not for what holds now."""
    asks_whether = False
    """It wants a yes or a no, which is no stretch of a passage."""
    needs_value = False
    """It asks outright for a figure or a time."""

    def admit(self, passage: Passage) -> Passage | None:
        """The passage as it may be read and quoted, or None if it is no answer to anything."""
        return passage

    def has_value(self, text: str) -> float | None:
        """How surely a text holds the kind of value that is asked for, such as a price. None if none is."""
        return None

    def announces_change(self, text: str) -> bool:
        return False

    def is_later(self, passage: Passage, other: Passage) -> bool:
        return passage.at is not None and other.at is not None and passage.at > other.at


@dataclass(frozen=True)
class Finding:
    passage: Passage
    sentence: str
    """The one that answers."""
    score: float
    """Its log odds against the other passages that were read."""


@dataclass(frozen=True)
class Answer:
    findings: Sequence[Finding] = ()
    """The best, and then any others that may well be the answer."""
    confidence: float = 0.0
    """The probability that one of the findings answers the question."""
    sure: bool = False
    """If not, the findings are only the closest things, and recall is at an impasse."""
    later: Finding | None = None
    """A change that was announced since in the best finding's thread, though perhaps of something else."""
    by_words: bool = False
    """No cross-encoder took part."""
    lacks_a_thing: bool = False
    """The best passage lacks one of the things that the question names."""
