"""Errors that tell misuse from failure. Each message names the cause and, where there is one, the fix."""

import logging
import shlex
import sys
import traceback
from importlib import import_module
from types import ModuleType
from typing import ClassVar


class CogloopError(Exception):
    """Something failed. The command line prints the message and exits with 1."""

    names_cause_first: ClassVar[bool] = False
    """The message quotes nobody before its first colon, so that part of it can be logged."""


class InputError(CogloopError, ValueError):
    """Wrong use or bad input. The command line prints the message and exits with 2."""


class StorageError(CogloopError):
    """The home cannot be opened or written."""


class Loggable:
    """An error as an argument of a log message. Its text may quote the user, and is left out.

    What is left is the cause that cogloop gave, or else the error's type and the line that raised it.
    """

    def __init__(self, error: BaseException) -> None:
        self.error = error

    def __repr__(self) -> str:
        if isinstance(self.error, CogloopError) and self.error.names_cause_first:
            return str(self.error).partition(": ")[0].rstrip(".") + "."
        places = [
            f" at {frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(self.error.__traceback__)
        ]
        return f"{type(self.error).__name__}{''.join(places[-1:])}."

    def in_full(self) -> str:
        """For the user's own terminal."""
        return str(self.error) if isinstance(self.error, CogloopError) else repr(self.error)


def traceback_if_asked(error: BaseException) -> BaseException | None:
    """The `exc_info` of a debug message. It quotes the error, so a level inherited from the root is not enough."""
    return error if logging.getLogger("cogloop").level == logging.DEBUG else None


def require(module: str, extra: str) -> ModuleType:
    """Import a module that an extra brings, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise CogloopError(f"This needs the {extra} extra. Run: {install_command(extra)}") from error


def install_command(extra: str) -> str:
    """This Python has cogloop already, so its pip adds only the extra's libraries, and needs no clone."""
    return f'{shlex.quote(sys.executable)} -m pip install "cogloop[{extra}]"'
