"""Rooms' logs: one Redis stream each, written only by `append.lua`."""

from collections.abc import Sequence
from importlib import resources
from typing import Final

from samedeal.runtime.appends import Append, Outcome
from samedeal.storage.database import PREFIX, Database, Script

PAGE: Final = 1000
"""The most entries that one read gives."""

_PREFIX: Final = PREFIX.encode()
_LOG: Final = _PREFIX + b"room:{%b}:log"
_FOLLOWERS: Final = _PREFIX + b"room:{%b}:followers"
_NEWS: Final = _PREFIX + b"news:"
_APPEND: Final = Script(resources.files(__package__).joinpath("append.lua").read_text())


class RoomLogs:
    def __init__(self, database: Database, node: str) -> None:
        self.clustered = database.clustered
        self._database = database
        self._node = node

    def channel(self, code: str) -> bytes:
        """Where this node hears of a room. Only a cluster needs a channel for each room."""
        return self._channels(code.encode()) + self._node.encode()

    async def append(self, appends: Sequence[Append]) -> tuple[int, list[Outcome]]:
        """Gives Redis's time and each outcome. On a cluster, a call takes one room."""
        keys: list[bytes] = []
        args: list[bytes | str | int] = [self._node, "SPUBLISH" if self.clustered else "PUBLISH", PAGE]
        for append in appends:
            code = append.code.encode()
            keys += (_LOG % code, _FOLLOWERS % code)
            args.append(append.request(self._channels(code)))
        now, *replies = await self._database.run(_APPEND, keys, args, replicated=True)
        return now, [append.outcome(now, reply) for append, reply in zip(appends, replies, strict=True)]

    async def unfollow(self, code: str) -> None:
        await self._database.redis.srem(_FOLLOWERS % code.encode(), self._node)

    def _channels(self, code: bytes) -> bytes:
        return b"%bnews:{%b}:" % (_PREFIX, code) if self.clustered else _NEWS


def room_key(code: str, part: str) -> bytes:
    return f"{PREFIX}room:{{{code}}}:{part}".encode()
