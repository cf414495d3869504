"""The text of a .docx file, with tracked changes accepted."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from cogloop import limits
from cogloop.office.readers.problems import Unreadable, too_large
from cogloop.text.encoding import narrowed, tidy
from cogloop.text.tables.grid import Rows

# Deleted and moved text, the second copy of a text box, phonetic guides, and formatting.
_LEFT_OUT = {"del", "moveFrom", "Fallback", "rt", "pPr", "rPr"}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_EXTRAS = re.compile(r"word/(footnotes|endnotes|header\d*|footer\d*)\.xml")


def read_docx(data: bytes) -> list[str | Rows]:
    """Paragraphs and tables in order, then the notes, headers and footers."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("it has a password, or is in Word's old format; save it as a plain .docx")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        main = [name for name in names if re.fullmatch(r"word/document\d*\.xml", name)][:1]
        if not main:
            raise Unreadable("it is not a Word document")
        parts = [*main, *sorted(filter(_EXTRAS.fullmatch, names))]
        if sum(archive.getinfo(name).file_size for name in parts) > limits.UNPACKED_BYTES:
            raise too_large(limits.UNPACKED_BYTES)
        return [block for name in parts for block in _blocks(_parsed(archive.read(name)))]


def _parsed(xml: bytes) -> Element:
    if b"<!DOCTYPE" in narrowed(xml):  # Word writes none, and its entities could expand without end
        raise Unreadable("it defines XML entities")
    return fromstring(xml)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """The nearest descendants with one of these tags, through content controls and other wrappers."""
    for child in element:
        if _tag(child) in tags:
            yield child
        elif _tag(child) not in _LEFT_OUT:
            yield from _within(child, *tags)


def _blocks(part: Element) -> Iterator[str | Rows]:
    for block in _within(part, "p", "tbl"):
        if _tag(block) == "tbl":
            yield _rows(block)
        elif text := tidy(_text(block)).strip():
            yield text


def _text(element: Element) -> str:
    pieces = []
    for child in _within(element, "t", "p", *_CHARACTERS):
        tag = _tag(child)
        pieces.append(f"\n{_text(child)}\n" if tag == "p" else _CHARACTERS.get(tag, child.text or ""))
    return "".join(pieces)


def _rows(table: Element) -> Rows:
    rows: Rows = []
    for row in _within(table, "tr"):
        cells: list[str] = []
        for cell in _within(row, "tc"):
            layout = {_tag(s): "".join(s.attrib.values()) for p in cell if _tag(p) == "tcPr" for s in p}
            merged = layout.get("vMerge") in ("", "continue") and rows and len(rows[-1]) > len(cells)
            cells.append(rows[-1][len(cells)] if merged else " ".join(_text(cell).split()))
            cells += [""] * (min(int(layout.get("gridSpan") or 1), 64) - 1)
        if any(cells):
            rows.append(cells)
    return rows
