"""Runs a measurement, and starts the throwaway server on loopback that it loads."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, Final, NamedTuple, TypeVar

from samedeal.bench.load import Figures, Workload, measure
from samedeal.bench.meters import ProcessMeter, fetch
from samedeal.bench.rooms import Rooms
from samedeal.errors import SameDealError

# The limits are still checked, but one address plays the part of thousands of people.
RAISED_LIMITS: Final = (
    "CONNECTIONS_PER_ADDRESS",
    "EVENTS_PER_ROOM",
    "MESSAGE_BURST",
    "MESSAGES_PER_SECOND",
    "MOVES_PER_GAME",
    "NAMES_PER_HOUR",
    "ROOMS_PER_HOUR",
    "SPECTATORS_PER_ROOM",
)

_T = TypeVar("_T")


class Hosted(NamedTuple):
    url: str
    meter: ProcessMeter


async def on_own_server(workload: Workload, workers: int, report: Callable[[str], None]) -> Figures:
    report("Starting a server")
    with tempfile.TemporaryDirectory(prefix="samedeal-bench-") as data_dir:
        # The user's settings could point at their real data.
        env = {name: value for name, value in os.environ.items() if not name.startswith("SAMEDEAL_")}
        env |= {f"SAMEDEAL_{limit}": "1000000" for limit in RAISED_LIMITS}
        # Preparing sealed deals is a one-off cost of a new data directory, and the bots do not use them.
        options = ["--no-stock", "--data-dir", data_dir, "--workers", str(workers), "--port"]
        async with hosted([sys.executable, "-m", "samedeal", "serve", *options], "/readyz", env) as server:
            return await measure(Rooms, server.url, server.meter, workload, report)


@asynccontextmanager
async def hosted(command: Sequence[str], ready_path: str, env: Mapping[str, str]) -> AsyncIterator[Hosted]:
    """Runs `command`, with a free port as its last argument, for the length of the block."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryFile() as log:
        process = await asyncio.create_subprocess_exec(
            *command, str(port), env=env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        try:
            if not await _comes_up(process, url + ready_path):
                log.seek(0)
                last_line = log.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise SameDealError(f"The server did not start. {last_line}")
            yield Hosted(url, ProcessMeter(process.pid))
        finally:
            await _stop(process)


def allow_open_files(count: int) -> None:
    """Raises this process's limit on open files. The servers that it starts inherit the limit."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count + 256), hard))
        except (ValueError, OSError):
            raise SameDealError(f"{count:,} connections need a higher `ulimit -n` than {hard:,}.") from None


async def _comes_up(process: asyncio.subprocess.Process, url: str) -> bool:
    for _ in range(1200):
        with suppress(OSError):
            await fetch(url)
            return True
        if process.returncode is not None:
            break
        await asyncio.sleep(0.05)
    return False


async def _stop(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.terminate()
        try:
            await asyncio.wait_for(process.wait(), 15)
        except TimeoutError:
            process.kill()
            await process.wait()


def run(measurement: Callable[[Callable[[str], None]], Coroutine[Any, Any, _T]], label: str = "") -> _T:
    """Runs `measurement` on the fastest event loop there is, with its progress on the terminal."""
    shown = ""

    def report(stage: str) -> None:
        nonlocal shown
        line = stage and label + stage
        if sys.stderr.isatty() and line != shown:
            print(f"\r{' ' * len(shown)}\r{line}", end="", file=sys.stderr, flush=True)
            shown = line

    async def until_terminated() -> _T:
        # SIGTERM unwinds as Ctrl-C does, so that the server that we started is stopped too.
        task = asyncio.create_task(measurement(report))
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await task

    try:
        if sys.platform == "win32":
            return asyncio.run(measurement(report))
        import uvloop

        return uvloop.run(until_terminated())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
    finally:
        report("")
