"""Implements `tracing`'s interface with OpenTelemetry, and sends the spans as OTLP over HTTP.

This module is imported only when tracing is on. A span holds names, ids, states and statuses. It never holds
a path, a header, a body or the text of an error, because any of those can carry an argument or a credential.
"""

import threading
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from typing import Self

from opentelemetry import context, trace
from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import SERVICE_NAME, SERVICE_VERSION, OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import Link, SpanKind, StatusCode
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from onceward.engine.telemetry.tracing import Span, Tracer
from onceward.model.messages import Request, header, without_headers
from onceward.model.records import Operation, OperationKind
from onceward.model.refusals import Refusal
from onceward.model.replies import Reply
from onceward.model.states import State
from onceward.rules.identity.writes import Write
from onceward.rules.operations.attempts import SendPermit

FLUSH_TIMEOUT_S = 2.0

_TRACE_HEADERS = frozenset({"traceparent", "tracestate"})
_ERROR_STATES = (State.FAILED, State.NOT_EXECUTED, State.UNKNOWN)
_DELIVERY_PURPOSES = {
    OperationKind.UNDO: "undo",
    OperationKind.CONFIRM: "confirm",
    OperationKind.WEBHOOK: "notify",
}
_W3C = TraceContextTextMapPropagator()

SpanAttributes = dict[str, str | int]


class OtelSpan(Span):
    def __init__(self, span: trace.Span) -> None:
        self._span = span

    def __enter__(self) -> Self:
        self._token = context.attach(trace.set_span_in_context(self._span))
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Refusal):
            self._span.set_attributes(
                _onceward_attributes(refusal=error.code, operation=error.operation, state=error.state)
            )
            self._mark_failed(error.code)
        elif error:
            self._mark_failed(type(error).__name__)
        context.detach(self._token)
        self._span.end()

    def trace_headers(self) -> dict[str, str]:
        """Return the W3C headers that name this span as the parent."""
        headers: dict[str, str] = {}
        _W3C.inject(headers, trace.set_span_in_context(self._span))
        return headers

    def with_trace_headers(self, request: Request) -> Request:
        return replace(
            request,
            headers=[*without_headers(request.headers, _TRACE_HEADERS), *self.trace_headers().items()],
        )

    def record_reply(self, reply: Reply) -> None:
        if reply.response:
            self._span.set_attribute("http.response.status_code", reply.response.status)
        if reply.failure:
            self._mark_failed(reply.failure.name.lower())
        elif reply.response and reply.response.status >= 400:
            self._mark_failed(str(reply.response.status))

    def record_outcome(self, operation: str, state: str, *, replayed: bool = False) -> None:
        self._span.set_attributes(_onceward_attributes(operation=operation, state=state, replayed=replayed))
        if state in _ERROR_STATES:
            self._mark_failed(state)

    def _mark_failed(self, error_type: str) -> None:
        self._span.set_attribute("error.type", str(error_type))
        self._span.set_status(StatusCode.ERROR)


class OtelTracer(Tracer):
    def __init__(self) -> None:
        """The SDK reads its settings from the environment, and raises `ValueError` for a bad one."""
        defaults = Resource.create({SERVICE_NAME: "onceward", SERVICE_VERSION: version("onceward")})
        self._provider = TracerProvider(
            resource=defaults.merge(OTELResourceDetector().detect()), shutdown_on_exit=False
        )
        self._provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
        self._tracer = self._provider.get_tracer("onceward")

    def write_span(self, write: Write) -> Span:
        upstream, route, names = write.upstream.name, write.route.name, write.names
        attributes = _call_attributes(upstream, route, names.caller, names.workflow, names.step)
        parent = _W3C.extract({name: header(write.request.headers, name) for name in _TRACE_HEADERS})
        span = self._start(_span_name("write", upstream, route), SpanKind.SERVER, attributes, parent)
        write.options = replace(write.options, traceparent=span.trace_headers().get("traceparent"))
        return span

    def delivery_span(self, op: Operation) -> Span:
        purpose = "resend" if op.state is State.UNKNOWN else _DELIVERY_PURPOSES.get(op.kind, "deliver")
        return self._start_linked(purpose, op)

    def recovery_span(self, op: Operation) -> Span:
        return self._start_linked("recover", op)

    def attempt_span(self, permit: SendPermit) -> Span:
        op = permit.op
        attributes = _operation_attributes(op) | _onceward_attributes(attempt=permit.attempt)
        attributes["http.request.method"] = op.method
        return self._start(_span_name("attempt", op.upstream, op.route), SpanKind.CLIENT, attributes)

    def check_span(self, upstream: str, request: Request) -> Span:
        attributes = _onceward_attributes(upstream=upstream) | {"http.request.method": request.method}
        return self._start(_span_name("check", upstream, None), SpanKind.CLIENT, attributes)

    def close(self) -> None:
        # The SDK's shutdown waits for all its retries if the collector is down, so it gets a time limit.
        flushing = threading.Thread(target=self._provider.shutdown, daemon=True)
        flushing.start()
        flushing.join(FLUSH_TIMEOUT_S)

    def _start_linked(self, purpose: str, op: Operation) -> Span:
        """Start a span that links to the span of the write that created the operation.

        The work may come days after that write's trace has ended, which is why this is a link and no child.
        """
        write_context = _W3C.extract({"traceparent": op.traceparent or ""})
        write_span = trace.get_current_span(write_context).get_span_context()
        links = [Link(write_span)] if write_span.is_valid else []
        name = _span_name(purpose, op.upstream, op.route)
        return self._start(name, SpanKind.INTERNAL, _operation_attributes(op), links=links)

    def _start(
        self,
        name: str,
        kind: SpanKind,
        attributes: SpanAttributes,
        parent: Context | None = None,
        links: Sequence[Link] = (),
    ) -> OtelSpan:
        return OtelSpan(self._tracer.start_span(name, parent, kind, attributes, links))


def _span_name(purpose: str, upstream: str, route: str | None) -> str:
    return f"{purpose} {upstream}.{route}" if route else f"{purpose} {upstream}"


def _operation_attributes(op: Operation) -> SpanAttributes:
    ids = _onceward_attributes(operation=op.id, undoes=op.undoes, confirms=op.confirms)
    return ids | _call_attributes(op.upstream, op.route, op.caller, op.workflow, op.step)


def _call_attributes(
    upstream: str, route: str | None, caller: str, workflow: str | None, step: str | None
) -> SpanAttributes:
    return _onceward_attributes(
        upstream=upstream, route=route, caller=caller or None, workflow=workflow, step=step
    )


def _onceward_attributes(**values: str | int | None) -> SpanAttributes:
    """Put `onceward.` before each name, and leave out the values that are None."""
    return {f"onceward.{name}": value for name, value in values.items() if value is not None}
