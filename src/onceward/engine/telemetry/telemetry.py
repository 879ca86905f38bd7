"""One process's meter and tracer."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

import structlog

from onceward.engine.telemetry.counts import Counts, Meter
from onceward.engine.telemetry.tracing import Tracer

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Telemetry:
    meter: Meter
    tracer: Tracer = field(default_factory=Tracer)


@contextmanager
def process_telemetry(counts: Counts, environment: Mapping[str, str]) -> Iterator[Telemetry]:
    """Enter it after any fork, since spans are exported from a thread."""
    with closing(_tracer(environment)) as tracer:
        yield Telemetry(Meter(counts), tracer)


def _tracer(environment: Mapping[str, str]) -> Tracer:
    try:
        if asks_for_traces(environment):
            from onceward.engine.telemetry.otel import OtelTracer

            return OtelTracer()
    except ValueError as error:
        # These variables are often set for a whole cluster, and are no reason to stop the writes.
        log.warning(f"No traces are sent: {error}")
    return Tracer()


def asks_for_traces(environment: Mapping[str, str]) -> bool:
    """Raises `ValueError` if it asks for them in a way that is not supported."""

    def setting(*names: str) -> str:
        return next(filter(None, (environment.get(f"OTEL_{name}", "").strip().lower() for name in names)), "")

    has_endpoint = setting("EXPORTER_OTLP_TRACES_ENDPOINT", "EXPORTER_OTLP_ENDPOINT")
    exporters = setting("TRACES_EXPORTER") or ("otlp" if has_endpoint else "none")
    if exporters == "none" or setting("SDK_DISABLED") == "true":
        return False
    if "otlp" not in map(str.strip, exporters.split(",")):
        raise ValueError(f"OTEL_TRACES_EXPORTER is {exporters}, and only otlp is supported.")
    protocol = setting("EXPORTER_OTLP_TRACES_PROTOCOL", "EXPORTER_OTLP_PROTOCOL")
    if protocol not in ("", "http/protobuf"):
        raise ValueError(f"the OTLP protocol is set to {protocol}, and only http/protobuf is supported.")
    return True
