"""The tools as typed skills. Their searches match loosely, so each result is checked against what was asked."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from string import digits
from typing import Any, TypeVar

from benchmarks.workbench import paging
from benchmarks.workbench.things import (
    Board,
    Chart,
    Colleague,
    Customer,
    Event,
    Mail,
    Metric,
    Product,
    Reading,
    Source,
    Stage,
    Status,
    Task,
    Visit,
)
from benchmarks.workbench.tools import SOURCES, Tools
from cogloop import Context, Declined

T = TypeVar("T")
Moment = datetime | None
DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)
OPENS, CLOSES = time(9), time(18)
USUAL_LENGTH = 30 * MINUTE


def _text(value: Any) -> str:
    if isinstance(value, Colleague):
        return value.address
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    return "" if value is None else str(value // MINUTE if isinstance(value, timedelta) else value)


def _days(since: Moment, until: Moment) -> tuple[str, str]:
    """The tools take a first and a last day."""
    return _text(since and since.date()), _text(until and (until - timedelta.resolution).date())


def _within(moment: datetime, since: Moment, until: Moment) -> bool:
    return (since is None or since <= moment) and (until is None or moment < until)


def _checked(result: str) -> str:
    if result.startswith("Error"):
        raise Declined(result)
    return result


def _named(items: Sequence[T], name: str, of: Callable[[T], str]) -> list[T]:
    """Those with just this name if there are any, else those that hold it, or its words. A number is an id."""

    def plain(text: str) -> str:
        return " ".join(re.findall(r"\w+", text.casefold()))

    if name.isdecimal():
        return [item for item in items if getattr(item, "id", "") == name.zfill(8)]
    exact = [item for item in items if plain(of(item)) == plain(name)]
    holding = exact or [item for item in items if f" {plain(name)}" in f" {plain(of(item))}"]
    return holding or [item for item in items if set(plain(name).split()) <= set(plain(of(item)).split())]


def _longest_word(name: str) -> str:
    return max(re.findall(r"[^\W\d]+", name), key=len, default="")


def _update(tool: Callable[[str, str, str], str], item_id: str, **changes: Any) -> str:
    results = [
        _checked(tool(item_id, field, _text(value))) for field, value in changes.items() if value is not None
    ]
    return " ".join(results)


class Skills:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools

    def names(self, request: str) -> list[str]:
        """Everybody's first name, surname and full name, from the company directory."""
        full = [address.partition("@")[0].split(".") for address in paging.addresses(self._tools)]
        return [name for parts in full for name in (*parts, " ".join(parts))]

    def find_colleagues(self, name: str = "") -> list[Colleague]:
        """The people with a name or an address."""
        if "@" in name:
            return [Colleague(address=name.lower())]
        parts = name.lower().split()
        found = self._tools.company_directory.find_email_address(re.escape(parts[0]) if parts else "@")
        return [Colleague(address=a) for a in found if set(parts) <= set(a.partition("@")[0].split("."))]

    def find_mail(
        self, subject: str = "", sender: Colleague | None = None, since: Moment = None, until: Moment = None
    ) -> list[Mail]:
        """Mail in the inbox, newest first. With no such subject, mail whose text holds those words."""
        rows = paging.emails(self._tools, f"{subject.strip(digits)} {_text(sender)}", *_days(since, until))
        found = [
            Mail(
                id=row["email_id"],
                sender=Colleague(address=row["sender/recipient"]),
                subject=row["subject"],
                at=datetime.fromisoformat(row["sent_datetime"]).replace(tzinfo=UTC),
                body=row["body"],
            )
            for row in rows
            if row["inbox/outbox"] == "inbox"
        ]
        found = [mail for mail in found if sender in (None, mail.sender) and _within(mail.at, since, until)]
        return _named(found, subject, lambda mail: mail.subject) or _named(
            found, subject, lambda mail: mail.body
        )

    def send_mail(self, recipient: Colleague, subject: str, body: str) -> str:
        """Send a new mail."""
        return _checked(self._tools.email.send_email(recipient.address, subject, body))

    def forward_mail(self, mail: Mail, recipient: Colleague) -> str:
        """Forward a mail."""
        return _checked(self._tools.email.forward_email(mail.id, recipient.address))

    def reply_to_mail(self, mail: Mail, body: str) -> str:
        """Reply to a mail."""
        return _checked(self._tools.email.reply_email(mail.id, body))

    def delete_mail(self, mail: Mail) -> str:
        """Delete a mail."""
        return _checked(self._tools.email.delete_email(mail.id))

    def find_events(
        self, name: str = "", participant: Colleague | None = None, since: Moment = None, until: Moment = None
    ) -> list[Event]:
        """The events that start in a period, in order of time."""
        rows = paging.events(
            self._tools, _text(participant) or _longest_word(name), _text(since), _text(until)
        )
        found = [
            Event(
                id=row["event_id"],
                name=row["event_name"],
                participant=Colleague(address=row["participant_email"]),
                start=datetime.fromisoformat(row["event_start"]).replace(tzinfo=UTC),
                duration=int(row["duration"]) * MINUTE,
            )
            for row in rows
        ]
        found = [e for e in found if participant in (None, e.participant) and _within(e.start, since, until)]
        return _named(found, name, lambda event: event.name)

    def is_free(self, since: datetime, until: Moment = None) -> bool:
        """Whether no event overlaps a moment or a period."""
        events = self.find_events(since=since - DAY, until=until or since + MINUTE)
        return all(event.start + event.duration <= since for event in events)

    def _free_slot(self, since: datetime, until: datetime, duration: timedelta) -> datetime:
        start = since
        busy = self.find_events(since=since - DAY, until=until)
        while start + duration <= until:
            opens, closes = (datetime.combine(start.date(), hour, UTC) for hour in (OPENS, CLOSES))
            ends = [
                e.start + e.duration
                for e in busy
                if e.start < start + duration and start < e.start + e.duration
            ]
            if start < opens or start + duration > closes:
                start = opens if start < opens else opens + DAY
            elif ends:
                start = max(ends)
            else:
                return start
        raise Declined("There is no free slot that long in that period.")

    def _start(
        self, now: datetime, start: Moment, since: Moment, until: Moment, duration: timedelta, earliest: bool
    ) -> datetime:
        if start is None and not earliest:
            raise Declined("Say at what time, or that it should be the first free slot.")
        since = max(since or now, now)
        start = start or self._free_slot(since, until or since + 30 * DAY, duration)
        if start.time() < OPENS or start + duration > datetime.combine(start.date(), CLOSES, UTC):
            raise Declined("Meetings must not start before 9am or end after 6pm.")
        return start

    def book_event(
        self,
        context: Context,
        name: str,
        participant: Colleague,
        duration: timedelta = USUAL_LENGTH,
        start: Moment = None,
        since: Moment = None,
        until: Moment = None,
        earliest: bool = False,
    ) -> str:
        """Book a meeting at a time, or in the first free slot of a period."""
        start = self._start(context.clock.now(), start, since, until, duration, earliest)
        return _checked(
            self._tools.calendar.create_event(name, participant.address, _text(start), _text(duration))
        )

    def move_event(
        self,
        context: Context,
        event: Event,
        day: date | None = None,
        at: time | None = None,
        shift: timedelta = timedelta(),
        earliest: bool = False,
    ) -> str:
        """Give an event another start. What is not given stays as it is."""
        start = datetime.combine(day or event.start.date(), at or event.start.time(), UTC) + shift
        if earliest:
            midnight = start.replace(hour=0, minute=0)
            start = self._start(context.clock.now(), None, midnight, midnight + DAY, event.duration, earliest)
        return _update(self._tools.calendar.update_event, event.id, event_start=start)

    def update_event(
        self,
        event: Event,
        name: str | None = None,
        participant: Colleague | None = None,
        duration: timedelta | None = None,
    ) -> str:
        """Change an event's name, participant or length."""
        tool = self._tools.calendar.update_event
        return _update(tool, event.id, event_name=name, participant_email=participant, duration=duration)

    def lengthen_event(self, event: Event, by: timedelta) -> str:
        """Make an event longer or shorter."""
        if event.duration + by <= timedelta():
            raise Declined("That would leave no time at all.")
        return self.update_event(event, duration=event.duration + by)

    def delete_event(self, event: Event) -> str:
        """Cancel an event."""
        return _checked(self._tools.calendar.delete_event(event.id))

    def find_tasks(self, name: str = "", assignee: Colleague | None = None) -> list[Task]:
        """Tasks on every board."""
        rows = self._tools.project_management.search_tasks(
            _longest_word(name) or ".", re.escape(_text(assignee))
        )
        found = [
            Task.model_validate(
                {
                    "id": row["task_id"],
                    "name": row["task_name"],
                    "assignee": {"address": row["assigned_to_email"]},
                }
                | {"stage": row["list_name"], "due": row["due_date"], "board": row["board"]}
            )
            for row in ([] if isinstance(rows, str) else rows)
        ]
        return _named(
            [task for task in found if assignee in (None, task.assignee)], name, lambda task: task.name
        )

    def create_task(
        self, name: str, assignee: Colleague, due: date, board: Board, stage: Stage = "Backlog"
    ) -> str:
        """Add a task to a board."""
        return _checked(
            self._tools.project_management.create_task(name, assignee.address, stage, str(due), board)
        )

    def update_task(
        self,
        task: Task,
        name: str | None = None,
        assignee: Colleague | None = None,
        stage: Stage | None = None,
        due: date | None = None,
        board: Board | None = None,
    ) -> str:
        """Change a task."""
        changes = {"task_name": name, "assigned_to_email": assignee, "list_name": stage, "due_date": due}
        return _update(self._tools.project_management.update_task, task.id, **changes, board=board)

    def postpone_task(self, task: Task, by: timedelta) -> str:
        """Move a task's deadline."""
        return self.update_task(task, due=task.due + by)

    def delete_task(self, task: Task) -> str:
        """Delete a task."""
        return _checked(self._tools.project_management.delete_task(task.id))

    def find_customers(
        self,
        name: str = "",
        assignee: Colleague | None = None,
        status: Status | None = None,
        product: Product | None = None,
    ) -> list[Customer]:
        """Customers in the CRM."""
        filters = {
            "assigned_to_email": _text(assignee),
            "status": _text(status),
            "product_interest": _text(product),
        }
        found = [
            Customer.model_validate(
                {"id": row["customer_id"], "name": row["customer_name"], "status": row["status"]}
                | {
                    "assignee": {"address": row["assigned_to_email"]},
                    "product": row["product_interest"] or None,
                }
                | {"email": row["customer_email"], "phone": row["customer_phone"], "notes": row["notes"]}
                | {"last_contact": row["last_contact_date"] or None, "follow_up": row["follow_up_by"] or None}
            )
            for row in paging.customers(self._tools, "" if "@" in name else _longest_word(name), **filters)
        ]
        found = [customer for customer in found if assignee in (None, customer.assignee)]
        return _named(found, name, lambda customer: customer.email if "@" in name else customer.name)

    def customer_names(self, request: str) -> list[str]:
        """The customers whose full name is in a request."""
        pairs = "|".join(" ".join(pair) for pair in pairwise(re.findall(r"[^\W\d]+", request)))
        return [row["customer_name"] for row in paging.customers_named(self._tools, pairs)]

    def add_customer(
        self,
        name: str,
        assignee: Colleague,
        status: Status = "Lead",
        email: str | None = None,
        phone: str | None = None,
        last_contact: date | None = None,
        product: Product | None = None,
        notes: str | None = None,
        follow_up: date | None = None,
    ) -> str:
        """Add a customer to the CRM, with only the fields that were given."""
        given = _customer_fields(
            name, assignee, status, email, phone, last_contact, product, notes, follow_up
        )
        fields = {field: _text(value) for field, value in given.items() if value is not None}
        return _checked(self._tools.customer_relationship_manager.add_customer(**fields))

    def update_customer(
        self,
        customer: Customer,
        name: str | None = None,
        assignee: Colleague | None = None,
        status: Status | None = None,
        email: str | None = None,
        phone: str | None = None,
        last_contact: date | None = None,
        product: Product | None = None,
        notes: str | None = None,
        follow_up: date | None = None,
    ) -> str:
        """Change a customer's record."""
        changes = _customer_fields(
            name, assignee, status, email, phone, last_contact, product, notes, follow_up
        )
        return _update(self._tools.customer_relationship_manager.update_customer, customer.id, **changes)

    def delete_customer(self, customer: Customer) -> str:
        """Remove a customer from the CRM."""
        return _checked(self._tools.customer_relationship_manager.delete_customer(customer.id))

    def read_metric(self, metric: Metric, since: Moment = None, until: Moment = None) -> list[Reading]:
        """A figure of the website for each day that had visits."""
        analytics, days = self._tools.analytics, _days(since, until)
        counters: dict[str, Callable[[str, str], Any]] = {
            "total_visits": analytics.total_visits_count,
            "user_engaged": analytics.engaged_users_count,
            "session_duration_seconds": analytics.get_average_session_duration,
        }
        source = metric.removeprefix("visits_").replace("_", " ")
        by_day = (
            counters[metric](*days) if metric in counters else analytics.traffic_source_count(*days, source)
        )
        return [
            Reading(metric=metric, day=date.fromisoformat(day), value=value) for day, value in by_day.items()
        ]

    def find_sources(self, since: Moment = None, until: Moment = None) -> list[Source]:
        """The sources of traffic, with their visits in a period."""
        count, days = self._tools.analytics.traffic_source_count, _days(since, until)
        totals = {
            f"visits_{source.replace(' ', '_')}": sum(count(*days, source).values()) for source in SOURCES
        }
        return [
            Source.model_validate({"metric": metric, "visits": visits}) for metric, visits in totals.items()
        ]

    def find_visits(self, visitor: str) -> list[Visit]:
        """The visits of one visitor."""
        rows = self._tools.analytics.get_visitor_information_by_id(visitor)
        return [
            Visit.model_validate(
                {"visitor": visitor, "day": row["date_of_visit"], "page_views": row["page_views"]}
                | {
                    "seconds": row["session_duration_seconds"],
                    "source": row["traffic_source"],
                    "engaged": row["user_engaged"],
                }
            )
            for row in ([] if isinstance(rows, str) else rows)
        ]

    def plot(
        self,
        context: Context,
        metric: Metric | Source,
        since: datetime,
        until: Moment = None,
        chart: Chart = "line",
    ) -> str:
        """Plot a figure. Today is not over, so a plot ends yesterday at the latest."""
        today = context.clock.now().replace(hour=0, minute=0)
        first, last = _days(since, today if until is None or since < today < until <= today + DAY else until)
        name = metric.metric if isinstance(metric, Source) else metric
        return _checked(self._tools.analytics.create_plot(first, last, name, chart))


def _customer_fields(*values: Any) -> dict[str, Any]:
    names = ("customer_name", "assigned_to_email", "status", "customer_email", "customer_phone")
    return dict(
        zip((*names, "last_contact_date", "product_interest", "notes", "follow_up_by"), values, strict=True)
    )
