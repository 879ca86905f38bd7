"""Checks that a caller has the credentials of the operation that is to answer it.

Format 1 stored most secrets with the request, as a plan's steps still do. Every use of `stored_credentials`,
and every branch on `not op.secrets_withheld`, is for those operations.
"""

import hmac

from onceward.model.messages import Headers, without_parameters_of
from onceward.model.records import Operation
from onceward.model.secret_names import Secret, secret_named
from onceward.model.snapshot import (
    PAYLOAD,
    Snapshot,
)
from onceward.model.states import LIVE, State
from onceward.policy.schema import Policy, Upstream
from onceward.rules.arguments.query_secrets import QueryParameter, parameters_of
from onceward.rules.identity import keys, stored_credentials
from onceward.rules.identity.credentials import (
    api_callers_credentials,
    credentials_in,
    identifying_credentials,
    is_credential_header,
    query_credentials,
)
from onceward.rules.identity.writes import Write
from onceward.rules.payloads import stored_request


def accepts_credentials(op: Operation, upstream: Upstream, credentials: Headers) -> bool:
    """Whether the operation may answer a caller who has these credentials, judging by its stored hash.

    An operation that has had, or may yet have, an effect answers only the credentials that made it.
    """
    return not checks_credentials(op, upstream) or _credential_hash_matches(op, upstream, credentials)


def ambiguous_secrets_differ(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    """Under `credentials_rotate`, whether the write has another `?token`, `?key` or `?signature`.

    Beside another credential, such a parameter may name a record or a voucher. A new value may then mean
    another call, so it does not count as a rotated credential.
    """
    upstream = write.upstream
    if not upstream.credentials_rotate:
        return False
    given = _ambiguous_secrets(upstream, write.call.request.query)
    tokens = {f"?{each.name}" for each in given if _may_name_a_record(each)}
    others = [pair for pair in write.credentials if pair[0] not in tokens]
    has_others = identifying_credentials(upstream, others) or _policy_supplies_credential(upstream)
    if not has_others or snapshot.get(PAYLOAD, op.request_payload) is None:
        return False
    stored = _ambiguous_secrets(upstream, stored_request(snapshot, op).query)
    return len(stored) != len(given) or not all(
        any(old.name == new.name and old.matches_value(new.value) for old in stored) for new in given
    )


def may_see_operation(op: Operation, policy: Policy, headers: Headers) -> bool:
    """Whether a caller who sends these headers to the caller API may look at the operation."""
    if not op.needs_callers_credentials:
        return True
    upstream = policy.upstreams.get(op.upstream)
    if upstream is None:
        return False
    given = api_callers_credentials(upstream, headers)
    # A session in the call's query is not part of the stored hash. But `verify` needs it and takes it as a
    # header, so the headers are also tried without it.
    without_sessions = [
        pair for pair in given if secret_named(pair[0]) not in (Secret.SESSION, Secret.ARGUMENT)
    ]
    return accepts_credentials(op, upstream, given) or accepts_credentials(op, upstream, without_sessions)


def checks_credentials(op: Operation, upstream: Upstream) -> bool:
    """Whether the operation answers only the credentials that made it."""
    return not upstream.credentials_rotate and (op.state in LIVE or op.state is State.UNDONE)


def _credential_hash_matches(op: Operation, upstream: Upstream, credentials: Headers) -> bool:
    if not (credentials or op.needs_callers_credentials):
        return True
    identifying = identifying_credentials(upstream, credentials)
    # The second hash is for an operation that had no secrets, when none of today's identifies a caller.
    hashes = [keys.required_credential_hash(op, identifying), keys.credential_hash(op, identifying)]
    if not op.secrets_withheld:
        hashes += stored_credentials.format_1_hashes(op, upstream, credentials)
    return any(hmac.compare_digest(op.credentials_hash or "", each or "") for each in hashes)


def had_other_credentials(snapshot: Snapshot, op: Operation, write: Write) -> bool:
    """Whether a failed operation was made with other credentials than the write has."""
    upstream = write.upstream
    if upstream.speaks_mcp and not op.secrets_withheld:
        # Format 1 recorded a tool's error as `failed` although the tool may have acted, so it still counts.
        return False
    if upstream.credentials_rotate:
        return ambiguous_secrets_differ(snapshot, op, write)
    if not _credential_hash_matches(op, upstream, write.credentials):
        return True
    return stored_credentials.has_other_credentials(
        snapshot, op, upstream, credentials_in(upstream, write.call.request)
    )


def _policy_supplies_credential(upstream: Upstream) -> bool:
    """Whether the upstream's `headers`, or the query of its `url`, hold a credential."""
    in_headers = any(is_credential_header(upstream, name) for name in upstream.headers)
    return in_headers or bool(query_credentials(upstream.query))


def _ambiguous_secrets(upstream: Upstream, query: str) -> list[QueryParameter]:
    """Return the parameters that are left out of the key as credentials, but could be arguments."""
    sent = parameters_of(without_parameters_of(upstream.query, query))
    return [each for each in sent if _may_name_a_record(each) or each.may_be_a_signing_term]


def _may_name_a_record(parameter: QueryParameter) -> bool:
    is_bare = parameter.secret is Secret.CREDENTIAL and parameter.name.lower() in ("key", "token")
    return is_bare or parameter.may_be_a_signature


def stores_other_credentials(
    snapshot: Snapshot, op: Operation, upstream: Upstream, credentials: Headers
) -> bool:
    """Whether the operation's stored request holds other credentials than these.

    This completes `accepts_credentials` for format 1, whose hash covers only some of the credentials.
    """
    return checks_credentials(op, upstream) and stored_credentials.has_other_credentials(
        snapshot, op, upstream, credentials
    )
