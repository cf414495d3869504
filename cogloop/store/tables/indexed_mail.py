"""What mail is selected by, kept apart from its text so that a scan stays small."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cogloop.store.connection import NO_LIMIT, Connection
from cogloop.store.fulltext import FullText
from cogloop.store.tables.conditions import Where, placeholders


class MailRow(NamedTuple):
    message: str
    parent: str
    """The message that it answers."""
    thread: str
    at: float
    sender: str
    filed_as_sent: bool
    bulk: bool
    unread: bool
    attached: bool


class MailLinks(NamedTuple):
    """What ties a mail to its thread and to its copies. Of several copies, one is `shown`."""

    item: int
    message: str
    parent: str
    thread: str
    sender: str
    at: float
    shown: bool


class Correspondent(NamedTuple):
    """An address under one name, with counts of all its mail, of that filed as sent, and of that received."""

    email: str
    name: str
    mails: int
    filed_as_sent: int
    received: int


@dataclass(frozen=True)
class MailSelection:
    """Addresses match if any of them does, and `since` to `until` is half-open. None or empty does not filter."""

    workspace: int
    own_addresses: Sequence[str] = ()
    """Mail from these is outgoing, wherever it is filed."""
    senders: Sequence[str] = ()
    recipients: Sequence[str] = ()
    people: Sequence[str] = ()
    since: float | None = None
    until: float | None = None
    terms: Sequence[str] = ()
    """All must occur."""
    thread: str | None = None
    outgoing: bool | None = None
    bulk: bool | None = None
    unread: bool | None = None
    attached: bool | None = None


class IndexedMailTable:
    """A mail is named by the id of its item."""

    def __init__(self, connection: Connection, fulltext: FullText) -> None:
        self._connection, self._fulltext = connection, fulltext

    def add(self, workspace: int, item: int, row: MailRow, addresses: Iterable[tuple[str, str, str]]) -> None:
        """Each of `addresses` is a role ("from" or "to"), an address and a name."""
        with self._connection.transaction():
            self._connection.query(
                "INSERT INTO cache_mail (item, workspace, message, parent, thread, at, sender, filed_as_sent,"
                " bulk, unread, attached) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (item, workspace, *row),
            )
            self._connection.write_many(
                "INSERT INTO cache_addresses (item, role, email, name) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                [(item, *address) for address in addresses],
            )

    def select(
        self, wanted: MailSelection, limit: int | None = None, oldest_first: bool = False
    ) -> list[int]:
        where, order = mail_where(wanted, self._fulltext), "ASC" if oldest_first else "DESC"
        rows = self._connection.query(
            f"SELECT item FROM cache_mail m WHERE {where.sql} ORDER BY m.at {order}, item {order} LIMIT ?",
            (*where.values, NO_LIMIT if limit is None or limit < 0 else limit),
        )
        return [item for (item,) in rows]

    def count(self, wanted: MailSelection) -> int:
        where = mail_where(wanted, self._fulltext)
        sql = f"SELECT count(*) FROM cache_mail m WHERE {where.sql}"
        return int(self._connection.query(sql, where.values)[0][0])

    def copies(self, workspace: int, message: str, sender: str, at: float) -> list[tuple[str, str, int]]:
        """The source, digest and position of each copy of a mail. The one that is shown comes first."""
        return self._connection.query(
            "SELECT source, digest, position FROM cache_mail m JOIN cache_items i ON i.id = m.item"
            " JOIN cache_files f ON f.id = i.file"
            " WHERE m.workspace = ? AND message = ? AND sender = ? AND abs(m.at - ?) < 1 ORDER BY shown DESC, m.item",
            (workspace, message, sender, at),
        )

    def correspondents(self, workspace: int) -> list[Correspondent]:
        """As counted by the last `settle`, the most frequent first."""
        rows = self._connection.query(
            "SELECT email, name, mails, filed_as_sent, received FROM cache_correspondents WHERE workspace = ?"
            " ORDER BY mails DESC, email, name",
            (workspace,),
        )
        return list(map(Correspondent._make, rows))

    def is_unsettled(self, workspace: int) -> bool:
        """Whether mail has come or gone since the last `settle`."""
        return bool(self._connection.query("SELECT 1 FROM cache_unsettled WHERE workspace = ?", (workspace,)))

    def links(self, workspace: int) -> list[MailLinks]:
        """For all the mail. Among copies, one filed as sent comes first, then one that has been read."""
        rows = self._connection.query(
            "SELECT item, message, parent, thread, sender, at, shown FROM cache_mail WHERE workspace = ?"
            " ORDER BY filed_as_sent DESC, unread, item",
            (workspace,),
        )
        return list(map(MailLinks._make, rows))

    def settle(self, workspace: int, changed: Iterable[MailLinks]) -> None:
        """Store the `thread` and `shown` of these mails, and count again who writes to whom."""
        with self._connection.transaction():
            self._connection.write_many(
                "UPDATE cache_mail SET thread = ?, shown = ? WHERE item = ?",
                [(mail.thread, mail.shown, mail.item) for mail in changed],
            )
            self._connection.query("DELETE FROM cache_correspondents WHERE workspace = ?", (workspace,))
            self._connection.query(
                "INSERT INTO cache_correspondents SELECT workspace, email, name, count(*),"
                " count(*) FILTER (WHERE role = 'from' AND filed_as_sent = 1),"
                " count(*) FILTER (WHERE role = 'to' AND filed_as_sent = 0 AND bulk = 0)"
                " FROM cache_mail JOIN cache_addresses USING (item) WHERE workspace = ? AND shown = 1"
                " GROUP BY workspace, email, name",
                (workspace,),
            )
            self._connection.query("DELETE FROM cache_unsettled WHERE workspace = ?", (workspace,))


def mail_where(wanted: MailSelection, fulltext: FullText) -> Where:
    """The selection as a condition on `cache_mail m`."""
    where = Where("m.workspace = ? AND m.shown = 1", [wanted.workspace])
    if wanted.senders:
        where.add(f"m.sender IN ({placeholders(wanted.senders)})", *wanted.senders)
    for role, emails in (("a.role = 'to'", wanted.recipients), ("true", wanted.people)):
        if emails:
            on_mail = f"a.item = m.item AND {role} AND +a.email IN ({placeholders(emails)})"
            where.add(f"EXISTS (SELECT 1 FROM cache_addresses a WHERE {on_mail})", *emails)
    for term in wanted.terms:
        passages, values = fulltext.holding(term)
        where.add(
            f"m.item IN (SELECT item FROM passages WHERE id IN ({passages}) AND form != 'quoted')", *values
        )
    if wanted.outgoing is not None:
        own = wanted.own_addresses
        from_own = f"+m.sender IN ({placeholders(own)})" if own else "false"
        where.add(f"{'' if wanted.outgoing else 'NOT '}(m.filed_as_sent = 1 OR {from_own})", *own)
    tests = {
        "m.at >= ?": wanted.since,
        "m.at < ?": wanted.until,
        "m.thread = ?": wanted.thread,
        "m.bulk = ?": wanted.bulk,
        "m.unread = ?": wanted.unread,
        "m.attached = ?": wanted.attached,
    }
    for test, value in tests.items():
        if value is not None:
            where.add(test, value)
    return where
