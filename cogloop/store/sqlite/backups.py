"""Copies of the database as it was before a migration, in the home's `backups` folder."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from cogloop.errors import StorageError
from cogloop.store.files import PRIVATE_FILE, PRIVATE_FOLDER
from cogloop.store.sqlite.connection import connect

FOLDER = "backups"


class Backups:
    def __init__(self, database_file: Path | None) -> None:
        self._source = database_file

    def paths(self) -> list[Path]:
        """Every backup, and whatever an interrupted one has left."""
        return [] if self._source is None else sorted((self._source.parent / FOLDER).glob("format-*.db*"))

    def make(self, storage_format: int) -> None:
        """Copy what is committed to `format-N.db`, which only its owner can read and is whole or absent."""
        if self._source is None:
            return
        target = self._source.parent / FOLDER / f"format-{storage_format}.db"
        partial = target.with_suffix(".db.partial")
        try:
            target.parent.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
            partial.unlink(missing_ok=True)
            partial.touch(mode=PRIVATE_FILE)
            with closing(connect(self._source)) as source, closing(connect(partial)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")  # a partial copy is thrown away, not repaired
                source.backup(copy)
            _sync(partial)
            partial.replace(target)
            _sync(target.parent)
        except (OSError, sqlite3.OperationalError) as error:
            raise StorageError(
                f"Cannot back up {self._source} before upgrading it, so it was left untouched: {error}."
            ) from error
        finally:
            if partial.exists():
                partial.unlink()

    def delete(self) -> list[Path]:
        """Delete every backup, as forgetting must, and return their paths."""
        paths = self.paths()
        for path in paths:
            path.unlink(missing_ok=True)
        return paths


def _sync(path: Path) -> None:
    if os.name == "nt":  # it cannot open a folder, and SQLite has synced the file
        return
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
