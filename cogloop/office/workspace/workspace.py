"""The questions that the assistant asks of a workspace."""

import logging
import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import cached_property
from pathlib import Path
from typing import TypeVar, Unpack

from cogloop.errors import CogloopError, InputError
from cogloop.memory.forgetting import Forgotten
from cogloop.office.accounts import Accounts
from cogloop.office.entities import Address, Document, Event, Mail, MailSent, Person, UserProfile
from cogloop.office.readers import mime
from cogloop.office.readers.calendars import Entry
from cogloop.office.readers.contacts import merged
from cogloop.office.readers.mail import MailPlace, read_mail
from cogloop.office.readers.mailboxes import messages
from cogloop.office.readers.problems import UNKNOWN_KIND
from cogloop.office.readers.zones import tzinfo_of
from cogloop.office.sources import SourcePiece
from cogloop.office.workspace.copies import is_copy
from cogloop.office.workspace.exports import Exports, groups
from cogloop.office.workspace.identity import Folder, identify, note_files
from cogloop.office.workspace.importer import Importer, Progress
from cogloop.office.workspace.index import KINDS, Item, index_stored
from cogloop.office.workspace.profile import completed, likely_zone, read_profile
from cogloop.office.workspace.queries import MailFilter, mail_selection, terms_of
from cogloop.office.workspace.scan import File, scan
from cogloop.office.workspace.schedule import EventSeries, all_series
from cogloop.office.workspace.syncing import sync_accounts
from cogloop.office.workspace.versions import Revision, revised
from cogloop.store.clock import Clock
from cogloop.store.database import Database
from cogloop.store.tables.indexed_mail import Correspondent, MailSelection

T = TypeVar("T", bound=Item)

READERS_VERSION = 4
"""Raise it when a reader changes what it makes of a file, so that homes read their files again."""
_PROBLEMS_SHOWN = 10
_DERIVED = ("profile", "zone", "_entries", "_people", "_documents", "_counts", "_correspondents")

log = logging.getLogger(__name__)


class Workspace:
    """Call `refresh` before asking anything. `now` sets the clock; with no zone, it is the user's local time."""

    def __init__(self, root: str | Path, database: Database, now: datetime | None = None) -> None:
        self.root = self.checked(root)
        if database.home and database.home.resolve() == self.root:
            raise InputError("The home must not be the workspace itself, whose files are only ever read.")
        self.database, self._now = database, now
        self._stated = read_profile(self.root)
        self.problems: list[str] = []
        self._exports = Exports(())
        self._imported = False
        self._events_seen: object = None
        self._calendar: tuple[list[str], dict[str, EventSeries]] | None = None
        self.id = identify(self.root, self._stated, database)
        self.accounts = Accounts(database, self.id)

    @staticmethod
    def checked(root: str | Path) -> Path:
        path = Path(os.path.realpath(Path(root).expanduser()))
        if not path.is_dir():
            fault = "is not a folder" if path.exists() else "does not exist"
            raise InputError(f"The workspace {root} {fault}. Give the folder that holds your exported files.")
        return path

    @property
    def version(self) -> int:
        """Differs after a refresh that found changes."""
        return hash(tuple(self.database.indexed_files.states(self.id).items()))

    def refresh(self, progress: Progress | None = None, *, sync: bool = True) -> list[str]:
        """Import what changed and drop what is gone. Logs and returns what could not be read.

        With `sync`, the accounts' servers are asked too. One that cannot be reached is among the problems.
        """
        problems: list[str] = []
        index_stored(self.database)
        self.database.files.refresh()
        self._stated = read_profile(self.root)
        try:
            files = list(scan(self.root, self.database.home, problems.append))
        except OSError as error:
            raise InputError(f"Cannot read the workspace {self.root}: {error.strerror}.") from None
        if not files and not self.accounts:
            problems.append(f"{self.root} holds no files")
        note_files(self.id, Folder(self.root, self.database.home, files), self._stated, self.database)
        files += filter(None, map(self._outbox_file, self.database.sent_mail.names(self.id)))
        self._exports = Exports(files)
        self._imported = False
        try:
            self._importer.update(self._exports, progress)
            problems += self.sync(progress) if sync else []
        finally:
            self._drop_derived()
        faults = self.accounts.faults.items() if sync else ()
        problems[:0] = [f"{name} is not up to date: {str(fault).rstrip('.')}" for name, fault in faults]
        problems += self._importer.problems()
        # A chat reads again after each background sync, and must not repeat its warnings.
        told = set() if sync else set(self.problems)
        self.problems, self._imported = problems, True
        _log([problem for problem in problems if problem not in told])
        return problems

    def sync(self, progress: Progress | None = None, *, retry: bool = True) -> list[str]:
        """Catch up with the accounts alone, and log nothing. `accounts.faults` then says which failed."""
        self._stated = read_profile(self.root)
        try:
            return sync_accounts(self.accounts, self._importer, progress, retry)
        finally:
            self._drop_derived()

    def after_forgetting(self) -> None:
        """Drop what this process holds. Forgetting takes whole items from the index, so read the rest of them again."""
        importer = self._importer
        try:
            if self._imported:  # an import that the user stopped stays stopped
                marks, files = importer.marks(""), self._exports.files.values()
                for group in groups([f for f in files if not marks.get(f.source) and f.path.exists()]):
                    importer.add(group)
            importer.settle()
        finally:
            self._drop_derived()
        self.problems = [problem for problem in self.problems if not importer.forgotten.holds(problem)]

    def _drop_derived(self) -> None:
        self._calendar = None
        for name in _DERIVED:
            self.__dict__.pop(name, None)

    @cached_property
    def profile(self) -> UserProfile:
        profile = completed(self._declared, self._counts, self._entries, self._people, self._written_to())
        forgotten = Forgotten(self.database)
        relations = {role: who for role, who in profile.relations.items() if not forgotten.holds(who)}
        return profile.model_copy(update={"timezone": str(self.zone), "relations": relations})

    @cached_property
    def zone(self) -> tzinfo:
        if self._stated.timezone:
            return tzinfo_of(self._stated.timezone)
        user = completed(self._declared, self._counts, self._entries, (), self._written_to()).emails
        latest = (
            self.database.indexed_mail.select(MailSelection(self.id, senders=user[:1]), 1) if user else []
        )
        # As it is stored, a mail still has the offset that its sender wrote.
        written = (
            Mail.model_validate_json(m.data).at for m in self.database.indexed_items.get(latest).values()
        )
        return likely_zone(self._entries, written, Clock(self._now).now())

    @cached_property
    def clock(self) -> Clock:
        return Clock(self._now, self.zone)

    @property
    def home(self) -> Path:
        """Where the outbox and the calendar file can be read."""
        return self.database.files.folder

    def people(self) -> list[Person]:
        return list(self._people)

    def correspondents(self) -> dict[Address, int]:
        """Everyone in mail headers and invitations, under their commonest name, the most frequent first."""
        return self._correspondents

    def documents(self) -> list[Document]:
        return list(self._documents)

    def mail(
        self, *, limit: int | None = None, oldest_first: bool = False, **wanted: Unpack[MailFilter]
    ) -> list[Mail]:
        return self._load(
            Mail, self.database.indexed_mail.select(self._selection(wanted), limit, oldest_first)
        )

    def count_mail(self, **wanted: Unpack[MailFilter]) -> int:
        return self.database.indexed_mail.count(self._selection(wanted))

    def search(
        self, terms: str | Iterable[str], *, limit: int = 20, **wanted: Unpack[MailFilter]
    ) -> list[Mail]:
        """The mails with any of the words in their subject, sender, text or attachments, the best first."""
        return self._load(
            Mail, self.database.passages.search_mail(terms_of(terms), self._selection(wanted), limit)
        )

    def item(self, number: int) -> Item | None:
        """What owns a passage, unless it has gone since."""
        return self._items([number]).get(number)

    def events(self, start: datetime, end: datetime) -> list[Event]:
        """The occurrences that overlap a range, with the assistant's own changes. Cancelled ones are flagged."""
        found = [event for series in self.calendar().values() for event in series.occurrences(start, end)]
        return sorted(found, key=lambda event: (event.start.timestamp(), event.end.timestamp(), event.title))

    def calendar(self) -> dict[str, EventSeries]:
        """Every event or series by its UID."""
        changes = self.database.calendar_changes.revisions(self.id)
        # Another process may have made a change on a server.
        if self.accounts and self._events_seen != self.database.indexed_items.version(self.id, "event"):
            self._drop_events()
        if self._calendar is None or self._calendar[0] != changes:
            entries = revised(self._entries, map(Revision.model_validate_json, changes))
            self._calendar = changes, all_series(entries, self.zone, self.profile.emails)
        return self._calendar[1]

    def read(self, source: str, most: int = -1) -> bytes:
        """The bytes of one of the workspace's files as it is now, or the first `most` of them."""
        try:
            with self._exports.files[source].open() as opened:
                return opened.read(most)
        except (KeyError, OSError):
            raise CogloopError(f"{source} is no longer in the workspace, or cannot be read.") from None

    def attachments(self, mail: Mail) -> list[mime.MailFile]:
        """The files in a mail, from the mailbox that holds it."""
        copies = self.database.indexed_mail.copies(self.id, mail.id, mail.sender.email, mail.at.timestamp())
        for source, digest, position in copies:
            piece = (self.accounts.source_of(source) or self._exports).piece(source)
            if piece is None:
                continue
            with suppress(OSError), piece.open() as opened:
                for offset in (position, 0):  # it has moved if earlier mail was deleted
                    opened.seek(0)
                    if raw := next((m for m in messages(opened, offset) if digest.endswith(m.digest)), None):
                        detached = self._exports.detached.of(source)
                        place = MailPlace(source, mail.at, self.zone, detached)
                        if len(copies) > 1 and not is_copy(read_mail(raw, place, log.debug) or mail, mail):
                            break
                        files = mime.contents(mime.parse(raw.data), log.debug, detached).files
                        if missing := [file.name for file in files if file.missing]:
                            raise CogloopError(f"The mail program has not kept {missing[0]} with the mail.")
                        return files
        raise CogloopError(f"The mail {mail.subject!r} is no longer in {mail.source}.")

    def outbox_changed(self, name: str) -> None:
        """Index a mail that was put in the outbox, or drop one that was taken out."""
        if file := self._outbox_file(name):
            self._exports.files[file.source] = file
        self._importer.replace(f"outbox/{name}", file)

    def event_changed(self, source: str, piece: SourcePiece | None) -> None:
        """Index an event as it has just been seen on its server, or drop one that is gone from there."""
        if self._importer.replace(source, piece):
            self._drop_events()

    def _drop_events(self) -> None:
        self._calendar = None
        self.__dict__.pop("_entries", None)

    @property
    def _declared(self) -> UserProfile:
        """What profile.toml says, with the addresses of the accounts."""
        emails = dict.fromkeys([*self._stated.emails, *(account.email for account in self.accounts)])
        return self._stated.model_copy(update={"emails": tuple(emails)})

    def _written_to(self) -> Counter[str]:
        sent = map(MailSent.model_validate_json, self.database.sent_mail.results(self.id))
        return Counter(email for mail in sent for email in mail.to)

    def _outbox_file(self, name: str) -> File | None:
        path = self.home / "outbox" / name
        return File.at(f"outbox/{name}", path) if path.is_file() else None

    @property
    def _importer(self) -> Importer:
        stated = self._stated.timezone
        zone = tzinfo_of(stated) if stated else Clock(self._now).zone
        setting = f"{READERS_VERSION}{stated}"
        return Importer(
            self.database, self.id, zone, setting, Forgotten(self.database), self._exports.detached
        )

    @cached_property
    def _entries(self) -> list[Entry]:
        self._events_seen = self.database.indexed_items.version(self.id, "event")
        return self._all(Entry, "event")

    @cached_property
    def _people(self) -> list[Person]:
        return merged(self._all(Person, "person"))

    @cached_property
    def _documents(self) -> list[Document]:
        return self._all(Document, "document")

    @cached_property
    def _counts(self) -> list[Correspondent]:
        return self.database.indexed_mail.correspondents(self.id)

    @cached_property
    def _correspondents(self) -> dict[Address, int]:
        invited = [(a.email, a.name, 1) for e in self._entries for a in (e.organiser, *e.attendees) if a]
        counts: Counter[str] = Counter()
        names: dict[str, str] = {}
        for email, name, count in [*(row[:3] for row in self._counts), *invited]:
            counts[email] += count
            names[email] = names.get(email) or name
        return {Address(email=email, name=names[email]): count for email, count in counts.most_common()}

    def _selection(self, wanted: MailFilter) -> MailSelection:
        return mail_selection(self.id, self.profile.emails, wanted)

    def _all(self, model: type[T], kind: str) -> list[T]:
        return self._load(model, self.database.indexed_items.of_kind(self.id, kind))

    def _load(self, model: type[T], ids: list[int]) -> list[T]:
        items = self._items(ids)
        return [item for item in map(items.get, ids) if isinstance(item, model)]

    def _items(self, ids: list[int]) -> dict[int, Item]:
        return {
            number: self._local(KINDS[stored.kind].model_validate_json(stored.data), stored.thread)
            for number, stored in self.database.indexed_items.get(ids).items()
        }

    def _local(self, item: Item, thread: str | None) -> Item:
        if isinstance(item, Mail):
            outgoing = item.outgoing or item.sender.email in self.profile.emails
            return item.model_copy(
                update={"at": item.at.astimezone(self.zone), "thread": thread, "outgoing": outgoing}
            )
        if isinstance(item, Document):
            at = item.at.replace(tzinfo=self.zone) if item.dated else item.at.astimezone(self.zone)
            return item.model_copy(update={"at": at})
        return item


def _log(problems: list[str]) -> None:
    unknown = [p.partition(": skipped it")[0] for p in problems if p.endswith(f"it: {UNKNOWN_KIND}")]
    lines = [f"{problem}." for problem in problems if not problem.endswith(UNKNOWN_KIND)]
    for line in lines[:_PROBLEMS_SHOWN]:
        log.warning(line)
    if len(lines) > _PROBLEMS_SHOWN:
        log.warning(f"{len(lines) - _PROBLEMS_SHOWN:,} more problems; `cogloop doctor` lists them all.")
    if unknown:
        more = f" and {len(unknown) - _PROBLEMS_SHOWN:,} more" if len(unknown) > _PROBLEMS_SHOWN else ""
        log.warning(
            f"Skipped, as {UNKNOWN_KIND.replace('its', 'this')}: {', '.join(unknown[:_PROBLEMS_SHOWN])}{more}."
        )
