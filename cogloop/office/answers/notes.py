"""A bare correction takes the place of the note that it corrects."""

from cogloop.office.answers.cues import has, without
from cogloop.office.answers.records import Records
from cogloop.office.answers.words import is_chatter, key
from cogloop.office.entities import Note


def corrected(records: Records, note: Note) -> Note:
    """The last of the corrections that were told straight after a note, or else the note itself."""
    about = note.text
    while (following := records.note_after(note)) and _corrects(records, following, note, about):
        note = following
    return note


def _corrects(records: Records, note: Note, before: Note, about: str) -> bool:
    """ "They moved me to 12" gives a new figure for whatever was told just before, since it names nothing else."""
    figures = has("number", note.text) and has("number", before.text)
    amends = has("changed", note.text) or has("correcting", note.text)
    if not (figures and amends and before.at.date() == note.at.date()):
        return False
    terms = records.lexicon.terms(without(note.text, "changed", "correcting"), records.corpus)
    words = [t for t in terms if t.text.isalpha() and len(t.text) > 1 and not (t.light or is_chatter(t.text))]
    return all(term.strength(key(f"{about} . {before.text}")) for term in words)
