"""Forgetting in the journal, where the events stay and their texts become tombstones."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from cogloop.memory.forgetting.phrases import SEPARATOR, Key, PhraseSet, key_of
from cogloop.memory.forgetting.redaction import (
    Test,
    event_structure,
    named_records,
    redact,
    texts,
    without_media,
)
from cogloop.store.codec import to_json
from cogloop.store.journal import Journal

# Such a text turns up everywhere by chance.
_COMMONPLACE = re.compile(r"[a-z]{1,8}|[!-~]{1,3}|.?")


class JournalRun(NamedTuple):
    journal: Journal
    id: str

    def texts(self) -> list[str]:
        """All that its events hold of the user's."""
        events = self.journal.encoded(self.id)
        return [text for kind, data in events for text in texts(data, event_structure(kind))]

    def details(self, holds: Test) -> Iterator[str]:
        """The texts of the records in it, such as contacts, whose name passes the test."""
        for _, data in self.journal.encoded(self.id):
            for record in named_records(list(data.values()), holds):
                yield from texts(record)

    def changes(self, doomed: Test) -> dict[int, Any]:
        """By place, the events that hold something doomed, with tombstones for it.

        If there is any, the run's images and sounds go too: they cannot be searched, and may show the same.
        """
        events = self.journal.encoded(self.id)
        changes = {
            place: redact(without_media(data), doomed, event_structure(kind))
            for place, (kind, data) in enumerate(events)
            if any(map(doomed, texts(data, event_structure(kind))))
        }
        for place, (_, data) in enumerate(events if changes else ()):
            if place not in changes and to_json(bare := without_media(data)) != to_json(data):
                changes[place] = bare
        return changes

    def redact(self, changes: dict[int, Any], at: float) -> None:
        """That ends the run. If another run waits for it, a worker is to pass the end on."""
        latest = dict(self.journal.encoded(self.id))
        queued, status = latest.get("queued", {}), latest.get("outcome", {}).get("status", "asked")
        self.journal.redact(self.id, changes, at)
        if queued.get("parent") and status == "asked" and self.journal.jobs.exists:
            self.journal.jobs.require()
            self.journal.jobs.add(queued["to"], self.id)


class Traces:
    """What goes from the runs that held something forgotten.

    That is each text which `holds` it or a `quotation`, and each that was cut from an `erased` text: a name or
    a number that was read from it, or a snippet.
    """

    def __init__(
        self, runs: Iterable[JournalRun], holds: Test, quotations: Collection[Key], erased: Iterable[str]
    ) -> None:
        parts = PhraseSet({_part(text) for run in runs for text in run.texts()})
        self._holds = holds
        self._cuttings = set(parts.among(SEPARATOR.join(erased)))
        self._quoted = PhraseSet([*quotations, *filter(is_telling, self._cuttings)])

    def __call__(self, text: str) -> bool:
        return _part(text) in self._cuttings or self._quoted.holds(text) or bool(self._holds(text))


def is_telling(key: Key) -> bool:
    """Whether a text that holds this phrase is likely to have it from the same place."""
    joined = "".join(key)
    return not _COMMONPLACE.fullmatch(joined) or (len(key) > 1 and len(joined) > 5)


def _part(text: str) -> Key:
    return key_of(text.strip(" …"))
