"""Completions kept in the home, so that a repeatable request is paid for once."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from typing import Any

from cogloop.models.chat import Completion, Request, ToolCall
from cogloop.models.media import Media
from cogloop.store.database import Database

KEPT = 10_000


class CompletionCache:
    def __init__(self, database: Database) -> None:
        self._table = database.completions

    def key(self, identity: str, request: Request) -> str:
        return hashlib.sha256(json.dumps([identity, request], default=_plain).encode()).hexdigest()

    def get(self, key: str) -> Completion | None:
        stored = self._table.get(key)
        if stored is None:
            return None
        calls = tuple(ToolCall(**call) for call in stored["calls"])
        stored.update(calls=calls, cut_off=bool(stored["cut_off"]), cached=True)
        return Completion(**stored)

    def put(self, key: str, raw: Completion) -> None:
        self._table.put(key, vars(raw) | {"calls": [vars(call) for call in raw.calls]}, KEPT)

    def discard(self, keys: Iterable[str]) -> None:
        self._table.discard(keys)


def _plain(value: Any) -> Any:
    if isinstance(value, Media):
        return value.digest
    if is_dataclass(value):  # a message with no media keeps the key under which older homes hold its answer
        return {name: item for name, item in vars(value).items() if item or name != "media"}
    return dict(value) if isinstance(value, Mapping) else str(value)
