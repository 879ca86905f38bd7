"""Finding whose a token is, in a time that tells nothing about any token."""

import hmac
from collections.abc import Iterable
from hashlib import sha256
from typing import Generic, TypeVar

T = TypeVar("T")


class TokenTable(Generic[T]):
    def __init__(self, holders: Iterable[tuple[str, T]]) -> None:
        self._holders = [(_digest(token), holder) for token, holder in holders]

    def holder_of(self, token: str) -> T | None:
        """Compares digests, which are all of one length, and compares every one."""
        given = _digest(token)
        found = [holder for digest, holder in self._holders if hmac.compare_digest(digest, given)]
        return found[0] if found else None


def bearer_token(authorization: str) -> str:
    """Empty for any other scheme."""
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _digest(token: str) -> bytes:
    return sha256(token.encode(errors="surrogatepass")).digest()
