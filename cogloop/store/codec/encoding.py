"""From Python values to JSON."""

import hashlib
import json
import math
import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

from cogloop.store.codec.gaps import PLAIN, Unbuilt, Unstored
from cogloop.store.codec.records import BASE, EXTRA, fields_in, reader_of
from cogloop.store.codec.standard import FORMS, NoForm, Parts, form_of
from cogloop.store.codec.tags import TAG, ClassTag, register, tag_of

_compact = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_LONGEST_INT_BITS = 2000  # Python may be set to refuse a decimal number of over 640 digits
_BETWEEN_SURROGATES = re.compile("(?<=[\ud800-\udbff])(?=[\udc00-\udfff])")


def dumps(value: Any) -> str:
    return to_json(encode(value))


def encode(value: Any) -> Any:
    """The value as lists, dicts and plain values. One that holds itself raises `RecursionError`."""
    kind: type = type(value)
    return value if kind in PLAIN else _encoder(kind)(value)


def to_json(data: Any) -> str:
    """What `encode` gave, as text that has a UTF-8 form."""
    try:
        text = _compact(data)
        if not text.isascii():
            text.encode()
        return text
    except ValueError:  # an enormous integer, or a lone surrogate, as in a file name that is not UTF-8
        return _compact(_escaped(data)).encode(errors="backslashreplace").decode()


def fingerprint(value: Any) -> str:
    """A digest of a value's contents and types, the same in every process and after its classes have moved.

    The order of a plain dict's keys does not count. A part that has no stored form counts only by its type.
    """
    return hashlib.blake2b(to_json(_canonical(encode(value))).encode(), digest_size=16).hexdigest()


def untagged(data: Any) -> Any:
    """What `encode` gave, as strict JSON for other programs: a record is its fields, with its name under `$`."""
    if isinstance(data, list):
        return [untagged(item) for item in data]
    if not isinstance(data, dict):
        if isinstance(data, int) and data.bit_length() > _LONGEST_INT_BITS:
            return hex(data)
        return None if isinstance(data, float) and not math.isfinite(data) else data
    tag = data.get(TAG)
    if tag is None:
        return {key: untagged(item) for key, item in data.items()}
    if tag in ("dict", "ordereddict"):
        return {str(untagged(key)): untagged(item) for key, item in data["value"]}
    if tag in ("datetime", "time"):
        return data["value"].partition(" ")[0]
    if tag in FORMS or BASE in data:
        return untagged(data["value" if tag in FORMS else BASE])
    return {TAG: ClassTag.parse(tag).name, **untagged(fields_in(data)), **untagged(data.get(EXTRA, {}))}


@lru_cache(maxsize=4096)
def _encoder(kind: type) -> Callable[[Any], Any]:
    if kind is list:
        return lambda items: [item if type(item) in PLAIN else encode(item) for item in items]
    if kind is dict:
        return _encode_dict
    if kind is Unbuilt:
        return lambda gap: gap.stored
    if kind in (set, frozenset):  # in an order that no process's hashing decides
        return lambda items: {TAG: kind.__name__, "value": sorted(map(encode, items), key=to_json)}
    if tag := form_of(kind):
        return partial(_encode_parts, tag, FORMS[tag].write)
    if read := reader_of(kind):
        return partial(_encode_parts, str(tag_of(register(kind))), read)
    return _encode_unstored


def _encode_dict(mapping: dict[Any, Any]) -> Parts:
    encoded = {}
    for key, item in mapping.items():
        if type(key) is not str or key == TAG:
            return _encode_parts("dict", FORMS["dict"].write, mapping)
        encoded[key] = item if type(item) in PLAIN else encode(item)
    return encoded


def _encode_parts(tag: str, parts_of: Callable[[Any], Parts], value: Any) -> Parts:
    try:
        parts = parts_of(value)
    except NoForm:
        return _encode_unstored(value)
    encoded: Parts = {TAG: tag}
    for name, part in parts.items():
        encoded[name] = part if type(part) in PLAIN else encode(part)
    return encoded


def _encode_unstored(value: Any) -> Parts:
    contents: Any = None
    if isinstance(value, dict):
        contents = dict(value)
    elif hasattr(type(value), "__array__") and hasattr(value, "tolist"):
        listed = value.tolist()
        contents = listed if isinstance(listed, list) else str(listed)
    encoded: Parts = encode(Unstored(type(value).__qualname__, contents))
    return encoded


def _escaped(data: Any) -> Any:
    if isinstance(data, list):
        return [_escaped(item) for item in data]
    if isinstance(data, dict):
        if any(map(_BETWEEN_SURROGATES.search, data)):
            return {TAG: "dict", "value": _escaped([[key, item] for key, item in data.items()])}
        return {key: _escaped(item) for key, item in data.items()}
    if isinstance(data, int) and data.bit_length() > _LONGEST_INT_BITS:
        return {TAG: "int", "value": hex(data)}
    if isinstance(data, str) and len(pieces := _BETWEEN_SURROGATES.split(data)) > 1:
        return {TAG: "str", "value": pieces}  # escaped side by side, the two would be read as one character
    return data


def _canonical(data: Any) -> Any:
    if isinstance(data, list):
        return [_canonical(item) for item in data]
    if not isinstance(data, Mapping):
        return data
    canonical = {key: _canonical(data[key]) for key in sorted(data)}
    if TAG in data and data[TAG] not in FORMS:
        tag = ClassTag.parse(data[TAG])
        canonical[TAG] = [tag.name, tag.shape]
    return canonical
