"""What an MCP client's session needs of the ledger, at whichever replica its messages arrive."""

from dataclasses import dataclass

from onceward.engine.attempts import AttemptRunner
from onceward.engine.runtime import Runtime
from onceward.model.messages import header
from onceward.model.records import Claim, Operation
from onceward.model.refusals import Refusal
from onceward.model.replies import Reply
from onceward.model.snapshot import BY_FINGERPRINT, BY_KEY, OPERATION, PAYLOAD, Snapshot, Unreadable
from onceward.model.states import State
from onceward.rules.identity.calls import Write
from onceward.rules.identity.matching import best_known, recorded_as
from onceward.rules.operations.attempts import Send
from onceward.rules.operations.settlement import CallerLeft, SettleLate
from onceward.rules.operations.stored_call import StoredCall
from onceward.rules.payloads import stored_request
from onceward.wire.mcp import REQUEST_NAME_HEADER, UNLISTED_HEADER


@dataclass(slots=True)
class ToolCalls:
    runtime: Runtime

    async def is_recorded(self, write: Write) -> bool:
        """Whether the call is a retry of a write. It stays one, whatever the server now says of its tool."""

        def question(snapshot: Snapshot) -> bool:
            try:
                op = best_known(snapshot, recorded_as(snapshot, write), write)
                if op is None or op.state is State.NOT_EXECUTED:
                    return False
                return not header(stored_request(snapshot, op).headers, UNLISTED_HEADER)
            except (Refusal, Unreadable):  # It is there, but its request has expired or does not decrypt.
                return True

        ledger, identity = self.runtime.ledger, write.identity
        return ledger.well_since is not None and await ledger.read(
            question,
            (BY_KEY, identity.key),
            (BY_FINGERPRINT, identity.fingerprint),
            (BY_FINGERPRINT, identity.global_fingerprint),
        )

    async def under_way(self, upstream: str, caller: str) -> list[Operation]:
        """The caller's operations that any replica is sending to this upstream."""
        ledger = self.runtime.ledger
        lookups = [(OPERATION, claimed.operation) for claimed in await ledger.store.claims()]
        if not lookups:
            return []
        ops = await ledger.read(lambda rows: [rows.one(*lookup) for lookup in lookups], *lookups)
        return [
            op
            for op in ops
            if (op.upstream, op.caller) == (upstream, caller) and op.attempt_ends_at is not None
        ]

    async def note_cancelled(self, upstream: str, caller: str, request_name: str) -> None:
        """Record that the caller of a write which another process is sending has given it up."""
        ops = await self.under_way(upstream, caller)

        def named(snapshot: Snapshot) -> list[Operation]:
            mark = (REQUEST_NAME_HEADER, request_name)
            return [op for op in ops if mark in stored_request(snapshot, op).headers]

        for op in await self.runtime.ledger.read(named, *((PAYLOAD, op.request_payload) for op in ops)):
            await self.runtime.ledger.submit(CallerLeft(op))

    async def wait_out(self, ops: list[Operation]) -> None:
        """Until each one's attempt has ended, or this process is stopping."""
        runtime = self.runtime
        for op in ops:
            if not runtime.stopping:
                await runtime.watcher.wait(op, op.stage, op.timeout_s + op.give_up_after_s)

    async def record_late(self, op: Operation, attempt: int, reply: Reply) -> None:
        """Record the reply to an attempt that nobody is waiting on any more."""
        runtime = self.runtime
        recorded = await runtime.ledger.evaluate(
            lambda snapshot: StoredCall.load(snapshot, runtime.policy, op)
        )
        send = Send(op, attempt, recorded.request, recorded.request, began_at=0, ends_at=0)
        settle = await AttemptRunner(runtime).judge(send, Claim(runtime.claims.process, 0), recorded, reply)
        await runtime.ledger.submit(SettleLate(settle), len(reply.response.body) if reply.response else 0)
