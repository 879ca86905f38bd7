"""Lets an observed function run whatever the rules decide, and records what they would have decided.

A job's id names its operation, so the call has to be recorded first. If that takes long, it runs unrecorded.
"""

import asyncio
from contextlib import suppress
from uuid import uuid4

from onceward.engine import routing
from onceward.engine.calls import Caller, Job
from onceward.engine.jobs import UNRECORDED_JOB_ID, Jobs
from onceward.engine.observing.recorder import Recorder
from onceward.model.ledger_errors import LedgerError
from onceward.model.records import Finding
from onceward.model.refusals import Refusal
from onceward.rules import findings
from onceward.rules.identity.calls import Call
from onceward.rules.operations.observing import Observe, refused_write
from onceward.rules.operations.stored_call import StoredCall

PATIENCE_S = 1.0


async def observed_job(recorder: Recorder, call: Call, caller: Caller) -> Job:
    runtime = recorder.runtime
    if runtime.ledger.well_since is not None:
        with suppress(Refusal, LedgerError, TimeoutError):
            async with asyncio.timeout(PATIENCE_S):
                return await _record(recorder, call, caller)
    runtime.findings.note(call, None, Finding(decision=findings.MISSED), observed=True)
    # The function may call `operation_id()`, so it gets an id all the same.
    return Job(UNRECORDED_JOB_ID, "run", str(uuid4()))


async def _record(recorder: Recorder, call: Call, caller: Caller) -> Job:
    runtime, arrived_at, refusal = recorder.runtime, recorder.runtime.clock(), None
    try:
        write = await routing.make_write(call, await routing.match_call(runtime.ledger, call, caller), caller)
    except Refusal as error:
        await routing.fetch_and_parse_body(call)
        write, refusal = refused_write(call, await routing.choose_route(call), caller.names), error
    with runtime.claims.hold(lent_to=caller.program) as claim:
        command = Observe(recorder.policy, write, refusal, claim, arrived_at, runtime.claims.has_caller_left)
        permit = await runtime.ledger.submit(command, len(call.request.body))
    stored = StoredCall.for_write(runtime.policy, permit.op, permit.request, write)
    return Jobs(runtime).for_attempt(permit, claim, stored)
