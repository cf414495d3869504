"""Habits and lessons, as they are kept."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from cogloop.cognition.habits.wording import Blank, HabitWording, anchor
from cogloop.errors import InputError
from cogloop.language.request_values import RequestValues
from cogloop.memory.procedural import Estimate
from cogloop.skills import plan as p
from cogloop.skills.notation import show
from cogloop.store import codec
from cogloop.store.database import Database
from cogloop.store.tables.examples import ExampleRow
from cogloop.store.tables.habits import HabitRow, WordingRow
from cogloop.store.tables.lessons import LessonRow
from cogloop.text.display import RowTable, Tabular

TAUGHT = ("demonstration", "correction")
ORIGINS = ("model", "search", *TAUGHT)
TOGETHER_SECONDS = 300.0
LESSONS_KEPT = 1000
FAILURES_IN_A_ROW = 3
PARTNERS_SHOWN = 3


@dataclass(frozen=True)
class Habit:
    """A plan with blanks, and the ways of asking for it. `origin` is model, search, demonstration or correction."""

    id: int
    plan: p.Plan
    origin: str
    estimate: Estimate
    retired: bool
    wordings: tuple[HabitWording, ...]
    goes_with: tuple[int, ...]
    skills: str = ""
    has_standing: bool = True
    """False from a failure or a refusal until it next works."""

    def is_for(self, signature: str) -> bool:
        """Whether its skills are as they were. What the user taught outlasts a new description."""
        if self.origin in TAUGHT:
            return self.skills.partition(".")[0] in ("", signature.partition(".")[0])
        return self.skills in ("", signature)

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
        self._habits, self._lessons = database.habits, database.lessons

    def __iter__(self) -> Iterator[Habit]:
        return iter([habit for number in self._habits.numbers() if (habit := self._read(number))])

    def __len__(self) -> int:
        return len(self._habits.numbers())

    def __getitem__(self, number: int) -> Habit:
        if habit := self._read(number):
            return habit
        raise InputError(f"There is no habit {number}.")

    def exist(self) -> bool:
        return self._habits.exist()

    def table(self) -> RowTable:
        return RowTable([habit.summary() for habit in self], "habits")

    def delete(self, number: int) -> None:
        self._habits.delete(self[number].id)

    def export(self) -> Iterator[dict[str, Any]]:
        """Plain JSON that `import_records` reads. It holds the request that each wording was learned from."""
        for habit in self:
            rows = self._habits.wordings(habit.id)
            cases = [row._asdict() | {"wording": json.loads(row.wording)} for row in rows]
            stored = {"plan": codec.encode(habit.plan), "estimate": list(habit.estimate), "cases": cases}
            examples = [row._asdict() for row in self._database.examples.of_habit(habit.id)]
            stored |= {"skills": habit.skills, "examples": examples}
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
            retired, skills = bool(record["retired"]), str(record["stored"].get("skills", ""))
            if not self._holder(wording, plan, skills, retired):
                successes, failures = (max(0, int(count)) for count in record["stored"]["estimate"])
                row = HabitRow(codec.dumps(plan), record["origin"], successes, failures, retired, skills)
                made = made or self._habits.add(row)
                self._word(made, wording, Case(str(case["request"]), str(case["solution"])))
        if made:
            self[made].summary()
            for example in [] if record["retired"] else record["stored"].get("examples", []):
                self._database.examples.add(
                    ExampleRow(*(str(example[name]) for name in ExampleRow._fields)), made
                )

    def add(self, wording: HabitWording, plan: p.Plan, case: Case, origin: str, skills: str) -> Habit:
        with self._database.transaction():
            if not (number := self._holder(wording, plan, skills)):
                number = self._habits.add(
                    HabitRow(codec.dumps(plan), origin, 1, 0, retired=False, skills=skills)
                )
                self._word(number, wording, case)
            elif origin in TAUGHT:
                self._habits.set_origin(number, origin)
            self._habits.end_streak(number)
            self.pardon(wording, plan)
            return self[number]

    def matching(self, request: RequestValues) -> Iterator[tuple[Habit, HabitWording, p.Plan]]:
        """The live habits that are asked for in this way, each with its plan for this request.

        A plan that holds a value which can no longer be rebuilt is passed over.
        """
        for number, stored, plan in self._habits.anchored(_anchors(request)):
            wording = codec.loads(stored)
            filled = wording.fill(codec.loads(plan), request)
            if filled is not None and not codec.lost_type(filled):
                yield self[number], wording, filled

    def observe(self, number: int, success: bool, at: float) -> None:
        """A habit is retired when it has failed as often as it has worked, but never for one failure."""
        if success:
            self._habits.count_success(number, at)
            return
        with self._database.transaction():
            if not (habit := self._habits.get(number)):
                return
            failures, streak = habit.failures + 1, habit.streak + 1
            if streak >= FAILURES_IN_A_ROW or failures >= max(2, habit.successes):
                self._habits.retire(number)
            else:
                self._habits.count_failure(number)

    def retire(self, habit: Habit, wording: HabitWording) -> None:
        """Of a habit with several wordings, only the one that was misread goes."""
        if len(habit.wordings) <= 1:
            self._habits.retire(habit.id)
            return
        for row in self._habits.wordings(habit.id):
            if codec.loads(row.wording) == wording:
                self._habits.delete_wording(habit.id, row.wording)

    def was_learned_from(self, habit: Habit, case: Case) -> bool:
        return any(Case(row.request, row.solution) == case for row in self._habits.wordings(habit.id))

    def unpractised(self) -> list[tuple[int, str]]:
        """The habits of an earlier release that the reader has not learned from, each with its request."""
        return self._habits.without_examples()

    def cases(self) -> list[Case]:
        return [Case(*row) for row in self._habits.solved()]

    def add_lesson(self, wording: HabitWording, lesson: Lesson) -> None:
        about = (codec.dumps(wording), codec.dumps(lesson.plan), wording.anchor)
        row = LessonRow(*about, lesson.case.request, lesson.case.solution, lesson.reason, lesson.firm)
        self._lessons.add(row, LESSONS_KEPT)

    def lessons(self, request: RequestValues | None = None) -> list[Lesson]:
        """All of them or, with a request, those for its wording, each with its plan for that request."""
        lessons = []
        for row in self._lessons.find(None if request is None else _anchors(request)):
            plan = codec.loads(row.plan)
            if request is not None:
                plan = codec.loads(row.wording).fill(plan, request)
            if plan is not None:
                lessons.append(Lesson(Case(row.request, row.solution), plan, row.reason, row.firm))
        return lessons

    def ruled_out(self, request: RequestValues) -> list[p.Plan]:
        """The plans that the user has called wrong for this wording."""
        return [lesson.plan for lesson in self.lessons(request) if lesson.firm]

    def pardon(self, wording: HabitWording, plan: p.Plan) -> None:
        worded = codec.dumps(wording)
        for stored in self._lessons.plans(worded):
            if _is_stored_as(plan, stored):
                self._lessons.delete(worded, stored)

    def clear_lessons(self) -> int:
        return self._lessons.clear()

    def sleep(self, dry_run: bool = False) -> list[str]:
        """Merge the habits that have one plan, and count which were used one after the other."""
        with self._database.rehearsal() if dry_run else self._database.transaction():
            self._habits.delete_unworded()
            return [*self._merge(), *self._pair()]

    def _merge(self) -> Iterator[str]:
        oldest: dict[tuple[str, bool, str], int] = {}
        for number, plan, origin, skills in self._habits.live():
            # What the user taught outranks the grammar and what a model found does not, so they stay apart.
            kept = oldest.setdefault((plan, origin in TAUGHT, skills), number)
            if kept != number:
                self._habits.merge(number, kept)
                yield f"merged habit {number} into habit {kept}"

    def _pair(self) -> Iterator[str]:
        pairs = Counter(
            (min(one, other), max(one, other))
            for (one, then), (other, now) in pairwise(self._habits.take_uses())
            if one != other and now - then <= TOGETHER_SECONDS
        )
        for (first, second), times in pairs.items():
            if self._habits.count_pair(first, second, times) > 1:
                yield f"habits {first} and {second} go together"

    def _holder(
        self, wording: HabitWording, plan: p.Plan, skills: str, also_retired: bool = False
    ) -> int | None:
        """The number of the habit that has this wording and this plan."""
        worded = self._habits.worded(codec.dumps(wording), skills, also_retired)
        return next((number for number, stored in worded if _is_stored_as(plan, stored)), None)

    def _word(self, number: int, wording: HabitWording, case: Case) -> None:
        row = WordingRow(codec.dumps(wording), case.request, case.solution)
        self._habits.add_wording(number, wording.anchor, row)

    def _read(self, number: int) -> Habit | None:
        if not (row := self._habits.get(number)):
            return None
        wordings = tuple(codec.loads(worded.wording) for worded in self._habits.wordings(number))
        partners = tuple(partner for partner, times in self._habits.partners(number) if times > 1)
        plan, estimate = codec.loads(row.plan), Estimate(row.successes, row.failures)
        return Habit(
            int(number),
            plan,
            row.origin,
            estimate,
            row.retired,
            wordings,
            partners[:PARTNERS_SHOWN],
            row.skills,
            not row.streak,
        )


def _anchors(request: RequestValues) -> list[str]:
    return [anchor(key or f'"{token.key}"') for key, token in zip(request.keys, request.tokens, strict=True)]


def _is_stored_as(plan: p.Plan, stored: str) -> bool:
    """An earlier release may have written the same plan in another form."""
    return stored == codec.dumps(plan) or bool(codec.loads(stored) == plan)
