"""The ways in which a router's members see a text."""

import threading
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any, Literal, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from cogloop.models.embeddings import Embedder, unit
from cogloop.text.terms import stem, words

Array = NDArray[Any]
View = Literal["words", "letters", "vectors", "tokens"]

READ_CHARACTERS = 4000
KEPT_TOKENS = 1_000_000
"""Of all the texts together, since each takes most of a kilobyte."""


@runtime_checkable
class Encoder(Protocol):
    """An embedder that also gives the token states of which its vectors are the mean."""

    def token_states(self, texts: Sequence[str]) -> Iterable[tuple[int, Array]]: ...


class Views:
    """Each view is worked out once, by whichever member first needs it. It has one array for each text."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = [" ".join(text[:READ_CHARACTERS].split()) for text in texts]
        self._seen: dict[tuple[View, str], list[Array]] = {}
        self._embedding = threading.Lock()

    def __call__(self, view: View, embedder: Embedder | None = None) -> list[Array]:
        key = view, embedder.name if embedder else ""
        if embedder is not None:
            with self._embedding:
                if key not in self._seen:
                    self._embed(embedder)
        elif key not in self._seen:
            split: Callable[[str], Iterable[str]] = _word_grams if view == "words" else _letter_grams
            self._seen[key] = [_counted(split(text)) for text in self._texts]
        return self._seen[key]

    def _embed(self, embedder: Embedder) -> None:
        if not isinstance(embedder, Encoder):
            self._seen["vectors", embedder.name] = list(embedder.embed(self._texts))
            return
        most = max(KEPT_TOKENS // len(self._texts), 1)
        found = {
            place: (unit(states.sum(axis=0)), states[:most].astype(np.float16))
            for place, states in embedder.token_states(self._texts)
        }
        self._seen["vectors", embedder.name] = [found[place][0] for place in range(len(found))]
        self._seen["tokens", embedder.name] = [found[place][1] for place in range(len(found))]


def _word_grams(text: str) -> list[str]:
    stems = list(map(stem, words(text)))
    return [*stems, *map(" ".join, pairwise(["", *stems, ""]))]


def _letter_grams(text: str) -> Iterable[str]:
    for word in (f" {word} " for word in text.casefold().split()):
        for length in range(2 if word.isascii() else 1, 6):
            yield from (word[start : start + length] for start in range(len(word) - length + 1))


def _counted(grams: Iterable[str]) -> Array:
    """A row of hashes over a row of counts. Only hashes are stored, so a router holds no one's words."""
    counts = Counter(zlib.crc32(gram.encode(errors="replace")) for gram in grams)
    return np.array([list(counts), list(counts.values())], np.uint32)
