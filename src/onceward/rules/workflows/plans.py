"""Checks a plan when a caller submits it, and then runs it one step at a time.

`advance` returns the next step as a `PreparedStep`. The workflow worker makes that call as a caller would, so
that it passes the same gates, and submits the outcome as a `RecordStepResult`. The workflow commits after its
last step, and aborts at the first step that is refused, fails or stays unknown.
"""

from dataclasses import dataclass
from functools import lru_cache

import orjson

from onceward.model.messages import Request
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import OPERATION, PAYLOAD, WORKFLOW, Lookup, Snapshot
from onceward.model.states import UNSENT, State
from onceward.policy.checks.contradictions import protocol_mismatch
from onceward.policy.expressions import ExpressionError
from onceward.policy.plans import PlanStep, read_plan
from onceward.rules import trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.evaluation import variables
from onceward.rules.evaluation.variables import LazyVariables
from onceward.rules.gates import conditions, restrictions
from onceward.rules.identity.calls import Call, Options, require_upstream_allowed
from onceward.rules.identity.keys import Names
from onceward.rules.identity.writes import Write, as_write
from onceward.rules.operations import create
from onceward.rules.operations.lifecycle import PROXY
from onceward.rules.payloads import stored_response
from onceward.rules.trees import is_worth_waiting_for
from onceward.rules.workflows import aborts, commits

STEP_RETRIED_AFTER_S = 2.0
"""A step whose result is not recorded by then is called again. That is safe: the second call is a retry."""

_STEP_OPTIONS = Options(planned=True)


@dataclass(frozen=True, slots=True)
class PreparedStep:
    """The next call of a running plan, for the workflow worker to make."""

    workflow_id: str
    index: int
    """The step's place in the plan, counted from 0."""
    write: Write


@lru_cache(maxsize=64)
def steps_in(plan: bytes) -> tuple[PlanStep, ...]:
    """Compile a plan's JSON. Raises `PlanError`."""
    return read_plan(orjson.loads(plan))


# Running a plan.


def advance(snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow) -> PreparedStep | None:
    """Return the next step of a running plan. Returns None if the plan has to wait, commits or aborts."""
    steps = steps_in(snapshot.one(PAYLOAD, workflow.plan or "").data)
    snapshot.require([(OPERATION, op_id) for op_id in workflow.plan_operations])
    ops = [snapshot.one(OPERATION, op_id) for op_id in workflow.plan_operations]
    next_index = len(ops)
    if ops and not _lets_plan_go_on(latest := ops[-1]):
        if not is_worth_waiting_for(latest):
            cause = f"It is {latest.state}. {latest.reason}"
            _abort_at_step(snapshot, workflow, steps[next_index - 1], cause)
        return None
    if trees.is_paused(snapshot, workflow):
        return None
    if next_index == len(steps):
        _try_to_commit(snapshot, policy, workflow)
        return None

    step = steps[next_index]
    ops_by_step = {earlier.step: op for earlier, op in zip(steps, ops, strict=False)}
    response_ids = [ops_by_step[name].response_payload for name in step.uses]
    snapshot.require([(PAYLOAD, payload_id) for payload_id in response_ids if payload_id])
    try:
        write = _build_write(snapshot, policy, workflow, step, ops_by_step)
    except (ExpressionError, Refusal) as error:
        _abort_at_step(snapshot, workflow, step, str(error))
        return None
    trees.wake(snapshot, workflow, STEP_RETRIED_AFTER_S)
    return PreparedStep(workflow.id, next_index, write)


@dataclass(slots=True)
class RecordStepResult:
    """Record the operation that a step's call led to, or abort the workflow if the call was refused."""

    step: PreparedStep
    result: str | Refusal
    """The id of the operation, or the refusal."""

    def needs(self) -> list[Lookup]:
        return [(WORKFLOW, self.step.workflow_id)]

    def decide(self, snapshot: Snapshot) -> None:
        workflow = snapshot.one(WORKFLOW, self.step.workflow_id)
        if not workflow.running or len(workflow.plan_operations) != self.step.index:
            return  # The plan has ended, or another call for this step has been recorded first.
        if isinstance(self.result, Refusal):
            reason = f"Step {self.step.write.names.step!r} was refused. {self.result.message}"
            aborts.begin(snapshot, workflow, PROXY, reason)
        elif _can_be_step_result(snapshot.one(OPERATION, self.result), workflow):
            workflow.plan_operations.append(self.result)
            trees.save(snapshot, workflow)
            trees.wake(snapshot, workflow)


def _can_be_step_result(op: Operation, workflow: Workflow) -> bool:
    """Whether the plan may record this operation for its step. If not, the step is called again later.

    Under `scope: global`, a step's call can lead to another workflow's operation, or to the undo of one.
    Neither wakes this plan when it settles. So such an operation is recorded only when it is no longer worth
    waiting for, or when it has succeeded and its own workflow's abort can no longer undo it.
    """
    if op.is_undo_or_confirm:
        return False
    if op.workflow_id == workflow.id:
        return True
    if op.state is State.SUCCEEDED:
        return op.unsafe_to_undo is not None
    return not is_worth_waiting_for(op)


def _lets_plan_go_on(op: Operation) -> bool:
    """Whether a step's operation has succeeded, or is an `on_commit` write that waits for the commit."""
    return op.state is State.SUCCEEDED or (op.awaits_commit and op.state in UNSENT)


def _try_to_commit(snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow) -> None:
    """Begin the commit, or abort the workflow if an invariant denies the commit."""
    try:
        commits.begin(snapshot, policy, workflow, PROXY)
    except Refusal as refusal:
        # Any other refusal is about a write or a child that is unfinished, and whose end will wake the plan.
        if refusal.code is Code.DENIED:
            aborts.begin(snapshot, workflow, PROXY, refusal.message)


def _abort_at_step(snapshot: Snapshot, workflow: Workflow, step: PlanStep, cause: str) -> None:
    aborts.begin(snapshot, workflow, PROXY, f"Step {step.step!r} failed. {cause}")


# Checking a plan before it is stored.


def check(
    snapshot: Snapshot, policy: ActivePolicy, lineage: list[Workflow], steps: tuple[PlanStep, ...]
) -> None:
    """Raise a `Refusal` that names the first step which is sure to be refused when the plan runs.

    The plan is for the last workflow of `lineage`.
    """
    for step in steps:
        try:
            _check_step(snapshot, policy, lineage, step)
        except ExpressionError as error:
            raise Refusal(
                Code.BAD_REQUEST, f"Nothing was changed: step {step.step!r}: {error}.", step=step.step
            ) from None
        except Refusal as refusal:
            code = Code.BAD_REQUEST if refusal.code is Code.NOT_FOUND else refusal.code
            raise Refusal(
                code, f"The plan was refused at step {step.step!r}. {refusal.message}", step=step.step
            ) from None


def _check_step(snapshot: Snapshot, policy: ActivePolicy, lineage: list[Workflow], step: PlanStep) -> None:
    """Check as much of the step as is known before any step has run."""
    # The outline is a call with no arguments, whose path has a placeholder for each expression.
    outline = _build_call(policy, step, Request(step.method, step.outline, "", [], b""))
    upstream = outline.location.upstream
    require_upstream_allowed(policy, lineage[-1].caller, step.upstream)
    if problem := protocol_mismatch(step, upstream):
        raise Refusal(Code.BAD_REQUEST, f"The upstream {problem}.")
    # `read_plan` cannot check this: it also reads stored plans, and knows no upstream's `secret_headers`.
    secrets = [name for name in step.headers if name in upstream.credential_headers] + step.written_secrets
    if secrets:
        raise Refusal(
            Code.BAD_REQUEST, f"A plan is stored, so it may not carry a credential such as `{secrets[0]}`."
        )
    if not step.uses:
        _check_independent_step(snapshot, policy, lineage, step)
    elif not outline.location.needs_args and (match := outline.resolve_route_and_kind()).kind == "write":
        # The arguments depend on earlier results, but the route does not depend on the arguments.
        restrictions.check_reversible(lineage, match.route)


def _check_independent_step(
    snapshot: Snapshot, policy: ActivePolicy, lineage: list[Workflow], step: PlanStep
) -> None:
    """Check a step that uses no earlier result against the rules that read nothing but the call itself."""
    write = _build_write(snapshot, policy, lineage[-1], step, {})
    op = create.new_operation(snapshot, write, write.identity.key)
    values = variables.for_operation(
        snapshot, op, write.call.expression_variable, write.match.params, lambda: None, policy.limits
    )
    conditions.require_all(
        (rule for rule in write.route.require if not rule.that.names & {"workflow", "before"}), values
    )
    if not write.record_only:
        restrictions.check_reversible(lineage, write.route)
        restrictions.check_constraints(lineage, values, unless_reading="workflow")


# Turning a step into a call.


def _build_write(
    snapshot: Snapshot,
    policy: ActivePolicy,
    workflow: Workflow,
    step: PlanStep,
    ops_by_step: dict[str, Operation],
) -> Write:
    """Render the step with the results of earlier steps. Raises `ExpressionError` or a `Refusal`."""

    def result_of(name: str, op: Operation) -> object:
        return variables.stored_response_variable(
            lambda: stored_response(snapshot, op), f"steps.{name}", policy.limits
        )

    values = LazyVariables(
        steps=lambda: {name: result_of(name, op) for name, op in ops_by_step.items()},
        workflow=variables.workflow_variable(snapshot, workflow.id, workflow.name, policy.limits),
    )
    request = step.render(values)
    require_upstream_allowed(policy, workflow.caller, step.upstream)
    call = _build_call(policy, step, request)
    return as_write(
        call, call.resolve_route_and_kind(), Names(workflow.caller, workflow.name, step.step), _STEP_OPTIONS
    )


def _build_call(policy: ActivePolicy, step: PlanStep, request: Request) -> Call:
    return Call(policy.router.locate_in(step.upstream, request.method, request.path), request, policy.limits)
