"""Working through a list of mail: reading by number, paging, marking as handled, and snoozing."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

from cogloop.office.answers import correspondence, finding
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.pages import MailList, next_page
from cogloop.office.answers.passages import own_words
from cogloop.office.answers.schedule import WORK_STARTS
from cogloop.office.answers.wording import clip
from cogloop.office.day.base import DaySkills, moment_of, time_of
from cogloop.office.entities import Mail, Person
from cogloop.office.questions.base import SaidTime, described, things_in
from cogloop.office.remembered import HANDLED, MARK, OPEN, name_of, not_set_aside
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context

TURNS_IN_MIND = 8
STEPS_BACK = 50
READ_CHARACTERS = 520


class Inbox(DaySkills):
    def read_listed(
        self,
        context: Context,
        position: int | None = None,
        step: Literal["next", "previous", "last", "oldest"] | None = None,
        sender: Person | None = None,
        topic: str = "",
    ) -> Reply:
        """Read a mail of the list that was shown, by its number, sender or topic, or the next or previous one."""
        say = self._say(context)
        wanted = self._meant(context, (), sender, topic, False)[0] if sender or topic else None
        place = self._place(context, numbered=bool(position), single=wanted)
        if wanted:
            position = place.opened
        elif step == "last":
            position = place.listed or 1
        elif step == "oldest":
            position = 1 + place.entries.index(min(place.entries, key=lambda entry: entry[1]))
        elif position is None:
            # With no list on show, the one before is the older one.
            onward = (step != "previous") == bool(place.listed)
            position = place.opened + (1 if onward else -1) if step else place.opened or 1
            if step == "previous" and not place.opened:  # a list has the newest first
                position = 2
        if (mail := place.mail(self._records, position)) is None:
            raise Declined(
                say("no_such_number", count=len(place.entries)) if step is None else say("end_of_list")
            )
        words = "" if hidden_orders(mail) else clip(own_words(mail), READ_CHARACTERS)
        files = say.join(attachment.name for attachment in mail.attachments)
        attached = say("labelled", label=say("header_attached"), text=clip(files, 60)) if files else ""
        reply = say.reply([say.mail(mail), words, attached], [mail])
        return replace(reply, about=(*reply.about, place.model_copy(update={"opened": position})))

    def more_mail(self, context: Context) -> Reply:
        """The next page of the list of mail that was shown."""
        say, place = self._say(context), self._place(context, numbered=True)
        return next_page(say, place) if place.listed < len(place.entries) else Reply(say("end_of_list"))

    def mark_mail(
        self,
        context: Context,
        positions: Sequence[int] = (),
        sender: Person | None = None,
        topic: str = "",
        everything: bool = False,
        reopen: bool = False,
        recipient: Person | None = None,
        choice: Mail | None = None,
    ) -> Reply:
        """Mark mail as handled, so that it is no longer listed as waiting; or `reopen` it.

        With a `recipient`, it is the user's own mail that waits for their answer.
        """
        say = self._say(context)
        if recipient and not choice:
            awaited = correspondence.unanswered(self._records, outgoing=True)
            theirs = [one for one in awaited if finding.among([recipient], one.to)]
            choice = say.one(theirs, "choice", say("no_mail"))
        mail = [choice] if choice else self._meant(context, positions, sender, topic, everything)
        for one in mail:
            self._keep(context, name_of(one), MARK, OPEN if reopen else HANDLED)
        return say.reply([say("reopened" if reopen else "handled", mail=say.join(map(say.mail, mail)))], mail)

    def snooze_mail(
        self,
        context: Context,
        until: SaidTime | None = None,
        duration: timedelta | None = None,
        positions: Sequence[int] = (),
        sender: Person | None = None,
        topic: str = "",
        choice: Mail | None = None,
    ) -> Reply:
        """Set mail aside until a time, by default tomorrow morning. The brief then brings it back."""
        say, now = self._say(context), self._records.now()
        if until:
            wakes = moment_of(time_of(say, until))
        else:
            wakes = (
                now + duration if duration else datetime.combine(now + timedelta(1), WORK_STARTS, now.tzinfo)
            )
        if wakes <= now:
            raise Declined(say("in_the_past", when=say.describe(wakes)))
        mail = [choice] if choice else self._meant(context, positions, sender, topic, False)
        for one in mail:
            self._keep(context, name_of(one), MARK, wakes.isoformat(timespec="minutes"))
        return say.reply([say("snoozed", mail=say.join(map(say.mail, mail)), when=say.describe(wakes))], mail)

    def _place(self, context: Context, *, numbered: bool, single: Mail | None = None) -> MailList:
        """The list that the conversation is at. After a single mail, that is the mail around it in time."""
        request = single.sender.name if single else ""
        for turn in context.earlier()[:TURNS_IN_MIND]:
            places, mail = things_in(turn.value, MailList), things_in(turn.value, Mail)
            place = places[0] if places else MailList.of(mail, len(mail)) if len(mail) > 1 else None
            if place and (place.listed or not numbered):
                ids = [entry[0] for entry in place.entries]
                if single is None:
                    return place
                if single.id in ids:
                    return place.model_copy(update={"opened": ids.index(single.id) + 1})
                break
            if mail and not (place or single):
                single, request = mail[0], turn.request
        if single is None:
            raise Declined(self._say(context)("no_list"))
        return MailList.of([single], 1) if numbered else self._around(single, request)

    def _around(self, mail: Mail, request: str) -> MailList:
        """If the mail was asked for by a person's name, only the mail from or to that person."""
        people = self._records.people
        others = [people.at(address) for address in (mail.to[:1] if mail.outgoing else [mail.sender])]
        party = others if people.mentions(request) else []
        senders, recipients = ([], party) if mail.outgoing else (party, [])
        found = self._records.mail(
            senders=senders, recipients=recipients, outgoing=mail.outgoing, limit=STEPS_BACK
        )
        found = [one for one in found if one.id != mail.id and (mail.bulk or not one.bulk)]
        found = sorted([mail, *found], key=lambda one: one.at, reverse=True)
        return MailList.of(found, opened=found.index(mail) + 1)

    def _meant(
        self, context: Context, positions: Sequence[int], sender: Person | None, topic: str, everything: bool
    ) -> list[Mail]:
        say, records = self._say(context), self._records
        recent = [things_in(turn.value, Mail) for turn in context.earlier()[:TURNS_IN_MIND]]
        if sender or topic:
            terms, named = described(records, topic, "latest")
            found = finding.mail(records, terms, named, senders=[sender] if sender else [])
            on_show = {one.id for mail in recent[:2] for one in mail}
            found = [one for one in found if one.id in on_show] or found
            found = finding.threads(found if everything else not_set_aside(records.memory, found) or found)
            if found and (everything or not topic):
                return found if everything else found[:1]
            return [say.one(found, "choice", say("no_mail"))]
        if not (positions or everything):
            return [say.one(next(filter(None, recent), []), "choice", say("no_list"))]
        place = self._place(context, numbered=True)
        chosen = [place.mail(records, number) for number in positions or range(1, place.listed + 1)]
        if None in chosen:
            raise Declined(say("no_such_number", count=len(place.entries)))
        return [one for one in chosen if one]
