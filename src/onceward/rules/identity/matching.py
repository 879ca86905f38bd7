"""Finding the recorded operation, if there is one, of which a write is a retry."""

import hmac

from onceward.model.messages import Headers, header, without_parameters_of
from onceward.model.records import Operation
from onceward.model.refusals import Refusal
from onceward.model.secret_names import Secret, secret_named
from onceward.model.snapshot import (
    BY_FINGERPRINT,
    BY_HELD_INTENT,
    BY_KEY,
    BY_OPEN_TARGET,
    PAYLOAD,
    WORKFLOW,
    Snapshot,
    UndecryptableRow,
)
from onceward.model.states import LIVE, UNSETTLED, State
from onceward.policy.schema import KeyRules, Policy, Upstream
from onceward.rules import wording
from onceward.rules.arguments.query_secrets import QueryParameter, parameters_of
from onceward.rules.identity import keys, stored_credentials
from onceward.rules.identity.calls import Write
from onceward.rules.identity.credentials import (
    api_callers_credentials,
    credentials_in,
    identifying_credentials,
    is_credential_header,
    query_credentials,
)
from onceward.rules.identity.keys import Identity
from onceward.rules.payloads import stored_request
from onceward.wire.mcp import UNLISTED_HEADER


def find_recorded_operations(snapshot: Snapshot, write: Write) -> list[Operation]:
    """The operations with the write's key, or that are the identical call under earlier `key` settings."""
    recorded = _recorded_under(snapshot, write, write.identity)
    whole = write.identity_with_secrets
    if whole and (found := stored_credentials.find_recorded_with_secrets(snapshot, write, whole)) is not None:
        recorded = list(
            {op.id: op for op in recorded + found + _recorded_under(snapshot, write, whole)}.values()
        )
    return recorded


def _recorded_under(snapshot: Snapshot, write: Write, identity: Identity) -> list[Operation]:
    twins = snapshot.find(BY_FINGERPRINT, identity.fingerprint)
    for op in snapshot.find(BY_FINGERPRINT, identity.global_fingerprint):
        is_own = (op.workflow, op.step) == (write.names.workflow, write.names.step)
        if is_own or (op.state in LIVE and write.route.key.scope == "global"):
            twins.append(op)
    same = [op for op in twins if op.key != identity.key and _has_same_key_headers(snapshot, op, write)]
    return snapshot.find(BY_KEY, identity.key) + same


def operation_to_answer_from(snapshot: Snapshot, recorded: list[Operation], write: Write) -> Operation | None:
    """Of those that still count, the one to answer from: one that may have had an effect, if any did.

    Raises `credential_changed` where the write would be told of an operation that stores other credentials.
    """
    best = None
    for op in recorded:
        if op.state is State.FAILED and _was_anothers(snapshot, op, write):
            continue  # Some upstreams answer a wrong key with a 400.
        if not has_lapsed(snapshot, op, write.route.key) and not (
            best and _rank(best, write) >= _rank(op, write)
        ):
            best = op
    _check_stored_credentials(snapshot, write, best)
    return best


def has_lapsed(snapshot: Snapshot, op: Operation, rules: KeyRules) -> bool:
    """Whether `window`, `interim` or `consecutive` lets the same call run anew."""
    if op.state in UNSETTLED or op.state is State.NOT_EXECUTED:
        return False
    if _is_outside_window(snapshot, op, rules):
        return True
    # A caller that never heard of a success is retrying it, whatever it has done in between.
    if op.caller_unaware and op.state is State.SUCCEEDED:
        return False
    if op.interim and op.state is State.SUCCEEDED:
        return True
    return rules.consecutive and snapshot.one(WORKFLOW, op.workflow_id).last_writes.get(op.upstream) != op.id


def blocks_other_arguments(snapshot: Snapshot, op: Operation, rules: KeyRules) -> bool:
    """Whether an operation still stands in the way of calls with other arguments."""
    if op.state is State.UNKNOWN:
        return not _is_outside_window(snapshot, op, rules)
    return not has_lapsed(snapshot, op, rules)


def accepts_credentials(op: Operation, upstream: Upstream, credentials: Headers) -> bool:
    """An operation that may have had, or may yet have, an effect answers only the credential that made it."""
    return not _is_guarded(op, upstream) or _has_hash_of(op, upstream, credentials)


def ambiguous_secrets_differ(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    """Beside another credential, `?token`, `?key` or `?signature` may name a record, and does not rotate."""
    upstream = write.upstream
    if not upstream.credentials_rotate:
        return False
    given = _uncertain_credentials(upstream, write.call.request.query)
    tokens = {f"?{each.name}" for each in given if _may_name_a_record(each)}
    others = [pair for pair in write.credentials if pair[0] not in tokens]
    has_others = identifying_credentials(upstream, others) or _holds_a_credential(upstream)
    if not has_others or snapshot.get(PAYLOAD, op.request_payload) is None:
        return False
    stored = _uncertain_credentials(upstream, stored_request(snapshot, op).query)
    return len(stored) != len(given) or not all(
        any(old.name == new.name and old.matches_value(new.value) for old in stored) for new in given
    )


def stores_other_credentials(
    snapshot: Snapshot, op: Operation, upstream: Upstream, credentials: Headers
) -> bool:
    """The check that `answers_to` cannot make, for an operation whose request holds its secrets."""
    return _is_guarded(op, upstream) and stored_credentials.has_other_credentials(
        snapshot, op, upstream, credentials
    )


def may_see_operation(op: Operation, policy: Policy, headers: Headers) -> bool:
    """Whether a caller who sends these headers may look at the operation."""
    if not op.needs_callers_credentials:
        return True
    upstream = policy.upstreams.get(op.upstream)
    if upstream is None:
        return False
    given = api_callers_credentials(upstream, headers)
    # A session that was in the call's query is no part of its credential, and `verify` takes it as a header.
    less_sessions = [pair for pair in given if secret_named(pair[0]) not in (Secret.SESSION, Secret.ARGUMENT)]
    return accepts_credentials(op, upstream, given) or accepts_credentials(op, upstream, less_sessions)


def _holds_a_credential(upstream: Upstream) -> bool:
    in_headers = any(is_credential_header(upstream, name) for name in upstream.headers)
    return in_headers or bool(query_credentials(upstream.query))


def _uncertain_credentials(upstream: Upstream, query: str) -> list[QueryParameter]:
    """The parameters that are left out of the key as credentials, though they could be arguments."""
    sent = parameters_of(without_parameters_of(upstream.query, query))
    return [each for each in sent if _may_name_a_record(each) or each.may_be_a_signing_term]


def _may_name_a_record(parameter: QueryParameter) -> bool:
    is_bare = parameter.secret is Secret.CREDENTIAL and parameter.name.lower() in ("key", "token")
    return is_bare or parameter.may_be_a_signature


def _is_guarded(op: Operation, upstream: Upstream) -> bool:
    return not upstream.credentials_rotate and (op.state in LIVE or op.state is State.UNDONE)


def _has_hash_of(op: Operation, upstream: Upstream, credentials: Headers) -> bool:
    if not (credentials or op.needs_callers_credentials):
        return True
    identifying = identifying_credentials(upstream, credentials)
    hashes = [keys.required_credential_hash(op, identifying), keys.credential_hash(op, identifying)]
    if not op.secrets_withheld:
        hashes += stored_credentials.format_1_hashes(op, upstream, credentials)
    return any(hmac.compare_digest(op.credentials_hash or "", each or "") for each in hashes)


def _was_anothers(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    upstream = write.upstream
    if upstream.speaks_mcp and not op.secrets_withheld:
        return False  # The first release recorded a tool's error as `failed`, though the tool may have acted.
    if upstream.credentials_rotate:
        return ambiguous_secrets_differ(snapshot, op, write)
    return not _has_hash_of(op, upstream, write.credentials) or stored_credentials.has_other_credentials(
        snapshot, op, upstream, credentials_in(upstream, write.call.request)
    )


def _check_stored_credentials(snapshot: Snapshot, write: Write, known: Operation | None) -> None:
    """A refusal for other arguments quotes the response too, so its operation is checked as a retry's is."""
    identity = write.identity
    if known and _is_guarded(known, write.upstream):
        ops = [known]
    else:
        ops = snapshot.find(BY_HELD_INTENT, identity.intent)
        if identity.has_no_step_or_intent and not write.record_only:
            ops += [
                op for op in snapshot.find(BY_OPEN_TARGET, identity.target) if op.state is State.SUCCEEDED
            ]
    for op in ops:
        if not op.secrets_withheld and (op is known or blocks_other_arguments(snapshot, op, write.route.key)):
            credentials = credentials_in(write.upstream, write.call.request)
            if stores_other_credentials(snapshot, op, write.upstream, credentials):
                raise wording.credential_changed(op)


def _rank(op: Operation, write: Write) -> tuple[bool, bool, int]:
    return op.state in LIVE, op.key == write.identity.key, op.position


def _is_outside_window(snapshot: Snapshot, op: Operation, rules: KeyRules) -> bool:
    return rules.window is not None and snapshot.steady_now >= op.steady_changed_at + rules.window


def _has_same_key_headers(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    wanted = keys.salt_header_digests(op, write.identity.key_headers or {})
    known = op.key_headers or {}
    # A credential is not stored, so it cannot tell two calls apart here; `answers_to` does that.
    unrecorded = tuple(
        name
        for name in wanted
        if name not in known and not name.startswith("?") and not is_credential_header(write.upstream, name)
    )
    if unrecorded:
        known = known | keys.salt_header_digests(
            op, keys.digest_headers(stored_request(snapshot, op).headers, unrecorded)
        )
    return all(known.get(name, digest) == digest for name, digest in wanted.items())


def was_recorded_as_write(write: Write, snapshot: Snapshot) -> bool:
    """Whether the call is the retry of a write. It stays one, whatever the upstream now hints about it."""
    try:
        op = operation_to_answer_from(snapshot, find_recorded_operations(snapshot, write), write)
        if op is None or op.state is State.NOT_EXECUTED:
            return False
        return not header(stored_request(snapshot, op).headers, UNLISTED_HEADER)
    except (
        Refusal,
        UndecryptableRow,
    ):  # The operation is there, but its request has expired or does not decrypt.
        return True
