"""Lessons: plans that went wrong for a wording."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from cogloop.store.connection import LISTED, Connection, keeping_latest


class LessonRow(NamedTuple):
    """`wording` and `plan` are encoded text."""

    wording: str
    plan: str
    anchor: str
    request: str
    solution: str
    reason: str
    firm: bool


_COLUMNS = ", ".join(LessonRow._fields)


class LessonTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, lesson: LessonRow, kept: int) -> None:
        """One for the same wording and plan takes the new reason, and stays firm. The latest `kept` remain."""
        with self._connection.transaction():
            self._connection.query(
                f"INSERT INTO lessons ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)"
                " ON CONFLICT (wording, plan)"
                " DO UPDATE SET reason = excluded.reason, firm = lessons.firm | excluded.firm",
                lesson,
            )
            self._connection.query(keeping_latest("lessons", "id"), [kept])

    def find(self, anchors: Sequence[str] | None = None) -> list[LessonRow]:
        """Those with one of these anchors, or else all; oldest first."""
        rows = self._connection.query(
            f"SELECT {_COLUMNS} FROM lessons WHERE ? = 1 OR anchor IN {LISTED} ORDER BY id",
            [anchors is None, json.dumps(anchors or [])],
        )
        return [LessonRow._make([*row[:-1], bool(row[-1])]) for row in rows]

    def plans(self, wording: str) -> list[str]:
        rows = self._connection.query("SELECT plan FROM lessons WHERE wording = ? ORDER BY plan", [wording])
        return [plan for (plan,) in rows]

    def delete(self, wording: str, plan: str) -> None:
        self._connection.query("DELETE FROM lessons WHERE wording = ? AND plan = ?", [wording, plan])

    def clear(self) -> int:
        """Delete them all, and return how many there were."""
        return len(self._connection.query("DELETE FROM lessons RETURNING id"))
