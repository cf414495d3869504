"""Python values as JSON and back. Decoding builds only registered classes, and never imports or unpickles."""

import base64
import dataclasses
import json
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address
from pathlib import Path, PurePath
from types import MappingProxyType
from typing import Any, TypeVar, get_args, get_type_hints
from uuid import UUID
from zoneinfo import ZoneInfo

from pydantic import AnyUrl, BaseModel, HttpUrl

T = TypeVar("T")
TAG = "$"

_PLAIN = frozenset({str, int, float, bool, type(None)})
_classes: dict[str, type] = {}


@dataclasses.dataclass(frozen=True)
class Unstored:
    """Stands for a value that has no JSON form, such as an open connection."""

    type_name: str


def register(annotation: T) -> T:
    """Let the models, dataclasses and enums in a type annotation be decoded. Also a class decorator."""
    for argument in get_args(annotation):
        register(argument)
    kind: Any = annotation
    if isinstance(kind, type) and _is_record(kind) and _classes.get(_name(kind)) is not kind:
        _classes[_name(kind)] = kind
        for field in _field_types(kind):
            register(field)
    return annotation


def dumps(value: Any) -> str:
    return json.dumps(encode(value), ensure_ascii=False, separators=(",", ":"))


def loads(text: str) -> Any:
    return decode(json.loads(text))


def encode(value: Any) -> Any:
    kind: type = type(value)
    return value if kind in _PLAIN else _encoder(kind)(value)


@lru_cache(maxsize=4096)
def _encoder(kind: type) -> Callable[[Any], Any]:
    if issubclass(kind, list):
        return lambda items: [encode(item) for item in items]
    if issubclass(kind, dict | MappingProxyType):
        return _encode_mapping
    if _is_record(kind):
        name, fields = _name(register(kind)), _field_reader(kind)
        return lambda record: {TAG: name, **{field: encode(item) for field, item in fields(record)}}
    for tag, (base, write, _) in _BUILT_IN.items():
        if issubclass(kind, base):
            return lambda value: {TAG: tag, "value": encode(write(value))}
    if hasattr(kind, "__array__") and hasattr(kind, "tolist"):
        return lambda array: encode(array.tolist())
    return lambda value: encode(Unstored(kind.__qualname__))


def _encode_mapping(mapping: Mapping[Any, Any]) -> dict[str, Any]:
    encoded = {}
    for key, item in mapping.items():
        if type(key) is not str or key == TAG:
            return {TAG: "dict", "value": [[encode(key), encode(item)] for key, item in mapping.items()]}
        encoded[key] = item if type(item) in _PLAIN else encode(item)
    return encoded


def decode(data: Any) -> Any:
    """The inverse of `encode`. A record whose class is not registered comes back as a dict."""
    if isinstance(data, list):
        return [decode(item) for item in data]
    if not isinstance(data, dict):
        return data
    fields = {key: decode(item) for key, item in data.items() if key != TAG}
    tag = data.get(TAG)
    if tag == "dict":
        return dict(fields["value"])
    if tag in _BUILT_IN:
        try:
            return _BUILT_IN[tag][2](fields["value"])
        except (ValueError, LookupError, ArithmeticError):  # its text has been forgotten
            return fields["value"]
    kind = None if tag is None else _class_named(tag)
    return fields if kind is None else _build(kind, fields)


def lost_type(value: Any) -> str | None:
    """The name of a type that could not be stored, if a decoded value has a gap where one stood."""
    if type(value) in _PLAIN:
        return None
    if isinstance(value, Unstored):
        return value.type_name
    parts: Iterable[Any] = ()
    if isinstance(value, Mapping):
        parts = value.values()
    elif isinstance(value, list | tuple | set | frozenset):
        parts = value
    elif _is_record(type(value)):
        parts = (item for _, item in _field_reader(type(value))(value))
    return next(filter(None, map(lost_type, parts)), None)


def _is_record(kind: type) -> bool:
    named_tuple = issubclass(kind, tuple) and hasattr(kind, "_fields")
    return named_tuple or dataclasses.is_dataclass(kind) or issubclass(kind, BaseModel | Enum)


def _name(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"


def _class_named(tag: str) -> type | None:
    if tag in _classes:
        return _classes[tag]
    # The class may have moved, or its script may now be imported rather than run.
    suffix = ":" + tag.partition(":")[2]
    ours = tag.startswith("cogloop.")
    found = [
        k for name, k in _classes.items() if name.endswith(suffix) and name.startswith("cogloop.") == ours
    ]
    return found[0] if len(found) == 1 else None


def _field_types(kind: type) -> list[Any]:
    if issubclass(kind, BaseModel):
        return [field.annotation for field in kind.model_fields.values()]
    try:
        return list(get_type_hints(kind).values())
    except NameError:  # a forward reference; its class is registered where it is defined, or when encoded
        return []


def _field_reader(kind: Any) -> Callable[[Any], Iterable[tuple[str, Any]]]:
    if issubclass(kind, BaseModel):
        return iter
    if issubclass(kind, Enum):
        names = ["value"]
    else:
        names = getattr(kind, "_fields", None) or [
            field.name for field in dataclasses.fields(kind) if field.init
        ]
    return lambda record: [(name, getattr(record, name)) for name in names]


def _build(kind: type, fields: dict[str, Any]) -> Any:
    try:
        if issubclass(kind, BaseModel):
            return kind.model_construct(**fields)  # validators ran when the value was made
        return kind(**fields)
    except (TypeError, ValueError):  # the class has changed since
        return fields


def _write_datetime(moment: datetime) -> str:
    zone = getattr(moment.tzinfo, "key", None)
    return moment.isoformat() + (f" {zone}" if zone else "")


def _read_datetime(text: str) -> datetime:
    stamp, _, zone = text.partition(" ")
    moment = datetime.fromisoformat(stamp)
    return moment.astimezone(ZoneInfo(zone)) if zone else moment


def _read_url(text: str) -> AnyUrl:
    return HttpUrl(text) if text.startswith(("http:", "https:")) else AnyUrl(text)


_BUILT_IN: dict[str, tuple[type, Callable[[Any], Any], Callable[[Any], Any]]] = {
    "tuple": (tuple, list, tuple),
    "set": (set, lambda items: sorted(items, key=repr), set),
    "frozenset": (frozenset, lambda items: sorted(items, key=repr), frozenset),
    "datetime": (datetime, _write_datetime, _read_datetime),
    "date": (date, date.isoformat, date.fromisoformat),
    "time": (time, time.isoformat, time.fromisoformat),
    "timedelta": (timedelta, timedelta.total_seconds, lambda seconds: timedelta(seconds=seconds)),
    "zone": (ZoneInfo, str, ZoneInfo),
    "decimal": (Decimal, str, Decimal),
    "uuid": (UUID, str, UUID),
    "url": (AnyUrl, str, _read_url),
    "ipv4": (IPv4Address, str, IPv4Address),
    "ipv6": (IPv6Address, str, IPv6Address),
    "path": (PurePath, str, Path),
    "bytes": (bytes, lambda raw: base64.b64encode(raw).decode(), base64.b64decode),
    "str": (str, str.__str__, str),
    "float": (float, float, float),
}

register(Unstored)
