"""Real Redis processes on loopback, and the fixtures that give a test an empty database."""

import contextlib
import os
import random
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from samedeal.storage.memory import in_memory
from samedeal.storage.remote import connect

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


def free_port():
    """A port below the ephemeral range, so that no outgoing connection takes it during a restart."""
    while True:
        port = random.SystemRandom().randrange(10_000, 32_000)
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port


def wait_until(condition, what, seconds=30):
    """Polls until `condition` holds. A Redis that does not answer yet counts as not holding."""
    deadline = time.monotonic() + seconds
    while True:
        with contextlib.suppress(redis.RedisError):
            if result := condition():
                return result
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)


class RedisServer:
    """One redis-server, as a context manager. `options` are its own, such as `*DURABLE`."""

    def __init__(self, directory, *options, password=None, config=""):
        self.directory = Path(directory)
        self.directory.mkdir(parents=True, exist_ok=True)
        self.port = self.public_port = free_port()
        """Others may be told of a proxy's port in place of its own."""
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.options = (*map(str, options), *(("--requirepass", password) if password else ()))
        self.client = redis.Redis(
            "127.0.0.1",
            self.port,
            password=password,
            socket_timeout=5,
            protocol=2,
            retry=Retry(NoBackoff(), 0),
        )
        """A blocking client, for looking behind the product's back."""
        self.env = {}
        self.process = None
        # Sentinel records a failover by rewriting this file.
        (self.directory / "redis.conf").write_text(f'port {self.port}\nbind 127.0.0.1\nsave ""\n{config}')

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        assert program, "The tests need redis-server on PATH; scripts/test installs it."
        with (self.directory / "redis.log").open("ab") as log:
            self.process = subprocess.Popen(
                [program, self.directory / "redis.conf", *self.options],
                cwd=self.directory,
                env=os.environ | self.env,
                stdout=log,
                stderr=log,
            )
        wait_until(self._answers, f"Redis on port {self.port}")
        return self

    def _answers(self):
        assert self.process.poll() is None, (self.directory / "redis.log").read_text()[-2000:]
        return self.client.ping()

    def kill(self):
        """kill -9."""
        if self.process:
            self.process.kill()
            self.process.wait()
        self.client.close()

    def restart(self):
        self.kill()
        self.start()

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis_url(shared_redis):
    """An empty real Redis. It is shared, so a test that harms it should use `own_redis`."""
    shared_redis.client.flushall()
    return shared_redis.url


@pytest.fixture
def own_redis(tmp_path):
    """A real Redis that keeps every write through a kill, for this test alone."""
    with RedisServer(tmp_path / "own-redis", *DURABLE) as server:
        yield server


@pytest.fixture(params=["fakeredis", "redis"])
async def database(request):
    real = request.param == "redis"
    database = await connect(request.getfixturevalue("redis_url")) if real else in_memory()
    yield database
    await database.aclose()
