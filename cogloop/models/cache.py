"""Completions kept in the home, so that a repeatable request is paid for once."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict

from cogloop.models.chat import Completion, Request
from cogloop.store.database import Database

KEPT = 10_000


class CompletionCache:
    def __init__(self, database: Database) -> None:
        self._database = database

    def key(self, identity: str, request: Request) -> str:
        return hashlib.sha256(json.dumps([identity, asdict(request)], default=str).encode()).hexdigest()

    def get(self, key: str) -> Completion | None:
        rows = self._database.query(
            "SELECT text, reasoning, prompt_tokens, output_tokens, cut_off"
            " FROM cache_completions WHERE key = ?",
            [key],
        )
        for text, reasoning, prompt_tokens, output_tokens, cut_off in rows:
            return Completion(text, reasoning, prompt_tokens, output_tokens, bool(cut_off), cached=True)
        return None

    def put(self, key: str, raw: Completion) -> None:
        with self._database.transaction() as connection:
            added = connection.execute(
                "INSERT OR REPLACE INTO cache_completions VALUES (?, ?, ?, ?, ?, ?)",
                [key, raw.text, raw.reasoning, raw.prompt_tokens, raw.output_tokens, raw.cut_off],
            )
            connection.execute("DELETE FROM cache_completions WHERE rowid <= ? - ?", [added.lastrowid, KEPT])

    def discard(self, keys: Iterable[str]) -> None:
        self._database.write_many("DELETE FROM cache_completions WHERE key = ?", ([key] for key in keys))
