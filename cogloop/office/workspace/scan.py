"""Finding the files of a workspace, in any layout, and telling what each holds."""

import os
import re
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal
from unicodedata import normalize

from cogloop import limits
from cogloop.office.readers.charsets import decode, narrowed, one_line
from cogloop.office.readers.documents import SUFFIXES
from cogloop.office.readers.mailboxes import is_mail, maildir_flags
from cogloop.office.readers.problems import Report, too_large

Kind = Literal["mail", "calendar", "contacts", "document"]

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


@dataclass(frozen=True)
class File:
    source: str
    path: Path
    status: os.stat_result

    def read(self) -> bytes:
        if self.status.st_size > limits.FILE_BYTES:
            raise too_large(limits.FILE_BYTES)
        return self.path.read_bytes()


def scan(root: Path, home: Path | None, report: Report) -> Iterator[File]:
    """Links are followed, and each folder is entered once. A home inside the workspace is left out."""
    seen = {home.resolve()} if home else set()
    taken: set[str] = set()

    def walk(folder: Path, prefix: str) -> Iterator[File]:
        seen.add(folder.resolve())
        for path in sorted(folder.iterdir()):
            source = prefix + normalize("NFC", _name(path))
            while source in taken:
                source = f"{prefix}_{source.removeprefix(prefix)}"
            taken.add(source)
            try:
                if _is_litter(path):
                    continue
                status = path.stat()
                if stat.S_ISREG(status.st_mode):
                    yield File(source, path, status)
                elif not stat.S_ISDIR(status.st_mode):
                    report(f"{source}: skipped it: it is not an ordinary file")
                elif source.count("/") >= limits.FOLDER_DEPTH:
                    report(f"{source}: skipped it: it is more than {limits.FOLDER_DEPTH} folders deep")
                elif path.resolve() not in seen:
                    yield from walk(path, f"{source}/")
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


def kind_of(file: File) -> Kind | None:
    """By suffix where that settles it, else by the first lines: mailboxes often have no suffix."""
    suffix = PurePosixPath(file.source).suffix.lower()
    if suffix in _KINDS:
        return _KINDS[suffix]
    if suffix in SUFFIXES and suffix != ".txt":
        return "document"
    with file.path.open("rb") as opened:
        start = opened.read(16_384)
    opening = narrowed(start).lstrip().upper()
    if opening.startswith((b"BEGIN:VCALENDAR", b"BEGIN:VCARD")):
        return "calendar" if opening.startswith(b"BEGIN:VCALENDAR") else "contacts"
    if is_mail(start) or (maildir_flags(file.source) is not None and re.match(r"\d{9}", file.path.name)):
        return "mail"
    return "document" if suffix == ".txt" else None


def is_address_book(source: str, little_else: bool) -> bool:
    """Contacts are trusted, so a list of orders or applicants must stay a document."""
    named = r"contact|kontakt|address.?book|directory|staff|通[讯訊][录錄簿]|联系人|花名册"
    received = r"(^|/)(documents?|docs|downloads|attachments|文档|下载|附件)/"
    return bool(re.search(named, source, re.I) or (little_else and not re.search(received, source, re.I)))
