"""Sends reads: a caller's, and the proxy's own. With no ledger they go on, without its gates."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from onceward.engine.runtime import Runtime
from onceward.model.ledger_errors import LedgerUnavailable
from onceward.model.messages import Request
from onceward.model.records import Claim
from onceward.model.replies import Reply
from onceward.model.snapshot import Snapshot
from onceward.policy.schema import Rule, Upstream
from onceward.rules import responses, variables, wording
from onceward.rules.expectations import unmet
from onceward.rules.gates import breaker, conditions
from onceward.rules.gates.reads import AdmitRead, ReadDone
from onceward.rules.identity.calls import Read
from onceward.rules.identity.credentials import with_credentials
from onceward.rules.protocols.mcp import reports_error
from onceward.rules.signatures import signed
from onceward.upstream.sender import Sender


@dataclass(slots=True)
class Reader:
    runtime: Runtime

    async def follow_up(
        self, upstream: Upstream, request: Request, timeout_s: float, *, is_dry_run: bool = False
    ) -> Reply:
        """A read of the proxy's own, which passes only the breaker. Raises `circuit_open`."""
        runtime = self.runtime
        with runtime.claims.hold() as claim:
            admit = AdmitRead(runtime.policy, upstream, timeout_s, None, claim)
            if is_dry_run:
                await self._dry_run(admit)
            is_admitted = not is_dry_run and await self._admit(admit, wait_s=0)
            with runtime.tracer.check(upstream.name, request) as span:
                reply = await runtime.sender_for(upstream.name).send(
                    upstream.url,
                    span.carried_by(signed(upstream, request, time.time())),
                    ends_at=runtime.clock() + timeout_s,
                    buffer_bytes=runtime.policy.limits.response,
                    repeatable=True,
                )
                span.replied(reply)
            reply.close()
            if is_admitted:
                await self._report(admit, reply, succeeded=False)
        return reply

    async def read(
        self,
        read: Read,
        wait_s: float | None,
        upload: AsyncIterator[bytes] | None = None,
        sender: Sender | None = None,
    ) -> Reply:
        """A caller's read. Its reply has a response, and has to be closed. Raises `Refusal`."""
        runtime, route, upstream = self.runtime, read.match.route, read.call.location.upstream
        await self._check_conditions(read)
        with runtime.claims.hold() as claim:
            admit = AdmitRead(runtime.policy, upstream, route.timeout, read, claim)
            is_admitted = await self._admit(admit, route.timeout if wait_s is None else wait_s)
            reply = await (sender or runtime.sender_for(upstream.name)).send(
                upstream.url,
                _outbound(read),
                ends_at=runtime.clock() + route.timeout,
                buffer_bytes=0,
                repeatable=True,
                upload=upload,
            )
            is_success = _is_success(upstream, reply)
            failing = await self._unmet(read, reply) if is_success else None
            if is_admitted:
                await self._report(admit, reply, succeeded=is_success and not (failing or reply.failure))
        if reply.failure or failing:
            reply.close()
            raise (
                wording.invalid_result(failing)
                if failing
                else wording.failed_read(reply.failure, reply.cause)
            )
        return reply

    async def dry_run(self, read: Read) -> None:
        """Raises the refusal that the read would get now."""
        runtime = self.runtime
        await self._check_conditions(read)
        await self._dry_run(
            AdmitRead(runtime.policy, read.call.location.upstream, 0, read, Claim(runtime.claims.process, 0))
        )

    async def _dry_run(self, admit: AdmitRead) -> None:
        with suppress(LedgerUnavailable):
            if self._is_gated(admit) and (refusal := await self.runtime.ledger.dry_run(admit)):
                raise refusal

    def _is_gated(self, admit: AdmitRead) -> bool:
        return admit.needs_ledger and self.runtime.ledger.well_since is not None

    async def _check_conditions(self, read: Read) -> None:
        def check(rule: Rule, snapshot: Snapshot) -> None:
            conditions.demand(rule.that, rule.message, variables.of_read(snapshot, read))

        for rule in read.match.route.require:
            with suppress(LedgerUnavailable):
                await self.runtime.ledger.evaluate(partial(check, rule))

    async def _admit(self, admit: AdmitRead, wait_s: float) -> bool:
        """False if it goes without the ledger's knowledge."""
        runtime = self.runtime
        if not self._is_gated(admit):
            return False
        ends_at = runtime.clock() + wait_s
        try:
            while refusal := await runtime.ledger.submit(admit):
                if runtime.clock() >= ends_at or runtime.stopping:
                    raise refusal
                await asyncio.sleep(conditions.SEQUENCE_CHECKED_EVERY_S)
        except LedgerUnavailable:
            return False
        return True

    async def _unmet(self, read: Read, reply: Reply) -> str | None:
        route, limits = read.match.route, self.runtime.policy.limits
        if route.expect is None or read.call.request.method == "HEAD":
            return None
        expect, answer = route.expect, responses.of_reply(reply, limits)
        await reply.gather(limits.response, lambda: route.timeout)
        with suppress(LedgerUnavailable):
            if not reply.failure:
                return await self.runtime.ledger.evaluate(
                    lambda snapshot: unmet(expect, variables.of_read(snapshot, read).plus(response=answer))
                )
        return None

    async def _report(self, admit: AdmitRead, reply: Reply, *, succeeded: bool) -> None:
        if admit.needs_result:
            with suppress(LedgerUnavailable):
                await self.runtime.ledger.submit(ReadDone(admit, breaker.is_failure(reply), succeeded))


def _is_success(upstream: Upstream, reply: Reply) -> bool:
    if reply.failure or reply.response is None or reply.response.status >= 300:
        return False
    return not (upstream.speaks_mcp and reports_error(reply.response))


def _outbound(read: Read) -> Request:
    upstream, names = read.call.location.upstream, read.names
    request = with_credentials(upstream, read.call.request, [])
    return signed(
        upstream, request, time.time(), caller=names.caller, workflow=names.workflow, step=names.step
    )
