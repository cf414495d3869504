"""Noun phrases that name a value by way of other things: "its owner", "whoever has the most tickets"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from cogloop.language import costs
from cogloop.language.grammar import fillers
from cogloop.language.grammar.chart import Chart, remembered
from cogloop.language.grammar.meaning import Constraint, FieldOf, Order, Ranked, Several, Thing
from cogloop.language.grammar.noun_rules import NounRules
from cogloop.language.grammar.search import Part, cheapest
from cogloop.language.slots import GrammarSlot, Kind
from cogloop.text.words import inflected, reduced

Owner = tuple[int, float, Thing | None]
"""Where the phrase ends, what it costs, and whose field is meant."""


@remembered
def fields(chart: Chart, rules: NounRules, kind: Kind, slot: GrammarSlot, at: int) -> list[Part]:
    nouns, personal = inflected(slot.nouns), bool(slot.kinds and slot.kinds[0].entity.person)
    if not personal and not chart.holds(nouns, at):
        return []
    named = chart.follow(at, "all?", "article?", "distinguishing?", nouns)
    someone = _someone(chart, slot, at)
    owners = [
        *_by_noun(chart, rules, kind, slot, at, named),
        *_by_verb(chart, rules, kind, slot, at, someone),
        *_by_dealing(chart, rules, kind, slot, at, someone),
    ]
    if slot.kinds:  # "the person it was with"
        heads = [*someone, *named, *chart.follow(at, "article", "people", "relative?")]
        owners += [(end, costs.AMBIGUOUS, None) for end in chart.follow(heads, "stranded", slot.markers)]
    found = [
        Part(at, end, cost, value=FieldOf(kind, slot, thing, chart.between(at, end), at))
        for end, cost, thing in owners
    ]
    return cheapest([*found, *_ranked(chart, rules, kind, slot, at, [*someone, *named])])


def _someone(chart: Chart, slot: GrammarSlot, at: int) -> list[int]:
    """ "Whoever", "everyone who", "which clerk", "the clerk who"."""
    if not slot.kinds:
        return []
    nouns = (slot.nouns, slot.kinds[0].nouns)
    articles = [*chart.ends(at, "the"), *chart.ends(at, "all")]
    called = [end for words in nouns for end in chart.follow(articles, words, "relative?")]
    return [*chart.follow(at, "who"), *chart.follow(at, "everyone"), *called]


def _by_noun(
    chart: Chart, rules: NounRules, kind: Kind, slot: GrammarSlot, at: int, named: list[int]
) -> Iterator[Owner]:
    """ "The sender", "its sender", "the sender of X", "X's sender"."""
    nouns = inflected(slot.nouns)
    if chart.follow(at, "all?", "article"):
        yield from ((end, costs.DISPLACED, None) for end in named)
    for end in (
        *chart.follow(at, "article", kind.nouns, "possessive?", nouns),
        *chart.follow(at, "its", nouns),
        *chart.follow(at, "their", nouns),
    ):
        yield end, costs.VAGUE, None
    for start in (*chart.follow(named, "of"), *chart.follow(at, "identical", nouns, "as")):
        yield from (
            (part.end, part.cost + costs.LINK, part.value) for part in rules.things(chart, kind, start)
        )
    for part in rules.things(chart, kind, at) if chart.holds(nouns, at + 1) and slot.takes != "text" else ():
        yield from (
            (end, part.cost + costs.LINK, part.value) for end in chart.follow(part.end, "possessive", nouns)
        )


def _by_verb(
    chart: Chart, rules: NounRules, kind: Kind, slot: GrammarSlot, at: int, someone: list[int]
) -> Iterator[Owner]:
    """ "Everyone who has X", "whoever sent it", "the person I am meeting", "who is X with"."""
    for scope in _scopes(chart, rules, kind, slot, at, someone):
        opened = chart.follow(scope.end, "relative?")
        having = chart.follow(opened, "with") if slot is kind.owner else []
        for start in {*chart.follow(opened, slot.after), *chart.follow(opened, reduced(slot.after)), *having}:
            some = bool(chart.ends(start, "indefinite"))  # "whoever has a late ticket" may have several
            for part in rules.things(chart, kind, start):
                narrowed = scope.value + part.value.constraints
                things = replace(part.value, constraints=narrowed, plural=some or part.value.plural)
                yield part.end, scope.cost + part.cost, things
    for start in chart.follow(someone, slot.after) + chart.follow(someone, reduced(slot.after)):
        pronouns = [end for name in ("it", "them", "someone") for end in chart.ends(start, name)]
        yield from ((end, costs.PRONOUN, None) for end in pronouns or [start] * bool(kind.happens))
    for start in chart.follow(someone, "copula"):
        for part in rules.things(chart, kind, start):
            for end in chart.ends(part.end, slot.markers):
                yield end, part.cost + costs.AMBIGUOUS, part.value
                for day in fillers.times(chart, end) if kind.entity.time and not part.value.when else ():
                    yield day.end, part.cost + costs.INDIRECT, replace(part.value, when=day.value)


def _by_dealing(
    chart: Chart, rules: NounRules, kind: Kind, slot: GrammarSlot, at: int, someone: list[int]
) -> Iterator[Owner]:
    """The verb stands for the noun: "everyone who wrote yesterday", "the last person who wrote about X"."""
    heads: list[tuple[int, Order | None]] = [(end, None) for end in someone]
    for name in ("first", "last"):
        ranked = chart.follow(someone, name) + chart.follow(at, "the", name, "people", "relative?")
        heads += [(end, Order(None, descending=name == "last")) for end in ranked]
    for head, order in heads if kind.happens and slot.kinds else ():
        for start in chart.ends(head, slot.after):
            if order:
                yield start, costs.UNUSUAL, Thing(kind, chart.between(at, start), at, order=order)
            about = kind.label and chart.ends(start, kind.label.markers)
            for part in rules.things(chart, kind, start, False):
                if about or part.value.order or part.value.when:
                    things = replace(part.value, order=order or part.value.order, plural=True)
                    yield part.end, part.cost + costs.AMBIGUOUS, things


def _ranked(
    chart: Chart, rules: NounRules, kind: Kind, slot: GrammarSlot, at: int, heads: list[int]
) -> Iterator[Part]:
    """ "Whoever has the most tickets". Between rivals a comparative will do: "who has more, Ana or Ben"."""
    names = [name for name in ("most", "least", "higher", "lower") if chart.holds(name, at)]
    for scope, name in product(_scopes(chart, rules, kind, slot, at, heads) if names else (), names):
        opened = chart.follow(scope.end, "relative?", "currently?")
        links = {*chart.follow(opened, slot.after), *chart.follow(opened, "with")}
        for verb in (verb for link in links for verb in _participles(chart, kind, link)):
            starts = chart.follow(verb.end, "article?", name)
            for part in (part for start in starts for part in rules.things(chart, kind, start)):
                later = _rivals(chart, rules, slot, part.end + 1) if chart.is_break(part.end) else []
                for rest in (Part(at, part.end, 0.0, value=()), *later):
                    limits = scope.value + verb.value + part.value.constraints + rest.value
                    if name in ("most", "least") or any(limit.slot is slot for limit in limits):
                        things, text = replace(part.value, constraints=limits), chart.between(at, rest.end)
                        ranked = Ranked(slot, things, name in ("most", "higher"), text, at)
                        yield Part(
                            at, rest.end, scope.cost + part.cost + rest.cost - costs.WORD, value=ranked
                        )


def _rivals(chart: Chart, rules: NounRules, slot: GrammarSlot, at: int) -> list[Part]:
    lists = (part for part in rules.filler(chart, slot, at, False) if isinstance(part.value, Several))
    return [part._replace(value=(Constraint(slot, part.value),)) for part in lists]


def _participles(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """The "closed" of "whoever has closed the most tickets", or nothing."""
    yield Part(at, at, 0.0, value=())
    for slot in kind.slots.values():
        for part in fillers.values(chart, slot, at):
            yield part._replace(value=(Constraint(slot, part.value),))


def _scopes(
    chart: Chart, rules: NounRules, kind: Kind, slot: GrammarSlot, at: int, heads: list[int]
) -> Iterator[Part]:
    """What is said of the person narrows the things: "whoever on board B has the fewest tickets"."""
    heads = [*heads, *(end for person in slot.kinds for end in chart.follow(heads, person.places))]
    yield from (Part(at, end, 0.0, value=()) for end in heads)
    yield from (part for end in chart.follow(heads, "partitive") for part in _rivals(chart, rules, slot, end))
    for other in (other for other in kind.slots.values() if other.values and slot.kinds):
        for part in (part for end in heads for part in rules.marked(chart, other, end, False)):
            yield part._replace(value=(Constraint(other, part.value),))
        for part in fillers.values(chart, other, at):
            for end in (*chart.ends(part.end, slot.kinds[0].nouns), *chart.ends(part.end, slot.nouns)):
                yield part._replace(end=end, value=(Constraint(other, part.value),))
