"""Matches retries with operations whose stored request holds its secrets.

This whole file exists so that the operations in a ledger of format 1 still match. That format differs from
today's in two ways. Its keys cover the whole query and body, including credentials, signatures and CSRF
tokens. And its `credentials_hash` covers only the upstream's `credential_headers`, since every other secret
was stored. A plan's steps also keep their secrets, so the same code handles them. In both cases
`secrets_withheld` is false.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from onceward.model.messages import Headers
from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import (
    BY_FINGERPRINT,
    BY_HELD_INTENT,
    BY_KEY,
    BY_WORKFLOW,
    OPERATION,
    PAYLOAD,
    WORKFLOW,
    Snapshot,
)
from onceward.policy.schema import Upstream
from onceward.rules.identity import keys
from onceward.rules.identity.credentials import credentials_in, identifying_credentials
from onceward.rules.identity.keys import Identity
from onceward.rules.identity.writes import Write
from onceward.rules.payloads import request_if_kept, stored_arguments

T = TypeVar("T")

_MAX_CACHED = 4096
_cache: dict[tuple[object, ...], Any] = {}
"""The results of scanning workflows for operations of format 1. No new ones are made, so these stay true."""


def find_recorded_with_secrets(
    snapshot: Snapshot, write: Write, with_secrets: Identity
) -> list[Operation] | None:
    """Return the operations that differ from the write only in secrets, which today's keys leave out.

    A retry with a fresh signature has another key in format 1. So candidates are found by their intent or
    their workflow, and their stored arguments are compared by today's rules. Returns None if there can be no
    such operation, because the write's workflow is new and its scope is not global.
    """
    workflow = snapshot.get(WORKFLOW, write.identity.workflow_id)
    if workflow is None and write.route.key.scope != "global":
        return None
    snapshot.require(
        [
            (BY_KEY, with_secrets.key),
            (BY_HELD_INTENT, with_secrets.intent),
            (BY_FINGERPRINT, with_secrets.fingerprint),
            (BY_FINGERPRINT, with_secrets.global_fingerprint),
        ]
    )
    digest = write.call.arguments.canonical(write.route.key.ignore, write.route.key.normalize)
    found = [
        op
        for op in snapshot.find(BY_HELD_INTENT, with_secrets.intent)
        if not op.secrets_withheld
        and (
            op.arguments_hash == with_secrets.arguments_hash
            or _arguments_digest(snapshot, op, write) == digest
        )
    ]
    if workflow and with_secrets.has_no_step_or_intent:
        ids = _stepless_ids_by_arguments(snapshot, workflow, write, with_secrets.target).get(digest, [])
        snapshot.require([(OPERATION, each) for each in ids])
        # One with no fingerprint has been replaced by a later operation of the same call.
        found += [op for each in ids if (op := snapshot.get(OPERATION, each)) and op.fingerprint]
    return found


def format_1_hashes(op: Operation, upstream: Upstream, credentials: Headers) -> list[str | None]:
    """Return each `credentials_hash` that format 1 could have stored for a caller with these credentials.

    The first try may have come before any cookie was set. So the hash without cookies is included, unless the
    cookies identify the caller.
    """
    listed = [pair for pair in credentials if pair[0] in upstream.credential_headers]
    without_cookies = [pair for pair in listed if pair[0] != "cookie"]
    candidates = (
        [listed, without_cookies]
        if identifying_credentials(upstream, without_cookies) == identifying_credentials(upstream, listed)
        else [listed]
    )
    return [keys.credential_hash(op, each) for each in candidates]


def has_other_credentials(
    snapshot: Snapshot, op: Operation, upstream: Upstream, credentials: Headers
) -> bool:
    """Whether the secrets in the stored request identify another caller than `credentials` do.

    Headers that format 1 did not store are taken to be equal here, since `format_1_hashes` covers them.
    """
    stored = None if op.secrets_withheld else request_if_kept(snapshot, op)
    if stored is None:
        return False
    own = credentials_in(upstream, stored)
    own += [pair for pair in credentials if pair[0] in upstream.credential_headers.difference(dict(own))]
    return identifying_credentials(upstream, own) != identifying_credentials(upstream, credentials)


def _stepless_ids_by_arguments(
    snapshot: Snapshot, workflow: Workflow, write: Write, target: str
) -> dict[bytes, list[str]]:
    """Return the ids of the workflow's format 1 operations on this target, by their arguments' digest.

    If a call has no step and a new signature, no index leads to its earlier try. So the whole workflow is
    read, and the result is cached.
    """

    def by_target() -> dict[str, list[str]]:
        ids: dict[str, list[str]] = {}
        for op in snapshot.find(BY_WORKFLOW, workflow.id):
            if op.step is None and not op.secrets_withheld:
                ids.setdefault(op.target, []).append(op.id)
        return ids

    def by_arguments() -> dict[bytes, list[str]]:
        snapshot.require([(OPERATION, each) for each in on_target])
        ops = [snapshot.one(OPERATION, each) for each in on_target]
        snapshot.require([(PAYLOAD, op.request_payload) for op in ops])
        ids: dict[bytes, list[str]] = {}
        for op in ops:
            ids.setdefault(_arguments_digest(snapshot, op, write), []).append(op.id)
        return ids

    cache_key, rules = (workflow.id, workflow.created_at), write.route.key
    on_target = _cached(cache_key, by_target).get(target, [])
    if not on_target:
        return {}
    return _cached((*cache_key, target, rules.ignore, *rules.normalize.items()), by_arguments)


def _cached(cache_key: tuple[object, ...], read: Callable[[], T]) -> T:
    found: T | None = _cache.get(cache_key)
    if found is None:
        if len(_cache) >= _MAX_CACHED:
            _cache.clear()
        found = _cache[cache_key] = read()
    return found


def _arguments_digest(snapshot: Snapshot, op: Operation, write: Write) -> bytes:
    """Return the digest of the operation's stored arguments, under the write's `key` settings.

    It is empty if the request has expired, or is over limits that have since been lowered.
    """
    arguments, rules = stored_arguments(snapshot, op, write.call.limits), write.route.key
    return arguments.canonical(rules.ignore, rules.normalize) if arguments else b""
