"""What differs between HTTP and MCP upstreams, above all what a reply says about the effect."""
