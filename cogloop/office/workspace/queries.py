"""What a workspace can be asked for, and how that is put to the store."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TypedDict

from cogloop.limits import QUERY_TERMS
from cogloop.store.tables.indexed_mail import MailSelection
from cogloop.text.terms import content_terms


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


def mail_selection(workspace: int, user: Sequence[str], wanted: MailFilter) -> MailSelection:
    """`user` holds the user's own addresses."""
    if unknown := wanted.keys() - MailFilter.__annotations__.keys():
        raise TypeError(f"Mail cannot be filtered by {', '.join(sorted(unknown))}.")
    return MailSelection(
        workspace,
        own_addresses=user,
        senders=_emails(wanted.get("sender")),
        recipients=_emails(wanted.get("recipient")),
        people=_emails(wanted.get("person")),
        since=seconds(wanted.get("since")),
        until=seconds(wanted.get("until")),
        terms=terms_of(wanted.get("words") or ()),
        thread=wanted.get("thread"),
        outgoing=wanted.get("outgoing"),
        bulk=wanted.get("bulk"),
        unread=wanted.get("unread"),
        attached=wanted.get("with_attachment"),
    )


def terms_of(words: str | Iterable[str]) -> list[str]:
    text = words if isinstance(words, str) else " ".join(words)
    return content_terms(text)[:QUERY_TERMS]


def seconds(moment: datetime | None) -> float | None:
    return None if moment is None else moment.timestamp()


def _emails(emails: Iterable[str] | None) -> list[str]:
    return [email.lower() for email in ([emails] if isinstance(emails, str) else emails or ())]
