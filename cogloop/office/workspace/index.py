"""Writing what was read into the tables that queries use."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cogloop.office.entities import Document, Mail, Person
from cogloop.office.readers.calendars import Entry
from cogloop.store.database import Database
from cogloop.store.sqlite.indexed_items import ItemRow
from cogloop.store.sqlite.indexed_mail import MailRow
from cogloop.store.sqlite.passages import PassageRow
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
    passages: list[PassageRow]


def prepare(item: Item, digest: str, position: int = 0) -> Prepared:
    passages = []
    for attachment, title, text in _sections(item):
        title_terms = indexed(title)
        passages += [PassageRow(attachment, part, title_terms, indexed(part)) for part in _passages(text)]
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


def add(database: Database, workspace: int, file: int, prepared: Prepared) -> None:
    """Store an item of a file. Call it inside a transaction."""
    item = prepared.item
    at = item.at.timestamp() if isinstance(item, Mail | Document) else None
    data = item.model_dump_json(exclude_defaults=True)
    row = ItemRow(prepared.digest, prepared.position, _KIND_OF[type(item)], at, data)
    number = database.indexed_items.add(workspace, file, row)
    if number is None:  # the file holds it twice, or another process is importing too
        return
    database.passages.add(number, prepared.passages)
    if isinstance(item, Mail):
        roles = [("from", item.sender), *(("to", address) for address in item.to + item.cc + item.bcc)]
        addresses = [(role, address.email, address.name) for role, address in roles if address.email]
        database.indexed_mail.add(workspace, number, _mail_row(item), addresses)


def _mail_row(mail: Mail) -> MailRow:
    return MailRow(
        message=mail.id,
        parent=mail.references[-1] if mail.references else "",
        thread=mail.thread,
        at=mail.at.timestamp(),
        sender=mail.sender.email,
        filed_as_sent=mail.outgoing,
        bulk=mail.bulk,
        unread=mail.unread,
        attached=bool(mail.attachments),
    )


def settle(database: Database, workspace: int) -> None:
    """If mail has come or gone, work out what depends on all of it: copies, threads and who writes to whom."""
    if not database.indexed_mail.is_unsettled(workspace):
        return
    with database.transaction():
        mails = database.indexed_mail.links(workspace)
        # Some programs name only the mail that is answered, so the first of a thread is found step by step.
        earlier = {m.message: m.thread if m.thread != m.message else m.parent for m in mails}
        seen: set[tuple[str, str, float]] = set()
        changed = []
        for mail in mails:
            # Broken senders reuse a Message-ID, so a copy must also have the same sender and time.
            identity = (mail.message, mail.sender, mail.at)
            thread, shown = _first(mail.message, earlier), identity not in seen
            seen.add(identity)
            if (thread, shown) != (mail.thread, mail.shown):
                changed.append(mail._replace(thread=thread, shown=shown))
        database.indexed_mail.settle(workspace, changed)


def _first(message: str, earlier: dict[str, str]) -> str:
    chain: dict[str, None] = {}
    while earlier.get(message) and message not in chain:
        chain[message] = None
        message = earlier[message]
    for later in chain:
        earlier[later] = "" if later == message else message
    return message
