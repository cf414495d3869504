"""From a wanted figure to a query of one table. Where the table leaves the meaning open, there is no query."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import Literal, get_args

from cogloop.office.answers.cues import cue, has, plain, without
from cogloop.office.answers.records import Records
from cogloop.office.answers.tables.places import TablePart, TableWords, first_meaning, parts_in, synonyms
from cogloop.office.answers.tables.wanted import Role, WantedFigure
from cogloop.office.answers.words import form, key
from cogloop.text.tables.dates import DateSpan
from cogloop.text.tables.table import label
from cogloop.text.tables.tally import Grain, OneOf, TableQuery, Threshold, is_quantity


class Unanswered(Exception):
    """The figure is not one that this table has."""


class TableFit:
    """The words of a wanted figure, each placed in one table. Raises `Unanswered` if one has no place."""

    def __init__(self, records: Records, wanted: WantedFigure, words: TableWords) -> None:
        self._records, self._wanted, self._words = records, wanted, words
        self._every: Grain | None = None
        self._times = list(wanted.periods)
        self._roles = {
            role: [part for phrase in phrases for part in self._placed(role, phrase)]
            for role, phrases in wanted.phrases.items()
        }
        for said in () if words.dates else wanted.periods:  # "Q2" may be in its name, and "March" a heading
            name = without(said.text, "table_lead_in").strip()
            if part := first_meaning(words, [form(name), form(name[:3]), *synonyms(records, name)]):
                self._roles["of"].append(replace(part, text=name))
                self._times.remove(said)
        self._times += [part.time for part in self._parts("time") if part.time]

    @property
    def names_the_table(self) -> bool:
        general = self._parts("money", "dealing", "row")
        others = (written for part in general for written in synonyms(self._records, part.text))
        return bool(self._parts("title")) or any(written in self._words.title for written in others)

    @property
    def closeness(self) -> int:
        """How much of what was said is the table's own words."""
        own = self._parts("column", "value", "title")
        return sum(len(part.text) * (1 + part.exact) for part in own) + self.names_the_table

    def query(self) -> TableQuery:
        query = TableQuery("sum", group=self._group("by"), every=self._every)
        query = self._extreme(query) if self._wanted.extreme else self._figure(query)
        dated = next(
            (part.column for part in self._parts("column") if part.column in self._words.dates), None
        )
        query = replace(
            query, filters=(*self._filters(query),), periods=self.periods("past"), date_column=dated
        )
        used = {query.column, query.group, query.times, dated, *(test.column for test in query.filters)}
        if query.operation in ("largest", "smallest"):
            used |= set(self._words.texts)  # the reply shows the whole row
        for part in self._parts("column"):
            also = form(part.text) in self._words.title or has("table_row", part.text)
            if part.column not in used and not also and query.column not in self._numbers_in(part):
                raise Unanswered
        return query

    def periods(self, direction: Literal["past", "future"]) -> tuple[DateSpan, ...]:
        if any(not t.options or t.kind == "recurrence" or t.stated & {"clock", "part"} for t in self._times):
            raise Unanswered
        periods = [_days(said.prefer(direction).start, said.prefer(direction).end) for said in self._times]
        if any(one.overlaps(other) for at, one in enumerate(periods) for other in periods[:at]):
            # "Since March but before May" narrows, where "March and May" widens.
            since = max((period.since for period in periods if period.since), default=None)
            return (DateSpan(since, min((period.until for period in periods if period.until), default=None)),)
        return tuple(periods)

    def _placed(self, role: Role, phrase: str) -> list[TablePart]:
        grain = _grain(phrase) if role in ("by", "ranked") else None
        if grain and (self._words.dates or not any(self._words.meanings(form(phrase)))):
            self._every = grain
            return []
        parts = parts_in(
            self._records, without(phrase, "table_except") if role == "excluding" else phrase, self._words
        )
        if parts is None or (not parts and role != "of"):
            raise Unanswered
        return parts if role == "by" else [self._as_flag(part) for part in parts]

    def _as_flag(self, part: TablePart) -> TablePart:
        """A column of yes and no, such as "Paid", stands for its yeses."""
        if part.kind != "column" or part.column not in self._words.texts:
            return part
        cells = set(self._words.table.cells(part.column)) - {""}
        if not all(has("yes_cell", cell) or has("no_cell", cell) for cell in cells):
            return part
        return replace(part, kind="value", values=tuple(sorted(c for c in cells if has("yes_cell", c))))

    def _parts(self, *kinds: str) -> list[TablePart]:
        return [part for parts in self._roles.values() for part in parts if part.kind in kinds]

    def _group(self, role: Role) -> str | None:
        """The one column in a role that rows can be grouped by. "By" may also bring a cell or a column of figures."""
        words, parts = self._words, self._roles[role]
        columns = [
            part.column for part in parts if part.kind == "column" and part.column not in words.figures
        ]
        if not columns and any(part.kind == "person" for part in parts):
            taken = {part.column for part in self._parts("value")}
            people = [n for n in words.texts if has("person_column", label(n)) and n not in taken]
            columns = [part.column for part in self._parts("column") if part.column in people] or people[:1]
            if not columns:
                raise Unanswered
        if len(set(columns)) > 1:
            raise Unanswered
        return next(iter(columns), None)

    def _figure(self, query: TableQuery) -> TableQuery:
        wanted, grouped = self._wanted, bool(query.group or query.every)
        if wanted.top > 1 or (self._roles["ranked"] and not wanted.bounds):
            raise Unanswered
        if counted := self._counted(query):
            if wanted.work in ("mean", "median"):
                raise Unanswered  # "the average number of orders" is a mean of counts
            return counted
        if wanted.bounds and not (wanted.work or grouped or self._roles["counted"] or self._is_dealt):
            return replace(query, operation="count")  # its reply lists the rows
        column = self._measure()
        is_rate = has("rate_column", column)
        if wanted.work in ("mean", "median"):
            if query.every and not is_rate:
                raise Unanswered  # "the average per month" may be a mean of sums
            return replace(query, operation=wanted.work, column=column)
        # Without one of these, "how much is the kettle?" asks for a cell, not a sum.
        sliced = grouped or (self._times and self._named_figures()) or self._is_dealt
        if not wanted.work and (is_rate or not sliced):
            raise Unanswered
        return self._multiplied(replace(query, column=column))

    @property
    def _is_dealt(self) -> bool:
        """Whether something is said to have gone in or out, as in "how much did we spend on ink?"."""
        return bool(self._parts("dealing", "mine")) and not self._roles["ranked"]

    def _counted(self, query: TableQuery) -> TableQuery | None:
        """A count of rows, of different values, or of pieces. None if a column of figures is meant, or nothing is."""
        said = self._roles["counted"]
        if not said or any(part.kind == "money" or self._numbers_in(part) for part in said):
            return None
        # After a bare measure word, as in Chinese, the things have been named before.
        earlier = [
            part for part in self._roles["of"] if part.column != query.group and part.kind != "dealing"
        ]
        things = [part for part in said if part.kind not in ("sort", "piece")] or earlier[-1:] or said
        thing, kinds = things[-1], {part.kind for part in said}
        if thing.kind == "person":
            return replace(query, operation="distinct", column=self._group("counted"))
        if (
            thing.kind == "column"
            and thing.column not in self._words.figures
            and not has("table_row", thing.text)
        ):
            return replace(query, operation="distinct", column=thing.column)
        quantity = next(filter(is_quantity, self._words.figures), None)
        if quantity and ("piece" in kinds or (thing.kind == "value" and "sort" not in kinds)):
            return replace(query, column=quantity)
        if thing.kind == "value" and not thing.exact and not self._parts("title", "row"):
            raise Unanswered  # some rows mention the word, which does not make them such things
        return replace(query, operation="count")

    def _extreme(self, query: TableQuery) -> TableQuery:
        """The largest row, or the group with the largest sum, mean or count."""
        wanted, rivals = self._wanted, self._group("ranked")
        side: Literal["largest", "smallest"] = (
            "largest" if wanted.extreme in ("largest", "most") else "smallest"
        )
        query = replace(query, top=wanted.top)
        ranks_times = query.every and not any(map(_grain, wanted.phrases["by"]))
        if query.group or (query.every and not ranks_times):
            if rivals:
                raise Unanswered
            return replace(query, operation=side, column=self._measure())
        # "The biggest client" is a sum, where "which client had the biggest fee" is one row.
        of_rows = any(part.column != rivals and part.kind != "person" for part in self._roles["ranked"])
        single = wanted.extreme == side and of_rows and not wanted.work
        if (rivals or ranks_times) and not single:
            query = replace(query, group=rivals, keep=side)
            if counted := self._counted(query):
                return counted
            column = self._measure()
            if wanted.work in ("mean", "median"):
                return replace(query, operation=wanted.work, column=column)
            if not has("rate_column", column) and (ranks_times or self._words.repeats(str(rivals))):
                return self._multiplied(replace(query, column=column))
        if wanted.work in ("mean", "median"):
            raise Unanswered
        return replace(query, operation=side, column=self._measure(), group=None, every=None, keep=None)

    def _measure(self) -> str:
        """The column of figures that is named, or else the only one that can be meant."""
        words, named = self._words, self._named_figures()
        if len(named) > 1:  # "the total cost of orders with a quantity over 5"
            named = [name for name in named if name != self._bounded()] or named
        if not named:
            priced = self._parts("money") or has("table_priced", self._wanted.words)
            fitting = [name for name in words.figures if not (priced and words.is_no_money(name))]
            money = list(filter(words.is_money, words.figures))
            named = [name for name in money if not has("price_column", label(name))] or money or fitting
            totals = [name for name in named if has("total_column", label(name))]
            named = totals if len(totals) == 1 else named
        if len(named) != 1 or words.table.columns.count(named[0]) > 1:
            raise Unanswered
        return named[0]

    def _named_figures(self) -> list[str]:
        """The columns of figures that are named best."""
        exact = [part for part in self._parts("column", "title") if part.exact]
        for parts in (exact, self._parts("column", "money", "dealing")):
            if named := [name for part in parts for name in self._numbers_in(part)]:
                return list(dict.fromkeys(named))
        return []

    def _numbers_in(self, part: TablePart) -> list[str]:
        """The columns of figures that a part names, as "hours" does in the title "Shift hours"."""
        figures = self._words.figures
        own = [part.column] if part.kind == "column" and part.column in figures else []
        if part.kind in ("value", "row") or (part.kind == "column" and part.exact):
            return own
        return [n for n in figures if n and (form(n) in key(part.text) or form(part.text) in key(n))] or own

    def _bounded(self) -> str | None:
        return next((name for part in self._roles["bounded"] for name in self._numbers_in(part)), None)

    def _multiplied(self, query: TableQuery) -> TableQuery:
        """Prices of single units add up to nothing, unless they are what is named."""
        quantity = next(filter(is_quantity, self._words.figures), None)
        outright = any(part.column == query.column and part.exact for part in self._parts("column"))
        is_price = has("price_column", label(query.column or ""))
        return replace(query, times=quantity) if is_price and not outright else query

    def _filters(self, query: TableQuery) -> Iterator[OneOf | Threshold]:
        kept = [part for role, parts in self._roles.items() if role != "excluding" for part in parts]
        yield from self._tests(kept)
        if left_out := self._roles["excluding"]:
            if not (tests := self._tests(left_out)) or any(part.kind == "time" for part in left_out):
                raise Unanswered
            yield from (replace(test, negated=True) for test in tests)
        yield from self._own_rows()
        for bound in self._wanted.bounds:
            measure = query.column if query.column in self._words.figures else None
            yield Threshold(self._bounded() or measure or self._measure(), bound.relation, bound.value)

    def _tests(self, parts: Sequence[TablePart]) -> list[OneOf]:
        """Two cells of one column are alternatives. Two words that some cell has both of narrow each other."""
        tests: list[OneOf] = []
        for part in (self._settled(part) for part in parts if part.kind == "value"):
            last = tests[-1] if tests and tests[-1].column == part.column else None
            if last is None or set(part.values) & set(last.values):
                tests.append(OneOf(part.column, part.values))
            elif part.exact or has("table_and", self._wanted.words):
                tests[-1] = OneOf(part.column, last.values + part.values)
            else:
                raise Unanswered
        return tests

    def _settled(self, part: TablePart) -> TablePart:
        """A value that stands whole in two columns, as in From and To, needs its column named."""
        alike = self._words.meanings(form(part.text))
        rivals = {
            other.column: other for other in alike if other.kind == "value" and other.exact == part.exact
        }
        named = [rivals[other.column] for other in self._parts("column") if other.column in rivals]
        if len(named) != 1 and len(rivals) > 1 and part.exact:
            raise Unanswered
        return named[0] if len(named) == 1 else part

    def _own_rows(self) -> list[OneOf]:
        """ "My" picks the user's rows if the table has any. Otherwise the whole table is taken to be theirs."""
        name = self._records.workspace.profile.name
        if not name or not self._parts("mine"):
            return []
        found = (part for written in (name, name.split()[0]) for part in self._words.meanings(form(written)))
        own = [OneOf(part.column, part.values) for part in found if part.kind == "value" and part.exact]
        if not own and any(has("my_own", part.text) for part in self._parts("mine")):
            raise Unanswered
        return own[:1]


def _grain(phrase: str) -> Grain | None:
    return next((name for name in get_args(Grain) if cue(f"table_{name}").fullmatch(plain(phrase))), None)


def _days(since: datetime | None, until: datetime | None) -> DateSpan:
    """The days that a stretch of time touches."""
    partial = until is not None and (until.time() != time() or until == since)
    return DateSpan(
        since.date() if since else None, until.date() + timedelta(days=partial) if until else None
    )
