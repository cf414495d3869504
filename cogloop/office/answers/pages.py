"""A list of mail, numbered and shown a page at a time. The reply keeps the place for the next turn."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.passages import bare_subject, own_words
from cogloop.office.answers.records import Period, Records
from cogloop.office.answers.wording import Wording, clip
from cogloop.office.entities import FrozenModel, Mail
from cogloop.skills.signals import Reply

PAGE_LENGTH = 15
LONG_LINES = 6
"""On a page with more mails than this, each has only a name and a subject."""
LEAST_OPENING = 40
"""Characters. With less room than this for each mail's first words, a page has only subjects."""


class MailList(FrozenModel):
    """The mails of a list by id and time, and how far the user has come in it."""

    entries: tuple[tuple[str, datetime], ...]
    listed: int = 0
    """How many have been shown as lines. 0, if the user is only stepping back in time from one mail."""
    opened: int = 0
    """The number of the one that was read last."""

    @classmethod
    def of(cls, mail: Sequence[Mail], listed: int = 0, opened: int = 0) -> "MailList":
        return cls(entries=tuple((one.id, one.at) for one in mail), listed=listed, opened=opened)

    def mail(self, records: Records, number: int) -> Mail | None:
        """None if there is no such number, or the mail has gone from the workspace."""
        if not 1 <= number <= len(self.entries):
            return None
        wanted, at = self.entries[number - 1]
        found = records.mail(within=Period(at - timedelta(seconds=1), at + timedelta(seconds=1)))
        return next((one for one in found if one.id == wanted), None)


def short_line(say: Wording, mail: Mail) -> str:
    people = say.names(mail.to[:2] if mail.outgoing else [mail.sender])
    line = say("labelled", label=clip(people, 40), text=clip(bare_subject(mail), 50))
    return say.aside(line, say("suspicious")) if hidden_orders(mail) else line


def first_page(say: Wording, mail: Sequence[Mail], heading: str = "", most: int = PAGE_LENGTH) -> Reply:
    return next_page(say, MailList.of(mail), heading, most)


def next_page(say: Wording, place: MailList, heading: str = "", most: int = PAGE_LENGTH) -> Reply:
    """As many of the mails that are not listed yet as there is room for."""
    room, last = say.room - len(heading) - 50, place.listed
    lines: dict[Mail, str] = {}
    numbers = range(place.listed + 1, min(place.listed + most, len(place.entries)) + 1)
    for number in numbers:
        if mail := place.mail(say.records, number):
            line = f"{number}. {say.describe(mail) if len(numbers) <= LONG_LINES else short_line(say, mail)}"
            if lines and len(line) >= room:
                break
            lines[mail], room = line, room - len(line) - 1
        last = number
    each = room // max(len(lines), 1) - 3
    shown = [
        line
        if each < LEAST_OPENING or hidden_orders(mail)
        else say("labelled", label=line, text=clip(own_words(mail), each))
        for mail, line in lines.items()
    ]
    rest = say("next_page", count=len(place.entries) - last) if last < len(place.entries) else ""
    reply = say.reply([heading, *shown, rest], [mail for mail in lines if not hidden_orders(mail)])
    return replace(reply, about=(*reply.about, place.model_copy(update={"listed": last, "opened": 0})))
