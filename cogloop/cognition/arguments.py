"""Which value in a request is meant for a parameter, going by its type and by the words beside it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import cached_property, lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args, get_origin

from cogloop.language.reading import Intent
from cogloop.skills.library import spaced
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives, item_of
from cogloop.text.numbers import find_numbers
from cogloop.text.terms import fold, stem
from cogloop.text.times import Time, find_times
from cogloop.text.tokens import CJK

IDENTIFIERS = frozenset("code id key no number ref".split())
BESIDE = 2
"""The affinity of a value that stands next to its label. One word further off it is 1; "from" or "to" adds 4."""

_WORD = re.compile(f"[{CJK}]|[^\\W_{CJK}]+")
_COMPOUND = re.compile(r"[\w~./\\][\w~./\\:@?=&%#+-]*[\w/]", re.ASCII)
_JOINT = re.compile(r"[._/\\:]\w|\d-|-\d")
SEPARATOR = re.compile(r"\s*(?:[,，、]\s*(?:and\s)?|\sand\s|和)\s*")
_ARTICLES = frozenset("a an my our the".split())
_PROSE = frozenset(
    "body comment content message note prompt query question reason request text title topic".split()
)
_FROM = frozenset(map(stem, "from old source src sender origin start".split()))
_TO = frozenset(map(stem, "to new target dest dst recipient destination end".split()))
_ROLES = {"from": _FROM, "从": _FROM, **dict.fromkeys(("to", "into", "到", "给"), _TO)}


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Given(NamedTuple):
    """A value, and the characters of the request that give it."""

    value: Any
    start: int
    end: int
    kind: str

    @property
    def span(self) -> range:
        return range(self.start, self.end)


class Place(NamedTuple):
    """A parameter to fill. `outer` is the one that the skill's result will fill in its turn."""

    skill: Skill
    name: str
    outer: "Place | None" = None
    acts: bool = False
    """The value ends up in an effect."""

    @property
    def annotation(self) -> Any:
        return self.skill.parameters[self.name].annotation

    @property
    def required(self) -> bool:
        return self.skill.parameters[self.name].required

    @property
    def takes_text(self) -> bool:
        return not {str, Path, Any}.isdisjoint(_kinds(item_of(self.annotation) or self.annotation))

    @property
    def takes_prose(self) -> bool:
        return not _PROSE.isdisjoint(parts(self.name))

    @property
    def labels(self) -> set[str]:
        """The stems of its name and, if it is a skill's only one, of what that skill's result stands for."""
        own = set(_stems(self.name))
        if sum(p.required or name == self.name for name, p in self.skill.parameters.items()) > 1:
            return own
        return own.union(_stems(self.skill.name)[-1:], self.outer.labels if self.outer else ())


class Arguments:
    def __init__(self, intent: Intent, now: datetime, skills: Sequence[Skill]) -> None:
        self._text = intent.text
        self._now = now
        self._skills = skills
        self.words = words_of(intent.text)
        self.mentions = [Given(m.value, m.start, m.start + len(m.text), m.kind) for m in intent.mentions]

    @cached_property
    def times(self) -> list[Time]:
        return find_times(self._text, self._now, ranges=False)

    @cached_property
    def compounds(self) -> list[Given]:
        """Such as a path, a URL or a version."""
        found = (
            Given(m[0], *m.span(), "code") for m in _COMPOUND.finditer(self._text) if _JOINT.search(m[0])
        )
        return [given for given in found if not self._within_a_mention(given)]

    @cached_property
    def _all_labels(self) -> set[str]:
        places = (Place(skill, name) for skill in self._skills for name in skill.parameters)
        return {label for place in places for label in place.labels}

    def between(self, start: int, end: int) -> list[Word]:
        """The words that start in this stretch."""
        first, last = (bisect_left(self.words, at, key=attrgetter("start")) for at in (start, end))
        return self.words[first:last]

    def in_order(self, skill: Skill) -> list[str]:
        """The parameters with the clearest labels come first, so that the others cannot take their values."""
        values = [*self.mentions, *self.compounds]

        def rank(name: str) -> tuple[int, bool]:
            place = Place(skill, name)
            best, second, *_ = sorted([0, 0, *(self.affinity(m, place) for m in values)], reverse=True)
            return second - 2 * best, not best and not place.labels.isdisjoint(_FROM | _TO)

        return sorted(skill.parameters, key=rank)

    def find(self, place: Place, used: frozenset[int]) -> Given | None:
        """Of several values that no label tells apart, a look-up takes the first, and an effect none."""
        item = item_of(place.annotation)
        found = sorted(self._candidates(place, item or place.annotation), key=lambda given: given.start)
        found = [g for g in found if used.isdisjoint(g.span) and not self._is_for_another(g, place)]
        if item is not None:
            found = self._series(found)
        best = max(found, key=lambda given: self.affinity(given, place), default=None)
        if best is not None and self.affinity(best, place):
            return best
        if place.takes_text and len(place.skill.parameters) > 1:  # a figure is text only if it must be
            found = [given for given in found if not (given.kind == "number" and type(given.value) is str)]
        return found[0] if len(found) == 1 or (found and not place.acts) else None

    def affinity(self, given: Given | Word, place: Place) -> int:
        """How clearly the words around a value, as in "from account 3" or "3 nights", name this parameter."""
        labels = place.labels
        before, after = self._around(given)
        role = next((_ROLES[word] for word in reversed(before) if word in _ROLES), frozenset())
        beside = any(stem(word) in labels for word in (*before[-1:], after) if word not in _ROLES)
        near = len(before) > 1 and before[0] not in _ROLES and stem(before[0]) in labels
        near |= place.takes_prose and self._text[given.start] in "\"'“‘「"  # a quotation is words to pass on
        return 4 * bool(role & labels) + (BESIDE if beside else near)

    def _around(self, given: Given | Word) -> tuple[list[str], str]:
        """Up to two words since the last value, and the next word."""
        earlier = bisect_right(self.mentions, given.start, key=attrgetter("end"))
        since = self.mentions[earlier - 1].end if earlier else 0
        before = [word.text for word in self.between(since, given.start) if word.text not in _ARTICLES]
        return before[-2:], next((word.text for word in self.between(given.end, len(self._text))), "")

    def _is_for_another(self, given: Given, place: Place) -> bool:
        """The figure of "ticket 12" is no number of days, and that of "12 tickets" no ticket's number."""
        if given.kind != "number":
            return False
        before, after = self._around(given)
        own = parts(place.name)
        if after not in _ROLES and stem(after) in place.labels:
            counts = after.endswith("s") and after not in own
            return counts and (own[-1] in IDENTIFIERS or stem(own[-1]) == stem(after))
        noun = stem(before[-1]) if before and before[-1] not in (*_ROLES, "number") else ""
        return place.name not in (*IDENTIFIERS, "n") and noun not in place.labels and noun in self._all_labels

    def _candidates(self, place: Place, annotation: Any) -> Iterator[Given]:
        kinds = _kinds(annotation)
        compounds = self.compounds if place.takes_text else []
        yield from compounds
        for mention in self.mentions:
            value = _converted(mention, self._text[mention.start : mention.end], kinds)
            if value is not None and not any(mention.start in compound.span for compound in compounds):
                yield mention._replace(value=value)
        for name, value in _options(kinds):
            yield from self._named(name, value)
        if place.skill.parameters[place.name].default is False and place.name not in place.skill.name:
            yield from self._named(place.name, True)
        if not {int, float, Decimal}.isdisjoint(kinds) and IDENTIFIERS.isdisjoint(parts(place.name)[-1:]):
            yield from self._spelt_numbers(kinds)
        if not {date, datetime, time, timedelta}.isdisjoint(kinds):
            yield from self._moments(place, kinds)

    def _named(self, name: str, value: Any) -> Iterator[Given]:
        wanted = parts(name)
        for at in range(len(self.words) if wanted else 0):
            said = self.words[at : at + len(wanted)]
            given = Given(value, said[0].start, said[-1].end, "option")
            if tuple(word.text for word in said) == wanted and not self._within_a_mention(
                given, strictly=True
            ):
                yield given

    def _spelt_numbers(self, kinds: Sequence[Any]) -> Iterator[Given]:
        """But not "one", which is as often a pronoun."""
        for number in find_numbers(self._text):
            given = Given(number.value, number.start, number.end, "number")
            spelt = number.text.isascii() and number.text[0].isalpha() and not number.ordinal
            if spelt and number.value != 1 and not self._within_a_mention(given):
                yield given._replace(value=_converted(given, number.text, kinds))

    def _moments(self, place: Place, kinds: Sequence[Any]) -> Iterator[Given]:
        """A bound such as "before Friday" is not that day, unless it is the parameter's own name."""
        for when in self.times:
            given = Given(when.duration, when.start, when.end, "time")
            opening = words_of(when.text)[0]
            if when.bound:
                if place.labels.isdisjoint(_ROLES.get(opening.text, {stem(opening.text)})):
                    continue
                given = given._replace(start=opening.end)
            if when.options and not when.warning:
                given = given._replace(value=when.unbounded.prefer("nearest"))
            value = _converted(given, when.text, kinds)
            if value is not None and not self._within_a_mention(given):
                yield given._replace(value=value)

    def _within_a_mention(self, given: Given, strictly: bool = False) -> bool:
        return any(
            m.start <= given.start and given.end <= m.end and not (strictly and m.span == given.span)
            for m in self.mentions
        )

    def _series(self, items: Sequence[Given]) -> list[Given]:
        """Each run of values with only commas, "and" or spaces between them, as a list."""
        found: list[Given] = []
        for item in items:
            gap = self._text[found[-1].end : item.start] if found else "."
            if gap.isspace() or SEPARATOR.fullmatch(gap):
                found[-1] = found[-1]._replace(value=[*found[-1].value, item.value], end=item.end)
            else:
                found.append(item._replace(value=[item.value], kind="series"))
        return found


def words_of(text: str) -> list[Word]:
    return [Word(fold(match[0]), match.start(), match.end()) for match in _WORD.finditer(text)]


@lru_cache(maxsize=4096)
def parts(name: str) -> tuple[str, ...]:
    return tuple(word.text for word in words_of(spaced(name)))


@lru_cache(maxsize=4096)
def _stems(name: str) -> tuple[str, ...]:
    return tuple(stem(part) for part in parts(name) if part not in ("by", "for", "of", "with"))


def _kinds(annotation: Any) -> list[Any]:
    return [getattr(kind, "__supertype__", kind) for kind in alternatives(annotation)]


def _options(kinds: Sequence[Any]) -> Iterator[tuple[str, Any]]:
    for kind in kinds:
        if get_origin(kind) is Literal:
            yield from ((str(value), value) for value in get_args(kind))
        elif isinstance(kind, type) and issubclass(kind, Enum):
            yield from ((member.name, member) for member in kind)


def _converted(given: Given, written: str, kinds: Sequence[Any]) -> Any:
    """The value as one of these types, or None."""
    value = given.value
    if given.kind == "number":
        if int in kinds and value == int(value):
            return int(value)
        if Decimal in kinds:
            return Decimal(str(value))
        if float in kinds:
            return float(value)
        return written if str in kinds else value if Any in kinds else None
    if given.kind == "time" and isinstance(moment := getattr(value, "start", None), datetime):
        if value.end is None or value.end - moment > timedelta(days=1, hours=1):
            return None
        forms = {datetime: moment, date: moment.date(), time: moment.time() if moment == value.end else None}
        return next((form for kind, form in forms.items() if kind in kinds), None)
    if isinstance(value, str) and (Path in kinds or Any in kinds):
        return value
    types = tuple(kind for kind in kinds if isinstance(kind, type) and kind is not Any)
    return value if isinstance(value, types) else None
