"""What the outbox and the diary share: names made from keys, and files that are whole or absent."""

import hashlib
import os
import tempfile
from pathlib import Path

from cogloop.errors import StorageError


def token(key: str) -> str:
    """The same for every try of one step, so that other programs can also tell a repeat."""
    return hashlib.sha256(key.encode()).hexdigest()[:24]


def write_whole(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        descriptor, partial = tempfile.mkstemp(prefix=".", suffix=".part", dir=path.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            Path(partial).replace(path)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from error
