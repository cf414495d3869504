"""The index of terms, as arrays under a GIN index. It scores as FTS5 does, so both databases rank alike."""

import json
from collections.abc import Iterator, Sequence

from cogloop.store.connection import Connection
from cogloop.store.fulltext import LONGEST_TERM, Subquery

# FTS5's BM25 (sqlite.org/fts5.html, "The bm25() function"), with k1 = 1.2 and b = 0.75.
_SCORED = """
    WITH asked AS MATERIALIZED (
        SELECT term, place, greatest(ln((?::float8 - holders + 0.5) / (holders + 0.5)), 1e-6) AS rarity
        FROM unnest(?::text[]) WITH ORDINALITY AS given (term, place), LATERAL (
            SELECT count(*) AS holders FROM passage_terms
            WHERE heading || text @> ARRAY[term] AND (? = 1 OR term = ANY(heading))
        ) counted
    )
    SELECT passage, score FROM passage_terms, LATERAL (
        SELECT -sum(rarity * times * 2.2 / (times + 1.2 * (0.25 + 0.75 * size / ?::float8)) ORDER BY place) AS score
        FROM asked, LATERAL (
            SELECT ?::float8 * cardinality(array_positions(heading, term))
                + ?::integer * cardinality(array_positions(text, term)) AS times
        ) counted WHERE times > 0
    ) summed
    WHERE heading || text && ?::text[] AND kind = coalesce(?, kind) AND score IS NOT NULL
"""


class ArrayIndex:
    """A `FullText`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._query = connection.query
        self._counted = (-1, 0, 0, 0)
        """The removals so far, the last passage, and the number and size of all passages up to it."""

    def add(self, passage: int, heading: str, text: str, kind: str) -> None:
        sql = "INSERT INTO passage_terms VALUES (?, string_to_array(?, ' '), string_to_array(?, ' '), ?)"
        self._query(sql, (passage, " ".join(_cut(heading.split())), " ".join(_cut(text.split())), kind))

    def all(self) -> Iterator[tuple[int, str, str, str]]:
        return self._connection.stream(
            "SELECT passage, array_to_string(heading, ' '), array_to_string(text, ' '), kind FROM passage_terms"
            " ORDER BY passage"
        )

    def occurrences(self, term: str) -> list[int]:
        sql = (
            "SELECT json_group_array(code) FROM (SELECT passage AS code"
            " FROM passage_terms, unnest(array_positions(heading || text, ?1)) AS place"
            " WHERE heading || text @> ARRAY[?1]) found"
        )
        found: list[int] = json.loads(self._query(sql, _cut([term]))[0][0])
        return found

    def holding(self, term: str) -> Subquery:
        return Subquery("SELECT passage FROM passage_terms WHERE heading || text @> ARRAY[?]", _cut([term]))

    def scored(
        self, terms: Sequence[str], heading_weight: float, kind: str | None = None, in_heading: bool = False
    ) -> Subquery:
        count, size = self._totals()
        asked, in_text = _cut(terms), not in_heading
        return Subquery(
            _SCORED,
            [count, asked, in_text, size / count if count else 1, heading_weight, in_text, asked, kind],
        )

    def clean(self, phrases: Sequence[str]) -> None:
        """The terms of a passage are deleted with it, and scrubbing builds every index anew."""

    def _totals(self) -> tuple[int, int]:
        """The number and size of all passages. Only new ones are counted, unless some have been removed."""
        ((removals,),) = self._query("SELECT removals FROM memory_state")
        _, last, count, size = self._counted if self._counted[0] == removals else (0, 0, 0, 0)
        sums = "coalesce(max(passage), ?1), count(*), coalesce(sum(size), 0)"
        ((last, more, larger),) = self._query(f"SELECT {sums} FROM passage_terms WHERE passage > ?1", (last,))
        if not self._connection.in_transaction():  # which might yet be undone
            self._counted = (removals, last, count + more, size + larger)
        return count + more, size + larger


def _cut(terms: Sequence[str]) -> list[str]:
    return [term[:LONGEST_TERM] for term in terms]
