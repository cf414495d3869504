"""What the user has told the assistant, as pages. A correction takes the place of what it corrects."""

from cogloop.office.answers.cues import has, without
from cogloop.office.answers.passages import Page, Passage
from cogloop.office.answers.records import Records
from cogloop.office.answers.words import is_chatter
from cogloop.office.entities import Note


def note_pages(records: Records) -> list[Page]:
    """Newest first. A correction has the words of the older note as its title, so that they still find it."""
    pages: list[Page] = []
    latest: dict[str, Page] = {}
    for note in reversed(records.notes()):
        corrected, before = "", latest.get(note.conversation)
        if before and _corrects(records, note, before):
            corrected = before.text
            pages.remove(before)
        latest[note.conversation] = Page(note, corrected, [Passage(note.text)], note.at)
        pages.append(latest[note.conversation])
    return pages[::-1]


def _corrects(records: Records, note: Note, before: Page) -> bool:
    """ "They moved me to 12" gives a new figure for whatever was told just before, since it names nothing else."""
    figures = has("number", note.text) and has("number", before.text)
    amends = has("changed", note.text) or has("correcting", note.text)
    if not (figures and amends and before.at and before.at.date() == note.at.date()):
        return False
    terms = records.lexicon.terms(without(note.text, "changed", "correcting"), records.corpus)
    words = [t for t in terms if t.text.isalpha() and len(t.text) > 1 and not (t.light or is_chatter(t.text))]
    return all(term.strength(before.key) for term in words)
