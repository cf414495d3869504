"""Things, times and lists as the user reads them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Any

from cogloop.language.phrases import Phrases
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.passages import bare_subject
from cogloop.office.answers.records import Period, Records
from cogloop.office.answers.words import DATA
from cogloop.office.entities import Address, Document, Event, Mail, Note, Person, Project, Slot
from cogloop.skills.signals import Declined, Reply, Unclear

PHRASES = Phrases(DATA / "phrases.yaml")
SHORT, LONG = 640, 2200
"""The characters of an answer, and of a digest."""
BRIEF = SHORT // 2 + 20
"""Those of an answer that shares its reply with others."""


Journal = Callable[..., None]
"""`note(kind, **data)` adds an event to a run's journal."""


def unrecorded(kind: str, **data: Any) -> None:
    """The journal of a call that is part of no run."""


def clip(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


@dataclass(frozen=True)
class Wording:
    records: Records
    language: str
    note: Journal = unrecorded
    room: int = SHORT
    """The characters that an answer may take."""

    def __call__(self, key: str, /, **values: Any) -> str:
        return PHRASES(self.language, key, **values)

    def join(self, parts: Iterable[str], separator: str = "comma") -> str:
        return self(separator).join(part for part in parts if part)

    def aside(self, text: str, aside: str) -> str:
        return self("aside", text=text, aside=aside) if aside else text

    def date(self, moment: datetime) -> str:
        day = self._local(moment)
        shape = "date" if day.year == self.records.now().year else "date_with_year"
        name = self("months").split()[day.month - 1]
        return self(shape, year=day.year, month=day.month, day=day.day, month_name=name)

    def day(self, moment: datetime) -> str:
        return self(
            "day", weekday=self("weekdays").split()[self._local(moment).weekday()], date=self.date(moment)
        )

    def clock(self, start: datetime, end: datetime) -> str:
        return "–".join(f"{self._local(moment):%H:%M}" for moment in dict.fromkeys((start, end)))

    def span(self, start: datetime, end: datetime) -> str:
        start, end = self._local(start), self._local(end)
        last = max(start, end - timedelta(seconds=1))
        if start.time() == end.time() == time() and end > start:
            days = dict.fromkeys((self.day(start), self.day(last)))
            return (
                self("range", first=self.day(start), last=self.day(last))
                if len(days) > 1
                else self.day(start)
            )
        if start.date() == last.date():
            return self("moment", day=self.day(start), clock=self.clock(start, end))
        return self("range", first=self.span(start, start), last=self.span(end, end))

    def period(self, period: Period) -> str:
        if period.since and period.until:
            return self.span(period.since, period.until)
        if period.since:
            return self("since", first=self.day(period.since))
        return self("until", last=self.day(period.until)) if period.until else ""

    def length(self, length: timedelta) -> str:
        minutes = round(length.total_seconds() / 60)
        if minutes > 24 * 60 and not minutes % (24 * 60):
            return self("days", count=length.days)
        if minutes <= 60:
            return self("hour") if minutes == 60 else self("minutes", count=minutes)
        return self.aside(self("hours", count=round(minutes / 60, 2)), self("minutes", count=minutes))

    def names(self, addresses: Iterable[Address]) -> str:
        return self.join(dict.fromkeys(person.name for person in self.records.people.others(addresses)))

    def event(self, event: Event, *, full: bool = False) -> str:
        parts = [self.span(event.start, event.end), self("all_day") * event.all_day, clip(event.location, 80)]
        parts.append(self.repeats(event.rule))
        if full and (names := self.names([*event.attendees[:8], *filter(None, [event.organiser])])):
            parts.append(self("with", names=names))
        title = self.aside(
            clip(event.title, 100),
            self("cancelled") if event.cancelled else self("declined") * event.declined,
        )
        return self("labelled", label=title, text=self.join(parts, "pause"))

    def repeats(self, rule: str) -> str:
        """An iCalendar rule in words, such as "repeats every 2 weeks (Monday)". Empty for no rule."""
        parts = dict(part.partition("=")[::2] for part in rule.split(";"))
        if parts.get("FREQ") not in ("DAILY", "WEEKLY", "MONTHLY", "YEARLY"):
            return rule
        count, unit = parts.get("INTERVAL", "1"), parts["FREQ"].lower()
        every = self(f"repeats_{unit}") if count == "1" else self(f"repeats_n_{unit}", count=count)
        names = dict(zip("MO TU WE TH FR SA SU".split(), self("weekdays").split(), strict=True))
        details = [names.get(day, day) for day in parts.get("BYDAY", "").split(",")]
        if last := parts.get("UNTIL", "")[:8]:
            details.append(self("repeats_until", last=f"{last[:4]}-{last[4:6]}-{last[6:]}"))
        return self.aside(every, self.join(details))

    def mail(self, mail: Mail) -> str:
        subject, date = clip(bare_subject(mail), 70), self.date(mail.at)
        if mail.outgoing:
            return self("mail_out", to=self.names(mail.to[:3]) or self("you"), subject=subject, date=date)
        return self("mail_in", sender=clip(self.names([mail.sender]), 50), subject=subject, date=date)

    def describe(self, value: object) -> str:
        match value:
            case Person():
                role = self.join((value.title, value.organisation), "pause")
                return self.aside(value.name, role or (value.email if value.email != value.name else ""))
            case Mail():
                return self.aside(self.mail(value), self("suspicious") * bool(hidden_orders(value)))
            case Event():
                return self.event(value)
            case Document():
                return value.name
            case Project():
                return self.aside(value.name, max(value.aliases, key=len, default=""))
            case Slot():
                return self.span(value.start, value.end)
            case Note():
                return self("note", date=self.date(value.at), text=value.text)
            case datetime():
                return self.span(value, value)
        return str(value)

    def listing(self, lines: Sequence[str], room: int = 0) -> str:
        """As many lines as there is room for, and the number of the rest."""
        kept: list[str] = []
        room = room or self.room
        for line in lines:
            if kept and sum(map(len, kept)) + 3 * len(kept) + len(line) > room - 20:
                return "\n".join([*kept, self("more", count=len(lines) - len(kept))])
            kept.append(f"- {clip(line, room - 30)}")
        return "\n".join(kept)

    def quotation(self, text: str, item: object) -> str:
        if isinstance(item, Note):
            return self.describe(item)
        source = self.mail(item) if isinstance(item, Mail) else self.describe(item)
        return self("quotation", text=text, source=source)

    def reply(self, parts: Iterable[str], items: Iterable[Any] = (), *, about: Iterable[Any] = ()) -> Reply:
        """Cites the items, warns of any orders in them, and keeps them and their people for pronouns."""
        items = list(items)
        warnings = [self.warning(item) for item in items if hidden_orders(item)][:2]
        text = "\n".join(filter(None, [*parts, *warnings]))
        sources = dict.fromkeys(item.source for item in items if getattr(item, "source", ""))
        lead = [person for item in items[:1] for person in self._people(item)]
        named = [*about, *items[:1], *lead, *items[1:]]
        return Reply(text, tuple(sources), tuple(x for at, x in enumerate(named[:20]) if x not in named[:at]))

    def warning(self, item: Mail | Event | Document) -> str:
        source = self.mail(item) if isinstance(item, Mail) else clip(item.title, 60)
        return self("order", source=source, order=clip(hidden_orders(item)[0], 150))

    def one(self, options: Sequence[Any], parameter: str, missing: str) -> Any:
        """The only option. With several it asks, and with none it declines."""
        if not options:
            raise Declined(missing)
        if len(options) == 1:
            return options[0]
        lines = [self.describe(option) for option in options[:8]]
        if len(lines) == 2 and sum(map(len, lines)) < 160:
            raise Unclear(self("which", options=self.join(lines, "or")), parameter, options)
        numbered = "\n".join(
            f"{number}. {clip(line, 600 // len(lines))}" for number, line in enumerate(lines, 1)
        )
        raise Unclear(self("which_of_many", options=numbered), parameter, options[:8])

    def _people(self, item: object) -> list[Person]:
        addresses: Sequence[Address] = ()
        if isinstance(item, Mail):
            addresses = item.to if item.outgoing else [item.sender]
        elif isinstance(item, Event):
            addresses = item.attendees
        return self.records.people.others(addresses[:8])

    def _local(self, moment: datetime) -> datetime:
        return moment.astimezone(self.records.workspace.zone)
