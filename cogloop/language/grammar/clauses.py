"""Clauses: a verb, its roles in any order, and words that change nothing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from cogloop.language.grammar import fillers
from cogloop.language.grammar.chart import Chart, remembered
from cogloop.language.grammar.meaning import Command, Pronoun, Several, Thing, When
from cogloop.language.grammar.search import Part, Path, cheapest, paths
from cogloop.language.grammar.things import describe, marked, modifiers
from cogloop.language.slots import Frame, Slot

State = tuple[frozenset[str], bool]
"""The roles so far, and whether the last part cannot end a clause."""
UNSAID = 4.0
ALIKE = 0.35
"""Readings this close in cost are all kept, for the context to choose from."""


@remembered
def commands(chart: Chart, at: int) -> list[Part]:
    """Requests that start here. Each part's value is a tuple of equally good commands."""
    found = [part for frame in _frames(chart, False) for part in clauses(chart, frame, at)]
    return [
        best._replace(value=tuple(p.value for p in sorted(found, key=lambda p: p.cost) if _rivals(best, p)))
        for best in cheapest(found)
    ]


def _rivals(best: Part, other: Part) -> bool:
    return other.end == best.end and other.cost <= best.cost + ALIKE


def conditions(chart: Chart, at: int) -> list[Part]:
    return [part for frame in _frames(chart, True) for part in clauses(chart, frame, at)]


def _frames(chart: Chart, tests: bool) -> list[Frame]:
    return [part.value for part in _present(chart) if (part.value.skill.returns is bool) == tests]


@remembered
def _present(chart: Chart) -> list[Part]:
    frames = chart.vocabulary.frames
    return [Part(0, 0, 0, value=f) for f in frames if all(map(chart.holds, (f.verbs, *f.required)))]


@remembered
def clauses(chart: Chart, frame: Frame, at: int) -> list[Part]:
    if not chart.holds(frame.verbs, at):
        return []
    wanted = {"verb", *(f"required {n}" for n in range(len(frame.required)))}
    parameters = frame.skill.parameters
    wanted |= {
        s.name for s in frame.slots if s.name in parameters and parameters[s.name].required and s.kinds
    }
    found = []
    start: State = (frozenset(), True)
    for path in paths(at, start, lambda place: _parts(chart, frame, place), partial(_step, frame)):
        roles, dangling = path.state
        if dangling or "verb" not in roles:
            continue
        if chart.holds(frame.hints, at, path.end):
            roles |= {"noun"}
        assumed = list({slot.name: slot for slot in frame.slots if _is_assumed(frame, slot, roles)}.values())
        roles |= {slot.name for slot in assumed}
        if not wanted <= roles or not any(needed <= roles for needed in frame.needs):
            continue
        command = _command(frame, path, chart.between(at, path.end), at)
        if command is not None:
            unsaid = tuple((slot, Pronoun(slot, "", at)) for slot in assumed)
            lacking = sum(
                p.required and name not in roles for name, p in parameters.items() if p.annotation is str
            )
            command = replace(command, roles=command.roles + unsaid)
            found.append(
                Part(
                    at,
                    path.end,
                    path.cost + frame.cost + 1 + UNSAID * (len(assumed) + lacking),
                    value=command,
                )
            )
    return cheapest(found)


def _is_assumed(frame: Frame, slot: Slot, roles: frozenset[str]) -> bool:
    """ "Move to 4pm" and 取消吧 are about what the dialogue is about."""
    if slot.name in roles:
        return False
    if slot.assumed is not None:
        return not slot.assumed & roles
    parameter = frame.skill.parameters.get(slot.name)
    return bool(slot.kinds and parameter and parameter.required) and frame.skill.returns is not bool


def _step(frame: Frame, state: State, part: Part) -> State | None:
    """A role's prefix says where it may stand: `<` before the verb, `>` after it, `=` anywhere.

    A message that is not quoted, `]`, ends the clause, but for roles marked `~`. With no marker, `}`, it
    must follow the person whom it is for.
    """
    roles, dangling = state
    side, role = part.role[0], part.role[1:]
    free_order = frame.skill.returns is bool or "preface" in roles
    if (side in ">]}" and "verb" not in roles and not free_order) or (side == "<" and "verb" in roles):
        return None
    if role in ("polite", "glue"):
        return roles, dangling or role == "glue"
    if role == "break":
        return (roles | {"broken"}, True) if roles else None
    if "closed" in roles and side != "~":
        return None
    if role == "place":
        return roles, dangling and "verb" not in roles
    if role == "again":  # "… is taking over the leads. Can you reassign them?"
        return (roles, False) if {"verb", "broken"} <= roles or "preface" in roles else None
    if role == "resume":
        return (roles, False) if part.value in roles else None
    if role in roles and role not in ("when", "noun", "flag", "preface") and not role.startswith("stray"):
        return None
    if side == "}" and not frame.addressed <= roles:
        return None
    return roles | {role, "closed"} if side in "]}" else roles | {role}, role == "preface"


@remembered
def _parts(chart: Chart, frame: Frame, at: int) -> list[Part]:
    if at >= len(chart):
        return []
    chinese = chart.chinese(at)
    found = chart.parts(at, frame.verbs, "=verb", 0.0) + chart.parts(at, "polite", "=polite", 0.15)
    found += chart.parts(at, frame.glue, "=place", 0.1)
    for n, words in enumerate(frame.required):
        found += chart.parts(at, words, f"{'=' if chinese else '>'}required {n}", 0.0)
    if frame.nouns:
        found += chart.parts(at, frame.nouns, "=noun" if chinese else ">noun", 0.0)
        found += chart.parts(at, "a", "=glue" if chinese else ">glue") + chart.parts(
            at, "also_is", ">glue", 0.8
        )
        found += chart.parts(at, "preface", "<preface", 0.3) + chart.parts(at, "resume", ">polite", 1.2)
    if frame.skill.returns is bool:
        found += chart.parts(at, "be", "=polite") + chart.parts(at, "there", "=polite")
        found += chart.parts(at, "not", "=not")
    if chinese and frame.skill.returns is not bool:
        found += chart.parts(at, "forbid", "<not")
    if chart.is_break(at):
        found.append(Part(at, at + 1, 0.6 if chart.ends_sentence(at) else 0.2, "=break"))
    found += chart.parts(at, "and", ">break", 0.4) + chart.parts(at, "object", "=glue", 0.0)
    found += chart.parts(at, "link", "=glue", 0.3)
    if chart.key(at) == "了" and (chart.holds("please") or chart.holds("urging")):
        found.append(Part(at, at + 1, 0.1, ">polite"))
    for end in chart.follow(chart.ends(at, frame.verbs) + chart.ends(at, "redo"), "resume"):
        found.append(Part(at, end, 0.3, "=again"))
    for slot in frame.slots:
        found += _roles(chart, frame, slot, at)
    return cheapest([*found, *_strays(chart, frame, at)])


def _roles(chart: Chart, frame: Frame, slot: Slot, at: int) -> Iterator[Part]:
    found = list(marked(chart, slot, at))
    if slot.takes == "time" and slot.bare is not None and frame.target is None:
        for part in (part for start in chart.ends(at, "when") for part in fillers.times(chart, start)):
            found.append(Part(at, part.end, part.cost + slot.bare, "marked", part.value))
    people = bool(slot.kinds) and all(kind.entity.person for kind in slot.kinds)
    for part in found:
        if slot.takes == "time" and frame.target and chart.ends(at, "from"):
            continue  # "move it from 2 to 4" gives the old time and the new, not a range
        fronted = (chart.chinese(at) or chart.chinese(part.end)) and not people
        anywhere = fronted or part.role or slot.subject or slot.takes in ("time", "flag")
        side = "=" if anywhere else ">"
        if slot.free and chart.kind(part.end - 1) != "quote":
            side = "]" if part.role else "}"
        elif slot.trailing or slot.takes == "flag":
            side = "~"
        yield Part(at, part.end, part.cost, side + ("flag" if slot.skill else slot.name), (slot, part.value))
    if people and not slot.plain:  # "to Ana, not Ben"
        for part in (part for start in chart.ends(at, "contrast") for part in marked(chart, slot, start)):
            if isinstance(part.value, Thing):
                yield Part(at, part.end, part.cost + 0.5, ">resume", slot.name)
    if slot is frame.target:
        yield from chart.parts(at, "resume", "=resume", 0.6, slot.name)


def _strays(chart: Chart, frame: Frame, at: int) -> Iterator[Part]:
    """Modifiers of the object that stand apart from it: "On Friday, cancel my meetings"."""
    if frame.target is None or len(frame.target.kinds) != 1:
        return
    for part in modifiers(chart, frame.target.kinds[0], at):
        role = part.role[1:]
        if role in ("when", "except", "tense") or (role == "every" and chart.chinese(at)):
            yield Part(at, part.end, part.cost + (2.0 if role == "when" else 0.5), f"=stray {role}", part)


def _command(frame: Frame, path: Path, text: str, at: int) -> Command | None:
    roles: dict[Slot, Any] = {}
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
    if strays := tuple(part.value for part in path.parts if part.role.startswith("=stray")):
        target = frame.target
        if target is None or not isinstance(roles.get(target), Thing):
            return None
        roles[target] = describe(roles[target], path._replace(parts=strays))
        if roles[target] is None:
            return None
    if any(isinstance(value, Several) and value.either for value in roles.values()):
        return None
    command = Command(frame, tuple(roles.items()), text, at)
    return replace(
        command, negated=bool(path.values("=not") + path.values("<not")) != (frame.reverses == "result")
    )
