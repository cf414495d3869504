"""Descriptions become searches: what the source can apply goes to it, and the rest is selected afterwards."""

from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from cogloop.language.composition import periods, referents
from cogloop.language.composition.context import Composition
from cogloop.language.grammar.meaning import Constraint, FieldOf, Pronoun, Ranked, Several, Thing, When
from cogloop.language.slots import Kind
from cogloop.language.surface import Surface
from cogloop.skills.plan import (
    Achieve,
    Call,
    Choose,
    ForEach,
    Get,
    If,
    Plan,
    Ref,
    Refuse,
    Select,
    Value,
    lift,
    op,
)
from cogloop.skills.typecheck import alternatives
from cogloop.text.times import Interval


class Found(NamedTuple):
    plan: Plan
    many: bool = False


def find(context: Composition, meaning: Any) -> Found:
    """The value of a filler. Finding a described thing is a goal of its own, and is done once."""
    if isinstance(meaning, Pronoun):
        return _pronoun(context, meaning)
    if isinstance(meaning, Several):
        members = [find(context, member) for member in meaning.members]
        if any(member.many for member in members):
            raise context.unfit("unfit", meaning.text)
        return Found(op("list", *(member.plan for member in members)), True)
    if not isinstance(meaning, Thing | FieldOf | Ranked):
        return Found(lift(meaning))
    if (
        isinstance(meaning, Thing)
        and meaning.when in (When(), When(back="since"))
        and not _is_dated(meaning.kind)
    ):
        meaning = replace(meaning, when=None)  # "that source for the same dates"
    if isinstance(meaning, Thing) and meaning.vague and meaning.definite and not meaning.kind.entity.verbatim:
        earlier = referents.antecedent(context, [meaning.kind], meaning.at)
        if earlier is not None:
            return find(context, earlier)
        if context.discourse.rank([meaning.kind]) is not None:
            plan = referents.in_mind(context, [meaning.kind], meaning.text, meaning.at, meaning.plural)
            return Found(plan, meaning.plural)
        if meaning.kind.entity.person:
            raise context.unfit("no referent", meaning.text)
    if isinstance(meaning, Thing) and (meaning.anaphoric or (meaning.bulk and not meaning.constraints)):
        meaning = _continued(context, meaning)
    if (meaning, False) not in context.bound and (meaning, True) not in context.bound:
        plan, many = _thing(context, meaning) if isinstance(meaning, Thing) else _derived(context, meaning)
        goal = Achieve(context.say("find", what=meaning.text), (plan,))
        stem = meaning.kind.entity.name if isinstance(meaning, Thing) else meaning.slot.name
        context.bound[meaning, many] = context.let(stem, goal)
    many = (meaning, True) in context.bound
    return Found(context.bound[meaning, many], many)


def _is_dated(kind: Kind) -> bool:
    """Whether its things have a time of their own, and are not figures of whatever period is asked for."""
    return kind.entity.time in kind.fields or kind.entity.time is None


def _continued(context: Composition, thing: Thing) -> Thing:
    """ "The late ones" are among the things that were just described. A bare plural there may be too."""
    earlier = (
        referents.antecedent(context, [thing.kind], thing.at) if thing.anaphoric or context.loose else None
    )
    if isinstance(earlier, Thing) and thing.anaphoric:
        earlier = _continued(context, earlier) if earlier.anaphoric else earlier
        undated = earlier.plural and earlier.kind.entity.ahead and not (earlier.when or earlier.tense)
        return narrowed(replace(earlier, when=When()) if undated and context.background else earlier, thing)
    if isinstance(earlier, Thing) and earlier.constraints and earlier.bulk:
        raise context.unfit("unsure", earlier.text)
    unheard_of = context.discourse.rank([thing.kind]) is None
    if thing.anaphoric and (thing.bulk or unheard_of) and not (thing.constraints or thing.when):
        raise context.unfit("no referent", thing.text)
    return thing


def _pronoun(context: Composition, pronoun: Pronoun) -> Found:
    if (value := referents.measure_named(context, pronoun)) is not None:
        return find(context, value)
    single = bool(context.chart.ends(pronoun.at, "singular")) and bool(pronoun.text)
    many = pronoun.plural and not any(kind.pronouns for kind in pronoun.slot.kinds)
    earlier = referents.antecedent(context, pronoun.slot.kinds, pronoun.at, single, many)
    earlier = referents.continued(context, pronoun, earlier)
    if earlier is None and pronoun.text and context.discourse.rank(pronoun.slot.kinds) is None:
        earlier = referents.counterpart(context, pronoun)
    if earlier is not None:
        return find(context, earlier)
    slot = pronoun.slot
    if not pronoun.text and slot.assumed is None and any(kind.entity.person for kind in slot.kinds):
        raise context.unfit("no role", slot.name)  # nobody is made a party to something by a guess
    stale = (context.discourse.rank(slot.kinds) or 0) >= 1 and not any(
        piece.role == "question" for piece in context.loose
    )
    if stale and not any(
        kind.entity.person or kind.is_made_up for kind in slot.kinds
    ):  # "it" means the last turn's
        raise context.unfit("no referent", pronoun.text or context.chart.text)
    plan = referents.in_mind(
        context, slot.kinds, pronoun.text or context.chart.text, pronoun.at, pronoun.plural
    )
    return Found(context.let("referent", plan), pronoun.plural)


def _one_of(context: Composition, options: Plan, text: str) -> Plan:
    return Choose(options, context.say("which", what=text), context.say("missing", what=text))


def _thing(context: Composition, thing: Thing) -> Found:
    entity = thing.kind.entity
    context.sweeping |= bool(thing.order and not (thing.constraints or thing.when))
    if thing.likely:
        dated, undated = replace(thing, when=When(), likely=False), replace(thing, likely=False)
        return Found(
            If(
                op("exists", search(context, dated)),
                _thing(context, dated).plan,
                _thing(context, undated).plan,
            )
        )
    if thing.bulk and not entity.verbatim:
        return Found(search(context, thing), True)
    if entity.resolve and (entity.source is None or not (thing.order or thing.without)):
        arguments, tests = _split(context, thing, entity.resolve.parameters, Ref("item"))
        newest = thing.order is None or (thing.order.descending and not thing.order.offset)
        if not tests and newest and not thing.without:
            after = thing.at + len(Surface(thing.text))
            if "newest" in entity.resolve.parameters and context.chart.holds("last", after):
                arguments["newest"] = Value(True)  # "he has the old plan, send him the current one"
            return Found(Call(entity.resolve.name, arguments | context.aside(entity.resolve)))
    return Found(_one_of(context, search(context, thing), thing.text))


def _derived(context: Composition, meaning: FieldOf | Ranked) -> Found:
    if isinstance(meaning, FieldOf) and meaning.thing is None:  # "its owner" is of whichever kind was named
        alike = [kind for kind in context.chart.vocabulary.kinds if meaning.slot.name in kind.slots]
        if isinstance(named := referents.antecedent(context, alike, meaning.at), Thing):
            meaning = replace(meaning, kind=named.kind, slot=named.kind.slots[meaning.slot.name], thing=named)
    slot = meaning.slot
    if isinstance(meaning, Ranked):
        return Found(_one_of(context, _ranking(context, meaning), meaning.text))
    owner = meaning.thing or Pronoun(meaning.kind.slot, meaning.text, meaning.at)
    things, many = find(context, owner)
    if slot.skill:
        if many:
            raise context.unfit("unfit", meaning.text)
        return Found(Call(slot.skill.name, {next(iter(slot.skill.parameters)): things}), slot.many)
    if slot.name not in meaning.kind.fields or (many and slot.many):
        raise context.unfit("unfit", meaning.text)
    values: Plan = Get(things, slot.name)
    return Found(op("distinct", values) if many and slot.kinds else values, many or slot.many)


def _ranking(context: Composition, ranked: Ranked) -> Plan:
    """Those who have the most, or the fewest. Whoever has any such things at all may have none that count."""
    item, group, things = context.name("item"), context.name("group"), ranked.things
    rivals = tuple(c for c in things.constraints if c.slot.team or c.slot is ranked.slot)
    field = Thing(things.kind, things.text, things.at, rivals, plural=True)
    counted = context.let("counted", search(context, things))
    among = counted if ranked.most else search(context, field)
    groups = Select(among, group_by=Get(Ref(item), ranked.slot.name), name=item)
    size = op("count", Select(Get(Ref(group), "items"), op("contains", counted, Ref(item)), name=item))
    return Get(Select(groups, order_by=size, descending=ranked.most, limit=1, ties=True, name=group), "key")


def search(context: Composition, thing: Thing) -> Plan:
    """The list of all that fit the description."""
    entity, order, name = thing.kind.entity, thing.order, context.name("item")
    if (
        thing.anaphoric
        and order
        and replace(thing, order=None).vague
        and context.discourse.rank([thing.kind]) == 0
    ):
        listed = referents.in_mind(context, [thing.kind], thing.text, thing.at, plural=True)
        return Select(listed, descending=order.descending, offset=order.offset, limit=order.limit)
    if entity.source is None:
        raise context.unfit("unfit", thing.text)
    arguments, tests = _split(context, thing, entity.source.parameters, Ref(name))
    for other in thing.without:
        tests.append(op("not", op("contains", _excepted(context, thing, other), Ref(name))))
    plan: Plan = Call(entity.source.name, arguments)
    where = None if not tests else tests[0] if len(tests) == 1 else op("and", *tests)
    if order is None:
        return plan if where is None else Select(plan, where, name=name)
    field = order.field or entity.time or ""
    if field not in thing.kind.fields:
        raise context.unfit("unfit", thing.text)
    rank = Get(Ref(name), field)
    return Select(
        plan, where, None, rank, order.descending, order.offset, order.limit, order.limit == 1, name
    )


def require(context: Composition, descriptions: list[Thing], complaint: str) -> None:
    """Stop here unless something fits one of them."""
    found = op("or", *(op("exists", search(context, thing)) for thing in descriptions))
    _stop_unless(context, found, context.say(complaint, what=descriptions[0].text))


def _stop_unless(context: Composition, test: Plan, complaint: str) -> None:
    context.steps.append(If(test, Value(None), Refuse(Value(complaint))))


def narrowed(thing: Thing, more: Thing) -> Thing:
    """Those of the things that also fit another description."""
    when = more.when or thing.when
    if thing.when and more.when and more.when.pieces:
        joined = When(thing.when.pieces + more.when.pieces)
        when = joined if joined.whole else more.when
    own = {c.slot for c in more.constraints}
    constraints = (*(c for c in thing.constraints if c.slot not in own), *more.constraints)
    return replace(more, constraints=constraints, when=when, tense=more.tense or thing.tense, anaphoric=False)


def _excepted(context: Composition, thing: Thing, other: Thing) -> Plan:
    """An exception that names nothing was not understood, and to go on would touch what it meant to spare."""
    found = context.let("spared", search(context, narrowed(thing, other)))
    named = other.definite or any(c.slot is thing.kind.label for c in other.constraints)
    if (named and not other.plural) or any(c.loose for c in other.constraints):
        _stop_unless(context, op("exists", found), context.say("missing", what=other.text))
    return found


def _split(
    context: Composition, thing: Thing, parameters: Any, item: Ref
) -> tuple[dict[str, Plan], list[Plan]]:
    kind, entity = thing.kind, thing.kind.entity
    if entity.verbatim:
        return {entity.label: Value(_without_possessive(thing))}, []
    arguments: dict[str, Plan] = {}
    tests: list[Plan] = []
    for constraint in _merged(thing):
        slot, value = constraint.slot, constraint.value
        simple = constraint.test == "eq" and not constraint.negated and not isinstance(value, Several | When)
        if slot.name == entity.time and not constraint.negated:
            continue
        if simple and slot.name in parameters and slot.name not in arguments:
            found = find(context, value)
            if not found.many:
                arguments[slot.name] = found.plan
                continue
        tests.append(_test(context, thing, constraint, item))
    if clock := _clock_only(context, thing):
        moment = Get(item, entity.time or "")
        tests += [op("eq", Get(moment, "hour"), clock.hour), op("eq", Get(moment, "minute"), clock.minute)]
        thing = replace(thing, when=None, tense="future")
    if (period := _period(context, thing)) is not None:
        if "since" in parameters:
            arguments |= {name: Value(moment) for name, moment in periods.limits(period).items()}
        elif entity.time in kind.fields:
            tests.append(_during(Get(item, entity.time), period, kind.fields[entity.time]))
        else:
            raise context.unfit("unfit", thing.text)
    return arguments, tests


def _clock_only(context: Composition, thing: Thing) -> datetime | None:
    """ "The review at 3" is on whatever day it is, though "my 3 o'clock" is today's."""
    said = thing.when and thing.when.whole
    if not (said and thing.constraints and thing.kind.entity.ahead) or context.period or "day" in said.stated:
        return None
    return said.prefer("future").start if said.kind == "point" and said.options else None


def _without_possessive(thing: Thing) -> str:
    names = [c.value for c in thing.constraints if isinstance(c.value, str)]
    return (
        thing.text
        if len(names) != 1 or len(names[0]) + 1 < len(thing.text) or "@" in thing.text
        else names[0]
    )


def _merged(thing: Thing) -> list[Constraint]:
    """Two values of one field are alternatives, and the words of a topic belong together."""
    merged: list[Constraint] = []
    for constraint in thing.constraints:
        slot = constraint.slot
        plain = [c for c in (*merged, constraint) if c.slot is slot and c.test == "eq" and not c.negated]
        if len(plain) == 2 and plain[1] is constraint and not isinstance(constraint.value, When):
            values = plain[0].value, constraint.value
            if slot.takes == "text" and all(isinstance(value, str) for value in values):
                merged[merged.index(plain[0])] = Constraint(slot, " ".join(values))
                continue
            if slot.values:
                members = tuple(m for v in values for m in (v.members if isinstance(v, Several) else (v,)))
                merged[merged.index(plain[0])] = Constraint(slot, Several(members, either=True))
                continue
        merged.append(constraint)
    return merged


def leaning(kind: Kind, field: str | None, tense: str | None = None) -> str:
    slot = kind.slots.get(field or "")
    return tense or (slot and slot.leans) or ("future" if kind.entity.ahead else "past")


def _period(context: Composition, thing: Thing) -> Interval | None:
    entity, now = thing.kind.entity, context.chart.now
    whens = [c.value for c in thing.constraints if c.slot.name == entity.time and not c.negated]
    leans = leaning(thing.kind, entity.time, thing.tense)
    spans = [
        periods.interval(context, when, leans) for when in (*whens, *([thing.when] if thing.when else ()))
    ]
    if (
        not spans
        and entity.time
        and entity.time not in thing.kind.fields
        and entity.source
        and context.period
    ):
        spans.append(context.period)
    if not spans and entity.ahead and thing.plural and not thing.tense and context.background:
        spans.append(context.background)  # "Look at Friday. If there are more than three meetings, …"
    tense = thing.tense
    if entity.ahead and not spans and tense is None and (thing.order or thing.bulk):
        tense = "past" if thing.order and thing.order.descending and not thing.order.field else "future"
    elif entity.ahead and tense is None and spans and not any(span.start for span in spans):
        tense = "future" if all(span.end and span.end > now for span in spans) else None
    if tense:
        spans.append(Interval(now, None) if tense == "future" else Interval(None, now))
    return spans[0] if len(spans) == 1 else periods.overlap(*spans) if spans else None


def _during(value: Plan, period: Interval, annotation: Any) -> Plan:
    if datetime in alternatives(annotation):
        bounds = periods.limits(period)
        pairs = [("ge", bounds.get("since")), ("lt", bounds.get("until"))]
        return op("and", *(op(test, value, limit) for test, limit in pairs if limit))
    days = [("ge", period.first_day), ("le", period.last_day)]
    return op("and", *(op(test, value, limit) for test, limit in days if limit))


def _test(context: Composition, thing: Thing, constraint: Constraint, item: Ref) -> Plan:
    slot, value = constraint.slot, constraint.value
    if constraint.negated:
        return op("not", _test(context, thing, replace(constraint, negated=False), item))
    if isinstance(value, Several):
        tests = [_test(context, thing, replace(constraint, value=member), item) for member in value.members]
        single_valued = slot.name in thing.kind.fields and not slot.many and (slot.kinds or slot.values)
        return op("or" if value.either or single_valued or thing.plural else "and", *tests)
    parameters = thing.kind.entity.source.parameters if thing.kind.entity.source else {}
    if slot.name not in thing.kind.fields or (slot.takes == "text" and slot.name in parameters):
        if constraint.test != "eq" or slot.name not in parameters or isinstance(value, When):
            raise context.unfit("unfit", thing.text)
        only = Thing(thing.kind, thing.text, thing.at, (constraint,), thing.when, thing.tense, plural=True)
        if find(context, value).many:
            raise context.unfit("unfit", thing.text)
        return op("contains", context.let("matching", search(context, only)), item)
    field = Get(item, slot.name)
    if isinstance(value, When):
        return _during(
            field, periods.interval(context, value, leaning(thing.kind, slot.name)), slot.annotation
        )
    wanted, many = find(context, value)
    if many:
        each = context.name("each")
        return op("any", ForEach(wanted, op("contains" if slot.many else "eq", field, Ref(each)), each))
    partial = constraint.test == "eq" and (slot.many or slot.takes == "text")
    return op("contains" if partial else constraint.test, field, wanted)
