"""Finding the table in a grid: its header, and which rows are titles, units, notes or totals."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from decimal import Decimal
from itertools import accumulate, zip_longest
from typing import Literal, NamedTuple

from cogloop import limits
from cogloop.text.tables.amounts import Mark, is_amount, is_missing, is_numeric, read_amount, shown_mark
from cogloop.text.tables.dates import is_dated, read_days
from cogloop.text.tables.grid import HEADER_WITHIN, Grid
from cogloop.text.tables.table import Remark, Table, label

Kind = Literal["number", "date", "text"]

_TOTAL = re.compile(
    r"((grand |sub-? ?)?totals?|sum|summe|gesamt|[合总總小共] ?[计計]|总额) ?:?"
    r"|.+ (sub)?total:?|(sub)?total\W.+|.+[合小总]计:?|[合小总]计\W.+"
)
_NAMED_TOTAL = re.compile(r"(sub)?total\W+\w", re.I)
_AVERAGE = re.compile(r"(average|avg|mean|overall|平均值?|均值) ?:?")
_COMMENT = re.compile(r"# ?\w.*:|# .* |[^:：]+[:：]$")
_UNIT = re.compile(r"[(\[（].*[)\]）]|\D{1,12}")
_YEAR = re.compile(r"(19|20)\d\d(\.0+)?")
_LONGEST_LABEL = 60
_SAMPLE = 200


class _Record(NamedTuple):
    line: int
    cells: list[str]


def find_table(
    grid: Grid, name: str = "", source: str = "", *, header: int | None = None, keys: Collection[int] = ()
) -> Table:
    """The table in a grid, with its cells as they were written, each on one line.

    A caller that knows its columns gives the index of the `header` row, and the `keys`: the columns that
    make a row data even when all its other cells are blank.
    """
    rows = [[" ".join(cell.split()) for cell in row] for row in grid.rows]
    if not rows:
        return Table(name=name, columns=(), rows=(), source=source)
    start = (_joined_header(rows) or _header_at(rows)) if header is None else header
    title = " ".join(cell for row in rows[:start] for cell in row if cell)
    width = max(map(len, rows[start:]))
    names, *padded = (row + [""] * (width - len(row)) for row in rows[start:])
    body = [
        _Record(line, cells)
        for line, cells in zip(grid.lines[start + 1 :], padded, strict=True)
        if cells[0].casefold() != names[0].casefold() or list(map(label, cells)) != list(map(label, names))
    ]
    kinds = [_kind(names[at], [record.cells[at] for record in body[:_SAMPLE]]) for at in range(width)]
    if header is None and _is_data(names, kinds):
        body, names = [_Record(grid.lines[start], names), *body], [""] * width
    units = body.pop(0).cells if len(body) > 1 and _is_units(body[0].cells, kinds) else []
    usual = _usual_width([record.cells for record in body])
    body = [record for record in body if not _is_note(record.cells, kinds, usual, keys)]
    totals, remarks = _find_totals(body, kinds)
    named = {record.line for record in totals if any(map(_NAMED_TOTAL.match, record.cells))}
    dropped = {record.line for record in totals} - named
    body = [record for record in body if record.line not in dropped]
    cut, body = grid.cut or len(body) > limits.TABLE_ROWS, body[: limits.TABLE_ROWS]
    if grid.separator:
        remarks += _spare_cells(body, names, kinds)
    kept = [at for at in range(width) if names[at] or any(record.cells[at] for record in body)]
    return Table(
        name=name,
        source=source,
        title=title,
        columns=tuple(names[at] for at in kept),
        units=tuple(units[at].strip("()[]（）-–— ") for at in kept) if units else (),
        rows=tuple(tuple(record.cells[at] for at in kept) for record in body),
        lines=tuple(record.line for record in body),
        totals=tuple(sorted(named)),
        remarks=tuple(remarks),
        cut=cut,
    )


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _usual_width(rows: Sequence[Sequence[str]]) -> int:
    """The commonest number of filled cells, leaving aside rows with only one."""
    counts = Counter(filled for filled in map(_filled, rows) if filled > 1)
    return max(counts, key=lambda filled: (counts[filled], filled), default=1)


def _header_at(rows: list[list[str]]) -> int:
    """The first row that is nearly as full as most, and is not a comment."""
    usual = _usual_width(rows)
    enough = min(usual, max(2, usual * 0.7))
    full = [at for at, row in enumerate(rows[:HEADER_WITHIN]) if _filled(row) >= enough]
    start = next((at for at in full if not _is_comment(rows[at], usual)), 0)
    below = rows[start + 1] if start + 2 < len(rows) else []
    if rows[start][0] and _filled(below) > _filled(rows[start]) and not any(map(is_amount, below)):
        return start + 1  # that was a title, or a row that groups the columns
    return start


def _joined_header(rows: list[list[str]]) -> int | None:
    """The lower row of a header of two, in which "Cost" stands over "Net" and "Tax" with no merged cell to show it.

    If that row does not name each column by itself, the upper one is moved into it.
    """
    first = next((at for at, row in enumerate(rows[:HEADER_WITHIN]) if any(map(_is_figure, row[1:]))), 0)
    if first < 2 or min(map(_filled, rows[first - 2 : first])) < 2:
        return None
    upper, lower, data = zip(*zip_longest(*rows[first - 2 : first + 1], fillvalue=""), strict=True)
    groups: list[str] = list(accumulate(upper, lambda before, name: name or before))
    figures = [at for at, cell in enumerate(data) if at and _is_figure(cell)]
    spanned = any(groups[at] and groups[at] == groups[at - 1] and lower[at] for at in range(1, len(groups)))
    below = [lower[at] for at in figures if lower[at]]
    if not spanned or len(below) < 2 or any(is_missing(name) or name[0] in "([（" for name in below):
        return None
    names = [name for name in lower if name]
    if len(set(names)) < len(names) or any(
        above and not name for above, name in zip(upper, lower, strict=True)
    ):
        pairs = zip(upper, groups, lower, strict=True)
        rows[first - 1] = [f"{group} {name}".strip() if name else above for above, group, name in pairs]
        rows[first - 2] = []
    return first - 1


def _is_figure(cell: str) -> bool:
    return is_amount(cell) and not _YEAR.fullmatch(cell)


def _is_comment(row: list[str], usual: int) -> bool:
    """As in "Exported:, 4 May". A header may have colons too, but then it has them throughout."""
    marked = [bool(_COMMENT.match(cell[:_LONGEST_LABEL])) for cell in row if cell]
    return marked[0] and len(marked) <= 2 and (usual > 2 or not all(marked))


def _kind(name: str, cells: Sequence[str]) -> Kind:
    return "date" if is_dated(name, cells) else "number" if is_numeric(cells) else "text"


def _is_data(first: list[str], kinds: list[Kind]) -> bool:
    """Whether a table has no header. Years, or several numbers in a row, may well head columns."""
    numbers = [cell for cell, kind in zip(first, kinds, strict=True) if kind == "number"]
    dated = any(read_days(cell) for cell, kind in zip(first, kinds, strict=True) if kind == "date")
    figures = all(map(_is_figure, numbers))
    return figures and (dated or (len(numbers) == 1 and not re.search(r"[^\W\d]", numbers[0])))


def _is_units(row: list[str], kinds: list[Kind]) -> bool:
    for cell, kind in zip(row, kinds, strict=True):
        if not cell.strip("-–—"):
            continue
        if not _UNIT.fullmatch(cell) or is_missing(cell) or is_amount(cell) or read_days(cell):
            return False
        if kind == "text" and cell[0] not in "([（" and label(cell) not in ("unit", "units", "单位"):
            return False
    return "number" in kinds


def _is_note(row: list[str], kinds: list[Kind], usual: int, keys: Collection[int]) -> bool:
    if _filled(row) != 1:
        return False
    at, cell = next((at, cell) for at, cell in enumerate(row) if cell)
    if re.match(r"#(?: |\D*:)", cell):
        return True
    if is_amount(cell) or (kinds[at] == "date" and read_days(cell)):
        return False
    if kinds[at] != "text":
        return usual > 1 and (at == 0 or usual > 2)
    return usual > 2 and set(keys) != {at}


def _find_totals(body: list[_Record], kinds: list[Kind]) -> tuple[list[_Record], list[Remark]]:
    """Total is also a firm and Average a grade, so a label alone does not make a row a total."""
    numeric = [at for at, kind in enumerate(kinds) if kind == "number"]
    texts = [at for at, kind in enumerate(kinds) if kind != "number"]
    usual = Counter(_filled([r.cells[at] for at in texts]) for r in body[:_SAMPLE]).most_common(1)
    words = usual[0][0] if usual else 0
    labels = {at: found for at, record in enumerate(body) if (found := _summary_label(record.cells))}
    bare = {at for at, record in enumerate(body) if words and not any(record.cells[c] for c in texts)}
    if not labels and not bare:
        return [], []
    sums = _Sums([record.cells for record in body], numeric, labels.keys() | bare)
    last = max(set(range(len(body))) - labels.keys(), default=len(body))
    totals = {at for at in bare - labels.keys() if sums.is_sum(at, 2)}
    remarks = []
    for at, (column, is_total) in labels.items():
        cells = body[at].cells
        said = _filled([cells[c] for c in texts])
        unlike_data = kinds[column] != "text" or said < words
        if unlike_data or (
            sums.is_sum(at, 1 if said == 1 else 2) if is_total else at > last and sums.is_mean(at)
        ):
            totals.add(at)
        elif is_total and at > last and said == 1 and any(cells[c] for c in numeric):
            totals.add(at)
            remarks.append(Remark(line=body[at].line, cause="maybe_total", value=cells[column]))
    return [body[at] for at in sorted(totals)], remarks


def _summary_label(row: list[str]) -> tuple[int, bool] | None:
    """The column of a word such as "Total" or "Average" in a row's first two texts, and whether it is a total."""
    texts = [at for at, cell in enumerate(row) if cell and not is_amount(cell)]
    for at in texts[:2]:
        text = label(row[at]) if len(row[at]) <= _LONGEST_LABEL else ""
        total = _TOTAL.fullmatch(text)
        item = len(texts) > 1 and re.match(r"total \w", text)  # as in "Total station hire, Acme, 90"
        if (total and not item) or _AVERAGE.fullmatch(text):
            return at, bool(total)
    return None


class _Sums:
    """Running sums of the numeric columns, over the rows that cannot be totals."""

    def __init__(self, rows: list[list[str]], numeric: list[int], suspects: Collection[int]) -> None:
        self._values = [self._column([row[at] for row in rows]) for at in numeric]
        self._running = [[Decimal()] for _ in numeric]
        self._counts, self._section_starts = [0], [0]
        for at in range(len(rows)):
            counted = at not in suspects
            self._counts.append(self._counts[-1] + counted)
            self._section_starts.append(self._section_starts[-1] if counted else at + 1)
            for values, running in zip(self._values, self._running, strict=True):
                running.append(running[-1] + ((values[at] or 0) if counted else 0))

    def is_sum(self, row: int, least: int) -> bool:
        """Whether a figure of the row is the sum of its section, of all above it, or of the whole table.

        A sum of fewer than `least` rows does not count, since one row may repeat another by chance.
        """
        spans = [(self._section_starts[row], row), (0, row), (0, len(self._counts) - 1)]
        enough = ((start, end) for start, end in spans if self._counts[end] - self._counts[start] >= least)
        return any(self._matches(row, start, end, 1) for start, end in enough)

    def is_mean(self, row: int) -> bool:
        return self._counts[row] > 1 and self._matches(row, 0, row, self._counts[row])

    def _matches(self, row: int, start: int, end: int, divisor: int) -> bool:
        return any(
            abs((running[end] - running[start]) / divisor - value) <= abs(value) / 1000
            for values, running in zip(self._values, self._running, strict=True)
            if (value := values[row])
        )

    @staticmethod
    def _column(cells: list[str]) -> list[Decimal | None]:
        mark: Mark = shown_mark(cells) or "."
        return [amount.value if (amount := read_amount(cell, mark)) else None for cell in cells]


def _spare_cells(body: list[_Record], names: list[str], kinds: list[Kind]) -> list[Remark]:
    """Rows whose figures a separator without quotes may have split or pushed along, as in `Nails,1,200`."""
    if not any(names):
        return []
    width = max(at for at, name in enumerate(names) if name) + 1
    longer = [record for record in body if any(record.cells[width:])]
    remarks = []
    for line, cells in longer:
        split = any(
            kinds[at] == "number"
            and re.search(r"(?<![\d.])\d{1,3}$", cells[at])
            and re.fullmatch(r"\d{1,3}(\.\d+)?", cells[at + 1])
            and (at + 1 >= width or kinds[at + 1] != "number" or len(longer) < len(body))
            for at in range(width)
        )
        if split or (len(longer) < len(body) and any(map(is_amount, cells[width:]))):
            remarks.append(Remark(line=line, cause="spare_cells", value=[c for c in cells if c][-1]))
    return remarks
