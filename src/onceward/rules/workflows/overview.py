"""Builds the full view of one workflow, which callers and operators get when they look it up.

The view adds the restrictions in force, the children, the operations and the brief to `views.workflow_view`.
"""

from collections.abc import Callable
from typing import Any

import orjson
from msgspec.structs import replace

from onceward.model.records import Operation, Workflow
from onceward.model.snapshot import PAYLOAD, Snapshot
from onceward.model.states import State
from onceward.rules import trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.display import views
from onceward.rules.trees import operations_of
from onceward.rules.workflows.brief import MAX_DONE_LISTED, brief


def overview(
    snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow, may_see: Callable[[Operation], bool]
) -> dict[str, Any]:
    """Return the view as JSON. An operation that fails `may_see` is listed without arguments or a result."""
    lineage = trees.lineage(snapshot, workflow)
    children = trees.children(snapshot, workflow) if workflow.descendants else []
    ops = operations_of(snapshot, [workflow])
    visible = [op for op in ops if may_see(op)]
    views_by_id = {view["id"]: view for view in views.operation_list(snapshot, visible, policy)}
    _load_quoted_responses(snapshot, visible)

    def arguments_and_result(op: Operation) -> tuple[str | None, str | None]:
        if op.id not in views_by_id:
            return None, None
        response = views.quoted_response(snapshot, op, policy) if op.state is State.SUCCEEDED else None
        return _as_text(views_by_id[op.id]["args"]), _as_text(response and response["body"])

    # The path of an undo or a confirm may hold a redacted value, so the brief gets the path of its view.
    ops_for_brief = [
        replace(op, path=views_by_id[op.id]["path"]) if op.is_undo_or_confirm and op.id in views_by_id else op
        for op in ops
    ]
    return views.workflow_view(workflow) | {
        "paused": any(each.paused for each in lineage),
        "reversible_only": any(each.reversible_only for each in lineage),
        "constraints": [constraint for each in lineage for constraint in each.constraints],
        "children": [views.workflow_view(child) for child in children],
        "operations": [views_by_id.get(op.id) or views.operation_summary(op, None) for op in ops],
        "brief": brief(lineage, children, ops_for_brief, arguments_and_result),
    }


def _load_quoted_responses(snapshot: Snapshot, ops: list[Operation]) -> None:
    """Ask in one load for the payloads that the brief needs to quote the results of the latest writes."""
    done = [op for op in ops if op.state is State.SUCCEEDED and not (op.record_only or op.is_undo_or_confirm)]
    snapshot.require(
        [
            (PAYLOAD, payload_id)
            for op in done[-MAX_DONE_LISTED:]
            for payload_id in (op.response_payload, op.before_payload)
            if payload_id
        ]
    )


def _as_text(value: object) -> str | None:
    if not value:
        return None
    return value if isinstance(value, str) else orjson.dumps(value).decode()
