"""Decides which buttons an operation or a workflow has, and what each says that it will do.

A decision on an operation is first tried on a scratch copy of the ledger. It gets a button only if the rules
accept it, and its text describes the operation as that trial left it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from onceward.admin.console import next_steps
from onceward.admin.console.reader import load_readable
from onceward.engine.engine import Engine
from onceward.model.messages import Response
from onceward.model.records import Operation, OperationKind, ReviewCode, Workflow, needs_review_for
from onceward.model.refusals import Code, Refusal
from onceward.model.scratch_snapshot import ScratchSnapshot
from onceward.model.snapshot import OPERATION, WORKFLOW, Lookup, Snapshot, for_each
from onceward.model.states import UNDECIDED, UNSENT, State, WorkflowState
from onceward.rules import holds, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.operations import outbox
from onceward.rules.operations.operators import (
    RESOLVABLE,
    Approve,
    Deny,
    OperatorDecision,
    Resolve,
    can_be_corrected,
)
from onceward.rules.workflows.actions import Migrate


@dataclass(frozen=True, slots=True)
class OfferedAction:
    name: str
    """The operator API's name for the action or, for a `resolve`, the outcome to record."""
    label: str
    consequence: str
    """What the page tells the operator that the action will do."""

    def after(self, conditions: list[str]) -> "OfferedAction":
        """Return the action with a text that also says what has to happen before it sends anything."""
        delay = f" Nothing is sent until {' and '.join(conditions)}." if conditions else ""
        return replace(self, consequence=self.consequence + delay)


@dataclass(frozen=True, slots=True)
class Advice:
    """What an operator can do about one record."""

    actions: list[OfferedAction]
    next_step: str = ""
    """For an operation, one sentence that says what to do next."""


Context = dict[str, Advice]
"""The advice for each record of a page, by the record's id."""


async def load_context(engine: Engine, records: Sequence[Operation | Workflow]) -> Context:
    """Work out the advice for these records from the ledger, since it depends on more than their own rows."""

    async def load(some: Sequence[Operation | Workflow]) -> list[Advice]:
        lookups: list[Lookup] = [(OPERATION, each.id) for each in some if isinstance(each, Operation)]
        lookups += [(WORKFLOW, each.workflow_id if isinstance(each, Operation) else each.id) for each in some]
        return await engine.ledger.read(
            lambda snapshot: for_each(some, lambda record: _advice(snapshot, engine.policy, record)), *lookups
        )

    advice = await load_readable([*records], load, lambda _, cause: Advice([], cause)) if records else []
    return {record.id: each for record, each in zip(records, advice, strict=True)}


def offered_actions(record: Operation | Workflow, context: Context) -> list[OfferedAction]:
    """Return the actions that will work on the record as it stands, in the order of their buttons."""
    return context[record.id].actions


def next_step(op: Operation, context: Context) -> str:
    return context[op.id].next_step


def _advice(snapshot: Snapshot, policy: ActivePolicy, record: Operation | Workflow) -> Advice:
    if isinstance(record, Workflow):
        workflow = snapshot.get(WORKFLOW, record.id)
        return Advice(_workflow_actions(snapshot, policy, workflow) if workflow else [])
    op = snapshot.get(OPERATION, record.id)
    if op is None or (op.original_id and snapshot.get(OPERATION, op.original_id) is None):
        return Advice([], "There is nothing to do: retention is removing its workflow.")
    actions = []
    for name, label in _candidates(op):
        trial = ScratchSnapshot(snapshot)
        after = decision_for(name, op.id, op.revision, actor="", reason="").decide(trial)
        if isinstance(after, Operation) and (text := _consequence(trial, policy, name, op, after)):
            actions.append(OfferedAction(name, label, text))
    return Advice(actions, next_steps.next_step(snapshot, policy, op))


# Operations.


def _candidates(op: Operation) -> Iterator[tuple[str, str]]:
    """Yield the name and the label of each decision that has a meaning for the operation's state and kind."""
    match op.state:
        case State.AWAITING_APPROVAL:
            yield from (("approve", "Approve"), ("deny", "Deny"))
        case State.QUEUED:
            if op.needs_review:
                yield State.NOT_EXECUTED.value, "Keep trying"
            yield "deny", "Deny"
        case State.UNKNOWN:
            yield State.SUCCEEDED.value, "It happened"
            yield State.NOT_EXECUTED.value, "It did not happen"
        case State.FAILED | State.CANCELLED:
            # The label differs from an unknown's, so that one bulk action does not take both kinds.
            yield State.SUCCEEDED.value, "It happened after all" if op.attempts else "I did it by hand"
            yield State.NOT_EXECUTED.value, "Let its caller try again"
    if op.needs_review and op.state in next_steps.CHECKABLE:
        yield op.state.value, "I have checked it"
    if op.kind is OperationKind.WRITE and op.state in (State.UNKNOWN, State.SUCCEEDED):
        yield State.UNDONE.value, "I reversed it by hand"
    if can_be_corrected(op):
        yield State.SUCCEEDED.value, "It happened" if op.attempts else "I did it by hand"


def decision_for(
    name: str, operation_id: str, seen: str, actor: str, reason: str, response: Response | None = None
) -> OperatorDecision:
    """Return the command for the action with this name. Raises `Refusal` if there is no such action."""
    if name in ("approve", "deny"):
        return (Approve if name == "approve" else Deny)(operation_id, actor, reason, seen=seen)
    if name not in RESOLVABLE:
        raise Refusal(Code.BAD_REQUEST, "Nothing was changed: the console has no such action.")
    return Resolve(operation_id, actor, reason, State(name), response, seen=seen)


def _consequence(
    trial: Snapshot, policy: ActivePolicy, name: str, before: Operation, after: Operation
) -> str | None:
    """Say what a decision does, or return None if it would be of no use."""
    if name == "deny":
        return _denial(trial, after)
    if name == before.state:
        may_be_undone = after.state is State.SUCCEEDED and after.kind is OperationKind.WRITE
        return "Clears the flag" + (
            ", and lets an abort undo it." if may_be_undone else ", and sends nothing."
        )
    if name == State.SUCCEEDED:
        overrules = "Overrules “It did not happen”. " if before.attempts and can_be_corrected(before) else ""
        return overrules + _success(trial, policy, after)
    if name == State.UNDONE:
        return _reversal(trial, after)
    sending = next_steps.when_sent(trial, policy, after)
    if before.state is State.UNKNOWN:
        risk = "" if sending.is_never else " If it did happen after all, it will happen twice."
        return f"Records that it had no effect. {sending.sentence}{risk}"
    if sending.is_never:
        return None
    if name == "approve":
        return f"Approves exactly this call. {sending.sentence}"
    if before.state in UNSENT:
        return f"Clears the flag. {sending.sentence}"
    if after.on_commit and trial.one(WORKFLOW, after.workflow_id).state is not WorkflowState.OPEN:
        return None  # Only a retry of the commit sends it, and that needs no decision here.
    withdrawn = "cancellation" if before.state is State.CANCELLED else "stored failure"
    return f"Withdraws the {withdrawn}. {sending.sentence}"


def _denial(trial: Snapshot, op: Operation) -> str:
    never = "It is not sent again." if op.attempts else "It is never sent."
    if op.is_undo_or_confirm and trial.one(WORKFLOW, op.workflow_id).state is WorkflowState.FAILED:
        return "Cancels the call. Its workflow stays failed, and makes a new one if you retry it."
    if op.undoes:
        return f"Cancels the undo. {never} What it would undo stays, and the abort fails."
    if op.confirms:
        return f"Cancels the confirm. {never} The commit then turns into an abort."
    return f"Cancels the call. {never}"


def _success(trial: Snapshot, policy: ActivePolicy, op: Operation) -> str:
    workflow = trial.one(WORKFLOW, op.workflow_id)
    if op.kind is OperationKind.WEBHOOK:
        return "Records it as delivered. It is not sent again."
    if op.undoes:
        text = "Records a success, and what it undoes as undone."
    elif op.confirms:
        text = "Records a success. It is not sent again."
    elif _is_only_observed(policy, op):
        text = "Records a success. Its route is only observed, so a retry is still sent."
    else:
        text = "Records a success. A retry is told so, and sends nothing."
    if workflow.state is WorkflowState.FAILED:
        return f"{text} Its workflow stays failed until you retry it."
    if workflow.state is WorkflowState.COMPENSATING and not op.undoes:
        return f"{text} Its workflow was aborted, so the abort then undoes it if it has an undo."
    return f"{text} It is then flagged. {op.reason}" if op.needs_review else text


def _is_only_observed(policy: ActivePolicy, op: Operation) -> bool:
    upstream = policy.upstreams.get(op.upstream)
    return policy.observe or bool(upstream and upstream.routes.get(op.route or "", upstream.defaults).observe)


def _reversal(trial: Snapshot, op: Operation) -> str:
    undo = trial.get(OPERATION, op.undone_by) if op.undone_by else None
    if undo and undo.state in (State.IN_FLIGHT, State.UNKNOWN):
        return "Records it as undone. Its own undo has been sent too, so it may be reversed twice."
    return "Records it as undone. No undo is sent for it."


# Workflows.

_APPROVE_COMMIT = OfferedAction(
    "approve", "Approve the commit", "Confirms its reservations, and sends the writes that waited for this."
)
_APPROVE_CHILDS_COMMIT = replace(
    _APPROVE_COMMIT, consequence="Commits it. Nothing is sent until the workflows above it commit too."
)
_ABORT = OfferedAction(
    "abort", "Abort", "Cancels what is unsent, and undoes the rest in reverse, children included."
)
_RETRY_UNDOS = OfferedAction("retry", "Retry the undos", "Sends each failed undo again, and goes on undoing.")
_RETRY_COMMIT = OfferedAction(
    "retry", "Retry the commit", "Sends the refused or abandoned writes again, and goes on."
)
_ACCEPT_RESTORED = OfferedAction(
    "retry", "Let it run on", "Accepts the restored record as correct, and sends the rest of its plan."
)
_PAUSE = OfferedAction("pause", "Pause", "Stops new and queued writes. Probes and undos go on.")
_RESUME = OfferedAction("resume", "Resume", "Lets the writes go that its pause has stopped.")
_LIFT = OfferedAction(
    "lift", "Lift restrictions", "Removes its constraints, reversible-only and its end user."
)
_MIGRATE = OfferedAction("migrate", "Use today's policy", "Replaces its recorded probes, undos and confirms.")


def _workflow_actions(snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow) -> list[OfferedAction]:
    lineage = trees.lineage(snapshot, workflow)
    hold = [next_steps.HOLD] if holds.is_held(snapshot) else []
    pause_above = ["the workflow above it is resumed"] if any(each.paused for each in lineage[:-1]) else []
    waits = hold + (["it is resumed"] if workflow.paused else []) + pause_above
    restore = ["it is retried after the restore"] if holds.predates_restore(snapshot, workflow) else []
    is_aborted = outbox.is_aborted_or_past_deadline(snapshot, workflow)
    is_open, has_failed = workflow.state in UNDECIDED, workflow.state is WorkflowState.FAILED
    awaits_approval = workflow.approval == "requested"
    is_restricted = bool(workflow.constraints or workflow.reversible_only or workflow.subject)
    is_stopped_plan = not has_failed and needs_review_for(ReviewCode.RESTORED, workflow)
    choices = [
        (awaits_approval and not is_aborted and not workflow.root_id, _APPROVE_COMMIT.after(waits + restore)),
        (awaits_approval and not is_aborted and bool(workflow.root_id), _APPROVE_CHILDS_COMMIT),
        (has_failed and is_aborted, _RETRY_UNDOS.after(hold)),
        (has_failed and not is_aborted, _RETRY_COMMIT.after(waits)),
        (is_stopped_plan, _ACCEPT_RESTORED.after(waits)),
        (workflow.paused and not is_aborted, _RESUME.after(hold + pause_above)),
        (is_open and not workflow.paused, _PAUSE),
        (is_open or awaits_approval or (has_failed and not is_aborted), _ABORT.after(hold + restore)),
        (has_failed and _can_migrate(snapshot, policy, workflow), _MIGRATE),
        (is_open and is_restricted, _LIFT),
    ]
    return [action for applies, action in choices if applies]


def _can_migrate(snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow) -> bool:
    try:
        Migrate(policy, workflow.caller, workflow.name or "").decide(ScratchSnapshot(snapshot))
    except Refusal:
        return False
    return True
