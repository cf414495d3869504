"""Loads Python that the user has named: a study, an agent, a council's member or a prompt's import."""

import hashlib
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from types import ModuleType

from cogloop.errors import CogloopError, InputError


def load_module(source: str | Path, folder: Path | None = None, *, name: str = "") -> ModuleType:
    """`FILE.py`, which is run afresh, or `package.module`. Either can import the modules beside it."""
    folder = (folder or Path()).resolve()
    if Path(source).suffix != ".py":
        _make_importable(folder)
        with loading(source):
            return import_module(str(source))
    path = (folder / Path(source).expanduser()).resolve()
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    _make_importable(path.parent)
    return run_file(path, name=name)


def run_file(file: str | Path, *, name: str = "", text: str | None = None) -> ModuleType:
    """The file as a new module. `text` is for one that is not on disk."""
    name = name or "cogloop_user_" + hashlib.sha256(os.fsencode(file)).hexdigest()[:12]
    module = sys.modules[name] = ModuleType(name)  # dataclasses and type hints look their module up
    module.__file__ = str(file)
    try:
        with loading(file):
            code = compile(Path(file).read_bytes() if text is None else text, file, "exec", dont_inherit=True)
            exec(code, vars(module))
    except BaseException:
        sys.modules.pop(name, None)
        raise
    return module


@contextmanager
def loading(source: str | Path) -> Iterator[None]:
    """The user's code may raise anything, and that is bad input."""
    try:
        yield
    except CogloopError:
        raise
    except Exception as error:
        raise InputError(f"Cannot load {source}: {located(error, Path(source))}") from error


def located(error: Exception, file: Path) -> str:
    """An error in one line, with the last place in `file` that it passed through."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename) == file]
    place = f" ({file.name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


def _make_importable(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.append(str(folder))  # last, so that the user's files hide no library
