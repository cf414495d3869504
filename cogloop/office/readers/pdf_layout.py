"""From the characters of a page to its paragraphs and tables, in the order in which a person reads them.

pdfplumber finds the ruled tables. The order is found here, since pdfminer's own analysis parts a form's labels from
their values and a table's rows from their figures, and pdfplumber's runs two columns of text into each other.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from pdfplumber import table as ruled

from cogloop.office.readers.blocks import Block, Cell, Sheet, lowered, raised, sheet_of
from cogloop.office.readers.lookalikes import as_typed
from cogloop.office.readers.pdf_flow import unwrapped
from cogloop.office.readers.pdf_page import Box, Glyph
from cogloop.text.encoding import tidy
from cogloop.text.tables.amounts import is_amount
from cogloop.text.tables.grid import grid_of

# Distances, as parts of the height of the characters beside them.
_WORD_GAP = 0.14
_COLUMN_GAP = 1.0
_HAN_GAP = 2.2
_PARAGRAPH_GAP = 1.1
_MOST_PATHS = 1_500
"""A page with more is a drawing, and is not searched for tables."""
_HAN = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_SEMITIC = "\u0590-\u065f\u066e-\u06ef\ufb1d-\ufdff\ufe70-\ufefc"
_RIGHT_TO_LEFT = re.compile(f"[{_SEMITIC}]+(?: [{_SEMITIC}]+)*")
_ACCENTS = {
    "´": "\u0301",
    "`": "\u0300",
    "¨": "\u0308",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "¸": "\u0327",
    "ˇ": "\u030c",
}


class _Phrase(NamedTuple):
    """Words that stand together on a line, or a whole ruled table."""

    text: str
    box: Box
    table: Sheet | None = None


Line = list[_Phrase]


def read_layout(glyphs: list[Glyph], paths: list[Box]) -> list[Block]:
    """Text in each direction is read by itself, the commonest first, so a stamp or a margin cuts no line."""
    by_angle: dict[int, list[Glyph]] = defaultdict(list)
    for glyph in glyphs:
        by_angle[glyph.angle].append(glyph)
    blocks: list[Block] = []
    for angle, found in sorted(by_angle.items(), key=lambda entry: -len(entry[1])):
        if angle % 90:
            blocks.append("".join(glyph.text for glyph in found))
            continue
        upright = [Glyph(glyph.text, glyph.box.turned(angle)) for glyph in found]
        rules = [path.turned(angle) for path in paths] if len(paths) <= _MOST_PATHS else []
        upright = _without_struck(upright, rules)
        tables = []
        for cells in _ruled_tables(rules):
            frame = _around(cells)
            if table := _table(cells, [glyph for glyph in upright if frame.holds(glyph.box)]):
                tables.append([_Phrase("", frame, table)])
                upright = [glyph for glyph in upright if not frame.holds(glyph.box)]
        blocks += _in_order(sorted([*_lines(upright), *tables], key=lambda line: line[0].box.top))
    return blocks


def _around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _without_struck(glyphs: list[Glyph], paths: list[Box]) -> list[Glyph]:
    """A word processor prints a strike as a thin line through the middle, that ends where its words end."""
    struck: set[Glyph] = set()
    for path in (path for path in paths if path.height < 2 < path.width):
        y = (path.top + path.bottom) / 2
        level = (g for g in glyphs if g.box.top + 0.3 * g.box.height < y < g.box.bottom - 0.33 * g.box.height)
        crossed = [g for g in level if path.left <= (g.box.left + g.box.right) / 2 <= path.right]
        if crossed and path.width - (span := _around(g.box for g in crossed)).width < span.height:
            struck.update(crossed)
    return [glyph._replace(text="") if glyph in struck else glyph for glyph in glyphs]


def _ruled_tables(paths: list[Box]) -> Iterator[list[Box]]:
    edges = []
    for left, top, right, bottom in paths:
        if right - left > 3:
            edges += [
                {"orientation": "h", "x0": left, "x1": right, "top": y, "bottom": y} for y in (top, bottom)
            ]
        if bottom - top > 3:
            edges += [
                {"orientation": "v", "x0": x, "x1": x, "top": top, "bottom": bottom} for x in (left, right)
            ]
    sized = [{**edge, "width": 0, "height": 0} for edge in edges]
    crossings = ruled.edges_to_intersections(ruled.merge_edges(sized, 3, 3, 3, 3), 3, 3)
    for cells in ruled.cells_to_tables(ruled.intersections_to_cells(crossings)):
        yield [Box(*cell) for cell in cells]


def _table(cells: list[Box], glyphs: list[Glyph]) -> Sheet | None:
    """None if the lines only frame a page, or part columns whose rows have no lines between them."""
    lefts, tops = sorted({cell.left for cell in cells}), sorted({cell.top for cell in cells})
    contents = {cell: _lines([glyph for glyph in glyphs if cell.holds(glyph.box)]) for cell in cells}
    lists = any(sum(is_amount(line[0].text) for line in lines) > 1 for lines in contents.values())
    placed = sum(any(cell.holds(glyph.box) for cell in cells) for glyph in glyphs)
    if (
        min(len(lefts), len(tops)) < 2
        or lists
        or placed < len(glyphs)
        or max(map(len, contents.values())) > 12
    ):
        return None
    rows: list[list[Cell]] = [[] for _ in tops]
    for cell in sorted(cells):
        text = unwrapped("\n".join(" ".join(phrase.text for phrase in line) for line in contents[cell]), 0)
        columns = sum(cell.left <= left < cell.right for left in lefts)
        rows[tops.index(cell.top)].append(Cell(text, columns, sum(cell.top <= y < cell.bottom for y in tops)))
    return sheet_of(rows) if glyphs else None


def _lines(glyphs: list[Glyph]) -> list[Line]:
    """Characters that were drawn one after the other stay together, and such runs are gathered by their height."""
    runs: list[list[Glyph]] = []
    for glyph in glyphs:
        last = runs[-1][-1].box if runs else None
        if (
            last
            and _is_level(last, glyph.box)
            and -0.6 < (glyph.box.left - last.right) / (last.height or 1) < 1
        ):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    rows: list[list[list[Glyph]]] = []
    for run in sorted(runs, key=lambda run: run[0].box.top + run[0].box.bottom):
        if rows and _is_level(max(rows[-1], key=len)[0].box, run[0].box):
            rows[-1].append(run)
        else:
            rows.append([run])
    return [line for line in map(_phrases, rows) if line]


def _is_level(one: Box, other: Box) -> bool:
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    return shared > 0.4 * min(one.height, other.height)


def _phrases(runs: list[list[Glyph]]) -> Line:
    glyphs: list[Glyph] = []
    seen: dict[str, list[Box]] = defaultdict(list)
    for run in sorted(runs, key=lambda run: run[0].box.left):
        # Bold is sometimes made by drawing the same characters again, a hair to the side.
        fresh = [g for g in run if not any(abs(b.left - g.box.left) < 0.3 * b.width for b in seen[g.text])]
        for glyph in fresh:
            seen[glyph.text].append(glyph.box)
        glyphs += fresh
    groups: list[list[Glyph]] = []
    last: Glyph | None = None
    for glyph in glyphs:
        if not glyph.text.isspace():  # a struck-out character has no text, but is no gap
            wide = _HAN_GAP if last and _HAN.match(last.text) and _is_lone(groups[-1]) else _COLUMN_GAP
            if last is None or glyph.box.left - last.box.right > wide * max(
                last.box.height, glyph.box.height
            ):
                groups.append([])
            last = glyph
        if groups:
            groups[-1].append(glyph)
    inked = ((group, [glyph.box for glyph in group if glyph.text.strip()]) for group in groups)
    return [_Phrase(_text(group), _around(boxes)) for group, boxes in inked if boxes]


def _is_lone(group: list[Glyph]) -> bool:
    """Whether the last character stands by itself, as in spaced-out Chinese."""
    return len(group) < 2 or group[-1].text == " " or group[-1].box.left - group[-2].box.right > 2


def _text(glyphs: list[Glyph]) -> str:
    text, base = glyphs[0].text, glyphs[0].box
    for before, glyph in pairwise(glyphs):
        box, piece = glyph.box, glyph.text
        gap = box.left - before.box.right
        if gap > _WORD_GAP * max(box.height, before.box.height) or (len(piece) > 3 and gap < -1):
            text += " "
        lift = (base.bottom - box.bottom) / (base.height or 1)
        if 0.15 < lift < 0.8 and len(piece) == 1 and text[-1:].strip():
            piece = raised(piece)
        elif lift < -0.05 and box.height < 0.85 * base.height:
            piece = lowered(piece, text)
        elif piece.strip():
            base = box
        if before.text in _ACCENTS and gap < -0.3 * before.box.width:  # TeX draws an accent, then its letter
            text, piece = (
                text[:-1],
                unicodedata.normalize("NFC", piece.replace("ı", "i") + _ACCENTS[before.text]),
            )
        text += piece
    text = " ".join(text.replace("\xad", "-" if text.rstrip().endswith("\xad") else "").split())
    return as_typed(tidy(_RIGHT_TO_LEFT.sub(lambda found: found[0][::-1], text)))


def _in_order(lines: list[Line]) -> Iterator[Block]:
    """Find the longest stretch of lines that a gutter parts into columns of text, and read each column in turn."""
    stretches = [
        (gutter, list(stretch))
        for gutter in _gutters(lines)
        for free, stretch in groupby(range(len(lines)), lambda at: _is_free(lines[at], gutter))  # noqa: B023
        if free
    ]
    for gutter, stretch in sorted(stretches, key=lambda entry: -len(entry[1])):
        start, end = stretch[0], stretch[-1] + 1
        left = [kept for line in lines[start:end] if (kept := [p for p in line if p.box.left < gutter])]
        right = [kept for line in lines[start:end] if (kept := [p for p in line if p.box.left >= gutter])]
        if _are_columns(left, right, end - start):
            for part in (lines[:start], left, right, lines[end:]):
                yield from _in_order(part)
            return
    yield from _paragraphs(lines)


def _gutters(lines: list[Line]) -> list[int]:
    """The places, from left to right, just before which several phrases start."""
    starts: dict[int, int] = defaultdict(int)
    for phrase in (phrase for line in lines for phrase in line):
        starts[int(phrase.box.left) - 2] += 1
    return sorted(x for x, count in starts.items() if count > 1 and x > min(starts) + 40)[:40]


def _is_free(line: Line, gutter: float) -> bool:
    return not any(phrase.box.left < gutter < phrase.box.right for phrase in line)


def _are_columns(left: list[Line], right: list[Line], lines: int) -> bool:
    """Columns are text that runs on from line to line, or whose lines are not level. Else it is a table or a form."""
    if min(len(left), len(right)) < 2:
        return False
    edge = min(line[0].box.left for line in right)
    first = [line[0] for line in right if line[0].box.left < edge + 30]
    shared = len(left) + len(right) - lines
    beside = left[0][0].box.top < right[-1][0].box.top and right[0][0].box.top < left[-1][0].box.top
    if beside and shared * 3 < min(len(left), len(right)) > 3:
        return True
    return beside and _is_prose([line[-1] for line in left]) and _is_prose(first)


def _is_prose(phrases: list[_Phrase]) -> bool:
    lengths = [len(phrase.text) + 2 * len(_HAN.findall(phrase.text)) for phrase in phrases]
    if median(lengths) < 18:
        return False
    width = max(phrase.box.width for phrase in phrases)
    going_on = [
        bool(re.match("[a-z]", after.text))
        or (before.box.width > 0.8 * width and bool(re.search(r"[,，、-]$", before.text)))
        or (before.box.width > 0.9 * width and bool(_HAN.match(before.text[-1:])) and length > 33)
        or (before.box.width > 0.7 * width and before.text[-1:].islower() and length > 28)
        for (before, after), length in zip(pairwise(phrases), lengths, strict=False)
    ]
    sentences = sum(phrase.text.endswith((".", "。", "!", "?", "！", "？")) for phrase in phrases)
    if 2 * sentences > len(phrases):
        return True
    return 3 * sum(going_on) >= len(going_on) > 0 and (sentences > 0 or len(phrases) > 8)


def _runs_on(full_line: str, following: str) -> bool:
    """Whether a line that reaches the margin goes on in the next, which does not start an item or a label."""
    shortest = 15 if following[:1].islower() else 60
    unfinished = (
        len(full_line) > shortest and "|" not in full_line and re.search(r" [a-z]+$|,$", full_line[-40:])
    )
    return bool(unfinished) and not re.match(
        r"[•·▪*–-]|\(?\w{1,2}[.)] |\d+(\.\d+)+ [A-Z]|[^:]{1,30}: ", following
    )


def _paragraphs(lines: list[Line]) -> Iterator[Block]:
    """Lines with the same number of phrases, some of them figures, are a table that has no rules."""
    texts: list[str] = []
    last: Box | None = None
    margin = max((line[0].box.right - 0.15 * line[0].box.width for line in lines), default=0)
    for width, group in groupby(lines, lambda line: 0 if line[0].table else len(line)):
        rows = list(group)
        cells = [[phrase.text for phrase in line] for line in rows]
        labelled = all(row[0].endswith((":", "：")) for row in cells)
        if not width or (width > 1 and len(rows) > 2 and not labelled and any(map(is_amount, cells[-1]))):
            yield from [unwrapped("\n".join(texts))] if texts else []
            yield from [Sheet(grid_of(cells))] if width else (line[0].table or "" for line in rows)
            texts, last = [], None
            continue
        for line, row in zip(rows, cells, strict=True):
            box = line[0].box
            if last and box.top - last.bottom > _PARAGRAPH_GAP * box.height and not row[0][:1].islower():
                texts.append("")
            text = re.sub(r"(?<=[:：☐☒]) \| ", " ", " | ".join(row))
            if last and last.right > margin and width == 1 and _runs_on(texts[-1], text):
                texts[-1] += f" {text}"
            else:
                texts.append(text)
            last = box
    yield from [unwrapped("\n".join(texts))] if texts else []
