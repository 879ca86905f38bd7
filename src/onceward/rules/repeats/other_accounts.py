"""Keeps an operation findable after an identical call, which may be another account's, has taken its key.

Credentials are no part of a key, and neither is a header that Onceward does not know. So a call that is
confirmed or observed can take the key of an operation that it does not repeat. That operation keeps its
fingerprint, by which its own retry finds it, even after `key.headers` has come to name the header.
"""

from onceward.model.records import Operation
from onceward.model.snapshot import Snapshot
from onceward.model.states import LIVE, UNSETTLED
from onceward.rules.identity.matching import accepts_credentials, has_lapsed
from onceward.rules.identity.writes import Write

MAX_KEPT = 32
"""Every identical call loads the operations that are kept, and any number of accounts may make that call."""


def ids_to_keep(snapshot: Snapshot, write: Write, earlier: list[Operation]) -> set[str]:
    """Choose which of the write's identical, earlier operations keep their fingerprint."""
    standing = [op for op in earlier if op.state in LIVE and not has_lapsed(snapshot, op, write.route.key)]
    if all(_is_same_account(write, op) for op in standing):
        return set()
    standing.sort(key=lambda op: (op.state in UNSETTLED, op.created_at, op.position))
    return {op.id for op in standing[-MAX_KEPT:]}


def _is_same_account(write: Write, op: Operation) -> bool:
    has_same_headers = op.headers_hash in (None, write.headers_hash)  # Format 1 compared no headers.
    return has_same_headers and accepts_credentials(op, write.upstream, write.credentials)
