"""Telling the user's data in a stored value from its structure, and putting tombstones in place of the data."""

import base64
import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from cogloop.store.codec import TAG

TOMBSTONE = "[forgotten]"

Test = Callable[[str], object]

CYCLE_EVENTS = frozenset({
    "notice", "percept", "appraisal", "subgoal", "focus", "plan", "approval", "call", "result", "overdue",
    "settled", "surprise", "question", "answer", "closed", "stopped", "outcome", "forked", "undoing", "undone",
    "not undone", "compensated", "rewound", "stalled", "gathered", "finished", "attained", "sensed",
    "forgotten", "queued", "awaiting", "cancelled",
})  # fmt: skip
"""The kinds that a run is folded from. In any other event, every field may be the user's."""
_EVENT_STRUCTURE = frozenset({
    "source", "need", "language", "confidence", "goal", "parent", "path", "rung", "skill", "key", "seconds",
    "reused", "shown_at", "fingerprint", "status", "cause", "guard", "avoid", "tick", "to", "expires", "module",
    "until",
})  # fmt: skip
_RECORD_STRUCTURE = frozenset(
    {"kind", "type", "mood", "cause", "skill", "grain", "priority", "workflow", "role"}
)
_NAMED_STEPS = frozenset({"Ref", "Get", "Op", "Let", "ForEach"})
_CONTAINERS = frozenset(
    {"dict", "tuple", "set", "frozenset", "counter", "ordereddict", "mappingproxy", "defaultdict", "deque"}
)
_DATA_FIELDS = frozenset(
    {"value", "arguments", "data", "situation", "state", "replaced", "extended", "results"}
)
_KEYED_BY_NAMES = frozenset({"arguments", "replaced", "extended", "results", "considered"})
"""The keys of these fields name parameters, fields and calls."""
_LARGE_NUMBER = 1000


def redact(data: Any, doomed: Test, structure: Collection[str] = ()) -> Any:
    """Encoded data with a tombstone for each text or number of the user's that is `doomed`.

    The outermost keys are left alone, and so are the values of those named in `structure`.
    """
    if isinstance(data, dict) and TAG not in data:
        return _fields(data, doomed, structure)
    return _value(data, doomed, is_data=True)


def without_media(data: Any) -> Any:
    """Encoded data with a tombstone for each image or sound."""
    if isinstance(data, list):
        return list(map(without_media, data))
    if not isinstance(data, dict):
        return data
    is_media = _own_class(data.get(TAG)) == "Media"
    return TOMBSTONE if is_media else {key: without_media(item) for key, item in data.items()}


def texts(data: Any, structure: Collection[str] = ()) -> list[str]:
    """All that `redact` would test."""
    found: list[str] = []
    redact(data, found.append, structure)
    return found


def event_structure(kind: str) -> Collection[str]:
    return _EVENT_STRUCTURE if kind in CYCLE_EVENTS else ()


def parsed(cell: Any) -> Any:
    """What a database cell holds: a text, JSON, or None for a number."""
    if isinstance(cell, bytes):
        try:
            cell = cell.decode()
        except UnicodeDecodeError:  # numbers, or text in another encoding, whose ASCII can still be read
            return [run.decode() for run in re.findall(rb"[\t\n\r -~]{24,}", cell)]
    if not isinstance(cell, str):
        return None
    try:
        return json.loads(cell) if cell[:1] in ("{", "[", '"') else cell
    except (ValueError, RecursionError):
        return cell


def named_records(data: Any, holds: Test) -> Iterator[Mapping[str, Any]]:
    """The records in encoded data, such as contacts, whose `name` passes the test."""
    if isinstance(data, dict):
        name = data.get("name")
        if isinstance(name, str) and _own_class(data.get(TAG)) not in _NAMED_STEPS and holds(name):
            yield data
            return
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        yield from named_records(item, holds)


def _value(data: Any, doomed: Test, is_data: bool, fixed_keys: bool = False) -> Any:
    """Outside the user's own values (`is_data`), a small number is a count, a place or a share."""
    if isinstance(data, str):
        # A model's arguments are JSON in a string, where escapes would hide a word.
        inner = parsed(data) if data.startswith(("{", "[")) and "\\" in data else data
        is_hidden = inner != data and _value(inner, doomed, is_data) != inner
        return TOMBSTONE if data != TOMBSTONE and (is_hidden or doomed(data)) else data
    if type(data) in (int, float):
        is_large = abs(data) >= _LARGE_NUMBER and round(data, 2) == data
        return TOMBSTONE if (is_data or is_large) and doomed(str(data).removesuffix(".0")) else data
    if isinstance(data, list):
        return [_value(item, doomed, is_data, fixed_keys) for item in data]
    if not isinstance(data, dict):
        return data
    if TAG in data:
        return _tagged(data, doomed, is_data)
    return {
        key if fixed_keys else _value(key, doomed, is_data): _value(item, doomed, is_data)
        for key, item in data.items()
    }


def _tagged(data: dict[str, Any], doomed: Test, is_data: bool) -> Any:
    tag = str(data[TAG])
    if tag in _CONTAINERS:
        return data | {"value": _value(data.get("value"), doomed, is_data)}
    if tag.isalnum() and tag.islower():
        # Decoding parses a date, a path or bytes, so none can hold a tombstone; the whole value becomes one.
        inside = _decoded(data.get("value")) if tag == "bytes" else data.get("value")
        return data if [_value(inside, doomed, is_data)] == [inside] else TOMBSTONE  # lists, for NaN
    if own := _own_class(tag):
        return _fields(
            data, doomed, {TAG, "$unset", *_RECORD_STRUCTURE, *(["name"] if own in _NAMED_STEPS else [])}
        )
    return {key: item if key in (TAG, "$unset") else _value(item, doomed, True) for key, item in data.items()}


def _fields(data: dict[str, Any], doomed: Test, structure: Collection[str]) -> dict[str, Any]:
    return {
        key: item if key in structure else _value(item, doomed, key in _DATA_FIELDS, key in _KEYED_BY_NAMES)
        for key, item in data.items()
    }


def _own_class(tag: object) -> str:
    """The name of the class of cogloop's that a tag stands for, or "". An old export names its module too."""
    if not isinstance(tag, str) or "#" in tag or (":" in tag and not tag.startswith("cogloop.")):
        return ""
    return tag.rpartition(":")[2]


def _decoded(value: Any) -> str:
    try:
        return base64.b64decode(value).decode(errors="replace")
    except (TypeError, ValueError):
        return str(value)
