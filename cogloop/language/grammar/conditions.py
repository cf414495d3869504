"""Clauses that are true or false: there is such a thing, a thing is so, a measure passed a bound."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from cogloop.language import costs
from cogloop.language.grammar import clauses, fillers, series
from cogloop.language.grammar.chart import Chart, remembered
from cogloop.language.grammar.descriptions import combine, describe
from cogloop.language.grammar.meaning import (
    Bound,
    Constraint,
    Exists,
    Holds,
    Junction,
    Pronoun,
    Thing,
    When,
)
from cogloop.language.grammar.search import BEFORE, Part, Path, cheapest, paths
from cogloop.language.grammar.things import filler, modifiers, things
from cogloop.language.slots import Kind
from cogloop.text.words import NONE, inflected

State = tuple[frozenset[str], bool]
_A_WHILE = When(back="while")


@remembered
def tests(chart: Chart, at: int) -> list[Part]:
    """One condition, or several joined by the same word."""
    found = list(_atoms(chart, at))
    for first in _atoms(chart, at):
        for link in ("and", "or"):
            for start in chart.follow(first.end + (chart.key(first.end) == ","), link, "if?"):
                for rest in tests(chart, start):
                    if not isinstance(rest.value, Junction) or rest.value.either == (link == "or"):
                        junction = Junction((first.value, rest.value), link == "or")
                        found.append(
                            Part(at, rest.end, first.cost + rest.cost + costs.AMBIGUOUS, value=junction)
                        )
    return cheapest(found)


@remembered
def _atoms(chart: Chart, at: int) -> list[Part]:
    found = clauses.conditions(chart, at)
    for kind in chart.vocabulary.kinds:
        if kind.entity.amount:
            found += series.comparisons(chart, kind, at)
        elif kind.entity.source and not kind.entity.person:
            found += [
                *_existence(chart, kind, at),
                *_predications(chart, kind, at),
                *_dealings(chart, kind, at),
                *_field_values(chart, kind, at),
            ]
    return cheapest([*found, *_lapses(chart, at), *_tallies(chart, at)])


def _dealings(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """ "We have not called Ana this month": the verb is the marker of one of her dates."""
    starts = chart.follow(at, "be?", "there", "be?", "be?")
    dates = [s for s in kind.slots.values() if s.takes == "time" and s.name != kind.entity.time]
    for slot, negated in product(dates, (False, True)):
        verbs = chart.follow(chart.follow(starts, "not", "be?") if negated else starts, slot.markers)
        for start in chart.follow(verbs, "concerning?"):
            for subject in (*things(chart, kind, start), *_pronouns(chart, kind, start)):
                whens = [
                    p for begin in chart.follow(subject.end, "when?") for p in fillers.times(chart, begin)
                ]
                if chart.key(at - 1) == "since":  # "it is a week since we called her"
                    whens.append(Part(subject.end, subject.end, 0.0, value=_A_WHILE))
                for part in whens:
                    predicate = Thing(kind, constraints=(Constraint(slot, part.value),))
                    holds = Holds(subject.value, predicate, negated)
                    yield Part(at, part.end, subject.cost + part.cost + costs.SEARCH_CLAUSE, value=holds)


def _pronouns(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """They are likelier if such things have been spoken of."""
    lists = (
        inflected(kind.nouns),
        chart.names.get(kind, NONE),
        *(inflected(words) for words, _ in kind.terms),
    )
    spoken_of = any(chart.holds(words, 0, at) for words in lists)
    for words in ("it", "them", kind.pronouns):
        unheard = costs.UNLIKELY_PRONOUN if words == "it" else costs.UNHEARD_PRONOUN
        for end in chart.ends(at, words):
            pronoun = Pronoun(kind.slot, chart.between(at, end), at, plural=words == "them")
            yield Part(at, end, costs.AMBIGUOUS if spoken_of else unheard, value=pronoun)


def _tallies(chart: Chart, at: int) -> Iterator[Part]:
    """ "Count her tickets. If there are more than three, …": the bound is on what was counted."""
    for bound in (part for start in chart.follow(at, "tallying?") for part in fillers.bounds(chart, start)):
        starts = [start for place in range(at) for start in chart.ends(place, "count")]
        counted = [
            part for start in starts for kind in chart.vocabulary.kinds for part in things(chart, kind, start)
        ]
        whole = [
            part for part in counted if part.end < at and chart.is_break(chart.after(part.end, "asked_of"))
        ]
        if whole and not bound.value.percent:
            best = min(whole, key=lambda part: part.cost)
            yield Part(
                at,
                bound.end,
                bound.cost + costs.CLAUSE,
                value=Exists(replace(best.value, plural=True), bound=bound.value),
            )


def _lapses(chart: Chart, at: int) -> Iterator[Part]:
    """ "It has been over a week since we met", or the same after "I have not met her in a while"."""
    spans = [pair for start in chart.follow(at, "elapsed", "gt") for pair in chart.times.get(start, ())]
    for end, when in ((end, When((time,))) for end, time in spans if time.kind == "duration"):
        for part in _atoms(chart, end + 1) if chart.key(end) == "since" else ():
            if not part.value.negated and (test := _not_within(part.value, when, None)):
                yield Part(at, part.end, part.cost + costs.AMBIGUOUS, value=test)
        earlier = (part.value for start in range(at) for part in _atoms(chart, start) if part.end <= at)
        if test := next(filter(None, (_not_within(each, when, _A_WHILE) for each in earlier)), None):
            yield from (Part(at, stop, costs.CLAUSE, value=test) for stop in chart.follow(end, "since?"))


def _not_within(test: Any, span: When, said: When | None) -> Exists | Holds | None:
    """That it did not happen in a span, which takes the place of the time that was said."""
    if isinstance(test, Exists) and test.things.when == said:
        return Exists(replace(test.things, when=span), negated=True)
    if isinstance(test, Holds) and [c.value for c in test.predicate.constraints] == [_A_WHILE]:
        dated = (replace(test.predicate.constraints[0], value=span),)
        return Holds(test.subject, replace(test.predicate, constraints=dated), negated=True)
    return None


def _existence(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """ "Ana has no open tickets", "there are more than three", "I have not met Ben this week"."""
    start: State = (frozenset(), True)
    for path in paths(at, start, lambda place: _existence_parts(chart, kind, place), _existence_step):
        roles, dangling = path.state
        if dangling or not roles & {"things", "happens"} or not roles & {"be", "happens"}:
            continue
        thing = path.value("things") or Thing(kind, chart.between(at, path.end), at)
        if not roles & {"happens", "bound"} and _is_deed(thing, path):
            continue
        thing = describe(thing, path._replace(parts=tuple(path.values("modifier"))))
        if thing is None or thing.order:
            continue
        verbs = [chart.key(part.start) for part in path.parts if part.role == "happens"]
        if verbs and kind.entity.ahead and not verbs[0].endswith("ing"):
            thing = replace(thing, tense="past")
        owner = path.value("owner") or _partner(chart, thing, at, path.end)
        if owner is not None and kind.owner:
            thing = replace(thing, constraints=(*thing.constraints, Constraint(kind.owner, owner)))
        bound = path.value("bound") or path.value("more")
        if "more" in roles:
            if "than" not in roles or kind.owner is None:
                continue
            others = tuple(c for c in thing.constraints if c.slot is not kind.owner)
            rival = replace(thing, constraints=(*others, Constraint(kind.owner, path.value("than"))))
            bound = replace(bound, amount=rival)
        test: Exists | None = Exists(replace(thing, plural=True), "not" in roles, bound)
        if "last" in roles:
            test = _since_the_last(thing) if "happens" in roles and not roles & {"not", "bound"} else None
        if test:
            yield Part(at, path.end, path.cost + costs.SEARCH_CLAUSE, value=test)


def _partner(chart: Chart, thing: Thing, start: int, end: int) -> Pronoun | None:
    """ "I like to see Ana often. Did we meet last week?" is about her."""
    owner, we = thing.kind.owner, next((at for at in range(start, end) if chart.key(at) == "we"), None)
    if owner is None or we is None or any(c.slot is owner for c in thing.constraints):
        return None
    return Pronoun(owner, "we", we) if thing.kind.entity.ahead and chart.names_somebody(start) else None


def _is_deed(thing: Thing, path: Path) -> bool:
    """ "Ana has closed all her open tickets" does not say that she has closed ones."""
    valued = any(part.role.startswith("value") for part in path.values("modifier"))
    return (
        valued
        and bool(thing.every or thing.definite or thing.constraints)
        and path.parts[0].role != "modifier"
    )


def _since_the_last(thing: Thing) -> Exists | None:
    """ "I last met her before May" says that there has been no meeting since."""
    pieces = thing.when.pieces if thing.when else ()
    if not pieces:
        return None if thing.when else Exists(replace(thing, plural=True))
    if len(pieces) > 1 or pieces[0].bound not in ("before", "until"):
        return None
    since = replace(pieces[0], bound="starting" if pieces[0].bound == "before" else "after")
    return Exists(replace(thing, when=When((since,)), plural=True), negated=True)


def _existence_step(state: State, part: Part) -> State | None:
    roles, dangling = state
    role, said = part.role, bool(state[0] & {"things", "happens"})
    if role == "glue":
        return roles, dangling or not said
    if role == "be":
        return roles | {"be"}, dangling or not said
    if role == "modifier":
        placed = "happens" in roles or part.value.role == "when"
        valued = part.value.role.startswith("value") and not said  # "Ana has closed two tickets"
        return (roles, not placed) if placed or valued else None
    if role in roles or (role == "not" and "things" in roles) or (role == "than" and "more" not in roles):
        return None
    if role == "owner" and "things" in roles:
        return None
    return roles | {role}, role in ("not", "more")


@remembered
def _existence_parts(chart: Chart, kind: Kind, at: int) -> list[Part]:
    found = chart.parts(at, "be", "be") + chart.parts(at, "there", "glue") + chart.parts(at, "not", "not")
    found += chart.parts(at, "sometime", "be", costs.AMBIGUOUS) if kind.happens else []
    found += chart.parts(at, "count", "glue") + chart.parts(at, "partitive", "glue", costs.AMBIGUOUS)
    found += chart.parts(at, kind.happens, "happens")
    found += [] if kind.entity.ahead else chart.parts(at, "so_far", "be", costs.CERTAIN)
    if chart.follow(at, "last", kind.happens):
        found += chart.parts(at, "last", "last")
    found += [part._replace(role="bound") for part in fillers.bounds(chart, at) if not part.value.percent]
    found += chart.parts(at, "higher", "more", costs.AMBIGUOUS, Bound("gt"))
    found += chart.parts(at, "lower", "more", costs.AMBIGUOUS, Bound("lt"))
    for part in things(chart, kind, at):
        if not _guessed(chart, part):
            found.append(part._replace(role="things"))
    for part in modifiers(chart, kind, at):
        if part.side is not BEFORE and part.role.startswith(("when", "field", "value", "about")):
            found.append(Part(at, part.end, part.cost + costs.LINK, "modifier", part))
    if kind.owner:
        found += [part._replace(role="owner") for part in filler(chart, kind.owner, at, False)]
        for part in (
            part for start in chart.ends(at, "than") for part in filler(chart, kind.owner, start, True)
        ):
            found.append(Part(at, part.end, part.cost, "than", part.value))
    return found


def _guessed(chart: Chart, part: Part) -> bool:
    """With no noun, "there is no …" would be true of any words that the grammar does not know."""
    kind = part.value.kind
    nouns = [kind.nouns, kind.places, *(words for words, _ in kind.terms)]
    plural = part.value.plural and not chart.holds("ones", part.start, part.end)
    return not plural and not any(chart.holds(words, part.start, part.end) for words in nouns)


def _predications(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """ "My next meeting is with Ana", "it is not overdue"."""
    some = chart.ends(at, "existential")
    subjects = [part for part in things(chart, kind, at) if some or not part.value.plural or part.value.every]
    subjects += _pronouns(chart, kind, at)
    for subject in subjects:
        verbs = chart.follow(subject.end, "copula", "be?")
        if chart.follow(subject.end, "do?", "not?", "behaving"):
            verbs += chart.follow(subject.end, "do?")
        for begin, negated in _denied_or_not(chart, verbs):
            if isinstance(subject.value, Thing):
                exists = Exists(replace(subject.value, plural=True), negated)
                for end in (*chart.ends(begin, "existing"), *chart.ends(begin, kind.places)):
                    yield Part(at, end, subject.cost + costs.CLAUSE, value=exists)
            for part in things(chart, kind, begin, False):
                named = any(c.slot is kind.label for c in part.value.constraints)
                marked = kind.label and chart.ends(begin, kind.label.markers)
                owned = chart.holds("have", subject.end, begin) and chart.holds(
                    inflected(kind.nouns), begin, part.end
                )
                if not (part.value.vague or part.value.every or owned) and (marked or not named):
                    test = _said_of(chart, subject.value, part.value, negated, part.end)
                    yield Part(at, part.end, subject.cost + part.cost + costs.CLAUSE, value=test)


def _denied_or_not(chart: Chart, verbs: list[int]) -> list[tuple[int, bool]]:
    return [*((end, False) for end in verbs), *((end, True) for end in chart.follow(verbs, "not", "be?"))]


def _field_values(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """ "The deadline of that ticket is before May"."""
    for slot in kind.slots.values():
        starts = chart.follow(at, "be?", "article?", slot.nouns, "belonging")
        subjects = [p for s in starts for p in (*things(chart, kind, s), *_pronouns(chart, kind, s))]
        for end in (*chart.follow(at, "their", slot.nouns), *chart.follow(at, "its", slot.nouns)):
            subjects.append(Part(at, end, costs.PRONOUN, value=Pronoun(kind.slot, chart.key(at), at)))
        for subject in subjects:
            for begin, negated in _denied_or_not(chart, chart.follow(subject.end, "copula?", "be?")):
                gone = fillers.gone_by(chart, begin) if slot.takes == "time" else []
                for part in (*filler(chart, slot, begin, False), *gone):
                    predicate = Thing(kind, constraints=(Constraint(slot, part.value),))
                    holds = Holds(subject.value, predicate, negated)
                    yield Part(at, part.end, subject.cost + part.cost + costs.CLAUSE, value=holds)


def _said_of(chart: Chart, subject: Thing | Pronoun, predicate: Thing, negated: bool, end: int) -> Any:
    """ "If a ticket is late, close it" is about all that are."""
    if isinstance(subject, Pronoun) or not chart.ends(subject.at, "existential"):
        return Holds(subject, predicate, negated)
    more = Thing(subject.kind, without=(replace(predicate, plural=True),)) if negated else predicate
    return Exists(replace(combine(subject, more), plural=True, text=chart.between(subject.at, end)))
