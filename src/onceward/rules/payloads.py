"""Stores an operation's request and responses in the ledger, and reads them back."""

from hashlib import sha256

from onceward.model.messages import Request, Response, without_headers
from onceward.model.records import Operation, Payload
from onceward.model.secret_texts import storable_headers
from onceward.model.snapshot import PAYLOAD, Snapshot
from onceward.rules import wording

_NEVER_STORED = frozenset({"content-length"})


def payload_id(operation_id: str, number: int) -> str:
    return f"{operation_id}/{number}"


def attach(snapshot: Snapshot, op: Operation, data: bytes) -> str:
    op.payload_count += 1
    payload = Payload(payload_id(op.id, op.payload_count), data)
    snapshot.attach(payload)
    snapshot.unlogged.setdefault(op.id, {}).setdefault("stored", {})[str(op.payload_count)] = payload.hash
    return payload.id


def keep_request(snapshot: Snapshot, op: Operation, request: Request) -> None:
    op.request_payload, op.request_bytes = attach(snapshot, op, request.pack()), len(request.body)
    snapshot.unlogged[op.id]["request_sha256"] = sha256(request.body).hexdigest()


def keep_response(
    snapshot: Snapshot, op: Operation, response: Response | None, *, whole: bool = True
) -> None:
    """Make this the operation's stored response. Of one that is not whole, only the status is kept."""
    op.response_status = response.status if response else None
    op.response_payload = op.response_sha256 = None
    if response and whole:
        op.response_payload = attach(snapshot, op, storable(response))
        op.response_sha256 = sha256(response.body).hexdigest()


def storable(response: Response) -> bytes:
    headers = storable_headers(without_headers(response.headers, _NEVER_STORED))
    return Response(response.status, headers, response.body).pack()


def stored_request(snapshot: Snapshot, op: Operation) -> Request:
    """Raises a `Refusal` if it has expired, which that of an unsettled operation never has."""
    payload = snapshot.get(PAYLOAD, op.request_payload)
    if payload is None:
        raise wording.request_expired(op)
    return Request.unpack(payload.data)


def stored_response(snapshot: Snapshot, op: Operation) -> Response | None:
    return response_in(snapshot, op.response_payload)


def response_in(snapshot: Snapshot, payload_id: str | None) -> Response | None:
    payload = snapshot.get(PAYLOAD, payload_id) if payload_id else None
    return Response.unpack(payload.data) if payload else None
