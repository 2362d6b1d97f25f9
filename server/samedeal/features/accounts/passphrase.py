"""Stores a private server's passphrase, and the devices that it has admitted.

Each change is one script, since it must update the devices and the generation that nodes poll together.
"""

import asyncio
import secrets
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Final

import msgspec

from samedeal.features.accounts.model import DEVICE_ID_LENGTH, Device, PassphraseState, digests_of
from samedeal.storage.database import PREFIX, Script, Store

_STATE: Final = PREFIX + "{door}:lock"
"""A hash of `PassphraseState.fields`. A server that has never had a passphrase has none."""
_DEVICES: Final = PREFIX + "{door}:devices"
_PLAYERS: Final = PREFIX + "{door}:players"
"""A hash from a device to whoever last played on it."""
_GUESTS: Final = PREFIX + "{door}:guests"
"""A hash from a player whose program sends a key each time to the device that made the key."""
_BANNED: Final = PREFIX + "{door}:banned"
"""A hash from a device that a ban shut out to the banned player."""
_KEYS: Final = (_STATE, _DEVICES, _PLAYERS, _GUESTS, _BANNED)

_CHANGE: Final = Script("""
local state, devices, players, guests = unpack(KEYS)
local field, secret, digest, program_device, kept = unpack(ARGV)
if field == 'option' and redis.call('HGET', state, 'option') == digest then return 0 end
local device = redis.call('HGET', devices, kept)
redis.call('DEL', devices, players, guests)
if device then redis.call('HSET', devices, kept, device) end
redis.call('HSET', state, field, digest, 'secret', secret, 'digest', digest, 'keyholder', program_device)
return redis.call('HINCRBY', state, 'edition', 1)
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
_RESTORE: Final = Script("""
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
local state, devices, players, guests, banned = unpack(KEYS)
local player, changed = ARGV[1], false
local function cancel_keys(inviter)
  if inviter and inviter ~= '' then
    redis.call('HINCRBY', state, 'cancelled:' .. inviter, 1)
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
return changed and redis.call('HINCRBY', state, 'edition', 1) or 0
""")


class PassphraseStore(Store):
    """Reads and changes the passphrase, and the devices that it has admitted."""

    async def state(self) -> PassphraseState:
        return PassphraseState(await self._read(_STATE))

    async def apply_option(self, passphrase: str) -> None:
        """Stores `--passphrase` only if it differs from last time, so a restart undoes no later change."""
        state = await self.state()
        secret = state.secret or secrets.token_hex(32)
        digest, *quoted = await asyncio.to_thread(digests_of, passphrase, secret)
        if state.option in quoted:
            await self._run(_RESPELL, state.option, digest)
        else:
            await self._run(_CHANGE, "option", secret, digest, _new_id(), "")

    async def change(self, passphrase: str, *, kept: str) -> None:
        """Stores a new passphrase, and shuts out every device but `kept`."""
        secret = (await self.state()).secret or secrets.token_hex(32)
        digest, *_ = await asyncio.to_thread(digests_of, passphrase, secret)
        await self._run(_CHANGE, "digest", secret, digest, _new_id(), kept)

    async def remove_passphrase(self) -> None:
        """The state stays, without a digest, which tells a public server from one whose data was lost."""
        await self._run(_REMOVE)

    async def restore(self, state: PassphraseState) -> None:
        """Stores the state again, if Redis has none."""
        await self._run(_RESTORE, *chain.from_iterable(state.fields.items()))

    async def add(self, device: Device, checked_with: PassphraseState) -> str | None:
        """Returns the new device's id, or None if the state has changed since the device was checked."""
        id = _new_id()
        return id if await self._run(_ADD, checked_with.generation, id, msgspec.json.encode(device)) else None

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

    async def admitted(self, devices: Sequence[str]) -> set[str]:
        """Those of the devices that are admitted."""
        stored = await self._redis.hmget(_DEVICES, devices)
        return {device for device, found in zip(devices, stored, strict=True) if found}

    async def devices(self) -> dict[str, Device]:
        stored = await self._read(_DEVICES)
        return {id: msgspec.json.decode(device, type=Device) for id, device in stored.items()}

    async def players(self) -> dict[str, str]:
        """By device, the player who last played on it."""
        return await self._read(_PLAYERS)

    async def record_players(self, players: Mapping[str, str]) -> None:
        await self._redis.hset(_PLAYERS, mapping=players)

    async def record_guests(self, inviters: Mapping[str, str]) -> None:
        await self._redis.hset(_GUESTS, mapping=inviters)

    async def _devices_of(self, player: str, key: str) -> list[str]:
        return [device for device, whose in (await self._read(key)).items() if whose == player]

    async def _read(self, key: str) -> dict[str, str]:
        return {name.decode(): value.decode() for name, value in (await self._redis.hgetall(key)).items()}

    async def _run(self, script: Script, *args: str | bytes) -> bool:
        return bool(await self._database.run(script, _KEYS, args, replicated=True))


def _new_id() -> str:
    return secrets.token_hex(DEVICE_ID_LENGTH // 2)
