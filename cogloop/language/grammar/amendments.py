"""Fragments that change a command: "make it 3pm", "add Ana", "to Ben instead". Each fills a role anew."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from cogloop.language import costs
from cogloop.language.grammar import fillers
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.meaning import Command, Pronoun, Several, Thing, When
from cogloop.language.grammar.search import Part, Path, cheapest, paths
from cogloop.language.grammar.things import filler, marked
from cogloop.language.slots import Frame, GrammarSlot
from cogloop.text.times import read_time

_GLUE = ("polite", "slip", "amending", "adding", "resume", "object", "and")


def amended(chart: Chart, command: Command, start: int) -> Command | None:
    """The command as the words from `start` on change it. None unless all of them have a place."""
    found = paths(start, frozenset[str](), lambda at: _parts(chart, command.frame, at), _step)
    whole = [path for path in found if path.end == len(chart) and _is_fragment(command.frame, path)]
    if not whole:
        return None
    best, roles = min(whole, key=lambda path: path.cost), dict(command.roles)
    keeps = chart.holds("adding", start) or bool(best.values("less"))
    for part in (part for part in best.parts if type(part.value) is tuple):
        slot, value = part.value
        old = next((roles.pop(role) for role in list(roles) if role.name == slot.name), None)
        if isinstance(value, When):
            value = _retimed(chart, old, value)
            if command.frame.target:  # a new time takes the place of "by an hour"
                roles = {r: v for r, v in roles.items() if r.takes != "duration" or r.bare is None}
        elif slot.kinds and part.role == "less":
            value = _without(old, value)
        elif slot.kinds and keeps and old is not None:
            both = Several((*_members(old), *_members(value)), at=part.start, text=value.text)
            value = both if slot.many or not slot.people else None  # a reply has one reader
        elif slot.free and keeps and old:
            value = f"{old.rstrip('.。')}{'。' if chart.chinese(part.start) else '. '}{value[:1].upper()}{value[1:]}"
        elif isinstance(old, Several) and not isinstance(value, Several):
            value = None  # it does not say which of them it replaces
        if value is None:
            return None
        roles[slot] = value
    return replace(command, roles=tuple(roles.items()))


def _step(roles: frozenset[str], part: Part) -> frozenset[str] | None:
    return roles if part.role == "glue" else None if part.role in roles else roles | {part.role}


def _is_fragment(frame: Frame, path: Path) -> bool:
    """With the verb said again, or another object, a second role would make it a request of its own."""
    given = path.state - {"verb"}
    restated = "verb" in path.state or (frame.target is not None and frame.target.name in given)
    return len(given) == 1 if restated else bool(given)


def _parts(chart: Chart, frame: Frame, at: int) -> list[Part]:
    found = [part for name in _GLUE for part in chart.parts(at, name, "glue", value=None)]
    found += [Part(at, at + 1, costs.CERTAIN, "glue")] if chart.is_break(at) else []
    found += chart.parts(at, "to", "glue", costs.UNUSUAL, None) + chart.parts(
        at, frame.verbs, "verb", value=None
    )
    for alike in (other for other in chart.vocabulary.frames if other.skill is frame.skill):
        found += [Part(at, end, costs.WORD, "glue") for end in chart.follow(at, alike.verbs, "resume")]
    for slot in frame.slots:
        found += [
            part._replace(role=slot.name, value=(slot, part.value)) for part in _fillers(chart, slot, at)
        ]
        for start in (*chart.ends(at, "removing"), *chart.ends(at, "contrast")) if slot.kinds else ():
            parts = _fillers(chart, slot, start)
            found += [Part(at, part.end, part.cost, "less", (slot, part.value)) for part in parts]
    return cheapest(found)


def _fillers(chart: Chart, slot: GrammarSlot, at: int) -> Iterator[Part]:
    """Any words could be a text, so that needs a marker. "It" is the request itself."""
    for start in chart.follow(at, "article?", slot.nouns, "amending?", "to?"):
        yield from (part._replace(start=at) for part in filler(chart, slot, start, True))
    for part in marked(chart, slot, at):
        guessed = getattr(part.value, "guessed", False)
        described = guessed and part.value.definite and not chart.ends(at, "pointing")
        vague = guessed and not (described or (chart.chinese(at) and not slot.many))
        dictated = chart.holds("dictating", at, at + 3) or chart.holds("rewording", at, at + 2)
        dictated = dictated or (chart.key(at) == "that" and bool(chart.ends(at + 1, "subject")))
        unmarked = slot.takes == "text" and not (part.role and (dictated or not slot.free))
        if not (vague or unmarked or isinstance(part.value, Pronoun)):
            yield part
    for start in chart.ends(at, "when") if slot.takes == "time" else ():
        yield from (part._replace(start=at) for part in fillers.times(chart, start))


def _members(value: Any) -> tuple[Any, ...]:
    return value.members if isinstance(value, Several) else (value,)


def _without(old: Any, unwanted: Any) -> Several | None:
    """None unless each of the unwanted was there, and somebody is left."""

    def meant(thing: Any) -> Any:
        lookup = thing.kind.entity.lookup if isinstance(thing, Thing) else None
        return list(lookup(thing.text)) if lookup else getattr(thing, "text", "").casefold()

    dropped = [meant(thing) for thing in _members(unwanted)]
    left = tuple(thing for thing in _members(old) if meant(thing) not in dropped)
    fits = left and len(left) + len(dropped) == len(_members(old))
    return Several(left, at=unwanted.at, text=unwanted.text) if fits else None


def _retimed(chart: Chart, old: When | None, new: When) -> When | None:
    """ "4pm" keeps the day that was said, and "Friday" the hour."""
    if not (old and old.pieces and new.pieces):
        return new if new.pieces else None
    had, has = ({unit for time in when.pieces for unit in time.stated} for when in (old, new))
    before = old.whole
    if before is None or not before.options:
        return None
    then = before.prefer("future")
    if "day" in had and "day" not in has:
        kept = f"{then.first_day}" if then.first_day == then.last_day else ""
    elif "clock" in had and not has & {"clock", "part"}:
        kept = f"at {then.start:%I:%M %p}"
    else:
        return new
    if "clock" in had and then.start != then.end:
        return None  # the length that "from 2 to 3" gave would be lost
    time = read_time(kept, chart.now, chart.conventions) if kept else None
    return When((*new.pieces, time)) if time else None
