"""Text documents and presentations of LibreOffice (.odt, .odp), as HTML for `markup` to read."""

from html import escape
from xml.etree.ElementTree import Element

from cogloop.office.readers.blocks import Block, commented
from cogloop.office.readers.markup import read_html
from cogloop.office.readers.package import OfficePackage

_TAGS = {
    "p": "div", "h": "div", "a": "a", "table": "table", "table-row": "tr", "table-cell": "td", "page": "section",
    "note-citation": "sup",
}  # fmt: skip
_ATTRIBUTES = {"href": "href", "number-columns-spanned": "colspan", "number-rows-spanned": "rowspan"}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "<br>"}
_LEFT_OUT = (
    "tracked-changes",
    "covered-table-cell",
    "table-column",
    "table-columns",
    "ruby-text",
    "binary-data",
)


def read_opendocument(package: OfficePackage) -> list[Block]:
    content, shared = package.xml("content.xml"), package.xml("styles.xml")
    styles = styles_of(shared, content)
    notes: list[str] = []

    def html(element: Element) -> str:
        if element.tag in _LEFT_OUT or element.tag in _CHARACTERS:
            return _CHARACTERS.get(element.tag, "")
        inner = escape(element.text or "") + "".join(html(c) + escape(c.tail or "") for c in element)
        if element.tag == "annotation":
            said = " ".join("".join(paragraph.itertext()) for paragraph in element.iter("p"))
            notes.append(f"<div>{escape(commented(element.findtext('creator', ''), said))}</div>")
        elif element.tag == "note-body":
            notes.append(inner)
        elif element.tag in _TAGS or element.tag in ("span", "section"):
            tag = _TAGS.get(element.tag, element.tag)
            attributes = (f'{_ATTRIBUTES[k]}="{escape(v)}"' for k, v in element.items() if k in _ATTRIBUTES)
            return f'<{tag} style="{_css(element, styles)}" {" ".join(attributes)}>{inner}</{tag}>'
        else:
            return inner
        return ""

    page = "".join(map(html, [*content.findall("body"), *shared.iter("header"), *shared.iter("footer")]))
    return read_html(page + "".join(notes)).blocks


def styles_of(*parts: Element) -> dict[str, Element]:
    return {style.get("name", ""): style for part in parts for style in part.iter("style")}


def settings_of(name: str, styles: dict[str, Element]) -> dict[str, str]:
    """The settings of a style, over those of its parents."""
    settings: dict[str, str] = {}
    seen = set()
    while name in styles and name not in seen:
        seen.add(name)
        settings = {key: value for part in styles[name] for key, value in part.items()} | settings
        name = styles[name].get("parent-style-name", "")
    return settings


def _css(element: Element, styles: dict[str, Element]) -> str:
    settings = settings_of(element.get("style-name", ""), styles) | element.attrib
    if settings.get("display") == "none" or settings.get("visibility") == "hidden":
        return "display:none"
    if settings.get("text-line-through-style", "none") != "none":
        return "text-decoration:line-through"
    position = settings.get("text-position", "0")
    if position.startswith("0"):
        return ""
    return "vertical-align:sub" if position.startswith(("sub", "-")) else "vertical-align:super"
