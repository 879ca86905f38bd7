"""What a server made of one JSON-RPC request, and the same as the ledger has it."""

from dataclasses import dataclass

from onceward.model.mcp import protocol
from onceward.model.mcp.members import Members
from onceward.model.messages import Response
from onceward.model.replies import Failure, Reply

_ASKED_FOR_INPUT = Response.of_json(protocol.INPUT_REQUIRED_STATUS, {"resultType": "input_required"})


class _Unkept:
    """Stands for what a partial result lacks, so that however far it is read, it never passes for whole."""

    async def read(self, timeout_s: float) -> bytes:
        return b" " * 2**16

    def close(self) -> None:
        pass


@dataclass(slots=True)
class Answer:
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
    is_partial: bool = False
    """Its result was longer than `limits.response`, and lacks its long members."""

    @property
    def code(self) -> int | None:
        return protocol.error_code(self.error) if self.error else None

    @property
    def rejection(self) -> int | None:
        """The code of an error that shows that the tool did not run."""
        return self.code if self.head and self._status_of_error(self.head.status) < 500 else None

    @property
    def trouble(self) -> str:
        """Why it has no result, as a clause."""
        if self.failure or self.head is None:
            return self.cause
        if self.error:
            return f"the MCP server answered with the error {self.code}"
        return f"the MCP server answered {self.head.status}"

    def as_reply(self) -> Reply:
        """A result is a 200, a request that was turned away a 4xx, and any other error a 5xx."""
        if self.failure or self.head is None:
            return Reply(failure=self.failure, cause=self.cause)
        if self.result is not None:
            if protocol.asks_for_input(self.result):
                return Reply(_ASKED_FOR_INPUT)
            dated = [pair for pair in self.head.headers if pair[0] == "date"]
            response = Response(200, [protocol.JSON_TYPE, *dated], self.result_text.encode())
            return Reply(response, _Unkept() if self.is_partial else None)
        headers = [pair for pair in self.head.headers if not pair[0].startswith("mcp-")]
        if self.error is None:
            return Reply(Response(self.head.status, headers, self.head.body))
        headers = [protocol.JSON_TYPE, *(pair for pair in headers if pair[0] == "retry-after")]
        body = f'{{"error":{self.error}}}'.encode()
        return Reply(Response(self._status_of_error(self.head.status), headers, body))

    def _status_of_error(self, status: int) -> int:
        if status >= 500:
            return status
        if self.had_begun or self.code == protocol.INTERNAL_ERROR:
            return 500
        if status >= 400:
            return status
        return 400 if self.code in protocol.REJECTIONS else 500
