"""Reads a bearer token, and finds the caller or operator to whom a token belongs.

The lookup takes the same time however much of a guess is right, so timing it reveals nothing about any token.
"""

import hmac
from collections.abc import Iterable
from hashlib import sha256
from typing import Generic, TypeVar

T = TypeVar("T")


class TokenTable(Generic[T]):
    """A set of secret tokens, each paired with its holder."""

    def __init__(self, holders: Iterable[tuple[str, T]]) -> None:
        self._holders = [(_digest(token), holder) for token, holder in holders]

    def holder_of(self, token: str) -> T | None:
        """Return the token's holder, or None if the token is unknown.

        To keep the time constant, this compares digests, which all have one length, and never stops early.
        """
        given = _digest(token)
        found = [holder for digest, holder in self._holders if hmac.compare_digest(digest, given)]
        return found[0] if found else None


def bearer_token(authorization: str) -> str:
    """Return the token in an `Authorization: Bearer` header, or an empty string for any other scheme."""
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _digest(token: str) -> bytes:
    return sha256(token.encode(errors="surrogatepass")).digest()
