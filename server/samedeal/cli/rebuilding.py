"""Rebuilds the projections in a separate process, so that no move waits for a rebuild."""

import asyncio
import multiprocessing
import os
import signal
import sys
from typing import Final

from samedeal.cli.storage import run_on_storage
from samedeal.errors import SameDealError
from samedeal.runtime.projections import BATCH
from samedeal.services import Services
from samedeal.storage.opening import open_database
from samedeal.transport.context import Context
from samedeal.transport.options import Options

_FEW_RESULTS: Final = 4 * BATCH
"""These are folded in less time than a process takes to start."""
_WATCH_S: Final = 0.1


def with_rebuild_process(context: Context) -> Context:
    node, database = context.node, context.database

    async def rebuild(subject: str) -> None:
        if database.url is None or (await node.projections.state()).count("results") <= _FEW_RESULTS:
            await node.rebuild(subject)
            return
        arguments = database.url, database.replicas, context.options
        process = multiprocessing.get_context("spawn").Process(target=_main, args=arguments, daemon=True)
        process.start()
        try:
            while process.is_alive():  # noqa: ASYNC110
                await asyncio.sleep(_WATCH_S)
        finally:
            process.kill()  # Each step is one script, so the next attempt goes on from here.
        if process.exitcode:
            raise SameDealError(f"The rebuild ended with status {process.exitcode}.")

    node.jobs.define("rebuild", rebuild)
    return context


def _main(url: str, replicas: int | None, options: Options) -> None:
    async def rebuild() -> None:
        async with open_database(url, None, replicas=replicas) as database:
            await Services(database, options).node.rebuild("")

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on.
    if sys.platform != "win32":
        os.nice(10)
    try:
        run_on_storage(rebuild())
    except SameDealError as error:
        sys.exit(str(error))
