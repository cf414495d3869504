"""Telling which of a home's workspaces a folder is, without writing anything into it.

A path is not enough, since folders are renamed and their old names used again. Nor is an inode, which a copy to
another disk loses and a new folder can inherit from a deleted one. So a sample of the files is compared too.
"""

import hashlib
import heapq
import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from cogloop.office.entities import UserProfile
from cogloop.office.workspace.profile import profile_path
from cogloop.office.workspace.scan import File, scan
from cogloop.store.database import Database
from cogloop.store.tables.workspaces import FileMark, Fingerprint, KnownWorkspace

MARKED_FILES = 100
OPENING_BYTES = 4096

log = logging.getLogger(__name__)


class Folder:
    """A folder as it is now. `files` spares a scan to a caller who has made one."""

    def __init__(self, root: Path, home: Path | None, files: Iterable[File] | None = None) -> None:
        self.root, self.home, self._scanned = root, home, files
        self.inode = _inode(root)

    @cached_property
    def files(self) -> dict[str, File]:
        """By the digests of their names."""
        found: list[File] = []
        with suppress(OSError):
            found += scan(self.root, self.home, log.debug) if self._scanned is None else self._scanned
            found.append(File.at("profile.toml", profile_path(self.root)))
        return {_digest(file.source.encode()): file for file in found}

    def fingerprint(self, profile: UserProfile) -> Fingerprint:
        marks = {}
        for name in heapq.nsmallest(MARKED_FILES, self.files):
            file = self.files[name]
            marks[name] = FileMark(
                file.status.st_size, file.status.st_mtime_ns, _opening(file, OPENING_BYTES)
            )
        return Fingerprint(self.inode, _owner(profile), marks)

    def untouched(self, seen: Fingerprint) -> int:
        """How many of the marked files are here as they were, down to their times."""
        return sum(
            (file.status.st_size, file.status.st_mtime_ns) == (mark.size, mark.modified)
            and (not mark.opening or _begins_as(file, mark))
            for file, mark in self._marked(seen)
        )

    def is_same_folder(self, seen: Fingerprint) -> bool:
        """Whether this is the very folder that was seen, under whatever name."""
        if not self.inode or self.inode != seen.inode:
            return False
        return self.untouched(seen) > 0 or not (seen.files or self.files)

    def has_files_of(self, seen: Fingerprint) -> bool:
        """Whether most of the marked files were moved here, or all of them copied."""
        if 2 * self.untouched(seen) > len(seen.files):
            return True
        return 0 < sum(_begins_as(file, mark) for file, mark in self._marked(seen)) == len(seen.files)

    def _marked(self, seen: Fingerprint) -> Iterator[tuple[File, FileMark]]:
        return ((self.files[name], mark) for name, mark in seen.files.items() if name in self.files)


def identify(root: Path, profile: UserProfile, database: Database) -> int:
    """The id of the workspace in a folder. One that the home has not seen, here or elsewhere, is added."""
    folder = Folder(root, database.home)
    for known in database.workspaces.all():
        seen = known.fingerprint
        if (known.root, seen.inode, seen.owner) == (root, folder.inode, _owner(profile)):
            return known.id
    now = folder.fingerprint(profile)
    with database.transaction():
        found = _recognise(folder, now, database.workspaces.all())
        return database.workspaces.put(found.id if found else None, root, now)


def note_files(workspace: int, folder: Folder, profile: UserProfile, database: Database) -> None:
    """Keep a workspace's fingerprint up to date with its files."""
    now = KnownWorkspace(workspace, folder.root, folder.fingerprint(profile))
    if now not in database.workspaces.all():
        database.workspaces.put(workspace, folder.root, now.fingerprint)


def renamed_to(known: KnownWorkspace, home: Path | None) -> Path | None:
    """Where a workspace's own folder is, if that is in the same parent folder as before."""
    if known.root is not None:
        with suppress(OSError):
            for path in known.root.parent.iterdir():
                if not path.is_symlink() and Folder(path, home).is_same_folder(known.fingerprint):
                    return path
    return None


def _recognise(folder: Folder, now: Fingerprint, known: Sequence[KnownWorkspace]) -> KnownWorkspace | None:
    """The same folder, else the one that it has replaced, else one whose files have come here."""
    for workspace in known:
        if folder.is_same_folder(workspace.fingerprint):
            return workspace
    moved = [w for w in known if folder.has_files_of(w.fingerprint) and not _is_elsewhere(w, folder)]
    replaced = [w for w in known if w.root == folder.root and _may_be_new_export(folder, now, w)]
    # A folder that was moved in from elsewhere still has its files' times, and a new export has none of them.
    return max([*replaced, *moved], key=lambda w: folder.untouched(w.fingerprint), default=None)


def _is_elsewhere(known: KnownWorkspace, folder: Folder) -> bool:
    """While the original can be found, a folder with the same files is a copy, and a workspace of its own."""
    if renamed_to(known, folder.home) not in (None, folder.root):
        return True
    if known.root is None or known.root == folder.root:
        return False
    original = Folder(known.root, folder.home)
    return original.has_files_of(known.fingerprint)


def _may_be_new_export(folder: Folder, now: Fingerprint, known: KnownWorkspace) -> bool:
    """Whether a folder at a workspace's path is that workspace, though none of its files may be as it was."""
    seen = known.fingerprint
    if _is_elsewhere(known, folder):
        return False
    if folder.untouched(seen):
        return True
    if seen.owner and now.owner:
        return not set(seen.owner).isdisjoint(now.owner)
    return seen.inode in ("", now.inode) or not seen.files or not seen.files.keys().isdisjoint(folder.files)


def _begins_as(file: File, mark: FileMark) -> bool:
    """A mailbox that has grown still begins as it did."""
    return bool(mark.opening) and _opening(file, min(mark.size, OPENING_BYTES)) == mark.opening


def _opening(file: File, size: int) -> str:
    with suppress(OSError), file.open() as opened:
        return _digest(opened.read(size))
    return ""


def _owner(profile: UserProfile) -> list[str]:
    return [_digest(text.encode()) for text in (profile.name, *profile.emails) if text]


def _inode(path: Path) -> str:
    with suppress(OSError):
        status = path.stat()
        return f"{status.st_dev}:{status.st_ino}"
    return ""


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
