"""OpenTelemetry spans, sent as OTLP over HTTP. This module is imported only when they are asked for.

A span holds names, ids, states and statuses. It never holds a path, a header, a body or the text of an
error, any of which can carry an argument or a credential.
"""

import threading
from collections.abc import Mapping, Sequence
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
from onceward.rules.identity.calls import Write
from onceward.rules.operations.attempts import SendPermit

FLUSH_S = 2.0

_TRACE_HEADERS = frozenset({"traceparent", "tracestate"})
_NOT_DONE = (State.FAILED, State.NOT_EXECUTED, State.UNKNOWN)
_W3C = TraceContextTextMapPropagator()

Names = Mapping[str, str | int | None]


class OtelSpan(Span):
    def __init__(self, span: trace.Span) -> None:
        self._span = span

    def __enter__(self) -> Self:
        self._token = context.attach(trace.set_span_in_context(self._span))
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Refusal):
            self._span.set_attributes(
                _own({"refusal": error.code, "operation": error.operation, "state": error.state})
            )
            self._fail(error.code)
        elif error:
            self._fail(type(error).__name__)
        context.detach(self._token)
        self._span.end()

    def headers(self) -> dict[str, str]:
        headers: dict[str, str] = {}
        _W3C.inject(headers, trace.set_span_in_context(self._span))
        return headers

    def carried_by(self, request: Request) -> Request:
        return replace(
            request, headers=[*without_headers(request.headers, _TRACE_HEADERS), *self.headers().items()]
        )

    def replied(self, reply: Reply) -> None:
        if reply.response:
            self._span.set_attribute("http.response.status_code", reply.response.status)
        if reply.failure:
            self._fail(reply.failure.name.lower())
        elif reply.response and reply.response.status >= 400:
            self._fail(str(reply.response.status))

    def concluded(self, operation: str, state: str, *, replayed: bool = False) -> None:
        self._span.set_attributes(_own({"operation": operation, "state": state, "replayed": replayed}))
        if state in _NOT_DONE:
            self._fail(state)

    def _fail(self, kind: str) -> None:
        self._span.set_attribute("error.type", str(kind))
        self._span.set_status(StatusCode.ERROR)


class OtelTracer(Tracer):
    def __init__(self) -> None:
        """The SDK reads its settings from the environment, and raises `ValueError` for a bad one."""
        ours = Resource.create({SERVICE_NAME: "onceward", SERVICE_VERSION: version("onceward")})
        self._provider = TracerProvider(
            resource=ours.merge(OTELResourceDetector().detect()), shutdown_on_exit=False
        )
        self._provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
        self._tracer = self._provider.get_tracer("onceward")

    def write(self, write: Write) -> Span:
        upstream, route, names = write.upstream.name, write.route.name, write.names
        attributes = _whose(upstream, route, names.caller, names.workflow, names.step)
        parent = _W3C.extract({name: header(write.request.headers, name) for name in _TRACE_HEADERS})
        span = self._start(_title("write", upstream, route), SpanKind.SERVER, attributes, parent)
        write.options = replace(write.options, traceparent=span.headers().get("traceparent"))
        return span

    def delivery(self, op: Operation) -> Span:
        return self._later(_purpose(op), op)

    def recovery(self, op: Operation) -> Span:
        return self._later("recover", op)

    def attempt(self, send: SendPermit) -> Span:
        op = send.op
        attributes = _of(op) | _own({"attempt": send.attempt}) | {"http.request.method": op.method}
        return self._start(_title("attempt", op.upstream, op.route), SpanKind.CLIENT, attributes)

    def check(self, upstream: str, request: Request) -> Span:
        attributes = _own({"upstream": upstream}) | {"http.request.method": request.method}
        return self._start(_title("check", upstream, None), SpanKind.CLIENT, attributes)

    def close(self) -> None:
        # The SDK would wait out its retries on a dead collector.
        flushing = threading.Thread(target=self._provider.shutdown, daemon=True)
        flushing.start()
        flushing.join(FLUSH_S)

    def _later(self, purpose: str, op: Operation) -> Span:
        """It may come days after the operation's own trace has ended, so it links to that."""
        origin = trace.get_current_span(
            _W3C.extract({"traceparent": op.traceparent or ""})
        ).get_span_context()
        links = [Link(origin)] if origin.is_valid else []
        return self._start(_title(purpose, op.upstream, op.route), SpanKind.INTERNAL, _of(op), links=links)

    def _start(
        self,
        title: str,
        kind: SpanKind,
        attributes: Mapping[str, str | int],
        parent: Context | None = None,
        links: Sequence[Link] = (),
    ) -> OtelSpan:
        return OtelSpan(self._tracer.start_span(title, parent, kind, attributes, links))


_PURPOSES = {OperationKind.UNDO: "undo", OperationKind.CONFIRM: "confirm", OperationKind.WEBHOOK: "notify"}


def _purpose(op: Operation) -> str:
    return "resend" if op.state is State.UNKNOWN else _PURPOSES.get(op.kind, "deliver")


def _title(purpose: str, upstream: str, route: str | None) -> str:
    return f"{purpose} {upstream}.{route}" if route else f"{purpose} {upstream}"


def _of(op: Operation) -> dict[str, str | int]:
    ids = _own({"operation": op.id, "undoes": op.undoes, "confirms": op.confirms})
    return ids | _whose(op.upstream, op.route, op.caller, op.workflow, op.step)


def _whose(
    upstream: str, route: str | None, caller: str, workflow: str | None, step: str | None
) -> dict[str, str | int]:
    return _own(
        {"upstream": upstream, "route": route, "caller": caller or None, "workflow": workflow, "step": step}
    )


def _own(names: Names) -> dict[str, str | int]:
    return {f"onceward.{name}": value for name, value in names.items() if value is not None}
