"""What a workflow and its ancestors forbid. These live in the ledger, so they outlast a model's memory."""

from onceward.model.records import Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.states import WorkflowState
from onceward.policy.expressions import Variables
from onceward.policy.restricted import Metered, constraint
from onceward.policy.schema import Route
from onceward.rules import trees
from onceward.rules.gates.conditions import demand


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
    metered = Metered(values)  # One allowance for them all, or their number would multiply it.
    for each in lineage:
        for rule in each.constraints:
            that = constraint(rule["that"])
            if unless_reading not in that.names:
                demand(that, rule["message"], metered)


def _called(workflow: Workflow, lineage: list[Workflow]) -> str:
    return "this workflow" if workflow is lineage[-1] else "a workflow that this one is part of"
