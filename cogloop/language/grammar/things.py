"""Noun phrases. A phrase is a head with modifiers on either side, so both languages share one rule."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import product
from typing import Any

from cogloop.errors import InputError
from cogloop.language import costs
from cogloop.language.grammar import denials, fillers, relations, wellformed
from cogloop.language.grammar.chart import Chart, remembered
from cogloop.language.grammar.descriptions import describe
from cogloop.language.grammar.heads import determiners, heads
from cogloop.language.grammar.meaning import Constraint, FieldOf, Pronoun, Several, Thing
from cogloop.language.grammar.noun_rules import NounRules
from cogloop.language.grammar.search import AFTER, ANYWHERE, BEFORE, Part, Path, cheapest, paths
from cogloop.language.slots import GrammarSlot, Kind
from cogloop.text.words import Words, inflected, plurals


@remembered
def filler(chart: Chart, slot: GrammarSlot, at: int, marked: bool, derived: bool = True) -> list[Part]:
    """Whatever can stand in a slot from here, lists included. A `derived` filler is a field of something else."""
    if slot.pattern:
        return list(fillers.patterned(chart, slot.pattern, at))
    if slot.takes == "text":
        found = fillers.messages(chart, slot, at, marked) if slot.free else fillers.texts(chart, at, marked)
        return cheapest([*found, *(_derived(chart, slot, at) if derived else ())])
    if slot.takes == "time":
        return fillers.times(chart, at)
    if slot.takes in ("duration", "number"):
        return list((fillers.durations if slot.takes == "duration" else fillers.numbers)(chart, at))

    def member(start: int) -> list[Part]:
        placed = chart.ends(start, "placing") if start > at and slot.values else []
        found = [part for place in placed for part in fillers.values(chart, slot, place)]
        return found + _single(chart, slot, start) + (list(_derived(chart, slot, start)) if derived else [])

    return fillers.listed(chart, at, member)


@remembered
def _single(chart: Chart, slot: GrammarSlot, at: int) -> list[Part]:
    found = list(fillers.values(chart, slot, at))
    if slot.takes == "flag":
        return found
    for kind in slot.kinds:
        found += things(chart, kind, at)
    for end in chart.follow(at, "same", slot.nouns) if slot.values else ():  # "that board"
        found.append(
            Part(at, end, costs.AMBIGUOUS, value=Pronoun(slot, chart.between(at, end), at, named=True))
        )
    people = any(kind.entity.person for kind in slot.kinds)
    pronouns: list[Words | str] = ["it", "them", *(kind.pronouns for kind in slot.kinds)]
    for name in ["someone"] if people else pronouns:
        cost = costs.PRONOUN if isinstance(name, str) else costs.AMBIGUOUS
        for end in chart.ends(at, name):
            pronoun = Pronoun(slot, chart.between(at, end), at, plural=name == "them")
            found.append(Part(at, end, cost if slot.kinds else costs.UNLIKELY_PRONOUN, value=pronoun))
    return cheapest(found)


def _derived(chart: Chart, wanted: GrammarSlot, at: int) -> Iterator[Part]:
    for kind, slot in chart.vocabulary.fields_like(wanted):
        yield from fields(chart, kind, slot, at)


def fields(chart: Chart, kind: Kind, slot: GrammarSlot, at: int) -> list[Part]:
    """Phrases that name this field of some things of a kind, such as "its owner"."""
    return relations.fields(chart, _RULES, kind, slot, at)


@remembered
def things(chart: Chart, kind: Kind, at: int, headed: bool = True) -> list[Part]:
    """Descriptions of a kind that start here. Unless `headed`, modifiers alone will do: "the one with Ana"."""
    found = []
    start: wellformed.State = (frozenset() if headed else frozenset({"implied"}), True)
    for path in paths(at, start, lambda place: modifiers(chart, kind, place), wellformed.step):
        roles, dangling = path.state
        extra = 0.0 if not headed or roles & {"head", "name"} else wellformed.headless(kind, roles)
        chinese_ellipsis = not headed and chart.is_link(path.end - 1)
        if (
            path.parts
            and extra is not None
            and (not dangling or chinese_ellipsis)
            and wellformed.is_sound(chart, kind, path)
        ):
            guessed = extra >= costs.HEADLESS
            thing = describe(
                Thing(
                    kind,
                    chart.between(at, path.end),
                    at,
                    guessed=guessed,
                    anaphoric=roles == {"det", "order"},
                ),
                wellformed.compounded(chart, path),
            )
            if thing is not None and (doubt := wellformed.doubt(chart, thing, path)) is not None:
                found.append(Part(at, path.end, path.cost + extra + doubt, value=thing))
    return cheapest(found)


@remembered
def modifiers(chart: Chart, kind: Kind, at: int) -> list[Part]:
    if at >= len(chart):
        return []
    found = [*heads(chart, kind, at), *determiners(chart, kind, at), *restrictions(chart, kind, at)]
    found += [*denials.negations(chart, _RULES, kind, at), *denials.exceptions(chart, _RULES, kind, at)]
    found += _counted(chart, kind, at)
    if not kind.entity.verbatim:
        found += chart.parts(at, "relative", "glue", side=AFTER)
        found += chart.parts(at, "linking", "glue", costs.LINK, side=AFTER)
        found += chart.parts(at, "third_person", "again", costs.LINK, side=AFTER)
        found += chart.parts(
            at, "so_far", "adverb", costs.AMBIGUOUS if kind.entity.ahead else costs.WORD, side=AFTER
        )
        if chart.key(at) == "," and chart.ends(at + 1, "appending"):
            found.append(Part(at, at + 1, costs.UNUSUAL, "glue", side=AFTER))
    return cheapest(found + chart.parts(at, "link", "link", side=BEFORE))


def _counted(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """A number before any rank: "two latest", "three longest", "two most urgent"."""
    for count in (count for count in fillers.numbers(chart, at) if isinstance(count.value, int)):
        for part in modifiers(chart, kind, count.end):
            ranked = describe(Thing(kind), Path(at, 0.0, (part,), None))
            if ranked and ranked.order and not chart.ends(count.end, "article"):
                several = replace(ranked, order=replace(ranked.order, limit=count.value))
                yield Part(at, part.end, part.cost + costs.LINK, part.role, several, BEFORE)


@remembered
def restrictions(chart: Chart, kind: Kind, at: int) -> list[Part]:
    """The modifiers that say something of each thing, and so can be denied."""
    found = [part for slot in kind.slots.values() for part in _constraints(chart, kind, slot, at)]
    if kind.entity.time:
        for start in chart.follow(at, "when?"):
            for part in fillers.times(chart, start):
                side = ANYWHERE if start == at or chart.chinese(at) else AFTER
                found.append(Part(at, part.end, part.cost, "when", part.value, side))
                found += [
                    Part(at, end, part.cost, "when", part.value, BEFORE)
                    for end in chart.ends(part.end, "possessive")
                ]
    found += _owned_places(chart, kind, at)
    for index, (words, _) in enumerate(kind.terms):
        for plural, forms in ((False, words), (True, plurals(words))):
            for end in chart.ends(at, forms):
                meaning, is_noun = _term(chart, kind, index)[0][4]
                if is_noun:
                    found.append(
                        Part(
                            at,
                            end,
                            costs.CERTAIN,
                            "head",
                            replace(meaning, plural=plural or meaning.plural),
                            BEFORE,
                        )
                    )
                elif not plural:
                    found.append(Part(at, end, costs.CERTAIN, "term", meaning))
    return found


def _owned_places(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """ "In Ana's queue" gives an owner and a value."""
    starts = chart.ends(at, "placing")
    owners = (
        [p for start in starts for p in _constraints(chart, kind, kind.owner, start)] if kind.owner else []
    )
    for owner, slot in product((part for part in owners if part.role == "owner"), kind.slots.values()):
        for part in fillers.values(chart, slot, owner.end):
            both = Thing(kind, constraints=(owner.value, Constraint(slot, part.value)))
            yield Part(at, part.end, owner.cost + part.cost, "term", both, AFTER)


@remembered
def _term(chart: Chart, kind: Kind, index: int) -> list[Part]:
    """A defined word means what the grammar makes of its definition, today, with the terms before it."""
    definition = kind.terms[index][1]
    inner = Chart(definition, chart.vocabulary, chart.now, chart.conventions)
    for later in range(index, len(kind.terms)):
        inner.found[_term.__wrapped__, kind, later] = [Part(0, 0, 0, value=(Thing(kind), False))]  # type: ignore[attr-defined]
    whole = [part for part in things(inner, kind, 0, False) if part.end == len(inner)]
    if not whole:
        raise InputError(f"The grammar cannot read this definition for {kind.entity.name}: {definition}")
    return [whole[0]._replace(value=(whole[0].value, bool(inner.ends(0, inflected(kind.nouns)))))]


def _constraints(chart: Chart, kind: Kind, slot: GrammarSlot, at: int) -> Iterator[Part]:
    if slot.skill and not slot.markers:
        return
    role = "topic" if slot is kind.label else f"value {slot.name}" if slot.values else f"field {slot.name}"
    for part in marked(chart, slot, at, False):
        bare = slot.bare is not None or chart.chinese(at) or chart.chinese(part.end - 1)
        follows = part.role == "marked" and not chart.chinese(at) and not slot.values
        name = "about" if role == "topic" and part.role else role
        meaning = Constraint(slot, part.value)
        implied = _implied(chart, kind, part) if part.role == "after" else ()
        value = Thing(kind, constraints=(meaning, *implied)) if implied else meaning
        yield part._replace(role=name, value=value, side=ANYWHERE if bare and not follows else AFTER)
    if slot is kind.owner:
        owners = [(part.end, part.cost, part.value) for part in possessors(chart, slot, at)]
        owners += [
            (end, costs.INDIRECT, Pronoun(slot, chart.between(at, end), at))
            for end in chart.ends(at, "their")
        ]
        if chart.key(at) == "our" and kind.entity.ahead and chart.names_somebody(at):
            owners.append((at + 1, 0.0, Pronoun(slot, "our", at)))  # "Ana is ill, so cancel our meeting"
        joint = chart.ends(at, "together") + (chart.ends(at, "we_have") if chart.names_somebody(at) else [])
        for end in joint if kind.entity.ahead else ():
            yield Part(
                at, end, costs.WORD, role, Constraint(slot, Pronoun(slot, chart.between(at, end), at)), AFTER
            )
        role = role if chart.chinese(at) or chart.chinese(at + 1) else "owner"
        yield from (Part(at, end, cost, role, Constraint(slot, owner), BEFORE) for end, cost, owner in owners)
    if slot.takes in ("duration", "number"):
        yield from _comparisons(chart, slot, at)


def _implied(chart: Chart, kind: Kind, part: Part) -> tuple[Constraint, ...]:
    """The verb of "what Ana is working on" names a state as well as an owner."""
    return tuple(
        Constraint(slot, value)
        for slot in kind.slots.values()
        for value, words in slot.values.items()
        if any(part.end in chart.ends(at, words) for at in range(part.start + 1, part.end))
    )


def possessors(chart: Chart, slot: GrammarSlot, at: int) -> Iterator[Part]:
    for part in filler(chart, slot, at, False, False) if chart.holds("possessive", at + 1) else ():
        if not isinstance(part.value, Pronoun) or chart.chinese(at):
            yield from (part._replace(end=end) for end in chart.ends(part.end, "possessive"))
    for kind in slot.kinds:  # the apostrophe is often left out, and so is 的
        for end in filter(chart.chinese, chart.ends(at, chart.names.get(kind, frozenset()))):
            yield from (part._replace(cost=costs.WEAK) for part in things(chart, kind, at) if part.end == end)
        if chart.key(at).endswith("s") and (chart.key(at)[:-1],) in chart.names.get(kind, ()) and kind.label:
            name = chart.key(at)[:-1]
            yield Part(
                at, at + 1, costs.AMBIGUOUS, value=Thing(kind, name, at, (Constraint(kind.label, name),))
            )


def _comparisons(chart: Chart, slot: GrammarSlot, at: int) -> Iterator[Part]:
    timed = slot.takes == "duration"

    def compared(end: int, part: Part, amount: Any, test: str) -> Part:
        return Part(at, end, part.cost, f"value {slot.name}", Constraint(slot, amount, test), AFTER)

    named = chart.follow(at, "with?", "article?", slot.nouns, "is_or_of?")
    for start in (*named, *chart.ends(at, slot.markers), *([at] if timed else ())):
        for part in fillers.bounds(chart, start):
            if isinstance(part.value.amount, timedelta) == timed:
                yield compared(part.end, part, part.value.amount, part.value.test)
    for part in () if timed else fillers.bounds(chart, chart.after(at, "with")):
        for end in chart.ends(part.end, inflected(slot.nouns)):
            yield compared(end, part, part.value.amount, part.value.test)
    for test, words in (("gt", slot.more), ("lt", slot.less)):
        for part in (part for start in chart.ends(at, words) for part in filler(chart, slot, start, True)):
            yield compared(part.end, part, part.value, test)


@remembered
def marked(chart: Chart, slot: GrammarSlot, at: int, derived: bool = True) -> list[Part]:
    """A slot's filler with the words that say which slot it is for. The role is "marked", "after" or empty."""
    starts = set(chart.ends(at, slot.markers))
    if slot.nouns and not slot.plain:
        starts.update(chart.follow(at, "with?", "whose?", "new?", slot.nouns, "is_or_of?"))
    if slot.takes == "time":
        starts.update(chart.follow(starts, "when"))
    found = list(_self_evident(chart, slot, at))
    for start in sorted(starts):
        weak = 0.0
        if start in chart.ends(at, "weakly_to") and slot.plain:
            weak = costs.WEAK_MARKER
        elif start in chart.ends(at, "weakly_to") and slot.free and chart.kind(start) == "word":
            weak = costs.WEAK_MESSAGE_MARKER  # "with" opens a description more often than a message
        for part in filler(chart, slot, start + (chart.key(start) == ":" and not slot.free), True):
            found.append(Part(at, part.end, part.cost + costs.WORD + weak, "marked", part.value))
            closers = chart.ends(part.end, slot.after)
            if slot.kinds and chart.key(start - 1) == "of":  # "a ticket of Ana's"
                closers += chart.ends(part.end, "possessive")
            found += [found[-1]._replace(end=end) for end in closers]
    if slot.values and slot.takes != "flag" and not slot.plain:
        for part in (
            part for start in chart.ends(at, "placing") for part in filler(chart, slot, start, True)
        ):
            if _is_plain(part.value):
                found.append(Part(at, part.end, part.cost + costs.WORD, "marked", part.value))
    if slot.bare is not None or (slot.after and chart.holds(slot.after, at + 1)):
        for part in filler(chart, slot, at, False, derived):
            if slot.bare is not None and (
                slot.kinds or _is_plain(part.value) or not slot.values or slot.many
            ):
                found.append(Part(at, part.end, part.cost + slot.bare, "", part.value))
            found += [
                Part(at, end, part.cost + costs.WORD, "after", part.value)
                for end in chart.ends(part.end, slot.after)
            ]
    return cheapest(found)


def _self_evident(chart: Chart, slot: GrammarSlot, at: int) -> Iterator[Part]:
    """A phone number, or "a May deadline", shows its slot with no marker."""
    if slot.pattern:
        yield from (part._replace(cost=costs.UNUSUAL) for part in filler(chart, slot, at, False))
    if slot.takes == "text" and slot.after and chart.key(at) == "with" and chart.kind(at + 1) == "quote":
        for end in chart.ends(at + 2, slot.after):  # "with 'May' in the title"
            yield Part(at, end, costs.LINK, "marked", chart.tokens[at + 1].key)
    if slot.takes == "time" and slot.nouns and not slot.plain:
        for part in (
            part for start in chart.follow(at, "with?", "indefinite?") for part in fillers.times(chart, start)
        ):
            for end in chart.ends(part.end, slot.nouns):
                yield Part(at, end, part.cost + costs.LINK, "marked", part.value)


def _is_plain(value: Any) -> bool:
    members = value.members if isinstance(value, Several) else (value,)
    return not any(
        isinstance(member, Pronoun | FieldOf) and not getattr(member, "named", False) for member in members
    )


_RULES = NounRules(things, filler, marked, restrictions)
