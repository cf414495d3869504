"""Small transformer encoders on ONNX Runtime. Making one costs nothing: it loads when it is first used."""

import hashlib
import logging
import os
import re
import shutil
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from cogloop.errors import CogloopError, Loggable
from cogloop.models.hub import cache_folder, model_file
from cogloop.text.encoding import storable

T = TypeVar("T")

VARIABLE = "COGLOOP_EMBEDDINGS"
GRAPH_VERSION = 1
"""Raise it when `bert.convert` writes other graphs, so that models are converted again."""
MOST_TOKENS = 256
MOST_CHARACTERS = 16 * MOST_TOKENS
SAME_TOKENS = {
    # Sharing this tokenizer saves a second and 250 MB.
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    # It has no tokenizer.json of its own.
    "deepset/roberta-base-squad2": "FacebookAI/roberta-base",
}
"""Models that read the tokens of another."""

log = logging.getLogger(__name__)
_reported: set[str] = set()
_tokenizers: dict[bytes, Any] = {}


class EmbeddingsUnavailable(CogloopError):
    """A retrieval model cannot be loaded or reached."""

    names_cause_first = True


class Lazy(Generic[T]):
    """A model that loads once. A failure to load is remembered, so that no later call waits for it again."""

    def __init__(self, name: str, load: Callable[[], T]) -> None:
        self._name, self._load = name, load
        self._lock = threading.Lock()
        self._loaded: T | None = None
        self._failure = ""

    def __call__(self) -> T:
        with self._lock:
            if self._loaded is None and not self._failure:
                try:
                    self._loaded = self._load()
                except Exception as error:  # each runtime and hub client has exceptions of its own
                    self._failure = f"The model {self._name} cannot be loaded ({reason(error)})."
        if self._loaded is None:
            raise EmbeddingsUnavailable(self._failure)
        return self._loaded


class Int8Encoder:
    """A BERT or RoBERTa model from the hub or a folder, converted the first time that any process needs it."""

    def __init__(self, model: str) -> None:
        folder = converted(model)
        self._tokenizer = open_tokenizer(folder / "tokenizer.json")
        self._session = open_session(folder / "model.onnx")

    def __call__(self, *texts: str) -> tuple[Any, NDArray[np.float32]]:
        """The tokens of one text or of a pair, and the model's output for them."""
        tokens = self._tokenizer.encode(*(storable(text[:MOST_CHARACTERS]) for text in texts))
        feed = {"ids": np.array([tokens.ids], np.int64), "types": np.array([tokens.type_ids], np.int64)}
        return tokens, self._session.run(None, feed)[0][0]


def converted_folder(model: str) -> Path:
    source = Path(model).expanduser() / "model.safetensors"
    # A folder's weights may be replaced, and a repository's are taken once.
    name = f"{source.resolve().parent}-{source.stat().st_mtime_ns}" if source.is_file() else model
    return cache_folder() / f"{re.sub(r'[^0-9A-Za-z.-]+', '--', name)[-200:]}-int8-{GRAPH_VERSION}"


def converted(model: str) -> Path:
    """The folder with a model's graph and tokenizer. It appears whole, and only one process makes it."""
    folder = converted_folder(model)
    if folder.is_dir():
        return folder
    from filelock import FileLock

    config = model_file(model, "config.json")
    vocabulary = model_file(SAME_TOKENS.get(model, model), "tokenizer.json")
    weights = model_file(model, "model.safetensors")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            from cogloop.models.bert import convert

            partial = Path(f"{folder}.partial")
            partial.mkdir(exist_ok=True)
            shutil.copyfile(vocabulary, partial / "tokenizer.json")
            convert(config, weights, partial / "model.onnx")
            partial.rename(folder)
    return folder


def open_tokenizer(file: Path) -> Any:
    """A tokenizer that cuts off at `MOST_TOKENS`. Files with the same content share one."""
    from tokenizers import Tokenizer

    content = file.read_bytes()
    digest = hashlib.sha256(content).digest()
    if digest not in _tokenizers:
        tokenizer = Tokenizer.from_buffer(content)
        tokenizer.no_padding()
        tokenizer.enable_truncation(MOST_TOKENS)
        _tokenizers[digest] = tokenizer
    return _tokenizers[digest]


def open_session(file: Path) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    threads = os.environ.get("OMP_NUM_THREADS", "")
    options.intra_op_num_threads = int(threads) if threads.isdigit() else min(os.cpu_count() or 1, 4)
    return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])


def attempt(use: Callable[[], T]) -> T | None:
    """What a model gives, or None if it does not work, which is said once."""
    try:
        return use()
    except EmbeddingsUnavailable as error:
        cause = str(error).partition("(")[2] or str(error)  # one silent hub stops several models
        if cause not in _reported:
            _reported.add(cause)
            log.warning(
                "%s Searching by full text only; set %s=none to choose that.", Loggable(error), VARIABLE
            )
        return None


def reason(error: Exception) -> str:
    """The first sentence of an error."""
    return (str(error).strip().splitlines() or [type(error).__name__])[0].split(". ")[0].rstrip(".")[:300]
