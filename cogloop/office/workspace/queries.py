"""The SQL behind a workspace's questions."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypedDict

from cogloop.limits import QUERY_TERMS
from cogloop.office.workspace.index import Item
from cogloop.store.database import Database
from cogloop.text.terms import content_terms, match

TITLE_WEIGHT = 2.0
RANKED_PASSAGES = 3000
"""A term in more passages than this says little, and ranking them all would take long."""


class MailFilter(TypedDict, total=False):
    """Addresses match if any of them does, and `since` to `until` is half-open. None does not filter."""

    sender: Iterable[str] | None
    recipient: Iterable[str] | None
    person: Iterable[str] | None
    since: datetime | None
    until: datetime | None
    words: Iterable[str] | None
    """All must occur."""
    thread: str | None
    outgoing: bool | None
    bulk: bool | None
    unread: bool | None
    with_attachment: bool | None


@dataclass(frozen=True)
class Passage:
    text: str
    score: float
    item: Item
    attachment: str = ""
    """The name of the attachment that it is from."""


@dataclass
class Condition:
    sql: str
    values: list[Any]

    def add(self, sql: str, *values: Any) -> None:
        self.sql += f" AND {sql}"
        self.values += values


def mail_condition(workspace: int, user: Sequence[str], wanted: MailFilter) -> Condition:
    """A condition on `cache_mail m`."""
    if unknown := wanted.keys() - MailFilter.__annotations__.keys():
        raise TypeError(f"Mail cannot be filtered by {', '.join(sorted(unknown))}.")
    where = Condition("m.workspace = ? AND m.shown", [workspace])
    if senders := _emails(wanted.get("sender")):
        where.add(f"m.sender IN ({_marks(senders)})", *senders)
    for role, emails in (("a.role = 'to'", wanted.get("recipient")), ("1", wanted.get("person"))):
        if listed := _emails(emails):
            on_mail = f"a.item = m.item AND {role} AND +a.email IN ({_marks(listed)})"
            where.add(f"EXISTS (SELECT 1 FROM cache_addresses a WHERE {on_mail})", *listed)
    for test, moment in (("m.at >= ?", wanted.get("since")), ("m.at < ?", wanted.get("until"))):
        if moment is not None:
            where.add(test, moment.timestamp())
    for term in terms_of(wanted.get("words") or ()):
        passages = "SELECT rowid FROM cache_passage_terms WHERE cache_passage_terms MATCH ?"
        where.add(f"m.item IN (SELECT item FROM cache_passages WHERE id IN ({passages}))", match([term]))
    if (outgoing := wanted.get("outgoing")) is not None:
        where.add(f"(m.filed_as_sent OR +m.sender IN ({_marks(user)})) = ?", *user, outgoing)
    columns = {"thread": "thread", "bulk": "bulk", "unread": "unread", "with_attachment": "attached"}
    for name, column in columns.items():
        if wanted.get(name) is not None:
            where.add(f"m.{column} = ?", wanted.get(name))
    return where


def _emails(emails: Iterable[str] | None) -> list[str]:
    return [email.lower() for email in ([emails] if isinstance(emails, str) else emails or ())]


def _marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))


def terms_of(words: str | Iterable[str]) -> list[str]:
    text = words if isinstance(words, str) else " ".join(words)
    return content_terms(text)[:QUERY_TERMS]


def ranked(
    database: Database, terms: list[str], join: str, where: Condition, limit: int
) -> list[tuple[int, float]]:
    """The ids and BM25 scores of the best passages with any of the terms. `join` joins to `cache_passages p`."""
    found: dict[int, float] = {}
    for expression in _expressions(database, terms):
        rows = database.query(
            f"SELECT id, score FROM (SELECT p.id, -bm25(cache_passage_terms, {TITLE_WEIGHT}, 1) AS score"
            " FROM cache_passage_terms CROSS JOIN cache_passages p ON p.id = cache_passage_terms.rowid"
            f" CROSS JOIN {join} WHERE cache_passage_terms MATCH ? AND {where.sql}"
            " ORDER BY cache_passage_terms.rowid DESC LIMIT ?) ORDER BY score DESC, id DESC LIMIT ?",
            (expression, *where.values, RANKED_PASSAGES, limit),
        )
        found = dict(rows) | found
        if len(found) >= limit:
            break
    return sorted(found.items(), key=lambda passage: -passage[1])[:limit]


def _expressions(database: Database, terms: list[str]) -> Iterable[str]:
    """Searches from the narrowest to the widest. In a small workspace there is only the widest."""
    counts = dict(
        database.query(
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
            yield f"({match(rare)}) AND ({match(common)})"
            yield match(rare)
        if len(common) > 1:
            yield match(common, every=True)
    if present:
        yield match(common or rare)
