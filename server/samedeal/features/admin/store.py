"""Stores the owners, the log of what they have done, and what they have excluded."""

import hashlib
import secrets
from collections.abc import Container, Sequence
from typing import Final

import msgspec
import structlog
from msgspec.structs import replace

from samedeal.features.accounts import PlayerStore, player_key
from samedeal.protocol.moderation import ActKind
from samedeal.race.names import is_player_id
from samedeal.runtime.results import EXCLUDED, STATE
from samedeal.storage.database import PREFIX, Database, Script, Store, confirmed
from samedeal.storage.snapshot import Hash, Key, Set

log = structlog.get_logger()

CLAIM_MINUTES: Final = 30
"""How long the link that makes the first owner works. It is printed, so it may end up in a log."""
_MOST_ACTS: Final = 10_000

_OWNERS: Final = PREFIX + "{owners}:players"
_CLAIMS: Final = PREFIX + "{owners}:claims"
"""A sorted set of the digests of the printed links' secrets, by when each expires."""
_ACTS: Final = PREFIX + "acts"
"""A list, newest first."""
TO_REDO: Final = PREFIX + "redo-after-restore"
"""A hash of the `exclusions_in` the data that a restore replaced, which the restored data has yet to get."""
_DELETED: Final = b"deleted"

_OFFER: Final = Script("""
local digest, now, expires, ttl = unpack(ARGV)
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
redis.call('ZADD', KEYS[1], expires, digest)
redis.call('EXPIRE', KEYS[1], ttl)
""")
# A new owner ends every link. With a digest, the player is added only if that link still works.
_ADD_OWNER: Final = Script("""
local owners, claims = unpack(KEYS)
local player, digest, now = unpack(ARGV)
if digest and (tonumber(redis.call('ZSCORE', claims, digest)) or 0) <= tonumber(now) then
  return redis.call('SISMEMBER', owners, player)
end
redis.call('DEL', claims)
redis.call('SADD', owners, player)
return 1
""")
# The comparison keeps a resend from logging an act twice.
_LOG_ACT: Final = Script(f"""
if redis.call('LINDEX', KEYS[1], 0) ~= ARGV[1] then redis.call('LPUSH', KEYS[1], ARGV[1]) end
return redis.call('LTRIM', KEYS[1], 0, {_MOST_ACTS - 1})
""")
_CHANGE_EXCLUSIONS: Final = Script("""
if redis.call(ARGV[1], KEYS[2], unpack(ARGV, 2)) == 0 then return 0 end
return redis.call('HINCRBY', KEYS[1], 'edition', 1)
""")


class OwnerStore:
    """Stores who may open the owner's page, and the links that make the first owner."""

    def __init__(self, database: Database, players: PlayerStore) -> None:
        self._database = database
        self._players = players

    async def has(self, player: str) -> bool:
        return bool(await self._database.redis.sismember(_OWNERS, player))

    async def all(self) -> set[str]:
        return {id.decode() for id in await self._database.redis.smembers(_OWNERS)}

    async def change(self, player: str, *, owner: bool) -> None:
        if owner:
            await self._database.run(_ADD_OWNER, [_OWNERS, _CLAIMS], [player], replicated=True)
        else:
            await confirmed(self._database, "SREM", _OWNERS, player)

    async def offer(self) -> str | None:
        """A new secret that makes one player an owner, or None if there is an owner.

        Earlier secrets go on working, since each of several nodes prints its own.
        """
        profiles = await self._players.profiles(await self.all())
        if any(profile.welcome for profile in profiles.values()):
            return None
        secret, now, seconds = secrets.token_hex(12), await self._database.now(), CLAIM_MINUTES * 60
        args = _digest(secret), now, now + seconds * 1000, self._database.timekeeper.ttl(seconds)
        await self._database.run(_OFFER, [_CLAIMS], args, replicated=True)
        return secret

    async def claim(self, player: str, secret: str) -> bool:
        """Makes the player an owner if the secret works. Returns whether they are one."""
        args = player, _digest(secret), await self._database.now()
        return bool(await self._database.run(_ADD_OWNER, [_OWNERS, _CLAIMS], args, replicated=True))


class Act(msgspec.Struct):
    at: int
    kind: ActKind
    by: str | None
    """An owner, or None for the command."""
    player: str | None
    subject: str | None
    """A race, a room, a device or a file."""


class ActLog(Store):
    """Records what owners and `samedeal admin` do. It holds ids, so it keeps no deleted player's name."""

    async def add(
        self, by: str | None, kind: ActKind, player: str | None = None, subject: str | None = None
    ) -> None:
        act = Act(await self._database.now(), kind, by, player, subject)
        await self._database.run(_LOG_ACT, [_ACTS], [msgspec.json.encode(act)], replicated=True)
        if by is not None:
            log.info("an owner acted", act=kind, owner=by, player=player, subject=subject)

    async def latest(self, skip: int = 0, count: int = _MOST_ACTS) -> tuple[int, list[Act]]:
        """How many there are, and some of them, newest first."""
        stored = await self._redis.lrange(_ACTS, skip, skip + count - 1)
        return await self._redis.llen(_ACTS), [msgspec.json.decode(act, type=Act) for act in stored]


class ExclusionStore(Store):
    """Changes which players and outcomes count. Each change makes a rebuild of the projections due."""

    async def change(self, exclusions: Sequence[str], *, excluded: bool) -> None:
        """Takes the ids of players or of outcomes."""
        args = ["SADD" if excluded else "SREM", *exclusions]
        await self._database.run(_CHANGE_EXCLUSIONS, [STATE, EXCLUDED], args, replicated=True)

    async def to_redo(self) -> dict[str, bool]:
        """The players and outcomes that a restore brought back, and for each whether it had been deleted."""
        return {id.decode(): how == _DELETED for id, how in (await self._redis.hgetall(TO_REDO)).items()}

    async def mark_redone(self, id: str) -> None:
        await confirmed(self._database, "HDEL", TO_REDO, id)

    async def new_generation(self) -> None:
        """Makes a rebuild due although nothing has changed."""
        await self._redis.hincrby(STATE, "edition", 1)


def exclusions_in(keys: Sequence[Key]) -> dict[bytes, bytes]:
    """Whether each excluded player or outcome in a backup, of any format, was deleted or only excluded."""
    by_name = {key.name: key for key in keys}
    excluded, to_redo = by_name.get(EXCLUDED.encode()), by_name.get(TO_REDO.encode())
    found = {}
    for id in excluded.members if isinstance(excluded, Set) else ():
        is_deleted = is_player_id(id.decode()) and not _has_player(by_name, id)
        found[id] = _DELETED if is_deleted else b"excluded"
    return found | (to_redo.fields if isinstance(to_redo, Hash) else {})


def without_former_owners(keys: Sequence[Key], later: Sequence[Key]) -> list[Key]:
    """A backup's keys, less the owners whom a later backup has as ordinary players."""
    by_name = {key.name: key for key in later}
    present = owners.members if isinstance(owners := by_name.get(_OWNERS.encode()), Set) else []
    kept: list[Key] = []
    for key in keys:
        if not (isinstance(key, Set) and key.name == _OWNERS.encode()):
            kept.append(key)
        elif members := [id for id in key.members if id in present or not _has_player(by_name, id)]:
            kept.append(replace(key, members=members))
    return kept


def _has_player(key_names: Container[bytes], id: bytes) -> bool:
    return player_key(id.decode()).encode() in key_names


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
