"""The parts of a message: its text, and the files in it."""

import mimetypes
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from email import message_from_bytes
from email.message import Message
from email.policy import Compat32
from typing import NamedTuple

from cogloop import limits
from cogloop.office.readers import tnef, wrappings
from cogloop.office.readers.blocks import Block, text_of
from cogloop.office.readers.headers import header_text, raw_bytes
from cogloop.office.readers.mailboxes import HEADER
from cogloop.office.readers.markup import decode_html, looks_like_html, read_html
from cogloop.office.readers.problems import Report, Unreadable, skipping
from cogloop.office.readers.quoting import unflowed
from cogloop.office.readers.rtf import read_rtf
from cogloop.office.readers.transfer import payload_of, transfer_decoded
from cogloop.text.encoding import decode, one_line

Detached = Callable[[str], bytes | None]
"""The file that a mail program keeps beside a message, given the number of its part, such as "2.1"."""

_NOT_CONTENT = re.compile(
    r"application/((x-)?(pgp|pkcs7)-signature|applefile|pgp-encrypted)|text/(x-amp|watch)-html"
)
_SMIME = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_MESSAGES = ("message/rfc822", "message/global")
_TEXTS = ("text/plain", "text/html", "text/enriched", "text/rtf", "text/markdown")
_NOTICE = re.compile(
    r"\b(html|browser|mime|multi-?part|(e-?mail|mail) (client|reader|program|software)|plain.text|text version)"
    r"|浏览器|客户端|纯文本",
    re.I,
)
_NOTICE_CHARACTERS = 500


class _Verbatim(Compat32):
    """Headers stay as they came. The modern policy is slower, and mangles bytes whose charset it is not told."""

    mangle_from_ = False
    max_line_length = 0

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[: limits.HEADER_CHARACTERS]

    def fold_binary(self, name: str, value: str) -> bytes:
        return raw_bytes(f"{name}: {value}\n")


class MailFile(NamedTuple):
    name: str
    content_type: str
    data: bytes
    charset: str | None = None
    missing: bool = False
    """The mail names it, but its bytes were taken out or never fetched."""


@dataclass
class Contents:
    blocks: list[Block] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    files: list[MailFile] = field(default_factory=list)
    charset: str | None = None
    """That of the first text; raw bytes in the headers are usually in the same."""


def parse(data: bytes) -> Message:
    """Raises `Unreadable` if it is not a message."""
    if not re.search(rb"(?i)\ncontent-transfer-encoding: *binary", data):  # there, a line end may be data
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
    head, *body = re.split(rb"\r?\n\r?\n", data, maxsplit=1)
    lines = head.splitlines()
    is_header = [bool(HEADER.match(line)) for line in lines]
    if not any(is_header[:5]):
        raise Unreadable("it has no mail headers")
    # One badly folded line would turn all the later headers into body text.
    last = len(lines) - 1 - is_header[::-1].index(True)
    for number, line in enumerate(lines[: last + 1]):
        if is_header[number]:
            name, _, value = line.partition(b":")
            lines[number] = name.rstrip() + b":" + value
        elif not line.startswith((b" ", b"\t")):
            lines[number] = b" " + line
    try:
        return message_from_bytes(b"\n".join([*lines, b"", *body]), policy=_Verbatim())
    except RecursionError:
        raise Unreadable(f"its parts are nested more than {limits.NESTING_DEPTH} deep") from None


def contents(message: Message, report: Report, detached: Detached | None = None) -> Contents:
    reader = _PartReader(report, detached)
    reader.collect(message, ())
    found = reader.found
    if reader.parts > limits.MAIL_PARTS:
        report(f"read only the first {limits.MAIL_PARTS} parts")
    if reader.has_pictures and not text_of(found.blocks).strip():
        report("found no text in it but pictures")
    taken: set[str] = set()
    for number, file in enumerate(found.files):
        if file.name in taken:
            found.files[number] = file._replace(name=f"{number + 1}-{file.name}")
        taken.add(found.files[number].name)
    return found


class _PartReader:
    def __init__(self, report: Report, detached: Detached | None) -> None:
        self.found, self.parts = Contents(), 0
        self.has_pictures = False
        self._report, self._detached = report, detached

    def collect(self, part: Message, place: tuple[int, ...]) -> None:
        self.parts += 1
        kind, children = part.get_content_type().split()[0], _children(part)
        if self.parts > limits.MAIL_PARTS or _NOT_CONTENT.fullmatch(kind):
            return
        if len(place) > limits.NESTING_DEPTH:
            self._report(f"skipped parts that are nested more than {limits.NESTING_DEPTH} deep")
        elif kind in ("multipart/encrypted", "application/x-microsoft-rpmsg-message"):
            self._report(f"skipped its text: {wrappings.ENCRYPTED}")
        elif kind in _MESSAGES and children:
            self.found.files.append(_attached_mail(part))
        elif kind == "message/external-body":
            self.found.files.append(MailFile(_base_name(self._name(part)), kind, b"", missing=True))
        elif kind == "message/delivery-status":
            fields = ("Final-Recipient", "Action", "Diagnostic-Code")
            self.found.blocks += [f"{f}: {header_text(c[f])}" for c in children for f in fields if f in c]
        elif kind == "multipart/alternative" and children:
            self._choose(children, place)
        elif part.is_multipart():
            for number, child in enumerate(children, 1):
                self.collect(child, (*place, number))
        else:
            self._leaf(part, kind, place)

    def _choose(self, alternatives: list[Message], place: tuple[int, ...]) -> None:
        before = self.found.blocks
        plain: list[Block] = []
        rich: list[Block] = []
        for number, alternative in enumerate(alternatives, 1):
            self.found.blocks = []
            self.collect(alternative, (*place, number))
            if alternative.get_content_type() == "text/plain":
                plain += self.found.blocks
            elif alternative.get_content_type() == "text/html" or not text_of(rich).strip():
                rich = self.found.blocks
        self.found.blocks = before + _what_it_says(plain, rich, self.found.hidden)

    def _name(self, part: Message) -> str:
        name = _parameter(part, "filename", "Content-Disposition", self.found.charset)
        return name or _parameter(part, "name", "Content-Type", self.found.charset)

    def _leaf(self, part: Message, kind: str, place: tuple[int, ...]) -> None:
        data, charset, name = payload_of(part), _parameter(part, "charset") or None, self._name(part)
        disposition = part.get_content_disposition()
        missing = "X-Mozilla-Altered" in part or ("X-Apple-Content-Length" in part and not data.strip())
        if missing and self._detached and (beside := self._detached(".".join(map(str, place or (1,))))):
            data, missing = beside, False
        if missing:
            self.found.files.append(MailFile(_base_name(name, kind), kind, b"", missing=True))
        elif name.lower() == "smime.p7m" or (kind in _SMIME and not re.search(r"\.\w+\.p7m$", name)):
            with skipping("its text", self._report):
                if inner := wrappings.signed_content(data):
                    self.collect(
                        parse(inner if HEADER.match(inner) else b"Mime-Version: 1\n\n" + inner), (*place, 1)
                    )
        # A multipart with no boundary to be found is read as text.
        elif not name and disposition != "attachment" and kind.startswith((*_TEXTS, "multipart/")):
            self.found.charset = self.found.charset or charset
            self.found.blocks += [*self._text(part, kind, data, charset), ""]
        elif data.startswith(tnef.SIGNATURE):
            self._files(tnef.wrapped_files(data))
            with skipping("the text in its winmail.dat", self._report):
                self.found.blocks = _what_it_says(self.found.blocks, tnef.wrapped_body(data), [])
        elif kind.startswith("image/") and part["Content-ID"] and disposition != "attachment":
            self.has_pictures = True
        else:
            self.found.files.append(MailFile(_base_name(name, kind), kind, data, charset))

    def _text(self, part: Message, kind: str, data: bytes, charset: str | None) -> list[Block]:
        if kind == "text/rtf":
            return [read_rtf(data)]
        text = decode_html(data, charset) if kind == "text/html" else decode(data, charset)
        if kind in ("text/html", "text/enriched") or looks_like_html(text):
            blocks, hidden = read_html(text)
            self.found.hidden.append(hidden)
            return blocks
        if _parameter(part, "format").lower() == "flowed":
            text = unflowed(text, _parameter(part, "delsp").lower() == "yes")
        text, encrypted = wrappings.without_armour(text)
        if encrypted:
            self._report(f"skipped its text: {wrappings.ENCRYPTED}")
        text, files = wrappings.uuencoded_files(text)
        self._files(files)
        return [text]

    def _files(self, files: list[tuple[str, bytes]]) -> None:
        for name, data in files[: limits.MAIL_PARTS]:
            self.found.files.append(MailFile(_base_name(name), "application/octet-stream", data))


def _what_it_says(plain: list[Block], rich: list[Block], hidden: list[str]) -> list[Block]:
    """People are shown the rich form, which also knows what is struck out. But either form may be a mere notice."""
    texts = [re.sub(r"https?://\S+", "", text_of(blocks)).strip() for blocks in (plain, rich)]
    if not all(texts):
        return rich if texts[1] or not text_of(plain).strip() else plain
    plain_words, rich_words = (set(re.findall(r"[a-z\d]+|\w", text.lower())) for text in texts)
    shared = len(plain_words & rich_words)
    plain_notice, rich_notice = (len(text) < _NOTICE_CHARACTERS and _NOTICE.search(text) for text in texts)
    if 2 * shared >= len(plain_words) or (plain_notice and not rich_notice) or len(texts[0]) < 20:
        return rich
    if shared == len(rich_words) and any(hidden):
        return rich
    if 2 * shared >= len(rich_words) or (rich_notice and not plain_notice):
        return plain
    return rich if len(texts[0]) * 5 < len(texts[1]) else [*rich, "", *plain]


def _children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Message)]


def _base_name(name: str, kind: str = "") -> str:
    return re.split(r"[/\\]", name)[-1] or f"attachment{mimetypes.guess_extension(kind) or ''}"


def _attached_mail(part: Message) -> MailFile:
    inner = _children(part)[0]
    data = inner.as_bytes()
    if re.search("base64|quoted", part["Content-Transfer-Encoding"] or "", re.I):  # not allowed, but done
        data = transfer_decoded(
            data.decode("ascii", "surrogateescape").lstrip(), part["Content-Transfer-Encoding"]
        )
    name = _parameter(part, "filename", "Content-Disposition") or header_text(inner["Subject"] or "mail")
    return MailFile(re.sub(r"[/\\]", " ", name).removesuffix(".eml") + ".eml", "message/rfc822", data)


def _parameter(part: Message, name: str, header: str = "Content-Type", charset: str | None = None) -> str:
    """A parameter in any of the forms in use: plain, raw bytes, encoded words, or RFC 2231 pieces."""
    if name not in (part[header] or "").lower():
        return ""
    values = [value for key, value in part.get_params([], header) if key == name]
    for value in values:
        if isinstance(value, tuple):
            data = value[2].encode("latin-1", "surrogateescape")
            return one_line(
                decode(data, value[0]) if value[0] else header_text(data.decode("ascii", "surrogateescape"))
            )
    if not values and (loose := re.search(rf'\s{name}\s*=\s*"?([^";]*)', part[header], re.I)):
        values = [loose[1]]  # its semicolon is missing
    return header_text(values[0], charset) if values else ""
