"""Between plans and examples. A form is a plan without the values of its calls.

A place is a parameter's name, and `name#2` in the second call that a plan makes. A tag is a place, and may say
after a colon which aspect of a time is meant, or which option: `day:past date`, `size:small`. Words that fill several
places have all their tags, with commas between them.
"""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import Any

from cogloop.cognition.reader.example import NONE, UNREADABLE, WHOLE, Example, Span
from cogloop.language.domain import Domain, Entity
from cogloop.language.request_values import RequestValues, same
from cogloop.language.surface import Surface
from cogloop.language.typed_values import bounds, values_for
from cogloop.language.utterance import read_once
from cogloop.limits import READER_TOKENS
from cogloop.skills import plan as p
from cogloop.skills.expected import Expected
from cogloop.skills.library import Library
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives, item_of, type_name
from cogloop.skills.validator import problems
from cogloop.store import codec
from cogloop.text.numbers import NumberBound
from cogloop.text.times import Conventions, Interval, Time

DIRECTIONS = ("past", "future", "nearest")
"""The aspects of a period."""

_SOME_DAY = datetime(2026, 1, 14, 9, tzinfo=UTC)


class Forms:
    def __init__(
        self, library: Library, domains: Sequence[Domain] = (), framed: Collection[str] = ()
    ) -> None:
        self.library = library
        self.framed = {codec.dumps(p.Call(name)): name for name in framed}
        """The forms, with their skills, whose values the grammar reads. The reader only chooses among them."""
        self._entities = [entity for domain in domains for entity in domain.entities]
        self.has_things = bool(self._entities)
        self._conventions = next((d.conventions for d in domains if d.conventions), Conventions())
        self._places: dict[str, dict[str, tuple[Expected, Any]]] = {}
        self._signatures: dict[str, str] = {}

    def places(self, form: str) -> dict[str, tuple[Expected, Any]]:
        """What each parameter of a form takes, and its annotation."""
        if form not in self._places:
            calls = [node for node in p.walk(_decoded(form)) if isinstance(node, p.Call)]
            self._places[form] = {
                _place(name, number): (Expected.of(call.skill, name, each.annotation), each.annotation)
                for number, call in enumerate(calls, 1)
                for name, each in self.library[call.skill].parameters.items()
                if name not in call.arguments
            }
        return self._places[form]

    def signature(self, form: str = NONE) -> str:
        """Of the skills of a form as they are now; with no form, of all skills."""
        if form not in self._signatures:
            skills = self.library.used_by(_decoded(form)) if form else self.library.values()
            self._signatures[form] = signature(skills)
        return self._signatures[form]

    def is_sound(self, example: Example) -> bool:
        """Whether its marks name places of its form and tokens of its text. One that was imported may not."""
        places = self.places(example.form) if example.form else {}
        edges = [0, *(edge for span in example.spans for edge in span[:2]), len(Surface(example.text))]
        tagged = [place for span in example.spans for place, _ in parts_of(span.tag)]
        in_order = edges == sorted(edges) and all(span.start < span.end for span in example.spans)
        return (
            in_order and 0 < edges[-1] <= READER_TOKENS and {*tagged, *dict(example.fixed)} <= places.keys()
        )

    def takes_words(self, form: str, tag: str) -> bool:
        """Whether any words will do for the tag, as for a text or a name, and unlike a number or a time."""
        places = (self.places(form)[place] for place, _ in parts_of(tag))
        return any(expected.text_kind or self._entity(annotation) for expected, annotation in places)

    def options(self, example: Example, request: Surface) -> list[tuple[tuple[str, ...], str]]:
        """The words of each span whose tag itself names the value, with that tag."""
        places = self.places(example.form)
        return [
            (request.keys[start:end], tag)
            for start, end, tag in example.spans
            if any(aspect in map(str, places[place][0].options) for place, aspect in parts_of(tag))
        ]

    def repeats(self, form: str, spans: Sequence[Span]) -> bool:
        """Whether a place that takes one value is given several."""
        tagged = [place for span in spans for place, _ in parts_of(span.tag)]
        return any(tagged.count(place) > 1 and not self.places(form)[place][0].many for place in tagged)

    def example(self, plan: p.Plan, request: RequestValues) -> Example:
        """The request marked with a valid plan. A plan that computes with values of its own is none of the forms."""
        numbers, values = count(1), {}

        def emptied(node: p.Plan) -> p.Plan:
            if not isinstance(node, p.Call):
                return node
            number, given = next(numbers), node.arguments.items()
            values.update({_place(name, number): x.value for name, x in given if isinstance(x, p.Value)})
            return p.Call(
                node.skill, {name: x for name, x in given if not isinstance(x, p.Value)}, node.expect
            )

        bare = p.rewrite(plan, emptied)
        if not self.library.used_by(bare) or any(isinstance(node, p.Value | p.Ask) for node in p.walk(bare)):
            return Example(request.text)
        form = codec.dumps(bare)
        tags: dict[tuple[int, int], list[str]] = {}
        fixed = {}
        # Long values first, since a short one may also stand inside them.
        for place, value in sorted(values.items(), key=lambda pair: -len(str(pair[1]))):
            expected = self.places(form)[place][0]
            items = value if expected.many and isinstance(value, list) and value else [value]
            marked = dict(tags)
            if all(_mark(item, place, expected, request, marked) for item in items):
                tags = marked
            elif value is not None and not self._is_default(expected, value):
                # Any other value may have come from memory or from the date, and would go stale.
                is_option = isinstance(value, bool) or value in expected.options
                fixed[place] = codec.dumps(value) if is_option else UNREADABLE
        spans = (Span(*stretch, ",".join(sorted(names))) for stretch, names in sorted(tags.items()))
        return Example(request.text, form, tuple(spans), tuple(sorted(fixed.items())))

    def plan(self, example: Example, request: RequestValues) -> p.Plan | None:
        """The example's plan with the request's values; None unless each can be read and the plan is valid."""
        try:
            return self.filled(example, request)
        except ValueError:
            return None

    def filled(self, example: Example, request: RequestValues) -> p.Plan:
        """Like `plan`, but a ValueError says what is wrong."""
        places = self.places(example.form)
        given: dict[str, list[p.Plan]] = {}
        for place, value in example.fixed:
            if value == UNREADABLE:
                raise ValueError(f"it does not say what {place} is")
            given[place] = [p.Value(request.text if value == WHOLE else codec.loads(value))]
        for span in example.spans:
            for place, aspect in parts_of(span.tag):
                found = self._value(*places[place], aspect, range(span.start, span.end), request)
                if found is None:
                    kind = type_name(places[place][1])
                    raise ValueError(
                        f"{request.between(span.start, span.end)!r} cannot be read as {place}: {kind}"
                    )
                if place in given and not places[place][0].many:
                    raise ValueError(f"{place} has two values")
                given.setdefault(place, []).append(found)
        numbers, fixed = count(1), dict(example.fixed)

        def completed(node: p.Plan) -> p.Plan:
            if not isinstance(node, p.Call):
                return node
            number, arguments = next(numbers), dict(node.arguments)
            for name in self.library[node.skill].parameters:
                if items := given.get(place := _place(name, number)):
                    arguments[name] = (
                        _listed(items) if places[place][0].many and place not in fixed else items[0]
                    )
            return p.Call(node.skill, arguments, node.expect)

        plan = p.rewrite(_decoded(example.form), completed)
        if lost := codec.lost_type(plan):
            raise ValueError(f"a value of type {lost} cannot be rebuilt")
        if faults := problems(plan, self.library):
            raise ValueError("; ".join(faults))
        return plan

    def _value(
        self, expected: Expected, annotation: Any, aspect: str, span: range, request: RequestValues
    ) -> p.Plan | None:
        kinds, words = alternatives(item_of(annotation) or annotation), request.words(span.start, span.stop)
        candidates: list[tuple[range, Any]]
        if Time in kinds:
            times = self._times(request)
            candidates = [(request.within(when.start, when.end), when) for when in times if when.options]
        elif Interval in kinds and aspect in ("", *DIRECTIONS):
            candidates = [
                (request.within(when.start, when.end), when.prefer(aspect or "nearest"))  # type: ignore[arg-type]
                for when in self._times(request)
                if when.options and not when.warning
                # In "the sales weekly on Monday", the word that makes a recurrence is outside the value.
                if not when.rule or when.start < request.tokens[span.start].start
            ]
        elif options := [option for option in expected.options if str(option) == aspect]:
            return p.Value(options[0])
        elif NumberBound in kinds:
            candidates = [(found.span, found.value) for found in bounds(request)]
        elif aspect == "ordinal":  # a place in a list: "second" and "2" alike
            numbers = (number for number in request.said.numbers if number.value == int(number.value))
            candidates = [(request.within(n.start, n.end), int(n.value)) for n in numbers]
        elif aspect:
            candidates = [
                (range(s.start, s.end), s.values[aspect]) for s in request.sources if aspect in s.values
            ]
        elif expected.text_kind:
            return p.Value(words)
        elif entity := self._entity(annotation):
            return p.call(entity.resolve, **{entity.label: words}) if entity.resolve else None
        else:
            candidates = [(found.span, found.value) for found in values_for(expected, request)]
        # The value is all of the time or the number that the span touches, and the span holds nothing else.
        touched = [(stretch, value) for stretch, value in candidates if set(stretch) & set(span)]
        if len(touched) != 1:
            return None
        stretch, value = touched[0]
        rest = request.unplaced(stretch, span.start, span.stop)
        return p.Value(value) if all(request.after(at, "preposition") > at for at in rest) else None

    def _times(self, request: RequestValues) -> list[Time]:
        """An example's times are only compared with each other, so it need not be read again by a domain's hours."""
        is_example = request.now == _SOME_DAY
        return (request.said if is_example else read_once(request.text, request.now, self._conventions)).times

    def _is_default(self, expected: Expected, value: Any) -> bool:
        return same(value, self.library[expected.skill].parameters[expected.parameter].default)

    def _entity(self, annotation: Any) -> Entity | None:
        kinds = alternatives(item_of(annotation) or annotation)
        return next((entity for entity in self._entities if entity.model in kinds), None)


@lru_cache(maxsize=16384)  # room for a domain's examples, which are checked, read and learned
def reading_of(text: str) -> RequestValues:
    """A stored request. Which words are a time does not depend on the day, so any day serves."""
    return RequestValues(Surface(text).intent(), _SOME_DAY)


@lru_cache(maxsize=1024)
def form_of(skill: str) -> str:
    """The form that is one call of a skill."""
    return codec.dumps(p.Call(skill))


def signature(skills: Iterable[Skill]) -> str:
    """A digest of how skills are called, then a dot and one of what they say that they do."""
    ordered = sorted(set(skills), key=lambda skill: skill.name)
    calls = [
        (
            s.name,
            s.effect,
            [(name, type_name(each.annotation), each.required) for name, each in s.parameters.items()],
        )
        for s in ordered
    ]
    parts = (calls, [skill.description for skill in ordered])
    return ".".join(sha256(json.dumps(part).encode()).hexdigest()[:12] for part in parts)


def parts_of(tag: str) -> list[tuple[str, str]]:
    """Each place of a tag, with its aspect."""
    return [(place, aspect) for place, _, aspect in (part.partition(":") for part in tag.split(","))]


def _mark(
    value: Any, place: str, expected: Expected, request: RequestValues, tags: dict[tuple[int, int], list[str]]
) -> bool:
    """Tag the first free stretch that gives the value, or else one that gives another place's too."""
    found = list(_stretches(value, expected, request))
    free = [each for each in found if all(each[1] <= start or end <= each[0] for start, end in tags)]
    for start, end, aspect in free or [each for each in found if each[:2] in tags]:
        tags[start, end] = [*tags.get((start, end), ()), f"{place}:{aspect}" if aspect else place]
        return True
    return False


def _stretches(value: Any, expected: Expected, request: RequestValues) -> Iterator[tuple[int, int, str]]:
    if isinstance(value, str) and expected.text_kind:
        yield from ((start, end, "") for start, end in request.stretches(value.strip()))
        return
    if not expected.text_kind:
        yield from ((x.start, x.end, "") for x in values_for(expected, request) if same(x.value, value))
    for source in request.sources:
        for aspect, meant in source.values.items():
            if source.kind != "entity" and same(value, meant):
                yield source.start, source.end, aspect


def _listed(items: Sequence[p.Plan]) -> p.Plan:
    values = [item.value for item in items if isinstance(item, p.Value)]
    return p.Value(values) if len(values) == len(items) else p.Op("list", tuple(items))


def _place(name: str, call: int) -> str:
    return name if call == 1 else f"{name}#{call}"


@lru_cache(maxsize=1024)
def _decoded(form: str) -> p.Plan:
    plan: p.Plan = codec.loads(form)
    return plan
