"""The door for MCP clients, over streamable HTTP. docs/reference/mcp.md describes what it does.

Only `tools/call` goes through the engine and the ledger. Every other message passes through to the server.
Start reading at `door`, which sends each request down one of three paths:

- `tool_call`: a `tools/call`. When the engine decides to send it, `session_sender` does so in the client's
  own session. `results` words the engine's answer as a tool result.
- `resuming`: a GET that picks up the broken stream of a write.
- `passthrough`: everything else.

The paths share these:

- `request`: the state of one HTTP request.
- `messages`: parses and validates the client's JSON-RPC message.
- `again_argument`: adds `onceward_again` to the listed tools, and takes it out of a call.
- `response_writer`: writes the response, as JSON or as an event stream.
- `session_ids`: encrypts session ids, so that one caller cannot use another's session.
"""
