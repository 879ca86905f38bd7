"""Formats and protocols, shared by the code that serves requests and the code that sends them.

- `http/`: the HTTP server, and helpers for ASGI applications.
- `budget`: the memory budget for bodies. `gathering` collects a long reply within it, and `unread` counts
  what a slow caller has yet to take.
- `descriptors`: the limit on open files.
- `certificates`: TLS certificates and contexts.
- `codings`: compressed bodies.
- `completeness`: whether a streamed response has come to its proper end.
- `sse`: server-sent events.
- `lines`: reads and writes the lines of a pipe, for MCP on stdio.
- `json_members`: takes JSON objects apart without changing the text of their values.
- `mcp`: the vocabulary of the Model Context Protocol.
"""
