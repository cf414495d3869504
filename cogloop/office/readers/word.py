"""What a Word document says: tracked changes accepted, and without hidden or struck-out text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from cogloop.office.readers import blocks as meaning
from cogloop.office.readers.blocks import WIDEST_SPAN, Block, Merge, ReadFile, Sheet, text_of
from cogloop.office.readers.drawings import related_content
from cogloop.office.readers.numbering import Numbering
from cogloop.office.readers.package import OfficePackage, is_on, nearest, value
from cogloop.office.readers.problems import Report
from cogloop.text.encoding import one_line, tidy
from cogloop.text.tables.grid import Rows, grid_of

Settings = dict[str, Element]

# Deleted and moved text, phonetic guides, and formatting.
_LEFT_OUT = frozenset({"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr"})
_UNSEEN = ("vanish", "strike", "dstrike")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OBJECTS = ("chart", "relIds", "OLEObject", "altChunk")
_SYMBOLS = {
    "Wingdings": {0xFE: "☑", 0xFD: "☒", 0x78: "☒", 0xA8: "☐", 0x6F: "☐", 0x71: "☐", 0xFC: "✓", 0xFB: "✗"},
    "Wingdings 2": {0x52: "☑", 0x53: "☒", 0x54: "☒", 0xA3: "☐", 0x2A: "☐", 0x50: "✓", 0x4F: "✗"},
    "Symbol": {
        0x2D: "−", 0xB0: "°", 0xB1: "±", 0xA3: "≤", 0xB3: "≥", 0xB4: "×", 0xB8: "÷", 0xB9: "≠", 0xBB: "≈",
        0x6D: "µ", 0x57: "Ω", 0x44: "Δ", 0x61: "α", 0x62: "β", 0x70: "π", 0xB7: "•", 0xAE: "→", 0xA0: "€",
    },
}  # fmt: skip
_FORMULAS = {"f": "{num}/{den}", "sSup": "{e}^{sup}", "sSub": "{e}_{sub}", "rad": "√{e}", "d": "({e})"}
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+"?([^"\s]+)')


@dataclass
class _Field:
    """A field has a code, such as HYPERLINK "…", and then the result that is shown."""

    code: str = ""
    result_at: int | None = None


@dataclass
class _Paragraph:
    settings: Settings
    on_white: bool
    """Nothing but the page is behind it."""
    pieces: list[str] = field(default_factory=list)
    after: list[Block] = field(default_factory=list)
    """Text boxes, charts and notes that are anchored in it."""


def read_word(package: OfficePackage, read_file: ReadFile, report: Report) -> list[Block]:
    """Paragraphs and tables in order, each with its notes; then the headers, footers and comments."""
    body = package.xml(package.main)
    reader = _WordReader(package, body, read_file, report)
    blocks = reader.blocks(body, package.main)
    if not text_of(blocks).strip() and any(
        body.find(f".//{tag}") is not None for tag in ("blip", "imagedata")
    ):
        report("found no text in it but pictures; a scan needs OCR first")
    margins = [name for name in package.names if re.fullmatch(r"word/(header|footer)\d*\.xml", name)]
    for block in (b for name in sorted(margins) for b in reader.blocks(package.xml(name), name)):
        if block not in blocks:
            blocks.append(block)
    for name in package.related(package.main, "comments"):
        for comment in package.xml(name):
            blocks.append(meaning.commented(comment.get("author", ""), text_of(reader.blocks(comment, name))))
    return blocks


class _WordReader:
    def __init__(self, package: OfficePackage, body: Element, read_file: ReadFile, report: Report) -> None:
        painted = body.find("background") is not None or body.find(".//anchor[@behindDoc='1']") is not None
        self._on_page = set() if painted else set(body.findall("body/p"))
        self._package, self._read_file, self._report = package, read_file, report
        self._styles = {style.get("styleId"): style for style in self._part("styles")[1].findall("style")}
        self._numbering = Numbering(self._part("numbering")[1])
        self._notes = {
            (f"{kind}Reference", note.get("id")): (name, note)
            for kind in ("footnote", "endnote")
            for name, notes in [self._part(f"{kind}s")]
            for note in notes
        }
        self._noted = 0
        self._fields: list[_Field] = []
        self._relations = {package.main: package.relations(package.main)}
        self._in_part = package.main

    def _part(self, kind: str) -> tuple[str, Element]:
        [name, *_] = [*self._package.related(self._package.main, kind), f"word/{kind}.xml"]
        return name, self._package.xml(name)

    def blocks(self, container: Element, part: str) -> list[Block]:
        if part not in self._relations:
            self._relations[part] = self._package.relations(part)
        outer = self._in_part, self._fields
        self._in_part, self._fields = part, []
        found: list[Block] = []
        unfinished = ""
        for block in _content(container, "p", "tbl", "altChunk"):
            if block.tag == "p":
                paragraph = self._paragraph(block)
                unfinished += "".join(paragraph.pieces)
                if _is_ended(block):
                    found.append(tidy(unfinished).strip())
                    unfinished = ""
                found += paragraph.after
            else:
                found += self._table(block) if block.tag == "tbl" else self._object(block)
        self._in_part, self._fields = outer
        return [block for block in (*found, tidy(unfinished).strip()) if block]

    def _inherited(self, style: str, path: str) -> Settings:
        """The settings of a style, over those of the styles that it is based on."""
        chain: list[Element] = []
        while style in self._styles and self._styles[style] not in chain:
            chain.append(self._styles[style])
            style = value(chain[-1], "basedOn")
        return {setting.tag: setting for found in reversed(chain) for setting in found.findall(path)}

    def _paragraph(self, element: Element) -> _Paragraph:
        style = value(element, "pPr/pStyle")
        shaded = "shd" in self._inherited(style, "pPr/*") or element.find("pPr/shd") is not None
        paragraph = _Paragraph(self._inherited(style, "rPr/*"), element in self._on_page and not shaded)
        self._inline(element, paragraph)
        listed = self._inherited(style, "pPr/numPr/*") | {s.tag: s for s in element.findall("pPr/numPr/*")}
        has_text = bool("".join(paragraph.pieces).strip())
        if "numId" in listed and (has_text or _is_ended(element)):
            depth = int(listed["ilvl"].get("val", 0)) if "ilvl" in listed else 0
            label = self._numbering.next_label(listed["numId"].get("val", ""), depth)
            paragraph.pieces.insert(0, label if has_text else "")
        return paragraph

    def _inline(self, container: Element, paragraph: _Paragraph) -> None:
        pieces = paragraph.pieces
        for child in _content(container, "r", "hyperlink", "fldSimple", *_FORMULAS):
            start = len(pieces)
            if child.tag == "r":
                self._run(child, paragraph)
            elif child.tag in _FORMULAS:
                pieces.append(" " * (child.tag == "f") + _formula(child))  # 3 1/2 is not 31/2
            else:
                self._inline(child, paragraph)
                relation = self._relations[self._in_part].get(child.get("r:id", ""))
                anchor = f"#{child.get('anchor')}" if child.get("anchor") else ""
                address = relation.target + anchor if relation else _address(child.get("instr", ""))
                pieces[start:] = [meaning.linked("".join(pieces[start:]), address)]

    def _run(self, run: Element, paragraph: _Paragraph) -> None:
        settings = paragraph.settings | self._inherited(value(run, "rPr/rStyle"), "rPr/*")
        settings |= {setting.tag: setting for setting in run.findall("rPr/*")}
        seen = _is_seen(settings, paragraph.on_white)
        tags = ("t", "sym", "txbxContent", "footnoteReference", "endnoteReference", *_CHARACTERS, *_OBJECTS)
        for child in _content(run, "fldChar", "instrText", *tags):
            if child.tag in ("fldChar", "instrText"):
                self._field(child, paragraph.pieces, seen)
            elif not seen or any(open_field.result_at is None for open_field in self._fields):
                continue
            elif child.tag == "txbxContent":
                paragraph.after += self.blocks(child, self._in_part)
            elif child.tag in _OBJECTS:
                paragraph.after += self._object(child)
            elif child.tag.endswith("Reference"):
                self._note(child, paragraph)
            else:
                before = "".join(paragraph.pieces[-1:])
                paragraph.pieces.append(_positioned(_characters(child), settings, before))

    def _field(self, mark: Element, pieces: list[str], seen: bool) -> None:
        kind = mark.get("fldCharType")
        if kind == "begin":
            pieces.append(_form_value(mark) if seen else "")
            self._fields.append(_Field())
        elif not self._fields:
            return
        elif mark.tag == "instrText":
            self._fields[-1].code += mark.text or ""
        elif kind == "separate":
            self._fields[-1].result_at = len(pieces)
        elif (ended := self._fields.pop()).result_at is not None:
            result = "".join(pieces[ended.result_at :])
            pieces[ended.result_at :] = [meaning.linked(result, _address(ended.code))]

    def _note(self, reference: Element, paragraph: _Paragraph) -> None:
        """A note follows its paragraph, since it often says little without it."""
        if found := self._notes.pop((reference.tag, reference.get("id")), None):
            self._noted += 1
            paragraph.pieces.append(f" [{self._noted}]")
            paragraph.after.append(f"[{self._noted}] {text_of(self.blocks(found[1], found[0]))}")

    def _object(self, element: Element) -> list[Block]:
        relations = self._relations[self._in_part]
        return related_content(element, relations, self._package, self._read_file, self._report)

    def _table(self, table: Element) -> list[Block]:
        rows: Rows = []
        merges: dict[tuple[int, int], Merge] = {}
        tops: dict[int, int] = {}
        contents: list[Block] = []
        for row in _content(table, "tr"):
            if row.find("trPr/del") is not None or is_on(row.find("trPr/hidden")):
                continue
            cells = [""] * min(int(value(row, "trPr/gridBefore", "0")), WIDEST_SPAN)
            for cell in _content(row, "tc"):
                blocks = [] if cell.find("tcPr/cellDel") is not None else self.blocks(cell, self._in_part)
                left, width = len(cells), min(int(value(cell, "tcPr/gridSpan", "1")), WIDEST_SPAN)
                if _continues(cell, "hMerge") or (_continues(cell, "vMerge") and left in tops):
                    blocks = []
                else:
                    tops[left] = len(rows)
                top = tops.get(left, len(rows))
                if top < len(rows) or width > 1:
                    merges[top, left] = Merge(range(top, len(rows) + 1), range(left, left + width))
                contents += blocks
                cells += [one_line(text_of(b for b in blocks if isinstance(b, str))), *[""] * (width - 1)]
            rows.append(cells)
        if all(len(row) < 2 for row in rows):  # a frame around text
            return contents
        inner = [block for block in contents if isinstance(block, Sheet)]
        return [Sheet(grid_of(meaning.unmerged(rows, merges.values()))), *inner]


def _content(element: Element, *tags: str) -> Iterator[Element]:
    """The nearest descendants with these tags, also in content controls, unless those show only their prompt."""
    for child in nearest(element, "sdt", *tags, without=_LEFT_OUT):
        if child.tag != "sdt":
            yield child
        elif {"tr", "tc"} & set(tags) or not is_on(child.find("sdtPr/showingPlcHdr")):
            yield from _content(child, *tags)


def _is_seen(settings: Settings, on_white: bool) -> bool:
    """Whether a run is neither hidden nor struck out, nor made white or a point high so that it is overlooked."""
    colour, size = (settings[name].get("val", "") if name in settings else "" for name in ("color", "sz"))
    if colour.upper() == "FFFFFF" and on_white and not {"shd", "highlight"} & settings.keys():
        return False
    return size not in ("1", "2") and not any(is_on(settings.get(name)) for name in _UNSEEN)


def _is_ended(paragraph: Element) -> bool:
    """If the mark that ends a paragraph was deleted, it runs on into the next."""
    return all(paragraph.find(f"pPr/rPr/{change}") is None for change in ("del", "moveFrom"))


def _continues(cell: Element, merge: str) -> bool:
    return cell.find(f"tcPr/{merge}") is not None and value(cell, f"tcPr/{merge}") != "restart"


def _address(code: str) -> str:
    found = _HYPERLINK.match(code)
    return found[1] if found else ""


def _characters(element: Element) -> str:
    if element.tag != "sym":
        return _CHARACTERS.get(element.tag, element.text or "")
    code = int(element.get("char", "20"), 16)
    if element.get("font") in _SYMBOLS:
        return _SYMBOLS[element.get("font", "")].get(code & 0xFF, " ")
    return " " if code >> 8 == 0xF0 else chr(code)


def _positioned(text: str, settings: Settings, before: str) -> str:
    position = settings["vertAlign"].get("val") if "vertAlign" in settings else ""
    lift = settings["position"].get("val", "") if "position" in settings else ""
    # Some raise an exponent by hand, in half points. Converters from PDF shift whole lines a little.
    if position == "superscript" or (lift.isdigit() and int(lift) > 3 and before[-1:].isdigit()):
        return meaning.raised(text)
    return meaning.lowered(text, before) if position == "subscript" else text


def _form_value(start: Element) -> str:
    """The tick or the choice in a form field of the older kind, which is in its settings and not in the text."""
    if (box := start.find("ffData/checkBox")) is not None:
        ticked = box.find("checked")
        return "☒" if is_on(box.find("default") if ticked is None else ticked) else "☐"
    entries = [entry.get("val", "") for entry in start.findall("ffData/ddList/listEntry")]
    chosen = int(value(start, "ffData/ddList/result") or value(start, "ffData/ddList/default", "0"))
    return "".join(entries[chosen : chosen + 1])


def _formula(element: Element) -> str:
    """An equation on one line, so that the figures of a fraction or a power stay apart."""
    if element.tag not in _FORMULAS:
        parts = nearest(element, "t", *_FORMULAS, without=_LEFT_OUT)
        return "".join(part.text or "" if part.tag == "t" else _formula(part) for part in parts)
    written = dict.fromkeys(("num", "den", "e", "sup", "sub"), "")
    for part in element:
        if part.tag in written:
            text = _formula(part)
            plain = element.tag == "d" or re.fullmatch(r"[-−]?[\w.,]*|\(.*\)", text)
            written[part.tag] += (", " if written[part.tag] else "") + (text if plain else f"({text})")
    return _FORMULAS[element.tag].format(**written)
