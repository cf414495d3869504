"""The attachments that Apple Mail keeps apart: those of Messages/7.partial.emlx are in Attachments/7/PART/."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath

from cogloop.office.readers.mime import Detached
from cogloop.office.workspace.scan import File


class DetachedFiles:
    """Only the workspace's own files are looked at, so a message cannot point at any other."""

    def __init__(self, files: Iterable[File]) -> None:
        self._by_folder = {f.source.rpartition("/")[0]: f for f in files if "Attachments/" in f.source}

    def of(self, source: str) -> Detached | None:
        """For the message in this file."""
        path = PurePosixPath(source)
        if path.suffix != ".emlx":
            return None

        def read(part: str) -> bytes | None:
            for folder in (path.parent.parent, path.parent):
                if file := self._by_folder.get(
                    str(folder / "Attachments" / path.name.partition(".")[0] / part)
                ):
                    with suppress(OSError):
                        return file.read()
            return None

        return read
