"""The assistant's own changes to events, laid over what the user's files say."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable

from cogloop.office.entities import FrozenModel
from cogloop.office.readers.calendars import Entry


class Revision(FrozenModel):
    """An event or series as one change left it."""

    entries: tuple[Entry, ...]
    supersedes: tuple[str, ...] = ()
    """The `content_digest` of each entry that it was made from."""
    written: str = ""
    """All of it as unfolded iCalendar, with what entries leave out, such as alarms."""
    words: tuple[str, ...] = ()
    """What people wrote in it, without the format's own words. Forgetting searches these."""

    @property
    def uid(self) -> str:
        return self.entries[0].uid


def content_digest(entry: Entry) -> str:
    """The same for every export of one version, though each export may stamp it anew."""
    content = entry.model_dump_json(exclude={"stamp", "source", "calendar_zone"}, exclude_defaults=True)
    return hashlib.sha256(content.encode()).hexdigest()[:16]


def revised(entries: Iterable[Entry], revisions: Iterable[Revision]) -> list[Entry]:
    """Each revision takes the place of the versions that it was made from.

    A version that came later, such as the organiser's, stays, and competes by its sequence number and stamp.
    """
    versions: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        versions[entry.uid].append(entry)
    for revision in revisions:
        kept = [e for e in versions[revision.uid] if content_digest(e) not in revision.supersedes]
        versions[revision.uid] = [*kept, *revision.entries]
    return [entry for found in versions.values() for entry in found]
