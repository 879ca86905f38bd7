"""The interface through which the engine records trace spans.

These base classes do nothing, and are what the engine uses while tracing is off. `otel` has the subclasses
that send spans, so that OpenTelemetry is imported only when tracing is on.
"""

from typing import Self

from onceward.model.messages import Request
from onceward.model.records import Operation
from onceward.model.replies import Reply
from onceward.rules.identity.writes import Write
from onceward.rules.operations.attempts import SendPermit


class Span:
    """A context manager. Spans that start inside its block are its children, and it ends with the block."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        pass

    def with_trace_headers(self, request: Request) -> Request:
        """Return the request with headers that make this span the parent of the upstream's own spans."""
        return request

    def record_reply(self, reply: Reply) -> None:
        """Record the upstream's status, or why there was no answer."""

    def record_outcome(self, operation: str, state: str, *, replayed: bool = False) -> None:
        """Record the operation's id and the state that it reached."""


_NO_SPAN = Span()


class Tracer:
    """Starts a span for each kind of work that the engine does."""

    def write_span(self, write: Write) -> Span:
        """Start the span of a caller's write.

        If the write creates an operation, the operation stores the span's ids, so later spans can link to it.
        """
        return _NO_SPAN

    def delivery_span(self, op: Operation) -> Span:
        """Start the span of sending an operation in the background."""
        return _NO_SPAN

    def recovery_span(self, op: Operation) -> Span:
        """Start the span of one round of recovery."""
        return _NO_SPAN

    def attempt_span(self, permit: SendPermit) -> Span:
        """Start the span of one attempt to send an operation."""
        return _NO_SPAN

    def check_span(self, upstream: str, request: Request) -> Span:
        """Start the span of a read that Onceward makes for itself: a probe, or a route's `before` request."""
        return _NO_SPAN

    def close(self) -> None:
        """Send the spans that are still buffered."""
