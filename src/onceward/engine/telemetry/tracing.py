"""Where the engine's spans begin and end. These classes do nothing; `otel` has those that do."""

from typing import Self

from onceward.model.messages import Request
from onceward.model.records import Operation
from onceward.model.replies import Reply
from onceward.rules.identity.calls import Write
from onceward.rules.operations.attempts import SendPermit


class Span:
    """While it is entered, it is the parent of the spans that begin."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        pass

    def carried_by(self, request: Request) -> Request:
        """The request, with this span as the parent of the upstream's."""
        return request

    def replied(self, reply: Reply) -> None:
        pass

    def concluded(self, operation: str, state: str, *, replayed: bool = False) -> None:
        pass


_NO_SPAN = Span()


class Tracer:
    def write(self, write: Write) -> Span:
        """A caller's write. If that makes an operation, the operation keeps this span's ids."""
        return _NO_SPAN

    def delivery(self, op: Operation) -> Span:
        """Sending an operation that no caller is waiting on."""
        return _NO_SPAN

    def recovery(self, op: Operation) -> Span:
        return _NO_SPAN

    def attempt(self, send: SendPermit) -> Span:
        return _NO_SPAN

    def check(self, upstream: str, request: Request) -> Span:
        """A read of the proxy's own: a probe, or a route's `before`."""
        return _NO_SPAN

    def close(self) -> None:
        """Send what is left."""
