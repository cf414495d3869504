"""What the learned reader tells the grammar about a clause: which orders it may give, and how those are worded."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from cogloop.language.reading import Odds
from cogloop.language.surface import Surface

START, END = "^", "$"
IDLE = ("polite", "filler", "object")
"""The classes of words that are no part of a wording."""


class Phrasing:
    """What follows what in the examples of one action. A value stands as its tag, in angle brackets."""

    def __init__(self, examples: Iterable[tuple[str, Sequence[tuple[int, int, str]], Iterable[str]]]) -> None:
        """Each is a text; the first token, the end and the tag of each value; and the parameters that it fixes."""
        self.steps: dict[tuple[str, str], set[str]] = {}
        """For a place and the symbol after it, the parameters that every example with that step fixes."""
        self.tags: dict[str, None] = {}
        self.wordings: set[tuple[str, ...]] = set()
        for text, spans, fixed in examples:
            self.tags |= dict.fromkeys(tag for _, _, tag in spans)
            place, wording = START, (*_symbols(Surface(text), spans), END)
            self.wordings.add(wording)
            for symbol in wording:
                self.steps.setdefault((place, symbol), set(fixed)).intersection_update(fixed)
                place = following(place, symbol)
        self.words = {symbol for _, symbol in self.steps}


def following(place: str, symbol: str) -> str:
    """The place in a wording after one more symbol. After a value it holds the last word too: "call <event>"."""
    return f"{place.partition(' ')[0]} {symbol}" if symbol.startswith("<") else symbol


def _symbols(text: Surface, spans: Sequence[tuple[int, int, str]]) -> Iterable[str]:
    at = 0
    for start, end, tag in (*spans, (len(text), len(text), "")):
        while at < start:
            if at < (idle := text.after(at, *IDLE)) <= start:
                at = idle
                continue
            if text.tokens[at].kind != "mark" or text.keys[at] == ":":
                yield text.keys[at]
            at += 1
        if tag:
            yield f"<{tag}>"
        at = end


class Proposal(NamedTuple):
    """An order that some words may give."""

    skill: str
    phrasing: Phrasing
    given: Callable[[Sequence[tuple[int, int]]], tuple[float, Mapping[str, Any]]]
    """Given which characters hold its values: its probability, and the values that have no words of their own."""


class ClauseReader(Protocol):
    def primed(self, odds: Odds) -> "ClauseReader":
        """The same reader, with the odds of some skills changed."""

    def request_chance(self, text: str) -> float:
        """The probability of the skill that the words most likely ask for."""

    def proposals(self, text: str) -> Sequence[Proposal]:
        """The likeliest of the `learned` actions."""

    def order_chance(self, text: str) -> float | None:
        """The probability that the words order any of them that is not `foremost`. None if it has no opinion."""
