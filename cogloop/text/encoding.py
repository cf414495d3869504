"""Text on its way in from users' files, and out to SQLite."""

import codecs
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cogloop.errors import InputError

_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def storable(text: str) -> str:
    """Without halves of surrogate pairs, which UTF-8 cannot hold. Bytes that are no characters leave them."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def decoded(raw: bytes) -> str:
    """UTF-8 with or without a byte order mark, or UTF-16 with one, as Windows tools write it."""
    return raw.decode("utf-16" if raw.startswith(_WIDE) else "utf-8-sig")


def json_lines(raw: bytes, name: str | Path) -> Iterator[tuple[str, Any]]:
    """The records of a JSON Lines file, each with its place."""
    lines = (raw.decode("utf-16", "replace").encode() if raw.startswith(_WIDE) else raw).splitlines()
    for number, line in enumerate(lines, 1):
        place = f"{name}, line {number}"
        try:
            text = line.decode().strip().lstrip("\ufeff")
        except UnicodeDecodeError:
            raise InputError(f"{place}: not UTF-8. Save the file as UTF-8.") from None
        if text:
            yield place, _record(text, place)


def _record(text: str, place: str) -> Any:
    if text.startswith("["):
        raise InputError(f"{place}: this is an array. Give one JSON object a line, as `jq -c '.[]'` does.")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        why = f"{error.msg}: column {error.colno}" if isinstance(error, json.JSONDecodeError) else "too large"
        raise InputError(f"{place}: not one whole JSON object ({why}).") from None
