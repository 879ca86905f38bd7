"""Sends an observed call as it came, and gives its caller whatever comes back.

Nothing here depends on a rule or on the ledger. Those are left to the `Recorder`, whose work runs beside the
call, and whose failures cost the caller nothing.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from onceward.engine import routing
from onceward.engine.calls import Caller, CallerGone, Job, ReadResult
from onceward.engine.observing.functions import observed_job
from onceward.engine.observing.recorder import Recorder, Recording
from onceward.engine.observing.reply_copy import ReplyCopy
from onceward.engine.reads import fetch_or_stream_body, with_policys_headers
from onceward.engine.runtime import Runtime
from onceward.model.messages import OWN_CONNECTION, Request
from onceward.model.refusals import Refusal
from onceward.model.replies import Failure, Reply
from onceward.rules import wording
from onceward.rules.identity.calls import Call
from onceward.wire.budget import UNCOUNTED_REPLY_BYTES

LONGEST_WAIT_S = 86_400.0
"""This takes the place of a route's `timeout`, so that only the caller decides when to give up."""


async def has_observed_route(call: Call) -> bool:
    """Whether the call's route has `observe`. If no route can be chosen, all that may apply must have it."""
    location = call.location
    settings = {route.observe for route in (*location.routes, location.upstream.defaults)}
    if len(settings) > 1:
        with suppress(Refusal):
            return (await routing.choose_route(call)).observe
    return all(settings)


class Observer:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._recorder = Recorder(runtime)

    async def pass_on(self, call: Call, caller: Caller) -> ReadResult | Job:
        """Raises `CallerGone`, or a `Refusal` that says why the upstream gave no reply."""
        if caller.program:
            return await observed_job(self._recorder, call, caller)
        upload = await fetch_or_stream_body(call)
        request = with_policys_headers(call, caller.names)
        recording = self._recorder.begin(call, caller)
        try:
            await recording.briefly(recording.started)
            reply = await self._send(call, request, upload, caller, recording)
        except BaseException:
            recording.reply.set_result(Reply(failure=Failure.BROKEN, cause="its caller gave it up"))
            raise
        if reply.rest and not reply.failure:
            reply.rest = ReplyCopy(reply, recording.reply, recording.has_room_for)
            return ReadResult(reply, LONGEST_WAIT_S, is_observed=True)
        recording.reply.set_result(reply)
        await recording.briefly(recording.task)
        if reply.failure:
            reply.close()
            raise wording.failed_while_observing(reply)
        return ReadResult(reply, LONGEST_WAIT_S, is_observed=True)

    async def _send(
        self,
        call: Call,
        request: Request,
        upload: AsyncIterator[bytes] | None,
        caller: Caller,
        recording: Recording,
    ) -> Reply:
        """Once the caller has hung up, the reply to a write is awaited for its route's `timeout`."""
        runtime, route, session = self._runtime, recording.route, caller.session
        transport = (
            session.transport(route, None) if session else runtime.transports[call.location.upstream.name]
        )
        if not recording.is_read:
            # A server may close a used connection just as the write goes out, which would lose it.
            request = request.with_headers_and_body([*request.headers, OWN_CONNECTION], request.body)
        began_at = runtime.clock()
        sending = asyncio.ensure_future(
            transport.send(
                request,
                ends_at=began_at + LONGEST_WAIT_S,
                buffer_bytes=0 if recording.is_read else UNCOUNTED_REPLY_BYTES,
                repeatable=recording.is_read,
                upload=upload,
            )
        )
        either: list[asyncio.Future[Any]] = [sending, caller.gone]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if caller.gone.done():
                recording.caller_left.cancel()
            if not sending.done() and (session or not recording.is_read):
                await asyncio.wait([sending], timeout=route.timeout)
        finally:
            is_given_up = sending.cancel()
        if is_given_up:
            raise CallerGone
        # On MCP the timeout limits only each silence, which is not measured here.
        if runtime.clock() - began_at > route.timeout and not session:
            recording.note_timeout()
        return sending.result()
