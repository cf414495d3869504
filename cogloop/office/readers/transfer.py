"""Base64 and quoted-printable, as mail programs really write them."""

import re
from email.message import Message

from cogloop.office.readers.headers import raw_bytes
from cogloop.text.encoding import encoding_of, is_binary

_BASE64 = re.compile(r"(?:[ \t]*[A-Za-z0-9+/=]*+[ \t]*(?:\n|\Z))*+")


def payload_of(part: Message) -> bytes:
    """The content of a part that is not a multipart."""
    encoding = part["Content-Transfer-Encoding"] or ""
    del part["Content-Transfer-Encoding"]  # so that the library gives the bytes as they came
    data = part.get_payload(decode=True)
    if encoding:
        part["Content-Transfer-Encoding"] = encoding
    assert isinstance(data, bytes)
    return transfer_decoded(data.decode("ascii", "surrogateescape"), encoding or _evident_encoding(data))


def transfer_decoded(payload: str, encoding: str) -> bytes:
    """Undo a transfer encoding, however it is spelled."""
    name = re.search("base64|quoted-printable|x-uue|uuencode|$", encoding.lower())
    assert name is not None
    if name[0] == "base64":
        # Mailing lists append a footer in plain text; some senders say base64 and encode nothing.
        encoded = _BASE64.match(payload.replace("\r", ""))
        if not encoded or not encoded[0].strip():
            return raw_bytes(payload)
        # Some pad every line, and the library would stop at the first padding.
        pieces = re.split(r"=+\s*", encoded[0])
        return b"".join(_by_library(f"{piece}==", "base64") for piece in pieces if len(piece.strip()) > 1)
    return _by_library(re.sub(r"=[ \t]+\n", "=\n", payload) if name[0] else payload, name[0])


def _by_library(payload: str, encoding: str) -> bytes:
    part = Message()
    part["Content-Transfer-Encoding"] = encoding
    part.set_payload(payload)
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    return data


def _evident_encoding(data: bytes) -> str:
    """For a part that has lost its Content-Transfer-Encoding."""
    if re.fullmatch(rb"(?:[A-Za-z0-9+/]{60,76}\n)*+[A-Za-z0-9+/]*+=?=?\s*", data) and len(data) > 24:
        decoded = transfer_decoded(data.decode(), "base64")
        is_text = encoding_of(decoded) in ("utf-8", "gb18030") and not is_binary(decoded * 20)
        return "base64" if is_text and len(b"".join(data.split())) % 4 == 0 else ""
    escaped = data.isascii() and re.search(rb"(=[89A-F][0-9A-F]){2}|^.{73,74}[^=\n]=$", data, re.M)
    return "quoted-printable" if escaped else ""
