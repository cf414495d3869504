"""What a PowerPoint presentation shows, with its speaker's notes. Hidden slides and shapes are not content.

python-pptx is not used, since it refuses slide shows (.ppsx) and the strict variant, and silently drops shapes that
are stored in two forms, as any with an equation is.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from cogloop.office.readers import blocks as meaning
from cogloop.office.readers.blocks import Block, Cell, ReadFile, text_of
from cogloop.office.readers.drawings import related_content
from cogloop.office.readers.package import OfficePackage, nearest
from cogloop.office.readers.problems import Report, skipping
from cogloop.text.encoding import one_line, tidy

_YES = ("1", "true")
_FURNITURE = ("sldNum", "dt", "sldImg")
_TITLES = ("title", "ctrTitle")


def read_slides(package: OfficePackage, read_file: ReadFile, report: Report) -> list[Block]:
    relations = package.relations(package.main)
    authors = {
        author.get("id"): author.get("name", "")
        for name in package.related(package.main, "commentAuthors", "authors")
        for author in package.xml(name)
    }
    blocks: list[Block] = []
    hidden: list[int] = []
    pictures: list[int] = []
    for number, entry in enumerate(package.xml(package.main).findall("sldIdLst/sldId"), 1):
        with skipping(f"slide {number}", report):
            name = relations[entry.get("r:id", "")].target
            slide = package.xml(name)
            if slide.get("show") in ("0", "false"):
                hidden.append(number)
                continue
            shown = list(_SlideReader(package, name, read_file, report).shapes(slide))
            if not shown and slide.find(".//pic") is not None:
                pictures.append(number)
            blocks += shown
            for notes in package.related(name, "notesSlide"):
                said = text_of(_SlideReader(package, notes, read_file, report).shapes(package.xml(notes)))
                blocks += [f"Notes: {said}"] if said else []
            for comment in (c for part in package.related(name, "comments") for c in package.xml(part)):
                text = " ".join(piece.text or "" for piece in nearest(comment, "t", "text"))
                blocks.append(meaning.commented(authors.get(comment.get("authorId"), ""), text))
            blocks.append("")
    if hidden:
        report(f"left out its hidden slides ({', '.join(map(str, hidden))})")
    if pictures:
        report(f"found no text but pictures on some slides ({', '.join(map(str, pictures))})")
    return blocks


class _SlideReader:
    def __init__(self, package: OfficePackage, part: str, read_file: ReadFile, report: Report) -> None:
        self._package, self._read_file, self._report = package, read_file, report
        self._relations = package.relations(part)

    def shapes(self, group: Element) -> Iterator[Block]:
        """The title comes first, and the rest from top to bottom: shapes are stored in the order they were made."""
        for shape in sorted(nearest(group, "sp", "grpSp", "graphicFrame"), key=_place):
            identity = shape.find("*/cNvPr")
            if (identity is not None and identity.get("hidden") in _YES) or _role(shape) in _FURNITURE:
                continue
            if shape.tag == "grpSp":
                yield from self.shapes(shape)
                continue
            for part in nearest(shape, "txBody", "tbl", "chart", "relIds", "oleObj"):
                if part.tag == "txBody":
                    yield from self._paragraphs(part, self._address(shape.find("*/cNvPr/hlinkClick")))
                elif part.tag == "tbl":
                    yield meaning.sheet_of(map(self._cells, part.findall("tr")))
                else:
                    yield from related_content(
                        part, self._relations, self._package, self._read_file, self._report
                    )

    def _cells(self, row: Element) -> list[Cell]:
        return [
            Cell(one_line(" ".join(self._paragraphs(c))), int(c.get("gridSpan", 1)), int(c.get("rowSpan", 1)))
            for c in row.findall("tc")
            if c.get("hMerge") not in _YES and c.get("vMerge") not in _YES
        ]

    def _paragraphs(self, body: Element, address: str = "") -> Iterator[str]:
        for paragraph in nearest(body, "p"):
            line = ""
            for run in nearest(paragraph, "r", "fld", "br"):
                line += "\n" if run.tag == "br" else self._run(run, line)
            if line.strip():
                yield meaning.linked(tidy(line).strip(), address)

    def _run(self, run: Element, before: str) -> str:
        text = run.findtext("t", "")
        settings = next(iter(run.findall("rPr")), Element(""))
        if settings.get("strike", "noStrike") != "noStrike":
            return ""
        if lift := float(settings.get("baseline", "0").rstrip("%")):
            text = meaning.raised(text) if lift > 0 else meaning.lowered(text, before)
        return meaning.linked(text, self._address(settings.find("hlinkClick")))

    def _address(self, link: Element | None) -> str:
        relation = None if link is None else self._relations.get(link.get("r:id", ""))
        return relation.target if relation else ""


def _role(shape: Element) -> str:
    placeholder = shape.find("*/nvPr/ph")
    return "" if placeholder is None else placeholder.get("type", "")


def _place(shape: Element) -> tuple[bool, int, int]:
    """A placeholder that takes its place from the layout has none here, and so comes right after the title."""
    corner = next(iter(shape.findall("*/xfrm/off") + shape.findall("xfrm/off")), Element(""))
    band = 200_000  # about half a centimetre, within which shapes are side by side
    return (
        _role(shape) not in _TITLES,
        round(float(corner.get("y", 0)) / band),
        int(float(corner.get("x", 0))),
    )
