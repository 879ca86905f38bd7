"""Runs an engine inside a Python program. `client` has `embedded`, and `engine_thread` runs the engine.

The client's requests go to the caller port's ASGI application, with no socket. So an embedding program is
served by the same code as one that has a sidecar.
"""
