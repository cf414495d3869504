"""The files and the text that Outlook wraps in a winmail.dat (MS-OXTNEF)."""

import struct
from collections.abc import Iterator

from compressed_rtf import decompress

from cogloop.office.readers.blocks import Block
from cogloop.office.readers.markup import decode_html, read_html
from cogloop.office.readers.rtf import read_rtf
from cogloop.text.encoding import decode, one_line

SIGNATURE = b"\x78\x9f\x3e\x22"

_ATTRIBUTE = struct.Struct("<BHHI")  # level, name, type, length; a checksum of two bytes follows the value
_NEW_FILE, _TITLE, _DATA, _PROPERTIES = 0x9002, 0x8010, 0x800F, 0x9005
_BODY, _MESSAGE_PROPERTIES = 0x800C, 0x9003
# Properties by their type, their number and a count of one. The title may be cut to eight letters.
_LONG_NAME = b"\x1f\x00\x07\x37\x01\x00\x00\x00"
_LONG_NARROW_NAME = b"\x1e\x00\x07\x37\x01\x00\x00\x00"
_HTML = b"\x02\x01\x13\x10\x01\x00\x00\x00"
_RTF = b"\x02\x01\x09\x10\x01\x00\x00\x00"


def wrapped_files(data: bytes) -> list[tuple[str, bytes]]:
    files: list[dict[int, bytes]] = []
    for name, value in _attributes(data):
        if name == _NEW_FILE:
            files.append({})
        elif files:
            files[-1][name] = value
    return [(_name(file), file[_DATA]) for file in files if _DATA in file]


def wrapped_body(data: bytes) -> list[Block]:
    attributes = dict(_attributes(data))
    properties = attributes.get(_MESSAGE_PROPERTIES, b"")
    if html := _property(properties, _HTML):
        return read_html(decode_html(html)).blocks
    if rtf := _property(properties, _RTF):
        return [read_rtf(decompress(rtf))]
    return [decode(attributes.get(_BODY, b"").rstrip(b"\0"))]


def _property(properties: bytes, tag: bytes) -> bytes:
    value = properties.partition(tag)[2]
    return value[4:][: int.from_bytes(value[:4], "little")]


def _attributes(data: bytes) -> Iterator[tuple[int, bytes]]:
    position = len(SIGNATURE) + 2
    while position + _ATTRIBUTE.size <= len(data):
        _, name, _, length = _ATTRIBUTE.unpack_from(data, position)
        position += _ATTRIBUTE.size
        yield name, data[position : position + length]
        position += length + 2


def _name(file: dict[int, bytes]) -> str:
    properties = file.get(_PROPERTIES, b"")
    narrow = _property(properties, _LONG_NARROW_NAME) or file.get(_TITLE, b"")
    return one_line(
        _property(properties, _LONG_NAME).decode("utf-16-le", "replace") or decode(narrow.rstrip(b"\0"))
    )
