"""Runs single commands whose outcome survives a failover.

A primary that is cut off from its replicas keeps answering: its writes will be lost, and its reads miss the
new primary's writes. So use `confirmed` for anything that is promised to a user or acted on elsewhere.
"""

from typing import Any, Final

from samedeal.storage.database import Database, Key, Script, Value

_COMMAND: Final = Script("return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))")


async def confirmed(database: Database, command: str, key: Key, *args: Value) -> Any:
    """Runs a command, and returns its reply once everything that it wrote or read is on the replicas."""
    return await database.run(_COMMAND, [key], [command, *args], replicated=True)
