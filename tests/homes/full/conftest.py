import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.homes.full import exports
from tests.homes.full.seen import STORED
from tests.homes.full.shop import Shop


@pytest.fixture
def folder(tmp_path):
    """Holds a copy of the home just as the last kill left it, with part of it still in the write-ahead log."""
    return shutil.copytree(STORED, tmp_path.resolve() / "stored")


@pytest.fixture
def shop(folder):
    return Shop(folder)


@pytest.fixture
def desk(folder):
    """The same folder with the workspaces, as on the machine that wrote the home.

    Format 1 knows a workspace by its path, and a file by its times, so the copy is told the new ones.
    """
    exports.write(folder)
    with closing(sqlite3.connect(folder / "home" / "cogloop.db")) as connection, connection:
        for number, name in enumerate(("exports", "club"), 1):
            connection.execute("UPDATE workspaces SET root = ? WHERE id = ?", (bytes(folder / name), number))
            files = connection.execute(
                "SELECT id, source, state FROM cache_files WHERE workspace = ?", [number]
            )
            for file, source, state in files.fetchall():
                status = (folder / ("home" if source.startswith("outbox/") else name) / source).stat()
                state = f"{state.rsplit(' ', 2)[0]} {status.st_mtime_ns} {status.st_ctime_ns}"
                connection.execute("UPDATE cache_files SET state = ? WHERE id = ?", (state, file))
    return folder
