"""Reading and deleting rows in every table, whoever made it, and leaving no bytes of them behind."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from cogloop.store.connection import LISTED, Connection, quoted
from cogloop.store.fulltext import FullText

RowKey = tuple[Any, ...]


class Shelf(NamedTuple):
    """Rows of one kind that may hold the user's words. Only the first four fields are of use above the store."""

    table: str
    is_copy: bool = False
    """It holds what the agent made of things, and not what was told or imported."""
    fixed_keys: bool = False
    """No key of its JSON, however deep, is the user's."""
    structure: tuple[str, ...] = ()
    """The fields of its JSON that hold only cogloop's own words."""
    columns: str = "*"
    where: str = "true"
    field: str = ""
    """Of the JSON in its last column, only this field counts."""


# The space keeps a text that looks like JSON a text.
_EPISODE = "' ' || id, ' ' || text, ' ' || speaker, ' ' || thread, detail"
_FACT = (
    "' ' || subject || ' ' || CASE WHEN relation IN ('told', 'routine') THEN '' ELSE relation END || ' ' || value,"
    " CASE WHEN source NOT IN ('user', 'sleep') AND substr(source, 1, 21) != 'user in conversation ' THEN source END"
)
_EFFECT = ("type", "uid", "zone", "file", "source", "supersedes", "written")

MESSAGES = Shelf("episodes", columns=_EPISODE, where="kind = 'message'")
CYCLES = Shelf(
    "episodes", is_copy=True, structure=("status", "skills"), columns=_EPISODE, where="kind = 'cycle'"
)
FACTS = Shelf("facts", columns=_FACT, where="source != 'sleep'")
INFERENCES = Shelf("facts", is_copy=True, columns=_FACT, where="source = 'sleep'")
ITEMS = Shelf("cache_items", fixed_keys=True, structure=("zone", "content_type"), columns="data")
"""The mails, documents, events and contacts that were read from the user's files."""
_DESCRIBED = (
    *(MESSAGES, CYCLES, FACTS, INFERENCES, ITEMS),
    Shelf("entities", columns="name"),
    Shelf("routers", columns="name, settings", field="labels"),
    Shelf("cache_files", columns="' ' || source, problems"),
    Shelf("sent_mail", fixed_keys=True, structure=_EFFECT, columns="result"),
    Shelf("calendar_changes", fixed_keys=True, structure=_EFFECT, columns="revision, result"),
    Shelf("calendar_uploads", fixed_keys=True, structure=_EFFECT, columns="' ' || source, earlier, result"),
    Shelf("accounts", where="false"),  # settings, which only `cogloop account remove` takes away
    Shelf("conversation_runs", columns="name"),
    Shelf("evidence", is_copy=True, columns="context"),
    Shelf("utilities", is_copy=True, columns="' ' || situation, ' ' || option"),
    Shelf("procedural_chunks", is_copy=True, fixed_keys=True, columns="data"),
    Shelf("typed_lines", is_copy=True, columns="' ' || text"),
    Shelf("habits", is_copy=True, columns="plan"),
    Shelf("wordings", is_copy=True),
    Shelf("lessons", is_copy=True),
    Shelf("examples", is_copy=True, columns="' ' || request"),
)
# The journal is redacted and not deleted. A workspace's row is a path, and all that was done there hangs on it.
# A passage goes with the episode, fact or item that it is from.
_SPARED = frozenset({
    "runs", "events", "payloads", "workspaces", "memory_state", "forgotten", "fact_repeats", "embedding_models",
    "episode_uses", "router_arrays", "passages", "passage_vectors", "passage_uses", "unindexed", "cache_readers",
})  # fmt: skip
_REFERENCE = re.compile(r'(?<="hash":")[0-9a-f]+')


class Eraser:
    """Except for `scrub`, its methods are for use inside one `transaction`."""

    def __init__(self, connection: Connection, fulltext: FullText) -> None:
        self._connection, self._fulltext = connection, fulltext
        self._query = connection.query
        self._keys: dict[str, tuple[str, ...]] = {}

    def in_transaction(self) -> bool:
        """Whether this thread has begun one."""
        return self._connection.in_transaction()

    def transaction(self) -> AbstractContextManager[None]:
        """One in which nobody else changes anything, not even the journal."""
        return self._connection.transaction(still_journal=True)

    def shelves(self) -> list[Shelf]:
        """Of every table, including those that a user has added. Ask for them before their `rows`."""
        tables = self._connection.tables()
        self._keys = {table.name: table.key for table in tables}
        passed = _SPARED | {shelf.table for shelf in _DESCRIBED}
        # A cache that hangs on another table mirrors the user's files; any other holds what the agent made.
        others = [
            Shelf(table.name, is_copy=table.name.startswith("cache_") and not table.has_parent)
            for table in tables
            if table.name not in passed
        ]
        return [*_DESCRIBED, *others]

    def rows(self, shelf: Shelf) -> Iterator[tuple[RowKey, Sequence[Any]]]:
        """The key of each row, and its cells that may hold words."""
        key = self._keys[shelf.table]
        sql = f"SELECT {', '.join(key)}, {shelf.columns} FROM {quoted(shelf.table)} WHERE {shelf.where}"
        for row in self._connection.stream(sql):
            cells = row[len(key) :]
            if shelf.field:
                cells = (*cells[:-1], json.dumps(json.loads(cells[-1]).get(shelf.field)))
            yield row[: len(key)], cells

    def files_of(self, items: Sequence[int]) -> list[str]:
        """The sources that these `ITEMS` were read from."""
        sql = (
            f"SELECT source FROM cache_files WHERE id IN (SELECT file FROM cache_items WHERE id IN {LISTED})"
        )
        return [source for (source,) in self._query(sql, (json.dumps(items),))]

    def delete(self, rows: Mapping[Shelf, Collection[RowKey]]) -> None:
        """Delete rows with all that hangs on them. A file that loses an item is read again, for the rest of it."""
        self._connection.defer_foreign_keys()
        self._connection.write_many(
            "UPDATE cache_files SET state = '' WHERE id = (SELECT file FROM cache_items WHERE id = ?)",
            rows.get(ITEMS, ()),
        )
        for shelf, keys in rows.items():
            by_key = " AND ".join(f"{column} = ?" for column in self._keys[shelf.table])
            self._connection.write_many(f"DELETE FROM {quoted(shelf.table)} WHERE {by_key}", keys)

    def drop_index_of_files(self) -> None:
        """Have every file of the user's read again from its start."""
        self._query("DELETE FROM cache_files")

    def drop_unused_payloads(self) -> None:
        referring = self._connection.stream("""SELECT data FROM events WHERE data LIKE '%"hash":"%'""")
        used = {name for (data,) in referring for name in _REFERENCE.findall(data)}
        self._query(f"DELETE FROM payloads WHERE NOT hash IN {LISTED}", (json.dumps(list(used)),))

    def clean_full_text(self, phrases: Sequence[str]) -> None:
        """Leave none of the terms of what was deleted, nor these phrases, in any index."""
        self._fulltext.clean(phrases)

    def scrub(self) -> None:
        """Leave no deleted byte in the database's files."""
        self._connection.scrub()
