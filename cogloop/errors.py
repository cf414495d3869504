"""Errors that tell misuse from failure. Each message names the cause and, where there is one, the fix."""

import shlex
import sys
from importlib import import_module
from types import ModuleType


class CogloopError(Exception):
    """Something failed. The command line prints the message and exits with 1."""


class InputError(CogloopError, ValueError):
    """Wrong use or bad input. The command line prints the message and exits with 2."""


class StorageError(CogloopError):
    """The home cannot be opened or written."""


def require(module: str, extra: str) -> ModuleType:
    """Import a module that an extra brings, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise CogloopError(f"This needs the {extra} extra. Run: {install_command(extra)}") from error


def install_command(extra: str) -> str:
    """This Python has cogloop already, so its pip adds only the extra's libraries, and needs no clone."""
    return f'{shlex.quote(sys.executable)} -m pip install "cogloop[{extra}]"'
