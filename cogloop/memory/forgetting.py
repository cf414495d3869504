"""Erasing words from every table of the database, whoever made the table, and then from its files."""

import re
import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cogloop.errors import InputError, StorageError
from cogloop.memory import terms
from cogloop.memory.redaction import Phrases, normal, redact, strings
from cogloop.store.database import Database

JOURNAL = ("events", "payloads")
SHORTEST_ECHO = 4
"""A shorter value, such as "yes", turns up everywhere by chance."""

# Tables that hold no words of the user's, and columns that hold only this package's.
_WORDLESS = frozenset({"runs", "memory_state", "embedding_models", "episode_vectors", "episode_uses"})
_COLUMNS = {
    "events": "data",
    "payloads": "data",
    "episodes": "text, speaker, thread, detail",
    "facts": "subject, relation, value, subject || ' ' || relation, nullif(nullif(source, 'user'), 'sleep')",
    "entities": "name",
}
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")


@dataclass
class Erasure:
    """What was erased, or on a dry run would be."""

    episodes: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    rows: dict[str, int] = field(default_factory=dict)
    """How many rows of each table were deleted or, in the journal, given a tombstone."""

    def __bool__(self) -> bool:
        return bool(self.rows)


class _Table(NamedTuple):
    name: str
    key: str
    where: str = "1"


_Doomed = dict[_Table, set[tuple[Any, ...]]]


def forget(database: Database, words: str, dry_run: bool) -> Erasure:
    """Erase the episode with this id, or else everything that holds this phrase."""
    if not re.search(r"\w", words):
        raise InputError("Say what to forget: the id of an episode, or some words.")
    with database.lock:
        if database.connection.in_transaction:
            raise InputError("forget cannot run inside a transaction, because it rewrites the whole file.")
        with database.transaction() as connection:
            doomed, phrases = _survey(connection, words)
            erasure = _summary(connection, doomed)
            if dry_run:
                return erasure
            _erase(connection, doomed, phrases)
            if erasure:
                _clean_full_text(connection, phrases)
        _scrub_files(database)
    return erasure


def _survey(connection: sqlite3.Connection, words: str) -> tuple[_Doomed, Phrases]:
    sources, copies = _tables(connection)
    named = connection.execute("SELECT number, kind, id FROM episodes WHERE id = ?", (words,)).fetchone()
    asked = Phrases([] if named else [words])
    doomed = {table: _holding(connection, table, asked) for table in [*sources, *copies]}
    if named:
        doomed[_MESSAGES if named[1] == "message" else _CYCLES].add((named[0],))
    # What was erased also lives on in replies and results that never held the words themselves.
    echoes = _found(connection, copies, Phrases(_quotable(connection, doomed, named)), {})
    echoes -= _found(connection, sources, Phrases(echoes), doomed)
    for table in copies:
        doomed[table] |= _holding(connection, table, Phrases(echoes))
    return doomed, Phrases([*asked, *echoes])


_MESSAGES = _Table("episodes", "number", "kind = 'message'")
_CYCLES = _Table("episodes", "number", "kind = 'cycle'")
_FACTS = _Table("facts", "number")


def _tables(connection: sqlite3.Connection) -> tuple[list[_Table], list[_Table]]:
    """Those that hold what was told or imported, and those that hold the agent's copies of it."""
    sources, copies = [_MESSAGES, _FACTS], [_CYCLES]
    sql = "SELECT name, wr FROM pragma_table_list WHERE schema = 'main' AND type = 'table' ORDER BY name"
    for name, without_rowid in connection.execute(sql).fetchall():
        if name not in {*_WORDLESS, "episodes", "facts"} and not name.startswith("sqlite_"):
            primary = connection.execute(
                "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (name,)
            )
            key = ", ".join(_quoted(column) for (column,) in primary) if without_rowid else "rowid"
            (copies if name in JOURNAL or name.startswith("cache_") else sources).append(_Table(name, key))
    return sources, copies


def _texts(connection: sqlite3.Connection, table: _Table) -> Iterator[tuple[tuple[Any, ...], str]]:
    """The key of each row, and all its text."""
    width = table.key.count(", ") + 1
    sql = (
        f"SELECT {table.key}, {_COLUMNS.get(table.name, '*')} FROM {_quoted(table.name)} WHERE {table.where}"
    )
    for row in connection.execute(sql):
        yield row[:width], normal("\0".join(text for cell in row[width:] for text in strings(cell)))


def _holding(connection: sqlite3.Connection, table: _Table, phrases: Phrases) -> set[tuple[Any, ...]]:
    return {key for key, text in _texts(connection, table) if any(phrases.among(text))} if phrases else set()


def _found(
    connection: sqlite3.Connection, tables: Iterable[_Table], phrases: Phrases, skip: _Doomed
) -> set[str]:
    found: set[str] = set()
    for table in tables if phrases else ():
        for key, text in _texts(connection, table):
            if key not in skip.get(table, ()):
                found.update(phrases.among(text))
    return found


def _quotable(
    connection: sqlite3.Connection, doomed: _Doomed, named: tuple[Any, ...] | None
) -> Iterator[str]:
    """The values of the doomed facts, and the sentences of the doomed messages or of a cycle named by id."""
    parts = [value for (value,) in _select(connection, "value", _FACTS, doomed)]
    texts = [text for (text,) in _select(connection, "text", _MESSAGES, doomed)]
    if named and named[1] == "cycle":
        sql = "SELECT detail ->> 'request', detail ->> 'outcome' FROM episodes WHERE number = ?"
        texts += filter(None, connection.execute(sql, named[:1]).fetchone())
    sentences = [sentence.strip(" .!?。！？") for text in texts for sentence in _SENTENCE_END.split(text)]
    parts += texts + [sentence for sentence in sentences if len(sentence.encode()) >= 16]
    return (part for part in parts if len(part.encode()) >= SHORTEST_ECHO)


def _select(connection: sqlite3.Connection, columns: str, table: _Table, doomed: _Doomed) -> list[Any]:
    sql = f"SELECT {columns} FROM {_quoted(table.name)} WHERE {_by_key(table)}"
    return [connection.execute(sql, key).fetchone() for key in sorted(doomed[table])]


def _summary(connection: sqlite3.Connection, doomed: _Doomed) -> Erasure:
    rows: Counter[str] = Counter()
    for table, keys in doomed.items():
        rows[table.name] += len(keys)
    ids = [id for table in (_MESSAGES, _CYCLES) for (id,) in _select(connection, "id", table, doomed)]
    facts = _select(connection, "subject || ', ' || relation || ': ' || value", _FACTS, doomed)
    return Erasure(ids, [text for (text,) in facts], dict(+rows))


def _erase(connection: sqlite3.Connection, doomed: _Doomed, phrases: Phrases) -> None:
    connection.execute("PRAGMA defer_foreign_keys = ON")
    for table, keys in doomed.items():
        if table.name in JOURNAL:
            for key, (data,) in zip(sorted(keys), _select(connection, "data", table, doomed), strict=True):
                cleaned = redact(data, phrases, fixed_keys=table.name == "events")
                connection.execute(
                    f"UPDATE {table.name} SET data = ? WHERE {_by_key(table)}", (cleaned, *key)
                )
        else:
            connection.executemany(f"DELETE FROM {_quoted(table.name)} WHERE {_by_key(table)}", keys)
    payloads = next(table for table in doomed if table.name == "payloads")
    _rename_payloads(connection, [name for (name,) in _select(connection, "hash", payloads, doomed)])


def _rename_payloads(connection: sqlite3.Connection, hashes: list[str]) -> None:
    """The old hash would confirm a guess at the words, and bring them back if they were ever stored again."""
    names = {old: secrets.token_hex(len(old) // 2) for old in hashes}
    if not names:
        return
    connection.executemany(
        "UPDATE payloads SET hash = ? WHERE hash = ?", [(new, old) for old, new in names.items()]
    )
    reference = re.compile(r'(?<="hash":")[0-9a-f]+')
    connection.create_function(
        "renamed", 1, lambda data: reference.sub(lambda m: names.get(m[0], m[0]), data)
    )
    for table in JOURNAL:
        connection.execute(f"""UPDATE {table} SET data = renamed(data) WHERE instr(data, '"hash":"')""")


def _clean_full_text(connection: sqlite3.Connection, phrases: Phrases) -> None:
    """FTS5 only marks a deleted row, and keeps its terms until the index is rebuilt."""
    triggers = " ".join(
        sql for (sql,) in connection.execute("SELECT sql FROM sqlite_schema WHERE type = 'trigger'")
    )
    for name, sql in connection.execute(
        "SELECT name, sql FROM sqlite_schema WHERE type = 'table'"
    ).fetchall():
        if not re.search(r"\bUSING\s+fts5\s*\(", sql or "", re.IGNORECASE):
            continue
        table, content = _quoted(name), re.search(r"\bcontent\s*=\s*(''|\"\")?", sql, re.IGNORECASE)
        if not content and not re.search(rf"\b{re.escape(name)}\b", triggers):
            queries = [query for text in phrases for query in (terms.phrase(text), _quoted(text))]
            connection.executemany(
                f"DELETE FROM {table} WHERE {table} MATCH ?", [(query,) for query in queries]
            )
        command = "optimize" if content and content[1] else "rebuild"
        connection.execute(f"INSERT INTO {table} ({table}) VALUES (?)", (command,))


def _scrub_files(database: Database) -> None:
    """Also when nothing matched, so that forgetting again finishes an attempt that was interrupted."""
    database.query("VACUUM")
    ((busy, _, _),) = database.query("PRAGMA wal_checkpoint(TRUNCATE)")
    if busy:
        raise StorageError(
            "It is forgotten, but another process is still reading the old pages, so their bytes remain in "
            f"{database.path}. Stop that process and forget it again."
        )


def _by_key(table: _Table) -> str:
    return " AND ".join(f"{column} = ?" for column in table.key.split(", "))


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
