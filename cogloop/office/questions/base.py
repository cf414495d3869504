"""What the skills that answer questions share: their periods, people and descriptions."""

from collections.abc import Iterator, Sequence
from typing import Annotated, TypeVar

from pydantic import WithJsonSchema

from cogloop.office.answers.cues import cue, plain, without
from cogloop.office.answers.finding import Named
from cogloop.office.answers.people import blank
from cogloop.office.answers.records import Period, Records
from cogloop.office.answers.wording import Wording
from cogloop.office.answers.words import Term, key
from cogloop.office.entities import Person
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context
from cogloop.text.times import Interval, Time

T = TypeVar("T")
Who = Person | str
"""A person, or a phrase for one."""
When = Interval | None
SaidTime = Annotated[Time | str, WithJsonSchema({"type": "string", "description": "A time, in words"})]
"""The grammar and the reader give a `Time`. A model, or the answer to a question, gives its words."""
InMind = Sequence[object]
"""What the dialogue was just about, the most active thing first."""


class Questions:
    """Each public method of a subclass is a skill."""

    def __init__(self, records: Records) -> None:
        self._records = records

    def _say(self, context: Context) -> Wording:
        return Wording(self._records, context.language, context.note)

    def _within(self, period: When) -> Period | None:
        """A model may give times with no zone. They are the user's own."""
        if period is None:
            return None
        zone = self._records.workspace.zone
        return Period(*(end and end.replace(tzinfo=end.tzinfo or zone) for end in (period.start, period.end)))

    def _people(self, say: Wording, who: Who | None, about: InMind = ()) -> list[Person]:
        """Everybody whom a phrase or a pronoun can mean. It declines if there is a phrase, and nobody fits."""
        if not who or isinstance(who, Person):
            return [who] if who else []
        if cue("he_or_she").fullmatch(plain(who)):
            found = [thing for thing in about if isinstance(thing, Person)][:1]
            if not found:
                raise Declined(say("whose"))
        elif not (found := self._records.people.find(who)):
            raise Declined(say("no_person", phrase=who))
        return found

    def _person(self, say: Wording, who: Who, about: InMind = ()) -> Person:
        """The one who is meant by the parameter `person`. With namesakes it asks."""
        person: Person = say.one(self._people(say, who, about), "person", say("whose"))
        return person


def described(records: Records, topic: str, *dropped: str) -> tuple[list[Term], Named]:
    """The words and the people of a description."""
    mentions = records.people.mentions(topic)
    return records.terms(without(blank(topic, mentions), *dropped)), [people for _, _, people in mentions]


def matter(records: Records, person: Person, topic: str, aside: str) -> list[Term]:
    """What an exchange is about. With no topic, the words of the aside that stand in a subject sent to them."""
    if topic:
        return described(records, topic)[0]
    subjects = key(
        " . ".join(mail.subject for mail in records.mail(recipients=[person], outgoing=True, limit=20))
    )
    return [term for term in described(records, aside)[0] if term.strength(subjects) == 1]


def things_in(value: object, kind: type[T]) -> list[T]:
    """The things of a kind that a turn's result is, holds or names, in order."""
    if isinstance(value, Reply):
        value = value.about
    if isinstance(value, list | tuple):
        return [thing for item in value for thing in things_in(item, kind)]
    return [value] if isinstance(value, kind) else []


def shown(context: Context, kind: type[T], turns: int) -> Iterator[T]:
    """The things of a kind from the last few turns of the conversation, the latest turn first."""
    return (thing for turn in context.earlier()[:turns] for thing in things_in(turn.value, kind))


def is_vague(terms: Sequence[Term]) -> bool:
    return all(term.light for term in terms)
