"""What a socket's address tells a balancer, so that a room's people meet on one node."""

import zlib
from typing import Final

BUCKETS: Final = 256
"""So few that some 440,000 codes share each, since addresses end up in access logs."""


def bucket_of(room: str) -> int:
    """`room` is a code, or a watch-only key."""
    return zlib.crc32(room.encode()) % BUCKETS
