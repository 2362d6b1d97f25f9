"""Reads the CPU time and memory that a server has used."""

import asyncio
import time
from contextlib import suppress
from typing import Final, NamedTuple, Protocol
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from prometheus_client.parser import text_string_to_metric_families

_LONGEST_SETTLING_SECONDS: Final = 120
# The sockets go direct, so HTTP must not take a proxy from the environment.
_OPENER: Final = build_opener(ProxyHandler({}))


class Usage(NamedTuple):
    server_seconds: float | None = None
    redis_seconds: float | None = None
    memory: float | None = None


class Meter(Protocol):
    async def read(self) -> Usage: ...

    async def settle(self) -> None:
        """Waits for the end of work that no move caused, such as the start of a worker."""


class ProcessMeter:
    """For a server on this machine. Its children count as the server, solver workers too, except Redis."""

    def __init__(self, *pids: int) -> None:
        self._servers = [psutil.Process(pid) for pid in pids]
        self._nodes: list[psutil.Process] = []

    async def read(self) -> Usage:
        server = memory = 0.0
        redis: list[float] = []
        processes = [*self._servers, *self._children()]
        # Solver workers start after the first reading, and their memory does not grow with connections.
        self._nodes = self._nodes or processes
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                times = process.cpu_times()
                seconds = times.user + times.system + times.children_user + times.children_system
                if process.name().startswith(("redis", "valkey")):
                    redis.append(seconds)
                else:
                    server += seconds
                    memory += process.memory_info().rss if process in self._nodes else 0
        return Usage(server, sum(redis) if redis else None, memory)

    async def settle(self) -> None:
        # By status and not by CPU time, because a worker that is waiting for a core uses none.
        deadline, calm = time.monotonic() + _LONGEST_SETTLING_SECONDS, 0
        while calm < 8 and time.monotonic() < deadline:
            await asyncio.sleep(0.03)
            calm = 0 if self._child_is_running() else calm + 1

    def _child_is_running(self) -> bool:
        with suppress(psutil.NoSuchProcess):
            return any(child.status() == psutil.STATUS_RUNNING for child in self._children())
        return True

    def _children(self) -> list[psutil.Process]:
        return [child for server in self._servers for child in server.children(recursive=True)]


class MetricsMeter:
    """For a server elsewhere: reads /metrics, which covers only the process that answers."""

    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self._request = Request(f"{url}/metrics", headers=headers)

    async def read(self) -> Usage:
        try:
            families = list(text_string_to_metric_families((await fetch(self._request)).decode()))
        except (OSError, ValueError):
            return Usage()
        values = {sample.name: sample.value for family in families for sample in family.samples}
        return Usage(
            values.get("process_cpu_seconds_total"), None, values.get("process_resident_memory_bytes")
        )

    async def settle(self) -> None:
        """Its children cannot be seen from here, and are not counted."""


async def fetch(request: str | Request) -> bytes:
    def blocking() -> bytes:
        with _OPENER.open(request, timeout=30) as response:
            return bytes(response.read())

    return await asyncio.to_thread(blocking)
