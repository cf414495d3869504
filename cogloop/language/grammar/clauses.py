"""Clauses: a verb, its roles in any order, and words that change nothing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from cogloop.language import costs
from cogloop.language.grammar import fillers
from cogloop.language.grammar.chart import Chart, remembered
from cogloop.language.grammar.descriptions import describe
from cogloop.language.grammar.meaning import Command, Pronoun, Ranked, Several, Thing, When
from cogloop.language.grammar.roles import roles_of, strays
from cogloop.language.grammar.search import (
    AFTER,
    ANYWHERE,
    BARE_MESSAGE,
    BEFORE,
    FRONTED,
    MESSAGE,
    REPORTED,
    TRAILING,
    Part,
    Path,
    Side,
    cheapest,
    paths,
)
from cogloop.language.slots import Frame, GrammarSlot
from cogloop.text.words import conjugated, inflected, unmarked

State = tuple[frozenset[str], bool]
"""The roles so far, and whether the last part cannot end a clause."""
_OPENS = {
    MESSAGE: ["closed"],
    BARE_MESSAGE: ["closed"],
    FRONTED: ["licence"],
    REPORTED: ["licence", "preface", "report"],
}
_AFTER_VERB, _BEFORE_VERB = (AFTER, MESSAGE, BARE_MESSAGE), (BEFORE, FRONTED, REPORTED)
_VERBS = ("verb", "inflected", "told")
ANOTHER = "another"


@remembered
def commands(chart: Chart, at: int) -> list[Part]:
    """Requests that start here. Each part's value is a tuple of equally good commands."""
    frames = [frame for frame in _frames(chart, False) if _has_verb(chart, frame, at)]
    found = [part for frame in frames for part in clauses(chart, frame, at)]
    return [
        best._replace(value=tuple(p.value for p in sorted(found, key=lambda p: p.cost) if _rivals(best, p)))
        for best in cheapest(found)
    ]


def _rivals(best: Part, other: Part) -> bool:
    return other.end == best.end and other.cost <= best.cost + costs.ALIKE


def conditions(chart: Chart, at: int) -> list[Part]:
    return [part for frame in _frames(chart, True) for part in clauses(chart, frame, at)]


def _frames(chart: Chart, tests: bool) -> list[Frame]:
    """Those whose verbs are in the request."""
    return [part.value for part in _present(chart) if (part.value.skill.returns is bool) == tests]


@remembered
def _present(chart: Chart) -> list[Part]:
    frames = chart.vocabulary.frames
    return [
        Part(0, 0, 0, value=f) for f in frames if _has_verb(chart, f) and all(map(chart.holds, f.required))
    ]


def _has_verb(chart: Chart, frame: Frame, at: int = 0) -> bool:
    """Whether anything from here on could be its verb."""
    if frame.target and frame.target.subject and chart.holds("redo", at + 1):
        return True
    undergoes = chart.holds("must", at) and chart.holds(frame.undergoes, at)
    return undergoes or chart.holds(conjugated(frame.verbs), at) or chart.holds(frame.reports, at)


@remembered
def clauses(chart: Chart, frame: Frame, at: int) -> list[Part]:
    start: State = (frozenset(), True)
    found = paths(at, start, lambda place: _parts(chart, frame, place), partial(_step, frame))
    whole = (
        _clause(chart, frame, path, at) for path in found if "verb" in path.state[0] and not path.state[1]
    )
    return cheapest(part for part in whole if part is not None)


def _clause(chart: Chart, frame: Frame, path: Path, at: int) -> Part | None:
    """The command of a path that has all that its frame needs."""
    roles, parameters = path.state[0], frame.skill.parameters
    quoted = any(part.end == part.start + 1 and chart.kind(part.start) == "quote" for part in path.parts)
    if chart.holds(frame.hints, at, path.end) or (frame.hints and quoted):
        roles |= {"noun"}
    assumed = unsaid(chart, frame, roles, at)
    roles |= {slot.name for slot, _ in assumed}
    lacking = [name for name, p in parameters.items() if p.required and name not in roles]
    if any(slot.kinds and slot.name in lacking for slot in frame.slots) or (
        "report" in roles and "asked" not in roles
    ):
        return None
    complete = all(f"required {n}" in roles for n in range(len(frame.required)))
    if not complete or not any(needed <= roles for needed in frame.needs) or _asks(chart, frame, path, at):
        return None
    command = _command(frame, path, chart.between(at, path.end), at)
    verbless = not any(part.role in _VERBS for part in path.parts)
    if command is None or (verbless and (frame.fixed or len(command.roles) < 2)):
        return None  # "Acme. Please update it" does not say how
    pointed = chart.holds("their", at, path.end) or chart.holds("its", at, path.end)  # "update their status"
    pointed = pointed or chart.skip(0, "polite") < at
    share = costs.POINTED_SHARE if pointed and _names_a_field(chart, frame, at, path.end) else 1
    gaps = share * len(assumed) + _gaps(frame, command, lacking)
    gaps += sum(_are_rivals(one, other) for one, _ in command.roles for other, _ in command.roles)
    cost = path.cost + frame.cost + costs.CLAUSE + gaps * costs.UNSAID * chart.words_in(at, at + 1)
    return Part(at, path.end, cost, value=replace(command, roles=command.roles + assumed))


def _are_rivals(one: GrammarSlot, other: GrammarSlot) -> bool:
    """Two roles that each pick out what is meant, as a mail and its sender do, are seldom both given."""
    return bool(one.assumed and other.kinds and other.name in one.assumed)


def _names_a_field(chart: Chart, frame: Frame, start: int, end: int) -> bool:
    kinds = frame.target.kinds if frame.target and not frame.nouns else ()
    slots = [slot for kind in kinds for slot in kind.slots.values()]
    return any(chart.holds(inflected(slot.nouns), start, end) for slot in slots)


def _gaps(frame: Frame, command: Command, lacking: list[str]) -> float:
    """A value that a description in the clause gives is not lacking: "a ticket for whoever has fewest on board B"."""
    ranked = [value.things for _, value in command.roles if isinstance(value, Ranked)]
    shared = {c.slot.name for things in ranked for c in things.constraints if c.slot.values}
    own = {slot.name for slot in frame.slots}
    return sum(-2 * costs.TIE_BREAK if name in shared else 1 for name in lacking if name in own)


def _asks(chart: Chart, frame: Frame, path: Path, at: int) -> bool:
    """Chinese marks no mood on the verb: near a question word, only "please" or an opening verb makes an order."""
    verb = next(part for part in path.parts if part.role in (*_VERBS, "again"))
    if frame.skill.returns is bool or not chart.chinese(verb.start) or not chart.holds("asking_anywhere", at):
        return False
    first = next(part for part in path.parts if part.role not in ("polite", "glue"))
    opens = first is verb or (first.role == "place" and chart.ends(first.start, "ordering"))
    return not (opens or chart.ends(first.start, "addressing") or chart.holds("please", 0, path.end))


def unsaid(
    chart: Chart, frame: Frame, roles: frozenset[str], at: int
) -> tuple[tuple[GrammarSlot, Pronoun], ...]:
    """ "Move to 4pm" and 取消吧 are about what the dialogue is about, and "send it" is for whoever was just named."""
    return tuple((s, Pronoun(s, "", at)) for s in frame.slots if _is_assumed(chart, frame, s, roles, at))


def _is_assumed(chart: Chart, frame: Frame, slot: GrammarSlot, roles: frozenset[str], at: int) -> bool:
    if slot.name in roles or (frame.skill.returns is bool and slot.assumed is None):
        return False
    if slot.assumed is not None:
        return not slot.assumed & roles
    parameter = frame.skill.parameters.get(slot.name)
    if slot.name in frame.addressed and parameter and not parameter.required:
        verb = chart.skip(at, "polite")
        leans = chart.skip(0, "polite") < at or chart.skip(verb + 1, "it", "polite") == len(chart)
        return leans and "noun" not in frame.needs[0]
    return bool(slot.kinds and parameter and parameter.required)


def _step(frame: Frame, state: State, part: Part) -> State | None:
    """The state after one more part, or None if the part cannot stand here."""
    roles, dangling = state
    side, role = part.side, part.role
    free_order = frame.skill.returns is bool or "preface" in roles
    if (side in _AFTER_VERB and "verb" not in roles and not free_order) or (
        side in _BEFORE_VERB and "verb" in roles
    ):
        return None
    if role == "inflected":  # "needs moving", "should be moved": alone, these forms only report
        return (roles | {"verb"}, False) if "licence" in roles and "verb" not in roles else None
    if role == "told":  # "we won the deal" asks for nothing yet
        restates = "told" in roles  # "they agreed and signed"
        return (roles | {"verb", "report", role}, False) if restates or "verb" not in roles else None
    if role == "licence":
        return roles | {role}, True
    if role in ("polite", "glue"):
        return roles, dangling or role == "glue"
    if role == "break":
        return (roles | {"broken"}, True) if roles else None
    if "closed" in roles and side is not TRAILING and not (role == "place" and "report" in roles):
        return None
    if role == "place":
        return roles, dangling and "verb" not in roles
    if role == "again":  # "… is taking over the leads. Can you reassign them?"
        return _asked_again(roles) if part.value is None or part.value in roles else None
    if role == "resume":
        return (roles, False) if part.value in roles else None
    if role in roles and role not in ("when", "noun", "flag", "preface") and not role.startswith("stray"):
        return None
    if side is BARE_MESSAGE and not frame.addressed <= roles:
        return None
    asked = {"asked"} if role == "verb" and "broken" in roles else set()
    return roles | {role, *_OPENS.get(side, ()), *asked}, role == "preface" or side in (FRONTED, REPORTED)


def _asked_again(roles: frozenset[str]) -> State | None:
    if "report" in roles and "verb" not in roles:  # the report said it all
        return roles | {"verb", "asked", "closed"}, False
    return (roles | {"asked"}, False) if {"verb", "broken"} <= roles or "preface" in roles else None


@remembered
def _parts(chart: Chart, frame: Frame, at: int) -> list[Part]:
    if at >= len(chart) or chart.is_inside_a_word(at):
        return []
    chinese = chart.chinese(at)
    following = ANYWHERE if chinese else AFTER  # Chinese may put these parts before the verb
    courtesy = chart.after(at, "polite")  # the "I need" of "I need to …" is no verb
    found = [part for part in chart.parts(at, frame.verbs, "verb", 0.0) if chinese or part.end >= courtesy]
    found = [part for part in found if chart.after(part.end, "experienced") != part.end + 1]
    if _asks_to_be_told(chart, at):  # unless "me" is part of this frame's own verb, as in "remind me"
        asks = chart.holds("asking_anywhere", at)
        found = [part for part in found if part.end >= chart.after(at, "tell_me") and not asks]
    if at and chart.ends(at - 1, "article"):
        found = []  # nor is the "email" of "an email"
    found += chart.parts(at, "polite", "polite", costs.COURTESY)
    found += chart.parts(at, frame.undergoes, "inflected", costs.AMBIGUOUS)
    found += chart.parts(at, conjugated(frame.verbs), "inflected")
    found += chart.parts(at, "licence", "licence", side=BEFORE)
    if frame.reports:
        found += chart.parts(at, frame.reports, "told", costs.AMBIGUOUS)
        found += chart.parts(at, "noting", "asked", side=BEFORE)
    found += chart.parts(at, frame.glue, "place")
    if frame.required:  # the "off" of "take it off my calendar" belongs to the verb
        found += chart.parts(at, unmarked(frame.glue), "place", side=AFTER)
    # Required words may open the subject: "all future syncs should start at 3".
    for n, words in enumerate(frame.required):
        found += chart.parts(at, words, f"required {n}", 0.0, side=ANYWHERE if frame.undergoes else following)
    found += _of_what_is_made(chart, frame, at, following) if frame.nouns else []
    if frame.skill.returns is bool:
        found += chart.parts(at, "be", "polite") + chart.parts(at, "there", "polite")
        found += chart.parts(at, "not", "not", side=BEFORE)
    if chinese and frame.skill.returns is not bool:
        found += chart.parts(at, "forbid", "not", side=BEFORE)
    if chart.is_break(at):
        found.append(
            Part(at, at + 1, costs.SENTENCE_IN_CLAUSE if chart.ends_sentence(at) else costs.LINK, "break")
        )
    found += chart.parts(
        at, "and", "break", costs.INDIRECT, side=ANYWHERE if frame.nouns and not chinese else AFTER
    )
    found += chart.parts(at, "object", "glue", 0.0)
    found += chart.parts(at, "link", "glue", costs.AMBIGUOUS)
    if any(map(chart.holds, ("please", "urging", "forbid"))):
        found += chart.parts(at, "completed", "polite", side=AFTER)
    if chart.holds("favour", 0, at) and not chart.ends(at - 1, "completed"):
        found += chart.parts(at, "question_mark", "polite", side=AFTER) if chinese else []
    found += _echoes(chart, frame, at)
    for slot in frame.slots:
        found += roles_of(chart, frame, slot, at)
    return cheapest([*found, *strays(chart, frame, at)])


def _of_what_is_made(chart: Chart, frame: Frame, at: int, following: Side) -> list[Part]:
    """The noun for what a command makes, and the small words around it."""
    found = chart.parts(at, frame.nouns, "noun", 0.0, side=following)
    found += chart.parts(at, "another", "noun", costs.ANOTHER_ONE, ANOTHER, AFTER)
    found += chart.parts(at, "occasion", "glue", costs.GRATUITOUS, side=AFTER)
    found += chart.parts(at, "a", "glue", side=following)
    if chart.key(at - 1) != ":":
        found += chart.parts(at, "also_is", "glue", costs.WEAK, side=AFTER)
    if chart.follow(at, "article", frame.nouns):
        found += chart.parts(at, "the", "glue", costs.DEFINITE_NEW, side=AFTER)
    found += chart.parts(at, "preface", "preface", costs.AMBIGUOUS, side=BEFORE)
    return found + chart.parts(at, "resume", "polite", costs.IDLE_PRONOUN, side=AFTER)


def _asks_to_be_told(chart: Chart, at: int) -> bool:
    """In Chinese "tell me" also opens "tell my boss". It is that only before a noun, and with a message to follow."""
    rest = chart.after(at, "tell_me")
    people = [
        end for kind in chart.vocabulary.kinds if kind.entity.person for end in chart.ends(rest, kind.nouns)
    ]
    sends = people and not chart.is_link(people[-1]) and not chart.holds("asking_anywhere", rest)
    return rest > at and not sends


def _echoes(chart: Chart, frame: Frame, at: int) -> Iterator[Part]:
    """Words that only ask again: "reassign them", "send the reply", "update the tracker".

    "Update the deadline" does so only if the clause gives a deadline, so its value is that role.
    """
    alike = (other.verbs for other in _frames(chart, False) if other.skill is frame.skill)
    verbs = chart.ends(at, "redo") + [end for words in alike for end in chart.ends(at, words)]
    if not verbs:
        return
    kinds = frame.target.kinds if frame.target else ()
    nouns = (frame.verbs, frame.nouns, *(inflected(kind.nouns) for kind in kinds))
    owned = [end for name in ("the", "these", "their", "its") for end in chart.follow(verbs, name)]
    found = chart.follow(verbs, "resume") + [end for words in nouns for end in chart.follow(owned, words)]
    found += chart.follow([end for end in verbs if chart.key(end) == "to"], frame.nouns)  # "add to the list"
    yield from (Part(at, end, costs.AMBIGUOUS, "again") for end in found)
    for slot in (slot for slot in frame.slots if slot.subject and any(k.entity.person for k in slot.kinds)):
        ends = chart.follow(found, slot.markers, "someone")  # "Ana needs it, so send it to her"
        yield from (Part(at, end, costs.AMBIGUOUS, "again", slot.name) for end in ends)
    for kind in (kind for kind in kinds if kind.entity.update and frame.skill is not kind.entity.delete):
        yield from (
            Part(at, end, costs.AMBIGUOUS, "again") for end in chart.follow(verbs, unmarked(kind.places))
        )
        for slot in kind.slots.values():
            role = None if slot.name in frame.fixed or frame.skill is not kind.entity.update else slot.name
            ends = chart.follow(
                [*owned, *chart.follow(verbs, "resume", "as", "whose")], inflected(slot.nouns)
            )
            yield from (Part(at, end, costs.AMBIGUOUS + costs.TIE_BREAK, "again", role) for end in ends)


def _command(frame: Frame, path: Path, text: str, at: int) -> Command | None:
    roles: dict[GrammarSlot, Any] = {}
    for part in path.parts:
        if type(part.value) is not tuple:
            continue
        slot, value = part.value
        if isinstance(value, When) and slot in roles:
            earlier = roles[slot]
            if earlier.pieces and value.pieces:
                value = When(earlier.pieces + value.pieces)
                if not fillers.completes(value):
                    return None
            elif earlier.pieces:
                value = earlier
        roles[slot] = value
    if apart := tuple(part.value for part in path.parts if part.role.startswith("stray")):
        target = frame.target
        if target is None or not isinstance(roles.get(target), Thing):
            return None
        roles[target] = describe(roles[target], path._replace(parts=apart))
        if roles[target] is None:
            return None
    if any(isinstance(value, Several) and value.either for value in roles.values()):
        return None
    command = Command(frame, tuple(roles.items()), text, at, alike=ANOTHER in path.values("noun"))
    return replace(command, negated=bool(path.values("not")) != (frame.reverses == "result"))
