"""Keeps the stored vectors up with the passages and the model, and an index up with those vectors."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterable

import numpy as np

from cogloop.memory import passages
from cogloop.memory.indexes import ChromaIndex, IndexBusy, Keys, NumpyIndex, VectorIndex, erase_chroma_files
from cogloop.models.embeddings import Embedder, Vectors, try_embed
from cogloop.store.database import Database

Progress = Callable[[int, int], None]
"""Told how many passages have been embedded, and of how many. It may raise, which keeps what has been done."""

PROBE = "A fixed text, by whose vector a model is recognised."
SALT_BITS = 24
"""A key is a passage's id and then random bits, so an index that was made from other data cannot pass as current."""
EMBEDDING_BATCH = 40
LOADING_BATCH = 4096
WORTH_A_WARNING = 1000

log = logging.getLogger(__name__)


class PassageVectors:
    """One thread may embed while others search."""

    def __init__(self, database: Database, index: str) -> None:
        self._database = database
        self._table = database.vectors
        self._index_name = index
        self._lock = threading.RLock()
        self._index: VectorIndex | None = None
        self._models: dict[str, tuple[int, int]] = {}
        """By name, a model's number and the length of its vectors."""
        self._indexed: tuple[int, int] | None = None
        self._keys: Keys = np.zeros(0, np.int64)
        self._mark = 0

    def cue(self, embedder: Embedder, text: str) -> Vectors | None:
        """The vector of a query, or None if the model does not work."""
        vectors = try_embed(embedder, [text])
        if vectors is not None and self._models.get(embedder.name, (0, 0))[1] != vectors.shape[1]:
            self._models.pop(embedder.name, None)  # a server has changed its model
        return None if vectors is None else vectors[0]

    def nearest(self, embedder: Embedder, vector: Vectors, k: int) -> tuple[Keys, Vectors] | None:
        """The ids and cosines of at least the k nearest passages that have a vector."""
        if (model := self._model(embedder)) is None:
            return None
        with self._lock:
            keys, cosines = self._current_index(model).nearest(vector, k)
        return keys >> SALT_BITS, cosines

    def having(self) -> Keys:
        """The ids of the passages that the last search could find."""
        return self._keys >> SALT_BITS

    def lacks_any(self, embedder: Embedder, ids: Keys) -> bool:
        """Whether some of these passages have no vector under the model's name. It loads neither model nor index."""
        stored = self._table.model(embedder.name)
        keys = np.array(self._table.keys(stored[0])[0] if stored else [], np.int64)
        return not np.isin(ids, keys >> SALT_BITS).all()

    def embed(self, embedder: Embedder, ids: Keys, progress: Progress | None = None) -> None:
        """Give these passages their vectors, in this order, unless they have one or the model does not work."""
        if (model := self._model(embedder)) is None:
            return
        with self._lock:
            self._current_index(model)
            waiting = ids[~np.isin(ids, self.having())].tolist()
        starts: Iterable[int] = range(0, len(waiting), EMBEDDING_BATCH)
        if len(waiting) > WORTH_A_WARNING and progress is None:
            from tqdm import tqdm

            log.warning("Embedding %s passages. This happens once for each model.", f"{len(waiting):,}")
            starts = tqdm(starts, unit_scale=EMBEDDING_BATCH, unit=" passages", leave=False, disable=None)
        for start in starts:
            batch = passages.load(self._database, waiting[start : start + EMBEDDING_BATCH])
            if (vectors := try_embed(embedder, [passage.in_full for passage in batch.values()])) is None:
                return
            keys = [id << SALT_BITS | secrets.randbits(SALT_BITS) for id in batch]
            self._table.add(model, zip(batch, keys, map(_as_bytes, vectors), strict=True))
            if progress:
                progress(min(start + EMBEDDING_BATCH, len(waiting)), len(waiting))

    def erase_own_index(self) -> None:
        """Empty the index that this process has open, if any. The next search fills it again."""
        with self._lock:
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
        with self._lock:
            if self._index is not None:
                self._index.close()
            self._index = self._indexed = None

    def _model(self, embedder: Embedder) -> int | None:
        """The number under which a model's vectors are stored. A model that has changed gets a new one."""
        number, _ = self._models.get(embedder.name, (0, 0))
        if self._table.has_model(number):
            return number
        if (vectors := try_embed(embedder, [PROBE])) is None:
            return None
        probe = vectors[0].astype("<f4")
        with self._database.transaction():
            number, stored = self._table.model(embedder.name) or (0, b"")
            if len(stored) != probe.nbytes or np.frombuffer(stored, "<f4") @ probe < 0.98:
                number = self._table.replace_model(embedder.name, probe.tobytes())
        self._models[embedder.name] = number, len(probe)
        return number

    def _current_index(self, model: int) -> VectorIndex:
        if self._index is None:
            self._index = self._open_index()
        state = (model, self._database.passages.removals())
        appending = self._indexed == state
        listed, self._mark = self._table.keys(model, self._mark if appending else 0)
        missing = np.array(listed, np.int64)
        self._keys = np.concatenate([self._keys, missing]) if appending else missing
        if not appending:
            held = self._index.keys()
            stale = np.setdiff1d(held, self._keys, assume_unique=True)
            if len(stale) < len(held):
                self._index.remove(stale)
            else:  # nothing in common, as after a change of model
                self._index.erase()
            missing = np.setdiff1d(self._keys, held, assume_unique=True)
        self._indexed = None  # until loading has finished
        for start in range(0, len(missing), LOADING_BATCH):
            if rows := self._table.load(
                model, (missing[start : start + LOADING_BATCH] >> SALT_BITS).tolist()
            ):
                codes = np.frombuffer(b"".join(rows.values()), np.int8).reshape(len(rows), -1)
                self._index.add(np.array(list(rows), np.int64), codes)
        self._indexed = state
        return self._index

    def _open_index(self) -> VectorIndex:
        try:
            return ChromaIndex(self._database.home) if self._index_name == "chroma" else NumpyIndex()
        except IndexBusy as error:
            log.warning("%s Using exact search instead.", error)
            return NumpyIndex()


def _as_bytes(vector: Vectors) -> bytes:
    """One byte for each number. Only the direction counts, so the scale is not kept."""
    return bytes(np.rint(vector * 127 / max(np.abs(vector).max(), 1e-9)).astype(np.int8).tobytes())
