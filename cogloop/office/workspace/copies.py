"""Telling the copies of a mail from other mails that have its Message-ID, as a sender's notices often do."""

import re
from collections import defaultdict

from cogloop.office.entities import Mail
from cogloop.store.database import Database
from cogloop.store.tables.indexed_mail import MailLinks


def is_copy(one: Mail, other: Mail) -> bool:
    """For two mails with one id, sender and time. A list may have added a tag or a footer to one of them."""
    fewer, more = sorted(map(_words, (one, other)), key=len)
    return fewer <= more


def later_copies(database: Database, mails: list[MailLinks]) -> set[int]:
    """The items that repeat one before them."""
    alike: dict[tuple[str, str, float], list[int]] = defaultdict(list)
    for mail in mails:
        alike[mail.message, mail.sender, mail.at].append(mail.item)
    copies = set()
    for items in (items for items in alike.values() if len(items) > 1):
        stored, distinct = database.indexed_items.get(items), list[Mail]()
        for item in items:
            read = Mail.model_validate_json(stored[item].data)
            if any(is_copy(read, other) for other in distinct[-20:]):
                copies.add(item)
            else:
                distinct.append(read)
    return copies


def _words(mail: Mail) -> set[str]:
    texts = [mail.subject, mail.body, *(f"{file.name} {file.text}" for file in mail.attachments)]
    return set(re.findall(r"\w+", " ".join(texts)))
