"""Closing a home to everybody but its owner."""

import os
import stat
import threading
from contextlib import suppress
from pathlib import Path

from cogloop.errors import StorageError
from cogloop.store.files import PRIVATE_FILE

_OTHERS = stat.S_IRWXG | stat.S_IRWXO
# What cogloop has written in a home. The folder may hold the user's own files too, and those are left alone.
_OURS = ("backups", "calendar", "chroma", "chroma.lock", "lab", "locks", "outbox", "serve.token")
_creating = threading.Lock()


def create_privately(database_file: Path) -> None:
    """Make the empty file if there is none, so that it is never open to others. SQLite reports a failure."""
    # Closing a file drops all of this process's locks on it, so no thread may connect to it meanwhile.
    with _creating, suppress(OSError):
        database_file.touch(PRIVATE_FILE, exist_ok=False)


def close_home(database_file: Path) -> None:
    """Take all rights to the home and its database from other users. SQLite gives new logs the file's mode.

    A home that was open, as older releases left it, has everything that cogloop wrote there closed as well.
    Raises `StorageError` if the database is another user's, and so stays open.
    """
    home, file = database_file.parent, database_file.resolve()
    files = [Path(f"{file}{suffix}") for suffix in ("", "-wal", "-shm")]
    if not any(map(_is_open, [home, *files])):
        return
    for name in _OURS:
        for path in [home / name, *(home / name).rglob("*")]:
            if not path.is_symlink():
                _close(path)
    if not home.stat().st_mode & stat.S_ISVTX:  # a folder such as /tmp is everybody's by design
        _close(home)
    for path in files:
        _close(path)
    if _is_open(file) and file.stat().st_uid != os.geteuid():
        raise StorageError(f"{file} belongs to another user, and is not private. Use a home that you own.")


def _is_open(path: Path) -> bool:
    with suppress(FileNotFoundError):
        return os.name == "posix" and bool(path.stat().st_mode & _OTHERS)
    return False


def _close(path: Path) -> None:
    with suppress(OSError):  # it is gone, or another user's
        path.chmod(stat.S_IMODE(path.stat().st_mode) & ~_OTHERS)
