"""Sends requests to upstreams. Every request that the engine sends leaves through this package.

Nothing here resends a write that may have had an effect, and a failure says whether the request can have
arrived.

- `transport`: the interface that the engine uses, and its plain HTTP form.
- `sender`: the HTTP client.
- `pool`: opens connections, directly or through an egress proxy, and keeps idle ones.
- `addresses`, `resumption`: look a host up and connect to it; resume its TLS sessions.
- `connection`: one connection, and the parser for its replies.
- `mcp/`: the MCP client, built on the HTTP one.
- `stdio/`: starts an MCP server that is a `command`, and speaks to it.
"""
