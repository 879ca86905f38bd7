"""Judges whether a caller's own operation is the same action as an undo or a confirm.

The hashes decide if the two have the same headers. But a header that names an account is part of every hash,
and a call without it may go to that very account. Format 1 also left it out of its hashes.
"""

from contextlib import suppress

from onceward.model.messages import header
from onceward.model.records import Operation
from onceward.model.refusals import Refusal
from onceward.model.snapshot import PAYLOAD, Snapshot
from onceward.model.states import LIVE
from onceward.rules.identity import keys
from onceward.rules.identity.headers import has_same_naming_headers, naming_headers
from onceward.rules.identity.writes import Write
from onceward.rules.payloads import request_if_kept, stored_arguments


def possible_equivalents(
    snapshot: Snapshot, follow_up: Operation, write: Write, candidates: list[Operation]
) -> list[Operation]:
    """Return those of the candidates that may be the follow-up's action. `write` is its request."""
    identity, place = write.identity, (follow_up.upstream, follow_up.method, follow_up.path)
    same_place = [op for op in candidates if op.state in LIVE and (op.upstream, op.method, op.path) == place]
    same_target = [op for op in same_place if op.target == identity.target]
    others = [op for op in same_place if op.target != identity.target and not op.is_undo_or_confirm]
    snapshot.require([(PAYLOAD, op.request_payload) for op in others])
    return [op for op in same_target if op.arguments_hash == identity.arguments_hash] + [
        op
        for op in others
        if (op.arguments_hash == identity.arguments_hash or _has_same_intent_fields(snapshot, op, write))
        and not _has_a_contrary_header(snapshot, op, write)
    ]


def is_that_very_call(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    """Whether a possible equivalent has the follow-up's arguments, and was surely for the same account."""
    identity = write.identity
    if op.arguments_hash != identity.arguments_hash:
        return False
    if op.target == identity.target or op.intent == identity.intent:
        return True
    stored = request_if_kept(snapshot, op)
    return stored is not None and has_same_naming_headers(write.request.headers, stored.headers, write.route)


def _has_same_intent_fields(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    rules = write.route.key
    if rules.intent and (stored := stored_arguments(snapshot, op, write.call.limits)):
        with suppress(Refusal):
            ours = write.call.arguments.digest_of_fields(rules.intent, rules.normalize)
            return stored.digest_of_fields(rules.intent, rules.normalize) == ours
    return False


def _has_a_contrary_header(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    """Whether both calls have a header that is part of the key, and its values differ."""
    ours, theirs = keys.salt_header_digests(op, write.identity.key_headers or {}), op.key_headers or {}
    if any(theirs.get(name, value) != value for name, value in ours.items()):
        return True
    stored, headers = request_if_kept(snapshot, op), write.request.headers
    return stored is not None and any(
        header(stored.headers, name) not in ("", header(headers, name))
        for name in naming_headers(headers)
        if name not in write.route.key.ignore_headers
    )
