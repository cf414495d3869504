"""Amending a draft over several turns, and drafts that the assistant fills itself. Nothing here sends."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import filterfalse
from typing import Any

from cogloop.office.answers import correspondence, finding
from cogloop.office.answers.records import day_of
from cogloop.office.answers.wording import Wording
from cogloop.office.day.base import DayWording, Ordinal, picked
from cogloop.office.entities import Address, Document, Draft, FrozenModel, Mail, MailSent, Person, Writeup
from cogloop.office.questions.base import shown, things_in
from cogloop.office.questions.summaries import SummaryQuestions
from cogloop.office.skills.dictation import Manner, sentence
from cogloop.office.skills.lookups import resolve
from cogloop.office.skills.mailing import Mailing, addresses_by_role
from cogloop.skills.signals import Declined, Reply, Unclear
from cogloop.skills.skill import Context
from cogloop.text.numbers import find_numbers
from cogloop.text.times import find_times

TURNS_IN_HAND = 4
"""A draft that has not come up for this many turns is no longer the one that is meant."""


class DraftDropped(FrozenModel):
    """In a reply, it says that no draft is in hand any more."""


class Drafts(Mailing):
    def show_draft(self, context: Context) -> Draft:
        """The draft that the conversation is working on, as it stands."""
        for turn in context.earlier()[:TURNS_IN_HAND]:
            if drafts := things_in(turn.value, Draft):
                return drafts[-1]
            if any(things_in(turn.value, kind) for kind in (MailSent, DraftDropped)):
                break
        raise Declined(self._say(context)("no_draft"))

    def add_to_draft(self, context: Context, text: str, manner: Manner = "say") -> Draft:
        """Add a sentence to the draft in hand. A name by itself is none: it adds a recipient."""
        if any((start, end) == (0, len(text)) for start, end, _ in self._records.people.mentions(text)):
            return self.readdress_draft(context, to=[resolve(self._say(context), text, "text")])
        draft = self.show_draft(context)
        greeting, words, rest = self._parts(draft)
        added = sentence(self._say(context), text, manner)
        return self._amended(context, draft, body=f"{greeting}{words}\n\n{added}{rest}")

    def rewrite_draft(self, context: Context, text: str) -> Draft:
        """Replace all that the draft in hand says between its greeting and its signature."""
        draft = self.show_draft(context)
        greeting, _, rest = self._parts(draft)
        return self._amended(context, draft, body=greeting + sentence(self._say(context), text, "say") + rest)

    def replace_in_draft(self, context: Context, old: str = "", new: str = "") -> Draft:
        """Replace some words of the draft in hand. With no `new` words, the sentence that holds them goes.

        With no `old` ones, a new time or number replaces the only one that the draft has.
        """
        say, draft = self._say(context), self.show_draft(context)
        greeting, words, rest = self._parts(draft)
        old = old or say.one(_alike(new, words, self._records.now()), "old", say("not_in_draft", words=new))
        exact = rf"(?<![a-z0-9]){re.escape(old)}(?![a-z0-9])"
        pattern = re.compile(
            exact if new else rf"[^.!?。！？\n]*{exact}[^.!?。！？\n]*[.!?。！？]?", re.IGNORECASE
        )
        if not pattern.search(words):
            raise Declined(say("not_in_draft", words=old))
        words = re.sub(r"\n{3,}", "\n\n", pattern.sub(lambda _: new, words)).strip()
        # A subject that was made from the first words must not go on saying what they said.
        subject = (
            draft.subject if draft.answers or draft.forwards else pattern.sub(lambda _: new, draft.subject)
        )
        return self._amended(context, draft, body=greeting + words + rest, subject=subject or words[:70])

    def retitle_draft(self, context: Context, subject: str) -> Draft:
        """Give the draft in hand another subject."""
        return self._amended(context, self.show_draft(context), subject=subject)

    def readdress_draft(
        self,
        context: Context,
        to: Sequence[Person] = (),
        cc: Sequence[Person] = (),
        without: Sequence[Person] = (),
        instead: bool = False,
        address: str = "",
    ) -> Draft:
        """Add recipients or copies to the draft in hand, or take some off. With `instead`, `to` replaces them."""
        say, draft = self._say(context), self.show_draft(context)
        added, copied = addresses_by_role(say, address, to=to, cc=cc)
        moved = {email for person in (*to, *cc, *without) for email in person.emails}

        def kept(addresses: Sequence[Address]) -> tuple[Address, ...]:
            return tuple(each for each in addresses if each.email not in moved)

        recipients = added if instead and added else (*kept(draft.to), *added)
        if not recipients:
            raise Declined(say("no_recipient_left"))
        _, words, rest = self._parts(draft)
        greeting = self._letter(say, recipients, words).partition(words)[0] if words else ""
        changes = {"to": recipients, "cc": (*kept(draft.cc), *copied), "bcc": kept(draft.bcc)}
        return self._amended(context, draft, body=greeting + words + rest, **changes)

    def attach_to_draft(self, context: Context, document: Document) -> Draft:
        """Attach a document to the draft in hand."""
        draft = self.show_draft(context)
        return self._amended(context, draft, documents=tuple(dict.fromkeys((*draft.documents, document))))

    def drop_draft(self, context: Context) -> Reply:
        """Throw the draft in hand away."""
        draft = self.show_draft(context)
        return Reply(self._say(context)("draft_dropped", subject=draft.subject), about=(DraftDropped(),))

    def newest_draft(
        self,
        context: Context,
        draft: Draft | None = None,
        to: Sequence[Person] = (),
        choice: str = "",
        address: str = "",
    ) -> Draft:
        """A draft as the user has amended it since. If a request came to nothing meanwhile, it asks first.

        With `to`, it may also be a mail that holds the report or agenda of the last reply.
        """
        say, missed, turns = self._say(context), "", context.earlier()
        if to and any(shown(context, Writeup, 1)):
            return self.compose_report(context, turns[0].value, to, address=address)
        draft = draft or self.show_draft(context)
        if not any(draft in things_in(turn.value, Draft) for turn in turns):
            return draft  # this request made it, so it is the newest
        for turn in turns:
            if any(things_in(turn.value, kind) for kind in (MailSent, DraftDropped)):
                raise Declined(say("no_draft"))
            if drafts := things_in(turn.value, Draft):
                draft = draft if draft in drafts else drafts[-1]
                break
            if turn.value is None:
                missed = missed or turn.request
        if others := [person.name for person in to if not finding.among([person], draft.recipients)]:
            raise Declined(say("not_a_recipient", names=say.join(others)))
        if missed and not choice:
            options = say("send_anyway"), say("hold_back")
            raise Unclear(
                say("missed_change", request=missed, options=say.join(options, "or")), "choice", options
            )
        if choice == say("hold_back"):
            raise Declined(say("held_back"))
        return draft

    def summarise_all(self, context: Context, items: Sequence[Document | Mail]) -> Reply:
        """The summaries of some documents or threads, each once."""
        each = (SummaryQuestions(self._records).summarise(context, item).text for item in items)
        return Reply("\n\n".join(dict.fromkeys(each)))

    def compose_report(
        self,
        context: Context,
        report: Reply,
        to: Sequence[Person],
        cc: Sequence[Person] = (),
        address: str = "",
    ) -> Draft:
        """Draft a mail that holds a report, an agenda or a summary."""
        say = self._say(context)
        recipients, copied = addresses_by_role(say, address, to=to, cc=cc)
        plain = Writeup(subject=say("summary_subject"), text=report.text)
        writeup = next(iter(things_in(report, Writeup)), plain)
        body = self._letter(say, recipients, writeup.text)
        return self._prepared(
            say, Draft(to=recipients, cc=copied, subject=writeup.subject, body=body)
        ).sealed()

    def compose_chasers(
        self,
        context: Context,
        just_listed: bool = False,
        which: Ordinal | None = None,
    ) -> list[Draft]:
        """Draft a reminder, in its thread, for each mail of the user's that still waits for an answer."""
        say, own = self._say(context), self._records.workspace.profile.emails
        drafts = []
        waiting = correspondence.unanswered(self._records, outgoing=True)
        if just_listed or which:
            listed = {mail.id for mail in picked(list(shown(context, Mail, 1)), which)}
            if not (waiting := [mail for mail in waiting if mail.id in listed]):
                raise Declined(say("whose"))
        for mail in filterfalse(self._is_todays_chaser, waiting):
            if to := tuple(address for address in mail.to if address.email not in own):
                drafts.append(self._prepared(say, self._chaser(say, mail, to)).sealed())
        if not drafts:
            raise Declined(say("none_awaited"))
        return drafts

    def _say(self, context: Context) -> Wording:
        return DayWording(self._records, context.language)

    def _is_todays_chaser(self, mail: Mail) -> bool:
        earlier = [one for one in self._records.thread(mail) if one.at < mail.at]
        return bool(earlier) and earlier[-1].outgoing and day_of(self._records.now()).holds(mail.at)

    def _parts(self, draft: Draft) -> tuple[str, str, str]:
        """The greeting, the user's words, and the signature with whatever is quoted below it."""
        name = re.escape(self._records.workspace.profile.name)
        ending = re.search(rf"\n\n(?:{name}(?=\n|$)|> |-{{5}})", draft.body)
        above = draft.body[: ending.start()] if ending else draft.body
        first, gap, words = above.partition("\n\n")
        greeting = first + gap if words and first.endswith((",", "：")) else ""
        return greeting, above[len(greeting) :], draft.body[len(above) :]

    def _amended(self, context: Context, draft: Draft, **changes: Any) -> Draft:
        return self._prepared(self._say(context), draft.model_copy(update=changes)).sealed()


def _alike(new: str, words: str, now: datetime) -> list[str]:
    """What in some words is a time if `new` is one, and else a number if it is one."""
    if not new.isdecimal() and (times := find_times(new, now) or find_times(f"in {new}", now)):
        alike = (said.text for said in find_times(words, now) if said.stated & times[0].stated)
        return [re.sub(r"^(?:on|in|at|by) ", "", text) for text in alike]
    return [words[number.start : number.end] for number in find_numbers(words)] if find_numbers(new) else []
