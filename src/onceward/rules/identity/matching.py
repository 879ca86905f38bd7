"""Finds the recorded operation of which a write is a retry.

`find_recorded_operations` collects the candidates by the hashes of `keys.py`, and `operation_to_answer_from`
picks one. `operations.admission` then decides what the caller gets.

Some of this exists only so that the operations in a ledger of format 1 still match: every use of
`stored_credentials`, `format_1` and `identity_with_secrets`, and every branch on `not op.secrets_withheld`.
Format 1 stored most secrets with the request and counted them in its keys. A plan's steps take the same
branches, since they also keep their secrets.
"""

from contextlib import suppress

from onceward.model.messages import Request, header
from onceward.model.records import Operation, Payload
from onceward.model.refusals import Refusal
from onceward.model.snapshot import (
    BY_FINGERPRINT,
    BY_HELD_INTENT,
    BY_KEY,
    BY_OPEN_TARGET,
    OPERATION,
    PAYLOAD,
    SHORT_PAYLOAD,
    WORKFLOW,
    Index,
    Snapshot,
    UndecryptableRow,
)
from onceward.model.states import LIVE, UNSETTLED, State
from onceward.policy.schema import KeyRules
from onceward.rules import wording
from onceward.rules.identity import keys, stored_credentials
from onceward.rules.identity.credential_checks import (
    accepts_credentials,
    checks_credentials,
    had_other_credentials,
    stores_other_credentials,
)
from onceward.rules.identity.credentials import credentials_in, is_credential_header
from onceward.rules.identity.headers import Role, differing_headers, has_same_naming_headers
from onceward.rules.identity.idempotency_keys import KEY_HEADER
from onceward.rules.identity.keys import Identity
from onceward.rules.identity.writes import Write
from onceward.rules.payloads import request_if_kept, stored_request
from onceward.wire.mcp import UNLISTED_HEADER


def find_recorded_operations(snapshot: Snapshot, write: Write) -> list[Operation]:
    """Return the operations that have the write's key, or are the identical call under another key.

    The key differs if the route's `key` settings have been edited, or if format 1 recorded the call.
    """
    recorded = _find_by_identity(snapshot, write, write.identity)
    older = _find_by_identity(snapshot, write, write.format_1.identity) if write.format_1 else []
    if with_secrets := write.identity_with_secrets:
        # Format 1 counted the call's secrets in its key.
        in_format_1 = stored_credentials.find_recorded_with_secrets(snapshot, write, with_secrets)
        if in_format_1 is not None:
            older += in_format_1 + _find_by_identity(snapshot, write, with_secrets)
    if not older:
        return recorded
    found = recorded + [op for op in older if _had_same_naming_headers(snapshot, op, write)]
    return list({op.id: op for op in found}.values())


def find_intent_holder(snapshot: Snapshot, write: Write) -> Operation | None:
    """Return the operation that holds the write's intent, even if format 1 gave that intent another hash."""
    holder = snapshot.get(BY_HELD_INTENT, write.identity.intent)
    if holder or write.format_1 is None:
        return holder
    holder = snapshot.get(BY_HELD_INTENT, write.format_1.identity.intent)
    return holder if holder and _had_same_naming_headers(snapshot, holder, write) else None


def find_observed_nameless(snapshot: Snapshot, write: Write, within_s: float) -> Operation | None:
    """Return an identical call that was observed with no names, if it is unsettled or has just succeeded."""
    identical = snapshot.find(BY_FINGERPRINT, write.identity.global_fingerprint)
    if not identical or write.record_only or write.route.key.scope == "global":
        return None
    found = []
    for op in _with_those_left_standing(snapshot, identical):
        is_recent = op.state in UNSETTLED or snapshot.steady_now < op.steady_changed_at + within_s
        is_nameless = op.observed and not (op.workflow or op.step)
        if is_nameless and op.state in LIVE and is_recent and _has_same_key_headers(snapshot, op, write):
            found.append(op)
    return most_likely_repeated(snapshot, found, write)


def find_open_on_target(snapshot: Snapshot, write: Write) -> list[Operation]:
    """Return the operations on the write's target whose outcome a caller may have missed."""
    ops = snapshot.find(BY_OPEN_TARGET, write.identity.target)
    if write.format_1 and (target := write.format_1.identity.target) != write.identity.target:
        ops += [
            op
            for op in snapshot.find(BY_OPEN_TARGET, target)
            if _had_same_naming_headers(snapshot, op, write)
        ]
    return ops


def operation_to_answer_from(snapshot: Snapshot, recorded: list[Operation], write: Write) -> Operation | None:
    """Pick the recorded operation that answers the write, or return None if none still counts.

    Raises `credential_changed` if the write would learn about an operation whose stored request holds other
    credentials.
    """
    counted = []
    for op in recorded:
        # Some upstreams answer a wrong credential with a 400, so a call with another one is sent anew.
        if op.state is State.FAILED and had_other_credentials(snapshot, op, write):
            continue
        # An operation that has lost its key counts only for as long as it may have an effect.
        if (op.key is None and op.state not in LIVE) or has_lapsed(snapshot, op, write.route.key):
            continue
        counted.append(op)
    best = most_likely_repeated(snapshot, counted, write)
    _check_stored_credentials(snapshot, write, best)
    return best


def most_likely_repeated(snapshot: Snapshot, ops: list[Operation], write: Write) -> Operation | None:
    """Choose among a write's identical operations. Those that may have an effect come before all others."""
    if len(ops) < 2:
        return ops[0] if ops else None
    live = [op for op in ops if op.state in LIVE]
    ranked = sorted(live or ops, key=lambda op: _rank(op, write), reverse=True)
    # A header that Onceward does not know may name an account, whose own operation is an earlier one.
    # If today's settings leave headers out, a hash from before them can differ although the calls do not.
    leaves_headers_out = write.route.key.ignore_headers or write.route.key.headers
    candidates = [
        op
        for op in ranked
        if accepts_credentials(op, write.upstream, write.credentials)
        and (leaves_headers_out or _has_same_headers_hash(op, write))
    ]
    # There may be dozens, so a long request is loaded only for the first.
    loads = [(op, PAYLOAD if op is candidates[0] else SHORT_PAYLOAD) for op in candidates]
    snapshot.require([(index, op.request_payload) for op, index in loads])
    return next(
        (op for op, index in loads if _has_same_unknown_headers(snapshot, op, write, index)), ranked[0]
    )


def was_recorded_as_write(write: Write, snapshot: Snapshot) -> bool:
    """Whether the call is the retry of a write. It then stays a write, whatever the upstream hints today.

    The exception is a call that counted as a write only because the hints were missing.
    """
    try:
        op = operation_to_answer_from(snapshot, find_recorded_operations(snapshot, write), write)
        if op is None or op.state is State.NOT_EXECUTED:
            return False
        return not header(stored_request(snapshot, op).headers, UNLISTED_HEADER)
    except (Refusal, UndecryptableRow):
        # The operation exists, but its request has expired or cannot be decrypted.
        return True


def find_standing(snapshot: Snapshot, op: Operation | None) -> Operation | None:
    """Go back from a confirmed repeat through the calls that it repeats, to one that may have an effect.

    A repeat takes over the key of the operation before it, which only this can then find.
    """
    seen = set()  # An id comes back once retention has removed its operation, so the links can form a ring.
    while op and op.id not in seen:
        if op.state in LIVE:
            return op
        seen.add(op.id)
        op = snapshot.get(OPERATION, op.repeats) if op.repeats else None
    return None


def has_lapsed(snapshot: Snapshot, op: Operation, rules: KeyRules) -> bool:
    """Whether the route's `key.window`, `key.interim` or `key.consecutive` lets the same call run again."""
    if op.state in UNSETTLED or op.state is State.NOT_EXECUTED:
        return False
    if is_outside_window(snapshot, op, rules):
        return True
    # A caller who was never told of the success is retrying it, whatever they have done in between.
    if op.caller_unaware and op.state is State.SUCCEEDED:
        return False
    if op.interim and op.state is State.SUCCEEDED:
        return True
    return rules.consecutive and snapshot.one(WORKFLOW, op.workflow_id).last_writes.get(op.upstream) != op.id


def blocks_other_arguments(snapshot: Snapshot, op: Operation, rules: KeyRules) -> bool:
    """Whether the operation still blocks a call for the same action that has other arguments."""
    if op.state is State.UNKNOWN:
        return not is_outside_window(snapshot, op, rules)
    return not has_lapsed(snapshot, op, rules)


def _find_by_identity(snapshot: Snapshot, write: Write, identity: Identity) -> list[Operation]:
    """Return the operations with this key, followed by those that only its fingerprints find."""
    same_key = snapshot.find(BY_KEY, identity.key)
    same_fingerprint = snapshot.find(BY_FINGERPRINT, identity.fingerprint)
    in_any_workflow = snapshot.find(BY_FINGERPRINT, identity.global_fingerprint)
    if not (same_key or same_fingerprint or in_any_workflow):
        return []
    # These were recorded under `scope: global`. Those of other workflows count only while that is set.
    for op in _with_those_left_standing(snapshot, in_any_workflow):
        has_same_names = (op.workflow, op.step) == (write.names.workflow, write.names.step)
        if has_same_names or (op.state in LIVE and write.route.key.scope == "global"):
            same_fingerprint.append(op)
    # The call that a repeat has left standing may be another account's, so its headers are checked too.
    same = [
        op
        for op in _with_those_left_standing(snapshot, same_fingerprint)
        if op.key != identity.key and _has_same_key_headers(snapshot, op, write)
    ]
    return list({op.id: op for op in _with_those_left_standing(snapshot, same_key) + same}.values())


def _with_those_left_standing(snapshot: Snapshot, ops: list[Operation]) -> list[Operation]:
    for op in [each for each in ops if each.repeats]:
        standing = find_standing(snapshot, op)
        if standing and not any(standing is each for each in ops):
            ops.append(standing)
    return ops


def _has_same_key_headers(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    """Whether an operation that was found by its fingerprint agrees with the write on `key.headers`.

    A header that was added to that setting after the operation was recorded is read from the stored request.
    """
    wanted = keys.salt_header_digests(op, write.identity.key_headers or {})
    known = op.key_headers or {}
    # A credential is not stored, so it cannot tell two calls apart here. `accepts_credentials` does that.
    added_since = tuple(
        name
        for name in wanted
        if name not in known and not name.startswith("?") and not is_credential_header(write.upstream, name)
    )
    # If the request has expired it may be the same call, so the write is held unless a later one answers it.
    if added_since and (stored := request_if_kept(snapshot, op)):
        known = known | keys.salt_header_digests(op, keys.digest_headers(stored.headers, added_since))
    return all(known.get(name, digest) == digest for name, digest in wanted.items())


def _had_same_naming_headers(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    """Whether an operation that was found by format 1's hashes had the headers that those hashes leave out.

    If its request has expired, it is taken to have had them, so that its retry is not sent.
    """
    if write.format_1 is None:
        return True
    if op.headers_hash is not None:
        return False  # Today's hashes would have found it.
    stored = request_if_kept(snapshot, op)
    if stored is None:
        return True
    ours = write.request.headers
    has_same_key = header(ours, KEY_HEADER) == header(stored.headers, KEY_HEADER)
    return has_same_naming_headers(ours, stored.headers, write.route) and (
        has_same_key or not write.format_1.key_is_step
    )


def _rank(op: Operation, write: Write) -> tuple[bool, bool, float, int]:
    """Prefer an operation with the write's credentials, then one with its key, then the latest."""
    is_own = accepts_credentials(op, write.upstream, write.credentials)
    return is_own, op.key == write.identity.key, op.created_at, op.position


def predates_key_headers(op: Operation, write: Write) -> bool:
    """Whether the route's `key.headers` has gained a name since the operation was recorded."""
    return any(name not in (op.key_headers or ()) for name in write.route.key.headers)


def hash_shows_same_headers(op: Operation, write: Write) -> bool:
    """Compare without the stored request. The hash proves nothing about a header that has joined the key."""
    return _has_same_headers_hash(op, write) and not predates_key_headers(op, write)


def _has_same_headers_hash(op: Operation, write: Write) -> bool:
    return op.headers_hash in (None, write.headers_hash)  # Format 1 compared no headers.


def _has_same_unknown_headers(snapshot: Snapshot, op: Operation, write: Write, index: Index[Payload]) -> bool:
    """Compare the stored request, since the hash follows the settings of its day.

    The hash stands in for a request that has expired, is too long for `index`, cannot be decrypted or is of
    format 1.
    """
    with suppress(UndecryptableRow):
        if op.headers_hash is not None and (payload := snapshot.get(index, op.request_payload)):
            stored = Request.unpack(payload.data)
            return not differing_headers(write.request.headers, stored.headers, write.route, Role.OTHER)
    return hash_shows_same_headers(op, write)


def is_outside_window(snapshot: Snapshot, op: Operation, rules: KeyRules) -> bool:
    return rules.window is not None and snapshot.steady_now >= op.steady_changed_at + rules.window


def _check_stored_credentials(snapshot: Snapshot, write: Write, known: Operation | None) -> None:
    """Raise `credential_changed` if the answer could come from a format 1 operation of other credentials.

    That is `known` for a retry. It may also be an operation with the same intent or target, because the
    refusal `arguments_changed` quotes its response.
    """
    if known and checks_credentials(known, write.upstream):
        ops = [known]
    else:
        holder = find_intent_holder(snapshot, write)
        ops = [holder] if holder else []
        if write.may_be_reworded:
            ops += [op for op in find_open_on_target(snapshot, write) if op.state is State.SUCCEEDED]
    for op in ops:
        if not op.secrets_withheld and (op is known or blocks_other_arguments(snapshot, op, write.route.key)):
            credentials = credentials_in(write.upstream, write.call.request)
            if stores_other_credentials(snapshot, op, write.upstream, credentials):
                raise wording.credential_changed(op)
