"""The index of terms, as an FTS5 table."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from cogloop.store.connection import Connection, quoted
from cogloop.store.fulltext import Subquery

_KIND = "§"
"""In front of a kind, it makes a term that no text has."""


class Fts5Index:
    """A `FullText`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._query = connection.query

    def add(self, passage: int, heading: str, text: str, kind: str) -> None:
        sql = "INSERT INTO passage_terms (rowid, heading, text, kind) VALUES (?, ?, ?, ?)"
        self._query(sql, (passage, heading, text, _KIND + kind))

    def all(self) -> Iterator[tuple[int, str, str, str]]:
        return self._connection.stream(
            "SELECT rowid, heading, text, substr(kind, 2) FROM passage_terms ORDER BY 1"
        )

    def occurrences(self, term: str) -> list[int]:
        sql = "SELECT json_group_array(doc) FROM passage_postings WHERE term = ?"
        found: list[int] = json.loads(self._query(sql, (term,))[0][0])
        return found

    def holding(self, term: str) -> Subquery:
        return Subquery("SELECT rowid FROM passage_terms WHERE passage_terms MATCH ?", [_any_of([term])])

    def scored(
        self, terms: Sequence[str], heading_weight: float, kind: str | None = None, in_heading: bool = False
    ) -> Subquery:
        expression = f"{'heading: ' * in_heading}({_any_of(terms)})"
        if kind is not None:
            expression = f"kind: {_any_of([_KIND + kind])} AND {expression}"
        sql = "SELECT rowid AS passage, bm25(passage_terms, ?, 1, 0) AS score FROM passage_terms(?)"
        return Subquery(sql, [heading_weight, expression])

    def clean(self, phrases: Sequence[str]) -> None:
        """FTS5 only marks a deleted row, and keeps its terms until the index is rebuilt."""
        triggers = " ".join(
            sql for (sql,) in self._query("SELECT sql FROM sqlite_schema WHERE type = 'trigger'")
        )
        for name, sql in self._query("SELECT name, sql FROM sqlite_schema WHERE type = 'table'"):
            if not re.search(r"\bUSING\s+fts5\s*\(", sql or "", re.IGNORECASE):
                continue
            table, content = quoted(name), re.search(r"\bcontent\s*=\s*(''|\"\")?", sql, re.IGNORECASE)
            if not content and not re.search(rf"\b{re.escape(name)}\b", triggers):
                queries = [(_any_of([phrase]),) for phrase in phrases]
                self._connection.write_many(f"DELETE FROM {table} WHERE {table} MATCH ?", queries)
            command = "optimize" if content and content[1] else "rebuild"
            self._query(f"INSERT INTO {table} ({table}) VALUES (?)", (command,))


def _any_of(terms: Iterable[str]) -> str:
    """Each term is quoted, so nothing in it is syntax, and no terms match nothing."""
    return " OR ".join(map(quoted, terms)) or '""'
