"""The evidence that an episode is the one needed, signal by signal. Its score is their weighted sum."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cogloop.memory.activation import Floats
from cogloop.memory.catalogue import Catalogue, Places
from cogloop.memory.cues import Cue
from cogloop.memory.indexes import largest
from cogloop.models.embeddings import Vectors

SEEDS = 100
"""How many episodes each kind of match puts forward."""
UNRELATED = 0.12
"""A cosine up to this is no evidence."""
SATURATION, LENGTH_SHARE = 1.2, 0.5
"""BM25's k1 and b."""

_QUESTION = re.compile(r"[?？]")
_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|our)\b|我", re.IGNORECASE)
_SECOND_PERSON = re.compile(r"\b(?:you|your)\b|你|您", re.IGNORECASE)


class Matches:
    """How every episode matches one cue. Arrays have one more entry, for place -1, which matches nothing."""

    def __init__(self, catalogue: Catalogue, cue: Cue, nearest: tuple[Places, Vectors] | None) -> None:
        self.catalogue, self.cue = catalogue, cue
        self._match_terms()
        self._match_meaning(nearest)
        self._match_days()
        self.speaker = np.isin(catalogue.speaker, [catalogue.speakers[name] for name in cue.speakers])

    def candidates(self, allowed: NDArray[np.bool_], k: int) -> Places:
        """The best matches of each kind, and their neighbours."""
        c, size = self.catalogue, max(SEEDS, k)
        dated = np.maximum(self.happened, self.spoken_of)
        content = self.text[:-1] + self.meaning[:-1]
        recent = 1e-12 * (c.at - c.at.min())
        rankings = [self.text[:-1], self.meaning[:-1], content + dated + 0.3 * self.speaker]
        seeds = []
        for ranking in rankings:
            places = np.flatnonzero((ranking > 0) & allowed)
            seeds.append(places[largest(ranking[places] + recent[places], size)])
        found = np.concatenate(seeds)
        best = seeds[-1][: size // 2]
        near = [c.before[best], c.after[best], c.before[c.before[best]], c.after[c.after[best]]]
        pool = np.unique(np.concatenate([found, *near]))
        return pool[pool >= 0]

    def coverage(self, *places: Places) -> Floats:
        """The share of the cue's weight that is held by any of these episodes, place by place."""
        held = np.zeros((len(self.rarity), len(places[0])), np.bool_)
        for column in places:
            held |= self.holds[:, column]
        return np.asarray(self.rarity @ held / max(self.rarity.sum(), 1e-9))

    def _match_terms(self) -> None:
        c, count = self.catalogue, len(self.catalogue)
        self.text = np.zeros(count + 1)
        self.holds = np.zeros((len(self.cue.terms), count + 1), np.bool_)
        self.rarity = np.zeros(len(self.cue.terms))
        for row, term in enumerate(self.cue.terms):
            places, times = c.occurrences(term)
            self.holds[row, places] = True
            self.rarity[row] = np.log(1 + (count - len(places) + 0.5) / (len(places) + 0.5))
            damping = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * c.lengths[places])
            self.text[places] += self.rarity[row] * times / (times + damping)
        self.text /= max(self.text.max(), 1e-9)
        self.mentions = np.zeros(count + 1)
        for term in self.cue.names:
            self.mentions[c.occurrences(term)[0]] = 1.0

    def _match_meaning(self, nearest: tuple[Places, Vectors] | None) -> None:
        self.cosine = np.zeros(len(self.catalogue) + 1)
        floor = UNRELATED
        if nearest is not None:
            self.cosine[self.catalogue.places(nearest[0])] = nearest[1]
            self.cosine[-1] = 0.0
        self.meaning = np.maximum(self.cosine - floor, 0.0)
        self.meaning /= max(self.meaning.max(), 0.3)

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


def features(m: Matches, pool: Places, texts: Sequence[str], earlier: Sequence[str]) -> dict[str, Floats]:
    """Named `signal.feature`. `earlier` holds the text before each of `texts` in its thread."""
    c, cue = m.catalogue, m.cue
    before, after = c.before[pool], c.after[pool]
    before2, after2 = c.before[before], c.after[after]
    asks = np.array([bool(_QUESTION.search(text)) for text in texts])
    answers = np.array([bool(_QUESTION.search(text)) for text in earlier])
    dated = c.first_day[pool] > 0
    first_named = c.speakers[cue.speakers[0]] if cue.speakers else -2
    found = {
        "text.bm25": m.text[pool],
        "text.coverage": m.coverage(pool),
        "meaning.cosine": m.meaning[pool],
        "people.speaker": m.speaker[pool],
        "people.first_named": c.speaker[pool] == first_named,
        "people.mentioned": m.mentions[pool],
        "dates.happened": m.happened[pool],
        "dates.spoken_of": m.spoken_of[pool],
        "dates.soon_after": m.soon_after[pool],
        "dates.answers_when": dated * cue.asks_when,
        "neighbours.coverage": m.coverage(before2, before, pool, after, after2),
        "form.dated": dated,
        "form.length": np.log(np.clip(c.lengths[pool], 0.2, 3.0)),
        "form.asks": asks,
        "form.answers": answers,
        "form.first_person": np.array([bool(_FIRST_PERSON.search(text)) for text in texts]),
        "form.second_person": np.array([bool(_SECOND_PERSON.search(text)) for text in texts]),
        "form.opens": (before2 < 0) & (after >= 0),
    }
    for name, match in (("text", m.text), ("meaning", m.meaning)):
        best = np.zeros(c.sitting.max() + 1)
        matched = np.flatnonzero(match)
        np.maximum.at(best, c.sitting[matched], match[matched])
        found |= {
            f"neighbours.{name}_before": match[before],
            f"neighbours.{name}_asked": match[before] * answers,
            f"neighbours.{name}_two_before": match[before2],
            f"neighbours.{name}_after": match[after],
            f"neighbours.{name}_two_after": match[after2],
            f"neighbours.{name}_sitting": best[c.sitting[pool]],
        }
    return {name: np.asarray(values, np.float64) for name, values in found.items()}
