"""Stores an operation's request and responses in the ledger, and reads them back.

The bytes are kept in payloads, which are rows of their own and never change. The operation holds their ids.
Retention removes payloads before their operation, so whoever reads one must expect it to be gone.
"""

from hashlib import sha256

from onceward.model.messages import Request, Response, without_headers
from onceward.model.records import Operation, Payload
from onceward.model.refusals import Refusal
from onceward.model.secret_texts import storable_headers
from onceward.model.snapshot import PAYLOAD, Snapshot
from onceward.policy.schema import Limits
from onceward.rules import wording
from onceward.rules.arguments import Arguments, read_arguments

_NEVER_STORED = frozenset({"content-length"})


def payload_id(operation_id: str, number: int) -> str:
    """Return the id of an operation's payload. They are numbered from 1, in the order of storing."""
    return f"{operation_id}/{number}"


def attach_payload(snapshot: Snapshot, op: Operation, data: bytes) -> str:
    """Store the bytes as the operation's next payload, and return its id.

    The payload's hash goes into the operation's next event in the audit trail.
    """
    op.payload_count += 1
    payload = Payload(payload_id(op.id, op.payload_count), data)
    snapshot.attach(payload)
    snapshot.unlogged.setdefault(op.id, {}).setdefault("stored", {})[str(op.payload_count)] = payload.hash
    return payload.id


def attach_request(snapshot: Snapshot, op: Operation, request: Request) -> None:
    """Make this the operation's stored request."""
    op.request_payload, op.request_bytes = attach_payload(snapshot, op, request.pack()), len(request.body)
    snapshot.unlogged[op.id]["request_sha256"] = sha256(request.body).hexdigest()


def attach_response(
    snapshot: Snapshot, op: Operation, response: Response | None, *, whole: bool = True
) -> None:
    """Make this the operation's stored response. None clears it.

    If the response is not `whole`, only its status is kept.
    """
    op.response_status = response.status if response else None
    op.response_payload = op.response_sha256 = None
    op.response_bytes = len(response.body) if response and whole else 0
    if response and whole:
        op.response_payload = attach_payload(snapshot, op, pack_for_storage(response))
        op.response_sha256 = sha256(response.body).hexdigest()


def pack_for_storage(response: Response) -> bytes:
    """Return the response as bytes, without the headers that the ledger must not keep."""
    headers = storable_headers(without_headers(response.headers, _NEVER_STORED))
    return Response(response.status, headers, response.body).pack()


def stored_request(snapshot: Snapshot, op: Operation) -> Request:
    """Return the operation's request. Raises a `Refusal` if it has expired.

    The request of an unsettled operation never expires.
    """
    payload = snapshot.get(PAYLOAD, op.request_payload)
    if payload is None:
        raise wording.request_expired(op)
    return Request.unpack(payload.data)


def request_if_kept(snapshot: Snapshot, op: Operation) -> Request | None:
    """Return the operation's request, or None if it has expired."""
    payload = snapshot.get(PAYLOAD, op.request_payload) if op.request_payload else None
    return Request.unpack(payload.data) if payload else None


def stored_arguments(snapshot: Snapshot, op: Operation, limits: Limits) -> Arguments | None:
    """Parse the operation's request, and hide nothing.

    Returns None if the request has expired, or is over limits that have since been lowered.
    """
    request = request_if_kept(snapshot, op)
    try:
        return read_arguments(request, limits) if request else None
    except Refusal:
        return None


def stored_response(snapshot: Snapshot, op: Operation) -> Response | None:
    """Return the operation's response, or None if it has none, was too long to keep, or has expired."""
    return response_in_payload(snapshot, op.response_payload)


def response_in_payload(snapshot: Snapshot, payload_id: str | None) -> Response | None:
    payload = snapshot.get(PAYLOAD, payload_id) if payload_id else None
    return Response.unpack(payload.data) if payload else None
