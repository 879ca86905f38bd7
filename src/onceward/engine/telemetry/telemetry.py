"""Sets up one process's meter and tracer.

Metrics are always counted. Tracing is on only if OpenTelemetry's standard `OTEL_` variables ask for it.
"""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from onceward.engine.telemetry.counts import Counts, Meter
from onceward.engine.telemetry.tracing import Tracer
from onceward.logs import Log

log = Log(__name__)


@dataclass(frozen=True, slots=True)
class Telemetry:
    """What an engine reports to. The default tracer does nothing."""

    meter: Meter
    tracer: Tracer = field(default_factory=Tracer)


@contextmanager
def process_telemetry(counts: Counts, environment: Mapping[str, str]) -> Iterator[Telemetry]:
    """Give this process its telemetry, and send the remaining spans when the block ends.

    Enter the block after any fork, because spans are exported from a thread, which a fork would not copy.
    """
    with closing(_make_tracer(environment)) as tracer:
        yield Telemetry(Meter(counts), tracer)


def _make_tracer(environment: Mapping[str, str]) -> Tracer:
    try:
        if asks_for_traces(environment):
            from onceward.engine.telemetry.otel import OtelTracer

            return OtelTracer()
    except ValueError as error:
        # The variables are often set for a whole cluster, so a bad one must not stop the proxy from starting.
        log.warning(f"No traces are sent: {error}")
    return Tracer()


def asks_for_traces(environment: Mapping[str, str]) -> bool:
    """Whether the environment turns tracing on. Raises `ValueError` for an unsupported way of exporting."""

    def setting(*names: str) -> str:
        """Return the value of the first of these `OTEL_` variables that is set."""
        for name in names:
            if value := environment.get(f"OTEL_{name}", "").strip().lower():
                return value
        return ""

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
