"""The failures of skills, counted across all the machines of a home."""

from cogloop.store.connection import Connection
from cogloop.store.outages import Outages


class SharedOutages(Outages):
    def __init__(self, connection: Connection) -> None:
        self._query = connection.query

    def all(self) -> dict[str, tuple[int, float]]:
        return {skill: (failures, at) for skill, failures, at in self._query("SELECT * FROM outages")}

    def add(self, skill: str, at: float) -> int:
        sql = (
            "INSERT INTO outages VALUES (?, 1, ?) ON CONFLICT (skill)"
            " DO UPDATE SET failures = outages.failures + 1, at = excluded.at RETURNING failures"
        )
        return int(self._query(sql, (skill, at))[0][0])

    def claim_probe(self, skill: str, seen: float, now: float) -> bool:
        sql = "UPDATE outages SET at = CASE WHEN at = ? THEN ? ELSE at END WHERE skill = ? RETURNING at"
        return all(at == now for (at,) in self._query(sql, (seen, now, skill)))

    def clear(self, skill: str) -> None:
        self._query("DELETE FROM outages WHERE skill = ?", (skill,))
