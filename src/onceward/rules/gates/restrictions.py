"""What a workflow and its ancestors forbid. These live in the ledger, so they outlast a model's memory."""

from onceward.model.records import Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.states import WorkflowState
from onceward.policy.expressions import Variables
from onceward.policy.expressions.restricted import MeteredVariables, compile_constraint
from onceward.policy.schema import Route
from onceward.rules import trees, wording
from onceward.rules.gates.conditions import require
from onceward.rules.gates.gate import Gate, GatedCall
from onceward.rules.identity.calls import Write


class RestrictionsGate(Gate):
    """Refuses a write that its workflow, or an ancestor of that workflow, does not allow."""

    def check(self, gated: GatedCall) -> None:
        write, lineage = gated.call, gated.lineage
        if not isinstance(write, Write) or write.record_only:
            return
        check_open(lineage, gated.snapshot.now)
        if not write.options.planned:
            check_subject(lineage, write.options.subject)
        check_reversible(lineage, write.route)
        check_constraints(lineage, gated.values)


class HeldCredentialsGate(Gate):
    """Refuses a write with the caller's own credentials if a worker would later need those credentials."""

    def check(self, gated: GatedCall) -> None:
        write = gated.call
        if not isinstance(write, Write) or write.record_only or not write.credentials:
            return
        if need := _later_send(write):
            raise wording.credentials_not_held(write.upstream.name, need, list(dict(write.credentials)))


def check_open(lineage: list[Workflow], now: float) -> None:
    for each in reversed(lineage):
        if each.state is not WorkflowState.OPEN or trees.is_past_deadline(each, now):
            standing = "past its deadline" if each.state is WorkflowState.OPEN else each.state
            raise Refusal(
                Code.WORKFLOW_CLOSED,
                f"Nothing was sent: {_called(each, lineage)} is {standing}, so it takes no new writes.",
            )
    check_not_paused(lineage)


def check_not_paused(lineage: list[Workflow]) -> None:
    for each in reversed(lineage):
        if each.paused:
            raise Refusal(
                Code.WORKFLOW_PAUSED,
                f"Nothing was sent: {_called(each, lineage)} is paused. Only an operator can resume it.",
            )


def check_subject(lineage: list[Workflow], subject: str | None) -> None:
    if any(each.subject not in (None, subject) for each in lineage):
        raise Refusal(
            Code.DENIED,
            "Nothing was sent: this workflow is bound to one end user, and the call's Onceward-Subject "
            "does not name that user.",
        )


def check_reversible(lineage: list[Workflow], route: Route) -> None:
    if route.undo is None and route.deliver != "on_commit" and any(each.reversible_only for each in lineage):
        raise Refusal(
            Code.DENIED,
            "Nothing was sent: this workflow is reversible_only, and this call could not be undone. Only "
            "calls whose route has an undo, or waits for the commit, are allowed.",
        )


def check_constraints(lineage: list[Workflow], values: Variables, *, unless_reading: str = "") -> None:
    metered = MeteredVariables(values)  # One allowance for them all, or their number would multiply it.
    for each in lineage:
        for rule in each.constraints:
            that = compile_constraint(rule["that"])
            if unless_reading not in that.names:
                require(that, rule["message"], metered)


def _called(workflow: Workflow, lineage: list[Workflow]) -> str:
    return "this workflow" if workflow is lineage[-1] else "a workflow that this one is part of"


def _later_send(write: Write) -> str | None:
    """What would have to be sent later, with no caller there to supply its credentials."""
    if write.delayed:
        return "delayed delivery"
    if write.route.confirm:
        return "a confirm"
    can_be_aborted = write.names.workflow is not None
    return "an undo" if can_be_aborted and write.route.undo not in (None, "not_needed") else None
