"""One running MCP server: its start, its list of tools, and calls to it."""

import asyncio
from concurrent.futures import Future
from typing import Any

from cogloop import limits
from cogloop.errors import CogloopError, require
from cogloop.skills.caller import Overdue, explain, in_background
from cogloop.skills.signals import NotDone

START_SECONDS = 120.0


class NotCalled(CogloopError, NotDone):
    """The call never reached the tool. After any other failure, an effect may have happened."""


class McpConnection:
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
            raise NotCalled(f"The MCP server {server.command} did not start: {reason}.") from error

    async def _serve(self, server: Any) -> None:
        try:
            async with require("mcp", "mcp").Client(server) as self._client:
                self.tools = await self._list_tools()
                self._ready.set_result(None)
                await asyncio.Event().wait()
        except Exception as error:
            if not self._ready.done():
                self._ready.set_exception(error)
        finally:
            self.lost = True

    async def _list_tools(self) -> list[Any]:
        """An empty cursor is a cursor. A server that means "no more" by it repeats a page, or refuses it."""
        tools: dict[str, Any] = {}
        cursors: list[str | None] = [None]
        while len(tools) <= limits.MCP_TOOLS and len(cursors) <= limits.MCP_TOOLS:
            try:
                page = await self._client.list_tools(cursor=cursors[-1])
            except require("mcp", "mcp").MCPError:
                if cursors[-1] == "":
                    return list(tools.values())
                raise
            tools |= {tool.name: tool for tool in page.tools}
            if page.next_cursor in cursors and len(tools) <= limits.MCP_TOOLS:
                return list(tools.values())
            cursors.append(page.next_cursor)
        raise CogloopError(f"it has more than {limits.MCP_TOOLS:,} tools")

    def call(self, tool: str, arguments: dict[str, Any], timeout: float) -> Any:
        future = asyncio.run_coroutine_threadsafe(self._client.call_tool(tool, arguments), self._loop)
        try:
            return future.result(timeout)
        except TimeoutError:
            future.cancel()
            raise Overdue(f"no result within {timeout:g} s") from None
        except Exception as error:
            code, codes = getattr(error, "code", None), require("mcp.types", "mcp")
            if code == codes.CONNECTION_CLOSED or self.lost:
                self.lost = True
                raise Overdue("the MCP server ended before it answered") from error
            # Not INVALID_PARAMS: servers also give that when a tool's result breaks its output schema.
            kind = NotCalled if code == codes.METHOD_NOT_FOUND else CogloopError
            raise kind(str(error).partition("\n")[0] or explain(error)) from error

    def close(self) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._task.cancel)
            self._ended.result()
            self._loop.close()


def _cause(error: BaseException) -> BaseException:
    return _cause(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
