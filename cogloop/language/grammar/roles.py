"""The parts of a clause that fill its roles."""

from collections.abc import Iterator
from dataclasses import replace

from cogloop.language import costs
from cogloop.language.grammar import fillers
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.meaning import Pronoun, Thing
from cogloop.language.grammar.recurrences import recurrences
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
    Side,
)
from cogloop.language.grammar.things import filler, marked, modifiers, possessors, things
from cogloop.language.slots import Frame, GrammarSlot
from cogloop.text.words import inflected


def roles_of(chart: Chart, frame: Frame, slot: GrammarSlot, at: int) -> Iterator[Part]:
    found = list(marked(chart, slot, at))
    if slot.takes == "time" and slot.bare is not None and frame.target is None:
        for part in (part for start in chart.ends(at, "when") for part in fillers.times(chart, start)):
            found.append(Part(at, part.end, part.cost + slot.bare, "marked", part.value))
        found += _dating(chart, frame, at)
        found += recurrences(chart, at) if frame.recurs else ()
    for part in found:
        if is_misread(chart, frame, slot, part):
            continue
        if slot is frame.target and chart.key(at) in ("a", "an"):
            part = part._replace(cost=part.cost + costs.INDEFINITE_TARGET)
        if slot.free and not part.role and chart.kind(at) == "quote" and part.end == at + 1:
            part = part._replace(cost=costs.VAGUE)
        side = _side(chart, slot, part)
        yield Part(at, part.end, part.cost, "flag" if slot.skill else slot.name, (slot, part.value), side)
    if slot.people or slot.values or (slot.takes == "time" and frame.target):
        yield from _contrasts(chart, slot, at)
    if slot.people and slot.subject and frame.nouns:
        yield from _owners(chart, frame, slot, at)
    if frame.nouns and slot.takes == "text" and slot.bare is not None and not slot.free:
        yield from _introduced(chart, slot, at)
    if slot.kinds and not slot.people and slot.bare is not None:
        yield from _fronted(chart, slot, at)
    if slot is frame.target:
        yield from (
            *_topicalised(chart, slot, at),
            *chart.parts(at, "resume", "resume", costs.VAGUE, slot.name),
        )


def _dating(chart: Chart, frame: Frame, at: int) -> Iterator[Part]:
    """In "a chart of last week's sales", the sales are one role and the week another."""
    for other in (slot for slot in frame.slots if slot.values):
        for part in (
            p for start in (at, *chart.ends(at, other.markers)) for p in fillers.times(chart, start)
        ):
            for end in chart.ends(part.end, "possessive"):
                if any(fillers.values(chart, other, end)):
                    yield Part(at, end, part.cost + costs.LINK, "marked", part.value)


def _side(chart: Chart, slot: GrammarSlot, part: Part) -> Side:
    if slot.free and chart.kind(part.end - 1) != "quote":
        return MESSAGE if part.role else BARE_MESSAGE
    if slot.trailing or slot.takes == "flag":
        return TRAILING
    fronted = (chart.chinese(part.start) or chart.chinese(part.end)) and not slot.people
    return ANYWHERE if fronted or part.role or slot.subject or slot.takes == "time" else AFTER


def is_misread(chart: Chart, frame: Frame, slot: GrammarSlot, part: Part) -> bool:
    """Whether a filler fits the slot's type, but is plainly meant as something else."""
    if any(part.end in chart.ends(at, slot.never) for at in range(part.end)):
        return True
    if slot.takes == "time":  # "move it from 2 to 4" gives the old time and the new, not a range
        relative = any(chart.holds(name, part.start, part.end) for name in ("day_after", "week_after"))
        relative = relative and not chart.holds("calendar_day", part.start, part.end)
        return bool(frame.target and (chart.ends(part.start, "from") or relative))
    if slot.values and not part.role and chart.key(part.start) in ("a", "an"):
        kinds = frame.target.kinds if frame.target else ()  # "make a waiting ticket" changes none
        return any(chart.ends(part.end, kind.nouns) for kind in kinds)
    if slot.takes == "text" and not slot.free and _is_no_title(chart, frame, part):
        return True
    if slot.takes == "text" and not part.role:  # the "board" of "the design board" is no title
        lists = [w for other in frame.slots for w in (other.nouns, other.markers, *other.values.values())]
        verb = chart.key(part.start - 1) in ("it", "they") and chart.is_break(
            part.start - 2
        )  # "It goes in …"
        # "With Zoe" names a guest, though perhaps a stranger, and "a meeting room" is no meeting.
        small = chart.between(part.start, part.end).islower()
        compound = small and chart.holds(frame.nouns, part.start - 1, part.start)
        guest = chart.key(part.start - 1) == "with" or chart.holds("and", part.start - 1, part.start)
        subject = chart.chinese(part.start) and part.start == 0 and bool(chart.person_ends(0))
        misplaced = slot.plain or verb or compound or guest or subject
        unquoted = misplaced and chart.kind(part.start) != "quote"
        return unquoted or any(part.end in chart.ends(part.start, words) for words in (frame.nouns, *lists))
    if not isinstance(part.value, Thing):
        return False
    if slot is frame.target and _names_another_thing(chart, part):
        return True
    if slot.people:
        return (
            not part.role
            and (part.value.guessed or part.value.anaphoric)
            and slot.name not in frame.addressed
        )
    return slot.many and part.value.vague and not part.value.definite  # "send mail" attaches nothing


def _is_no_title(chart: Chart, frame: Frame, part: Part) -> bool:
    """ "At 9:30" is no place, and the "on my way" of "reply: on my way" no topic."""
    timed = chart.ends(part.start, "when") and any(at == part.start for at, _ in chart.clock_times())
    dictated = chart.key(part.start - 1) == ":" and any(slot.reported for slot in frame.slots)
    return bool(timed or dictated or (chart.chinese(part.start) and chart.ends(part.start, "destination")))


def _names_another_thing(chart: Chart, part: Part) -> bool:
    """ "The mail about the review" and "the room for the review" are not the review."""
    kind = part.value.kind
    kinds = (other for other in chart.vocabulary.kinds if other is not kind and not other.entity.person)
    others = [inflected(other.nouns) for other in kinds]
    head = next((at for at in range(part.start + 1, part.end) if chart.ends(at, "concerns")), part.end)
    return any(
        end == head or head in chart.ends(end, kind.nouns)
        for words in (inflected(kind.parts), *(others if part.value.guessed else ()))
        for at in range(part.start, head)
        for end in chart.ends(at, words)
        if not chart.capitalised(at)
    )


def _contrasts(chart: Chart, slot: GrammarSlot, at: int) -> Iterator[Part]:
    """ "To Ana, not Ben", "at 3 instead of 2". After a new value, "not Ben" might be about the object."""
    timed = slot.takes == "time"
    for start in chart.ends(at, "contrast") if chart.key(at) != "not" or not (slot.plain or timed) else ():
        for part in (*marked(chart, slot, start), *(fillers.numbers(chart, start) if timed else ())):
            if timed or isinstance(part.value, Thing) or part.value in slot.values:
                yield Part(at, part.end, part.cost + costs.UNUSUAL, "resume", slot.name, AFTER)


def _owners(chart: Chart, frame: Frame, slot: GrammarSlot, at: int) -> Iterator[Part]:
    """In "add it to Ana's queue", the queue is one role and its owner another."""
    for start in (*chart.ends(at, "to"), *chart.ends(at, "placing")):
        theirs = chart.parts(start, "their", "", costs.INDIRECT, Pronoun(slot, chart.key(start), start))
        for part in (*possessors(chart, slot, start), *theirs):
            if any(any(fillers.values(chart, other, part.end)) for other in frame.slots):
                yield Part(at, part.end, part.cost + costs.WORD, slot.name, (slot, part.value), AFTER)


def _topicalised(chart: Chart, slot: GrammarSlot, at: int) -> Iterator[Part]:
    """ "The review on Friday, move it to 4". "Acme wants training. Update the record"."""
    for part in filler(chart, slot, at, False):
        if not isinstance(part.value, Thing) or part.value.vague or part.value.guessed:
            continue
        if chart.key(part.end) in (",", ":") and chart.holds("resume", part.end):
            yield Part(at, part.end + 1, part.cost + costs.DISPLACED, slot.name, (slot, part.value), BEFORE)
        for end in chart.follow(part.end, "possessive?", "new?") if slot.subject else ():
            yield Part(at, end, part.cost + costs.DISPLACED, slot.name, (slot, part.value), REPORTED)


def _introduced(chart: Chart, slot: GrammarSlot, at: int) -> Iterator[Part]:
    """What is to be made may be named first: "Acme Ltd is keen on training. Add them as a lead"."""
    if not (chart.skip(0, "polite") == at or chart.is_break(at - 1)) or not chart.holds("resume", at):
        return
    for part in fillers.texts(chart, at, False):
        proper = part.end > at + 1 and all(map(chart.capitalised, range(at + 1, part.end)))
        if proper or chart.kind(at) == "quote":
            yield Part(at, part.end, part.cost + costs.DISPLACED, slot.name, (slot, part.value), REPORTED)


def _fronted(chart: Chart, slot: GrammarSlot, at: int) -> Iterator[Part]:
    """ "The review needs to move", "I want the review moved"."""
    for part in filler(chart, slot, at, False) if chart.holds("must", at + 1) else ():
        for end in chart.ends(part.end, "must"):
            yield Part(at, end, part.cost + costs.AMBIGUOUS, slot.name, (slot, part.value), FRONTED)
    for part in filler(chart, slot, at, False) if chart.holds("reporting", at + 1) and not slot.many else ():
        for end in chart.ends(part.end, "reporting"):
            yield Part(at, end, part.cost + costs.UNUSUAL, slot.name, (slot, part.value), REPORTED)
    for start in chart.ends(at, "causing"):
        for part in filler(chart, slot, start, False):
            ends = [part.end] if chart.key(part.end).endswith(("ed", "ing", "sent")) else []
            for end in (*ends, *chart.ends(part.end, "infinitive")):
                yield Part(at, end, part.cost + costs.AMBIGUOUS, slot.name, (slot, part.value), FRONTED)


def strays(chart: Chart, frame: Frame, at: int) -> Iterator[Part]:
    """Modifiers of the object that stand apart from it: "On Friday, cancel my meetings, but only the short ones"."""
    if frame.target is None or len(frame.target.kinds) != 1:
        return
    kind = frame.target.kinds[0]
    for part in modifiers(chart, kind, at):
        role = part.role
        if role in ("when", "except", "tense") or (role == "every" and chart.chinese(at)):
            apart = costs.REMOTE if role == "when" else costs.UNUSUAL
            yield Part(at, part.end, part.cost + apart, f"stray {role}", part)
        elif role.startswith(("value", "field")) and chart.key(at) == "from" and chart.key(part.end) == "to":
            yield Part(at, part.end, part.cost + costs.DISPLACED, "stray former", part)  # "from Ana to Ben"
        elif role.startswith(("value", "field")) and (
            chart.is_break(part.end) or chart.ends(part.end, frame.reports)
        ):
            yield Part(at, part.end, part.cost + costs.UNUSUAL, "stray field", part, BEFORE)
    for name, side in (("narrowing", AFTER), ("among", BEFORE)):
        for part in (part for start in chart.ends(at, name) for part in things(chart, kind, start, False)):
            named = any(c.slot is kind.label for c in part.value.constraints)
            narrower = part._replace(role="term", value=replace(part.value, plural=False))
            if not part.value.vague and (side is AFTER or (chart.is_break(part.end) and not named)):
                yield Part(at, part.end, part.cost + costs.AMBIGUOUS, f"stray {name}", narrower, side)
