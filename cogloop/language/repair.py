"""Corrections and follow-ups: "no, I meant Ana", "what about Friday?". The last request is read again, mended."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cogloop.language.discourse import Discourse
from cogloop.language.grammar import fillers
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.things import things
from cogloop.language.slots import Kind
from cogloop.language.surface import Surface
from cogloop.language.wording import phrase


@dataclass
class LastTurn:
    chart: Chart
    told: str = ""
    """The statement, if the turn told a fact."""
    acted: bool = False
    unheard: str = ""
    """The text, if it seemed to change the request before it, and has not been carried out."""


def repaired(chart: Chart, last: LastTurn, discourse: Discourse, language: str) -> str | None:
    """The last request with the part that this fragment replaces; None if it is no such fragment."""
    start, end = _fragment(chart)
    cued = (
        chart.holds("correcting", 0, start)
        or chart.holds("correcting", end)
        or chart.holds("other", start, end)
    )
    mistaken = chart.holds("mistaken", 0, start + 1) or chart.holds("mistaken", end)
    if start >= end or not cued or (last.acted and not mistaken):
        return None
    if any(
        part.end == end and part.value.pieces
        for begin in (*chart.follow(start, "when?"), start - 1)  # "about Friday" is read as one time
        for part in fillers.times(chart, begin)
    ):
        if last.acted:
            return phrase(language, "correct time", what=chart.between(start, end))
        return _with_time(chart, start, end, last)
    for kind in (kind for kind in chart.vocabulary.kinds if kind.entity.person):
        old = next(_names(last.chart, kind), None) or _pronoun(last.chart)
        if old and (name := _person(chart, start, end, kind, last.chart.between(*old), discourse)):
            return _spliced(last.chart, old, name)
    return None


def _fragment(chart: Chart) -> tuple[int, int]:
    start = 0
    while True:
        following = start + 1 if chart.is_break(start) else chart.after(start, "correcting", "polite")
        if following == start or (
            chart.after(start, "the") >= following and chart.after(start, "the") > start + 1
        ):
            break
        start = following
    for at in range(start, len(chart)) if chart.holds("mistaken", 0, start) else ():
        if chart.ends_sentence(at) and at + 1 < (again := chart.after(at + 1, "correcting")) < len(chart):
            start = again  # "Sorry, long day. I meant Ben"
    for at in range(start, len(chart)):  # "not Ana, Ben"
        if (
            chart.is_break(at)
            and at + 1 < len(chart)
            and chart.holds("contrast", max(start - 2, 0), start + 1)
        ):
            start = chart.skip(at, "correcting")
            break
    end = next((at for at in range(start + 1, len(chart)) if _is_tail(chart, at)), len(chart))
    return start, end


def _is_tail(chart: Chart, at: int) -> bool:
    rest = chart.skip(at, "polite", "correcting", "possessive")
    return rest == len(chart) or (chart.is_break(at) and bool(chart.ends(at + 1, "contrast")))


def _names(chart: Chart, kind: Kind) -> Iterator[tuple[int, int]]:
    for at in range(len(chart)):
        yield from ((at, end) for end in chart.ends(at, chart.names.get(kind, frozenset()))[-1:])


def _pronoun(chart: Chart) -> tuple[int, int] | None:
    return next(chart.find("their", "someone"), None)


def _spliced(chart: Chart, span: tuple[int, int], words: str) -> str:
    return chart.text[: chart.tokens[span[0]].start] + words + chart.text[chart.tokens[span[1] - 1].end :]


def _person(chart: Chart, start: int, end: int, kind: Kind, before: str, discourse: Discourse) -> str | None:
    lookup = kind.entity.lookup
    other = max(chart.follow(start, "article?", "other"), default=start)
    words = "" if end in chart.ends(other, "one") else chart.between(other, end)
    if other == start and not any(part.end == end for part in things(chart, kind, start)):
        return None
    if lookup is None:
        return words if other == start and chart.ends(start, chart.names.get(kind, frozenset())) else None
    earlier = list(lookup(before))
    namesakes = [person for part in _name_parts(before) for person in lookup(part)]
    if other == start:
        found = list(lookup(words))
        found = [person for person in found if [person] != earlier] or found
        narrower = [person for person in found if person in namesakes]
        found = narrower if len(found) > 1 and narrower else found
        return _label(kind, found[0]) if len(found) == 1 else words if found else None
    wrong = earlier if len(earlier) == 1 else discourse.focus([kind])
    found = [p for p in (list(lookup(words)) if words else []) or namesakes if p not in wrong]
    labels = {_label(kind, person) for person in found}
    return labels.pop() if len(labels) == 1 else words or None


def _name_parts(name: str) -> list[str]:
    if name.isascii():
        return name.split()[:1]
    return [phrase("zh", "surnamed", name=name[Surface(name).after(0, "familiar") :][:1])]


def _label(kind: Kind, person: Any) -> str:
    return str(getattr(person, kind.entity.label, None) or getattr(person, "name", person))


def _with_time(chart: Chart, start: int, end: int, last: LastTurn) -> str:
    old, words = last.chart, chart.between(start, end)
    spans = [
        (at, part.end, part.value)
        for at in range(len(old))
        for part in fillers.times(old, at)
        if part.value.pieces
    ]
    if not spans:
        return f"{old.text.rstrip('?？.。')} {words}"
    first, stop, when = max(spans, key=lambda span: (span[1], -span[0]))
    new = next((time for at in range(start - 1, end) for _, time in chart.times.get(at, ())), None)
    said = when.pieces[0]
    if (
        new
        and new.options
        and said.options
        and "clock" in said.stated
        and (moment := said.prefer("future").start)
    ):
        point = new.on(moment)  # "4pm" keeps the day that was said, and "Friday" the hour
        if point.start and point.start == point.end:
            words = f" {point.start:%Y-%m-%d} at {point.start:%I:%M %p} "
    elif new and "day" in said.stated and "day" not in new.stated and new.stated & {"clock", "part"}:
        return _spliced(old, (first, stop), f"{said.prefer('future').first_day} {words} ")
    return _spliced(old, (first, stop), words)
