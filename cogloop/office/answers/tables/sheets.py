"""The sheets of one workbook that have the same columns, as one table, so that a total covers them all."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from cogloop.office.readers.documents import WORKBOOKS
from cogloop.text.tables.dates import named_year
from cogloop.text.tables.table import Table

SHEET_COLUMN = "(sheet)"
LINES_A_SHEET = 10**7
"""The lines of each further sheet are counted from the next multiple of this, which no sheet reaches."""


class JoinedSheets(Table):
    """Each row ends with the name of its sheet."""

    sheets: tuple[Table, ...]

    def origin(self, line: int) -> tuple[Table, int]:
        """The sheet that a line is from, and the line there."""
        sheet, own = divmod(line, LINES_A_SHEET)
        return self.sheets[sheet], own


def joined_sheets(tables: Sequence[Table], file: str) -> Iterator[JoinedSheets]:
    """Sheets that are named for different years stay apart, since their dates may rest on those names."""
    alike: dict[object, list[Table]] = {}
    for table in tables if PurePosixPath(file).suffix.lower() in WORKBOOKS else ():
        alike.setdefault((table.columns, table.units, named_year(table)), []).append(table)
    return (_joined(sheets, PurePosixPath(file).stem) for sheets in alike.values() if len(sheets) > 1)


def _joined(sheets: Sequence[Table], name: str) -> JoinedSheets:
    first, starts = sheets[0], [(LINES_A_SHEET * number, sheet) for number, sheet in enumerate(sheets)]
    labels = [sheet.name.removeprefix(name).strip() or str(n) for n, sheet in enumerate(sheets, 1)]
    return JoinedSheets(
        name=name,
        columns=(*first.columns, SHEET_COLUMN),
        rows=tuple((*row, label) for sheet, label in zip(sheets, labels, strict=True) for row in sheet.rows),
        source=first.source,
        title=str(named_year(first) or ""),
        units=(*first.units, "") if first.units else (),
        lines=tuple(start + sheet.line(row) for start, sheet in starts for row in range(len(sheet.rows))),
        totals=tuple(start + line for start, sheet in starts for line in sheet.totals),
        remarks=tuple(
            remark.model_copy(update={"line": start + remark.line})
            for start, sheet in starts
            for remark in sheet.remarks
        ),
        cut=any(sheet.cut for sheet in sheets),
        sheets=tuple(sheets),
    )
