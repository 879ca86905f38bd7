"""The secret keys: what is derived from each, and how the newest opens those before it."""

import os
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from typing import Self

from onceward.model.ledger_errors import MissingKey

SECRET_KEY_VARIABLE = "ONCEWARD_SECRET_KEY"
SHORTEST_CHARS = 32

_ID_BYTES = 4
_NONCE_BYTES = 12
_ROOT_BYTES = 32
_RING = b"keyring"


class SecretKey:
    def __init__(self, root: bytes) -> None:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCMSIV

        self.root = root
        self.id = _derive(root, b"id")[:_ID_BYTES].hex()
        self.for_chain = _derive(root, b"chain")
        # Plain GCM is good for 2^32 random nonces, which a busy ledger would reach.
        self.aead = AESGCMSIV(_derive(root, b"encryption"))


class Keyring:
    """The first key encrypts and signs, and all of them read. It is empty where no secret key is set."""

    def __init__(self, keys: Iterable[SecretKey] = ()) -> None:
        self._keys = {key.id: key for key in keys}
        self.first = next(iter(self._keys.values()), None)

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Self:
        """Raises `ValueError`. An empty value is refused too: it is more likely a slip than a choice."""
        if SECRET_KEY_VARIABLE not in environment:
            return cls()
        secrets = [each.strip() for each in environment[SECRET_KEY_VARIABLE].split(",")]
        if any(len(each) < SHORTEST_CHARS for each in secrets):
            raise ValueError(
                f"Each key in {SECRET_KEY_VARIABLE} needs at least {SHORTEST_CHARS} characters: "
                "make one with `openssl rand -hex 32`."
            )
        return cls(SecretKey(_derive(os.fsencode(each), b"root")) for each in secrets)

    def key(self, key_id: str) -> SecretKey:
        if key_id not in self._keys:
            lack = "is not among those in" if self._keys else "has to be given in"
            raise MissingKey(
                f"The ledger is encrypted with the secret key {key_id}, which {lack} {SECRET_KEY_VARIABLE}."
            )
        return self._keys[key_id]

    def encrypt(self, data: bytes, place: bytes) -> bytes:
        """The result can be decrypted only for the same `place`, so it cannot be moved to another row."""
        assert self.first, "there is no key"
        nonce = os.urandom(_NONCE_BYTES)
        return bytes.fromhex(self.first.id) + nonce + self.first.aead.encrypt(nonce, data, place)

    def decrypt(self, box: bytes, place: bytes) -> bytes:
        from cryptography.exceptions import InvalidTag

        key, start = self.key(box[:_ID_BYTES].hex()), _ID_BYTES + _NONCE_BYTES
        try:
            return key.aead.decrypt(box[_ID_BYTES:start], box[start:], place)
        except (InvalidTag, ValueError):
            raise MissingKey(f"The secret key does not open {place.decode()}: it has been altered.") from None

    def with_earlier(self, wrapped: str | None) -> "Keyring":
        """These keys, and those that a ledger holds wrapped under its newest."""
        return Keyring([*self._keys.values(), *self._unwrap(wrapped)])

    def wrap(self, wrapped: str | None) -> str | None:
        """What a ledger should hold once the first key is in use."""
        earlier = self._unwrap(wrapped)
        if self.first is None or any(key.id == self.first.id for key in earlier):
            return wrapped
        return b64encode(self.encrypt(b"".join(key.root for key in (self.first, *earlier)), _RING)).decode()

    def _unwrap(self, wrapped: str | None) -> list[SecretKey]:
        roots = self.decrypt(b64decode(wrapped), _RING) if wrapped else b""
        return [SecretKey(roots[start : start + _ROOT_BYTES]) for start in range(0, len(roots), _ROOT_BYTES)]


def _derive(secret: bytes, purpose: bytes) -> bytes:
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.kdf.hkdf import HKDF

    return HKDF(SHA256(), _ROOT_BYTES, salt=b"onceward", info=purpose).derive(secret)
