"""Habits: their plans, the wordings that ask for them, and which are used together."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from cogloop.store.connection import LISTED, Connection


class HabitRow(NamedTuple):
    plan: str
    origin: str
    successes: int
    failures: int
    retired: bool
    skills: str
    """A digest of its skills as they were when it was learned; empty if that is not known."""
    streak: int = 0
    """The failures since its last success."""


class WordingRow(NamedTuple):
    """A way of asking, with the request that it was learned from and that request's plan as a model writes it."""

    wording: str
    request: str
    solution: str


class HabitTable:
    """Plans and wordings are encoded text. A habit with no wording left is not listed or counted."""

    def __init__(self, connection: Connection) -> None:
        self._query = connection.query
        self._transaction = connection.transaction

    def numbers(self) -> list[int]:
        return [number for (number,) in self._query("SELECT DISTINCT habit FROM wordings ORDER BY habit")]

    def exist(self) -> bool:
        return bool(self._query("SELECT 1 FROM wordings LIMIT 1"))

    def get(self, number: int) -> HabitRow | None:
        sql = "SELECT plan, origin, successes, failures, retired, skills, streak FROM habits WHERE id = ?"
        for row in self._query(sql, [number]) if abs(number) < 2**63 else ():
            return HabitRow._make([*row[:4], bool(row[4]), *row[5:]])
        return None

    def add(self, habit: HabitRow) -> int:
        sql = f"INSERT INTO habits ({', '.join(HabitRow._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id"
        return int(self._query(sql, habit)[0][0])

    def delete(self, number: int) -> None:
        self._query("DELETE FROM habits WHERE id = ?", [number])

    def delete_unworded(self) -> None:
        self._query("DELETE FROM habits WHERE id NOT IN (SELECT habit FROM wordings)")

    def set_origin(self, number: int, origin: str) -> None:
        self._query("UPDATE habits SET origin = ? WHERE id = ?", [origin, number])

    def retire(self, number: int) -> None:
        """It also counts as a failure."""
        self._query("UPDATE habits SET retired = 1, failures = failures + 1 WHERE id = ?", [number])

    def count_success(self, number: int, at: float) -> None:
        with self._transaction():
            self._query("UPDATE habits SET successes = successes + 1, streak = 0 WHERE id = ?", [number])
            self._query("INSERT INTO habit_uses SELECT id, ? FROM habits WHERE id = ?", [at, number])

    def count_failure(self, number: int) -> None:
        self._query("UPDATE habits SET failures = failures + 1, streak = streak + 1 WHERE id = ?", [number])

    def end_streak(self, number: int) -> None:
        self._query("UPDATE habits SET streak = 0 WHERE id = ?", [number])

    def wordings(self, number: int) -> list[WordingRow]:
        rows = self._query(
            "SELECT wording, request, solution FROM wordings WHERE habit = ? ORDER BY rowid", [number]
        )
        return [WordingRow(*row) for row in rows]

    def add_wording(self, number: int, anchor: str, row: WordingRow) -> None:
        self._query(
            "INSERT INTO wordings (habit, anchor, wording, request, solution) VALUES (?, ?, ?, ?, ?)",
            [number, anchor, *row],
        )

    def delete_wording(self, number: int, wording: str) -> None:
        self._query("DELETE FROM wordings WHERE habit = ? AND wording = ?", [number, wording])

    def worded(self, wording: str, skills: str, also_retired: bool) -> list[tuple[int, str]]:
        """The number and plan of each habit that has this wording, and is for these skills."""
        return self._query(
            "SELECT id, plan FROM habits JOIN wordings ON id = habit"
            " WHERE wording = ? AND skills IN ('', ?) AND retired <= ? ORDER BY wordings.rowid",
            [wording, skills, also_retired],
        )

    def anchored(self, anchors: Sequence[str]) -> list[tuple[int, str, str]]:
        """The number, wording and plan for each wording of a live habit that has one of these anchors."""
        return self._query(
            "SELECT habit, wording, plan FROM wordings JOIN habits ON id = habit"
            f" WHERE retired = 0 AND anchor IN {LISTED} ORDER BY anchor, wordings.rowid",
            [json.dumps(anchors)],
        )

    def without_examples(self) -> list[tuple[int, str]]:
        """The number and request for each wording of a live habit from before there was a reader."""
        return self._query(
            "SELECT habit, request FROM wordings JOIN habits ON id = habit"
            " WHERE skills = '' AND retired = 0 AND origin <> 'search'"
            " AND id NOT IN (SELECT habit FROM examples WHERE habit IS NOT NULL) ORDER BY habit, request"
        )

    def solved(self) -> list[tuple[str, str]]:
        """Each request that a live habit was learned from, with its solution, if it has one."""
        return self._query(
            "SELECT request, solution FROM wordings JOIN habits ON id = habit"
            " WHERE retired = 0 AND solution != '' ORDER BY wordings.rowid"
        )

    def live(self) -> list[tuple[int, str, str, str]]:
        """The number, plan, origin and skills of each habit that is not retired, oldest first."""
        return self._query("SELECT id, plan, origin, skills FROM habits WHERE retired = 0 ORDER BY id")

    def merge(self, merged: int, kept: int) -> None:
        """Give one habit's wordings, counts, uses and partners to another, and delete it."""
        numbers = {"merged": merged, "kept": kept}
        with self._transaction():
            for table in ("wordings", "examples", "habit_uses"):
                self._query(f"UPDATE {table} SET habit = :kept WHERE habit = :merged", numbers)
            self._query(
                "UPDATE habits SET (successes, failures) ="
                " (SELECT sum(successes), sum(failures) FROM habits WHERE id IN (:merged, :kept))"
                " WHERE id = :kept",
                numbers,
            )
            for partner, times in self.partners(merged):
                if partner != kept:
                    self.count_pair(kept, partner, times)
            self.delete(merged)

    def take_uses(self) -> list[tuple[int, float]]:
        """Each habit that was used since the last call, and when, in order."""
        with self._transaction():
            uses = self._query("SELECT habit, at FROM habit_uses ORDER BY at, rowid")
            self._query("DELETE FROM habit_uses")
        return uses

    def count_pair(self, one: int, other: int, times: int) -> int:
        """Add to how often two habits were used together, and return the total."""
        ((total,),) = self._query(
            "INSERT INTO habit_pairs VALUES (?, ?, ?) ON CONFLICT (first, second)"
            " DO UPDATE SET times = habit_pairs.times + excluded.times RETURNING times",
            [min(one, other), max(one, other), times],
        )
        return int(total)

    def partners(self, number: int) -> list[tuple[int, int]]:
        """The habits that were used together with this one, and how often; the most often first."""
        return self._query(
            "SELECT first + second - :id, times FROM habit_pairs WHERE :id IN (first, second)"
            " ORDER BY times DESC, rowid",
            {"id": number},
        )
