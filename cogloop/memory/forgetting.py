"""Erasing words from every table of the database, whoever made the table, and then from its files."""

import json
import re
import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cogloop.errors import InputError, StorageError
from cogloop.memory.redaction import Phrases, normal, redact, strings, words_around
from cogloop.store.database import Database
from cogloop.text import terms

LONGER_WORDS_SHOWN = 8

# These hold no words of the user's. A workspace's row is a path, and all that was done there hangs on it.
_SPARED = frozenset({
    "runs", "forgotten", "workspaces", "memory_state", "embedding_models", "episode_vectors",
    "episode_uses", "router_arrays",
})  # fmt: skip
# Other columns hold only this package's words. The space keeps a text that looks like JSON a text,
# and SQLite does not take a detail with NaN in it for JSON.
_COLUMNS = {
    "events": "data",
    "payloads": "data",
    "episodes": "id, ' ' || text, speaker, thread,"
    " iif(json_valid(detail), json_remove(detail, '$.status'), detail)",
    "facts": "' ' || subject || ' ' || relation || ' ' || value, nullif(nullif(source, 'user'), 'sleep')",
    "entities": "name",
    "routers": "name, json_extract(settings, '$.labels')",
}
_STATUSES = frozenset({"done", "asked", "declined", "failed"})
# Such a value turns up everywhere by chance.
_COMMONPLACE = re.compile(r"[a-z]{1,8}|[ -~]{1,3}|.")
_CODE = re.compile(r"\b(?=[a-z]*\d)[a-z\d]{5,}\b", re.IGNORECASE | re.ASCII)
_REFERENCE = re.compile(r'(?<="hash":")[0-9a-f]+')
_REFERS = """instr(data, '"hash":"')"""
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")


@dataclass
class Erasure:
    """What was erased, or on a dry run would be."""

    episodes: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    rows: dict[str, int] = field(default_factory=dict)
    """How many rows of each table were deleted or, in the journal, given a tombstone."""
    longer: list[str] = field(default_factory=list)
    """Longer words that hold the phrase and stay, such as its plural; the shortest few."""

    def __bool__(self) -> bool:
        return bool(self.rows)


class _Table(NamedTuple):
    name: str
    key: str
    where: str = "1"


_Doomed = dict[_Table, set[tuple[Any, ...]]]


_MESSAGES = _Table("episodes", "number", "kind = 'message'")
_CYCLES = _Table("episodes", "number", "kind = 'cycle'")
_FACTS = _Table("facts", "number")
_EVENTS = _Table("events", '"run", "seq"')
_PAYLOADS = _Table("payloads", "rowid")


def forget(database: Database, words: str, dry_run: bool) -> Erasure:
    """Erase the episode with this id, or else everything that holds this phrase."""
    with database.lock:
        if database.connection.in_transaction:
            raise InputError("forget cannot run inside a transaction, because it rewrites the whole file.")
        with database.transaction() as connection:
            doomed, everywhere, in_journal = _survey(connection, words)
            erasure = _summary(connection, doomed)
            erasure.longer = (
                [] if words in erasure.episodes else _longer_words(connection, doomed, normal(words))
            )
            if dry_run:
                return erasure
            _erase(connection, doomed, in_journal)
            if erasure:
                _clean_full_text(connection, everywhere)
        _scrub_files(database)
    return erasure


def _survey(connection: sqlite3.Connection, words: str) -> tuple[_Doomed, Phrases, Phrases]:
    """The rows to erase, the phrases that go from every table, and those that go from the doomed events.

    What is erased also lives on in replies and results that never held the words. Those echoes go from the
    runs that did hold them and, unless something that stays says the same, from all the agent's copies.
    """
    named = connection.execute("SELECT number, kind FROM episodes WHERE id = ?", (words,)).fetchone()
    if not named and (not re.search(r"\w", words) or re.fullmatch(r"\s*\d{1,3}\s*", words)):
        raise InputError(f"No episode has the id {words!r}, and as a phrase it is too little to go by.")
    sources, copies = _tables(connection)
    asked = Phrases([] if named else [words])
    doomed = {table: _holding(connection, table, asked) for table in [*sources, *copies]}
    if named:
        doomed[_MESSAGES if named[1] == "message" else _CYCLES].add(named[:1])
    quotable = [text for text in _quotable(connection, doomed, named) if text not in _STATUSES]
    telling = Phrases(text for text in quotable if not _COMMONPLACE.fullmatch(text))
    echoes = _found(connection, copies, telling, {})
    echoes -= _found(connection, sources, Phrases(echoes), doomed)
    for table in copies:
        doomed[table] |= _holding(connection, table, Phrases(echoes))
    events, payloads = _runs_concerned(connection, doomed, words)
    nearby = _found(connection, [events, payloads], Phrases(quotable), {})
    nearby |= _fragments(connection, [events, payloads], normal("\0".join(quotable)))
    doomed[_EVENTS] |= _holding(connection, events, Phrases(nearby))
    doomed[_PAYLOADS] |= _holding(connection, payloads, Phrases(nearby))
    return doomed, Phrases([*asked, *echoes]), Phrases([*asked, *echoes, *nearby])


def _runs_concerned(connection: sqlite3.Connection, doomed: _Doomed, words: str) -> tuple[_Table, _Table]:
    """All the events and payloads of the runs that have a doomed one, or whose id was given."""
    runs = {run for run, _ in doomed[_EVENTS]}
    runs |= {run for (run,) in connection.execute("SELECT number FROM runs WHERE id = ?", (words,))}
    hashes = {name for (name,) in _select(connection, "hash", _PAYLOADS, doomed)}
    used: dict[int, set[str]] = {}
    for run, data in connection.execute(f"SELECT run, data FROM events WHERE {_REFERS}"):
        used.setdefault(run, set()).update(_REFERENCE.findall(data))
    runs |= {run for run, names in used.items() if names & hashes}
    listed = ", ".join(f"'{name}'" for run in runs for name in used.get(run, ()))
    return (
        _EVENTS._replace(where=f"run IN ({', '.join(map(str, runs))})"),
        _PAYLOADS._replace(where=f"hash IN ({listed})"),
    )


def _fragments(connection: sqlite3.Connection, tables: list[_Table], erased: str) -> set[str]:
    """The strings that were cut from an erased text: a name or number read from it, or a snippet."""
    texts = (text for table in tables for _, text in _texts(connection, table))
    parts = {part.strip(" …") for text in texts for part in text.split("\0")} if erased else set()
    return set(
        Phrases(part for part in parts if part in erased and not _COMMONPLACE.fullmatch(part)).among(erased)
    )


def _tables(connection: sqlite3.Connection) -> tuple[list[_Table], list[_Table]]:
    """Those that hold what was told or imported, and those that hold the agent's copies of it."""
    sources, copies = [_MESSAGES, _FACTS], [_CYCLES, _EVENTS, _PAYLOADS]
    passed = _SPARED | {table.name for table in [*sources, *copies]}
    sql = "SELECT name, wr FROM pragma_table_list WHERE schema = 'main' AND type = 'table' ORDER BY name"
    for name, without_rowid in connection.execute(sql).fetchall():
        if name in passed or name.startswith("sqlite_"):
            continue
        primary = connection.execute("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (name,))
        key = ", ".join(_quoted(column) for (column,) in primary) if without_rowid else "rowid"
        # A cache that hangs on another table mirrors the user's files; any other holds what the agent made.
        mirror = connection.execute("SELECT 1 FROM pragma_foreign_key_list(?)", (name,)).fetchall()
        (copies if name.startswith("cache_") and not mirror else sources).append(_Table(name, key))
    return sources, copies


def _texts(connection: sqlite3.Connection, table: _Table) -> Iterator[tuple[tuple[Any, ...], str]]:
    """The key of each row, and all its text."""
    width, fixed = table.key.count(", ") + 1, table != _PAYLOADS
    columns = f"{table.key}, {_COLUMNS.get(table.name, '*')}"
    for row in connection.execute(f"SELECT {columns} FROM {_quoted(table.name)} WHERE {table.where}"):
        texts = [text for cell in row[width:] for text in strings(cell, fixed_keys=fixed)]
        yield row[:width], normal("\0".join(texts))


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


def _quotable(connection: sqlite3.Connection, doomed: _Doomed, named: tuple[Any, ...] | None) -> list[str]:
    """The values, sentences and codes in the doomed facts and messages, or in a cycle named by its id."""
    parts = [value for (value,) in _select(connection, "value", _FACTS, doomed)]
    texts = [text for (text,) in _select(connection, "text", _MESSAGES, doomed)]
    if named and named[1] == "cycle":
        sql = "SELECT detail FROM episodes WHERE number = ?"
        detail = json.loads(connection.execute(sql, named[:1]).fetchone()[0])
        texts += [detail[part] for part in ("request", "outcome") if part in detail]
    sentences = [sentence.strip(" .!?。！？") for text in texts for sentence in _SENTENCE_END.split(text)]
    parts += _CODE.findall(" ".join(parts + texts))
    return parts + texts + [sentence for sentence in sentences if len(sentence.encode()) >= 16]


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


def _longer_words(connection: sqlite3.Connection, doomed: _Doomed, phrase: str) -> list[str]:
    found = {
        word
        for table, keys in doomed.items()
        for key, text in _texts(connection, table)
        if key not in keys
        for word in words_around(phrase, text)
    }
    return sorted(found, key=lambda word: (len(word), word))[:LONGER_WORDS_SHOWN]


def _erase(connection: sqlite3.Connection, doomed: _Doomed, phrases: Phrases) -> None:
    connection.execute("PRAGMA defer_foreign_keys = ON")
    for table, keys in doomed.items():
        if table in (_EVENTS, _PAYLOADS):
            for key, (data,) in zip(sorted(keys), _select(connection, "data", table, doomed), strict=True):
                cleaned = redact(data, phrases, fixed_keys=table == _EVENTS)
                connection.execute(
                    f"UPDATE {table.name} SET data = ? WHERE {_by_key(table)}", (cleaned, *key)
                )
        else:
            connection.executemany(f"DELETE FROM {_quoted(table.name)} WHERE {_by_key(table)}", keys)
    _rename_payloads(connection, [name for (name,) in _select(connection, "hash", _PAYLOADS, doomed)])


def _rename_payloads(connection: sqlite3.Connection, hashes: list[str]) -> None:
    """The old hash would confirm a guess at the words, and bring them back if they were ever stored again."""
    names = {old: secrets.token_hex(len(old) // 2) for old in hashes}
    if not names:
        return
    connection.executemany(
        "UPDATE payloads SET hash = ? WHERE hash = ?", [(new, old) for old, new in names.items()]
    )
    connection.create_function(
        "renamed", 1, lambda data: _REFERENCE.sub(lambda m: names.get(m[0], m[0]), data)
    )
    connection.execute(f"UPDATE events SET data = renamed(data) WHERE {_REFERS}")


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
