"""A wanted figure whose words all have a place in one table, and the rows that it is about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import time, timedelta
from typing import Literal

from cogloop.office.answers.cues import cue, has, plain, without
from cogloop.office.answers.records import Records
from cogloop.office.answers.tables.places import TablePart, TableWords, first_meaning, parts_in, synonyms
from cogloop.office.answers.tables.wanted import Role, Unanswered, WantedFigure
from cogloop.office.answers.words import form, key
from cogloop.text.tables.dates import DateSpan
from cogloop.text.tables.tally import GRAINS, OneOf
from cogloop.text.times import Interval


class TableFit:
    """Raises `Unanswered` if some word has no place."""

    def __init__(self, records: Records, wanted: WantedFigure, words: TableWords) -> None:
        self._records, self.wanted, self.words = records, wanted, words
        self._placed = [(role, self._place(role, phrase)) for role, phrase in wanted.phrases]
        self.times = [part.time for part in self.parts("time") if part.time]
        for said in wanted.periods:
            name = without(said.text, "table_lead_in").strip()
            # Where rows have dates it is a period, unless the table's name begins with it: "the spring fair".
            begins = any(words.title.startswith(key(f"{name} {part.text}")) for part in self.parts("title"))
            forms = (
                [form(name), form(name[:3]), *synonyms(records, name)] if begins or not words.dates else []
            )
            if part := first_meaning(words, forms):  # "Q2" may be in its name, and "March" a heading
                self._placed.append(("of", [replace(part, text=name)]))
            else:
                self.times.append(said)
        headings = [key(part.column) for part in self.parts("column", "value")]
        if not all(any(form(part.text) in heading for heading in headings) for part in self.parts("unknown")):
            raise Unanswered

    def parts(self, *kinds: str) -> list[TablePart]:
        return [part for _, parts in self._placed for part in parts if part.kind in kinds]

    def role(self, *roles: Role) -> list[TablePart]:
        return [part for role, parts in self._placed if role in roles for part in parts]

    @property
    def names_the_table(self) -> bool:
        general = self.parts("money", "dealing", "row")
        others = (written for part in general for written in synonyms(self._records, part.text))
        return bool(self.parts("title")) or any(written in self.words.title for written in others)

    @property
    def closeness(self) -> int:
        """How much of what was said is the table's own words."""
        own = self.parts("column", "value", "title")
        return sum(len(part.text) * (1 + part.exact) for part in own) + self.names_the_table

    def periods(self, direction: Literal["past", "future"]) -> tuple[DateSpan, ...]:
        if any(not t.options or t.kind == "recurrence" or t.stated & {"clock", "part"} for t in self.times):
            raise Unanswered
        periods = [_days(said.prefer(direction)) for said in self.times]
        if any(one.overlaps(other) for at, one in enumerate(periods) for other in periods[:at]):
            # "Since March but before May" narrows, where "March and May" widens.
            since = max((period.since for period in periods if period.since), default=None)
            return (DateSpan(since, min((period.until for period in periods if period.until), default=None)),)
        return tuple(periods)

    def filters(self) -> Iterator[OneOf]:
        excepted = [parts for _, parts in self._placed if _is_excepted(parts)]
        kept = [part for _, parts in self._placed if parts not in excepted for part in parts]
        yield from dict.fromkeys(self._tests(kept))
        for parts in excepted:
            if not (tests := self._tests(parts)) or any(part.kind == "time" for part in parts):
                raise Unanswered
            yield from (replace(test, negated=True) for test in tests)
        yield from self._own_rows()

    def followed_by(self, new: "TableFit") -> WantedFigure:
        """This figure again, with what a follow-up such as "and for March?" or "the average?" changes."""
        old, changes = self.wanted, new.wanted
        columns = {part.column for part in new.parts("value")}
        columns.update(
            self.words.figures if any(p.column in self.words.figures for p in new.parts("column")) else ()
        )
        reworked = bool(changes.work or changes.has("counted"))
        roles: dict[Role, Role] = {"counted": "of", "ranked": "of"} if reworked else {}
        if changes.extreme and not old.extreme:
            roles["by"] = "ranked"  # after a figure for each group, "the lowest?" is one of those
        kept: list[tuple[Role, str]] = []
        for role, parts in self._placed:
            rest = [p.text for p in parts if p.column not in columns and not (new.times and p.kind == "time")]
            if rest and not (role in ("by", "ranked") and changes.has("by", "ranked")):
                kept.append((roles.get(role, role), " ".join(rest)))
        return WantedFigure(
            (*kept, *changes.phrases),
            changes.work if reworked else old.work,
            changes.extreme or (None if reworked else old.extreme),
            changes.top if reworked or changes.top > 1 else old.top,
            changes.bounds or old.bounds,
            changes.periods if new.times else tuple(said for said in old.periods if said in self.times),
        )

    def _place(self, role: Role, phrase: str) -> list[TablePart]:
        grain = next((name for name in GRAINS if cue(f"table_{name}").fullmatch(plain(phrase))), None)
        if grain and (self.words.dates or not any(self.words.meanings(form(phrase)))):
            return [TablePart(grain, text=phrase)]
        parts = parts_in(self._records, phrase, self.words)
        if role == "remarks" and not any(map(_picks_rows, parts)):
            return []
        if role == "by" and self.wanted.work == "mean":  # in "the average per shift", each row is one
            return [part for part in parts if part.kind != "unknown" or not has("table_occasion", part.text)]
        if role == "excluding" and not has("table_except", phrase):
            parts.append(TablePart("except", text="except"))
        if not parts and role == "counted":
            raise Unanswered
        return parts if role == "by" else [self._as_flag(part) for part in parts]

    def _as_flag(self, part: TablePart) -> TablePart:
        """A column of yes and no, such as "Paid", stands for its yeses."""
        if part.kind != "column" or part.column not in self.words.texts:
            return part
        cells = set(self.words.table.cells(part.column)) - {""}
        if not all(has("yes_cell", cell) or has("no_cell", cell) for cell in cells):
            return part
        return replace(part, kind="value", values=tuple(sorted(c for c in cells if has("yes_cell", c))))

    def _tests(self, parts: Sequence[TablePart]) -> list[OneOf]:
        """Two cells of one column are alternatives. Two words that some cell has both of narrow each other."""
        tests: list[OneOf] = []
        for part in (self._settled(part) for part in parts if part.kind == "value"):
            last = tests[-1] if tests and tests[-1].column == part.column else None
            if last is None or set(part.values) & set(last.values):
                tests.append(OneOf(part.column, part.values))
            elif part.exact or has("table_and", self.wanted.words):
                tests[-1] = OneOf(part.column, last.values + part.values)
            else:
                raise Unanswered
        return tests

    def _settled(self, part: TablePart) -> TablePart:
        """A value that stands whole in two columns, as in From and To, needs its column named."""
        alike = (other for other in self.words.meanings(form(part.text)) if other.exact == part.exact)
        rivals = {other.column: other for other in alike if other.kind == "value"}
        named = [rivals[other.column] for other in self.parts("column") if other.column in rivals]
        if len(named) != 1 and len(rivals) > 1 and part.exact:
            raise Unanswered
        return named[0] if len(named) == 1 else part

    def _own_rows(self) -> list[OneOf]:
        """ "My" picks the user's rows if the table has any. Otherwise the whole table is taken to be theirs."""
        name = self._records.workspace.profile.name
        if not name or not self.parts("mine"):
            return []
        found = (part for written in (name, name.split()[0]) for part in self.words.meanings(form(written)))
        own = [OneOf(part.column, part.values) for part in found if part.kind == "value" and part.exact]
        if not own and any(has("my_own", part.text) for part in self.parts("mine")):
            raise Unanswered
        return own[:1]


def _picks_rows(part: TablePart) -> bool:
    """A cell or some days. A remark that has one counts with all its words."""
    return "part" not in part.time.stated if part.time else part.kind == "value" and part.exact


def _is_excepted(parts: Sequence[TablePart]) -> bool:
    """In "paid orders without a receipt", only some of the cells would be."""
    kinds = [part.kind for part in parts if part.kind in ("except", "value")]
    if "except" in kinds[1:-1] and kinds[0] != "except":
        raise Unanswered
    return "except" in kinds


def _days(interval: Interval) -> DateSpan:
    """The days that a stretch of time touches."""
    since, until = interval.start, interval.end
    partial = until is not None and (until.time() != time() or until == since)
    return DateSpan(
        since.date() if since else None, until.date() + timedelta(days=partial) if until else None
    )
