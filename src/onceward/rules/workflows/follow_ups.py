"""Makes the undo or the confirm of a write. That write is called the follow-up's original.

A follow-up is an operation of its own, which the outbox sends and recovers like any queued write. An abort or
a commit first calls `prepare`, and then `find_callers_equivalent`, because the agent may have made the same
call itself. If it has not, `enqueue` records the follow-up. If it has, `count_as_follow_up` may accept that.
"""

from dataclasses import dataclass, replace

from onceward.model.messages import without_headers
from onceward.model.records import Delivery, Operation
from onceward.model.refusals import Refusal
from onceward.model.snapshot import (
    BY_HELD_INTENT,
    OPERATION,
    PAYLOAD,
    UPSTREAM,
    WORKFLOW,
    Lookup,
    Snapshot,
)
from onceward.model.states import State
from onceward.policy.expressions import ExpressionError
from onceward.policy.loading.pinning import PinnedDefinition
from onceward.policy.schema import Confirm, Undo
from onceward.rules import holds
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.evaluation import variables
from onceward.rules.functions import route_for_undo
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Call
from onceward.rules.identity.keys import Names
from onceward.rules.identity.writes import Write, as_write
from onceward.rules.operations import create, lifecycle, pending_undos
from onceward.rules.operations.attempts import outgoing_request
from onceward.rules.operations.lifecycle import PROXY, change_state, save
from onceward.rules.operations.stored_call import StoredCall, secret_headers
from onceward.rules.payloads import stored_response
from onceward.rules.trees import sent_order
from onceward.rules.upkeep.restoring import mark_unknown_after_restore
from onceward.rules.workflows import equivalents


class NeedsOperator(Exception):
    """An undo or a commit cannot go on without a person. The text is a clause that goes into a `reason`."""


@dataclass(frozen=True, slots=True)
class PreparedFollowUp:
    """An undo or a confirm that is ready to be queued, and is not in the ledger yet."""

    original: Operation
    """The write that is to be undone or confirmed."""
    op: Operation
    """The follow-up's own operation."""
    write: Write
    """The follow-up's request, with the route that it matches."""

    @property
    def intent(self) -> str:
        """The follow-up's intent if its route has a `key.intent`, and otherwise an empty text.

        A caller's call that has this intent may be the same action, even with other arguments.
        """
        return self.write.identity.intent if self.write.route.key.intent is not None else ""


def rows_needed_for(originals: list[Operation]) -> list[Lookup]:
    """Return the rows that the follow-ups of these writes may need, so that one load can fetch them all."""
    payload_ids = (
        payload_id
        for op in originals
        for payload_id in (op.request_payload, op.response_payload, op.before_payload, op.definition)
    )
    rows: list[Lookup] = [(PAYLOAD, payload_id) for payload_id in payload_ids if payload_id]
    return rows + [row for op in originals for row in ((WORKFLOW, op.workflow_id), (UPSTREAM, op.upstream))]


def prepare(
    snapshot: Snapshot,
    policy: ActivePolicy,
    original: Operation,
    pinned: PinnedDefinition,
    rule: Undo | Confirm,
) -> PreparedFollowUp:
    """Build the undo or the confirm that `rule` describes, without changing the snapshot.

    Raises `NeedsOperator` if the upstream has moved, or if the request cannot be built.
    """
    kind = "undo" if isinstance(rule, Undo) else "confirm"
    if cause := policy.how_origin_moved(original, rule.upstream or original.upstream):
        raise NeedsOperator(cause)
    if policy.lacks_credentials(original):
        raise NeedsOperator("only a launch of `onceward run` had its credentials")
    try:
        write = _build_write(snapshot, StoredCall.load(snapshot, policy, original), pinned, rule)
        # The count gives each follow-up of one original its own key, as when `retry` replaces a failed undo.
        key = keys.internal_key(kind, original.id, str(original.follow_up_count))
        op = create.new_operation(snapshot, write, key)
        _add_stamp_and_provider_key(snapshot, policy, op, write)
    except (ExpressionError, Refusal) as error:
        raise NeedsOperator(f"its {kind} could not be made: {str(error).rstrip('.')}") from None
    if isinstance(rule, Undo):
        op.undoes = original.id
    else:
        op.confirms = original.id
    op.origins = policy.new_origins
    op.launch = original.launch if op.upstream == original.upstream or original.is_function else None
    return PreparedFollowUp(original, op, write)


def equivalent_lookups(follow_up: PreparedFollowUp, all_ops: list[Operation] | None) -> list[Lookup]:
    """Return what `find_callers_equivalent` reads first, so that one load can fetch that for many."""
    by_intent: list[Lookup] = [(BY_HELD_INTENT, follow_up.intent)] if follow_up.intent else []
    if all_ops is not None:
        return by_intent
    return by_intent + equivalents.list_lookups(follow_up.op, follow_up.write, follow_up.original)


def find_callers_equivalent(
    snapshot: Snapshot, follow_up: PreparedFollowUp, all_ops: list[Operation] | None
) -> Operation | None:
    """Return a caller's operation that may be the same action as the follow-up, such as its own refund.

    `all_ops` are the operations to search, or None if they are too many and have been listed. Raises
    `NeedsOperator` if so many are alike that the search could not be finished.
    """
    original = follow_up.original
    # An intent includes the step's name, so a search by intent would miss the same call under another name.
    if all_ops is None:
        candidates, is_all = equivalents.listed_candidates(snapshot, follow_up.op, follow_up.write, original)
    else:
        candidates, is_all = [op for op in all_ops if op.workflow_id == original.workflow_id], True
    same_calls = equivalents.possible_equivalents(snapshot, follow_up.op, follow_up.write, candidates)
    same_intent = snapshot.get(BY_HELD_INTENT, follow_up.intent) if follow_up.intent else None
    for op in (same_intent, *same_calls):
        # A call that was sent before the original cannot have reversed or confirmed it.
        if op and not op.is_undo_or_confirm and sent_order(op) > sent_order(original):
            return op
    if not is_all:
        raise NeedsOperator("the workflow has too many calls like its follow-up to tell whether one was that")
    return None


def count_as_follow_up(snapshot: Snapshot, follow_up: PreparedFollowUp, callers_op: Operation) -> bool:
    """Record a caller's operation as the follow-up, if it was that very call and its success stands.

    Returns False, with nothing changed, if it was not, or if it is an undo whose reply was not final.
    """
    write = follow_up.write
    still_stands = callers_op.state is State.SUCCEEDED and callers_op.undone_by is None
    if not (still_stands and equivalents.is_that_very_call(snapshot, callers_op, write)):
        return False
    undo_response = stored_response(snapshot, callers_op) if follow_up.op.undoes else None
    if undo_response and pending_undos.unfinished_outcome(write.request, undo_response, write.call.limits):
        return False
    callers_op.undoes, callers_op.confirms = follow_up.op.undoes, follow_up.op.confirms
    save(snapshot, callers_op)
    _link_to_original(snapshot, callers_op, follow_up.original)
    return True


def enqueue(
    snapshot: Snapshot,
    follow_up: PreparedFollowUp,
    *,
    behind: Operation | None = None,
    deadline_at: float | None = None,
) -> None:
    """Record the follow-up as a queued operation of its original's workflow.

    It waits for its turn after `behind`, and is cancelled if it has not been sent by `deadline_at`.
    """
    op, original, intent = follow_up.op, follow_up.original, follow_up.intent
    create.record_call(snapshot, follow_up.write, op, snapshot.one(WORKFLOW, original.workflow_id))
    op.fingerprint, op.traceparent = None, original.traceparent
    # Only one operation at a time can hold an intent, so the follow-up does without one that is taken.
    op.intent = intent if intent and snapshot.get(BY_HELD_INTENT, intent) is None else ""
    # Its route's `deliver` is for callers. A follow-up never waits for a commit, and is not part of one.
    op.delivery, op.deadline_at, op.retry_at = Delivery.ASYNC, deadline_at, snapshot.timer_now
    if behind:
        lifecycle.queue_behind(snapshot, op, behind)
    change_state(snapshot, op, State.QUEUED, PROXY)
    _link_to_original(snapshot, op, original)

    # If the original predates a restore, this follow-up may have been sent after the backup was taken.
    # Where a probe can show that it was not, the follow-up starts as `unknown`, so that the probe runs first.
    probe = follow_up.write.route.probe
    if probe and probe.absent and original.created_at < holds.control_row(snapshot).restored_at:
        op.created_at = original.created_at  # A probe may search only as far back as `op.created_at`.
        mark_unknown_after_restore(snapshot, op, PROXY)


def _build_write(
    snapshot: Snapshot, original: StoredCall, pinned: PinnedDefinition, rule: Undo | Confirm
) -> Write:
    """Render the follow-up's request, without the headers that hold secrets, and find its route."""
    policy, upstream_name = original.policy, rule.upstream or original.op.upstream
    request = rule.render(original.follow_up_variables(snapshot, pinned))
    location = policy.router.locate_in(upstream_name, request.method, request.path)
    if upstream_name == original.op.upstream:
        request = original.call.copy_address_query_to(request)

    secret_names = {name for name, _ in secret_headers(rule, request, location.upstream)}
    own_names = {name for name, _ in request.headers}
    inherited = without_headers(original.inherited_headers(upstream_name), own_names)
    headers = without_headers(request.headers, secret_names) + inherited
    call = Call(location, replace(request, headers=headers), policy.limits)

    # A follow-up is always a write. Even a route that is denied to callers is open to the policy's own calls.
    match = replace(location.choose(call.expression_variable), kind="write")
    if location.upstream.is_functions:
        match.route = route_for_undo(match.route)
    workflow = snapshot.one(WORKFLOW, original.op.workflow_id)
    write = as_write(call, match, Names(workflow.caller, workflow.name, None))
    write.credentials = []  # No caller has to supply them: `StoredCall` renders them again for each attempt.
    if original.op.credentials_kept and upstream_name == original.op.upstream:
        write.credentials, write.credentials_are_kept = original.credentials, True
    return write


def _add_stamp_and_provider_key(
    snapshot: Snapshot, policy: ActivePolicy, op: Operation, write: Write
) -> None:
    """Give the operation its route's `stamp` and `provider_key`, and check that its request can take them."""
    values = variables.for_operation(
        snapshot, op, write.call.expression_variable, write.match.params, lambda: None, policy.limits
    )
    op.stamp = create.stamp_for(write.route, op, values)
    key = write.route.provider_key
    op.provider_key = {"header": key.header, "field": key.field, "ttl_s": key.ttl} if key else None
    # This is called only so that it raises now, and not at the first attempt.
    outgoing_request(op, write.request)


def _link_to_original(snapshot: Snapshot, follow_up: Operation, original: Operation) -> None:
    original.follow_up_count += 1
    if follow_up.undoes:
        original.undone_by = follow_up.id
        # Unless the confirm has succeeded, this undo only releases the reservation. The confirm is unlinked,
        # so that it is not taken for undone as well if it later proves to have succeeded.
        confirm = snapshot.one(OPERATION, original.confirmed_by) if original.confirmed_by else None
        if confirm and confirm.state is not State.SUCCEEDED:
            original.confirmed_by = None
    else:
        original.confirmed_by = follow_up.id
    save(snapshot, original)
