"""Human data: a CSV file with a row for each cell of the design, and a column for each condition and series."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cogloop.errors import InputError
from cogloop.memory.activation import Floats
from cogloop.office.readers import charsets

Level = int | float | str
Row = tuple[int, list[str]]

DELIMITERS = ",;\t|"
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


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
    """Every column that is not one of `conditions` is a series."""
    header, rows, delimiter = _table(path, conditions)
    spelled = {_folded(name): name for name in conditions}
    names = [spelled.get(_folded(name), name) for name in header]
    _check_shape(path, names, rows)
    columns = {
        name: [(line, cells[place] if place < len(cells) else "") for line, cells in rows]
        for place, name in enumerate(names)
        if name
    }
    if delimiter != ",":
        columns = _with_decimal_points(path, columns, delimiter)
    levels = {name: _levels(path, name, columns.pop(name)) for name in conditions}
    if not columns:
        raise InputError(f"{path} has only conditions. Add a column for each measure.")
    _check_distinct(path, levels, [line for line, _ in rows])
    human = {
        name: np.array([_figure(path, name, *cell) for cell in cells]) for name, cells in columns.items()
    }
    return Data(Design(levels, tuple(human)), human)


def level(text: str) -> Level:
    """A number if the text is one, and otherwise the text."""
    plain = text.replace("\N{MINUS SIGN}", "-")
    if not NUMBER.fullmatch(plain) or math.isinf(number := float(plain)):
        return text
    return int(number) if number.is_integer() else number


def _table(path: Path, conditions: Sequence[str]) -> tuple[list[str], list[Row], str]:
    """The header is the first row to name every condition, which also settles the delimiter."""
    text, wanted = _text(path), {_folded(name) for name in conditions}
    nearest: tuple[int, int, list[str]] = (0, 0, [])
    for delimiter in DELIMITERS:
        rows = _rows(path, text, delimiter)
        for index, (_, cells) in enumerate(rows):
            named = len(wanted & set(map(_folded, cells)))
            if named == len(wanted):
                return cells, [row for row in rows[index + 1 :] if row[1] != cells], delimiter
            if (named, len(cells)) > nearest[:2]:
                nearest = (named, len(cells), cells)
    missing = [name for name in conditions if _folded(name) not in map(_folded, nearest[2])]
    found = f"Its columns are: {', '.join(nearest[2])}." if nearest[2] else "It is empty."
    raise InputError(f"{path} has no column {', '.join(map(repr, missing))}. {found}")


def _text(path: Path) -> str:
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read the human data in {path}: {error.strerror}.") from None
    if charsets.is_binary(raw):
        raise InputError(f"{path} is not text. Save it as CSV.")
    return charsets.decode(raw)


def _rows(path: Path, text: str, delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [
            (reader.line_num, [unicodedata.normalize("NFC", c).strip() for c in cells]) for cells in reader
        ]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}.") from None
    return [(line, cells) for line, cells in rows if any(cells)]


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.casefold())


def _check_shape(path: Path, names: list[str], rows: list[Row]) -> None:
    if not rows:
        raise InputError(f"{path} has no rows below its header.")
    for name in filter(None, names):
        if names.count(name) > 1:
            raise InputError(f"{path} has two columns named {name!r}.")
    for line, cells in rows:
        for place, cell in enumerate(cells):
            if cell and not (place < len(names) and names[place]):
                raise InputError(
                    f"{path}, line {line}: {cell!r} is in column {place + 1}, which has no name."
                )


def _with_decimal_points(
    path: Path, columns: dict[str, list[tuple[int, str]]], delimiter: str
) -> dict[str, list[tuple[int, str]]]:
    """Where commas do not part the cells they may be decimal marks, if some figure shows that they are."""
    cells = [cell for column in columns.values() for cell in column]
    numbers = [(line, text) for line, text in cells if NUMBER.fullmatch(text.replace(",", "."))]
    commas = [(line, text) for line, text in numbers if "," in text]
    if not commas:
        return columns
    mixed = any("." in text for _, text in numbers)
    if mixed or (delimiter != ";" and all(GROUPED.fullmatch(text) for _, text in commas)):
        line, text = commas[0]
        raise InputError(
            f"{path}, line {line}: the comma in {text!r} may mark decimals or thousands."
            " Write every number with a decimal point and no grouping."
        )
    decimals = set(commas)
    return {
        name: [(line, text.replace(",", ".") if (line, text) in decimals else text) for line, text in column]
        for name, column in columns.items()
    }


def _levels(path: Path, name: str, cells: list[tuple[int, str]]) -> tuple[Level, ...]:
    for line, text in cells:
        if not text:
            raise InputError(f"{path}, line {line}: the condition {name!r} is empty.")
    return tuple(level(text) for _, text in cells)


def _check_distinct(path: Path, levels: Mapping[str, tuple[Level, ...]], lines: list[int]) -> None:
    seen: dict[tuple[Level, ...], int] = {}
    for line, cell in zip(lines, zip(*levels.values(), strict=True), strict=True):
        if seen.setdefault(cell, line) != line:
            raise InputError(
                f"{path}: lines {seen[cell]} and {line} have the same {' and '.join(levels)}."
                " Give one row, the mean, for each combination of conditions."
            )


def _figure(path: Path, name: str, line: int, text: str) -> float:
    if text.casefold() in MISSING:
        return math.nan
    figure = level(text)
    if isinstance(figure, str):
        raise InputError(
            f"{path}, line {line}: the column {name!r} holds {text!r}, which is not a plain number."
            " Correct it, remove the column, or list the column in the study's conditions."
        )
    return float(figure)
