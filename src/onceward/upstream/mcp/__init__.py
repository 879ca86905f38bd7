"""The client side of MCP over streamable HTTP. docs/reference/mcp.md describes what it does.

Each of these builds on the ones before it:

- `rpc`: one JSON-RPC request, its response, and the form in which the ledger stores that response.
- `endpoint`: sends one request to a server and reads until its response. `skimming` helps it with results
  that are too long to hold.
- `session`: the protocol's conversations: the handshake, the list of tools, and a tool call's rounds.
  `rejections` has the rules by which an error proves that a tool did not run.
- `hints`: caches which tools a server marks as read-only or idempotent.
- `transport`: the engine's `Transport`, for the calls that Onceward makes in a session of its own.

A client's own call is sent in that client's session, by `proxy.mcp.session_sender`.
"""

from onceward.upstream.mcp.session import McpError
from onceward.upstream.mcp.transport import list_tools

__all__ = ["McpError", "list_tools"]
