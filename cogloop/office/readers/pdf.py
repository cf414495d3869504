"""What a PDF file says: its pages, filled-in forms, notes, links and attached files."""

import io
import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, islice
from typing import Any

from defusedxml.ElementTree import fromstring
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import LITERALS_FLATE_DECODE, PDFStream, resolve1

from cogloop import limits
from cogloop.office.readers.blocks import Block, ReadFile, commented, linked
from cogloop.office.readers.markup import read_html
from cogloop.office.readers.pdf_flow import joined
from cogloop.office.readers.pdf_layout import read_layout
from cogloop.office.readers.pdf_page import (
    UNKNOWN_CHARACTER,
    Box,
    Drawn,
    Fonts,
    Glyph,
    appearance_text,
    draw,
    text_in,
)
from cogloop.office.readers.problems import Report, Unreadable, skipping, too_large
from cogloop.text.encoding import one_line

Entries = dict[str, Any]

_HIDDEN = 0x2 | 0x20
_PASSWORD, _PUSH_BUTTON = 0x2000, 0x10000
_STAMP_CHARACTERS = 120
"""A scanned page may have this much text of its own: a page number, a date or the scanner's name."""
_LINE_POINTS = 10
_LABEL_ABOVE_POINTS = 20


class _BoundedDocument(PDFDocument):
    """The library would unpack a stream to any size. Pictures are never unpacked."""

    def getobj(self, objid: int) -> Any:
        found = super().getobj(objid)
        if isinstance(found, PDFStream) and found.rawdata and text_in(found.get("Subtype")) != "Image":
            data = found.rawdata
            if found.decipher:
                data = found.decipher(objid, found.genno or 0, data, found.attrs)
            for name, _ in found.get_filters():
                with suppress(zlib.error):  # the library reads what it can of a damaged one
                    if name in LITERALS_FLATE_DECODE:
                        data = zlib.decompressobj().decompress(data, limits.UNPACKED_BYTES + 1)
            if len(data) > limits.UNPACKED_BYTES:
                raise too_large(limits.UNPACKED_BYTES)
        return found


def read_pdf(data: bytes, read_file: ReadFile, report: Report) -> list[Block]:
    logging.getLogger("pdfminer").setLevel(logging.CRITICAL)  # it logs every repair, without the file's name
    try:
        # A file that only restricts printing or copying has an empty password.
        document = _BoundedDocument(PDFParser(io.BytesIO(data[max(data.find(b"%PDF-", 0, 1024), 0) :])))
    except PDFEncryptionError:
        raise Unreadable("it needs a password") from None
    layers = _entries(_entries(document.catalog.get("OCProperties")).get("D"))
    hidden_layers = {layer.objid for layer in resolve1(layers.get("OFF")) or () if hasattr(layer, "objid")}
    resources = Fonts()
    pages = list(islice(PDFPage.create_pages(document), limits.PDF_PAGES + 1))
    if len(pages) > limits.PDF_PAGES:
        report(f"read only the first {limits.PDF_PAGES:,} pages")
    pages_read: list[list[Block]] = []
    unread: list[int] = []
    shown: set[int] = set()
    for number, page in enumerate(pages[: limits.PDF_PAGES], 1):
        with skipping(f"page {number}", report):
            drawn = draw(page, resources, hidden_layers)
            if _is_unread(drawn):
                unread.append(number)
            marks = [mark for mark in map(_entries, resolve1(page.annots) or ()) if "Rect" in mark]
            shown.update(map(id, marks))
            pages_read.append(_page(drawn, marks, resources, read_file, report))
    blocks = joined(pages_read)
    with skipping("its form", report):
        blocks += _form_without_page(_entries(document.catalog.get("AcroForm")), shown)
    for node in _descendants([_entries(document.catalog.get("Names")).get("EmbeddedFiles")]):
        for file in (resolve1(node.get("Names")) or [])[1::2]:
            blocks += _attached(_entries(file), read_file, report)
    if unread and len(unread) < len(pages):
        report(f"found no text to read on {_page_list(unread)}; a scan needs OCR first")
    elif unread or not any(blocks):
        report("found no text in it; a scan needs OCR first")
    return blocks


def _entries(value: Any) -> Entries:
    found = resolve1(value)
    return found if isinstance(found, dict) else {}


def _page_list(numbers: list[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    listed = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"pages {listed}" if len(numbers) > 1 else f"page {listed}"


def _is_unread(drawn: Drawn) -> bool:
    """A scan, letters that were turned into outlines, or a font that does not say what its letters are."""
    text = "".join(glyph.text for glyph in drawn.glyphs)
    if len(re.findall(f"[{UNKNOWN_CHARACTER}\0-\x08\x0e-\x1f\ue000-\uefff]", text)) * 5 > len(text):
        return True
    covered = sum(box.width * box.height for box in drawn.pictures) / (drawn.frame.width * drawn.frame.height)
    if not text.strip():
        return bool(drawn.pictures) or len(drawn.paths) > 50
    # OCR lays its text all over the picture, and a stamp stands at its edge.
    edge = drawn.frame.height / 10
    middle = drawn.frame._replace(top=drawn.frame.top + edge, bottom=drawn.frame.bottom - edge)
    over = any(middle.holds(g.box) and any(box.holds(g.box) for box in drawn.pictures) for g in drawn.glyphs)
    return covered > 0.4 and len(text) < _STAMP_CHARACTERS and not over


def _page(
    drawn: Drawn, marks: list[Entries], fonts: Fonts, read_file: ReadFile, report: Report
) -> list[Block]:
    """Values and typed notes are put where they stand, so that each follows its label."""
    glyphs = [glyph for glyph in drawn.glyphs if glyph.text != UNKNOWN_CHARACTER]
    typed: list[Glyph] = []
    after: list[Block] = []
    for mark in marks:
        kind, box = text_in(mark.get("Subtype")), drawn.box_of(resolve1(mark["Rect"]))
        said = text_in(mark.get("Contents")) or read_html(text_in(mark.get("RC"))).text
        if int(resolve1(mark.get("F")) or 0) & _HIDDEN or kind == "Popup":
            continue
        if kind in ("Widget", "FreeText", "Stamp"):
            text = _field_value(mark) if kind == "Widget" else said
            if not text and not int(_inherited(mark, "Ff") or 0) & (_PASSWORD | _PUSH_BUTTON):
                text = appearance_text(mark, fonts)
            if one_line(text):
                typed.append(
                    _placed(one_line(text), box, glyphs, _field_name(mark) if kind == "Widget" else "")
                )
        elif kind == "Link":
            _link(glyphs, box, text_in(_entries(mark.get("A")).get("URI")))
        else:
            if kind in ("StrikeOut", "Redact"):
                spans = _spans(mark, drawn) or [box]
                glyphs = [g._replace(text="") if any(s.holds(g.box) for s in spans) else g for g in glyphs]
            after += _attached(_entries(mark.get("FS")), read_file, report)
            after += filter(None, [commented(text_in(mark.get("T")), said)])
    # The line of dots or underscores that a value was typed onto is not text.
    blanks = {
        g for g in glyphs if g.text in "_.…" and any(t.box.holds(g.box) or g.text == "_" for t in typed)
    }
    return [*read_layout([*(g for g in glyphs if g not in blanks), *typed], drawn.paths), *after]


def _placed(text: str, box: Box, glyphs: list[Glyph], name: str) -> Glyph:
    """On the line of the label beside it or just above it. With no label, it takes the field's name."""
    first_line = box._replace(left=box.left - 300, right=box.right, bottom=min(box.bottom, box.top + 30))
    if text in "☐☒":
        first_line = first_line._replace(right=box.right + 30)
    beside = [g for g in glyphs if not g.angle and g.text.strip(" _") and first_line.holds(g.box)]
    just_above = Box(box.left - 5, box.top - _LABEL_ABOVE_POINTS, box.right, box.top)
    above = [g for g in glyphs if not g.angle and g.text.strip() and just_above.holds(g.box)]
    if not beside and above and len(above) < 40 and above[-1].text not in ".。" and text not in "☐☒":
        end = above[-1].box
        mark = "" if above[-1].text in ":：" else ":"
        return Glyph(f"{mark} {text} ", end._replace(left=end.right, right=end.right + 1))
    if not beside:
        line = box._replace(bottom=min(box.bottom, box.top + _LINE_POINTS))
        return Glyph(f"{name}: {text}" if name else text, line)
    middle = (first_line.top + first_line.bottom) / 2
    label = min(beside, key=lambda g: abs((g.box.top + g.box.bottom) / 2 - middle)).box
    return Glyph(f" {text} ", box._replace(top=label.top, bottom=label.bottom))


def _link(glyphs: list[Glyph], box: Box, address: str) -> None:
    covered = [at for at, glyph in enumerate(glyphs) if box.holds(glyph.box) and glyph.text.strip()]
    if covered:
        words, last = "".join(glyphs[at].text for at in covered), glyphs[covered[-1]]
        if words not in address:  # an address that is written out may be wrapped over several links
            glyphs[covered[-1]] = last._replace(text=last.text + linked(words, address)[len(words) :])


def _spans(mark: Entries, drawn: Drawn) -> list[Box]:
    points = [float(resolve1(number)) for number in resolve1(mark.get("QuadPoints")) or ()]
    quads = (points[at : at + 8] for at in range(0, len(points) - 7, 8))
    return [drawn.box_of([min(q[::2]), min(q[1::2]), max(q[::2]), max(q[1::2])]) for q in quads]


def _inherited(field: Entries, name: str) -> Any:
    for _ in range(limits.NESTING_DEPTH):
        if name in field or not field:
            break
        field = _entries(field.get("Parent"))
    return resolve1(field.get(name))


def _field_name(field: Entries) -> str:
    """What the form calls a field, unless a program made the name up."""
    name = text_in(_inherited(field, "TU") or _inherited(field, "T")).replace("_", " ").rstrip(": ")
    return "" if re.fullmatch(r"(text|field|check ?box|untitled|undefined|f)?[\W\d]*", name, re.I) else name


def _field_value(field: Entries) -> str:
    flags, value = int(_inherited(field, "Ff") or 0), _inherited(field, "V")
    if flags & (_PASSWORD | _PUSH_BUTTON):
        return ""
    match text_in(_inherited(field, "FT")):
        case "Btn":
            return "☐" if text_in(field.get("AS") or value) in ("", "Off") else "☒"
        case "Sig":
            return f"signed {text_in(_entries(value).get('Name'))}" if value else ""
    options = [option for option in map(resolve1, _inherited(field, "Opt") or ()) if isinstance(option, list)]
    shown = {text_in(option[0]): text_in(option[-1]) for option in options if option}
    return ", ".join(
        shown.get(text_in(one), text_in(one)) for one in (value if isinstance(value, list) else [value])
    )


def _descendants(nodes: Any) -> Iterator[Entries]:
    """The nodes of a tree of fields or names, each once."""
    waiting, seen = list(resolve1(nodes) or ())[::-1], set()
    while waiting:
        node = _entries(waiting.pop())
        if id(node) not in seen:
            seen.add(id(node))
            yield node
            waiting += list(resolve1(node.get("Kids")) or ())[::-1]


def _form_without_page(form: Entries, shown: set[int]) -> list[Block]:
    """The values of fields that no page shows, and of an XFA form, which is drawn only when it is opened."""
    fields = list(_descendants(form.get("Fields")))
    unplaced = [field for field in fields if "Kids" not in field and id(field) not in shown]
    values = [(_field_name(field), _field_value(field)) for field in unplaced]
    if (xfa := resolve1(form.get("XFA"))) and not any(_inherited(field, "V") for field in fields):
        packets = xfa[1::2] if isinstance(xfa, list) else [xfa]
        root = fromstring(b"".join(resolve1(packet).get_data() for packet in packets).strip())
        filled = (leaf for data in root.iterfind(".//{*}data") for leaf in data.iter())
        values += [(leaf.tag.rpartition("}")[2], (leaf.text or "").strip()) for leaf in filled]
    return [f"{name}: {value}".lstrip(": ") for name, value in values if value]


def _attached(file: Entries, read_file: ReadFile, report: Report) -> list[Block]:
    name = text_in(file.get("UF") or file.get("F"))
    with skipping(f"the attached file {name}", report):
        if stream := resolve1(_entries(file.get("EF")).get("F")):
            return read_file(stream.get_data(), name)
    return []
