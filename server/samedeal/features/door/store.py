"""The passphrase's digest and the devices. They lie in Redis, so that all nodes have the same door."""

import asyncio
import hashlib
import secrets
from collections.abc import Mapping
from typing import Final, NamedTuple

import msgspec

from samedeal.errors import Refused
from samedeal.protocol.door import BlankPassphrase
from samedeal.race.names import name_key
from samedeal.storage.database import PREFIX, Database, Script

ID_LENGTH: Final = 10

_LOCK: Final = PREFIX + "{door}:lock"
"""A hash of `Lock`'s fields, and `option`: the digest of the `--passphrase` that a node last started with."""
_DEVICES: Final = PREFIX + "{door}:devices"
_PLAYERS: Final = PREFIX + "{door}:players"
"""A hash from a device to whoever last played on it."""
_KEYS: Final = (_LOCK, _DEVICES, _PLAYERS)

# A phone's keyboard curls quotes and lengthens dashes unasked.
_STRAIGHT: Final = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")

_CHANGE: Final = Script("""
local lock, devices, players = unpack(KEYS)
local field, digest, keyholder, kept = unpack(ARGV)
if field == 'option' and redis.call('HGET', lock, 'option') == digest then return 0 end
local device = redis.call('HGET', devices, kept)
redis.call('DEL', devices, players)
if device then redis.call('HSET', devices, kept, device) end
redis.call('HSET', lock, field, digest, 'digest', digest, 'keyholder', keyholder)
return redis.call('HINCRBY', lock, 'edition', 1)
""")
_ADD: Final = Script("""
if redis.call('HGET', KEYS[1], 'keyholder') ~= ARGV[1] then return 0 end
redis.call('HSET', KEYS[2], ARGV[2], ARGV[3])
return 1
""")
_REVOKE: Final = Script("""
redis.call('HDEL', KEYS[3], unpack(ARGV))
if redis.call('HDEL', KEYS[2], unpack(ARGV)) == 0 then return 0 end
redis.call('HINCRBY', KEYS[1], 'edition', 1)
return 1
""")


class Lock(NamedTuple):
    secret: str
    """Salts the digest, and signs cookies and keys."""
    digest: str
    keyholder: str
    """Stands as the device of a program that brings the passphrase each time. It changes with that."""
    edition: str
    """Changes whenever someone is shut out."""


class Device(msgspec.Struct):
    since: int
    browser: str
    invited: bool


def plain(passphrase: str) -> str:
    """Without its case and spacing."""
    if not (folded := name_key(passphrase).translate(_STRAIGHT)):
        raise Refused(BlankPassphrase())
    return folded


async def digest_of(passphrase: str, secret: str) -> str:
    """Slow, so that a stolen backup does not give up a short passphrase."""
    typed, salt = plain(passphrase).encode(errors="replace"), secret.encode()
    return (await asyncio.to_thread(hashlib.scrypt, typed, salt=salt, n=2**14, r=8, p=1)).hex()


class DoorStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._redis = database.redis

    async def lock(self) -> Lock | None:
        fields = await self._redis.hmget(_LOCK, Lock._fields)
        return Lock(*(field.decode() for field in fields)) if all(fields) else None

    async def take_option(self, passphrase: str) -> None:
        """Only an option that differs from the last counts, so that a restart undoes no later change."""
        await self._change("option", passphrase, "")

    async def change(self, passphrase: str, *, kept: str) -> None:
        """Shuts out every device but one."""
        await self._change("digest", passphrase, kept)

    async def add(self, device: Device, under: Lock) -> str | None:
        """The device's id, unless the passphrase has changed meanwhile."""
        id = _new_id()
        args = under.keyholder, id, msgspec.json.encode(device)
        return id if await self._database.run(_ADD, _KEYS, args, replicated=True) else None

    async def revoke(self, *devices: str) -> bool:
        return bool(devices and await self._database.run(_REVOKE, _KEYS, devices, replicated=True))

    async def has(self, device: str) -> bool:
        return bool(await self._redis.hexists(_DEVICES, device))

    async def devices(self) -> dict[str, Device]:
        stored = await self._redis.hgetall(_DEVICES)
        return {id.decode(): msgspec.json.decode(device, type=Device) for id, device in stored.items()}

    async def players(self) -> dict[str, str]:
        return {id.decode(): player.decode() for id, player in (await self._redis.hgetall(_PLAYERS)).items()}

    async def note_players(self, players: Mapping[str, str]) -> None:
        await self._redis.hset(_PLAYERS, mapping=players)

    async def _change(self, field: str, passphrase: str, kept: str) -> None:
        await self._redis.hsetnx(_LOCK, "secret", secrets.token_hex(32))
        digest = await digest_of(passphrase, (await self._redis.hget(_LOCK, "secret")).decode())
        await self._database.run(_CHANGE, _KEYS, [field, digest, _new_id(), kept], replicated=True)


def _new_id() -> str:
    return secrets.token_hex(ID_LENGTH // 2)
