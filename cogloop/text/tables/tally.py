"""Sums, counts, averages and extremes over a table, by column, group and period.

Nothing is left out in silence: a cell that cannot be read is named in the result's remarks, and a table that
cannot give the figure at all raises `Uncountable`.
"""

import operator
import re
import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from typing import Literal, get_args

from cogloop import limits
from cogloop.errors import InputError
from cogloop.text.numbers import Relation
from cogloop.text.tables import dates
from cogloop.text.tables.amounts import Amount, currency, is_missing, read_amount
from cogloop.text.tables.dates import DateSpan
from cogloop.text.tables.table import Cause, Remark, Table, label

Operation = Literal["sum", "mean", "median", "largest", "smallest", "count", "distinct"]
Grain = Literal["day", "week", "month", "quarter", "year"]
GRAINS: tuple[Grain, ...] = get_args(Grain)

_RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_ARITHMETIC: dict[Operation, Callable[[list[Decimal]], Decimal]] = {
    "sum": lambda values: sum(values, Decimal()),
    "mean": statistics.mean,
    "median": statistics.median,
    "largest": max,
    "smallest": min,
}
_CURRENCY_HEADING = re.compile(r"currency(?: code)?|ccy|curr?|währung|币种|币别|货币")
_GRAIN_FORMATS = {"day": "%Y-%m-%d", "week": "%G-W%V", "month": "%Y-%m", "year": "%Y"}
_YEAR = timedelta(days=365)


@dataclass(frozen=True)
class OneOf:
    """Keeps the rows whose cell is one of the values, or with `negated`, none of them."""

    column: str
    values: tuple[str, ...]
    negated: bool = False


@dataclass(frozen=True)
class Threshold:
    """Keeps the rows whose number stands in a relation to a value."""

    column: str
    relation: Relation
    value: Decimal


@dataclass(frozen=True)
class TableQuery:
    operation: Operation
    column: str | None = None
    """What is worked on. A count needs none."""
    filters: tuple[OneOf | Threshold, ...] = ()
    """A row must pass them all."""
    group: str | None = None
    """A column, to get a figure for each of its values."""
    periods: tuple[DateSpan, ...] = ()
    """A row must lie in one of them."""
    every: Grain | None = None
    """To get a figure for each month, or the like."""
    date_column: str | None = None
    """By default, the first column of dates."""
    times: str | None = None
    """A column to multiply by, as a quantity does a unit price."""
    keep: Literal["largest", "smallest"] | None = None
    """To get only the groups with the largest or smallest figures. Groups with no rows compete as 0."""
    top: int = 1
    """How many of the largest or smallest groups or rows to give. Ties come too."""


@dataclass(frozen=True)
class Subtotal:
    value: Decimal
    unit: str
    group: str
    rows: tuple[int, ...]
    """The indexes of the rows that it comes from."""


@dataclass(frozen=True)
class TallyResult:
    figures: tuple[Subtotal, ...]
    """One for each group and unit, since euros are not added to dollars. Empty if no row has a value."""
    remarks: tuple[Remark, ...]
    """The cells that were left out or guessed."""


class Uncountable(InputError):
    """The table cannot give a true figure. `remark` names the cell, if one cell is the cause."""

    def __init__(self, message: str, reason: Literal["cut", "undated", "cell"], remark: Remark | None = None):
        super().__init__(message)
        self.reason, self.remark = reason, remark


def tally(table: Table, query: TableQuery) -> TallyResult:
    """Work out a query over a table whose numbers have decimal points, as `with_plain_numbers` leaves them."""
    if table.cut:
        limit = f"{limits.TABLE_ROWS:,} rows (TABLE_ROWS)"
        raise Uncountable(f"{table.name} has more than {limit}, and only those were read.", "cut")
    if query.column is None and query.operation != "count":
        raise InputError(f"Name the column to take the {query.operation} of.")
    if query.top < 1:
        raise InputError("top must be 1 or more.")
    work = _Work(table, query)
    figures = [figure for group, rows in work.groups().items() for figure in work.figures(group, rows)]
    if query.keep:
        figures = _best(figures, query.keep, query.top)
    elif query.group and not query.every:
        figures.sort(key=lambda figure: -figure.value)
    return TallyResult(
        tuple(figures), tuple(sorted(dict.fromkeys(work.remarks), key=lambda remark: remark.line))
    )


class _Work:
    """One query's way through a table, with the remarks gathered so far."""

    def __init__(self, table: Table, query: TableQuery) -> None:
        self.table, self.query = table, query
        bounded = (test.column for test in query.filters if isinstance(test, Threshold))
        used = {table.columns[table.place(name)] for name in (query.column, query.times, *bounded) if name}
        self.remarks = [r for r in table.remarks if r.cause == "maybe_total" or r.column in used]
        self._shifted = {remark.line: remark for remark in table.remarks if remark.cause == "spare_cells"}
        self._currencies = next((c for c in table.columns if _CURRENCY_HEADING.fullmatch(label(c))), None)

    def groups(self) -> dict[str, list[int]]:
        """The rows that pass the filters and lie in the period, by group."""
        table, query = self.table, self.query
        totals = set(table.totals)
        everything = [row for row in range(len(table.rows)) if table.line(row) not in totals]
        rows = everything
        for test in sorted(query.filters, key=lambda test: isinstance(test, Threshold)):
            rows = self._passing(test, rows)
        times = self._dated(rows) if query.periods or query.every else dict.fromkeys(rows, "")
        names = self._group_names()
        groups: dict[str, list[int]] = defaultdict(list)
        if query.keep == "smallest" and query.group and not query.every:
            for test in query.filters:
                if isinstance(test, OneOf) and table.place(test.column) == table.place(query.group):
                    everything = self._passing(test, everything)
            groups.update({names[row]: [] for row in everything})
        elif query.keep == "smallest" and query.every and not query.group:
            groups.update({name: [] for name in self._times_covered(everything, query.every)})
        for row in sorted(times, key=times.__getitem__):
            groups[" ".join(filter(None, (times[row], names[row])))].append(row)
        if query.keep:
            groups.pop("", None)  # rows that belong to no group do not compete as one
        return groups if query.group or query.every else {"": groups[""]}

    def figures(self, group: str, rows: list[int]) -> list[Subtotal]:
        operation, column = self.query.operation, self.query.column
        if operation == "count" or column is None:
            return [Subtotal(Decimal(len(rows)), "", group, tuple(rows))]
        if operation == "distinct":
            cells = (self._cell(row, column) for row in rows)
            values = {label(cell) for cell in cells if not is_missing(cell)}
            return [Subtotal(Decimal(len(values)), "", group, tuple(rows))]
        amounts = {row: amount for row in rows if (amount := self._measure(row, column))}
        if not amounts and operation == "sum" and self.query.keep == "smallest":
            nothing = all(is_missing(self._cell(row, column)) for row in rows)
            return [Subtotal(Decimal(), "", group, ())] if nothing else []
        figures = []
        for unit, members in _by_unit(amounts).items():
            if operation in ("largest", "smallest"):
                each = [Subtotal(amounts[row].value, unit, group, (row,)) for row in members]
                figures += _best(each, operation, self.query.top)
            else:
                value = _ARITHMETIC[operation]([amounts[row].value for row in members])
                figures.append(Subtotal(value, unit, group, tuple(members)))
        return figures

    def _times_covered(self, rows: list[int], grain: Grain) -> list[str]:
        """Each month, or the like, from the first that has a row to the last, as far as the period has them."""
        names = sorted(set(_Work(self.table, replace(self.query, periods=()))._dated(rows).values()))
        if not names or not re.match(r"\d{4}", names[0]):  # dates with no year
            return sorted(set(_Work(self.table, self.query)._dated(rows).values()))
        first, last = date(int(names[0][:4]), 1, 1), date(int(names[-1][:4]), 12, 31)
        days = map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1))
        periods = self.query.periods or (DateSpan(None, None),)
        asked = (day for day in days if any(p.holds(DateSpan(day, day + timedelta(days=1))) for p in periods))
        return sorted(
            name for name in {_name_of(day, grain) for day in asked} if names[0] <= name <= names[-1]
        )

    def _group_names(self) -> list[str]:
        """Each row's group, spelt as its first row has it."""
        if self.query.group is None:
            return [""] * len(self.table.rows)
        spellings: dict[str, str] = {}
        return [spellings.setdefault(label(cell), cell) for cell in self.table.cells(self.query.group)]

    def _passing(self, test: OneOf | Threshold, rows: list[int]) -> list[int]:
        if isinstance(test, OneOf):
            wanted, cells = set(map(label, test.values)), self.table.cells(test.column)
            return [row for row in rows if (label(cells[row]) in wanted) != test.negated]
        amounts = ((row, self._amount(row, test.column)) for row in rows)
        return [
            row for row, amount in amounts if amount and _RELATIONS[test.relation](amount.value, test.value)
        ]

    def _measure(self, row: int, column: str) -> Amount | None:
        amount = self._amount(row, column)
        if amount and self.query.times:
            factor = self._amount(row, self.query.times)
            return factor and Amount(amount.value * factor.value, amount.unit)
        return amount

    def _amount(self, row: int, column: str) -> Amount | None:
        if remark := self._shifted.get(self.table.line(row)):
            self.remarks.append(remark)
            return None
        cell = self._cell(row, column)
        amount = read_amount(cell)
        if amount is None:
            self.remarks.append(self._remark(row, column, "blank" if is_missing(cell) else "not_a_number"))
            return None
        if not amount.unit and self._currencies and not is_quantity(column):
            return Amount(amount.value, self._cell(row, self._currencies))
        return amount

    def _dated(self, rows: list[int]) -> dict[int, str]:
        """The rows that lie in the period, each with the name of its month or the like if that is asked for."""
        table, dated = self.table, dates.date_columns(self.table)
        column = self.query.date_column or next(iter(dated), None)
        if column is None:
            raise Uncountable(f"{table.name} has no column of dates.", "undated")
        cells, years = table.cells(column), dates.stated_years(table)
        order = dates.shown_order(cells)
        if order is None:
            order = dates.shown_order(cell for name in dated for cell in table.cells(name))
        found: dict[int, str] = {}
        for row in rows:
            year = years[row] or self._assumed_year(row, column)
            readings = dates.read_days(cells[row], year, headed=True)
            if len(readings) == 2 and order is not None:
                readings = (readings[order],)
            outcomes = {
                self._placed(days, row, column, yearless=year == dates.LEAP_YEAR) for days in readings
            }
            if len(outcomes) > 1:
                raise self._uncountable(row, column, "day_or_month")
            if not outcomes:
                cause: Cause = "blank" if is_missing(cells[row]) else "not_a_date"
                self.remarks.append(self._remark(row, column, cause))
            elif (name := outcomes.pop()) is not None:
                found[row] = name
        return found

    def _assumed_year(self, row: int, column: str) -> int:
        """A date with no year can be sought in a period that is part of one year."""
        if not self.query.periods or dates.has_year(self._cell(row, column)):
            return dates.LEAP_YEAR
        since = min(period.since or date.min for period in self.query.periods)
        until = max(period.until or date.max for period in self.query.periods)
        if until - since >= _YEAR or (until - timedelta(days=1)).year != since.year:
            raise self._uncountable(row, column, "no_year")
        if not any(remark.cause == "no_year" for remark in self.remarks):
            self.remarks.append(self._remark(row, column, "no_year", str(since.year)))
        return since.year

    def _placed(self, days: DateSpan, row: int, column: str, *, yearless: bool) -> str | None:
        """None outside the period; inside it, the name of the row's month or the like, or else ""."""
        periods, grain = self.query.periods, self.query.every
        if periods and not any(period.holds(days) for period in periods):
            if any(period.overlaps(days) for period in periods):
                raise self._uncountable(row, column, "partly_in_period")
            return None
        if grain is None or days.since is None or days.until is None:
            return ""
        name = _name_of(days.since, grain)
        if name != _name_of(days.until - timedelta(days=1), grain):
            raise self._uncountable(row, column, "partly_in_period")
        if yearless and not dates.has_year(self._cell(row, column)):
            if grain in ("week", "year"):
                raise self._uncountable(row, column, "no_year")
            return name.partition("-")[2]
        return name

    def _cell(self, row: int, column: str) -> str:
        return self.table.rows[row][self.table.place(column)]

    def _remark(self, row: int, column: str, cause: Cause, reading: str = "") -> Remark:
        value = self._cell(row, column)
        return Remark(line=self.table.line(row), cause=cause, column=column, value=value, reading=reading)

    def _uncountable(self, row: int, column: str, cause: Cause) -> Uncountable:
        remark = self._remark(row, column, cause)
        return Uncountable(f"{self.table.name}, {remark}.", "cell", remark)


def is_quantity(column: str) -> bool:
    """Whether a heading says that its numbers count things."""
    return (
        re.search(
            r"\b(?:quantity|qty|units|count|pieces|pcs|stock|on hand)\b|数量|件数|销量|库存", label(column)
        )
        is not None
    )


def _name_of(day: date, grain: Grain) -> str:
    if grain == "quarter":
        return f"{day.year}-Q{(day.month + 2) // 3}"
    return day.strftime(_GRAIN_FORMATS[grain])


def _unit_key(unit: str) -> str:
    return currency(unit) or label(unit).removesuffix("s") or unit


def _by_unit(amounts: dict[int, Amount]) -> dict[str, list[int]]:
    """The rows of each unit, as first written. Bare numbers take the unit of the others if there is only one."""
    spellings: dict[str, str] = {}
    rows: dict[str, list[int]] = defaultdict(list)
    for row, amount in amounts.items():
        rows[spellings.setdefault(_unit_key(amount.unit), amount.unit)].append(row)
    units = [unit for unit in rows if unit]
    # 0.2 beside 15% may be 20%, and in a ledger the bare numbers are what is not a credit, or not a debit.
    shared = len(units) == 1 and units[0].casefold().rstrip(".") not in ("%", "cr", "dr")
    return {units[0]: list(amounts)} if shared else rows


def _best(figures: Sequence[Subtotal], keep: Literal["largest", "smallest"], top: int) -> list[Subtotal]:
    """The first few in each unit, with any that tie with the last of them."""
    by_unit = _by_unit({at: Amount(figure.value, figure.unit) for at, figure in enumerate(figures)})
    best = []
    for unit, members in by_unit.items():
        ranked = sorted((figures[at] for at in members), key=lambda f: f.value, reverse=keep == "largest")
        edge = ranked[:top][-1].value
        best += [replace(f, unit=unit) for at, f in enumerate(ranked) if at < top or f.value == edge]
    return best
