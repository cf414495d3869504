"""Texts as unit vectors. Making an embedder costs nothing: its model loads when it is first used."""

import logging
import os
import threading
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cogloop.errors import CogloopError, InputError, require
from cogloop.text.encoding import storable

Vectors = NDArray[np.float32]

VARIABLE = "COGLOOP_EMBEDDINGS"
MINILM = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SHORT_NAMES = {"minilm": f"onnx://{MINILM}", "multilingual": f"sentence-transformers://{MULTILINGUAL}"}

log = logging.getLogger(__name__)
_reported: set[str] = set()


class EmbeddingsUnavailable(CogloopError):
    """The model cannot be loaded or reached."""


class Embedder(Protocol):
    @property
    def name(self) -> str:
        """Stored with the vectors, so it must differ whenever they would."""

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One row of length 1 for each text. Raises `EmbeddingsUnavailable`."""


def default_embedder() -> Embedder | None:
    """The embedder that COGLOOP_EMBEDDINGS names, by default MiniLM; None for `none`."""
    return load_embedder(os.environ.get(VARIABLE, "").strip() or "minilm")


@cache
def load_embedder(spec: str) -> Embedder | None:
    """The embedder for a spec, shared by the whole process."""
    if spec == "none":
        return None
    scheme, _, model = SHORT_NAMES.get(spec, spec).partition("://")
    kinds = {"onnx": OnnxEmbedder, "sentence-transformers": SentenceEmbedder, "openai": OpenAIEmbedder}
    if scheme not in kinds or not model:
        raise InputError(
            f"{spec!r} names no embedding model. Use minilm, multilingual, onnx://NAME-OR-FOLDER, "
            "sentence-transformers://NAME-OR-FOLDER, openai://NAME or none."
        )
    embedder: Embedder = kinds[scheme](model)
    return embedder


def try_embed(embedder: Embedder | None, texts: Sequence[str]) -> Vectors | None:
    """The vectors, or None without a working model, which is said once."""
    if embedder is None:
        return None
    try:
        return embedder.embed(texts)
    except EmbeddingsUnavailable as error:
        if embedder.name not in _reported:
            _reported.add(embedder.name)
            log.warning("%s Searching by full text only; set %s=none to choose that.", error, VARIABLE)
        return None


def unit(vectors: ArrayLike) -> Vectors:
    rows = np.asarray(vectors, dtype=np.float32)
    scaled: Vectors = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), np.float32(1e-12))
    return scaled


class LazyEmbedder:
    """Loads its model once. A failure to load is remembered, so that no later call waits for it again."""

    def __init__(self, name: str, model: str) -> None:
        self.name = name
        self.model = model
        self._lock = threading.Lock()
        self._loaded: Any = None
        self._failure = ""

    def embed(self, texts: Sequence[str]) -> Vectors:
        return unit(self._encode(self._ready(texts))) if texts else np.zeros((0, 0), np.float32)

    def _ready(self, texts: Sequence[str]) -> list[str]:
        with self._lock:
            if self._loaded is None and not self._failure:
                try:
                    self._loaded = self._load()
                except Exception as error:  # each runtime and hub client has exceptions of its own
                    self._failure = f"The embedding model {self.name} cannot be loaded ({_reason(error)})."
        if self._failure:
            raise EmbeddingsUnavailable(self._failure)
        # Half a surrogate pair is no UTF-8, and endpoints refuse an empty text.
        return [storable(text) or " " for text in texts]

    def _load(self) -> Any:
        raise NotImplementedError

    def _encode(self, texts: list[str]) -> ArrayLike:
        raise NotImplementedError


class OnnxEmbedder(LazyEmbedder):
    """A mean-pooled encoder, from a hub repository or a folder with tokenizer.json and onnx/model.onnx."""

    MOST_TOKENS = 256
    BATCH_TOKENS = 1024

    def __init__(self, model: str = MINILM) -> None:
        super().__init__(f"onnx://{model}", model)

    def _load(self) -> Any:
        vocabulary, weights = self._file("tokenizer.json"), self._file("onnx/model.onnx")
        import onnxruntime
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(vocabulary)
        tokenizer.no_padding()
        tokenizer.enable_truncation(self.MOST_TOKENS)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        threads = os.environ.get("OMP_NUM_THREADS", "")
        options.intra_op_num_threads = int(threads) if threads.isdigit() else min(os.cpu_count() or 1, 4)
        return tokenizer, onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])

    def _file(self, name: str) -> str:
        folder = Path(self.model).expanduser()
        if folder.is_dir():
            return str(folder / name if (folder / name).exists() else folder / Path(name).name)
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        cached = try_to_load_from_cache(self.model, name)
        return cached if isinstance(cached, str) else str(hf_hub_download(self.model, name))

    def token_states(self, texts: Sequence[str]) -> Iterator[tuple[int, Vectors]]:
        """The place of each text and a row for each of its tokens, the longest text first."""
        return self._states(self._ready(texts))

    def _encode(self, texts: list[str]) -> ArrayLike:
        vectors = {place: states.sum(axis=0) for place, states in self._states(texts)}
        return [vectors[place] for place in range(len(texts))]

    def _states(self, texts: list[str]) -> Iterator[tuple[int, Vectors]]:
        tokenizer, session = self._loaded
        inputs = [entry.name for entry in session.get_inputs()]
        tokens = [tokenizer.encode(text[: 16 * self.MOST_TOKENS]).ids for text in texts]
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
    """Any sentence-transformers model; by default a multilingual one."""

    def __init__(self, model: str = MULTILINGUAL) -> None:
        super().__init__(f"sentence-transformers://{model}", model)

    def _load(self) -> Any:
        os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
        transformer = require("sentence_transformers", "multilingual").SentenceTransformer
        try:
            return transformer(self.model, local_files_only=True)
        except (OSError, ValueError):
            return transformer(self.model)

    def _encode(self, texts: list[str]) -> ArrayLike:
        with self._lock:  # its tokenizer cannot be shared by threads
            return np.asarray(self._loaded.encode(texts, show_progress_bar=False))


class OpenAIEmbedder(LazyEmbedder):
    """An OpenAI-compatible endpoint, by default the one in OPENAI_BASE_URL and OPENAI_API_KEY."""

    BATCH = 64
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
                reply = self._loaded.embeddings.create(model=self.model, input=batch, encoding_format="float")
                rows += [item.embedding for item in sorted(reply.data, key=lambda item: item.index or 0)]
            vectors = np.array(rows, np.float32)
            if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
                raise ValueError("the reply does not hold one vector for each text")
        except (OpenAIError, AttributeError, TypeError, ValueError) as error:
            raise EmbeddingsUnavailable(
                f"The embedding model {self.name} failed ({_reason(error)})."
            ) from error
        return vectors


def _reason(error: Exception) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0].split(". ")[0].rstrip(".")[:200]
