"""Requests to show things, count them, or give a field or a figure of them."""

from collections.abc import Iterator
from dataclasses import replace

from cogloop.language import costs
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.clauses import commands
from cogloop.language.grammar.meaning import Lookup
from cogloop.language.grammar.search import Part
from cogloop.language.grammar.series import measures
from cogloop.language.grammar.things import fields, things
from cogloop.language.slots import Kind


def queries(chart: Chart, at: int) -> Iterator[Part]:
    shown = chart.follow(at, "show") + (chart.ends(at, "taking") if chart.holds("resume", at) else [])
    openings = [(start, "show") for start in shown]
    openings += [(start, "count") for start in chart.follow([at, *shown], "count")]
    for kind in chart.vocabulary.kinds:
        if kind.entity.amount:
            for part in (part for start, _ in openings for part in measures(chart, kind, start)):
                yield Part(
                    at, part.end, part.cost + costs.QUERY, "query", Lookup(part.value, kind=kind, at=at)
                )
        elif kind.entity.source or (kind.entity.resolve and chart.holds("resume", at)):
            yield from _leading(chart, kind, at)
            yield from _of_things(chart, kind, at, openings)
            yield from _of_fields(chart, kind, at, shown)


def _leading(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """Words that pick out what a later request is about: "When is X? Move it", "For each X, tell the owner"."""
    found = [part for start in chart.ends(at, "when_is") for part in things(chart, kind, start)]
    for part in (part for start in chart.ends(at, "for_each") for part in things(chart, kind, start)):
        if part.value.bulk and chart.key(part.end) in (",", ":"):
            found.append(part)
    for part in (part for start in chart.ends(at, "which_of") for part in things(chart, kind, start)):
        if part.value.order:  # "which of her tickets is the oldest" means one
            found.append(part._replace(value=replace(part.value, plural=False)))
    for part in found:
        following = chart.skip(part.end, "polite", "join")
        asks = chart.ends(following, "if") or commands(chart, following)
        if chart.is_break(part.end) and not part.value.vague and asks:
            yield Part(at, part.end, part.cost + costs.QUERY, "query", Lookup(part.value))


def _of_things(chart: Chart, kind: Kind, at: int, openings: list[tuple[int, str]]) -> Iterator[Part]:
    for start, how in openings:
        for part in things(chart, kind, start):
            for end in chart.follow(part.end, "asked_of?"):
                yield Part(at, end, part.cost + costs.QUERY, "query", Lookup(part.value, how))
    for part in things(chart, kind, at) if chart.chinese(at) else ():
        for how, name in (("show", "show_end"), ("count", "count")):
            for end in chart.ends(part.end, name):
                yield Part(at, end, part.cost + costs.QUERY, "query", Lookup(part.value, how))


def _of_fields(chart: Chart, kind: Kind, at: int, shown: list[int]) -> Iterator[Part]:
    plain = [(start, "show") for start in (*shown, at)]
    totals = [(start, how) for how in ("total", "mean") for start in chart.follow(shown, "article?", how)]
    for slot in kind.slots.values():
        for start, how in plain + (totals if slot.takes in ("number", "duration") else []):
            for part in fields(chart, kind, slot, start):
                if start > at or chart.ends(at, "asking") or chart.ends(part.end, "show_end"):
                    end = chart.after(part.end, "show_end")
                    yield Part(at, end, part.cost + costs.QUERY, "query", Lookup(part.value, how))
