"""The things of this workplace, as typed models. The tools give and take only strings."""

from datetime import date, datetime, timedelta
from typing import Literal

from pydantic import BaseModel

Stage = Literal["Backlog", "In Progress", "In Review", "Completed"]
Board = Literal["Back end", "Front end", "Design"]
Status = Literal["Qualified", "Won", "Lost", "Lead", "Proposal"]
Product = Literal["Software", "Hardware", "Services", "Consulting", "Training"]
Chart = Literal["bar", "line", "scatter", "histogram"]
Metric = Literal[
    "total_visits",
    "session_duration_seconds",
    "user_engaged",
    "visits_direct",
    "visits_referral",
    "visits_search_engine",
    "visits_social_media",
]


class Colleague(BaseModel):
    address: str


class Mail(BaseModel):
    id: str
    sender: Colleague
    subject: str
    at: datetime
    body: str


class Event(BaseModel):
    id: str
    name: str
    participant: Colleague
    start: datetime
    duration: timedelta


class Task(BaseModel):
    id: str
    name: str
    assignee: Colleague
    stage: Stage
    due: date
    board: Board


class Customer(BaseModel):
    id: str
    name: str
    assignee: Colleague
    status: Status
    email: str = ""
    phone: str = ""
    last_contact: date | None = None
    product: Product | None = None
    follow_up: date | None = None
    notes: str = ""


class Reading(BaseModel):
    metric: Metric
    day: date
    value: float


class Source(BaseModel):
    """A source of traffic, with its visits in the period that was asked for."""

    metric: Literal["visits_direct", "visits_referral", "visits_search_engine", "visits_social_media"]
    visits: int


class Visit(BaseModel):
    visitor: str
    day: date
    page_views: int
    seconds: int
    source: str
    engaged: bool
