"""Processes whose wall clock a test can move."""

import struct
import subprocess
import time
from pathlib import Path

import msgspec

from samedeal.storage.database import CLOCK, NODES
from samedeal.storage.timekeeper import Adjustment
from tests.support.redis import RedisServer


class MovedClock:
    """The clock of any process that is started with `env`."""

    def __init__(self, directory):
        library, source = directory / "clock.so", Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
        self._offset = directory / "offset"
        self._offset.write_bytes(bytes(8))
        self.env = {"LD_PRELOAD": str(library), "CLOCK_OFFSET": str(self._offset)}

    def move_to(self, at):
        """`at` is in milliseconds. The clock runs on from there."""
        with self._offset.open("r+b") as offset:
            offset.write(struct.pack("q", at * 1000 - time.time_ns() // 1000))


class RedisWithClock(RedisServer):
    """Its clock starts at `at`, or else at the true time."""

    def __init__(self, directory, at=None, *, options=()):
        super().__init__(directory, *options)
        self._clock = MovedClock(self.directory)
        if at is not None:
            self._clock.move_to(at)
        self.env = self._clock.env

    def move_to(self, at):
        """Lets time pass until `at`. Servers that are running take it for a step that has been followed."""
        self._clock.move_to(at)
        if self.client.exists(NODES):
            self.client.set(CLOCK, msgspec.json.encode(Adjustment(version=time.monotonic_ns())))
