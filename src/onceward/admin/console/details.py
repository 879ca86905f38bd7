"""The page of one operation, and of one workflow."""

import re

from starlette.requests import Request

from onceward.admin.console.records import Records
from onceward.admin.console.rendering import Page
from onceward.admin.console.timeline import timeline
from onceward.model.records import Event, Operation, Workflow
from onceward.model.snapshot import WORKFLOW
from onceward.rules import wording
from onceward.wire.http.json_api import operation_in_path

MOST_EVENTS = 200

_WORKFLOW_ID = re.compile(r"[0-9a-f-]{1,64}")


async def operation_at(records: Records, request: Request) -> Operation:
    return await records.operation(operation_in_path(request))


async def workflow_at(records: Records, request: Request) -> Workflow:
    """A workflow goes by its id here, since a browser would not keep a name such as `..` in a path."""
    if not _WORKFLOW_ID.fullmatch(request.path_params["id"]):
        raise wording.no_such_workflow()
    return await records.workflow(request.path_params["id"])


async def operation(records: Records, request: Request) -> Page:
    op = await operation_at(records, request)
    evidence, events = await records.in_full(op), await records.engine.operations.events(op)
    refused = [each for each in events if each.type == "refused"]
    changed = {name for each in refused for name in each.detail.get("changed") or ()}
    values = {"item": evidence, "attempts": _attempts(events), "refused": refused, "changed": changed}
    return Page("operation", values | _history(events))


async def workflow(records: Records, request: Request) -> Page:
    found = await workflow_at(records, request)
    values = {
        "workflow": found,
        "ancestors": await records.load(WORKFLOW, found.ancestors),
        "timeline": await timeline(records, found),
    }
    return Page("workflow", values | _history(await records.engine.ledger.store.events(found.id)))


def _history(events: list[Event]) -> dict[str, object]:
    return {"events": events[-MOST_EVENTS:], "earlier_events": max(0, len(events) - MOST_EVENTS)}


def _attempts(events: list[Event]) -> list[tuple[int, list[Event]]]:
    """Each attempt's number, with the event that began it and any that tell how it ended."""
    attempts: dict[int, list[Event]] = {}
    for event in events:
        if number := event.detail.get("attempt"):
            attempts.setdefault(number, []).append(event)
    return sorted(attempts.items())[-MOST_EVENTS:]
