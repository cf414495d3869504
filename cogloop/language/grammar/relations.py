"""Noun phrases that name a value by way of other things: "its owner", "whoever has the most tickets"."""

from collections.abc import Iterator
from dataclasses import replace

from cogloop.language.grammar import things as phrases
from cogloop.language.grammar.chart import Chart, remembered
from cogloop.language.grammar.meaning import FieldOf, Ranked, Thing
from cogloop.language.grammar.search import Part, cheapest
from cogloop.language.slots import Kind, Slot
from cogloop.language.words import inflected

Owner = tuple[int, float, Thing | None]
"""Where the phrase ends, what it costs, and whose field is meant."""


@remembered
def fields(chart: Chart, kind: Kind, slot: Slot, at: int) -> list[Part]:
    nouns, personal = inflected(slot.nouns), bool(slot.kinds and slot.kinds[0].entity.person)
    if not personal and not chart.holds(nouns, at):
        return []
    named = chart.follow(at, "all?", "article?", nouns)
    someone = chart.follow(at, "who") + chart.follow(at, "everyone") if slot.kinds else []
    links = chart.follow(someone, slot.after) + (chart.follow(someone, "with") if slot is kind.owner else [])
    owners = [*_by_noun(chart, kind, slot, at, named), *_by_verb(chart, kind, links)]
    if slot.kinds:  # "the person it was with"
        heads = [*someone, *named, *chart.follow(at, "article", "people", "relative?")]
        owners += [(end, 0.3, None) for end in chart.follow(heads, "stranded", slot.markers)]
    found = [
        Part(at, end, cost, value=FieldOf(kind, slot, thing, chart.between(at, end), at))
        for end, cost, thing in owners
    ]
    links += chart.follow(named, "relative?", "with")
    return cheapest([*found, *_ranked(chart, kind, slot, at, links)])


def _by_noun(chart: Chart, kind: Kind, slot: Slot, at: int, named: list[int]) -> Iterator[Owner]:
    """ "The sender", "its sender", "the sender of X", "X's sender"."""
    nouns = inflected(slot.nouns)
    if chart.follow(at, "all?", "article"):
        yield from ((end, 1.0, None) for end in named)
    for end in (
        *chart.follow(at, "article", kind.nouns, "possessive?", nouns),
        *chart.follow(at, "its", nouns),
    ):
        yield end, 0.6, None
    for start in chart.follow(named, "of"):
        yield from ((part.end, part.cost + 0.2, part.value) for part in phrases.things(chart, kind, start))
    for part in (
        phrases.things(chart, kind, at) if chart.holds(nouns, at + 1) and slot.takes != "text" else ()
    ):
        yield from ((end, part.cost + 0.2, part.value) for end in chart.follow(part.end, "possessive", nouns))


def _by_verb(chart: Chart, kind: Kind, links: list[int]) -> Iterator[Owner]:
    """ "Everyone who has X", "whoever sent it"."""
    for start in links:
        yield from ((part.end, part.cost, part.value) for part in phrases.things(chart, kind, start))
        for part in phrases.things(chart, kind, start, False):  # "everyone who wrote yesterday"
            if part.value.when and (chart.ends(start, "when") or start in chart.times):
                yield part.end, part.cost + 0.3, replace(part.value, plural=True)
        for name in ("it", "them", "someone"):
            yield from ((end, 0.5, None) for end in chart.ends(start, name))


def _ranked(chart: Chart, kind: Kind, slot: Slot, at: int, links: list[int]) -> Iterator[Part]:
    for name in ("most", "least"):
        for start in chart.follow(links, "article?", name):
            for part in phrases.things(chart, kind, start):
                ranked = Ranked(slot, part.value, name == "most", chart.between(at, part.end), at)
                yield Part(at, part.end, part.cost - 0.1, value=ranked)
