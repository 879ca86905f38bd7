"""Keeps an MCP session to the caller who opened it.

A server sees only the proxy, so it cannot tell callers apart. Onceward therefore shows each caller the
server's session id encrypted under that caller's token. No other caller can use the encrypted id, and no
replica has to remember who owns which session.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha512

from starlette.types import Message, Send

from onceward.model.messages import Headers
from onceward.model.refusals import Code, Refusal
from onceward.wire.mcp import SESSION_HEADER


class SessionIdCipher:
    """Encrypts and decrypts the `Mcp-Session-Id` header for one caller."""

    def __init__(self, token: str) -> None:
        from cryptography.hazmat.primitives.ciphers.aead import AESSIV

        self._cipher = AESSIV(sha512(f"MCP sessions\n{token}".encode()).digest())

    def decrypt_headers(self, headers: Headers) -> Headers:
        """Return a request's headers with the server's own session id. Refuses an id from another caller.

        The header's name also counts when spelt with `_`, which servers in the CGI tradition read as `-`.
        """
        return [
            (name, self._decrypt(value) if name.replace("_", "-") == SESSION_HEADER else value)
            for name, value in headers
        ]

    def encrypting_send(self, send: Send) -> Send:
        """Wrap an ASGI `send` so that it encrypts the session id in a response's headers."""

        async def send_encrypted(message: Message) -> None:
            if "headers" in message:
                message["headers"] = [
                    (name, self._encrypt_if_session_id(name, value)) for name, value in message["headers"]
                ]
            await send(message)

        return send_encrypted

    def _encrypt_if_session_id(self, name: bytes, value: bytes) -> bytes:
        is_session = name == SESSION_HEADER.encode() and value
        return urlsafe_b64encode(self._cipher.encrypt(value, None)) if is_session else value

    def _decrypt(self, encrypted: str) -> str:
        from cryptography.exceptions import InvalidTag

        try:
            return self._cipher.decrypt(urlsafe_b64decode(encrypted), None).decode("latin-1")
        except (InvalidTag, ValueError):
            raise Refusal(Code.NOT_FOUND, "Nothing was sent: this caller has no such MCP session.") from None
