"""Speaks MCP over streamable HTTP: `endpoint` carries one request to its answer, and `client` is a client."""

from onceward.upstream.mcp.session import McpError
from onceward.upstream.mcp.transport import list_tools

__all__ = ["McpError", "list_tools"]
