"""Queues and signs the webhooks that a policy's `notify` asks for.

Each webhook is an operation of its own, and is queued in the same commit as the event that it reports. So no
crash can lose one, and the outbox delivers and retries it like any delayed write.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Generic, TypeVar

import orjson

from onceward.model.messages import Request
from onceward.model.records import Event, KnownUpstream, Operation, OperationKind, Workflow
from onceward.model.snapshot import Command, Lookup, Snapshot, for_each
from onceward.model.states import State, WorkflowState
from onceward.policy.schema import Receiver
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.display import slack, views
from onceward.rules.identity import keys
from onceward.rules.operations.attempts import SendPermit
from onceward.rules.operations.lifecycle import PROXY, change_state
from onceward.rules.payloads import attach_request

TIMEOUT_S = 15.0
GIVE_UP_AFTER_S = 24 * 3600.0

T = TypeVar("T")

_ENDED = (WorkflowState.COMMITTED, WorkflowState.COMPENSATED, WorkflowState.FAILED)
_SETTLED = (State.SUCCEEDED, State.FAILED, State.CANCELLED)


@dataclass(slots=True)
class WithWebhooks(Generic[T]):
    """Runs a command, queues webhooks for the events that it logged, and returns the command's result.

    The ledger wraps every command in this if the policy has receivers.
    """

    command: Command[T]
    policy: ActivePolicy

    def needs(self) -> Iterable[Lookup]:
        return self.command.needs()

    def decide(self, snapshot: Snapshot) -> T:
        events = snapshot.changes.events
        first = len(events)
        answer = self.command.decide(snapshot)
        for_each(
            range(first, len(events)), lambda number: self._queue_webhooks(snapshot, events[number], number)
        )
        return answer

    def _queue_webhooks(self, snapshot: Snapshot, event: Event, number: int) -> None:
        """Queue the event's webhooks. `number` is its place in the commit, which makes their keys unique."""
        changed = snapshot.changes.records
        candidates = (changed.get((table, event.subject)) for table in (Operation, Workflow, KnownUpstream))
        if (subject := next(filter(None, candidates), None)) is None:
            return
        for webhook_type in _webhook_types(event, subject):
            receivers = [each for each in self.policy.receivers.values() if webhook_type in each.events]
            if not receivers:
                continue
            data = self._describe(snapshot, event, subject)
            body = orjson.dumps(
                {"type": webhook_type, "timestamp": views.iso_timestamp(event.at), "data": data}
            )
            for receiver in receivers:
                key = keys.internal_key(
                    receiver.name, webhook_type, subject.id, str(subject.version), str(number)
                )
                _enqueue(snapshot, receiver, key, webhook_type, body)

    def _describe(self, snapshot: Snapshot, event: Event, subject: object) -> dict[str, object]:
        """The `data` of a webhook: the operation, workflow or upstream that the event is about."""
        match subject:
            case Operation():
                return views.operation_list(snapshot, [subject], self.policy)[0] | {"actor": event.actor}
            case Workflow():
                return self.policy.with_shown_names(views.workflow_view(subject)) | {"actor": event.actor}
        return {"upstream": self.policy.shown_upstream(event.subject), **event.detail}


def request_for(policy: ActivePolicy, permit: SendPermit) -> Request:
    """The webhook's request, signed anew for each attempt because receivers refuse an old timestamp."""
    from standardwebhooks import Webhook

    receiver, request = policy.receivers[permit.op.upstream], permit.outgoing
    if receiver.format == "slack":
        notice = slack.notice(request.body, receiver.console_url, policy)
        request = request.with_headers_and_body(request.headers, notice)
    if receiver.secret is None:
        return request
    at = datetime.fromtimestamp(permit.began_at, UTC)
    signature = Webhook(receiver.secret).sign(permit.op.id, at, request.body.decode())
    headers = [
        ("webhook-id", permit.op.id),
        ("webhook-timestamp", str(int(permit.began_at))),
        ("webhook-signature", signature),
    ]
    return replace(request, headers=request.headers + headers)


def _webhook_types(event: Event, subject: object) -> Iterator[str]:
    """The types of webhook that an event causes, as a receiver's `events` names them."""
    match subject, event.type:
        # A webhook causes no webhooks, or a dead receiver would be told about itself without end.
        case Operation() as op, _ if op.kind is not OperationKind.WEBHOOK:
            yield from _webhook_types_of_operation(event, op)
        case Workflow(), "changed" if event.state in _ENDED:
            yield f"workflow.{event.state}"
        case Workflow(), "approval_requested":
            yield "approval.requested"
        case Workflow(), "approved" | "approval_denied":
            yield "approval.decided"
        case KnownUpstream(), "circuit" if event.state == "open":
            yield "circuit.opened"


def _webhook_types_of_operation(event: Event, op: Operation) -> Iterator[str]:
    if event.type == "needs_review":
        yield "operation.needs_review"
    if event.type != "changed":
        return
    if event.state == State.AWAITING_APPROVAL:
        yield "approval.requested"
    if event.detail.get("was") == State.AWAITING_APPROVAL:
        yield "approval.decided"
    if op.delayed and not op.is_undo_or_confirm and (event.state in _SETTLED or op.reply_is_the_answer):
        yield "operation.settled"


def _enqueue(snapshot: Snapshot, receiver: Receiver, key: str, webhook_type: str, body: bytes) -> None:
    # In a workflow of its own, a webhook waits for nothing and holds nothing back.
    workflow = Workflow(
        id=key[:32], caller=keys.ANONYMOUS, name=None, created_at=snapshot.now, changed_at=snapshot.now
    )
    snapshot.put(workflow)
    op = Operation(
        id=keys.operation_id(key, 0),
        key=key,
        created_at=snapshot.now,
        changed_at=snapshot.now,
        workflow_id=workflow.id,
        workflow=None,
        step=webhook_type,
        upstream=receiver.name,
        route=None,
        method="POST",
        path="/",
        timeout_s=TIMEOUT_S,
        give_up_after_s=GIVE_UP_AFTER_S,
        safe_to_resend=True,
        delayed=True,
        retry_at=snapshot.timer_now,
    )
    attach_request(snapshot, op, Request("POST", "", "", [("content-type", "application/json")], body))
    change_state(snapshot, op, State.QUEUED, PROXY)
