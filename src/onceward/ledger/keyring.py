"""The secret keys that encrypt the ledger and sign its audit chain.

The ledger's control row holds every key that it has ever used, encrypted ("wrapped") with the newest.
So a process needs only the newest key to read everything, and a new key needs no row to be rewritten.
`cryptography` is imported inside functions, so that a process without a key does not pay to load it.
"""

import os
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from onceward.model.ledger_errors import MissingKey

SECRET_KEY_VARIABLE = "ONCEWARD_SECRET_KEY"
SHORTEST_CHARS = 32

_ID_BYTES = 4
_NONCE_BYTES = 12
_ROOT_BYTES = 32
_KEYRING_PLACE = b"keyring"


class SecretKey:
    """What is derived from one secret: a public id, keys for the audit chain and the index, and a cipher."""

    def __init__(self, root: bytes) -> None:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCMSIV

        self.root = root
        self.id = _derive(root, b"id")[:_ID_BYTES].hex()
        self.chain_key = _derive(root, b"chain")
        self.index_key = _derive(root, b"search index")
        # Plain GCM is safe for only 2^32 random nonces, which a busy ledger would reach.
        self.cipher = AESGCMSIV(_derive(root, b"encryption"))


class Keyring:
    """A list of keys. The first encrypts and signs, and all decrypt. It is empty if no secret key is set."""

    def __init__(self, keys: Iterable[SecretKey] = ()) -> None:
        self._keys = {key.id: key for key in keys}
        self.first = next(iter(self._keys.values()), None)

    def __iter__(self) -> Iterator[SecretKey]:
        return iter(self._keys.values())

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> Self:
        """Read the comma-separated keys in `ONCEWARD_SECRET_KEY`. Raises `ValueError` if one is too short.

        An empty value is refused too, because it is more likely a mistake than a choice.
        """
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
        """Return the key with this id, or raise `MissingKey`."""
        if key_id not in self._keys:
            lack = "is not among those in" if self._keys else "has to be given in"
            raise MissingKey(
                f"The ledger is encrypted with the secret key {key_id}, which {lack} {SECRET_KEY_VARIABLE}."
            )
        return self._keys[key_id]

    def encrypt(self, data: bytes, place: bytes) -> bytes:
        """Encrypt with the first key, and return the key's id, a nonce and the ciphertext.

        The result can be decrypted only with the same `place`, so it cannot be moved to another row.
        """
        assert self.first, "there is no key"
        nonce = os.urandom(_NONCE_BYTES)
        return bytes.fromhex(self.first.id) + nonce + self.first.cipher.encrypt(nonce, data, place)

    def decrypt(self, encrypted: bytes, place: bytes) -> bytes:
        """Undo `encrypt`. Raises `MissingKey` if the key is not here, or if the data has been altered."""
        from cryptography.exceptions import InvalidTag

        key, nonce_end = self.key(encrypted[:_ID_BYTES].hex()), _ID_BYTES + _NONCE_BYTES
        try:
            return key.cipher.decrypt(encrypted[_ID_BYTES:nonce_end], encrypted[nonce_end:], place)
        except (InvalidTag, ValueError):
            raise MissingKey(f"The secret key does not open {place.decode()}: it has been altered.") from None

    def with_earlier(self, wrapped: str | None) -> "Keyring":
        """Return these keys and a ledger's wrapped ones. Raises `MissingKey` without the ledger's newest."""
        return Keyring([*self._keys.values(), *self._unwrap(wrapped)])

    def only_wrapped(self, wrapped: str | None) -> "Keyring":
        """Return a ledger's wrapped keys alone, the newest first. Raises `MissingKey` without the newest."""
        return Keyring(self._unwrap(wrapped))

    def wrap(self, wrapped: str | None) -> str | None:
        """Return a ledger's wrapped keys with the first key added as the newest, unless they include it."""
        earlier = self._unwrap(wrapped)
        if self.first is None or any(key.id == self.first.id for key in earlier):
            return wrapped
        roots = b"".join(key.root for key in (self.first, *earlier))
        return b64encode(self.encrypt(roots, _KEYRING_PLACE)).decode()

    def _unwrap(self, wrapped: str | None) -> list[SecretKey]:
        roots = self.decrypt(b64decode(wrapped), _KEYRING_PLACE) if wrapped else b""
        return [SecretKey(roots[start : start + _ROOT_BYTES]) for start in range(0, len(roots), _ROOT_BYTES)]


def _derive(secret: bytes, purpose: bytes) -> bytes:
    from cryptography.hazmat.primitives.hashes import SHA256
    from cryptography.hazmat.primitives.kdf.hkdf import HKDF

    return HKDF(SHA256(), _ROOT_BYTES, salt=b"onceward", info=purpose).derive(secret)
