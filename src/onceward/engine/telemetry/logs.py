"""Logs the changes that someone on call needs to know about. An ordinary write produces no line.

A line holds names and ids. It never holds a change's `reason`, which can quote an argument or a reply.
"""

import logging
import re

from onceward.logs import Log
from onceward.model.records import Event, KnownUpstream, Operation, Workflow
from onceward.model.snapshot import Changes
from onceward.model.states import State, WorkflowState

log = Log(__name__)

_TRACEPARENT = re.compile(r"[0-9a-f]{2}-(?P<trace_id>[0-9a-f]{32})-(?P<span_id>[0-9a-f]{16})-")
_ORDINARY_STATES = frozenset({State.NOT_EXECUTED, State.QUEUED, State.IN_FLIGHT, State.SUCCEEDED})
"""A change between two of these states is never logged, so it is skipped before any record is looked up."""

LogLine = tuple[int, str]
"""A level and a message."""


def log_changes(changes: Changes) -> None:
    """Write a line for each noteworthy event of a commit."""
    records = changes.records
    for event in changes.events:
        if (
            event.type == "changed"
            and event.state in _ORDINARY_STATES
            and event.detail.get("was") in _ORDINARY_STATES
        ):
            continue
        subjects = (records.get((kind, event.subject)) for kind in (Operation, Workflow, KnownUpstream))
        match next(filter(None, subjects), None):
            case Operation() as op if line := _operation_line(event):
                _log(line, event, **_identifiers(op), attempts=op.attempts, status=op.response_status)
            case Workflow() as workflow if line := _workflow_line(event):
                _log(line, event, workflow=workflow.name, caller=workflow.caller or None)
            case KnownUpstream() as upstream if line := _upstream_line(event):
                _log(line, event, upstream=upstream.id, **event.detail)


def _operation_line(event: Event) -> LogLine | None:
    match event.type, event.state:
        case "needs_review", _:
            return logging.ERROR, "An operation needs review."
        case "changed", State.UNKNOWN:
            return logging.WARNING, "An operation's outcome is unknown."
        case "changed", State.AWAITING_APPROVAL:
            return logging.INFO, "An operation awaits approval."
        case "changed", State.CANCELLED:
            return logging.INFO, "An operation was cancelled."
        case "changed", _ if event.detail.get("was") == State.UNKNOWN:
            return logging.INFO, "An unknown outcome was settled."
    return None


def _workflow_line(event: Event) -> LogLine | None:
    match event.type, event.state:
        case "changed", WorkflowState.FAILED:
            return logging.ERROR, "A workflow failed, and effects of it remain."
        case "changed", WorkflowState.COMPENSATED:
            return logging.INFO, "A workflow was compensated."
        case "approval_requested", _:
            return logging.INFO, "A workflow awaits approval."
    return None


def _upstream_line(event: Event) -> LogLine | None:
    match event.type, event.state:
        case "circuit", "open":
            return logging.WARNING, "An upstream's breaker opened."
        case "pause", _:
            return logging.WARNING, "An upstream has asked for a pause."
        case "circuit", "closed":
            return logging.INFO, "An upstream's breaker closed."
    return None


def _identifiers(op: Operation) -> dict[str, str | None]:
    """Return the names and ids by which a reader can find the operation and its trace."""
    trace = _TRACEPARENT.match(op.traceparent or "")
    return {
        "operation": op.id,
        "workflow": op.workflow,
        "step": op.step,
        "caller": op.caller or None,
        "upstream": op.upstream,
        "route": op.route,
        "undoes": op.undoes,
        **(trace.groupdict() if trace else {}),
    }


def _log(line: LogLine, event: Event, **fields: object) -> None:
    present = {name: value for name, value in fields.items() if value is not None}
    level, message = line
    log.log(level, message, state=str(event.state), actor=event.actor, **present)
