"""iCalendar files as entries: single events, series, and the changed instances of a series."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo

from cogloop.office.entities import Address, FrozenModel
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
CANCELLED = re.compile(
    r"(cancell?ed( event)?|已取消|取消|abgesagt|annulée?|cancelad[oa]|annullat[oa]|geannuleerd|キャンセル済み) ?[:：]",
    re.I,
)
_MARKUP = re.compile(r"<(br|p|div|a|b|i|u|s|ul|ol|html|span|strike|del|table)[ />]", re.I)
_LINKS = ("X-GOOGLE-CONFERENCE", "X-MICROSOFT-SKYPETEAMSMEETINGURL", "CONFERENCE", "URL", "ATTACH")
_OTHER_KINDS = {"VTODO": "tasks", "VJOURNAL": "journal entries"}


class Moment(FrozenModel):
    """A time as it was written, because a series keeps its wall time when the clocks change."""

    wall: datetime
    zone: str = ""
    """Empty for local time, wherever the user is."""
    whole_day: bool = False

    def at(self, local: tzinfo) -> datetime:
        return self.wall.replace(tzinfo=tzinfo_of(self.zone) if self.zone else local)


class Entry(FrozenModel):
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
    periods: tuple[tuple[Moment, Moment], ...] = ()
    """The start and end of each added date that has a length of its own."""
    excluding_rules: tuple[str, ...] = ()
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
    reader = _EventReader(
        {c.text("TZID").strip('"'): c for c in found if c.name == "VTIMEZONE"}, source, report
    )
    entries: dict[tuple[object, ...], Entry] = {}
    for component in found:
        if component.name == "VFREEBUSY":
            with skipping(f"the busy times at line {component.line}", report):
                entries |= {(entry.uid,): entry for entry in reader.busy_times(component)}
        elif component.name == "VEVENT" and _is_agreed(component):
            with skipping(f"the event {component.text('SUMMARY')[:60]!r} at line {component.line}", report):
                entry = reader.entry(component)
                version = (entry.replaces, entry.sequence, entry.stamp, entry.cancelled)
                twin = entries.get((entry.uid, *version))
                if twin and not entry.replaces and (twin.start, twin.title) != (entry.start, entry.title):
                    # Some generators give all their events one UID.
                    entry = entry.model_copy(update={"uid": f"{entry.uid}-{_digest(component)}"})
                entries[entry.uid, *version] = entry
    for name, words in _OTHER_KINDS.items():
        if count := sum(component.name == name for component in found):
            report(f"left out its {words} ({count}): only events are read")
    return list(entries.values())


def _is_agreed(event: Component) -> bool:
    """Answers to an invitation repeat the event, and may propose times that were never agreed.

    Thunderbird makes up a series for an instance that came alone.
    """
    method = _of_calendar(event, "METHOD").upper()
    return method not in ("REPLY", "COUNTER", "DECLINECOUNTER", "REFRESH") and not event.text(
        "X-MOZ-FAKED-MASTER"
    )


def _of_calendar(event: Component, name: str) -> str:
    return event.parent.text(name) if event.parent else ""


def _digest(event: Component) -> str:
    return hashlib.sha256(f"{event.text('SUMMARY')} {event.text('DTSTART')}".encode()).hexdigest()[:16]


class _EventReader:
    def __init__(self, definitions: dict[str, Component], source: str, report: Report) -> None:
        self._definitions, self._source, self._report = definitions, source, report
        self._zones: dict[str, str] = {"": ""}
        self._homes: dict[int, str] = {}

    def entry(self, event: Component) -> Entry:
        home = self._home(event.parent) if event.parent else ""
        instance = event.first("RECURRENCE-ID")
        if _of_calendar(event, "METHOD").upper() == "ADD":  # one more instance of a series
            instance = event.first("DTSTART")
        start, end = self._span(event, home)
        title = one_line(event.text("SUMMARY"))
        people = [p for p in event.all("ATTENDEE") if p.parameters.get("CUTYPE") not in ("ROOM", "RESOURCE")]
        declining = (
            p for p in people if p.parameters.get("PARTSTAT", "").upper() in ("DECLINED", "DELEGATED")
        )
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
            rules=tuple(self._rules(event, "RRULE", start)),
            excluding_rules=tuple(self._rules(event, "EXRULE", start)),
            periods=tuple(period for p in event.all("RDATE") for period in self._periods(p, start.zone)),
            added=tuple(m for p in event.all("RDATE") for m in self._moments(p, start.zone)),
            excluded=tuple(m for p in event.all("EXDATE") for m in self._moments(p, start.zone)),
            replaces=self._moments(instance, "")[0] if instance else None,
            onwards=bool(instance and instance.parameters.get("RANGE", "").upper() == "THISANDFUTURE"),
            cancelled=bool(status & {"CANCELLED", "CANCELED", "CANCEL"} or CANCELLED.match(title)),
            busy=not free & {"TRANSPARENT", "FREE"},
            sequence=int(event.text("SEQUENCE"))
            if re.fullmatch(r"[0-9]{1,15}", event.text("SEQUENCE"))
            else 0,
            stamp=event.text("LAST-MODIFIED") or event.text("DTSTAMP"),
            calendar_zone=home,
            source=self._source,
        )

    def busy_times(self, listing: Component) -> Iterator[Entry]:
        for written in listing.all("FREEBUSY"):
            for start, end in (
                self._periods(written, "") if written.parameters.get("FBTYPE") != "FREE" else ()
            ):
                uid = f"{listing.text('UID')}-busy-{start.wall:%Y%m%dT%H%M}-{end.wall:%Y%m%dT%H%M}"
                yield Entry(uid=uid, start=start, end=end, title="Busy", source=self._source)

    def _periods(self, written: Property, default: str) -> Iterator[tuple[Moment, Moment]]:
        for first, _, last in (value.upper().partition("/") for value in written.items if "/" in value):
            [start] = self._moments(replace(written, value=first), default)
            if "P" in last:
                yield start, _after(start, last)
            else:
                yield start, self._moments(replace(written, value=last), default)[0]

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
        end = self._moments(last, start.zone)[0] if last else _after(start, event.text("DURATION"))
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

    def _rules(self, event: Component, name: str, start: Moment) -> Iterator[str]:
        for rule in event.all(name):
            with skipping(
                f"the repeats of {event.text('SUMMARY')[:60]!r} at line {event.line}", self._report
            ):
                if rule.text:
                    yield checked_rule(rule.text, start.wall)


def _after(start: Moment, duration: str) -> Moment:
    """Days go by the calendar and hours by the time that passes, which differs when the clocks change."""
    days, _, hours = duration.upper().partition("T")
    if re.search("[HS]", days):  # the T was left out
        days, hours = "", days.removeprefix("P")
    if days.startswith("-"):
        return start
    local = start.model_copy(update={"wall": start.wall + _length(days)}).at(UTC)
    end = (local.astimezone(UTC) + _length(f"PT{hours}")).astimezone(local.tzinfo)
    return start.model_copy(update={"wall": end.replace(tzinfo=None)})


def _length(duration: str) -> timedelta:
    """Nothing, if it cannot be read."""
    from icalendar import vDuration

    try:
        length: timedelta = vDuration.from_ical(duration)  # type: ignore[no-untyped-call]
    except ValueError:
        return timedelta()
    return length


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
    places += [child.text("NAME") for child in event.children if child.name == "VLOCATION"]
    return ", ".join(filter(None, rooms or places))


def _description(event: Component) -> str:
    text = event.text("DESCRIPTION") or event.text("X-ALT-DESC")
    if _MARKUP.search(text):
        text = read_html(text if "<html" in text.lower() else text.replace("\n", "<br>")).text
    links = [link.text for link in event.all(*_LINKS) if re.match("https?:|tel:", link.text)]
    more = [*(comment.text for comment in event.all("COMMENT")), *dict.fromkeys(links)]
    return "\n".join([text, *(line for line in more if line not in text)]).strip()
