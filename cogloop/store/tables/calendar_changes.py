"""The changes that the assistant has made to calendars. They cannot be rebuilt from the user's files."""

from cogloop.store.connection import Connection


class CalendarChangeTable:
    """One row for each idempotency key: a revision of an event, and the effect's result, both as JSON."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def add(self, key: str, workspace: int, revision: str, result: str) -> None:
        self._connection.query(
            "INSERT INTO calendar_changes (key, workspace, revision, result) VALUES (?, ?, ?, ?)",
            (key, workspace, revision, result),
        )

    def result(self, key: str) -> str | None:
        rows = self._connection.query("SELECT result FROM calendar_changes WHERE key = ?", (key,))
        return rows[0][0] if rows else None

    def revisions(self, workspace: int) -> list[str]:
        """Oldest first."""
        rows = self._connection.query(
            "SELECT revision FROM calendar_changes WHERE workspace = ? ORDER BY id", (workspace,)
        )
        return [revision for (revision,) in rows]

    def revisions_from(self, key: str) -> list[str]:
        """The revision of one change, then those of the later changes in its workspace."""
        rows = self._connection.query(
            "SELECT later.revision FROM calendar_changes this JOIN calendar_changes later USING (workspace)"
            " WHERE this.key = ? AND later.id >= this.id ORDER BY later.id",
            (key,),
        )
        return [revision for (revision,) in rows]

    def delete(self, key: str) -> None:
        self._connection.query("DELETE FROM calendar_changes WHERE key = ?", (key,))
