"""Charts, diagrams and whole files that lie inside a Word document or a presentation."""

from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from cogloop.office.readers.blocks import Block, ReadFile, Sheet
from cogloop.office.readers.package import OfficePackage, Relation
from cogloop.office.readers.problems import Report, Unreadable, skipping
from cogloop.office.readers.workbooks import shown_number
from cogloop.text.tables.grid import grid_of


def related_content(
    element: Element,
    relations: dict[str, Relation],
    package: OfficePackage,
    read_file: ReadFile,
    report: Report,
) -> list[Block]:
    """What a chart, a SmartArt diagram, an embedded object or an altChunk holds."""
    relation = relations.get(element.get("r:dm") or element.get("r:id", ""))
    if relation is None or element.get("ProgID", "").startswith(("Equation", "Paint")):
        return []
    with skipping(f"its part {PurePosixPath(relation.target).name}", report):
        if relation.target not in package:
            raise Unreadable("it is not in the file")
        if element.tag == "chart":
            return _chart(package.xml(relation.target))
        if element.tag == "relIds":
            return [text for p in package.xml(relation.target).iter("p") if (text := _words(p))]
        return read_file(package.read(relation.target), relation.target)
    return []


def _words(element: Element) -> str:
    return "".join(piece.text or "" for piece in element.iter("t"))


def _chart(chart: Element) -> list[Block]:
    """Its title, and the figures that it was last drawn from."""
    title = [_words(found) for found in chart.findall("chart/title")]
    series = list(chart.iter("ser"))
    rows: dict[str, list[str]] = {}
    for column, one in enumerate(series, 1):
        labels = _points(one, "cat") or _points(one, "xVal")
        for place, figure in (_points(one, "val") or _points(one, "yVal")).items():
            rows.setdefault(place, [labels.get(place, ""), *[""] * len(series)])[column] = figure
    header = ["Category", *(one.findtext("tx//v", "Value") for one in series)]
    return [*title, Sheet(grid_of([header, *rows.values()]))] if rows else [*title]


def _points(series: Element, axis: str) -> dict[str, str]:
    form = series.findtext(f"{axis}//numCache/formatCode")
    points = {p.get("idx", ""): p.findtext("v", "") for p in series.findall(f"{axis}//pt")}
    return {
        place: shown_number(float(text), form) if form else text for place, text in points.items() if text
    }
