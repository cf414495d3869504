"""Finding episodes: by every signal at once for a query, or by wording alone for a request."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from cogloop.errors import InputError
from cogloop.memory.activation import Floats
from cogloop.memory.catalogue import Catalogue, Places
from cogloop.memory.cues import read_cue
from cogloop.memory.entities import Entities
from cogloop.memory.episodic import Episode, Episodes, Kind, base_levels, histories
from cogloop.memory.indexes import largest
from cogloop.memory.signals import Matches, features
from cogloop.memory.vectors import EpisodeVectors
from cogloop.memory.weights import WITH_MODEL, WITHOUT_MODEL
from cogloop.store.clock import Clock
from cogloop.store.codec import register
from cogloop.text.encoding import storable
from cogloop.text.terms import terms

NEAREST = 400
"""How many cosines a recall asks its index for."""


@register
@dataclass(frozen=True)
class Recollection:
    episode: Episode
    score: float
    """The sum of `signals`. It ranks the results of one query, and says nothing across queries."""
    signals: Mapping[str, float] = field(default_factory=dict)
    coverage: float = 0.0
    """The share of the query's words, weighted by rarity, that the text holds."""
    similarity: float = 0.0
    """The cosine of query and text; 0 without a model, or far down the list."""


class Candidates(NamedTuple):
    numbers: Places
    features: dict[str, Floats]
    weights: Mapping[str, float]
    coverage: Floats
    cosines: Floats


class Recall:
    def __init__(self, episodes: Episodes, entities: Entities, vectors: EpisodeVectors, clock: Clock) -> None:
        self.lock = threading.RLock()
        self.vectors = vectors
        self._episodes = episodes
        self._entities = entities
        self._clock = clock
        self._catalogue = Catalogue(episodes.database)

    def search(self, query: str, k: int, kind: Kind | None = None) -> list[Recollection]:
        found = self.candidates(query, k, kind)
        if found is None:
            return []
        signals: dict[str, Floats] = {}
        for name, values in found.features.items():
            signal = name.partition(".")[0]
            signals[signal] = signals.get(signal, 0.0) + found.weights.get(name, 0.0) * values
        scores = np.sum(list(signals.values()), axis=0)
        best = largest(scores, k)
        episodes = self._episodes.load(found.numbers[best].tolist())
        return [
            Recollection(
                episodes[number],
                float(scores[place]),
                {name: float(values[place]) for name, values in signals.items()},
                float(found.coverage[place]),
                float(found.cosines[place]),
            )
            for place, number in zip(best, found.numbers[best].tolist(), strict=True)
            if number in episodes  # another process may just have forgotten it
        ]

    def candidates(self, query: str, k: int, kind: Kind | None = None) -> Candidates | None:
        """The episodes worth scoring, with their features."""
        if k < 1 or kind not in (None, "message", "cycle"):
            raise InputError(
                f"Recall needs a k of at least 1 and a kind of message or cycle, not {k} and {kind}."
            )
        with self.lock:
            c = self._catalogue
            c.refresh()
            allowed = np.full(len(c), True) if kind is None else c.is_cycle == (kind == "cycle")
            if not allowed.any():
                return None
            cue = read_cue(storable(query), self._clock.now().date(), c.speakers, self._entities)
            # The index knows no kinds, so it is asked for more when only some will do.
            wanted = max(NEAREST, k) * min(len(c) // int(allowed.sum()), 10)
            nearest = self.vectors.nearest(cue.topic, wanted) if cue.terms else None
            matches = Matches(c, cue, nearest)
            pool = matches.candidates(allowed, k)
            if not len(pool):
                return None
            numbers = c.numbers[pool]
            earlier = np.where(c.before[pool] < 0, 0, c.numbers[c.before[pool]])
            texts = self._episodes.texts([*numbers.tolist(), *earlier.tolist()])
            found = features(matches, pool, texts[: len(pool)], texts[len(pool) :])
            levels = self._base_levels(pool)
            # The more a cue says, the less it matters what has been needed lately.
            found["activation.base_level"] = (levels - levels.max()) / max(
                len(cue.terms) + len(cue.periods), 1
            )
            weights = WITHOUT_MODEL if nearest is None else WITH_MODEL
            return Candidates(numbers, found, weights, matches.coverage(pool), matches.cosine[pool])

    def similar(self, request: str, k: int) -> list[Recollection]:
        cycles = self._episodes.load(self._episodes.requests_like(storable(request), 2 * k + 6))
        if not cycles:
            return []
        wording = SequenceMatcher(None, b=terms(request)[:200], autojunk=False)
        now = self._clock.time()
        levels = base_levels(list(histories(cycles, self._episodes.uses(list(cycles)), now).values()), now)
        ranked = []
        for (number, episode), level in zip(cycles.items(), levels, strict=True):
            wording.set_seq1(terms(episode.request)[:200])
            ranked.append((wording.ratio(), level, number))
        return [
            Recollection(cycles[n], alike, {"text": alike})
            for alike, _, n in sorted(ranked, reverse=True)[:k]
        ]

    def _base_levels(self, pool: Places) -> Floats:
        c, now = self._catalogue, self._clock.time()
        numbers = c.numbers[pool].tolist()
        happened = np.where(c.stamped[pool], np.minimum(c.at[pool], now), c.at[pool]).tolist()
        uses = self._episodes.uses(numbers)
        return base_levels([[at, *uses.get(n, ())] for n, at in zip(numbers, happened, strict=True)], now)
