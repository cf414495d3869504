"""The zip of XML parts that Word, Excel and PowerPoint save (ECMA-376, part 2).

Names lose their namespaces, so the strict and the usual variant read alike. Links to parts that are missing are
common, and cost only that part.
"""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from cogloop import limits
from cogloop.office.readers.problems import Unreadable, too_large

ZIP = b"PK\3\4"
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
"""How Office's old formats begin, and the new ones when they have a password."""


class Relation(NamedTuple):
    kind: str
    """The last word of its type, such as "footnotes"."""
    target: str
    """The name of a part, or the address of a link."""


class OfficePackage:
    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._entries = {unquote(e.filename).replace("\\", "/").lower(): e for e in self._archive.infolist()}
        xml = (entry for name, entry in self._entries.items() if name.endswith((".xml", ".rels", ".vml")))
        if sum(entry.file_size for entry in xml) > limits.UNPACKED_BYTES:
            raise too_large(limits.UNPACKED_BYTES)
        self._unpacked = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._entries

    @property
    def names(self) -> list[str]:
        return list(self._entries)

    @property
    def main(self) -> str:
        """The name of the part that is the document, or nothing."""
        named = [
            relation.target for relation in self.relations("").values() if relation.kind == "officeDocument"
        ]
        return next((name for name in (*named, "word/document.xml", "content.xml") if name in self), "")

    def read(self, name: str) -> bytes:
        entry = self._entries[name.lower()]
        self._unpacked += entry.file_size
        if self._unpacked > 2 * limits.UNPACKED_BYTES:
            raise too_large(limits.UNPACKED_BYTES)
        return self._archive.read(entry)

    def xml(self, name: str) -> Element:
        """A part, or an empty element if it is missing. An attribute that names a relation starts with "r:"."""
        if name not in self:
            return Element("")
        try:
            root: Element = fromstring(self.read(name))
        except DefusedXmlException:
            raise Unreadable("it defines XML entities") from None
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            element.attrib = {
                ("r:" if "relationships}" in key else "") + key.rpartition("}")[2]: value
                for key, value in element.attrib.items()
            }
        return root

    def relations(self, part: str) -> dict[str, Relation]:
        folder, name = posixpath.split(part)
        found = {}
        for relation in self.xml(posixpath.join(folder, "_rels", f"{name}.rels")):
            target = relation.get("Target", "")
            if relation.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join("/", folder, unquote(target))).lstrip("/")
            found[relation.get("Id", "")] = Relation(relation.get("Type", "").rpartition("/")[2], target)
        return found

    def related(self, part: str, *kinds: str) -> list[str]:
        return [relation.target for relation in self.relations(part).values() if relation.kind in kinds]


def nearest(element: Element, *tags: str, without: frozenset[str] = frozenset()) -> Iterator[Element]:
    """The nearest descendants with one of these tags. Of content that is stored in several forms, one is taken."""
    for child in element[:1] if element.tag == "AlternateContent" else element:
        if child.tag in tags:
            yield child
        elif child.tag not in without:
            yield from nearest(child, *tags, without=without)


def value(element: Element, path: str, default: str = "") -> str:
    """The `val` of a child, which is how most settings are written."""
    found = element.find(path)
    return default if found is None else found.get("val", default)


def is_on(setting: Element | None) -> bool:
    return setting is not None and setting.get("val", "1").lower() not in ("0", "false", "off")
