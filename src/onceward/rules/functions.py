"""What is particular to the upstream `functions`, whose calls are carried out by their callers' own programs.

Onceward cannot send to a function. It gives the program a *job* instead: to run the function, to probe it or
to undo it. A job is an ordinary claim on an operation, which the program keeps by heartbeats and ends with a
report. Everything else is decided by the same rules as for any other write.
"""

import json
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from onceward.model.records import Claim, ClockReading, Operation
from onceward.model.snapshot import OPERATION, PROCESS, Lookup, Snapshot
from onceward.model.states import State
from onceward.policy.loading.pinning import pinned_text
from onceward.policy.schema import Route
from onceward.rules.arguments.arguments import IDEMPOTENCY_FIELDS
from onceward.rules.heartbeats import DEAD_AFTER_S, RecordHeartbeat
from onceward.rules.identity import keys
from onceward.rules.identity.calls import Call
from onceward.rules.identity.idempotency_keys import KEY_HEADER
from onceward.rules.identity.keys import Names
from onceward.rules.operations.lifecycle import save
from onceward.rules.operations.outbox import HandleDueOperation
from onceward.rules.payloads import request_if_kept, stored_response
from onceward.wire.mcp import tool_of_path, tool_path

UNDO_SUFFIX = "/undo"
"""A function's call is stored as `POST /NAME`, like a tool's, and its undo as `POST /NAME/undo`."""
STILL_RUNNING = "Its process fell silent for a while, and has since said that the function is still running."


class Declaration(NamedTuple):
    """What a program says about one of its functions, in place of a route in the policy."""

    name: str
    intent: tuple[str, ...] | None
    settle_s: float | None
    """The probe's `settle`, or None if the function has no probe."""
    has_undo: bool

    def added_to(self, route: Route) -> Route:
        """Return the policy's route for the function, with whatever the policy leaves open filled in."""
        settings = {name: getattr(route, name) for name in Route.model_fields}
        if route.key.intent is None:
            settings["key"] = route.key.model_copy(update={"intent": self.intent})
        if not route.safe_to_resend:  # Running such a function again settles it, so it needs no probe.
            settings["function_settle_s"] = self.settle_s
        if self.has_undo and route.undo is None:
            path = tool_path(self.name) + UNDO_SUFFIX
            undo = {"undo": {"method": "POST", "path": path, "json": {"operation": "{{ op.id }}"}}}
            settings["undo"] = Route.model_validate(undo).undo
            settings["pinned"] = pinned_text(json.loads(route.pinned or "{}") | undo)
        return Route.model_construct(**settings)


class JobInputs(NamedTuple):
    """What a program needs to probe or undo a call that it may not have made itself."""

    function: str
    arguments: bytes
    result: bytes
    """These two are JSON, or empty if the ledger does not have them."""


def inputs_for(op: Operation, snapshot: Snapshot) -> JobInputs:
    call = snapshot.one(OPERATION, op.undoes) if op.undoes else op
    request, response = request_if_kept(snapshot, call), op.undoes and stored_response(snapshot, call)
    return JobInputs(
        tool_of_path(call.path), request.body if request else b"", response.body if response else b""
    )


def route_for_undo(defaults: Route) -> Route:
    """The policy's `defaults` are about a function's arguments and effects, so its undo takes few of them."""
    return Route.model_construct(give_up_after=defaults.give_up_after)


def note_own_key(call: Call, names: Names) -> None:
    """Have an `idempotency_key` argument count as the caller's own key. Refuses arguments that are no JSON.

    Arguments are compared without that one, so two calls that a program tells apart by it would be one. It
    holds only within its workflow, since a model may use the same key in every task.
    """
    fields = call.arguments.fields
    if key := next(filter(None, map(fields.get, IDEMPOTENCY_FIELDS)), None):
        scope = keys.workflow_id(names.caller, names.workflow or "")
        headers = [*call.request.headers, (KEY_HEADER, f"in-{scope}:{quote(str(key), errors='replace')}")]
        call.request = call.request.with_headers_and_body(headers, call.request.body)


def is_job_due(op: Operation, timer_now: float) -> bool:
    """Whether a program that has registered the function should now probe the operation, or carry it out."""
    is_waiting = op.state in (State.QUEUED, State.UNKNOWN) and not (op.owner or op.ahead or op.needs_review)
    is_due = op.retry_at is not None and op.retry_at <= timer_now
    return op.is_function and is_waiting and is_due and not op.needs_callers_retry


class TakeJob(HandleDueOperation):
    """Claims a due probe or undo for a program that has asked for one, as the dispatcher would for itself."""

    def _is_due(self, snapshot: Snapshot, op: Operation) -> bool:
        return is_job_due(op, snapshot.timer_now)

    def _leave_to_its_program(self, snapshot: Snapshot, op: Operation) -> bool:
        return False


@dataclass(slots=True)
class KeepJob:
    """Records a program's heartbeat for one of its jobs. It returns nothing."""

    caller: str
    operation_id: str
    attempt: int | None
    """The attempt that the program is running, or None if the job is a probe."""
    claim: Claim
    clock: ClockReading | None

    def needs(self) -> list[Lookup]:
        return [(OPERATION, self.operation_id), (PROCESS, self.claim.process)]

    def decide(self, snapshot: Snapshot) -> None:
        op = snapshot.get(OPERATION, self.operation_id)
        if op is None or op.caller != self.caller or not op.is_function:
            return
        if op.is_held_by(self.claim):
            RecordHeartbeat(self.claim.process, self.clock).decide(snapshot)
        elif op.state is State.UNKNOWN and op.last_replied_attempt != op.attempts == self.attempt:
            # The program was taken for dead, but its function is still running and may yet act. So no probe
            # may rule the effect out, until `settle` has passed since the program's last sign of life.
            op.settle_starts_at = max(op.settle_starts_at or 0, snapshot.watched_now + DEAD_AFTER_S)
            op.reason = STILL_RUNNING
            save(snapshot, op)
