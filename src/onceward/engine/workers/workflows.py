"""Moves on the workflows that are due: it applies deadlines, and carries out plans, commits and aborts.

This worker only queues steps, confirms and undos. The dispatcher sends them.
"""

import asyncio

from onceward.engine.calls import Caller
from onceward.engine.duties import Duty
from onceward.engine.runtime import Runtime
from onceward.engine.writes import PendingWrite
from onceward.model.records import Workflow
from onceward.model.refusals import Code, Refusal
from onceward.rules.operations.retries import Accepted
from onceward.rules.workflows.aborts import LeftToAnotherWrapper
from onceward.rules.workflows.plans import PreparedStep, RecordStepResult
from onceward.rules.workflows.progress import AdvanceWorkflow

AT_ONCE = 64
POLL_S = 0.25

_ALREADY_ADMITTED = (
    Code.APPROVAL_REQUIRED,
    Code.IN_PROGRESS,
    Code.OUTCOME_UNKNOWN,
    Code.RESULT_UNAVAILABLE,
    Code.CANCELLED,
    Code.UNDONE,
)
"""These refusals mean that a step already has an operation, which the refusal names."""


class WorkflowWorker:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.duty = Duty(
            "move workflows on", self._move_due_workflows, POLL_S, first_pause_s=0, is_essential=True
        )
        self.duty.wake_on_commits(runtime.ledger, Workflow)
        self._submitting: set[str] = set()
        """The ids of the workflows for which this process is submitting a step."""

    def switch_to(self, runtime: Runtime) -> None:
        """Move workflows on by another policy. A step that has been prepared keeps its runtime."""
        self._runtime = runtime

    async def _move_due_workflows(self) -> None:
        due = await self._runtime.ledger.store.due_workflows(AT_ONCE)
        if due:
            done, _ = await asyncio.wait([self._runtime.spawn(self._move_on(workflow)) for workflow in due])
            if len(due) == AT_ONCE and not any(task.cancelled() or task.exception() for task in done):
                self.duty.wake()

    async def _move_on(self, workflow: Workflow) -> None:
        runtime = self._runtime
        try:
            step = await runtime.ledger.submit(AdvanceWorkflow(runtime.policy, workflow))
        except LeftToAnotherWrapper:
            return
        if step and step.workflow_id not in self._submitting:
            self._submitting.add(step.workflow_id)
            runtime.spawn(self._submit_step(runtime, step))

    async def _submit_step(self, runtime: Runtime, step: PreparedStep) -> None:
        """Submit a plan's step as a delayed write, and record its operation or its refusal in the plan."""
        try:
            result = await self._admit_step(runtime, step)
        finally:
            self._submitting.discard(step.workflow_id)
        if result is not None:
            await self._runtime.ledger.submit(RecordStepResult(step, result))

    async def _admit_step(self, runtime: Runtime, step: PreparedStep) -> str | Refusal | None:
        """Returns the id of the step's operation, or a final refusal, or None if it must be tried again."""
        try:
            answer = await PendingWrite(runtime, step.write, Caller(step.write.names, wait_s=0)).answer()
        except Refusal as refusal:
            if refusal.operation and refusal.code in _ALREADY_ADMITTED:
                return refusal.operation
            return None if refusal.should_retry or refusal.code is Code.WORKFLOW_PAUSED else refusal
        return str(answer.operation["id"]) if isinstance(answer, Accepted) else answer.operation
