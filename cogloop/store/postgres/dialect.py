"""The tables' statements and values, as PostgreSQL takes them."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from cogloop.store.connection import LISTED, Parameters
from cogloop.store.postgres.schema import indexed_as

_REWRITES = (
    (r"json_group_array\((\w+)\)", r"coalesce(json_agg(\1), '[]')::text"),
    (r"length\(CAST\((.+?) AS BLOB\)\)", r"octet_length(\1)"),
    # Hints to SQLite's planner.
    (r"\bCROSS JOIN\b", "JOIN"),
    (r" INDEXED BY \w+", ""),
    (r"(?<=[ (])\+(?=[a-z])", ""),
)
_CONFLICT = re.compile(r"(INSERT INTO (\w+) .* ON CONFLICT )\((.+?)\)")
_PLACE = re.compile(rf"'[^']*'|(?P<list>IN {re.escape(LISTED)})|\?(?P<number>\d*)|(?<!:):(?P<name>[a-z_]+)")
_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPED = re.compile("\1([\1\2])")


class Translation(NamedTuple):
    sql: str
    places: list[int | str]
    """For $1, $2 and so on, where the value is among the parameters."""
    lists: set[int | str]
    """The places of the JSON lists."""

    def values(self, parameters: Parameters) -> list[Any]:
        given: Mapping[Any, Any] = (
            parameters if isinstance(parameters, Mapping) else dict(enumerate(parameters))
        )
        return [_value(json.loads(given[at]) if at in self.lists else given[at]) for at in self.places]


@lru_cache(maxsize=1024)
def translate(sql: str) -> Translation:
    for pattern, replacement in _REWRITES:
        sql = re.sub(pattern, replacement, sql)
    sql = _CONFLICT.sub(lambda found: f"{found[1]}({indexed_as(found[2], found[3].split(', '))})", sql)
    places: list[int | str] = []
    lists: set[int | str] = set()

    def numbered(found: re.Match[str]) -> str:
        if found.lastgroup is None:  # a quoted text
            return found[0]
        following = max((place + 1 for place in places if isinstance(place, int)), default=0)
        place = found["name"] or (int(found["number"]) - 1 if found["number"] else following)
        if place not in places:
            places.append(place)
        if found["list"]:
            lists.add(place)
            return f"= ANY(${places.index(place) + 1})"
        return f"${places.index(place) + 1}"

    return Translation(_PLACE.sub(numbered, sql), places, lists)


def escaped(text: str) -> str:
    """PostgreSQL's text cannot hold NUL. It is written as two characters, in a way that keeps the order."""
    return text.replace("\1", "\1\2").replace("\0", "\1\1")


def unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda found: chr(ord(found[1]) - 1), text) if "\1" in text else text


def _value(value: Any) -> Any:
    if isinstance(value, str):
        return escaped(value)
    if isinstance(value, list):
        # No row holds half of a surrogate pair, and to ask for one would be an error.
        return [_value(item) for item in value if not (isinstance(item, str) and _SURROGATE.search(item))]
    return int(value) if isinstance(value, bool) else value
