"""Documents and attachments: their text, tables, title and date."""

import re
from contextlib import suppress
from datetime import datetime, tzinfo
from pathlib import PurePosixPath
from typing import NamedTuple

from cogloop import limits
from cogloop.errors import InputError
from cogloop.office.entities import Document, Table
from cogloop.office.readers.markup import decode_html, read_html
from cogloop.office.readers.pdf import read_pdf
from cogloop.office.readers.problems import Report, Unreadable, shortened
from cogloop.office.readers.word import read_docx
from cogloop.text.encoding import decode, is_binary, one_line
from cogloop.text.tables.amounts import with_plain_numbers
from cogloop.text.tables.grid import Grid, as_lines, cut_text, grid_of, markdown_grids
from cogloop.text.tables.layout import find_table

TABLES = (".csv", ".tsv", ".tab")
SUFFIXES = (".md", ".markdown", ".txt", ".text", ".rst", ".html", ".htm", ".docx", ".pdf", *TABLES)
_TYPES = {
    "text/plain": ".txt", "text/markdown": ".md", "text/html": ".html", "text/csv": ".csv",
    "application/pdf": ".pdf", "text/tab-separated-values": ".tsv",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
}  # fmt: skip
_REPORTED_REMARKS = 5
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?P<m>{'|'.join(_MONTHS)})[a-z]*\.?"
_YEAR = r"(?P<y>(?:19|20)\d\d)"
_DATES = [
    re.compile(rf"(?<!\d){pattern}(?!\d)", re.I)
    for pattern in (
        rf"{_YEAR} ?[-_./年] ?(?P<m>\d\d?) ?[-_./月] ?(?P<d>\d\d?)",
        rf"{_YEAR}(?P<m>[01]\d)(?P<d>[0-3]\d)",
        rf"(?P<d>\d\d?)(?:st|nd|rd|th)?[-_ ]{_MONTH},?[-_ ]{_YEAR}",
        rf"{_MONTH}[-_ ](?P<d>\d\d?)(?:st|nd|rd|th)?,?[-_ ]{_YEAR}",
        rf"(?P<d>\d\d?)\.(?P<m>\d\d?)\.{_YEAR}",
    )
]


class Content(NamedTuple):
    text: str
    tables: tuple[Table, ...] = ()


def readable(name: str, content_type: str = "") -> str | None:
    """The suffix by which a file is read, if it can be."""
    suffix = PurePosixPath(name).suffix.lower()
    return suffix if suffix in SUFFIXES else _TYPES.get(content_type)


def read_content(
    data: bytes, suffix: str, name: str, source: str, report: Report, charset: str | None = None
) -> Content:
    grids: list[Grid] = []
    if suffix == ".pdf" or data.startswith(b"%PDF-"):
        text = read_pdf(data, report)
    elif suffix == ".docx":
        blocks = read_docx(data)
        grids = [grid_of(block) for block in blocks if isinstance(block, list)]
        text = "\n".join(block if isinstance(block, str) else as_lines(block) for block in blocks)
    elif data.startswith(b"PK\3\4") or is_binary(data):
        raise Unreadable("it is not text")
    elif suffix in (".html", ".htm"):
        text = read_html(decode_html(data, charset)).text
    else:
        text = decode(data, charset)
        if suffix in TABLES or _is_tabbed(text):
            grids = [read_grid(text)]
            text = as_lines(grids[0].rows)
        else:
            grids = list(markdown_grids(text))
    tables = [read_table(grid, PurePosixPath(name).stem, source, report) for grid in grids]
    return Content(shortened(text.strip(), report), tuple(table for table in tables if table.rows))


def read_grid(text: str) -> Grid:
    """The rows of a CSV file. If it cannot be cut, the file is `Unreadable`, and the import goes on."""
    try:
        return cut_text(text)
    except InputError as error:
        raise Unreadable(str(error)) from None


def read_table(grid: Grid, name: str, source: str, report: Report) -> Table:
    """The table in a grid from any kind of file, with plain numbers. Its first few doubts are reported."""
    table = with_plain_numbers(find_table(grid, name, source), grid.separator)
    if table.cut:
        report(f"read only the first {limits.TABLE_ROWS:,} rows")
    for remark in [r for r in table.remarks if r.line not in table.totals][:_REPORTED_REMARKS]:
        report(str(remark))
    return table


def _is_tabbed(text: str) -> bool:
    """Spreadsheets save "Unicode text" as a .txt file with tabs."""
    lines = text[:20_000].strip("\n").split("\n")[:20]
    return len(lines) > 2 and len({line.count("\t") for line in lines}) == 1 and "\t" in lines[0].strip()


def read_document(data: bytes, source: str, changed: datetime, zone: tzinfo, report: Report) -> Document:
    path = PurePosixPath(source)
    suffix = path.suffix.lower()
    text, tables = read_content(data, suffix, path.name, source, report)
    lines = [line.strip() for line in text[:2000].split("\n") if line.strip()]
    heading = [] if suffix in TABLES else lines[:8] if lines[:1] == ["---"] else lines[:3]
    dates = (_date_in(line, zone) for line in [path.stem, *filter(_may_date, heading), str(path.parent)])
    date = next(filter(None, dates), None)
    title = _title(heading) or one_line(re.sub(r"[-_]+", " ", path.stem))
    return Document(
        source=source, title=title, text=text, at=date or changed, dated=bool(date), tables=tables
    )


def _may_date(line: str) -> bool:
    """A date in a heading dates the document; one in a sentence is only mentioned."""
    labelled = re.match(r"\W*(dated?|updated|last updated|as of|issued|日期|时间|更新)", line, re.I)
    return bool(labelled) or (len(line) <= 100 and not line.endswith((".", "。")))


def _title(lines: list[str]) -> str:
    if lines[:1] == ["---"]:  # YAML front matter
        return next((line[6:].strip(" \"'") for line in lines if line.lower().startswith("title:")), "")
    first = one_line(lines[0].strip("#*= ")) if lines else ""
    return first if len(first) <= 120 and "|" not in first else ""


def _date_in(text: str, zone: tzinfo) -> datetime | None:
    for pattern in _DATES:
        if found := pattern.search(text):
            with suppress(ValueError):
                month = int(found["m"]) if found["m"].isdigit() else _MONTHS.index(found["m"].lower()) + 1
                return datetime(int(found["y"]), month, int(found["d"]), tzinfo=zone)
    return None
