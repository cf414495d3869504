"""The pure operators that a plan may use."""

import operator
import statistics
from collections.abc import Callable, Iterable
from typing import Any


def _folded(value: Any) -> Any:
    return value.casefold() if isinstance(value, str) else value


def _ordered(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    """A missing value is neither before nor after anything."""
    return lambda left, right: left is not None and right is not None and compare(left, right)


def _contains(whole: Any, part: Any) -> bool:
    if whole is None or part is None:
        return False
    if isinstance(whole, list | tuple | set | frozenset):
        return _folded(part) in map(_folded, whole)
    return _folded(part) in _folded(whole)


def _distinct(items: Iterable[Any]) -> list[Any]:
    kept: list[Any] = []
    for item in items:
        if item not in kept:
            kept.append(item)
    return kept


OPERATORS: dict[str, Callable[..., Any]] = {
    "and": lambda *values: all(values),
    "or": lambda *values: any(values),
    "not": operator.not_,
    "eq": lambda left, right: _folded(left) == _folded(right),
    "ne": lambda left, right: _folded(left) != _folded(right),
    "lt": _ordered(operator.lt),
    "le": _ordered(operator.le),
    "gt": _ordered(operator.gt),
    "ge": _ordered(operator.ge),
    "contains": _contains,
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "exists": lambda value: value is not None and value != [] and value != "",
    "any": any,
    "all": all,
    "count": len,
    "sum": sum,
    "mean": lambda values: statistics.fmean(values) if values else None,
    "min": lambda values: min(values, default=None),
    "max": lambda values: max(values, default=None),
    "first": lambda items: items[0] if items else None,
    "last": lambda items: items[-1] if items else None,
    "distinct": _distinct,
    "list": lambda *items: list(items),
    "text": lambda *parts: "".join(map(str, parts)),
}
