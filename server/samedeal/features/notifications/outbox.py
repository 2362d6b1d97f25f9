"""Sends the notices that wait to be pushed.

A node takes a notice out of the outbox before it sends it, so nobody's phone rings twice. If the node dies
just then, or the push service fails, that push is lost. The home page still has what it would have said.
"""

import asyncio
from http import HTTPStatus
from typing import Final
from urllib.parse import urlsplit

import msgspec
import structlog

from samedeal.features.accounts import PlayerStore
from samedeal.features.notifications import keys, webpush
from samedeal.features.notifications.devices import Devices
from samedeal.features.notifications.inbox import opened
from samedeal.features.notifications.naming import named
from samedeal.features.notifications.services import is_listed
from samedeal.features.notifications.webpush import Device
from samedeal.storage.database import Script
from samedeal.transport.context import Context

log = structlog.get_logger()

_COUNT: Final = Script("""
local count = redis.call('INCR', KEYS[1])
redis.call('EXPIRE', KEYS[1], 3600, 'NX')
return count
""")


class Outbox:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._database = context.database
        self._options = context.options
        self._devices = Devices(context.database)
        self._players = PlayerStore(context.database)

    async def send(self) -> None:
        while taken := await self._database.redis.lpop(keys.OUTBOX, webpush.AT_ONCE):
            await asyncio.gather(*map(self._send, taken))

    async def _send(self, item: bytes) -> None:
        addressee, _, stored = item.partition(b" ")
        player, letter = addressee.decode(), opened(stored)
        if letter is None or (notice := await named(self._players, letter.notice)) is None:
            return
        ttl_s = notice.fresh_s - (await self._database.now() - letter.at) // 1000
        if ttl_s > 0 and await self._may_be_sent(player):
            for device in await self._devices.of(player):
                if not await self._post(device, msgspec.json.encode(notice), ttl_s):
                    await self._devices.remove(player, device.endpoint)

    async def _may_be_sent(self, player: str) -> bool:
        if not (await self._players.profiles([player]))[player].welcome:
            return False
        if await self._database.run(_COUNT, [keys.pushes(player)], []) > self._options.limits.pushes_per_hour:
            log.info("push held back", player=player, limit="pushes_per_hour")
            return False
        return True

    async def _post(self, device: Device, payload: bytes, ttl_s: int) -> bool:
        """False if the device is gone for good."""
        if (door := self._context.door) and not await door.is_welcome(device.admitted_as or ""):
            return False
        # Whoever has a whole endpoint can follow a device, so the log gets only its host.
        service = urlsplit(device.endpoint).hostname
        if not is_listed(device.endpoint, self._options.push_services):
            log.warning("push failed", service=service, cause="not listed")
            return True
        key = await self._devices.signing_key()
        try:
            status = await webpush.post(device, payload, key, ttl_s)
        except (OSError, ValueError) as error:
            log.warning("push failed", service=service, cause=type(error).__name__)
            return True
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            return False
        if status >= HTTPStatus.MULTIPLE_CHOICES:
            log.warning("push failed", service=service, cause=status)
        return True
