"""Finding the files of a workspace, in any layout, and telling what each holds."""

import errno
import os
import re
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import BinaryIO
from unicodedata import normalize

from cogloop import limits
from cogloop.office.readers.documents import SUFFIXES, suffix_by_content
from cogloop.office.readers.mailboxes import is_mail, maildir_flags
from cogloop.office.readers.problems import Report, too_large
from cogloop.office.sources import Kind
from cogloop.office.workspace.links import LinkBounds, real_path
from cogloop.text.encoding import decode, narrowed, one_line

_KINDS: dict[str, Kind] = {
    ".mbox": "mail", ".mbx": "mail", ".eml": "mail", ".emlx": "mail",
    ".ics": "calendar", ".ical": "calendar", ".icalendar": "calendar", ".vcs": "calendar",
    ".vcf": "contacts", ".vcard": "contacts",
}  # fmt: skip
# What operating systems, editors and mail programs leave beside the real files.
_LITTER = re.compile(
    r"\..*|~\$.*|.*~|.*\.(msf|tmp|lock|plist|cmeta|ibex\.index.*)|__macosx|__pycache__|node_modules|thumbs\.db"
    r"|desktop\.ini|dovecot[-.].*|courierimap.*|maildirfolder|maildirsize|subscriptions|table_of_contents"
    r"|archive_browser\.html|msgfilterrules\.dat|popstate\.dat|profile\.toml",
    re.I,
)
_LEADS_OUT = "it is a link that leads out of the workspace; to have it read, put a direct link at the top"
_NO_WAITING = getattr(os, "O_NONBLOCK", 0)


@dataclass(frozen=True)
class File:
    source: str
    path: Path
    """Where it really is, with no link on the way."""
    status: os.stat_result

    @classmethod
    def at(cls, source: str, path: Path) -> "File":
        """The file that `path` leads to now. Raises `OSError` if there is none."""
        return cls(source, real_path(path), path.stat())

    @property
    def mark(self) -> str:
        # A copy can keep the time of the last change, but not the time at which its status changed.
        return f"{self.size} {self.status.st_mtime_ns} {self.status.st_ctime_ns}"

    @property
    def size(self) -> int:
        return self.status.st_size

    @property
    def modified(self) -> float:
        return self.status.st_mtime

    @property
    def kind(self) -> Kind | None:
        return _kind_of(self)

    @property
    def mail_flags(self) -> dict[str, bool]:
        return {}

    def open(self) -> BinaryIO:
        """Raises `OSError` if a link, or anything but an ordinary file, has taken its place or a folder's above it."""
        # Without O_NONBLOCK, a named pipe in its place would never open.
        opened = open(self.path, "rb", opener=lambda path, flags: os.open(path, flags | _NO_WAITING))  # noqa: SIM115
        try:
            if not self._is_in_place(os.fstat(opened.fileno())):
                raise OSError(errno.ELOOP, "it was replaced by a link, or by something that is no file")
        except OSError:
            opened.close()
            raise
        return opened

    def read(self) -> bytes:
        if self.status.st_size > limits.FILE_BYTES:
            raise too_large(limits.FILE_BYTES)
        with self.open() as opened:
            return opened.read()

    def _is_in_place(self, opened: os.stat_result) -> bool:
        if os.path.samestat(opened, self.status) and opened.st_ctime_ns == self.status.st_ctime_ns:
            return True
        return (
            stat.S_ISREG(opened.st_mode)
            and real_path(self.path) == self.path
            and os.path.samestat(opened, self.path.lstat())
        )


def scan(root: Path, home: Path | None, report: Report) -> Iterator[File]:
    """Each folder is entered once, and no link is followed out of `LinkBounds`. A home inside is left out."""
    root = real_path(root)
    bounds = LinkBounds(root, home)
    seen = {real_path(home)} if home else set()
    taken: set[str] = set()

    def walk(folder: Path, prefix: str) -> Iterator[File]:
        seen.add(folder)
        for path in sorted(folder.iterdir()):
            source = prefix + normalize("NFC", _name(path))
            while source in taken:
                source = f"{prefix}_{source.removeprefix(prefix)}"
            taken.add(source)
            try:
                if _is_litter(path):
                    continue
                status, real = path.lstat(), path
                if stat.S_ISLNK(status.st_mode):
                    status, real = path.stat(), real_path(path)
                    if not bounds.admits(real):
                        report(f"{source}: skipped it: {_LEADS_OUT}")
                        continue
                    if prefix and stat.S_ISDIR(status.st_mode):
                        continue  # the folder is read under its own name, which tells how far it is trusted
                if stat.S_ISREG(status.st_mode):
                    yield File(source, real, status)
                elif not stat.S_ISDIR(status.st_mode):
                    report(f"{source}: skipped it: it is not an ordinary file")
                elif source.count("/") >= limits.FOLDER_DEPTH:
                    report(f"{source}: skipped it: it is more than {limits.FOLDER_DEPTH} folders deep")
                elif real not in seen:
                    yield from walk(real, f"{source}/")
            except OSError as error:
                report(f"{source}: skipped it: {error.strerror}")

    return walk(root, "")


def _name(path: Path) -> str:
    """Unpacking an archive from another system can leave names in its encoding, or with line breaks."""
    return path.name if path.name.isprintable() else one_line(decode(os.fsencode(path.name)))


def _is_litter(path: Path) -> bool:
    if path.name == "tmp":  # where a Maildir keeps messages that are still arriving
        return (path.parent / "cur").is_dir() or (path.parent / "new").is_dir()
    return bool(_LITTER.fullmatch(path.name)) and not ((path / "cur").is_dir() or (path / "new").is_dir())


def _kind_of(file: File) -> Kind | None:
    """By suffix where that settles it, else by the first lines: mailboxes often have no suffix."""
    path = PurePosixPath(file.source)
    suffix = path.suffix.lower()
    if suffix in _KINDS:
        return _KINDS[suffix]
    if suffix in SUFFIXES and suffix != ".txt":
        return "document"
    with file.open() as opened:
        start = opened.read(16_384)
    opening = narrowed(start).lstrip().upper()
    if opening.startswith((b"BEGIN:VCALENDAR", b"BEGIN:VCARD")):
        return "calendar" if opening.startswith(b"BEGIN:VCALENDAR") else "contacts"
    if is_mail(start) or (maildir_flags(file.source) is not None and re.match(r"\d{9}", path.name)):
        return "mail"
    return "document" if suffix == ".txt" or suffix_by_content(start) else None
