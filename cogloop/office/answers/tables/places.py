"""Giving every word of a phrase a place in one table: as a heading, a cell or the table's name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from cogloop.office.answers.cues import cue, has
from cogloop.office.answers.records import Records
from cogloop.office.answers.words import MISSPELT, form, is_chinese, key, word_list
from cogloop.text.numbers import narrow_lower
from cogloop.text.tables.amounts import currency, is_missing, is_numeric, read_amount
from cogloop.text.tables.dates import date_columns
from cogloop.text.tables.table import Table, label
from cogloop.text.tables.tally import is_quantity
from cogloop.text.times import Time, find_times
from cogloop.text.tokens import CJK

GENERAL = ("row", "sort", "piece", "one", "money", "length", "dealing", "person", "mine", "except", "filler")
"""Words that any table has a meaning for. They give way to its own words."""

_UNIT = re.compile(f"[{CJK}]|[^\\W_{CJK}]+")
_ASIDE = re.compile(r"[(（\[].*")
_LONGEST_PHRASE = 10
_LONGEST_VALUE = 200
_SAMPLE = 500


@dataclass(frozen=True)
class TablePart:
    """What some words stand for."""

    kind: str
    """Column, value, title, time, a grain of time, one of `GENERAL`, or unknown."""
    column: str = ""
    values: tuple[str, ...] = ()
    """The cells that a value matches."""
    exact: bool = True
    """False for part of a heading or a cell."""
    time: Time | None = None
    text: str = ""


Stretch = tuple[int, int, TablePart]
"""Where in a phrase the words for a part start and end."""


class TableWords:
    """A table's columns by kind, and the words by which a question can name its parts."""

    def __init__(self, table: Table, context: str) -> None:
        """`context` has the other names of the table, such as the subject of its mail."""
        self.table = table
        self.title = key(f"{table.name} . {table.title} . {context}")
        self.dates = date_columns(table)
        named = [name for name in dict.fromkeys(table.columns) if name not in self.dates]
        numbers = [name for name in named if is_numeric(self._filled(name)[:_SAMPLE])]
        self.texts = [name for name in named if name not in numbers]
        self.figures = [name for name in numbers if not is_headed(name, "key")]
        """The columns that can be added up. Serial numbers and years cannot."""
        self.quantity = next(filter(is_quantity, self.figures), None)

    def repeats(self, column: str) -> bool:
        return len(self._values[column][0]) < len(self._filled(column)) if column in self.texts else True

    def is_money(self, column: str) -> bool:
        return is_headed(column, "money") or any(map(currency, self._units(column)))

    def is_no_money(self, column: str) -> bool:
        """Whether its figures count things or measure something else."""
        other = is_quantity(column) or is_headed(column, "length")
        return other or not all(map(currency, self._units(column)))

    def meanings(self, written: str) -> Iterator[TablePart]:
        """What a phrase may name, the likelier first. `written` is its `form`."""
        whole = written.strip()
        headings = {name: key(name) for name in self.table.columns if name}
        for name, heading in headings.items():
            if whole in (heading.strip(), key(_ASIDE.sub("", name)).strip()):
                yield TablePart("column", name)
        matches = {name: self._holding(name, written) for name in self.texts}
        for name, cells in matches.items():
            if exact := tuple(cell for cell in cells if key(cell).strip() == whole):
                # North is not North East, but a list of single items has "Paint" beside "Paint, white".
                yield TablePart("value", name, exact if self.repeats(name) else cells)
        if len(whole) < 2:
            return
        if written in self.title:
            yield TablePart("title")
        for name, heading in headings.items():
            if written in heading:
                yield TablePart("column", name, exact=False)
        for name, cells in matches.items():
            if cells:
                yield TablePart("value", name, cells, exact=False)

    def _units(self, column: str) -> set[str]:
        amounts = map(read_amount, self._filled(column)[:_SAMPLE])
        stated = self.table.units[self.table.place(column)] if self.table.units else ""
        return {stated, *(amount.unit for amount in amounts if amount)} - {""}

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
        if len(cells) <= _SAMPLE:
            starts = [""]  # "paid" does not start like its stem
        if not starts or not all(start in everything for start in starts):
            return ()
        return tuple(
            c for text, c in cells.items() if starts[0] in text and written in key(c[:_LONGEST_VALUE])
        )


@lru_cache(maxsize=256)
def words_of(table: Table, context: str) -> TableWords:
    return TableWords(table, context)


def is_headed(column: str, kind: str) -> bool:
    """Whether its heading says that a column holds money, a price, a rate or the like."""
    return cue(f"{kind}_column").search(label(column)) is not None


def parts_in(records: Records, phrase: str, words: TableWords) -> list[TablePart]:
    """What a phrase names, in order. A word that matters and has no place in this table is an unknown part."""
    text, own = narrow_lower(phrase), list(_in_table(phrase, words))
    general = [
        (*found.span(), TablePart(kind)) for kind in GENERAL for found in cue(f"table_{kind}").finditer(text)
    ]
    whole = [each for each in own if each[2].exact and each[2].kind != "title"]
    candidates = [
        *whole,
        *(_times(records, text) if words.dates else ()),
        *(each for each in own if each[2].kind == "title" and not any(a < each[1] < b for a, b, _ in whole)),
        *general,
        *(each for each in own if not each[2].exact),
    ]
    placed: list[Stretch] = []
    for start, end, part in sorted(candidates, key=lambda each: -len(_UNIT.findall(text[each[0] : each[1]]))):
        if not any(start < other[1] and other[0] < end for other in placed):
            placed.append((start, end, replace(part, text=text[start:end])))
    for start, end, _ in placed:
        text = text[:start] + " " * (end - start) + text[end:]
    others = _by_other_names(records, text, words)
    return [
        part for _, _, part in sorted([*placed, *others], key=lambda each: each[0]) if part.kind != "filler"
    ]


def synonyms(records: Records, phrase: str) -> list[str]:
    """The forms of a word, of its synonyms and translations, and of what it may be a slip for."""
    terms = records.lexicon.terms(phrase, records.corpus)
    forms = {written: sure for term in terms for written, sure in term.forms.items() if sure >= MISSPELT}
    return sorted(forms, key=lambda written: -forms[written])


def first_meaning(words: TableWords, forms: Sequence[str]) -> TablePart | None:
    meanings = [part for written in forms for part in words.meanings(written)]
    return min(meanings, key=lambda part: not part.exact, default=None)


def _in_table(phrase: str, words: TableWords) -> Iterator[Stretch]:
    units = list(_UNIT.finditer(phrase))
    empty = [narrow_lower(unit[0]) in word_list("empty") for unit in units]
    for first, unit in enumerate(units):
        for last in range(first, min(first + _LONGEST_PHRASE, len(units))):
            start, end = unit.start(), units[last].end()
            some = phrase[start:end]
            meanings = list(words.meanings(form(some))) if form(some).strip() else []
            if all(empty[first : last + 1]) or narrow_lower(some) in word_list("empty"):
                # Only "team A" and "IT" are names, not every "a" and "it".
                before = form(units[first - 1][0]) if first else "?"
                capitals = some.isupper() and some != "I"
                meanings = [m for m in meanings if m.exact and m.kind != "title"]
                meanings = [m for m in meanings if capitals or m.kind == "column" or before in key(m.column)]
            elif empty[first] or empty[last]:
                meanings = [m for m in meanings if (m.exact and m.kind != "title") or is_chinese(some)]
            yield from ((start, end, meaning) for meaning in meanings)


def _times(records: Records, text: str) -> Iterator[Stretch]:
    """In running text, "May" and "2025" are times only after "in". Said of a table with dates, they always are."""
    for start, some in [(0, text), *((word.start(), word[0]) for word in _UNIT.finditer(text))]:
        for time in find_times(f"in {some}", records.now()):
            if time.kind == "range":
                stretch = start + max(time.start - len("in "), 0), start + time.end - len("in ")
                yield *stretch, TablePart("time", time=time)


def _by_other_names(records: Records, rest: str, words: TableWords) -> Iterator[Stretch]:
    """Place the words that are left through synonyms, translations and the other names of people."""
    for found in cue("table_logic").finditer(rest):
        yield *found.span(), TablePart("unknown", text=found[0])
    for start, end, people in records.people.mentions(rest):
        names = [form(name) for person in people for name in (person.name, *person.nicknames)]
        if part := first_meaning(words, names):
            yield start, end, replace(part, text=rest[start:end])
            rest = rest[:start] + " " * (end - start) + rest[end:]
    for term in records.lexicon.terms(rest, records.corpus):
        if is_chinese(term.text) and set(term.text) <= word_list("empty"):
            continue  # particles that stand together
        # "Salary" has the synonym "pay", which would find the cell "Paid".
        others = [word for word in synonyms(records, term.text) if not has("table_dealing", word)]
        part = first_meaning(words, others) or _denied(words, term.text)
        start = max(rest.find(term.text), 0)
        yield start, start + len(term.text), replace(part or TablePart("unknown"), text=term.text)


def _denied(words: TableWords, word: str) -> TablePart | None:
    """ "Unpaid" is the noes of a column "Paid"."""
    for name in words.texts:
        if word.startswith(("un", "未")) and form(word.removeprefix("un").removeprefix("未")) in key(name):
            noes = tuple(cell for cell in set(words.table.cells(name)) if not cell or has("no_cell", cell))
            if any(has("yes_cell", cell) for cell in set(words.table.cells(name))):
                return TablePart("value", name, noes)
    return None
