"""The tools of an MCP server, as skills."""

from cogloop.skills.mcp.tools import McpTools

__all__ = ["McpTools"]
