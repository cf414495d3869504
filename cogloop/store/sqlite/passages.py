"""The passages of a workspace's items, and their full-text search."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cogloop.store.sqlite.conditions import Where
from cogloop.store.sqlite.connection import Connection
from cogloop.store.sqlite.fulltext import all_of, any_of
from cogloop.store.sqlite.indexed_mail import MailSelection, mail_where

TITLE_WEIGHT = 2.0
RANKED_PASSAGES = 3000
"""A term in more passages than this says little, and ranking them all would take long."""


class PassageRow(NamedTuple):
    attachment: str
    """The name of the attachment that it is from, if any."""
    text: str
    title_terms: str
    text_terms: str


class PassageMatch(NamedTuple):
    item: int
    text: str
    attachment: str
    score: float


class PassageTable:
    """A search returns the passages with any of its terms, the best by BM25 first."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, item: int, passages: Iterable[PassageRow]) -> None:
        with self._connection.transaction() as raw:
            for passage in passages:
                added = raw.execute(
                    "INSERT INTO cache_passages (item, attachment, text) VALUES (?, ?, ?)",
                    (item, passage.attachment, passage.text),
                )
                raw.execute(
                    "INSERT INTO cache_passage_terms (rowid, title, body) VALUES (?, ?, ?)",
                    (added.lastrowid, passage.title_terms, passage.text_terms),
                )

    def search_mail(self, terms: Sequence[str], wanted: MailSelection, limit: int) -> list[PassageMatch]:
        return self._ranked(terms, "cache_mail m ON m.item = p.item", mail_where(wanted), limit)

    def search(
        self,
        terms: Sequence[str],
        workspace: int,
        kinds: Sequence[str],
        period: tuple[float | None, float | None],
        limit: int,
    ) -> list[PassageMatch]:
        """The period is half-open, and does not hold for items that have no time."""
        where = Where("i.workspace = ? AND m.shown IS NOT 0", [workspace])
        where.add("i.kind IN (SELECT value FROM json_each(?))", json.dumps(kinds))
        for test, moment in zip(("i.at >= ?", "i.at < ?"), period, strict=True):
            if moment is not None:
                where.add(f"(i.at IS NULL OR {test})", moment)
        join = "cache_items i ON i.id = p.item LEFT JOIN cache_mail m ON m.item = i.id"
        return self._ranked(terms, join, where, limit)

    def _ranked(self, terms: Sequence[str], join: str, where: Where, limit: int) -> list[PassageMatch]:
        """`join` joins to `cache_passages p`."""
        scores: dict[int, float] = {}
        for expression in self._expressions(terms):
            rows = self._connection.query(
                f"SELECT id, score FROM (SELECT p.id, -bm25(cache_passage_terms, {TITLE_WEIGHT}, 1) AS score"
                " FROM cache_passage_terms CROSS JOIN cache_passages p ON p.id = cache_passage_terms.rowid"
                f" CROSS JOIN {join} WHERE cache_passage_terms MATCH ? AND {where.sql}"
                " ORDER BY cache_passage_terms.rowid DESC LIMIT ?) ORDER BY score DESC, id DESC LIMIT ?",
                (expression, *where.values, RANKED_PASSAGES, limit),
            )
            scores = dict(rows) | scores
            if len(scores) >= limit:
                break
        best = sorted(scores, key=lambda passage: -scores[passage])[:limit]
        rows = self._connection.query(
            "SELECT p.id, item, text, attachment FROM json_each(?) CROSS JOIN cache_passages p ON p.id = value"
            " ORDER BY key",
            (json.dumps(best),),
        )
        return [PassageMatch(item, text, attachment, scores[id]) for id, item, text, attachment in rows]

    def _expressions(self, terms: Sequence[str]) -> Iterator[str]:
        """Searches from the narrowest to the widest. In a small workspace there is only the widest."""
        counts = dict(
            self._connection.query(
                "SELECT value, (SELECT count(*) FROM (SELECT 1 FROM cache_passage_terms"
                " WHERE cache_passage_terms MATCH '\"' || value || '\"' LIMIT ?)) FROM json_each(?)",
                (RANKED_PASSAGES + 1, json.dumps(terms)),
            )
        )
        present = sorted((term for term in terms if counts[term]), key=counts.__getitem__)
        rare: list[str] = []
        for term in present:
            if sum(counts[t] for t in (*rare, term)) <= RANKED_PASSAGES:
                rare.append(term)
        if common := present[len(rare) :]:
            if rare:
                yield f"({any_of(rare)}) AND ({any_of(common)})"
                yield any_of(rare)
            if len(common) > 1:
                yield all_of(common)
        if present:
            yield any_of(common or rare)
