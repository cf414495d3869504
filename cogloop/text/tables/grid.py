"""Cutting text into rows of cells. What the rows mean is for `layout` to say."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from cogloop import limits
from cogloop.errors import InputError

Rows = list[list[str]]

HEADER_WITHIN = 30
"""Rows, since titles and notes may come first."""

_SEPARATORS = "\t;,|，"
_SAMPLE_LINES = 200
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?\W*', re.I)
_FENCE = re.compile(r"```\w*\s*")
# Spreadsheets guard leading zeros and plus signs as ="007" or '+1.
_GUARD = re.compile(r"""^="(.*)"$|^'(?=[+\d=-])""")
_CUT_AT_DECIMAL_COMMA = re.compile(r"[;\t|]-?[\d.]+$")
_RESCANS = 10


@dataclass(frozen=True)
class Grid:
    """The rows that are not empty."""

    rows: Rows
    lines: list[int]
    """Where each row starts in its file, from 1."""
    separator: str = ""
    """Empty if the cells came already apart, as from a Word table."""
    cut: bool = False
    """Whether rows past `limits.TABLE_ROWS` were left unread."""


def grid_of(rows: Iterable[Sequence[str]], first_line: int = 1) -> Grid:
    """The grid of cells that another reader has cut."""
    return _filled(enumerate(rows, first_line), "")


def cut_text(text: str) -> Grid:
    """Cut CSV or the like at the separator that it names, or else at the one that gives the most even rows."""
    lines = re.sub(r"\r\n?", "\n", text).split("\n")
    named = _NAMED_SEPARATOR.fullmatch(lines[0])
    lines = ["\n" if _FENCE.fullmatch(line) else f"{line}\n" for line in lines]
    if named:
        lines[0] = "\n"
    # The limit is shared by the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    sample = list(islice(filter(str.strip, lines), _SAMPLE_LINES))
    separator = named[1] if named else max(_SEPARATORS, key=lambda mark: _evenness(sample, mark))
    records = _records(lines, separator)
    return _filled(((n, [_GUARD.sub(r"\1", cell.strip()) for cell in row]) for n, row in records), separator)


def markdown_grids(text: str) -> Iterator[Grid]:
    """Each table in Markdown text."""
    line, counted = 1, 0
    for block in re.finditer(r"(?:^[^\n|]*\|.*\n?){3,}", text, re.M):
        line, counted = line + text.count("\n", counted, block.start()), block.start()
        header, rule, *body = block[0].strip().split("\n")
        if re.fullmatch(r"[\s|:-]+", rule):
            yield grid_of([_markdown_cells(header), [], *map(_markdown_cells, body)], line)


def as_lines(rows: Iterable[Sequence[str]]) -> str:
    """Rows as text, one a line."""
    return "\n".join(" | ".join(" ".join(cell.split()) for cell in row).strip(" |") for row in rows)


def _markdown_cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
    return [cell.strip(" *`").replace("\\|", "|") for cell in cells]


def _filled(records: Iterable[tuple[int, Sequence[str]]], separator: str) -> Grid:
    rows: Rows = []
    lines: list[int] = []
    for line, record in records:
        cells = [unicodedata.normalize("NFC", cell).strip() for cell in record]
        if not any(cells):
            continue
        if len(rows) == limits.TABLE_ROWS + HEADER_WITHIN:
            return Grid(rows, lines, separator, cut=True)
        rows.append(cells)
        lines.append(line)
    return Grid(rows, lines, separator)


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each record with its first line. A quote that does not close costs no rows: its line is read alone."""
    start = rescanned = 0
    while start < len(lines):
        offset, rest = start, (lines[at] for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for record in reader:
                yield start + 1, record
                start = offset + reader.line_num
        except csv.Error:
            rescanned += offset + reader.line_num - start
            if rescanned > _RESCANS * max(len(lines), _SAMPLE_LINES**2):
                raise InputError(f"line {start + 1} opens a quote that never closes") from None
            line = lines[start].rstrip("\n")
            if line.count('"') % 2:
                line = "".join(line.rsplit('"', 1))
            yield start + 1, next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            start += 1


def _evenness(sample: list[str], separator: str) -> tuple[int, int]:
    """How many rows have the commonest width, and how many are cut at all."""
    widths = Counter(
        len(row)
        for _, row in _records(sample, separator)
        if len(row) > 1 and not any(_CUT_AT_DECIMAL_COMMA.search(cell[-40:]) for cell in row[:-1])
    )
    return max(widths.values(), default=0), widths.total()
