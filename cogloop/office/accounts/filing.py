"""Putting a copy of each delivered mail in its account's Sent folder, once."""

import time

from cogloop.office.accounts.account import Account
from cogloop.office.entities import MailSent
from cogloop.office.writing import message_id
from cogloop.store.database import Database

_RETRY_SECONDS = 0.05


def file_sent_mail(account: Account, database: Database) -> None:
    """File what is not yet filed. Raises `AccountError`, and the next call then goes on."""
    # Without the lock, a sync and the sender could both find that Sent lacks a mail.
    while account.mailbox is not None and database.sent_mail.unfiled():
        with database.locks.attempt("filing sent mail") as is_held:
            for row in database.sent_mail.unfiled() if is_held else ():
                if MailSent.model_validate_json(row.result).account == account.name:
                    path = database.files.path(f"outbox/{row.name}")
                    if path.exists():  # unless it has been forgotten
                        account.mailbox.put("sent", path.read_bytes(), message_id(path.stem))
                    database.sent_mail.set_delivery(row.name, "delivered")
        if is_held:
            return
        time.sleep(_RETRY_SECONDS)
