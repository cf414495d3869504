"""What a Word document says: tracked changes accepted, and without hidden or struck-out text.

mammoth turns paragraphs, tables, fields, links, ticks and symbols into HTML, which `markup` reads. It knows nothing
of hidden text, clause numbers, equations, headers or embedded files, so the document is first edited into a plain
one that holds just what a reader is shown.
"""

import io
import re
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from xml.etree.ElementTree import Element, tostring

import mammoth

from cogloop.office.readers.blocks import WIDEST_SPAN, Block, ReadFile, commented, text_of
from cogloop.office.readers.drawings import related_content
from cogloop.office.readers.markup import read_html
from cogloop.office.readers.numbering import Numbering
from cogloop.office.readers.package import OfficePackage, is_on, nearest, value
from cogloop.office.readers.problems import Report
from cogloop.text.encoding import tidy

Settings = dict[str, Element]

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STYLES = "p => div:fresh\ntable => table[role='table']:fresh"
# Deleted and moved text, phonetic guides, and formatting.
_LEFT_OUT = frozenset({"del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr"})
_UNSEEN = ("vanish", "strike", "dstrike")
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_TICKS = str.maketrans("🗹🗷⌧⮽🞎🞏❑🗆🗸🗶🗴", "☑☒☒☒☐☐☐☐✓✗✗")  # those of the Wingdings fonts
_OBJECTS = ("chart", "relIds", "OLEObject", "altChunk")
_IN_RUNS = (
    "t",
    "sym",
    "br",
    "cr",
    "fldChar",
    "instrText",
    "txbxContent",
    "footnoteReference",
    "endnoteReference",
)
_FORMULAS = {"f": "{num}/{den}", "sSup": "{e}^{sup}", "sSub": "{e}_{sub}", "rad": "√{e}", "d": "({e})"}


@dataclass
class _Place:
    """Where the editor is: the part, and the paragraph in it."""

    part: str
    settings: Settings = field(default_factory=dict)
    on_white: bool = False
    """Nothing but the page is behind it."""
    after: list[Element] = field(default_factory=list)
    """Text boxes, charts and notes that are anchored in it."""
    last_text: str = ""
    codes: list[str | None] = field(default_factory=list)
    """The code of each open field, such as HYPERLINK "…", or None once its result has begun."""


def read_word(package: OfficePackage, read_file: ReadFile, report: Report) -> list[Block]:
    """Paragraphs and tables in order, each with its notes; then the headers, footers and comments."""
    body = package.xml(package.main)
    editor = _Editor(package, body, read_file, report)
    blocks = _converted(editor.story(body, package.main))
    if not blocks and any(element.tag in ("blip", "imagedata") for element in body.iter()):
        report("found no text in it but pictures; a scan needs OCR first")
    for name in sorted(name for name in package.names if re.fullmatch(r"word/(header|footer)\d*\.xml", name)):
        blocks += [
            block for block in _converted(editor.story(package.xml(name), name)) if block not in blocks
        ]
    for name in package.related(package.main, "comments"):
        for comment in package.xml(name):
            blocks.append(
                commented(comment.get("author", ""), text_of(_converted(editor.story(comment, name))))
            )
    return blocks


def _converted(story: list[Element]) -> list[Block]:
    document = _element("document", [_element("body", story)])
    for element in set(document.iter()):
        element.tag = _WORD + element.tag
        element.attrib = {_WORD + name: text for name, text in element.items() if ":" not in name}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", tostring(document))
    html = mammoth.convert_to_html(file, style_map=_STYLES, include_default_style_map=False).value
    return [block for block in read_html(html.translate(_TICKS)).blocks if block]


class _Editor:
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
        self._relations = cache(package.relations)
        self._place = _Place(package.main)

    def _part(self, kind: str) -> tuple[str, Element]:
        [name, *_] = [*self._package.related(self._package.main, kind), f"word/{kind}.xml"]
        return name, self._package.xml(name)

    def story(self, container: Element, part: str) -> list[Element]:
        """The paragraphs and tables of a body, a cell, a note or a text box."""
        outer, self._place = self._place, _Place(part)
        # A last paragraph whose end was deleted joins this.
        edited = [*self._inside(container), _element("p")]
        self._place = outer
        return edited

    def _inside(self, container: Element) -> list[Element]:
        children = container[:1] if container.tag == "AlternateContent" else container
        return [edited for child in children for edited in self._edited(child)]

    def _edited(self, element: Element) -> list[Element]:
        """What stands for an element in the plain document. One that means nothing itself gives way to its content."""
        match element.tag:
            case tag if tag in _LEFT_OUT or _is_prompt(element):
                return []
            case "p":
                return self._paragraph(element)
            case "r":
                return self._run(element)
            case "tbl":
                return [_element("tbl", self._inside(element))]
            case "tr" if element.find("trPr/del") is not None or is_on(element.find("trPr/hidden")):
                return []
            case "tr":
                skipped = min(int(value(element, "trPr/gridBefore", "0")), WIDEST_SPAN)
                return [_element("tr", [*(_element("tc") for _ in range(skipped)), *self._inside(element)])]
            case "tc" if element.find("tcPr/cellDel") is not None or _continues_row(element):
                return [_element("tc", element.findall("tcPr"))]
            case "tc":
                return [_element("tc", [*element.findall("tcPr"), *self.story(element, self._place.part)])]
            case "hyperlink" | "fldSimple":
                link = self._relations(self._place.part).get(element.get("r:id", ""))
                anchor = f"#{element.get('anchor')}" if element.get("anchor") else ""
                code = f'HYPERLINK "{link.target}{anchor}"' if link else element.get("instr", "")
                return _field(code, self._inside(element))
            case "altChunk":
                return self._object(element)
            case tag if tag in _FORMULAS:
                gap = " " if tag == "f" else ""  # 3 1/2 is not 31/2
                return [_text(gap + _formula(element))]
        return self._inside(element)

    def _inherited(self, style: str, path: str) -> Settings:
        """The settings of a style, over those of the styles that it is based on."""
        chain: list[Element] = []
        while style in self._styles and self._styles[style] not in chain:
            chain.append(self._styles[style])
            style = value(chain[-1], "basedOn")
        return {setting.tag: setting for found in reversed(chain) for setting in found.findall(path)}

    def _paragraph(self, paragraph: Element) -> list[Element]:
        place, style = self._place, value(paragraph, "pPr/pStyle")
        shaded = "shd" in self._inherited(style, "pPr/*") or paragraph.find("pPr/shd") is not None
        place.settings, place.after = self._inherited(style, "rPr/*"), []
        place.on_white = paragraph in self._on_page and not shaded
        runs = self._inside(paragraph)
        has_text = any((piece.text or "").strip() for run in runs for piece in run.iter("t"))
        runs_on = any(paragraph.find(f"pPr/rPr/{change}") is not None for change in ("del", "moveFrom"))
        listed = self._inherited(style, "pPr/numPr/*") | {s.tag: s for s in paragraph.findall("pPr/numPr/*")}
        if "numId" in listed and (has_text or not runs_on):
            depth = int(listed["ilvl"].get("val", 0)) if "ilvl" in listed else 0
            label = self._numbering.next_label(listed["numId"].get("val", ""), depth)
            runs.insert(0, _text(label if has_text else ""))
        deleted_end = [_element("pPr", [_element("rPr", [_element("del")])])] if runs_on else []
        return [_element("p", [*deleted_end, *runs]), *place.after]

    def _run(self, run: Element) -> list[Element]:
        place = self._place
        settings = place.settings | self._inherited(value(run, "rPr/rStyle"), "rPr/*")
        settings |= {setting.tag: setting for setting in run.findall("rPr/*")}
        seen, position = _is_seen(settings, place.on_white), _position(settings, place.last_text)
        content: list[Element] = []
        for child in nearest(run, *_IN_RUNS, *_CHARACTERS, *_OBJECTS, without=_LEFT_OUT):
            if child.tag in ("fldChar", "instrText"):
                content += self._field_mark(child, seen)
            elif seen and all(code is None for code in place.codes):
                content += self._shown(child)
        return [_element("r", [_element("rPr", [Element("vertAlign", val=position)]), *content])]

    def _field_mark(self, mark: Element, seen: bool) -> list[Element]:
        """A code comes in pieces, and is passed on whole where it ends."""
        codes, kind = self._place.codes, mark.get("fldCharType")
        if kind == "begin":
            codes.append("" if seen else "QUOTE ")  # a field that shows nothing of its own
            return [mark, _text(_choice(mark) if seen else "")]
        if not codes:
            return []
        if mark.tag == "instrText":
            codes[-1] = (codes[-1] or "") + (mark.text or "")
            return []
        code = codes.pop() or ""
        codes += [None] if kind == "separate" else []
        return [_code(code), mark]

    def _shown(self, piece: Element) -> list[Element]:
        place = self._place
        if piece.tag == "txbxContent":
            place.after += self.story(piece, place.part)
        elif piece.tag in _OBJECTS:
            place.after += self._object(piece)
        elif piece.tag in _CHARACTERS:
            return [_text(_CHARACTERS[piece.tag])]
        elif piece.tag in ("br", "cr"):
            return [_element("br")]
        elif piece.tag in ("t", "sym"):
            place.last_text = piece.text or ""
            return [piece]
        elif found := self._notes.pop((piece.tag, piece.get("id")), None):
            # A note follows its paragraph, since it often says little without it.
            self._noted += 1
            mark, note = f" [{self._noted}] ", self.story(found[1], found[0])
            place.after += [_element("p", [_text(mark), *note[0]]), *note[1:]] if note[0].tag == "p" else note
            return [_text(mark.rstrip())]
        return []

    def _object(self, element: Element) -> list[Element]:
        relations = self._relations(self._place.part)
        blocks = related_content(element, relations, self._package, self._read_file, self._report)
        return [written for block in blocks for written in _written(block)]


def _element(tag: str, children: Iterable[Element] = ()) -> Element:
    element = Element(tag)
    element.extend(list(children))
    return element


def _text(text: str, tag: str = "t") -> Element:
    element = Element(tag)
    element.text = tidy(text)
    return element


def _written(block: Block) -> list[Element]:
    if isinstance(block, str):
        return [_element("p", [_text(line)]) for line in block.split("\n")]
    rows = (_element("tr", (_element("tc", _written(cell)) for cell in row)) for row in block.grid.rows)
    return [*_written(block.name), _element("tbl", rows)]


def _field(code: str, result: list[Element]) -> list[Element]:
    begin, separate, end = (Element("fldChar", fldCharType=kind) for kind in ("begin", "separate", "end"))
    return [begin, _code(code), separate, *result, end]


def _code(code: str) -> Element:
    """mammoth would take the switches after a link's address for part of it."""
    if link := re.match(r'\s*HYPERLINK\s+"([^"]*)"(?:.*\\l\s+"([^"]*))?', code):
        code = f'HYPERLINK "{"#".join(filter(None, link.groups()))}"'
    return _text(code, "instrText")


def _is_prompt(element: Element) -> bool:
    """Whether it is a content control that shows only its prompt. One around cells is kept, for their columns."""
    return is_on(element.find("sdtPr/showingPlcHdr")) and element.find(".//tc") is None


def _is_seen(settings: Settings, on_white: bool) -> bool:
    """Whether a run is neither hidden nor struck out, nor made white or a point high so that it is overlooked."""
    colour, size = (settings[name].get("val", "") if name in settings else "" for name in ("color", "sz"))
    if colour.upper() == "FFFFFF" and on_white and not {"shd", "highlight"} & settings.keys():
        return False
    return size not in ("1", "2") and not any(is_on(settings.get(name)) for name in _UNSEEN)


def _continues_row(cell: Element) -> bool:
    return cell.find("tcPr/hMerge") is not None and value(cell, "tcPr/hMerge") != "restart"


def _position(settings: Settings, before: str) -> str:
    lift = settings["position"].get("val", "") if "position" in settings else ""
    # Some raise an exponent by hand, in half points. Converters from PDF shift whole lines a little.
    if lift.isdigit() and int(lift) > 3 and before[-1:].isdigit():
        return "superscript"
    return settings["vertAlign"].get("val", "") if "vertAlign" in settings else ""


def _choice(start: Element) -> str:
    """The choice in a drop-down field of the older kind, which is in its settings and not in the text."""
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
