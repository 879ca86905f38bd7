"""Starts an MCP server that speaks on its standard input and output. Users read docs/reference/mcp.md.

Each of these builds on the ones before it:

- `process_group`: ends a server and all that it started, even if Onceward is killed.
- `process`: one run of the server's command, with its pipes.
- `messages`: finds the messages in that process's output.
- `connection`: sends to one process, and knows which response belongs to which request.
- `server`: a server that is started again when it has died. `handshake` and `roots` set the new process up.
- `bridge`: makes servers look like one on HTTP, so that `onceward serve` can front a command.
- `transport`: the engine's `Transport`, for resends, probes and undos.
"""
