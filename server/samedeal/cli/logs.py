"""The server's log: readable on a terminal, and one JSON object a line anywhere else."""

import contextlib
import logging
import sys
from typing import Any, NoReturn

import structlog
from structlog.typing import Processor


def set_up_logs() -> None:
    # Plain tracebacks only. A rich one prints local variables, and those hold tokens and sealed deals.
    render: list[Processor] = (
        [
            structlog.dev.ConsoleRenderer(
                exception_formatter=structlog.dev.plain_traceback, repr_native_str=True
            )
        ]
        if sys.stderr.isatty()
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    stamp: list[Processor] = [structlog.processors.add_log_level, structlog.processors.TimeStamper(fmt="iso")]
    structlog.configure(processors=[*stamp, *render, _print])

    libraries = logging.StreamHandler()
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamp,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *render],
        )
    )
    logging.basicConfig(handlers=[libraries], level=logging.WARNING)


def _print(_logger: object, _level: str, line: Any) -> NoReturn:
    """structlog's own printer raises when the log's disk is full, which would stop the code that logs."""
    with contextlib.suppress(OSError):
        print(line, file=sys.stderr, flush=True)
    raise structlog.DropEvent
