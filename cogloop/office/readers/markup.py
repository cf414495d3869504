"""The text of HTML: what a reader sees, and apart from it what is hidden."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from cogloop import limits
from cogloop.office.readers.blocks import Block, Cell, Sheet, linked, lowered, raised, sheet_of, text_of
from cogloop.office.readers.problems import Unreadable
from cogloop.text.encoding import decode, one_line

Style = dict[str, str]

_LINES = {"div", "li", "dt", "dd", "hr", "section", "article", "header", "footer", "caption", "address"}
_LINES |= {"tr", "td", "th", "center", "figcaption", "summary", "details", "form", "nav", "main", "aside"}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "table", "ul", "ol", "blockquote", "pre"}
_NOT_TEXT = {"script", "style", "title", "xml", "template", "svg", "rt", "rp", "datalist"}
_IMPLIED = {
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "strike", "del")},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
    "pre": {"white-space": "pre"},
    "textarea": {"white-space": "pre"},
}
_TELLING = re.compile(r"display|visib|opacity|mso-hide|font-size|text-deco|vertical-al|white-sp|color|backgr")
_LENGTH = re.compile(r"(-?\d*\.?\d+)\s*([a-z%]*)")
_WHITE = re.compile(r"white|#fff|#ffffff|rgb\(255, ?255, ?255\)")
_WRAPPERS = {"safelinks.protection.outlook.com": "url", "www.google.com": "q"}
_LONGEST_ADDRESS = 400
_DEEPEST = 200
"""Elements deeper than this are read without their styles."""


class HtmlText(NamedTuple):
    blocks: list[Block]
    hidden: str

    @property
    def text(self) -> str:
        """Table cells have " | " between them, and quoted lines start with ">"."""
        return re.sub(r"\n{3,}", "\n\n", text_of(self.blocks)).strip()


class _Inherited(NamedTuple):
    depth: int = 0
    invisible: bool = False
    tiny: bool = False
    white: bool = False
    painted: bool = False
    """Something other than a white page lies behind it."""
    verbatim: bool = False


def decode_html(data: bytes, label: str | None = None) -> str:
    declared = re.search(rb"<meta[^>]{0,200}charset\s*=\s*[\"']?([\w-]+)", data[:4096], re.I)
    if declared and (label or "us-ascii").lower() in ("us-ascii", "iso-8859-1"):
        label = declared[1].decode()
    return decode(data, label)


def looks_like_html(text: str) -> bool:
    return re.match(r"\s*<(!doctype html|html|body|div|p|span|meta|table)[\s>]", text, re.I) is not None


def read_html(html: str) -> HtmlText:
    # For each new block, the parser searches all those that are still open.
    opened = len(re.findall(r"<(?:div|span|b|i|font|ul|ol|table|blockquote)\b", html, re.I))
    if opened - html.count("</") > limits.OPEN_ELEMENTS:
        raise Unreadable(f"more than {limits.OPEN_ELEMENTS:,} of its elements never close")
    closed, end, rest = html.rpartition("-->")  # a comment that never closes would swallow the page
    page = LexborHTMLParser(closed + end + rest.replace("<!--", " "))
    reader = _PageReader(page)
    blocks = reader.blocks(page.body, _Inherited()) if page.body else []
    return HtmlText(blocks, one_line(" ".join(reader.hidden)))


def _declared(declarations: object) -> Style:
    parsed = tinycss2.parse_blocks_contents(declarations)
    return {
        d.lower_name: tinycss2.serialize(d.value).strip().lower() for d in parsed if d.type == "declaration"
    }


def _sheet_styles(page: LexborHTMLParser) -> dict[int, Style]:
    """What the page's own style sheets give each element. Rules for some media only are passed over."""
    rules = []
    for sheet in page.css("style"):
        for rule in tinycss2.parse_stylesheet(sheet.text()):
            if rule.type == "qualified-rule" and _TELLING.search(tinycss2.serialize(rule.content)):
                style = _declared(rule.content)
                rules += [(selector, style) for selector in tinycss2.serialize(rule.prelude).split(",")]
    styles: dict[int, Style] = defaultdict(dict)
    for selector, style in sorted(rules[:2000], key=lambda rule: (rule[0].count("#"), rule[0].count("."))):
        with suppress(SelectolaxError):  # a browser also ignores a selector that it does not know
            for node in page.css(selector):
                styles[node.mem_id] |= style
    return styles


def _length(style: Style, name: str) -> float | None:
    found = _LENGTH.match(style.get(name, ""))
    return float(found[1]) * (16 if found[2].endswith("em") else 1) if found else None


def _is_hidden(style: Style) -> bool:
    flat = any(_length(style, name) == 0 for name in ("height", "max-height", "width", "max-width"))
    return (
        style.get("display") == "none"
        or style.get("mso-hide") == "all"
        or _length(style, "opacity") == 0
        or (flat and style.get("overflow") == "hidden")
        or any((_length(style, name) or 0) < -900 for name in ("left", "top", "text-indent"))
    )


class _Lines:
    """Collects blocks. Text is added to the open line until something ends it."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.open: list[str] = []

    def end(self, *, even_if_empty: bool = False) -> None:
        line = " ".join("".join(self.open).split())
        if line or even_if_empty:
            self.blocks.append(line)
        self.open = []


class _PageReader:
    def __init__(self, page: LexborHTMLParser) -> None:
        self.hidden: list[str] = []
        self._styles = _sheet_styles(page)
        self._has_outside_styles = page.css_first("link[rel=stylesheet]") is not None

    def blocks(self, node: LexborNode, inherited: _Inherited) -> list[Block]:
        lines = _Lines()
        self._element(node, inherited, lines)
        lines.end()
        return lines.blocks

    def _style(self, node: LexborNode) -> Style:
        attributes = node.attributes
        style = _IMPLIED.get(node.tag or "", {}) | ({"display": "none"} if "hidden" in attributes else {})
        for name, meaning in (("color", "color"), ("bgcolor", "background"), ("background", "background")):
            if value := attributes.get(name):
                style[meaning] = value.lower()
        style |= self._styles.get(node.mem_id, {})
        return style | _declared(attributes["style"]) if attributes.get("style") else style

    def _entered(self, node: LexborNode, above: _Inherited) -> tuple[Style, _Inherited | None]:
        """An element's style and what its content inherits, or None if nothing in it is content."""
        style = self._style(node)
        if node.tag in _NOT_TEXT:
            return style, None
        if _is_hidden(style):
            self.hidden.append(node.text(separator=" "))
            return style, None
        if any("line-through" in style.get(name, "") for name in ("text-decoration", "text-decoration-line")):
            return style, None
        size = _length(style, "font-size")
        behind = [value for name, value in style.items() if name.startswith("background")]
        return style, _Inherited(
            depth=above.depth + 1,
            invisible=style["visibility"] != "visible" if "visibility" in style else above.invisible,
            # Layouts set the size to 0 on a container and set it again inside.
            tiny=above.tiny if size is None else size <= 1,
            white=bool(_WHITE.fullmatch(style["color"])) if "color" in style else above.white,
            painted=above.painted or self._has_outside_styles or not all(map(_WHITE.fullmatch, behind)),
            verbatim=style["white-space"].startswith("pre") if "white-space" in style else above.verbatim,
        )

    def _element(self, node: LexborNode, above: _Inherited, lines: _Lines) -> None:
        style, inherited = self._entered(node, above)
        if inherited is None:
            return
        tag = node.tag
        apart = tag in _PARAGRAPHS or tag in _LINES or style.get("display") == "block"
        if apart or tag == "br":
            lines.end(even_if_empty=tag == "br")
        if tag in _PARAGRAPHS:
            lines.blocks.append("")
        first_block, first_piece = len(lines.blocks), len(lines.open)
        if inherited.depth > _DEEPEST:
            self._text(node.text(separator=" "), inherited, lines)
        elif tag == "table":
            lines.blocks += self._table(node, inherited)
        elif tag in ("input", "select"):
            lines.open.append(f" {_filled_in(node)} ")
        else:
            lines.open += _item_number(node) if tag == "li" else []
            for child in node.iter(include_text=True):
                if child.is_text_node:
                    self._text(child.text_content or "", inherited, lines)
                elif child.is_element_node:
                    self._element(child, inherited, lines)
                elif child.is_comment_node and _is_message(comment := child.comment_content or ""):
                    self.hidden.append(comment)
        self._mark(node, style, lines, first_block, first_piece)
        if apart:
            lines.end()
        if tag == "blockquote" and _cites(node):
            quoted = text_of(lines.blocks[first_block:]).split("\n")
            lines.blocks[first_block:] = [f"> {line}" if line else "" for line in quoted]
        if tag in _PARAGRAPHS:
            lines.blocks.append("")

    @staticmethod
    def _mark(node: LexborNode, style: Style, lines: _Lines, first_block: int, first_piece: int) -> None:
        """Rewrite what a link, a superscript or a subscript has just added."""
        position = style.get("vertical-align")
        if node.tag != "a" and position not in ("super", "sub"):
            return
        if len(lines.blocks) > first_block:  # it spans lines, as a link around a button does
            if node.tag == "a" and not "".join(lines.open).strip():
                filled = [n for n in range(first_block, len(lines.blocks)) if lines.blocks[n]]
                if filled and isinstance(last := lines.blocks[filled[-1]], str):
                    lines.blocks[filled[-1]] = linked(last, _address(node))
                return
            first_piece = 0
        text, before = "".join(lines.open[first_piece:]), "".join(lines.open[:first_piece][-1:])
        if position in ("super", "sub"):
            text = raised(text) if position == "super" else lowered(text, before)
        lines.open[first_piece:] = [linked(text, _address(node))]

    def _text(self, text: str, inherited: _Inherited, lines: _Lines) -> None:
        if inherited.invisible or inherited.tiny or (inherited.white and not inherited.painted):
            self.hidden.append(text)
            return
        first, *others = text.split("\n") if inherited.verbatim else [text]
        lines.open.append(first)
        for line in others:
            lines.end(even_if_empty=True)
            lines.open.append(line)

    def _table(self, table: LexborNode, inherited: _Inherited) -> list[Block]:
        """A table of data, or the content of one that only lays out a page."""
        captions: list[Block] = []
        rows: list[list[tuple[LexborNode, list[Block]]]] = []
        for part in table.iter():
            if part.tag == "caption":
                captions += self.blocks(part, inherited)
            elif in_part := self._entered(part, inherited)[1]:
                for row in part.iter():
                    if in_row := self._entered(row, in_part)[1]:
                        cells = [c for c in row.iter() if c.tag in ("td", "th")]
                        read = [(cell, self.blocks(cell, in_row)) for cell in cells]
                        rows.append([pair for pair in read if self._style(pair[0]).get("display") != "none"])
        contents = [blocks for row in rows for _, blocks in row]
        is_layout = table.attributes.get("role") != "table" and any(map(_is_page, contents))
        if is_layout or all(len(row) < 2 for row in rows):
            return [*captions, *(block for blocks in contents for block in blocks)]
        inner = [block for blocks in contents for block in blocks if isinstance(block, Sheet)]
        return [*captions, sheet_of([_cell(*pair) for pair in row] for row in rows), *inner]


def _cell(node: LexborNode, blocks: list[Block]) -> Cell:
    text = one_line(" ".join(block for block in blocks if isinstance(block, str)))
    return Cell(text, _count(node, "colspan"), _count(node, "rowspan"))


def _is_page(blocks: list[Block]) -> bool:
    """Whether a cell holds more than a value."""
    return any(isinstance(block, Sheet) or block.startswith("> ") for block in blocks) or (
        sum(map(bool, blocks)) > 5
    )


def _is_message(comment: str) -> bool:
    return not comment.lstrip().startswith(("[", "/*")) and len(comment.split()) > 5


def _count(node: LexborNode, name: str) -> int:
    value = (node.attributes.get(name) or "").strip()
    return max(int(value), 1) if value.isdecimal() and len(value) < 7 else 1


def _item_number(item: LexborNode) -> list[str]:
    """The number of an item in an ordered list. It is noted on the item, for the next one to go on from."""
    if item.parent is None or item.parent.tag != "ol":
        return []
    earlier = item.prev
    while earlier is not None and not (earlier.tag == "li" and "value" in earlier.attributes):
        earlier = earlier.prev
    if "value" not in item.attributes:
        item.attrs["value"] = str(_count(earlier, "value") + 1 if earlier else _count(item.parent, "start"))
    return [f"{_count(item, 'value')}. "]


def _filled_in(field: LexborNode) -> str:
    attributes = field.attributes
    if field.tag == "select":
        return ", ".join(option.text() for option in field.css("option[selected]") or field.css("option")[:1])
    kind = (attributes.get("type") or "").lower()
    if kind in ("checkbox", "radio"):
        return "☒" if "checked" in attributes else "☐"
    return "" if kind in ("hidden", "password", "submit", "button") else attributes.get("value") or ""


def _address(link: LexborNode) -> str:
    """Where a link leads, without the redirection that Outlook and Google put around it."""
    address = link.attributes.get("href") or ""
    with suppress(ValueError):
        parts = urlsplit(address)
        for host, name in _WRAPPERS.items():
            if parts.netloc.endswith(host) and parts.path in ("", "/", "/url"):
                address = parse_qs(parts.query).get(name, [address])[0]
    return address if len(address) <= _LONGEST_ADDRESS else ""


def _cites(quote: LexborNode) -> bool:
    """Editors also use blockquote just to indent."""
    attributes = quote.attributes
    marks = f"{attributes.get('type')} {attributes.get('class')} {attributes.get('id')}".lower()
    return "cite" in marks or "quote" in marks or "border-left" in (attributes.get("style") or "").lower()
