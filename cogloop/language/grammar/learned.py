"""Clauses in wording that no frame has. The learned reader picks the action, and its examples place the words.

The grammar reads each value as it would in any clause. So such a command goes through the same composition and the
same doubts as one that a frame has read. The less its wording is like the examples', the surer the reader must be.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from operator import itemgetter
from typing import Any

from cogloop.language import costs
from cogloop.language.grammar import fillers
from cogloop.language.grammar.asides import stretches
from cogloop.language.grammar.chart import Chart, remembered
from cogloop.language.grammar.clauses import unsaid
from cogloop.language.grammar.meaning import Command, Pronoun, Several, Thing, When
from cogloop.language.grammar.recurrences import recurrences
from cogloop.language.grammar.roles import is_misread
from cogloop.language.grammar.search import Part, Path, paths
from cogloop.language.grammar.things import filler
from cogloop.language.marking import END, IDLE, START, Phrasing, Proposal, following
from cogloop.language.slots import Frame, GrammarSlot

LONGEST_CLAUSE = 60
_JOINTS = ("join", "then", "if_so", "otherwise")
_SEEN, _NOVEL, _STRANGE, _IDLE = "seen", "novel", "strange", "idle"
"""A part follows the one before as in an example, or does not; or it is a word without a place; or says nothing."""

State = tuple[str, frozenset[str]]
"""The place in the wording, and the values so far."""


@remembered
def learned(chart: Chart, at: int) -> list[Part]:
    """The commands that the reader finds from the start of a clause to the end of some clause."""
    joined = any(at in chart.ends(start, name) for start in range(at) for name in _JOINTS)
    if chart.reader is None or chart.is_break(at) or not (at == 0 or joined or _pauses(chart, at - 1)):
        return []
    # Chinese marks a question by a word that may stand anywhere.
    asks = (
        chart.holds("asking_anywhere", at) and chart.chinese(len(chart) - 2) and not chart.holds("requesting")
    )
    waits = chart.chinese(at) and chart.ends(at, "whenever")
    if asks or waits or chart.ends(chart.skip(at, "polite"), "interrogative"):
        return []
    found = []
    for end in stretches(chart, at, LONGEST_CLAUSE):
        stops = not chart.is_break(end) or (
            _pauses(chart, end) and chart.key(end) != ":"
        )  # a text follows that
        if stops and not chart.ends(end - 1, "and"):
            text = chart.mended[chart.place(at, end + (chart.key(end) == "?"))]
            parts = (_command(chart, proposal, range(at, end)) for proposal in chart.reader.proposals(text))
            found += sorted(filter(None, parts), key=lambda part: part.cost)[:1]
    return found


def _pauses(chart: Chart, at: int) -> bool:
    """Whether a mark parts clauses, unlike the colon of "1:1"."""
    return chart.is_break(at) and not chart.kind(at - 1) == chart.kind(at + 1) == "number"


def _command(chart: Chart, proposal: Proposal, clause: range) -> Part | None:
    frames = [frame for frame in chart.vocabulary.frames if frame.skill.name == proposal.skill]
    if any(chart.holds(slot.never, clause.start, clause.stop) for slot in frames[0].slots):
        return None
    if not _has_evidence(chart, proposal.skill, clause):
        return None
    start: State = (START, frozenset())
    parts = partial(_parts, chart, frames, proposal.phrasing, clause.stop)
    whole = (
        p for p in paths(clause.start, start, parts, partial(_step, proposal.phrasing)) if p.end > clause.stop
    )
    readings = []
    for path in whole:
        if (roles := _roles(path)) is not None and (frame := _directed(chart, frames, roles, clause)):
            assumed = unsaid(chart, frame, frozenset(slot.name for slot in roles), clause.start)
            if clause.start == 0 and any(slot.people and slot.assumed is None for slot, _ in assumed):
                continue  # nobody has been named yet who could be meant
            given = (*roles.items(), *assumed)
            if any(needed <= {"noun", *(slot.name for slot, _ in given)} for needed in frame.needs):
                readings.append((path.cost + costs.HEADLESS * len(assumed), path, frame, given))
    if not readings:
        return None
    (least, path, frame, given), *others = sorted(readings, key=itemgetter(0))
    offset = chart.place(clause.start, clause.stop).start
    places = [chart.place(part.start, part.end) for part in path.parts if _is_value(part)]
    chance, fixed = proposal.given([(place.start - offset, place.stop - offset) for place in places])
    torn = any(cost - least < costs.LINK and _typed(roles) != _typed(given) for cost, _, _, roles in others)
    unsure = torn or chance < _bar(chart, proposal.phrasing, path, clause)
    if unsure and not _may_be_asked_about(chart, frame, path, chance):
        return None
    firm = not unsure and chance >= costs.FIRM_ORDER and len(path.values(_NOVEL)) <= 1
    fixed = {name: value for name, value in fixed.items() if _has_evidence(chart, name, clause)}
    frame = replace(frame, fixed={**frame.fixed, **_shown(fixed, proposal.phrasing, path)})
    command = Command(
        frame, given, chart.between(clause.start, clause.stop), clause.start, unsure=unsure, firm=firm
    )
    cost = path.cost + frame.cost + costs.LEARNED - math.log(chance) + costs.SKIPPED_WORD * unsure
    return Part(clause.start, clause.stop, cost, "command", (command,))


def _has_evidence(chart: Chart, name: str, clause: range) -> bool:
    """Whether one meeting or a whole series is meant must not hang on the reader's odds alone."""
    words = chart.vocabulary.evidence.get(name)
    return words is None or chart.holds(words, clause.start, clause.stop)


def _typed(roles: Iterable[tuple[GrammarSlot, Any]]) -> set[GrammarSlot]:
    """The roles that a reading fills, but for texts: whether some words are a title or a topic matters little."""
    return {slot for slot, _ in roles if slot.takes != "text"}


def _shown(fixed: Mapping[str, Any], phrasing: Phrasing, path: Path) -> dict[str, Any]:
    """A value such as "the whole series" needs the reader's word, and wording that only its examples have."""
    place, shown = START, set()
    for symbol in (part.value[0] for part in path.parts if part.role != _IDLE):
        shown |= phrasing.steps.get((place, symbol), set())
        place = following(place, symbol)
    return {name: value for name, value in fixed.items() if name in shown}


def _bar(chart: Chart, phrasing: Phrasing, path: Path, clause: range) -> float:
    """How sure the reader must be for the clause to run. If that is infinite, it never does without asking."""
    said, novel = [part for part in path.parts if part.role != _IDLE], len(path.values(_NOVEL))
    for part, after in pairwise(said):
        hedges = not _is_value(part) and chart.ends(part.start, "hedge")
        dictates = (
            _is_value(part) and part.value[1].reported
        )  # "mail from Ana: …" is one word from "mail Ana: …"
        if part.role == _STRANGE or (hedges and _NOVEL in (part.role, after.role)) or (dictates and novel):
            return math.inf
    bar = costs.FAMILIAR_ORDER + math.sqrt(novel / len(said)) * costs.NOVELTY
    if any(isinstance(part.value[2], str) for part in said):
        bar = max(bar, costs.POSSIBLE_ORDER)  # a text would take in any words
    first = next(part for part in said if not isinstance(part.value[2], When))
    # Unknown words can describe a thing, so a clause that opens with them may be a statement with its own verb.
    is_text = isinstance(first.value[2], str) and not first.value[1].values
    is_known = not (is_text or getattr(first.value[2], "guessed", False))
    if novel > costs.MOST_NOVEL_STEPS or _has_happened(chart, said, clause):
        return math.inf
    if is_known and len(said) > 2 and tuple(part.value[0] for part in said) in phrasing.wordings:
        return max(bar, costs.TERSE_ORDER)
    if _states(chart, first) or not any(_may_be_a_verb(chart, part) for part in said[:-1]):
        return max(bar, costs.INDIRECT_ORDER) if _is_urged(chart, clause) else math.inf
    may_ask = chart.after(first.start, "asking") > chart.after(first.start, "ordering") and not _is_value(
        first
    )
    return max(bar, costs.INDIRECT_ORDER) if may_ask else bar  # "find an hour" books nothing


def _has_happened(chart: Chart, said: Sequence[Part], clause: range) -> bool:
    """Whether the clause ends in the perfect, as "could we have moved it?" does, with no imperative after it."""
    if chart.ends(clause.stop - 1, "completed"):
        return not chart.holds("please", clause.start, clause.stop)
    verbs = (p.start for p in said if not _is_value(p) and chart.key(p.start).endswith("ed"))
    return any(
        chart.ends(at - 1, "have") and not any(map(chart.is_break, range(at, clause.stop))) for at in verbs
    )


def _may_be_a_verb(chart: Chart, part: Part) -> bool:
    is_small = chart.after(part.start, "stop_word") > chart.after(part.start, "imperative")
    return not (_is_value(part) or is_small or chart.kind(part.start) == "mark")


def _states(chart: Chart, first: Part) -> bool:
    """Whether a clause opens with its subject, as no imperative does. A Chinese one may open with its object."""
    if not _is_value(first):
        is_noun = chart.key(first.start - 1) == "the"
        return is_noun or (bool(chart.ends(first.start, "subject")) and not chart.ends(first.start, "lately"))
    names = first.value[1].people or chart.person_ends(first.start)
    return not chart.chinese(first.end) or bool(names and not chart.ends(first.start - 1, "object"))


def _is_urged(chart: Chart, clause: range) -> bool:
    """Whether a statement asks, says that something is needed, or goes on with an imperative: "…, add her"."""
    goes_on = any(_pauses(chart, at - 1) and chart.ends(at, "imperative") for at in clause[1:])
    return goes_on or chart.holds("willing", clause.start, clause.stop)


def _may_be_asked_about(chart: Chart, frame: Frame, path: Path, chance: float) -> bool:
    """An unsure reading is shown for approval, so it must be of an effect. A question is better answered."""
    at = path.parts[0].start
    asks = chart.after(at, "asking") > chart.after(at, "wanting", "ordering", "polite")
    close = chance >= costs.POSSIBLE_ORDER and len(path.values(_STRANGE)) <= costs.MOST_STRANGE_WORDS
    hedged = any(chart.ends(part.start, "hedge") for part in path.parts if part.role == _STRANGE)
    return close and not (asks or hedged) and chart.vocabulary.acts(frame.skill)


def _directed(
    chart: Chart, frames: list[Frame], roles: dict[GrammarSlot, Any], clause: range
) -> Frame | None:
    """Whether a shift is to earlier or to later must be said in so many words, and is never guessed."""
    backwards = next((frame for frame in frames if any(slot.name == frame.reverses for slot in roles)), None)
    if backwards is None:
        return frames[0]
    earlier, later = (chart.holds(name, clause.start, clause.stop) for name in ("backward", "onward"))
    return None if earlier == later else backwards if earlier else frames[0]


def _step(phrasing: Phrasing, state: State, part: Part) -> State | None:
    place, filled = state
    if part.role == _IDLE:
        return state
    symbol, slot, _ = part.value
    if (part.role == _SEEN) != ((place, symbol) in phrasing.steps):
        return None
    if slot and symbol in filled and not (slot.many or slot.takes == "time"):
        return None
    return following(place, symbol), filled | {symbol} if slot else filled


def _parts(chart: Chart, frames: list[Frame], phrasing: Phrasing, end: int, at: int) -> Iterator[Part]:
    """Whatever can stand here, once as following an example and once as new. Its value is (symbol, slot, filler)."""
    if at > end or (chart.is_inside_a_word(at) and chart.key(at - 1) not in phrasing.words):
        return
    found = (
        [Part(at, at + 1, 0.0, value=(END, None, None))]
        if at == end
        else _values(chart, frames[0], phrasing, at)
    )
    if at < end and not chart.is_particular(at) and (chart.kind(at) != "mark" or chart.key(at) == ":"):
        word = Part(at, at + 1, costs.CERTAIN, value=(chart.key(at), None, None))
        if chart.key(at) in phrasing.words or chart.ends(at, "small_word"):
            found.append(word)
        else:
            yield word._replace(cost=costs.SKIPPED_WORD, role=_STRANGE)
    for words in dict.fromkeys(words for frame in frames for words in (frame.verbs, frame.glue, frame.nouns)):
        found += [Part(at, stop, costs.WORD, value=("?", None, None)) for stop in chart.ends(at, words)]
    for part in (part for part in found if part.end <= end or part.value[0] == END):
        yield part._replace(role=_SEEN)
        free = part.value[1] and part.value[1].free
        yield part._replace(
            role=_NOVEL, cost=part.cost + (costs.UNMARKED_MESSAGE if free else costs.NOVEL_STEP)
        )
    idle = [stop for name in IDLE for stop in chart.ends(at, name)] + [at + 1] * (chart.kind(at) == "mark")
    yield from (Part(at, stop, costs.LINK * (stop - at), _IDLE) for stop in idle if stop <= end)


def _values(chart: Chart, frame: Frame, phrasing: Phrasing, at: int) -> list[Part]:
    """The fillers that start here. The tag `event:when` is for the day of the thing in the role `event`."""
    found, marked = [], chart.is_break(at - 1) or chart.key(at - 1) in phrasing.words
    for tag in phrasing.tags:
        name, _, aspect = tag.partition(":")
        found += [
            Part(at, part.end, part.cost, value=(f"<{tag}>", slot, part.value))
            for slot in frame.slots
            if slot.name == name
            for part in _fillers(chart, frame, slot, at, bool(aspect), marked)
            if not is_misread(chart, frame, slot, part._replace(role="marked"))
        ]
    return found


def _fillers(chart: Chart, frame: Frame, slot: GrammarSlot, at: int, timed: bool, marked: bool) -> list[Part]:
    if timed or slot.takes == "time":
        found = [part for start in chart.follow(at, "when?") for part in fillers.times(chart, start)]
        return [*found, *(recurrences(chart, at) if frame.recurs else ())]
    found = [] if chart.kind(at) == "mark" else filler(chart, slot, at, marked or not slot.free)
    if slot.free and not slot.reported:  # a note to oneself or a title may stop where there is no joint
        stops = (
            (part, stop) for part in found for stop in range(at + 1, part.end) if chart.kind(at) != "quote"
        )
        found = [*found, *(part._replace(end=stop, value=chart.between(at, stop)) for part, stop in stops)]
    if slot.free:
        words = len(chart) if chart.ends(at, "partitive") else chart.skip(at, *IDLE, "small_word")
        found = [part for part in found if part.end > words or slot.reported]
        return [part._replace(cost=part.cost + costs.COURTESY * (part.end - at)) for part in found]
    if slot.takes == "text":  # a title or a place ends before a guest, a time, or another clause
        taken = (
            n
            for n in range(at, len(chart))
            if chart.person_ends(n)
            or chart.after(n, "calendar", "then_time") > n
            or chart.follow(n, "ordering", "article")
        )
        limit = next(taken, len(chart))
        return [part for part in found if part.end <= limit and len(str(part.value)) > 1]
    return [part for part in found if not _overreaches(chart, part)]


def _overreaches(chart: Chart, part: Part) -> bool:
    """A description with an exception, an "all", a length or a verb has taken in words that belong to the clause."""
    if not isinstance(thing := part.value, Thing):
        return False
    timed = any(constraint.slot.takes == "duration" for constraint in thing.constraints)
    has_verb = thing.guessed and not chart.chinese(part.start) and chart.holds("finite", part.start, part.end)
    return bool(thing.without or thing.every or (thing.tense and not thing.order) or timed or has_verb)


def _is_value(part: Part) -> bool:
    return part.role != _IDLE and part.value[1] is not None


def _roles(path: Path) -> dict[GrammarSlot, Any] | None:
    """None if a slot is given two values that do not go together."""
    roles: dict[GrammarSlot, Any] = {}
    values: Sequence[Any] = [part.value for part in path.parts if _is_value(part)]
    for _, slot, value in sorted(values, key=lambda each: isinstance(each[2], When)):
        known = roles.get(slot)
        if isinstance(value, When) and slot.kinds:
            value = replace(known, when=value) if isinstance(known, Thing) and not known.when else None
        elif isinstance(value, When) and known:
            joined = When(known.pieces + value.pieces)
            value = joined if known.pieces and value.pieces and fillers.completes(joined) else None
        elif known is not None and isinstance(value, Pronoun):
            continue
        elif known is not None:
            members = [m for v in (known, value) for m in (v.members if isinstance(v, Several) else (v,))]
            value = Several(tuple(members), at=known.at, text=known.text)
        elif isinstance(value, Thing) and not slot.many and not slot.people:
            # It acts on one thing, and never in bulk. So "all future standups" names their series.
            value = replace(value, plural=False)
        if value is None or (isinstance(value, Several) and value.either):
            return None
        roles[slot] = value
    return roles
