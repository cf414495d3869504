"""Questions about people: how to reach them, and who they are."""

from typing import Literal

from cogloop.office.answers import contacts
from cogloop.office.answers.cues import has
from cogloop.office.answers.wording import Wording, clip
from cogloop.office.entities import Person
from cogloop.office.questions.base import InMind, Questions, Who
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context

Detail = Literal["email", "phone", "address", "birthday", "title", "organisation"]


class PeopleQuestions(Questions):
    def contact_details(
        self, context: Context, person: Who = "", field: Detail | None = None, about: InMind = ()
    ) -> Reply:
        """One field of a contact, or the whole card."""
        say = self._say(context)
        named = self._records.people.mentions(person) if isinstance(person, str) else []
        several = list(dict.fromkeys(people[0] for _, _, people in named if len(people) == 1))
        if len(named) == 1 and len({one.name for one in named[0][2]}) == 1:
            several = list(named[0][2][:3])  # asking would offer the same name twice
        if several[1:]:
            return say.reply([contacts.details(say, one, field).text for one in several], several)
        meant = person or next((thing for thing in about if isinstance(thing, Person)), None)
        if meant is None:
            raise Declined(say("nothing_found"))
        return contacts.details(say, self._person(say, meant, about), field)

    def who_is(self, context: Context, person: Who, about: InMind = ()) -> Reply:
        """Who somebody is, or who has a role."""
        say = self._say(context)
        found = self._people(say, person, about)
        reply = _introduced(say, found)
        if not any(one.source for one in found):
            raise Declined(reply.text)  # their own mail may say more than its headers
        return reply

    def my_manager(self, context: Context, former: bool = False, before: Who | None = None) -> Reply:
        """Whom the user reports to, or did earlier, or did `before` the present one."""
        say, people = self._say(context), self._records.people
        found = people.manager("former" if former or before else "")
        if not found or (before and set(self._people(say, before)).isdisjoint(people.manager())):
            raise Declined(say("no_manager"))
        return _introduced(say, found)

    def count_people(self, context: Context, role: str = "") -> Reply:
        """How many contacts there are, or how many have a role or a company."""
        say, people = self._say(context), self._records.people
        if not (found := people.by_role(role) if role else people.contacts):
            raise Declined(say("no_person", phrase=role))
        names = say.join(person.name for person in found[:20])
        return say.reply([say("count_people", count=len(found), names=names)], found)


def _introduced(say: Wording, found: list[Person]) -> Reply:
    if found[1:]:
        return say.reply([say.listing([say.describe(person) for person in found])], found)
    (person,) = found
    # What a card says of the user's reporting line may have been overtaken by what they told.
    note = "" if has("own_manager", person.note) or has("former", person.note) else clip(person.note, 200)
    return say.reply([say.describe(person), say.join([person.email, person.phone], "pause"), note], found)
