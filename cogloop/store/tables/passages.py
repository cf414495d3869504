"""The passages of everything that can be recalled, their full-text index, and the times that they were used."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from cogloop.store.connection import LISTED, NO_LIMIT, Connection
from cogloop.store.fulltext import FullText
from cogloop.store.tables.indexed_mail import MailSelection, mail_where

Source = Literal["episode", "fact", "item"]
"""The table of a passage's owner, with which the passage is deleted. An item was read from a workspace."""

HEADING_WEIGHT = 2.0


class PassageRow(NamedTuple):
    """Times are seconds since the Unix epoch. Days are ordinals, and 0 where they are not known."""

    kind: str
    form: str
    english: bool
    embedded: bool
    """Whether it is to have a vector."""
    at: float | None
    stamped: bool
    """`at` was read from the clock."""
    day: int
    first_day: int
    last_day: int
    speaker: str | None
    thread: str | None
    heading: str
    text: str


class IndexedPassage(NamedTuple):
    """Terms are separated by spaces."""

    row: PassageRow
    heading_terms: str
    text_terms: str


OUTLINE = (
    *("id", "owner", "workspace", "size", "english", "embedded", "stamped", "day", "first_day", "last_day"),
    *("at", "kind", "speaker", "thread"),
)
"""What recall needs to know of every passage. `size` is in bytes."""

_COLUMNS = ", ".join(PassageRow._fields)
_OWNER = "coalesce(episode, fact, item)"
_DERIVED = {"owner": _OWNER, "size": "length(CAST(heading || text AS BLOB))"}


class PassageTable:
    """A passage never changes, and its id is never used again. Those of one owner have consecutive ids."""

    def __init__(self, connection: Connection, fulltext: FullText) -> None:
        self._connection, self._fulltext = connection, fulltext
        self._query = connection.query

    def add(self, source: Source, owner: int, passages: Iterable[IndexedPassage], workspace: int = 0) -> None:
        marks = ", ?" * len(PassageRow._fields)
        sql = f"INSERT INTO passages ({source}, workspace, {_COLUMNS}) VALUES (?, ?{marks})"
        with self._connection.transaction():
            for row, heading_terms, text_terms in passages:
                id = self._connection.insert(sql, (owner, workspace, *row), "id") or 0
                self._fulltext.add(id, heading_terms, text_terms, row.kind)

    def has_unindexed(self, source: Source) -> bool:
        return bool(self._query("SELECT 1 FROM unindexed WHERE source = ? LIMIT 1", (source,)))

    def take_unindexed(self, source: Source, most: int) -> list[int]:
        """The next owners that a migration left without passages. Add those in the same transaction."""
        sql = "SELECT number FROM unindexed WHERE source = ?1 ORDER BY number LIMIT ?2"
        taken = self._query(
            f"DELETE FROM unindexed WHERE source = ?1 AND number IN ({sql}) RETURNING number", (source, most)
        )
        # A number may have been freed and used again since, by an owner that has its passages.
        numbers = [number for (number,) in taken]
        indexed = self._query(
            f"SELECT {source} FROM passages WHERE {source} IN {LISTED}", (json.dumps(numbers),)
        )
        return sorted(set(numbers).difference(number for (number,) in indexed))

    def removals(self) -> int:
        """How many have ever been removed. While it stays the same, a copy needs only the new ones."""
        return int(self._query("SELECT removals FROM memory_state")[0][0])

    def ids(self) -> list[int]:
        ids: list[int] = json.loads(self._query("SELECT json_group_array(id) FROM passages")[0][0])
        return ids

    def outlines(self, after: int, most: int) -> list[tuple[Any, ...]]:
        """The `OUTLINE` of the next passages."""
        columns = ", ".join(_DERIVED.get(name, name) for name in OUTLINE)
        return self._query(f"SELECT {columns} FROM passages WHERE id > ? ORDER BY id LIMIT ?", (after, most))

    def load(self, ids: Sequence[int]) -> dict[int, tuple[int, PassageRow]]:
        """The owner and the row of each that is still there."""
        sql = f"SELECT id, {_OWNER}, {_COLUMNS} FROM passages WHERE id IN {LISTED} ORDER BY id"
        return {id: (owner, PassageRow(*row)) for id, owner, *row in self._query(sql, (json.dumps(ids),))}

    def occurrences(self, term: str) -> list[int]:
        """The id of a passage, for each time that it holds the term."""
        return self._fulltext.occurrences(term)

    def owners(
        self, kind: str, terms: Sequence[str], most: int = -1, *, in_heading: bool = False
    ) -> list[int]:
        """Those whose passages of a kind match the terms best by BM25, and the latest first among equals."""
        scored, values = self._fulltext.scored(terms, 1.0, kind, in_heading)
        rows = self._query(
            f"SELECT {_OWNER} FROM ({scored}) s CROSS JOIN passages ON id = passage ORDER BY score, id DESC LIMIT ?",
            (*values, NO_LIMIT if most < 0 else most),
        )
        return list(dict.fromkeys(owner for (owner,) in rows))

    def search_mail(self, terms: Sequence[str], wanted: MailSelection, most: int) -> list[int]:
        """The items of the mails that have any of the terms outside their quotations, the best by BM25 first."""
        scored, values = self._fulltext.scored(terms, HEADING_WEIGHT)
        where = mail_where(wanted, self._fulltext)
        # The inner LIMIT keeps SQLite from moving the score into the aggregate, where FTS5 cannot work it out.
        rows = self._query(
            f"SELECT item FROM (SELECT p.item, score FROM ({scored}) s CROSS JOIN passages p ON p.id = passage"
            f" CROSS JOIN cache_mail m ON m.item = p.item WHERE form != 'quoted' AND {where.sql} LIMIT {NO_LIMIT})"
            " found GROUP BY item ORDER BY min(score), item DESC LIMIT ?",
            (*values, *where.values, NO_LIMIT if most < 0 else most),
        )
        return [item for (item,) in rows]

    def add_use(self, id: int, at: float) -> None:
        self._query("INSERT INTO passage_uses SELECT id, ? FROM passages WHERE id = ?", (at, id))

    def uses(self, ids: Sequence[int]) -> dict[int, list[float]]:
        """When each was used, itself or as a part of its episode. One that never was is left out."""
        found: dict[int, list[float]] = {}
        sql = (
            f"SELECT passage, at FROM passage_uses WHERE passage IN {LISTED} UNION ALL SELECT p.id, u.at"
            f" FROM passages p CROSS JOIN episode_uses u ON u.episode = p.episode WHERE p.id IN {LISTED} ORDER BY 1, 2"
        )
        for id, at in self._query(sql, [json.dumps(ids)] * 2):
            found.setdefault(id, []).append(at)
        return found
