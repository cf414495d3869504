"""Named locks between the processes of one machine. The system frees a lock when its process dies."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cogloop.errors import StorageError
from cogloop.store.files import PRIVATE_FILE, make_private_folder

_GATE_WAIT_SECONDS = 120.0


@contextmanager
def try_lock(home: Path, name: str) -> Iterator[bool]:
    """Hold the lock with this name, and give True; or give False at once if somebody else holds it."""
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
