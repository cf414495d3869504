"""How every passage matches one cue, by words, meaning, people and days, and which are worth a closer look."""

from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cogloop.memory.activation import Floats
from cogloop.memory.catalogue import Catalogue, Mask, Places
from cogloop.memory.cues import Concept, Cue, Scope
from cogloop.memory.indexes import largest
from cogloop.models.embeddings import Vectors
from cogloop.text.terms import terms

Strengths = NDArray[np.float32]

SEEDS = 100
"""How many passages each kind of match puts forward."""
UNRELATED = 0.12
"""A cosine up to this is no evidence."""
SATURATION, LENGTH_SHARE = 1.2, 0.5
"""BM25's k1 and b."""
FOUND = 0.7
"""A concept counts as found in a spelling that is at least this sure."""


class Nearest(NamedTuple):
    ids: Places
    cosines: Vectors
    embedded: Places
    """The ids of all the passages that have a vector."""


class Presence(NamedTuple):
    """Where some terms or concepts stand: a row for each, and a column for each place and for place -1."""

    anywhere: Strengths
    """In the text or the heading, with how surely."""
    rarity: Floats

    def share(self, held: Strengths) -> Floats:
        """For each column of `held`, the share of the whole rarity that it has."""
        return np.asarray(self.rarity @ held / max(self.rarity.sum(), 1e-9))

    def coverage(self, *places: Places) -> Floats:
        """The share that is held by any of these passages, place by place."""
        return self.share(np.max([self.anywhere[:, column] for column in places], axis=0))


class Matches:
    """`text`, `characters` and `meaning` have one more entry, for place -1, which matches nothing."""

    def __init__(self, catalogue: Catalogue, cue: Cue, scope: Scope, nearest: Nearest | None) -> None:
        self.catalogue, self.cue = catalogue, cue
        self.material = in_scope(catalogue, scope)
        """What makes a word common or rare: all that has the scope's kinds."""
        self._occurrences: dict[str, tuple[Places, Floats]] = {}
        self.lengths = catalogue.sizes / max(float(catalogue.sizes[self.material].mean()), 1.0)
        self.allowed = self._filtered(scope)
        self.speaker = catalogue.having("speaker", cue.speakers)
        self._match_terms()
        self.concepts = self._presence(cue.concepts)
        self.people = self._presence(cue.people)
        characters = self._presence(tuple(Concept({character: 1.0}) for character in cue.characters))
        self.characters = characters.share(characters.anywhere)
        self._match_meaning(nearest)
        self._match_days()

    def candidates(self, k: int) -> Places:
        """The best matches of each kind that the filters allow, and their neighbours."""
        c, size = self.catalogue, max(SEEDS, k)
        named = self.concepts.share(self.concepts.anywhere)[:-1]
        content = self.text[:-1] + self.meaning[:-1] + named + self.characters[:-1]
        dated = np.maximum(self.happened, self.spoken_of)
        recent = 1e-12 * (c.at - c.at.min())
        rankings = [self.text[:-1], self.meaning[:-1], named, content + dated + 0.3 * self.speaker]
        seeds = []
        for ranking in rankings:
            places = np.flatnonzero((ranking > 0) & self.allowed)
            seeds.append(places[largest(ranking[places] + recent[places], size)])
        best = seeds[-1][: size // 2]
        near = [c.before[best], c.after[best], c.before[c.before[best]], c.after[c.after[best]]]
        pool: Places = np.unique(np.concatenate([*seeds, *near]))
        return np.extract((pool >= 0) & self.allowed[pool], pool)

    def in_whole(self, anywhere: Strengths, places: Places) -> Strengths:
        """What the episodes, facts or items of these passages hold, in any of their passages."""
        whole = self.catalogue.whole
        held = np.zeros((len(anywhere), whole[-1] + 1), np.float32)
        for row, strengths in zip(held, anywhere, strict=True):
            found = np.flatnonzero(strengths[:-1])
            np.maximum.at(row, whole[found], strengths[found])
        return held[:, whole[places]]

    def _filtered(self, scope: Scope) -> Mask:
        c, allowed = self.catalogue, self.material.copy()
        if scope.thread is not None:
            allowed &= c.having("thread", [scope.thread])
        if scope.period is not None:
            first, last = (day.toordinal() for day in scope.period)
            allowed &= ~c.dated | ((c.day >= first) & (c.day <= last))
        if scope.people:
            allowed &= self.in_whole(self._presence(scope.people).anywhere, np.arange(len(c))).all(axis=0)
        return allowed

    def _find(self, term: str) -> tuple[Places, Floats]:
        if term not in self._occurrences:
            places, times = self.catalogue.occurrences(term)
            kept = self.material[places]
            self._occurrences[term] = places[kept], times[kept]
        return self._occurrences[term]

    def _rarity(self, having: Floats) -> Floats:
        """BM25's inverse document frequency, from how many passages have each thing."""
        return np.asarray(np.log(1 + (self.material.sum() - having + 0.5) / (having + 0.5)))

    def _match_terms(self) -> None:
        c, found = self.catalogue, [self._find(term) for term in self.cue.terms]
        anywhere = np.zeros((len(found), len(c) + 1), np.float32)
        rarity = self._rarity(np.array([len(places) for places, _ in found], np.float64))
        self.text, self.first_mention = np.zeros((2, len(c) + 1))
        for row, (places, times) in enumerate(found):
            anywhere[row, places] = 1.0
            damping = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * self.lengths[places])
            self.text[places] += rarity[row] * times / (times + damping)
            _, firsts = np.unique(c.sitting[places], return_index=True)
            self.first_mention[places[firsts]] += rarity[row]
        self.terms = Presence(anywhere, rarity)
        self.text /= max(self.text.max(), 1e-9)
        self.first_mention /= max(rarity.sum(), 1e-9)

    def _presence(self, concepts: tuple[Concept, ...]) -> Presence:
        anywhere = np.zeros((len(concepts), len(self.catalogue) + 1), np.float32)
        for row, concept in enumerate(concepts):
            for spelling, sure in sorted(concept.spellings.items(), key=lambda pair: pair[1]):
                if found := [self._find(term) for term in terms(spelling)]:
                    anywhere[row, reduce(np.intersect1d, (places for places, _ in found))] = sure
            if concept.speakers:
                anywhere[row, :-1][self.catalogue.having("speaker", concept.speakers)] = 1.0
        return Presence(anywhere, self._rarity((anywhere >= FOUND).sum(axis=1).astype(np.float64)))

    def _match_meaning(self, nearest: Nearest | None) -> None:
        c = self.catalogue
        self.cosine = np.zeros(len(c) + 1)
        if nearest is not None:
            self.cosine[c.places(nearest.ids)] = nearest.cosines
            self.cosine[-1] = 0.0
        self.meaning = np.maximum(self.cosine - UNRELATED, 0.0) * np.append(self.material, False)
        self.meaning /= max(self.meaning.max(), 0.3)
        if nearest is not None:
            # A passage that has no vector, or none yet, is taken to be as near in meaning as it is in words.
            unknown = np.flatnonzero(~np.isin(c.ids, nearest.embedded))
            self.meaning[unknown] = self.text[unknown]

    def _match_days(self) -> None:
        c = self.catalogue
        self.happened, self.spoken_of, self.soon_after = np.zeros((3, len(c)))
        for period in self.cue.periods:
            first, last = period.first.toordinal(), period.last.toordinal()
            self.happened[(c.day >= first) & (c.day <= last)] = 1.0
            narrow = c.last_day - c.first_day <= max(last - first, 31)
            self.spoken_of[(c.first_day <= last) & (c.last_day >= first) & narrow] = 1.0
            # People tell of a day in the days that follow it.
            distance = np.maximum(np.maximum(c.day - last, 3 * (first - c.day)), 0)
            self.soon_after = np.maximum(self.soon_after, np.exp(-distance / 7))


def in_scope(catalogue: Catalogue, scope: Scope) -> Mask:
    """The passages of a scope's kinds and workspace."""
    return catalogue.having("kind", scope.kinds) & np.isin(catalogue.workspace, (0, scope.workspace))
