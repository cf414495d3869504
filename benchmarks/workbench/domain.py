"""The workplace as a domain, declared through the public API alone. Its words are in vocabulary/."""

from pathlib import Path

from benchmarks.workbench.skills import Skills
from benchmarks.workbench.things import Colleague, Customer, Event, Mail, Reading, Source, Task, Visit
from benchmarks.workbench.tools import Tools
from cogloop import Domain, Entity, Skill, skill


def declare(tools: Tools) -> Domain:
    do = Skills(tools)

    def effect(method: object) -> Skill:
        assert callable(method)
        return skill(method, effect=True)

    entities = [
        Entity(Colleague, skill(do.find_colleagues), names=do.names, person=True),
        Entity(Mail, skill(do.find_mail), label="subject", time="at", delete=effect(do.delete_mail)),
        Entity(
            Event,
            skill(do.find_events),
            time="start",
            ahead=True,
            create=effect(do.book_event),
            update=effect(do.update_event),
            delete=effect(do.delete_event),
        ),
        Entity(
            Task,
            skill(do.find_tasks),
            time="due",
            create=effect(do.create_task),
            update=effect(do.update_task),
            delete=effect(do.delete_task),
        ),
        Entity(
            Customer,
            skill(do.find_customers),
            names=do.customer_names,
            create=effect(do.add_customer),
            update=effect(do.update_customer),
            delete=effect(do.delete_customer),
        ),
        Entity(
            Reading,
            skill(do.read_metric),
            label="metric",
            time="day",
            amount="value",
            averaged=["session_duration_seconds"],
        ),
        Entity(Source, skill(do.find_sources), time="period"),
        Entity(Visit, skill(do.find_visits), label="visitor", time="day"),
    ]
    changes = (
        do.send_mail,
        do.forward_mail,
        do.reply_to_mail,
        do.move_event,
        do.lengthen_event,
        do.postpone_task,
        do.plot,
    )
    return Domain(
        "workplace",
        entities=entities,
        skills=[skill(do.is_free), *map(effect, changes)],
        vocabulary=Path(__file__).with_name("vocabulary"),
    )
