"""Real `samedeal serve` processes on loopback, and the fixtures that own them."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys
from http.client import HTTPException

import pytest

from tests.support.moved_clock import RedisWithClock
from tests.support.redis import DURABLE
from tests.support.timers import with_timers
from tests.support.waiting import wait_until
from tests.support.web import free_port, get

# Every test connects from the same address.
ROOMY_LIMITS = {
    "reads_per_minute": 1_000_000,
    "names_per_hour": 1_000_000,
    "rooms_per_hour": 1_000_000,
    "wrong_codes_per_hour": 1_000_000,
    "connections_per_address": 1_000_000,
}


class Server:
    """`options` go on the command line; `settings` become SAMEDEAL_* variables, and None unsets one.

    Without `redis=URL` the server runs its own Redis in `folder`, as it does for most users.
    `timers` gives values for names in `samedeal.timers`.
    """

    def __init__(self, folder, *options, env=None, python=sys.executable, timers=None, **settings):
        self.folder = folder
        self.data_dir = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}/ws"
        self.options = [str(option) for option in options]
        # Filling the stock would cost each new server many seconds of CPU.
        # Most tests' Redis keeps no file, which is quicker.
        usual = {"data_dir": self.data_dir, "stock": False, "allow_data_loss": True}
        self.settings = {**usual, **ROOMY_LIMITS, **settings}
        self.env = env or {}
        self.python = python
        self.timers = timers or {}
        self.process = None
        self._groups = []

    @property
    def pid(self):
        return self.process.pid

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def log(self):
        """All that the server has printed, over every start."""
        return (self.folder / "server.log").read_text(errors="replace")

    async def get(self, path, headers=None, method="GET"):
        return await get(self.url + path, headers, method)

    def launch(self):
        """Starts the process and does not wait for it."""
        env = {name: value for name, value in os.environ.items() if not name.startswith("SAMEDEAL_")}
        env |= {f"SAMEDEAL_{k.upper()}": str(v) for k, v in self.settings.items() if v is not None}
        with (self.folder / "server.log").open("ab") as log:
            self.process = subprocess.Popen(
                [self.python, "-m", "samedeal", "serve", "--port", str(self.port), *self.options],
                env=with_timers(env | {"PYTHONUNBUFFERED": "1"} | self.env, self.timers),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        self._groups.append(self.pid)

    async def start(self):
        self.launch()
        await wait_until(self._ready, seconds=60, what="the server to be ready")
        return self

    async def exited(self):
        """Waits for the process to end, and gives its exit status."""
        await wait_until(lambda: not self.running, seconds=60, what="the server to exit")
        return self.process.returncode

    async def stop(self):
        self.process.terminate()
        self.resume()
        return await self.exited()

    async def kill(self):
        """kill -9 of the server alone: its children have to notice by themselves."""
        self.process.kill()
        await self.exited()

    async def restart(self):
        """Starts again on the same port and data, after kill -9 if it is still running."""
        await self.kill()
        await self.start()

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def collect_garbage(self):
        self.process.send_signal(signal.SIGUSR1)

    def close(self):
        """Ends every process that this server started."""
        for group in self._groups:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(group, signal.SIGKILL)
        if self.process is not None:
            self.process.wait()

    async def _ready(self):
        assert self.running, f"The server exited with status {self.process.returncode}:\n{self.log}"
        try:
            return (await self.get("/readyz")).status == 200
        except (OSError, HTTPException):
            return False


@pytest.fixture
def redis_with_clock(tmp_path):
    """A Redis for one test, which keeps its data through a kill and whose clock can be moved."""
    with RedisWithClock(tmp_path, options=DURABLE) as redis:
        yield redis


@contextlib.asynccontextmanager
async def two_nodes(tmp_path_factory):
    """Gives a Redis whose clock can be moved, and two servers that share it."""
    with contextlib.ExitStack() as stack:
        redis = stack.enter_context(RedisWithClock(tmp_path_factory.mktemp("redis")))
        nodes = [Server(tmp_path_factory.mktemp("node"), redis=redis.url) for _ in range(2)]
        for node in nodes:
            stack.callback(node.close)
        await asyncio.gather(*(node.start() for node in nodes))
        yield redis, nodes
        for node in nodes:
            assert "Traceback" not in node.log, node.log


@pytest.fixture(scope="session")
async def server(tmp_path_factory):
    """One server for the whole run. Tests share its players and leaderboards, and must not stop it."""
    with contextlib.closing(Server(tmp_path_factory.mktemp("server"))) as shared:
        yield await shared.start()
        assert "Traceback" not in shared.log, shared.log


@pytest.fixture
def start_server(tmp_path_factory):
    """`await start_server(*options, **settings)` gives a ready Server that ends with the test."""
    with contextlib.ExitStack() as stack:

        async def start(*options, **settings):
            private = Server(tmp_path_factory.mktemp("server"), *options, **settings)
            stack.callback(private.close)
            stack.callback(lambda: print(private.log))  # pytest shows it if the test failed
            return await private.start()

        yield start
