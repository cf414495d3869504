"""From the placed words of a question to a typed query. Where they leave the meaning open, there is no query."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from typing import Literal

from cogloop.office.answers.cues import has
from cogloop.office.answers.question import OfficeQuestion
from cogloop.office.answers.tables.marks import EXTREMES, GRAINS, QuestionPart
from cogloop.office.answers.tables.measures import PlacedQuestion, Unanswered
from cogloop.office.answers.tables.places import TableWords, synonyms
from cogloop.office.answers.words import form, is_chinese
from cogloop.text.tables.dates import DateSpan
from cogloop.text.tables.table import label
from cogloop.text.tables.tally import OneOf, Operation, TableQuery, Threshold, is_quantity

_THINGS = ("column", "value", "title", "row", "money", *GRAINS)


@dataclass(frozen=True)
class TableReading:
    query: TableQuery
    fit: int
    """How many parts of the question are the table's own words."""
    named: bool
    """Whether the question names the table."""
    later: tuple[DateSpan, ...]
    """The periods if they lie ahead, as "in July" may in a plan."""


def read_query(
    question: OfficeQuestion, parts: Sequence[QuestionPart], words: TableWords, *, in_hand: bool = False
) -> TableReading | None:
    """A table that was just talked about (`in_hand`) need not be named again."""
    try:
        return _Reader(question, parts, words).reading(in_hand)
    except Unanswered:
        return None


class _Reader(PlacedQuestion):
    def reading(self, in_hand: bool) -> TableReading:
        named = bool(self.of_kind("title")) or any(
            written in self.words.title
            for part in self.of_kind("money", "dealing", "row")
            for written in synonyms(self.question, self.text(part))
        )
        own = self.of_kind("column", "value", "title")
        if not (own or named or in_hand):
            raise Unanswered
        dated = next((part.column for part in own if part.column in self.words.dates), None)
        query = self._worked_out()
        query = replace(
            query, filters=self._filters(query.column), periods=self._periods("past"), date_column=dated
        )
        self._check(query)
        fit = sum(len(self.text(part)) * (1 + part.exact) for part in own) + named + in_hand
        return TableReading(query, fit, named, self._periods("future"))

    def _worked_out(self) -> TableQuery:
        """The operation, its column and its groups."""
        every = next((grain for grain in GRAINS if self.of_kind(grain)), None)
        group = self._group()
        if self.of_kind(*EXTREMES):
            return self._extreme(TableQuery("sum", group=group, every=every))
        if self.of_kind("rank", "who") or (self._asked_about() and not self.of_kind("threshold")):
            raise Unanswered
        operation, column = self._operation(grouped=bool(group or every))
        counts = self.of_kind("count") and not is_chinese(self.question.typed) and not self.named_numbers
        if counts and operation in ("mean", "median"):
            raise Unanswered  # "the average number of orders" is a mean of counts
        if operation == "mean" and every and not self.of_kind("by"):
            raise Unanswered  # "the average per month" is a mean of sums
        return self._multiplied(TableQuery(operation, column, group=group, every=every))

    def _operation(self, *, grouped: bool) -> tuple[Operation, str | None]:
        averages: tuple[Operation, ...] = ("mean", "median")
        if average := next((name for name in averages if self.of_kind(name)), None):
            return average, self.measure()
        for part in self.of_kind("count"):
            if counted := self._counted(part):
                return counted
        if self.of_kind("threshold") and not self.of_kind("sum", "much", "count") and not grouped:
            return "count", None  # its reply lists the rows
        # Without one of these, "how much is the kettle?" asks for a cell, not a sum.
        dealt = self.of_kind("dealing", "mine") and self.of_kind("much", "count")
        measure = self.measure()
        sliced = (
            grouped or (self.of_kind("time") and self.named_numbers) or (dealt and len(self.table.rows) > 1)
        )
        if not self.of_kind("sum") and (not sliced or has("rate_column", measure)):
            raise Unanswered
        return "sum", measure

    def _counted(self, mark: QuestionPart) -> tuple[Operation, str | None] | None:
        """What "how many" counts: rows, different values, or a quantity. None if it asks for a column's figure."""
        thing = self.after(mark, *_THINGS)
        quantity = next((name for name in self.words.numbers if is_quantity(name)), None)
        if self.text(mark) == "how often":
            return "count", None
        if thing is None and self.text(mark) not in ("多少", "几") and is_chinese(self.text(mark)):
            # Chinese may name the things first.
            things = [p for p in self.of_kind("value", "title", "column") if p.column != self._group()]
            thing = things[-1] if things else None
        if thing is None or thing.kind == "money" or self.numbers_in(thing):
            if thing is None and not is_chinese(self.text(mark)):
                raise Unanswered
            return None
        heading = self.heading(thing)
        if heading in self.words.texts or heading in self.words.dates:
            return "distinct", heading
        kinds = self.text(mark).endswith(("种", "类", "款")) or self.after(thing, "row", "title")
        pieces = thing.kind == "value" or self.text(mark).endswith(("件", "台"))
        if quantity and pieces and not kinds:
            return "sum", quantity
        if thing.kind == "value" and not thing.exact and not self.of_kind("title", "row"):
            raise Unanswered  # some rows mention the word, which does not make them such things
        return "count", None

    def _extreme(self, query: TableQuery) -> TableQuery:
        """The largest row, or the group with the largest sum, mean or count."""
        mark, *others = self.of_kind(*EXTREMES)
        side: Literal["largest", "smallest"] = "largest" if mark.kind in ("largest", "most") else "smallest"
        if any((other.kind in ("largest", "most")) != (side == "largest") for other in others):
            raise Unanswered
        query = replace(query, top=next((int(part.number) for part in self.of_kind("rank")), 1))
        thing = self.after(mark, *_THINGS)
        asked = self._asked_about()
        if query.group or (query.every and not self.of_kind("which") and self.of_kind("by", "each")):
            if asked or (self.after(mark, "column") and self.heading(thing) in self.words.texts):
                raise Unanswered
            return replace(query, operation=side, column=self.measure())
        ranked = self.heading(thing) if thing and self.heading(thing) in self.words.texts else None
        group = asked or ranked
        single = mark.kind in ("largest", "smallest") and not (
            self.of_kind("sum", "mean") or (ranked and not asked)
        )
        if (group or query.every) and not single:
            query = replace(query, group=group, keep=side)
            if self._counts_rows(mark):
                return replace(query, operation="count")
            if asked and ranked and ranked != asked:
                return replace(query, operation="distinct", column=ranked)
            column = self.measure()
            if self.of_kind("mean"):
                return replace(query, operation="mean", column=column)
            if not has("rate_column", column) and (query.every or self.words.repeats(str(group))):
                return self._multiplied(replace(query, column=column))
        if self.of_kind("mean", "median"):
            raise Unanswered
        return replace(query, operation=side, column=self.measure(), group=None, every=None, keep=None)

    def _counts_rows(self, extreme: QuestionPart) -> bool:
        """As in "the most orders" and "the highest number of rows", but not in "spent the most on fuel"."""
        counting = [mark for mark in self.of_kind("count") if self.text(mark) not in ("多少", "几")]
        if self.text(extreme) in ("most", "fewest", "least"):
            counting.append(extreme)
        for mark in counting:
            thing = self.after(mark, "row", "title")
            if self.text(mark).endswith("数") or (
                thing and self.adjoin(mark, thing) and not self.numbers_in(thing)
            ):
                return True
        return False

    def _group(self) -> str | None:
        """The column after "by" or "each". "By" may also bring a value, and "per" the rows themselves."""
        things = [(mark, self.after(mark, *_THINGS)) for mark in self.of_kind("by", "each")]
        groups = {thing.column for _, thing in things if thing and self._can_group(thing)}
        each = [thing for mark, thing in things if mark.kind == "each"]
        placed = all(thing and thing.kind in (*GRAINS, "row", "title") for thing in each)
        if len(groups) > 1 or not (groups or placed):
            raise Unanswered
        return groups.pop() if groups else None

    def _can_group(self, part: QuestionPart) -> bool:
        if part.kind != "column":
            return False
        return part.column not in self.words.numbers or (part.exact and has("key_column", label(part.column)))

    def _asked_about(self) -> str | None:
        """The column of "which supplier" or "who"."""
        for mark in self.of_kind("which"):
            thing = self.after(mark, "column", "title")
            if thing and self.adjoin(mark, thing) and self.heading(thing) in self.words.texts:
                return self.heading(thing)
        if self.of_kind("who"):
            filtered = {part.column for part in self.of_kind("value")}
            people = [n for n in self.words.texts if has("person_column", label(n)) and n not in filtered]
            named = [part.column for part in self.of_kind("column") if part.column in people]
            if not people:
                raise Unanswered
            return (named or people)[0]
        return None

    def _multiplied(self, query: TableQuery) -> TableQuery:
        """Prices of single units add up to nothing, unless they are what the question names."""
        quantity = next((name for name in self.words.numbers if is_quantity(name)), None)
        if query.operation != "sum" or not quantity or not has("price_column", label(query.column or "")):
            return query
        outright = any(part.column == query.column and part.exact for part in self.of_kind("column"))
        return query if outright else replace(query, times=quantity)

    def _filters(self, measure: str | None) -> tuple[OneOf | Threshold, ...]:
        tests: list[OneOf] = []
        values = self.of_kind("value")
        excepted = [
            self.after(mark, "value", skipping=("column", "title", "dealing"))
            for mark in self.of_kind("except")
        ]
        if None in excepted:
            raise Unanswered
        for at, part in enumerate(values):
            between = self.question.typed[values[at - 1].end : part.start] if at else ""
            negated = part in excepted or bool(self.after(part, "excepted"))
            same = at and values[at - 1].column == part.column and part not in excepted
            if same and (has("table_and", between) or not set(part.values) & set(tests[-1].values)):
                if not has("table_and", between):
                    raise Unanswered
                tests[-1] = OneOf(part.column, tests[-1].values + part.values, tests[-1].negated or negated)
            else:
                tests.append(OneOf(part.column, part.values, negated))
        thresholds = [
            Threshold(self.bounded(part) or measure or self.measure(), part.relation, part.number)
            for part in self.of_kind("threshold")
            if part.relation
        ]
        return (*tests, *self._own_rows(), *thresholds)

    def _own_rows(self) -> list[OneOf]:
        """ "My" picks the user's rows if the table has any. Otherwise the whole table is taken to be theirs."""
        name = self.question.records.workspace.profile.name
        if not name or not self.of_kind("mine"):
            return []
        found = (
            part for written in (name, name.split()[0]) for part in self.words.meanings(form(written), 0, 0)
        )
        own = [OneOf(part.column, part.values) for part in found if part.kind == "value" and part.exact]
        if not own and any(has("my_own", self.text(part)) for part in self.of_kind("mine")):
            raise Unanswered
        return own[:1]

    def _periods(self, direction: Literal["past", "future"]) -> tuple[DateSpan, ...]:
        periods = []
        for said in (part.time for part in self.of_kind("time")):
            if not said or not said.options or said.kind == "recurrence" or said.stated & {"clock", "part"}:
                raise Unanswered
            interval = said.prefer(direction)
            periods.append(_days(interval.start, interval.end))
        if any(one.overlaps(other) for at, one in enumerate(periods) for other in periods[:at]):
            # "Since March but before May" narrows, where "March and May" widens.
            since = max((period.since for period in periods if period.since), default=None)
            return (DateSpan(since, min((period.until for period in periods if period.until), default=None)),)
        return tuple(periods)

    def _check(self, query: TableQuery) -> None:
        """Every column that the question names must have a part in the query."""
        used = {query.column, query.group, query.times, query.date_column, *(t.column for t in query.filters)}
        if query.operation in ("largest", "smallest"):
            used |= set(self.words.texts)  # the reply shows the whole row
        for part in self.of_kind("column"):
            also = form(self.text(part)) in self.words.title or self._is_general(part)
            if part.column not in used and not also and query.column not in self.numbers_in(part):
                raise Unanswered
        averaged = query.operation in ("mean", "median")
        if (
            averaged
            and len(self.of_kind("sum", "mean", "median")) > 1
            and has("table_and", self.question.typed)
        ):
            raise Unanswered  # it asks for two figures

    def _is_general(self, part: QuestionPart) -> bool:
        return any(has(f"table_{name}", self.text(part)) for name in ("row", "filler"))


def _days(since: datetime | None, until: datetime | None) -> DateSpan:
    """The days that a stretch of time touches."""
    partial = until is not None and (until.time() != time() or until == since)
    return DateSpan(
        since.date() if since else None, until.date() + timedelta(days=partial) if until else None
    )
