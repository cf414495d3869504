"""Changing the calendar. The user's files stay as they are: changes go into an .ics file to import."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Annotated, Any, TypeVar
from uuid import uuid4

from pydantic import Field, TypeAdapter

from cogloop.errors import InputError
from cogloop.office.entities import Address, Event, EventCreated, EventDeleted, EventUpdated
from cogloop.office.readers.calendars import Entry, Moment
from cogloop.office.workspace import Workspace
from cogloop.office.workspace.schedule import EventSeries
from cogloop.office.writing import NothingChanged, token
from cogloop.store.files import make_private_folder, write_whole
from cogloop.text.encoding import one_line

Change = EventCreated | EventUpdated | EventDeleted
C = TypeVar("C", EventCreated, EventUpdated, EventDeleted)
_REACH = timedelta(days=2)


class Diary:
    """Each change happens once for its key, and is a later version of its event, as in iCalendar itself."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._database = workspace, workspace.database

    @property
    def path(self) -> Path:
        return self._workspace.home / self.source

    @property
    def source(self) -> str:
        return f"calendar/changes-{self._workspace.id}.ics"

    def find(self, key: str) -> Change | None:
        result = self._database.calendar_changes.result(key)
        if result is None:
            return None
        return TypeAdapter[Change](Annotated[Change, Field(discriminator="type")]).validate_json(result)

    def current(self, event: Event) -> Event | None:
        """An event, or its occurrence of a series, as it stands now. None if it is gone or cancelled."""
        series = self._workspace.calendar().get(event.uid)
        if series is None:
            return None
        instance = _instance(event)
        entry = series.changes.get(instance) if instance else series.master
        near = entry.start.at(self._workspace.zone) if entry else event.start
        for found in series.occurrences(near - _REACH, near + _REACH):
            if _instance(found) == instance and not found.cancelled:
                return found
        return None

    def create(
        self,
        title: str,
        start: datetime,
        end: datetime,
        attendees: Iterable[Address] = (),
        location: str = "",
        key: str = "",
        organiser: Address | None = None,
    ) -> EventCreated:
        """Without an `organiser`, it is the user."""
        key, profile = key or uuid4().hex, self._workspace.profile
        guests = {address.email: address for address in attendees if address.email not in profile.emails}
        entry = Entry(
            uid=f"{token(key)}@cogloop.invalid",
            title=one_line(title),
            location=one_line(location),
            organiser=organiser or profile.address,
            attendees=tuple(guests.values()),
            source=self.source,
            **self._span(start, end),
        )
        created = EventCreated(uid=entry.uid, start=start, end=end, attendees=list(guests), title=entry.title)
        return self._change(key, entry, created)

    def move(self, event: Event, start: datetime, end: datetime, key: str = "") -> EventUpdated:
        """Of a series, only this occurrence moves."""
        entry = self._next_version(event).model_copy(update=self._span(start, end, event.all_day))
        return self._change(key, entry, EventUpdated(uid=event.uid, start=start, end=end, title=event.title))

    def cancel(self, event: Event, key: str = "", whole_series: bool = False) -> EventDeleted:
        series = self._series(event)
        entry = self._next_version(event)
        if whole_series and series.master:
            entry = series.master.model_copy(update={"sequence": entry.sequence})
        entry = entry.model_copy(update={"cancelled": True})
        return self._change(key, entry, EventDeleted(uid=event.uid, title=event.title))

    def undo(self, key: str) -> None:
        changes = self._database.calendar_changes
        with self._database.transaction():
            touched = [(e.uid, e.replaces) for e in map(Entry.model_validate_json, changes.entries_from(key))]
            if touched and touched[0] in touched[1:]:
                raise NothingChanged("That event was changed again since. Undo the later change first.")
            changes.delete(key)
            self._export()

    def _series(self, event: Event) -> EventSeries:
        series = self._workspace.calendar().get(event.uid)
        if series is None:
            raise NothingChanged(f"{event.title!r} is no longer in the calendar.")
        return series

    def _next_version(self, event: Event) -> Entry:
        series = self._series(event)
        instance = event.recurrence_id
        entry = (instance and series.changes.get(instance.astimezone(UTC))) or series.master
        if entry is None:
            raise NothingChanged(f"{event.title!r} is no longer in the calendar.")
        update: dict[str, Any] = {"sequence": series.sequence + 1, "onwards": False}
        if instance:
            whole_day = (series.master or entry).start.whole_day
            update |= {
                "replaces": self._moment(instance, whole_day),
                "rules": (),
                "added": (),
                "excluded": (),
            }
            update |= {
                "start": self._moment(event.start, event.all_day),
                "end": self._moment(event.end, event.all_day),
            }
        return entry.model_copy(update=update)

    def _span(self, start: datetime, end: datetime, all_day: bool = False) -> dict[str, Any]:
        if start.tzinfo is None or end.tzinfo is None or end.timestamp() <= start.timestamp():
            raise InputError("An event needs a start and a later end, each with a time zone.")
        local = [moment.astimezone(self._workspace.zone) for moment in (start, end)]
        whole_day = all_day and not any(moment.hour or moment.minute for moment in local)
        return {"start": self._moment(start, whole_day), "end": self._moment(end, whole_day)}

    def _moment(self, time: datetime, whole_day: bool) -> Moment:
        wall = time.astimezone(self._workspace.zone if whole_day else UTC).replace(tzinfo=None, microsecond=0)
        return Moment(wall=wall, zone="" if whole_day else "UTC", whole_day=whole_day)

    def _change(self, key: str, entry: Entry, result: C) -> C:
        stamp = f"{self._workspace.clock.now().astimezone(UTC):%Y%m%dT%H%M%SZ}"
        entry = entry.model_copy(update={"stamp": stamp})
        with self._database.transaction():
            earlier = self.find(key)
            if isinstance(earlier, type(result)):
                return earlier
            self._database.calendar_changes.add(
                key or uuid4().hex, self._workspace.id, entry.model_dump_json(), result.model_dump_json()
            )
            self._export()
        return result

    def _export(self) -> None:
        from icalendar import Calendar

        entries = map(Entry.model_validate_json, self._database.calendar_changes.entries(self._workspace.id))
        newest = {(entry.uid, entry.replaces): entry for entry in entries}
        if not newest:
            self.path.unlink(missing_ok=True)
            return
        calendar = Calendar()
        calendar.add("version", "2.0")
        calendar.add("prodid", "-//cogloop//office assistant//EN")
        for entry in newest.values():
            calendar.add_component(self._component(entry))
        make_private_folder(self.path.parent)
        write_whole(self.path, calendar.to_ical())

    def _component(self, entry: Entry) -> Any:
        import icalendar

        event = icalendar.Event()
        values = {
            "uid": entry.uid,
            "dtstamp": datetime.fromisoformat(entry.stamp),
            "sequence": entry.sequence,
            "recurrence-id": entry.replaces and self._written(entry.replaces),
            "dtstart": self._written(entry.start),
            "dtend": self._written(entry.end),
            "summary": entry.title,
            "location": entry.location,
            "description": entry.description,
            "status": "CANCELLED" if entry.cancelled else "CONFIRMED",
            "transp": "" if entry.busy else "TRANSPARENT",
        }
        for name, value in values.items():
            if value:
                event.add(name, value)
        for rule in entry.rules:
            event.add("rrule", icalendar.vRecur.from_ical(rule))
        for role, person in [("organizer", entry.organiser), *(("attendee", a) for a in entry.attendees)]:
            if person:
                named = {"CN": one_line(person.name)} if person.name else {}
                event.add(role, f"mailto:{one_line(person.email)}", parameters=named)
        return event

    def _written(self, moment: Moment) -> date:
        return moment.wall.date() if moment.whole_day else moment.at(self._workspace.zone).astimezone(UTC)


def _instance(event: Event) -> datetime | None:
    return event.recurrence_id.astimezone(UTC) if event.recurrence_id else None
