"""Logs go to standard error: as text on a terminal, and as JSON lines anywhere else."""

import logging
import sys

import structlog


def configure_logs() -> None:
    stamps: list[structlog.typing.Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
    ]
    # The plain formatter never prints local variables, which may hold credentials. Values are quoted,
    # so that a workflow's name cannot carry an escape sequence to the terminal.
    render: list[structlog.typing.Processor] = (
        [
            structlog.dev.ConsoleRenderer(
                exception_formatter=structlog.dev.plain_traceback, repr_native_str=True
            )
        ]
        if sys.stderr.isatty()
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    formatter = structlog.stdlib.ProcessorFormatter(
        foreign_pre_chain=stamps,
        processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *render],
    )
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.raiseExceptions = False  # A full disk must not turn each log line into a traceback.
    # It would quote a malformed entry of OTEL_EXPORTER_OTLP_HEADERS, which holds the collector's key.
    logging.getLogger("opentelemetry.util.re").setLevel(logging.ERROR)
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
