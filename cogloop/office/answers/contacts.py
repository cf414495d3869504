"""A contact's details, from the address book, from what the user told, or from a signature."""

import re

from cogloop.office.answers.cues import has
from cogloop.office.answers.people import EMAIL
from cogloop.office.answers.wording import Wording, clip
from cogloop.office.entities import Person
from cogloop.skills.signals import Declined, Reply

PHONE = re.compile(r"\+?\d[\d ()-]{6,}\d")


def details(say: Wording, person: Person, field: str | None = None) -> Reply:
    """A field of a contact, or the whole card. What the user told counts before the address book."""
    if field and not (value := _value(say, person, field)):
        raise Declined(say("no_detail", name=person.name, field=say(field)))
    if field and field not in ("title", "organisation"):  # where somebody works may be anywhere on the card
        return say.reply([say("detail", name=person.name, field=say(field), value=value)], [person])
    card = [person.department, ", ".join(person.emails), person.phone, person.address]
    notes = [clip(note, 200) for note in (person.note, *say.records.people.told_about(person)[:1])]
    return say.reply([say.describe(person), say.join(card, "pause"), *notes], [person])


def told_email(say: Wording, person: Person) -> str:
    statements = [s for s in say.records.people.told_about(person) if has("email", EMAIL.sub("", s))]
    return next((found.group().lower() for s in statements if (found := EMAIL.search(s))), "")


def _value(say: Wording, person: Person, field: str) -> str:
    if field == "email":
        return told_email(say, person) or ", ".join(person.emails)
    for statement in say.records.people.told_about(person):
        if field == "phone" and has(field, statement) and (number := PHONE.search(statement)):
            return number.group()
        if field in ("birthday", "address") and has(field, statement) and not EMAIL.search(statement):
            return statement
    if field == "phone" and not person.phones:
        # A signature may have several numbers, and only its own labels tell them apart.
        for mail in say.records.mail(senders=[person], limit=5):
            lines = [line.strip() for line in mail.body[-300:].splitlines() if PHONE.search(line)]
            if lines := [line for line in lines if has("phone", line) or "+" in line]:
                return clip("; ".join(lines), 200)
    if field == "birthday" and (born := re.fullmatch(r"(?:\d{4}|-)-?(\d\d)-?(\d\d)", person.birthday)):
        month, day = map(int, born.groups())
        date = say("date", month=month, day=day, month_name=say("months").split()[(month - 1) % 12])
        return say.aside(date, person.birthday)
    return str(getattr(person, field))
