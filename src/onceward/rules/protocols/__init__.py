"""What differs between HTTP, MCP and guarded functions, above all what a reply says about the effect.

`protocol` defines the interface, `http`, `mcp` and `functions` implement it, and `registry` picks one.
They classify a reply as an `Outcome`, from `outcomes`. The other files serve HTTP: redirects, GraphQL, reads
that come as a POST, and decoding a response's body.
"""
