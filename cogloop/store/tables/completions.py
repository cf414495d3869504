"""Models' answers, by a hash of what was asked."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from cogloop.store.connection import Connection, keeping_latest

_PLAIN = ("text", "reasoning", "prompt_tokens", "output_tokens", "cut_off")
_AS_JSON = ("calls", "extra")
_COLUMNS = ", ".join(_PLAIN + _AS_JSON)


class CompletionTable:
    """A completion is a mapping with the keys of `_PLAIN` and `_AS_JSON`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def get(self, key: str) -> dict[str, Any] | None:
        for row in self._connection.query(f"SELECT {_COLUMNS} FROM cache_completions WHERE key = ?", [key]):
            stored = dict(zip(_PLAIN + _AS_JSON, row, strict=True))
            return stored | {name: json.loads(stored[name]) for name in _AS_JSON}
        return None

    def put(self, key: str, completion: Mapping[str, Any], kept: int) -> None:
        """Store a completion, and drop all but the latest `kept`."""
        row = [key, *(completion[name] for name in _PLAIN)]
        row += [json.dumps(completion[name], ensure_ascii=False) for name in _AS_JSON]
        with self._connection.transaction():
            self.discard([key])
            sql = f"INSERT INTO cache_completions (key, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            self._connection.query(sql, row)
            self._connection.query(keeping_latest("cache_completions", "rowid"), [kept])

    def discard(self, keys: Iterable[str]) -> None:
        self._connection.write_many("DELETE FROM cache_completions WHERE key = ?", ([key] for key in keys))
