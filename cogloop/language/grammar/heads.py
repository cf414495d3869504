"""The words of a noun phrase that say what kind of thing is meant, how many, and which in order."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cogloop.language import costs
from cogloop.language.grammar import fillers
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.meaning import Constraint, Order
from cogloop.language.grammar.search import AFTER, ANYWHERE, BEFORE, Part
from cogloop.language.slots import Kind
from cogloop.text.words import inflected, plurals


def heads(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    yield from chart.parts(at, kind.nouns, "head", costs.WORD, {}, BEFORE)
    yield from chart.parts(at, plurals(kind.nouns), "head", costs.WORD, {"plural": True}, BEFORE)
    yield from chart.parts(at, "one", "one", costs.AMBIGUOUS, {"anaphoric": True}, BEFORE)
    yield from chart.parts(at, "ones", "one", costs.AMBIGUOUS, {"plural": True, "anaphoric": True}, BEFORE)
    yield from chart.parts(at, "something", "one", costs.VAGUE, {}, BEFORE)
    unlikely = 0.0 if kind.entity.ahead else costs.UNUSUAL  # "clear everything on Friday" means the calendar
    yield from chart.parts(at, "everything", "one", costs.AMBIGUOUS + unlikely, {"plural": True}, BEFORE)
    yield from chart.parts(at, kind.places, "place", 0.0)
    if (label := kind.label) is None:
        return
    for end in chart.ends(at, chart.names.get(kind, frozenset())):
        name = " ".join(chart.keys[at:end]) if chart.kind(at) == "word" else chart.between(at, end)
        yield Part(at, end, costs.WORD, "name", Constraint(label, name), BEFORE)
        if not kind.entity.person:  # "our customer Acme"
            yield Part(at, end, costs.WORD, "topic", Constraint(label, name), AFTER)
        if not kind.entity.person and chart.ends(end, inflected(kind.nouns)):
            yield Part(at, end, costs.WORD, "topic", Constraint(label, name), BEFORE)
    if kind.entity.person and chart.kind(at) == "address":
        yield Part(at, at + 1, costs.WORD, "name", Constraint(label, chart.between(at, at + 1)), BEFORE)
    if kind.entity.verbatim:
        for part in (part for start in chart.ends(at, "who") for part in chart.open_words(start, True)):
            yield Part(at, part.end, part.cost * costs.DESCRIPTION_SHARE + costs.UNUSUAL, "head", {}, BEFORE)
    if label.takes != "text" or (kind.entity.person and not kind.headless):
        return
    for part in fillers.texts(chart, at, False):
        quoted = chart.kind(at) == "quote"
        if not kind.entity.person and chart.is_person(at, part.end) and chart.ends(part.end, "be"):
            continue  # the subject of "Ana has …" is Ana, not something that is named after her
        named = quoted or (chart.capitalised(at) and not chart.is_person(at, part.end))
        topic = Constraint(label, part.value, loose=not named)
        yield part._replace(
            role="quote" if quoted else "topic", value=topic, side=ANYWHERE if quoted else BEFORE
        )
        if not kind.entity.person and (chart.capitalised(at) or chart.kind(at) in ("number", "code")):
            yield Part(at, part.end, part.cost + costs.UNUSUAL, "topic", Constraint(label, part.value), AFTER)


def determiners(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    yield from chart.parts(at, "the", "det", costs.CERTAIN, {"definite": True}, BEFORE)
    yield from chart.parts(at, "these", "det", costs.CERTAIN, {"definite": True, "plural": True}, BEFORE)
    yield from chart.parts(at, "of_those", "det", costs.CERTAIN, {"anaphoric": True}, BEFORE)
    yield from chart.parts(at, "indefinite", "det", costs.WORD, {}, BEFORE)
    if kind.entity.person:
        return
    yield from chart.parts(at, "all", "every", costs.WORD, {"every": True}, BEFORE)
    for end, settings in _orders(chart, kind, at):
        yield Part(at, end, costs.WORD, "order", settings, BEFORE)
        if chart.key(end) == "of" and not chart.ends(end + 1, "them"):  # "the first of Ana's calls"
            yield Part(at, end + 1, costs.INDIRECT, "order", settings, BEFORE)
        for count in fillers.numbers(chart, end):
            if isinstance(count.value, int) and count.value > 0:
                limited = {**settings, "order": replace(settings["order"], limit=count.value)}
                yield Part(at, count.end, costs.AMBIGUOUS, "order", limited, BEFORE)
    if kind.entity.time:
        yield from chart.parts(at, "future", "tense", costs.WORD, {"tense": "future"})
        yield from chart.parts(at, "past", "tense", costs.WORD, {"tense": "past"})
    yield from _superlatives(chart, kind, at)


def _superlatives(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """ "With the latest deadline", "the longest"."""
    for slot in kind.slots.values():
        ranks = slot.takes in ("time", "duration", "number")
        for name in ("most", "least") if ranks or slot.most or slot.least else ():
            order = {"order": Order(slot.name, name == "most")}
            for end in chart.follow(at, "with", "article?", name, slot.nouns) if ranks else ():
                yield Part(at, end, costs.WORD, "order", order, AFTER)
            for end in chart.follow(at, "article?", getattr(slot, name)):
                yield Part(at, end, costs.COURTESY, "order", order)


def _orders(chart: Chart, kind: Kind, at: int) -> Iterator[tuple[int, dict[str, Any]]]:
    if not kind.entity.time:
        return
    yield from ((end, {"order": Order(None)}) for end in chart.ends(at, "first"))
    yield from ((end, {"order": Order(None, descending=True)}) for end in chart.ends(at, "last"))
    yield from ((end, {"order": Order(None), "tense": "future"}) for end in chart.ends(at, "next"))
    if at in chart.numbers and chart.numbers[at][1].ordinal and chart.numbers[at][1].value >= 2:
        end, number = chart.numbers[at]
        order = Order(None, offset=int(number.value) - 1)
        yield from ((stop, {"order": order}) for stop in chart.follow(end, "counter?"))
        for stop in chart.follow(end, "to?", "last"):
            yield stop, {"order": replace(order, descending=True)}
