"""A folder of exports as a source."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from cogloop import limits
from cogloop.office.sources import BATCH_BYTES, BATCH_PIECES, Delta
from cogloop.office.workspace.detached import DetachedFiles
from cogloop.office.workspace.scan import File


class Exports:
    """The files that a scan found, with the assistant's own outbox."""

    prefix = ""

    def __init__(self, files: Iterable[File]) -> None:
        self.files = {file.source: file for file in files}
        self.detached = DetachedFiles(self.files.values())

    def changes(self, marks: Mapping[str, str], unwanted: Callable[[str], bool]) -> Iterator[Delta]:
        yield Delta(gone=marks.keys() - self.files.keys())
        changed = [f for f in self.files.values() if marks.get(f.source) != f.mark and not unwanted(f.source)]
        remaining = sum(file.size for file in changed)
        for group in groups(changed):
            yield Delta(group, remaining)
            remaining -= sum(file.size for file in group)

    def piece(self, source: str) -> File | None:
        return self.files.get(source)


def groups(files: list[File]) -> Iterator[list[File]]:
    """Small files share a transaction, since a Maildir has one for every message."""
    group: list[File] = []
    size = 0
    # Large files come last, so that an import that is stopped already has the contacts and the calendar.
    for file in sorted(files, key=lambda file: file.size > limits.MB):
        size += file.size
        if group and (len(group) >= BATCH_PIECES or size >= BATCH_BYTES or file.size > limits.MB):
            yield group
            group, size = [], file.size
        group.append(file)
    if group:
        yield group
