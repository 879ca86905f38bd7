"""Creates operations, and copies a call into one: its request, its identity and its route's settings.

A caller's write, a plan's step, an undo and a confirm are all made in the same three steps: `new_operation`,
`record_call`, and a first change of state, which saves the operation. A retry of a call that had no effect is
recorded again in the operation that it already has.
"""

from msgspec.structs import replace

from onceward.model.records import KnownUpstream, Operation, Payload, StampMark, Workflow
from onceward.model.snapshot import BY_KEY, PAYLOAD, UPSTREAM, WORKFLOW, Snapshot
from onceward.model.states import State
from onceward.policy.expressions import Variables
from onceward.policy.schema import Route
from onceward.rules import trees
from onceward.rules.active_policy import ActivePolicy, definition_id
from onceward.rules.display.redaction import note_credentials
from onceward.rules.identity import keys
from onceward.rules.identity.credentials import identifying_credentials
from onceward.rules.identity.writes import Write
from onceward.rules.operations.attempts import SendPermit, renew_provider_key
from onceward.rules.operations.lifecycle import PROXY, change_state
from onceward.rules.operations.superseded import drop_superseded
from onceward.rules.payloads import attach_payload, attach_request, attach_response, pack_for_storage


def new_operation(snapshot: Snapshot, write: Write, key: str, generation: int = 0) -> Operation:
    """A blank operation for the write. It is not in the ledger until its first change of state saves it."""
    return Operation(
        id=keys.operation_id(key, generation),
        key=key,
        generation=generation,
        created_at=snapshot.now,
        changed_at=snapshot.now,
        caller=write.names.caller,
        workflow_id=write.identity.workflow_id,
        workflow=write.names.workflow,
        workflow_is_inferred=write.options.workflow_is_inferred,
        step=write.names.step,
        upstream=write.upstream.name,
        route=write.route.name,
        method=write.request.method,
        path=write.call.location.path,
        is_function=write.upstream.is_functions,
        traceparent=write.options.traceparent,
    )


def record_call(snapshot: Snapshot, write: Write, op: Operation, workflow: Workflow) -> None:
    """Add the operation to its workflow, and store the write's request and its route's settings in it."""
    workflow.recorded_again += bool(op.position)
    op.position = _add_to_workflow(snapshot, workflow, op.upstream)
    note_credentials(snapshot, write.upstream)
    _record_request(snapshot, write, op)
    _record_settings(write, op)
    keep_route_definition(snapshot, op, write.route)


def keep_route_definition(snapshot: Snapshot, op: Operation, route: Route) -> None:
    """Store the route's probe, undo and confirm for the operation, so that no policy edit changes them."""
    op.settle_s = route.probe.settle if route.probe else route.function_settle_s
    op.definition = None
    if route.pinned:
        op.definition = definition_id(route.pinned)
        if snapshot.get(PAYLOAD, op.definition) is None:
            snapshot.attach(Payload(op.definition, route.pinned.encode()))


def stamp_for(route: Route, op: Operation, values: Variables) -> StampMark | None:
    """The stamp that the route writes into every attempt, if it has one. Raises `ExpressionError`."""
    if route.stamp is None:
        return None
    append = route.stamp.append
    return StampMark(
        field=route.stamp.field, text=append.render_text(values) if append else op.id, append=bool(append)
    )


def recreate_lost_operation(snapshot: Snapshot, policy: ActivePolicy, permit: SendPermit) -> Operation | None:
    """Put back an operation that the ledger lost while it was in flight, so that its reply can be stored.

    Returns None if the operation's key is gone or taken. It also returns None for an undo or a confirm, whose
    workflow an operator has to look at anyway.
    """
    lost = permit.op
    if lost.is_undo_or_confirm or lost.key is None or snapshot.get(BY_KEY, lost.key):
        return None
    is_new = snapshot.get(WORKFLOW, lost.workflow_id) is None
    workflow = trees.get_or_new(snapshot, policy.workflows, lost.workflow_id, lost.caller, lost.workflow)
    if is_new:
        # Date the workflow before the restore, which may have lost more of its operations.
        workflow.created_at, workflow.cleared_at = lost.created_at, 0
    position = _add_to_workflow(snapshot, workflow, lost.upstream)

    op = replace(lost, version=0, state=State.NOT_EXECUTED, position=position, payload_count=0)
    op.held_intent = op.ahead = op.behind = op.before_payload = op.last_resend_payload = None
    op.has_slots, op.expired_payloads = False, 0
    if op.definition and snapshot.get(PAYLOAD, op.definition) is None:
        op.definition = op.settle_s = None
    attach_request(snapshot, op, permit.request)
    attach_response(snapshot, op, None)
    reason = "The ledger lost it while it was in flight."
    change_state(snapshot, op, State.IN_FLIGHT, PROXY, reason, attempt=permit.attempt)
    return op


def _add_to_workflow(snapshot: Snapshot, workflow: Workflow, upstream: str) -> int:
    """Count one more operation in the workflow, and return its position. Give its upstream a row too."""
    trees.save(snapshot, workflow)
    workflow.operations += 1
    if snapshot.get(UPSTREAM, upstream) is None:
        snapshot.put(KnownUpstream(id=upstream))
    return workflow.operations


def _record_request(snapshot: Snapshot, write: Write, op: Operation) -> None:
    """Store the request and the hashes by which a retry is recognised, and drop any earlier response."""
    identity = write.identity
    op.fingerprint = write.fingerprint
    op.key_headers = identity.key_headers and keys.salt_header_digests(op, identity.key_headers)
    op.secrets_withheld = not write.options.planned
    op.arguments_hash, op.intent, op.target = identity.arguments_hash, identity.intent, identity.target
    op.credentials_hash = (
        keys.required_credential_hash(op, identifying_credentials(write.upstream, write.credentials))
        if write.credentials
        else None
    )
    op.credentials_kept = write.credentials_are_kept
    op.headers_hash, op.run, op.answered_runs = write.headers_hash, write.run, []
    op.caller_unaware, op.answering, op.warned = False, None, []
    if op.observed:
        op.observed, op.finding, op.unsafe_to_undo = False, None, None
    if op.payload_count:
        drop_superseded(snapshot, op, op.request_payload, op.before_payload, op.response_payload)
    attach_request(snapshot, op, write.request)
    op.before_payload = attach_payload(snapshot, op, pack_for_storage(write.before)) if write.before else None
    attach_response(snapshot, op, None)


def _record_settings(write: Write, op: Operation) -> None:
    """Copy the settings under which the operation will be sent, and reset its timers."""
    route, key = write.route, write.route.provider_key
    op.route, op.timeout_s, op.give_up_after_s = route.name, route.timeout, route.give_up_after
    op.safe_to_resend, op.record_only = route.safe_to_resend, write.record_only

    previous_key_settings = op.provider_key
    op.provider_key = {"header": key.header, "field": key.field, "ttl_s": key.ttl} if key else None
    # An operation that was sent before needs a new provider key in two cases. After a failure the provider
    # would replay that failure, and under changed settings the old key has no known lifetime.
    if op.attempts and (op.state is State.FAILED or op.provider_key != previous_key_settings):
        renew_provider_key(op)

    op.delivery = write.delivery
    op.deadline_at, op.sequence = write.options.deadline_at, write.options.sequence
    op.backoff_s, op.retry_at, op.give_up_at = 0, None, None
