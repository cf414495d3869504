"""A small help desk, which shares no words with the office, to show that the grammar knows no domain."""

from datetime import UTC, date, datetime, timedelta
from typing import Literal

import pytest
from pydantic import BaseModel

from cogloop import Agent, Domain, Entity, SimulatedClock, skill

NOW = datetime(2026, 5, 13, 9, tzinfo=UTC)  # a Wednesday
State = Literal["open", "waiting", "closed"]
Gauge = Literal["calls", "delay"]
WORDS = {
    "entities": {
        "Clerk": {"nouns": "clerk, person"},
        "Ticket": {
            "nouns": "ticket, 工单",
            "owner": "clerk",
            "headless": True,
            "fields": {
                "clerk": {
                    "nouns": "owner",
                    "markers": "for, from, assigned to",
                    "after": "has, owns",
                    "verbs": "give, hand",
                },
                "state": {"nouns": "state", "values": {"closed": "关闭", "waiting": "等待"}},
                "due": {"nouns": "deadline", "markers": "due", "leans": "future"},
            },
            "terms": {"late, 逾期": "due before today and not closed"},
        },
        "Visit": {"owner": "clerk", "happens": "met", "fields": {"clerk": {"markers": "with"}}},
        "Reading": {"fields": {"gauge": {}}},
    },
    "actions": {
        "fix": {
            "skill": "change",
            "reports": "(Ana|Ben) fixed",
            "set": {"state": "closed"},
            "roles": {"ticket": {"bare": True}},
        },
        "page": {
            "verbs": "page",
            "roles": {"clerk": {"bare": True}, "text": {"free": True, "markers": "saying"}},
        },
    },
}


class Clerk(BaseModel):
    name: str


class Ticket(BaseModel):
    name: str
    clerk: Clerk
    state: State
    due: date


class Visit(BaseModel):
    name: str
    clerk: Clerk
    start: datetime


class Reading(BaseModel):
    gauge: Gauge
    day: date
    value: float


class Desk:
    """`done` lists the effects as short strings."""

    def __init__(self):
        self.clerks = ana, ben, *_ = [
            Clerk(name=name) for name in ("Ana Lind", "Ben Roy", "Cy Moss", "Cy Park")
        ]
        rows = [
            ("printer", ana, "open", 1),
            ("badge", ana, "waiting", 20),
            ("laptop", ben, "open", 2),
            ("chair", ana, "closed", 3),
        ]
        self.tickets = [Ticket(name=n, clerk=c, state=s, due=date(2026, 5, d)) for n, c, s, d in rows]
        rows = [("old", ana, 11, 10), ("early", ana, 15, 9), ("noon", ben, 15, 12), ("last", ana, 18, 9)]
        self.visits = [
            Visit(name=n, clerk=c, start=datetime(2026, 5, d, h, tzinfo=UTC)) for n, c, d, h in rows
        ]
        self.done, self.searches = [], []

    def find_clerks(self, name: str = "") -> list[Clerk]:
        return [
            clerk for clerk in self.clerks if set(name.lower().split()) <= set(clerk.name.lower().split())
        ]

    def find_tickets(self, clerk: Clerk | None = None) -> list[Ticket]:
        self.searches.append(clerk)
        return [ticket for ticket in self.tickets if clerk in (None, ticket.clerk)]

    def find_visits(self) -> list[Visit]:
        return self.visits

    def read(
        self, gauge: Gauge, since: datetime | None = None, until: datetime | None = None
    ) -> list[Reading]:
        values = {"calls": [20, 5, 8, 9, 7, 6, 6, 10, 15], "delay": [4] * 9}[gauge]
        days = [datetime(2026, 5, 4, tzinfo=UTC) + timedelta(days=n) for n in range(9)]
        kept = [(d, v) for d, v in zip(days, values) if (since or d) <= d and (until is None or d < until)]  # noqa: B905
        return [Reading(gauge=gauge, day=day.date(), value=value) for day, value in kept]

    def add(self, name: str, clerk: Clerk, due: date, state: State = "open") -> None:
        self.done.append(f"add {name} {clerk.name} {due} {state}")

    def change(
        self, ticket: Ticket, clerk: Clerk | None = None, state: State | None = None, due: date | None = None
    ) -> None:
        self.done.append(f"{ticket.name} to {clerk.name if clerk else state or due}")

    def drop(self, ticket: Ticket) -> None:
        self.done.append(f"drop {ticket.name}")

    def call_off(self, visit: Visit) -> None:
        self.done.append(f"drop {visit.name}")

    def page(self, clerk: Clerk, text: str = "") -> None:
        self.done.append(f"page {clerk.name} {text}".strip())

    def domain(self, vocabulary=WORDS):
        add, change, drop, call_off, page = (
            skill(f, effect=True) for f in (self.add, self.change, self.drop, self.call_off, self.page)
        )
        names = [part for clerk in self.clerks for part in (clerk.name, *clerk.name.split())]
        entities = [
            Entity(
                Clerk, skill(self.find_clerks), person=True, names=lambda text: names, lookup=self.find_clerks
            ),
            Entity(Ticket, skill(self.find_tickets), create=add, update=change, delete=drop),
            Entity(Visit, skill(self.find_visits), time="start", ahead=True, delete=call_off),
            Entity(Reading, skill(self.read), label="gauge", time="day", amount="value", averaged=["delay"]),
        ]
        return Domain("desk", entities=entities, skills=[page], vocabulary=vocabulary)

    def agent(self, **options):
        return Agent(domains=[self.domain()], clock=SimulatedClock(NOW), approve=lambda call: True, **options)


@pytest.fixture
def desk():
    return Desk()
