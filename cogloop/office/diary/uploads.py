"""Changes to events on a calendar server. Each is recorded, then sent with the ETag that it was made from."""

import hashlib
import logging
from datetime import UTC
from typing import NamedTuple

from cogloop.memory.forgetting import Forgotten
from cogloop.office.accounts import Account, AccountError
from cogloop.office.accounts.collections import ChangedMeanwhile, DavCollections
from cogloop.office.accounts.webdav import UnconfirmedWrite
from cogloop.office.readers.calendars import Entry, read_calendar
from cogloop.office.sources import Download
from cogloop.office.workspace import Workspace
from cogloop.office.writing import NothingChanged, token
from cogloop.skills.signals import WorldChanged
from cogloop.store.tables.calendar_uploads import UploadRow
from cogloop.text.encoding import decode

log = logging.getLogger(__name__)


class Place(NamedTuple):
    """Where on a server an event is, or is to be."""

    account: Account
    server: DavCollections
    source: str


class Destination(NamedTuple):
    """What a preview says of a change that goes to a server."""

    account: str
    calendar: str
    concerned: list[str]
    """The guests of the user's own event, or the organiser of somebody else's."""
    notified: list[str]
    """The same, if the server tells them."""
    version: str
    """Differs whenever anybody changes anything of the event."""


def destination_of(place: Place, concerned: list[str], seen: Download | None = None) -> Destination:
    calendar = place.server.collection_of(place.source)
    if calendar is None or not calendar.writable:
        why = f"{calendar.title} can only be read" if calendar else "is gone; add the account again"
        raise AccountError(f"In the account {place.account.name}, the calendar {why}.")
    notified = concerned if concerned and place.server.sends_invitations(calendar) else []
    return Destination(
        place.account.name, calendar.title, concerned, notified, token(seen.mark)[:6] if seen else ""
    )


class Uploads:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._table = workspace, workspace.database.calendar_uploads

    def place_of(self, uid: str) -> Place | None:
        """None for an event that no account holds."""
        series = self._workspace.calendar().get(uid)
        return (
            next(filter(None, (self._place(e.source) for e in reversed(series.versions))), None)
            if series
            else None
        )

    def new_place(self, key: str) -> Place | None:
        """In the first account that takes new events, if there is one."""
        for account in self._workspace.accounts:
            if account.calendars and (calendar := account.settings.booking_calendar):
                return Place(
                    account, account.calendars, f"{account.calendars.prefix}{calendar}/{token(key)}.ics"
                )
        return None

    def fetch(self, place: Place) -> Download | None:
        """The event as the server has it now. The index is brought up to date with it."""
        found = place.server.piece(place.source)
        self._workspace.event_changed(place.source, found)
        return found

    def result(self, key: str) -> str | None:
        """Of the change with this key. If its answer never came, the server is asked what it has."""
        row = self._table.get(key)
        if row is None or row.done:
            return row.result if row else None
        place = self._place(row.source)
        try:
            if place is None:
                raise AccountError(f"The account {row.account} has been removed.")
            found = self.fetch(place)
        except AccountError as error:
            raise UnconfirmedWrite(
                f"The change may have been made, and the server cannot be asked. {error}"
            ) from None
        # Nobody else makes an event of this name, so a new one is ours even if it has been changed since.
        if _outcome(found.data if found else None) != row.outcome and not (found and row.earlier == ""):
            self._table.delete(key)
            return None
        self._table.put(key, row._replace(done=True))
        return row.result

    def send(self, key: str, place: Place, earlier: Download | None, data: bytes | None, result: str) -> None:
        """Replace `earlier` by `data`. Raises `WorldChanged` if somebody else has replaced it first."""
        row = UploadRow(place.account.name, place.source, _outcome(data), self._kept(earlier), result)
        self._table.put(key, row)
        try:
            place.server.write(place.source, data, earlier.mark if earlier else None)
        except UnconfirmedWrite as error:
            if self.result(key) is None:
                raise NothingChanged(f"{error} It was not made.") from None
            return
        except ChangedMeanwhile as error:
            if self.result(key) is None:  # unless that was an earlier try of ours, which arrived late
                raise WorldChanged(str(error)) from None
            return
        except AccountError:
            self._table.delete(key)
            raise
        self._table.put(key, row._replace(done=True))
        self._index(place, data)

    def undo(self, key: str) -> bool:
        """Put back what a change replaced. False if no change on a server has this key."""
        row = self._table.get(key)
        if row is None:
            return False
        place = self._place(row.source)
        if place is None or row.earlier is None:
            raise NothingChanged("What that event said before is no longer known.")
        found, earlier = self.fetch(place), row.earlier.encode() or None
        outcome = _outcome(found.data if found else None)
        if outcome == row.outcome:
            data = earlier and _as_later_version(earlier, found, self._workspace)
            place.server.write(place.source, data, found.mark if found else None)
            self._index(place, data)
        elif outcome != _outcome(earlier):
            raise NothingChanged("That event was changed again since. Undo the later change first.")
        self._table.delete(key)
        return True

    def _place(self, source: str) -> Place | None:
        account = self._workspace.accounts.holding(source)
        return Place(account, account.calendars, source) if account and account.calendars else None

    def _kept(self, earlier: Download | None) -> str | None:
        from cogloop.office.diary import writer

        text = writer.unfolded_text(decode(earlier.read())) if earlier else ""
        return None if Forgotten(self._workspace.database).holds(text) else text

    def _index(self, place: Place, data: bytes | None) -> None:
        """The server may have changed it a little. The next sync reads its version, since no ETag is like this mark."""
        mark = f"written {hashlib.sha256(data or b'').hexdigest()[:16]}"
        written = Download(place.source, mark, "calendar", data, len(data)) if data else None
        self._workspace.event_changed(place.source, written)


def _outcome(data: bytes | None) -> str:
    """A digest of what can be changed of an event. Servers rewrite the rest, and guests' replies come in."""
    if data is None:
        return ""
    said = sorted(repr(_changeable(entry)) for entry in read_calendar(data, "", log.debug))
    return hashlib.sha256("".join(said).encode()).hexdigest()[:32]


def _changeable(entry: Entry) -> tuple[object, ...]:
    times = [moment.at(UTC).timestamp() for moment in (entry.start, entry.end, entry.replaces) if moment]
    guests = sorted(guest.email for guest in entry.attendees)
    rules = [sorted(rule.split(";")) for rule in entry.rules]
    return times, guests, rules, len(entry.excluded), entry.title, entry.location, entry.cancelled


def _as_later_version(earlier: bytes, found: Download | None, workspace: Workspace) -> bytes:
    """Guests' programs would ignore a version whose SEQUENCE has gone back."""
    from cogloop.office.diary import writer

    entries = [
        e for data in (earlier, found and found.data) if data for e in read_calendar(data, "", log.debug)
    ]
    is_guest = any(e.organiser and e.organiser.email not in workspace.profile.emails for e in entries)
    # A deletion counts as a version too.
    sequence = None if is_guest else max(entry.sequence for entry in entries) + (1 if found else 2)
    return writer.renumbered(earlier, sequence, workspace.clock.now())
