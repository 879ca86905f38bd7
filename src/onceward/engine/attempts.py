"""Makes an attempt that has been committed, and commits its reply."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

import structlog

from onceward.engine.live_copy import LiveCopy
from onceward.engine.runtime import Runtime
from onceward.engine.telemetry.tracing import Span
from onceward.model.ledger_errors import LedgerUnavailable
from onceward.model.records import Claim
from onceward.model.replies import Failure, Reply
from onceward.model.states import State
from onceward.policy.expressions import ExpressionError
from onceward.rules.operations.attempts import Send
from onceward.rules.operations.settlement import Settle
from onceward.rules.operations.stored_call import StoredCall
from onceward.rules.protocols.outcomes import Outcome, of_record_only_call
from onceward.upstream.sender import Sender

RETRY_PAUSE_S = 0.25

log = structlog.get_logger()

Via = Callable[[Send], Sender]
"""Gives the sender for an attempt that goes in its caller's own MCP session."""


@dataclass(slots=True)
class AttemptRunner:
    runtime: Runtime
    via: Via | None = None

    async def deliver(self, send: Send, claim: Claim, recorded: StoredCall) -> None:
        """For an attempt that nobody is waiting on."""
        with self.runtime.tracer.delivery(send.op) as span:
            reply = await self.send(send, recorded)
            if reply.streams and reply.rest:
                unread = self.live_copy(send, reply)
                unread.close()
                await unread.copy()
                await unread.read_to_the_end()
            reply.close()
            state = await self.record_without_fail(await self.judge(send, claim, recorded, reply))
            span.concluded(send.op.id, state)

    def live_copy(self, send: Send, reply: Reply) -> LiveCopy:
        """`timeout` bounds each silence. Only `give_up_after` bounds the stream, so that none is endless."""
        clock, op = self.runtime.clock, send.op
        gives_up_at = send.ends_at + op.give_up_after_s
        return LiveCopy(
            reply, self.runtime.policy.limits.response, lambda: min(op.timeout_s, gives_up_at - clock())
        )

    async def send(self, send: Send, recorded: StoredCall) -> Reply:
        """The reply has to be closed. The body of one that streams is still to be read."""
        runtime = self.runtime
        began_at = runtime.clock()
        with runtime.tracer.attempt(send) as span:
            reply = await self._attempt(send, recorded, span)
            span.replied(reply)
        runtime.meter.attempted(send.op, reply, runtime.clock() - began_at)
        return reply

    async def _attempt(self, send: Send, recorded: StoredCall, span: Span) -> Reply:
        runtime = self.runtime
        try:
            url, request = await runtime.ledger.evaluate(lambda snapshot: recorded.outbound(snapshot, send))
        except ExpressionError as error:
            return Reply(failure=Failure.UNREACHABLE, cause=f"its headers could not be made: {error}")
        except LedgerUnavailable:  # Its text says where the ledger is, and callers read this cause.
            return Reply(failure=Failure.UNREACHABLE, cause="its headers needed the ledger, which was away")
        except Exception:
            log.exception("A request could not be prepared.", operation=send.op.id)
            return Reply(failure=Failure.UNREACHABLE, cause="its request could not be prepared")
        sender = self.via(send) if self.via else runtime.sender_for(send.op.upstream)
        return await sender.send(
            url, span.carried_by(request), ends_at=send.ends_at, buffer_bytes=runtime.policy.limits.response
        )

    async def judge(self, send: Send, claim: Claim, recorded: StoredCall, reply: Reply) -> Settle:
        """What is to be committed for a reply."""
        runtime = self.runtime
        try:
            outcome = await runtime.ledger.evaluate(lambda snapshot: recorded.outcome(snapshot, reply))
        except LedgerUnavailable:
            outcome = Outcome(
                State.UNKNOWN, "The upstream answered, but its outcome rules needed the ledger."
            )
        whole = reply.fits(runtime.policy.limits.response)
        if send.op.record_only:
            outcome = of_record_only_call(outcome, reply, whole=whole, is_step=send.op.delayed)
        has_left = runtime.claims.has_left(claim.number)
        return Settle(runtime.policy, send, claim, reply, whole, outcome, has_left, runtime.jitter())

    def record(self, settle: Settle) -> asyncio.Future[State]:
        response = settle.reply.response
        return self.runtime.ledger.submit(
            settle, len(response.body) if response else 0, recalling=settle.is_routine
        )

    async def record_without_fail(self, settle: Settle) -> State:
        """This reply may be the only evidence there will ever be, so wait out the ledger."""
        while True:
            try:
                return await self.record(settle)
            except LedgerUnavailable:
                await asyncio.sleep(RETRY_PAUSE_S)
