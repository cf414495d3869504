"""The files of a shared home: rows in the database, each with a copy in a folder of this machine."""

import time
from pathlib import Path, PurePosixPath

from cogloop.errors import StorageError
from cogloop.store.connection import Connection, replacing
from cogloop.store.home_files import HomeFiles

_PUT = replacing("files", ["name"], ["modified", "content"])


class SharedFiles(HomeFiles):
    """A copy has its row's time of change, by which it is known to be current, and is the same on every machine."""

    def __init__(self, folder: Path, connection: Connection) -> None:
        super().__init__(folder)
        self._connection = connection

    def path(self, name: str) -> Path:
        self._update("name = ?1 OR name BETWEEN ?1 || '/' AND ?1 || '0'", name)  # "0" comes right after "/"
        return self.folder / name

    def refresh(self) -> None:
        self._update("true")

    def read(self, name: str) -> bytes:
        return bytes(self._connection.query("SELECT content FROM files WHERE name = ?", (name,))[0][0])

    def write(self, name: str, content: bytes, modified: int | None = None) -> None:
        modified = (modified or time.time_ns()) // 100 * 100  # not every file system keeps nanoseconds
        with self._connection.transaction():
            self._connection.query(_PUT, (name, modified, content))
            self._copy(name, modified, content)

    def delete(self, name: str) -> None:
        with self._connection.transaction():
            self._connection.query("UPDATE files SET content = NULL WHERE name = ?", (name,))
            super().delete(name)

    def _update(self, condition: str, *values: str) -> None:
        sql = f"SELECT name, length(content), modified FROM files WHERE {condition}"
        for name, size, modified in self._connection.query(sql, values):
            if self._state(name) != (None if size is None else (size, modified)):
                # In a transaction, because another process of this machine may be writing the same file.
                with self._connection.transaction():
                    ((modified, content),) = self._connection.query(
                        "SELECT modified, content FROM files WHERE name = ?", (name,)
                    )
                    self._copy(name, modified, content)

    def _state(self, name: str) -> tuple[int, int] | None:
        parts = PurePosixPath(name.replace("\\", "/"))
        if ".." in parts.parts or not (self.folder / name).is_relative_to(self.folder):
            raise StorageError(f"The home holds a file whose name, {name!r}, leads out of it.")
        try:
            status = (self.folder / name).stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return status.st_size, status.st_mtime_ns

    def _copy(self, name: str, modified: int, content: bytes | None) -> None:
        if content is None:
            super().delete(name)
        else:
            super().write(name, content, modified)
