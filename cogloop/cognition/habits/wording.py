"""A request with its values taken out, and the test of whether another request is worded the same way.

Every word of the new request must be accounted for, as one of the wording's or as a slot's value. So a
"not", an "all but" or another verb can never be passed over.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import islice, pairwise
from typing import Any

from cogloop.language.names import has_grammar
from cogloop.language.request_values import RequestValues, ValueSource, same
from cogloop.limits import HABIT_TOKENS
from cogloop.skills import plan as p
from cogloop.store.codec import register
from cogloop.text.spelling import UNMISTAKABLE, is_slip

_TYPED = ("time", "number")


@register
@dataclass(frozen=True)
class WordingSlot:
    """`kind` is a source's kind, `name` or `prose`. A value is held to the `shape` and `length` first seen."""

    kind: str
    shape: str = ""
    length: int = 0


@register
@dataclass(frozen=True)
class Blank(p.Plan):
    """In a habit's plan, an aspect of the value in the wording's slot of that name."""

    slot: str
    aspect: str = "value"


@register(tag="Wording")
@dataclass(frozen=True)
class HabitWording:
    parts: tuple[str, ...]
    """Words, and the names of slots, which are written `{1}`."""
    slots: dict[str, WordingSlot]
    asks: bool

    def __str__(self) -> str:
        shown = (f"{x[:-1]}:{self.slots[x].kind.split()[0]}}}" if x in self.slots else x for x in self.parts)
        return " ".join(shown)

    @property
    def anchor(self) -> str:
        """A key that every request of this wording has, by which it is looked up."""
        return anchor(max((part for part in self.parts if part not in self.slots), key=len, default=""))

    @property
    def has_names_side_by_side(self) -> bool:
        """Whether two names follow each other with no word to show where the first one ends."""
        names = [part in self.slots and self.slots[part].kind == "name" for part in self.parts]
        return any(first and second for first, second in pairwise(names))

    def fill(self, plan: p.Plan, request: RequestValues) -> p.Plan | None:
        """The plan with this request's values, if it is worded this way and can be read in only one."""
        values = self._only_reading(request)
        blanks = [node for node in p.walk(plan) if isinstance(node, Blank)]
        if values is None or any(blank.aspect not in values[blank.slot] for blank in blanks):
            return None
        return p.rewrite(plan, lambda x: p.Value(values[x.slot][x.aspect]) if isinstance(x, Blank) else x)

    def stretches(self, request: RequestValues) -> list[tuple[int, int]] | None:
        """Where the value of each slot starts and ends, in the order of the text."""
        values = self._only_reading(request)
        return None if values is None else [each["stretch"] for each in values.values()]

    def _only_reading(self, request: RequestValues) -> dict[str, dict[str, Any]] | None:
        readings = self._read(0, request.core.start, request) if len(request) <= HABIT_TOKENS else ()
        found = list(islice(readings, 2))
        return found[0] if len(found) == 1 else None

    def _read(self, index: int, at: int, request: RequestValues) -> Iterator[dict[str, dict[str, Any]]]:
        part = self.parts[index] if index < len(self.parts) else ""
        slot = self.slots.get(part)
        timed = slot is not None and slot.kind.startswith("time")  # "a week" and "the 5th" begin with fillers
        if slot is None or not (slot.kind == "prose" or any(s.start == at for s in request.sources if timed)):
            at = _past_fillers(request, at, part)
        if not part or at >= request.core.stop:
            if not part and request.skip(at, "polite") >= len(request) and not _hedges_from(request, at):
                yield {}
        elif slot is None:
            counted = index > 0 and self.slots.get(self.parts[index - 1]) == WordingSlot("number")
            if _same_word(part, _key(request, at), counted):
                yield from self._read(index + 1, at + 1, request)
        else:
            for end, values in _slot_values(slot, request, at, last=index + 1 == len(self.parts)):
                found = values | {"stretch": (at, end)}
                yield from ({part: found, **rest} for rest in self._read(index + 1, end, request))


def generalise(plan: p.Plan, request: RequestValues) -> tuple[HabitWording, p.Plan]:
    """Make a slot of each value of the plan that stands, once, in the request."""
    names: dict[tuple[int, int], str] = {}
    slots: dict[str, WordingSlot] = {}

    def blank(node: p.Plan) -> p.Plan:
        if not isinstance(node, p.Value):
            return node
        if isinstance(node.value, list):
            items = tuple(blank(p.Value(item)) for item in node.value)
            return p.Op("list", items) if any(isinstance(item, Blank) for item in items) else node
        places = {
            place: (slot, aspect) for place, slot, aspect in reversed(list(_places(node.value, request)))
        }
        if len(places) != 1 or (node.value in (0, 1) and sum(x == node for x in p.walk(plan)) > 1):
            return node  # which of them is meant cannot be told
        (((start, end), (slot, aspect)),) = places.items()
        if any(start < stop and begin < end and (begin, stop) != (start, end) for begin, stop in names):
            return node
        name = names.setdefault((start, end), f"{{{len(names) + 1}}}")
        return Blank(name, aspect) if slots.setdefault(name, slot) == slot else node

    general = p.rewrite(plan, blank)
    constants = [node.value for node in p.walk(general) if isinstance(node, p.Value)]
    if any(place[0] < end and start < place[1] for start, end in names for value in constants
           for place, *_ in _places(value, request)):  # fmt: skip
        names, slots, general = {}, {}, plan  # a constant would go stale when the slot beside it changed
    return _around(names, slots, request), general


def wording_of(request: RequestValues, spans: Iterable[tuple[int, int, str]]) -> HabitWording:
    """With a slot for each marked value. A time or a number is one whole, with its "on" or "at"."""
    names, slots = {}, {}
    for number, (start, end, _) in enumerate(spans, 1):
        sources = (
            s for s in request.sources if s.start <= start and end <= s.end and s.kind.startswith(_TYPED)
        )
        source = min(sources, key=lambda s: s.end - s.start, default=None)
        names[(source.start, source.end) if source else (start, end)] = name = f"{{{number}}}"
        slots[name] = _slot_of(source) if source else _text_slot(request, start, end)
    return _around(names, slots, request)


def _around(
    names: dict[tuple[int, int], str], slots: dict[str, WordingSlot], request: RequestValues
) -> HabitWording:
    inside = {at for start, end in names for at in range(start, end)}
    words = request.unplaced(inside, request.core.start, request.core.stop)
    parts = {at: _key(request, at) for at in words} | {start: name for (start, _), name in names.items()}
    return HabitWording(tuple(parts[at] for at in sorted(parts)), slots, request.asks)


def anchor(word: str) -> str:
    """The same for a word, its plural and its slips."""
    return "".join(sorted(set(word) - {"s"}))


def _places(value: Any, request: RequestValues) -> Iterator[tuple[tuple[int, int], WordingSlot, str]]:
    value = value.value if isinstance(value, Enum) else value
    core = request.core
    if isinstance(value, str):
        for start, end in request.stretches(value):
            if start in core and end <= core.stop:
                yield (start, end), _text_slot(request, start, end), "value"
        return
    for source in request.sources:
        for aspect, meant in source.values.items():
            if source.start in core and same(value, meant):
                one_day = aspect.endswith("date") and _is_one_day(source)
                yield (
                    (source.start, source.end),
                    WordingSlot(source.kind, "day") if one_day else _slot_of(source),
                    aspect,
                )


def _text_slot(request: RequestValues, start: int, end: int) -> WordingSlot:
    shape = _shape(request, start, end)
    prose = request.is_prose(start, end) and (end - start > 1 or not request.keys[start])
    return WordingSlot("prose", shape) if prose else WordingSlot("name", shape, end - start)


def _slot_of(source: ValueSource) -> WordingSlot:
    return WordingSlot(source.kind, type(source.values["value"]).__name__ if source.kind == "entity" else "")


def _is_one_day(source: ValueSource) -> bool:
    start, end = (source.values.get(f"likeliest {edge}") for edge in ("start", "end"))
    return source.kind == "time range" and bool(start and end and (end - start).days <= 1)


def _takes(slot: WordingSlot, source: ValueSource) -> bool:
    """What was learned for a day is not done for the first day of a week."""
    return _is_one_day(source) if slot == WordingSlot("time range", "day") else _slot_of(source) == slot


def _slot_values(
    slot: WordingSlot, request: RequestValues, at: int, last: bool
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Where a value for the slot that starts here can end, and its aspects."""
    stop = request.core.stop
    if slot.kind not in ("name", "prose"):
        yield from ((s.end, s.values) for s in request.sources if s.start == at and _takes(slot, s))
    elif request.tokens[at].kind == "quote":
        yield at + 1, {"value": request.words(at, at + 1)}
    elif slot.kind == "prose":
        unquoted = slot.shape != "quote" and request.is_prose(at, stop)
        if unquoted and not _hedges_from(request, at, [(at, stop)]) and not request.goes_on(at):
            yield stop, {"value": request.words(at, stop)}
    else:
        for end in [stop] if last else range(at + 1, stop):
            if _is_name(slot, request, at, end):
                yield end, {"value": request.words(at, end)}


def _is_name(slot: WordingSlot, request: RequestValues, start: int, end: int) -> bool:
    if start > request.core.start + 1 and request.is_filler(start - 1) and request.has_capital(start - 1):
        return False  # a "The" or a "Just" was passed over, and is part of the name
    shape = _shape(request, start, end)
    if shape == "lower" and slot.shape == "title" and request.after(start - 1, "article") == start > 0:
        return False  # "a friend" is no name, though "bo" may be one
    # Capitals show where a name ends. Without them a further word may be anything, so only one is allowed.
    room = 4 if shape == "title" else slot.length + (shape == slot.shape)
    if end - start > max(room, slot.length) or not (
        shape == slot.shape or {shape, slot.shape} == {"lower", "title"}
    ):
        return False
    if any(s.kind.startswith("time") and s.start < end and start < s.end for s in request.sources):
        return False
    return not has_grammar(request, start, end)


def _shape(request: RequestValues, start: int, end: int) -> str:
    tokens = [token for token in request.tokens[start:end] if token.kind != "mark"]
    kinds = {token.kind for token in tokens}
    if kinds != {"word"}:
        return " ".join(sorted(kinds))
    capitals = {request.text[token.start].isupper() for token in tokens}
    return "mixed" if len(capitals) > 1 else "title" if True in capitals else "lower"


def _hedges_from(request: RequestValues, at: int, prose: list[tuple[int, int]] | None = None) -> bool:
    return any(start >= at for start, _ in request.hedged(prose or ()))


def _key(request: RequestValues, at: int) -> str:
    return request.keys[at] or f'"{request.tokens[at].key}"'


def _past_fillers(request: RequestValues, at: int, wanted: str) -> int:
    while at < request.core.stop and request.is_filler(at) and request.keys[at] != wanted:
        at += 1
    return at


def _same_word(known: str, said: str, counted: bool) -> bool:
    """After a number, a word is `counted`, and may be singular or plural."""
    if known == said or (counted and known.removesuffix("s") == said.removesuffix("s")):
        return True
    return known.isalpha() and len(known) >= UNMISTAKABLE.swapped and is_slip(said, known, UNMISTAKABLE)
