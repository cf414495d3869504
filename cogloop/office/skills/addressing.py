"""Which address a person gets a mail or an invitation at."""

from collections.abc import Sequence
from pathlib import Path

from cogloop.language.phrases import Phrases
from cogloop.office.answers.contacts import told_email
from cogloop.office.answers.wording import Wording
from cogloop.office.entities import Address, Person
from cogloop.skills.signals import Declined, Unclear

phrase = Phrases(Path(__file__).with_name("phrases.yaml"))


def addresses_of(say: Wording, people: Sequence[Person], chosen: str = "") -> dict[Person, Address]:
    """One address for each. Where that is unclear it asks, and the answer comes back in the parameter `address`."""
    options = {person: [chosen] if chosen in person.emails else _likely(say, person) for person in people}
    if lacking := [person.name for person, emails in options.items() if not emails]:
        raise Declined(say("no_address", name=say.join(lacking)))
    unclear = [person for person, emails in options.items() if emails[1:]]
    if unclear[1:]:
        raise Declined(phrase(say.language, "give addresses", names=say.join(p.name for p in unclear)))
    for person in unclear:
        listed = say.join(options[person], "or")
        question = phrase(say.language, "which address", name=person.name, options=listed)
        raise Unclear(question, "address", options[person])
    return {
        p: Address(email=emails[0], name="" if "@" in p.name else p.name) for p, emails in options.items()
    }


def home_of(say: Wording, person: Person) -> Person:
    """The person with only their home addresses. Raises `Declined` if none is known as such."""
    if not person.home_emails:
        raise Declined(phrase(say.language, "no home address", name=person.name))
    return person.model_copy(update={"emails": person.home_emails})


def _likely(say: Wording, person: Person) -> list[str]:
    """The one that the user told; else those in the user's organisation; else those that mail has used."""
    if told := told_email(say, person):
        return [told]
    workspace = say.records.workspace
    emails = [email for email in person.emails if not say.records.people.is_outside(email)] or list(
        person.emails
    )
    used = [email for email in emails if emails[1:] and workspace.mail(person=[email], limit=1)]
    return used or emails
