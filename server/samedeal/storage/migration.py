"""Migrates older data to the current format. One node does it, after a backup, and it can resume."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Final

import structlog

from samedeal import timers
from samedeal.errors import SameDealError
from samedeal.storage.backups import make_permanent_backup
from samedeal.storage.database import NODES, PROBES, UNAVAILABLE, Database, Script
from samedeal.storage.steps import STEPS
from samedeal.storage.version import CURRENT, FORMAT, FORMAT_KEY, Stamp, claim

_RECONNECT_MS: Final = 2000
"""How long an idle node may take to connect again after Redis has restarted."""
_LEASE: Final = f"{PROBES}migration:{{{FORMAT_KEY}}}"
"""Holds the id of the migrating node. It is in the format key's cluster slot, and is not backed up."""
_LEASE_MS: Final = 5000
_POLL_S: Final = 0.1

_TAKE_LEASE: Final = Script("""
if (redis.call('GET', KEYS[1]) or ARGV[1]) ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
""")
_RELEASE: Final = Script("if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end")
# Checks the lease, so that a node that stalled until another took over cannot write an older stamp.
_RESTAMP: Final = Script("""
if redis.call('GET', KEYS[1]) == ARGV[1] and redis.call('GET', KEYS[2]) == ARGV[2] then
  redis.call('SET', KEYS[2], ARGV[3])
end
""")

log = structlog.get_logger()


async def migrate(database: Database, backup_dir: Path) -> None:
    """Returns once the data is in the current format, whether this node or another migrated it."""
    if await claim(database) == CURRENT:
        return
    async with _lease(database) as holder:
        while (stamp := await claim(database)) != CURRENT:
            if not await database.run(_TAKE_LEASE, [_LEASE], [holder, _LEASE_MS]):
                await asyncio.sleep(_POLL_S)
            elif await claim(database) == stamp:
                reached = await _advance(database, stamp, backup_dir)
                restamp = (holder, bytes(stamp), bytes(reached))
                await database.run(_RESTAMP, [_LEASE, FORMAT_KEY], restamp, replicated=True)


async def _advance(database: Database, stamp: Stamp, backup_dir: Path) -> Stamp:
    if not stamp.migrating:
        await _check_no_old_nodes(database)
        await _back_up(database, backup_dir)
        # An old node may have started during the backup. None can start on the new stamp.
        await _check_no_old_nodes(database)
        return Stamp(stamp.format, migrating=True)
    await STEPS[stamp.format](database)
    log.info("migrated the data", format=stamp.format + 1)
    return Stamp(stamp.format + 1, migrating=stamp.format + 1 < FORMAT)


@contextlib.asynccontextmanager
async def _lease(database: Database) -> AsyncIterator[str]:
    """Yields an id with which to take the lease, and keeps renewing the lease until the block ends."""
    holder = secrets.token_hex(8)

    async def keep_renewing() -> None:
        while True:
            await asyncio.sleep(_LEASE_MS / 5000)
            with contextlib.suppress(*UNAVAILABLE):
                await database.run(_TAKE_LEASE, [_LEASE], [holder, _LEASE_MS])

    if database.exclusive:
        await database.redis.delete(_LEASE)
    renewing = asyncio.create_task(keep_renewing())
    try:
        yield holder
    finally:
        renewing.cancel()
        await asyncio.wait([renewing])
        with contextlib.suppress(*UNAVAILABLE):
            await database.run(_RELEASE, [_LEASE], [holder])


async def _check_no_old_nodes(database: Database) -> None:
    if await has_running_server(database):
        raise SameDealError(
            f"An older Same Deal is still running on the data ({database.description}), which must be "
            f"migrated to format {FORMAT}. Stop every older server, then try again. Nothing was changed."
        )


async def has_running_server(database: Database) -> bool:
    """Whether any node is alive. One that has just stopped looks alive, so this waits for new reports."""
    if database.exclusive:
        return False
    reports, now = await _reports(database), await database.now()
    silent_at = min(now, max((at for _, at in reports), default=0)) + timers.STOPPED_NODE_MS
    if now < silent_at:
        log.info("making sure that the other servers have stopped", seconds=round((silent_at - now) / 1000))
    while not any((idle := await database.idle_nodes()).values()) and not await _reports(database) - reports:
        if await database.now() >= max(silent_at, now + _RECONNECT_MS if idle else 0):
            return False
        await asyncio.sleep(_POLL_S)
    return True


async def _reports(database: Database) -> set[tuple[bytes, float]]:
    return {(node, at) for node, at in await database.redis.zrange(NODES, 0, -1, withscores=True)}


async def _back_up(database: Database, folder: Path) -> None:
    try:
        path = await make_permanent_backup(database, folder, f"before-format-{FORMAT}")
    except SameDealError as error:
        raise SameDealError(
            f"The data must be backed up before it is migrated to format {FORMAT}, so nothing was changed. "
            f"{error}"
        ) from error
    log.info("backed up the data before migrating it", path=str(path))
