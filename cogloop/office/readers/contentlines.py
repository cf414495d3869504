"""The line format that iCalendar and vCard share.

icalendar reads the parameters and values. Lines and components are found here, since icalendar and vobject both
lose a whole file to a missing END, and a loose line of a note costs the one the file and the other that line.
"""

import binascii
import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from types import ModuleType

from cogloop.text.encoding import decode, encoding_of, narrowed, one_line, tidy

_START = re.compile(rb"(?:[\w-]+\.)?([A-Za-z][\w-]*)(?:;|:( ?))")
_LINE = re.compile(r'(?:([\w-]+)\.)?([\w-]+)((?:;(?:"[^"]*"|\([^()]*\)|[^:;])*+)*+):(.*)', re.S)
# A zone's name with a colon in it, and no quotes around it.
_BARE_ZONE = re.compile(r';TZID=([^";]{1,200}?)(?=(;[^:]*)?:\d{8})')
_TEXTS = ("FN", "N", "NOTE", "ORG", "TITLE", "ADR", "NICKNAME", "SUMMARY", "DESCRIPTION", "LOCATION")
_FULL_LINE = 70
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

    @property
    def fields(self) -> list[str]:
        """The parts of a value such as a name or an address."""
        return [part.strip() for part in _syntax().split_on_unescaped_semicolon(self.value)]

    @property
    def items(self) -> list[str]:
        """The values of a list."""
        return [part.strip() for part in _syntax().split_on_unescaped_comma(self.value)]

    @property
    def types(self) -> list[str]:
        return self.parameters.get("TYPE", "").lower().split(",")


@dataclass
class Component:
    name: str
    line: int
    parent: "Component | None" = None
    properties: list[Property] = field(default_factory=list)
    children: list["Component"] = field(default_factory=list)
    is_old_card: bool = False
    """In vCard 2.1, a backslash escapes only a semicolon."""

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
        entry = _property(line, encoding, current is not None and current.is_old_card)
        if entry is None:
            continue
        name = entry.value.strip().upper()
        if entry.name == "BEGIN":
            while current and not _may_hold(current, name):
                current = current.parent
            found.append(Component(name, number, current))
            if current:
                current.children.append(found[-1])
            current = found[-1]
        elif entry.name == "END" and current:
            current = current.parent if name == current.name or current.name in _INNER else current
        elif current:
            current.properties.append(entry)
            current.is_old_card |= (current.name, entry.name, name) == ("VCARD", "VERSION", "2.1")
    return found


def _may_hold(outer: Component, inner: str) -> bool:
    if inner in _INNER:
        return outer.name not in _INNER
    if inner == "VCARD" and outer.properties and outer.properties[-1].name == "AGENT":
        return not outer.properties[-1].value.strip() and not outer.children
    return outer.name == "VCALENDAR" != inner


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


def _property(line: bytes, encoding: str, is_old_card: bool) -> Property | None:
    head = line.partition(b":")[0]
    named = re.search(rb"CHARSET=\"?([\w-]+)", head, re.I)
    charset = named[1].decode() if named else None
    text = decode(line, charset) if charset else tidy(line.decode(encoding, "replace"))
    match = _LINE.match(_BARE_ZONE.sub(r';TZID="\1"', text) if b"TZID=" in head else text)
    if match is None:
        return None
    parameters: dict[str, str] = {}
    for parameter in _syntax().q_split(match[3][1:], ";"):
        name, equals, value = parameter.partition("=")
        name, value = (name.strip().upper(), value) if equals else ("TYPE", name)  # vCard 2.1 has bare types
        value = one_line(_unescaped(_syntax().rfc_6868_unescape(value.replace('"', ""))))
        parameters[name] = f"{parameters[name]},{value}" if name in parameters else value
    value = match[4]
    if b"QUOTED-PRINTABLE" in head.upper():
        value = decode(binascii.a2b_qp(line.partition(b":")[2]), charset)
    elif parameters.get("ENCODING", "").upper() in ("B", "BASE64") and match[2].upper() in _TEXTS:
        with suppress(ValueError):
            value = decode(binascii.a2b_base64(f"{value}=="), charset)
    if is_old_card:
        # Phones escape a comma even so, and a line break where no path is meant.
        is_path = re.search(r"(?<!\w)[A-Za-z]:\\|\\\\\w", value)
        value = re.sub(r"\\(?![;,])" if is_path else r"\\(?![;,n])", r"\\\\", value)
    return Property(match[2].upper(), value, parameters, (match[1] or "").lower())


@cache
def _syntax() -> ModuleType:
    """Loaded on first use, since most starts read no calendar."""
    from icalendar import parser

    return parser


def _unescaped(value: str) -> str:
    unescaped: str = _syntax().unescape_backslash(value.replace('\\"', '"'))
    return unescaped.strip()
