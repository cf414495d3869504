"""A WHERE clause that is built piece by piece, with its values kept apart from its text."""

from collections.abc import Sized
from dataclasses import dataclass
from typing import Any


@dataclass
class Where:
    sql: str
    values: list[Any]

    def add(self, sql: str, *values: Any) -> None:
        self.sql += f" AND {sql}"
        self.values += values


def placeholders(values: Sized) -> str:
    return ", ".join("?" * len(values))
