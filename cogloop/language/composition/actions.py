"""A command becomes a call, or one call for each of the things that it names."""

from dataclasses import replace
from datetime import date
from itertools import product
from typing import Any

from cogloop.language import costs, speech
from cogloop.language.composition import periods, referents, selection
from cogloop.language.composition.context import Composition, in_order
from cogloop.language.grammar.meaning import Command, Pronoun, Ranked, Several, Thing, When
from cogloop.language.grammar.rewriting import substituted
from cogloop.language.slots import GrammarSlot
from cogloop.skills.plan import Ask, Call, ForEach, If, Plan, Ref, Refuse, Value, lift, op
from cogloop.skills.signals import Reply
from cogloop.skills.skill import Skill

REPEATED = Value(None)
"""In place of a call that only says an earlier one again: "Ana needs to see it, so forward it"."""


def action(context: Composition, command: Command, alone: bool = True) -> Plan:
    """Every filler is found before the first call, so that a list with one bad member changes nothing."""
    _share_period(context, command)
    context.receivers = tuple(v for slot, v in command.roles if slot.plain and isinstance(v, Thing))
    for slot, value in command.roles:
        if slot.plain and isinstance(value, Several) and not slot.many:  # a field holds one value
            raise context.unfit("unfit", value.text)
    choices = [
        [
            (slot, member)
            for member in (value.members if isinstance(value, Several) and not slot.many else (value,))
        ]
        for slot, value in _shared(command)
    ]
    return in_order(
        [invocation(context, replace(command, roles=roles), alone) for roles in product(*choices)]
    )


def _shared(command: Command) -> list[tuple[GrammarSlot, Any]]:
    """In "the review and the demo tomorrow", the day is said once for both."""
    roles = []
    for slot, value in command.roles:
        if isinstance(value, Several) and all(isinstance(member, Thing) for member in value.members):
            whens = [member.when for member in value.members if member.when]
            owns = any("'s" in member.text for member in value.members if member.when)  # "Friday's demo"
            if len(whens) == 1 and not owns and (said := whens[0].whole) and "clock" not in said.stated:
                value = Several(
                    tuple(replace(m, when=whens[0]) if m.kind.entity.ahead else m for m in value.members)
                )
        if (
            isinstance(value, Thing)
            and value.when is None
            and len(value.without) == 1
            and value.kind.entity.ahead
        ):
            said = (value.without[0].when or When()).whole
            if said and "clock" not in said.stated and value.without[0].constraints and not value.constraints:
                value = replace(value, when=value.without[0].when)
        roles.append((slot, _one_each(value) if isinstance(value, Thing) else value))
    return roles


def _one_each(thing: Thing) -> Thing | Several:
    """ "The latest mails from Ana and Ben" are the latest of each."""
    lists = [
        c for c in thing.constraints if isinstance(c.value, Several) and c.slot.kinds and not c.value.either
    ]
    if not (lists and thing.order and thing.plural and not thing.bulk) or lists[0].slot.many:
        return thing
    each = (substituted(thing, lists[0].value, member) for member in lists[0].value.members)
    return Several(tuple(each), at=thing.at, text=thing.text)


def _share_period(context: Composition, command: Command) -> None:
    """A period said once holds for a report and for what is reported on: "plot the busiest source since May"."""
    if not any(slot.leans == "past" for slot in command.frame.slots):
        return
    whens = [value.when if isinstance(value, Thing) else value for _, value in command.roles]
    if said := next((when for when in whens if isinstance(when, When) and when.pieces), None):
        context.period = periods.interval(context, said, "past")


def invocation(context: Composition, command: Command, alone: bool = True) -> Plan:
    frame, skill = command.frame, command.skill
    arguments: dict[str, Plan] = {name: lift(value) for name, value in frame.fixed.items()}
    loops: list[tuple[str, Plan, str]] = []
    for slot, value in command.roles:
        arguments |= {name: lift(fixed) for name, fixed in slot.fixed.items()}
        parameter = skill.parameters.get(slot.name)
        if (
            parameter is None
            or slot.name == "when"
            or (not parameter.required and _is_unnamed(context, value))
        ):
            continue
        plan, many = _argument(context, command, slot, value)
        if many:
            loops.append((name := context.name("each"), plan, getattr(value, "text", "") or command.text))
            plan = Ref(name)
        arguments[slot.name] = plan
    arguments = _carried_over(context, command, skill) | context.aside(skill) | arguments
    arguments |= _times(context, command, skill, arguments)
    for name, parameter in skill.parameters.items():
        if parameter.required and name not in arguments:
            arguments[name] = _supplied(context, command, skill, name)
    context.given |= {(skill.name, name): plan for name, plan in arguments.items() if isinstance(plan, Value)}
    lists: dict[str, Plan] = {name: items for name, items, _ in loops}
    made = skill, {key: lists.get(a.name, a) if isinstance(a, Ref) else a for key, a in arguments.items()}
    if skill.effect and made in context.calls and context.chart.holds("resume", command.at):
        return REPEATED
    context.calls += (made,)
    call: Plan = Call(skill.name, arguments)
    for name, items, text in reversed(loops):
        context.in_bulk = True
        nothing = context.say("missing", what=text)
        call = If(
            op("exists", items),
            ForEach(items, call, name),
            Refuse(Value(nothing)) if alone else Value(Reply(nothing)),
        )
    return call


def _argument(context: Composition, command: Command, slot: GrammarSlot, value: Any) -> selection.Found:
    if isinstance(value, When):
        return selection.Found(Value(periods.field_value(context, value, slot)))
    if isinstance(value, Thing) and value.bulk and not value.anaphoric and _is_all(context, value):
        raise context.unfit("unbounded", value.text)
    if slot.single and isinstance(value, Thing):
        value = replace(value, plural=False, every=False)
    if slot.reported and isinstance(value, str):
        return selection.Found(Value(_spoken(context, command, value)))
    if slot.many:
        return selection.Found(_listed(context, value, command))
    return selection.find(context, -value if slot.name == command.frame.reverses else value)


def _spoken(context: Composition, command: Command, words: str) -> str:
    """A message as its reader gets it. After a colon, as in a quotation, it is already the user's own words."""
    chart = context.chart
    message = chart.locate(words, command.at)
    if not message or chart.key(message.start - 1) == ":":
        return words
    people = (
        v for slot, v in command.roles if not slot.trailing and any(k.entity.person for k in slot.kinds)
    )
    readers = [one.text for v in people for one in (v.members if isinstance(v, Several) else (v,))]
    answered = [v.text for _, v in command.roles if isinstance(v, Thing)]
    return speech.direct(chart, message, readers or answered[:1])


def _carried_over(context: Composition, command: Command, skill: Skill) -> dict[str, Plan]:
    """Texts that a role takes from the condition, or from the command before."""
    before = context.given.items() if command.alike else ()
    arguments = {
        name: plan for (of, name), plan in before if of == skill.name and name not in ("since", "until")
    }
    for slot in (slot for slot in command.frame.slots if slot.name in skill.parameters):
        if topic := context.topics.get(slot.name) or context.topics.get(slot.shares):
            arguments[slot.name] = Value(topic)
        elif slot.shares == "news" and not any(isinstance(value, str) for _, value in command.roles):
            context.reached += [at for at in context.commands if at < command.at][-1:]
            if said := context.given.get((skill.name, slot.name)):  # "tell Ana it is ready. Tell Ben too"
                arguments[slot.name] = said
            elif context.previous:  # "cancel it and let her know"
                arguments[slot.name] = Call("in_words", {"value": context.previous})
    return arguments


def _supplied(context: Composition, command: Command, skill: Skill, name: str) -> Plan:
    """An argument that the skill needs and the clause lacks: from elsewhere in the request, or by asking."""
    annotation, role = skill.parameters[name].annotation, name.replace("_", " ")
    ranked = [
        m.things
        for m in context.named
        if isinstance(m, Ranked) and m.text in (*context.used, *_texts(command))
    ]
    for constraint in (c for things in ranked for c in things.constraints if c.slot.name == name):
        if not constraint.negated and constraint.value in constraint.slot.values:
            return Value(constraint.value)
    if annotation is date and context.background and context.background.last_day:
        return Value(context.background.last_day)
    if annotation is not str:
        raise context.unfit("no role", "period" if name == "since" else role)
    if (skill.name, name) in context.given:  # "… otherwise say …" keeps the subject
        return context.given[skill.name, name]
    tokens = (token for piece in context.loose for token in context.chart.tokens[piece.start : piece.end])
    quoted = [token.key for token in tokens if token.kind == "quote"]
    labels = [kind.entity.label for kind in context.chart.vocabulary.kinds if kind.entity.create is skill]
    if len(quoted) == 1 and name in labels:
        return Value(quoted[0])  # "'Fix the door' has no ticket. Make one."
    return context.let(name, Ask(context.say("ask role", role=role)))


def _texts(command: Command) -> list[str]:
    return [getattr(value, "text", "") for _, value in command.roles]


def _is_unnamed(context: Composition, value: Any) -> bool:
    """A person who was left out and is not to be guessed, or a draft from before a restart: the skill sees to it."""
    kinds = value.slot.kinds if isinstance(value, Pronoun) else referents.kinds_of(value)
    if kinds and all(kind.is_made_up for kind in kinds):
        unheard_of = context.discourse.rank(kinds) is None and len(context.commands) == 1
        context.doubt += costs.UNSAID * unheard_of
        return unheard_of
    if not isinstance(value, Pronoun) or value.text or value.slot.assumed is not None:
        return False
    people = any(kind.entity.person for kind in value.slot.kinds)
    return people and referents.antecedent(context, value.slot.kinds, value.at) is None


def _is_all(context: Composition, thing: Thing) -> bool:
    """Whether a bare plural means everything there is, and not "those" that were just named."""
    if not replace(thing, every=False, without=()).vague:
        return False
    if thing.kind.entity.time and thing.kind.entity.time not in thing.kind.fields:
        return False
    named = (
        referents.antecedent(context, [thing.kind], thing.at)
        or context.discourse.rank([thing.kind]) is not None
    )
    return not (named and thing.vague and thing.definite)


def _listed(context: Composition, value: Any, command: Command) -> Plan:
    members = [
        selection.find(context, m) for m in (value.members if isinstance(value, Several) else (value,))
    ]
    if not any(member.many for member in members):
        return op("list", *(member.plan for member in members))
    if len(members) > 1:
        raise context.unfit("unfit", command.text)
    context.in_bulk = True
    nothing = Refuse(Value(context.say("missing", what=getattr(value, "text", command.text))))
    return If(op("exists", members[0].plan), members[0].plan, nothing)


def _times(context: Composition, command: Command, skill: Skill, given: dict[str, Plan]) -> dict[str, Plan]:
    slot = next((slot for slot in command.frame.slots if slot.name == "when"), None)
    if slot is None:
        return {}
    leans = slot.leans or "future"
    when = next((value for role, value in command.roles if role.name == "when"), None)
    known = context.period
    if when is None and known is None and skill.returns is bool:  # "book it for 3 if I am free"
        roles = (role for named in context.named if isinstance(named, Command) for role in named.roles)
        when = next((value for role, value in roles if role.name == "when"), None)
    if when is None:
        ahead = (
            known is not None and known.start is not None and known.start.date() >= context.chart.now.date()
        )
        if known is None or command.frame.target or (leans == "future" and not ahead):
            return {}
        when = When()
    if (
        leans == "future"
        and not when.pieces
        and skill.returns is not bool
        and known
        and known.end
        and known.end < context.chart.now
    ):
        raise context.unfit("bad time", context.chart.text)  # "then" must not put anything in the past
    if command.frame.target:  # what a change leaves unsaid comes from the thing, not from the sentence
        context.period = None if when.pieces else known
    found = periods.arguments(context, when, skill, leans, given)
    context.period = periods.interval(context, when, leans) if skill.returns is bool else known
    return {name: Value(value) for name, value in found.items()}
