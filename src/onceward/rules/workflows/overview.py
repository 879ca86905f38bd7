"""A workflow in full: its state, operations, children, constraints and brief."""

from collections.abc import Callable
from typing import Any

import orjson
from msgspec.structs import replace

from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import PAYLOAD, Snapshot
from onceward.model.states import State
from onceward.rules import trees, views
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.trees import operations_of
from onceward.rules.workflows.brief import MOST_DESCRIBED, brief


def overview(
    snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow, may_see: Callable[[Operation], bool]
) -> dict[str, Any]:
    """Of an operation that the asker may not see, neither the arguments nor the result are given."""
    lineage = trees.lineage(snapshot, workflow)
    children = trees.children(snapshot, workflow) if workflow.descendants else []
    ops = operations_of(snapshot, [workflow])
    visible = [op for op in ops if may_see(op)]
    shown = {view["id"]: view for view in views.listed(snapshot, visible, policy)}
    done = [op for op in visible if op.state is State.SUCCEEDED and not (op.record_only or op.is_follow_up)]
    answers = (name for op in done[-MOST_DESCRIBED:] for name in (op.response_payload, op.before_payload))
    snapshot.require([(PAYLOAD, name) for name in answers if name])

    def details(op: Operation) -> tuple[str | None, str | None]:
        if op.id not in shown:
            return None, None
        response = views.quoted_response(snapshot, op, policy) if op.state is State.SUCCEEDED else None
        return _text(shown[op.id]["args"]), _text(response and response["body"])

    # The path of an undo may hold a hidden value.
    as_shown = [
        replace(op, path=shown[op.id]["path"]) if op.is_follow_up and op.id in shown else op for op in ops
    ]
    return views.workflow(workflow) | {
        "paused": any(each.paused for each in lineage),
        "reversible_only": any(each.reversible_only for each in lineage),
        "constraints": [rule for each in lineage for rule in each.constraints],
        "children": [views.workflow(each) for each in children],
        "operations": [shown.get(op.id) or views.operation(op, None) for op in ops],
        "brief": brief(lineage, children, as_shown, details),
    }


def _text(value: object) -> str | None:
    if not value:
        return None
    return value if isinstance(value, str) else orjson.dumps(value).decode()
