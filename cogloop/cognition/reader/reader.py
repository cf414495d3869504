"""The reader learns one example at a time, so what it knows depends only on the examples and their order."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cogloop.cognition.reader.example import NONE, WHOLE, Example
from cogloop.cognition.reader.features import SpanFeatures, choice_features, span_features, thinned, words_of
from cogloop.cognition.reader.forms import Forms, form_of, reading_of
from cogloop.cognition.reader.record import Record, signs_of
from cogloop.cognition.reader.tagger import Lattice
from cogloop.cognition.reader.weights import Array, Weights, choice, stacked
from cogloop.language.request_values import RequestValues
from cogloop.language.surface import Surface
from cogloop.skills import plan as p

CHOICE_RATE = 0.3
DROPOUT = 0.5
REHEARSED_AT = sorted({0, *(round(1.45**power) for power in range(30))}, reverse=True)
"""An example is rehearsed when it is followed by this many others, so at growing intervals."""
SETTLING = 0.03
"""The share of the way that the settled weights move towards the recent ones after an example."""
YOUTH = 8
"""While there are few examples, the settled weights move this many times the share of one example."""
BULK, PASSES, AT_ONCE = 200, 4, 16
"""So many examples or more are gone through a few times, about so many at each step, and not rehearsed one by one."""
HELD_OUT = 5
"""Of those, one in this many is read before it is learned, for the record."""
TAGGINGS_READ = 8
REPEATED_TAG = 0.1
"""How much a tagging that gives one parameter two values counts against the others."""
PROBATION = 3
"""The right readings in a row that a form needs after it was blamed."""

_CLOSING_MARKS = re.compile(r"[.,!?。 ]+(?=['\"]\))")


class Guess(NamedTuple):
    example: Example
    plan: p.Plan
    probability: float
    """By the reader's own weights. `RequestReader.chance` says how often that proves right."""
    strange: list[int]
    """The tokens outside the values that no example of this form had outside its values."""


@dataclass
class Repertoire:
    """What the examples of one form have shown."""

    members: list[int] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    fixed: dict[str, list[str]] = field(default_factory=dict)
    """For each place, the values that it was fixed to. The first, "", stands for none."""
    words: Counter[str] = field(default_factory=Counter)


class RequestReader:
    def __init__(self, forms: Forms) -> None:
        self.weights, self.record = Weights(), Record()
        self.probation: dict[str, int] = {}
        self.examples: list[Example] = []
        self.repertoires = {NONE: Repertoire()}
        self._forms = forms
        self._latest: dict[str, int] = {}
        # For a value, and for each word of one: its tags, each with the first example that gave it.
        self._values: dict[tuple[str, ...], dict[str, int]] = defaultdict(dict)
        self._value_words: dict[tuple[str, ...], dict[str, int]] = defaultdict(dict)
        self._features: dict[int, tuple[Array, Array]] = {}
        self._spans: dict[int, SpanFeatures] = {}

    def read(self, request: RequestValues) -> Guess | None:
        """The likeliest plan, or None if that is none of these or its values cannot be read."""
        chances = self.chances(request)
        if (form := max(chances, key=chances.__getitem__)) in (NONE, *self._forms.framed):
            return None
        chosen, probability = self.with_fixed(request, form)
        # In a domain, a name or a time that is new to the form must be in one of its values.
        placed = (
            request.particulars.intersection(self._strange(chosen, request)) if self._forms.has_things else ()
        )
        guesses = self._guesses(self.weights.settled, chosen, request, placed)
        best = max(guesses, key=lambda guess: guess.probability, default=None)
        return best and best._replace(probability=best.probability * probability * chances[form])

    def read_whole(self, request: RequestValues, form: str) -> Guess | None:
        """The likeliest plan of one form that leaves no name, time or unknown word outside its values."""
        blank = Example(request.text, form)
        placed = request.particulars.union(self._strange(blank, request))
        guesses = self._guesses(self.weights.settled, blank, request, placed)
        if (best := max(guesses, key=lambda guess: guess.probability, default=None)) is None:
            return None
        chosen, probability = self.with_fixed(request, form)
        example = chosen._replace(spans=best.example.spans)
        plan = self._forms.plan(example, request)
        return Guess(example, plan, best.probability * probability, []) if plan else None

    def chances(self, request: RequestValues, hidden: Container[int] = ()) -> dict[str, float]:
        """The probability of each form. `hidden` tokens count as values that were never seen."""
        forms = list(self.repertoires)
        found = choice(self.weights.settled, choice_features(request, hidden), forms, 1 - DROPOUT)
        odds = {form_of(name): factor for name, factor in request.odds}
        found = found * [odds.get(form, 1.0) for form in forms]
        return dict(zip(forms, (found / found.sum()).tolist(), strict=True))

    def with_fixed(
        self, request: RequestValues, form: str, hidden: Container[int] = ()
    ) -> tuple[Example, float]:
        """A form with its likeliest fixed values, and their probability."""
        features, fixed, probability = choice_features(request, hidden), [], 1.0
        for place, values in self.repertoires[form].fixed.items():
            chances = choice(self.weights.settled, features, _labels(form, place, values), 1 - DROPOUT)
            probability *= float(chances.max())
            fixed += [(place, values[chances.argmax()])] if chances.argmax() else []
        return Example(request.text, form, (), tuple(fixed)), probability

    def rules_out(self, text: str) -> bool:
        """Whether this very text was last learned as "none of these"."""
        return text in self._latest and self.examples[self._latest[text]].form == NONE

    def chance(self, guess: Guess) -> float:
        """How often, by its record, such a guess is right."""
        return self.record.chance(self._signs(guess))

    def reliability(self, guess: Guess) -> float:
        """How often, by its record, the guesses that are at least this sure are right."""
        return self.record.reliability(self._signs(guess))

    def support(self, example: Example, request: RequestValues, worded: bool) -> float:
        """The probability of the example's values among those that the request may give, if its form is likely.

        If it is `worded` like a habit, the words outside its values are known to be none. That habit may be
        the newest example, so this goes by the recent weights.
        """
        table, forms = self.weights.recent, list(self.repertoires)
        chances = choice(
            table, choice_features(request, example.tagged if worded else ()), forms, 1 - DROPOUT
        )
        if forms[chances.argmax()] != example.form:
            return 0.0
        outside = set(range(len(request))) - example.tagged if worded else set()
        inside = set(self._strange(example._replace(spans=()), request)) - outside
        guesses = self._guesses(table, example, request, inside, outside)
        plan, total = _plain(self._forms.plan(example, request)), sum(guess.probability for guess in guesses)
        return sum(guess.probability / total for guess in guesses if _plain(guess.plan) == plan)

    def learn(self, example: Example) -> None:
        """Read it first, for the record. Then learn from it, and rehearse a few earlier examples."""
        self._test(example)
        if example.blames != NONE:
            self.probation[example.blames] = PROBATION
        self.remember(example)
        self._teach_forms(self._due(range(len(self.examples))), len(self.examples))
        self._teach_values(self._due(self.repertoires[example.form].members), len(self.examples))
        self.weights.settle(min(1.0, max(SETTLING, YOUTH / len(self.examples))))

    def study(self, examples: Sequence[Example]) -> None:
        """Learn the examples that it is born with. Many are learned in bulk, and the last give it a record."""
        if len(examples) < BULK:
            for example in examples:
                self.learn(example)
            return
        first = len(examples) - len(examples) // HELD_OUT
        for example in examples[:first]:
            self.remember(example)
        self._go_through(range(first), range(1, PASSES))
        for example in examples[first:]:
            self._test(example)
        for example in examples[first:]:
            self.remember(example)
        self._go_through(range(first, len(examples)), range(2, PASSES))
        self._go_through(range(len(examples)), [PASSES])

    def remember(self, example: Example) -> None:
        """Take in an example without changing a weight. It replaces an earlier one with the same text."""
        number, words = len(self.examples), words_of(Surface(example.text))
        if (replaced := self._latest.get(example.text)) is not None:
            earlier = self.examples[replaced]
            self.repertoires[earlier.form].words -= _outside(earlier, words)
        self.examples.append(example)
        self._latest[example.text] = number
        repertoire = self.repertoires.setdefault(example.form, Repertoire())
        repertoire.members.append(number)
        repertoire.words.update(_outside(example, words))
        for place, value in example.fixed:
            if value not in (values := repertoire.fixed.setdefault(place, [""])):
                values.append(value)
        for start, end, tag in example.spans:
            if tag not in repertoire.tags:
                repertoire.tags.append(tag)
            self._values[words[start:end]].setdefault(tag, number)
            for word in words[start:end]:
                self._value_words[word,].setdefault(tag, number)
        for word in _outside(example, words):
            self._value_words[word,].setdefault("-", number)

    def _guesses(
        self,
        table: Array,
        chosen: Example,
        request: RequestValues,
        tagged: Container[int] = (),
        untagged: Container[int] = (),
    ) -> list[Guess]:
        """The plans that the likeliest taggings give. Those that give the same plan add up."""
        features, tags = self._span_features(request, len(self.examples)), self.repertoires[chosen.form].tags
        strange = self._strange(chosen._replace(spans=()), request) if self._forms.has_things else ()
        taggings = Lattice(table, features, chosen.form, tags, 1 - DROPOUT).taggings(
            tagged, untagged, strange
        )
        single = [each for each in taggings if not self._forms.repeats(chosen.form, each[1])]
        repeating = sum(share for share, _ in taggings) - sum(share for share, _ in single)
        total = 1 - (1 - REPEATED_TAG) * repeating
        guesses: dict[str, Guess] = {}
        for share, spans in single[:TAGGINGS_READ]:
            example = chosen._replace(spans=spans)
            if self._knows_options(example, request) and (plan := self._forms.plan(example, request)):
                key = _plain(plan)
                guess = guesses.get(key) or Guess(example, plan, 0.0, self._strange(example, request))
                guesses[key] = guess._replace(probability=guess.probability + share / total)
        return list(guesses.values())

    def _knows_options(self, example: Example, request: RequestValues) -> bool:
        """Words stand for an option only if some example has them do so. Others would be lost in it."""
        return all(tag in self._values.get(words, ()) for words, tag in self._forms.options(example, request))

    def _signs(self, guess: Guess) -> Array:
        """Its traits are its form, and the tag of each value that it has not seen with that tag."""
        request, spans = reading_of(guess.example.text), guess.example.spans
        words, strange = words_of(request), len(guess.strange)
        unseen = [tag for start, end, tag in spans if tag not in self._values.get(words[start:end], ())]
        return signs_of(guess.probability, strange, request.asks, len(spans), [guess.example.form, *unseen])

    def _strange(self, example: Example, request: RequestValues) -> list[int]:
        if WHOLE in dict(example.fixed).values():
            return []
        known, words = self.repertoires[example.form].words, words_of(request)
        return [at for at in request.unplaced(example.tagged) if words[at] not in known]

    def _due(self, numbers: Sequence[int]) -> list[int]:
        """Those of some examples to learn from now, the newest last. One that was replaced gives way."""
        return [
            self._latest[self.examples[numbers[-1 - age]].text] for age in REHEARSED_AT if age < len(numbers)
        ]

    def _test(self, example: Example) -> None:
        """Note in the record how it reads an example that it has not learned from."""
        request = reading_of(example.text)
        if example.text not in self._latest and (guess := self.read(request)):
            right = example.form != NONE and _plain(guess.plan) == _plain(self._forms.plan(example, request))
            self.record.add(self._signs(guess), right)
            if left := self.probation.get(guess.example.form):
                self.probation[guess.example.form] = left - 1 if right else PROBATION

    def _go_through(self, numbers: Sequence[int], passes: Iterable[int]) -> None:
        for turn in passes:
            mixed = sorted(numbers, key=partial(self._lot, turn))
            for some in self._batches(mixed, turn):
                self._teach_forms(some, turn)
            by_form = defaultdict(list)
            for number in mixed:
                by_form[self.examples[number].form].append(number)
            batches = [some for members in by_form.values() for some in self._batches(members, turn)]
            for some in sorted(batches, key=lambda some: self._lot(turn, some[-1])):
                self._teach_values(some, turn)
        self.weights.settle(1.0)

    def _lot(self, turn: int, number: int) -> int:
        """An example's luck depends on its own text alone, so that adding one changes little for the others."""
        return int.from_bytes(
            blake2b(repr((turn, self.examples[number].text)).encode(), digest_size=4).digest()
        )

    def _batches(self, numbers: list[int], turn: int) -> list[list[int]]:
        ends = [at for at, number in enumerate(numbers, 1) if self._lot(turn, number) % AT_ONCE == 0]
        return [numbers[start:end] for start, end in pairwise([0, *ends, len(numbers)]) if start < end]

    def _thinned(self, numbers: Sequence[int], turn: int) -> Array:
        """Each example counts twice: as it is, and with the words of its values hidden."""
        lots = {number: np.random.default_rng(self._lot(turn, number)) for number in numbers}
        return stacked([thinned(row, DROPOUT, lots[n]) for n in numbers for row in self._features_of(n)])

    def _teach_forms(self, numbers: Sequence[int], turn: int) -> None:
        forms = list(self.repertoires)
        right = [forms.index(self.examples[number].form) for number in numbers for _ in range(2)]
        self.weights.teach_choice(self._thinned(numbers, turn), forms, right, CHOICE_RATE)

    def _teach_values(self, numbers: Sequence[int], turn: int) -> None:
        """The fixed values and the tags of some examples that have the form of the last one."""
        form = self.examples[numbers[-1]].form
        numbers = [number for number in numbers if self.examples[number].form == form]
        repertoire, examples = self.repertoires[form], [self.examples[number] for number in numbers]
        if repertoire.fixed:
            features = self._thinned(numbers, turn)
            for place, values in repertoire.fixed.items():
                right = [values.index(dict(one.fixed).get(place, "")) for one in examples for _ in range(2)]
                self.weights.teach_choice(features, _labels(form, place, values), right, CHOICE_RATE)
        tags = repertoire.tags and form not in self._forms.framed
        for number, example in zip(numbers, examples, strict=True) if tags else ():
            if number not in self._spans:
                self._spans[number] = self._span_features(reading_of(example.text), number)
            random = np.random.default_rng(self._lot(turn, number))
            parts = SpanFeatures(*(thinned(part, DROPOUT, random) for part in self._spans[number]))
            Lattice(self.weights.recent, parts, form, repertoire.tags).teach(self.weights, example.spans)

    def _features_of(self, number: int) -> tuple[Array, Array]:
        if number not in self._features:
            example = self.examples[number]
            request = reading_of(example.text)
            plain = choice_features(request)
            hidden = choice_features(request, example.tagged) if example.spans else plain
            self._features[number] = plain, hidden
        return self._features[number]

    def _span_features(self, request: RequestValues, number: int) -> SpanFeatures:
        """An example knows only the values of earlier ones, just as a new request does."""

        def tags(known: dict[str, int]) -> str:
            return " ".join(sorted(tag for tag, first in known.items() if first < number))

        return span_features(
            request,
            lambda words: tags(self._values[words]) if words in self._values else "",
            lambda word: tags(self._value_words.get(word, {})),
        )


def _labels(form: str, place: str, values: list[str]) -> list[str]:
    return [f"{form} {place} {value}" for value in values]


def _outside(example: Example, words: tuple[str, ...]) -> Counter[str]:
    tagged = example.tagged
    return Counter(word for at, word in enumerate(words) if at not in tagged)


def _plain(plan: p.Plan | None) -> str:
    """The same for plans that differ only in the case of their texts, or in punctuation at the ends of those."""
    return _CLOSING_MARKS.sub("", repr(plan).casefold())
