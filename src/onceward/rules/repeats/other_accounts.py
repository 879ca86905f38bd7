"""Keeps an operation findable after an identical call, which may be another account's, has taken its key.

Credentials are no part of a key, and neither is a header that Onceward does not know. So a call that is
confirmed or observed can take the key of an operation that it does not repeat. That operation keeps its
fingerprint, by which its own retry finds it, even after `key.headers` has come to name the header.
"""

from onceward.model.records import Operation
from onceward.model.snapshot import Snapshot
from onceward.model.states import LIVE, UNSETTLED
from onceward.rules.identity.credential_checks import accepts_credentials
from onceward.rules.identity.matching import has_lapsed, hash_shows_same_headers
from onceward.rules.identity.writes import Write

MAX_KEPT = 32
"""Every identical call loads the operations that are kept, and any number of accounts may make that call."""


def ids_to_keep(snapshot: Snapshot, write: Write, earlier: list[Operation]) -> set[str]:
    """Choose which of the write's identical, earlier operations keep their fingerprint.

    The account's own need not, since the write's operation leads to it through `repeats`.
    """
    others = [
        op
        for op in earlier
        if op.state in LIVE and not (_is_same_account(write, op) or has_lapsed(snapshot, op, write.route.key))
    ]
    others.sort(key=lambda op: (op.state in UNSETTLED, op.created_at, op.position))
    return {op.id for op in others[-MAX_KEPT:]}


def _is_same_account(write: Write, op: Operation) -> bool:
    return hash_shows_same_headers(op, write) and accepts_credentials(op, write.upstream, write.credentials)
