"""Writing files that hold the user's data: private to their owner, and whole or absent."""

import io
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cogloop.errors import StorageError

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700


def write_whole(path: Path, content: bytes | str) -> None:
    """Put a file that only its owner can read at `path`, in one step. Text is written as UTF-8.

    After a failure or a kill, `path` holds what it held before. A link is followed, and a pipe or a device
    such as /dev/stdout is simply written to. The folder must exist. Raises `StorageError`.
    """
    data = content.encode() if isinstance(content, str) else content
    with _explained(path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        descriptor, partial = tempfile.mkstemp(prefix=".", suffix=".part", dir=target.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(descriptor)
            Path(partial).replace(target)
        finally:
            Path(partial).unlink(missing_ok=True)


def append_whole(path: Path, data: bytes) -> None:
    """Add `data` to the end of a file, which is made if need be, and which only its owner can then read.

    Processes may share the file: their pieces do not mix. A piece that does not fit on the disk is taken off
    again. Raises `StorageError`.
    """
    with _explained(path), io.FileIO(path, "ab", opener=_open_privately) as file:
        status = os.fstat(file.fileno())
        if not stat.S_ISREG(status.st_mode):
            file.write(data)
            return
        if status.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            path.chmod(PRIVATE_FILE)
        written = file.write(data)
        if written < len(data):
            file.truncate(file.tell() - written)
            raise StorageError(f"Cannot write {path}: there is no room.")


def make_private_folder(path: Path) -> Path:
    """Make a folder, and any missing above it, that only its owner can enter. Raises `StorageError`."""
    with _explained(path):
        for folder in reversed([path, *path.parents]):  # `parents=True` would leave those open to all
            folder.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
    return path


def _open_privately(name: str, flags: int) -> int:
    return os.open(name, flags, PRIVATE_FILE)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from error
