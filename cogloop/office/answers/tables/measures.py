"""A question whose words all have a place in one table, and the column of figures that it means."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from cogloop.office.answers.cues import has
from cogloop.office.answers.question import OfficeQuestion
from cogloop.office.answers.tables.marks import QuestionPart
from cogloop.office.answers.tables.places import TableWords, synonyms
from cogloop.office.answers.words import form, is_chinese, key
from cogloop.text.tables.amounts import currency, read_amount
from cogloop.text.tables.table import label
from cogloop.text.tables.tally import is_quantity

_SAMPLE = 50


class Unanswered(Exception):
    """The question is not one that this table answers."""


class PlacedQuestion:
    def __init__(self, question: OfficeQuestion, parts: Sequence[QuestionPart], words: TableWords) -> None:
        self.question, self.words, self.table = question, words, words.table
        self.parts = [self._as_flag(self._as_name(part)) for part in parts if part.kind != "filler"]

    def of_kind(self, *kinds: str) -> list[QuestionPart]:
        return [part for part in self.parts if part.kind in kinds]

    def after(
        self, mark: QuestionPart, *kinds: str, skipping: Sequence[str] = ("sum", "rank")
    ) -> QuestionPart | None:
        """The part that follows another, if it is of one of these kinds."""
        later = (part for part in self.parts if part.start >= mark.end and part.kind not in skipping)
        part = next(later, None)
        return part if part and part.kind in kinds else None

    def adjoin(self, first: QuestionPart, second: QuestionPart) -> bool:
        return not self.question.typed[first.end : second.start].strip()

    def text(self, part: QuestionPart) -> str:
        return self.question.typed[part.start : part.end].lower()

    def heading(self, part: QuestionPart | None) -> str | None:
        return part.column if part and part.kind == "column" else None

    def measure(self) -> str:
        """The column of numbers that the question names, or else the only one that it can mean."""
        named = self.named_numbers
        if len(named) > 1:  # "the total cost of orders with a quantity over 5"
            bounded = {self.bounded(part) for part in self.of_kind("threshold")}
            named = [name for name in named if name not in bounded] or named
        numbers = [name for name in self.words.numbers if not has("key_column", label(name))]
        money = [name for name in numbers if self._is_money(name)]
        if (
            not named
            and self.of_kind("count")
            and not is_chinese(self.question.typed)
            and not self.of_kind("threshold")
        ):
            named = [name for name in numbers if is_quantity(name)]
        elif not named:
            priced = self.of_kind("money") or re.search(
                r"spen|pa[iy]|expensive|cheap|钱|贵|便宜|花", self.question.typed
            )
            unlike = [
                name for name in numbers if priced and (is_quantity(name) or self._has_other_unit(name))
            ]
            whole = [name for name in money if not has("price_column", label(name))]
            named = whole or money or [name for name in numbers if name not in unlike]
            totals = [name for name in named if re.search(r"total|amount|合计|总|金额", label(name))]
            named = totals if len(totals) == 1 else named
        if len(named) != 1 or self.table.columns.count(named[0]) > 1:
            raise Unanswered
        return named[0]

    @cached_property
    def named_numbers(self) -> list[str]:
        """The columns of figures that the question names best. Serial numbers and years are no figures."""
        for exact in (True, False):
            named = [
                p.column
                for p in self.of_kind("column")
                if p.exact == exact and p.column in self.words.numbers
            ]
            if exact:
                named += [n for p in self.of_kind("title") for n in self.numbers_in(p)]
            else:
                named = [
                    n for p in self.of_kind("column", "money", "dealing") for n in self.numbers_in(p)
                ] or named
            if named := [name for name in dict.fromkeys(named) if not has("key_column", label(name))]:
                return named
        return []

    def numbers_in(self, part: QuestionPart) -> list[str]:
        """The columns of figures that a part names, as "hours" does in the title "Shift hours"."""
        text = self.text(part)
        if part.kind == "column" and part.exact:
            return [part.column] if part.column in self.words.numbers else []
        if part.kind in ("value", "row"):
            return []
        numbers = [name for name in self.words.numbers if name and not has("key_column", label(name))]
        found = [name for name in numbers if form(name) in key(text) or form(text) in key(name)]
        return found or ([part.column] if part.column in numbers else [])

    def bounded(self, threshold: QuestionPart) -> str | None:
        """The column that stands beside a threshold: "over 5 hours", "a quantity over 5"."""
        at = self.parts.index(threshold)
        beside = [*self.parts[at + 1 : at + 2], *self.parts[max(at - 1, 0) : at]]
        return next((p.column for p in beside if p.kind == "column" and p.column in self.words.numbers), None)

    def _as_name(self, part: QuestionPart) -> QuestionPart:
        """In a table without dates, "Q2" may be part of its name, and "March" a heading."""
        if part.kind != "time" or self.words.dates:
            return part
        text = self.text(part)
        short = text[:3] if text.isalpha() and text.isascii() else text
        for written in [form(text), form(short), *synonyms(self.question, text)]:
            for meaning in self.words.meanings(written, part.start, part.end):
                if meaning.kind in ("title", "column"):
                    return meaning
        return part

    def _as_flag(self, part: QuestionPart) -> QuestionPart:
        """A column of yes and no, such as "Paid", stands for its yeses."""
        if part.kind != "column" or part.column not in self.words.texts:
            return part
        cells = set(self.table.cells(part.column)) - {""}
        grouped = re.search(r"(?:by|per|按) ?$", self.question.typed[: part.start])
        if grouped or len(cells) > 6 or not all(has("yes_cell", c) or has("no_cell", c) for c in cells):
            return part
        return replace(part, kind="value", values=tuple(sorted(c for c in cells if has("yes_cell", c))))

    def _is_money(self, column: str) -> bool:
        return has("money_column", label(column)) or any(map(currency, self._units(column)))

    def _has_other_unit(self, column: str) -> bool:
        timed = re.search(r"hours|days|minutes|小时|天数|工时", label(column))
        return bool(timed) or any(not currency(unit) for unit in self._units(column))

    def _units(self, column: str) -> set[str]:
        amounts = map(read_amount, self.table.cells(column)[:_SAMPLE])
        stated = self.table.units[self.table.place(column)] if self.table.units else ""
        return {stated, *(amount.unit for amount in amounts if amount)} - {""}
