"""The parts of a message: its text, and the files in it."""

import binascii
import mimetypes
import re
from dataclasses import dataclass, field
from email.message import Message
from email.parser import Parser
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from cogloop import limits
from cogloop.office.readers import tnef
from cogloop.office.readers.headers import from_base64, header_text
from cogloop.office.readers.mailboxes import HEADER
from cogloop.office.readers.markup import decode_html, looks_like_html, read_html
from cogloop.office.readers.problems import Report, Unreadable
from cogloop.office.readers.quoting import unflowed
from cogloop.text.encoding import decode, encoding_of, is_binary, one_line

_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
_PARAMETER = re.compile(r'[;\s]([\w-]+)(?:\*(\d{1,3}))?(\*)?\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))')
_POINTS_TO_HTML = re.compile(r"html|browser|mime|浏览器|客户端", re.I)


class MailFile(NamedTuple):
    name: str
    content_type: str
    data: bytes
    charset: str | None = None


@dataclass
class Contents:
    texts: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    files: list[MailFile] = field(default_factory=list)
    charset: str | None = None
    """That of the first text; raw bytes in the headers are usually in the same."""
    parts: int = 0


def parse(data: bytes) -> Message:
    """Headers and payloads hold their bytes as Latin-1, so that nothing is decoded before its charset is known."""
    data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
    head, gap, body = data.partition(b"\n\n")
    lines = head.split(b"\n")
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
        return Parser().parsestr((b"\n".join(lines) + gap + body).decode("latin-1"))
    except RecursionError:
        raise Unreadable(f"its parts are nested more than {limits.NESTING_DEPTH} deep") from None


def contents(message: Message, report: Report) -> Contents:
    found = Contents()
    _collect(message, found, 0, report)
    if found.parts > limits.MAIL_PARTS:
        report(f"read only the first {limits.MAIL_PARTS} parts")
    taken: set[str] = set()
    for number, file in enumerate(found.files):
        if file.name in taken:
            found.files[number] = file._replace(name=f"{number + 1}-{file.name}")
        taken.add(found.files[number].name)
    return found


def _collect(part: Message, found: Contents, depth: int, report: Report) -> None:
    found.parts += 1
    kind = part.get_content_type().split()[0]
    if found.parts > limits.MAIL_PARTS or kind in _SIGNATURES:
        return
    if depth > limits.NESTING_DEPTH:
        report(f"skipped parts that are nested more than {limits.NESTING_DEPTH} deep")
    elif kind in ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime"):
        report("skipped its text: it is encrypted")
    elif kind == "message/rfc822" and _children(part):
        found.files.append(_attached_mail(part))
    elif kind == "multipart/alternative" and _children(part):
        _choose(_children(part), found, depth, report)
    elif part.is_multipart():
        for child in _children(part):
            _collect(child, found, depth + 1, report)
    else:
        _leaf(part, kind, found)


def _children(part: Message) -> list[Message]:
    payload = part.get_payload()
    return [child for child in payload if isinstance(child, Message)] if isinstance(payload, list) else []


def _choose(alternatives: list[Message], found: Contents, depth: int, report: Report) -> None:
    """Plain text is best, unless it is empty or only points to the HTML."""
    texts = []
    for alternative in sorted(alternatives, key=lambda part: part.get_content_type() != "text/plain"):
        before = len(found.texts)
        _collect(alternative, found, depth + 1, report)
        texts.append("\n\n".join(found.texts[before:]).strip())
        del found.texts[before:]
    first, longest = texts[0], max(texts, key=len)
    stub = len(first) < 300 and (_POINTS_TO_HTML.search(first) or len(first) * 5 < len(longest))
    others = max(texts[1:], key=len, default="")
    found.texts.append(others if stub and others else first)


def _leaf(part: Message, kind: str, found: Contents) -> None:
    data, charset = _payload(part), _parameter(part, "Content-Type", "charset") or None
    name = _parameter(part, "Content-Disposition", "filename", found.charset)
    name = name or _parameter(part, "Content-Type", "name", found.charset)
    attached = bool(name) or part.get_content_disposition() == "attachment"
    # A multipart with no boundary to be found is read as text.
    if not attached and (
        kind in ("text/plain", "text/html", "text/enriched") or kind.startswith("multipart/")
    ):
        found.charset = found.charset or charset
        text = decode_html(data, charset) if kind == "text/html" else decode(data, charset)
        if kind == "text/html" or looks_like_html(text):
            text, hidden = read_html(text)
            found.hidden.append(hidden)
        elif _parameter(part, "Content-Type", "format").lower() == "flowed":
            text = unflowed(text, _parameter(part, "Content-Type", "delsp").lower() == "yes")
        found.texts.append(text)
    elif data.startswith(tnef.SIGNATURE) and (wrapped := tnef.wrapped_files(data)[: limits.MAIL_PARTS]):
        found.files += [
            MailFile(_base_name(name), "application/octet-stream", data) for name, data in wrapped
        ]
    elif not (
        kind.startswith("image/") and part["Content-ID"] and part.get_content_disposition() != "attachment"
    ):
        found.files.append(MailFile(_base_name(name, kind), kind, data, charset))


def _base_name(name: str, kind: str = "") -> str:
    return re.split(r"[/\\]", name)[-1] or f"attachment{mimetypes.guess_extension(kind) or ''}"


def _attached_mail(part: Message) -> MailFile:
    inner = _children(part)[0]
    data = inner.as_string().encode("latin-1", "replace") if not inner.keys() else _flattened(inner)
    if "base64" in str(part["Content-Transfer-Encoding"]).lower():
        data = from_base64(data)
    name = _parameter(part, "Content-Disposition", "filename") or header_text(str(inner["Subject"] or "mail"))
    return MailFile(re.sub(r"[/\\]", " ", name).removesuffix(".eml") + ".eml", "message/rfc822", data)


def _flattened(part: Message) -> bytes:
    """The standard generator would encode the headers' bytes a second time."""
    head = "".join(f"{name}: {value}\n" for name, value in part.items()).encode("latin-1", "replace")
    if not part.is_multipart():
        return head + b"\n" + str(part.get_payload()).encode("latin-1", "replace")
    children = [_flattened(child) for child in _children(part)]
    if not part.get_boundary():
        return head + b"\n" + b"\n".join(children)
    line = b"\n--" + str(part.get_boundary()).encode("latin-1", "replace")
    return head + b"".join(line + b"\n" + child for child in children) + line + b"--\n"


def _payload(part: Message) -> bytes:
    data = str(part.get_payload()).encode("latin-1", "replace")
    encoding = str(part["Content-Transfer-Encoding"] or _evident_encoding(data)).lower()
    if "base64" in encoding:
        # Mailing lists append a footer in plain text; some senders say base64 and encode nothing.
        footer = re.search(
            rb"^[ \t]*[A-Za-z0-9+/=]*+[ \t]*+[^\nA-Za-z0-9+/=]|^[A-Za-z0-9+/=]++ +\w", data, re.M
        )
        encoded = data[: footer.start()] if footer else data
        return from_base64(encoded) if encoded.strip() else data
    if "quoted" in encoding:
        return binascii.a2b_qp(re.sub(rb"=[ \t]+\n", b"=\n", data))
    if "uue" in encoding and isinstance(decoded := part.get_payload(decode=True), bytes):
        return decoded
    return data


def _evident_encoding(data: bytes) -> str:
    """For a part that has lost its Content-Transfer-Encoding."""
    if re.fullmatch(rb"(?:[A-Za-z0-9+/]{60,76}\n)*+[A-Za-z0-9+/]*+=?=?\s*", data) and len(data) > 24:
        decoded = from_base64(data)
        is_text = encoding_of(decoded) in ("utf-8", "gb18030") and not is_binary(decoded * 20)
        return "base64" if is_text and len(b"".join(data.split())) % 4 == 0 else ""
    return (
        "quoted"
        if data.isascii() and re.search(rb"(=[89A-F][0-9A-F]){2}|^.{73,74}[^=\n]=$", data, re.M)
        else ""
    )


def _parameter(part: Message, header: str, name: str, charset: str | None = None) -> str:
    """A parameter in any of the forms in use: plain, raw bytes, encoded words, or RFC 2231 pieces."""
    raw = str(part[header] or "")[: limits.HEADER_CHARACTERS]
    if name not in raw.lower():
        return ""
    pieces = [m for m in _PARAMETER.finditer(raw) if m[1].lower() == name]
    extended = sorted((m for m in pieces if m[2] or m[3]), key=lambda m: int(m[2] or 0))
    value = "".join(m[4] if m[4] is not None else m[5].strip() for m in extended or pieces[:1])
    if not any(m[3] for m in extended):
        return header_text(value.replace('\\"', '"'), charset)
    label, _, escaped = value.split("'", 2) if value.count("'") >= 2 else ("", "", value)
    return one_line(decode(unquote_to_bytes(escaped.encode("latin-1", "replace")), label))
