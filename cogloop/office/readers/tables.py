"""Tables in text files, as spreadsheets in any country save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice

from cogloop import limits
from cogloop.office.entities import Table
from cogloop.office.readers.charsets import one_line
from cogloop.office.readers.problems import Report, Unreadable

Rows = list[list[str]]

_SEPARATORS = "\t;,|，"
_AMOUNT = re.compile(r"([^\d.,]{0,5}?)(\d[\d.,'’ ]*\d|\d)( ?[^\d.,]{0,5})")
_DECIMAL_COMMA = re.compile(r"\d+,(\d\d?|\d{4,})|0,\d+|\d{1,3}([. '’]\d{3})+,\d+|\d{1,3}(\.\d{3}){2,}")
_DECIMAL_POINT = re.compile(r"\d+\.(\d\d?|\d{4,})|0\.\d+|\d{1,3}(,\d{2,3})+\.\d+|\d{1,3}(,\d{2,3})+,\d{3}")
_GROUPED = re.compile(r"\d{1,3}([ '’]\d{3})+([.,]\d+)?")
_NARROW = str.maketrans("０１２３４５６７８９．，－−", "0123456789.,--")
_NOT_AMOUNTS = re.compile(r"phone|tel\b|mobile|fax|\bip\b|version|电话|手机|版本", re.I)
_TOTAL = re.compile(
    r"((grand |sub-? ?)?totals?|sum|summe|gesamt|[合总總小共] ?[计計]) ?[:：]?|.+ (sub)?total|.+[合小]计",
    re.I,
)


def read_rows(text: str, report: Report) -> tuple[Rows, str]:
    """The rows that are not empty, and the separator. Line breaks inside cells are kept."""
    named = re.match(r'"?sep=(.)"?[^\w\n]*\n', text, re.I)
    text = text[named.end() :] if named else text
    separator = named[1] if named else max(_SEPARATORS, key=lambda s: _regularity(text[:50_000], s))
    try:
        rows = list(islice(_split(text, separator), limits.TABLE_ROWS + 1))
    except csv.Error as error:
        raise Unreadable(f"it is not a table ({error})") from None
    if len(rows) > limits.TABLE_ROWS:
        report(f"read only the first {limits.TABLE_ROWS:,} rows")
    return rows[: limits.TABLE_ROWS], separator


def _split(text: str, separator: str) -> Iterable[list[str]]:
    if text.count('"') % 2:  # a quote that never closes would swallow the rest of the file
        text = re.sub(rf'(^|{re.escape(separator)})"(?=[^"]*\Z)', r"\1", text, flags=re.M)
    for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
        # Spreadsheets guard leading zeros and plus signs as ="007" or '+1.
        cells = [re.sub(r"""^="(.*)"$|^'(?=[+\d=-])""", r"\1", cell.strip()) for cell in row]
        if any(cells):
            yield cells


def _regularity(sample: str, separator: str) -> tuple[int, int]:
    try:
        widths = Counter(len(row) for row in islice(_split(sample, separator), 200) if len(row) > 1)
    except csv.Error:
        return 0, 0
    return max(widths.values(), default=0), widths.total()


def table_of(rows: Rows, name: str, source: str, report: Report, separator: str = "") -> Table | None:
    """Title rows, notes, repeated headers and total rows are left out, so that a column can be summed."""
    rows = [[one_line(cell) for cell in row] for row in rows]
    filled = [sum(map(bool, row)) for row in rows]
    if len(rows) < 2:
        return None
    usual = max(Counter(n for n in filled if n > 1).items(), key=lambda item: item[::-1], default=(1, 0))[0]
    start = next((i for i, n in enumerate(filled) if n >= min(usual, max(2, usual * 0.7))), 0)
    below = rows[start + 1] if start + 2 < len(rows) else []
    if rows[start][0] and sum(map(bool, below)) > filled[start] and not any(map(_AMOUNT.fullmatch, below)):
        start += 1  # that was a title, or a row that groups the columns
    header, width = rows[start], max(map(len, rows[start:]))
    body = [row + [""] * (width - len(row)) for row in rows[start + 1 :] if _is_data(row, header, usual)]
    header = header + [""] * (width - len(header))
    kept = [i for i in range(width) if header[i] or any(row[i] for row in body)]
    columns = [_plain_numbers([row[i] for row in body], header[i], separator, report) for i in kept]
    names = tuple(header[i] for i in kept)
    return Table(name=name, columns=names, rows=tuple(zip(*columns, strict=True)), source=source)


def _is_data(row: list[str], header: list[str], usual: int) -> bool:
    cells = [cell for cell in row if cell]
    words = [cell for cell in cells if not _AMOUNT.fullmatch(cell)]
    total = (
        len(words) <= 2
        and any(_TOTAL.fullmatch(w) for w in words)
        and (len(words) == 1 or len(cells) < usual)
    )
    note = len(cells) == 1 and (usual > 2 or cells[0].startswith("#"))
    return bool(cells) and row != header and not total and not note


def _plain_numbers(cells: list[str], column: str, separator: str, report: Report) -> list[str]:
    """Write 1.234,5 and 1 234,5 as 1234.5. The column as a whole shows which mark is the decimal one."""
    matches = [_AMOUNT.fullmatch(_spelled_out(cell)) for cell in cells]
    numbers = [match[2] for match in matches if match]
    if _NOT_AMOUNTS.search(column) or len(numbers) * 2 < sum(map(bool, cells)):
        return cells
    comma = any(_DECIMAL_COMMA.fullmatch(n) for n in numbers)
    point = any(_DECIMAL_POINT.fullmatch(n) for n in numbers)
    if comma and point:
        report(f"the column {column!r} mixes decimal commas and decimal points, so its sums may be wrong")
    doubtful = next((n for n in numbers if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", n)), None)
    if doubtful and not comma and not point and (separator == ";" or doubtful.endswith("00")):
        comma = separator == ";"  # spreadsheets use semicolons where the comma is the decimal mark
        meant = doubtful.replace(".", "") if comma else f"{float(doubtful):g}"
        report(
            f"read {doubtful} in the column {column!r} as {meant}; if that is wrong, save it without grouping"
        )
    return [
        f"{match[1]}{_plain(match[2], comma and not point)}{match[3]}" if match else cell
        for match, cell in zip(matches, cells, strict=True)
    ]


def _spelled_out(cell: str) -> str:
    """Without full-width digits, exponents, and accountants' brackets for a minus."""
    cell = cell.translate(_NARROW)
    if re.fullmatch(r"-?\d([.,]\d+)?E[+-]\d\d?", cell, re.I):
        mark = "," if "," in cell else "."
        return f"{Decimal(cell.replace(',', '.')).normalize():f}".replace(".", mark)
    return re.sub(r"^\(([$€£¥]?\d[\d.,]*)\)$", r"-\1", cell)


def _plain(number: str, decimal_comma: bool) -> str:
    if _DECIMAL_COMMA.fullmatch(number) or (
        decimal_comma and re.fullmatch(r"\d+([. '’]\d{3})*(,\d+)?", number)
    ):
        return re.sub(r"[. '’]", "", number).replace(",", ".")
    return re.sub(r"[ '’]", "", number) if _GROUPED.fullmatch(number) else number


def as_lines(rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(" | ".join(map(one_line, row)).strip(" |") for row in rows)


def markdown_rows(text: str) -> Iterable[Rows]:
    """The rows of each table in Markdown text."""
    for block in re.findall(r"(?:^[^\n|]*\|.*\n?){3,}", text, re.M):
        lines = block.strip().split("\n")
        if re.fullmatch(r"[\s|:-]+", lines[1]):
            del lines[1]
            cells = (
                re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|")) for line in lines
            )
            yield [[cell.strip(" *`").replace("\\|", "|") for cell in row] for row in cells]
