"""How a plan takes values apart: their items, their fields, groups and ranks."""

from collections.abc import Mapping
from typing import Any

from cogloop.skills import plan as p


def items_of(value: Any) -> list[Any]:
    """Nothing is an empty collection, and one thing a collection of one."""
    if isinstance(value, list | tuple | range):
        return list(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    return [] if value is None else [value]


def field_of(value: Any, name: str) -> Any:
    if value is None:
        return None
    if isinstance(value, list):
        return [field_of(item, name) for item in value]
    if isinstance(value, Mapping):
        return value.get(name)
    if name.startswith("_"):
        raise AttributeError(f"{name} is private")
    return getattr(value, name)


def grouped(items: list[Any], keys: list[Any]) -> list[p.Group]:
    groups: list[p.Group] = []  # keys may be unhashable, as models are
    for item, key in zip(items, keys, strict=True):
        group = next((group for group in groups if group.key == key), None)
        if group is None:
            groups.append(group := p.Group(key, []))
        group.items.append(item)
    return groups


def ranked(items: list[Any], ranks: list[Any], node: p.Select) -> list[Any]:
    """Items with no rank come last, in either direction."""
    pairs = list(zip(ranks, items, strict=True))
    ordered = sorted((x for x in pairs if x[0] is not None), key=lambda x: x[0], reverse=node.descending)
    ordered = (ordered + [x for x in pairs if x[0] is None])[node.offset :]
    kept = ordered[: node.limit]
    if node.ties and kept:
        kept += [pair for pair in ordered[len(kept) :] if pair[0] == kept[-1][0]]
    return [item for _, item in kept]
