"""The things of an office, and the results of changing them. Every time carries its zone.

A `source` is a path below the workspace, with forward slashes, as it is cited in a reply.
"""

import re
from datetime import datetime, timedelta
from pathlib import PurePosixPath
from typing import Literal

from pydantic import BaseModel, ConfigDict

from cogloop.store.codec import register
from cogloop.text.tables.table import Table as Table
from cogloop.text.times.elapsing import elapsed

# Sharing one of these with the user does not make someone a colleague.
_PUBLIC_PROVIDERS = re.compile(
    r"(gmail|googlemail|outlook|hotmail|live|msn|yahoo|icloud|me|aol|proton|protonmail|gmx|web|fastmail|yandex"
    r"|qq|foxmail|163|126|139|sina|sohu|aliyun)\.(com?\.)?[a-z]+"
)


class FrozenModel(BaseModel):
    model_config = ConfigDict(frozen=True)


class Address(FrozenModel):
    """A mailbox as a header or an invitation gives it. `email` is in lower case."""

    email: str
    name: str = ""

    @property
    def label(self) -> str:
        return self.name or self.email


class Person(FrozenModel):
    """A contact, or someone known only from mail headers and invitations (then `source` is empty)."""

    name: str
    emails: tuple[str, ...] = ()
    """The preferred address comes first."""
    home_emails: tuple[str, ...] = ()
    """Those of them that the address book marks as private."""
    phones: tuple[str, ...] = ()
    phone_labels: tuple[tuple[str, str], ...] = ()
    """Where there are several, a number and its kind, such as "mobile"."""
    nicknames: tuple[str, ...] = ()
    """Also other spellings of the name, such as the same name in another script."""
    title: str = ""
    organisation: str = ""
    department: str = ""
    address: str = ""
    birthday: str = ""
    note: str = ""
    source: str = ""

    @property
    def email(self) -> str:
        return self.emails[0] if self.emails else ""

    @property
    def phone(self) -> str:
        labels = dict(self.phone_labels)
        return ", ".join(f"{phone} ({labels[phone]})" if phone in labels else phone for phone in self.phones)


class Attachment(FrozenModel):
    """A file in a mail. Its bytes stay in the workspace, which finds them by mail and name."""

    name: str
    content_type: str = "application/octet-stream"
    text: str = ""
    tables: tuple[Table, ...] = ()


class Mail(FrozenModel):
    id: str
    """The Message-ID without its angle brackets, or a digest of the content when there is none."""
    at: datetime
    sender: Address
    to: tuple[Address, ...] = ()
    cc: tuple[Address, ...] = ()
    bcc: tuple[Address, ...] = ()
    """Blind copies, which only the sender's own copy names. A reply never goes to them."""
    reply_to: tuple[Address, ...] = ()
    subject: str = ""
    body: str = ""
    """The sender's own words, without quoted earlier mail."""
    quoted: str = ""
    hidden: str = ""
    """Text in its HTML that a reader would not see."""
    attachments: tuple[Attachment, ...] = ()
    references: tuple[str, ...] = ()
    """The ids of the mails before it in its thread, oldest first; the last is the one that it answers."""
    thread: str = ""
    outgoing: bool = False
    bulk: bool = False
    """A newsletter, list mail or automatic reply, by its headers."""
    unread: bool = False
    source: str = ""


class Event(FrozenModel):
    """One occurrence: a series gives one of these for each of its dates."""

    uid: str
    title: str
    start: datetime
    end: datetime
    all_day: bool = False
    location: str = ""
    description: str = ""
    organiser: Address | None = None
    attendees: tuple[Address, ...] = ()
    recurrence_id: datetime | None = None
    """For an occurrence of a series, the start that the rule gave it."""
    cancelled: bool = False
    declined: bool = False
    """The user said no to the invitation."""
    busy: bool = True
    """False for an event that is marked as free time, or that the user declined."""
    source: str = ""
    rule: str = ""
    """How an event that is being planned is to recur, as an iCalendar RRULE."""

    @property
    def duration(self) -> timedelta:
        return elapsed(self.start, self.end)


class Document(FrozenModel):
    source: str
    title: str
    text: str
    """Paragraphs and table rows one a line, with the cells of a row between " | "."""
    at: datetime
    """The date in its name or first lines if there is one (then `dated`), else when the file last changed."""
    dated: bool = False
    tables: tuple[Table, ...] = ()

    @property
    def name(self) -> str:
        return PurePosixPath(self.source).name


@register(tag="Profile")
class UserProfile(FrozenModel):
    """The user: from profile.toml, or worked out from the mail."""

    name: str = ""
    emails: tuple[str, ...] = ()
    timezone: str = ""
    relations: dict[str, str] = {}
    """Any other entries of profile.toml, such as `manager`."""

    @property
    def email(self) -> str:
        return self.emails[0] if self.emails else ""

    @property
    def address(self) -> Address | None:
        return Address(email=self.email, name=self.name) if self.email else None

    def is_outside(self, email: str) -> bool:
        """Whether an address is outside the user's own domains."""
        domains = {own.rpartition("@")[2] for own in self.emails}
        domain = email.rpartition("@")[2]
        return email not in self.emails and (
            domain not in domains or bool(_PUBLIC_PROVIDERS.fullmatch(domain))
        )


class Project(FrozenModel):
    name: str
    aliases: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


class Note(FrozenModel):
    """Something that the user told the assistant."""

    text: str
    at: datetime
    conversation: str = ""
    """The key of the one in which it was told. It holds in all, but a bare correction must come in the same."""


class Slot(FrozenModel):
    start: datetime
    end: datetime


class Draft(FrozenModel):
    """A mail that is ready to be sent."""

    to: tuple[Address, ...]
    subject: str
    body: str
    cc: tuple[Address, ...] = ()
    documents: tuple[Document, ...] = ()
    """Files to attach."""
    answers: Mail | None = None
    forwards: Mail | None = None
    """Its attachments go along; its text is already in `body`."""
    seal: tuple[str, ...] = ()
    """Digests of its sender, route and attachments as they were when it was drafted."""
    bcc: tuple[Address, ...] = ()

    @property
    def recipients(self) -> tuple[Address, ...]:
        return (*self.to, *self.cc, *self.bcc)


class Writeup(FrozenModel):
    """Among the things that a reply is about, it says that the reply's text can be mailed as it is."""

    subject: str
    text: str


class MailSent(FrozenModel):
    type: Literal["mail.send"] = "mail.send"
    to: list[str]
    """Every recipient, copies included."""
    file: str
    subject: str = ""
    delivered: bool = False
    """An SMTP server accepted it. Otherwise it is only in the outbox."""
    refused: list[str] = []
    """The addresses that the server would not take, each followed by its reason. They are not in `to`."""
    account: str = ""
    """The one whose Sent folder gets a copy."""


class DraftSaved(FrozenModel):
    type: Literal["mail.draft"] = "mail.draft"
    to: list[str]
    subject: str
    account: str


class CalendarEffect(FrozenModel):
    account: str = ""
    """The one on whose server the change was made. Empty if it is only in the assistant's own file."""
    notified: list[str] = []
    """Those whom that server tells of it."""


class EventCreated(CalendarEffect):
    type: Literal["calendar.create"] = "calendar.create"
    uid: str
    start: datetime
    end: datetime
    attendees: list[str] = []
    title: str = ""


class EventUpdated(CalendarEffect):
    type: Literal["calendar.update"] = "calendar.update"
    uid: str
    start: datetime
    end: datetime
    title: str = ""


class EventDeleted(CalendarEffect):
    type: Literal["calendar.delete"] = "calendar.delete"
    uid: str
    title: str = ""
    start: datetime | None = None
    """Of the one occurrence that was cancelled; None for a whole series."""
