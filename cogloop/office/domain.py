"""The office as a domain: which skills find, make and change its things. Its words are in vocabulary/."""

import re
from datetime import datetime, timedelta
from pathlib import Path

from cogloop.language.domain import Domain, Entity
from cogloop.office.answers.schedule import WORK_ENDS, WORK_STARTS
from cogloop.office.answers.tables.wanted import WantedFigure
from cogloop.office.day import FOLLOW_UPS, STEPS, Day
from cogloop.office.entities import Document, Draft, Event, EventUpdated, Mail, Person
from cogloop.office.questions import week
from cogloop.office.questions.base import When
from cogloop.office.skills import ORIGIN, Office
from cogloop.skills.parameter import Parameter
from cogloop.skills.plan import Get, Ref, call, op
from cogloop.skills.signals import Reply
from cogloop.skills.skill import Context, Skill, recipe, skill
from cogloop.text.times import Conventions

SURE = 0.59
"""It is low, since the record counts a needless "the" as wrong, and a look-up declines if it finds nothing."""
INTERNAL = (
    # The steps of `mail`, `book` and `reschedule`. Called singly, they would skip each other's checks.
    *("check_recipients", "send_mail", "plan_event", "create_event", "plan_move", "move_event"),
    # The steps of `weekly_report`.
    *(*week.PARTS, "write_report"),
    # Another skill does the same.
    *("search_mail", "find_item", "compose_nudge", "availability", "gist_of"),
    # It keeps a fact as the user's word, with no approval.
    "appoint_manager",
)


def office_domain(office: Office, day: Day | None = None) -> Domain:
    day = day or Day(office)
    skills = {one.name: one for one in (*office.skills, *_connecting(office), *day.skills)}

    def names(text: str) -> list[str]:
        return [re.sub("['’]s$", "", text[start:end]) for start, end, _ in office.people.mentions(text)]

    people = Entity(
        Person,
        skills["list_people"],
        resolve=skills["find_person"],
        label="phrase",
        names=names,
        lookup=lambda phrase: office.people.find(phrase),  # `people` is rebuilt when the files change
        person=True,
        verbatim=True,
    )
    return Domain(
        "office",
        vocabulary=Path(__file__).with_name("vocabulary"),
        entities=[
            people,
            Entity(
                Event,
                skills["list_events"],
                resolve=skills["find_event"],
                label="topic",
                time="start",
                ahead=True,
            ),
            Entity(Mail, skills["search_mail"], resolve=skills["find_mail"], label="topic", time="at"),
            Entity(Document, resolve=skills["find_item"], label="topic", time="at"),
            Entity(Draft),
        ],
        skills=list(skills.values()),
        conventions=Conventions(parts={"daytime": (WORK_STARTS.hour, WORK_ENDS.hour)}),
        recall=skills["answer"],
        recall_first=True,
        sure=SURE,
        describe=office.describe,
        word=day.word,
        narrow=office.narrow,
        internal=(*INTERNAL, *STEPS),
        examples=day.examples,
        foremost=[one.name for one in day.foremost],
        checked=["tally_table"],
        follow_ups={**FOLLOW_UPS, WantedFigure: ["tally_table"]},
    )


def _connecting(office: Office) -> list[Skill]:
    """What the words of a request take for granted, on top of the office's own skills."""
    base = {one.name: one for one in office.skills}

    def search_mail(
        context: Context,
        topic: str = "",
        sender: Person | None = None,
        recipient: Person | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        outgoing: bool = False,
        unread: bool | None = None,
    ) -> list[Mail]:
        """Mail that fits, newest first: what came in, unless it is said to have gone out."""
        filters = {"sender": sender, "recipient": recipient, "since": since, "until": until, "unread": unread}
        return list(base["list_mail"](context, topic, outgoing=outgoing or recipient is not None, **filters))

    def find_mail(
        context: Context,
        topic: str = "",
        sender: Person | None = None,
        since: datetime | None = None,
        until: datetime | None = None,
        choice: Mail | None = None,
    ) -> Mail:
        """The mail that a description means."""
        found: Mail = base["find_item"](context, topic, since, until, sender, "mail", choice)
        return found

    def sender_of(item: Mail) -> Person:
        """Who wrote a mail."""
        return office.people.at(item.sender)

    def attendees_of(event: Event) -> list[Person]:
        """The other people at a meeting."""
        return office.people.others([*event.attendees, event.organiser])

    def read_in_full(item: Mail | Document | Event) -> Mail | Document | Event:
        """The whole of a mail, document or event that a list showed cut short."""
        return item

    functions = (search_mail, find_mail, sender_of, attendees_of, read_in_full)
    longer = op("add", Get(Ref("event"), "duration"), Ref("by"))
    return [
        *(skill(function, origin=ORIGIN) for function in functions),
        Skill(
            "weekly_report",
            "Draft a report of a week's projects, meetings and mail.",
            week.weekly_report(),
            {"period": Parameter(When, None)},
            Reply,
            origin=ORIGIN,
        ),
        recipe(
            call("reschedule", event=Ref("event"), duration=longer),
            {"event": Event, "by": timedelta},
            EventUpdated,
            name="lengthen",
            description="Make an event longer or shorter.",
            origin=ORIGIN,
        ),
    ]
