"""Reading and deleting rows in every table, whoever made it, and leaving no bytes of them behind."""

import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cogloop.errors import StorageError
from cogloop.store.connection import LISTED, Connection
from cogloop.store.sqlite.fulltext import any_of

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
    key: tuple[str, ...] = ("rowid",)
    where: str = "1"


# The space keeps a text that looks like JSON a text.
_EPISODE = "' ' || id, ' ' || text, ' ' || speaker, ' ' || thread, detail"
_FACT = (
    "' ' || subject || ' ' || iif(relation IN ('told', 'routine'), '', relation) || ' ' || value,"
    " iif(source IN ('user', 'sleep') OR source GLOB 'user in conversation *', NULL, source)"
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
    Shelf("routers", columns="name, json_extract(settings, '$.labels')"),
    Shelf("cache_files", columns="' ' || source, problems"),
    Shelf("sent_mail", fixed_keys=True, structure=_EFFECT, columns="result"),
    Shelf("calendar_changes", fixed_keys=True, structure=_EFFECT, columns="revision, result"),
    Shelf("calendar_uploads", fixed_keys=True, structure=_EFFECT, columns="' ' || source, earlier, result"),
    Shelf("accounts", where="0"),  # settings, which only `cogloop account remove` takes away
    Shelf("conversation_runs", columns="name"),
    Shelf("evidence", is_copy=True, columns="context", key=("skill", "context")),
    Shelf("utilities", is_copy=True, columns="' ' || situation, ' ' || option", key=("situation", "option")),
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
    """Except for `scrub`, its methods are for use inside one transaction."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._query = connection.query

    def in_transaction(self) -> bool:
        """Whether this thread has begun one."""
        with self._connection.lock:
            return self._connection.raw.in_transaction

    def shelves(self) -> list[Shelf]:
        """Of every table, including those that a user has added."""
        found = list(_DESCRIBED)
        passed = _SPARED | {shelf.table for shelf in found}
        sql = "SELECT name, wr FROM pragma_table_list WHERE schema = 'main' AND type = 'table' ORDER BY name"
        for name, without_rowid in self._query(sql):
            if name in passed or name.startswith("sqlite_"):
                continue
            primary = self._query("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (name,))
            key = tuple(_quoted(column) for (column,) in primary) if without_rowid else ("rowid",)
            # A cache that hangs on another table mirrors the user's files; any other holds what the agent made.
            is_mirror = self._query("SELECT 1 FROM pragma_foreign_key_list(?)", (name,))
            found.append(Shelf(name, is_copy=name.startswith("cache_") and not is_mirror, key=key))
        return found

    def rows(self, shelf: Shelf) -> Iterator[tuple[RowKey, Sequence[Any]]]:
        """The key of each row, and its cells that may hold words."""
        sql = (
            f"SELECT {', '.join(shelf.key)}, {shelf.columns} FROM {_quoted(shelf.table)} WHERE {shelf.where}"
        )
        for row in self._connection.raw.execute(sql):
            yield row[: len(shelf.key)], row[len(shelf.key) :]

    def files_of(self, items: Sequence[int]) -> list[str]:
        """The sources that these `ITEMS` were read from."""
        sql = (
            f"SELECT source FROM cache_files WHERE id IN (SELECT file FROM cache_items WHERE id IN {LISTED})"
        )
        return [source for (source,) in self._query(sql, (json.dumps(items),))]

    def delete(self, rows: Mapping[Shelf, Collection[RowKey]]) -> None:
        """Delete rows with all that hangs on them. A file that loses an item is read again, for the rest of it."""
        self._query("PRAGMA defer_foreign_keys = ON")
        self._connection.write_many(
            "UPDATE cache_files SET state = '' WHERE id = (SELECT file FROM cache_items WHERE id = ?)",
            rows.get(ITEMS, ()),
        )
        for shelf, keys in rows.items():
            by_key = " AND ".join(f"{column} = ?" for column in shelf.key)
            self._connection.write_many(f"DELETE FROM {_quoted(shelf.table)} WHERE {by_key}", keys)

    def drop_index_of_files(self) -> None:
        """Have every file of the user's read again from its start."""
        self._query("DELETE FROM cache_files")

    def drop_unused_payloads(self) -> None:
        referring = self._connection.raw.execute("""SELECT data FROM events WHERE instr(data, '"hash":"')""")
        used = {name for (data,) in referring for name in _REFERENCE.findall(data)}
        self._query(f"DELETE FROM payloads WHERE hash NOT IN {LISTED}", (json.dumps(list(used)),))

    def clean_full_text(self, phrases: Sequence[str]) -> None:
        """Take phrases out of the indexes that no trigger keeps, and rebuild every index.

        FTS5 only marks a deleted row, and keeps its terms until then.
        """
        triggers = " ".join(
            sql for (sql,) in self._query("SELECT sql FROM sqlite_schema WHERE type = 'trigger'")
        )
        for name, sql in self._query("SELECT name, sql FROM sqlite_schema WHERE type = 'table'"):
            if not re.search(r"\bUSING\s+fts5\s*\(", sql or "", re.IGNORECASE):
                continue
            table, content = _quoted(name), re.search(r"\bcontent\s*=\s*(''|\"\")?", sql, re.IGNORECASE)
            if not content and not re.search(rf"\b{re.escape(name)}\b", triggers):
                queries = [(any_of([phrase]),) for phrase in phrases]
                self._connection.write_many(f"DELETE FROM {table} WHERE {table} MATCH ?", queries)
            command = "optimize" if content and content[1] else "rebuild"
            self._query(f"INSERT INTO {table} ({table}) VALUES (?)", (command,))

    def scrub(self) -> None:
        """Write the file anew and empty its log, so that no deleted byte is left in either."""
        self._query("VACUUM")
        ((busy, _, _),) = self._query("PRAGMA wal_checkpoint(TRUNCATE)")
        if busy:
            raise StorageError(
                "It is forgotten, but another process is still reading the old pages, so their bytes remain in "
                f"{self._connection.path}. Stop that process and forget it again."
            )


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
