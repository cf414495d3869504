"""Questions about people: how to reach them, and who they are."""

import re

from cogloop.office.answers.cues import cue, has, plain, without
from cogloop.office.answers.people import EMAIL
from cogloop.office.answers.question import Question
from cogloop.office.answers.recalling import Lookup
from cogloop.office.answers.wording import Wording, clip
from cogloop.office.entities import Mail, Person
from cogloop.skills.signals import Declined, Reply

FIELDS = ("birthday", "email", "phone", "address", "organisation", "title")
PHONE = re.compile(r"\+?\d[\d ()-]{6,}\d")


def details(say: Wording, person: Person, *fields: str) -> Reply:
    """The fields of a contact, or the whole card. What the user told counts before the address book."""
    if not fields:
        card = [", ".join(person.emails), person.phone, person.address]
        notes = [clip(note, 200) for note in (person.note, *say.records.people.told_about(person)[:1])]
        return say.reply([say.describe(person), say.join(card, "pause"), *notes], [person])
    values = {field: value for field in fields if (value := _value(say, person, field))}
    if not values:
        raise Declined(say("no_detail", name=person.name, field=say(fields[0])))
    return say.reply(
        [say("detail", name=person.name, field=say(f), value=v) for f, v in values.items()], [person]
    )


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
        bodies = (mail.body[-300:] for mail in say.records.mail(senders=[person], limit=5))
        lines = (line for body in bodies for line in body.splitlines() if has("phone", line) or "+" in line)
        return next((number.group() for line in lines if (number := PHONE.search(line))), "")
    if field == "birthday" and (born := re.fullmatch(r"(?:\d{4}|-)-?(\d\d)-?(\d\d)", person.birthday)):
        month, day = map(int, born.groups())
        date = say("date", month=month, day=day, month_name=say("months").split()[(month - 1) % 12])
        return say.aside(date, person.birthday)
    if field in ("title", "organisation") and getattr(person, field):
        return say.join((person.title, person.department, person.organisation), "pause")
    return str(getattr(person, field))


def about_contact(question: Question) -> Reply | None:
    fields, rest = [], question.rest
    for field in FIELDS:
        fields += [field] * has(field, rest)
        rest = without(rest, field)
    if (
        not (fields or has("contact", rest))
        or (question.times and not (question.named and "phone" in fields))
        or has("not_a_field", question.unnamed)
        or (question.pointed and question.kind in ("clock", "length"))
    ):
        return None
    rest = without(rest, "contact", "manner")
    topic = question.topic(*FIELDS, "contact", "manner")
    rest = " ".join(term.text for term in topic)
    people = question.records.people
    if question.named:
        found = people.by_role(rest, question.named[0]) if topic else []
        if not found and not any(_qualifies(term.text, question) for term in topic):
            found = list(question.named[0])
    else:
        found = people.by_role(rest, by_notes=fields != ["address"]) if "title" not in fields else []
    if (
        not found
        and not question.named
        and fields
        and fields[0] in ("email", "phone")
        and question.has("the_one_who")
    ):
        found = _writer_of(Question(question.records, without(rest, "the_one_who"), question.language))
    if not found:
        return None
    if len(question.named) > 1 and all(len(named) == 1 for named in question.named):
        replies = [details(question.say, person, *fields) for person in question.people]
        return question.say.reply([reply.text for reply in replies], question.people)
    chosen = [person for person in found if person in question.meant] or found
    try:
        return details(question.say, question.say.one(chosen, "person", ""), *fields)
    except Declined:
        if not fields:
            raise
        # What a card lacks may stand in a mail, such as a number that somebody else passed on.
        answer = Lookup(question).answer()
        pattern = {"phone": PHONE, "email": EMAIL}.get(fields[0]) or cue(fields[0])
        if not (answer.sure and pattern.search(plain(answer.findings[0].passage.text))):
            raise
        return None


def _qualifies(word: str, question: Question) -> bool:
    """Whether a word belongs with the field, as in "Ana's order number", and so asks for something else."""
    clauses = [
        c for c in re.split(r"[,.;?!。]", question.unnamed) if any(has(f, c) for f in (*FIELDS, "contact"))
    ]
    return (
        question.is_noun(word)
        and not has("kind_of_field", word)
        and any(word in clause for clause in clauses)
    )


def _writer_of(description: Question) -> list[Person]:
    lookup = Lookup(description, ("mail",))
    answer = lookup.answer()
    mail = [lookup.item(finding.passage) for finding in answer.findings if answer.sure]
    people = description.records.people
    return [people.at(one.sender) for one in mail if isinstance(one, Mail) and not one.outgoing][:1]


def about_identity(question: Question) -> Reply | None:
    """Who somebody is, or who has a role."""
    people, say = question.records.people, question.say
    if question.has("asks_name") and question.named:
        return say.reply([say.describe(question.person())], [question.person()])
    if not has("identity", question.text) or question.times or question.has("mail", "sender", "event"):
        return None
    if question.named:
        role = " ".join(term.text for term in question.topic("identity", "manner", "former", "title"))
        found = people.by_role(role, question.people, by_notes=False) if role else question.people
        if found and question.has("former") and has("own_manager", question.text):
            found = people.manager(question.text)
        if "'s" in question.text[4:] and question.has("manager"):
            return None
        if not any(person.source for person in found) and question.terms("identity"):
            return None  # nothing but an address is known of them
    elif question.has("own_manager") or "汇报" in question.text:
        found = people.manager(question.text)
    else:
        found = people.by_role(
            without(question.rest, "identity", "affiliated"), by_notes=has("my", question.rest)
        )
    if len(found) == 1:
        lines = [say.describe(found[0]), say.join([found[0].email, found[0].phone], "pause")]
        related = (
            has("own_manager", question.text)
            or has("own_manager", found[0].note)
            or has("former", found[0].note)
        )
        return say.reply([*lines, "" if related else clip(found[0].note, 200)], found)
    return say.reply([say.listing([say.describe(person) for person in found])], found) if found else None
