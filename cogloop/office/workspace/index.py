"""Writing what was read into the tables that queries use."""

from typing import NamedTuple

from cogloop.memory.passages import BATCH
from cogloop.office.entities import Document, Mail, Person
from cogloop.office.readers.calendars import Entry
from cogloop.office.workspace.copies import later_copies
from cogloop.office.workspace.passages import passages_of
from cogloop.store.database import Database
from cogloop.store.tables.indexed_items import ItemRow
from cogloop.store.tables.indexed_mail import MailRow
from cogloop.store.tables.passages import IndexedPassage

Item = Mail | Document | Entry | Person
KINDS: dict[str, type[Item]] = {"mail": Mail, "document": Document, "event": Entry, "person": Person}

_KIND_OF = {kind: name for name, kind in KINDS.items()}


class Prepared(NamedTuple):
    """An item with its search terms, which are worked out before the database is locked."""

    item: Item
    digest: str
    position: int
    passages: list[IndexedPassage]


def prepare(item: Item, digest: str, position: int = 0) -> Prepared:
    return Prepared(item, digest, position, passages_of(item))


def add(database: Database, workspace: int, file: int, prepared: Prepared) -> None:
    """Store an item of a file. Call it inside a transaction."""
    item = prepared.item
    at = item.at.timestamp() if isinstance(item, Mail | Document) else None
    data = item.model_dump_json(exclude_defaults=True)
    row = ItemRow(prepared.digest, prepared.position, _KIND_OF[type(item)], at, data)
    number = database.indexed_items.add(workspace, file, row)
    if number is None:  # the file holds it twice, or another process is importing too
        return
    database.passages.add("item", number, prepared.passages, workspace)
    if isinstance(item, Mail):
        roles = [("from", item.sender), *(("to", address) for address in item.to + item.cc + item.bcc)]
        addresses = [(role, address.email, address.name) for role, address in roles if address.email]
        database.indexed_mail.add(workspace, number, _mail_row(item), addresses)


def index_stored(database: Database) -> None:
    """Make the passages of the items that an older release stored, without reading their files again."""
    while database.passages.has_unindexed("item"):
        with database.transaction():
            numbers = database.passages.take_unindexed("item", BATCH)
            for number, stored in database.indexed_items.get(numbers).items():
                item = KINDS[stored.kind].model_validate_json(stored.data)
                database.passages.add("item", number, passages_of(item), stored.workspace)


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
        copies = later_copies(database, mails)
        changed = []
        for mail in mails:
            thread, shown = _first(mail.message, earlier), mail.item not in copies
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
