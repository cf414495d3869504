"""Read financial statements, check that they add up, work out ratios, and write a report.

    python examples/analyst/analyst.py [FILE_OR_FOLDER ...] [--save REPORT.md] [--home DIR]

A statement is a table in a CSV, Markdown or Word file, with one item a row and one year a column.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from pydantic import BaseModel

from cogloop import Agent, InputError, NotDone, Workflow
from cogloop.office import Table, read_documents

CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""What a file could steer the terminal with."""
ITEMS = {
    "revenue": "(net )?(revenues?|sales|turnover)",
    "cost of sales": "cost of (sales|revenues?|goods sold)|cogs",
    "gross profit": "gross profit",
    "operating profit": "operating (profit|income)|ebit",
    "net profit": "net (profit|income|earnings)|profit for the year",
    "current assets": "current assets",
    "current liabilities": "current liabilities",
    "assets": "assets",
    "liabilities": "liabilities",
    "equity": "((share|stock)holders['’]? )?equity",
}
SUMS = {"revenue": ("cost of sales", "gross profit"), "assets": ("liabilities", "equity")}
# Each ratio stays within one statement, so it holds whatever units the files use.
RATIOS = {
    "Gross margin": ("gross profit", "revenue"),
    "Operating margin": ("operating profit", "revenue"),
    "Net margin": ("net profit", "revenue"),
    "Current ratio": ("current assets", "current liabilities"),
    "Liabilities to equity": ("liabilities", "equity"),
}
ROUNDING = Decimal("0.001")
MARGIN_FALL = 0.02


class Figure(BaseModel, frozen=True):
    item: str
    year: int
    amount: Decimal
    source: str


class Analysis(BaseModel):
    files: list[Path]
    destination: Path | None = None
    figures: list[Figure] = []
    doubts: list[str] = []
    checked: bool = False
    ratios: dict[str, dict[int, float]] | None = None
    report: str = ""
    saved: bool = False
    error: str = ""

    def amounts(self, item: str) -> dict[int, Decimal]:
        """By year. Where files disagree, the last one counts."""
        return {figure.year: figure.amount for figure in self.figures if figure.item == item}


def finished(state: Analysis) -> bool:
    return bool(state.error or (state.report and (state.saved or not state.destination)))


analyst = Workflow("analyst", Analysis, done=finished)


@analyst.invariant
def check_before_report(state: Analysis, operation: str) -> bool:
    return operation != "report" or (state.checked and state.ratios is not None)


@analyst.operation(when=lambda state: not state.figures, then="check")
def extract(state: Analysis) -> None:
    """Find the known items in the files' tables."""
    for path in state.files:
        for document in read_documents(path, state.doubts.append):
            for table in document.tables:
                state.figures += figures_in(table, state.doubts)
    if not state.figures:
        reasons = "".join(f"; {doubt}" for doubt in state.doubts)
        raise InputError(f"no table has years as columns, and items such as revenue as rows{reasons}")


def figures_in(table: Table, doubts: list[str]) -> Iterator[Figure]:
    years = {
        column: int(found[1])
        for column, name in enumerate(table.columns)
        if (found := re.fullmatch(r"(?:FY ?)?((?:19|20)\d\d)(?:\.0+)?", name, re.I))
    }
    for row in table.rows:
        item = next(filter(None, map(item_named, row)), None)
        if item is None:
            continue
        for column, year in years.items():
            if (amount := amount_of(row[column])) is None:
                doubts.append(f"{table.source}: {item} for {year} is {row[column]!r}, which is no number")
            else:
                amount = abs(amount) if item == "cost of sales" else amount
                yield Figure(item=item, year=year, amount=amount, source=table.source)


def item_named(label: str) -> str | None:
    return next(
        (item for item, names in ITEMS.items() if re.fullmatch(f"(total )?({names})", label, re.I)), None
    )


def amount_of(cell: str) -> Decimal | None:
    """Accountants put a negative number in brackets."""
    bare = re.sub(r"[\s$€£¥]|\b[A-Z]{3}\b", "", cell)
    found = re.fullmatch(r"([-−(]?)\+?((?:\d{1,3}(?:,\d{2,3})*,\d{3}|\d+)(?:\.\d+)?)([-)]?)", bare)
    return Decimal(found[2].replace(",", "")) * (-1 if found[1] or found[3] else 1) if found else None


@analyst.operation(when=lambda state: bool(state.figures) and not state.checked, then="analyse")
def check(state: Analysis) -> None:
    """Note totals that do not add up, and files that disagree."""
    for figure in state.figures:
        if (used := state.amounts(figure.item)[figure.year]) != figure.amount:
            state.doubts.append(
                f"{figure.source}: {figure.item} for {figure.year} is {figure.amount:,},"
                f" but a later table's {used:,} is used"
            )
    for total, parts in SUMS.items():
        for year, amount in state.amounts(total).items():
            if all(year in state.amounts(part) for part in parts):
                added = sum(state.amounts(part)[year] for part in parts)
                if abs(added - amount) > abs(amount) * ROUNDING:
                    state.doubts.append(
                        f"{year}: {' and '.join(parts)} make {added:,}, not {total} of {amount:,}"
                    )
    if missing := [item for item in ITEMS if not state.amounts(item)]:
        state.doubts.append(f"No row was found for: {', '.join(missing)}")
    state.checked = True


@analyst.operation(when=lambda state: state.checked and state.ratios is None, then="report")
def analyse(state: Analysis) -> None:
    """Work out each ratio for the years that have its figures. One over a base below zero would mislead."""
    revenue = state.amounts("revenue")
    growth = {y: float(a / revenue[y - 1] - 1) for y, a in revenue.items() if revenue.get(y - 1, 0) > 0}
    ratios = {"Revenue growth": growth}
    for name, (above, below) in RATIOS.items():
        base = state.amounts(below)
        ratios[name] = {y: float(a / base[y]) for y, a in state.amounts(above).items() if base.get(y, 0) > 0}
    state.ratios = {name: by_year for name, by_year in ratios.items() if by_year}


@analyst.operation(when=lambda state: not state.report, then="save")
def report(state: Analysis) -> None:
    """Write it up in Markdown."""
    years = sorted({figure.year for figure in state.figures})
    rows = [["Ratio", *map(str, years)], ["---", *["---:"] * len(years)]]
    for name, by_year in (state.ratios or {}).items():
        form = ".1%" if name.endswith(("margin", "growth")) else ".2f"
        rows.append([name, *(format(by_year[year], form) if year in by_year else "" for year in years)])
    lines = ["# Financial report", "", *(f"| {' | '.join(row)} |" for row in rows)]
    sections = {
        f"To watch in {years[-1]}": list(warnings(state, years[-1])),
        "Doubts about the figures": state.doubts,
        "Sources": list(dict.fromkeys(figure.source for figure in state.figures)),
    }
    for title, points in sections.items():
        lines += ["", f"## {title}", "", *(f"- {point}" for point in points or ["None."])]
    state.report = "\n".join(lines)


def warnings(state: Analysis, year: int) -> Iterator[str]:
    ratios = state.ratios or {}
    for name, by_year in ratios.items():
        both = name.endswith("margin") and {year - 1, year} <= by_year.keys()
        if both and by_year[year - 1] - by_year[year] >= MARGIN_FALL:
            yield f"{name} fell from {by_year[year - 1]:.1%} to {by_year[year]:.1%}."
    if ratios.get("Revenue growth", {}).get(year, 0) < 0:
        yield "Revenue shrank."
    if ratios.get("Current ratio", {}).get(year, 1) < 1:
        yield "Current liabilities exceed current assets."
    for item in ("net profit", "equity"):
        if state.amounts(item).get(year, 0) < 0:
            yield f"{item.capitalize()} is negative."


def remove_report(state: Analysis) -> None:
    if state.destination and state.destination.exists():
        if state.destination.read_text("utf-8") != state.report + "\n":
            raise NotDone(f"{state.destination} has been edited since")
        state.destination.unlink()


@analyst.operation(
    when=lambda state: bool(state.report and state.destination),
    effect=True,
    preview=lambda state: f"Write the report to {state.destination}",
    undo=remove_report,
)
def save(state: Analysis) -> None:
    """Write the report to a new file."""
    assert state.destination is not None
    try:
        file = state.destination.open("x", encoding="utf-8")
    except OSError as error:
        raise NotDone(f"{state.destination}: {error.strerror}") from error
    with file:
        file.write(state.report + "\n")
    state.saved = True


@analyst.on_error
def stop(state: Analysis, error: str) -> None:
    state.error = error


def agent(home: Path | None = None) -> Agent:
    """The only effect is the file that the user named, so it needs no further approval."""
    return Agent(workflows=[analyst], home=home, approve=lambda call: True)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Analyse financial statements.")
    parser.add_argument("paths", nargs="*", type=Path, default=[Path(__file__).with_name("statements")])
    parser.add_argument("--save", type=Path, metavar="FILE", help="a new file for the report")
    parser.add_argument("--home", type=Path, help="keep the run here, for `cogloop runs`")
    options = parser.parse_args(arguments)
    files = [path.absolute() for path in options.paths]
    start = Analysis(files=files, destination=options.save and options.save.absolute())
    outcome = agent(options.home).run(analyst.goal(start, description="Analyse the statements"))
    if outcome.value and outcome.value.report:
        print(CONTROLS.sub("", outcome.value.report))
    if error := (outcome.value.error if outcome.value else outcome.reply):
        print(CONTROLS.sub("", f"Error: {error}"), file=sys.stderr)
    return 2 if error else 0


if __name__ == "__main__":
    sys.exit(main())
