"""Making the undo or the confirm of an operation: an operation of its own, which the outbox delivers."""

from dataclasses import dataclass, replace

from onceward.model.messages import without_headers
from onceward.model.records import Operation
from onceward.model.refusals import Refusal
from onceward.model.snapshot import (
    BY_HELD_INTENT,
    BY_WORKFLOW,
    OPERATION,
    PAYLOAD,
    WORKFLOW,
    Lookup,
    Snapshot,
)
from onceward.model.states import LIVE, State
from onceward.policy.expressions import ExpressionError
from onceward.policy.loading.pinning import PinnedDefinition
from onceward.policy.schema import Confirm, Undo
from onceward.rules import holds, variables
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Call, Write
from onceward.rules.identity.keys import Names
from onceward.rules.operations import create, lifecycle, pending_undos
from onceward.rules.operations.attempts import outgoing_request
from onceward.rules.operations.lifecycle import PROXY, change_state, save
from onceward.rules.operations.stored_call import StoredCall, secret_headers
from onceward.rules.payloads import stored_response
from onceward.rules.trees import sent_order
from onceward.rules.upkeep.restoring import mark_unknown_after_restore


class Impossible(Exception):
    """Says why a follow-up call cannot be made."""


@dataclass(frozen=True, slots=True)
class Draft:
    """A follow-up call that is ready to be queued."""

    origin: Operation
    op: Operation
    write: Write

    @property
    def intent(self) -> str:
        """With a `key.intent`, a caller's call with other arguments can be the same action too."""
        return self.write.identity.intent if self.write.route.key.intent is not None else ""


def payloads_of(ops: list[Operation]) -> list[Lookup]:
    names = (
        name
        for op in ops
        for name in (op.request_payload, op.response_payload, op.before_payload, op.definition)
    )
    return [(PAYLOAD, name) for name in names if name]


def draft(
    snapshot: Snapshot,
    policy: ActivePolicy,
    made: Operation,
    pinned: PinnedDefinition,
    follow_up: Undo | Confirm,
) -> Draft:
    kind = "undo" if isinstance(follow_up, Undo) else "confirm"
    if moved := policy.why_not_to_reach(made, follow_up.upstream or made.upstream):
        raise Impossible(moved)
    try:
        origin = StoredCall.load(snapshot, policy, made)
        write = _as_write(snapshot, origin, pinned, follow_up)
        op = create.new_operation(
            snapshot, write, keys.own_key(kind, origin.op.id, str(origin.op.follow_up_count))
        )
        values = variables.of_call(
            snapshot, op, write.call.fields, write.match.params, lambda: None, policy.limits
        )
        op.stamp = create.stamp_for(write.route, op, values)
        key = write.route.provider_key
        op.provider_key = {"header": key.header, "field": key.field, "ttl_s": key.ttl} if key else None
        outgoing_request(op, write.request)
    except (ExpressionError, Refusal) as error:
        raise Impossible(f"its {kind} could not be made: {str(error).rstrip('.')}") from None
    op.undoes, op.confirms = (origin.op.id, None) if kind == "undo" else (None, origin.op.id)
    op.origins = policy.new_origins
    return Draft(origin.op, op, write)


def made_by_a_caller(snapshot: Snapshot, each: Draft) -> Operation | None:
    """A caller's own operation for the same action, such as a refund that the agent has already made."""
    identity, origin = each.write.identity, each.origin
    # A step is part of an intent, but the very same call is the same action whatever its caller named it.
    same_calls = [
        op
        for op in snapshot.find(BY_WORKFLOW, origin.workflow_id)
        if op.arguments_hash == identity.arguments and op.target == identity.target and op.state in LIVE
    ]
    holder = snapshot.get(BY_HELD_INTENT, each.intent) if each.intent else None
    # What was sent earlier cannot have reversed or confirmed it.
    later = (
        op
        for op in (holder, *same_calls)
        if op and not op.is_follow_up and sent_order(op) > sent_order(origin)
    )
    return next(later, None)


def stand_in(snapshot: Snapshot, each: Draft, holder: Operation) -> bool:
    """Let a caller's operation count as the follow-up, if it was that very call and it succeeded."""
    stands = holder.state is State.SUCCEEDED and holder.undone_by is None
    if not stands or holder.arguments_hash != each.write.identity.arguments:
        return False
    response = stored_response(snapshot, holder) if each.op.undoes else None
    if response and pending_undos.unfinished_outcome(each.write.request, response, each.write.call.limits):
        return False
    holder.undoes, holder.confirms = each.op.undoes, each.op.confirms
    save(snapshot, holder)
    _link(snapshot, each.origin, holder)
    return True


def enqueue(
    snapshot: Snapshot, each: Draft, *, behind: Operation | None = None, deadline_at: float | None = None
) -> None:
    op, origin = each.op, each.origin
    create.record_call(snapshot, each.write, op, snapshot.one(WORKFLOW, origin.workflow_id))
    op.fingerprint, op.traceparent = None, origin.traceparent
    op.intent = each.intent if each.intent and snapshot.get(BY_HELD_INTENT, each.intent) is None else ""
    op.delayed, op.deadline_at, op.retry_at = True, deadline_at, snapshot.timer_now
    if behind:
        lifecycle.queue_behind(snapshot, op, behind)
    change_state(snapshot, op, State.QUEUED, PROXY)
    _link(snapshot, origin, op)
    # It may have been sent after a backup that is now restored. Where a probe can tell, it goes first.
    probe = each.write.route.probe
    if probe and probe.absent and origin.created_at < holds.control_row(snapshot).restored_at:
        op.created_at = origin.created_at  # A probe may look no further back than this.
        mark_unknown_after_restore(snapshot, op, PROXY)


def _link(snapshot: Snapshot, origin: Operation, op: Operation) -> None:
    origin.follow_up_count += 1
    if op.undoes:
        origin.undone_by = op.id
        # An undo that only releases it must not pass for the undo of a confirm that comes to light later.
        if origin.confirmed_by and snapshot.one(OPERATION, origin.confirmed_by).state is not State.SUCCEEDED:
            origin.confirmed_by = None
    else:
        origin.confirmed_by = op.id
    save(snapshot, origin)


def _as_write(
    snapshot: Snapshot, origin: StoredCall, pinned: PinnedDefinition, follow_up: Undo | Confirm
) -> Write:
    policy, name = origin.policy, follow_up.upstream or origin.op.upstream
    values = origin.follow_up_variables(snapshot, pinned)
    request = follow_up.render(values)
    location = policy.router.locate_in(name, request.method, request.path)
    if name == origin.op.upstream:
        request = origin.call.with_same_url(request)
    secrets = secret_headers(follow_up, request, location.upstream)
    inherited = without_headers(origin.inherited_headers(name), {name for name, _ in request.headers})
    headers = without_headers(request.headers, {name for name, _ in secrets}) + inherited
    call = Call(location, replace(request, headers=headers), policy.limits)
    # A route that is denied to callers is not denied to the policy's own calls.
    match = replace(location.choose(call.fields), kind="write")
    workflow = snapshot.one(WORKFLOW, origin.op.workflow_id)
    write = call.as_write(match, Names(workflow.caller, workflow.name, None))
    write.credentials = []  # No caller is needed: `Recorded.outbound` renders them again for each attempt.
    return write
