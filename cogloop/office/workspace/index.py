"""Writing what was read into the tables that queries use."""

import re
from collections.abc import Iterator
from sqlite3 import Connection
from typing import NamedTuple

from cogloop.office.entities import Document, Mail, Person
from cogloop.office.readers.calendars import Entry
from cogloop.text.terms import indexed

Item = Mail | Document | Entry | Person
KINDS: dict[str, type[Item]] = {"mail": Mail, "document": Document, "event": Entry, "person": Person}
PASSAGE_CHARACTERS = 1500

_KIND_OF = {kind: name for name, kind in KINDS.items()}
_BREAKS = [re.compile(rf".*{mark}", re.S) for mark in (r"\n\n", r"\n", r"[.!?] |.*[。！？]", r"[\s，,]")]


class Prepared(NamedTuple):
    """An item with its search terms, which are worked out before the database is locked."""

    item: Item
    digest: str
    position: int
    passages: list[tuple[str, str, str, str]]
    """The attachment's name, the text, and the terms of the title and of the text."""


def prepare(item: Item, digest: str, position: int = 0) -> Prepared:
    passages = []
    for attachment, title, text in _sections(item):
        title_terms = indexed(title)
        passages += [(attachment, passage, title_terms, indexed(passage)) for passage in _passages(text)]
    return Prepared(item, digest, position, passages)


def _sections(item: Item) -> Iterator[tuple[str, str, str]]:
    match item:
        case Mail():
            yield "", f"{item.subject} {item.sender.label}", item.body
            for attachment in item.attachments:
                yield attachment.name, f"{item.subject} {attachment.name}", attachment.text
        case Document():
            yield "", f"{item.title} {item.source}", item.text
        case Entry():
            people = ", ".join(attendee.label for attendee in item.attendees)
            yield (
                "",
                item.title,
                "\n".join(filter(None, (item.title, item.location, item.description, people))),
            )
        case Person():
            fields = (item.title, item.department, item.organisation, *item.emails, item.address, item.note)
            yield "", " ".join((item.name, *item.nicknames)), "\n".join(filter(None, (item.name, *fields)))


def _passages(text: str) -> Iterator[str]:
    """Cut at the strongest break in the second half of each stretch."""
    start = 0
    while len(text) - start > PASSAGE_CHARACTERS:
        limit = start + PASSAGE_CHARACTERS
        cuts = (pattern.match(text, start + PASSAGE_CHARACTERS // 2, limit) for pattern in _BREAKS)
        end = next((cut.end() for cut in cuts if cut), limit)
        yield text[start:end].strip()
        start = end
    yield text[start:].strip()


def add(connection: Connection, workspace: int, file: int, prepared: Prepared) -> None:
    item = prepared.item
    at = item.at.timestamp() if isinstance(item, Mail | Document) else None
    data = item.model_dump_json(exclude_defaults=True)
    added = connection.execute(
        "INSERT OR IGNORE INTO cache_items VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (workspace, file, prepared.digest, prepared.position, _KIND_OF[type(item)], at, data),
    )
    if not added.rowcount:  # the file holds it twice, or another process is importing too
        return
    for attachment, text, *terms in prepared.passages:
        passage = connection.execute(
            "INSERT INTO cache_passages VALUES (NULL, ?, ?, ?)", (added.lastrowid, attachment, text)
        )
        connection.execute(
            "INSERT INTO cache_passage_terms (rowid, title, body) VALUES (?, ?, ?)",
            (passage.lastrowid, *terms),
        )
    if isinstance(item, Mail):
        parent = item.references[-1] if item.references else ""
        flags = (item.outgoing, item.bulk, item.unread, bool(item.attachments))
        connection.execute(
            "INSERT INTO cache_mail VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1)",
            (added.lastrowid, workspace, item.id, parent, item.thread, at, item.sender.email, *flags),
        )
        roles = [("from", item.sender), *(("to", address) for address in item.to + item.cc)]
        connection.executemany(
            "INSERT OR IGNORE INTO cache_addresses VALUES (?, ?, ?, ?)",
            [
                (added.lastrowid, role, address.email, address.name)
                for role, address in roles
                if address.email
            ],
        )


def settle(connection: Connection, workspace: int) -> None:
    """Work out what depends on all the mail at once: copies, threads and who writes to whom."""
    rows = connection.execute(
        "SELECT item, message, parent, thread, sender, at, shown FROM cache_mail WHERE workspace = ?"
        " ORDER BY filed_as_sent DESC, unread, item",
        (workspace,),
    ).fetchall()
    # Some programs name only the mail that is answered, so the first of a thread is found step by step.
    earlier = {message: thread if thread != message else parent for _, message, parent, thread, *_ in rows}
    seen: set[tuple[str, str, float]] = set()
    for item, message, _, thread, sender, at, shown in rows:
        # Broken senders reuse a Message-ID, so a copy must also have the same sender and time.
        settled = (_first(message, earlier), (message, sender, at) not in seen)
        seen.add((message, sender, at))
        if settled != (thread, shown):
            connection.execute("UPDATE cache_mail SET thread = ?, shown = ? WHERE item = ?", (*settled, item))
    connection.execute("DELETE FROM cache_correspondents WHERE workspace = ?", (workspace,))
    connection.execute(
        "INSERT INTO cache_correspondents SELECT workspace, email, name, count(*),"
        " sum(role = 'from' AND filed_as_sent), sum(role = 'to' AND NOT filed_as_sent AND NOT bulk)"
        " FROM cache_mail JOIN cache_addresses USING (item) WHERE workspace = ? AND shown GROUP BY email, name",
        (workspace,),
    )
    connection.execute("DELETE FROM cache_unsettled WHERE workspace = ?", (workspace,))


def _first(message: str, earlier: dict[str, str]) -> str:
    chain: dict[str, None] = {}
    while earlier.get(message) and message not in chain:
        chain[message] = None
        message = earlier[message]
    for later in chain:
        earlier[later] = "" if later == message else message
    return message
