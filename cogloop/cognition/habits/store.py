"""Habits and lessons, as they are kept."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from cogloop.cognition.habits.wording import Blank, Wording, anchor
from cogloop.errors import InputError
from cogloop.language.request_values import RequestValues
from cogloop.memory.procedural import Estimate
from cogloop.skills import plan as p
from cogloop.skills.notation import show
from cogloop.store import codec
from cogloop.store.database import Database
from cogloop.text.display import Table, Tabular

TAUGHT = ("demonstration", "correction")
ORIGINS = ("model", "search", *TAUGHT)
TOGETHER_SECONDS = 300.0
LESSONS_KEPT = 1000


@dataclass(frozen=True)
class Habit:
    """A plan with blanks, and the ways of asking for it. `origin` is model, search, demonstration or correction."""

    id: int
    plan: p.Plan
    origin: str
    estimate: Estimate
    retired: bool
    wordings: tuple[Wording, ...]
    goes_with: tuple[int, ...]

    def summary(self) -> dict[str, Any]:
        shown = p.rewrite(self.plan, lambda node: p.Ref(node.slot) if isinstance(node, Blank) else node)
        return {
            "id": self.id,
            "wordings": [str(wording) for wording in self.wordings],
            "plan": show(shown),
            "origin": self.origin,
            "success": round(self.estimate.mean, 3),
            "evidence": int(sum(self.estimate)),
            "retired": self.retired,
            "goes_with": list(self.goes_with),
        }


@dataclass(frozen=True)
class Case:
    """A request that was met before, and its plan as a model would write it."""

    request: str
    solution: str


@dataclass(frozen=True)
class Lesson:
    """A plan that went wrong. A `firm` one, which the user called wrong, is not tried for that wording again."""

    case: Case
    plan: p.Plan
    reason: str
    firm: bool


class Habits(Tabular):
    def __init__(self, database: Database) -> None:
        self._database = database

    def __iter__(self) -> Iterator[Habit]:
        return iter(self._select("id IN (SELECT habit FROM wordings) ORDER BY id"))

    def __len__(self) -> int:
        return int(self._database.query("SELECT count(DISTINCT habit) FROM wordings")[0][0])

    def __getitem__(self, number: int) -> Habit:
        for habit in self._select("id = ?", str(number)):
            return habit
        raise InputError(f"There is no habit {number}.")

    def exist(self) -> bool:
        return bool(self._database.query("SELECT 1 FROM wordings LIMIT 1"))

    def table(self) -> Table:
        return Table([habit.summary() for habit in self], "habits")

    def delete(self, number: int) -> None:
        self._database.query("DELETE FROM habits WHERE id = ?", [self[number].id])

    def export(self) -> Iterator[dict[str, Any]]:
        """Plain JSON that `import_records` reads. It holds the request that each wording was learned from."""
        for habit in self:
            rows = self._database.query(
                "SELECT wording, request, solution FROM wordings WHERE habit = ?", [habit.id]
            )
            cases = [{"wording": json.loads(w), "request": r, "solution": s} for w, r, s in rows]
            stored = {"plan": codec.encode(habit.plan), "estimate": list(habit.estimate), "cases": cases}
            yield {**habit.summary(), "stored": stored}

    def import_records(self, records: Iterable[Any]) -> int:
        """Add the habits that are not here yet: all of them or, if one is damaged, none."""
        before = len(self)
        with self._database.transaction():
            for number, record in enumerate(records, 1):
                try:
                    self._import(record)
                except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
                    raise InputError(
                        f"Record {number} is not a habit as `cogloop habits export` writes it."
                    ) from None
        return len(self) - before

    def _import(self, record: Any) -> None:
        if record["origin"] not in ORIGINS:
            raise ValueError
        plan, made = codec.decode(record["stored"]["plan"]), None
        blanks = {node.slot for node in p.walk(plan) if isinstance(node, Blank)}
        for case in record["stored"]["cases"]:
            wording = codec.decode(case["wording"])
            if not (
                isinstance(plan, p.Plan) and blanks <= wording.slots.keys() and wording.anchor is not None
            ):
                raise ValueError
            if not self._holder(wording, plan, retired=record["retired"]):
                made = made or self._insert(plan, record["origin"], *map(int, record["stored"]["estimate"]))
                self._word(made, wording, Case(str(case["request"]), str(case["solution"])))
        if made:
            self._database.query(
                "UPDATE habits SET retired = ? WHERE id = ?", [bool(record["retired"]), made]
            )
            self[made].summary()

    def add(self, wording: Wording, plan: p.Plan, case: Case, origin: str) -> Habit:
        with self._database.transaction():
            if not (number := self._holder(wording, plan)):
                number = self._insert(plan, origin, 1, 0)
                self._word(number, wording, case)
            elif origin in TAUGHT:
                self._database.query("UPDATE habits SET origin = ? WHERE id = ?", [origin, number])
            self.pardon(wording, plan)
            return self[number]

    def matching(self, request: RequestValues) -> Iterator[tuple[Habit, Wording, p.Plan]]:
        """The live habits that are asked for in this way, each with its plan for this request."""
        for number, wording, plan in self._worded(
            "SELECT habit, wording, plan FROM wordings JOIN habits ON id = habit WHERE NOT retired AND",
            request,
        ):
            yield self[number], wording, plan

    def observe(self, number: int, success: bool, at: float) -> None:
        """A habit is retired when it has failed as often as it has worked, but never for one failure."""
        with self._database.transaction() as connection:
            connection.execute(
                "UPDATE habits SET successes = successes + :good, failures = failures + 1 - :good,"
                " streak = (streak + 1) * (1 - :good),"
                " retired = retired OR (NOT :good AND (streak >= 2 OR failures >= max(1, successes - 1)))"
                " WHERE id = :id",
                {"good": success, "id": number},
            )
            if success:
                connection.execute(
                    "INSERT INTO habit_uses SELECT id, ? FROM habits WHERE id = ?", [at, number]
                )

    def retire(self, habit: Habit, wording: Wording) -> None:
        """Of a habit with several wordings, only the one that was misread goes."""
        if len(habit.wordings) > 1:
            sql, values = (
                "DELETE FROM wordings WHERE habit = ? AND wording = ?",
                [habit.id, codec.dumps(wording)],
            )
        else:
            sql, values = "UPDATE habits SET retired = 1, failures = failures + 1 WHERE id = ?", [habit.id]
        self._database.query(sql, values)

    def cases(self) -> list[Case]:
        rows = self._database.query(
            "SELECT request, solution FROM wordings JOIN habits ON id = habit WHERE NOT retired AND solution != ''"
        )
        return [Case(*row) for row in rows]

    def add_lesson(self, wording: Wording, lesson: Lesson) -> None:
        row = [codec.dumps(wording), codec.dumps(lesson.plan), wording.anchor, *vars(lesson.case).values()]
        with self._database.transaction() as connection:
            connection.execute(
                "INSERT INTO lessons (wording, plan, anchor, request, solution, reason, firm)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET reason = excluded.reason, firm = firm OR excluded.firm",
                [*row, lesson.reason, lesson.firm],
            )
            connection.execute(
                "DELETE FROM lessons WHERE id <= (SELECT max(id) FROM lessons) - ?", [LESSONS_KEPT]
            )

    def lessons(self, request: RequestValues | None = None) -> list[Lesson]:
        """All of them or, with a request, those for its wording, each with its plan for that request."""
        plans = (
            {n: plan for n, _, plan in self._worded("SELECT id, wording, plan FROM lessons WHERE", request)}
            if request
            else {}
        )
        return [
            Lesson(Case(said, solution), plans.get(number) or codec.loads(plan), reason, bool(firm))
            for number, said, solution, plan, reason, firm in self._database.query(
                "SELECT id, request, solution, plan, reason, firm FROM lessons"
                " WHERE ? OR id IN (SELECT value FROM json_each(?)) ORDER BY id",
                [request is None, json.dumps(list(plans))],
            )
        ]

    def pardon(self, wording: Wording, plan: p.Plan) -> None:
        self._database.query(
            "DELETE FROM lessons WHERE wording = ? AND plan = ?", [codec.dumps(wording), codec.dumps(plan)]
        )

    def clear_lessons(self) -> int:
        return len(self._database.query("DELETE FROM lessons RETURNING id"))

    def sleep(self, dry_run: bool = False) -> list[str]:
        """Merge the habits that have one plan, and count which were used one after the other."""
        with self._database.transaction() as connection:
            connection.execute("SAVEPOINT sleep")
            connection.execute("DELETE FROM habits WHERE id NOT IN (SELECT habit FROM wordings)")
            changes = [*self._merge(), *self._pair()]
            if dry_run:
                connection.execute("ROLLBACK TO sleep")
            connection.execute("RELEASE sleep")
        return changes

    def _merge(self) -> Iterator[str]:
        # What the user taught outranks the grammar and what a model found does not, so they stay apart.
        for kept, successes, failures, members in self._database.query(
            "SELECT min(id), sum(successes), sum(failures), json_group_array(id) FROM habits WHERE NOT retired"
            " GROUP BY plan, origin IN ('model', 'search') HAVING count(*) > 1"
        ):
            for merged in sorted(set(json.loads(members)) - {kept}):
                for table in ("wordings", "habit_uses"):
                    self._database.query(f"UPDATE {table} SET habit = ? WHERE habit = ?", [kept, merged])
                for first, second, times in self._database.query(
                    "SELECT * FROM habit_pairs WHERE ? IN (first, second)", [merged]
                ):
                    self._count_pair(kept, first + second - merged, times)
                self._database.query("DELETE FROM habits WHERE id = ?", [merged])
                yield f"merged habit {merged} into habit {kept}"
            self._database.query(
                "UPDATE habits SET successes = ?, failures = ? WHERE id = ?", [successes, failures, kept]
            )

    def _pair(self) -> Iterator[str]:
        uses = self._database.query("SELECT habit, at FROM habit_uses ORDER BY at, rowid")
        pairs = Counter(
            (min(one, other), max(one, other))
            for (one, then), (other, now) in pairwise(uses)
            if one != other and now - then <= TOGETHER_SECONDS
        )
        self._database.query("DELETE FROM habit_uses")
        for (first, second), times in pairs.items():
            if self._count_pair(first, second, times) > 1:
                yield f"habits {first} and {second} go together"

    def _count_pair(self, one: int, other: int, times: int) -> int:
        if one == other:
            return 0
        ((total,),) = self._database.query(
            "INSERT INTO habit_pairs VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET times = times + excluded.times"
            " RETURNING times",
            [min(one, other), max(one, other), times],
        )
        return int(total)

    def _worded(self, select: str, request: RequestValues) -> Iterator[tuple[int, Wording, p.Plan]]:
        anchors = json.dumps(
            [anchor(key or f'"{token.key}"') for key, token in zip(request.keys, request.tokens, strict=True)]
        )
        for number, stored, plan in self._database.query(
            f"{select} anchor IN (SELECT value FROM json_each(?))", [anchors]
        ):
            wording = codec.loads(stored)
            if (filled := wording.fill(codec.loads(plan), request)) is not None:
                yield number, wording, filled

    def _holder(self, wording: Wording, plan: p.Plan, retired: bool = False) -> int | None:
        rows = self._database.query(
            "SELECT id FROM habits JOIN wordings ON id = habit WHERE wording = ? AND plan = ? AND retired <= ?",
            [codec.dumps(wording), codec.dumps(plan), bool(retired)],
        )
        return rows[0][0] if rows else None

    def _insert(self, plan: p.Plan, origin: str, successes: int, failures: int) -> int:
        ((number,),) = self._database.query(
            "INSERT INTO habits (plan, origin, successes, failures) VALUES (?, ?, ?, ?) RETURNING id",
            [codec.dumps(plan), origin, max(0, successes), max(0, failures)],
        )
        return int(number)

    def _word(self, number: int, wording: Wording, case: Case) -> None:
        self._database.query(
            "INSERT INTO wordings VALUES (?, ?, ?, ?, ?)",
            [number, codec.dumps(wording), wording.anchor, case.request, case.solution],
        )

    def _select(self, where: str, *values: Any) -> list[Habit]:
        query, habits = self._database.query, []
        for number, plan, origin, successes, failures, retired in query(
            f"SELECT id, plan, origin, successes, failures, retired FROM habits WHERE {where}", values
        ):
            wordings = tuple(
                codec.loads(w) for (w,) in query("SELECT wording FROM wordings WHERE habit = ?", [number])
            )
            partners = query(
                "SELECT first + second - :id FROM habit_pairs WHERE :id IN (first, second) AND times > 1"
                " ORDER BY times DESC LIMIT 3",
                {"id": number},
            )
            estimate = Estimate(successes, failures)
            habits.append(
                Habit(
                    number,
                    codec.loads(plan),
                    origin,
                    estimate,
                    bool(retired),
                    wordings,
                    tuple(n for (n,) in partners),
                )
            )
        return habits
