"""Entries as iCalendar (RFC 5545), and the messages that call an event off (RFC 5546).

An event that came from elsewhere is written as it was found, and only the properties that changed are replaced.
"""

import logging
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from copy import deepcopy
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import Any

import icalendar

from cogloop.office.diary.editing import Version
from cogloop.office.entities import Address
from cogloop.office.readers.calendars import Entry, Moment, read_calendar
from cogloop.text.encoding import one_line

_FOLD = re.compile(r"\r?\n[ \t]")
_BLOCK = re.compile(r"^BEGIN:(VEVENT|VTIMEZONE)\s*$.*?^END:\1", re.M | re.S | re.I)
_HOME_ZONE = re.compile(r"^X-WR-TIMEZONE[;:][^\r\n]*", re.M | re.I)
_ZONE_YEARS = 40
"""How far after an event's start the clock changes of its zone are listed."""
_WORDED = re.compile(
    "SUMMARY|DESCRIPTION|LOCATION|COMMENT|CATEGORIES|CONTACT|ATTENDEE|ORGANIZER|ATTACH|URL|X-.*"
)

log = logging.getLogger(__name__)


class Original:
    """What some iCalendar texts hold of one event or series."""

    def __init__(self, uid: str, texts: Iterable[str]) -> None:
        self.zones: dict[str, Any] = {}
        self._events: list[tuple[Entry, Any]] = []
        for text in texts:
            text = _FOLD.sub("", text)
            blocks = [(block[1].upper(), block[0]) for block in _BLOCK.finditer(text)]
            zones = [block for kind, block in blocks if kind == "VTIMEZONE"]
            self.zones |= {str(zone.get("TZID")): zone for zone in filter(None, map(_parsed, zones))}
            # A large export is not parsed whole. An event with no UID, or a shared one, was given a longer one.
            for block in (b for kind, b in blocks if kind == "VEVENT" and uid.startswith(_uid(b))):
                if event := _parsed(block):
                    head = ["BEGIN:VCALENDAR", *_HOME_ZONE.findall(text)[:1], *zones, ""]
                    alone = "\r\n".join(head).encode() + event.to_ical() + b"END:VCALENDAR\r\n"
                    self._events += [(entry, event) for entry in read_calendar(alone, "", log.debug)]

    def find(self, basis: Entry) -> tuple[Entry, Any] | None:
        """A copy of the VEVENT that an entry was read from, and what it says by itself."""
        found = [
            (e, event) for e, event in self._events if (e.replaces, e.start) == (basis.replaces, basis.start)
        ]
        if not found:
            return None
        entry, event = max(
            found, key=lambda one: (one[0].title == basis.title, one[0].sequence, one[0].stamp)
        )
        return entry, deepcopy(event)


def calendar_of(versions: Sequence[Version], original: Original, now: datetime, local: tzinfo) -> Any:
    """One event or series as a VCALENDAR. What differs from its basis is stamped with `now`."""
    events = []
    for entry, basis in versions:
        found = original.find(basis) if basis else None
        before, event = found or (None, icalendar.Event())
        if entry != basis or before is None or before.uid != entry.uid:
            _update(event, before, entry, local)
        if entry != basis or "DTSTAMP" not in event:
            _stamp(event, now)
        events.append(event)
    calendar = _calendar(events, original.zones)
    first_year = min(version.entry.start.wall.year for version in versions)
    for name in sorted(calendar.get_missing_tzids()):
        if zone := _zone_definition(name, first_year):
            calendar.subcomponents.insert(0, zone)
    return calendar


def add_alarm(event: Any, before_start: timedelta) -> None:
    alarm = icalendar.Alarm()
    alarm.add("ACTION", "DISPLAY")
    alarm.add("DESCRIPTION", str(event.get("SUMMARY", "")) or "Reminder")
    alarm.add("TRIGGER", -before_start)
    event.add_component(alarm)


def words_of(calendar: Any) -> list[str]:
    """What people wrote in its events and their alarms."""
    return [_words(value) for part, name in _worded(calendar) for value in _all(part, name)]


def leave_out(calendar: Any, unwanted: Callable[[str], bool]) -> None:
    """Remove the properties whose words are unwanted."""
    for part, name in _worded(calendar):
        _put(part, name, *(value for value in _all(part, name) if not unwanted(_words(value))))


def unfolded(calendar: Any) -> str:
    return unfolded_text(calendar.to_ical().decode())


def unfolded_text(text: str) -> str:
    return _FOLD.sub("", text)


def renumbered(data: bytes, sequence: int | None, now: datetime) -> bytes:
    """An earlier version of an event as the newest. With no `sequence`, it keeps its own."""
    calendar = icalendar.Calendar.from_ical(data)
    for event in calendar.walk("VEVENT"):
        _stamp(event, now)
        if sequence is not None:
            _put(event, "SEQUENCE", sequence)
    return bytes(calendar.to_ical())


def joined(calendars: Iterable[Any]) -> Any:
    """One VCALENDAR with the events of several."""
    events: list[Any] = []
    zones: dict[str, Any] = {}
    for calendar in calendars:
        events += calendar.walk("VEVENT")
        for zone in calendar.walk("VTIMEZONE"):
            name = str(zone["TZID"])
            zones[name] = min(zones.get(name, zone), zone, key=_first_onset)
    return _calendar(events, zones)


def calling_off(calendar: Any, user: Address | None, own: Collection[str]) -> Any | None:
    """The message for what is cancelled of one event: the organiser's CANCEL, or a guest's REPLY that declines.

    `own` holds the user's addresses. None if nothing is cancelled.
    """
    cancelled = [deepcopy(e) for e in calendar.walk("VEVENT") if str(e.get("STATUS")).upper() == "CANCELLED"]
    if not cancelled:
        return None
    # The cancellation of a series covers its instances.
    events = [event for event in cancelled if "RECURRENCE-ID" not in event] or cancelled
    as_guest = any("ORGANIZER" in event and email_of(event["ORGANIZER"]) not in own for event in events)
    for event in events:
        event.subcomponents.clear()
        event.setdefault("SEQUENCE", icalendar.vInt(0))
        if as_guest:
            named = [guest for guest in _all(event, "ATTENDEE") if email_of(guest) in own]
            _put(event, "ATTENDEE", *(named or ([_person(user)] if user else []))[:1])
            for guest in _all(event, "ATTENDEE"):
                guest.params["PARTSTAT"] = "DECLINED"
            del event["STATUS"]
        elif user and "ORGANIZER" not in event:
            event.add("ORGANIZER", _person(user))
    message = _calendar(events, {str(zone["TZID"]): zone for zone in calendar.walk("VTIMEZONE")})
    message.add("METHOD", "REPLY" if as_guest else "CANCEL")
    return message


def email_of(person: Any) -> str:
    return str(person.params.get("EMAIL", person)).lower().strip().removeprefix("mailto:")


def _calendar(events: Sequence[Any], zones: dict[str, Any]) -> Any:
    calendar = icalendar.Calendar()
    calendar.add("VERSION", "2.0")
    calendar.add("PRODID", "-//cogloop//office assistant//EN")
    calendar.subcomponents += events
    calendar.subcomponents[:0] = [zones[name] for name in sorted(calendar.get_used_tzids()) if name in zones]
    return calendar


def _stamp(event: Any, now: datetime) -> None:
    for name in ("DTSTAMP", "LAST-MODIFIED"):
        _put(event, name, now.astimezone(UTC).replace(microsecond=0))


def _worded(calendar: Any) -> list[tuple[Any, str]]:
    parts = [part for event in calendar.walk("VEVENT") for part in event.walk()]
    return [(part, name) for part in parts for name in part if _WORDED.fullmatch(name)]


def _words(value: Any) -> str:
    written = value if isinstance(value, str) else value.to_ical()
    text = written.decode(errors="replace") if isinstance(written, bytes) else written
    return " ".join(
        [*(str(value.params.get(name, "")) for name in ("CN", "FILENAME", "X-TITLE")), text]
    ).strip()


def _update(event: Any, before: Entry | None, entry: Entry, local: tzinfo) -> None:
    """Make a VEVENT, which says `before`, say `entry`."""
    changed = {name for name, value in entry if before is None or value != getattr(before, name)}
    zone_names = {}
    if before and "DTSTART" in event and (name := event["DTSTART"].params.get("TZID")):
        zone_names[before.start.zone] = name
    for fields, properties in _properties(entry, lambda moment: _time(moment, zone_names, local)).items():
        if changed.intersection(fields.split()):
            for name, values in properties.items():
                _put(event, name, *filter(lambda value: value != "", values))
    _put(event, "UID", entry.uid)
    if entry.onwards:
        event["RECURRENCE-ID"].params["RANGE"] = "THISANDFUTURE"
    if changed & {"attendees", "declined"}:
        _update_guests(event, before, entry)


def _properties(entry: Entry, time: Callable[[Moment], Any]) -> dict[str, dict[str, list[Any]]]:
    """For some fields of an entry, the properties that say them. One with no values would contradict them."""
    return {
        "title": {"SUMMARY": [entry.title]},
        "location": {"LOCATION": [entry.location], "X-APPLE-STRUCTURED-LOCATION": []},
        "description": {"DESCRIPTION": [entry.description]},
        "start end": {
            "DTSTART": [time(entry.start)],
            "DTEND": [time(entry.end)] if entry.end != entry.start else [],
            "DURATION": [],
            "X-MICROSOFT-CDO-ALLDAYEVENT": [],
        },
        "replaces onwards": {"RECURRENCE-ID": [time(entry.replaces)] if entry.replaces else []},
        "rules": {"RRULE": [icalendar.vRecur.from_ical(rule) for rule in entry.rules]},
        "excluding_rules": {"EXRULE": [icalendar.vRecur.from_ical(rule) for rule in entry.excluding_rules]},
        "added periods": {"RDATE": [time(moment) for moment in entry.added]},
        "excluded": {"EXDATE": [time(moment) for moment in entry.excluded]},
        "cancelled": {"STATUS": ["CANCELLED" if entry.cancelled else "CONFIRMED"]},
        "busy": {"TRANSP": ["OPAQUE" if entry.busy else "TRANSPARENT"]},
        "sequence": {"SEQUENCE": [entry.sequence]},
        "organiser": {"ORGANIZER": [_person(entry.organiser)] if entry.organiser else []},
    }


def _update_guests(event: Any, before: Entry | None, entry: Entry) -> None:
    """Those who stay keep their replies and roles, and rooms stay booked."""
    known = {guest.email for guest in before.attendees} if before else set()
    removed = known - {guest.email for guest in entry.attendees}
    guests = [guest for guest in _all(event, "ATTENDEE") if email_of(guest) not in removed]
    guests += [
        _person(a, PARTSTAT="NEEDS-ACTION", RSVP="TRUE") for a in entry.attendees if a.email not in known
    ]
    for guest in guests:
        if email_of(guest) in entry.declined:
            guest.params["PARTSTAT"] = "DECLINED"
    _put(event, "ATTENDEE", *guests)


def _time(moment: Moment, zone_names: dict[str, str], local: tzinfo) -> Any:
    """`zone_names` holds the TZID under which the event already has a zone."""
    if moment.whole_day:
        return icalendar.vDDDTypes(moment.wall.date())
    name = zone_names.get(moment.zone) or getattr(moment.at(local).tzinfo, "key", "UTC")
    if moment.zone and name == "UTC":
        return icalendar.vDDDTypes(moment.at(local).astimezone(UTC))
    value = icalendar.vDDDTypes(moment.wall)
    if moment.zone:
        value.params["TZID"] = name
    return value


def _person(address: Address, **parameters: str) -> Any:
    person = icalendar.vCalAddress(f"mailto:{one_line(address.email)}")
    person.params.update({"CN": one_line(address.name)} if address.name else {})
    person.params.update(parameters)
    return person


def _put(event: Any, name: str, *values: Any) -> None:
    """Replace a property. With no values, remove it."""
    event.pop(name, None)
    for value in values:
        event.add(name, value)


def _all(event: Any, name: str) -> list[Any]:
    values = event.get(name, [])
    return values if isinstance(values, list) else [values]


def _uid(block: str) -> str:
    found = re.search(r"^UID(?:;[^:\n]*)?:(.*)", block, re.M | re.I)
    return re.sub(r"\\(.)", r"\1", one_line(found[1])) if found else ""


def _parsed(block: str) -> Any | None:
    """None for a component that is too damaged to be written again. Its entry is then written afresh."""
    try:
        component = icalendar.Component.from_ical(block)
        component.to_ical()
    except (ValueError, TypeError, LookupError):
        return None
    return component


@lru_cache(maxsize=32)
def _zone_definition(name: str, year: int) -> Any | None:
    try:
        return icalendar.Timezone.from_tzid(
            name, first_date=date(year - 1, 1, 1), last_date=date(min(year + _ZONE_YEARS, 9998), 1, 1)
        )
    except ValueError:  # a name that the original used without defining it
        return None


def _first_onset(zone: Any) -> bytes:
    return min((part["DTSTART"].to_ical() for part in zone.subcomponents if "DTSTART" in part), default=b"")
