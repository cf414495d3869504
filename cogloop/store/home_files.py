"""The files of a home, such as `outbox/1f.eml`, each named by its path from there."""

import os
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from cogloop.errors import StorageError
from cogloop.store.files import make_private_folder, write_whole

SHARED = ("calendar", "councils", "outbox", "prompts", "serve.token", "workspace")
"""What belongs to a home beside its database, and cannot be made again."""


class HomeFiles:
    """Those of a folder home. Without a home, they are in a folder that ends with this object.

    Read them at `path`, and change them only through these methods: in a shared home, that is a local copy.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    @cached_property
    def folder(self) -> Path:
        if self._folder is None:
            self._scratch = TemporaryDirectory(prefix="cogloop-")
        return self._folder or Path(self._scratch.name)

    def path(self, name: str) -> Path:
        """Where a file, or a folder of them, can be read as it is now. It need not exist."""
        return self.folder / name

    def refresh(self) -> None:
        """Bring every local copy up to date."""

    def read(self, name: str) -> bytes:
        """What is stored, and not a copy of it."""
        return (self.folder / name).read_bytes()

    def write(self, name: str, content: bytes, modified: int | None = None) -> None:
        """Whole or not at all, and for the owner's eyes only. `modified` is in nanoseconds. Raises `StorageError`."""
        path = self.folder / name
        make_private_folder(path.parent)
        write_whole(path, content)
        if modified is not None:
            os.utime(path, ns=(modified, modified))

    def delete(self, name: str) -> None:
        """One that is not there is passed over. Raises `StorageError`."""
        try:
            (self.folder / name).unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(f"Cannot delete {error.filename}: {error.strerror}.") from error
