"""What every format is read into: paragraphs and tables, and what merged cells and raised text mean."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cogloop.text.encoding import tidy
from cogloop.text.tables.amounts import is_amount
from cogloop.text.tables.grid import Grid, Rows, as_lines, grid_of

WIDEST_SPAN = 1_000

_RAISED = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
# A year, or a number that a heading gives as a name, is a label: it holds for every row that it spans.
_LABEL_NUMBER = re.compile(r"(19|20)\d\d年?|0\d+")
_LABEL_COLUMN = re.compile(
    r"(?<![a-z])(no|nr|id|number|code|room|floor|week|day|month|year|phone|order|invoice)\.?$|#|[号码]$", re.I
)


class Sheet(NamedTuple):
    """A table. It has a `name` if it is one of several in a workbook."""

    grid: Grid
    name: str = ""


Block = str | Sheet
ReadFile = Callable[[bytes, str], list[Block]]
"""Reads a file that lies inside another, given its bytes and name."""


class Cell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


class Merge(NamedTuple):
    """Cells that are one, from the top left. The ends are not included."""

    rows: range
    columns: range


def sheet_of(rows: Iterable[Sequence[Cell]]) -> Sheet:
    """The table of rows that leave out the cells which a cell above them covers, as HTML's do."""
    laid: Rows = []
    merges: list[Merge] = []
    covered_until: dict[int, int] = {}
    for number, cells in enumerate(rows):
        row: list[str] = []
        for cell in cells:
            while covered_until.get(len(row), 0) > number:
                row.append("")
            columns = range(len(row), len(row) + min(max(cell.columns, 1), WIDEST_SPAN))
            if cell.rows > 1 or len(columns) > 1:
                merges.append(Merge(range(number, number + cell.rows), columns))
                covered_until |= dict.fromkeys(columns, number + cell.rows)
            row += [cell.text, *[""] * (len(columns) - 1)]
        laid.append(row)
    return Sheet(grid_of(unmerged(laid, merges)))


def unmerged(rows: Rows, merges: Iterable[Merge]) -> Rows:
    """Repeat a merged label in each of its rows. A merged amount stays in its first, so that it counts once."""
    merges = sorted((m for m in merges if m.rows.start < len(rows)), key=lambda merge: merge.rows.start)
    header = next((row for row in rows if sum(map(bool, row)) > 1), [])
    for merge in merges:
        top, left = merge.rows.start, merge.columns.start
        text = "".join(rows[top][left : left + 1])
        named = _LABEL_NUMBER.fullmatch(text) or _LABEL_COLUMN.search("".join(header[left : left + 1]))
        if is_amount(text) and not (named and not _is_among_amounts(rows, left, text)):
            continue
        for row in filter(any, rows[top + 1 : merge.rows.stop]):
            row += [""] * (left + 1 - len(row))
            row[left] = text
    return _with_one_header(rows, header, merges)


def _is_among_amounts(rows: Rows, column: int, text: str) -> bool:
    """2000 is a year among years, and an amount among amounts."""
    if not _LABEL_NUMBER.fullmatch(text):
        return False
    cells = ["".join(row[column : column + 1]) for row in rows[:200]]
    return any(is_amount(cell) and not _LABEL_NUMBER.fullmatch(cell) for cell in cells) or column > 1


def _with_one_header(rows: Rows, header: list[str], merges: list[Merge]) -> Rows:
    """Join a header of two rows, in which "Cost" stands over "Net" and "Tax". Rows keep their numbers."""
    top = next((number for number, row in enumerate(rows) if row is header), len(rows))
    groups = [m.columns for m in merges if m.rows == range(top, top + 1) and len(m.columns) > 1]
    below = rows[top + 1] if top + 2 < len(rows) else []
    if not groups or not all(g.stop <= len(below) and all(below[g.start : g.stop]) for g in groups):
        return rows
    grouped = {column: "".join(header[g.start : g.start + 1]) for g in groups for column in g}
    alone = [(a, b) for at, (a, b) in enumerate(zip(header, below, strict=False)) if at not in grouped]
    if any(a and b and a != b for a, b in alone) or (not alone and any(map(is_amount, below))):
        return rows
    below += [""] * (len(header) - len(below))
    for column, name in enumerate(below):
        above = grouped.get(column) or "".join(header[column : column + 1])
        below[column] = name if above == name else f"{above} {name}".strip()
    header.clear()
    return rows


def text_of(blocks: Iterable[Block]) -> str:
    """Paragraphs and table rows, one a line."""
    lines = (
        block if isinstance(block, str) else f"{block.name}\n{as_lines(block.grid.rows)}".strip()
        for block in blocks
    )
    return tidy("\n".join(lines))


def raised(text: str) -> str:
    """A superscript, in a form that cannot fuse with the figure before it: 10⁴ is not 104."""
    if not re.match(r"[-+−–(]?\d|[-−–]$", text) or re.fullmatch(r"\d+[a-z]{2}", text):
        return text  # as in 1st, or a trademark
    return re.sub(r"(?<=[⁰¹²³⁴-⁹])[.,](?=[⁰¹²³⁴-⁹])", "˙", text.translate(_RAISED))


def lowered(text: str, before: str) -> str:
    """A subscript. It is plain after a letter, since people type CO2."""
    return text.translate(_LOWERED) if before[-1:].isdigit() else text


def linked(text: str, address: str) -> str:
    """The words of a link, with its address unless they show it."""
    address = address.strip()
    if not text.strip() or not re.match(r"(https?|s?ftp|mailto|tel|file):|www\.|\\\\", address, re.I):
        return text
    label = "" if re.match("mailto|tel", address, re.I) else "link: "
    address = re.sub(r"^(mailto|tel):([^?]*).*", r"\2", address, flags=re.I)
    if re.sub(r"^https?://(www\.)?|/$", "", address).lower() in text.lower().replace(" ", ""):
        return text
    return f"{text.rstrip()} ({label}{address}){text[len(text.rstrip()) :]}"


def commented(author: str, text: str) -> str:
    """A comment is marked as one, since it is not what the document says."""
    text = " ".join(text.split())
    return f"Comment{f' by {author}' if author else ''}: {text}" if text else ""
