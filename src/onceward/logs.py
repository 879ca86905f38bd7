"""Gives each module its log.

A command configures structlog. A program that embeds Onceward may not have, and structlog would then print to
that program's standard output, with the local variables of each traceback. Its lines go to `logging` instead.
"""

import logging
from typing import Any

import structlog

_AS_PLAIN_TEXT: list[structlog.typing.Processor] = [
    structlog.processors.format_exc_info,
    structlog.processors.KeyValueRenderer(key_order=["event"]),
]


class Log:
    """Has the methods of a structlog logger, such as `warning`."""

    def __init__(self, module: str) -> None:
        self._configured = structlog.get_logger(module)
        self._plain = structlog.wrap_logger(
            logging.getLogger(module), _AS_PLAIN_TEXT, wrapper_class=structlog.stdlib.BoundLogger
        )

    def __getattr__(self, method: str) -> Any:
        return getattr(self._configured if structlog.is_configured() else self._plain, method)
