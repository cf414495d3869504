"""The tools of an MCP server, as skills."""

import asyncio
import atexit
import json
import re
import shlex
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from fnmatch import fnmatchcase
from keyword import iskeyword
from pathlib import Path
from typing import Any, Self

from pydantic_core import to_jsonable_python

from cogloop import limits
from cogloop.errors import CogloopError, InputError, require
from cogloop.skills.caller import Overdue, explain, in_background
from cogloop.skills.schemas import annotation_of
from cogloop.skills.skill import REQUIRED, Parameter, Skill

START_SECONDS = 120.0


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
        words = shlex.split(command) if isinstance(command, str) else list(map(str, command))
        if not words or timeout <= 0:
            raise InputError("An MCP server needs a command, and a timeout above zero.")
        self._server = require("mcp", "mcp").StdioServerParameters(
            command=words[0], args=words[1:], env=dict(env or {}), cwd=cwd
        )
        self._timeout = timeout
        self._lock = threading.Lock()
        self._closed = False
        self._connection = _Connection(self._server)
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
            name = _identifier(prefix + tool.name, skills)
            skills[name] = self._skill(name, tool, any(fnmatchcase(tool.name, glob) for glob in read_only))
        return list(skills.values())

    def _skill(self, name: str, tool: Any, read_only: bool) -> Skill:
        required = tool.input_schema.get("required") or ()
        parameters: dict[str, Parameter] = {}
        fields = {}
        for field, schema in (tool.input_schema.get("properties") or {}).items():
            fields[parameter := _identifier(field, parameters)] = field
            kind = annotation_of(schema)
            needed = field in required
            parameters[parameter] = Parameter(kind if needed else kind | None, REQUIRED if needed else None)
        # The SDK's servers put a result that is not an object under this one key.
        properties = (tool.output_schema or {}).get("properties") or {}
        wrapped = list(properties) == ["result"]

        def call(**arguments: Any) -> Any:
            given = {fields.get(key, key): value for key, value in arguments.items()}
            sent = {field: value for field, value in given.items() if value is not None or field in required}
            result = self._call(tool.name, to_jsonable_python(sent))
            if tool.output_schema is None or result.structured_content is None:
                return _text(result)
            return result.structured_content.get("result") if wrapped else result.structured_content

        return Skill(
            name,
            " ".join((tool.description or tool.title or tool.name).strip().partition("\n\n")[0].split()),
            call,
            parameters,
            annotation_of(properties["result"] if wrapped else tool.output_schema or {"type": "string"}),
            origin="mcp",
            effect=not read_only,
        )

    def _call(self, tool: str, arguments: dict[str, Any]) -> Any:
        with self._lock:
            if self._closed:
                raise CogloopError(f"The MCP server of {tool} was closed.")
            if self._connection.lost:
                self._connection.close()
                self._connection = _Connection(self._server)
            connection = self._connection
        result = connection.call(tool, arguments, self._timeout)
        if result.is_error:
            raise CogloopError(_text(result) or f"{tool} failed.")
        return result


class _Connection:
    """The SDK's client must be entered and left by one task, so it lives on a thread of its own."""

    def __init__(self, server: Any) -> None:
        self.lost = False
        self.tools: list[Any] = []
        self._ready: Future[None] = Future()
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._serve(server))
        self._ended = in_background(lambda: self._loop.run_until_complete(asyncio.wait([self._task])))
        try:
            self._ready.result(START_SECONDS)
        except Exception as error:
            self.close()
            reason = "it does not answer" if isinstance(error, TimeoutError) else explain(_cause(error))
            raise CogloopError(f"The MCP server {server.command} did not start: {reason}.") from error

    async def _serve(self, server: Any) -> None:
        try:
            async with require("mcp", "mcp").Client(server) as self._client:
                cursor = None
                for _ in range(limits.MCP_TOOLS):
                    page = await self._client.list_tools(cursor=cursor)
                    self.tools += page.tools
                    if len(self.tools) > limits.MCP_TOOLS:
                        raise CogloopError(f"it has more than {limits.MCP_TOOLS:,} tools")
                    if not (cursor := page.next_cursor):
                        break
                self._ready.set_result(None)
                await asyncio.Event().wait()
        except Exception as error:
            if not self._ready.done():
                self._ready.set_exception(error)
        finally:
            self.lost = True

    def call(self, tool: str, arguments: dict[str, Any], timeout: float) -> Any:
        future = asyncio.run_coroutine_threadsafe(self._client.call_tool(tool, arguments), self._loop)
        try:
            return future.result(timeout)
        except TimeoutError:
            future.cancel()
            raise Overdue(f"no result within {timeout:g} s") from None
        except Exception as error:
            if (
                getattr(error, "code", None) != require("mcp.types", "mcp").CONNECTION_CLOSED
                and not self.lost
            ):
                raise
            self.lost = True
            raise Overdue("the MCP server ended before it answered") from error

    def close(self) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._task.cancel)
            self._ended.result()
            self._loop.close()


def _cause(error: BaseException) -> BaseException:
    return _cause(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def _identifier(name: str, taken: Mapping[str, object]) -> str:
    """Plans name skills and parameters as Python does."""
    identifier = re.sub(r"\W|^(?=\d)", "_", name)
    while identifier in taken or not identifier or iskeyword(identifier) or identifier == "self":
        identifier += "_"
    return identifier


def _text(result: Any) -> str:
    """Images and other media are named, not carried."""
    text = "\n".join(getattr(getattr(p, "resource", p), "text", f"[{p.type}]") for p in result.content)
    if not text and result.structured_content is not None:
        text = json.dumps(result.structured_content, ensure_ascii=False)
    cut = len(text) > limits.MCP_TEXT_CHARACTERS
    return text[: limits.MCP_TEXT_CHARACTERS] + ("\n[the rest was cut off]" if cut else "")
