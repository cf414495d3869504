"""The workplace as a domain, declared through the public API alone. Its words are in vocabulary/."""

from pathlib import Path

from benchmarks.workbench.skills.analytics import AnalyticsSkills
from benchmarks.workbench.skills.customers import CustomerSkills
from benchmarks.workbench.skills.events import EventSkills
from benchmarks.workbench.skills.mail import MailSkills
from benchmarks.workbench.skills.tasks import TaskSkills
from benchmarks.workbench.things import Colleague, Customer, Event, Mail, Reading, Source, Task, Visit
from benchmarks.workbench.tools import Tools
from cogloop import Domain, Entity, Skill, skill


def declare(tools: Tools) -> Domain:
    mail, events, tasks = MailSkills(tools), EventSkills(tools), TaskSkills(tools)
    customers, analytics = CustomerSkills(tools), AnalyticsSkills(tools)

    def effect(method: object) -> Skill:
        assert callable(method)
        return skill(method, effect=True)

    entities = [
        Entity(Colleague, skill(mail.find_colleagues), names=mail.names, person=True),
        Entity(Mail, skill(mail.find_mail), label="subject", time="at", delete=effect(mail.delete_mail)),
        Entity(
            Event,
            skill(events.find_events),
            time="start",
            ahead=True,
            names=events.event_names,
            create=effect(events.book_event),
            update=effect(events.update_event),
            delete=effect(events.delete_event),
        ),
        Entity(
            Task,
            skill(tasks.find_tasks),
            time="due",
            names=tasks.task_names,
            create=effect(tasks.create_task),
            update=effect(tasks.update_task),
            delete=effect(tasks.delete_task),
        ),
        Entity(
            Customer,
            skill(customers.find_customers),
            names=customers.customer_names,
            create=effect(customers.add_customer),
            update=effect(customers.update_customer),
            delete=effect(customers.delete_customer),
        ),
        Entity(
            Reading,
            skill(analytics.read_metric),
            label="metric",
            time="day",
            amount="value",
            averaged=["session_duration_seconds"],
        ),
        Entity(Source, skill(analytics.find_sources), time="period"),
        Entity(Visit, skill(analytics.find_visits), label="visitor", time="day"),
    ]
    changes = (
        mail.send_mail,
        mail.forward_mail,
        mail.reply_to_mail,
        events.move_event,
        events.lengthen_event,
        events.replace_participant,
        tasks.postpone_task,
        customers.mail_customer,
        customers.postpone_follow_up,
        analytics.plot,
    )
    return Domain(
        "workplace",
        entities=entities,
        skills=[skill(events.is_free), *map(effect, changes)],
        vocabulary=Path(__file__).with_name("vocabulary"),
    )
