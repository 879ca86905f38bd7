"""Takes a caller's write from its arrival to its answer.

The usual write is three steps: commit `Admit`, send the request, and commit `Settle`. But `Admit` may
instead return a stored answer, or something that has to happen first: a wait, a `before` request, or a
round of recovery. The engine then does that, and submits `Admit` again.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from uuid import uuid4

from onceward.engine.attempts import AttemptRunner
from onceward.engine.calls import UNRECORDED, Caller, CallerGone, Job, WriteAnswer, WriteResult
from onceward.engine.jobs import Jobs
from onceward.engine.reads import Reader
from onceward.engine.recovery import Recovery
from onceward.engine.runtime import Runtime
from onceward.model.ledger_errors import Conflict, LedgerError, LedgerUnavailable, Rejected
from onceward.model.records import Claim, Operation
from onceward.model.refusals import Code, Refusal
from onceward.model.replies import Reply
from onceward.model.states import State
from onceward.rules import wording
from onceward.rules.gates.gate import ReadBefore, Wait
from onceward.rules.identity.writes import Write
from onceward.rules.operations.admission import Admit
from onceward.rules.operations.attempts import SendPermit
from onceward.rules.operations.recovery import RecoveryPermit
from onceward.rules.operations.retries import Accepted, Replay, Verdict
from onceward.rules.operations.settlement import CallerLeft, Settle
from onceward.rules.operations.stored_call import (
    StoredCall,
    account_headers,
    as_follow_up_read,
    with_own_idempotency_key,
)
from onceward.rules.protocols.outcomes import Outcome
from onceward.wire.budget import BEFORE, LEASE, REPLY, STORED
from onceward.wire.completeness import is_event_stream, is_finished, is_json_document, reports_failure

ORDINARY_REPLY_S = 0.25
"""A body of unknown length that takes longer than this to arrive is passed on as a stream."""


class PendingWrite:
    def __init__(self, runtime: Runtime, write: Write, caller: Caller) -> None:
        self._runtime = runtime
        self._write = write
        self._caller = caller
        self._wait_s = write.route.wait if caller.wait_s is None else caller.wait_s
        self._arrived_at = runtime.clock()
        self._waits_until = self._arrived_at + self._wait_s
        self._joined: str | None = None
        """The id of the operation that this call has sent or waited for, and whose result it is to get."""
        self._sent: Settle | None = None
        """The outcome of the last attempt that this call itself sent."""

    @property
    def was_sent(self) -> bool:
        return self._sent is not None

    async def answer(self) -> WriteAnswer:
        """Raises `Refusal`, or `CallerGone`. A write that was sent is finished and stored either way."""
        runtime, replayed = self._runtime, False
        try:
            with runtime.tracer.write_span(self._write) as span:
                answer = await self._admit_until_answered()
                if isinstance(answer, WriteResult):
                    replayed, answer.timeout_s = answer.replayed, self._write.route.timeout
                    span.record_outcome(answer.operation, answer.state, replayed=replayed)
                elif isinstance(answer, Job):
                    span.record_outcome(answer.operation or "", State.IN_FLIGHT)
                else:
                    span.record_outcome(answer.operation["id"], answer.operation["state"])
                return answer
        finally:
            runtime.meter.count_write(self._write, runtime.clock() - self._arrived_at, replayed=replayed)

    async def dry_run(self) -> SendPermit | Replay | Accepted:
        """What `answer` would do first. No row is changed and no write is sent. Raises `Refusal`."""
        runtime = self._runtime
        while True:
            try:
                verdict = await runtime.ledger.dry_run(self._admit_command(runtime.claims.placeholder))
            except LedgerUnavailable:
                raise wording.ledger_unavailable() from None
            match verdict:
                case SendPermit() | Replay() | Accepted():
                    return verdict
                case ReadBefore():
                    await self._read_before(verdict, is_dry_run=True)
                case Wait():
                    await asyncio.sleep(verdict.at_most_s or 0)
                case Refusal():
                    raise verdict

    async def _admit_until_answered(self) -> WriteAnswer:
        runtime, gone = self._runtime, self._caller.gone
        while True:
            try:
                with runtime.claims.hold(gone, lent_to=self._caller.program) as claim:
                    size_bytes = len(self._write.request.body)
                    verdict = await runtime.ledger.submit(self._admit_command(claim), size_bytes)
                    answer = await self._carry_out(verdict, claim)
            except (LedgerUnavailable, Conflict, Rejected) as error:
                raise self._refusal_for(error) from None
            if answer:
                return answer
            if gone.done():
                raise CallerGone

    def _admit_command(self, claim: Claim) -> Admit:
        runtime = self._runtime
        will_wait = runtime.time_left_s(self._waits_until) > 0
        has_left = runtime.claims.has_caller_left
        return Admit(runtime.policy, self._write, claim, self._arrived_at, will_wait, self._joined, has_left)

    def _refusal_for(self, error: LedgerError) -> Refusal:
        if self._sent:
            return wording.unrecorded_unknown(self._sent.permit.op, self._sent.outcome.reason)
        if isinstance(error, Rejected):
            return Refusal(Code.BAD_REQUEST, f"This call was not sent. {error}")
        return wording.ledger_unavailable()

    async def _carry_out(self, verdict: Verdict, claim: Claim) -> WriteAnswer | None:
        """Returns the caller's answer, or None if `Admit` has to be submitted again."""
        match verdict:
            case SendPermit() | RecoveryPermit() if self._caller.program:
                left_s = self._runtime.time_left_s(self._waits_until)
                return await Jobs(self._runtime).give(verdict, claim, self._stored(verdict), left_s)
            case SendPermit():
                return await self._use_permit(verdict, claim)
            case Replay():
                return self._replay(verdict)
            case Accepted():
                return verdict
            case ReadBefore():
                await self._read_before(verdict)
            case Wait():
                await self._wait_unless_room_is_needed(verdict)
            case RecoveryPermit():
                # The round is a task, so that it ends even if the caller leaves. `Admit` then waits for it.
                self._joined = verdict.op.id
                work = Recovery(self._runtime).run_round(verdict, claim, self._stored(verdict))
                self._runtime.claims.hand_on(claim, self._runtime.spawn(work))
            case Refusal():
                raise verdict
        return None

    async def _use_permit(self, permit: SendPermit, claim: Claim) -> WriteResult | None:
        self._joined = permit.op.id
        if lease := LEASE.get():  # Of the payloads that were loaded, only the request is still held.
            lease.replies.shrink(STORED, len(permit.request.body))
        result = await self._send(AttemptRunner(self._runtime, permit, claim, self._stored(permit)))
        # If `Settle` has recorded the hang-up, a second note could come after a retry has had the answer.
        if result and not (self._sent and self._sent.caller_left):
            result.is_news, result.note_undelivered = True, partial(self._note_hang_up, permit.op)
        return result

    def _replay(self, replay: Replay) -> WriteResult:
        result = WriteResult(replay.op.id, replay.state, replay.response)
        if not self._sent:
            result.replayed, result.again, result.rule = True, replay.again, replay.rule
            result.is_retry = replay.is_retry
        if replay.caller_was_unaware or self._sent:
            result.is_news, result.note_undelivered = True, partial(self._note_hang_up, replay.op)
        if replay.caller_was_unaware and self._caller.gone.done():
            # `Admit` recorded that the caller now knows the outcome, but it left without hearing it.
            self._note_hang_up(replay.op)
        return result

    async def _wait_unless_room_is_needed(self, wait: Wait) -> None:
        """The call that is waited for may need this one's memory. This one is then answered early."""
        lease = LEASE.get()
        if lease:
            lease.replies.shrink(STORED)
        if not (lease and lease.requests.total_bytes):
            await self._wait(wait)
            return
        waiting = asyncio.create_task(self._wait(wait))

        def end_wait() -> None:
            self._waits_until = self._runtime.clock()
            waiting.cancel()

        try:
            with lease.requests.giving_way(end_wait):
                await asyncio.wait([waiting])
        finally:
            waiting.cancel()
        if not waiting.cancelled():
            waiting.result()

    async def _wait(self, wait: Wait) -> None:
        runtime, gone = self._runtime, self._caller.gone
        time_left_s = runtime.time_left_s(self._waits_until)
        timeout_s = wait.at_most_s or time_left_s
        if wait.op is None:
            assert wait.turn
            await runtime.watcher.wait_for_turn(wait.turn, self._arrived_at, time_left_s, gone)
            return
        if wait.is_same_call:
            self._joined = wait.op.id
            timeout_s = min(timeout_s, time_left_s)
        await runtime.watcher.wait(wait.op, wait.stage, timeout_s, gone)

    async def _read_before(self, before: ReadBefore, *, is_dry_run: bool = False) -> None:
        """Make the route's `before` request, and keep its response in the write for the next `Admit`."""
        write, upstream = self._write, self._runtime.policy.upstreams[before.upstream]
        if upstream is write.upstream:
            account = account_headers(write.request, write.route.key.headers)
            request = as_follow_up_read(before.request, upstream, account + write.credentials)
            request = with_own_idempotency_key(
                upstream, write.call.copy_address_query_to(request), account, str(uuid4())
            )
        else:
            request = as_follow_up_read(before.request, upstream, [])
        reader = Reader(self._runtime)
        reply = await reader.own_read(upstream, request, write.route.timeout, is_dry_run=is_dry_run)
        response = reply.response
        if response is None or response.status >= 500 or not reply.fits(write.call.limits.response):
            raise wording.before_failed(reply)
        write.before = response
        if lease := LEASE.get():
            lease.replies.rename(REPLY, BEFORE)

    async def _send(self, attempt: AttemptRunner) -> WriteResult | None:
        """Send and settle. Returns None if the outcome is still open, or the ledger holds another one."""
        with _OnHangUp(self._caller.gone, self._note_hang_up, attempt.permit.op):
            reply = await attempt.send(self._caller.session)
            if reply.streams and reply.rest and (streamed := await self._stream(attempt, reply)):
                return streamed
            settle = await attempt.classify(reply)
            settle.confirms_delivery = self._write.options.confirms_delivery
            if self._sent is None:
                # The time that the first attempt took does not count against the caller's wait.
                self._waits_until = self._runtime.clock() + self._wait_s
            self._sent = settle
            return _result_of(settle, await self._commit(attempt, settle))

    async def _stream(self, attempt: AttemptRunner, reply: Reply) -> WriteResult | None:
        """Pass a reply of unknown length on as it arrives, and settle the attempt when it ends.

        Returns None if the reply has been read instead, so that it is stored before the caller gets it.
        """
        runtime, head, op = self._runtime, reply.response, attempt.permit.op
        assert head
        live = attempt.live_copy(reply)
        copying = runtime.spawn(live.copy())
        if self._write.route.expect or (self._write.upstream.rewrite_urls and not is_event_stream(head)):
            live.close()  # Both settings need the whole body.
            await copying
            return None
        if not is_event_stream(head):
            # Many servers send an ordinary answer in chunks.
            await asyncio.wait([copying], timeout=ORDINARY_REPLY_S)
            if copying.done() and (reply.rest is None or is_json_document(head)):
                return None

        async def settle_at_the_end() -> None:
            is_whole = False
            try:
                with _OnHangUp(self._caller.gone, self._note_hang_up, op):
                    await copying
                    await live.read_to_the_end()
                    settle = await attempt.classify(reply)
                    state = await self._commit(attempt, replace(settle, caller_left=self._caller.gone.done()))
                is_whole = not reply.failure and not _would_mislead(settle)
            finally:
                live.finish(is_whole=is_whole)
            if state is not None:
                live.drop_copy()

        runtime.claims.hand_on(attempt.claim, runtime.spawn(settle_at_the_end()))
        return WriteResult(op.id, State.IN_FLIGHT, replace(head, body=b""), rest=live)

    async def _commit(self, attempt: AttemptRunner, settle: Settle) -> State | None:
        """Returns None if the ledger is still down when the caller's wait ends. A task then keeps trying."""
        runtime = self._runtime
        try:
            return await attempt.commit(settle)
        except (LedgerUnavailable, Conflict):
            task = runtime.spawn(attempt.commit_until_stored(settle))
        runtime.claims.hand_on(attempt.claim, task)
        await asyncio.wait([task], timeout=max(0, self._waits_until - runtime.clock()))
        return task.result() if task.done() else None

    def _stored(self, permit: SendPermit | RecoveryPermit) -> StoredCall:
        return StoredCall.for_write(self._runtime.policy, permit.op, permit.request, self._write)

    def _note_hang_up(self, op: Operation) -> None:
        """Record it at once that the caller hung up, since its next call may be this one in other words."""
        self._runtime.submit_unwatched(CallerLeft(op))  # During an attempt, `Settle` records it too.


@dataclass(slots=True, eq=False)
class _OnHangUp:
    """Calls `note` with the operation if the caller hangs up during a `with` block."""

    gone: asyncio.Future[None]
    note: Callable[[Operation], None]
    op: Operation

    def __enter__(self) -> None:
        self.gone.add_done_callback(self)

    def __exit__(self, *_: object) -> None:
        self.gone.remove_done_callback(self)

    def __call__(self, _: object) -> None:
        self.note(self.op)


def _result_of(settle: Settle, state: State | None) -> WriteResult | None:
    """The answer to the caller who sent an attempt, or None if `Admit` must give it. Raises `Refusal`.

    `state` is the operation's state after `settle`, or None if that could not be committed.
    """
    reply, outcome, op = settle.reply, settle.outcome, settle.permit.op
    if reply.response and state in (None, State.UNKNOWN) and _caller_needs_reply(outcome, settle.permit):
        return _fresh_result(op, state, reply)
    if outcome.state is State.UNKNOWN or not _ledger_agrees(state, outcome):
        reply.close()
        if state is None:
            raise wording.unrecorded_unknown(op, outcome.reason)
        return None
    if op.record_only and outcome.unmet:
        reply.close()
        raise wording.invalid_result(outcome.unmet)
    if op.record_only and reply.failure:
        reply.close()
        raise wording.failed_read(reply)
    if reply.response is None:
        raise wording.upstream_unreachable(op, state or outcome.state, outcome.reason, reply)
    return _fresh_result(op, state, reply)


def _fresh_result(op: Operation, state: State | None, reply: Reply) -> WriteResult:
    assert reply.response
    return WriteResult(op.id, state or UNRECORDED, reply.response, rest=reply.rest, original=reply.original)


def _ledger_agrees(state: State | None, outcome: Outcome) -> bool:
    """It may not, if an operator or another process settled the operation while the attempt was under way."""
    is_queued_again = (state, outcome.state) == (State.QUEUED, State.NOT_EXECUTED)
    return state in (None, outcome.state) or is_queued_again


def _caller_needs_reply(outcome: Outcome, permit: SendPermit) -> bool:
    """Whether the caller gets the upstream's own reply although the operation is `unknown`."""
    is_refused_next_round = permit.follows_tool_error and outcome.state is not State.UNKNOWN
    return outcome.reply_is_the_answer or outcome.redirects_past_proxy or is_refused_next_round


def _would_mislead(settle: Settle) -> bool:
    """Whether a stream would look like a success although its outcome is unknown. It is then cut off."""
    outcome, response = settle.outcome, settle.reply.response
    if outcome.state is not State.UNKNOWN or outcome.reply_is_the_answer or response is None:
        return False
    # An `outcome` rule cannot read a stream that is past the limit, but the stream itself may be sound.
    is_only_too_long = not settle.is_whole and (is_finished(response) or not is_event_stream(response))
    return not (is_only_too_long or reports_failure(response))
