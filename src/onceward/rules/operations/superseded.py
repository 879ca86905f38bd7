"""Removes the bodies of the attempts between an operation's first and its last.

A call may be tried every minute for a day, and get the same long error page each time. The audit trail keeps
the hash of each body that is removed.
"""

from onceward.model.records import Operation
from onceward.model.snapshot import Snapshot


def drop_superseded(snapshot: Snapshot, op: Operation, *payload_ids: str | None) -> None:
    """Remove these payloads, which newer ones replace. The operation's next event says so."""
    first_reply_number = 3 if op.before_payload else 2
    for payload_id in filter(None, payload_ids):
        number = int(payload_id.rpartition("/")[2])
        if number > max(first_reply_number, op.expired_payloads):
            snapshot.expire(payload_id)
            snapshot.unlogged.setdefault(op.id, {}).setdefault("dropped", []).append(number)
