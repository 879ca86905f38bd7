"""Keeps a session to the caller who opened it. A server sees only the proxy, and cannot tell callers apart.

A caller is shown the server's id encrypted under its own token, so no other can use what it is shown, and
no replica has anything to remember.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha512

from starlette.types import Message, Send

from onceward.model.messages import Headers
from onceward.model.refusals import Code, Refusal
from onceward.wire.mcp import SESSION_HEADER


class SessionIdCipher:
    def __init__(self, token: str) -> None:
        from cryptography.hazmat.primitives.ciphers.aead import AESSIV

        self._cipher = AESSIV(sha512(f"MCP sessions\n{token}".encode()).digest())

    def opened(self, headers: Headers) -> Headers:
        """A request's headers, with the server's own id. Servers in the CGI tradition read `_` as `-`."""
        return [
            (name, self._open(value) if name.replace("_", "-") == SESSION_HEADER else value)
            for name, value in headers
        ]

    def sealing(self, send: Send) -> Send:
        async def send_sealed(message: Message) -> None:
            if "headers" in message:
                message["headers"] = [(name, self._shown(name, value)) for name, value in message["headers"]]
            await send(message)

        return send_sealed

    def _shown(self, name: bytes, value: bytes) -> bytes:
        is_session = name == SESSION_HEADER.encode() and value
        return urlsafe_b64encode(self._cipher.encrypt(value, None)) if is_session else value

    def _open(self, shown: str) -> str:
        from cryptography.exceptions import InvalidTag

        try:
            return self._cipher.decrypt(urlsafe_b64decode(shown), None).decode("latin-1")
        except (InvalidTag, ValueError):
            raise Refusal(Code.NOT_FOUND, "Nothing was sent: this caller has no such MCP session.") from None
