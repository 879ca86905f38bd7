"""The hash chain over the events. Ledgers outlive releases, so nothing here may ever give another result.

Events are committed unchained, and never change. Afterwards a sealer gives each the next position and a
link: the hash of the link before, the position and the event, under the secret key if there is one.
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
"""Few enough that hashing them holds up the event loop for only a few milliseconds."""


class ChainHead(NamedTuple):
    """The end of the chain, which vouches for everything before it."""

    position: int = 0
    link: bytes = bytes(DIGEST_BYTES)

    def __str__(self) -> str:
        return f"{self.position}:{self.link.hex()}"

    @classmethod
    def parse(cls, text: str) -> "ChainHead":
        position, _, link = text.strip().partition(":")
        if not (position.isdecimal() and len(link) == 2 * DIGEST_BYTES):
            raise ValueError(text)
        return cls(int(position), bytes.fromhex(link))


def digest_of(event: Sequence[object]) -> bytes:
    """`event` is its id, subject, time, actor, type, state, and its detail as it is stored."""
    return sha256(encode(event)).digest()


def link_for(previous: bytes, position: int, digest: bytes, key: SecretKey | None) -> bytes:
    return _sign(b"link%b%d:%b" % (previous, position, digest), key)


def remains_of(position: int, digest: bytes, key: SecretKey | None) -> bytes:
    """What stands in for a pruned event: its digest, and proof that it was retention that removed it."""
    return digest + _sign(b"pruned%d:%b" % (position, digest), key)


async def seal(store: Store) -> bool:
    """Chain some of the events that wait. True if more may. Of sealers that race, the ledger takes one."""
    waiting = await store.query("unsealed_events", BATCHES_AT_ONCE)
    if not waiting:
        return False
    keys = store.encryption.keys
    [(position, link, key_id)] = await store.query("chain_head") or [(*ChainHead(), None)]
    if key_id:
        keys.key(key_id)  # Raises: a process that lacks the key must not carry on a keyed chain.
    key, key_id = keys.first, keys.first.id if keys.first else None
    links = []
    for row in waiting:
        if row[1] is not None:  # Otherwise someone has removed it already.
            position += 1
            link = link_for(link, position, digest_of(row[1:]), key)
            links.append((position, row[1], key_id, link))
    batches = {row[0] for row in waiting}
    try:
        await store.extend_chain(links, batches)
    except Conflict:
        return False
    return len(batches) >= BATCHES_AT_ONCE


async def seal_all(store: Store) -> None:
    """Catch up, without chasing the few events that other commits add meanwhile."""
    while await seal(store):
        pass


def _sign(message: bytes, key: SecretKey | None) -> bytes:
    return hmac.digest(key.for_chain, message, "sha256") if key else sha256(message).digest()
