"""Human data: a CSV file with a row for each cell of the design, and a column for each condition and series."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogloop import limits
from cogloop.errors import InputError
from cogloop.memory.activation import Floats
from cogloop.text.encoding import decode, is_binary
from cogloop.text.tables.amounts import Mark, hides_mark, is_amount, is_missing, read_amount, shown_mark
from cogloop.text.tables.grid import Grid, cut_text
from cogloop.text.tables.layout import find_table
from cogloop.text.tables.table import Table, label

Level = int | float | str

NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Design:
    """What a simulation is asked for. `design["block"]` is that condition's level in every row."""

    conditions: Mapping[str, tuple[Level, ...]]
    series: tuple[str, ...]
    """The series wanted now. A simulation may save time by leaving the others out."""

    def __getitem__(self, condition: str) -> NDArray[Any]:
        if condition not in self.conditions:
            raise InputError(f"There is no condition {condition!r}, only: {', '.join(self.conditions)}.")
        return np.array(self.conditions[condition])

    def __len__(self) -> int:
        return len(next(iter(self.conditions.values())))

    def row(self, index: int) -> dict[str, Level]:
        return {name: levels[index] for name, levels in self.conditions.items()}


@dataclass(frozen=True, eq=False)
class Data:
    design: Design
    human: Mapping[str, Floats]
    """For each series, a figure for each row of the design, or NaN."""


def read_data(path: Path, conditions: Sequence[str]) -> Data:
    """Every column that is not one of `conditions` is a series, unless it holds only words, as remarks do."""
    table, mark = read_table(path, conditions)
    levels = {name: _levels(path, table, name, mark) for name in conditions}
    others = [name for name in table.columns if name and name not in conditions]
    if not others:
        raise InputError(f"{path} has only conditions. Add a column for each measure.")
    _check_distinct(path, levels, table.lines)
    series = [name for name in others if not _is_remarks(table.cells(name))] or others
    human = {name: _figures(path, table, name, mark) for name in series}
    return Data(Design(levels, tuple(human)), human)


def read_table(path: Path, columns: Sequence[str]) -> tuple[Table, Mark]:
    """The table that has these columns, without its rows of totals, and the decimal mark of its numbers."""
    grid = _grid(path)
    table = _table(path, grid, columns)
    return table, _decimal_mark(path, table, grid.separator)


def level(text: str) -> Level:
    """A number if the text is one, and otherwise the text."""
    plain = text.replace("\N{MINUS SIGN}", "-")
    if not NUMBER.fullmatch(plain) or math.isinf(number := float(plain)):
        return text
    return int(number) if number.is_integer() else number


def _grid(path: Path) -> Grid:
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read the human data in {path}: {error.strerror}.") from None
    if is_binary(raw):
        raise InputError(f"{path} is not text. Save it as CSV.")
    try:
        return cut_text(decode(raw))
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None


def _table(path: Path, grid: Grid, conditions: Sequence[str]) -> Table:
    """The header is the first row to name every condition. The conditions get the study's spelling."""
    spelled = {_folded(name): name for name in conditions}
    if not grid.rows:
        raise InputError(f"{path} has no column {', '.join(map(repr, conditions))}. It is empty.")
    nearest = max(
        grid.rows, key=lambda row: (len(spelled.keys() & set(map(_folded, row))), sum(map(bool, row)))
    )
    if missing := [name for name in conditions if _folded(name) not in map(_folded, nearest)]:
        raise InputError(
            f"{path} has no column {', '.join(map(repr, missing))}. Its columns are: {', '.join(nearest)}."
        )
    keys = [place for place, name in enumerate(nearest) if _folded(name) in spelled]
    table = find_table(grid, header=grid.rows.index(nearest), keys=keys)
    columns = tuple(spelled.get(_folded(name), name) for name in table.columns)
    table = table.model_copy(update={"columns": columns})
    _check_shape(path, table)
    totals = {row for line, row in zip(table.lines, table.rows, strict=True) if line in table.totals}
    return table.keeping(lambda row: row not in totals)


def _folded(name: str) -> str:
    return label(name.replace("-", " "))


def _check_shape(path: Path, table: Table) -> None:
    if not table.rows:
        raise InputError(f"{path} has no rows below its header.")
    if table.cut:
        raise InputError(f"{path} has more than {limits.TABLE_ROWS:,} rows (TABLE_ROWS).")
    for name in filter(None, table.columns):
        if table.columns.count(name) > 1:
            raise InputError(f"{path} has two columns named {name!r}.")
    for line, row in zip(table.lines, table.rows, strict=True):
        for place, cell in enumerate(row):
            if (
                place and not table.columns[place] and is_amount(cell)
            ):  # pandas and R number rows in the first
                raise InputError(
                    f"{path}, line {line}: {cell!r} is in column {place + 1}, which has no name."
                )
    for remark in table.remarks:
        raise InputError(f"{path}, {remark}. Remove the row or correct it.")


def _decimal_mark(path: Path, table: Table, separator: str) -> Mark:
    """The mark that the figures show. Where none does, 1.250 has decimals unless whole hundreds stand beside it."""
    if mark := shown_mark(cell for row in table.rows for cell in row):
        return mark
    hidden = [
        (line, name, cell)
        for line, row in zip(table.lines, table.rows, strict=True)
        for name, cell in zip(table.columns, row, strict=True)
        if hides_mark(cell)
    ]
    commas = all("," in cell for _, _, cell in hidden)
    hundreds = {
        name for name in table.columns if any(re.fullmatch(r"[-−]?\d{3}", c) for c in table.cells(name))
    }
    for line, name, cell in hidden:
        unusual_comma = "," in cell and not (commas and separator == ";")
        if unusual_comma or (separator == ";" and name in hundreds):
            raise InputError(
                f"{path}, line {line}: the mark in {cell!r} may be for decimals or thousands."
                " Write every number with a decimal point and no grouping."
            )
    return "," if hidden and commas else "."


def _levels(path: Path, table: Table, name: str, mark: Mark) -> tuple[Level, ...]:
    """Short levels may differ only in case, as `a` and `A` do. In a longer word that is taken for a slip."""
    cells = table.cells(name)
    spellings: dict[str, str] = {}
    for line, text in zip(table.lines, cells, strict=True):
        if not text:
            raise InputError(f"{path}, line {line}: the condition {name!r} is empty.")
        first = spellings.setdefault(label(text), text)
        if first != text and len(text) > 2 and 1 in (cells.count(first), cells.count(text)):
            raise InputError(
                f"{path}, line {line}: the condition {name!r} has both {first!r} and {text!r}."
                " Spell them alike, or give them different names."
            )
    return tuple(level_in_cell(text, mark) for text in cells)


def level_in_cell(text: str, mark: Mark) -> Level:
    """Only a bare number in the file's own notation is one: "2a", "5 mg" and the pair "1,2" name levels."""
    amount = read_amount(text, mark)
    bare = re.fullmatch(r"[-−+]?[\d.,'’ ]+([eE][-+]?\d+)?", text) and shown_mark([text]) in (None, mark)
    return level(str(amount.value) if amount and bare else text)


def _is_remarks(cells: Sequence[str]) -> bool:
    """Words and no number. A column of errors such as #DIV/0!, or of "~0.5", is a series that needs mending."""
    filled = [cell for cell in cells if not is_missing(cell)]
    worded = [cell for cell in filled if re.match(r"[^#]*[^\W\d]", cell) and not is_amount(cell)]
    return not any(map(is_amount, filled)) and 2 * len(worded) > len(filled)


def _check_distinct(path: Path, levels: Mapping[str, tuple[Level, ...]], lines: Sequence[int]) -> None:
    seen: dict[tuple[Level, ...], int] = {}
    for line, cell in zip(lines, zip(*levels.values(), strict=True), strict=True):
        if seen.setdefault(cell, line) != line:
            raise InputError(
                f"{path}: lines {seen[cell]} and {line} have the same {' and '.join(levels)}."
                " Give one row, the mean, for each combination of conditions."
            )


def _figures(path: Path, table: Table, name: str, mark: Mark) -> Floats:
    """A unit beside the figures is passed over if they all have the same. Percent is not: 50% may be 50 or 0.5."""
    figures, units = [], set()
    for line, text in zip(table.lines, table.cells(name), strict=True):
        amount = read_amount(text, mark)
        if amount:
            units.add(amount.unit)
        if not is_missing(text) and (amount is None or amount.unit == "%" or len(units) > 1):
            unlike = amount is not None and amount.unit != "%"
            raise InputError(
                f"{path}, line {line}: the column {name!r} holds {text!r}, which "
                f"{'has another unit than the figures above' if unlike else 'is not a plain number'}."
                " Correct it, remove the column, or list the column in the study's conditions."
            )
        figures.append(float(amount.value) if amount else math.nan)
    return np.array(figures)
