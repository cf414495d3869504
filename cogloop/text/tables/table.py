"""A table whose header is known, and what there is to say about its cells."""

import unicodedata
from collections.abc import Callable
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from cogloop.errors import InputError

Cause = Literal[
    "blank",
    "not_a_number",
    "guessed_number",
    "spare_cells",
    "maybe_total",
    "not_a_date",
    "day_or_month",
    "partly_in_period",
    "no_year",
]
_CAUSES: dict[Cause, str] = {
    "blank": "the column {column!r} has no value",
    "not_a_number": "{value!r} in the column {column!r} is not a number",
    "guessed_number": (
        "read {value} in the column {column!r} as {reading}, though its mark may be for decimals or thousands;"
        " if that is wrong, save it without grouping"
    ),
    "spare_cells": "the row has more cells than the header, up to {value!r}; quote cells that hold a separator",
    "maybe_total": "{value!r} looks like a row of totals, but is not the sum of the rows above",
    "not_a_date": "{value!r} in the column {column!r} is not a date",
    "day_or_month": "{value!r} in the column {column!r} may have the day or the month first; write the year first",
    "partly_in_period": "{value!r} in the column {column!r} lies only partly in the period",
    "no_year": "{value!r} in the column {column!r} has no year",
}
_QUOTED_CHARACTERS = 40


class Remark(BaseModel):
    """A cell or a row that could not be read, or had to be guessed."""

    model_config = ConfigDict(frozen=True)

    line: int
    cause: Cause
    column: str = ""
    value: str = ""
    reading: str = ""
    """What the value was taken for."""

    def __str__(self) -> str:
        value = self.value[:_QUOTED_CHARACTERS]
        why = _CAUSES[self.cause].format(column=self.column, value=value, reading=self.reading)
        return f"line {self.line}: {why}"


class Table(BaseModel):
    """Rows of data, each as wide as `columns`. Titles, units, notes and bare totals are not among them."""

    model_config = ConfigDict(frozen=True)

    name: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    source: str = ""
    title: str = ""
    """What stands above the header."""
    units: tuple[str, ...] = ()
    """For each column, if a row of units stands below the header."""
    lines: tuple[int, ...] = ()
    """Where each row stands in its file."""
    totals: tuple[int, ...] = ()
    """The lines of rows such as "Total assets", which are figures with a name, but are not added in again."""
    remarks: tuple[Remark, ...] = ()
    cut: bool = False
    """Whether the file has more than `limits.TABLE_ROWS` rows, so that some are missing here."""

    def line(self, row: int) -> int:
        """The line of a row. A table that was not read from a file has its header on line 1."""
        return self.lines[row] if self.lines else row + 2

    def place(self, column: str) -> int:
        """The index of a column, in whatever letter case it is named."""
        if column in self.columns:
            return self.columns.index(column)
        for place, name in enumerate(self.columns):
            if label(name) == label(column):
                return place
        raise InputError(f"{self.name} has no column {column!r}, only: {', '.join(self.columns)}.")

    def cells(self, column: str) -> list[str]:
        place = self.place(column)
        return [row[place] for row in self.rows]

    def keeping(self, wanted: Callable[[tuple[str, ...]], bool]) -> Self:
        """The table with only some rows, and without the remarks on the others."""
        kept = [at for at, row in enumerate(self.rows) if wanted(row)]
        dropped = set(map(self.line, range(len(self.rows)))) - set(map(self.line, kept))
        return self.model_copy(
            update={
                "rows": tuple(self.rows[at] for at in kept),
                "lines": tuple(map(self.line, kept)),
                "remarks": tuple(remark for remark in self.remarks if remark.line not in dropped),
            }
        )


def label(text: str) -> str:
    """The form in which labels are compared: case, width, underscores and a last full stop do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split()).rstrip(".。")
