"""A tool call, decided with the help of what its server's list says about the tool."""

from contextlib import suppress
from dataclasses import replace

from onceward.engine.tool_calls import ToolCalls
from onceward.model.ledger_errors import LedgerUnavailable
from onceward.model.refusals import Refusal
from onceward.policy.matching import Match
from onceward.proxy.mcp.request import McpRequest
from onceward.rules.identity.calls import NO_OPTIONS, Call, Options, Write
from onceward.rules.identity.keys import Names
from onceward.upstream.mcp.session import LIST_TIMEOUT_S, Session
from onceward.wire import mcp


class HintedCall(Call):
    request_state: str | None = None
    _is_read_only = False
    _is_idempotent = False

    async def look_up_hints(self, visit: McpRequest, tool: str, *, is_sessionless: bool) -> None:
        def session() -> Session:
            ends_at = visit.endpoint.clock() + min(LIST_TIMEOUT_S, match.route.timeout)
            return Session.of_caller(
                visit.endpoint, visit.headers(), visit.query, ends_at, is_sessionless=is_sessionless
            )

        try:
            match = self.match()
        except Refusal:
            return  # Whoever asks for the match next gets the same refusal.
        if match.kind != "write":
            return
        hints = await visit.hints.get(visit.audience(), session)
        self._is_idempotent = tool in hints.idempotent
        if not match.route.lets_reads_pass:
            return
        if not hints.is_known:
            headers = [*self.request.headers, (mcp.UNLISTED_HEADER, "true")]
            self.request = self.request.carrying(headers, self.request.body)
        elif tool in hints.read_only:
            self._is_read_only = not await self._is_recorded(visit, match)

    def match(self) -> Match:
        match = super().match()
        return replace(match, kind="read") if self._is_read_only else match

    def as_write(self, match: Match, names: Names, options: Options = NO_OPTIONS) -> Write:
        if self._is_idempotent or self.request_state is not None:
            options = replace(options, idempotent_hint=self._is_idempotent, request_state=self.request_state)
        return super().as_write(match, names, options)

    async def _is_recorded(self, visit: McpRequest, match: Match) -> bool:
        """A call that cannot be a write was never recorded as one, and reads go on without the ledger."""
        with suppress(Refusal, LedgerUnavailable):
            write = self.as_write(match, visit.incoming.names())
            return await ToolCalls(visit.engine.runtime).is_recorded(write)
        return False
