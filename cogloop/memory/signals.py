"""The evidence that an episode is the one needed, signal by signal. Its score is their weighted sum."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cogloop.memory.activation import Floats
from cogloop.memory.catalogue import Catalogue, Places
from cogloop.memory.cues import Cue
from cogloop.memory.indexes import largest
from cogloop.models.embeddings import Vectors

SEEDS = 100
"""How many episodes each kind of match puts forward."""
REACH = 4
"""How many turns to either side belong to an episode's passage."""
UNRELATED = 0.12
"""A cosine up to this is no evidence."""
SATURATION, LENGTH_SHARE = 1.2, 0.5
"""BM25's k1 and b."""

_QUESTION = re.compile(r"[?？]")
_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|our)\b|我", re.IGNORECASE)
_PROPER_NOUN = re.compile(r"(?<=[a-z] )[A-Z][a-z]+")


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
        self.text, self.first_mention = np.zeros((2, count + 1))
        self.holds = np.zeros((len(self.cue.terms), count + 1), np.bool_)
        self.rarity = np.zeros(len(self.cue.terms))
        for row, term in enumerate(self.cue.terms):
            places, times = c.occurrences(term)
            self.holds[row, places] = True
            self.rarity[row] = np.log(1 + (count - len(places) + 0.5) / (len(places) + 0.5))
            damping = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * c.lengths[places])
            self.text[places] += self.rarity[row] * times / (times + damping)
            _, firsts = np.unique(c.sitting[places], return_index=True)
            self.first_mention[places[firsts]] += self.rarity[row]
        self.text /= max(self.text.max(), 1e-9)
        self.first_mention /= max(self.rarity.sum(), 1e-9)

    def _match_meaning(self, nearest: tuple[Places, Vectors] | None) -> None:
        self.cosine = np.zeros(len(self.catalogue) + 1)
        if nearest is not None:
            self.cosine[self.catalogue.places(nearest[0])] = nearest[1]
            self.cosine[-1] = 0.0
        self.meaning = np.maximum(self.cosine - UNRELATED, 0.0)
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
    first_named = c.speakers[cue.speakers[0]] if cue.speakers else -2
    found = {
        "text.bm25": m.text[pool],
        "text.complete": m.coverage(pool) > 0.999,
        "text.first_mention": m.first_mention[pool],
        "meaning.cosine": np.sqrt(m.meaning[pool]),
        **_neighbours(m, pool, _having(_QUESTION, earlier)),
        "people.speaker": m.speaker[pool],
        "people.first_named": c.speaker[pool] == first_named,
        "dates.happened": m.happened[pool],
        "dates.spoken_of": m.spoken_of[pool],
        "dates.soon_after": m.soon_after[pool],
        "dates.answers_when": (c.first_day[pool] > 0) * cue.asks_when,
        **_form(c, pool, texts),
    }
    return {name: np.asarray(values, np.float64) for name, values in found.items()}


def _neighbours(m: Matches, pool: Places, answers: NDArray[np.bool_]) -> dict[str, ArrayLike]:
    """A reply seldom repeats the words of what it replies to, so a match spreads along its thread."""
    c, earlier, later = m.catalogue, [pool], [pool]
    for _ in range(REACH):
        earlier.append(c.before[earlier[-1]])
        later.append(c.after[later[-1]])
    found: dict[str, ArrayLike] = {
        "neighbours.exchange": m.coverage(*earlier[:2]),
        "neighbours.passage": m.coverage(*earlier, *later),
        "neighbours.meaning_after": m.meaning[later[1]],
    }
    for name, match in (("text", m.text), ("meaning", m.meaning)):
        best, matched = np.zeros(c.sitting.max() + 1), np.flatnonzero(match)
        np.maximum.at(best, c.sitting[matched], match[matched])
        found[f"neighbours.{name}_asked"] = match[earlier[1]] * answers
        found[f"neighbours.{name}_two_before"] = match[earlier[2]]
        found[f"neighbours.{name}_sitting"] = best[c.sitting[pool]]
    return found


def _form(c: Catalogue, pool: Places, texts: Sequence[str]) -> dict[str, ArrayLike]:
    """Whatever the cue, news is needed more often than small talk."""
    sitting = np.append(c.sitting, -1)
    speakers = set(c.speakers)
    return {
        "form.length": np.log(np.clip(c.lengths[pool], 0.2, 2.0)),
        "form.dated": c.first_day[pool] > 0,
        "form.asks": _having(_QUESTION, texts),
        "form.first_person": _having(_FIRST_PERSON, texts),
        "form.names": [not speakers.issuperset(_PROPER_NOUN.findall(text)) for text in texts],
        "form.opens": (sitting[c.before[c.before[pool]]] != sitting[pool])
        & (sitting[c.after[pool]] == sitting[pool]),
    }


def _having(pattern: re.Pattern[str], texts: Sequence[str]) -> NDArray[np.bool_]:
    return np.array([pattern.search(text) is not None for text in texts])
