"""What differs between HTTP and MCP upstreams, above all what a reply says about the effect.

`protocol` defines the interface, `http` and `mcp` implement it, and `registry` picks one for an upstream.
They classify a reply as an `Outcome`, from `outcomes`. The other files serve HTTP: redirects, GraphQL, reads
that come as a POST, and decoding a response's body.
"""
