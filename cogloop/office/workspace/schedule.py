"""From calendar entries to the occurrences in a range of time."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta, tzinfo
from heapq import merge
from threading import Lock

from cogloop.office.entities import Event
from cogloop.office.readers.calendars import Entry, Moment
from cogloop.office.readers.rules import TooManyDates, follow

_INHERITED = ("title", "location", "description", "organiser", "attendees")
_FOLLOW_AGAIN_AFTER = timedelta(days=3 * 365)
_following = Lock()


class EventSeries:
    """The newest version of an event, and of each of its changed instances."""

    def __init__(self, versions: list[Entry], zone: tzinfo, user: Iterable[str]) -> None:
        self._zone, self._user = zone, set(user)
        versions = sorted(versions, key=lambda entry: (entry.sequence, entry.stamp, entry.cancelled))
        self.versions = versions
        self.sequence = versions[-1].sequence
        self.master = next((entry for entry in reversed(versions) if entry.replaces is None), None)
        self.changes = {self.instance(e.replaces): self._filled(e) for e in versions if e.replaces}
        self._walls: list[datetime] = []
        self._later: Iterator[datetime] | None = None
        self._since = versions[0].start.wall
        self.changes = {at: change for at, change in self.changes.items() if not self._is_stale(at, change)}

    @property
    def repeats(self) -> bool:
        return self.master is None or bool(self.master.rules or self.master.added)

    def occurrences(self, start: datetime, end: datetime) -> Iterator[Event]:
        if self.master and not self.repeats and not self.changes:  # most of a calendar, and cheap to rule out
            days = self.master.start.wall.toordinal(), self.master.end.wall.toordinal()
            if days[0] > end.toordinal() + 2 or max(days) < start.toordinal() - 2:
                return
        for entry, begins, instance in self._candidates(start, end):
            if entry.start.zone == entry.end.zone and (entry.start.whole_day or not entry.start.zone):
                ends = begins + (entry.end.wall - entry.start.wall)
            else:
                length = entry.end.at(self._zone).timestamp() - entry.start.at(self._zone).timestamp()
                ends = begins.astimezone(UTC) + timedelta(seconds=length)
            ends = max(ends, begins)
            if begins < end and (ends > start or begins >= start):
                yield self._event(entry, begins, ends, instance)

    def _is_stale(self, instance: datetime, change: Entry) -> bool:
        """Whether a newer version of the series no longer has the instance that was changed."""
        master = self.master
        if master is None or (master.sequence, master.stamp) <= (change.sequence, change.stamp):
            return False
        if instance in map(self.instance, master.excluded):
            # Some programs exclude every instance that they also write out, in the same file.
            return master.sequence > change.sequence or master.source != change.source
        try:
            starts = self._starts(master, instance, instance, timedelta(days=2))
            return instance.timestamp() not in (start.timestamp() for start in starts)
        except TooManyDates:
            return False

    def _candidates(
        self, start: datetime, end: datetime
    ) -> Iterator[tuple[Entry, datetime, datetime | None]]:
        master = self.master
        excluded = {self.instance(moment) for moment in master.excluded} if master else set()
        for instance, change in self.changes.items():
            yield change, change.start.at(self._zone), instance
        if master is None:
            return
        onward = sorted((instance, c) for instance, c in self.changes.items() if c.onwards)
        shifts = [abs(c.start.at(self._zone) - instance) for instance, c in onward]
        reach = (
            max(shifts, default=timedelta()) + abs(master.end.wall - master.start.wall) + timedelta(days=2)
        )
        periods = {self.instance(first): (first, last) for first, last in master.periods}
        for instance, (first_moment, last_moment) in periods.items():
            if instance not in excluded and instance not in self.changes:
                yield (
                    master.model_copy(update={"start": first_moment, "end": last_moment}),
                    instance,
                    instance,
                )
        for begins in self._starts(master, start, end, reach):
            instance = begins.astimezone(UTC)
            if instance in excluded or instance in self.changes or instance in periods:
                continue
            first, change = next(((i, c) for i, c in reversed(onward) if i < instance), (None, master))
            if first:
                zone = begins.tzinfo
                begins += change.start.at(self._zone).astimezone(zone) - first.astimezone(zone)
            yield change, begins, instance if self.repeats else None

    def _starts(self, master: Entry, start: datetime, end: datetime, reach: timedelta) -> list[datetime]:
        """Rules are followed from the earliest time that was asked about, and only as far as was asked for."""
        zone = master.start.at(self._zone).tzinfo or self._zone
        low, high = start.replace(tzinfo=None), end.replace(tzinfo=None)
        with _following:
            since = max(low, master.start.wall + reach) - reach
            if self._later is None or not timedelta() <= since - self._since < _FOLLOW_AGAIN_AFTER:
                self._since, self._walls = since, []
                added = (
                    self.instance(moment).astimezone(zone).replace(tzinfo=None) for moment in master.added
                )
                repeats = (follow(rule, master.start.wall, zone, since) for rule in master.rules)
                gaps = (follow(rule, master.start.wall, zone, since) for rule in master.excluding_rules)
                self._later = _without(merge(sorted([master.start.wall, *added]), *repeats), merge(*gaps))
            walls = self._walls
            try:
                while (not walls or walls[-1] - high < reach) and (wall := next(self._later, None)):
                    walls.append(wall)
            except TooManyDates as error:
                self._later = None  # an iterator that has raised would seem to have no more dates
                raise TooManyDates(
                    f"I cannot tell what is on the calendar: “{master.title}” in {master.source} {error}."
                ) from None
        first = bisect(walls, False, key=lambda wall: low - wall < reach)
        last = bisect(walls, False, key=lambda wall: wall - high >= reach)
        return [wall.replace(tzinfo=zone) for wall in dict.fromkeys(walls[first:last])]

    def instance(self, moment: Moment) -> datetime:
        """The instance that a date means, though programs write it in another form than the series' start."""
        master = self.master
        if master is None:
            return moment.at(self._zone).astimezone(UTC)
        wall, zone = moment.wall, moment.zone or master.start.zone
        if master.start.whole_day:
            late = moment.zone == "UTC" and wall.hour >= 12
            wall, zone = wall.replace(hour=0, minute=0, second=0) + timedelta(days=late), ""
        elif moment.whole_day or (
            self._marks_day(moment, master) and master.start.wall.time() != wall.time()
        ):
            wall, zone = datetime.combine(wall.date(), master.start.wall.time()), master.start.zone
        return Moment(wall=wall, zone=zone).at(self._zone).astimezone(UTC)

    @staticmethod
    def _marks_day(moment: Moment, master: Entry) -> bool:
        """Exchange names an instance by the midnight of its day."""
        hourly = any("HOUR" in rule or "MINUTELY" in rule for rule in master.rules)
        return moment.zone in ("", master.start.zone) and not (
            moment.wall.hour or moment.wall.minute or hourly
        )

    def _filled(self, change: Entry) -> Entry:
        """Outlook writes only what changed in an instance."""
        if self.master is None:
            return change
        missing = {name: getattr(self.master, name) for name in _INHERITED if not getattr(change, name)}
        if change.end == change.start:
            length = self.master.end.at(self._zone) - self.master.start.at(self._zone)
            missing["end"] = change.start.model_copy(update={"wall": change.start.wall + length})
        return change.model_copy(update=missing)

    def _event(self, entry: Entry, begins: datetime, ends: datetime, instance: datetime | None) -> Event:
        declined = not self._user.isdisjoint(entry.declined)
        return Event(
            uid=entry.uid,
            title=entry.title,
            start=begins.astimezone(self._zone),
            end=ends.astimezone(self._zone),
            all_day=entry.start.whole_day,
            location=entry.location,
            description=entry.description,
            organiser=entry.organiser,
            attendees=entry.attendees,
            recurrence_id=instance.astimezone(self._zone) if instance else None,
            cancelled=entry.cancelled or bool(self.master and self.master.cancelled),
            declined=declined,
            busy=entry.busy and not declined,
            source=entry.source,
        )


def _without(dates: Iterator[datetime], excluded: Iterator[datetime]) -> Iterator[datetime]:
    """Both are in order."""
    gap = next(excluded, None)
    for date in dates:
        while gap is not None and gap < date:
            gap = next(excluded, None)
        if date != gap:
            yield date


def all_series(entries: Iterable[Entry], zone: tzinfo, user: Iterable[str]) -> dict[str, EventSeries]:
    versions: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        versions[entry.uid].append(entry)
    return {uid: EventSeries(entries, zone, user) for uid, entries in versions.items()}
