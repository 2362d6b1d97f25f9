"""The door's state. It is in Redis, so that it outlasts a restart and all nodes share it."""

import secrets
from collections.abc import Mapping
from itertools import chain
from typing import Final

import msgspec

from samedeal.features.accounts.door_lock import ID_LENGTH, Lock, digests_of
from samedeal.storage.database import PREFIX, Database, Script

_LOCK: Final = PREFIX + "{door}:lock"
"""A hash of `Lock.fields`. A server that has never had a passphrase has none."""
_DEVICES: Final = PREFIX + "{door}:devices"
_PLAYERS: Final = PREFIX + "{door}:players"
"""A hash from a device to whoever last played on it."""
_GUESTS: Final = PREFIX + "{door}:guests"
"""A hash from a player whose program sends a key each time to the device that made the key."""
_BANNED: Final = PREFIX + "{door}:banned"
"""A hash from a device that a ban shut out to the banned player."""
_KEYS: Final = (_LOCK, _DEVICES, _PLAYERS, _GUESTS, _BANNED)

_CHANGE: Final = Script("""
local lock, devices, players, guests = unpack(KEYS)
local field, secret, digest, keyholder, kept = unpack(ARGV)
if field == 'option' and redis.call('HGET', lock, 'option') == digest then return 0 end
local device = redis.call('HGET', devices, kept)
redis.call('DEL', devices, players, guests)
if device then redis.call('HSET', devices, kept, device) end
redis.call('HSET', lock, field, digest, 'secret', secret, 'digest', digest, 'keyholder', keyholder)
return redis.call('HINCRBY', lock, 'edition', 1)
""")
_RESPELL: Final = Script("""
for _, field in ipairs({'option', 'digest'}) do
  if redis.call('HGET', KEYS[1], field) == ARGV[1] then redis.call('HSET', KEYS[1], field, ARGV[2]) end
end
return 1
""")
_REMOVE: Final = Script("""
if redis.call('HDEL', KEYS[1], 'digest', 'option', 'keyholder') == 0 then return 0 end
redis.call('DEL', unpack(KEYS, 2))
return redis.call('HINCRBY', KEYS[1], 'edition', 1)
""")
_PUT_BACK: Final = Script("""
if redis.call('EXISTS', KEYS[1]) == 1 then return 0 end
redis.call('HSET', KEYS[1], unpack(ARGV))
return redis.call('HINCRBY', KEYS[1], 'edition', 1)
""")
_ADD: Final = Script("""
if redis.call('HGET', KEYS[1], 'edition') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[2], ARGV[2], ARGV[3])
return 1
""")
# ARGV: the banned player or '', then for each device its id and the device that invited it or ''.
_REVOKE: Final = Script("""
local lock, devices, players, guests, banned = unpack(KEYS)
local player, changed = ARGV[1], false
local function cancel_keys(inviter)
  if inviter and inviter ~= '' then
    redis.call('HINCRBY', lock, 'cancelled:' .. inviter, 1)
    changed = true
  end
end
for i = 2, #ARGV, 2 do
  local device = ARGV[i]
  redis.call('HDEL', players, device)
  if redis.call('HDEL', devices, device) == 1 then
    changed = true
    cancel_keys(ARGV[i + 1])
    if player ~= '' then redis.call('HSET', banned, device, player) end
  end
end
cancel_keys(redis.call('HGET', guests, player))
redis.call('HDEL', guests, player)
return changed and redis.call('HINCRBY', lock, 'edition', 1) or 0
""")


class Device(msgspec.Struct):
    since: int
    browser: str
    invited: bool
    inviter: str = ""
    """The device whose key let this one in."""


class DoorStore:
    """Reads and changes the passphrase, and the devices that it has let in."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._redis = database.redis

    async def lock(self) -> Lock:
        return Lock(await self._read(_LOCK))

    async def take_option(self, passphrase: str) -> None:
        """Only an option that differs from the last counts, so that a restart undoes no later change."""
        lock = await self.lock()
        secret = lock.secret or secrets.token_hex(32)
        digest, *quoted = await digests_of(passphrase, secret)
        if lock.option in quoted:
            await self._run(_RESPELL, lock.option, digest)
        else:
            await self._run(_CHANGE, "option", secret, digest, _new_id(), "")

    async def change(self, passphrase: str, *, kept: str) -> None:
        """Shuts out every device but one."""
        secret = (await self.lock()).secret or secrets.token_hex(32)
        digest, *_ = await digests_of(passphrase, secret)
        await self._run(_CHANGE, "digest", secret, digest, _new_id(), kept)

    async def remove_passphrase(self) -> None:
        """The lock stays, without a digest, which tells a public server from one whose data was lost."""
        await self._run(_REMOVE)

    async def put_back(self, lock: Lock) -> None:
        """Stores the lock again, if Redis has none."""
        await self._run(_PUT_BACK, *chain.from_iterable(lock.fields.items()))

    async def add(self, device: Device, under: Lock) -> str | None:
        """The device's id, unless the lock has changed meanwhile."""
        id = _new_id()
        return id if await self._run(_ADD, under.generation, id, msgspec.json.encode(device)) else None

    async def revoke(self, *devices: str, banned: str = "") -> bool:
        """Shuts devices out, and cancels the keys of the devices that invited them.

        All of an inviter's keys go, since a guest may have seen several of them.
        """
        known = await self.devices()
        pairs = ((id, known[id].inviter if id in known else "") for id in devices)
        return await self._run(_REVOKE, banned, *chain.from_iterable(pairs))

    async def ban(self, player: str) -> None:
        await self.revoke(*await self._devices_of(player, _PLAYERS), banned=player)

    async def forget_ban(self, player: str) -> None:
        if devices := await self._devices_of(player, _BANNED):
            await self._redis.hdel(_BANNED, *devices)

    async def is_banned(self, device: str) -> bool:
        return bool(await self._redis.hexists(_BANNED, device))

    async def has(self, device: str) -> bool:
        return bool(await self._redis.hexists(_DEVICES, device))

    async def devices(self) -> dict[str, Device]:
        stored = await self._read(_DEVICES)
        return {id: msgspec.json.decode(device, type=Device) for id, device in stored.items()}

    async def players(self) -> dict[str, str]:
        return await self._read(_PLAYERS)

    async def note_players(self, players: Mapping[str, str]) -> None:
        await self._redis.hset(_PLAYERS, mapping=players)

    async def note_guests(self, inviters: Mapping[str, str]) -> None:
        await self._redis.hset(_GUESTS, mapping=inviters)

    async def _devices_of(self, player: str, key: str) -> list[str]:
        return [device for device, whose in (await self._read(key)).items() if whose == player]

    async def _read(self, key: str) -> dict[str, str]:
        return {name.decode(): value.decode() for name, value in (await self._redis.hgetall(key)).items()}

    async def _run(self, script: Script, *args: str | bytes) -> bool:
        return bool(await self._database.run(script, _KEYS, args, replicated=True))


def _new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)
