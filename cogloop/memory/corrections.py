"""A correction beats what it corrects. The more there is to show that a passage is one, the lower it may score."""

from collections.abc import Mapping, Sequence

from cogloop.memory.findings import Appraiser, Finding
from cogloop.memory.passages import Passage
from cogloop.text.terms import content_terms


def revised(
    ranked: Sequence[Finding], appraiser: Appraiser, gaps: Mapping[str, float]
) -> tuple[Finding, Finding | None]:
    """What corrects the first finding, or else that finding; and a later change that may bear on it.

    `gaps` holds, as `gap.GROUNDS`, how far below the first a correction may score on each kind of grounds.
    """
    current, later = ranked[0], None
    for rival in ranked[1:]:
        grounds = _grounds(rival, current, appraiser)
        if grounds and ranked[0].score - rival.score <= gaps[f"gap.{grounds}"]:
            current, later = rival, None
        elif grounds in ("new_value", "thread_and_change") and not appraiser.wants_earliest:
            later = later or rival
    return current, later


def may_correct(passage: Passage, best: Passage, appraiser: Appraiser) -> bool:
    """A correction seldom repeats the words of what it corrects, so such a passage is read whatever its rank."""
    later = _in_one_thread(passage, best) and (passage.at or 0) > (best.at or 0)
    return later and passage.form == "prose" and appraiser.announces_change(passage.text)


def is_outdated(finding: Finding, current: Finding, appraiser: Appraiser) -> bool:
    """Whether a finding gives another version of the current one, which would only mislead beside it."""
    old, new = finding.passage, current.passage
    # A later turn may be about something else, unless it has the value that is asked for.
    replaced = new.speaker is None or bool(appraiser.has_value(current.sentence))
    return replaced and _in_one_thread(old, new) and _succeeds(new, old, appraiser)


def _grounds(rival: Finding, best: Finding, appraiser: Appraiser) -> str | None:
    """Why one finding may be a correction of another, if it may."""
    passage = rival.passage
    if not _succeeds(passage, best.passage, appraiser) or passage.form in ("quoted", "aside"):
        return None
    value = appraiser.has_value(passage.text) or 0.0
    if rival.sentence.endswith(("?", "？")) or value < (appraiser.has_value(best.sentence) or 0.0):
        return None
    changed = appraiser.wants_earliest or appraiser.announces_change(passage.text)
    if not _in_one_thread(passage, best.passage):
        told_since = passage.kind == "fact" and not appraiser.wants_earliest
        return "change" if changed or told_since or appraiser.announces_change(passage.heading) else None
    if _restates(rival.sentence, best.sentence):
        return "restated"
    if changed and value == 1 and passage.speaker == best.passage.speaker:
        return "new_value"
    return "thread_and_change" if changed else "thread"


def _restates(sentence: str, other: str) -> bool:
    """Whether two sentences have mostly the same words, whatever their figures."""
    one, another = ({term for term in content_terms(text) if term.isalpha()} for text in (sentence, other))
    return 2 * len(one & another) > len(one | another)


def _succeeds(passage: Passage, other: Passage, appraiser: Appraiser) -> bool:
    """Whether a passage is the version to prefer, should the two be about the same thing."""
    return (
        appraiser.is_later(other, passage) if appraiser.wants_earliest else appraiser.is_later(passage, other)
    )


def _in_one_thread(passage: Passage, other: Passage) -> bool:
    return passage.thread is not None and passage.thread == other.thread
