"""A digest of a model: its code, and the code and values that it uses. Stored results are kept under it."""

import dis
import hashlib
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, cached_property, partial
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

PACKAGE = Path(__file__).parents[1]
LIBRARIES = [Path(sysconfig.get_path(kind)) for kind in ("stdlib", "purelib", "platlib")]
DATA_SUFFIXES = {".csv", ".tsv", ".json", ".yaml", ".yml", ".toml", ".npy", ".npz", ".xlsx"}


def fingerprint(model: object, folder: Path = Path()) -> str:
    """The same in any process, until cogloop, a library in use or anything that `model` refers to changes.

    A data file that the code names is looked for in the working folder and in `folder`.
    """
    digest, waiting = hashlib.sha256(_own_source()), [model]
    seen: dict[int, object] = {}  # holds each value, so that its id is not given to another
    while waiting:
        value = waiting.pop()
        if value is None or isinstance(value, bytes | int | float | complex | range | np.generic):
            digest.update(f"{value!r},".encode())
        elif isinstance(value, str | Path):
            digest.update(f"{value!r},".encode() + _named_file(str(value), folder))
        elif id(value) not in seen:
            seen[id(value)] = value
            parts = list(_parts(value))
            digest.update(f"{type(value).__name__}:{len(parts)},".encode())
            waiting += parts
    return digest.hexdigest()


def _parts(value: Any) -> Iterator[object]:
    if isinstance(value, FunctionType | type | ModuleType):
        yield from _definition(value)
    elif isinstance(value, CodeType):
        yield from (value.co_code, value.co_names, value.co_consts)
    elif isinstance(value, np.ndarray):
        yield from (value.shape, value.tolist() if value.dtype.hasobject else value.tobytes())
    elif isinstance(value, Mapping):
        yield from value.items()
    elif isinstance(value, list | tuple):
        yield from value
    elif isinstance(value, set | frozenset):
        yield from sorted(value, key=repr)
    elif isinstance(value, MethodType):
        yield from (value.__func__, value.__self__)
    elif isinstance(value, property | cached_property | staticmethod | classmethod | partial):
        yield from (getattr(value, name, None) for name in ("fget", "func", "__func__", "args", "keywords"))
    else:
        yield from (type(value), getattr(value, "__wrapped__", None))
        with suppress(Exception):  # what cannot be copied, such as a lock, is no part of a model
            yield value.__reduce_ex__(4)


def _definition(value: FunctionType | type | ModuleType) -> Iterator[object]:
    """The user's own code is read as it is loaded. A library's stands for itself by its file's date."""
    module = value if isinstance(value, ModuleType) else sys.modules.get(value.__module__)
    file = Path(getattr(module, "__file__", None) or "")
    if isinstance(value, FunctionType):
        file = Path(value.__code__.co_filename)
        yield from (value.__defaults__, value.__kwdefaults__)
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # not yet assigned
                yield cell.cell_contents
    if file.is_relative_to(PACKAGE) or getattr(module, "__name__", "") in sys.stdlib_module_names:
        yield getattr(value, "__qualname__", value.__name__)
    elif any(map(file.is_relative_to, LIBRARIES)) and file.is_file():
        yield from (value.__name__, file.stat().st_mtime_ns)
    elif isinstance(value, FunctionType):
        yield value.__code__
        yield from _globals_used(value.__code__, value.__globals__)
    else:
        yield getattr(value, "__bases__", ())
        # Names such as __file__ and __module__ say where it was loaded from, and not what it does.
        yield {
            name: part for name, part in vars(value).items() if callable(part) or not name.startswith("__")
        }


def _globals_used(code: CodeType, known: Mapping[str, object]) -> Iterator[object]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield known.get(instruction.argval)
        elif instruction.opname == "IMPORT_NAME":
            with suppress(ImportError, ValueError):  # the simulation will say so itself
                yield import_module(instruction.argval)
        elif isinstance(instruction.argval, CodeType):
            yield from _globals_used(instruction.argval, known)


def _named_file(name: str, folder: Path) -> bytes:
    if Path(name).suffix.lower() in DATA_SUFFIXES:
        for file in (Path(name), folder / name):
            with suppress(OSError, ValueError):
                return file.read_bytes()
    return b""


@cache
def _own_source() -> bytes:
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(PACKAGE.rglob("*.py"))))).digest()
