"""Parse a text, and keep the longest time expressions that do not overlap."""

import inspect
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, tzinfo
from functools import cache
from pathlib import Path

from cogloop.text.numbers import narrow_lower
from cogloop.text.times import clocks, dates, portions, recurrences
from cogloop.text.times.chart import Edge, Grammar
from cogloop.text.times.days import Calendar
from cogloop.text.times.partial_time import PartialTime, resolve
from cogloop.text.times.values import Conventions, Length, Time, zone_named
from cogloop.text.times.words import Words
from cogloop.text.tokens import pieces
from cogloop.text.words import load_yaml

_DEFAULTS = Conventions()
_JOINS = frozenset({"between", "through"})
_DAY_WORDS = frozenset({"month", "weekday", "weekend", "day_shift", "unit", "part", "holiday", "season"})
_PRONOUN = re.compile(r"\b(?:first|second|third|\w+th|\d+\w\w|last|that|this|other) one $", re.IGNORECASE)
"""The "one" of "the first one to Friday" opens no range."""
_DAY_SIGNS = re.compile(r"\d[-/.]\d|(?:19|20)\d\d|\d(?:st|nd|rd|th)|night|[年月日号號天周週期晚]")


def find_times(
    text: str, now: datetime, conventions: Conventions = _DEFAULTS, ranges: bool = True
) -> list[Time]:
    """The time expressions in a text, in order. Without `ranges`, "from 2pm to 4pm" is two times."""
    calendar = Calendar(now, conventions)
    spans = list(_spans(text, calendar, ("phrase", "length", "anaphor"), frozenset() if ranges else _JOINS))
    anaphors = {start for start, _, edge in spans if edge.category == "anaphor"}
    times: list[Time] = []
    for span in _apart([span for span in spans if not span[2].weak and span[2].category != "anaphor"]):
        time = _time(text, calendar, *span)
        refers = "ends" not in time.stated and any(place in anaphors for place in range(time.start, time.end))
        times.append(_counted_from(times, time, conventions) if refers else time)
    return times


def may_name_a_day(text: str) -> bool:
    """A quick test that most prose fails, for callers with much text. It spares them `find_times`."""
    lower = narrow_lower(text)
    tokens = [piece[0] for piece in pieces(lower)]
    edges = (edge for start in range(len(tokens)) for edge in _grammar().look_up(tokens, start))
    return bool(_DAY_SIGNS.search(lower)) or any(edge.category in _DAY_WORDS for edge in edges)


def _counted_from(earlier: list[Time], time: Time, conventions: Conventions) -> Time:
    """ "The previous Monday" and "the following day" count from the day last mentioned."""
    anchor = next((t for t in reversed(earlier) if "day" in t.stated and t.readings), None)
    if anchor is None or not time.readings:
        return time
    back = (time.readings[0].start or time.now) < time.now
    start = anchor.unbounded.prefer("past" if back else "future").start
    again = start and read_time(time.text, start, conventions)
    return replace(again, start=time.start, end=time.end, now=time.now) if again else time


def read_time(text: str, now: datetime, conventions: Conventions = _DEFAULTS) -> Time | None:
    """The time in a text known to hold one, such as an answer to "when?". It may be just "4"."""
    calendar = Calendar(now, conventions)
    spans = list(_spans(text, calendar, ("phrase", "length")))
    best = max(spans, key=lambda span: (not span[2].weak, span[1] - span[0]), default=None)
    if best is None:
        return None
    covering = (span for span in spans if span[0] <= best[0] and best[1] <= span[1])
    return _time(text, calendar, *max([best, *covering], key=lambda span: span[1] - span[0]))


def find_zones(text: str, now: datetime) -> list[tuple[int, int, tzinfo]]:
    """The start, end and zone of each name such as "Berlin time" or "PST"."""
    calendar = Calendar(now, _DEFAULTS)
    spans = _apart([span for span in _spans(text, calendar, ("zone",)) if not span[2].weak])
    return [(start, end, zone_named(clocks.choose_zone(calendar, edge.value))) for start, end, edge in spans]


@cache
def _grammar() -> Grammar:
    names = ("common", "en", "en_rules", "zh", "zones", "holidays")
    paths = [Path(__file__).with_name(f"{name}.yaml") for name in names]
    actions = dict(
        member
        for module in (dates, portions, clocks, recurrences)
        for member in inspect.getmembers(module, inspect.isfunction)
    )
    return Grammar([load_yaml(path) for path in paths], actions)


def _spans(
    text: str, calendar: Calendar, categories: tuple[str, ...], without: frozenset[str] = frozenset()
) -> Iterator[tuple[int, int, Edge]]:
    words = Words(narrow_lower(text), _grammar())
    chart = _grammar().parse(words.edges, calendar, without)
    for (start, _), edges in zip(words.spans, chart, strict=False):
        for edge in (edge for category in categories for edge in edges.get(category, ())):
            end = words.spans[edge.end - 1][1]
            if words.is_whole(start, end) and not _PRONOUN.search(text, max(start - 12, 0), start + 4):
                yield start, end, edge


def _apart(spans: list[tuple[int, int, Edge]]) -> list[tuple[int, int, Edge]]:
    taken: set[int] = set()
    kept = []
    for start, end, edge in sorted(spans, key=lambda span: span[0] - span[1]):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            kept.append((start, end, edge))
    return sorted(kept, key=lambda span: span[0])


def _time(text: str, calendar: Calendar, start: int, end: int, edge: Edge) -> Time:
    time = Time(text[start:end], start, end, "range", calendar.now)
    if isinstance(edge.value, Length):
        return replace(time, kind="duration", length=edge.value)
    partial: PartialTime = edge.value
    try:
        readings, warning = resolve(calendar, partial)
    except (ValueError, OverflowError):  # It falls off an end of the calendar.
        readings, warning = [], None
    point = not partial.bound and bool(readings) and readings[0].start == readings[0].end
    return replace(
        time,
        kind="recurrence" if partial.rule else "point" if point else "range",
        readings=tuple(readings),
        stated=partial.stated,
        bound=partial.bound,
        length=partial.length,
        offset=partial.offset or (partial.days.counted if partial.days else None),
        rule=partial.rule,
        zone=partial.zone,
        warning=warning,
    )
