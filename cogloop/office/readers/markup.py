"""The text of HTML: what a reader sees, and apart from it what is hidden."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

from cogloop.text.encoding import decode, tidy

_BLOCKS = {"div", "br", "li", "tr", "dt", "dd", "hr", "section", "article", "header", "footer", "caption"}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "table", "ul", "ol", "blockquote", "pre"}
_EMPTY = {"br", "hr", "img", "meta", "link", "input", "col", "area", "base", "wbr"}
_NOT_TEXT = {"script", "style", "title", "xml", "template"}
_HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|(?<![\w-])opacity\s*:\s*0(?![.\d])|mso-hide\s*:\s*all", re.I
)
_FONT_SIZE = re.compile(r"font-size\s*:\s*(\d*\.?\d+)\s*(\w*)", re.I)
_CELL = "\0"


class HtmlText(NamedTuple):
    text: str
    """Table cells have " | " between them, and quoted lines start with ">"."""
    hidden: str


class _Element(NamedTuple):
    tag: str
    hidden: bool = False
    tiny: bool = False
    silent: bool = False
    quoted: bool = False
    verbatim: bool = False


def decode_html(data: bytes, label: str | None = None) -> str:
    declared = re.search(rb"<meta[^>]{0,200}charset\s*=\s*[\"']?([\w-]+)", data[:4096], re.I)
    if declared and (label or "us-ascii").lower() in ("us-ascii", "iso-8859-1"):
        label = declared[1].decode()
    return decode(data, label)


def looks_like_html(text: str) -> bool:
    return re.match(r"\s*<(!doctype html|html|body|div|p|span|meta|table)[\s>]", text, re.I) is not None


def read_html(html: str) -> HtmlText:
    parser = _Text()
    # The parser would search the rest of the page again for each comment or tag that never closes.
    for opening, closing in (("<!--", "-->"), ("<", ">")):
        closed, end, rest = html.rpartition(closing)
        html = closed + end + rest.replace(opening, " ")
    # It refuses Word's marked sections, such as <![if !supportLists]>, in some forms.
    parser.feed(re.sub(r"<!\[(?!endif\]--)[^<>]{0,200}>", "", html).replace("<![", "<!-"))
    parser.close()
    lines = (
        " | ".join(filter(None, (" ".join(cell.split()) for cell in line.split(_CELL))))
        for line in "".join(parser.seen).split("\n")
    )
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines))
    return HtmlText(tidy(text).strip(), " ".join(tidy(" ".join(parser.hidden)).split()))


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.seen = ["\n"]
        self.hidden: list[str] = []
        self._open = [_Element("")]
        self._counts: dict[str, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("p", "li", "td", "th") and self._open[-1].tag == tag:
            self.handle_endtag(tag)
        self._separate(tag)
        if tag in _EMPTY:
            return
        attributes, parent = dict(attrs), self._open[-1]
        style = attributes.get("style") or ""
        size = _FONT_SIZE.search(style)
        self._counts[tag] = self._counts.get(tag, 0) + 1
        self._open.append(
            _Element(
                tag,
                hidden=parent.hidden or "hidden" in attributes or bool(_HIDING.search(style)),
                # Layouts set the size to 0 on a container and set it again inside.
                tiny=float(size[1]) <= (1 if size[2] in ("px", "pt") else 0) if size else parent.tiny,
                silent=parent.silent or tag in _NOT_TEXT,
                quoted=parent.quoted or (tag == "blockquote" and _cites(attributes)),
                verbatim=parent.verbatim or tag == "pre",
            )
        )

    def handle_endtag(self, tag: str) -> None:
        while self._counts.get(tag):
            closed = self._open.pop().tag
            self._counts[closed] -= 1
            if closed == tag:
                self._separate(tag)
                break

    def handle_data(self, data: str) -> None:
        element = self._open[-1]
        if element.silent:
            return
        if element.hidden or element.tiny:
            self.hidden.append(data)
        elif data.strip() or not self.seen[-1].endswith(("\n", _CELL)):
            mark = "> " if element.quoted else ""
            if self.seen[-1].endswith("\n"):
                self.seen.append(mark)
            self.seen.append(data.replace("\n", f"\n{mark}" if element.verbatim else " "))

    def handle_comment(self, data: str) -> None:
        if not data.lstrip().startswith(("[", "/*")) and len(data.split()) > 5:
            self.hidden.append(data)

    def _separate(self, tag: str) -> None:
        in_cell = len(self._open) > 1 and self._open[-1].tag in ("td", "th")
        if tag in ("td", "th"):
            self.seen.append(_CELL)
        elif tag == "p" and in_cell:  # Word wraps the text of every cell in a paragraph
            self.seen.append(" ")
        elif tag in _PARAGRAPHS:
            self.seen.append("\n\n")
        elif tag == "br" or (tag in _BLOCKS and not self.seen[-1].endswith("\n")):
            self.seen.append("\n")


def _cites(attributes: dict[str, str | None]) -> bool:
    """Editors also use blockquote just to indent."""
    marks = f"{attributes.get('type')} {attributes.get('class')} {attributes.get('id')}".lower()
    return "cite" in marks or "quote" in marks or "border-left" in (attributes.get("style") or "").lower()
