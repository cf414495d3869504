"""Faded counts of each skill's successes and failures."""

from collections.abc import Iterable

from cogloop.store.connection import Connection, replacing

EvidenceRow = tuple[str, str, float, float, float]
"""A skill, a context, the successes and failures there, and the time at which those counts stood."""


class EvidenceTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def all(self) -> list[EvidenceRow]:
        return self._connection.query(
            "SELECT skill, context, successes, failures, at FROM evidence ORDER BY skill, context"
        )

    def replace(self, rows: Iterable[EvidenceRow]) -> None:
        sql = replacing("evidence", ["skill", "context"], ["successes", "failures", "at"])
        self._connection.write_many(sql, rows)
