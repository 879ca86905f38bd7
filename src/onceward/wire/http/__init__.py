"""Serves HTTP, for both the caller port and the operator port.

The server has three layers:

- `server`: uvicorn, which accepts connections and shuts them down.
- `connection`: parses the requests on one connection, in place of uvicorn's own protocol.
- `exchange`: the ASGI `receive` and `send` of one request.

The rest is for the applications, and works on any ASGI server:

- `asgi`: reads a body, writes a response and notices a hang-up.
- `json_api`: routing, validation and errors for the caller API and the operator API.
- `problems`: refusals as problem documents.
- `tokens`, `preferences`: the `Authorization` and `Prefer` headers.
"""
