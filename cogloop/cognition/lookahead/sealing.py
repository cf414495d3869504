"""Copies of a user's functions that can reach nothing outside, so that calling them is only imagining.

A function is sealed if all that it names is plain data, a harmless part of Python, or other such functions and
classes. Its copy works on copies of that data. One that names anything else, such as a file, a client, a clock or
chance, is not run at all. A class is not copied, so it and its methods may hold and name only what cannot change.
"""

import builtins
import copy
import dis
import re
from collections.abc import Callable, Hashable, Iterator
from datetime import date, time, timedelta
from enum import Enum
from functools import cached_property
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
_BOOKKEEPING = re.compile(r"_\w+_|_abc_impl|_field_defaults|model_config")
"""The data that Python, `enum`, `NamedTuple` and Pydantic keep in a class."""


class ReachesOutside(Exception):
    """A function or a value is more than plain data."""


class Sealer:
    """The copies that one sealer makes share their data, as the originals do."""

    def __init__(self) -> None:
        self._copies: dict[int, Any] = {id(print): lambda *_, **__: None}
        self._checked: set[object] = set()
        """The classes and functions that are safe to use as they are."""
        self._class_data: set[str] = set()
        """The names of those classes' own attributes, which nothing may assign to."""
        self._classes_met: set[type] = set()
        self.values_frozen = 0
        """A measure of the time and memory that states have taken."""

    def __call__(self, value: Any) -> Any:
        """Raises `ReachesOutside`, and then keeps nothing of what it had half done."""
        before = self._copies.copy(), self._checked.copy()
        try:
            return self._sealed(value)
        except ReachesOutside:
            self._copies, self._checked = before
            raise

    def frozen(self, value: Any) -> Hashable:
        """A hashable value that is equal for equal plain data. Raises `ReachesOutside` for anything else."""
        self.values_frozen += 1 + (len(value) // CHARACTERS_A_VALUE if isinstance(value, str | bytes) else 0)
        self._classes_met.add(type(value))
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
        kind: Any = type(value)
        return kind, self.frozen(vars(value)), self.frozen(getattr(value, "__pydantic_private__", None))

    def _sealed(self, value: Any) -> Any:
        if id(value) in self._copies:
            return self._copies[id(value)]
        if _is_harmless(value):
            return value
        if isinstance(value, type):
            self._check_shared(value)
            return value
        if isinstance(value, FunctionType):
            return self._function(value)
        self._classes_met = met = set[type]()
        self.frozen([value, getattr(value, "__dict__", None)])  # a subclass of dict has attributes too
        for kind in met:
            self._check_class_of_value(kind)
        return copy.deepcopy(value, self._copies)

    def _function(self, function: FunctionType) -> Callable[..., Any]:
        names: dict[str, Any] = {}
        cells = tuple(CellType() for _ in function.__closure__ or ())
        sealed = self._copies[id(function)] = FunctionType(function.__code__, names, closure=cells)
        names |= {name: self._sealed(value) for name, value in _globals_of(function).items()}
        for cell, value in zip(cells, _closure_of(function), strict=True):
            cell.cell_contents = self._sealed(value)
        sealed.__defaults__ = tuple(map(self._sealed, function.__defaults__ or ()))
        sealed.__kwdefaults__ = {name: self._sealed(v) for name, v in (function.__kwdefaults__ or {}).items()}
        self._check_assignments(function)
        return sealed

    def _check_shared(self, value: Any) -> None:
        """Raise `ReachesOutside` unless the value, used as it is, can neither change nor change anything else."""
        if isinstance(value, tuple | frozenset):
            for item in (*value, type(value)):
                self._check_shared(item)
        elif isinstance(value, _ATOMS):
            self._check_class_of_value(type(value))
        elif value is print or not (_is_harmless(value) or isinstance(value, type | FunctionType)):
            raise ReachesOutside
        elif not (_is_harmless(value) or value in self._checked):
            self._checked.add(value)
            if isinstance(value, type):
                self._check_class(value)
            else:
                self._check_method(value)

    def _check_class_of_value(self, kind: type) -> None:
        if kind.__module__ != "datetime":  # a date is plain data, though its class can read the clock
            self._check_shared(kind)

    def _check_class(self, kind: type) -> None:
        fields = {**getattr(kind, "__dataclass_fields__", {}), **getattr(kind, "model_fields", {})}
        members = [each for base in kind.__mro__ if not _is_harmless(base) for each in vars(base).items()]
        data = {
            name: member
            for name, member in members
            if not (hasattr(member, "__get__") or name in fields or _BOOKKEEPING.fullmatch(name))
        }
        if not issubclass(kind, Enum):  # whose members cannot be assigned to
            self._class_data.update(data)
        methods = [method for name, member in members for method in _methods_of(name, member)]
        factories = [field.default_factory for field in fields.values() if callable(field.default_factory)]
        for value in (*data.values(), *methods, *factories):
            self._check_shared(value)

    def _check_method(self, function: FunctionType) -> None:
        defaults = (*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values())
        for value in (*_globals_of(function).values(), *_closure_of(function), *defaults):
            self._check_shared(value)
        rebound = _named_by(function.__code__, "STORE_DEREF").intersection(function.__code__.co_freevars)
        if rebound or _named_by(function.__code__, "STORE_GLOBAL", "DELETE_GLOBAL"):
            raise ReachesOutside
        self._check_assignments(function)

    def _check_assignments(self, function: FunctionType) -> None:
        if self._class_data & _named_by(function.__code__, "STORE_ATTR", "DELETE_ATTR"):
            raise ReachesOutside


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


def _named_by(code: CodeType, *operations: str) -> set[str]:
    """The names that these bytecode operations take, in the code and in the functions within it."""
    own = {each.argval for each in dis.get_instructions(code) if each.opname in operations}
    return own.union(*(_named_by(each, *operations) for each in code.co_consts if isinstance(each, CodeType)))


def _globals_of(function: FunctionType) -> dict[str, Any]:
    known, names = {**vars(builtins), **function.__globals__}, _named_by(function.__code__, "LOAD_GLOBAL")
    if _named_by(function.__code__, "IMPORT_NAME") or not names <= known.keys():
        raise ReachesOutside
    return {name: known[name] for name in names}


def _closure_of(function: FunctionType) -> list[Any]:
    try:
        return [cell.cell_contents for cell in function.__closure__ or ()]
    except ValueError:  # a name that is not bound yet
        raise ReachesOutside from None


def _methods_of(name: str, member: Any) -> Iterator[Any]:
    """The code that a member of a class runs. A descriptor runs that of its own class."""
    if isinstance(member, property):
        yield from (member.fget, member.fset, member.fdel)
    elif isinstance(member, cached_property):
        yield member.func
    elif isinstance(function := getattr(member, "__func__", member), FunctionType):
        if not (_is_generated(function) or name.startswith("__annotate")):
            yield function
    elif callable(function) and not _BOOKKEEPING.fullmatch(name):
        yield function  # written in C, or wrapped as by a cache
    elif hasattr(member, "__get__"):
        yield type(member)


def _is_generated(function: FunctionType) -> bool:
    """Whether `dataclass` or `NamedTuple` wrote it."""
    module = function.__globals__.get("__name__", "")
    is_theirs = module in ("dataclasses", "reprlib") or module.startswith("namedtuple_")
    return is_theirs or function.__code__.co_qualname.startswith("__create_fn__")
