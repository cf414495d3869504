"""What each option has been worth in each situation."""

from collections.abc import Iterable

from cogloop.store.connection import Connection

UtilityRow = tuple[str, str, float]
"""A situation, an option, and its utility there."""


class UtilityTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def all(self) -> list[UtilityRow]:
        return self._connection.query(
            "SELECT situation, option, utility FROM utilities ORDER BY situation, option"
        )

    def replace(self, rows: Iterable[UtilityRow]) -> None:
        self._connection.write_many(
            "INSERT INTO utilities VALUES (?, ?, ?)"
            " ON CONFLICT (situation, option) DO UPDATE SET utility = excluded.utility",
            rows,
        )
