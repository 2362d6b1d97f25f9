"""Processes whose wall clock a test can move. The product is not told of this."""

import os
import struct
import subprocess
import time
from pathlib import Path
from unittest import mock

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
    def __init__(self, directory, at):
        super().__init__(directory)
        self._clock = MovedClock(self.directory)
        self.move_to = self._clock.move_to
        self.move_to(at)

    def start(self):
        with mock.patch.dict(os.environ, self._clock.env):
            return super().start()
