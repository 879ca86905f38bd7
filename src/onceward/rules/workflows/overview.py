"""Builds the full view of one workflow, which callers and operators get when they look it up.

The view adds the restrictions in force, the children, a page of operations and the brief to
`views.workflow_view`. It takes the same work however long the workflow is.
"""

import re
from collections.abc import Callable
from typing import Any

import orjson
from msgspec.structs import replace

from onceward.model import pages
from onceward.model.progress import Place
from onceward.model.records import Operation, Workflow
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import PAYLOAD, Snapshot, for_each
from onceward.model.states import UNSENT, State
from onceward.rules import scans, trees
from onceward.rules.active_policy import ActivePolicy
from onceward.rules.display import views
from onceward.rules.workflows.brief import UNKNOWN_STATES, brief, described_in_full

MAX_QUOTED_BYTES = 256 * 1024
"""The brief does not quote the result of a call that is stored in more than this."""

_CURSOR = re.compile(r"(\d{1,12}(?:\.\d{1,20})?)-(\d{1,15})", re.ASCII)

MaySee = Callable[[Operation], bool]


def overview(
    snapshot: Snapshot, policy: ActivePolicy, workflow: Workflow, may_see: MaySee, cursor: str | None = None
) -> dict[str, Any]:
    """Return the view as JSON. An operation that fails `may_see` is listed without arguments or a result."""
    snapshot.scan(min(workflow.operations, pages.PAGE_ROWS))
    lineage = trees.lineage(snapshot, workflow)
    children = trees.children(snapshot, workflow)
    ops, next_cursor = _page(snapshot, workflow, cursor)
    # The page's arguments come last, so that they are not parsed again whenever the brief needs a load.
    written_brief = _brief(snapshot, policy, lineage, children, may_see)
    visible = views.operation_list(snapshot, [op for op in ops if may_see(op)], policy)
    views_by_id = {view["id"]: view for view in visible}
    return views.workflow_view(workflow) | {
        "paused": any(each.paused for each in lineage),
        "reversible_only": any(each.reversible_only for each in lineage),
        "constraints": [constraint for each in lineage for constraint in each.constraints],
        "children": [views.workflow_view(child) for child in children],
        "operations": [views_by_id.get(op.id) or views.operation_summary(op, None) for op in ops],
        "next": next_cursor,
        "brief": written_brief,
    }


def _page(snapshot: Snapshot, workflow: Workflow, cursor: str | None) -> tuple[list[Operation], str | None]:
    """Return the operations that follow the cursor, and the cursor that follows them if there are more."""
    if cursor is None and workflow.operations <= pages.PAGE_ROWS:
        found = trees.operations_of(snapshot, [workflow])
    else:
        found = pages.operations_after(snapshot, _place_of(workflow, cursor))
    ops = scans.within_page_bytes(found[: pages.PAGE_ROWS], _listed_bytes)
    next_cursor = f"{ops[-1].created_at!r}-{ops[-1].position}" if len(ops) < len(found) else None
    return sorted(ops, key=lambda op: op.position), next_cursor


def _place_of(workflow: Workflow, cursor: str | None) -> Place:
    if cursor is None:
        return Place(workflow.id)
    if not (parts := _CURSOR.fullmatch(cursor)):
        raise Refusal(Code.BAD_REQUEST, "`cursor` must be the `next` of an earlier page, unchanged.")
    return Place(workflow.id, float(parts[1]), int(parts[2]))


def _listed_bytes(op: Operation) -> int:
    """How much of its request has to be parsed to list an operation."""
    return op.request_bytes if views.has_listed_arguments(op) else 0


def _brief(
    snapshot: Snapshot,
    policy: ActivePolicy,
    lineage: list[Workflow],
    children: list[Workflow],
    may_see: MaySee,
) -> str:
    ops, is_all = _operations_for_brief(snapshot, lineage[-1])
    described = [op for op in described_in_full(ops) if may_see(op)]
    quoted = [op for op in described if op.state is State.SUCCEEDED and op.stored_bytes <= MAX_QUOTED_BYTES]
    payload_ids = (each for op in quoted for each in (op.response_payload, op.before_payload))
    snapshot.require([(PAYLOAD, each) for each in payload_ids if each])
    views_by_id = {view["id"]: view for view in views.operation_list(snapshot, described, policy)}
    responses = for_each(quoted, lambda op: views.start_of_response(snapshot, op, policy))
    results = {op.id: response and response["body"] for op, response in zip(quoted, responses, strict=True)}

    def arguments_and_result(op: Operation) -> tuple[str | None, str | None]:
        return _as_text(views_by_id.get(op.id, {}).get("args")), _as_text(results.get(op.id))

    # The path of an undo or a confirm may hold a redacted value, so the brief gets the path of its view.
    ops = [
        replace(op, path=views_by_id[op.id]["path"]) if op.is_undo_or_confirm and op.id in views_by_id else op
        for op in ops
    ]
    return brief(lineage, children, ops, arguments_and_result, is_all=is_all)


def _operations_for_brief(snapshot: Snapshot, workflow: Workflow) -> tuple[list[Operation], bool]:
    """Return the latest operations and the oldest unsettled ones, and whether the workflow has no others."""
    if workflow.operations <= pages.PAGE_ROWS:
        return sorted(trees.operations_of(snapshot, [workflow]), key=lambda op: op.position), True
    newest, *unsettled = for_each(
        [None, UNKNOWN_STATES, UNSENT],
        lambda states: (
            pages.operations_in(snapshot, workflow.id, states)
            if states
            else pages.newest_operations(snapshot, workflow.id)
        ),
    )
    by_id = {op.id: op for ops in (newest, *unsettled) for op in ops}
    return sorted(by_id.values(), key=lambda op: op.position), len(newest) < pages.LOADED_ROWS


def _as_text(value: object) -> str | None:
    if not value:
        return None
    return value if isinstance(value, str) else orjson.dumps(value).decode()
