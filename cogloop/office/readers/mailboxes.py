"""Where messages are kept: mbox files, single files and Maildir, and what their places say of them.

The standard library's `mailbox` is not used, since it cuts a mail in two at any line that starts with "From ", and
cannot go on from where an earlier import stopped.
"""

import hashlib
import io
import plistlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import BinaryIO

from cogloop import limits
from cogloop.office.readers.problems import too_large
from cogloop.text.encoding import narrowed

HEADER = re.compile(rb"[A-Za-z][!-9;-~]*[ \t]*:")
_SEPARATOR = re.compile(
    rb"(\xef\xbb\xbf)?From (.*\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +(\w{3} +\d+|\d+ \w{3}) .*\d:\d\d.*"
    rb"|(\S+@\S+|-|MAILER-DAEMON)( .*\d:\d\d.*)?|)\s*"
)
_ESCAPED = re.compile(rb">+From ")
_KNOWN_HEADERS = re.compile(
    rb"^(from|to|date|subject|message-id|received|mime-version|return-path|delivered-to|content-type):",
    re.I | re.M,
)

_APPLE_FLAGS = (("S", 1), ("T", 1 << 1), ("D", 1 << 6), ("T", 1 << 24))  # the last is junk

# Folders and labels, as mail programs name them in the commonest languages.
DISCARDED = frozenset(
    "spam|junk|junk e-mail|junk email|junk mail|bulk mail|trash|bin|deleted|deleted items|deleted messages"
    "|draft|drafts|templates|unsent messages|垃圾邮件|垃圾郵件|垃圾箱|垃圾桶|已删除|已删除邮件|已刪除的郵件|废纸篓"
    "|回收站|草稿|草稿箱|papierkorb|gelöschte elemente|entwürfe|entwurf|corbeille|brouillons|pourriel"
    "|éléments supprimés|courrier indésirable|papelera|borradores|correo no deseado|cestino|lixeira"
    "|prullenbak|迷惑メール|ゴミ箱|下書き|спам|корзина"
    "|черновики|удаленные|нежелательная почта|junk-e-mail|gelöschte objekte|indésirables"
    "|elementos eliminados|posta eliminata|posta indesiderata|bozze|itens excluídos|lixo eletrônico|rascunhos"
    "|verwijderde items|ongewenste e-mail|concepten|papperskorg|papperskorgen|skräppost|utkast|papirkurv|kosz"
    "|wersje robocze|koš|çöp kutusu|taslaklar|削除済みアイテム|휴지통|스팸|스팸함|임시보관함|已删除项目|刪除的郵件"
    "|草稿夹|垃圾邮件箱|junkmail|junk-mail|deleteditems|recoverable items".split("|")
)
SENT = frozenset(
    "sent|sent items|sent mail|sent messages|sent-mail|已发送|已发送邮件|已发邮件|寄件備份|gesendet"
    "|gesendete elemente|envoyés|messages envoyés|éléments envoyés|enviados|送信済み"
    "|送信済みアイテム|已发送消息|已寄出|gesendete objekte|elementos enviados|posta inviata|inviati|itens enviados"
    "|verzonden|verzonden items|отправленные|보낸편지함".split("|")
)


@dataclass(frozen=True)
class RawMail:
    data: bytes
    offset: int = 0
    envelope: str = ""
    """The line that starts it in an mbox."""
    oversized: bool = False
    flags: str | None = None
    """What the mail program noted outside the message, in Maildir's letters: S seen, T trashed, D draft."""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data.rstrip() + (self.flags or "").encode()).hexdigest()[:32]


def is_mail(start: bytes) -> bool:
    """Whether a file begins as a mailbox or a message does."""
    start = narrowed(start).lstrip()
    first = start.partition(b"\n")[0]
    headers = {name.lower() for name in _KNOWN_HEADERS.findall(re.split(rb"\n\r?\n", start)[0])}
    if _SEPARATOR.fullmatch(first):
        return bool(headers) or bool(HEADER.match(start, len(first) + 1))
    transport = headers & {b"received", b"return-path", b"message-id", b"delivered-to", b"mime-version"}
    # Minutes and memos also begin with "Date:" and "Subject:", but have no address in "From:".
    addressed = len(headers) >= 3 and re.search(rb"^from:.*@", start, re.I | re.M)
    return bool(HEADER.match(first) and (transport or addressed))


def messages(file: BinaryIO, offset: int = 0) -> Iterator[RawMail]:
    """The messages of an mbox from `offset` on, or the one message of any other file."""
    start = file.read(4096)
    file.seek(0)
    if b"\0" in start[:8] or (b"\r" in start and b"\n" not in start):  # UTF-16, or classic Mac line ends
        file = io.BytesIO(re.sub(rb"\r(?!\n)", b"\n", narrowed(_whole(file))))
    first = narrowed(start).lstrip()
    if first.startswith(b"From ") and not HEADER.match(first):
        file.seek(offset)
        yield from _mbox(file, offset)
    elif data := narrowed(_whole(file)).lstrip():
        counted = re.match(rb"(\d+) *\r?\n", data)
        yield _emlx(data[counted.end() :], int(counted[1])) if counted else RawMail(data)


def _emlx(data: bytes, length: int) -> RawMail:
    """Apple Mail's file has a length, the message, and then a property list."""
    start = data.rfind(b"<?xml", max(len(data) - 20_000, 0))
    if start < 0 or b"<plist" not in data[start:]:
        return RawMail(data[:length])
    flags = None
    with suppress(Exception):  # the message is whole without it
        bits = plistlib.loads(data[start:])["flags"]
        flags = "".join(letter for letter, bit in _APPLE_FLAGS if bits & bit)
    return RawMail(data[:start], flags=flags)


def _whole(file: BinaryIO) -> bytes:
    data = file.read(limits.MAIL_BYTES + 1)
    if len(data) > limits.MAIL_BYTES:
        raise too_large(limits.MAIL_BYTES)
    return data


def _mbox(file: BinaryIO, position: int) -> Iterator[RawMail]:
    lines: list[bytes] = []
    start, envelope, candidate = position, b"", b""

    def finished() -> Iterator[RawMail]:
        if data := b"".join(lines).lstrip():
            yield RawMail(data, start, envelope.decode("latin-1"), len(data) > limits.MAIL_BYTES)

    size = 0
    while line := file.readline(limits.MB):
        # Some programs do not escape "From " in a body, so a separator must have a header after it.
        if candidate and (HEADER.match(line) or not envelope):
            yield from finished()
            lines, size, start, envelope = [], 0, position - len(candidate), candidate
        elif candidate:
            lines.append(candidate)
        position += len(line)
        candidate = b""
        if b"From " in line[:8] and len(line) < 300 and (not envelope or _SEPARATOR.fullmatch(line)):
            candidate = line
        elif size <= limits.MAIL_BYTES + limits.MB:
            lines.append(line[1:] if line[0] == ord(">") and _ESCAPED.match(line) else line)
            size += len(line)
    yield from finished()


def folders(source: str) -> set[str]:
    """The names of the mail folders in a path: "Sent.mbox", "Trash.sbd/old", ".INBOX.Junk/cur/…"."""
    names: set[str] = set()
    for part in PurePosixPath(source.lower()).parts:
        if not part.endswith((".eml", ".emlx")):
            name = re.sub(r"\.(mbox|mbx|sbd)$|^\[(gmail|google mail)\][-.]", "", part).replace("_", " ")
            names.update(name.split(".") if name.startswith((".", "inbox.")) else [name])
    return names


def maildir_flags(source: str) -> str | None:
    """The flags in the name of a message in a Maildir, or None for any other file."""
    path = PurePosixPath(source)
    flags = re.search(r"[:;!_]2,([A-Za-z]*)$", path.name)
    if flags:
        return flags[1]
    return "" if path.parent.name in ("new", "cur") and not path.name.lower().endswith(".eml") else None
