"""The files that Outlook wraps in a winmail.dat (MS-OXTNEF)."""

import struct
from collections.abc import Iterator

from cogloop.text.encoding import decode, one_line

SIGNATURE = b"\x78\x9f\x3e\x22"

_ATTRIBUTE = struct.Struct("<BHHI")  # level, name, type, length; a checksum of two bytes follows the value
_NEW_FILE, _TITLE, _DATA, _PROPERTIES = 0x9002, 0x8010, 0x800F, 0x9005
# The property PidTagAttachLongFilename, as one value of UTF-16 text. The title may be cut to eight letters.
_LONG_NAME = b"\x1f\x00\x07\x37\x01\x00\x00\x00"


def wrapped_files(data: bytes) -> list[tuple[str, bytes]]:
    files: list[dict[int, bytes]] = []
    for name, value in _attributes(data):
        if name == _NEW_FILE:
            files.append({})
        elif files:
            files[-1][name] = value
    return [(_name(file), file[_DATA]) for file in files if _DATA in file]


def _attributes(data: bytes) -> Iterator[tuple[int, bytes]]:
    position = len(SIGNATURE) + 2
    while position + _ATTRIBUTE.size <= len(data):
        _, name, _, length = _ATTRIBUTE.unpack_from(data, position)
        position += _ATTRIBUTE.size
        yield name, data[position : position + length]
        position += length + 2


def _name(file: dict[int, bytes]) -> str:
    long = file.get(_PROPERTIES, b"").partition(_LONG_NAME)[2]
    name = long[4:][: int.from_bytes(long[:4], "little")].decode("utf-16-le", "replace")
    return one_line(name or decode(file.get(_TITLE, b"").rstrip(b"\0")))
