"""A GGUF model in this process, through llama-cpp-python."""

import atexit
import os
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from cogloop.errors import CogloopError, InputError, require
from cogloop.models.chat import Completion, MediaRefused, ModelUnavailable, OnText, PromptTooLong, Request
from cogloop.models.gbnf import grammar_of
from cogloop.models.history import told_schema
from cogloop.models.sampling import constraint
from cogloop.models.templates import ChatTemplate, opens_reasoning
from cogloop.models.wire import ReceivedAnswer

_GIB = 2**30
_ALL_LAYERS = -1
_PROMPTS_KEPT = 2
_WORTH_KEEPING_TOKENS = 128
_PLAIN_ANSWER_TOKENS = 512

# llama.cpp serves one call at a time. The weights are shared by every back end of the same file and settings.
_lock = threading.RLock()
_loaded: dict[tuple[Path, "Settings"], "_Loaded"] = {}


@dataclass(frozen=True)
class Settings:
    threads: int
    context: int
    gpu_layers: int


def fit(file_bytes: int, memory_bytes: int, cores: int, gpu: bool) -> Settings:
    """Settings for a machine. Generation is bound by memory speed, so many threads do not help."""
    spare = memory_bytes - file_bytes
    context = 8192 if spare >= 24 * _GIB else 4096 if spare >= 4 * _GIB else 2048
    return Settings(cores if cores <= 4 else min(max(4, cores // 2), 16), context, _ALL_LAYERS if gpu else 0)


class _Loaded:
    """llama.cpp reuses only the prompt that it read last. Here a few others are put aside, by first message."""

    def __init__(self, llama: Any) -> None:
        self.llama = llama
        self._opening = ""
        self._aside: dict[str, Any] = {}

    def ready_for(self, opening: str) -> Any:
        if opening != self._opening:
            state = self._aside.pop(opening, None)
            if self._opening and self.llama.n_tokens >= _WORTH_KEEPING_TOKENS:
                self._aside = dict(
                    [*self._aside.items(), (self._opening, self.llama.save_state())][-_PROMPTS_KEPT:]
                )
            if state is not None:
                self.llama.load_state(state)
            self._opening = opening
        return self.llama


class LocalBackend:
    def __init__(
        self, path: Path, timeout: float = 600.0, tools: bool = True, think: bool = True, **settings: int
    ) -> None:
        with path.open("rb") as file:
            if file.read(4) != b"GGUF":
                raise InputError(f"{path} is not a GGUF file.")
        status = path.stat()
        self.name = f"local://{path.name}"
        self.identity = f"{path} {status.st_size} {status.st_mtime_ns}{'' if think else ' think=0'}"
        self.context_tokens = (
            settings.get("context") or fit(status.st_size, _memory_bytes(), 1, False).context
        )
        self._path = path
        self._size = status.st_size
        self._timeout = timeout
        self._tools = tools
        self._think = think
        self._settings = settings

    @property
    def native_tools(self) -> bool:
        try:
            return self._tools and self._template.takes_tools
        except ModelUnavailable:  # the next call reports it
            return False

    @cached_property
    def _template(self) -> ChatTemplate:
        with _lock:
            llama = self._load().llama
            first, last = (
                llama.detokenize([token], special=True).decode(errors="replace") if token >= 0 else ""
                for token in (llama.token_bos(), llama.token_eos())
            )
            return ChatTemplate(self.name, llama.metadata.get("tokenizer.chat_template"), first, last)

    def generate(self, request: Request, on_text: OnText | None) -> Completion:
        if request.has_media:
            raise MediaRefused(
                f"{self.name} takes no images or sounds: use a model that does, behind a server."
            )
        messages = list(request.messages)
        if request.tools and request.schema is not None:  # under its grammar, no tool could be called
            messages, request = told_schema(messages, request.schema), replace(request, schema=None)
        is_free = request.schema is None and grammar_of(request) is None
        thinks = self._think and is_free and self._template.can_think
        prompt = self._template.render(messages, request.tools, thinks)
        # Without a cap, a small model that has lost its way writes until the context is full.
        cap = request.max_tokens or (None if thinks else _PLAIN_ANSWER_TOKENS)
        with _lock:
            llama = self._load().ready_for(messages[0].content if messages[0].role == "system" else "")
            tokens = llama.tokenize(prompt.encode(), add_bos=False, special=True)
            if len(tokens) >= llama.n_ctx():
                raise PromptTooLong(
                    f"The prompt is too long for {self.name}: {len(tokens)} tokens, where {llama.n_ctx()} fit. "
                    "Allow more with ?context=TOKENS."
                )
            opened = ["<think>"] if opens_reasoning(prompt) else []
            try:
                with constraint(llama, request) as steer:
                    payloads = self._stream(llama, tokens, replace(request, max_tokens=cap), steer)
                    reply = ReceivedAnswer(
                        chain(({"choices": [{"text": tag}]} for tag in opened), payloads), on_text
                    )
            except InputError:
                raise
            except (ValueError, RuntimeError) as error:
                raise ModelUnavailable(f"{self.name} failed: {error}") from error
            output = max(1, llama.n_tokens + 1 - len(tokens))  # the last token is sampled, and never read
        return replace(reply.completion(request), prompt_tokens=len(tokens), output_tokens=output)

    def _stream(self, llama: Any, tokens: list[int], request: Request, steer: Any) -> Iterator[Any]:
        deadline = time.monotonic() + self._timeout
        for payload in llama.create_completion(
            tokens,
            logits_processor=[steer] if steer else None,
            temperature=request.temperature,
            top_p=request.top_p,
            max_tokens=request.max_tokens,
            seed=int.from_bytes(os.urandom(3)) if request.seed is None else request.seed,
            stop=list(request.stop),
            stream=True,
        ):
            if time.monotonic() > deadline:
                raise ModelUnavailable(f"{self.name} timed out after {self._timeout:g} s.")
            yield payload

    def _load(self) -> _Loaded:
        try:
            llama_cpp = require("llama_cpp", "local")
        except CogloopError as error:
            raise ModelUnavailable(f"Cannot load {self.name}. {error}") from error
        memory = _memory_bytes()
        fitted = fit(self._size, memory, _cores(), llama_cpp.llama_supports_gpu_offload())
        key = (self._path, replace(fitted, **self._settings))
        if key not in _loaded:
            # Switching models frees the ones used longest ago, once together they would crowd the memory.
            while _loaded and self._size + sum(p.stat().st_size for p, _ in _loaded) > memory // 3:
                _loaded.pop(next(iter(_loaded))).llama.close()
            _loaded[key] = _Loaded(self._open(llama_cpp, key[1]))
        _loaded[key] = _loaded.pop(key)
        return _loaded[key]

    def _open(self, llama_cpp: Any, settings: Settings) -> Any:
        try:
            return llama_cpp.Llama(
                str(self._path),
                n_ctx=settings.context,
                n_threads=settings.threads,
                n_threads_batch=settings.threads,
                n_gpu_layers=settings.gpu_layers,
                verbose=False,
            )
        except ValueError as error:
            if settings.gpu_layers and "gpu_layers" not in self._settings:  # it may not fit the card
                return self._open(llama_cpp, replace(settings, gpu_layers=0))
            raise ModelUnavailable(
                f"Cannot load {self._path}: it is damaged, too large, or too new for this llama.cpp."
            ) from error


@atexit.register
def _unload() -> None:
    """Left to the interpreter's shutdown, a model is freed after the library that frees it, and complains."""
    if _lock.acquire(blocking=False):  # else a thread that nobody waits for is still generating
        while _loaded:
            _loaded.popitem()[1].llama.close()
        _lock.release()


@cache
def _cores() -> int:
    """Those that are free. llama.cpp's threads spin for each other, so one too many is far worse than one too few."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    busy = int(os.getloadavg()[0]) if hasattr(os, "getloadavg") else 0
    return max(1, min(cores, (os.cpu_count() or 1) - busy))


def _memory_bytes() -> int:
    try:
        return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    except (AttributeError, ValueError):  # Windows
        return 8 * _GIB
