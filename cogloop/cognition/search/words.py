"""Search for a request in words: the chains of skills in which each of its words has a sure place."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import nlargest
from typing import Any

from cogloop.cognition.problem import Problem
from cogloop.cognition.search.arguments import may_be_marked
from cogloop.cognition.search.chaining import BEAM, Chaining, PartialPlan, may_find_nothing
from cogloop.cognition.search.fit import WordFit, fit
from cogloop.cognition.search.places import ArgumentPlace, words_of
from cogloop.cognition.search.request import SkillRequest
from cogloop.language.reading import Intent
from cogloop.skills import plan as p
from cogloop.skills.expected import IDENTIFIERS, name_parts
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives, fields_of, fits, item_of, type_name

TARGETS = 32
"""Each is tried against the whole library, so without a bound the time would grow with its square."""
_OF_ANY_RECORD = IDENTIFIERS | {"name", "title"}


class WordSearch(Chaining):
    """Chaining in which the request gives the arguments, and says which skills may be called."""

    def __init__(self, problem: Problem, skills: Sequence[Skill], intent: Intent) -> None:
        super().__init__(problem, skills)
        self._request = SkillRequest(intent, problem.run.clock.now(), skills, problem.library)

    def plans(self) -> list[p.Plan]:
        """The plans that account best for the words of the request."""
        request = self._request
        fitting: list[tuple[WordFit, Skill, PartialPlan]] = []
        for target in self._targets() if request.readable else ():
            self._expansions = 0
            for way in self._call(target, self._start, ()):
                if found := fit(request, target, way):
                    fitting.append((found, target, way))
        if not fitting:
            self._problem.unplaced = request.strange_words()
        top = max((found.score for found, _, _ in fitting), default=None)
        best = [each for each in fitting if each[0].score == top]
        # Effects on different kinds of thing are different readings, and no rival ways to one goal.
        things = {_things(target) for _, target, _ in best if target.effect}
        return [] if len(things - {frozenset()}) > 1 else [self._completed(*each) for each in best]

    def _targets(self) -> list[Skill]:
        """The skills that are called for. Of very many, those that have most of the request's words."""
        said, called_for = set(self._request.stems), self._request.called_for
        best = nlargest(
            TARGETS, called_for, lambda each: len(said & (words_of(each).own | words_of(each).types))
        )
        return [skill for skill in called_for if skill in best]

    def _completed(self, found: WordFit, target: Skill, way: PartialPlan) -> p.Plan:
        values = {
            f"#{n}": p.Value(found.texts[place]) if place in found.texts else self._question(place)
            for n, place in enumerate(way.blanks)
        }
        plan = p.rewrite(
            way.plan, lambda node: values.get(node.name, node) if isinstance(node, p.Ref) else node
        )
        if self._request.counts(target):
            plan = p.op("count", plan)
        elif may_find_nothing(target) and not (target.effect or item_of(target.returns)):
            plan = p.Choose(plan, "", self._nothing_found(target))
        return p.Get(plan, found.field) if found.field else plan

    def _in_order(self, skill: Skill) -> Sequence[str]:
        return self._request.arguments.in_order(skill)

    def _arguments(
        self, place: ArgumentPlace, way: PartialPlan, path: tuple[Skill, ...]
    ) -> Iterator[PartialPlan]:
        given = self._request.arguments.find(place, way.used)
        if given:
            values = (*way.values, (place, given))
            yield way._replace(plan=p.Value(given.value), used=way.used.union(given.span), values=values)
        elif place.required:
            yield from self._in_mind(place, way)
        # A figure or a code may be for another skill of the chain.
        blank = self._takes_words(place) and not (given and given.kind == "quote")
        if blank:
            yield way._replace(plan=p.Ref(f"#{len(way.blanks)}"), blanks=(*way.blanks, place))
        if place.required and (not given or given.kind == "series"):
            yield from self._provide(place, way, path)
            yield from self._from_fields(place, way, path)
            if not blank:
                yield from self._asked(place, way)

    def _takes_words(self, place: ArgumentPlace) -> bool:
        """An optional parameter does if the request can mark it, or if the skill has no other for them."""
        if not place.expected.text_kind:
            return False
        texts = sum(
            bool(ArgumentPlace(place.skill, name).expected.text_kind) for name in place.skill.parameters
        )
        return place.required or texts == 1 or self._request.names(place.name) or may_be_marked(place)

    def _means_the_latest(self) -> bool:
        return self._request.has("pointer")

    def _is_any_source(self, place: ArgumentPlace) -> bool:
        return super()._is_any_source(place) and not place.expected.types

    def _is_named(self, skill: Skill, place: ArgumentPlace) -> bool:
        """Also by the request; or it is said to find this identifier, as in "Find a member's id"."""
        finds = place.expected.text_kind == "identifier" and place.name not in skill.parameters
        described = finds and len(place.own_labels) > 1 and place.own_labels <= words_of(skill).own
        # In "search for soup and text Noor" the one's result is nothing for the other.
        apart = {"and", "then"}.intersection(self._request.keys) and not self._request.has("pointer")
        return described or (self._request.names(skill.name) and not apart) or super()._is_named(skill, place)

    def _may_call(self, skill: Skill) -> bool:
        """On the way to another skill, an effect is made only if the request asks for it too."""
        asked_for = not self._problem.library.acts(skill.name) or skill in self._request.called_for
        return asked_for and super()._may_call(skill)

    def _from_fields(
        self, place: ArgumentPlace, way: PartialPlan, path: tuple[Skill, ...]
    ) -> Iterator[PartialPlan]:
        for skill, field in self._fields.get(place.name, ())[:BEAM]:
            if place.name not in skill.parameters and fits(fields_of(skill.returns)[field], place.annotation):
                for found in self._call(skill, way, path, place):
                    yield found._replace(plan=p.Get(found.plan, field))

    @cached_property
    def _fields(self) -> dict[str, list[tuple[Skill, str]]]:
        """By parameter: `customer_id` is a customer's `id`, or that field of a thing that the request speaks of."""
        found = defaultdict(list)
        for skill in filter(self._may_call, self._skills):
            for field in fields_of(skill.returns):
                thing = type_name(alternatives(skill.returns)[0])
                found["_".join(name_parts(f"{thing} {field}"))].append((skill, field))
                if skill in self._request.called_for and field not in _OF_ANY_RECORD:
                    found[field].append((skill, field))
        return found


def _things(skill: Skill) -> frozenset[Any]:
    return frozenset(x.annotation for x in skill.parameters.values() if fields_of(x.annotation))
