"""The mail that the assistant has written. It cannot be rebuilt from the user's files."""

from typing import Literal, NamedTuple

from cogloop.store.connection import Connection, replacing

Delivery = Literal["writing", "started", "unfiled", "delivered", "kept"]
"""Its file is being written; it is on its way to a server; a server took it, and Sent may lack its copy; a server
took it; it is only in the outbox."""


class SentRow(NamedTuple):
    name: str
    """Of its file in the outbox."""
    delivery: Delivery
    result: str
    """What the effect returns, as JSON."""


class SentMailTable:
    """One row for each idempotency key."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(self, key: str, workspace: int, row: SentRow) -> None:
        self._connection.query(
            replacing("sent_mail", ["key"], ["workspace", *SentRow._fields]),
            (key, workspace, *row),
        )

    def get(self, key: str) -> SentRow | None:
        rows = self._connection.query("SELECT name, delivery, result FROM sent_mail WHERE key = ?", (key,))
        return SentRow(*rows[0]) if rows else None

    def delivery(self, name: str) -> Delivery | None:
        rows = self._connection.query("SELECT delivery FROM sent_mail WHERE name = ?", (name,))
        return rows[0][0] if rows else None

    def set_delivery(self, name: str, delivery: Delivery) -> None:
        self._connection.query("UPDATE sent_mail SET delivery = ? WHERE name = ?", (delivery, name))

    def unfiled(self) -> list[SentRow]:
        rows = self._connection.query(
            "SELECT name, delivery, result FROM sent_mail WHERE delivery = 'unfiled' ORDER BY rowid"
        )
        return list(map(SentRow._make, rows))

    def names(self, workspace: int) -> list[str]:
        rows = self._connection.query(
            "SELECT name FROM sent_mail WHERE workspace = ? ORDER BY rowid", (workspace,)
        )
        return [name for (name,) in rows]

    def results(self, workspace: int) -> list[str]:
        rows = self._connection.query(
            "SELECT result FROM sent_mail WHERE workspace = ? ORDER BY rowid", (workspace,)
        )
        return [result for (result,) in rows]

    def delete(self, name: str) -> None:
        self._connection.query("DELETE FROM sent_mail WHERE name = ?", (name,))
