"""Putting a copy of each delivered mail in its account's Sent folder, once."""

from pathlib import Path

from filelock import FileLock

from cogloop.office.accounts.account import Account
from cogloop.office.entities import MailSent
from cogloop.office.writing import message_id
from cogloop.store.database import Database


def file_sent_mail(account: Account, database: Database, outbox: Path) -> None:
    """File what is not yet filed. Raises `AccountError`, and the next call then goes on."""
    if account.mailbox is None or not database.sent_mail.unfiled():
        return
    # Without the lock, a sync and the sender could both find that Sent lacks a mail.
    with FileLock(outbox.with_name("outbox.lock"), mode=0o600):
        for row in database.sent_mail.unfiled():
            if MailSent.model_validate_json(row.result).account == account.name:
                path = outbox / row.name
                if path.exists():  # unless it has been forgotten
                    account.mailbox.put("sent", path.read_bytes(), message_id(path.stem))
                database.sent_mail.set_delivery(row.name, "delivered")
