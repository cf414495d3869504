"""What a text shows without any grammar: its mood, its literal values and its hedges."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from cogloop.language.reading import Intent, Mention, Mood
from cogloop.text.tokens import Token
from cogloop.text.words import ends, lexicon

_PUNCTUATION = frozenset(",.!?。、")


class Surface:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = _tokens(text)
        self.keys = tuple("" if token.kind == "quote" else token.key for token in self.tokens)

    def __len__(self) -> int:
        return len(self.tokens)

    def after(self, at: int, *classes: str) -> int:
        """Where the longest phrase of these classes that starts here ends; `at` if there is none."""
        return max((end for name in classes for end in ends(self.keys, at, lexicon()[name])), default=at)

    def skip(self, at: int, *classes: str) -> int:
        """The first position from here that is neither a mark nor in a phrase of these classes."""
        while at < len(self):
            end = at + 1 if self.tokens[at].kind == "mark" else self.after(at, *classes)
            if end == at:
                break
            at = end
        return at

    def find(self, *classes: str) -> Iterator[tuple[int, int]]:
        end, openings = 0, _openings(classes)
        for at, key in enumerate(self.keys):
            if at >= end and key in openings and (end := self.after(at, *classes)) > at:
                yield at, end

    def has(self, *classes: str) -> bool:
        return next(self.find(*classes), None) is not None

    def only(self, name: str) -> bool:
        """Whether the text is a phrase of this class, give or take politeness."""
        return self.has(name) and self.skip(0, name, "polite") == len(self)

    def is_filler(self, at: int) -> bool:
        """Whether the token changes nothing in a request: a filler word, a number's sign, or punctuation."""
        key = self.keys[at]
        return key in _PUNCTUATION or key in ("number", "#") or (key,) in lexicon()["filler"]

    def unplaced(self, placed: Container[int], start: int = 0, end: int | None = None) -> list[int]:
        """The tokens that say something and have no place in a plan. With any of these, a rung abstains."""
        stretch = range(start, len(self) if end is None else end)
        return [at for at in stretch if at not in placed and not self.is_filler(at)]

    def within(self, start: int, end: int) -> range:
        """The tokens that lie wholly between two places in the text."""
        first = bisect_left(self.tokens, start, key=attrgetter("start"))
        return range(first, bisect_right(self.tokens, end, key=attrgetter("end")))

    def has_capital(self, at: int) -> bool:
        return self.text[self.tokens[at].start].isupper()

    def gap(self, end: int, start: int) -> str:
        """The text between a stretch that ends at one token and one that starts at another, spaces included."""
        return self.text[self.tokens[end - 1].end : self.tokens[start].start]

    def between(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    @property
    def mood(self) -> Mood:
        if self.only("yes") or self.only("no"):
            return "confirmation"
        start = self.skip(0, "polite")
        if start == len(self) or self.only("greeting"):
            return "other"
        asks, orders = self.after(start, "asking"), self.after(start, "ordering", "forbid")
        if asks > start and asks >= orders:
            return "question"
        if orders > start and self.tokens[start].kind != "han":
            return "command"
        if self.has("asking_anywhere") and (self.tokens[start].kind == "han" or not self.has("please")):
            return "question"
        if self.after(start, "remember") > start:
            return "statement"
        if orders > start or self.has("please"):
            return "command"
        if self.keys[-1] == "?":
            return "question"
        return "statement" if self.after(start, "subject") > start and self.has("stating") else "command"

    @property
    def hedges(self) -> tuple[str, ...]:
        found, at = [], 0
        while at < len(self):
            polite, hedge = self.after(at, "polite"), self.after(at, "hedge")
            if hedge > polite:
                found.append(self.between(at, hedge))
            at = max(polite, hedge, at + 1)
        return tuple(found)

    def intent(self) -> Intent:
        """The text as one intent with no plan."""
        mentions = tuple(literals(self.text, self.tokens))
        return Intent(self.text, self.mood, mentions=mentions, hedges=self.hedges, urgent=self.has("urgent"))


@lru_cache(maxsize=1024)
def _openings(classes: tuple[str, ...]) -> frozenset[str]:
    return frozenset(phrase[0] for name in classes for phrase in lexicon()[name])


@lru_cache(maxsize=16384)  # room for a domain's examples, which each new agent reads
def _tokens(text: str) -> tuple[Token, ...]:
    return tuple(lexicon().tokenise(text))


def number(token: Token) -> int | float:
    digits = token.key.replace(",", "")
    return int(digits) if digits.isdecimal() and len(digits) < 100 else float(digits)


def literals(text: str, tokens: Sequence[Token]) -> Iterator[Mention]:
    for token in tokens:
        written = text[token.start : token.end]
        if token.kind == "number":
            signed = text[max(token.start - 2, 0) : token.start] in ("-", " -")
            yield Mention(written, "number", token.start, -number(token) if signed else number(token))
        elif token.kind == "quote":
            yield Mention(written, "quote", token.start, token.key)
        elif token.kind == "address" or token.kind == "code":
            yield Mention(written, token.kind, token.start, written)
