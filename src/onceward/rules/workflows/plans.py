"""Plans: checked whole when they are given, then sent a step at a time as the caller's own calls would be."""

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
from onceward.rules import responses, trees, variables
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.gates import conditions, restrictions
from onceward.rules.identity.calls import Call, Options, Write, check_reach
from onceward.rules.identity.keys import Names
from onceward.rules.operations import create
from onceward.rules.operations.lifecycle import PROXY
from onceward.rules.payloads import stored_response
from onceward.rules.trees import is_in_hand
from onceward.rules.variables import Variables
from onceward.rules.workflows import aborts, commits

STEP_RETRIED_AFTER_S = 2.0
"""A step is offered again if its operation has not been noted by then. Offering it twice is only a retry."""

_AS_PLANNED = Options(planned=True)


@dataclass(frozen=True, slots=True)
class RunStep:
    workflow_id: str
    number: int
    write: Write


@lru_cache(maxsize=64)
def steps_in(plan: bytes) -> tuple[PlanStep, ...]:
    return read_plan(orjson.loads(plan))


def check(
    snapshot: Snapshot, policy: ActivePolicy, lineage: list[Workflow], steps: tuple[PlanStep, ...]
) -> None:
    """Refuse a plan with any step that is sure to be refused, naming the step."""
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


def carry_on(snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow) -> RunStep | None:
    """Take the next step for a running plan: offer a call, commit, or abort at a failure."""
    steps = steps_in(snapshot.one(PAYLOAD, workflow.plan or "").data)
    snapshot.require([(OPERATION, name) for name in workflow.plan_operations])
    taken = [snapshot.one(OPERATION, name) for name in workflow.plan_operations]
    if taken and not _has_passed(taken[-1]):
        if not is_in_hand(taken[-1]):
            _fail(snapshot, workflow, steps[len(taken) - 1], f"It is {taken[-1].state}. {taken[-1].reason}")
        return None
    if trees.is_paused(snapshot, workflow):
        return None
    if len(taken) == len(steps):
        _commit(snapshot, policy, workflow)
        return None
    step = steps[len(taken)]
    try:
        results = {earlier.step: op for earlier, op in zip(steps, taken, strict=False)}
        snapshot.require([(PAYLOAD, kept) for name in step.uses if (kept := results[name].response_payload)])
        write = _as_write(
            policy, workflow, step, step.render(_variables(snapshot, policy, workflow, results))
        )
    except (ExpressionError, Refusal) as error:
        _fail(snapshot, workflow, step, str(error))
        return None
    trees.wake(snapshot, workflow, STEP_RETRIED_AFTER_S)
    return RunStep(workflow.id, len(taken), write)


@dataclass(slots=True)
class StepOffered:
    """What came of offering a step: its operation, or the refusal that ends the plan."""

    step: RunStep
    result: str | Refusal

    def needs(self) -> list[Lookup]:
        return [(WORKFLOW, self.step.workflow_id)]

    def decide(self, snapshot: Snapshot) -> None:
        workflow = snapshot.one(WORKFLOW, self.step.workflow_id)
        if not workflow.running or len(workflow.plan_operations) != self.step.number:
            return
        if isinstance(self.result, Refusal):
            reason = f"Step {self.step.write.names.step!r} was refused. {self.result.message}"
            aborts.abort(snapshot, workflow, PROXY, reason)
        elif _answers_a_step(snapshot.one(OPERATION, self.result), workflow):
            workflow.plan_operations.append(self.result)
            trees.save(snapshot, workflow)
            trees.wake(snapshot, workflow)


def _answers_a_step(op: Operation, workflow: Workflow) -> bool:
    """Under `scope: global` a step can meet another workflow's operation, or its undo.

    Neither would wake this plan, so the step is offered until that has failed, or is safe to rely on.
    """
    if op.is_follow_up:
        return False
    if op.workflow_id == workflow.id:
        return True
    return op.unsafe_to_undo is not None if op.state is State.SUCCEEDED else not is_in_hand(op)


def _has_passed(op: Operation) -> bool:
    return op.state is State.SUCCEEDED or (op.awaits_commit and op.state in UNSENT)


def _commit(snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow) -> None:
    try:
        commits.commit(snapshot, policy, workflow, PROXY)
    except Refusal as refusal:
        # Any other refusal is for a write or a child that has yet to finish, and that will wake it.
        if refusal.code is Code.DENIED:
            aborts.abort(snapshot, workflow, PROXY, refusal.message)


def _fail(snapshot: Snapshot, workflow: Workflow, step: PlanStep, cause: str) -> None:
    aborts.abort(snapshot, workflow, PROXY, f"Step {step.step!r} failed. {cause}")


def _variables(
    snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow, results: dict[str, Operation]
) -> Variables:
    def result_of(name: str, op: Operation) -> object:
        return responses.of_stored(lambda: stored_response(snapshot, op), f"steps.{name}", policy.limits)

    return Variables(
        steps=lambda: {name: result_of(name, op) for name, op in results.items()},
        workflow=variables.of_workflow(snapshot, workflow.id, workflow.name, policy.limits),
    )


def _call(policy: ActivePolicy, step: PlanStep, request: Request) -> Call:
    return Call(policy.router.locate_in(step.upstream, request.method, request.path), request, policy.limits)


def _as_write(policy: ActivePolicy, workflow: Workflow, step: PlanStep, request: Request) -> Write:
    check_reach(policy, workflow.caller, step.upstream)
    call = _call(policy, step, request)
    return call.as_write(call.match(), Names(workflow.caller, workflow.name, step.step), _AS_PLANNED)


def _check_step(snapshot: Snapshot, policy: ActivePolicy, lineage: list[Workflow], step: PlanStep) -> None:
    outline = _call(policy, step, Request(step.method, step.outline, "", [], b""))
    check_reach(policy, lineage[-1].caller, step.upstream)
    if problem := protocol_mismatch(step, outline.location.upstream):
        raise Refusal(Code.BAD_REQUEST, f"The upstream {problem}.")
    # This is not in `read_plan`, which also reads stored plans and knows no upstream's `secret_headers`.
    listed = outline.location.upstream.credential_headers
    if secret := [name for name in step.headers if name in listed] + step.written_secrets:
        raise Refusal(
            Code.BAD_REQUEST, f"A plan is stored, so it may not carry a credential such as `{secret[0]}`."
        )
    if not step.uses:
        _check_known_call(snapshot, policy, lineage, step)
    elif not outline.location.needs_args and (match := outline.match()).kind == "write":
        restrictions.check_reversible(lineage, match.route)


def _check_known_call(
    snapshot: Snapshot, policy: ActivePolicy, lineage: list[Workflow], step: PlanStep
) -> None:
    """A step that uses no earlier result can meet, even now, the rules that read nothing but the call."""
    workflow = lineage[-1]
    write = _as_write(policy, workflow, step, step.render(_variables(snapshot, policy, workflow, {})))
    op = create.new_operation(snapshot, write, write.identity.key)
    values = variables.of_call(
        snapshot, op, write.call.fields, write.match.params, lambda: None, policy.limits
    )
    conditions.require_all(
        (rule for rule in write.route.require if not rule.that.names & {"workflow", "before"}), values
    )
    if not write.record_only:
        restrictions.check_reversible(lineage, write.route)
        restrictions.check_constraints(lineage, values, unless_reading="workflow")
