"""The user's accounts on servers. Their settings say where to get a password, and never hold one."""

from typing import NamedTuple

from cogloop.store.connection import Connection


class AccountRow(NamedTuple):
    name: str
    workspace: int
    settings: str
    """As JSON."""
    synced: float | None
    """When the last sync that reached its end began."""


class AccountTable:
    """A name stands for one account in the whole home."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def all(self) -> list[AccountRow]:
        """In the order in which they were added."""
        rows = self._connection.query("SELECT name, workspace, settings, synced FROM accounts ORDER BY rowid")
        return list(map(AccountRow._make, rows))

    def put(self, name: str, workspace: int, settings: str) -> None:
        self._connection.query(
            "INSERT INTO accounts (name, workspace, settings) VALUES (?1, ?2, ?3)"
            " ON CONFLICT (name) DO UPDATE SET workspace = ?2, settings = ?3",
            (name, workspace, settings),
        )

    def set_synced(self, name: str, at: float | None) -> None:
        self._connection.query("UPDATE accounts SET synced = ? WHERE name = ?", (at, name))

    def delete(self, name: str) -> None:
        """With the earlier versions of its events, which were kept to undo changes."""
        with self._connection.transaction():
            self._connection.query("DELETE FROM accounts WHERE name = ?", (name,))
            self._connection.query("UPDATE calendar_uploads SET earlier = NULL WHERE account = ?", (name,))
