"""Conditions become plans whose value is true or false."""

import re
from dataclasses import replace
from datetime import timedelta
from typing import Any

from cogloop.language.composition import periods, referents, selection
from cogloop.language.composition.actions import invocation
from cogloop.language.composition.context import Composition
from cogloop.language.grammar import fillers
from cogloop.language.grammar.meaning import (
    Command,
    Exists,
    Holds,
    Junction,
    Lookup,
    Measure,
    MeasureTest,
    Pronoun,
    Thing,
    When,
)
from cogloop.language.grammar.rewriting import within
from cogloop.skills.plan import Call, ForEach, Get, If, Plan, Ref, Select, Value, op
from cogloop.text.times import Interval

_ADJECTIVE = re.compile(r"un\w+|\w+(ed|ant|ent)|new|old")
_TRENDS = ("rose", "fell", "growth")


def truth(context: Composition, test: Any) -> Plan:
    if isinstance(test, Junction):
        return op("or" if test.either else "and", *(truth(context, part) for part in test.tests))
    if isinstance(test, Command):
        plan = invocation(context, test)
    elif isinstance(test, Exists):
        plan = _exists(context, test)
    elif isinstance(test, Holds):
        plan = _holds(context, test)
    else:
        plan = _compared(context, test)
    return op("not", plan) if test.negated else plan


def _exists(context: Composition, test: Exists) -> Plan:
    _check_words(context, test.things)
    # What is found is kept, but a condition after a change must see that change.
    found = (
        selection.search(context, test.things) if context.calls else selection.find(context, test.things).plan
    )
    bound = test.bound
    if test.things.when and context.period is None:
        leans = selection.leaning(test.things.kind, test.things.kind.entity.time, test.things.tense)
        context.period = periods.interval(context, test.things.when, leans)
    if bound is None:
        return op("exists", found)
    if isinstance(bound.amount, Thing):
        return op(
            bound.test,
            op("count", found),
            op("count", selection.search(context, replace(bound.amount, plural=True))),
        )
    if not isinstance(bound.amount, timedelta):
        return op(bound.test, op("count", found), bound.amount)
    lasting = [slot for slot in test.things.kind.slots.values() if slot.takes == "duration"]
    if len(lasting) != 1:
        raise context.unfit("unfit", test.things.text)
    return op(
        bound.test, op("sum", seconds(context, Get(found, lasting[0].name))), bound.amount.total_seconds()
    )


def _check_words(context: Composition, things: Thing) -> None:
    """ "If she has no blocked tickets" must not be true just because "blocked" is in no ticket's name."""
    has_states = any(slot.values for slot in things.kind.slots.values())
    for topic in (c for c in things.constraints if c.loose and (has_states or _ADJECTIVE.fullmatch(c.value))):
        selection.require(context, [Thing(things.kind, topic.value, things.at, (topic,))], "unsure")


def seconds(context: Composition, durations: Plan) -> Plan:
    name = context.name("duration")
    return ForEach(durations, op("divide", Ref(name), timedelta(seconds=1)), name)


def _holds(context: Composition, test: Holds) -> Plan:
    kind = test.predicate.kind
    if test.predicate.when and kind.entity.time not in kind.fields:  # both are figures of that period
        context.period = periods.interval(context, test.predicate.when, "past")
    subject, many = selection.find(context, test.subject)
    described = test.subject if isinstance(test.subject, Thing) else Thing(test.predicate.kind)
    _anchor_hours(context, described, test.predicate)
    wanted = selection.narrowed(replace(described, constraints=()), replace(test.predicate, plural=True))
    fitting = context.let("fitting", selection.search(context, wanted))
    name = context.name("item")
    return (
        op("all", ForEach(subject, op("contains", fitting, Ref(name)), name))
        if many
        else op("contains", fitting, subject)
    )


def _anchor_hours(context: Composition, subject: Thing, predicate: Thing) -> None:
    """ "It starts before 10" is about the subject's own day, which must be known."""
    times = [part.whole for part in within(predicate) if isinstance(part, When)]
    if not any(
        said and said.options and "day" not in said.stated and "clock" in said.stated for said in times
    ):
        return
    if subject.when:
        context.period = periods.interval(context, subject.when, selection.leaning(subject.kind, None))
    if context.period is None or not periods.is_one_day(context.period):
        raise context.unfit("unfit", predicate.text)


def _compared(context: Composition, test: MeasureTest) -> Plan:
    left, right, bound = _as_asked(context, test), test.right, test.bound
    if left.when in (When(), When(back="since")) and context.period is None:
        left = replace(left, when=None)  # "plot it since Monday if it fell since then"
    if right and right.when and right.when.pieces and not (left.when or left.how) and _is_same(right):
        return _against_then(context, test, periods.interval(context, right.when, "past"))
    if right is not None and left.when is None and not _is_same(right):
        left = replace(left, when=right.when)
    period = (
        periods.interval(context, left.when, "past")
        if left.when
        else context.period or _asked_period(context)
    )
    if period is None and left.how in _TRENDS:
        raise context.unfit("no role", "period")
    name = _name(context, left.name, None)
    readings = _readings(context, test, name, period)
    context.period = period
    if right is None:
        if left.how in ("sometime", "always") and bound:
            each = context.name("reading")
            checks = ForEach(readings, op(bound.test, Ref(each), bound.amount), each)
            if test.days:
                hits = Select(readings, op(bound.test, Ref(each), bound.amount), name=each)
                return op(test.days.test, op("count", hits), test.days.amount)
            return (
                op("any", checks)
                if left.how == "sometime"
                else op("and", op("exists", readings), op("all", checks))
            )
        figure = _figure(context, test, name, readings, left.how, percent=bound is None or bound.percent)
        return op(bound.test, figure, bound.amount) if bound else op("gt", figure, 0)
    other_period = periods.interval(context, right.when, "past", period) if right.when else period
    other_name = _name(context, right.name, name)
    if period and other_period:
        context.period = periods.hull(period, other_period)
    how = left.how or right.how
    first = context.let("figure", _figure(context, test, name, readings, how, percent=True))
    others = _readings(context, test, other_name, other_period)
    second = context.let("figure", _figure(context, test, other_name, others, how, percent=True))
    return _gap(test, first, second, relative=how not in _TRENDS)


def _as_asked(context: Composition, test: MeasureTest) -> Measure:
    """After "check the average delay", "it" is that average."""
    asked = [m.subject for m in context.named if isinstance(m, Lookup) and m.kind and m.at < test.at]
    if asked and isinstance(test.left.name, Pronoun) and not test.left.how:
        return replace(test.left, how=asked[-1].how)
    return test.left


def _is_same(measure: Measure) -> bool:
    return measure.name is None or isinstance(measure.name, Pronoun)


def _against_then(context: Composition, test: MeasureTest, then: Interval) -> Plan:
    """ "Visits are 5% lower than on the 3rd" sets the latest reading against that day's."""
    name, context.period = _name(context, test.left.name, None), Interval(then.start, None)
    latest = context.let("figure", op("last", _readings(context, test, name, context.period)))
    earlier = _figure(context, test, name, _readings(context, test, name, then), "mean", percent=True)
    return _gap(test, latest, context.let("figure", earlier), relative=True)


def _gap(test: MeasureTest, first: Plan, second: Plan, relative: bool) -> Plan:
    bound = test.bound
    if bound is None:
        return op("lt" if test.lower else "gt", first, second)
    gap: Plan = op("subtract", second, first) if test.lower else op("subtract", first, second)
    usable = op("and", op("exists", first), second if bound.percent and relative else op("exists", second))
    if bound.percent and relative:
        gap = op("divide", op("multiply", gap, 100), second)
    return op("and", usable, op(bound.test, gap, bound.amount))


def _asked_period(context: Composition) -> Interval | None:
    """ "Plot it since Monday if it ever fell below 3": the condition has the period of the request.

    Failing that, it has the period of a question before it.
    """
    for meaning in context.named:
        for slot, value in meaning.roles if isinstance(meaning, Command) else ():
            if slot.takes == "time" and slot.leans == "past" and value.pieces:
                return periods.interval(context, value, "past")
    asked = [
        at for piece in context.loose for at in range(piece.start, piece.end) if at in context.chart.times
    ]
    said = [part for at in asked[:1] for part in fillers.times(context.chart, at) if part.value.pieces]
    return periods.interval(context, max(said, key=lambda part: part.end).value, "past") if said else None


def _name(context: Composition, said: Any, known: Any) -> Any:
    if not isinstance(said, Pronoun):
        return known if said is None else said
    name = referents.measure_named(context, said) if known is None else known
    if name is None:
        raise context.unfit("no referent", said.text)
    return name


def _readings(context: Composition, test: MeasureTest, name: Any, period: Interval | None) -> Plan:
    entity = test.kind.entity
    assert entity.source and entity.amount
    arguments = {entity.label: name, **(periods.limits(period) if period else {})}
    found = Call(entity.source.name, {key: Value(value) for key, value in arguments.items()})
    return context.let("readings", Get(found, entity.amount))


def _figure(
    context: Composition, test: MeasureTest, name: Any, readings: Plan, how: str, percent: bool
) -> Plan:
    """One number for a series. A trend is its last reading against its first."""
    if how in ("peak", "trough"):
        return op("max" if how == "peak" else "min", readings)
    if how not in _TRENDS:
        return op("mean" if how == "mean" or name in test.kind.entity.averaged else "sum", readings)
    first, last = op("first", readings), op("last", readings)
    change = op("subtract", first, last) if how == "fell" else op("subtract", last, first)
    if percent:
        return If(first, op("divide", op("multiply", change, 100), first))
    return If(op("exists", readings), change)


def figure(context: Composition, kind: Any, measure: Measure) -> Plan:
    """The answer to "how many visits were there last week?"."""
    test = MeasureTest(kind, measure, None)
    period = periods.interval(context, measure.when, "past") if measure.when else None
    name = _name(context, measure.name, None)
    return _figure(context, test, name, _readings(context, test, name, period), measure.how, percent=True)
