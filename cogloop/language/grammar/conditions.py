"""Clauses that are true or false: there is such a thing, a thing is so, a measure passed a bound."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any

from cogloop.language.grammar import clauses, fillers
from cogloop.language.grammar.chart import Chart, remembered
from cogloop.language.grammar.descriptions import combine, describe
from cogloop.language.grammar.meaning import (
    Bound,
    Comparison,
    Constraint,
    Exists,
    Holds,
    Junction,
    Measure,
    Pronoun,
    Thing,
    When,
)
from cogloop.language.grammar.search import Part, Path, cheapest, paths
from cogloop.language.grammar.things import filler, modifiers, things
from cogloop.language.slots import Kind

State = tuple[frozenset[str], bool]
_HOW = ("total", "mean", "sometime", "always", "rose", "fell", "growth")
_CROSSINGS = (("passes", "gt"), ("reaches", "ge"), ("sinks", "lt"))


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
                        found.append(Part(at, rest.end, first.cost + rest.cost + 0.3, value=junction))
    return cheapest(found)


@remembered
def _atoms(chart: Chart, at: int) -> list[Part]:
    found = clauses.conditions(chart, at)
    for kind in chart.vocabulary.kinds:
        if kind.entity.amount:
            found += _comparisons(chart, kind, at)
        elif kind.entity.source and not kind.entity.person:
            found += [
                *_existence(chart, kind, at),
                *_predications(chart, kind, at),
                *_dealings(chart, kind, at),
            ]
    return cheapest([*found, *_lapses(chart, at), *_tallies(chart, at)])


def _dealings(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """ "We have not called Ana this month": the verb is the marker of one of her dates."""
    starts = chart.follow(at, "be?", "there", "be?", "be?")
    for slot in (
        slot for slot in kind.slots.values() if slot.takes == "time" and slot.name != kind.entity.time
    ):
        for negated in (False, True):
            for start in chart.follow(
                chart.follow(starts, "not", "be?") if negated else starts, slot.markers, "concerning?"
            ):
                for subject in things(chart, kind, start):
                    for part in (
                        p for begin in chart.follow(subject.end, "when?") for p in fillers.times(chart, begin)
                    ):
                        predicate = Thing(kind, constraints=(Constraint(slot, part.value),))
                        holds = Holds(subject.value, predicate, negated)
                        yield Part(at, part.end, subject.cost + part.cost + 1.2, value=holds)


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
                bound.cost + 1,
                value=Exists(replace(best.value, plural=True), bound=bound.value),
            )


def _lapses(chart: Chart, at: int) -> Iterator[Part]:
    """ "I have not met her in a while. If it has been over a week, …": the span takes the place of "a while"."""
    spans = [pair for start in chart.follow(at, "elapsed", "gt") for pair in chart.times.get(start, ())]
    for end, time in (pair for pair in spans if pair[1].kind == "duration"):
        when, vague = When((time,)), When(back="while")
        for test in (part.value for start in range(at) for part in _atoms(chart, start) if part.end <= at):
            if isinstance(test, Exists) and test.things.when == vague:
                test = Exists(replace(test.things, when=when), negated=True)
            elif isinstance(test, Holds) and [c.value for c in test.predicate.constraints] == [vague]:
                dated = (replace(test.predicate.constraints[0], value=when),)
                test = Holds(test.subject, replace(test.predicate, constraints=dated), negated=True)
            else:
                continue
            yield from (Part(at, stop, 1.0, value=test) for stop in chart.follow(end, "since?"))
            break


def _existence(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """ "Ana has no open tickets", "there are more than three", "I have not met Ben this week"."""
    start: State = (frozenset(), True)
    for path in paths(at, start, lambda place: _existence_parts(chart, kind, place), _existence_step):
        roles, dangling = path.state
        if dangling or not roles & {"things", "happens"} or not roles & {"be", "happens"}:
            continue
        thing = path.value("=things") or Thing(kind, chart.between(at, path.end), at)
        thing = describe(thing, path._replace(parts=tuple(path.values("=modifier"))))
        if thing is None or thing.order:
            continue
        verbs = [chart.key(part.start) for part in path.parts if part.role == "=happens"]
        if verbs and kind.entity.ahead and not verbs[0].endswith("ing"):
            thing = replace(thing, tense="past")
        if (owner := path.value("=owner")) is not None and kind.owner:
            thing = replace(thing, constraints=(*thing.constraints, Constraint(kind.owner, owner)))
        bound = path.value("=bound") or path.value("=more")
        if "more" in roles:
            if "than" not in roles or kind.owner is None:
                continue
            others = tuple(c for c in thing.constraints if c.slot is not kind.owner)
            rival = replace(thing, constraints=(*others, Constraint(kind.owner, path.value("=than"))))
            bound = replace(bound, amount=rival)
        yield Part(
            at, path.end, path.cost + 1.2, value=Exists(replace(thing, plural=True), "not" in roles, bound)
        )


def _existence_step(state: State, part: Part) -> State | None:
    roles, dangling = state
    role, said = part.role[1:], bool(state[0] & {"things", "happens"})
    if role == "glue":
        return roles, dangling or not said
    if role == "be":
        return roles | {"be"}, dangling or not said
    if role == "modifier":
        return (roles, False) if "happens" in roles or part.value.role[1:] == "when" else None
    if role in roles or (role == "not" and "things" in roles) or (role == "than" and "more" not in roles):
        return None
    if role == "owner" and "things" in roles:
        return None
    return roles | {role}, role in ("not", "more")


@remembered
def _existence_parts(chart: Chart, kind: Kind, at: int) -> list[Part]:
    found = chart.parts(at, "be", "=be") + chart.parts(at, "there", "=glue") + chart.parts(at, "not", "=not")
    found += chart.parts(at, "count", "=glue") + chart.parts(at, "partitive", "=glue", 0.3)
    found += chart.parts(at, kind.happens, "=happens")
    found += [part._replace(role="=bound") for part in fillers.bounds(chart, at) if not part.value.percent]
    found += chart.parts(at, "higher", "=more", 0.3, Bound("gt")) + chart.parts(
        at, "lower", "=more", 0.3, Bound("lt")
    )
    for part in things(chart, kind, at):
        if not _guessed(chart, part):
            found.append(part._replace(role="=things"))
    for part in modifiers(chart, kind, at):
        if part.role[0] != "<" and part.role[1:].startswith(("when", "field", "value", "about")):
            found.append(Part(at, part.end, part.cost + 0.2, "=modifier", part))
    if kind.owner:
        found += [part._replace(role="=owner") for part in filler(chart, kind.owner, at, False)]
        for part in (
            part for start in chart.ends(at, "than") for part in filler(chart, kind.owner, start, True)
        ):
            found.append(Part(at, part.end, part.cost, "=than", part.value))
    return found


def _guessed(chart: Chart, part: Part) -> bool:
    """With no noun, "there is no …" would be true of any words that the grammar does not know."""
    kind = part.value.kind
    nouns = [kind.nouns, kind.places, *(words for words, _ in kind.terms)]
    plural = part.value.plural and not chart.holds("ones", part.start, part.end)
    return not plural and not any(chart.holds(words, part.start, part.end) for words in nouns)


def _predications(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """ "My next meeting is with Ana", "it is not overdue"."""
    slot = kind.slot
    subjects = [part for part in things(chart, kind, at) if not part.value.plural or part.value.every]
    subjects += [
        Part(at, end, 1.0, value=Pronoun(slot, chart.between(at, end), at)) for end in chart.ends(at, "it")
    ]
    for subject in subjects:
        if chart.key(at) == "any":
            return
        for end in (
            chart.follow(subject.end, "copula", "be?", "existing") if isinstance(subject.value, Thing) else ()
        ):
            yield Part(at, end, subject.cost + 1, value=Exists(replace(subject.value, plural=True)))
        for start in chart.follow(subject.end, "copula", "be?"):
            denials = [(end, True) for end in chart.follow(start, "not", "be?")]
            for begin, negated in ((start, False), *denials):
                for part in things(chart, kind, begin, False):
                    named = any(c.slot is kind.label for c in part.value.constraints)
                    marked = kind.label and chart.ends(begin, kind.label.markers)
                    if not part.value.vague and (marked or not named):
                        test = _said_of(chart, subject.value, part.value, negated, part.end)
                        yield Part(at, part.end, subject.cost + part.cost + 1, value=test)


def _said_of(chart: Chart, subject: Thing | Pronoun, predicate: Thing, negated: bool, end: int) -> Any:
    """ "If a ticket is late, close it" is about all that are."""
    if isinstance(subject, Pronoun) or not chart.ends(subject.at, "indefinite"):
        return Holds(subject, predicate, negated)
    more = Thing(subject.kind, without=(replace(predicate, plural=True),)) if negated else predicate
    return Exists(replace(combine(subject, more), plural=True, text=chart.between(subject.at, end)))


def _comparisons(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    start: State = (frozenset(), True)
    for path in paths(at, start, lambda place: _series_parts(chart, kind, place), _series_step):
        roles, dangling = path.state
        if not dangling and "name" in roles and (comparison := _comparison(kind, path, at)):
            yield Part(at, path.end, path.cost + 1, value=comparison)


def measures(chart: Chart, kind: Kind, at: int) -> Iterator[Part]:
    """ "Total visits last week", as the subject of a question."""
    start: State = (frozenset(), True)
    for path in paths(at, start, lambda place: _series_parts(chart, kind, place), _series_step):
        plain = all(part.role in ("name", "when", "how", "glue") for part in path.parts)
        if (
            plain
            and "name" in path.state[0]
            and (measure := _measure(path))
            and measure.how not in ("sometime", "always")
        ):
            yield Part(at, path.end, path.cost, value=measure)


def _series_step(state: State, part: Part) -> State | None:
    """What follows "than" describes the second measure."""
    roles, _ = state
    if part.role == "glue":
        return roles, True
    second = "than" in roles and part.role in ("name", "when", "how")
    role = f"second {part.role}" if second else "how " + part.value if part.role == "how" else part.role
    if role in roles:
        return None
    return roles | {role}, role in ("than", "not")


@remembered
def _series_parts(chart: Chart, kind: Kind, at: int) -> list[Part]:
    assert kind.label
    found = (
        chart.parts(at, "measure", "glue")
        + chart.parts(at, "not", "not")
        + chart.parts(at, kind.places, "glue")
    )
    found += chart.parts(at, kind.nouns, "glue")
    found += [part._replace(role="name") for part in fillers.values(chart, kind.label, at)]
    for name in ("it", "them", "its", "the_figure"):
        found += chart.parts(at, name, "name", 0.6, Pronoun(kind.label, chart.key(at), at))
    for start in chart.follow(at, "when?"):
        found += [Part(at, part.end, part.cost, "when", part.value) for part in fillers.times(chart, start)]
    for how in _HOW:
        found += chart.parts(at, how, "how", 0.2, how)
    found += fillers.bounds(chart, at) + chart.parts(at, "than", "than", 0.2, None)
    found += [part._replace(role="bound", cost=part.cost + 0.5) for part in fillers.amounts(chart, at)]
    for name, test in _CROSSINGS:
        for part in (part for start in chart.ends(at, name) for part in fillers.amounts(chart, start)):
            found.append(Part(at, part.end, part.cost, "crossing", replace(part.value, test=test)))
    found += chart.parts(at, "higher", "side", 0.2, "higher") + chart.parts(at, "lower", "side", 0.2, "lower")
    for name, side in (("passes", "higher"), ("above", "higher"), ("below", "lower")):
        found += chart.parts(at, name, "than", 0.3, side)
    for part in [part for part in found if part.role in ("bound", "crossing")]:
        found += [part._replace(end=end) for end in chart.ends(part.end, "unit")]
    return found


def _comparison(kind: Kind, path: Path, at: int) -> Comparison | None:
    cut = next((n for n, part in enumerate(path.parts) if part.role == "than"), len(path.parts))
    left, right = (_measure(path._replace(parts=parts)) for parts in (path.parts[:cut], path.parts[cut:]))
    bound, side = path.value("bound") or path.value("crossing"), path.value("side") or path.value("than")
    if left is None or right is None or (path.values("bound") and path.values("crossing")):
        return None
    if bound and isinstance(bound.amount, timedelta):
        bound = replace(bound, amount=bound.amount.total_seconds())
    trend, compared = left.how in ("rose", "fell", "growth"), cut < len(path.parts)
    if path.values("crossing") and not left.how:
        left = replace(left, how="sometime")
    if bound and not bound.test:
        bound = replace(bound, test="ge" if trend or compared else "eq")
    if compared:
        if right == Measure() or left.how in ("sometime", "always") or not (side or trend):
            return None
        if trend and not side and right.name is None:  # "grew by 5% compared to Monday"
            side, left, right = "lower" if left.how == "fell" else "higher", replace(left, how=""), right
        return Comparison(kind, left, bound, right, side == "lower", bool(path.values("not")), at)
    if bound and bound.percent and not (side or left.how) and isinstance(left.name, Pronoun):
        left = replace(left, how="growth")  # "Check the growth. If it is above 5%, …"
    elif side and not trend and bound and bound.percent:
        left, trend = replace(left, how="rose" if side == "higher" else "fell"), True
    elif side or (not trend and (bound is None or bound.percent)) or (left.how == "growth" and bound is None):
        return None
    return Comparison(kind, left, bound, negated=bool(path.values("not")), at=at)


def _measure(path: Path) -> Measure | None:
    hows = path.values("how")
    leading = [how for how in hows if how not in ("total", "mean")]
    if len(leading) > 1 or (not leading and len(hows) > 1):
        return None
    when: When | None = path.value("when")
    return Measure(path.value("name"), when, next(iter(leading or hows), ""))
