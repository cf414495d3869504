"""Lets a benchmark with a real model be run again, or resumed, at no cost."""

from dataclasses import replace

from cogloop.models.cache import CompletionCache
from cogloop.models.chat import Backend, Completion, ModelUnavailable, OnText, Request


class Replay:
    """Spares the machine a prompt that it has already worked out. To the agent it is a call like any other."""

    def __init__(self, backend: Backend, cache: CompletionCache) -> None:
        self.name, self.identity = backend.name, backend.identity or backend.name
        self.native_tools, self.context_tokens = backend.native_tools, backend.context_tokens
        self._backend = backend
        self._cache = cache

    def generate(self, request: Request, on_text: OnText | None) -> Completion:
        key = self._cache.key(self.identity, request)
        if (completion := self._cache.get(key)) is None:
            try:
                completion = self._backend.generate(request, on_text)
            except ModelUnavailable as error:  # an agent would carry on, and the figures would mean nothing
                raise SystemExit(f"Error: {error}") from error
            self._cache.put(key, completion)
        return replace(completion, cached=False)
