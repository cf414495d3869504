"""Named locks between the processes that share a home."""

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Protocol

from cogloop.errors import StorageError
from cogloop.store.files import PRIVATE_FILE, make_private_folder
from cogloop.store.home_files import HomeFiles

_GATE_WAIT_SECONDS = 120.0


class Locks(Protocol):
    def attempt(self, name: str) -> AbstractContextManager[bool]:
        """Hold the lock with this name, and give True; or give False if somebody else holds it."""

    def is_lost(self, name: str) -> bool:
        """Whether a lock that this process took has been taken from it. It seldom needs to ask the database."""


class FileLocks:
    """A `Locks` for one machine. The system frees a lock when its process dies, and not before."""

    def __init__(self, files: HomeFiles) -> None:
        self._files = files

    def attempt(self, name: str) -> AbstractContextManager[bool]:
        return try_lock(self._files.folder, name)

    def is_lost(self, name: str) -> bool:
        return False


@contextmanager
def try_lock(home: Path, name: str) -> Iterator[bool]:
    from filelock import FileLock, Timeout

    folder = make_private_folder(home / "locks")
    path = folder / hashlib.blake2b(name.encode(errors="backslashreplace"), digest_size=16).hexdigest()
    lock = FileLock(path, timeout=0, mode=PRIVATE_FILE)
    with _gate(folder), suppress(Timeout):
        lock.acquire()
    if not lock.is_locked:
        yield False
        return
    try:
        yield True
    finally:
        try:
            with suppress(StorageError), _gate(folder):  # a file that is left over does no harm
                lock.release()
                path.unlink(missing_ok=True)
        finally:
            lock.release()


@contextmanager
def _gate(folder: Path) -> Iterator[None]:
    """Lock files are opened and deleted by one process at a time, behind a lock whose file is never deleted.

    Otherwise one process could lock a file that was just deleted, and another the new file of that name.
    """
    from filelock import FileLock

    try:
        with FileLock(folder / "gate", mode=PRIVATE_FILE).acquire(_GATE_WAIT_SECONDS, poll_interval=0.001):
            yield
    except OSError as error:  # also a timeout
        raise StorageError(f"Cannot lock a file in {folder}: {error}") from error
