"""Single commands whose outcome no failover can take back.

A primary that is cut off from its replicas goes on answering, with writes that will be lost and without those
that its successor has taken. So what a node promises, or acts on elsewhere, must not rest on a plain command.
"""

from typing import Any, Final

from samedeal.storage.database import Database, Key, Script, Value

_COMMAND: Final = Script("return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))")


async def confirmed(database: Database, command: str, key: Key, *args: Value) -> Any:
    """Returns once all that the command wrote or saw is on the replicas, as a move is before its ack."""
    return await database.run(_COMMAND, [key], [command, *args], replicated=True)
