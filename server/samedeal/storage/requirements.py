"""Checks an external Redis's rights and settings, and the disk's space, so that neither fails in mid-race."""

import asyncio
import contextlib
import re
import secrets
import shutil
import tempfile
from pathlib import Path
from typing import Final

from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from samedeal.errors import SameDealError
from samedeal.storage.database import PREFIX, PROBES, TIMEOUT_S, UNAVAILABLE, Database, Script, ask

RIGHTS: Final = f"~{PREFIX}* &{PREFIX}* +@all -@dangerous +info +config|get"
"""An ACL that allows everything we do, except backing up a cluster."""

# One command of each kind that we use; KEY stands for a key or a channel of ours.
_SAMPLES: Final = (
    *("get KEY", "set KEY 0", "del KEY", "expire KEY 0", "scan 0", "time", "ping"),
    *("hset KEY 0 0", "lpush KEY 0", "sadd KEY 0", "zadd KEY 0 0", "xadd KEY * 0 0", "xrange KEY - +"),
)
_FIRST_FORBIDDEN: Final = Script("""
for _, sample in ipairs(ARGV) do
  local words = {}
  for word in sample:gmatch('%S+') do words[#words + 1] = word == 'KEY' and KEYS[1] or word end
  if not redis.acl_check_cmd(unpack(words)) then return words[1] end
end
""")
_WRITE_ALL: Final = Script("for _, key in ipairs(KEYS) do redis.call('SET', key, '', 'PX', 60000) end")
_SPREAD: Final = 24
"""Keys in the test for sharding. The chance that all land on one of two shards is one in eight million."""
_SYNC_SETTINGS: Final = {"appendfsync": "always", "no-appendfsync-on-rewrite": "no"}
"""With any other value, Redis answers before the disk has the write."""

_RESERVE: Final = 64 << 20
"""Bytes that a backup leaves free, since the data may lie on the same disk, and races need to write."""


async def check_requirements(database: Database) -> None:
    """Raises `SameDealError` if Redis's ACL forbids a command that we use, or if it shards keys in secret."""
    probe = f"{PROBES}{secrets.token_hex(8)}"
    # A full or read-only Redis can still be opened.
    with contextlib.suppress(*UNAVAILABLE):
        # Only a real refusal says whether it is the command, the key or the channel that is forbidden.
        await database.redis.exists(probe)
        await database.redis.publish(probe, "")
        if forbidden := await database.run(_FIRST_FORBIDDEN, [probe], _samples_for(database)):
            raise SameDealError(_lacking(f"+{forbidden.decode()}"))
        if not database.clustered and await _is_sharded(database, probe):
            raise SameDealError(
                f"The {database.description} spreads its keys over shards without saying so, and a script "
                "must reach several at once. Give it one shard, or turn on its Redis Cluster interface."
            )


async def check_durability(database: Database) -> None:
    """Refuses a Redis of which any primary answers before a write is on its disk."""
    for primary in await database.primaries():
        try:
            async with asyncio.timeout(TIMEOUT_S):
                connection = await database.dial(primary)
                try:
                    appends = b"aof_enabled:1" in await ask(connection, "INFO", "persistence")
                    settings = await _read_sync_settings(connection)
                finally:
                    await connection.disconnect(nowait=True)
        except (TimeoutError, exceptions.RedisError) as error:
            raise SameDealError(
                f"Cannot use the {database.description}: {str(error) or 'no answer'}"
            ) from error
        wrong = {name: value for name, value in settings.items() if value != _SYNC_SETTINGS[name]}
        if not appends:
            risk = "has no append-only file, so it would lose players and moves if it stopped"
            raise _unsafe(database, risk, {"appendonly": "yes", "appendfsync": "always"})
        if wrong:
            risk = "answers before a write is on disk, so a power cut would lose players and moves"
            raise _unsafe(database, risk, {name: _SYNC_SETTINGS[name] for name in wrong})
        if not settings:
            raise SameDealError(
                f"The {database.description} forbids CONFIG GET, so there is no telling whether it answers "
                "before a write is on disk. Give its user the right +config|get. If you cannot, see to it "
                "that it has `appendfsync always`, and start with --allow-data-loss."
            )


def disk_trouble(folder: Path) -> str | None:
    """Why a write in `folder` fails, or None if it works. Redis cannot log this to a disk that is full."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(2**20))
    except OSError as error:
        return f"the disk refused a write in {folder}: {error.strerror}"
    return None


def missing_right(error: Exception) -> str | None:
    """What to tell the operator, if Redis's ACL caused the error."""
    reason = str(error).rpartition("caused error: ")[2]
    if not isinstance(error, exceptions.NoPermissionError) and not re.search(
        "no permissions|can't run", reason
    ):
        return None
    if command := re.search(r"run the '([^']+)' command", reason):
        return _lacking(f"+{command[1]}")
    if "channel" in reason:
        return _lacking(f"&{PREFIX}*")
    return _lacking(f"~{PREFIX}*" if "key" in reason else "to a command in one of our scripts")


def explain_failure(error: Exception) -> str:
    """One line on a Redis error that cut some work short."""
    # A pipeline's error quotes the command that failed, which may hold a sealed deal.
    reason = str(error).rpartition("caused error: ")[2]
    return missing_right(error) or f"Redis failed part-way, so try again: {reason}"


async def _read_sync_settings(connection: AbstractConnection) -> dict[str, str]:
    """Empty if CONFIG GET is forbidden, as it is on most hosted services."""
    try:
        # Asking first keeps a refusal out of Redis's ACL log.
        if await ask(connection, "EVAL", _FIRST_FORBIDDEN.source, "0", "config get appendfsync"):
            return {}
        words = [word.decode() for word in await ask(connection, "CONFIG", "GET", *_SYNC_SETTINGS)]
    except exceptions.ResponseError:
        return {}
    return dict(zip(words[::2], words[1::2], strict=True))


def _unsafe(database: Database, risk: str, settings: dict[str, str]) -> SameDealError:
    # CONFIG SET comes first: a Redis that is restarted with a new `appendonly yes` can come up empty.
    change = " ".join(word for setting in settings.items() for word in setting)
    return SameDealError(
        f"The {database.description} {risk}. Run `CONFIG SET {change}` and `CONFIG REWRITE` on each of "
        "its servers, or accept the risk with --allow-data-loss."
    )


def _samples_for(database: Database) -> list[str]:
    channels = ["spublish KEY 0", "ssubscribe KEY"] if database.clustered else ["subscribe KEY"]
    channels.append("pubsub shardnumsub" if database.clustered else "pubsub numsub")
    waits = database.fails_over if database.replicas is None else database.replicas
    return [*_SAMPLES, *channels, *(["wait 0 0"] if waits else [])]


def _lacking(right: str) -> str:
    return (
        f"The Redis user lacks the right {right}. Same Deal needs the ACL `{RIGHTS}`, "
        "and `+client|pause +client|unpause` to back up a cluster."
    )


async def _is_sharded(database: Database, probe: str) -> bool:
    """A proxy either refuses a script whose keys lie apart, or runs it all on the first key's shard."""
    keys = [f"{probe}:{number}" for number in range(_SPREAD)]
    try:
        await database.run(_WRITE_ALL, keys, [])
    except exceptions.ResponseError as error:
        if isinstance(error, exceptions.ClusterCrossSlotError) or re.search("slot|shard", str(error), re.I):
            return True
        raise
    return not all(await database.each("delete", keys))


def check_space(folder: Path, size: int) -> None:
    """Refuses a backup that would use up the reserve by writing `size` bytes in the folder."""
    if (free := shutil.disk_usage(folder).free) < size + _RESERVE:
        raise SameDealError(
            f"The disk of {folder} is nearly full: it has {free >> 20:,} MB free,"
            f" and the backup needs {(size + _RESERVE) >> 20:,} MB."
        )
