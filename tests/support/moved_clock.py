"""A Redis whose clock a test can move. The product takes its time from Redis, and is not told of this."""

import os
import struct
import subprocess
import time
from pathlib import Path
from unittest import mock

from tests.support.redis import RedisServer


class RedisWithClock(RedisServer):
    def __init__(self, directory, at):
        super().__init__(directory)
        self._offset = self.directory / "offset"
        self._offset.touch()
        self.move_to(at)

    def start(self):
        library, source = self.directory / "clock.so", Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
        with mock.patch.dict(os.environ, LD_PRELOAD=str(library), CLOCK_OFFSET=str(self._offset)):
            return super().start()

    def move_to(self, at):
        """`at` is in milliseconds. The clock runs on from there."""
        with self._offset.open("r+b") as offset:
            offset.write(struct.pack("q", at * 1000 - time.time_ns() // 1000))
