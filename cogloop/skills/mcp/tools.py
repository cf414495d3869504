"""`McpTools`: a server's life, from its command line to its skills."""

import atexit
import os
import re
import shlex
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any, Self

from cogloop.errors import CogloopError, InputError, require
from cogloop.skills.mcp.connection import McpConnection, NotCalled
from cogloop.skills.mcp.conversion import identifier, skill_of, text_of
from cogloop.skills.skill import Skill

# Windows writes paths with backslashes. Elsewhere, one before a space or a quotation mark still escapes it.
_PLAIN_BACKSLASH = re.compile(r"\\" if os.name == "nt" else r"""\\(?![\s"'])""")


class McpTools:
    """Starts a server and talks to it over stdio. Iterate it for its skills, and close it when done.

    Every tool is an effect unless its name matches a glob in `read_only`. What a server says of its own
    tools is not believed. The server gets `env` and a few basic variables, not this process's keys.
    """

    def __init__(
        self,
        command: str | Sequence[str | Path],
        *,
        read_only: str | Iterable[str] = (),
        prefix: str = "",
        env: Mapping[str, str] | None = None,
        cwd: str | Path | None = None,
        timeout: float = 60.0,
    ) -> None:
        words = command_words(command) if isinstance(command, str) else list(map(str, command))
        if not words or timeout <= 0:
            raise InputError("An MCP server needs a command, and a timeout above zero.")
        self._server = require("mcp", "mcp").StdioServerParameters(
            command=words[0], args=words[1:], env=dict(env or {}), cwd=cwd
        )
        self._timeout = timeout
        self._lock = threading.Lock()
        self._closed = False
        self._connection = McpConnection(self._server)
        atexit.register(self.close)
        try:
            self.skills = self._skills([read_only] if isinstance(read_only, str) else list(read_only), prefix)
        except BaseException:
            self.close()
            raise

    def __iter__(self) -> Iterator[Skill]:
        return iter(self.skills)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def close(self) -> None:
        """End the server's process."""
        self._closed = True
        atexit.unregister(self.close)
        self._connection.close()

    def _skills(self, read_only: list[str], prefix: str) -> list[Skill]:
        tools = self._connection.tools
        for glob in read_only:
            if not any(fnmatchcase(tool.name, glob) for tool in tools):
                names = ", ".join(tool.name for tool in tools)
                raise InputError(f"read_only names {glob!r}, but the server's tools are: {names}.")
        skills: dict[str, Skill] = {}
        for tool in tools:
            name = identifier(prefix + tool.name, skills)
            effect = not any(fnmatchcase(tool.name, glob) for glob in read_only)
            skills[name] = skill_of(name, tool, effect, partial(self._call, tool.name))
        return list(skills.values())

    def _call(self, tool: str, arguments: dict[str, Any]) -> Any:
        with self._lock:
            if self._closed:
                raise NotCalled(f"The MCP server of {tool} was closed.")
            if self._connection.lost:
                self._connection.close()
                self._connection = McpConnection(self._server)
            connection = self._connection
        result = connection.call(tool, arguments, self._timeout)
        if result.is_error:
            raise CogloopError(text_of(result) or f"{tool} failed.")
        return result


def command_words(command: str) -> list[str]:
    try:
        words = shlex.split(_PLAIN_BACKSLASH.sub("\0", command))  # no command holds a NUL
    except ValueError:
        raise InputError("The MCP server's command has a quotation that is never closed.") from None
    return [word.replace("\0", "\\") for word in words]
