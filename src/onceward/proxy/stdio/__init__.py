"""The door for an MCP client that has started `onceward mcp` in place of its server.

Only `tools/call` goes through the engine and the ledger. Start reading at `door`.

- `door`: passes messages between the client and the server, and decides what happens when the client leaves.
- `client`: the client's two pipes.
- `wrapper`: what all calls share.
- `tool_call`: one `tools/call`, from the message to the engine and back.
- `naming`: finds or infers a call's workflow.
- `commands`: adds to a refusal the commands with which the user can resolve its operation.

Messages are parsed, and results worded, by the modules of `proxy.mcp`.
"""
