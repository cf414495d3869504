"""Finding given words in stored values, and replacing the strings of a JSON value that hold them."""

import base64
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from cogloop.store.codec import TAG
from cogloop.text.terms import fold
from cogloop.text.tokens import CJK

TOMBSTONE = "[forgotten]"

_LETTER = f"[^\\W_{CJK}]"
# Decoding parses these, so none can hold a tombstone; the whole value becomes one.
_PARSED = frozenset({"datetime", "date", "time", "zone", "decimal", "uuid", "bytes"})


class Phrases:
    """Matches any of some phrases as whole words, whatever their case, accents and spacing."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._patterns = {phrase: _whole(phrase) for phrase in map(normal, phrases) if phrase}

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def __iter__(self) -> Iterator[str]:
        return iter(self._patterns)

    def among(self, text: str) -> Iterator[str]:
        """Those that a text, already made `normal`, holds."""
        return (
            phrase for phrase, pattern in self._patterns.items() if phrase in text and pattern.search(text)
        )

    def found_in(self, text: str) -> bool:
        return any(self.among(normal(text)))


def normal(text: str) -> str:
    return " ".join(fold(text).split())


def words_around(phrase: str, text: str) -> list[str]:
    """Each place where a text holds a phrase, widened to whole words. Both are `normal` already."""
    if phrase not in text:
        return []
    return re.findall(f"(?<!{_LETTER}){_LETTER}*{re.escape(phrase)}{_LETTER}*", text)


def strings(cell: Any, *, fixed_keys: bool) -> Iterator[str]:
    """The text in a database cell. Of JSON, its strings, without the names that give it structure."""
    if isinstance(cell, bytes):
        try:
            cell = cell.decode()
        except UnicodeDecodeError:  # numbers, or text in another encoding, whose ASCII can still be read
            yield from (run.decode() for run in re.findall(rb"[\t\n\r -~]{24,}", cell))
            return
    if not isinstance(cell, str):
        return
    try:
        data = json.loads(cell) if cell[:1] in ("{", "[", '"') else cell
    except (ValueError, RecursionError):
        data = cell
    found: list[str] = []
    _visit(data, found.append, top=fixed_keys)
    yield from found


def redact(text: str, phrases: Phrases, *, fixed_keys: bool) -> str:
    """JSON with a tombstone for each value that holds a phrase. `fixed_keys` spares the outermost keys."""
    data = _visit(json.loads(text), phrases.found_in, top=fixed_keys)
    return (
        json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace").decode()
    )


def _visit(data: Any, doomed: Callable[[str], object], top: bool = False) -> Any:
    if isinstance(data, str):
        return TOMBSTONE if data != TOMBSTONE and doomed(data) else data
    # A code, an account number or a sum of money. Other numbers are counts, shares and times.
    if isinstance(data, int | float) and abs(data) >= 1000 and round(data, 2) == data:
        return TOMBSTONE if doomed(str(data).removesuffix(".0")) else data
    if isinstance(data, list):
        return [_visit(item, doomed) for item in data]
    if not isinstance(data, dict):
        return data
    tag = data.get(TAG)
    if tag == "payload":
        return data
    if isinstance(tag, str) and tag in _PARSED:
        value = str(data.get("value"))
        return TOMBSTONE if doomed(_decoded(value) if tag == "bytes" else value) else data
    fixed = top or tag is not None
    return {
        key if fixed else _visit(key, doomed): item if key == TAG else _visit(item, doomed)
        for key, item in data.items()
    }


def _decoded(value: str) -> str:
    try:
        return base64.b64decode(value).decode(errors="replace")
    except ValueError:
        return value


def _whole(phrase: str) -> re.Pattern[str]:
    start = f"(?<!{_LETTER})" if re.match(_LETTER, phrase[0]) else ""
    end = f"(?!{_LETTER})" if re.match(_LETTER, phrase[-1]) else ""
    return re.compile(start + re.escape(phrase) + end)
