"""Giving every word of a question a place: as a mark, or as a heading, a cell or the name of one table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from cogloop.office.answers.cues import cue, has
from cogloop.office.answers.question import OfficeQuestion
from cogloop.office.answers.tables.marks import GENERAL, QuestionPart
from cogloop.office.answers.words import MISSPELT, form, is_chinese, key, word_list
from cogloop.text.numbers import narrow_lower
from cogloop.text.tables.amounts import is_missing, is_numeric
from cogloop.text.tables.dates import date_columns
from cogloop.text.tables.table import Table, label
from cogloop.text.tokens import CJK

_UNIT = re.compile(f"[{CJK}]|[^\\W_{CJK}]+")
_ASIDE = re.compile(r"[(（\[].*")
_LONGEST_PHRASE = 10
_LONGEST_VALUE = 200
_SAMPLE = 500


class TableWords:
    """A table's columns by kind, and the words by which a question can name its parts."""

    def __init__(self, table: Table, context: str) -> None:
        """`context` has the other names of the table, such as the subject of its mail."""
        self.table = table
        self.title = key(f"{table.name} . {table.title} . {context}")
        self.dates = date_columns(table)
        named = [name for name in dict.fromkeys(table.columns) if name not in self.dates]
        self.numbers = [name for name in named if is_numeric(self._filled(name)[:_SAMPLE])]
        self.texts = [name for name in named if name not in self.numbers]

    def repeats(self, column: str) -> bool:
        return len(self._values[column][0]) < len(self._filled(column)) if column in self.texts else True

    def meanings(self, written: str, start: int, end: int) -> Iterator[QuestionPart]:
        """What a phrase may name, the likelier first. `written` is its `form`."""
        whole = written.strip()
        headings = {name: key(name) for name in self.table.columns if name}
        for name, heading in headings.items():
            if whole in (heading.strip(), key(_ASIDE.sub("", name)).strip()):
                yield QuestionPart(start, end, "column", name)
        matches = {name: self._holding(name, written) for name in self.texts}
        for name, cells in matches.items():
            if exact := tuple(cell for cell in cells if key(cell).strip() == whole):
                # North is not North East, but a list of single items has "Paint" beside "Paint, white".
                yield QuestionPart(start, end, "value", name, exact if self.repeats(name) else cells)
        if len(whole) < 2:
            return
        if written in self.title:
            yield QuestionPart(start, end, "title")
        for name, heading in headings.items():
            if written in heading:
                yield QuestionPart(start, end, "column", name, exact=False)
        for name, cells in matches.items():
            if cells:
                yield QuestionPart(start, end, "value", name, cells, exact=False)

    def _filled(self, column: str) -> list[str]:
        return [cell for cell in self.table.cells(column) if not is_missing(cell)]

    @cached_property
    def _values(self) -> dict[str, tuple[dict[str, str], str]]:
        """For each column of text, its different cells by their labels, and all the labels as one text."""
        columns = {
            name: {label(cell[:_LONGEST_VALUE]): cell for cell in dict.fromkeys(self._filled(name))}
            for name in self.texts
        }
        return {name: (cells, "\n".join(cells)) for name, cells in columns.items()}

    def _holding(self, column: str, written: str) -> tuple[str, ...]:
        """Stemming every cell of a long table is slow, so only those with the starts of the words are tried."""
        cells, everything = self._values[column]
        starts = ["it" if word == "infotech" else word[: max(3, len(word) - 2)] for word in written.split()]
        if not starts or not all(start in everything for start in starts):
            return ()
        return tuple(
            c for text, c in cells.items() if starts[0] in text and written in key(c[:_LONGEST_VALUE])
        )


@lru_cache(maxsize=256)
def words_of(table: Table, context: str) -> TableWords:
    return TableWords(table, context)


def place_words(
    question: OfficeQuestion, marks: Sequence[QuestionPart], words: TableWords
) -> list[QuestionPart] | None:
    """The parts of the question in order, or None if some word that matters has no place in this table."""
    typed, text = question.typed, narrow_lower(question.typed)
    found = list(_in_table(typed, words))
    named = [part for part in found if part.kind == "value" and part.exact and _is_name(typed, part)]
    candidates = [
        *named,
        *(mark for mark in marks if mark.kind not in (*GENERAL, "time")),
        *(part for part in found if part.exact and part.kind != "title"),
        *(mark for mark in marks if mark.kind == "time"),
        *(part for part in found if part.kind == "title"),
        *(mark for mark in marks if mark.kind in GENERAL),
        *(part for part in found if not part.exact),
    ]
    parts: list[QuestionPart] = []
    for part in sorted(candidates, key=lambda part: -len(_UNIT.findall(text[part.start : part.end]))):
        if not any(part.start < other.end and other.start < part.end for other in parts):
            parts.append(part)
    parts = [_settled(part, found, parts) or replace(part, kind="unsure") for part in parts]
    rest = list(text)
    for part in parts:
        rest[part.start : part.end] = " " * (part.end - part.start)
    others = _by_other_names(question, "".join(rest), words)
    if others is None or any(part.kind == "unsure" for part in parts):
        return None
    return sorted([*parts, *others], key=lambda part: part.start)


def synonyms(question: OfficeQuestion, phrase: str) -> list[str]:
    """The forms of a word, of its synonyms and translations, and of what it may be a slip for."""
    terms = question.records.lexicon.terms(phrase, question.records.corpus)
    forms = {written: sure for term in terms for written, sure in term.forms.items() if sure >= MISSPELT}
    return sorted(forms, key=lambda written: -forms[written])


def _in_table(typed: str, words: TableWords) -> Iterator[QuestionPart]:
    units = list(_UNIT.finditer(typed))
    empty = [narrow_lower(unit[0]) in word_list("empty") for unit in units]
    for first, unit in enumerate(units):
        for last in range(first, min(first + _LONGEST_PHRASE, len(units))):
            start, end = unit.start(), units[last].end()
            phrase = typed[start:end]
            meanings = list(words.meanings(form(phrase), start, end)) if form(phrase).strip() else []
            if all(empty[first : last + 1]) or narrow_lower(phrase) in word_list("empty"):
                # Only "team A" and "IT" are names, not every "a" and "it".
                before = form(units[first - 1][0]) if first else "?"
                capitals = first and phrase.isupper() and phrase != "I"
                meanings = [m for m in meanings if m.exact and m.kind != "title"]
                meanings = [m for m in meanings if capitals or m.kind == "column" or before in key(m.column)]
            elif empty[first] or empty[last]:
                meanings = [m for m in meanings if (m.exact and m.kind != "title") or is_chinese(phrase)]
            yield from meanings


def _is_name(typed: str, part: QuestionPart) -> bool:
    """Whether a word such as "Total" or "May" stands as a name does."""
    before = typed[: part.start]
    capital = (
        typed[part.start].isupper() and re.search(r"\w $", before) and not re.search(r"\b(the|in) $", before)
    )
    return bool(capital or re.search(r"\b(?:at|from|with) $", before))


def _settled(
    part: QuestionPart, found: Sequence[QuestionPart], parts: Sequence[QuestionPart]
) -> QuestionPart | None:
    """A value that stands whole in two columns, as in From and To, needs its column named."""
    if part.kind != "value":
        return part
    rivals = {
        other.column: other
        for other in reversed(found)
        if (other.start, other.end, other.kind) == (part.start, part.end, "value")
        and other.exact == part.exact
    }
    named = [other for other in parts if other.kind == "column" and other.column in rivals]
    if named:
        return rivals[min(named, key=lambda other: abs(other.start - part.start)).column]
    return None if len(rivals) > 1 and part.exact else part


def _by_other_names(question: OfficeQuestion, rest: str, words: TableWords) -> list[QuestionPart] | None:
    """Place the words that are left through synonyms, translations and the other names of people."""
    if cue("table_logic").search(rest):
        return None
    parts = []
    for start, end, people in question.records.people.mentions(rest):
        names = [form(name) for person in people for name in (person.name, *person.nicknames)]
        if part := _first_meaning(words, names, start, end):
            parts.append(part)
            rest = rest[:start] + " " * (end - start) + rest[end:]
    for term in question.records.lexicon.terms(rest, question.records.corpus):
        if is_chinese(term.text) and set(term.text) <= word_list("empty"):
            continue  # particles that stand together
        start = max(rest.find(term.text), 0)
        end = start + len(term.text)
        part = _first_meaning(words, synonyms(question, term.text), start, end) or _denied(
            words, term.text, start
        )
        if part is None:
            return None
        parts.append(part)
    return parts


def _first_meaning(words: TableWords, forms: Sequence[str], start: int, end: int) -> QuestionPart | None:
    meanings = [part for written in forms for part in words.meanings(written, start, end)]
    return min(meanings, key=lambda part: not part.exact, default=None)


def _denied(words: TableWords, word: str, start: int) -> QuestionPart | None:
    """ "Unpaid" is the noes of a column "Paid"."""
    for name in words.texts:
        if word.startswith(("un", "未")) and form(word.removeprefix("un").removeprefix("未")) in key(name):
            noes = tuple(cell for cell in set(words.table.cells(name)) if not cell or has("no_cell", cell))
            if any(has("yes_cell", cell) for cell in set(words.table.cells(name))):
                return QuestionPart(start, start + len(word), "value", name, noes)
    return None
