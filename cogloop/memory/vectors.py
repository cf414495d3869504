"""Keeps the stored vectors up with the episodes and the model, and an index up with those vectors."""

import logging
import secrets
from collections.abc import Callable

import numpy as np

from cogloop.memory.indexes import ChromaIndex, IndexBusy, Keys, NumpyIndex, VectorIndex, erase_chroma_files
from cogloop.models.embeddings import Embedder, Vectors, try_embed
from cogloop.store.database import Database

Progress = Callable[[int, int], None]
"""Told how many episodes have been embedded, and of how many."""

PROBE = "A fixed text, by whose vector a model is recognised."
SALT_BITS = 24
EMBEDDING_BATCH = 256
LOADING_BATCH = 4096

log = logging.getLogger(__name__)


class EpisodeVectors:
    """Not thread-safe: `Recall` serialises its calls."""

    def __init__(self, database: Database, embedder: Embedder | None, index: str) -> None:
        self._database = database
        self._table = database.vectors
        self._embedder = embedder
        self._index_name = index
        self._index: VectorIndex | None = None
        self._probe: Vectors | None = None
        self._model = 0
        self._embedded_to = 0
        self._indexed: tuple[int, int] | None = None
        self._last_key = 0

    def nearest(self, text: str, k: int) -> tuple[Keys, Vectors] | None:
        """The numbers and cosines of the episodes nearest in meaning, or None without a model."""
        vectors = try_embed(self._embedder, [text])
        if vectors is not None and self._probe is not None and len(self._probe) != vectors.shape[1]:
            self._probe = None
        if vectors is None or not self.embed_new():
            return None
        keys, cosines = self._current_index().nearest(vectors[0], k)
        return keys >> SALT_BITS, cosines

    def embed_new(self, progress: Progress | None = None) -> bool:
        """Embed the episodes that have no vector from this model, and say whether all now have one."""
        if not self._identify_model():
            return False
        latest = self._database.episodes.latest_number()
        waiting = self._table.lacking(self._model, self._embedded_to)
        if len(waiting) > 8 * EMBEDDING_BATCH and progress is None:
            log.warning("Embedding %d episodes. This happens once for each model.", len(waiting))
        for start in range(0, len(waiting), EMBEDDING_BATCH):
            if not self._embed(waiting[start : start + EMBEDDING_BATCH]):
                return False
            if progress:
                progress(min(start + EMBEDDING_BATCH, len(waiting)), len(waiting))
        self._embedded_to = latest
        return True

    def erase_own_index(self) -> None:
        """Empty the index that this process has open, if any. The next search fills it again."""
        if self._index is not None:
            self._index.erase()
            self._indexed = None

    def erase_index(self) -> None:
        self.close()
        if self._database.home is not None:
            try:
                erase_chroma_files(self._database.home)
            except IndexBusy as error:
                raise IndexBusy(
                    f"{error} The text is forgotten, but its vector stays there until that process "
                    "next runs or recalls something. If it is idle, close it and forget again."
                ) from None

    def close(self) -> None:
        if self._index is not None:
            self._index.close()
        self._index = self._indexed = None

    def _identify_model(self) -> bool:
        if self._embedder is None:
            return False
        if self._probe is not None and self._table.has_model(self._model):
            return True
        vectors = try_embed(self._embedder, [PROBE])
        if vectors is None:
            return False
        probe, name = vectors[0].astype("<f4"), self._embedder.name
        with self._database.transaction():
            model, known = self._table.model(name) or (0, b"")
            if len(known) != probe.nbytes or np.frombuffer(known, "<f4") @ probe < 0.995:
                model = self._table.replace_model(name, probe.tobytes())
        self._probe, self._model, self._embedded_to = probe, model, 0
        return True

    def _embed(self, numbers: list[int]) -> bool:
        texts = self._database.episodes.texts(numbers)
        vectors = try_embed(self._embedder, list(texts.values()))
        if vectors is None:
            return False
        rows = [
            (number, number << SALT_BITS | secrets.randbits(SALT_BITS), vector.astype("<f4").tobytes())
            for number, vector in zip(texts, vectors, strict=True)
        ]
        self._table.add(self._model, rows)
        return True

    def _current_index(self) -> VectorIndex:
        if self._index is None:
            self._index = self._open_index()
        removals = self._database.episodes.removals()
        appending = self._indexed == (self._model, removals)
        keys = missing = np.array(self._table.keys(self._model, self._last_key if appending else 0), np.int64)
        if not appending:
            held = self._index.keys()
            stale = np.setdiff1d(held, keys, assume_unique=True)
            if len(stale) < len(held):
                self._index.remove(stale)
            else:  # nothing in common, as after a change of model
                self._index.erase()
            missing = np.setdiff1d(keys, held, assume_unique=True)
        self._indexed = None  # until loading has finished
        for start in range(0, len(missing), LOADING_BATCH):
            self._load(self._index, missing[start : start + LOADING_BATCH])
        self._indexed = (self._model, removals)
        self._last_key = int(keys.max(initial=self._last_key if appending else 0))
        return self._index

    def _load(self, index: VectorIndex, keys: Keys) -> None:
        if stored := self._table.load(self._model, keys.tolist()):
            vectors = np.frombuffer(b"".join(stored.values()), "<f4").reshape(len(stored), -1)
            index.add(np.array(list(stored), np.int64), vectors)

    def _open_index(self) -> VectorIndex:
        try:
            return ChromaIndex(self._database.home) if self._index_name == "chroma" else NumpyIndex()
        except IndexBusy as error:
            log.warning("%s Using exact search instead.", error)
            return NumpyIndex()
