"""Gives jobs to the programs that carry out functions, and records what they report.

For the upstream `functions` this takes the place of a transport. An attempt is split in two: the permit goes
out as a job, and the report comes back as the reply. The two halves may reach different replicas, so a job's
id holds all that is needed to finish it from the ledger.
"""

import asyncio
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple, Self

from onceward.engine.attempts import AttemptRunner
from onceward.engine.calls import Job
from onceward.engine.runtime import Runtime
from onceward.model.records import Claim
from onceward.model.refusals import Code, Refusal
from onceward.model.snapshot import OPERATION, Snapshot, UndecryptableRow
from onceward.model.states import State
from onceward.rules.functions import KeepJob, TakeJob, inputs_for, is_job_due
from onceward.rules.operations.attempts import SendPermit
from onceward.rules.operations.probes import ProbeFinding
from onceward.rules.operations.recovery import ApplyProbeFinding, RecoveryPermit
from onceward.rules.operations.stored_call import StoredCall
from onceward.rules.protocols.functions import reply_for
from onceward.rules.repeats.confirmations import is_further_effect

ATTEMPTS_REMEMBERED = 1000
REMEMBERED_REQUEST_BYTES = 16 * 1024
UNRECORDED_JOB_ID = "unrecorded"
"""The job of an observed function whose call could not be recorded. Its report changes nothing."""

_CANNOT_BE_WATCHED = ProbeFinding("Onceward cannot watch a function's undo.", cannot_be_watched=True)
_JOB_ID = re.compile(r"([0-9a-f-]{36})\.(\d{1,9})\.([\w-]{1,100})\.(\d{1,15})(?:\.(\d{1,15}))?", re.ASCII)


class JobId(NamedTuple):
    operation: str
    attempt: int
    claim: Claim
    probe_began_at: float | None = None
    """When the probe began, on the watched clock. It is None if the job is an attempt."""

    def __str__(self) -> str:
        probe = "" if self.probe_began_at is None else f".{int(self.probe_began_at * 1000)}"
        return f"{self.operation}.{self.attempt}.{self.claim.process}.{self.claim.number}{probe}"

    @classmethod
    def read(cls, text: str) -> Self:
        if not (found := _JOB_ID.fullmatch(text)):
            raise _no_such_job()
        began_at = int(found[5]) / 1000 if found[5] else None
        return cls(found[1], int(found[2]), Claim(found[3], int(found[4])), began_at)


@dataclass(slots=True)
class Jobs:
    runtime: Runtime

    async def give(
        self, permit: SendPermit | RecoveryPermit, claim: Claim, stored: StoredCall, wait_s: float = 0
    ) -> Job | None:
        """Return the job for a permit, or None if it was for a round of recovery that has nothing to do."""
        runtime, op = self.runtime, permit.op
        if isinstance(permit, RecoveryPermit):
            if op.has_probe:
                return Job(str(JobId(op.id, op.attempts, claim, permit.began_at)), "probe", op.id, wait_s)
            finding = _CANNOT_BE_WATCHED if op.undo_pending else None
            resend = await runtime.ledger.submit(self._finding(permit, claim, finding, stored))
            return self.for_attempt(resend, claim, stored) if resend else None
        return self.for_attempt(permit, claim, stored)

    def for_attempt(self, permit: SendPermit, claim: Claim, stored: StoredCall) -> Job:
        """Return the job, and remember its permit so that a report to this process needs no load."""
        runtime, op = self.runtime, permit.op
        job_id = str(JobId(op.id, permit.attempt, claim))
        kind: Literal["run", "undo"] = "undo" if op.undoes else "run"
        job = Job(job_id, kind, op.undoes or op.id, is_confirmed=is_further_effect(op))
        if op.request_bytes <= REMEMBERED_REQUEST_BYTES:
            runtime.permits_by_job[job.id] = permit, stored
            if len(runtime.permits_by_job) > ATTEMPTS_REMEMBERED:
                del runtime.permits_by_job[next(iter(runtime.permits_by_job))]
        return job

    async def take(self, caller: str, program: str, paths: Collection[str]) -> Job | None:
        """Claim one of the caller's due probes and undos that have one of these paths, if there is any."""
        runtime, ledger = self.runtime, self.runtime.ledger
        waiting = [op async for op in ledger.store.waiting_functions(caller) if op.path in paths]
        now = await ledger.read(lambda snapshot: snapshot.timer_now) if waiting else 0
        for op in sorted((op for op in waiting if is_job_due(op, now)), key=lambda op: op.retry_at or 0):
            if runtime.stopping.is_set():
                break
            with runtime.claims.hold(lent_to=program) as claim, suppress(UndecryptableRow):
                inputs = await ledger.read(partial(inputs_for, op))
                permit = await ledger.submit(TakeJob(runtime.policy, op, claim, runtime.jitter()))
                if not isinstance(permit, SendPermit | RecoveryPermit):
                    continue
                if job := await self.give(
                    permit, claim, StoredCall(runtime.policy, permit.op, permit.request)
                ):
                    return replace(job, inputs=inputs)
        return None

    async def keep(self, caller: str, job_ids: Collection[str]) -> None:
        """Record that the programs which have these jobs are still working on them."""
        ledger = self.runtime.ledger
        jobs = [JobId.read(each) for each in job_ids if each != UNRECORDED_JOB_ID]
        commands = (
            KeepJob(
                caller,
                job.operation,
                job.attempt if job.probe_began_at is None else None,
                job.claim,
                ledger.clock_watch.reference,
            )
            for job in jobs
        )
        await asyncio.gather(*map(ledger.submit, commands))

    async def report(self, caller: str, job_id: str, outcome: State, body: bytes) -> None:
        """Record how a job ended. `body` is JSON, or empty for a result that could not be stored.

        It is safe to repeat. Raises `Refusal`, or `LedgerError` if the report has to be made again.
        """
        if job_id == UNRECORDED_JOB_ID:
            return
        runtime, job = self.runtime, JobId.read(job_id)
        remembered = runtime.permits_by_job.get(job_id)
        permit, stored = remembered or await runtime.ledger.read(
            partial(self._load, job), (OPERATION, job.operation)
        )
        op = permit.op
        if op.caller != caller:
            raise _no_such_job()
        if outcome is State.FAILED and not op.undoes:
            raise Refusal(Code.BAD_REQUEST, "Nothing was changed: only an undo can be reported as `failed`.")
        if job.probe_began_at is not None:
            probed = RecoveryPermit(op, permit.request, job.probe_began_at)
            await runtime.ledger.submit(self._finding(probed, job.claim, _finding_of(outcome, body), stored))
            return
        attempt, reply = AttemptRunner(runtime, permit, job.claim, stored), reply_for(outcome, body)
        await attempt.commit(replace(await attempt.classify(reply), is_whole=bool(body), caller_left=False))
        # Until now the permit was kept, since it can put back an operation that a failover has lost.
        runtime.permits_by_job.pop(job_id, None)
        runtime.meter.count_attempt(op, reply, runtime.clock() - (permit.ends_at - op.timeout_s))

    def _finding(
        self, permit: RecoveryPermit, claim: Claim, finding: ProbeFinding | None, stored: StoredCall
    ) -> ApplyProbeFinding:
        runtime = self.runtime
        return ApplyProbeFinding(
            runtime.policy, permit, claim, finding, stored.is_still_safe_to_resend, runtime.jitter()
        )

    def _load(self, job: JobId, snapshot: Snapshot) -> tuple[SendPermit, StoredCall]:
        """Make the job's permit again, as another replica or an earlier process gave it."""
        op = snapshot.get(OPERATION, job.operation)
        if op is None or not op.is_function or job.attempt > op.attempts:
            raise _no_such_job()
        stored = StoredCall.load(snapshot, self.runtime.policy, op)
        ends_at = snapshot.taken_at - (snapshot.timer_now - (op.sent_at or 0)) + op.timeout_s
        return SendPermit(op, job.attempt, stored.request, stored.request, 0, ends_at), stored


def _finding_of(outcome: State, body: bytes) -> ProbeFinding:
    if outcome is State.SUCCEEDED:
        return ProbeFinding("The probe found it.", [body])
    if outcome is State.NOT_EXECUTED:
        return ProbeFinding("The probe found no trace of it, but it may yet show.", absent=True)
    return ProbeFinding("The probe could not tell. The log of the function's program says why.")


def _no_such_job() -> Refusal:
    return Refusal(Code.NOT_FOUND, "There is no such job.")
