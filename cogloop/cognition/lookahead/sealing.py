"""Copies of a user's functions that can reach nothing outside, so that calling them is only imagining.

A function is sealed if all that it names is plain data, a harmless part of Python, or other such functions and
classes. Its copy works on copies of that data. One that names anything else, such as a file, a client, a clock or
chance, is not run at all.
"""

import builtins
import copy
import dis
from collections.abc import Callable, Hashable, Iterator, Mapping
from datetime import date, time, timedelta
from enum import Enum
from numbers import Number
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

HARMLESS_MODULES = frozenset(
    "abc bisect builtins collections copy dataclasses decimal enum fractions functools heapq itertools math operator"
    " pydantic re string typing".split()
)
CHARACTERS_A_VALUE = 100
_REACHING_OUT = (__import__, breakpoint, eval, exec, globals, input, open)
_ATOMS = (str, bytes, Number, date, time, timedelta, Enum, range, type(None))


class ReachesOutside(Exception):
    """A function or a value is more than plain data."""


class Sealer:
    """The copies that one sealer makes share their data, as the originals do."""

    def __init__(self) -> None:
        self._copies: dict[int, Any] = {id(print): lambda *_, **__: None}
        self._checked: set[type] = set()
        self.values_frozen = 0
        """A measure of the time and memory that states have taken."""

    def __call__(self, value: Any) -> Any:
        """Raises `ReachesOutside`."""
        if id(value) in self._copies:
            return self._copies[id(value)]
        if isinstance(value, type):
            self._check(value)
        elif isinstance(value, FunctionType) and not _is_harmless(value):
            return self._function(value)
        elif not _is_harmless(value):
            self.frozen(value)
            return copy.deepcopy(value, self._copies)
        return value

    def frozen(self, value: Any) -> Hashable:
        """A hashable value that is equal for equal plain data. Raises `ReachesOutside` for anything else."""
        self.values_frozen += 1 + (len(value) // CHARACTERS_A_VALUE if isinstance(value, str | bytes) else 0)
        if isinstance(value, _ATOMS):
            return value
        if isinstance(value, list | tuple):
            return tuple(map(self.frozen, value))
        if isinstance(value, set | frozenset):
            return frozenset(map(self.frozen, value))
        if isinstance(value, dict):
            return frozenset((key, self.frozen(item)) for key, item in value.items())
        if callable(value) or isinstance(value, ModuleType) or not hasattr(value, "__dict__"):
            raise ReachesOutside
        self._check(type(value))
        kind: Any = type(value)
        return kind, self.frozen(vars(value)), self.frozen(getattr(value, "__pydantic_private__", None))

    def _function(self, function: FunctionType) -> Callable[..., Any]:
        names: dict[str, Any] = {}
        cells = tuple(CellType() for _ in function.__closure__ or ())
        sealed = self._copies[id(function)] = FunctionType(function.__code__, names, closure=cells)
        known = {**vars(builtins), **function.__globals__}
        try:
            names |= {name: self(known[name]) for name in _globals_of(function.__code__)}
            for cell, original in zip(cells, function.__closure__ or (), strict=True):
                cell.cell_contents = self(original.cell_contents)
        except (KeyError, ValueError):  # a name that is not bound yet
            raise ReachesOutside from None
        sealed.__defaults__ = tuple(map(self, function.__defaults__ or ()))
        sealed.__kwdefaults__ = {name: self(value) for name, value in (function.__kwdefaults__ or {}).items()}
        return sealed

    def _check(self, kind: type) -> None:
        """A class is not copied, so its methods are only checked."""
        if kind in self._checked:
            return
        self._checked.add(kind)
        try:
            for base in (base for base in kind.__mro__ if not _is_harmless(base)):
                for method in _methods_of(vars(base)):
                    self(method)
        except ReachesOutside:
            self._checked.remove(kind)
            raise


def _is_harmless(value: Any) -> bool:
    """A module on the list, or a class or function of one. A method may be bound to an open file."""
    if isinstance(value, ModuleType):
        return value.__name__ in HARMLESS_MODULES
    is_function = isinstance(value, FunctionType) or isinstance(getattr(value, "__self__", None), ModuleType)
    if (
        not (isinstance(value, type) or is_function)
        or value in _REACHING_OUT
        or hasattr(value, "__wrapped__")
    ):
        return False
    return str(value.__module__).lstrip("_").partition(".")[0] in HARMLESS_MODULES


def _globals_of(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "IMPORT_NAME":
            raise ReachesOutside
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _globals_of(instruction.argval)


def _methods_of(members: Mapping[str, Any]) -> Iterator[Any]:
    """Without the special ones, most of which `dataclass` and Pydantic write."""
    for name, member in members.items():
        method = getattr(member, "fget", None) or getattr(member, "__func__", member)
        if callable(method) and (name == "__init__" or not name.startswith("__")):
            yield method
