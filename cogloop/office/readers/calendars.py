"""iCalendar files as entries: single events, series, and the changed instances of a series."""

import hashlib
import re
from collections.abc import Iterator
from datetime import datetime, timedelta, tzinfo

from cogloop.office.entities import Address, Entity
from cogloop.office.readers.contentlines import Component, Property, components
from cogloop.office.readers.headers import EMAIL, decoded_words, display_name
from cogloop.office.readers.markup import read_html
from cogloop.office.readers.problems import Report, Unreadable, skipping
from cogloop.office.readers.rules import checked_rule
from cogloop.office.readers.zones import tzinfo_of, zone_named
from cogloop.text.encoding import one_line

_TIME = re.compile(
    r"(\d{4})-?(\d\d)-?(\d\d)(?:[T ]?(\d\d):?(\d\d)(?::?(\d\d))?(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?", re.I
)
_DURATION = re.compile(r"\+?P(?:(\d+)W)?(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?", re.I)
_CANCELLED = re.compile(r"(cancell?ed( event)?|已取消|abgesagt|annulé) ?[:：]", re.I)


class Moment(Entity):
    """A time as it was written, because a series keeps its wall time when the clocks change."""

    wall: datetime
    zone: str = ""
    """Empty for local time, wherever the user is."""
    whole_day: bool = False

    def at(self, local: tzinfo) -> datetime:
        return self.wall.replace(tzinfo=tzinfo_of(self.zone) if self.zone else local)


class Entry(Entity):
    uid: str
    start: Moment
    end: Moment
    title: str = ""
    location: str = ""
    description: str = ""
    organiser: Address | None = None
    attendees: tuple[Address, ...] = ()
    declined: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    added: tuple[Moment, ...] = ()
    excluded: tuple[Moment, ...] = ()
    replaces: Moment | None = None
    """The instance of the series that this one stands in for."""
    onwards: bool = False
    """The change also holds for all later instances."""
    cancelled: bool = False
    busy: bool = True
    sequence: int = 0
    stamp: str = ""
    calendar_zone: str = ""
    source: str = ""


def read_calendar(data: bytes, source: str, report: Report) -> list[Entry]:
    found = components(data)
    if not any(component.name in ("VCALENDAR", "VEVENT") for component in found):
        raise Unreadable("it is not an iCalendar file")
    reader = _Reader({c.text("TZID").strip('"'): c for c in found if c.name == "VTIMEZONE"}, source, report)
    entries: dict[tuple[object, ...], Entry] = {}
    for component in found:
        # Answers to an invitation repeat the event, and may propose times that were never agreed.
        if component.name == "VEVENT" and _of_calendar(component, "METHOD").upper() not in (
            "REPLY",
            "COUNTER",
        ):
            with skipping(f"the event {component.text('SUMMARY')[:60]!r} at line {component.line}", report):
                entry = reader.entry(component)
                version = (entry.replaces, entry.sequence, entry.stamp, entry.cancelled)
                twin = entries.get((entry.uid, *version))
                if twin and not entry.replaces and (twin.start, twin.title) != (entry.start, entry.title):
                    # Some generators give all their events one UID.
                    entry = entry.model_copy(update={"uid": f"{entry.uid}-{_digest(component)}"})
                entries[entry.uid, *version] = entry
    if tasks := sum(component.name == "VTODO" for component in found):
        report(f"skipped its tasks ({tasks}): only events are read")
    return list(entries.values())


def _of_calendar(event: Component, name: str) -> str:
    return event.parent.text(name) if event.parent else ""


def _digest(event: Component) -> str:
    return hashlib.sha256(f"{event.text('SUMMARY')} {event.text('DTSTART')}".encode()).hexdigest()[:16]


class _Reader:
    def __init__(self, definitions: dict[str, Component], source: str, report: Report) -> None:
        self._definitions, self._source, self._report = definitions, source, report
        self._zones: dict[str, str] = {"": ""}
        self._homes: dict[int, str] = {}

    def entry(self, event: Component) -> Entry:
        home = self._home(event.parent) if event.parent else ""
        instance = event.first("RECURRENCE-ID")
        start, end = self._span(event, home)
        title = one_line(event.text("SUMMARY"))
        people = [p for p in event.all("ATTENDEE") if p.parameters.get("CUTYPE") not in ("ROOM", "RESOURCE")]
        declining = (p for p in people if p.parameters.get("PARTSTAT", "").upper() == "DECLINED")
        status = {event.text("STATUS").upper(), _of_calendar(event, "METHOD").upper()}
        free = {event.text("TRANSP").upper(), event.text("X-MICROSOFT-CDO-BUSYSTATUS").upper()}
        return Entry(
            uid=one_line(event.text("UID")) or _digest(event),
            start=start,
            end=end,
            title=title,
            location=one_line(event.text("LOCATION").replace("\n", ", ")) or _room(event),
            description=_description(event),
            organiser=next(_addresses(event.all("ORGANIZER")), None),
            attendees=tuple({a.email: a for a in _addresses(people)}.values()),
            declined=tuple(address.email for address in _addresses(list(declining))),
            rules=tuple(self._rules(event, start)),
            added=tuple(m for p in event.all("RDATE") for m in self._moments(p, start.zone)),
            excluded=tuple(m for p in event.all("EXDATE") for m in self._moments(p, start.zone)),
            replaces=self._moments(instance, "")[0] if instance else None,
            onwards=bool(instance and instance.parameters.get("RANGE", "").upper() == "THISANDFUTURE"),
            cancelled=bool(status & {"CANCELLED", "CANCELED", "CANCEL"} or _CANCELLED.match(title)),
            busy=not free & {"TRANSPARENT", "FREE"},
            sequence=int(event.text("SEQUENCE"))
            if re.fullmatch(r"[0-9]{1,15}", event.text("SEQUENCE"))
            else 0,
            stamp=event.text("LAST-MODIFIED") or event.text("DTSTAMP"),
            calendar_zone=home,
            source=self._source,
        )

    def _home(self, calendar: Component) -> str:
        """The zone of the whole calendar. UTC there is only a default, and says nothing of its owner."""
        if calendar.line not in self._homes:
            zone = self._zone(calendar.text("X-WR-TIMEZONE"))
            self._homes[calendar.line] = "" if zone.endswith("UTC") else zone
        return self._homes[calendar.line]

    def _span(self, event: Component, home: str) -> tuple[Moment, Moment]:
        first, last = event.first("DTSTART") or event.first("RECURRENCE-ID"), event.first("DTEND")
        if first is None:
            raise Unreadable("it has no start")
        start = self._moments(first, home)[0]
        if last:
            end = self._moments(last, start.zone)[0]
        else:
            length = _DURATION.fullmatch(event.text("DURATION"))
            weeks, days, hours, minutes, seconds = (
                (int(n or 0) for n in length.groups()) if length else [0] * 5
            )
            wall = start.wall + timedelta(days, seconds, weeks=weeks, hours=hours, minutes=minutes)
            end = start.model_copy(update={"wall": wall})
        flags = (event.text("X-MICROSOFT-CDO-ALLDAYEVENT"), event.text("X-FUNAMBOL-ALLDAY"))
        if start.whole_day or flags[0].upper() == "TRUE" or flags[1] == "1":
            day = _nearest_midnight(start.wall)
            after = max(_nearest_midnight(end.wall), day + timedelta(days=1))
            return Moment(wall=day, whole_day=True), Moment(wall=after, whole_day=True)
        return start, end

    def _moments(self, written: Property, default: str) -> list[Moment]:
        moments = []
        for value in filter(None, re.split("[,;]", written.value.strip())):
            found = _TIME.fullmatch(value.partition("/")[0].strip())
            if found is None or not 1600 < int(found[1]) < 9000:
                raise Unreadable(f"{written.name} is not a time: {value[:40]!r}")
            year, month, day, hour, minute, second = (int(n or 0) for n in found.groups()[:6])
            wall = datetime(year, month, day) + timedelta(0, second, hours=hour, minutes=minute)  # noqa: DTZ001
            if found[4] is None or (written.parameters.get("VALUE", "").upper() == "DATE" and not hour):
                moments.append(Moment(wall=wall, whole_day=True))
            else:
                zone = self._zone(found[7] or written.parameters.get("TZID", ""))
                moments.append(Moment(wall=wall, zone=zone or default))
        return moments

    def _zone(self, name: str) -> str:
        if name not in self._zones:
            self._zones[name] = "UTC" if name == "Z" else zone_named(name, self._definitions.get(name)) or ""
            if not self._zones[name]:
                self._report(f"the time zone {name[:60]!r} is unknown, so its times are taken as local")
        return self._zones[name]

    def _rules(self, event: Component, start: Moment) -> Iterator[str]:
        for rule in event.all("RRULE"):
            with skipping(
                f"the repeats of {event.text('SUMMARY')[:60]!r} at line {event.line}", self._report
            ):
                if rule.text:
                    yield checked_rule(rule.text, start.wall)


def _nearest_midnight(wall: datetime) -> datetime:
    """Some programs write the midnight of an all-day event in UTC, and some end the day at 23:59."""
    return (wall + timedelta(hours=12)).replace(hour=0, minute=0, second=0)


def _addresses(people: list[Property]) -> Iterator[Address]:
    for person in people:
        if found := EMAIL.search(f"{person.text} {person.parameters.get('EMAIL', '')}"):
            name = display_name(decoded_words(person.parameters.get("CN", "")))
            yield Address(email=found[0].lower(), name="" if "@" in name else name)


def _room(event: Component) -> str:
    rooms = [p.parameters.get("CN") for p in event.all("ATTENDEE") if p.parameters.get("CUTYPE") == "ROOM"]
    places = [p.parameters.get("X-TITLE") for p in event.all("X-APPLE-STRUCTURED-LOCATION")]
    return ", ".join(filter(None, rooms or places))


def _description(event: Component) -> str:
    text = event.text("DESCRIPTION") or event.text("X-ALT-DESC")
    if re.search(r"<(br|p|div|a|b|ul|html|span)[ />]", text, re.I):
        text = read_html(text if "<html" in text.lower() else text.replace("\n", "<br>")).text
    link = (
        event.text("X-GOOGLE-CONFERENCE")
        or event.text("X-MICROSOFT-SKYPETEAMSMEETINGURL")
        or event.text("URL")
    )
    return text if link in text else f"{text}\n{link}".strip()
