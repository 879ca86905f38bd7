"""Builds the JSON objects by which the APIs, the console and webhooks show operations, workflows and events.

Arguments, responses and reasons may all hold secrets. This file decides which fields and values to hide in
each, and `redaction` does the hiding.
"""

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
from onceward.rules.identity.writes import Write
from onceward.rules.payloads import (
    request_if_kept,
    response_in_payload,
    stored_arguments,
    stored_request,
    stored_response,
)
from onceward.wire import codings

LISTED_REQUEST_BYTES = 64 * 1024
"""A list shows the arguments of requests up to this size."""
QUOTED_RESPONSE_BYTES = 4096
"""A quoted response is cut off after this size."""
SHOWN_RESPONSE_BYTES = 64 * 1024
"""An operator who asks for one operation is shown this much of its response."""
MAX_DECODED_BYTES = 2**20
"""A compressed response that decodes to more than this is not quoted."""
SEARCHED_PER_QUOTED_BYTE = 4
"""More is searched than is quoted, so that a secret is found even if the quotation ends inside it."""


def operation_summary(op: Operation, args: object) -> dict[str, Any]:
    """Return the operation's public fields. `args` is included as it is given, so hide its secrets first."""
    return {
        "id": op.id,
        "caller": op.caller or None,
        "workflow": op.workflow,
        "step": op.step,
        "run": op.run,
        "upstream": op.upstream,
        "route": op.route,
        "method": op.method,
        "path": op.shown_path,
        "state": op.state.value,
        "effect": op.state.effect.value,
        "reason": hide_in_text(op.reason),
        "rule": op.rule,
        "repeats": op.repeats,
        "observed": op.observed,
        "attempts": op.attempts,
        "revision": op.revision,
        "needs_review": op.needs_review,
        "undoes": op.undoes,
        "confirms": op.confirms,
        "args": args,
        "response": op.response_status and {"status": op.response_status, "sha256": op.response_sha256},
        "created_at": iso_timestamp(op.created_at),
        "changed_at": iso_timestamp(op.changed_at),
    }


def operation_view(snapshot: Snapshot, op: Operation, policy: ActivePolicy) -> dict[str, Any]:
    """Return the operation with its stored arguments, and with every secret hidden."""
    args = shown_arguments(snapshot, op, policy.limits)
    fields = hidden_fields(snapshot, policy, op)
    # The arguments are hidden by name, and not by value. Otherwise a caller could hide an amount from its
    # approver by repeating it in a secret field.
    view = policy.with_shown_names(
        operation_summary(op, redaction.hide_fields(args, fields, [], from_caller=True))
    )
    view["reason"] = _redacted_reason(snapshot, op, policy, op.reason)
    # An undo or a confirm may carry the original's hidden values under other names, or in its path.
    if op.is_undo_or_confirm and (
        fields or redaction.passes_on_secrets(snapshot, with_original(snapshot, op)[-1])
    ):
        hider = value_hider(snapshot, policy, op, fields)
        view |= {"args": hider.hide(view["args"]), "path": hider.hide_in(op.shown_path)}
    return view | {"path": hide_in_text(view["path"])} if op.is_undo_or_confirm else view


def has_listed_arguments(op: Operation) -> bool:
    return op.request_bytes <= LISTED_REQUEST_BYTES or op.is_undo_or_confirm


def operation_list(snapshot: Snapshot, ops: list[Operation], policy: ActivePolicy) -> list[dict[str, Any]]:
    """Return a view of each operation. Large requests get no arguments, so that a page has a bounded size."""
    shown = {op.id: op for op in ops if has_listed_arguments(op)}
    snapshot.require(
        [(PAYLOAD, name) for op in shown.values() for name in (op.request_payload, op.definition) if name]
        + [(OPERATION, op.original_id) for op in ops if op.original_id]
    )
    with_shown_names = policy.with_shown_names
    return for_each(
        ops,
        lambda op: (
            operation_view(snapshot, op, policy)
            if op.id in shown
            else with_shown_names(operation_summary(op, None))
        ),
    )


def accepted_write_view(op: Operation, write: Write) -> dict[str, Any]:
    """Return a delayed write as the caller who has just made it sees it."""
    return operation_summary(
        op, redaction.hide_fields(write.call.arguments.shown(), write.route.redact, [], from_caller=True)
    )


def account_view(snapshot: Snapshot, op: Operation, policy: ActivePolicy) -> object:
    """Return the `key.headers` of the operation's request, which say whose account it is for.

    Credentials are not stored, so none is among them.
    """
    if not op.key_headers or snapshot.get(PAYLOAD, op.request_payload) is None:
        return {}
    headers = stored_request(snapshot, op).headers
    given = {name: value for name in op.key_headers if (value := header(headers, name))}
    return redaction.hide_fields(given, hidden_fields(snapshot, policy, op), [])


def quoted_response(snapshot: Snapshot, op: Operation, policy: ActivePolicy) -> dict[str, object] | None:
    """Return the start of the stored response, for a refusal to quote to the operation's own caller."""
    return start_of_response(snapshot, op, policy, for_its_caller=True)


def start_of_response(
    snapshot: Snapshot,
    op: Operation,
    policy: ActivePolicy,
    max_bytes: int = QUOTED_RESPONSE_BYTES,
    *,
    for_its_caller: bool = False,
) -> dict[str, object] | None:
    """Return the status and the start of the stored response, redacted.

    Returns None if the operation has no response. `body` is None if the body is gone, cannot be decoded, or
    cannot be redacted without the policy.
    """
    if op.response_status is None:
        return None
    is_unsafe = redaction.may_hold_unknown_credentials(snapshot, policy, op)
    content = None if is_unsafe else decoded_content(stored_response(snapshot, op))
    if content:
        searched_bytes = SEARCHED_PER_QUOTED_BYTE * max_bytes
        content = _redacted_content(snapshot, op, policy, content, searched_bytes, for_its_caller)
        content = _without_echoes(snapshot, op, content, searched_bytes)
    return {
        "status": op.response_status,
        "body": None if content is None else _excerpt(content, policy.limits, max_bytes),
    }


def listed_response(snapshot: Snapshot, op: Operation, policy: ActivePolicy) -> dict[str, object] | None:
    """Return the start of the response. A large request gets none, since its secrets must first be read."""
    if op.response_status is None or has_listed_arguments(op):
        return start_of_response(snapshot, op, policy)
    return {"status": op.response_status, "body": None, "body_withheld": "Open the operation to read it."}


def response_view(snapshot: Snapshot, op: Operation, policy: ActivePolicy) -> dict[str, object] | None:
    """Return the response with its body, or with the cause for which it has none. Only operators get this."""
    if (response := start_of_response(snapshot, op, policy, SHOWN_RESPONSE_BYTES)) is None:
        return None
    response["sha256"] = op.response_sha256
    if response["body"] is not None:
        return response
    if stored_response(snapshot, op) is None:
        cause = "It has expired, or was too long to store."
    elif redaction.may_hold_unknown_credentials(snapshot, policy, op):
        cause = "It may repeat a credential of the policy's. Give --policy FILE, so that those can be hidden."
    else:
        cause = "It cannot be decoded, or is too long once it is."
    return response | {"body_withheld": cause}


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


def event_view(event: Event) -> dict[str, Any]:
    return {
        "at": iso_timestamp(event.at),
        "actor": event.actor,
        "type": event.type,
        "state": event.state,
    } | hide_in_reason(event.detail)


def redacted_events(
    snapshot: Snapshot, op: Operation, policy: ActivePolicy, events: list[Event]
) -> list[Event]:
    """Return the operation's events with the secrets hidden in their reasons."""
    reasons = {each.detail["reason"] for each in events if "reason" in each.detail}
    shown = {reason: _redacted_reason(snapshot, op, policy, reason) for reason in reasons}
    return [
        structs.replace(each, detail=each.detail | {"reason": shown[each.detail["reason"]]})
        if "reason" in each.detail
        else each
        for each in events
    ]


def iso_timestamp(at: float) -> str:
    """Format Unix seconds as UTC, such as `2025-01-31T12:00:00.000Z`."""
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _redacted_content(
    snapshot: Snapshot,
    op: Operation,
    policy: ActivePolicy,
    content: bytes,
    searched_bytes: int,
    for_its_caller: bool,
) -> bytes:
    """Return a response's body with secret fields, and copies of their values, hidden."""
    fields, tree = hidden_fields(snapshot, policy, op), parsed_json(content, policy.limits)
    if tree is None and fields:
        # A body that is not JSON has no fields by which to tell what `redact` covers, so all of it is hidden.
        return orjson.dumps(secret_texts.HIDDEN)
    hider = value_hider(snapshot, policy, op, fields, for_its_caller=for_its_caller)
    if tree is None:
        return hide_in_text(hider.hide_in(content[:searched_bytes].decode(errors="replace"))).encode()
    upstream = policy.upstreams.get(op.upstream)
    texts = redaction.TOOL_TEXTS if fields and (upstream is None or upstream.speaks_mcp) else ()
    shown = hider.hide(redaction.hide_fields(tree, fields.union(texts), []), shown_chars=searched_bytes)
    return content if shown == tree else orjson.dumps(shown)


def _without_echoes(snapshot: Snapshot, op: Operation, content: bytes, searched_bytes: int) -> bytes:
    """Hide any withheld credential that the response repeats, as an error message may."""
    may_have_marks = op.needs_callers_credentials or op.is_undo_or_confirm
    request = request_if_kept(snapshot, op) if may_have_marks else None
    if request:
        echoes = credentials.echoed_secrets(content[:searched_bytes].decode(errors="replace"), request)
        for echo in sorted(echoes, key=len, reverse=True):
            content = content.replace(echo.encode(), secret_texts.HIDDEN.encode())
    return content


def _redacted_reason(snapshot: Snapshot, op: Operation, policy: ActivePolicy, reason: str) -> str:
    """Hide the secrets in a reason. The error of a failed expression may quote a hidden field's value."""
    before, failed, error = reason.partition("` failed: ")
    if failed:
        error = value_hider(snapshot, policy, op, hidden_fields(snapshot, policy, op)).hide_in(error)
    return hide_in_text(before + failed + error)


def hidden_fields(snapshot: Snapshot, policy: ActivePolicy, op: Operation) -> set[str]:
    """Return the `redact` fields of the operation, and of the one that it undoes or confirms."""
    return {
        field
        for each in with_original(snapshot, op)
        for field in redaction.redacted_fields(snapshot, policy, each)
    }


def value_hider(
    snapshot: Snapshot, policy: ActivePolicy, op: Operation, fields: set[str], *, for_its_caller: bool = False
) -> redaction.ValueHider:
    """Collect every value that is hidden in the operation and its original, so as to hide copies of it.

    The values come from their requests and responses, and from the policy's credentials for their upstreams.
    With `for_its_caller`, large arguments are not read unless `redact` applies. That caller wrote them, and a
    loop of its retries must not parse them again and again.
    """
    values: list[object] = []
    sources = with_original(snapshot, op)
    needs_all = bool(fields) or (op.is_undo_or_confirm and redaction.passes_on_secrets(snapshot, sources[-1]))
    for each in sources:
        request = request_if_kept(snapshot, each)
        if request and (needs_all or not for_its_caller or has_listed_arguments(each)):
            redaction.hide_fields(shown_arguments(snapshot, each, policy.limits), fields, values)
        if upstream := policy.upstreams.get(each.upstream):
            values += credentials.known_secret_values(upstream, request)
        for payload in (each.response_payload, each.before_payload):
            redaction.hide_fields(
                parsed_json(decoded_content(response_in_payload(snapshot, payload)), policy.limits),
                fields,
                values,
            )
    return redaction.ValueHider(
        values, is_complete=not (needs_all and any(each.expired_payloads for each in sources))
    )


def with_original(snapshot: Snapshot, op: Operation) -> list[Operation]:
    """Return the operation, followed by the one that it undoes or confirms, if there is one.

    An undo or a confirm is built from the original's request and response, and so may hold its secrets.
    """
    original = snapshot.get(OPERATION, op.original_id) if op.original_id else None
    return [op, original] if original else [op]


def shown_arguments(snapshot: Snapshot, op: Operation, limits: Limits) -> object:
    arguments = stored_arguments(snapshot, op, limits)
    return arguments.shown() if arguments else None


def decoded_content(response: Response | None) -> bytes | None:
    if response is None:
        return None
    try:
        return codings.decode(response.body, header(response.headers, "content-encoding"), MAX_DECODED_BYTES)
    except ValueError:
        return None


def parsed_json(content: bytes | None, limits: Limits) -> object:
    try:
        return printable(read_json(content or b"", limits))
    except ValueError:
        return None


def _excerpt(content: bytes, limits: Limits, max_bytes: int) -> object:
    """Return a short JSON body as JSON, and any other body as text that is cut to the limit."""
    if len(content) > max_bytes:
        return content[:max_bytes].decode(errors="replace") + "…"
    try:
        orjson.loads(content)
        read_json(content, limits)  # This limits the depth, for the sake of whoever parses the quotation.
    except ValueError:
        return content.decode(errors="replace")
    return orjson.Fragment(content)  # The bytes are passed on, since parsing would round large numbers.
