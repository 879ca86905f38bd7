"""Moves workflows on: deadlines, plans, commits and compensation. What they send, the dispatcher delivers."""

import asyncio

from onceward.engine.runtime import Runtime
from onceward.engine.workers.polling import Poller
from onceward.engine.writes import PendingWrite, Result
from onceward.model.records import Workflow
from onceward.model.refusals import Code, Refusal
from onceward.rules.workflows.planning import RunStep, StepOffered
from onceward.rules.workflows.progress import Progress

AT_ONCE = 64

_ABOUT_ITS_OWN_OPERATION = (
    Code.APPROVAL_REQUIRED,
    Code.IN_PROGRESS,
    Code.OUTCOME_UNKNOWN,
    Code.RESULT_UNAVAILABLE,
    Code.CANCELLED,
    Code.UNDONE,
)


class WorkflowWorker:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._poller = Poller(runtime, Workflow)
        self._offering: set[str] = set()

    async def keep_conducting(self) -> None:
        await self._poller.run(self._conduct)

    async def _conduct(self) -> None:
        due = await self._runtime.ledger.store.due_workflows(AT_ONCE)
        if due:
            done, _ = await asyncio.wait([self._runtime.spawn(self._progress(workflow)) for workflow in due])
            if len(due) == AT_ONCE and not any(task.cancelled() or task.exception() for task in done):
                self._poller.wake()

    async def _progress(self, workflow: Workflow) -> None:
        runtime = self._runtime
        for step in await runtime.ledger.submit(Progress(runtime.policy, workflow)):
            if step.workflow_id not in self._offering:
                self._offering.add(step.workflow_id)
                runtime.spawn(self._offer(step))

    async def _offer(self, step: RunStep) -> None:
        """Make the step's call as a caller would, and note what came of it."""
        try:
            result = await self._call(step)
        finally:
            self._offering.discard(step.workflow_id)
        if result is not None:
            await self._runtime.ledger.submit(StepOffered(step, result))

    async def _call(self, step: RunStep) -> str | Refusal | None:
        """None for a refusal that will pass, after which the step is offered again."""
        never: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        try:
            answer = await PendingWrite(self._runtime, step.write, 0, never).answer()
        except Refusal as refusal:
            if refusal.operation and refusal.code in _ABOUT_ITS_OWN_OPERATION:
                return refusal.operation
            return None if refusal.should_retry or refusal.code is Code.WORKFLOW_PAUSED else refusal
        return answer.operation if isinstance(answer, Result) else str(answer.operation["id"])
