"""Where in a request a value comes from. Neither a model nor a habit may act on a value that has no source."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Any

from cogloop.language.reading import Intent
from cogloop.language.surface import Surface
from cogloop.language.utterance import read_once
from cogloop.text.terms import fold, stem
from cogloop.text.times import Time
from cogloop.text.words import lexicon, single_words

TIMES = (datetime, date, time, timedelta)
_THE_SPEAKER = re.compile(r"I\b")
_FIGURE = re.compile(
    r"(?i)(?:(?:at|in|on|by|from|(?:up )?to|after|before|since|until|around) )?\d+(?:\.\d+)?"
)


@dataclass(frozen=True)
class ValueSource:
    """Tokens `start` to `end` of the request, and what they can stand for, by aspect."""

    kind: str
    start: int
    end: int
    values: dict[str, Any]


class RequestValues(Surface):
    def __init__(self, intent: Intent, now: datetime) -> None:
        super().__init__(intent.text)
        self.said = read_once(intent.text, intent.said_at or now)
        self.now = self.said.now
        self.asks = intent.mood == "question"
        self.odds, self.expected = intent.odds, intent.expected
        self._mentions = intent.mentions

    @cached_property
    def core(self) -> range:
        """The tokens of the request without the courtesies around it."""
        chinese = (
            bool(self.tokens) and self.tokens[0].kind == "han"
        )  # there, most courtesies also begin verbs
        start, end = self.skip(0, "please" if chinese else "polite"), len(self)
        while end > start and (closing := _closing(self.keys[start:end])):
            end -= closing
        return range(start, end) if start < end else range(len(self))

    @cached_property
    def sources(self) -> list[ValueSource]:
        """The request's times, numbers, quotations and known things. A number inside one is not one,
        unless it can be both: "at 9.50" may be a price.
        """
        spans = [(t.start, t.end, f"time {t.kind}", _aspects(t)) for t in self.said.times]
        for m in self._mentions:
            if m.kind not in ("time", "number") and m.value is not None:
                spans.append((m.start, m.start + len(m.text), m.kind, {"value": m.value}))
        taken = [
            (start, end)
            for start, end, kind, _ in spans
            if kind != "entity" and not (kind.startswith("time") and _may_be_a_number(self.text[start:end]))
        ]
        for n in self.said.numbers:
            if not any(start < n.end and n.start < end for start, end in taken):
                spans.append((n.start, n.end, "number", {"value": n.value}))
        found = []
        for start, end, kind, values in spans:
            if inside := self.within(start, end):
                found.append(ValueSource(kind, inside.start, inside.stop, values))
        return sorted(found, key=lambda source: source.start)

    @cached_property
    def folded(self) -> tuple[str, ...]:
        """Each token without case or accents. Chat spelling stays as typed, since "r" may be a radius."""
        typed = (fold(self.text[token.start : token.end]) for token in self.tokens)
        return tuple(
            word if len(word) == 1 and word.isascii() else fold(key)
            for word, key in zip(typed, self.keys, strict=True)
        )

    @cached_property
    def stems(self) -> tuple[str, ...]:
        return tuple(map(stem, self.folded))

    @cached_property
    def particulars(self) -> set[int]:
        """The tokens that name a known thing or a time, or that begin with a capital inside the text."""
        spans = [(m.start, m.start + len(m.text)) for m in self._mentions if m.kind == "entity"]
        spans += [(when.start, when.end) for when in self.said.times if when.options]
        capitals = (
            at
            for at in range(1, len(self))
            if self.has_capital(at) and self.tokens[at - 1].kind != "mark"
            if not _THE_SPEAKER.match(self.text, self.tokens[at].start)
        )
        return {*(at for span in spans for at in self.within(*span)), *capitals}

    def is_timed(self, at: int) -> bool:
        """Whether the token is part of a time or a duration."""
        return at in self._times

    def is_dated(self, at: int) -> bool:
        """Whether the token is part of a time that can be nothing else, as "on 12" can."""
        when = self._times.get(at)
        return when is not None and not _may_be_a_number(when.text)

    @cached_property
    def _times(self) -> dict[int, Time]:
        return {at: when for when in self.said.times for at in self.within(when.start, when.end)}

    def goes_on(self, at: int) -> bool:
        """Whether another order may follow the words to pass on that start here."""
        return any(
            start > at and self.after(end, "ordering", "join") > end for start, end in self.find("join")
        )

    def left_over(self, used: Iterable[tuple[int, int]]) -> list[ValueSource]:
        """The figures, times and literals that none of these stretches touches."""
        touched = {at for start, end in used for at in range(start, end)}
        return [
            source
            for source in self.sources
            if source.kind != "entity"
            and touched.isdisjoint(inside := range(source.start, source.end))
            and (source.kind != "number" or any(self.tokens[at].kind == "number" for at in inside))
        ]

    @property
    def points_back(self) -> bool:
        return any(mention.kind == "reference" for mention in self._mentions)

    def words(self, start: int, end: int) -> str:
        """A stretch as the user wrote it; of a quotation, what it holds."""
        quoted = end == start + 1 and self.tokens[start].kind == "quote"
        return self.tokens[start].key if quoted else self.between(start, end)

    def stretches(self, text: str) -> Iterator[tuple[int, int]]:
        """Each run of whole tokens that reads as this text, whatever its case."""
        wanted = _flat(text)
        for start, first in enumerate(self.tokens):
            if first.kind == "quote" and _flat(first.key) == wanted:
                yield start, start + 1
            elif wanted[:1] == self.text[first.start].casefold()[:1]:
                for end in range(start + 1, len(self) + 1):
                    written = _flat(self.between(start, end))
                    if written == wanted and self._whole(start, end):
                        yield start, end
                    if not wanted.startswith(written):
                        break

    def _whole(self, start: int, end: int) -> bool:
        """A contraction is two tokens over the same letters, and cannot be cut."""
        return all(
            self.tokens[at - 1].start != self.tokens[at].start for at in (start, end) if 0 < at < len(self)
        )

    def is_prose(self, start: int, end: int) -> bool:
        """Whether a stretch is set off as words to pass on, in which "not" is no order to the agent."""
        if end == start + 1 and self.tokens[start].kind == "quote":
            return True
        return start > 0 and self.keys[start - 1] in single_words("quoting") and end >= self.core.stop

    def hedged(
        self, prose: Iterable[tuple[int, int]] = (), classes: tuple[str, ...] = ("hedge", "withhold")
    ) -> list[tuple[int, int]]:
        """The hedges that may be meant for the agent. In unquoted prose, only plain negation is not."""
        passed_on = {at for start, end in prose for at in range(start, end)}
        polite = {at for start, end in self.find("polite") if end - start > 1 for at in range(start, end)}
        held = {start for start, _ in self.find("withhold")}
        return [
            (start, end)
            for start, end in self.find(*classes)
            if start not in polite
            and (start not in passed_on or start in held or self.after(start, "not") < end)
        ]


def same(left: Any, right: Any) -> bool:
    """Equal, where True is not 1."""
    return isinstance(left, bool) == isinstance(right, bool) and bool(left == right)


def _may_be_a_number(time: str) -> bool:
    return bool(_FIGURE.fullmatch(time[:-1] if time[-1:] in single_words("numbered") else time))


def _closing(keys: tuple[str, ...]) -> int:
    return int(keys[-1] == ",") or max(
        (len(w) for w in lexicon()["signing_off"] if keys[-len(w) :] == w), default=0
    )


def _aspects(when: Time) -> dict[str, Any]:
    """A weekday alone can lie behind or ahead; the likeliest reading comes first."""
    found: dict[str, Any] = {"duration": when.duration}
    for direction in (None, "future", "past") if when.options and not when.warning else ():
        start, end = (interval := when.prefer(direction)).start, interval.end
        parts: dict[str, Any] = {"start": start, "end": end, "date": start and start.date()}
        parts["time"] = start.time() if start and "clock" in when.stated else None
        found |= {f"{direction or 'likeliest'} {name}": part for name, part in parts.items()}
    return {name: value for name, value in found.items() if value is not None}


def _flat(text: str) -> str:
    return " ".join(text.casefold().split())
