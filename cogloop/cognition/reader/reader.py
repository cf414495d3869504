"""The reader learns one example at a time, so what it knows depends only on the examples and their order."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from cogloop.cognition.reader.example import NONE, WHOLE, Example
from cogloop.cognition.reader.features import SpanFeatures, choice_features, span_features, thinned, words_of
from cogloop.cognition.reader.forms import Forms, reading_of
from cogloop.cognition.reader.record import Record
from cogloop.cognition.reader.tagger import Lattice
from cogloop.cognition.reader.weights import Array, Weights
from cogloop.language.request_values import RequestValues
from cogloop.language.surface import Surface
from cogloop.skills import plan as p

CHOICE_RATE = 0.3
DROPOUT = 0.35
SPACING = 1.7
"""An example is rehearsed after each power of this many later ones."""
TAGGINGS_READ = 8
REPEATED_TAG = 0.1
"""How much a tagging that gives one parameter two values counts against the others."""
PROBATION = 3
"""The right readings in a row that a form needs after it was blamed."""


class Guess(NamedTuple):
    example: Example
    plan: p.Plan
    probability: float
    """By the reader's own weights. `Record.chance` says how often that proves right."""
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
        self._features: dict[int, tuple[Array, Array, SpanFeatures]] = {}

    def read(self, request: RequestValues) -> Guess | None:
        """The likeliest plan, or None if that is none of these or its values cannot be read."""
        forms, features = list(self.repertoires), choice_features(request)
        chances = self.weights.choose(features, forms)
        form, probability = forms[chances.argmax()], float(chances.max())
        if form == NONE:
            return None
        fixed = []
        for place, values in self.repertoires[form].fixed.items():
            chances = self.weights.choose(features, _labels(form, place, values))
            probability *= float(chances.max())
            fixed += [(place, values[chances.argmax()])] if chances.argmax() else []
        guesses = self._guesses(Example(request.text, form, (), tuple(fixed)), request)
        best = max(guesses, key=lambda guess: guess.probability, default=None)
        return best and best._replace(probability=best.probability * probability)

    def support(self, example: Example, request: RequestValues, worded: bool) -> float:
        """The probability of the example's values, against the other values that the request may give.

        If it is `worded` like a habit, the words outside its values are known to be none.
        """
        outside = set(range(len(request))) - example.tagged if worded else set()
        inside = set(self._strange(example._replace(spans=()), request)) - outside
        guesses = self._guesses(example, request, inside, outside)
        plan = self._forms.plan(example, request)
        total = sum(guess.probability for guess in guesses)
        forms = list(self.repertoires)
        chances = self.weights.choose(choice_features(request, example.tagged if worded else ()), forms)
        share = sum(guess.probability / total for guess in guesses if _alike(guess.plan, plan))
        return min(share, 2 * float(chances[forms.index(example.form)]))

    def learn(self, example: Example) -> None:
        """Read it first, for the record. Then learn from it, and rehearse a few earlier examples."""
        request = reading_of(example.text)
        if example.text not in self._latest and (guess := self.read(request)):
            right = example.form != NONE and _alike(guess.plan, self._forms.plan(example, request))
            self.record.add(guess.probability, len(guess.strange), right)
            if left := self.probation.get(guess.example.form):
                self.probation[guess.example.form] = left - 1 if right else PROBATION
        if example.blames != NONE:
            self.probation[example.blames] = PROBATION
        self.remember(example)
        newest = len(self.examples) - 1
        random = np.random.default_rng(newest)
        members = self.repertoires[example.form].members
        for age in _ages(newest):
            self._teach_choice(newest - age, random)
        for age in _ages(len(members) - 1):
            self._teach_tags(members[-1 - age], random)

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
        chosen: Example,
        request: RequestValues,
        tagged: Container[int] = (),
        untagged: Container[int] = (),
    ) -> list[Guess]:
        """The plans that the likeliest taggings give. Those that give the same plan add up."""
        features = self._span_features(request, len(self.examples))
        lattice = Lattice(
            self.weights, features, chosen.form, self.repertoires[chosen.form].tags, 1 - DROPOUT
        )
        taggings = lattice.taggings(tagged, untagged)
        single = [each for each in taggings if not self._forms.repeats(chosen.form, each[1])]
        total = 1 - (1 - REPEATED_TAG) * (sum(each[0] for each in taggings) - sum(each[0] for each in single))
        guesses: list[Guess] = []
        for probability, spans in single[:TAGGINGS_READ]:
            example = chosen._replace(spans=spans)
            if (plan := self._forms.plan(example, request)) is None:
                continue
            same = next((at for at, guess in enumerate(guesses) if _alike(guess.plan, plan)), None)
            if same is None:
                guesses.append(Guess(example, plan, probability / total, self._strange(example, request)))
            else:
                guesses[same] = guesses[same]._replace(
                    probability=guesses[same].probability + probability / total
                )
        return guesses

    def _strange(self, example: Example, request: RequestValues) -> list[int]:
        if WHOLE in dict(example.fixed).values():
            return []
        known, words = self.repertoires[example.form].words, words_of(request)
        return [at for at in request.unplaced(example.tagged) if words[at] not in known]

    def _teach_choice(self, number: int, random: np.random.Generator) -> None:
        number = self._latest[self.examples[number].text]
        example, forms = self.examples[number], list(self.repertoires)
        for features in self._features_of(number)[:2]:
            kept = thinned(features, DROPOUT, random)
            self.weights.teach(kept, forms, forms.index(example.form), CHOICE_RATE)
        for place, values in self.repertoires[example.form].fixed.items():
            right = values.index(dict(example.fixed).get(place, ""))
            self.weights.teach(kept, _labels(example.form, place, values), right, CHOICE_RATE)

    def _teach_tags(self, number: int, random: np.random.Generator) -> None:
        number = self._latest[self.examples[number].text]
        example = self.examples[number]
        if tags := self.repertoires[example.form].tags:
            features = SpanFeatures(
                *(thinned(part, DROPOUT, random) for part in self._features_of(number)[2])
            )
            Lattice(self.weights, features, example.form, tags).teach(example.spans)

    def _features_of(self, number: int) -> tuple[Array, Array, SpanFeatures]:
        if number not in self._features:
            example = self.examples[number]
            request = reading_of(example.text)
            choices = choice_features(request), choice_features(request, example.tagged)
            self._features[number] = (*choices, self._span_features(request, number))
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


def _ages(oldest: int) -> Iterator[int]:
    """Oldest first, so that the newest example has the last word."""
    ages = {round(SPACING**power) for power in range(30)}
    return iter(sorted((age for age in (0, *ages) if age <= oldest), reverse=True))


def _labels(form: str, place: str, values: list[str]) -> list[str]:
    return [f"{form} {place} {value}" for value in values]


def _outside(example: Example, words: tuple[str, ...]) -> Counter[str]:
    tagged = example.tagged
    return Counter(word for at, word in enumerate(words) if at not in tagged)


def _alike(one: p.Plan, other: p.Plan | None) -> bool:
    """Equal, but for the case of their texts and the punctuation at their ends."""

    def plain(node: p.Plan) -> p.Plan:
        value: Any = node.value if isinstance(node, p.Value) else None
        return p.Value(value.casefold().strip(".,!?。 ")) if isinstance(value, str) else node

    return other is not None and p.rewrite(one, plain) == p.rewrite(other, plain)
