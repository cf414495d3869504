"""Whether each word and each value of a request has a sure place in a plan. If not, the search abstains."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from cogloop.cognition.search.arguments import BESIDE, has_role
from cogloop.cognition.search.blanks import Filling, fillings
from cogloop.cognition.search.chaining import PartialPlan
from cogloop.cognition.search.layout import Layout
from cogloop.cognition.search.places import ArgumentPlace, name_stems, words_of
from cogloop.cognition.search.request import SkillRequest, telling_parts
from cogloop.language.typed_values import Given
from cogloop.skills.expected import name_parts
from cogloop.skills.skill import Skill
from cogloop.text.words import single_words

# In the score of a plan, each word that it accounts for counts 1.
ORDERED_EFFECT = 2.0
"""The request has the verb of its effect."""
OWN_WORD = 0.5
"""Its last skill has a word of the request that the skills before it lack."""
LABELLED_VALUE = 0.2
UNSAID_WORD = 0.1
"""Taken off for each word of its last skill's name that the request lacks."""

_COUNTS = name_stems("quantity count amount n")


class WordFit(NamedTuple):
    score: tuple[float, int]
    texts: dict[ArgumentPlace, Any]
    """The words that fill each blank. The other blanks must be asked for."""
    field: str
    """The field of the result that the request asks for."""


def fit(request: SkillRequest, target: Skill, way: PartialPlan) -> WordFit | None:
    """How well a way to call the target accounts for the request; None if anything in it is a guess."""
    skills = request.library.used_by(way.plan)
    omitted = [place for place in way.unfilled if not place.required]
    layout = Layout(request, target, skills, way.used, omitted)
    if way.blanks:
        layout.count_capitals_as_names()
    filling = _only_filling(layout, way)
    if filling is None:
        return None
    filled = [*way.values, *filling]
    if layout.drops_a_word(filled) or _asks_for_more(layout, skills, filling):
        return None
    telling = layout.telling.difference(*(given.span for _, given in filling))
    said = {request.stems[at] for at in telling if not layout.is_in_a_name(at)}
    asked = {layout.fields[term] for term in said - layout.terms if term in layout.fields}
    score = len(said) + len(way.used) + _preference(layout, skills, said, filled)
    texts = {place: given.value for place, given in filling}
    return WordFit((score, len(way.used)), texts, asked.pop() if len(asked) == 1 else "")


def _preference(layout: Layout, skills: Sequence[Skill], said: set[str], filled: Filling) -> float:
    """What tells apart plans that account for the same words."""
    target = layout.target
    below = frozenset().union(*(words_of(skill).own for skill in skills if skill is not target))
    labelled = sum(layout.stem(given.start - 1) in place.own_labels for place, given in filled)
    score = LABELLED_VALUE * labelled + (ORDERED_EFFECT if layout.acts else 0.0)
    if layout.request.library.acts(target.name) or said & words_of(target).own - below:
        return score + OWN_WORD
    return score - UNSAID_WORD * len(telling_parts(target.name) - said)


def _only_filling(layout: Layout, way: PartialPlan) -> Filling | None:
    """The best way to fill the blanks, if it is sure and no other is as good."""
    affinity = layout.request.arguments.affinity

    def merit(filling: Filling) -> tuple[int, ...]:
        """More blanks filled, by clearer labels; failing that, a capital shows a name, and the first parameter."""
        prose = [given for _, given in filling if given.kind == "prose"]
        names = [(place, given) for place, given in filling if place.expected.text_kind != "prose"]
        return (
            len(filling),
            sum(affinity(given, place) for place, given in filling if given.kind != "prose") if names else 0,
            sum(layout.request.has_capital(given.start) for _, given in names),
            -sum(list(place.skill.parameters).index(place.name) for place, _ in filling),
            len(prose),
            -sum(len(given.span) for given in prose),
        )

    sure = [filling for filling in fillings(layout, way.blanks) if _is_sure(layout, way, filling)]
    best = max(map(merit, sure), default=None)
    found = [filling for filling in sure if merit(filling) == best]
    return found[0] if found and all(dict(other) == dict(found[0]) for other in found) else None


def _is_sure(layout: Layout, way: PartialPlan, filling: Filling) -> bool:
    """A value's place is sure if no open parameter has as good a claim. That parameter is then no longer open."""
    pending = [*way.values, *filling]
    if not all(_may_be_meant(layout, place, given, filling) for place, given in pending):
        return False
    open_places = {*way.unfilled, *way.blanks, *(place for place, _ in pending)}
    while settled := [
        (place, given)
        for place, given in pending
        if not any(_contests(layout, rival, place, given) for rival in open_places - {place})
    ]:
        pending = [pair for pair in pending if pair not in settled]
        open_places -= {place for place, _ in settled}
    return not pending or _are_in_order(layout, pending, open_places)


def _may_be_meant(layout: Layout, place: ArgumentPlace, given: Given, filling: Filling) -> bool:
    """A bare figure or code is for an optional parameter only if nothing else can explain it."""
    request = layout.request
    if given.kind == "number" and type(given.value) is str and not place.required:
        return request.names(place.name) and request.arguments.affinity(given, place) >= BESIDE
    if place.required or given.kind not in ("number", "code") or request.arguments.affinity(given, place):
        return True
    if request.is_dated(given.start):
        return False
    counted = any(name.start == given.end and other.expected.text_kind == "name" for other, name in filling)
    return not filling or (counted and bool(place.own_labels & _COUNTS))


def _contests(layout: Layout, rival: ArgumentPlace, place: ArgumentPlace, given: Given) -> bool:
    arguments = layout.request.arguments
    claim, own = arguments.affinity(given, rival), arguments.affinity(given, place)
    if claim < own or not _could_take(layout, rival, given):
        return False
    if claim:
        return True
    if given.kind == "number" and rival.expected.text_kind in ("name", "prose"):
        return False
    # With no word for either, a required parameter comes first, and one that needs no "from" or "to".
    return not (place.required and not rival.required) and not (has_role(rival) and not has_role(place))


def _could_take(layout: Layout, place: ArgumentPlace, given: Given) -> bool:
    arguments, kind = layout.request.arguments, place.expected.text_kind
    if given.kind == "prose":
        return kind == "prose"
    if given.kind == "name":
        labelled = arguments.affinity(given, place) >= BESIDE
        return (kind == "name" or (bool(kind) and labelled)) and not arguments.is_for_another(given, place)
    return any(other.start == given.start for other in arguments.candidates(place))


def _are_in_order(layout: Layout, pending: Filling, open_places: set[ArgumentPlace]) -> bool:
    """ "Add 2 and 3" fills `a` and `b` in order, as their names say nothing. So does "10 by 2" in a look-up."""
    pairs = sorted(pending, key=lambda pair: pair[1].start)
    skill, names = pairs[0][0].skill, [place.name for place, _ in pairs]
    waiting = {place.name for place in open_places if place.skill is skill and place.required}
    if len(pairs) < 2 or names != [name for name in skill.parameters if name in waiting]:
        return False
    gaps = [layout.request.gap(a.end, b.start) for (_, a), (_, b) in pairwise(pairs)]
    stems = {tuple(part for part in name_parts(name) if not _only_numbers(part)) for name in names}
    alike = len(stems) == 1 or all(gap.strip() == "by" for gap in gaps)
    return (
        alike and not layout.acts and all(gap.strip(" ,") in ("", *single_words("pairing")) for gap in gaps)
    )


def _only_numbers(part: str) -> bool:
    return len(part) == 1 or part in ("first", "second", "left", "right")


def _asks_for_more(layout: Layout, skills: Sequence[Skill], filling: Filling) -> bool:
    """Whether "and" joins the name of another skill, whose words this plan's descriptions happen to have."""
    request = layout.request
    outside = set(range(len(request))).difference(layout.used, *(given.span for _, given in filling))
    if not any(layout.word(at) in ("and", "then") for at in outside):
        return False
    said = {request.stems[at] for at in outside} - layout.name - layout.fields.keys()
    others = (telling_parts(skill.name) - layout.name for skill in request.called_for if skill not in skills)
    return any(parts and parts <= said for parts in others)
