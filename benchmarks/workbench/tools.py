"""The 27 tools, with the originals' limits: five results at most, no paging, and errors as strings."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from inspect import signature
from typing import Concatenate, ParamSpec, TypeVar

from benchmarks.workbench import tables
from benchmarks.workbench.world import NOW, Row, World

LISTS = ("Backlog", "In Progress", "In Review", "Completed")
BOARDS = ("Back end", "Front end", "Design")
STATUSES = ("Qualified", "Won", "Lost", "Lead", "Proposal")
PRODUCTS = ("Software", "Hardware", "Services", "Consulting", "Training")
SOURCES = ("direct", "referral", "search engine", "social media")
PLOT_TYPES = ("bar", "line", "scatter", "histogram")
_BY_SOURCE = [f"visits_{source.replace(' ', '_')}" for source in SOURCES]
PLOT_VALUES = ("total_visits", "session_duration_seconds", "user_engaged", *_BY_SOURCE)

P = ParamSpec("P")
T = TypeVar("T", bound="Toolkit")


@dataclass(frozen=True)
class Call:
    toolkit: str
    tool: str
    arguments: dict[str, str]


class Toolkit:
    name = ""

    def __init__(self, world: World, writes: list[Call]) -> None:
        self._world = world
        self._writes = writes


def writes(tool: Callable[Concatenate[T, P], str]) -> Callable[Concatenate[T, P], str]:
    """Record each call, since the calls that write are the agent's answer."""

    @wraps(tool)
    def recorded(self: T, /, *arguments: P.args, **named: P.kwargs) -> str:
        given = signature(tool).bind(self, *arguments, **named).arguments
        strings = {name: str(value) for name, value in given.items() if name != "self" and value is not None}
        self._writes.append(Call(self.name, tool.__name__, strings))
        bare: Callable[..., str] = tool
        return bare(self, **strings)

    return recorded


class Calendar(Toolkit):
    name = "calendar"

    def get_event_information_by_id(self, event_id: str = "", field: str = "") -> Row | str:
        return tables.look_up(self._world.events, "event_id", event_id, field)

    def search_events(self, query: str = "", time_min: str = "", time_max: str = "") -> list[Row] | str:
        """The first five whose name or participant matches. Both bounds apply to the start."""
        first, last = (bound and str(datetime.fromisoformat(bound)) for bound in (time_min, time_max))
        match = re.compile(query, re.IGNORECASE).search
        rows = tables.between(self._world.events, "event_start", first, last)
        return (
            tables.page(r for r in rows if match(r["event_name"]) or match(r["participant_email"]))
            or "No events found."
        )

    @writes
    def create_event(
        self, event_name: str = "", participant_email: str = "", event_start: str = "", duration: str = ""
    ) -> str:
        row = {
            "event_name": event_name,
            "participant_email": participant_email,
            "event_start": event_start,
            "duration": duration,
        }
        return tables.missing(row) or tables.add(self._world.events, "event_id", row)

    @writes
    def update_event(self, event_id: str = "", field: str = "", new_value: str = "") -> str:
        return tables.update(self._world.events, "event_id", event_id, field, new_value)

    @writes
    def delete_event(self, event_id: str = "") -> str:
        return tables.delete(self._world.events, "event_id", event_id)


class Email(Toolkit):
    name = "email"

    def get_email_information_by_id(self, email_id: str = "", field: str = "") -> Row | str:
        return tables.look_up(self._world.emails, "email_id", email_id, field)

    def search_emails(self, query: str = "", date_min: str = "", date_max: str = "") -> list[Row] | str:
        """The newest five that hold every word in their subject, body or sender, within whole days."""
        words = query.lower().split()
        found = []
        for row in tables.between(
            self._world.emails, "sent_datetime", date_min[:10], date_max and f"{date_max[:10]} 24"
        ):
            text = f"{row['subject']} {row['body']} {row['sender/recipient']}".lower()
            if all(word in text for word in words):
                found.append(row)
        return (
            tables.page(sorted(found, key=lambda row: row["sent_datetime"], reverse=True))
            or "No emails found."
        )

    @writes
    def send_email(self, recipient: str = "", subject: str = "", body: str = "") -> str:
        return self._send(recipient, subject, body)

    @writes
    def forward_email(self, email_id: str = "", recipient: str = "") -> str:
        mail = tables.find(self._world.emails, "email_id", email_id)
        return (
            self._send(recipient, f"FW: {mail['subject']}", mail["body"])
            if mail
            else tables.unknown(email_id)
        )

    @writes
    def reply_email(self, email_id: str = "", body: str = "") -> str:
        mail = tables.find(self._world.emails, "email_id", email_id)
        return (
            self._send(mail["sender/recipient"], mail["subject"], body) if mail else tables.unknown(email_id)
        )

    @writes
    def delete_email(self, email_id: str = "") -> str:
        return tables.delete(self._world.emails, "email_id", email_id)

    def _send(self, recipient: str, subject: str, body: str) -> str:
        if "@" not in recipient or "." not in recipient:
            return f"Error: {recipient!r} is not an email address."
        row = {"sender/recipient": recipient, "subject": subject, "body": body}
        sent = {"inbox/outbox": "outbox", "sent_datetime": str(NOW)}
        return tables.missing(row) or tables.add(self._world.emails, "email_id", row | sent)


class Analytics(Toolkit):
    """Dates are inclusive, and a day without visits is absent."""

    name = "analytics"

    def get_visitor_information_by_id(self, visitor_id: str = "") -> list[Row] | str:
        return [dict(row) for row in self._world.visits if row["visitor_id"] == visitor_id] or tables.unknown(
            visitor_id
        )

    def total_visits_count(self, time_min: str = "", time_max: str = "") -> dict[str, int]:
        return {day: len(rows) for day, rows in self._by_day(time_min, time_max)}

    def engaged_users_count(self, time_min: str = "", time_max: str = "") -> dict[str, int]:
        days = self._by_day(time_min, time_max)
        return {day: sum(row["user_engaged"] == "True" for row in rows) for day, rows in days}

    def get_average_session_duration(self, time_min: str = "", time_max: str = "") -> dict[str, float]:
        days = self._by_day(time_min, time_max)
        return {
            day: sum(float(r["session_duration_seconds"]) for r in rows) / len(rows) for day, rows in days
        }

    def traffic_source_count(
        self, time_min: str = "", time_max: str = "", traffic_source: str = ""
    ) -> dict[str, int]:
        days = self._by_day(time_min, time_max)
        return {day: sum(traffic_source in ("", row["traffic_source"]) for row in rows) for day, rows in days}

    @writes
    def create_plot(
        self, time_min: str = "", time_max: str = "", value_to_plot: str = "", plot_type: str = ""
    ) -> str:
        error = tables.missing({"time_min": time_min, "time_max": time_max})
        if (
            error := error
            or tables.not_among(value_to_plot, PLOT_VALUES)
            or tables.not_among(plot_type, PLOT_TYPES)
        ):
            return error
        path = f"plots/{time_min}_{time_max}_{value_to_plot}_{plot_type}.png"
        self._world.plots.append({"file_path": path})
        return path

    def _by_day(self, first: str, last: str) -> list[tuple[str, list[Row]]]:
        days = defaultdict(list)
        for row in tables.between(self._world.visits, "date_of_visit", first, last):
            days[row["date_of_visit"]].append(row)
        return sorted(days.items())


class ProjectManagement(Toolkit):
    name = "project_management"

    def get_task_information_by_id(self, task_id: str = "", field: str = "") -> Row | str:
        return tables.look_up(self._world.tasks, "task_id", task_id, field)

    def search_tasks(
        self,
        task_name: str = "",
        assigned_to_email: str = "",
        list_name: str = "",
        due_date: str = "",
        board: str = "",
    ) -> list[Row] | str:
        """Every match, for once without a cap."""
        patterns = _task(task_name, assigned_to_email, list_name, due_date, board)
        if not any(patterns.values()):
            return "Error: give something to search for."
        return [dict(row) for row in tables.matching(self._world.tasks, patterns)]

    @writes
    def create_task(
        self,
        task_name: str = "",
        assigned_to_email: str = "",
        list_name: str = "",
        due_date: str = "",
        board: str = "",
    ) -> str:
        row = _task(task_name, assigned_to_email, list_name, due_date, board)
        return tables.missing(row) or self._refusal(row) or tables.add(self._world.tasks, "task_id", row)

    @writes
    def update_task(self, task_id: str = "", field: str = "", new_value: str = "") -> str:
        return self._refusal({field: new_value}) or tables.update(
            self._world.tasks, "task_id", task_id, field, new_value
        )

    @writes
    def delete_task(self, task_id: str = "") -> str:
        return tables.delete(self._world.tasks, "task_id", task_id)

    def _refusal(self, row: Row) -> str:
        assignee = row.get("assigned_to_email")
        if assignee and all(
            task["assigned_to_email"].lower() != assignee.lower() for task in self._world.tasks
        ):
            return f"Error: {assignee!r} is not on the team."
        return tables.not_among(row.get("list_name"), LISTS) or tables.not_among(row.get("board"), BOARDS)


class CustomerRelationshipManager(Toolkit):
    name = "customer_relationship_manager"

    def search_customers(
        self,
        customer_name: str = "",
        customer_email: str = "",
        product_interest: str = "",
        status: str = "",
        assigned_to_email: str = "",
        last_contact_date_min: str = "",
        last_contact_date_max: str = "",
        follow_up_by_min: str = "",
        follow_up_by_max: str = "",
    ) -> list[Row] | str:
        """The first five matches."""
        patterns = {
            "status": status,
            "assigned_to_email": assigned_to_email,
            "product_interest": product_interest,
            "customer_email": customer_email,
            "customer_name": customer_name,
        }
        if not any(
            (
                *patterns.values(),
                last_contact_date_min,
                last_contact_date_max,
                follow_up_by_min,
                follow_up_by_max,
            )
        ):
            return "Error: give something to search for."
        rows = tables.between(
            self._world.customers, "last_contact_date", last_contact_date_min, last_contact_date_max
        )
        return tables.page(
            tables.matching(
                tables.between(rows, "follow_up_by", follow_up_by_min, follow_up_by_max), patterns
            )
        )

    @writes
    def add_customer(
        self,
        customer_name: str = "",
        assigned_to_email: str = "",
        status: str = "",
        customer_email: str = "",
        customer_phone: str = "",
        last_contact_date: str = "",
        product_interest: str = "",
        notes: str = "",
        follow_up_by: str = "",
    ) -> str:
        required = {"customer_name": customer_name, "assigned_to_email": assigned_to_email, "status": status}
        optional = {
            "customer_email": customer_email,
            "customer_phone": customer_phone,
            "last_contact_date": last_contact_date,
            "product_interest": product_interest,
            "notes": notes,
            "follow_up_by": follow_up_by,
        }
        return tables.missing(required) or tables.add(
            self._world.customers, "customer_id", required | optional
        )

    @writes
    def update_customer(self, customer_id: str = "", field: str = "", new_value: str = "") -> str:
        allowed = {"status": STATUSES, "product_interest": PRODUCTS}.get(field, (new_value,))
        rows = self._world.customers
        return tables.not_among(new_value, allowed) or tables.update(
            rows, "customer_id", customer_id, field, new_value
        )

    @writes
    def delete_customer(self, customer_id: str = "") -> str:
        return tables.delete(self._world.customers, "customer_id", customer_id)


class CompanyDirectory(Toolkit):
    name = "company_directory"

    def find_email_address(self, name: str = "") -> list[str] | str:
        match = re.compile(name.lower()).search
        return tables.missing({"name": name}) or [
            address for address in self._world.addresses if match(address)
        ]


class Tools:
    """All that an agent may see of a world. `writes` lists the calls that tried to change it."""

    def __init__(self, world: World) -> None:
        self.writes: list[Call] = []
        self.calendar = Calendar(world, self.writes)
        self.email = Email(world, self.writes)
        self.analytics = Analytics(world, self.writes)
        self.project_management = ProjectManagement(world, self.writes)
        self.customer_relationship_manager = CustomerRelationshipManager(world, self.writes)
        self.company_directory = CompanyDirectory(world, self.writes)


def _task(*values: str) -> Row:
    return dict(
        zip(("task_name", "assigned_to_email", "list_name", "due_date", "board"), values, strict=True)
    )
