"""The passages of everything that can be recalled, their full-text index, and the times that they were used."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from cogloop.store.connection import LISTED, Connection
from cogloop.store.sqlite.fulltext import any_of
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

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._query = connection.query

    def add(self, source: Source, owner: int, passages: Iterable[IndexedPassage], workspace: int = 0) -> None:
        marks = ", ?" * len(PassageRow._fields)
        with self._connection.transaction() as raw:
            for row, *terms in passages:
                sql = f"INSERT INTO passages ({source}, workspace, {_COLUMNS}) VALUES (?, ?{marks})"
                added = raw.execute(sql, (owner, workspace, *row))
                raw.execute(
                    "INSERT INTO passage_terms (rowid, heading, text, kind) VALUES (?, ?, ?, ?)",
                    (added.lastrowid, *terms, _marked(row.kind)),
                )

    def has_unindexed(self, source: Source) -> bool:
        return bool(self._query("SELECT 1 FROM unindexed WHERE source = ? LIMIT 1", (source,)))

    def take_unindexed(self, source: Source, most: int) -> list[int]:
        """The next owners that a migration left without passages. Add those in the same transaction."""
        sql = "SELECT number FROM unindexed WHERE source = ?1 ORDER BY number LIMIT ?2"
        taken = self._query(
            f"DELETE FROM unindexed WHERE source = ?1 AND number IN ({sql}) RETURNING number", (source, most)
        )
        # A number may have been freed and used again since, by an owner that has its passages.
        sql = (
            f"SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM passages WHERE {source} = value)"
        )
        return sorted(
            number for (number,) in self._query(sql, (json.dumps([number for (number,) in taken]),))
        )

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
        sql = f"SELECT id, {_OWNER}, {_COLUMNS} FROM passages WHERE id IN {LISTED}"
        return {id: (owner, PassageRow(*row)) for id, owner, *row in self._query(sql, (json.dumps(ids),))}

    def occurrences(self, term: str) -> list[int]:
        """For each time that a passage holds the term, twice its id, plus 1 if that is in its heading."""
        sql = "SELECT json_group_array(2 * doc + (col = 'heading')) FROM passage_postings WHERE term = ?"
        found: list[int] = json.loads(self._query(sql, (term,))[0][0])
        return found

    def owners(
        self, kind: str, terms: Sequence[str], most: int = -1, *, in_heading: bool = False
    ) -> list[int]:
        """Those whose passages of a kind match the terms best by BM25, and the latest first among equals."""
        expression = f"kind: {any_of([_marked(kind)])} AND {'heading: ' * in_heading}({any_of(terms)})"
        rows = self._query(
            f"SELECT {_OWNER} FROM passage_terms(?) CROSS JOIN passages ON id = passage_terms.rowid"
            " ORDER BY bm25(passage_terms, 1, 1, 0), id DESC LIMIT ?",
            (expression, most),
        )
        return list(dict.fromkeys(owner for (owner,) in rows))

    def search_mail(self, terms: Sequence[str], wanted: MailSelection, most: int) -> list[int]:
        """The items of the mails that have any of the terms outside their quotations, the best by BM25 first."""
        where = mail_where(wanted)
        rows = self._query(
            "SELECT item FROM (SELECT p.item, bm25(passage_terms, ?, 1, 0) AS score FROM passage_terms(?)"
            " CROSS JOIN passages p ON p.id = passage_terms.rowid CROSS JOIN cache_mail m ON m.item = p.item"
            f" WHERE form != 'quoted' AND {where.sql} LIMIT -1) GROUP BY item ORDER BY min(score), item DESC LIMIT ?",
            (HEADING_WEIGHT, any_of(terms), *where.values, most),
        )
        return [item for (item,) in rows]

    def add_use(self, id: int, at: float) -> None:
        self._query("INSERT INTO passage_uses SELECT id, ? FROM passages WHERE id = ?", (at, id))

    def uses(self, ids: Sequence[int]) -> dict[int, list[float]]:
        """When each was used, itself or as a part of its episode. One that never was is left out."""
        found: dict[int, list[float]] = {}
        sql = (
            "SELECT passage, at FROM json_each(?1) CROSS JOIN passage_uses ON passage = value UNION ALL"
            " SELECT p.id, u.at FROM json_each(?1) CROSS JOIN passages p ON p.id = value"
            " CROSS JOIN episode_uses u ON u.episode = p.episode"
        )
        for id, at in self._query(sql, (json.dumps(ids),)):
            found.setdefault(id, []).append(at)
        return found


def _marked(kind: str) -> str:
    """A term that no text has."""
    return f"§{kind}"
