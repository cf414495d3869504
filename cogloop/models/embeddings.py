"""Texts as unit vectors. Making an embedder costs nothing: its model loads when it is first used."""

import os
import threading
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cogloop.errors import InputError, require
from cogloop.models.encoders import (
    MOST_CHARACTERS,
    VARIABLE,
    Int8Encoder,
    Lazy,
    attempt,
    open_session,
    open_tokenizer,
    reason,
)
from cogloop.models.encoders import EmbeddingsUnavailable as EmbeddingsUnavailable
from cogloop.models.hub import model_file, reach_hub
from cogloop.text.encoding import storable

Vectors = NDArray[np.float32]

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SHORT_NAMES = {"minilm": f"int8://{MINILM}", "multilingual": f"int8://{MULTILINGUAL}"}


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Stored with the vectors, so it must differ whenever they would."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of length 1 for each text. Raises `EmbeddingsUnavailable`."""


def default_embedder(*, english: bool = True) -> Embedder | None:
    """The embedder that COGLOOP_EMBEDDINGS names, or else the one for the language; None for `none`."""
    return load_embedder(os.environ.get(VARIABLE, "").strip() or ("minilm" if english else "multilingual"))


@cache
def load_embedder(spec: str) -> Embedder | None:
    """The embedder for a spec, shared by the whole process."""
    if spec == "none":
        return None
    scheme, _, model = SHORT_NAMES.get(spec, spec).partition("://")
    kinds = {
        "int8": Int8Embedder,
        "onnx": OnnxEmbedder,
        "sentence-transformers": SentenceEmbedder,
        "openai": OpenAIEmbedder,
    }
    if scheme not in kinds or not model:
        raise InputError(
            f"{spec!r} names no embedding model. Use minilm, multilingual, int8://NAME-OR-FOLDER, "
            "onnx://NAME-OR-FOLDER, sentence-transformers://NAME-OR-FOLDER, openai://NAME or none."
        )
    embedder: Embedder = kinds[scheme](model)
    return embedder


def try_embed(embedder: Embedder | None, texts: Sequence[str]) -> Vectors | None:
    """The vectors, or None without a working model, which is said once."""
    return None if embedder is None else attempt(lambda: embedder.embed(texts))


def unit(vectors: ArrayLike) -> Vectors:
    rows = np.asarray(vectors, dtype=np.float32)
    scaled: Vectors = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), np.float32(1e-12))
    return scaled


class LazyEmbedder:
    def __init__(self, name: str, model: str) -> None:
        self.name = name
        self.model = model
        self._loaded = Lazy(name, self._load)

    def embed(self, texts: Sequence[str]) -> Vectors:
        return unit(self._encode(_sendable(texts))) if texts else np.zeros((0, 0), np.float32)

    def _load(self) -> Any:
        raise NotImplementedError

    def _encode(self, texts: list[str]) -> ArrayLike:
        raise NotImplementedError


class Int8Embedder(LazyEmbedder):
    """A mean-pooled BERT or RoBERTa, from a hub repository or a folder with its safetensors."""

    def __init__(self, model: str) -> None:
        super().__init__(f"int8://{model}", model)

    def token_states(self, texts: Sequence[str]) -> Iterator[tuple[int, Vectors]]:
        """The place of each text, and a row for each of its tokens."""
        encoder = self._loaded()
        return ((place, encoder(text)[1]) for place, text in enumerate(texts))

    def _load(self) -> Int8Encoder:
        return Int8Encoder(self.model)

    def _encode(self, texts: list[str]) -> ArrayLike:
        return [states.sum(axis=0) for _, states in self.token_states(texts)]


class OnnxEmbedder(LazyEmbedder):
    """A mean-pooled encoder, from a hub repository or a folder with tokenizer.json and onnx/model.onnx."""

    BATCH_TOKENS = 1024

    def __init__(self, model: str) -> None:
        super().__init__(f"onnx://{model}", model)

    def _load(self) -> Any:
        vocabulary, weights = (model_file(self.model, name) for name in ("tokenizer.json", "onnx/model.onnx"))
        return open_tokenizer(vocabulary), open_session(weights)

    def token_states(self, texts: Sequence[str]) -> Iterator[tuple[int, Vectors]]:
        """The place of each text and a row for each of its tokens, the longest text first."""
        return self._states(_sendable(texts))

    def _encode(self, texts: list[str]) -> ArrayLike:
        vectors = {place: states.sum(axis=0) for place, states in self._states(texts)}
        return [vectors[place] for place in range(len(texts))]

    def _states(self, texts: list[str]) -> Iterator[tuple[int, Vectors]]:
        tokenizer, session = self._loaded()
        inputs = [entry.name for entry in session.get_inputs()]
        tokens = [tokenizer.encode(text[:MOST_CHARACTERS]).ids for text in texts]
        # Texts of like length share a batch, so that little time goes on padding.
        waiting = sorted(range(len(texts)), key=lambda place: -len(tokens[place]))
        start = 0
        while start < len(waiting):
            width = len(tokens[waiting[start]])
            batch = waiting[start : start + max(self.BATCH_TOKENS // width, 1)]
            ids = np.array([tokens[place] + [0] * (width - len(tokens[place])) for place in batch], np.int64)
            mask = (np.arange(width) < np.array([[len(tokens[place])] for place in batch])).astype(np.int64)
            feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
            states = session.run(None, {name: feed[name] for name in inputs})[0]
            for place, rows in zip(batch, states, strict=True):
                yield place, rows[: len(tokens[place])]
            start += len(batch)


class SentenceEmbedder(LazyEmbedder):
    """Any sentence-transformers model, run by that library."""

    def __init__(self, model: str) -> None:
        super().__init__(f"sentence-transformers://{model}", model)
        self._lock = threading.Lock()

    def _load(self) -> Any:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        transformer = require("sentence_transformers", "multilingual").SentenceTransformer
        try:
            return transformer(self.model, local_files_only=True)
        except (OSError, ValueError):
            reach_hub(self.model)
            return transformer(self.model)

    def _encode(self, texts: list[str]) -> ArrayLike:
        with self._lock:  # its tokenizer cannot be shared by threads
            return np.asarray(self._loaded().encode(texts, show_progress_bar=False))


class OpenAIEmbedder(LazyEmbedder):
    """An OpenAI-compatible endpoint, by default the one in OPENAI_BASE_URL and OPENAI_API_KEY."""

    BATCH = 10
    """Some servers refuse more texts than this in one request."""
    MOST_CHARACTERS = 2000

    def __init__(self, model: str, base_url: str | None = None) -> None:
        self._base_url = base_url or os.environ.get("OPENAI_BASE_URL")
        self._api_key = os.environ.get("OPENAI_API_KEY")
        super().__init__(f"openai://{model}", model)

    def _load(self) -> Any:
        from openai import OpenAI

        key = self._api_key or ("unused" if self._base_url else None)  # local servers want none
        return OpenAI(base_url=self._base_url, api_key=key, timeout=60.0, max_retries=1)

    def _encode(self, texts: list[str]) -> ArrayLike:
        from openai import OpenAIError

        rows = []
        try:
            for start in range(0, len(texts), self.BATCH):
                batch = [text[: self.MOST_CHARACTERS] for text in texts[start : start + self.BATCH]]
                reply = self._loaded().embeddings.create(
                    model=self.model, input=batch, encoding_format="float"
                )
                rows += [item.embedding for item in sorted(reply.data, key=lambda item: item.index or 0)]
            vectors = np.array(rows, np.float32)
            if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
                raise ValueError("the reply does not hold one vector for each text")
        except (OpenAIError, AttributeError, TypeError, ValueError) as error:
            raise EmbeddingsUnavailable(
                f"The embedding model {self.name} failed: {reason(error)}."
            ) from error
        return vectors


def _sendable(texts: Sequence[str]) -> list[str]:
    """Half a surrogate pair is no UTF-8, and endpoints refuse an empty text."""
    return [storable(text) or " " for text in texts]
