"""What a pronoun stands for: something earlier in the request, or else the most active thing in the dialogue."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from cogloop.language import costs
from cogloop.language.composition.context import Composition
from cogloop.language.grammar import fillers
from cogloop.language.grammar.chart import Chart
from cogloop.language.grammar.conditions import tests
from cogloop.language.grammar.meaning import (
    Command,
    Exists,
    FieldOf,
    Lookup,
    MeasureTest,
    Piece,
    Pronoun,
    Ranked,
    Several,
    Thing,
)
from cogloop.language.grammar.rewriting import within
from cogloop.language.grammar.search import Part
from cogloop.language.grammar.things import filler
from cogloop.language.slots import Kind
from cogloop.skills.plan import Call, Choose, Plan, Value
from cogloop.text.words import NONE


def kinds_of(meaning: Any) -> Sequence[Kind]:
    if isinstance(meaning, Several):
        return kinds_of(meaning.members[0])
    if isinstance(meaning, Thing):
        return (meaning.kind,)
    return meaning.slot.kinds if isinstance(meaning, FieldOf | Ranked) else ()


def antecedent(
    context: Composition, kinds: Sequence[Kind], at: int, single: bool = False, many: bool = False
) -> Any:
    """The nearest description of one of these kinds that ends before this place."""
    found = [m for m in context.named if set(kinds_of(m)) & set(kinds) and _ends_by(context, m, at)]
    found = [m for m in found if not (isinstance(m, Thing) and m.vague and m.definite)]
    rivals = [part for m in found if isinstance(m, Ranked) for part in within(m.things)]
    found = [m for m in found if m not in context.receivers and m not in rivals]
    found += [thing for kind in kinds for thing in _in_loose_words(context, kind, at)]
    lists = [m for m in found if isinstance(m, Several)]
    found = [m for m in found if not any(m in several.members for several in lists)]
    if many:
        found = [m for m in found if isinstance(m, Several) or getattr(m, "bulk", False)] or found
    if not found:
        return None
    # An owner is in the background: after "give Ana Ben's work", "her" is still Ana.
    nearest = max(
        found, key=lambda meaning: (not _is_possessor(context, meaning), meaning.at, len(meaning.text))
    )
    if single and isinstance(nearest, Several):
        raise context.unfit("unsure", nearest.text)
    context.doubt += costs.UNUSUAL * getattr(nearest, "guessed", False)
    context.reached.append(nearest.at)
    context.used.append(nearest.text)
    return nearest


def continued(context: Composition, pronoun: Pronoun, nearest: Any) -> Any:
    """In "give her tickets to Ben and forward her mail", the second "her" is the first, though Ben is nearer."""
    given = (value for m in context.named if isinstance(m, Command) for _, value in m.roles)
    if nearest is None or not context.chart.ends(pronoun.at, "their") or nearest not in given:
        return nearest
    alike = (
        m for m in context.named if isinstance(m, Pronoun) and m.text.casefold() == pronoun.text.casefold()
    )
    return next((m for m in alike if m.at < nearest.at and m.slot.kinds == pronoun.slot.kinds), nearest)


def counterpart(context: Composition, pronoun: Pronoun) -> FieldOf | None:
    """After a meeting or a mail, and nobody named, "them" is whoever it was with or from."""
    for kind in context.chart.vocabulary.kinds:
        if kind.happens and kind.owner and set(kind.owner.kinds) & set(pronoun.slot.kinds):
            thing = antecedent(context, [kind], pronoun.at)
            if isinstance(thing, Thing) and not thing.guessed:
                return FieldOf(kind, kind.owner, thing, pronoun.text, pronoun.at)
    return None


def _ends_by(context: Composition, meaning: Any, at: int) -> bool:
    tokens = context.chart.tokens
    return at >= len(tokens) or tokens[meaning.at].start + len(meaning.text) <= tokens[at].start


def _is_possessor(context: Composition, meaning: Any) -> bool:
    end = context.chart.tokens[meaning.at].start + len(meaning.text)
    return context.chart.text[end : end + 2] in ("'s", "’s")


def _in_loose_words(context: Composition, kind: Kind, before: int) -> Iterator[Any]:
    """What asides and questions name. Of several people, a sentence is about its subject."""
    chart = context.chart
    for piece in context.loose:
        named = kind.entity.person or chart.holds(chart.names.get(kind, NONE), piece.start, piece.end)
        if piece.role == "question" and (not named or chart.holds("asking_who", piece.start, piece.end)):
            continue
        found = list(_descriptions(context, kind, piece.start, min(piece.end, before)))
        text = chart.between(piece.start, piece.end)
        if kind.entity.person:
            subject = chart.skip(piece.start, "polite", "because")
            others = len({part.value.text.casefold() for part in found}) > 1 or chart.ends(subject, "who")
            if found and others and found[0].start > subject:
                raise context.unfit("unsure", text)
            yield from (part.value for part in found[:1])
        elif piece.end <= before:
            objects = [p for p in found if _is_governed(chart, p.start) and chart.key(p.end) != "with"]
            best = max(
                objects or found,
                key=lambda p: (not getattr(p.value, "guessed", False), p.end - p.start),
                default=None,
            )
            if stated := _stated(context, piece, kind):
                yield replace(stated, plural=bool(best and getattr(best.value, "bulk", False)))
            elif best:
                yield _whole(context, piece, best)


def _descriptions(context: Composition, kind: Kind, at: int, end: int) -> Iterator[Part]:
    while (at := context.chart.after(at, "governing")) < end:
        parts = [
            p
            for p in filler(context.chart, kind.slot, at, False)
            if p.end <= end and _is_clear(context, p.value, p.end) and not _is_verb(context.chart, kind, at)
        ]
        if derived := [part for part in parts if not isinstance(part.value, Thing | Several)]:
            # "Whoever wrote" is somebody else than "whoever wrote about the lease".
            parts = [part for part in derived if _is_closed(context.chart, part, end)]
            if not parts:
                raise context.unfit("unsure", derived[-1].value.text)
        if not kind.entity.person:  # what follows "Acme" is said of it, and does not pick it out
            names = context.chart.ends(at, context.chart.names.get(kind, NONE))
            parts = [part for part in parts if part.end in names or kind.entity.time] or parts
        best = max(parts, key=lambda part: costs.COVERAGE * part.end - part.cost, default=None)
        if best:
            yield best
        at = best.end if best else at + 1


def _is_verb(chart: Chart, kind: Kind, at: int) -> bool:
    """The "doing" of "we are not doing reviews", and the "lost" of "we have lost Acme", describe nothing."""
    names = chart.names.get(kind, NONE)
    governs = chart.key(at).endswith(("ing", "ed")) or (
        chart.ends(at + 1, names) and not chart.ends(at, names)
    )
    return bool(governs and chart.ends(at - 1, "auxiliary")) and not chart.capitalised(at)


def _stated(context: Composition, piece: Piece, kind: Kind) -> Thing | None:
    """ "Ana has some open tickets" and "Ana wrote about the lease" say that there are such things."""
    chart = context.chart
    for test in tests(chart, chart.skip(piece.start, "polite", "because")):
        more = chart.follow(test.end, "relative", "wanting") or chart.follow(test.end, "and", "myself")
        whole = test.end == piece.end or more
        exists = whole and isinstance(test.value, Exists) and not test.value.negated
        if exists and test.value.things.kind is kind:
            things: Thing = test.value.things
            return replace(things, at=test.start, text=chart.between(test.start, test.end))
    return None


def _whole(context: Composition, piece: Piece, part: Part) -> Any:
    """Words left over after a plural may have been meant to narrow it."""
    chart = context.chart
    if getattr(part.value, "bulk", False) and not _is_closed(chart, part, piece.end):
        raise context.unfit("unsure", chart.between(piece.start, piece.end))
    return part.value


def _is_governed(chart: Chart, at: int) -> bool:
    """Whether the object of a verb such as "needs" starts here."""
    return any(at in chart.ends(start, "governing") for start in range(max(at - 2, 0), at))


def _is_closed(chart: Chart, part: Part, end: int) -> bool:
    return part.end == end or chart.is_break(part.end) or bool(chart.ends(part.end, "closing"))


def _is_clear(context: Composition, thing: Any, end: int) -> bool:
    """Among unparsed words, only a name, a noun or an article shows that a thing is meant."""
    if isinstance(thing, Several):
        return all(isinstance(member, Thing) and not member.guessed for member in thing.members)
    if not isinstance(thing, Thing):
        return isinstance(thing, Ranked) or (isinstance(thing, FieldOf) and thing.thing is not None)
    chart, kind = context.chart, thing.kind
    if end in chart.ends(thing.at, chart.names.get(kind, frozenset())):
        return True
    if (
        thing.vague
        or chart.is_person(thing.at, end)
        or (kind.entity.person and not (thing.definite or chart.chinese(thing.at)))
    ):
        return False
    others = (names for other, names in chart.names.items() if other is not kind and not other.entity.person)
    if thing.guessed and any(chart.holds(names, thing.at, end) for names in others):
        return False
    if any(c.loose for c in thing.constraints) and chart.holds(chart.names.get(kind, NONE), thing.at):
        return False  # a known name is a better guess than unknown words
    if chart.holds(kind.nouns, thing.at, end) or thing.plural:
        return True
    if chart.kind(end - 1) == "quote" and tuple(
        chart.tokens[end - 1].key.casefold().split()
    ) in chart.names.get(kind, ()):
        return True
    proper = chart.capitalised(thing.at + 1) and not chart.chinese(thing.at)
    proper = proper or (
        chart.skip(0, "polite") == thing.at and chart.after(end, "be", "finite") > end
    )  # the subject
    governed = _is_governed(chart, thing.at)
    return not kind.entity.person and (thing.definite or proper or governed or chart.chinese(thing.at))


def measure_named(context: Composition, pronoun: Pronoun) -> Any:
    """The measure that "it" stands for. It may come later: "plot it if visits fell"."""
    known = pronoun.slot.values
    said = sorted(((at, value) for at, value in _values(context) if value in known), key=lambda pair: pair[0])
    said = [pair for pair in said if pair[0] <= pronoun.at] or said[:1]
    context.reached += [at for at, _ in said[-1:]]
    names = tuple(dict.fromkeys(value for _, value in said))
    unread = said and any(piece.start <= said[-1][0] < piece.end for piece in context.loose)
    listed = said and any(isinstance(m, Thing) and m.at == said[-1][0] for m in context.named)
    if (unread or listed) and len(names) > 1 and not pronoun.plural:
        raise context.unfit("unsure", pronoun.text or context.chart.text)
    if pronoun.plural and len(names) > 1:
        return Several(names)
    return next((value for at, value in said if at == said[-1][0]), None)  # of two compared, the first


def _values(context: Composition) -> Iterator[tuple[int, Any]]:
    chart = context.chart
    series = [kind.label for kind in chart.vocabulary.kinds if kind.entity.amount and kind.label]
    for piece, label in product(context.loose, series):
        at = piece.start
        while at < piece.end:
            longest = max(fillers.values(chart, label, at), key=lambda part: part.end, default=None)
            if longest:
                yield at, longest.value
            at = longest.end if longest else at + 1
    for meaning in context.named:
        if isinstance(meaning, MeasureTest):
            yield from ((meaning.at, measure.name) for measure in (meaning.left, meaning.right) if measure)
        elif isinstance(meaning, Lookup) and meaning.kind:
            yield meaning.at, meaning.subject.name
        elif isinstance(meaning, Thing):
            yield from ((meaning.at, c.value) for c in meaning.constraints if c.slot.values and not c.negated)
        for _, value in getattr(meaning, "roles", ()):
            yield meaning.at, value


def in_mind(context: Composition, kinds: Sequence[Kind], text: str, at: int, plural: bool) -> Plan:
    """Looked up when the plan runs, since an answer earlier in the same line may name it."""
    rank = context.discourse.rank(kinds)
    if rank is None and not any(piece.role == "question" and piece.end <= at for piece in context.loose):
        raise context.unfit("no referent", text)
    context.doubt += 1 + (rank or 0)
    found = Call("things_in_mind", {"kinds": Value([kind.entity.name for kind in kinds])})
    return (
        found
        if plural
        else Choose(found, context.say("which", what=text), context.say("no referent", what=text))
    )
