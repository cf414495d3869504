"""The one recall. It gathers passages by words and meaning, and adds activation. `answering` reads the best."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher

import numpy as np

from cogloop.errors import InputError
from cogloop.memory import passages
from cogloop.memory.activation import Floats
from cogloop.memory.catalogue import Catalogue, Places
from cogloop.memory.cues import Cue, Scope, read_cue
from cogloop.memory.entities import Entities
from cogloop.memory.episodic import Episode, Episodes, Kind, base_levels, histories
from cogloop.memory.matching import Matches, Nearest, in_scope
from cogloop.memory.pool import Pool
from cogloop.memory.signals import features
from cogloop.memory.vectors import EMBEDDING_BATCH, PassageVectors, Progress
from cogloop.memory.weights import Weights, fitted_weights
from cogloop.models.retrieval import RetrievalModels
from cogloop.store.clock import Clock
from cogloop.store.codec import register
from cogloop.text.encoding import storable
from cogloop.text.splitting import is_english
from cogloop.text.terms import terms

EPISODES = ("message", "cycle")
NEAREST = 400
"""How many cosines a recall asks an approximate index for."""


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


class Recall:
    def __init__(
        self, episodes: Episodes, entities: Entities, models: RetrievalModels, index: str, clock: Clock
    ) -> None:
        self.lock = threading.RLock()
        self.models = models
        self.weights: Weights = fitted_weights()
        self.vectors = PassageVectors(episodes.database, index)
        self.waits = True
        """Whether a recall first embeds all that is new, or only the last few, such as a fact just told."""
        self._database = episodes.database
        self._episodes = episodes
        self._entities = entities
        self._clock = clock
        self._catalogue = Catalogue(episodes.database)

    def gather(self, cue: Cue, scope: Scope, k: int = 0) -> Pool:
        """The passages that are worth scoring, at least the k best by each kind of match, with their features."""
        with self.lock:
            c = self._catalogue
            c.refresh()
            if not in_scope(c, scope).any():
                return Pool([], {})
            nearest = self._nearest(cue, scope, k)
            matches = Matches(c, cue, scope, nearest)
            pool = matches.candidates(k)
            earlier = np.where(c.before[:-1] < 0, 0, c.ids[c.before[:-1]])
            loaded = passages.load(self._database, {*c.ids[pool].tolist(), *earlier[pool].tolist()})
            pool = pool[np.isin(c.ids[pool], list(loaded))]
            if not len(pool):
                return Pool([], {})
            found = [loaded[id] for id in c.ids[pool].tolist()]
            before = [loaded[id].text if id in loaded else "" for id in earlier[pool].tolist()]
            levels = self._base_levels(pool)
            # The more a cue says, the less it matters what has been needed lately.
            levels = (levels - levels.max()) / max(len(cue.terms) + len(cue.periods), 1)
            more = {"activation.base_level": levels, "meaning.similarity": matches.cosine[pool]}
            return Pool(found, features(matches, pool, found, before) | more, nearest is not None)

    def embed(self, scope: Scope, progress: Progress | None = None) -> None:
        """Embed the passages of a scope that have no vector, the newest first. Other threads may recall meanwhile."""
        if self.models.english_embedder is None:
            return
        with self.lock:
            c = self._catalogue
            c.refresh()
            wanted = np.flatnonzero(in_scope(c, scope) & c.embedded)
            ids, embedder = c.ids[wanted[np.argsort(-c.at[wanted])]], self.models.embedder(english=c.english)
        if embedder is not None and self.vectors.lacks_any(embedder, ids):
            self.vectors.embed(embedder, ids, progress)

    def beside(self, passage: passages.Passage, step: int) -> passages.Passage | None:
        """The passage before or after one, if it goes on with the same text under the same heading."""
        other = passages.load(self._database, [passage.id + step]).get(passage.id + step)
        if other is None or other.form != "prose" or passage.form != "prose":
            return None
        same = (other.kind, other.owner, other.heading) == (passage.kind, passage.owner, passage.heading)
        return other if same else None

    def strengthen(self, passage: passages.Passage) -> None:
        """Note that a passage served as an answer."""
        self._database.passages.add_use(passage.id, self._clock.time())

    def episodes(self, query: str, k: int, kind: Kind | None = None) -> list[Recollection]:
        pool = self.episode_candidates(query, k, kind)
        weights = self.weights["episodes" if pool.by_meaning else "episodes_by_words"]
        pool = pool.best(weights, k)
        signals, episodes = pool.signals(weights), self._episodes.load([p.owner for p in pool.passages])
        return [
            Recollection(
                episodes[passage.owner],
                float(score),
                {name: float(values[place]) for name, values in signals.items()},
                float(pool.features["text.whole"][place]),
                float(pool.features["meaning.similarity"][place]),
            )
            for place, (passage, score) in enumerate(zip(pool.passages, pool.scores(weights), strict=True))
            if passage.owner in episodes  # another process may just have forgotten it
        ]

    def episode_candidates(self, query: str, k: int, kind: Kind | None = None) -> Pool:
        """The best passage of each episode that is worth scoring."""
        if k < 1 or kind not in (None, *EPISODES):
            raise InputError(
                f"Recall needs a k of at least 1 and a kind of message or cycle, not {k} and {kind}."
            )
        scope = Scope([kind] if kind else EPISODES)
        with self.lock:
            self._catalogue.refresh()
            speakers = self._catalogue.speakers(in_scope(self._catalogue, scope))
        cue = read_cue(storable(query), self._clock.now().date(), speakers, self._entities)
        pool = self.gather(cue, scope, k)
        pool = pool.best(self.weights["episodes" if pool.by_meaning else "episodes_by_words"])
        _, firsts = np.unique([passage.owner for passage in pool.passages], return_index=True)
        return pool.at(sorted(firsts.tolist()))

    def similar(self, request: str, k: int) -> list[Recollection]:
        """Precedents: the cycles whose requests have the most words in the same order."""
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

    def _nearest(self, cue: Cue, scope: Scope, k: int) -> Nearest | None:
        c = self._catalogue
        embedder = self.models.embedder(english=c.english)
        # An English model makes nothing of a question in another language.
        unreadable = embedder is not self.models.multilingual_embedder and not is_english(cue.topic)
        if (
            embedder is None
            or unreadable
            or not cue.terms
            or (vector := self.vectors.cue(embedder, cue.topic)) is None
        ):
            return None
        material = in_scope(c, scope)
        ids = c.ids[material & c.embedded]
        self.vectors.embed(embedder, ids if self.waits else ids[-EMBEDDING_BATCH:])
        # An index knows no kinds, so it is asked for more when only some will do.
        wanted = max(NEAREST, k) * min(len(c) // int(material.sum()), 10)
        found = self.vectors.nearest(embedder, vector, wanted)
        return None if found is None else Nearest(*found, self.vectors.having())

    def _base_levels(self, pool: Places) -> Floats:
        """What has no date counts as being as old as the oldest that has one."""
        c, now = self._catalogue, self._clock.time()
        happened = np.where(c.stamped[pool], np.minimum(c.at[pool], now), c.at[pool])
        happened[~c.dated[pool]] = happened[c.dated[pool]].min(initial=now - 86400)
        ids = c.ids[pool].tolist()
        uses = self._database.passages.uses(ids)
        return base_levels(
            [[at, *uses.get(id, ())] for id, at in zip(ids, happened.tolist(), strict=True)], now
        )
