"""The stored forms of the standard types that JSON lacks. Each is a tag, a `value`, and perhaps options."""

import base64
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Mapping
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction
from ipaddress import IPv4Address, IPv4Interface, IPv4Network, IPv6Address, IPv6Interface, IPv6Network
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import MappingProxyType
from typing import Any, NamedTuple
from uuid import UUID
from zoneinfo import ZoneInfo

from pydantic import AnyUrl, networks

Parts = dict[str, Any]

_FACTORIES = {
    kind.__name__: kind for kind in (list, dict, set, tuple, int, float, bool, str, Decimal, Counter, deque)
}


class NoForm(Exception):
    """This value of a standard type cannot be stored, though others can."""


class Form(NamedTuple):
    """`write` gives the parts of a value, and `read` takes them as keywords."""

    kind: type
    write: Callable[[Any], Parts]
    read: Callable[..., Any]


def _form(kind: type, write: Callable[[Any], Any] = str, read: Callable[[Any], Any] | None = None) -> Form:
    build: Callable[[Any], Any] = read or kind
    return Form(kind, lambda value: {"value": write(value)}, lambda value: build(value))


def _pairs(mapping: Mapping[Any, Any]) -> list[list[Any]]:
    return [[key, item] for key, item in mapping.items()]


def _write_defaultdict(mapping: defaultdict[Any, Any]) -> Parts:
    name = getattr(mapping.default_factory, "__name__", "")
    if _FACTORIES.get(name) is not mapping.default_factory:
        raise NoForm
    return {"value": dict(mapping), "factory": name}


def _write_moment(moment: datetime | time) -> Parts:
    """A zone that is no `ZoneInfo` is stored as its offset at that moment."""
    zone = moment.tzinfo
    key = zone.key if isinstance(zone, ZoneInfo) else None
    parts: Parts = {"value": moment.isoformat() + (f" {key}" if key else "")}
    if moment.fold:
        parts["fold"] = 1
    if isinstance(zone, timezone) and zone.tzname(None) != timezone(zone.utcoffset(None)).tzname(None):
        parts["name"] = zone.tzname(None)
    return parts


def _read_moment(kind: type[datetime] | type[time], value: str, fold: int = 0, name: str = "") -> Any:
    stamp, _, key = value.partition(" ")
    moment = kind.fromisoformat(stamp).replace(fold=fold)
    if name:
        return moment.replace(tzinfo=timezone(moment.utcoffset() or timedelta(), name))
    if not key:
        return moment
    local = moment.replace(tzinfo=ZoneInfo(key))
    if isinstance(moment, datetime) and local.utcoffset() != moment.utcoffset():
        return moment.astimezone(local.tzinfo)  # the zone's rules have changed, or format 1 had no fold
    return local


def _write_timedelta(length: timedelta) -> Parts:
    """Seconds as a float are exact up to some centuries. Past that, the microseconds go apart."""
    seconds = length.total_seconds()
    if abs(length.days) < 10_000:
        return {"value": seconds}
    return {"value": length.days * 86_400 + length.seconds, "microseconds": length.microseconds}


def _write_zone(zone: ZoneInfo) -> Parts:
    if zone.key is None:  # it was read from a file
        raise NoForm
    return {"value": zone.key}


def _read_url(value: str, kind: str = "") -> Any:
    found = getattr(networks, kind or ("HttpUrl" if value.startswith(("http:", "https:")) else "AnyUrl"))
    if not issubclass(found, AnyUrl):
        raise TypeError(kind)
    return found(value)


def _write_array(array: Any) -> Parts:
    # Other kinds of item, and extended precision, have no Python number or text that holds them exactly.
    if array.dtype.char not in "?bBhHiIlLqQefdFDSU":
        raise NoForm
    return {"value": array.tolist(), "dtype": array.dtype.str, "shape": list(array.shape)}


def _read_array(value: Any, dtype: str, shape: list[int]) -> Any:
    import numpy as np

    return np.array(value, dtype).reshape(shape)


def _base64(raw: bytes) -> str:
    return base64.b64encode(raw).decode()


FORMS: dict[str, Form] = {
    "dict": _form(dict, _pairs),  # one whose keys JSON cannot hold
    "tuple": _form(tuple, list),
    "set": _form(set, list),
    "frozenset": _form(frozenset, list),
    "counter": _form(Counter, dict),
    "ordereddict": _form(OrderedDict, _pairs),
    "mappingproxy": _form(MappingProxyType, dict),
    "defaultdict": Form(
        defaultdict,
        _write_defaultdict,
        lambda value, factory: defaultdict(_FACTORIES[factory] if factory else None, value),
    ),
    "deque": Form(
        deque,
        lambda items: {"value": list(items), "maxlen": items.maxlen},
        lambda value, maxlen: deque(value, maxlen),
    ),
    "range": _form(range, lambda span: [span.start, span.stop, span.step], lambda ends: range(*ends)),
    "datetime": Form(datetime, _write_moment, lambda **parts: _read_moment(datetime, **parts)),
    "time": Form(time, _write_moment, lambda **parts: _read_moment(time, **parts)),
    "date": _form(date, date.isoformat, date.fromisoformat),
    "timedelta": Form(
        timedelta, _write_timedelta, lambda value, microseconds=0: timedelta(0, value, microseconds)
    ),
    "zone": Form(ZoneInfo, _write_zone, lambda value: ZoneInfo(value)),
    "timezone": _form(timezone, lambda zone: time(tzinfo=zone), lambda midnight: midnight.tzinfo),
    "decimal": _form(Decimal),
    "fraction": _form(
        Fraction, lambda ratio: list(ratio.as_integer_ratio()), lambda terms: Fraction(terms[0], terms[1])
    ),
    "complex": _form(complex, lambda number: [number.real, number.imag], lambda parts: complex(*parts)),
    "uuid": _form(UUID),
    "url": Form(AnyUrl, lambda url: {"value": str(url), "kind": type(url).__name__}, _read_url),
    "ipv4": _form(IPv4Address),
    "ipv6": _form(IPv6Address),
    "ipv4network": _form(IPv4Network),
    "ipv6network": _form(IPv6Network),
    "ipv4interface": _form(IPv4Interface),
    "ipv6interface": _form(IPv6Interface),
    "path": _form(type(Path())),
    "posixpath": _form(PurePosixPath),
    "windowspath": _form(PureWindowsPath),
    "bytes": _form(bytes, _base64, base64.b64decode),
    "bytearray": _form(bytearray, bytes, lambda raw: bytearray(memoryview(raw))),
    # These three are written only for what `json` would refuse or alter, and by format 1 for subclasses.
    "int": _form(int, hex, lambda digits: int(digits, 16)),
    "str": _form(str, list, "".join),
    "float": _form(float, float),
    # NumPy is not imported to know them; see `form_of`.
    "array": Form(object, _write_array, _read_array),
    "scalar": Form(object, _write_array, lambda **parts: _read_array(**parts)[()]),
}
_TAGS = {form.kind: tag for tag, form in FORMS.items() if form.kind is not object}


def form_of(kind: type) -> str | None:
    """The tag for exactly this type. A subclass has none, since it would come back as its base."""
    if kind.__module__ == "numpy":
        if any(base.__name__ == "generic" for base in kind.__mro__):
            return "scalar"
        return "array" if kind.__name__ == "ndarray" else None
    if kind.__module__ == networks.__name__ and issubclass(kind, AnyUrl):
        return "url"
    return _TAGS.get(kind)
