"""One message as a `Mail`."""

import csv
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from email.message import Message

from cogloop import limits
from cogloop.office.entities import Address, Attachment, Mail
from cogloop.office.readers import mime, wrappings
from cogloop.office.readers.blocks import text_of
from cogloop.office.readers.calendars import Entry, read_calendar
from cogloop.office.readers.contacts import cards_as_text, read_vcards
from cogloop.office.readers.documents import Content, read_content, readable, suffix_by_content
from cogloop.office.readers.headers import addresses, display_name, header_text, moment
from cogloop.office.readers.lookalikes import as_typed
from cogloop.office.readers.mailboxes import DISCARDED, SENT, RawMail, folders, maildir_flags
from cogloop.office.readers.problems import UNKNOWN_KIND, Report, Unreadable, shortened, skipping, too_large
from cogloop.office.readers.quoting import split_quoted, without_escapes

_MOZILLA_READ, _MOZILLA_DELETED = 0x1, 0x8
_RELAYED = re.compile(r"['\"]?(.+?)['\"]?\s+\(?(?:via|über|通过|透過)\s.+|.+\son behalf of\s+(.+)", re.I)
# Groups.io writes ada=one.example@groups.io, and Sympa and others ada@one.example.invalid.
_DISGUISED = re.compile(
    r"([^@=]+)=40([^@=]+\.[^@=]+)@dmarc\..+|([^@=]+)=([^@=]+\.[^@=]+)@groups\.io|([^@]+)@(.+\.\w+)\.invalid"
)
_CLOCK_ERROR = timedelta(days=14)


@dataclass(frozen=True)
class MailPlace:
    """The file that a message is in."""

    source: str
    changed: datetime
    zone: tzinfo
    """For dates that name none."""
    detached: mime.Detached | None = None


class _Headers:
    def __init__(self, message: Message) -> None:
        self.charset: str | None = None
        self.raw: dict[str, list[str]] = {}
        for name, value in message.items():
            self.raw.setdefault(name.lower(), []).append(value)

    def text(self, name: str) -> str:
        return header_text(self.raw[name][0], self.charset) if name in self.raw else ""

    def addresses(self, *names: str) -> tuple[Address, ...]:
        joined = ",".join(value for name in names for value in self.raw.get(name, ()))
        return addresses(joined, self.charset) if joined else ()

    def ids(self, name: str) -> list[str]:
        text = self.text(name)
        return [i.replace(" ", "") for i in re.findall(r"<([^<>]+)>", text)] or text.strip("<>").split()[:1]

    def labels(self) -> set[str]:
        text = ",".join(filter(None, map(self.text, ("x-gmail-labels", "x-folder", "x-gm-labels"))))
        names = next(csv.reader([text], skipinitialspace=True), [])
        return {re.sub(r".*\\|^\[(gmail|google mail|imap)\]/", "", name.lower()).strip() for name in names}

    def mozilla_status(self) -> int | None:
        status = self.text("x-mozilla-status")
        return int(status, 16) if re.fullmatch(r"[0-9a-fA-F]{4}", status) else None


def read_mail(raw: RawMail, place: MailPlace, report: Report, depth: int = 0) -> Mail | None:
    """None for spam, deleted mail and drafts. `outgoing` says only that it was filed as sent."""
    if raw.oversized:
        raise too_large(limits.MAIL_BYTES)
    message = mime.parse(raw.data)
    headers = _Headers(message)
    if not headers.raw.keys() & {"from", "to", "subject", "date", "received", "message-id"}:
        raise Unreadable("it has no mail headers")
    filed = headers.labels() or folders(place.source)
    flags = maildir_flags(place.source) if raw.flags is None else raw.flags
    if not depth and _is_discarded(headers, filed, flags or ""):
        return None
    found = mime.contents(message, report, None if depth else place.detached)
    headers.charset = found.charset
    subject = headers.text("subject")
    text = shortened(as_typed(text_of(found.blocks)), report)
    body, quoted = split_quoted(text if raw.envelope else without_escapes(text), subject)
    identity = next(iter(headers.ids("message-id")), raw.digest)
    parent = headers.ids("in-reply-to")[:1]
    references = tuple(i for i in [*(i for i in headers.ids("references") if i not in parent), *parent] if i)
    return Mail(
        id=identity,
        at=_sent_at(headers, raw, place, report),
        sender=_author(headers, _sender(headers, raw)),
        to=headers.addresses("to"),
        cc=headers.addresses("cc"),
        bcc=headers.addresses("bcc"),
        reply_to=headers.addresses("reply-to"),
        subject=subject,
        body=body,
        quoted=quoted,
        hidden=shortened(" ".join(found.hidden).strip(), report),
        attachments=tuple(read_attachment(file, place, report, depth) for file in found.files),
        references=references,
        thread=references[0] if references else identity,
        outgoing=bool(filed & SENT),
        bulk=_is_bulk(headers),
        unread=_is_unread(headers, filed, flags),
        source=place.source,
    )


def _is_discarded(headers: _Headers, filed: set[str], flags: str) -> bool:
    return bool(
        filed & DISCARDED
        or {"T", "D"} & set(flags)
        or {"T", "D"} & set(headers.text("x-status"))
        or (headers.mozilla_status() or 0) & _MOZILLA_DELETED
        or re.fullmatch(r"..[2367abef].{5}", headers.text("x-mozilla-status2"))  # deleted on the server
        or headers.text("x-unsent") == "1"
        # A filter's verdict stands unless the user's own labels say otherwise.
        or (headers.text("x-spam-flag").lower() == "yes" and not headers.labels())
        or "FOLDER INTERNAL DATA" in headers.raw.get("subject", [""])[0]
    )


def _is_unread(headers: _Headers, filed: set[str], flags: str | None) -> bool:
    if flags is not None:
        return "S" not in flags
    if (status := headers.mozilla_status()) is not None:
        return not status & _MOZILLA_READ
    if "status" in headers.raw:
        return "R" not in headers.text("status")
    return bool(filed & {"unread", "未读", "未讀取", "ungelesen", "non lus"})


def _is_bulk(headers: _Headers) -> bool:
    return bool(
        headers.raw.keys() & {"list-unsubscribe", "list-id", "x-autoreply", "x-autorespond"}
        or headers.text("precedence").lower() in ("bulk", "list", "junk", "auto_reply")
        or headers.text("auto-submitted").lower() not in ("", "no")
    )


def _sender(headers: _Headers, raw: RawMail) -> Address:
    if named := headers.addresses("from"):
        return named[0]
    # Exchange writes a directory path where the address belongs.
    name = display_name(headers.text("from").partition("<")[0])
    envelope = [a for a in addresses("".join(raw.envelope.split()[1:2])) if "." in a.email]
    others = [*headers.addresses("sender", "reply-to", "return-path"), *envelope]
    return (
        Address(email=others[0].email, name=name or others[0].name)
        if others
        else Address(email="", name=name)
    )


def _author(headers: _Headers, sender: Address) -> Address:
    """The person behind a From that a mailing list or a service has rewritten, so that its mail passes DMARC."""
    relayed = _RELAYED.fullmatch(sender.name)
    name = display_name(relayed[1] or relayed[2]) if relayed else sender.name
    if disguised := _DISGUISED.fullmatch(sender.email):
        return Address(email="@".join(filter(None, disguised.groups())), name=name)
    lists = {address.email for address in headers.addresses("list-post", "x-beenthere", "mailing-list")}
    if "list-id" in headers.raw:
        lists |= {address.email for address in headers.addresses("to")}
    if not (relayed or sender.email in lists or "dmarc" in sender.email):
        return sender
    stated = headers.addresses(
        "author", "x-original-from", "original-from", "x-original-sender", "x-mailfrom"
    )
    # Mailman moves the author to Reply-To or Cc, where only the name shows which one it is.
    named = [other for other in headers.addresses("reply-to", "cc") if name and other.name == name]
    replying = headers.addresses("reply-to") if relayed else ()
    for other in (*stated, *named, *(one for one in replying if not one.name)):
        if other.email != sender.email and other.email not in lists:
            return Address(email=other.email, name=other.name or name)
    # With no address of the author's, the name keeps its "via", so that the list's is not taken for theirs.
    return sender


def _sent_at(headers: _Headers, raw: RawMail, place: MailPlace, report: Report) -> datetime:
    stamps = [value.rpartition(";")[2] for value in headers.raw.get("received", ())]
    if written := moment(headers.text("date") or headers.text("sent"), place.zone):
        # The clock of the first server is more likely to be right than the sender's.
        relayed = moment(" ".join(stamps[-1].split()), UTC) if stamps else None
        return relayed if relayed and abs(relayed - written) > _CLOCK_ERROR else written
    stamps += [headers.text("delivery-date"), " ".join(raw.envelope.split()[2:])]
    for stamp in stamps:
        if arrived := moment(" ".join(stamp.split()), UTC):
            return arrived
    # A Maildir name starts with the time.
    if delivered := re.search(r"(?:^|/)(1\d{9})\.[^/]*$", place.source):
        return datetime.fromtimestamp(int(delivered[1]), UTC)
    report("it has no date that can be read, so the date of its file is used")
    return place.changed


def read_attachment(file: mime.MailFile, place: MailPlace, report: Report, depth: int = 0) -> Attachment:
    def inside(problem: str) -> None:
        report(f"the attachment {file.name}: {problem}")

    content = Content("")
    with skipping(f"the text of the attachment {file.name}", report):
        if file.missing:
            raise Unreadable("the mail program has not kept it with the mail")
        if file.name.lower().endswith(".p7m"):
            inner = mime.MailFile(file.name[:-4], "", wrappings.signed_content(file.data))
            signed = read_attachment(inner, place, report, depth)
            content = Content(signed.text, signed.tables)
        elif file.content_type == "message/rfc822" or file.name.lower().endswith(".eml"):
            content = _attached_mail(file, place, report, depth + 1)
        elif file.content_type == "text/calendar" or file.name.lower().endswith(".ics"):
            entries = read_calendar(file.data, place.source, report)
            content = Content(
                shortened("\n\n".join(_invitation(entry, place.zone) for entry in entries), report)
            )
        elif file.content_type.endswith("vcard") or file.name.lower().endswith(".vcf"):
            content = Content(shortened(cards_as_text(read_vcards(file.data, place.source, report)), report))
        elif suffix := readable(file.name, file.content_type) or suffix_by_content(file.data):
            content = read_content(file.data, suffix, file.name, place.source, inside, file.charset)
        elif file.data and not file.content_type.endswith(("-headers", "pgp-keys")):
            raise Unreadable(UNKNOWN_KIND)
    return Attachment(
        name=file.name, content_type=file.content_type, text=content.text, tables=content.tables
    )


def _invitation(entry: Entry, zone: tzinfo) -> str:
    """An invitation is only text. It is in the calendar once the user's own calendar has it."""
    start, end = (time.at(zone).astimezone(zone) for time in (entry.start, entry.end))
    when = f"{start:%Y-%m-%d}" if entry.start.whole_day else f"{start:%Y-%m-%d %H:%M}–{end:%H:%M}"
    facts = (entry.title, when, entry.location, "cancelled" if entry.cancelled else "")
    return f"{', '.join(filter(None, facts))}\n{entry.description}".strip()


def _attached_mail(file: mime.MailFile, place: MailPlace, report: Report, depth: int) -> Content:
    if depth > limits.NESTING_DEPTH:
        raise Unreadable(f"it is nested more than {limits.NESTING_DEPTH} deep")
    mail = read_mail(RawMail(file.data), place, report, depth)
    if mail is None:
        return Content("")
    texts = [f"{mail.sender.label}: {mail.subject}", mail.body, *(a.text for a in mail.attachments)]
    tables = tuple(table for attachment in mail.attachments for table in attachment.tables)
    return Content(shortened("\n\n".join(filter(None, texts)), report), tables)
