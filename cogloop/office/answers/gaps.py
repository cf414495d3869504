"""Saying so when an answer may depend on something that could not be read."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from cogloop.language.phrases import Phrases
from cogloop.office.answers.words import DATA
from cogloop.office.entities import Event, Mail
from cogloop.office.workspace import Workspace
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context
from cogloop.text.terms import content_terms

PHRASES = Phrases(DATA / "gaps.yaml")
NAME_CHARACTERS = 40

# The sentences of `Workspace.problems` that tell of a gap. The others tell of a guess.
_GAP = re.compile(r"(?:^|: )(?:skipped|read only|found no text|left out (?:its )?hidden)")
_SUBJECT = re.compile(r"message \d+ \(['\"](.*?)['\"]\): ")
_ATTACHMENT = re.compile(r"the attachment (.+?): ")
_EVENT = re.compile(r"(?:the event|the repeats of) ['\"](.*)['\"] at line")
_CAUSES = {
    "scan": r"OCR|pictures", "locked": r"encrypted|password", "hidden": r"hidden",
    "limit": r"read only|larger than|more (?:often )?than", "kind": r"its kind|old format",
}  # fmt: skip
_CALENDARS = (".ics", ".ical", ".icalendar", ".vcs")
_MEDIA = re.compile(
    r".*\.(jpe?g|png|gif|heic|bmp|svg|webp|ico|mp[34]|m4a|mov|wav|exe|dmg|js|css|json|db)", re.I
)


class Gap(NamedTuple):
    source: str
    name: str
    """That of the attachment or the file, or the subject of the mail."""
    subject: str | None
    """If the gap is in one mail, its subject."""
    terms: frozenset[str]
    """Those of its name, subject or title: all that is known of what it holds."""
    cause: str
    in_calendar: bool


def telling_gaps(method: Callable[..., Any], workspace: Workspace) -> Callable[..., Any]:
    """The same skill, with a line added to a reply or a refusal that may depend on what was not read."""

    @functools.wraps(method)
    def told(*values: Any, **named: Any) -> Any:
        given = [*values, *named.values()]
        language = next((value.language for value in given if isinstance(value, Context)), "en")
        items = (item for value in given for item in (value if isinstance(value, list) else [value]))
        asked = " ".join(item for item in items if isinstance(item, str))
        try:
            result = method(*values, **named)
        except Declined as refusal:
            if str(refusal) and (note := _note(workspace.problems, asked, None, language)):
                raise type(refusal)(f"{refusal}\n{note}") from None
            raise
        if isinstance(result, Reply) and (note := _note(workspace.problems, asked, result, language)):
            return replace(result, text=f"{result.text}\n{note}")
        return result

    return told


def _note(problems: Sequence[str], asked: str, reply: Reply | None, language: str) -> str:
    if not problems:
        return ""
    terms = set(content_terms(asked))
    ranked = sorted(
        ((_bearing(gap, terms, reply), gap) for gap in _gaps(tuple(problems))), key=lambda p: -p[0]
    )
    gaps = [gap for bearing, gap in ranked if bearing]
    if not gaps:
        return ""
    first, others = gaps[0], len({(gap.source, gap.name) for gap in gaps}) - 1
    name = first.name if len(first.name) <= NAME_CHARACTERS else f"{first.name[: NAME_CHARACTERS - 1]}…"
    what = PHRASES(language, first.cause, name=name)
    return PHRASES(language, "several" if others else "one", what=what, count=others)


def _bearing(gap: Gap, terms: set[str], reply: Reply | None) -> float:
    """How likely it is that the gap hides the answer: 0 if nothing suggests it. With no reply, none was found."""
    things = reply.about if reply else ()
    mails = [thing.subject[:80] for thing in things if isinstance(thing, Mail)]
    if reply and gap.source in reply.sources and (gap.subject in mails if mails else gap.subject is None):
        return 0 if _MEDIA.fullmatch(gap.name) and gap.subject is not None and not terms & gap.terms else 3
    # One common word is not enough against an answer that was found elsewhere.
    shared = len(terms & gap.terms)
    if shared and (reply is None or 2 * shared >= len(gap.terms)):
        return 2 + shared / len(gap.terms)
    if gap.in_calendar:
        return float(reply is None or not reply.sources or any(isinstance(thing, Event) for thing in things))
    return float(reply is None and not _MEDIA.fullmatch(gap.name) and gap.cause != "hidden")


@functools.lru_cache(maxsize=1)
def _gaps(problems: tuple[str, ...]) -> list[Gap]:
    return [gap for problem in problems for gap in _gap(problem)]


def _gap(problem: str) -> Iterator[Gap]:
    source, _, said = problem.partition(": ")
    if not _GAP.search(said) or said.endswith("it is empty"):
        return
    subject, attachment, event = (
        found[1] if (found := pattern.search(said)) else "" for pattern in (_SUBJECT, _ATTACHMENT, _EVENT)
    )
    path = PurePosixPath(source)
    in_mail = said.startswith(("message ", "skipped message "))
    words = [subject, PurePosixPath(attachment).stem, event, "" if in_mail else path.stem]
    yield Gap(
        source=source,
        name=attachment or subject or path.name,
        subject=subject if in_mail else None,
        terms=frozenset(content_terms(" ".join(words).replace("_", " "))),
        cause=next((cause for cause, signs in _CAUSES.items() if re.search(signs, said)), "other"),
        in_calendar=not in_mail and (bool(event) or path.suffix.lower() in _CALENDARS),
    )
