"""Deadlines and promises that stand in mail. Each is shown in its own words, with its source."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

from cogloop.office.answers import finding
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.passages import bare_subject, own_words
from cogloop.office.answers.records import RECENT_MAIL, Period, Records, day_of
from cogloop.office.answers.wording import SHORT, Wording, clip
from cogloop.office.day.base import period_of
from cogloop.office.day.todos import Todos, due_of, open_todos, shared_terms
from cogloop.office.entities import Mail, Person
from cogloop.office.remembered import HANDLED, MARK, name_of, not_set_aside
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context
from cogloop.text.times import Interval, Time, find_times
from cogloop.text.words import load_yaml

LOOK_BACK = timedelta(days=60)
STILL_OWED = timedelta(days=21)
"""For how long a promise is listed after its date, or after it was made if it has none."""
SENTENCES_READ = 30

_SENTENCE_END = re.compile(r"(?<=[。！？；])|(?<=[.!?])\s+(?=[^a-z])|\n\s*\n")


@dataclass(frozen=True)
class Commitment:
    sentence: str
    mail: Mail
    due: datetime | None


def sentences(mail: Mail) -> list[str]:
    parts = (" ".join(part.split()) for part in _SENTENCE_END.split(own_words(mail)))
    return [part for part in parts if part][:SENTENCES_READ]


def promises(records: Records, *, outgoing: bool) -> list[Commitment]:
    """What the user, or else other people, said that they would do. Those with a date come first."""
    found = []
    for mail, sentence in _recent(records, outgoing):
        if _is(sentence, "promise"):
            due = next((due_of(said) for said in _dated(sentence, mail)), None)
            if (due or mail.at) > records.now() - STILL_OWED:
                found.append(Commitment(sentence, mail, due))
    return sorted(found, key=lambda each: (each.due is None, each.due or records.now()))


def deadlines(records: Records, within: Period) -> list[Commitment]:
    """The dates that others have set and those that the user has promised, the nearest first."""
    found = [each for each in promises(records, outgoing=True) if each.due]
    for mail, sentence in _recent(records, False):
        if not _is(sentence, "promise"):
            limits = [t for t in _dated(sentence, mail) if sets_a_deadline(sentence, t)]
            found += [Commitment(sentence, mail, due_of(said)) for said in limits[:1]]
    period = Period(within.since or day_of(records.now()).since, within.until)
    once = {(each.mail.thread or each.mail.id, each.due): each for each in reversed(found)}
    due = [each for each in once.values() if each.due and period.holds(each.due)]
    return sorted(due, key=lambda each: each.due or records.now())


def sets_a_deadline(sentence: str, said: Time) -> bool:
    return said.bound == "before" or _is(sentence, "deadline")


def lines_of(say: Wording, found: Sequence[Commitment], room: int) -> list[str]:
    """The sentences are cut so that all lines may fit the room."""
    lines = []
    for each in found:
        mail = each.mail
        people = say.names(mail.to[:2] if mail.outgoing else [mail.sender])
        source = say("to" if mail.outgoing else "from", names=people)
        source = say("cited", source=source, subject=clip(bare_subject(mail), 30))
        label = say.date(each.due) if each.due else say("undated")
        words = clip(each.sentence, max(room // len(found) - len(source) - len(label) - 15, 45))
        lines.append(say("labelled", label=label, text=say.aside(words, source)))
    return lines


class Commitments(Todos):
    """All that the user has to do: their to-dos, and what stands in mail."""

    def list_deadlines(self, context: Context, period: Interval | None = None) -> Reply:
        """What is due: deadlines found in mail, the user's dated promises, and to-dos."""
        say, within = self._say(context), period_of(period)
        found = deadlines(self._records, within)
        todos = [t for t in open_todos(self._records) if t.due and Period(None, within.until).holds(t.due)]
        own = [
            say("labelled", label=say.date(t.due), text=say.aside(t.task, say("todo")))
            for t in todos
            if t.due
        ]
        lines = [*own, *lines_of(say, found, SHORT - sum(map(len, own)))]
        text = say.section("deadlines", lines, SHORT + 20) or say("no_deadlines")
        return say.reply([text], [each.mail for each in found])

    def list_promises(
        self,
        context: Context,
        person: Person | None = None,
        theirs: bool = False,
        period: Interval | None = None,
    ) -> Reply:
        """What the user has promised in mail or, with `theirs`, what others have promised the user.

        A `period` is that in which a promise was made, or falls due.
        """
        say, within = self._say(context), period_of(period)
        found = [
            each
            for each in promises(self._records, outgoing=not theirs)
            if person is None or finding.among([person], [each.mail.sender] if theirs else each.mail.to)
            if within.holds(each.mail.at) or (each.due and within.holds(each.due))
        ]
        heading = "their_promises" if theirs else "promises"
        text = say.section(heading, lines_of(say, found, SHORT), SHORT + 20) or say("no_promises")
        return say.reply([text], [each.mail for each in found])

    def close_todo(
        self, context: Context, task: str = "", position: int | None = None, dropped: bool = False
    ) -> Reply:
        """Tick a to-do or a promise off as done, or drop it. `position` counts in the list as last shown."""
        try:
            return super().close_todo(context, task, position, dropped)
        except Declined:
            say, made = self._say(context), promises(self._records, outgoing=True)
            kept = finding.best(made, lambda p: shared_terms(task, f"{p.sentence} {say.names(p.mail.to)}"))
            if len(kept) != 1:
                raise
        self._keep(context, name_of(kept[0].mail), MARK, HANDLED)
        return say.reply([say("todo_done", task=kept[0].sentence.rstrip(".。"))], [kept[0].mail])


def _recent(records: Records, outgoing: bool) -> Iterator[tuple[Mail, str]]:
    recent = records.mail(within=Period(records.now() - LOOK_BACK), outgoing=outgoing, limit=RECENT_MAIL)
    for mail in not_set_aside(records.memory, recent):
        if not (mail.bulk or hidden_orders(mail)):
            yield from ((mail, sentence) for sentence in sentences(mail))


def _dated(sentence: str, mail: Mail) -> list[Time]:
    """The times that lay ahead when the mail was written. One that is a limit comes first."""
    times = [t for t in find_times(sentence, mail.at) if t.options and not t.rule and t.bound != "since"]
    ahead = [said for said in times if due_of(said) > mail.at]
    return sorted(ahead, key=lambda said: said.bound not in ("until", "before"))


def _is(sentence: str, kind: str) -> bool:
    return _patterns()[kind].search(sentence.replace("’", "'")) is not None


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    listed = load_yaml(Path(__file__).with_name("commitments.yaml"))
    return {kind: re.compile("|".join(shapes), re.IGNORECASE) for kind, shapes in listed.items()}
