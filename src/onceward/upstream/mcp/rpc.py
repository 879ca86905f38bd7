"""What a server made of one JSON-RPC request, and the same as the ledger has it."""

import json
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from onceward.model.messages import Headers, Response
from onceward.model.replies import Failure, Reply
from onceward.wire import mcp
from onceward.wire.json_members import Members, members_or_none, text_in
from onceward.wire.mcp import ErrorCode
from onceward.wire.sse import SseEvent

EventListener = Callable[[Response, SseEvent, Members], Awaitable[None]]
"""Hears what comes before the answer: the stream's head, an event, and its message if it has one."""
OverflowSink = Callable[[Response, bytes], Awaitable[None]]
"""Takes the head, and each next piece of the long members of a result that is past the limit."""

_BLAMES_THE_REQUEST = frozenset(ErrorCode) - {ErrorCode.INTERNAL_ERROR, ErrorCode.REQUEST_CANCELLED}
_ERROR_TEXT_CHARACTERS = 1000


@dataclass(slots=True)
class RpcRequest:
    id: str
    """As JSON text."""
    query: str
    headers: Headers
    ends_at: float
    listener: EventListener
    overflow: OverflowSink | None = None
    """Without one, a result past the limit is no answer."""
    silence_s: float = 0
    """Each message of the server's gives it this much more time. A keep-alive comment does not."""
    gives_up_at: float = math.inf

    def extend(self, now: float) -> None:
        self.ends_at = max(self.ends_at, min(now + self.silence_s, self.gives_up_at))


async def discard_overflow(_head: Response, _piece: bytes) -> None:
    """The spillway for a result of which only the outcome is wanted."""


@dataclass(slots=True)
class RpcResponse:
    """It has a result, an error or a failure, or else it is a plain HTTP refusal."""

    head: Response | None = None
    """With its body, unless that was a stream."""
    result: Members | None = None
    result_text: str = ""
    error: str | None = None
    failure: Failure | None = None
    cause: str = ""
    had_begun: bool = False
    """The server spoke while handling the request, so whatever error follows is no rejection."""
    rejection: str = ""
    """If there is proof that the tool did not run, a clause that says why."""
    is_partial: bool = False
    """Its result was longer than `limits.response`, and lacks its long members."""

    @property
    def code(self) -> int | None:
        return mcp.error_code(self.error) if self.error else None

    def is_400_with(self, code: ErrorCode) -> bool:
        return self.head is not None and (self.head.status, self.code) == (400, code)

    @property
    def asks_for_input(self) -> bool:
        return self.result is not None and mcp.asks_for_input(self.result)

    @property
    def error_text(self) -> str | None:
        """The start of a JSON-RPC error's message, or of the only block of a result with `isError`."""
        if self.error:
            return (text_in(members_or_none(self.error) or {}, "message") or "")[:_ERROR_TEXT_CHARACTERS]
        if self.result and mcp.is_error(self.result):
            match json.loads(self.result.get("content", "[]"), parse_int=str):
                case [{"text": str(text)}]:
                    return text[:_ERROR_TEXT_CHARACTERS]
        return None

    @property
    def trouble(self) -> str:
        """Why it has no result, as a clause."""
        if self.failure or self.head is None:
            return self.cause
        if self.error:
            return f"the MCP server answered with the error {self.code}"
        return f"the MCP server answered {self.head.status}"

    def as_reply(self) -> Reply:
        """Only a result is a 200. The status of an error says whose fault it is, not whether the tool ran."""
        if self.failure or self.head is None:
            return Reply(failure=self.failure, cause=self.cause)
        if self.asks_for_input:
            question = self.result_text.encode()
            return Reply(Response(mcp.INPUT_REQUIRED_STATUS, [mcp.JSON_TYPE], question))
        status, headers = self.head.status, self.head.headers
        marks = [(mcp.REJECTED_HEADER, self.rejection)] if self.rejection else []
        if self.result is not None:
            dated = [pair for pair in headers if pair[0] == "date"]
            response = Response(200, [mcp.JSON_TYPE, *dated, *marks], self.result_text.encode())
            return Reply(response, _Unkept() if self.is_partial else None)
        if self.error is None:
            kept = [pair for pair in headers if not pair[0].startswith("mcp-")]
            return Reply(Response(status, kept + marks, self.head.body))
        if status < 400:
            status = 400 if self.code in _BLAMES_THE_REQUEST else 500
        kept = [pair for pair in headers if pair[0] in ("date", "retry-after")]
        body = f'{{"error":{self.error}}}'.encode()
        return Reply(Response(status, [mcp.JSON_TYPE, *kept, *marks], body))


class _Unkept:
    """Stands for what a partial result lacks, so that however far it is read, it never passes for whole."""

    async def read(self, timeout_s: float) -> bytes:
        return b" " * 2**16

    def close(self) -> None:
        pass
