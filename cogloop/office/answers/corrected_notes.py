"""A bare correction takes the place of the note that it corrects."""

from collections.abc import Sequence

from cogloop.office.answers.cues import has, without
from cogloop.office.answers.records import Records
from cogloop.office.answers.words import Term, fit, key
from cogloop.office.entities import Note


def corrected(records: Records, note: Note, topic: Sequence[Term]) -> Note:
    """The last of the corrections that were told straight after a note, or else the note itself."""
    about = note.text
    while (following := records.note_after(note)) and _amends(following, note):
        own = records.terms(without(following.text, "changed", "correcting"))
        words = [term for term in own if term.text.isalpha() and len(term.text) > 1 and not term.light]
        # "They moved me to 12" names nothing else. One that does must name all that is asked about.
        names_nothing_new = all(term.strength(key(f"{about} . {note.text}")) for term in words)
        if not (names_nothing_new or (topic and fit(topic, key(following.text)) and fit(topic, key(about)))):
            break
        note = following
    return note


def _amends(note: Note, before: Note) -> bool:
    """Whether a note announces a new figure on the day of the one before."""
    figures = has("number", note.text) and has("number", before.text)
    changes = has("changed", note.text) or has("correcting", note.text)
    return figures and changes and before.at.date() == note.at.date()
