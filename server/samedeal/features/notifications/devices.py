"""The devices that have asked for pushes, and the key that they trust."""

from typing import Final

import msgspec

from samedeal.features.notifications import keys, webpush
from samedeal.features.notifications.webpush import Device
from samedeal.storage.confirmed import confirmed
from samedeal.storage.database import Database, Script, Value

_ADD: Final = Script("""
local endpoint, device, most = unpack(ARGV)
local is_new = redis.call('HEXISTS', KEYS[1], endpoint) == 0
if is_new and redis.call('HLEN', KEYS[1]) >= tonumber(most) then return 0 end
redis.call('HSET', KEYS[1], endpoint, device)
return 1
""")


class Devices:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def signing_key(self) -> str:
        """Whichever node is asked first makes it for all."""
        if (held := await self._database.redis.get(keys.SIGNING_KEY)) is None:
            made = (await webpush.new_key()).encode()
            held = await confirmed(self._database, "SET", keys.SIGNING_KEY, made, "NX", "GET") or made
        return str(held, "ascii")

    async def add(self, player: str, device: Device, most: int) -> bool:
        """False if the player has `most` others."""
        args: list[Value] = [device.endpoint, msgspec.json.encode(device), most]
        return bool(await self._database.run(_ADD, [keys.devices(player)], args, replicated=True))

    async def remove(self, player: str, endpoint: str) -> None:
        await self._database.redis.hdel(keys.devices(player), endpoint)

    async def of(self, player: str) -> list[Device]:
        stored = await self._database.redis.hvals(keys.devices(player))
        return [msgspec.json.decode(device, type=Device) for device in stored]
