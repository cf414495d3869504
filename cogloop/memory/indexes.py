"""Nearest-neighbour search over vectors. An index is a copy of what the database holds, and can be rebuilt."""

import logging
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Protocol
from uuid import uuid4

import numpy as np
from numpy.typing import NDArray

from cogloop.errors import StorageError, require
from cogloop.models.embeddings import Vectors
from cogloop.store.files import PRIVATE_FILE, make_private_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

Keys = NDArray[np.int64]
Codes = NDArray[np.int8]

CHROMA_FOLDER = "chroma"

log = logging.getLogger(__name__)


class IndexBusy(StorageError):
    """Another process has the index open."""


class VectorIndex(Protocol):
    def keys(self) -> Keys: ...

    def add(self, keys: Keys, vectors: Codes) -> None:
        """Add vectors of any length under keys that are not yet here."""

    def remove(self, keys: Keys) -> None: ...

    def nearest(self, vector: Vectors, k: int) -> tuple[Keys, Vectors]:
        """The keys and cosines of at least the k nearest to a unit vector, in any order."""

    def erase(self) -> None:
        """Remove everything, leaving no bytes behind. The next vectors may have another length."""

    def close(self) -> None: ...


class NumpyIndex:
    """Exact search, in this process."""

    BLOCK_ROWS = 4096
    """Vectors are kept in blocks, so that growing never copies them all."""

    def __init__(self) -> None:
        self._blocks: list[tuple[Keys, Codes, Vectors]] = []

    def keys(self) -> Keys:
        return np.concatenate([np.zeros(0, np.int64), *(keys for keys, _, _ in self._blocks)])

    def add(self, keys: Keys, vectors: Codes) -> None:
        if self._blocks and len(self._blocks[-1][0]) + len(keys) <= self.BLOCK_ROWS:
            last_keys, last_vectors, _ = self._blocks.pop()
            keys, vectors = np.concatenate([last_keys, keys]), np.concatenate([last_vectors, vectors])
        lengths = np.maximum(np.linalg.norm(vectors.astype(np.float32), axis=1), 1)
        self._blocks.append((keys, vectors, lengths))

    def remove(self, keys: Keys) -> None:
        for place, (held, vectors, lengths) in enumerate(self._blocks):
            if (gone := np.isin(held, keys)).any():
                self._blocks[place] = (held[~gone], vectors[~gone], lengths[~gone])

    def nearest(self, vector: Vectors, k: int) -> tuple[Keys, Vectors]:
        cosines = (block.astype(np.float32) @ vector / lengths for _, block, lengths in self._blocks)
        return self.keys(), np.concatenate([np.zeros(0, np.float32), *cosines])

    def erase(self) -> None:
        self._blocks.clear()

    def close(self) -> None:
        self.erase()


class ChromaIndex:
    """Approximate search by embedded Chroma, under `home` or in a temporary folder. It holds no text.

    Chroma breaks when two processes write one store, so a second one gets `IndexBusy`.
    """

    def __init__(self, home: Path | None = None) -> None:
        self._chroma = require("chromadb", "chroma")
        # In memory, a process has only one Chroma store, which the program may have opened with other settings.
        self._scratch = TemporaryDirectory(prefix="cogloop-") if home is None else None
        self._folder = (Path(self._scratch.name) if self._scratch else home or Path()) / CHROMA_FOLDER
        self._claim = None if home is None else _claim(home)
        self._client: Any = None
        try:
            self._open()
            if len(held := self._collection.peek(1)["embeddings"]):
                self.nearest(np.asarray(held[0], np.float32), 1)
        except Exception as error:  # Chroma has no one exception for a store that it cannot read
            log.warning("The Chroma index cannot be read (%s), so it is rebuilt.", error)
            self.erase()

    def keys(self) -> Keys:
        pages = range(0, self._collection.count(), 20_000)
        ids = [
            id
            for start in pages
            for id in self._collection.get(include=[], offset=start, limit=20_000)["ids"]
        ]
        return np.array(ids, dtype=np.int64)

    def add(self, keys: Keys, vectors: Codes) -> None:
        for part in self._batches(len(keys)):
            self._collection.add(
                ids=keys[part].astype(str).tolist(), embeddings=vectors[part].astype(np.float32)
            )

    def remove(self, keys: Keys) -> None:
        for part in self._batches(len(keys)):
            self._collection.delete(ids=keys[part].astype(str).tolist())

    def nearest(self, vector: Vectors, k: int) -> tuple[Keys, Vectors]:
        found = self._collection.query(query_embeddings=[vector], n_results=k, include=["distances"])
        return np.array(found["ids"][0], dtype=np.int64), 1 - np.array(found["distances"][0], np.float32)

    def erase(self) -> None:
        self._release()
        shutil.rmtree(self._folder, ignore_errors=True)
        self._open()

    def close(self) -> None:
        self._release()
        if self._claim is not None:
            self._claim.release()
        if self._scratch is not None:
            self._scratch.cleanup()

    def _open(self) -> None:
        settings = self._chroma.Settings(anonymized_telemetry=False)
        make_private_folder(self._folder)
        # Chroma remembers a path that failed to open, so each rebuilt store gets a new one.
        store = next(self._folder.glob("store-*"), None) or self._folder / f"store-{uuid4().hex[:8]}"
        self._client = self._chroma.PersistentClient(store, settings)
        self._collection = self._client.get_or_create_collection(
            "episodes", configuration={"hnsw": {"space": "cosine"}}, embedding_function=None
        )

    def _release(self) -> None:
        if self._client is not None:
            self._client.close()
            self._client = None

    def _batches(self, count: int) -> list[slice]:
        size = self._client.get_max_batch_size()
        return [slice(start, start + size) for start in range(0, count, size)]


def erase_chroma_files(home: Path) -> None:
    """Delete a home's Chroma index without importing Chroma."""
    if (home / CHROMA_FOLDER).exists():
        claim = _claim(home)
        try:
            shutil.rmtree(home / CHROMA_FOLDER)
        finally:
            claim.release()


def largest(values: NDArray[np.floating[Any]], k: int) -> NDArray[np.intp]:
    """The places of the k largest values, in descending order; of equals, the later first."""
    places = np.arange(len(values))
    if k < len(values):
        places = places[values >= np.partition(values, -k)[-k]]
    return places[np.argsort(values[places], kind="stable")[::-1][:k]]


def _claim(home: Path) -> "BaseFileLock":
    from filelock import FileLock, Timeout

    claim = FileLock(home / f"{CHROMA_FOLDER}.lock", timeout=0, mode=PRIVATE_FILE, thread_local=False)
    try:
        claim.acquire()
    except Timeout:
        raise IndexBusy(f"The Chroma index of {home} is open in another process.") from None
    return claim
