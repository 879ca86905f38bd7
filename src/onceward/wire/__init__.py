"""Formats and protocols: the HTTP server, TLS, content codings, event streams and JSON-RPC."""
