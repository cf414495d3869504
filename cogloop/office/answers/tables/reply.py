"""Choosing the table that a question is about, and wording what it gives."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal

from cogloop import limits
from cogloop.language.phrases import Phrases
from cogloop.office.answers.passages import edition
from cogloop.office.answers.records import Period, Records
from cogloop.office.answers.tables.fit import TableFit
from cogloop.office.answers.tables.places import words_of
from cogloop.office.answers.tables.query import query_for
from cogloop.office.answers.tables.sheets import SHEET_COLUMN, JoinedSheets, joined_sheets
from cogloop.office.answers.tables.wanted import Unanswered, WantedFigure
from cogloop.office.answers.wording import Wording, clip
from cogloop.office.answers.words import DATA
from cogloop.office.entities import Document, Mail
from cogloop.skills.signals import Declined, Refused, Reply
from cogloop.text.tables.dates import DateSpan, date_columns
from cogloop.text.tables.table import Remark, Table, label
from cogloop.text.tables.tally import OneOf, Subtotal, TableQuery, TallyResult, Uncountable, tally

PHRASES = Phrases(DATA / "tables.yaml")
MOST_TABLES = 3
"""If more tables fit a question equally well, it is about none of them."""
MOST_REMARKS = 3
MOST_ROWS = 40


@dataclass(frozen=True)
class _Fitting:
    item: Document | Mail
    table: Table
    fit: TableFit
    query: TableQuery


def worked_out(
    say: Wording, wanted: WantedFigure, in_hand: Document | Mail | None, earlier: WantedFigure | None
) -> Reply:
    """The figure from each table that fits best. One that was just talked about (`in_hand`) need not be named.

    What is no figure by itself may change the `earlier` one, which was worked out from `in_hand`.
    Raises `Refused` if a table is meant that cannot give a true figure, and `Declined` if none is meant.
    """
    fitting = _best_fitting(say.records, wanted, in_hand)
    if earlier and in_hand and not any(found.fit.closeness for found in fitting):
        fitting = _following(say.records, earlier, wanted, in_hand) or fitting
    answered: list[tuple[_Fitting, str]] = []
    refusals = []
    for found in fitting:
        if any(_is_edition(found.table, newer.table) for newer, _ in answered):
            continue
        try:
            answered.append((found, _Wording(say, found, len(fitting)).answer()))
        except Uncountable as error:
            refusal = _Wording(say, found, 1).refusal(error)
            if error.reason != "undated":
                raise Refused(refusal) from None
            refusals += [refusal] if found.fit.names_the_table else []
        except Declined as error:
            refusals += [str(error)] if found.fit.names_the_table else []
    if not answered and refusals:
        raise Refused(refusals[0])
    if not 0 < len(answered) <= MOST_TABLES:
        raise Declined  # with no reason, since the question may not have been about a table
    reply = say.reply([text for _, text in answered], [found.item for found, _ in answered])
    return replace(reply, about=(*reply.about, answered[0][0].fit.wanted))


def _best_fitting(records: Records, wanted: WantedFigure, in_hand: Document | Mail | None) -> list[_Fitting]:
    """Newest first."""
    scored = []
    for item, table, context in _tables(records, wanted, in_hand):
        with suppress(Unanswered):
            fit = TableFit(records, wanted, words_of(table, context))
            if score := fit.closeness + (item == in_hand):
                scored.append((score, _Fitting(item, table, fit, query_for(fit))))
    best = max((score for score, _ in scored), default=0)
    fitting = [found for score, found in scored if score == best]
    covered = [sheet for f in fitting if isinstance(f.table, JoinedSheets) for sheet in f.table.sheets]
    return [found for found in fitting if found.table not in covered]


def _following(
    records: Records, earlier: WantedFigure, change: WantedFigure, item: Document | Mail
) -> list[_Fitting]:
    for found in _best_fitting(records, earlier, item):
        with suppress(Unanswered):
            wanted = found.fit.followed_by(TableFit(records, change, found.fit.words))
            fit = TableFit(records, wanted, found.fit.words)
            return [replace(found, fit=fit, query=query_for(fit))]
    return []


def _tables(
    records: Records, wanted: WantedFigure, in_hand: Document | Mail | None
) -> Iterator[tuple[Document | Mail, Table, str]]:
    """Each table, with what holds it and the other names that it has from there."""
    documents = sorted((one for one in records.documents if one.tables), key=edition, reverse=True)
    mails = records.mail_with(records.terms(wanted.words), with_attachment=True)
    others: list[Document | Mail] = [*documents, *mails]
    items = [*filter(None, [in_hand]), *(item for item in others if item != in_hand)]
    for item in items:
        if isinstance(item, Document):
            folder = item.source.removeprefix("documents/").rpartition("/")[0]
            tables = [*item.tables, *joined_sheets(item.tables, item.source)]
            yield from ((item, table, f"{item.title} . {folder}") for table in tables)
        else:
            context = f"{item.subject} . {item.sender.name}"
            for file in item.attachments:
                tables = [*file.tables, *joined_sheets(file.tables, file.name)]
                yield from ((item, table, context) for table in tables)


def _is_edition(table: Table, newer: Table) -> bool:
    """Versions of a table share most of their items. Files for different months share no dated row."""
    if table.columns != newer.columns or (table.source, table.name) == (newer.source, newer.name):
        return False
    if date_columns(table):
        return not set(table.rows).isdisjoint(newer.rows)
    items, others = ({label(row[0]) for row in each.rows} for each in (table, newer))
    return 2 * len(items & others) > len(items)


class _Wording:
    """What one table has to say."""

    def __init__(self, say: Wording, found: _Fitting, sharing: int) -> None:
        self.say, self.found, self.table = say, found, found.table
        self.query, self.room = found.query, say.room // min(sharing, MOST_TABLES)

    def answer(self) -> str:
        result = tally(self.table, self.query)
        ahead = replace(self.query, periods=self.found.fit.periods("future"))  # as "in July" may be
        if not _has_rows(result) and ahead != self.query and _has_rows(later := tally(self.table, ahead)):
            self.query, result = ahead, later
        remarks = self._remarks(result.remarks)
        counted = self.query.operation == "count" and self.found.fit.names_the_table and result.figures
        if not _has_rows(result) and not counted:
            nothing = self._phrase("no_rows", name=self.table.name, scope=self._scope())
            raise Declined("\n".join(remarks or [nothing]))
        headline, lines = self._figures(result.figures)
        room = max(self.room - len(headline) - sum(map(len, remarks)) - 80, 120)
        listing = self.say.listing(lines, 4 * self.room if self._is_by_group else room)
        return self.say.quotation("\n".join(filter(None, [headline, *remarks, listing])), self.found.item)

    def refusal(self, error: Uncountable) -> str:
        remark = self._remark(error.remark) if error.remark else ""
        return self._phrase(error.reason, name=self.table.name, limit=f"{limits.TABLE_ROWS:,}", remark=remark)

    @property
    def _is_by_group(self) -> bool:
        return bool(self.query.group or self.query.every) and not self.query.keep

    def _figures(self, figures: Sequence[Subtotal]) -> tuple[str, list[str]]:
        """The headline, and the lines below it."""
        query, say = self.query, self.say
        column = " × ".join(filter(None, (query.column, query.times)))
        what = say.aside(self._phrase(query.operation, column=column), self._scope())
        if self._is_by_group:
            group = say.join([self._phrase(query.every) if query.every else "", query.group or ""])
            return self._phrase("by_group", what=what, group=group), self._by_group(figures)
        rows = [row for figure in figures for row in figure.rows]
        lines = [
            ", ".join(filter(None, self.table.rows[row])) if at < MOST_ROWS else ""
            for at, row in enumerate(rows)
        ]
        if query.keep:
            best = say.join(say.aside(figure.group, self._figure(figure)) for figure in figures[:MOST_ROWS])
            return self._phrase(f"keep_{query.keep}", what=what, value=best), lines
        if query.operation == "distinct" and query.column:
            cells = self.table.cells(query.column)
            lines = list({label(cells[row]): cells[row] for row in rows if cells[row]}.values())
        value = (say("comma") if query.top > 1 else self._phrase("and")).join(
            dict.fromkeys(map(self._figure, figures))
        )
        over_rows = query.operation in ("sum", "mean", "median") and len(rows) > 1
        if isinstance(self.table, JoinedSheets) and query.operation in ("sum", "count"):
            # Sheets such as a plan and its outcome are alike too, and then only their own figures are of use.
            lines = self._by_group(tally(self.table, replace(query, group=SHEET_COLUMN)).figures)
        shape = "figure_over_rows" if over_rows else "figure"
        return self._phrase(shape, what=what, value=value, count=len(rows)), lines

    def _by_group(self, figures: Sequence[Subtotal]) -> list[str]:
        named = ((figure.group or self._phrase("no_group"), self._figure(figure)) for figure in figures)
        return [self.say("labelled", label=name, text=text) for name, text in named]

    def _figure(self, figure: Subtotal) -> str:
        """With two decimals, unless that would change a figure that is exact, or hide a small one."""
        value, unit = figure.value, figure.unit
        if not unit and self.table.units and self.query.column and self.query.operation != "distinct":
            unit = self.table.units[self.table.place(self.query.column)]
        places = max(-int(value.normalize().as_tuple().exponent), 0)
        if places > 6 or (self.query.operation == "mean" and abs(value) >= 1):
            places = min(places, max(2, 2 - value.adjusted()))
        rounded = abs(value).quantize(Decimal(10) ** -places, ROUND_HALF_UP, Context(prec=300))
        sign, digits = "-" if value < 0 else "", f"{rounded:,.{2 if places == 1 else places}f}"
        if unit and unit[-1] in "$€£¥₹₩₽":
            return f"{sign}{unit}{digits}"
        return f"{sign}{digits}{unit if unit == '%' else f' {unit}'}".strip()

    def _scope(self) -> str:
        """The filters and the period, so that the user can see how the question was read."""
        say, parts = self.say, []
        for test in self.query.filters:
            if isinstance(test, OneOf):
                values = clip(say.join(test.values), 60)
                text = self._phrase("except", values=values) if test.negated else values
                parts.append(say("labelled", label=test.column, text=text or self._phrase("no_group")))
            else:
                parts.append(f"{test.column} {test.relation} {test.value:,}")
        if self.query.periods:
            dated = date_columns(self.table)
            periods = say.join(map(self._period, self.query.periods))
            column = self.query.date_column or next(iter(dated), "")
            parts.append(say("labelled", label=column, text=periods) if len(dated) > 1 else periods)
        return self._phrase("scope").join(parts)

    def _period(self, days: DateSpan) -> str:
        zone = self.say.records.workspace.zone
        since, until = (datetime.combine(day, time(), zone) if day else None for day in days)
        if since is None and until:
            return f"< {self.say.date(until)}"
        return self.say.period(Period(since, until))

    def _remarks(self, remarks: Sequence[Remark]) -> list[str]:
        """Blank cells come last, since they surprise least."""
        ordered = sorted(remarks, key=lambda remark: remark.cause == "blank")
        lines = [self._remark(remark) for remark in ordered[:MOST_REMARKS]]
        if len(remarks) > MOST_REMARKS:
            lines.append(self._phrase("more_remarks", count=len(remarks) - MOST_REMARKS))
        return lines

    def _remark(self, remark: Remark) -> str:
        name = "assumed_year" if remark.cause == "no_year" and remark.reading else remark.cause
        values = remark.model_dump() | {"value": clip(remark.value, 40)}
        if not isinstance(self.table, JoinedSheets):
            return self._phrase(name, **values)
        sheet, values["line"] = self.table.origin(remark.line)
        return self.say("labelled", label=sheet.name, text=self._phrase(name, **values))

    def _phrase(self, name: str, /, **values: object) -> str:
        return PHRASES(self.say.language, name, **values)


def _has_rows(result: TallyResult) -> bool:
    return any(figure.rows or figure.group for figure in result.figures)
