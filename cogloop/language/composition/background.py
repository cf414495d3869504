"""What the unparsed parts of a request lend to its commands, and when they must stop them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from cogloop.language.composition import periods
from cogloop.language.composition.context import Composition
from cogloop.language.grammar import fillers
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.meaning import Command, Piece, Thing, When
from cogloop.language.grammar.rewriting import within
from cogloop.language.grammar.search import Part
from cogloop.language.grammar.things import marked
from cogloop.language.slots import GrammarSlot
from cogloop.text.times import Interval
from cogloop.text.words import inflected


def period(context: Composition) -> Interval | None:
    """The time that was under discussion, in an aside or in the last answer."""
    chart = context.chart
    slots = [slot for m in context.named if isinstance(m, Command) for slot in m.frame.slots]
    looks_back = any(slot.name == "when" and slot.leans == "past" for slot in slots)
    leans = "past" if looks_back else "future"
    for piece in context.loose:
        ranks = any(chart.holds(name, piece.start, piece.end) for name in ("most", "least"))
        if _asks(chart, piece) and (ranks or not looks_back):
            continue  # after "which day in May was best?", "that day" is not May
        if found := _times(chart, piece):
            when = When(tuple(time for part in found for time in part.value.pieces))
            if len(found) > 1 and not fillers.completes(when):
                return None  # "that day" could be either
            said = periods.interval(context, when if len(found) > 1 else found[0].value, leans)
            # "I will be late on Monday" does not mean its afternoon.
            return periods.whole_day(said) if chart.ends(found[0].start, "punctuality") else said
    return context.discourse.day if any(map(chart.holds, ("then_time", "whole_day", "one"))) else None


def _times(chart: Chart, piece: Piece) -> list[Part]:
    found: list[Part] = []
    for at in range(piece.start, piece.end):
        dated = [p for p in fillers.times(chart, at) if p.value.pieces and p.value.pieces[0].options]
        if dated and not (found and at < found[-1].end):
            found.append(max(dated, key=lambda part: part.end))
    return found


def _asks(chart: Chart, piece: Piece) -> bool:
    """ "I need more time on Monday" is kept for recall, but is background too."""
    return piece.role == "question" and not chart.ends(piece.start, "wanting")


def check(context: Composition, pieces: Sequence[Piece]) -> None:
    """Words that were only background must not have been meant as a limit on the request."""
    chart = context.chart
    asked = [command for piece in pieces if piece.role == "command" for command in piece.value]
    for piece in pieces:
        text = chart.between(piece.start, piece.end)
        if piece.role == "forbid":
            skills = {command.frame.skill for command in piece.value}
            if context.in_bulk or any(c.frame.skill in skills and c.at < piece.start for c in asked):
                raise context.unfit("unsure", text)
        elif piece.role in ("aside", "excuse") and (context.in_bulk or context.sweeping):
            if piece.role == "excuse" and _may_restrict(chart, piece.start):
                raise context.unfit("unsure", text)
            rest = chart.between(0, piece.start) + chart.between(piece.end, len(chart))
            accounted = " ".join([rest, *context.used]).casefold()
            if any(name.casefold() not in accounted for name in _names(chart, piece, values=True)):
                raise context.unfit("unsure", text)


def _may_restrict(chart: Chart, at: int) -> bool:
    """With no pause before it, "I have read" is a relative clause. "I am ill" cannot be one."""
    before = chart.after(at - 1, "because", "join") == at or chart.is_break(at - 1)
    set_off = not at or before or chart.chinese(at) or chart.ends(at, "because")
    return not set_off and not chart.ends(at, "being")


def informed(context: Composition, command: Command) -> Command:
    return _described(context, command) if command.frame.nouns else _dated(context, command)


def _described(context: Composition, command: Command) -> Command:
    """What introduces a new thing describes it too. What is said after it, and not understood, may have."""
    chart, frame, roles = context.chart, command.frame, dict(command.roles)
    texts = [value for value in roles.values() if isinstance(value, str) and value not in command.text]
    unnamed = not any(slot.takes == "text" for slot in roles)
    for piece in context.loose:
        text = chart.between(piece.start, piece.end)
        introduces = any(name in text for name in texts) or chart.holds(frame.hints, piece.start, piece.end)
        introduces |= unnamed and any(chart.kind(at) == "quote" for at in range(piece.start, piece.end))
        for slot in (slot for slot in frame.slots if slot not in roles and slot.takes != "flag"):
            said = _values(chart, slot, piece) if slot.values or slot.pattern else set()
            if said and (piece.start > command.at or (introduces and len(said) > 1)):
                raise context.unfit("unsure", text)
            if said and introduces:
                roles[slot] = said.pop()
    return replace(command, roles=tuple(roles.items()))


def _values(chart: Chart, slot: GrammarSlot, piece: Piece) -> set[Any]:
    parts = (part for at in range(piece.start, piece.end) for part in marked(chart, slot, at, False))
    return {part.value for part in parts if part.end <= piece.end and isinstance(part.value, str)}


def _dated(context: Composition, command: Command) -> Command:
    """After "I am away on Friday", "my meetings" are Friday's."""
    chart, target = context.chart, command.frame.target
    thing = dict(command.roles).get(target) if target else None
    stated = (piece for piece in context.loose if not _asks(chart, piece))
    timed = next((p for p in stated if chart.has_time(p.start, p.end)), None)
    if timed is None or not isinstance(thing, Thing) or thing.tense or not thing.kind.entity.ahead:
        return command
    if any(isinstance(part, When) for part in within(thing)):
        return command
    of_others = any(_names(chart, timed))
    if thing.bulk and (of_others or context.period is None):
        raise context.unfit("unsure", chart.between(timed.start, timed.end))
    if context.period is None or (of_others and (thing.order or not thing.constraints)):
        return command
    sure = thing.bulk or replace(thing, order=None).vague
    dated = replace(thing, when=When()) if sure else replace(thing, likely=True)
    return replace(command, roles=tuple((slot, dated if slot is target else v) for slot, v in command.roles))


def _names(chart: Chart, piece: Piece, values: bool = False) -> Iterator[str]:
    """The names in a piece; with `values`, also those that are plainly used to narrow: "the design board"."""
    kinds = [kind for kind in chart.vocabulary.kinds if values and not kind.entity.amount]
    slots = [(kind, slot) for kind in kinds for slot in kind.slots.values()]
    for at in range(piece.start, piece.end):
        for words in chart.names.values():
            yield from (chart.between(at, end) for end in chart.ends(at, words)[-1:])
        for kind, slot in slots:
            for end in (end for words in slot.values.values() for end in chart.ends(at, words)):
                if (
                    chart.ends(end, slot.nouns)
                    or chart.ends(end, inflected(kind.nouns))
                    or chart.ends(at - 1, "placing")
                ):
                    yield chart.between(at, end)
