"""Operations and workflows as callers, operators and expressions see them."""

from datetime import UTC, datetime
from typing import Any

import orjson
from msgspec import structs

from onceward.model import secret_texts
from onceward.model.messages import Response, header
from onceward.model.records import Event, Operation, Workflow
from onceward.model.secret_texts import hide_in_reason, hide_in_text
from onceward.model.snapshot import OPERATION, PAYLOAD, Snapshot, for_each
from onceward.policy.schema import Limits
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.arguments import read_json
from onceward.rules.arguments.values import printable
from onceward.rules.display import redaction
from onceward.rules.identity import credentials
from onceward.rules.identity.calls import Write
from onceward.rules.payloads import (
    request_if_kept,
    response_in_payload,
    stored_arguments,
    stored_request,
    stored_response,
)
from onceward.wire import codings

LISTED_REQUEST_BYTES = 64 * 1024
QUOTED_RESPONSE_BYTES = 4096
READ_BYTES = 2**20
SEARCHED_BYTES = 4 * QUOTED_RESPONSE_BYTES
"""More than is quoted, so that a secret is found even where the quotation ends within it."""


def operation_summary(op: Operation, args: object) -> dict[str, Any]:
    return {
        "id": op.id,
        "caller": op.caller or None,
        "workflow": op.workflow,
        "step": op.step,
        "upstream": op.upstream,
        "route": op.route,
        "method": op.method,
        "path": op.path,
        "state": op.state.value,
        "effect": op.state.effect.value,
        "reason": hide_in_text(op.reason),
        "attempts": op.attempts,
        "needs_review": op.needs_review,
        "undoes": op.undoes,
        "confirms": op.confirms,
        "args": args,
        "response": op.response_status and {"status": op.response_status, "sha256": op.response_sha256},
        "created_at": iso_timestamp(op.created_at),
        "changed_at": iso_timestamp(op.changed_at),
    }


def workflow_view(workflow: Workflow) -> dict[str, Any]:
    return {
        "id": workflow.name,
        "caller": workflow.caller or None,
        "state": workflow.state.value,
        "reason": hide_in_text(workflow.reason),
        "needs_review": workflow.needs_review,
        "awaiting_approval": workflow.approval == "requested",
        "paused": workflow.paused,
        "parent": workflow.parent,
        "deadline": workflow.deadline_at and iso_timestamp(workflow.deadline_at),
        "on_deadline": workflow.on_deadline,
        "created_at": iso_timestamp(workflow.created_at),
        "changed_at": iso_timestamp(workflow.changed_at),
    }


def operation_view(snapshot: Snapshot, op: Operation, policy: ActivePolicy) -> dict[str, Any]:
    args = _shown_arguments(snapshot, op, policy.limits)
    fields = _hidden_fields(snapshot, policy, op)
    # A caller's own arguments are hidden by name alone: else it could hide an amount from its approver.
    view = policy.with_shown_names(
        operation_summary(op, redaction.hide_fields(args, fields, [], is_callers=True))
    )
    view["reason"] = _shown_reason(snapshot, op, policy, op.reason)
    if op.is_follow_up and (fields or redaction.passes_on_secrets(snapshot, _with_origin(snapshot, op)[-1])):
        copies = _copies(snapshot, policy, op, fields)
        view |= {"args": copies.hide(view["args"]), "path": copies.hide_in(op.path)}
    return view | {"path": hide_in_text(view["path"])} if op.is_follow_up else view


def redacted_events(
    snapshot: Snapshot, op: Operation, policy: ActivePolicy, events: list[Event]
) -> list[Event]:
    reasons = {each.detail["reason"] for each in events if "reason" in each.detail}
    shown = {reason: _shown_reason(snapshot, op, policy, reason) for reason in reasons}
    return [
        structs.replace(each, detail=each.detail | {"reason": shown[each.detail["reason"]]})
        if "reason" in each.detail
        else each
        for each in events
    ]


def account_view(snapshot: Snapshot, op: Operation, policy: ActivePolicy) -> object:
    """The `key.headers` that it was made with, which say whose account it is for. None is a credential."""
    if not op.key_headers or snapshot.get(PAYLOAD, op.request_payload) is None:
        return {}
    headers = stored_request(snapshot, op).headers
    given = {name: value for name in op.key_headers if (value := header(headers, name))}
    return redaction.hide_fields(given, _hidden_fields(snapshot, policy, op), [])


def accepted_write_view(op: Operation, write: Write) -> dict[str, Any]:
    """A delayed write, for the caller who has just made it."""
    return operation_summary(
        op, redaction.hide_fields(write.call.arguments.shown(), write.route.redact, [], is_callers=True)
    )


def operation_list(snapshot: Snapshot, ops: list[Operation], policy: ActivePolicy) -> list[dict[str, Any]]:
    """Without the arguments of large requests, so that a page has a bounded size."""
    shown = {op.id: op for op in ops if op.request_bytes <= LISTED_REQUEST_BYTES or op.is_follow_up}
    snapshot.require(
        [(PAYLOAD, name) for op in shown.values() for name in (op.request_payload, op.definition) if name]
        + [(OPERATION, op.original_id) for op in ops if op.original_id]
    )
    renamed = policy.with_shown_names
    return for_each(
        ops,
        lambda op: (
            operation_view(snapshot, op, policy) if op.id in shown else renamed(operation_summary(op, None))
        ),
    )


def event_view(event: Event) -> dict[str, Any]:
    return {
        "at": iso_timestamp(event.at),
        "actor": event.actor,
        "type": event.type,
        "state": event.state,
    } | hide_in_reason(event.detail)


def iso_timestamp(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def quoted_response(snapshot: Snapshot, op: Operation, policy: ActivePolicy) -> dict[str, object] | None:
    """What the upstream said, short enough for a refusal or a page to carry."""
    if op.response_status is None:
        return None
    response = stored_response(snapshot, op)
    content = _content(response)
    if content:
        content = _without_echoes(snapshot, op, _shown_content(snapshot, op, policy, content))
    return {
        "status": op.response_status,
        "body": None if content is None else _excerpt(content, policy.limits),
    }


def _shown_content(snapshot: Snapshot, op: Operation, policy: ActivePolicy, content: bytes) -> bytes:
    fields, tree = _hidden_fields(snapshot, policy, op), _json(content, policy.limits)
    if tree is None and fields:
        # What is not JSON has no fields by which to tell those under `redact` from the rest.
        return orjson.dumps(secret_texts.HIDDEN)
    copies = _copies(snapshot, policy, op, fields)
    if tree is None:
        return hide_in_text(copies.hide_in(content[:SEARCHED_BYTES].decode(errors="replace"))).encode()
    upstream = policy.upstreams.get(op.upstream)
    texts = redaction.TOOL_TEXTS if fields and (upstream is None or upstream.speaks_mcp) else ()
    shown = copies.hide(redaction.hide_fields(tree, fields.union(texts), []), room=SEARCHED_BYTES)
    return content if shown == tree else orjson.dumps(shown)


def _without_echoes(snapshot: Snapshot, op: Operation, content: bytes) -> bytes:
    """An error may repeat a credential, of which the ledger has only a mark."""
    may_have_marks = (
        op.needs_callers_credentials or op.is_follow_up
    ) and op.request_bytes <= LISTED_REQUEST_BYTES
    request = request_if_kept(snapshot, op) if may_have_marks else None
    if request:
        echoes = credentials.echoed_secrets(content[:SEARCHED_BYTES].decode(errors="replace"), request)
        for echo in sorted(echoes, key=len, reverse=True):
            content = content.replace(echo.encode(), secret_texts.HIDDEN.encode())
    return content


def _shown_reason(snapshot: Snapshot, op: Operation, policy: ActivePolicy, reason: str) -> str:
    """The error of an expression may quote a value."""
    before, failed, error = reason.partition("` failed: ")
    if failed:
        error = _copies(snapshot, policy, op, _hidden_fields(snapshot, policy, op)).hide_in(error)
    return hide_in_text(before + failed + error)


def _hidden_fields(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> set[str]:
    return {
        field
        for each in _with_origin(snapshot, op)
        for field in redaction.redacted_fields(snapshot, policy, each)
    }


def _copies(
    snapshot: Snapshot, policy: ActivePolicy, op: Operation, fields: set[str]
) -> redaction.ValueHider:
    values: list[object] = []
    sources = _with_origin(snapshot, op)
    # Otherwise a large request is left unread, as it is in a list.
    needs_all = bool(fields) or (op.is_follow_up and redaction.passes_on_secrets(snapshot, sources[-1]))
    for each in sources:
        request = (
            request_if_kept(snapshot, each)
            if needs_all or each.request_bytes <= LISTED_REQUEST_BYTES
            else None
        )
        if request:
            redaction.hide_fields(_shown_arguments(snapshot, each, policy.limits), fields, values)
        if upstream := policy.upstreams.get(each.upstream):
            values += credentials.known_secret_values(upstream, request)
        for payload in (each.response_payload, each.before_payload):
            redaction.hide_fields(
                _json(_content(response_in_payload(snapshot, payload)), policy.limits), fields, values
            )
    return redaction.ValueHider(
        values, are_all=not (needs_all and any(each.expired_payloads for each in sources))
    )


def _with_origin(snapshot: Snapshot, op: Operation) -> list[Operation]:
    """An undo or a confirm is made of what its origin was asked and answered."""
    origin = snapshot.get(OPERATION, op.original_id) if op.original_id else None
    return [op, origin] if origin else [op]


def _shown_arguments(snapshot: Snapshot, op: Operation, limits: Limits) -> object:
    arguments = stored_arguments(snapshot, op, limits)
    return arguments.shown() if arguments else None


def _content(response: Response | None) -> bytes | None:
    if response is None:
        return None
    try:
        return codings.decode(response.body, header(response.headers, "content-encoding"), READ_BYTES)
    except ValueError:
        return None


def _json(content: bytes | None, limits: Limits) -> object:
    try:
        return printable(read_json(content or b"", limits))
    except ValueError:
        return None


def _excerpt(content: bytes, limits: Limits) -> object:
    if len(content) > QUOTED_RESPONSE_BYTES:
        return content[:QUOTED_RESPONSE_BYTES].decode(errors="replace") + "…"
    try:
        orjson.loads(content)
        read_json(content, limits)  # Whoever reads the quotation may not cope with any depth.
    except ValueError:
        return content.decode(errors="replace")
    return orjson.Fragment(content)  # As it came: parsing it would round large numbers.
