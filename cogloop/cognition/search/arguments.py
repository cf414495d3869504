"""Which value in a request is meant for a parameter, going by its type and by the words beside it."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property

from cogloop.cognition.search.places import ArgumentPlace, name_stems
from cogloop.language.reading import Mention
from cogloop.language.request_values import RequestValues
from cogloop.language.typed_values import Given, phrase_in, series, values_for
from cogloop.skills.expected import IDENTIFIERS, name_parts
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives, item_of
from cogloop.text.terms import stem
from cogloop.text.words import single_words

BESIDE = 2
"""The affinity of a value that stands next to its label. Each further word of the label adds 1."""
MARKED = 4
"""What "from" adds for a source, and "to" for a target."""

_FROM = name_stems("from old source src sender origin start departure since after")
_TO = name_stems("to new target dest dst recipient destination end arrival until before")
WHERE = name_stems("city town country region location place room")
WHO = name_stems("author artist creator director owner")
_SHOWS = {"quote": "prose", "code": "identifier", "address": "address"}
"""For a kind of value, the kind of text that it most likely is."""


class Arguments:
    def __init__(self, request: RequestValues, mentions: Sequence[Mention], skills: Sequence[Skill]) -> None:
        self._request = request
        self._things = [mention for mention in mentions if mention.kind in ("entity", "reference")]
        self._skills = skills
        self._found: dict[ArgumentPlace, list[Given]] = {}

    def candidates(self, place: ArgumentPlace) -> list[Given]:
        """The values that the parameter could take."""
        if place not in self._found:
            found = [
                *values_for(place.expected, self._request),
                *self._flags(place),
                *self._named_things(place),
            ]
            fitting = [given for given in found if not self.is_for_another(given, place)]
            self._found[place] = sorted(fitting, key=lambda given: given.start)
        return self._found[place]

    def in_order(self, skill: Skill) -> list[str]:
        """The parameters with the clearest labels come first, so that the others cannot take their values."""

        def rank(name: str) -> tuple[int, bool]:
            place = ArgumentPlace(skill, name)
            affinities = (self.affinity(given, place) for given in self.candidates(place))
            best, second, *_ = sorted([0, 0, *affinities], reverse=True)
            return second - 2 * best, not best and has_role(place)

        return sorted(skill.parameters, key=rank)

    def find(self, place: ArgumentPlace, used: frozenset[int]) -> Given | None:
        """The likeliest value that is left. Whether its place is sure is judged once the plan is whole."""
        found = [given for given in self.candidates(place) if used.isdisjoint(given.span)]
        if place.expected.many:
            found = series(found, self._request)
        best = max(found, key=lambda given: self.affinity(given, place), default=None)
        if best is not None and self.affinity(best, place):
            return best
        # A figure is text only if it must be.
        if place.expected.text_kind and len(place.skill.parameters) > 1:
            found = [given for given in found if not (given.kind == "number" and type(given.value) is str)]
        return found[0] if len(found) == 1 or (found and not place.acts) else None

    def affinity(self, given: Given, place: ArgumentPlace) -> int:
        """How clearly the words around a value, as in "from account 3" or "3 nights", name this parameter."""
        before, after = self._around(given)
        labels = place.labels - _roles().keys()
        named = labels.intersection(map(stem, before))
        beside = not labels.isdisjoint(map(stem, (*before[:1], *after)))
        score = BESIDE + max(len(named) - 1, 0) if beside else min(len(named), 1)
        if given.kind != "number" and single_words("locating") & set(before[:1]) and place.own_labels & WHERE:
            score += BESIDE
        shown = _SHOWS.get(given.kind) == (place.expected.text_kind or "")
        return score + shown + MARKED * bool(self._role(before) & place.labels)

    def is_for_another(self, given: Given, place: ArgumentPlace) -> bool:
        """What follows "from" is no target, and the figure of "ticket 12" no number of days."""
        before, after = self._around(given)
        role = self._role(before)
        if role in (_FROM, _TO) and has_role(place) and place.labels.isdisjoint(role):
            return True
        if given.kind == "bound":  # "before Friday" is not that day, unless the parameter is such a bound
            word = self._request.stems[given.start - 1]
            return place.labels.isdisjoint(_roles().get(word, {word}))
        if given.kind != "number":
            return False
        own = name_parts(place.name) or ("",)
        if after and after[0] not in _roles() and stem(after[0]) in place.labels:
            counts = after[0].endswith("s") and after[0] not in own  # "12 tickets" is no ticket's number
            return counts and (own[-1] in IDENTIFIERS or stem(own[-1]) == stem(after[0]))
        noun = self._request.stems[given.start - 1] if given.start else ""
        small_words = (*_roles(), *single_words("equating"))
        small = noun in small_words or self._request.after(given.start - 1, "preposition") == given.start
        nameless = small or place.name in (*IDENTIFIERS, "n")
        return not nameless and noun not in place.labels and noun in self._all_labels

    @cached_property
    def _all_labels(self) -> set[str]:
        places = (ArgumentPlace(skill, name) for skill in self._skills for name in skill.parameters)
        return {label for place in places for label in place.labels}

    def _role(self, before: list[str]) -> frozenset[str]:
        return next((_roles()[word] for word in before[:2] if word in _roles()), frozenset())

    def _around(self, given: Given) -> tuple[list[str], list[str]]:
        """Up to three words before a value and since the last one, the nearest first; and the word after it."""
        request, before = self._request, list[str]()
        for at in reversed(range(given.start)):
            word = request.folded[at]
            if word in single_words("equating") and (word != "number" or at == given.start - 1):
                continue
            if len(before) == 3 or word == "and" or request.tokens[at].kind not in ("word", "han"):
                break
            before.append(word)
        return before, list(request.folded[given.end : given.end + 1])

    def _flags(self, place: ArgumentPlace) -> Iterator[Given]:
        """A flag that is off by default is set by saying its name."""
        default = place.skill.parameters[place.name].default
        if place.expected.takes("bool") and default in (False, None) and place.name not in place.skill.name:
            yield from phrase_in(name_parts(place.name), self._request, True)

    def _named_things(self, place: ArgumentPlace) -> Iterator[Given]:
        """The things of a domain that the request names."""
        kinds = alternatives(item_of(place.annotation) or place.annotation)
        for mention in self._things:
            span = self._request.within(mention.start, mention.start + len(mention.text))
            if span and type(mention.value) in kinds:
                yield Given(mention.value, span.start, span.stop, mention.kind)


def has_role(place: ArgumentPlace) -> bool:
    """Whether the parameter is a source or a target, which a request marks with "from" or "to"."""
    return not place.labels.isdisjoint(_FROM | _TO)


def may_be_marked(place: ArgumentPlace) -> bool:
    """Whether a preposition alone can show that a text is for this parameter."""
    return not place.own_labels.isdisjoint(_FROM | _TO | WHERE | WHO)


@cache
def _roles() -> dict[str, frozenset[str]]:
    """For each word that marks a role, the names that parameters of that role have."""
    marked = {"origin": _FROM, "destination": _TO, "agent": WHO}
    return {word: names for role, names in marked.items() for word in single_words(role)}
