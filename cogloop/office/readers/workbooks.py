"""The sheets of a workbook as tables, with the values that the spreadsheet last showed."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element

from cogloop import limits
from cogloop.office.readers import blocks as meaning
from cogloop.office.readers.blocks import Block, Merge, Sheet
from cogloop.office.readers.opendocument import settings_of, styles_of
from cogloop.office.readers.package import OfficePackage
from cogloop.office.readers.problems import Report, Unreadable
from cogloop.text.tables.amounts import is_amount
from cogloop.text.tables.grid import Rows, grid_of

UNCALCULATED = "#UNCALCULATED"
"""Stands for a formula with no stored result, so that a sum names the cell and does not take it for blank."""

_CURRENCY = re.compile(r"\[\$([^-\]]+)|(?<!\[)([$€£¥￥₹₩元])")
_USUAL_NAME = re.compile(r"(sheet|tabelle|feuil|hoja|foglio|blad|工作表) ?\d*", re.I)


def read_xlsx(data: bytes, package: OfficePackage, report: Report) -> list[Block]:
    """What is hidden or struck out is not content. Rows that are only filtered or folded away are."""
    from openpyxl import load_workbook

    parts = _sheet_parts(package)
    xml = b"".join(package.read(part) for part in parts.values() if part in package)
    # The libraries make every cell of a range, so a few bytes could take all the memory.
    _check_size(
        sum(map(_area, re.findall(rb"<(?:\w+:)?(?:mergeCell|hyperlink) [^>]*?ref=[\"']([\w:]+)", xml)))
    )
    book = None
    # It warns of features that it would drop when saving, and refuses the styles that some programs write.
    with warnings.catch_warnings(action="ignore"), suppress(TypeError, ValueError, LookupError, OSError):
        book = load_workbook(io.BytesIO(data), data_only=True, rich_text=True, keep_links=False)
    if book is None or not book.worksheets:
        used = re.findall(rb"<(?:\w+:)?c [^>]*?r=[\"']([A-Z]+)(\d+)[^>]*(?<!/)>", xml) or [(b"A", b"1")]
        column = max((letters for letters, _ in used), key=lambda letters: (len(letters), letters))
        _check_size(_area(b"A1:%s%d" % (column, max(int(row) for _, row in used))))
        return read_values(data, report)
    blocks: list[Block] = []
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            report(f"left out its hidden sheet {sheet.title!r}")
            continue
        uncalculated = _uncalculated(package, parts.get(sheet.title, ""))
        if uncalculated:
            report(
                f"skipped formulas in {sheet.title!r} that have no result; open it in a spreadsheet and save it"
            )
        # Going by rows would make every empty cell up to the last one that was ever formatted.
        cells = sheet._cells
        texts = {
            at: UNCALCULATED if c.coordinate in uncalculated else _cell_text(c) for at, c in cells.items()
        }
        hidden_rows, hidden_columns = _hidden(sheet)
        filled = {at: text for at, text in texts.items() if text}
        shown = {
            (r, c): t for (r, c), t in filled.items() if r not in hidden_rows and c not in hidden_columns
        }
        if len(shown) < len(filled):
            report(f"left out hidden rows or columns of the sheet {sheet.title!r}")
        rows = _rows(shown)
        merges = [
            Merge(range(m.min_row - 1, m.max_row), range(m.min_col - 1, m.max_col))
            for m in sheet.merged_cells
        ]
        blocks += _tables(meaning.unmerged(rows, merges), sheet.title)
        for (row, _), cell in cells.items():
            if cell.comment and row not in hidden_rows:
                label = next(filter(None, rows[row - 1] if row <= len(rows) else []), cell.coordinate)
                said = re.split(r"\nComment:\n", cell.comment.text)[-1]  # after Excel's notice on threads
                blocks.append(meaning.commented("", f"{label}: {said}"))
        for drawing in package.related(parts.get(sheet.title, ""), "drawing"):
            paragraphs = package.xml(drawing).iter("p")
            blocks += filter(None, ("".join(t.text or "" for t in p.iter("t")) for p in paragraphs))
    return blocks


def read_ods(data: bytes, package: OfficePackage, report: Report) -> list[Block]:
    content = package.xml("content.xml")
    styles = styles_of(content, package.xml("styles.xml"))
    unseen = {table.get("name", ""): _unseen_cells(table, styles, report) for table in content.iter("table")}
    return read_values(data, report, unseen)


def _unseen_cells(table: Element, styles: dict[str, Element], report: Report) -> set[tuple[int, int]]:
    """The places of the filled cells that are hidden or struck out, of which calamine knows nothing."""
    folded = {
        part for kind in ("row", "column") for group in table.iter(f"table-{kind}-group") for part in group
    }
    columns = {
        at: column for span, column in _spans(table.iter("table-column"), "columns") for at in span[:16_384]
    }
    hidden: set[tuple[int, int]] = set()
    struck: set[tuple[int, int]] = set()
    width = 0
    for rows, row in _spans(table.iter("table-row"), "rows"):
        for span, cell in _spans(row, "columns"):
            if len(cell) or "value-type" in cell.attrib:
                width = max(width, span.stop)
                _check_size(rows.stop * width)
                column = columns.get(span.start, cell)
                style = cell.get("style-name") or column.get("default-cell-style-name", "")
                if any(part.get("visibility") == "collapse" and part not in folded for part in (row, column)):
                    hidden.update(product(rows, span))
                elif settings_of(style, styles).get("text-line-through-style", "none") != "none":
                    struck.update(product(rows, span))
    if hidden:
        report(f"left out hidden rows or columns of the sheet {table.get('name')!r}")
    return hidden | struck


def _spans(parts: Iterable[Element], kind: str) -> Iterator[tuple[range, Element]]:
    """One element stands for several rows or columns that are alike."""
    span = range(0)
    for part in parts:
        span = range(span.stop, span.stop + int(part.get(f"number-{kind}-repeated", 1)))
        yield span, part


def _area(cells: bytes) -> int:
    from openpyxl.utils import range_boundaries

    left, top, right, bottom = range_boundaries(cells.decode())
    return int(((right or 16_384) - (left or 1) + 1) * ((bottom or 2**20) - (top or 1) + 1))


def _check_size(cells: int) -> None:
    if cells > limits.SHEET_CELLS:
        raise Unreadable(f"a sheet has more than {limits.SHEET_CELLS:,} cells")


def read_values(
    data: bytes, report: Report, unseen: Mapping[str, set[tuple[int, int]]] | None = None
) -> list[Block]:
    """An .xls file, or any other workbook, without its formats."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise Unreadable("it needs a password") from None
    except CalamineError:
        raise Unreadable("it has a password, is damaged, or is in an old format; save it again") from None
    blocks: list[Block] = []
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible:
            report(f"left out its hidden sheet {about.name!r}")
            continue
        sheet = book.get_sheet_by_name(about.name)
        values = sheet.to_python(skip_empty_area=False, nrows=2 * limits.TABLE_ROWS)
        left_out = (unseen or {}).get(about.name, ())
        rows = [
            ["" if (r, c) in left_out else _value_text(value, "") for c, value in enumerate(row)]
            for r, row in enumerate(values)
        ]
        try:
            spans = sheet.merged_cell_ranges or []
        except CalamineError:  # it knows none for some formats, such as .ods
            spans = []
        merges = [Merge(range(top, last + 1), range(left, right + 1)) for (top, left), (last, right) in spans]
        blocks += _tables(meaning.unmerged(rows, merges), about.name)
    return blocks


def _hidden(sheet: Any) -> tuple[set[int], set[int]]:
    """The numbers of the rows and of the columns that somebody has hidden."""
    filters = [sheet.auto_filter, *(table.autoFilter for table in sheet.tables.values())]
    filtered = any(found and found.filterColumn for found in filters)
    rows = {
        at for at, row in sheet.row_dimensions.items() if row.hidden and not (row.outlineLevel or filtered)
    }
    spans = (span for span in sheet.column_dimensions.values() if span.hidden and not span.outlineLevel)
    return rows, {column for span in spans for column in range(span.min, min(span.max, 16_384) + 1)}


def _sheet_parts(package: OfficePackage) -> dict[str, str]:
    relations = package.relations(package.main)
    sheets = package.xml(package.main).findall("sheets/sheet")
    return {s.get("name", ""): found.target for s in sheets if (found := relations.get(s.get("r:id", "")))}


def _uncalculated(package: OfficePackage, part: str) -> set[str]:
    """Programs that write workbooks without a spreadsheet leave formulas with no result."""
    if part not in package or not re.search(rb"<(\w+:)?f[ >]", package.read(part)):
        return set()
    formulas = (cell for cell in package.xml(part).iter("c") if cell.find("f") is not None)
    return {cell.get("r", "") for cell in formulas if not cell.findtext("v") and cell.get("t") != "str"}


def _rows(texts: dict[tuple[int, int], str]) -> Rows:
    rows: Rows = [[] for _ in range(max((row for row, _ in texts), default=0))]
    count = 0
    for (row, column), text in sorted(texts.items()):
        cells = rows[row - 1]
        count += column - len(cells)
        _check_size(count)
        cells += [*[""] * (column - 1 - len(cells)), text]
    return rows


def _tables(rows: Rows, name: str) -> Iterator[Sheet]:
    """A sheet may hold several tables, one below the other. Each begins after an empty row, with a new header."""
    margin = min((next(at for at, cell in enumerate(row) if cell) for row in rows if any(row)), default=0)
    rows = [row[margin:] for row in rows]
    name = "" if _USUAL_NAME.fullmatch(name) else name
    starts, figures = [0], False
    for number, row in enumerate(rows):
        if figures and any(row) and not any(rows[number - 1]) and _heads_table(rows[number : number + 3]):
            starts.append(number)
            figures = False
        figures = figures or (sum(map(bool, row)) > 1 and any(map(is_amount, row)))
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        grid = grid_of(rows[start:end], start + 1)
        if grid.rows:
            yield Sheet(grid, name)


def _heads_table(rows: Rows) -> bool:
    """Whether these rows begin with a header, perhaps below a title, that names a column of figures."""
    rows = [*rows, [], []]
    header, first = rows[1:3] if sum(map(bool, rows[0])) == 1 else rows[:2]
    named = any(name and is_amount(cell) for name, cell in zip(header, first, strict=False))
    return named and sum(map(bool, header)) > 1 and not any(re.search(r"^\W*\d", cell) for cell in header)


def _cell_text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, list):  # runs with formats of their own
        text = ""
        for run in value:
            font = cell.font if isinstance(run, str) else run.font
            if font.vertAlign == "superscript":
                text += meaning.raised(str(run))
            elif not font.strike:
                text += str(run)
    else:
        text = "" if cell.font.strike else _value_text(value, cell.number_format)
    return meaning.linked(text, cell.hyperlink.target or "") if cell.hyperlink else text


def _value_text(value: object, form: str) -> str:
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            return shown_number(value, form)
        case datetime():
            minute = value + timedelta(seconds=30)
            return f"{value:%Y-%m-%d}" if value.time() == time() else f"{minute:%Y-%m-%d %H:%M}"
        case date():
            return value.isoformat()
        case time():
            return value.isoformat("seconds" if value.second else "minutes")
        case timedelta():
            return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    # Excel writes a control character as _x000D_.
    return re.sub(r"_x00[01][0-9A-F]_", " ", str(value))


def shown_number(number: float, form: str) -> str:
    """A number with what its format means (a date, a percentage, a currency, leading zeros), and not rounded."""
    from openpyxl.styles.numbers import is_date_format
    from openpyxl.utils.datetime import from_excel

    form = form.split(";")[0]
    if form != "General" and is_date_format(form) and 0 <= number < 2_958_466:
        return _value_text(from_excel(number), "")
    bare = re.sub(r'"[^"]*"|\\.|_.|\[[^\]]*\]', "", form)
    text = f"{Decimal(f'{number:.15g}').scaleb(2 if '%' in bare else 0).normalize():f}"
    if "%" in bare:
        return f"{text}%"
    if re.fullmatch(r"00[0 -]*", bare) and text.isdigit():
        return text.zfill(bare.count("0"))
    if currency := _CURRENCY.search(form):
        sign = currency[1] or currency[2]
        return f"{text} {sign}" if sign.isalpha() else re.sub(r"^-?", lambda minus: minus[0] + sign, text)
    unit = re.search(r'[0#](?:\\? )?"\s*([^\W\d]+)"$', form)
    return f"{text} {unit[1]}" if unit and not re.search(r'[!"]|\\\.', form[: unit.start()]) else text
