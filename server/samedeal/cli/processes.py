"""Runs a node as a process, with its signals and its log, and runs several nodes on one port."""

import asyncio
import contextlib
import gc
import logging
import multiprocessing
import signal
import socket
import sys
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from multiprocessing.process import BaseProcess
from typing import Any, Final, NoReturn

import structlog
from structlog.typing import Processor

from samedeal.cli.rebuilding import with_rebuild_process
from samedeal.errors import SameDealError
from samedeal.services import Services
from samedeal.storage.database import Database
from samedeal.storage.opening import open_database
from samedeal.transport.options import Options
from samedeal.transport.server import serving

_WATCH_S: Final = 0.5

log = structlog.get_logger()


def run_until_stopped(main: Callable[[asyncio.Event], Coroutine[Any, Any, None]]) -> None:
    """Runs `main` with an event that SIGTERM and Ctrl-C set."""

    async def run() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        await main(stop)

    _set_up_logs()
    # Boards are many small objects that live as long as their race, and every collection holds up the acks.
    # So young collections are kept short, and full ones rare.
    gc.freeze()
    gc.set_threshold(6000, 0, 150)
    # Long work runs on a thread, and the event loop waits this long for the GIL after each system call.
    sys.setswitchinterval(0.0001)
    if sys.platform == "win32":
        asyncio.run(run())
    else:
        import resource

        import uvloop

        with contextlib.suppress(ValueError, OSError):
            most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 1 << 20), most_files))
        uvloop.run(run())


@contextlib.asynccontextmanager
async def siblings(
    count: int, database: Database, listeners: Sequence[socket.socket], options: Options
) -> AsyncIterator[None]:
    """Keeps `count` more nodes accepting from the same listeners."""
    if count and database.url is None:
        raise SameDealError("--workers needs a real Redis. Install redis-server, or give --redis.")

    def spawn() -> BaseProcess:
        arguments = database.url, database.replicas, listeners, options
        process = multiprocessing.get_context("spawn").Process(target=_sibling, args=arguments)
        process.start()
        return process

    async def restart_dead_workers() -> None:
        while processes:
            await asyncio.sleep(_WATCH_S)
            for index, process in enumerate(processes):
                if not process.is_alive():
                    log.warning("a worker ended; starting another", status=process.exitcode)
                    processes[index] = spawn()

    processes = [spawn() for _ in range(count)]
    watching = asyncio.create_task(restart_dead_workers())
    try:
        yield
    finally:
        watching.cancel()
        for process in processes:
            process.terminate()
        for process in processes:
            await asyncio.to_thread(process.join)


def _sibling(url: str, replicas: int | None, listeners: Sequence[socket.socket], options: Options) -> None:
    async def main(stop: asyncio.Event) -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        async with (
            open_database(url, None, replicas=replicas) as database,
            serving(with_rebuild_process(Services(database, options).context), listeners),
        ):
            while parent.is_alive() and not stop.is_set():
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(stop.wait(), _WATCH_S)

    try:
        run_until_stopped(main)
    except SameDealError as error:
        sys.exit(str(error))


def _set_up_logs() -> None:
    """The log is readable text on a terminal, and one JSON object a line anywhere else."""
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
