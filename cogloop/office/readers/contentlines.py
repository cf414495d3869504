"""The line format that iCalendar and vCard share.

The usual libraries refuse a whole file for one bad fold or escape, which real exports often have.
"""

import binascii
import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cogloop.text.encoding import decode, encoding_of, narrowed, tidy

_START = re.compile(rb"(?:[\w-]+\.)?([A-Za-z][\w-]*)(?:;|:( ?))")
_LINE = re.compile(r'(?:([\w-]+)\.)?([\w-]+)((?:;(?:"[^"]*"|\([^()]*\)|[^:;])*+)*+):(.*)', re.S)
_PARAMETER = re.compile(r';((?:"[^"]*"|[^;])*)')
# A zone's name with a colon in it, and no quotes around it.
_BARE_ZONE = re.compile(r';TZID=([^";]{1,200}?)(?=(;[^:]*)?:\d{8})')
_FULL_LINE = 70
_CONTAINERS = ("VCALENDAR", "VTIMEZONE")
_INNER = ("VALARM", "STANDARD", "DAYLIGHT", "VLOCATION", "PARTICIPANT", "VRESOURCE")


@dataclass(frozen=True)
class Property:
    name: str
    value: str
    """Still escaped."""
    parameters: dict[str, str]
    group: str = ""

    @property
    def text(self) -> str:
        return _unescaped(self.value)

    def split(self, separator: str) -> list[str]:
        pieces = re.split(rf"(?<!\\){separator}", self.value.replace("\\\\", "\0"))
        return [_unescaped(piece.replace("\0", "\\\\")) for piece in pieces]


@dataclass
class Component:
    name: str
    line: int
    parent: "Component | None" = None
    properties: list[Property] = field(default_factory=list)
    children: list["Component"] = field(default_factory=list)

    def all(self, *names: str) -> list[Property]:
        return [found for found in self.properties if found.name in names]

    def first(self, name: str) -> Property | None:
        return next((found for found in self.properties if found.name == name and found.value.strip()), None)

    def text(self, name: str) -> str:
        found = self.first(name)
        return found.text if found else ""


def components(data: bytes) -> list[Component]:
    """Every component in the order in which they begin. A missing END is supplied."""
    lines = list(_unfolded(narrowed(data)))
    encoding = encoding_of(b"\n".join(line for _, line in lines))
    found: list[Component] = []
    current: Component | None = None
    for number, line in lines:
        entry = _property(line, encoding)
        if entry is None:
            continue
        name = entry.value.strip().upper()
        if entry.name == "BEGIN":
            while current and not _may_hold(current.name, name):
                current = current.parent
            found.append(Component(name, number, current))
            if current:
                current.children.append(found[-1])
            current = found[-1]
        elif entry.name == "END" and current:
            current = current.parent if name == current.name or current.name in _INNER else current
        elif current:
            current.properties.append(entry)
    return found


def _may_hold(outer: str, inner: str) -> bool:
    if inner in _INNER:
        return outer not in _INNER
    return outer == _CONTAINERS[0] != inner


def _unfolded(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Unfolds bytes and not text, because a fold may fall inside a character."""
    pieces: list[bytes] = []
    start, last, printable = 0, b"", False
    for number, line in enumerate(re.split(rb"\r{0,2}\n|\r", data), 1):
        line = line.removeprefix(codecs.BOM_UTF8)  # files that were joined keep their marks
        if printable and last.endswith(b"=") and not line.upper().startswith(b"END:V"):
            pieces[-1] = pieces[-1][:-1]
            pieces.append(line[1:] if line.startswith((b" =", b"\t")) else line)
        elif not line.strip() and line != b"  ":
            continue
        elif line.startswith((b" ", b"\t")) and pieces and not re.match(rb"\s+(BEGIN|END):V", line):
            pieces.append(line[1:])
        elif _starts_property(line.lstrip()) or not pieces:
            yield start, b"".join(pieces)
            pieces, start = [line.lstrip()], number
            printable = b"QUOTED-PRINTABLE" in line.partition(b":")[0].upper()
        else:  # a fold that lost its space, or a line break that was not escaped
            pieces.append(line if len(last) >= _FULL_LINE else b"\\n" + line)
        last = line
    yield start, b"".join(pieces)


def _starts_property(line: bytes) -> bool:
    """ "Agenda: …" and "https://…" are the loose lines of a description."""
    start = _START.match(line)
    if start is None or line[start.end() :].startswith(b"//"):
        return False
    return start[1].isupper() or start[1].upper().startswith(b"X-") or not start[2]


def _property(line: bytes, encoding: str) -> Property | None:
    head = line.partition(b":")[0]
    named = re.search(rb"CHARSET=\"?([\w-]+)", head, re.I)
    charset = named[1].decode() if named else None
    text = decode(line, charset) if charset else tidy(line.decode(encoding, "replace"))
    match = _LINE.match(_BARE_ZONE.sub(r';TZID="\1"', text) if b"TZID=" in head else text)
    if match is None:
        return None
    parameters: dict[str, str] = {}
    for parameter in _PARAMETER.findall(match[3]):
        name, equals, value = parameter.partition("=")
        name, value = (name.strip().upper(), value) if equals else ("TYPE", name)  # vCard 2.1 has bare types
        value = value.replace('"', "").replace("^'", '"').replace("^n", " ").replace("\\,", ",").strip()
        parameters[name] = f"{parameters[name]},{value}" if name in parameters else value
    value = match[4]
    if b"QUOTED-PRINTABLE" in head.upper():
        value = decode(binascii.a2b_qp(line.partition(b":")[2]), charset)
    return Property(match[2].upper(), value, parameters, (match[1] or "").lower())


def _unescaped(value: str) -> str:
    return re.sub(r'\\([nN,;:"\\])', lambda match: "\n" if match[1] in "nN" else match[1], value).strip()
