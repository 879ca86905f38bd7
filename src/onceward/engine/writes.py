"""A caller's write, from its arrival to its answer."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from uuid import uuid4

from onceward.engine.attempts import AttemptRunner, Via
from onceward.engine.reads import Reader
from onceward.engine.recovery import Recovery
from onceward.engine.runtime import Runtime
from onceward.model.ledger_errors import LedgerUnavailable, Rejected
from onceward.model.messages import Response
from onceward.model.records import Claim, Operation
from onceward.model.refusals import Code, Refusal
from onceward.model.replies import Reply, Stream
from onceward.model.states import State
from onceward.rules import wording
from onceward.rules.identity.calls import Write
from onceward.rules.operations.admission import Accepted, Admit, Replay, Verdict
from onceward.rules.operations.attempts import Send
from onceward.rules.operations.entry import ReadBefore
from onceward.rules.operations.recovery import Recover
from onceward.rules.operations.settlement import CallerLeft, Settle
from onceward.rules.operations.stored_call import StoredCall, account_headers, as_follow_up, under_own_key
from onceward.rules.protocols.outcomes import Outcome
from onceward.rules.waits import Wait
from onceward.wire.event_streams import is_document, is_event_stream, is_finished, reports_failure

UNRECORDED = "unrecorded"
ORDINARY_REPLY_S = 0.25
"""A body of unknown length that takes longer than this is passed on as a stream."""


@dataclass(slots=True)
class Result:
    """An upstream's response, fresh or replayed."""

    operation: str
    state: str
    response: Response
    rest: Stream | None = None
    replayed: bool = False


class CallerGone(Exception):
    """There is no one left to answer."""


class PendingWrite:
    """Asks the ledger what to do, does it, and asks again until there is an answer."""

    def __init__(
        self,
        runtime: Runtime,
        write: Write,
        wait_s: float,
        gone: asyncio.Future[None],
        via: Via | None = None,
    ) -> None:
        self._runtime = runtime
        self._courier = AttemptRunner(runtime, via)
        self._write = write
        self._wait_s = wait_s
        self._gone = gone
        self._arrived_at = runtime.clock()
        self._waits_until = self._arrived_at + wait_s
        self._joined: str | None = None
        self._sent: Settle | None = None

    async def answer(self) -> Result | Accepted:
        """Raises `Refusal`, or `CallerGone`. A write that was sent is finished and stored either way."""
        runtime, replayed = self._runtime, False
        try:
            with runtime.tracer.write(self._write) as span:
                answer = await self._find_answer()
                if isinstance(answer, Result):
                    replayed = answer.replayed
                    span.concluded(answer.operation, answer.state, replayed=replayed)
                else:
                    span.concluded(answer.operation["id"], answer.operation["state"])
                return answer
        finally:
            runtime.meter.answered(self._write, runtime.clock() - self._arrived_at, replayed=replayed)

    async def _find_answer(self) -> Result | Accepted:
        while True:
            try:
                with self._runtime.claims.hold(self._gone) as claim:
                    verdict = await self._runtime.ledger.submit(
                        self._admit(claim), len(self._write.request.body)
                    )
                    answer = await self._follow(verdict, claim)
            except (LedgerUnavailable, Rejected) as error:
                if self._sent:
                    raise wording.unrecorded_unknown(self._sent.send.op, self._sent.outcome.reason) from None
                if isinstance(error, Rejected):
                    raise Refusal(Code.BAD_REQUEST, f"This call was not sent. {error}") from None
                raise wording.ledger_unavailable() from None
            if answer:
                return answer
            if self._gone.done():
                raise CallerGone

    async def dry_run(self) -> Send | Replay | Accepted:
        """What `answer` would do first, with no row changed and no write sent. Raises `Refusal`."""
        runtime = self._runtime
        while True:
            try:
                verdict = await runtime.ledger.dry_run(self._admit(Claim(runtime.claims.process, 0)))
            except LedgerUnavailable:
                raise wording.ledger_unavailable() from None
            match verdict:
                case Send() | Replay() | Accepted():
                    return verdict
                case ReadBefore():
                    await self._read_before(verdict, is_dry_run=True)
                case Wait():
                    await asyncio.sleep(verdict.at_most_s or 0)
                case Refusal():
                    raise verdict

    def _admit(self, claim: Claim) -> Admit:
        runtime, will_wait = self._runtime, self._patience_s() > 0
        return Admit(
            runtime.policy,
            self._write,
            claim,
            self._arrived_at,
            will_wait,
            self._joined,
            runtime.claims.has_left,
        )

    async def _follow(self, verdict: Verdict, claim: Claim) -> Result | Accepted | None:
        match verdict:
            case Send():
                self._joined = verdict.op.id
                return await self._send(verdict, claim)
            case Replay(op, state, response, is_news):
                if is_news and self._gone.done():
                    self._note_hang_up(op)
                return Result(op.id, state, response, replayed=self._sent is None)
            case Accepted():
                return verdict
            case ReadBefore():
                await self._read_before(verdict)
            case Wait():
                await self._wait(verdict)
            case Recover():
                self._joined = verdict.op.id
                work = Recovery(self._runtime).run_round(verdict, claim, self._recorded(verdict))
                self._runtime.claims.hand_on(claim, self._runtime.spawn(work))
            case _:
                raise verdict
        return None

    async def _wait(self, wait: Wait) -> None:
        timeout_s = wait.at_most_s or self._patience_s()
        if wait.op is None:
            await asyncio.wait([self._gone], timeout=timeout_s * (0.5 + self._runtime.jitter()))
            return
        if wait.is_same_call:
            self._joined = wait.op.id
            timeout_s = min(timeout_s, self._patience_s())
        await self._runtime.watcher.wait(wait.op, wait.stage, timeout_s, self._gone)

    async def _read_before(self, asked: ReadBefore, *, is_dry_run: bool = False) -> None:
        write = self._write
        upstream = self._runtime.policy.upstreams[asked.upstream]
        account = account_headers(write.request, write.route.key.headers)
        inherited = account + write.credentials
        request = as_follow_up(asked.request, upstream, inherited if upstream is write.upstream else [])
        if upstream is write.upstream:
            request = under_own_key(upstream, write.call.with_same_url(request), account, str(uuid4()))
        reply = await Reader(self._runtime).follow_up(
            upstream, request, write.route.timeout, is_dry_run=is_dry_run
        )
        if (
            reply.response is None
            or reply.response.status >= 500
            or not reply.fits(write.call.limits.response)
        ):
            raise wording.before_failed(reply)
        write.before = reply.response

    async def _send(self, send: Send, claim: Claim) -> Result | None:
        """None if the reply leaves the outcome open, or the ledger knows better."""
        recorded = self._recorded(send)
        with self._noting_a_hang_up(send.op):
            reply = await self._courier.send(send, recorded)
            if reply.streams and reply.rest and (live := await self._stream(send, claim, recorded, reply)):
                return live
            settle = await self._courier.judge(send, claim, recorded, reply)
            if self._sent is None:
                self._waits_until = self._runtime.clock() + self._wait_s
            self._sent = settle
            return _result_of(settle, await self._record(settle, claim))

    async def _stream(self, send: Send, claim: Claim, recorded: StoredCall, reply: Reply) -> Result | None:
        """Pass a reply on as it comes. None if it has been read instead, to be stored before it is given."""
        runtime, head = self._runtime, reply.response
        assert head
        live = self._courier.live_copy(send, reply)
        copying = runtime.spawn(live.copy())
        if self._write.route.expect or (self._write.upstream.rewrite_urls and not is_event_stream(head)):
            await copying
            return None
        if not is_event_stream(head):
            # Many servers send an ordinary answer in chunks.
            await asyncio.wait([copying], timeout=ORDINARY_REPLY_S)
            if copying.done() and (reply.rest is None or is_document(head)):
                return None

        async def finish_and_record() -> None:
            is_whole = False
            try:
                with self._noting_a_hang_up(send.op):
                    await copying
                    await live.read_to_the_end()
                    settle = await self._courier.judge(send, claim, recorded, reply)
                    await self._record(replace(settle, caller_left=self._gone.done()), claim)
                is_whole = not reply.failure and _speaks_for_itself(settle)
            finally:
                live.finish(is_whole=is_whole)

        runtime.claims.hand_on(claim, runtime.spawn(finish_and_record()))
        return Result(send.op.id, State.IN_FLIGHT, replace(head, body=b""), live)

    async def _record(self, settle: Settle, claim: Claim) -> State | None:
        """None if the ledger is still away when the caller's wait is over. The commit is tried on."""
        try:
            return await self._courier.record(settle)
        except LedgerUnavailable:
            task = self._runtime.spawn(self._courier.record_without_fail(settle))
        self._runtime.claims.hand_on(claim, task)
        await asyncio.wait([task], timeout=max(0, self._waits_until - self._runtime.clock()))
        return task.result() if task.done() else None

    def _recorded(self, granted: Send | Recover) -> StoredCall:
        write = self._write
        recorded = StoredCall(self._runtime.policy, granted.op, granted.request, write.credentials)
        recorded.match = write.match
        if granted.request is write.request and not write.call.request.query:
            recorded.call = write.call  # It has the stored arguments, and they are read already.
        return recorded

    @contextmanager
    def _noting_a_hang_up(self, op: Operation) -> Iterator[None]:
        def hang_up(_: object) -> None:
            self._note_hang_up(op)

        self._gone.add_done_callback(hang_up)
        try:
            yield
        finally:
            self._gone.remove_done_callback(hang_up)

    def _note_hang_up(self, op: Operation) -> None:
        # If this commit fails, the one that settles the operation says the same.
        self._runtime.ledger.submit(CallerLeft(op)).add_done_callback(lambda future: future.exception())

    def _patience_s(self) -> float:
        return 0 if self._runtime.stopping else max(0, self._waits_until - self._runtime.clock())


def _result_of(settle: Settle, state: State | None) -> Result | None:
    """`state` is what the ledger made of the reply, or None if it could not be told."""
    reply, outcome, op = settle.reply, settle.outcome, settle.send.op
    agrees = state in (None, outcome.state) or (state, outcome.state) == (State.QUEUED, State.NOT_EXECUTED)
    if state in (None, State.UNKNOWN) and reply.response and _is_for_the_caller(outcome, settle.send):
        return Result(op.id, state or UNRECORDED, reply.response, reply.rest)
    if outcome.state is State.UNKNOWN or not agrees:
        reply.close()
        if state is None:
            raise wording.unrecorded_unknown(op, outcome.reason)
        return None
    if op.record_only and (outcome.unmet or reply.failure):
        reply.close()
        raise (
            wording.invalid_result(outcome.unmet)
            if outcome.unmet
            else wording.failed_read(reply.failure, reply.cause)
        )
    if reply.response is None:
        raise wording.unreachable(op, state or outcome.state, outcome.reason)
    return Result(op.id, state or UNRECORDED, reply.response, reply.rest)


def _is_for_the_caller(outcome: Outcome, send: Send) -> bool:
    """Whether the caller needs the upstream's own reply, although the operation is unknown."""
    was_turned_away = send.follows_an_answer and outcome.state is not State.UNKNOWN
    return outcome.tool_error or outcome.leads_away or was_turned_away


def _speaks_for_itself(settle: Settle) -> bool:
    """False for a stream that would pass for a success though its outcome is unknown. That is cut off."""
    outcome, response = settle.outcome, settle.reply.response
    if outcome.state is not State.UNKNOWN or outcome.tool_error or response is None:
        return True
    # An `outcome` rule cannot read a stream that is past the limit, which is no fault of the stream's.
    is_only_too_long = not settle.whole and (is_finished(response) or not is_event_stream(response))
    return is_only_too_long or reports_failure(response)
