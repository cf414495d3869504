"""The changes that can be made to the calendar: on an account's server, or else in a file to import."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, Any, TypeVar
from uuid import uuid4

from pydantic import Field, TypeAdapter

from cogloop.errors import InputError
from cogloop.memory.forgetting import Forgotten
from cogloop.office.diary.change_files import ChangeFiles
from cogloop.office.diary.editing import (
    Edit,
    Editor,
    Version,
    instance_of,
    span_like,
    until_value,
    without_cancelled,
)
from cogloop.office.diary.rules import ending, last_day
from cogloop.office.diary.uploads import Destination, Place, Uploads, destination_of
from cogloop.office.entities import Address, Event, EventCreated, EventDeleted, EventUpdated
from cogloop.office.readers.calendars import Entry, Moment, read_calendar
from cogloop.office.readers.rules import checked_rule
from cogloop.office.sources import Download
from cogloop.office.workspace import Workspace
from cogloop.office.workspace.schedule import EventSeries
from cogloop.office.workspace.versions import Revision, content_digest
from cogloop.office.writing import NothingChanged, token
from cogloop.text.encoding import decode, one_line, tidy

Change = EventCreated | EventUpdated | EventDeleted
C = TypeVar("C", EventCreated, EventUpdated, EventDeleted)
_REACH = timedelta(days=2)

log = logging.getLogger(__name__)


class Diary:
    """Each change happens once for its key. After an `InputError` or `NothingChanged`, none was made."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._database = workspace, workspace.database
        self._files, self._uploads = ChangeFiles(workspace), Uploads(workspace)
        self._seen: dict[str, Download | None] = {}
        """By source, the versions on servers that `current` last saw."""

    @property
    def path(self) -> Path:
        return self._files.path

    @property
    def source(self) -> str:
        return self._files.source

    def find(self, key: str) -> Change | None:
        """What the change with this key did. Raises `UnconfirmedWrite` if only a server knows, and is silent."""
        result = self._database.calendar_changes.result(key) or self._uploads.result(key)
        if result is None:
            return None
        return TypeAdapter[Change](Annotated[Change, Field(discriminator="type")]).validate_json(result)

    def current(self, event: Event) -> Event | None:
        """An event, or its occurrence of a series, as it stands now. None if it is gone or cancelled.

        If a server holds it, the server is asked, and the next change is made only to the version seen here.
        """
        if place := self._uploads.place_of(event.uid):
            self._seen[place.source] = self._uploads.fetch(place)
        series = self._workspace.calendar().get(event.uid)
        return self._occurrence(series, event) if series else None

    def destination(
        self, event: Event, whole_series: bool = False, guests: Iterable[Address] | None = None
    ) -> Destination | None:
        """Where a change of an event goes, or a new one, which has no UID yet. None if it goes to the file.

        `guests` are more that it is to have. Call `current` first, for the `version`.
        """
        place = self._uploads.place_of(event.uid) if event.uid else self._uploads.new_place("")
        if place is None:
            return None
        own, series = self._workspace.profile.emails, self._workspace.calendar().get(event.uid)
        people = [*event.attendees, *(guests or ())]
        people += [a for entry in series.versions for a in entry.attendees] if series and whole_series else []
        if event.organiser and event.organiser.email not in own:
            people = [event.organiser]
        emails = [email for email in dict.fromkeys(person.email for person in people) if email not in own]
        return destination_of(place, emails, self._seen.get(place.source))

    def create(
        self,
        title: str,
        start: datetime,
        end: datetime,
        attendees: Iterable[Address] = (),
        location: str = "",
        key: str = "",
        organiser: Address | None = None,
        *,
        rule: str = "",
        alarm: timedelta | None = None,
        description: str = "",
        all_day: bool = False,
        busy: bool = True,
    ) -> EventCreated:
        """Book an event. Without an `organiser`, it is the user.

        With a `rule` such as "FREQ=WEEKLY;BYDAY=MO", it is a series whose first instance is at `start`, and which
        keeps its wall time. An `alarm` goes off that long before the start; with one, `end` may equal `start`.
        """
        from cogloop.office.diary import writer

        key, zone = key or uuid4().hex, self._workspace.zone
        if isinstance(earlier := self.find(key), EventCreated):
            return earlier
        _check_span(start, end, may_be_empty=alarm is not None)
        # Only a series needs a zone. Its start may name another than the user's.
        name = getattr(start.tzinfo, "key", None) or getattr(zone, "key", None) or f"{start:%z}"
        like = Moment(wall=start.replace(tzinfo=None), zone=name if rule else "UTC")
        span = span_like(start, end, Moment(wall=like.wall, whole_day=True) if all_day else like, zone)
        guests, place = self._guests(attendees), self._uploads.new_place(key)
        organiser = organiser or self._workspace.profile.address
        if place:  # a server invites only on behalf of the account's own address
            organiser = (
                Address(email=place.account.email, name=self._workspace.profile.name) if guests else None
            )
        entry = Entry(
            uid=f"{token(key)}@cogloop.invalid",
            start=span["start"],
            end=span["end"],
            title=one_line(title),
            location=one_line(location),
            description=tidy(description),
            organiser=organiser,
            attendees=guests,
            rules=(self._rule(rule, span["start"]),) if rule else (),
            busy=busy,
        )
        calendar = self._calendar([Version(entry)], [])
        if alarm is not None:
            writer.add_alarm(calendar.walk("VEVENT")[0], alarm)
        emails = [guest.email for guest in guests]
        created = EventCreated(uid=entry.uid, start=start, end=end, attendees=emails, title=entry.title)
        if place:
            return self._upload(key, place, None, calendar.to_ical(), created, destination_of(place, emails))
        return self._save(key, calendar, [], created)

    def change(
        self,
        event: Event,
        key: str = "",
        *,
        start: datetime | None = None,
        end: datetime | None = None,
        title: str | None = None,
        location: str | None = None,
        attendees: Iterable[Address] | None = None,
        whole_series: bool = False,
    ) -> EventUpdated:
        """Change an event or one occurrence, or with `whole_series` all occurrences as this one.

        What is not given stays, and a new `start` alone keeps the length. `attendees` is the whole new list.
        """
        if isinstance(earlier := self.find(key), EventUpdated):
            return earlier
        start = start or event.start
        end = end or _end_after(start, event)
        _check_span(start, end, may_be_empty=event.start == event.end)
        own = self._workspace.profile.emails
        guests = None
        if attendees is not None:
            guests = (*(a for a in event.attendees if a.email in own), *self._guests(attendees))
        edit = Edit(start, end, title and one_line(title), location and one_line(location), guests)
        updated = EventUpdated(uid=event.uid, start=start, end=end, title=edit.title or event.title)
        return self._edit(key, event, edit, whole_series, updated)

    def move(self, event: Event, start: datetime, end: datetime, key: str = "") -> EventUpdated:
        """Of a series, only this occurrence moves."""
        return self.change(event, key, start=start, end=end)

    def cancel(self, event: Event, key: str = "", whole_series: bool = False) -> EventDeleted:
        """Call off an event of the user's own, or decline somebody else's."""
        if isinstance(earlier := self.find(key), EventDeleted):
            return earlier
        edit = Edit(event.start, event.end, cancelled=True)
        return self._edit(key, event, edit, whole_series, EventDeleted(uid=event.uid, title=event.title))

    def undo(self, key: str) -> None:
        if self._uploads.undo(key):
            return
        changes = self._database.calendar_changes
        with self._database.transaction():
            uids = [Revision.model_validate_json(stored).uid for stored in changes.revisions_from(key)]
            if not uids:
                return
            if uids[0] in uids[1:]:
                raise NothingChanged("That event was changed again since. Undo the later change first.")
            changes.delete(key)
            self._files.write(uids[0])

    def _edit(self, key: str, event: Event, edit: Edit, whole_series: bool, result: C) -> C:
        key = key or uuid4().hex
        if place := self._uploads.place_of(event.uid):
            return self._edit_on_server(key, place, event, edit, whole_series, result)
        series = self._workspace.calendar().get(event.uid)
        if series is None:
            raise _gone(event)
        versions = [self._numbered(v, series) for v in self._edited(series, event, edit, whole_series)]
        calendar = self._calendar(versions, self._files.texts([v.basis for v in versions if v.basis]))
        return self._save(key, calendar, series.versions, result)

    def _edit_on_server(
        self, key: str, place: Place, event: Event, edit: Edit, whole_series: bool, result: C
    ) -> C:
        """The change is made to the server's own text, and not to the index, which lacks what is forgotten."""
        from cogloop.office.diary import writer

        stored = self._seen.pop(place.source, None) or self._uploads.fetch(place)
        if stored is None:
            raise _gone(event)
        text = decode(stored.read())
        entries, original = (
            read_calendar(stored.read(), place.source, log.debug),
            writer.Original(event.uid, [text]),
        )
        if text.upper().count("BEGIN:VEVENT") != len(entries) or not all(map(original.find, entries)):
            raise InputError(
                f"Some of {event.title!r} cannot be read, and would be lost. Change it in your calendar."
            )
        series = EventSeries(entries, self._workspace.zone, self._workspace.profile.emails)
        edited = without_cancelled(self._edited(series, event, edit, whole_series))
        versions = [self._numbered(version, series) for version in edited]
        data = self._calendar(versions, [text]).to_ical() if versions else None
        return self._upload(
            key, place, stored, data, result, self.destination(event, whole_series, edit.attendees)
        )

    def _edited(self, series: EventSeries, event: Event, edit: Edit, whole_series: bool) -> list[Version]:
        if not (whole_series or self._occurrence(series, event)):
            raise _gone(event)
        editor = Editor(series, self._workspace.zone)
        return editor.all(event, edit) if whole_series and series.repeats else editor.one(event, edit)

    def _upload(
        self,
        key: str,
        place: Place,
        earlier: Download | None,
        data: bytes | None,
        result: C,
        to: Destination | None,
    ) -> C:
        result = result.model_copy(
            update={"account": place.account.name, "notified": to.notified if to else []}
        )
        self._uploads.send(key, place, earlier, data, result.model_dump_json())
        return result

    def _occurrence(self, series: EventSeries, event: Event) -> Event | None:
        instance = instance_of(event)
        entry = series.changes.get(instance) if instance else series.master
        near = entry.start.at(self._workspace.zone) if entry else event.start
        found = series.occurrences(near - _REACH, near + _REACH)
        return next((one for one in found if instance_of(one) == instance and not one.cancelled), None)

    def _numbered(self, version: Version, series: EventSeries) -> Version:
        """Only the organiser may raise SEQUENCE. If a guest did, the organiser's next change would look old."""
        entry, profile = version.entry, self._workspace.profile
        if entry == version.basis:
            return version
        if entry.organiser and entry.organiser.email not in profile.emails:
            own = [a.email for a in entry.attendees if a.email in profile.emails and entry.cancelled]
            return version.with_values({"declined": (*entry.declined, *own)})
        organiser = entry.organiser or (profile.address if entry.attendees else None)
        return version.with_values({"sequence": series.sequence + 1, "organiser": organiser})

    def _calendar(self, versions: list[Version], texts: list[str]) -> Any:
        from cogloop.office.diary import writer

        original = writer.Original(versions[0].entry.uid, texts)
        return writer.calendar_of(versions, original, self._workspace.clock.now(), self._workspace.zone)

    def _save(self, key: str, calendar: Any, superseded: list[Entry], result: C) -> C:
        from cogloop.office.diary import writer

        if forgotten := Forgotten(self._database):  # the user's file still holds it
            writer.leave_out(calendar, forgotten.holds)
        revision = Revision(
            entries=tuple(read_calendar(calendar.to_ical(), self.source, log.debug)),
            supersedes=tuple(map(content_digest, superseded)),
            written=writer.unfolded(calendar),
            words=tuple(writer.words_of(calendar)),
        )
        with self._database.transaction():
            if isinstance(earlier := self.find(key), type(result)):
                return earlier
            self._database.calendar_changes.add(
                key, self._workspace.id, revision.model_dump_json(), result.model_dump_json()
            )
            self._files.write(result.uid)
        return result

    def _guests(self, attendees: Iterable[Address]) -> tuple[Address, ...]:
        own = self._workspace.profile.emails
        return tuple({guest.email: guest for guest in attendees if guest.email not in own}.values())

    def _rule(self, rule: str, first: Moment) -> str:
        zone = self._workspace.zone
        rule = checked_rule(rule, first.wall)
        last = last_day(rule, first.at(zone).tzinfo or zone)
        if last and "COUNT=" in rule:
            raise InputError("A series ends on a date or after a number of times, and not both.")
        if last and last < first.wall:
            raise InputError("That series would end before it begins.")
        return ending(rule, until_value(first.model_copy(update={"wall": last}), zone)) if last else rule


def _gone(event: Event) -> NothingChanged:
    return NothingChanged(f"{event.title!r} is no longer in the calendar.")


def _check_span(start: datetime, end: datetime, *, may_be_empty: bool) -> None:
    if start.tzinfo and end.tzinfo:
        seconds = end.timestamp() - start.timestamp()
        if seconds > 0 or (seconds == 0 and may_be_empty):
            return
    raise InputError("An event needs a start and a later end, each with a time zone.")


def _end_after(start: datetime, event: Event) -> datetime:
    """Whole days keep their number, and other events the time that passes."""
    if event.all_day:
        return start + (event.end.date() - event.start.date())
    return datetime.fromtimestamp(
        start.timestamp() + event.end.timestamp() - event.start.timestamp(), start.tzinfo
    )
