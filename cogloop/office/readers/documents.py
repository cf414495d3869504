"""Documents and attachments: their text, tables, title and date."""

import re
from contextlib import suppress
from datetime import datetime, tzinfo
from pathlib import PurePosixPath
from typing import NamedTuple

from cogloop import limits
from cogloop.errors import InputError
from cogloop.office.entities import Document, Table
from cogloop.office.readers import mime
from cogloop.office.readers.blocks import Block, ReadFile, Sheet, text_of
from cogloop.office.readers.lookalikes import as_typed
from cogloop.office.readers.markup import decode_html, looks_like_html, read_html
from cogloop.office.readers.package import COMPOUND_FILE, ZIP, OfficePackage
from cogloop.office.readers.problems import UNKNOWN_KIND, Report, Unreadable, shortened
from cogloop.office.readers.rtf import read_rtf
from cogloop.text.encoding import decode, is_binary, one_line
from cogloop.text.tables.amounts import with_plain_numbers
from cogloop.text.tables.grid import Grid, cut_text, markdown_grids
from cogloop.text.tables.layout import find_table

SEPARATED = (".csv", ".tsv", ".tab")
WORKBOOKS = (".xlsx", ".xlsm", ".xltx", ".xls", ".ods")
TABLES = (*SEPARATED, *WORKBOOKS)
_PAGES = (".html", ".htm", ".xhtml")
_MARKDOWN = (".md", ".markdown")
_PACKAGES = (".docx", ".docm", ".dotx", ".pptx", ".pptm", ".ppsx", ".odt", ".odp")
SUFFIXES = (
    *_MARKDOWN,
    ".txt",
    ".text",
    ".rst",
    *_PAGES,
    ".mht",
    ".mhtml",
    ".rtf",
    ".pdf",
    *_PACKAGES,
    *TABLES,
)
_OFFICE = "application/vnd.openxmlformats-officedocument"
_TYPES = {
    "text/plain": ".txt", "text/markdown": ".md", "text/html": ".html", "text/csv": ".csv",
    "application/pdf": ".pdf", "text/tab-separated-values": ".tsv", "application/rtf": ".rtf", "text/rtf": ".rtf",
    f"{_OFFICE}.wordprocessingml.document": ".docx", f"{_OFFICE}.spreadsheetml.sheet": ".xlsx",
    f"{_OFFICE}.presentationml.presentation": ".pptx", "application/vnd.ms-excel": ".xls",
}  # fmt: skip
_WEB_ARCHIVE = re.compile(
    rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,9}?(?:MIME-Version|Content-Type: *multipart)", re.I
)
_NOT_SHOWN_IN_MARKDOWN = re.compile(r"~~(?=[^\s~])[^~\n]+~~|<(del|s|strike)>[^<]*</\1>|<!--[^<]*?-->")
_INNER_DEPTH = 3
_LONGEST_HEADING = 60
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


def suffix_by_content(data: bytes) -> str | None:
    """For a file whose name says nothing, or is wrong, as when a web service saves RTF or HTML as .doc."""
    if data.startswith(ZIP):
        return ".docx" if re.search(rb"\[Content_Types\]\.xml|_rels/\.rels", data[:4096]) else None
    if re.search(rb"urn:schemas-microsoft-com:office:word", data[:4096]) and not data.startswith(
        COMPOUND_FILE
    ):
        return ".html"
    return ".pdf" if data.startswith(b"%PDF-") else ".rtf" if data.startswith(b"{\\rtf") else None


def read_content(
    data: bytes, suffix: str, name: str, source: str, report: Report, charset: str | None = None
) -> Content:
    return content_of(read_blocks(data, suffix, report, charset), name, source, report)


def content_of(blocks: list[Block], name: str, source: str, report: Report) -> Content:
    text = as_typed(text_of(blocks))
    if all(isinstance(block, str) for block in blocks):
        blocks = [Sheet(grid) for grid in markdown_grids(text)]
    tables, heading = [], ""
    for block in filter(None, blocks):
        if isinstance(block, str):
            line = block.strip().rpartition("\n")[2]
            heading = line if len(line) <= _LONGEST_HEADING and not line.endswith((".", "。")) else ""
        else:
            table = read_table(block.grid, f"{PurePosixPath(name).stem} {block.name}".strip(), source, report)
            tables.append(table.model_copy(update={"title": table.title or heading}))
            heading = ""
    return Content(
        shortened(re.sub(r"\n{3,}", "\n\n", text).strip(), report),
        tuple(table for table in tables if table.rows),
    )


def read_blocks(
    data: bytes, suffix: str, report: Report, charset: str | None = None, depth: int = 0
) -> list[Block]:
    """A file's first bytes count for more than its suffix: web services save HTML as .xls, and RTF as .doc."""

    def read_inner(inner: bytes, name: str) -> list[Block]:
        if depth >= _INNER_DEPTH:
            raise Unreadable(f"it lies more than {_INNER_DEPTH} files deep")
        return read_blocks(inner, PurePosixPath(name).suffix.lower(), report, None, depth + 1)

    if suffix == ".pdf" or data.startswith(b"%PDF-"):
        from cogloop.office.readers.pdf import read_pdf

        return read_pdf(data, read_inner, report)
    if data.startswith((ZIP, COMPOUND_FILE)):
        return _office_file(data, suffix, read_inner, report)
    if data.startswith(b"{\\rtf"):
        return [read_rtf(data)]
    if suffix in _PACKAGES or is_binary(data):
        raise Unreadable(
            "it is not what its name says, or is damaged" if suffix in _PACKAGES else "it is not text"
        )
    if suffix not in (".txt", *_MARKDOWN) and _WEB_ARCHIVE.match(data[:4096]):
        found = mime.contents(mime.parse(data), report)
        return found.blocks or [b for f in found.files[:1] for b in read_inner(f.data, ".html")]
    text = decode(data, charset)
    if suffix in _PAGES or (suffix not in _MARKDOWN and looks_like_html(re.sub(r"^<\?xml.*?>", "", text))):
        return read_html(decode_html(data, charset)).blocks
    if suffix not in SUFFIXES or (suffix in WORKBOOKS and text.lstrip().startswith("<")):
        raise Unreadable(UNKNOWN_KIND)
    if suffix in TABLES or _is_tabbed(text):
        return [Sheet(read_grid(text))]
    return [_NOT_SHOWN_IN_MARKDOWN.sub("", text) if suffix in _MARKDOWN else text]


def _office_file(data: bytes, suffix: str, read_inner: ReadFile, report: Report) -> list[Block]:
    from cogloop.office.readers import opendocument, slides, word, workbooks

    if data.startswith(COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Unreadable("it needs a password")
        if suffix not in WORKBOOKS:
            raise Unreadable("it is in an old format of Office; save it as .docx, .xlsx or .pptx")
        return workbooks.read_values(data, report)
    package = OfficePackage(data)
    if package.main == "content.xml":
        if package.xml("META-INF/manifest.xml").find(".//encryption-data") is not None:
            raise Unreadable("it needs a password")
        if suffix in WORKBOOKS:
            return workbooks.read_ods(data, package, report)
        return opendocument.read_opendocument(package)
    match package.main.partition("/")[0]:
        case "word":
            return word.read_word(package, read_inner, report)
        case "xl":
            return workbooks.read_xlsx(data, package, report)
        case "ppt":
            return slides.read_slides(package, read_inner, report)
    raise Unreadable("it is an archive, and not a document")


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
    blocks = read_blocks(data, PurePosixPath(source).suffix.lower(), report)
    return document_of(blocks, source, changed, zone, report)


def document_of(
    blocks: list[Block], source: str, changed: datetime, zone: tzinfo, report: Report
) -> Document:
    path = PurePosixPath(source)
    suffix = path.suffix.lower()
    text, tables = content_of(blocks, path.name, source, report)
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
