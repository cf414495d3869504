"""Which project the user means, and how it is going."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from cogloop.memory.activation import base_level
from cogloop.office.answers import finding
from cogloop.office.answers.cues import has
from cogloop.office.answers.passages import Page, document_page, edition, mail_page, opening
from cogloop.office.answers.records import RECENT_MAIL, Period, Records
from cogloop.office.answers.wording import Wording
from cogloop.office.answers.words import Term, fit, form, key
from cogloop.office.entities import Event, Mail, Person, Project
from cogloop.skills.signals import Declined, Reply

LATELY = timedelta(days=14)
EPISODES_WEIGHED = 5
MARGIN = math.log(1.3)
"""A project must be this much more active than the next to be guessed without asking."""


@dataclass(frozen=True)
class Candidate:
    project: Project
    mail: Sequence[Mail]
    events: Sequence[Event]
    uses: int
    activation: float


def is_in(project: Project, text: str) -> bool:
    return any(form(name) in key(text) for name in project.names)


def named(records: Records, phrase: str) -> list[Project]:
    terms = [term for term in records.terms(phrase) if not term.light]
    return [
        p for p in records.projects if is_in(p, phrase) or any(form(p.name) in term.forms for term in terms)
    ]


def weigh(records: Records, within: Period | None, people: Sequence[Person] = ()) -> list[Candidate]:
    """The projects that came up in a period, most active first.

    Each mail and meeting is a use of the project's name, as ACT-R counts them. What the speaker wrote is a
    use twice over, since the question is about what they said.
    """
    now = records.now()
    period = Period((within and within.since) or now - LATELY, min((within and within.until) or now, now))
    mail = [m for m in records.mail(within=period, limit=RECENT_MAIL) if not m.bulk]
    mail = [m for m in mail if not people or finding.among(people, m.to if m.outgoing else [m.sender])]
    events = [e for e in records.events(period) if not people or finding.among(people, [e.organiser])]
    candidates = []
    for project in records.projects:
        its_mail = [m for m in mail if is_in(project, mail_page(m).text)]
        its_events = [e for e in events if is_in(project, f"{e.title} {e.description}")]
        uses = [m.at for m in its_mail for _ in range(1 + m.outgoing)] + [e.start for e in its_events]
        if uses:
            # A day is the least age, so that one mail of a minute ago cannot outweigh a week's work.
            ages = [max(now - at, timedelta(days=1)).total_seconds() for at in uses]
            candidates.append(Candidate(project, its_mail, its_events, len(uses), float(base_level(ages))))
    return sorted(candidates, key=lambda candidate: -candidate.activation)


def guess(
    say: Wording, within: Period | None, parameter: str, people: Sequence[Person] = ()
) -> tuple[Project, str]:
    """The likeliest project and why. With a tie it asks."""
    candidates = weigh(say.records, within, people)
    if not candidates:
        raise Declined(say("no_project"))
    for one in candidates:
        counts = {"mails": len(one.mail), "events": len(one.events)}
        say.note("recall", text=one.project.name, score=one.activation, signals=counts)
    lead = candidates[0]
    tied = [c.project for c in candidates if c.activation > lead.activation - MARGIN or c.uses >= lead.uses]
    say.one(tied, parameter, "")
    rivals = say("rivals", names=say.join(c.project.name for c in candidates[1:3])) if candidates[1:] else ""
    name = say.describe(lead.project)
    return lead.project, say(
        "best_guess", name=name, mails=len(lead.mail), events=len(lead.events), rivals=rivals
    )


def talked_of(say: Wording) -> Project | None:
    """The project of the latest recent episode that is about just one, by its request or its outcome."""
    records, found = say.records, []
    for project in records.projects:
        for recalled in records.memory.recall(" ".join(project.names), EPISODES_WEIGHED, kind="cycle"):
            episode = recalled.episode
            texts = (episode.request, episode.outcome.partition(":")[0])
            about = next(
                filter(None, ([p for p in records.projects if is_in(p, text)] for text in texts)), []
            )
            if about == [project] and episode.status == "done" and episode.at > records.now() - LATELY:
                found.append((recalled, project))
    if not found:
        return None
    recalled, project = max(found, key=lambda each: each[0].episode.at)
    say.note("recall", id=recalled.episode.id, text=recalled.episode.text, score=recalled.score)
    records.memory.strengthen(recalled.episode.id)
    return project


def newest_report(records: Records, project: Project) -> Page | None:
    """The newest document on its progress, unless a later mail gives a figure for it."""
    pages = [document_page(d) for d in sorted(records.documents, key=edition, reverse=True)]
    pages = [page for page in pages if is_in(project, page.title)]
    reports = [page for page in pages if has("status_report", page.title) or _has_progress(page)]
    reports = reports or [page for page in pages if has("status_report", page.text)] or pages
    terms = records.terms(project.name)
    mail = [
        mail_page(m)
        for m in records.mail_with(terms)
        if not (m.bulk or m.source.startswith("outbox/")) and is_in(project, mail_page(m).text)
    ]
    if not reports:
        return next((page for page in mail if has("status_report", page.text)), next(iter(mail), None))
    written = reports[0].at
    later = [page for page in mail if written and page.at and page.at > written + timedelta(days=1)]
    return next((page for page in later if _has_progress(page)), reports[0])


def standing(page: Page, room: int) -> str:
    """The sentences of a report that say where things stand, and then the rest."""
    first = [
        p
        for p in page.body.sentences
        if _gives_progress(p.text) or has("status_report", f"{p.section} {p.text}")
    ]
    return opening(page.body, room, first[:3])


def status(say: Wording, project: Project, reason: str = "") -> Reply:
    page = newest_report(say.records, project)
    if page is None:
        raise Declined(say("no_report", name=project.name))
    text = say.quotation(standing(page, say.room - 160 - len(reason)), page.item)
    headline = reason or say("labelled", label=say.describe(project), text="").strip()
    return say.reply([headline, text], [page.item], about=[project])


def described_by(records: Records, terms: Sequence[Term]) -> list[Project]:
    """The projects that are named most often beside the words."""
    lines = [
        f"{page.title} {p.text}" for page in map(document_page, records.documents) for p in page.sentences
    ]
    lines += [mail_page(mail).text for mail in records.mail_with(terms) if not mail.bulk]
    fitting = [line for line in lines if fit(terms, key(line))]
    return finding.best(records.projects, lambda project: sum(is_in(project, line) for line in fitting))


def _has_progress(page: Page) -> bool:
    return any(_gives_progress(sentence.text) for sentence in page.sentences)


def _gives_progress(text: str) -> bool:
    return re.search(r"\d ?[%％]", text) is not None and has("completion", text)
