"""Trained routers: their settings as JSON, and their arrays as bytes."""

from collections.abc import Mapping

from cogloop.store.connection import Connection


class RouterTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def versions(self) -> dict[str, int]:
        """Each name, with a number that changes when it is stored again."""
        return dict(self._connection.query("SELECT name, number FROM routers ORDER BY name"))

    def put(self, name: str, settings: str, arrays: Mapping[str, bytes]) -> None:
        """It replaces a router of the same name."""
        with self._connection.transaction():
            self.delete(name)
            sql = "INSERT INTO routers (name, settings) VALUES (?, ?)"
            number = self._connection.insert(sql, (name, settings), "number")
            self._connection.write_many(
                "INSERT INTO router_arrays VALUES (?, ?, ?)", [(number, *row) for row in arrays.items()]
            )

    def get(self, name: str) -> tuple[str, dict[str, bytes]]:
        """Its settings and arrays. Both are empty if there is no such router."""
        rows = self._connection.query(
            "SELECT settings, a.name, data FROM routers r JOIN router_arrays a ON router = number"
            " WHERE r.name = ?",
            (name,),
        )
        return rows[0][0] if rows else "", {key: data for _, key, data in rows}

    def delete(self, name: str) -> bool:
        """Whether there was one."""
        return bool(self._connection.query("DELETE FROM routers WHERE name = ? RETURNING 1", (name,)))
