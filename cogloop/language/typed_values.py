"""The values of a parameter's type that stand in a text: figures, times, codes, quotations and options."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from decimal import Decimal
from enum import Enum
from functools import cache
from typing import Any, NamedTuple

from cogloop.language.request_values import RequestValues
from cogloop.language.surface import number
from cogloop.language.utterance import read_once
from cogloop.skills.expected import IDENTIFIERS, Expected, name_parts
from cogloop.text.numbers import NumberBound, Relation
from cogloop.text.terms import stem
from cogloop.text.times import Time
from cogloop.text.words import single_words

_COMPOUND = re.compile(r"[\w~./\\][\w~./\\:@?=&%#+-]*[\w/]", re.ASCII)
_JOINT = re.compile(r"[._/\\:]\w|\d-|-\d")
_UNITS = frozenset("second minut hour day week month year".split())
"""As stems."""
_BEFORE_A_BOUND: dict[str, Relation] = {"ge": ">=", "le": "<=", "gt": ">", "passes": ">", "lt": "<"}
_AFTER_A_BOUND: dict[str, Relation] = {"or_more": ">=", "or_less": "<="}


class Given(NamedTuple):
    """A value, and the tokens of the request that give it."""

    value: Any
    start: int
    end: int
    kind: str

    @property
    def span(self) -> range:
        return range(self.start, self.end)


def values_for(expected: Expected, request: RequestValues) -> list[Given]:
    """In the order of the text. For a list, these are its items; `series` puts them together."""
    found = [*_options(expected, request), *_moments(expected, request)]
    if expected.text_kind:
        found += (given for given in _texts(expected, request) if expected.suits(str(given.value)))
    found += _numbers(expected, request) if expected.takes("int", "float", "Decimal", "Any") else ()
    # Of two values in one place the later is kept, so a figure is a number rather than a text.
    return sorted(
        {(given.start, given.end): given for given in found}.values(), key=lambda given: given.start
    )


@cache
def separator() -> re.Pattern[str]:
    """What stands between the items of a list."""
    links = (rf"\s{word}\s" if word.isascii() else word for word in sorted(single_words("listing")))
    return re.compile(rf"\s*(?:[,，]\s*(?:and\s)?|{'|'.join(links)})\s*")


def series(items: Sequence[Given], request: RequestValues) -> list[Given]:
    """Each run of values with only commas, "and" or spaces between them, as a list."""
    found: list[Given] = []
    for item in items:
        if found and (
            found[-1].end == item.start or separator().fullmatch(request.gap(found[-1].end, item.start))
        ):
            found[-1] = found[-1]._replace(value=[*found[-1].value, item.value], end=item.end)
        else:
            found.append(item._replace(value=[item.value], kind="series"))
    return found


def bounds(request: RequestValues) -> Iterator[Given]:
    """Each number with the words that make it a limit: "over $500", "5 or more"."""
    for found in request.said.numbers:
        span, value = request.within(found.start, found.end), Decimal(str(found.value))
        signed = span.start and request.after(span.start - 1, "currency_sign") == span.start
        span = range(span.start - bool(signed), request.after(span.stop, "bound_unit"))
        before = [
            Given(NumberBound(relation, value), start, span.stop, "bound")
            for name, relation in _BEFORE_A_BOUND.items()
            for start, end in request.find(name)
            if end == span.start
        ]
        after = [
            Given(NumberBound(relation, value), span.start, end, "bound")
            for name, relation in _AFTER_A_BOUND.items()
            if (end := request.after(span.stop, name)) > span.stop
        ]
        yield from sorted([*before, *after], key=lambda given: given.start)[
            :1
        ]  # "no more than" is not "more than"


def compounds(request: RequestValues) -> list[Given]:
    """Several tokens with no space between them, such as a path, a URL or a version."""
    matches = (match for match in _COMPOUND.finditer(request.text) if _JOINT.search(match[0]))
    spans = ((match[0], request.within(*match.span())) for match in matches)
    return [Given(text, span.start, span.stop, "code") for text, span in spans if len(span) > 1]


def phrase_in(words: tuple[str, ...], request: RequestValues, value: Any) -> Iterator[Given]:
    """Each place where the request has these folded words, as standing for a value."""
    for at in range(len(request) if words else 0):
        if request.folded[at : at + len(words)] == words:
            yield Given(value, at, at + len(words), "option")


def _options(expected: Expected, request: RequestValues) -> Iterator[Given]:
    quoted = {at: name_parts(token.key) for at, token in enumerate(request.tokens) if token.kind == "quote"}
    found: list[Given] = []
    for option in expected.options:
        names = {option.name, str(option.value)} if isinstance(option, Enum) else {str(option)}
        for words in map(name_parts, names):
            found += phrase_in(words, request, option)
            found += (Given(option, at, at + 1, "option") for at in quoted if quoted[at] == words)
    # "Very large" is not also "large".
    yield from (a for a in found if not any(set(a.span) < set(b.span) for b in found))


def _texts(expected: Expected, request: RequestValues) -> Iterator[Given]:
    """A time is a text only for a parameter that is named for one, and so is no part of it."""
    if expected.text_kind == "time":
        for when in request.said.single_times:
            span = request.within(when.start, when.end)
            start = request.after(span.start, "preposition")
            if start < span.stop and not when.bound:
                yield Given(request.between(start, span.stop), start, span.stop, "time")
    joined = compounds(request)
    inside = {at for compound in joined for at in compound.span}
    singles = (
        Given(request.words(at, at + 1), at, at + 1, token.kind)
        for at, token in enumerate(request.tokens)
        if token.kind in ("number", "quote", "address", "code") and at not in inside
    )
    for given in (*joined, *singles):
        if given.kind == "quote" or not (expected.text_kind == "time" or request.is_dated(given.start)):
            yield given


def _numbers(expected: Expected, request: RequestValues) -> Iterator[Given]:
    own = set(map(stem, name_parts(expected.parameter)))
    is_identifier = not IDENTIFIERS.isdisjoint(name_parts(expected.parameter)[-1:])
    in_percent = "percent" in f"{expected.parameter} {expected.description}".lower()
    read: set[int] = set()
    for found in request.said.numbers:
        span = request.within(found.start, found.end)
        read.update(span)
        if not span or found.ordinal or (found.percent and not in_percent):
            continue
        after = "".join(request.stems[span.stop : span.stop + 1])
        spelt = request.tokens[span.start].kind in ("word", "han")
        if spelt and (is_identifier or (found.value == 1 and after not in own)):
            continue  # "one" is as often a pronoun
        other_unit = after in _UNITS and after not in own and not own.isdisjoint(_UNITS)
        in_dollars = "cent" in own and request.after(span.start - 1, "currency_sign") == span.start > 0
        if not (other_unit or in_dollars) and (value := _as_type(found.value, expected)) is not None:
            yield Given(value, span.start, span.stop, "number")
    for at, token in enumerate(request.tokens):  # too long for the reader of numbers, or glued to a unit
        if (
            token.kind == "number"
            and at not in read
            and (value := _as_type(number(token), expected)) is not None
        ):
            yield Given(value, at, at + 1, "number")


def _as_type(value: float, expected: Expected) -> Any:
    if expected.takes("int") and value % 1 == 0:
        return int(value)
    if expected.takes("Decimal"):
        return Decimal(str(value))
    return float(value) if expected.takes("float") else value if expected.takes("Any") else None


def _moments(expected: Expected, request: RequestValues) -> Iterator[Given]:
    """A bound, such as the "before" of "before Friday", is left outside the value, and needs a place of its own."""
    for when in request.said.single_times if expected.takes("date", "datetime", "time", "timedelta") else ():
        span = request.within(when.start, when.end)
        start = request.after(span.start, "bounding", "preposition") if span else span.start
        if not span or (when.bound and start == span.start):
            continue
        kind = "bound" if when.bound else "time"
        if (value := _moment(when, expected)) is not None:
            yield Given(value, start, span.stop, kind)
        elif not when.bound and {"day", "clock"} <= when.stated:
            yield from _half(range(start, span.stop), expected, request)


def _half(span: range, expected: Expected, request: RequestValues) -> Iterator[Given]:
    """The day of "Friday at 6pm" for a date, or its clock time for a time."""
    for cut in span[1:]:
        halves = [(span.start, cut), (cut, span.stop)]
        texts = [request.between(*half) for half in halves]
        times = [[t for t in read_once(text, request.now).times if t.text == text] for text in texts]
        if all(times) and sum("clock" in found[0].stated for found in times) == 1:
            for (start, end), (when,) in zip(halves, times, strict=True):
                if (value := _moment(when, expected)) is not None:
                    yield Given(value, start, end, "time")
            return


def _moment(when: Time, expected: Expected) -> Any:
    """As a type that loses nothing of what was said, or None."""
    if not when.options:
        return when.duration if expected.takes("timedelta") else None
    meant = when.unbounded.prefer("nearest")
    if when.warning or when.rule or not (meant.start and meant.end):
        return None
    if meant.end - meant.start > timedelta(days=1, hours=1):
        return None
    if expected.takes("datetime"):
        return meant.start
    if expected.takes("date") and "clock" not in when.stated:
        return meant.start.date()
    at_a_time = meant.start == meant.end and "day" not in when.stated
    return meant.start.time() if expected.takes("time") and at_a_time else None
