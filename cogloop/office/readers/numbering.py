"""The numbers that Word puts before paragraphs. People cite them ("clause 4.2"), but they are not in the text."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from cogloop.office.readers.package import value

_ROMAN = {
    "m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5,
    "iv": 4, "i": 1,
}  # fmt: skip
_HAN_DIGITS = "零一二三四五六七八九"


class Numbering:
    """Counts the numbered paragraphs of a document. Ask it for each in order."""

    def __init__(self, definitions: Element) -> None:
        self._kinds = {kind.get("abstractNumId"): kind for kind in definitions.findall("abstractNum")}
        self._lists = {found.get("numId"): found for found in definitions.findall("num")}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str, int]] = set()

    def next_label(self, list_id: str, depth: int) -> str:
        listing = self._lists.get(list_id, Element(""))
        kind = value(listing, "abstractNumId")
        definitions = [
            *self._kinds.get(kind, Element("")).findall("lvl"),
            *listing.findall("lvlOverride/lvl"),
        ]
        levels = {int(level.get("ilvl", 0)): level for level in definitions}
        if depth not in levels or value(levels[depth], "numFmt") == "none":
            return ""
        if value(levels[depth], "numFmt") == "bullet":
            return "- "
        # Lists of one kind go on from each other, unless one says where it starts.
        counts = self._counts[kind]
        restart = value(listing, f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (list_id, depth) not in self._begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else int(value(levels[depth], "start", "1"))
        self._begun.add((list_id, depth))
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]

        def written(place: re.Match[str]) -> str:
            level = levels.get(at := int(place[1]) - 1, Element(""))
            form = "decimal" if levels[depth].find("isLgl") is not None else value(level, "numFmt")
            return _written(counts.setdefault(at, int(value(level, "start", "1"))), form)

        return re.sub(r"%(\d)", written, value(levels[depth], "lvlText")) + " "


def _written(number: int, form: str) -> str:
    if not 0 < number < 1000:
        return str(number)
    if form.startswith(("chinese", "japanese", "taiwanese", "ideograph")):
        text = "".join(
            _HAN_DIGITS[int(digit)] + (unit if digit != "0" else "")
            for digit, unit in zip(f"{number:03}", ("百", "十", ""), strict=True)
        )
        return re.sub("^一十", "十", text.strip("零"))
    if form.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif form.endswith("Roman"):
        text = ""
        for letters, size in _ROMAN.items():
            times, number = divmod(number, size)
            text += letters * times
    else:
        text = f"{number:02}" if form == "decimalZero" else str(number)
    return text.upper() if form.startswith("upper") else text
