"""Sends an attempt that the ledger has permitted, classifies its reply, and commits the outcome."""

import asyncio
from dataclasses import dataclass

from onceward.engine.calls import Session
from onceward.engine.runtime import Runtime
from onceward.engine.streams import LiveCopy
from onceward.engine.telemetry.tracing import Span
from onceward.logs import Log
from onceward.model.ledger_errors import Conflict, LedgerUnavailable
from onceward.model.messages import OWN_CONNECTION
from onceward.model.records import Claim
from onceward.model.replies import Failure, Reply
from onceward.model.states import State
from onceward.policy.expressions import ExpressionError
from onceward.rules.operations.attempts import SendPermit
from onceward.rules.operations.settlement import Settle
from onceward.rules.operations.stored_call import StoredCall
from onceward.rules.protocols.outcomes import Outcome, record_only_outcome
from onceward.wire.budget import never_refuse_for_room

COMMIT_RETRY_PAUSE_S = 0.25

log = Log(__name__)


@dataclass(slots=True)
class AttemptRunner:
    """The steps of one attempt. A worker runs them with `deliver`, and `PendingWrite` runs them singly."""

    runtime: Runtime
    permit: SendPermit
    claim: Claim
    stored: StoredCall

    async def deliver(self) -> None:
        """Run the whole attempt outside any caller's session. A caller who waits reads the ledger."""
        with self.runtime.tracer.delivery_span(self.permit.op) as span:
            reply = await self.send()
            if reply.streams and reply.rest:
                stream = self.live_copy(reply)
                stream.close()  # Nobody reads the stream, but the ledger needs its copy.
                await stream.copy()
                await stream.read_to_the_end()
            reply.close()
            self.runtime.pacing.note_reply(self.permit.op.upstream, reply)
            state = await self.commit_until_stored(await self.classify(reply))
            span.record_outcome(self.permit.op.id, state)

    async def send(self, session: Session | None = None) -> Reply:
        """Send the request once. The reply must be closed, and if it streams, its body is still unread."""
        runtime = self.runtime
        began_at = runtime.clock()
        never_refuse_for_room()
        with runtime.tracer.attempt_span(self.permit) as span:
            reply = await self._prepare_and_send(session, span)
            span.record_reply(reply)
        runtime.meter.count_attempt(self.permit.op, reply, runtime.clock() - began_at)
        return reply

    def live_copy(self, reply: Reply) -> LiveCopy:
        """A route's `timeout` limits each silence in a stream, and `give_up_after` limits the whole of it."""
        clock, op = self.runtime.clock, self.permit.op
        gives_up_at = self.permit.ends_at + op.give_up_after_s
        limit_bytes = self.runtime.policy.limits.response
        return LiveCopy(reply, limit_bytes, lambda: min(op.timeout_s, gives_up_at - clock()))

    async def classify(self, reply: Reply) -> Settle:
        """Decide what the reply says about the effect, and return the command that records that."""
        runtime, op = self.runtime, self.permit.op
        try:
            outcome = await runtime.ledger.evaluate(lambda snapshot: self.stored.outcome(snapshot, reply))
        except LedgerUnavailable:
            outcome = Outcome(
                State.UNKNOWN, "The upstream answered, but its outcome rules needed the ledger."
            )
        whole = reply.fits(runtime.policy.limits.response)
        if op.record_only:
            outcome = record_only_outcome(outcome, reply, whole=whole, is_step=op.delayed)
        caller_left = runtime.claims.has_caller_left(self.claim.number)
        return Settle(
            runtime.policy, self.permit, self.claim, reply, whole, outcome, caller_left, runtime.jitter()
        )

    def commit(self, settle: Settle) -> asyncio.Future[State]:
        """Commit the outcome. The result is the state that the operation then has."""
        response = settle.reply.response
        size_bytes = len(response.body) if response else 0
        return self.runtime.ledger.submit(settle, size_bytes, may_skip_load=settle.is_direct_success)

    async def commit_until_stored(self, settle: Settle) -> State:
        """Keep trying through an outage, because this reply may be the only evidence of the effect."""
        while True:
            try:
                return await self.commit(settle)
            except (LedgerUnavailable, Conflict) as error:
                is_stopping_observer = self.permit.op.observed and self.runtime.stopping.is_set()
                if is_stopping_observer and isinstance(error, LedgerUnavailable):
                    raise  # Observing must not keep a program waiting for the ledger.
                await asyncio.sleep(COMMIT_RETRY_PAUSE_S)

    async def _prepare_and_send(self, session: Session | None, span: Span) -> Reply:
        runtime, permit, stored = self.runtime, self.permit, self.stored
        try:
            request = await runtime.ledger.evaluate(lambda snapshot: stored.request_to_send(snapshot, permit))
        except ExpressionError as error:
            return Reply(failure=Failure.UNREACHABLE, cause=f"its headers could not be made: {error}")
        except LedgerUnavailable:  # The error's text gives the ledger's address, which callers must not see.
            return Reply(failure=Failure.UNREACHABLE, cause="its headers needed the ledger, which was away")
        except Exception:
            log.exception("A request could not be prepared.", operation=permit.op.id)
            return Reply(failure=Failure.UNREACHABLE, cause="its request could not be prepared")
        if session and stored.match:
            transport = session.transport(stored.match.route, permit)
        else:
            transport = runtime.transports[permit.op.upstream]
        request, op = span.with_trace_headers(request), permit.op
        if not (op.provider_key or op.has_probe or op.safe_to_resend or op.record_only):
            # A server may close a used connection just as the write goes out, and only a person could then
            # find out what happened.
            request = request.with_headers_and_body([*request.headers, OWN_CONNECTION], request.body)
        return await transport.send(
            request,
            ends_at=permit.ends_at,
            buffer_bytes=runtime.policy.limits.response,
        )
