"""Tables for notebooks: as HTML in which text stays text, and as DataFrames."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from numbers import Real
from typing import Any

from cogloop.errors import require

SHOWN_ROWS = 60
SHOWN_CHARACTERS = 300


class Tabular:
    """Whatever has a `table` shows as one in a notebook, and converts to a DataFrame."""

    __slots__ = ()

    def table(self) -> "RowTable":
        raise NotImplementedError

    def to_frame(self) -> Any:
        """A pandas DataFrame of every row."""
        table = self.table()
        return require("pandas", "lab").DataFrame(table.rows, columns=table.columns)

    def _repr_html_(self) -> str:
        return self.table().html()


class RowTable(Tabular):
    """Rows that map column names to values. `columns` names those to have even when there are no rows."""

    def __init__(
        self, rows: Iterable[Mapping[str, Any]], title: str = "", columns: Iterable[str] = ()
    ) -> None:
        self.rows = [dict(row) for row in rows]
        self.title = title
        self.columns = list(dict.fromkeys([*columns, *(name for row in self.rows for name in row)]))

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def __repr__(self) -> str:
        return f"<table of {len(self.rows)} rows: {', '.join(self.columns)}>"

    def table(self) -> "RowTable":
        return self

    def cells(self) -> list[list[str]]:
        return [[cell_text(row.get(name)) for name in self.columns] for row in self.rows]

    def html(self) -> str:
        shown = RowTable(self.rows[:SHOWN_ROWS], columns=self.columns)
        head = _html_row("th", self.columns)
        body = "".join(_html_row("td", cells) for cells in shown.cells())
        if hidden := len(self) - len(shown):
            body += f'<tr><td colspan="{len(self.columns)}">… and {hidden:,} more rows</td></tr>'
        # The classes keep Jupyter from typesetting what lies between two dollar signs.
        return (
            '<table class="tex2jax_ignore mathjax_ignore">'
            f'<caption style="caption-side:top;text-align:left">{_html_text(self.title)}</caption>'
            f"<thead>{head}</thead><tbody>{body}</tbody></table>"
        )


def cell_text(value: Any) -> str:
    if isinstance(value, Real) and not isinstance(value, int):
        number = float(value)
        return f"{number:.0f}" if abs(number) >= 1000 else f"{number:.4g}"
    return "" if value is None else str(value)


def _html_row(tag: str, cells: Iterable[str]) -> str:
    return (
        "<tr>" + "".join(f'<{tag} style="text-align:left">{_html_text(c)}</{tag}>' for c in cells) + "</tr>"
    )


def _html_text(text: str) -> str:
    return escape(text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "…")
