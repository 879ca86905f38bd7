"""The hash chain over the ledger's events.

Events are committed outside the chain, and never change. Afterwards they are "sealed": each gets the next
position and a link, which is a hash of the link before, the position and the event. If there is a secret
key, the hash is an HMAC under that key.

Ledgers outlive releases, so no change to this file may alter a digest, a link or remains.
"""

import hmac
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from msgspec.msgpack import encode

from onceward.ledger.keyring import SecretKey
from onceward.ledger.store import Store
from onceward.model.ledger_errors import Conflict

DIGEST_BYTES = 32

BATCHES_AT_ONCE = 50
"""How many batches of events `seal` takes: so few that hashing them blocks for only a few milliseconds."""


class ChainHead(NamedTuple):
    """The last link of the chain, which depends on every event before it. The default is an empty chain's."""

    position: int = 0
    link: bytes = bytes(DIGEST_BYTES)

    def __str__(self) -> str:
        return f"{self.position}:{self.link.hex()}"

    @classmethod
    def parse(cls, text: str) -> "ChainHead":
        """Read the form that `str` gives. Raises `ValueError`."""
        position, _, link = text.strip().partition(":")
        if not (position.isdecimal() and len(link) == 2 * DIGEST_BYTES):
            raise ValueError(text)
        return cls(int(position), bytes.fromhex(link))


def digest_of(event: Sequence[object]) -> bytes:
    """Hash an event, given as its id, subject, time, actor, type, state, and detail as it is stored."""
    return sha256(encode(event)).digest()


def link_for(previous: bytes, position: int, digest: bytes, key: SecretKey | None) -> bytes:
    """Return the link for the event with this digest, which follows the link `previous`."""
    return _sign(b"link%b%d:%b" % (previous, position, digest), key)


def remains_of(position: int, digest: bytes, key: SecretKey | None) -> bytes:
    """Return what the chain keeps of a pruned event: its digest, and proof that retention removed it."""
    return digest + _sign(b"pruned%d:%b" % (position, digest), key)


async def seal(store: Store) -> bool:
    """Add some unsealed events to the chain, and return whether more may be waiting.

    If several processes seal at once, one succeeds and the others return False.
    """
    waiting = await store.query("unsealed_events", BATCHES_AT_ONCE)
    if not waiting:
        return False
    keys = store.encryption.keys
    [(position, link, key_id)] = await store.query("chain_head") or [(*ChainHead(), None)]
    if key_id:
        keys.key(key_id)  # This raises, so that a process without the key cannot extend a keyed chain.
    key = keys.first
    links = []
    batches = set()
    for batch, event_id, *fields in waiting:
        batches.add(batch)
        if event_id is not None:  # Otherwise the event was deleted before it could be sealed.
            position += 1
            link = link_for(link, position, digest_of((event_id, *fields)), key)
            links.append((position, event_id, key.id if key else None, link))
    try:
        await store.extend_chain(links, batches)
    except Conflict:
        return False
    return len(batches) >= BATCHES_AT_ONCE


async def seal_all(store: Store) -> None:
    """Seal the events that are waiting. The few that other commits add meanwhile may be left."""
    while await seal(store):
        pass


def _sign(message: bytes, key: SecretKey | None) -> bytes:
    return hmac.digest(key.chain_key, message, "sha256") if key else sha256(message).digest()
