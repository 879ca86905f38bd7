"""Operations whose stored request holds its secrets: those of the first release, and the steps of plans.

Their keys cover the whole query, and their `credential` covers only the upstream's `credential_headers`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from onceward.model.messages import Headers, Request
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Refusal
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
from onceward.rules.arguments import read_arguments
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Write
from onceward.rules.identity.credentials import credentials_in, identifying_credentials
from onceward.rules.identity.keys import Identity

T = TypeVar("T")

_MOST_REMEMBERED = 4096
_remembered: dict[tuple[object, ...], Any] = {}
"""What a reading of the first release's operations gave. No more of those are made, so it stays true."""


def format_1_hashes(op: Operation, upstream: Upstream, credentials: Headers) -> list[str | None]:
    """The operation's `credential` if these made it, with their cookies or before any was set."""
    listed = [pair for pair in credentials if pair[0] in upstream.credential_headers]
    bare = [pair for pair in listed if pair[0] != "cookie"]
    readings = (
        [listed, bare]
        if identifying_credentials(upstream, bare) == identifying_credentials(upstream, listed)
        else [listed]
    )
    return [keys.credential_hash(op, each) for each in readings]


def has_other_credentials(
    snapshot: Snapshot, op: Operation, upstream: Upstream, credentials: Headers
) -> bool:
    """Whether its stored request shows another caller. `hashes_of` answers for what is not stored."""
    stored = None if op.secrets_withheld else _request_of(snapshot, op)
    if stored is None:
        return False
    own = credentials_in(upstream, stored)
    own += [pair for pair in credentials if pair[0] in upstream.credential_headers.difference(dict(own))]
    return identifying_credentials(upstream, own) != identifying_credentials(upstream, credentials)


def find_recorded_with_secrets(snapshot: Snapshot, write: Write, whole: Identity) -> list[Operation] | None:
    """Those that are this call but for what keys now leave out. None where there can be no such operation."""
    workflow = snapshot.get(WORKFLOW, write.identity.workflow_id)
    if workflow is None and write.route.key.scope != "global":
        return None
    snapshot.require(
        [
            (BY_KEY, whole.key),
            (BY_HELD_INTENT, whole.intent),
            (BY_FINGERPRINT, whole.fingerprint),
            (BY_FINGERPRINT, whole.global_fingerprint),
        ]
    )
    ours = write.call.arguments.canonical(write.route.key.ignore, write.route.key.normalize)
    found = [
        op
        for op in snapshot.find(BY_HELD_INTENT, whole.intent)
        if not op.secrets_withheld
        and (op.arguments_hash == whole.arguments_hash or _arguments_of(snapshot, op, write) == ours)
    ]
    if workflow and whole.has_no_step_or_intent:
        ids = _by_arguments(snapshot, workflow, write, whole.target).get(ours, [])
        snapshot.require([(OPERATION, each) for each in ids])
        found += [op for each in ids if (op := snapshot.get(OPERATION, each)) and op.fingerprint]
    return found


def _by_arguments(
    snapshot: Snapshot, workflow: Workflow, write: Write, target: str
) -> dict[bytes, list[str]]:
    """With a new signature and no step, no index leads to the earlier call. So its workflow is read, once."""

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
            ids.setdefault(_arguments_of(snapshot, op, write), []).append(op.id)
        return ids

    name, rules = (workflow.id, workflow.created_at), write.route.key
    on_target = _once(name, by_target).get(target, [])
    return _once((*name, target, rules.ignore, *rules.normalize.items()), by_arguments) if on_target else {}


def _once(name: tuple[object, ...], read: Callable[[], T]) -> T:
    found: T | None = _remembered.get(name)
    if found is None:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        found = _remembered[name] = read()
    return found


def _arguments_of(snapshot: Snapshot, op: Operation, write: Write) -> bytes:
    """Empty if its request has expired, or is past limits that have been lowered."""
    stored, rules = _request_of(snapshot, op), write.route.key
    try:
        return (
            read_arguments(stored, write.call.limits).canonical(rules.ignore, rules.normalize)
            if stored
            else b""
        )
    except Refusal:
        return b""


def _request_of(snapshot: Snapshot, op: Operation) -> Request | None:
    payload = snapshot.get(PAYLOAD, op.request_payload)
    return Request.unpack(payload.data) if payload else None
