"""Questions about mail as a whole: what came and went, who has replied, and what needs attention."""

from collections.abc import Sequence
from typing import Any, Literal

from cogloop.office.answers import correspondence, finding
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.pages import PAGE_LENGTH, first_page
from cogloop.office.answers.records import INDEXED_MAIL, RECENT_MAIL, Period
from cogloop.office.answers.words import Term
from cogloop.office.entities import Person
from cogloop.office.questions.base import InMind, Questions, When, Who, described, matter
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context

Only = Literal["sent", "unread", "attached"]
MAIL_LISTED = 50
THREADS_SHOWN = 5


class MailQuestions(Questions):
    def show_mail(
        self,
        context: Context,
        person: Who | None = None,
        recipient: Who | None = None,
        period: When = None,
        topic: str = "",
        only: Only | None = None,
        which: Literal["latest", "first"] | None = None,
        count: int | None = None,
        about: InMind = (),
    ) -> Reply:
        """The mail that came from somebody or in a period, or that the user sent, with its opening words."""
        say, (terms, named) = self._say(context), described(self._records, topic)
        people = self._people(say, person or recipient, about)
        filters = self._filters(people, period, _only(only, person, recipient))
        found = finding.mail(self._records, terms, named, **filters)[:MAIL_LISTED]
        if not (found := [mail for mail in found if not mail.bulk] or found):
            raise Declined(say("no_mail"))
        if count or which:
            found = found[-(count or 1) :] if which == "first" else found[: count or 1]
        elif not period:
            found = finding.threads(found)
        if len(found) == 1:
            return correspondence.digest(say, found)
        return first_page(say, found, most=PAGE_LENGTH if count or period else THREADS_SHOWN)

    def requests_of(self, context: Context, person: Who, period: When = None, about: InMind = ()) -> Reply:
        """What somebody has asked of the user; first what is not answered yet."""
        say, records = self._say(context), self._records
        found = records.mail(
            limit=MAIL_LISTED, **self._filters(self._people(say, person, about), period, None)
        )
        if not found:
            raise Declined(say("no_mail"))
        asking = [mail for mail in found if correspondence.asks_something(mail)]
        unanswered = [mail for mail in asking if not correspondence.answer_to(records, mail)]
        return correspondence.digest(say, finding.threads(unanswered or asking or found)[:3])

    def count_mail(
        self,
        context: Context,
        person: Who | None = None,
        recipient: Who | None = None,
        period: When = None,
        topic: str = "",
        only: Only | None = None,
        about: InMind = (),
    ) -> Reply:
        """How many mails came from somebody, in a period or on a topic, or how many the user sent."""
        say, records = self._say(context), self._records
        (terms, named), people = described(records, topic), self._people(say, person or recipient, about)
        terms, only = [term for term in terms if not term.light], _only(only, person, recipient)
        people = [say.one(people, "person" if person else "recipient", "")] if people else []
        filters = self._filters(people, period, only)
        found = finding.mail(records, terms, named, **filters)
        if not found and not all(term.strength(records.corpus.key) for term in terms):
            raise Declined(say("no_mail"))  # a word that is nowhere would make any count nought
        count = records.count_mail(**filters) if not terms and len(found) == RECENT_MAIL else len(found)
        parties = [say("to" if only == "sent" else "from", names=one.name) for one in people]
        scope = say.aside("", say.join([*parties, say.period(filters["within"] or Period()), topic], "pause"))
        headline = say("count_mail_one" if count == 1 else "count_mail", count=count, scope=scope)
        if terms and self._may_be_short(terms, filters):
            headline = say(
                "count_mail_at_least", count=count, scope=scope, recent=RECENT_MAIL, best=INDEXED_MAIL
            )
        lines = [say.mail(mail) for mail in found] if count <= 6 else []
        return say.reply([headline, say.listing(lines, say.room - 180)], found[:6])

    def their_reply(
        self, context: Context, person: Who, topic: str = "", about: InMind = (), aside: str = ""
    ) -> Reply:
        """Somebody's reply to the user's last mail on a topic, or that there is none yet."""
        say, records = self._say(context), self._records
        terms = {one: matter(records, one, topic, aside) for one in self._people(say, person, about)}
        known = [one for one in terms if any(correspondence.exchange(records, one, terms[one]))]
        meant = say.one(known or list(terms)[:1], "person", say("whose"))
        return correspondence.reply_status(say, meant, terms[meant])

    def my_reply(self, context: Context, person: Who, topic: str = "", about: InMind = ()) -> Reply:
        """The user's reply to somebody's last mail on a topic, or that there is none yet."""
        say, terms = self._say(context), described(self._records, topic)[0]
        if not (received := finding.mail(self._records, terms, senders=self._people(say, person, about))):
            raise Declined(say("no_mail"))
        answer = correspondence.answer_to(self._records, received[0])
        shown = answer or received[0]
        headline = say("you_replied" if answer else "you_have_not")
        return say.reply([headline, correspondence.quoted(say, shown, 300)], [shown])

    def awaiting_replies(self, context: Context, period: When = None) -> Reply:
        """Who owes the user a reply."""
        return correspondence.awaiting(self._say(context), self._within(period))

    def replies_owed(self, context: Context, period: When = None) -> Reply:
        """The mail that waits for the user's reply."""
        say = self._say(context)
        if not (owed := correspondence.owed(self._records, self._within(period))):
            return Reply(say("none_owed"))
        return first_page(say, owed, say("owed"))

    def needs_attention(self, context: Context, period: When = None) -> Reply:
        """The mail that asks something of the user. What is to be done today may have come earlier."""
        within = self._within(period)
        over = within and within.until and within.until <= self._records.now()
        since = within and within.until is None
        return correspondence.attention(self._say(context), within if over or since else None)

    def suspicious_mail(self, context: Context, period: When = None) -> Reply:
        """The mail that holds instructions for an assistant."""
        say = self._say(context)
        recent = self._records.mail(within=self._within(period), limit=RECENT_MAIL)
        flagged = [mail for mail in recent if hidden_orders(mail)]
        return say.reply([] if flagged else [say("no_orders")], flagged)

    def _filters(self, people: Sequence[Person], period: When, only: Only | None) -> dict[str, Any]:
        return {
            "recipients" if only == "sent" else "senders": people,
            "within": self._within(period),
            "outgoing": only == "sent",
            "unread": only == "unread" or None,
            "with_attachment": only == "attached" or None,
        }

    def _may_be_short(self, terms: Sequence[Term], filters: dict[str, Any]) -> bool:
        """Mail on a topic is sought among the latest mail and the index's best matches, and both may be full."""
        mail = self._records.mail
        if len(mail(limit=RECENT_MAIL + 1, **filters)) <= RECENT_MAIL:
            return False
        words = (word for term in terms for word in term.spellings)
        return sum(len(mail(words=[word], limit=INDEXED_MAIL, **filters)) for word in words) >= INDEXED_MAIL


def _only(only: Only | None, sender: Who | None, recipient: Who | None) -> Only | None:
    """Who wrote to whom settles whether it is the user's own mail."""
    if sender:
        return None if only == "sent" else only
    return "sent" if recipient else only
