"""What is drawn on one page of a PDF file: characters with their places, lines and pictures."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from math import atan2, degrees, hypot
from typing import Any, NamedTuple

from pdfminer.cmapdb import CMap, CMapDB, IdentityCMap
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTComponent, LTContainer, LTCurve, LTImage, LTPage, LTRect
from pdfminer.pdffont import PDFCIDFont, PDFFont
from pdfminer.pdfinterp import PDFGraphicState, PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdftypes import PDFStream, resolve1
from pdfminer.psparser import PSLiteral
from pdfminer.utils import Matrix, apply_matrix_rect, decode_text

from cogloop import limits
from cogloop.office.readers.problems import Unreadable

UNKNOWN_CHARACTER = "\ufffd"

_OPAQUE = (0, 1, (0, 0, 0), (1, 1, 1))
_TALLEST_STRIP = 40
_DESCENT = 0.2


class Box(NamedTuple):
    """In points, with y growing downwards."""

    left: float
    top: float
    right: float
    bottom: float

    def holds(self, other: "Box") -> bool:
        """Whether the centre of `other` lies in it."""
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def turned(self, angle: int) -> "Box":
        """As it lies when the page is turned so that text at this angle is upright."""
        box = self
        for _ in range(angle // 90):
            box = Box(-box.bottom, box.left, -box.top, box.right)
        return box

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Glyph(NamedTuple):
    """A character, or the text of a form field or a typed note."""

    text: str
    box: Box
    angle: int = 0
    """In degrees, anticlockwise."""


class Drawn(NamedTuple):
    glyphs: list[Glyph]
    """Those that can be seen, and the invisible text that OCR lays over a scan."""
    paths: list[Box]
    pictures: list[Box]
    frame: Box
    matrix: Matrix

    def box_of(self, corners: Sequence[Any]) -> Box:
        """The box of a rectangle as the file gives it."""
        x0, y0, x1, y1 = (float(resolve1(number)) for number in corners)
        return _box(apply_matrix_rect(self.matrix, (x0, y0, x1, y1)))


class Fonts(PDFResourceManager):
    """The library looks up a glyph's number in a font's own map to Unicode, which is by the codes in the text."""

    def get_font(self, objid: object, spec: Mapping[str, object]) -> PDFFont:
        font = super().get_font(objid, spec)
        if isinstance(font, PDFCIDFont) and isinstance(font.cmap, CMap) and "ToUnicode" in spec:
            if not font.cmap.code2cid:  # an encoding of the file's own, which the library does not read
                font.cmap = IdentityCMap()
            else:
                with suppress(CMapDB.CMapNotFound):
                    font.unicode_map = CMapDB.get_unicode_map(font.cidcoding, font.cmap.is_vertical())
        return font


def draw(page: PDFPage, resources: Fonts, hidden_layers: set[int]) -> Drawn:
    properties = resolve1((page.resources or {}).get("Properties")) or {}
    hidden = {name for name, layer in properties.items() if getattr(layer, "objid", None) in hidden_layers}
    device = _Device(resources, hidden)
    PDFPageInterpreter(resources, device).process_page(page)
    items = list(_flattened(device.get_result()))
    frame = _box(apply_matrix_rect(device.page_matrix, page.cropbox))
    pictures = [_box(item.bbox) for item in items if isinstance(item, LTImage)]
    curves = [item for item in items if isinstance(item, LTCurve)]
    painted = pictures + [_box(c.bbox) for c in curves if c.fill and not _is_white(c.non_stroking_color)]
    if {"Shading", "Pattern"} & (page.resources or {}).keys():
        painted = [frame]
    glyphs = [
        glyph
        for glyph, white in device.glyphs
        if frame.holds(glyph.box) and not (white and not any(box.holds(glyph.box) for box in painted))
    ]
    return Drawn(glyphs, [_box(curve.bbox) for curve in curves], pictures, frame, device.page_matrix)


def appearance_text(mark: dict[str, Any], resources: Fonts) -> str:
    """What a stamp, a typed note or a field shows, for those that do not also give it as text."""
    stream = resolve1((resolve1(mark.get("AP")) or {}).get("N"))
    if not isinstance(stream, PDFStream):
        return ""
    device = _Device(resources, set())
    device.cur_item = LTPage(0, (0, 0, 0, 0))
    PDFPageInterpreter(resources, device).render_contents(resolve1(stream.get("Resources")) or {}, [stream])
    glyphs = [glyph for glyph, _ in device.glyphs if glyph.text != UNKNOWN_CHARACTER]
    tops = groupby(glyphs, lambda glyph: round(glyph.box.top))
    return " ".join("".join(glyph.text for glyph in line) for _, line in tops)


def text_in(value: Any) -> str:
    """The text of a string, a name, a stream or a list of them."""
    value = resolve1(value)
    if isinstance(value, list):
        return ", ".join(text_in(one) for one in value if not isinstance(resolve1(one), list))
    if isinstance(value, PSLiteral):
        value = value.name
    elif hasattr(value, "get_data"):
        value = value.get_data()
    if not isinstance(value, bytes):
        return "" if value is None else str(value)
    if value.startswith((b"\xef\xbb\xbf", b"\xff\xfe")):
        return value.decode("utf-16" if value[0] == 0xFF else "utf-8-sig", "replace")
    return decode_text(value)


def _box(corners: Sequence[float]) -> Box:
    x0, y0, x1, y1 = corners
    return Box(x0, -y1, x1, -y0)


def _flattened(item: LTComponent) -> Iterator[LTComponent]:
    if isinstance(item, LTContainer):
        for child in item:
            yield from _flattened(child)
    else:
        yield item


def _is_white(colour: object) -> bool:
    return colour in ((1, 1, 1), [1, 1, 1], (0, 0, 0, 0), [0, 0, 0, 0])


class _Device(PDFPageAggregator):
    """Notes the direction of each character, and follows marked content: layers, and text given for its glyphs."""

    def __init__(self, resources: PDFResourceManager, hidden_layers: set[str]) -> None:
        super().__init__(resources)
        self.glyphs: list[tuple[Glyph, bool]] = []
        """Each with whether it is white."""
        self._hidden_layers = hidden_layers
        self._marks: list[tuple[int, str | None]] = []

    def begin_page(self, page: PDFPage, ctm: Matrix) -> None:
        self.page_matrix = ctm
        super().begin_page(page, ctm)

    def begin_tag(self, tag: PSLiteral, props: Any = None) -> None:
        replacement = None
        if isinstance(props, PSLiteral) and props.name in self._hidden_layers:
            replacement = ""
        elif isinstance(props, dict) and "ActualText" in props:
            replacement = text_in(props["ActualText"])
        self._marks.append((len(self.glyphs), replacement))

    def end_tag(self) -> None:
        start, replacement = self._marks.pop() if self._marks else (0, None)
        if replacement is not None and start < len(self.glyphs):
            (first, white), (last, _) = self.glyphs[start], self.glyphs[-1]
            box = first.box._replace(right=max(first.box.right, last.box.right))
            self.glyphs[start:] = [(Glyph(replacement, box, first.angle), white)] if replacement else []

    def render_char(self, matrix: Matrix, font: PDFFont, *others: Any) -> float:
        if len(self.glyphs) >= limits.PAGE_CHARACTERS:
            raise Unreadable(f"it has more than {limits.PAGE_CHARACTERS:,} characters")
        advance = super().render_char(matrix, font, *others)
        character = self.cur_item._objs.pop()
        assert isinstance(character, LTChar)
        angle = round(degrees(atan2(matrix[1], matrix[0])) - 90 * font.is_vertical())
        square = round(angle / 90) * 90
        angle = (square if abs(angle - square) < 8 else angle) % 360  # scans are a little askew
        box = _box(character.bbox)
        upright = box.turned(angle)
        # The fonts of some programs give their size in other units, and then only their widths tell it.
        if upright.height * 4 < upright.width and not angle:
            box = box._replace(top=box.bottom - max(others[0] * hypot(*matrix[2:4]), min(2 * box.width, 12)))
        if not angle and not font.get_descent():  # the box of such a font ends at the baseline
            box = box._replace(top=box.top + _DESCENT * box.height, bottom=box.bottom + _DESCENT * box.height)
        colour = character.graphicstate.ncolor
        white = _is_white(colour) or (colour == 1 and character.ncs.name == "DeviceGray")
        if max(box.width, box.height) > 1:
            self.glyphs.append((Glyph(character.get_text(), box, angle), white))
        return advance

    def paint_path(self, gstate: PDFGraphicState, stroke: bool, fill: bool, *others: Any) -> None:
        """A white or black strip that is painted over text hides it, as when an amount is corrected."""
        before = len(self.cur_item)
        super().paint_path(gstate, stroke, fill, *others)
        for strip in self.cur_item._objs[before:] if fill and gstate.ncolor in _OPAQUE else ():
            if isinstance(strip, LTRect) and 3 < strip.height < _TALLEST_STRIP:
                box = _box(strip.bbox)
                self.glyphs = [
                    (glyph, white)
                    for glyph, white in self.glyphs
                    if not (
                        box.holds(glyph.box)
                        and box.height > 0.7 * glyph.box.height
                        and box.width >= glyph.box.width
                    )
                ]

    def handle_undefined_char(self, font: PDFFont, cid: int) -> str:
        return UNKNOWN_CHARACTER
