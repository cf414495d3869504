"""Joining what a PDF file has cut: words and sentences at the end of a line, and text and tables at a page's."""

import re

from cogloop.office.readers.blocks import Block, Sheet
from cogloop.text.tables.amounts import is_amount
from cogloop.text.tables.grid import grid_of

_PAGE_NUMBER = r"\W*(page |seite |第 ?)?{}( ?页)?\W*((of |von |共 ?)?\d+( ?页)?)?\W*"
# No sentence ends with one of these words.
_OPEN_END = re.compile(
    r"( (?:the|an|of|to|in|on|at|by|for|from|with|and|or|is|are|was|were|be|than|per|until|before|after))\n(?=\S)"
)


def joined(pages: list[list[Block]]) -> list[Block]:
    """The pages as one text, without their numbers and with a running head or foot only once."""
    blocks: list[Block] = []
    edges: set[tuple[int, str]] = set()
    for number, page in enumerate(pages, 1):
        page = _without_furniture(page, number, edges) if len(pages) > 1 else page
        last, first = blocks[-1] if blocks else "", page[0] if page else ""
        if isinstance(last, Sheet) and isinstance(first, Sheet) and (whole := _continued(last, first)):
            blocks[-1:] = [whole, *page[1:]]
        elif isinstance(last, str) and isinstance(first, str) and last and first:
            blocks[-1:] = [last[:-200] + unwrapped(f"{last[-200:]}\n{first[:200]}") + first[200:], *page[1:]]
        else:
            blocks += page
    return blocks


def _without_furniture(page: list[Block], number: int, edges: set[tuple[int, str]]) -> list[Block]:
    page = list(page)
    for end in (0, -1):
        if page and isinstance(text := page[end], str):
            lines = text.strip().split("\n")
            if (end, lines[end]) in edges or re.fullmatch(_PAGE_NUMBER.format(number), lines[end], re.I):
                del lines[end]
            elif not re.search(r"[\d:：|]|[.。]$", lines[end]):  # a figure or a sentence may truly come twice
                edges.add((end, lines[end]))
            page[end] = "\n".join(lines).strip()
    return [block for block in page if block]


def _continued(before: Sheet, after: Sheet) -> Sheet | None:
    """One table, if the second repeats the header of the first, or has none."""
    if not (before.grid.rows and after.grid.rows):
        return None
    header, first = before.grid.rows[0], after.grid.rows[0]
    if len(header) != len(first) or not (header == first or any(map(is_amount, first))):
        return None
    return Sheet(grid_of(before.grid.rows + after.grid.rows[header == first :]))


def unwrapped(text: str, full: int = 40) -> str:
    """A PDF has lines and no paragraphs: join those that plainly go on, and have at least `full` characters."""
    text = re.sub(r"(?<!\S)(\S{1,200})[-‐]\n(?=([a-z]\S*|\w))", _without_break, text)
    text = re.sub(
        r"((?:https?://|www\.)\S{1,300}[/_=?&])\n(?=\S*[/=&.]\S|[a-z\d]+$)", r"\1", text, flags=re.M
    )
    text = re.sub(rf"(?<=[^\n]{{{full}}}[\w,])\n(?=[a-z]|\d[\d,.]*(?: [a-z]|\.$))", " ", text, flags=re.M)
    text = _OPEN_END.sub(r"\1 ", text)
    han = "\u4e00-\u9fff"
    goes_on = rf"(?=[{han}](?!、)|\d+[^\d.、)）])(?!第.{{1,5}}[条章节]|.{{1,8}}[：|])"
    return re.sub(rf"(?<=[^\n|]{{{full // 3}}}[{han}，、])\n{goes_on}", "", text)


def _without_break(found: re.Match[str]) -> str:
    """The hyphen is the typesetter's only inside a plain word. An address, a code or a compound keeps it."""
    start, rest = found[1], found[2]
    plain = re.fullmatch(r"\W*[^\W\d_]*[a-zà-ÿ]", start) and re.fullmatch(r"[a-z][^\W\d_]*(['’]s)?\W*", rest)
    return start if plain else f"{start}-"
