"""What a change makes of the entries of one event or series. Nothing here reads or writes."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple

from cogloop.errors import InputError
from cogloop.office.diary.rules import Relocate, ending, last_day, moved_rule
from cogloop.office.entities import Address, Event
from cogloop.office.readers.calendars import Entry, Moment
from cogloop.office.workspace.schedule import EventSeries

_NEXT_INSTANCE_WITHIN = timedelta(days=400)
_REPEATING = ("rules", "added", "periods", "excluding_rules", "excluded")


class Version(NamedTuple):
    """An entry to be written, and the one whose other properties, such as alarms, it keeps."""

    entry: Entry
    basis: Entry | None = None

    def with_values(self, values: dict[str, Any]) -> "Version":
        return Version(self.entry.model_copy(update=values), self.basis)


@dataclass(frozen=True)
class Edit:
    """What an occurrence is to become. None leaves a thing as it is."""

    start: datetime
    end: datetime
    title: str | None = None
    location: str | None = None
    attendees: tuple[Address, ...] | None = None
    cancelled: bool = False


class Editor:
    """Each method returns all the entries of the series, changed or not, with its master first."""

    def __init__(self, series: EventSeries, zone: tzinfo) -> None:
        self._series, self._zone = series, zone
        self._versions: dict[datetime | None, Version] = {}
        if series.master:
            self._versions[None] = Version(series.master, series.master)
        self._versions |= {instance: Version(entry, entry) for instance, entry in series.changes.items()}

    def one(self, event: Event, edit: Edit) -> list[Version]:
        """Change a single event, or one occurrence of a series."""
        instance = instance_of(event)
        versions = dict(self._versions)
        version = versions.get(instance) or self._detached(event)
        if version.entry.onwards:
            versions |= self._handed_on(event)
        values = _worded(version.entry, event, edit) | {"onwards": False}
        if _moves(event, edit):
            values |= self._span(edit.start, edit.end, version.entry.start)
        return list((versions | {instance: version.with_values(values)}).values())

    def all(self, event: Event, edit: Edit) -> list[Version]:
        """Change a series as `event`, one of its occurrences, is to change.

        An occurrence keeps a time, title or place that it had been given on its own, unless it is `event`.
        """
        master = self._series.master
        if master is None and not edit.cancelled:
            raise InputError(f"Only some dates of {event.title!r} are in the calendar, and not its series.")
        versions = dict(self._versions)
        if master and _moves(event, edit):
            versions = self._moved(master, event, edit)
        for instance, version in versions.items():
            values = _worded(version.entry, event, edit)
            if master and instance not in (None, instance_of(event)):
                own = [n for n in ("title", "location") if getattr(version.entry, n) != getattr(master, n)]
                values = {name: value for name, value in values.items() if name not in own}
            versions[instance] = version.with_values(values)
        return list(versions.values())

    def _detached(self, event: Event) -> Version:
        """An entry of its own for an occurrence that so far only a rule gives."""
        master, instance = self._series.master, event.recurrence_id
        assert master and instance  # any other occurrence has an entry
        onward = [at for at, change in self._series.changes.items() if change.onwards and at < instance]
        basis = self._series.changes[max(onward)] if onward else master
        values = {"replaces": self._moment(instance, master.start), "onwards": False}
        values |= dict.fromkeys(_REPEATING, ()) | self._span(event.start, event.end, basis.start)
        return Version(basis, basis).with_values(values)

    def _handed_on(self, event: Event) -> dict[datetime | None, Version]:
        """A change of this and all later instances goes on holding for the later ones."""
        later = self._series.occurrences(event.start, event.start + _NEXT_INSTANCE_WITHIN)
        for occurrence in later:
            instance = instance_of(occurrence)
            if instance not in self._versions and occurrence.start > event.start:
                return {instance: self._detached(occurrence).with_values({"onwards": True})}
        return {}

    def _moved(self, master: Entry, event: Event, edit: Edit) -> dict[datetime | None, Version]:
        if master.periods or master.excluding_rules:
            raise InputError(
                f"The dates of {event.title!r} follow no one rule, so they can only move one by one."
            )
        target = self._span(edit.start, edit.end, master.start)["start"]
        old = self._moment(event.recurrence_id or event.start, master.start).wall
        if edit.start.timestamp() == event.start.timestamp():  # only the length changes
            target = master.start.model_copy(update={"wall": old})
        rules, relocations = [], []
        for rule in master.rules:
            rewritten, relocate = moved_rule(rule, old, target.wall)
            rules.append(rewritten)
            relocations.append(relocate)
        days: Relocate = next(iter(relocations), lambda day: day + (target.wall.date() - old.date()))
        unchanged = EventSeries([master.model_copy(update={"excluded": ()})], self._zone, ())
        hours = datetime.combine(old.date(), target.wall.time()) - old

        def shifted(instance: datetime) -> Moment:
            wall = self._moment(instance, master.start).wall
            return target.model_copy(
                update={"wall": datetime.combine(days(wall.date()), wall.time()) + hours}
            )

        def exception(instance: datetime) -> Moment:
            """One that names no date of the rule stays, since it could land on one."""
            starts = unchanged.occurrences(instance, instance + timedelta(seconds=1))
            named = any(instance_of(found) == instance for found in starts)
            return shifted(instance) if named else self._moment(instance, master.start)

        def span(start: Moment) -> dict[str, Moment]:
            begins = start.at(self._zone)
            if start.whole_day:
                return self._span(begins, begins + (edit.end.date() - edit.start.date()), start)
            return self._span(begins, begins.astimezone(UTC) + _length(edit.start, edit.end), start)

        first = shifted(master.start.at(self._zone))
        values: dict[str, Any] = {
            "rules": tuple(self._ending(rule, master, days, hours, first) for rule in rules),
            "added": tuple(shifted(self._series.instance(moment)) for moment in master.added),
            "excluded": tuple(exception(self._series.instance(moment)) for moment in master.excluded),
        }
        versions: dict[datetime | None, Version] = {
            None: Version(master, master).with_values(values | span(first))
        }
        for instance, change in self._series.changes.items():
            values = {"replaces": exception(instance)}
            if instance == instance_of(event):
                values |= self._span(edit.start, edit.end, change.start)
            elif change.start.at(self._zone).timestamp() == instance.timestamp():
                values |= span(shifted(instance))
            versions[instance] = Version(change, change).with_values(values)
        return versions

    def _ending(self, rule: str, master: Entry, days: Relocate, hours: timedelta, first: Moment) -> str:
        """The moved rule, with an UNTIL that leaves it as many instances as it had."""
        zone = master.start.at(self._zone).tzinfo or self._zone
        until = last_day(rule, zone)
        if until is None or until.year > 9000:
            return rule
        unchanged = EventSeries([master.model_copy(update={"added": (), "excluded": ()})], self._zone, ())
        limit = until.replace(tzinfo=zone) + timedelta(seconds=1)
        final = max(
            (e.start for e in unchanged.occurrences(limit - _NEXT_INSTANCE_WITHIN, limit)), default=limit
        )
        wall = self._moment(final, master.start).wall
        last = first.model_copy(update={"wall": datetime.combine(days(wall.date()), wall.time()) + hours})
        return ending(rule, until_value(last, self._zone))

    def _span(self, start: datetime, end: datetime, like: Moment) -> dict[str, Moment]:
        return span_like(start, end, like, self._zone)

    def _moment(self, at: datetime, like: Moment) -> Moment:
        return moment_like(at, like, self._zone)


def without_cancelled(versions: list[Version]) -> list[Version]:
    """As a server keeps a series: an instance that is called off becomes an excluded date. Empty if none is left."""
    called_off = [v.entry for v in versions if v.entry.cancelled and not (v.basis and v.basis.cancelled)]
    kept = [version for version in versions if version.entry not in called_off]
    if any(entry.replaces is None for entry in called_off):
        return []
    if called_off and kept and kept[0].entry.replaces is None:
        excluded = (*kept[0].entry.excluded, *(entry.replaces for entry in called_off))
        kept[0] = kept[0].with_values({"excluded": excluded})
    return kept


def instance_of(event: Event) -> datetime | None:
    return event.recurrence_id.astimezone(UTC) if event.recurrence_id else None


def moment_like(at: datetime, like: Moment, local: tzinfo) -> Moment:
    """A time in the zone and the form of another."""
    wall = at.astimezone(UTC).astimezone(like.at(local).tzinfo).replace(tzinfo=None, microsecond=0)
    return like.model_copy(update={"wall": wall})


def span_like(start: datetime, end: datetime, like: Moment, local: tzinfo) -> dict[str, Moment]:
    """An entry's `start` and `end`. Whole days stay so only from midnight to midnight."""
    if like.whole_day and any(at.astimezone(local).time() != time() for at in (start, end)):
        like = Moment(wall=like.wall, zone=getattr(local, "key", "UTC"))
    moments = {"start": moment_like(start, like, local), "end": moment_like(end, like, local)}
    if any(moment.wall.fold for moment in moments.values()):
        # A wall time cannot name the second of the two hours that share it when the clocks go back.
        return span_like(start, end, Moment(wall=like.wall, zone="UTC"), local)
    return moments


def until_value(last: Moment, local: tzinfo) -> datetime | date:
    """The form that UNTIL must have in a series whose start is written like `last`."""
    if last.whole_day:
        return last.wall.date()
    return last.at(local) if last.zone else last.wall


def _worded(entry: Entry, event: Event, edit: Edit) -> dict[str, Any]:
    """The new values of an entry, other than its times."""
    wanted = {"title": edit.title, "location": edit.location, "cancelled": edit.cancelled or None}
    values: dict[str, Any] = {name: value for name, value in wanted.items() if value is not None}
    if edit.attendees is not None:
        # Only the difference is applied, since other instances may have guests of their own.
        before, after = ({a.email for a in guests} for guests in (event.attendees, edit.attendees))
        kept = {a.email: a for a in entry.attendees if a.email not in before - after}
        added = {a.email: a for a in edit.attendees if a.email not in before and a.email not in kept}
        values["attendees"] = tuple((kept | added).values())
    return values


def _moves(event: Event, edit: Edit) -> bool:
    return (edit.start.timestamp(), edit.end.timestamp()) != (event.start.timestamp(), event.end.timestamp())


def _length(start: datetime, end: datetime) -> timedelta:
    return end.astimezone(UTC) - start.astimezone(UTC)
