"""Facts know which of their times came from the clock, and forgetting leaves marks."""

import re
import unicodedata

from sqlite_utils import Database

_TOMBSTONE = '"[forgotten]"'
_REFERENCE = re.compile(r'(?<="hash":")[0-9a-f]+')


def migrate(db: Database) -> None:
    _facts(db)
    _forgotten(db)
    _redacted_runs(db)


def _facts(db: Database) -> None:
    facts = db.table("facts")
    facts.add_column("value_key", str, not_null_default="")
    facts.add_column("clocked", int, not_null_default=0)
    facts.add_column("retracted", int, not_null_default=0)
    for number, value in db.execute("SELECT number, value FROM facts").fetchall():
        db.execute("UPDATE facts SET value_key = ? WHERE number = ?", (_value_key(value), number))
    # Format 1 did not say where a time came from. One that somebody gave is a whole second, as a rule.
    db.execute("UPDATE facts SET clocked = 1 WHERE since != round(since) OR relation IN ('told', 'routine')")
    db.execute("UPDATE facts SET retracted = 1 WHERE until != round(until)")

    db.execute("DROP INDEX facts_by_subject")
    topic = "facts (subject_key, relation_key"
    db.execute(f"CREATE INDEX facts_by_since ON {topic}, several, since)")
    db.execute(f"CREATE INDEX facts_by_confirmed ON {topic}, several, confirmed)")
    db.execute(f"CREATE INDEX facts_by_value ON {topic}, value_key, confirmed, since)")
    db.execute(f"CREATE INDEX facts_by_clock ON {topic}, confirmed) WHERE clocked = 1")
    db.execute(f"CREATE INDEX facts_by_span ON {topic}, confirmed, since) WHERE since < confirmed")
    db.execute(
        "CREATE TABLE fact_repeats (fact INTEGER NOT NULL REFERENCES facts ON DELETE CASCADE,"
        " at REAL NOT NULL, PRIMARY KEY (fact, at)) WITHOUT ROWID"
    )


def _forgotten(db: Database) -> None:
    state = db.table("memory_state")
    state.add_column("forgettings", int, not_null_default=0)
    state.add_column("salt", bytes)
    # The key's columns come first: otherwise SQLite 3.40's check takes such a table for damaged.
    db.execute(
        "CREATE TABLE forgotten (digest BLOB NOT NULL, version INTEGER NOT NULL, length INTEGER NOT NULL,"
        " hint INTEGER NOT NULL, PRIMARY KEY (digest, version)) WITHOUT ROWID"
    )


def _redacted_runs(db: Database) -> None:
    """Format 1 left a run able to go on with tombstones for its values. The event `forgotten` ends it."""
    sql = "SELECT hash FROM payloads WHERE instr(data, ?)"
    blanked = {name for (name,) in db.execute(sql, [_TOMBSTONE])}
    runs = {
        run
        for run, data in db.execute("SELECT run, data FROM events")
        if _TOMBSTONE in data or not blanked.isdisjoint(_REFERENCE.findall(data))
    }
    for run in runs:
        db.execute(
            "INSERT INTO events SELECT run, seq + 1, tick, 'forgotten', at, '{}' FROM events"
            " WHERE run = ? ORDER BY seq DESC LIMIT 1",
            [run],
        )


def _value_key(value: str) -> str:
    """As format 2 compares values: without differences of case, width, accent or spacing."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", value).casefold())
    return " ".join(unicodedata.normalize("NFC", bare).split())
