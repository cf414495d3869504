"""Where the things of a workspace come from. A folder of exports and an account's servers are all sources."""

import io
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import BinaryIO, Literal, Protocol

from cogloop import limits
from cogloop.office.readers.problems import too_large

Kind = Literal["mail", "calendar", "contacts", "document"]

BATCH_PIECES = 500
BATCH_BYTES = 16 * limits.MB
"""How much is read before it is stored, and so the most that a kill can cost."""


class SourcePiece(Protocol):
    """What is read as a whole: a file, or a mail, an event or a card on a server."""

    @property
    def source(self) -> str:
        """Its name in the index and in replies."""

    @property
    def mark(self) -> str:
        """Differs whenever it must be read again. Never empty."""

    @property
    def size(self) -> int: ...

    @property
    def modified(self) -> float: ...

    @property
    def kind(self) -> Kind | None: ...

    @property
    def mail_flags(self) -> Mapping[str, bool]:
        """Fields of `Mail` that its source knows better than its bytes do."""

    def open(self) -> BinaryIO: ...

    def read(self) -> bytes: ...


@dataclass(frozen=True)
class Download:
    """A piece from a server. It has no `data` if it is too large to be fetched."""

    source: str
    mark: str
    kind: Kind
    data: bytes | None = field(repr=False)
    size: int
    modified: float = 0
    mail_flags: Mapping[str, bool] = field(default_factory=dict)

    def open(self) -> BinaryIO:
        return io.BytesIO(self.read())

    def read(self) -> bytes:
        if self.data is None:
            raise too_large(limits.MAIL_BYTES)
        return self.data


@dataclass(frozen=True)
class Delta:
    """One step by which the index catches up with a source. Whatever comes after it, it leaves the index sound."""

    pieces: Sequence[SourcePiece] = ()
    """New or changed."""
    remaining: int = 0
    """The bytes of these pieces and of all that will follow."""
    gone: Collection[str] = ()
    unread: Mapping[str, Collection[str]] = field(default_factory=dict)
    """For some mail folders, the sources of all their unread mail."""
    marks: Mapping[str, str] = field(default_factory=dict)
    """For folders on a server that are now read to their end, a mark that spares listing them again."""
    problems: Sequence[str] = ()


class Source(Protocol):
    @property
    def prefix(self) -> str:
        """What the names of its pieces begin with, as `prefix_of` gives it."""

    def changes(self, marks: Mapping[str, str], unwanted: Callable[[str], bool]) -> Iterator[Delta]:
        """What has changed since the index stored these marks. An empty mark asks for that piece again.

        Pieces and folders whose names are `unwanted` are not read.
        """

    def piece(self, source: str) -> SourcePiece | None:
        """One piece as it is now, or None if it is gone."""


def prefix_of(source: str) -> str:
    """Such as "imap://work/" for a piece on a server, and empty for a file, whose name never holds "//"."""
    scheme, remote, rest = source.partition("://")
    return f"{scheme}://{rest.partition('/')[0]}/" if remote else ""


def by_folder(marks: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """The marks of a server's pieces, under the names of their folders, which end with "/"."""
    folders: dict[str, dict[str, str]] = {}
    for source, mark in marks.items():
        folder, _, name = source.rpartition("/")
        pieces = folders.setdefault(f"{folder}/", {})
        if name:
            pieces[source] = mark
    return folders


def folder_mark(version: str, pieces: int) -> str:
    return f"{version} {pieces}"


def is_up_to_date(stored: str | None, version: str, pieces: Mapping[str, str]) -> bool:
    """Whether a folder is as it was, and the index still has all of it. An empty `version` cannot tell."""
    return bool(version) and stored == folder_mark(version, len(pieces)) and all(pieces.values())
