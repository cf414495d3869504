"""Requests that say only how they differ from the one before: "do the same for Ben", "and then to Ana"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from cogloop.language import costs
from cogloop.language.grammar import fillers
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.meaning import Command, Thing
from cogloop.language.grammar.rewriting import substituted, within
from cogloop.language.grammar.search import Part, cheapest
from cogloop.language.grammar.things import filler, marked


def openings(chart: Chart, at: int) -> Iterator[Part]:
    """Any few words up to a break may be one. Whether they are depends on the command before them."""
    start = chart.after(at, "likewise")
    follows = any(
        at in chart.ends(before, name) for before in range(at) for name in ("otherwise", "and_next")
    )
    if start > at or follows:
        end = next((end for end in range(start, len(chart)) if chart.is_break(end)), len(chart))
        if 0 < end - start <= 6:
            yield Part(at, end, costs.ELLIPSIS + costs.ELLIPSIS_WORD * (end - start), "ellipsis")


def completed(chart: Chart, parts: Sequence[Part]) -> list[Part] | None:
    """The parts with each ellipsis made a command, if that can be done in just one way."""
    found: list[Part] = []
    for part in parts:
        if part.role == "ellipsis":
            before = next((p.value for p in reversed(found) if p.role == "command"), ())
            commands = [changed for command in before if (changed := _changed(chart, command, part))]
            if not commands:
                return None
            part = part._replace(role="command", value=tuple(commands))
        found.append(part)
    return found


def _changed(chart: Chart, command: Command, part: Part) -> Command | None:
    start = chart.after(part.start, "likewise")
    ways = _in_place(chart, command, start) if start > part.start else _in_role(chart, command, start)
    whole = [way.value for way in ways if way.end == part.end]
    return replace(whole[0], at=part.start) if len(whole) == 1 else None


def _in_role(chart: Chart, command: Command, at: int) -> Iterator[Part]:
    for slot, _ in command.roles:
        for part in marked(chart, slot, at):
            if (part.role or slot.values) and not (slot.free or getattr(part.value, "guessed", False)):
                roles = tuple((role, part.value if role is slot else old) for role, old in command.roles)
                yield part._replace(value=replace(command, roles=roles))


def _in_place(chart: Chart, command: Command, at: int) -> Iterator[Part]:
    """The new words take the place of what is like them, however deep in a description it is."""
    given: list[tuple[Any, Any]] = list(command.roles)
    given += [
        (c.slot, c.value) for thing in within(command) if isinstance(thing, Thing) for c in thing.constraints
    ]
    for slot, old in given:
        parts = filler(chart, slot, at, True) if slot.takes in ("thing", "time") else []
        for part in cheapest(parts):
            if not getattr(part.value, "guessed", False):
                yield part._replace(value=substituted(command, old, part.value))
    for old in (thing.when for thing in within(command) if isinstance(thing, Thing) and thing.when):
        for part in fillers.times(chart, at):
            yield part._replace(value=substituted(command, old, part.value))
