"""The weekly report. Each of its parts is a sub-goal, and every sentence in it is quoted from a source."""

from collections.abc import Sequence
from datetime import timedelta

from cogloop.office.answers import correspondence, digests, finding, projects
from cogloop.office.answers.cues import has
from cogloop.office.answers.orders import hidden_orders
from cogloop.office.answers.passages import bare_subject, document_page
from cogloop.office.answers.records import RECENT_MAIL, Period, week_of
from cogloop.office.answers.wording import Wording
from cogloop.office.entities import Person, Writeup
from cogloop.office.questions.base import Questions, When
from cogloop.skills.plan import Achieve, Do, Let, Plan, Ref, call, op
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context

PARTS = {
    "week_projects": "weigh the week's projects",
    "week_meetings": "go through the week's meetings",
    "week_mail": "go through the week's mail",
    "week_episodes": "recall what was arranged in the week",
    "week_ahead": "look at the week after",
}
"""The skill for each part of the report, with its sub-goal."""
ARRANGING = {"create_event", "move_event", "revise_event", "cancel_event", "send_mail"}
CITED = 20


def weekly_report() -> Plan:
    """The body of the recipe, which takes a `period`."""
    steps = [Let(name, Achieve(goal, (call(name, period=Ref("period")),))) for name, goal in PARTS.items()]
    readers = Let("readers", Achieve("find my manager", (call("list_people", phrase="my manager"),)))
    written = call(
        "write_report", period=Ref("period"), parts=op("list", *map(Ref, PARTS)), to=Ref("readers")
    )
    return Do((*steps, readers, written))


class WeekQuestions(Questions):
    def week_projects(self, context: Context, period: When = None) -> Reply:
        """Where the week's most active projects stand."""
        active = [each.project for each in projects.weigh(self._records, self._so_far(period))[:3]]
        pages = {p.name: page for p in active if (page := projects.newest_report(self._records, p))}
        lines = [f"{name}: {projects.standing(page, 170)}" for name, page in pages.items()]
        return _part(self._say(context), [page.item for page in pages.values()], report_projects=(lines, 400))

    def week_meetings(self, context: Context, period: When = None) -> Reply:
        """The week's meetings, and what their minutes say."""
        say, week = self._say(context), self._so_far(period)
        events = [event for event in self._records.events(week) if not event.all_day]
        days: dict[str, list[str]] = {}
        for event in events:
            days.setdefault(say.day(event.start), []).append(event.title)
        dated = [
            document for document in self._records.documents if document.dated and week.holds(document.at)
        ]
        minutes = [document for document in dated if has("minutes", document_page(document).title)]
        return _part(
            say,
            [*minutes, *events],
            report_meetings=([f"{day}: {'; '.join(titles)}" for day, titles in days.items()], 720),
            report_decisions=([digests.gist(document_page(document), 200) for document in minutes], 450),
        )

    def week_mail(self, context: Context, period: When = None) -> Reply:
        """What the user wrote about in the week, and what is still unanswered."""
        say, week = self._say(context), self._so_far(period)
        sent = finding.threads(self._records.mail(within=week, outgoing=True, limit=RECENT_MAIL))
        waiting = correspondence.unanswered(self._records, outgoing=True, within=week)
        return _part(
            say,
            sent,
            report_mail=(["; ".join(bare_subject(mail) for mail in sent if mail not in waiting)], 220),
            report_open=([f"{say.names(mail.to[:2])}: {bare_subject(mail)}" for mail in waiting], 180),
        )

    def week_episodes(self, context: Context, period: When = None) -> Reply:
        """What the user had the assistant send, book, move or cancel in the week."""
        done = [e for e in self._records.episodes(self._week(period)) if not ARRANGING.isdisjoint(e.skills)]
        for episode in done:
            context.note("recall", id=episode.id, text=episode.text, score=1.0)
        return _part(self._say(context), [], report_arranged=([episode.request for episode in done], 180))

    def week_ahead(self, context: Context, period: When = None) -> Reply:
        """The meetings of the week after."""
        until = self._week(period).until
        coming = self._records.events(Period(until, until and until + timedelta(days=7)))
        titles = "; ".join(dict.fromkeys(event.title for event in coming))
        return _part(self._say(context), [], report_next=([titles], 200))

    def write_report(
        self, context: Context, period: When, parts: Sequence[Reply], to: Sequence[Person]
    ) -> Reply:
        """Put the parts of a weekly report together."""
        say = self._say(context)
        if not any(part.text for part in parts[:-1]):
            raise Declined(say("no_activity"))
        heading = [say("weekly_report", period=say.period(self._week(period)))]
        heading += [say("report_for", name=to[0].name)] if len(to) == 1 else []
        text = "\n\n".join(["\n".join(heading), *(part.text for part in parts if part.text)])
        sources = dict.fromkeys(source for part in parts for source in part.sources)
        about = [thing for part in parts for thing in part.about][:CITED]
        subject = say("report_subject", date=say.date(self._records.now()))
        return Reply(text, tuple(sources), (*about, Writeup(subject=subject, text=text.partition("\n\n")[2])))

    def _week(self, period: When) -> Period:
        since, until = self._within(period) or Period()
        if since and until and until - since > timedelta(days=2):
            return Period(since, until)
        return week_of(min(since or self._records.now(), self._records.now()))

    def _so_far(self, period: When) -> Period:
        since, until = self._week(period)
        return Period(since, min(until or self._records.now(), self._records.now()))


def _part(say: Wording, cited: Sequence[object], **sections: tuple[list[str], int]) -> Reply:
    """Each section has the name of its heading, its lines, and the characters that they may take."""
    texts = [
        f"{say(name)}\n{say.listing(lines, room)}" for name, (lines, room) in sections.items() if any(lines)
    ]
    return say.reply(["\n\n".join(texts)], [item for item in cited if not hidden_orders(item)])
