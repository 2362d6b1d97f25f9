"""Where tournaments are kept. Each is one value, which only a compare-and-set changes."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from typing import Final
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.games import SharedDeals
from samedeal.features.tournaments.model import Tournament
from samedeal.features.tournaments.steps import OPEN_DAYS
from samedeal.protocol.tournaments import NoSuchTournament
from samedeal.race.occasions import club_scope, stage_deal
from samedeal.storage.confirmed import confirmed
from samedeal.storage.database import PREFIX, Database, Script, Value

_LISTED: Final = 20
_AWAY_S: Final = 300
_UNSTARTED_S: Final = (OPEN_DAYS + 1) * 86_400
"""How long a tournament that never starts is kept after its last change."""

_SWAP: Final = Script("""
local before, after, seconds = unpack(ARGV)
local held = redis.call('GET', KEYS[1]) or ''
if held ~= before then return held == after and 1 or 0 end
redis.call('SET', KEYS[1], after)
if seconds ~= '' then redis.call('EXPIRE', KEYS[1], seconds) end
return 1
""")

_decode = msgspec.json.Decoder(Tournament).decode


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._redis = database.redis
        # Of changes made at once, all but one would be made again.
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def add(self, tournament: Tournament) -> None:
        await self._swap(b"", tournament)

    async def get(self, id: str) -> Tournament:
        return _decode(await self._stored(id))

    async def change(
        self, id: str, step: Callable[[Tournament], Tournament | Awaitable[Tournament]]
    ) -> Tournament:
        """Takes a step, and takes it again on the newer tournament if another node was first."""
        async with self._turns.setdefault(id, asyncio.Lock()):
            while True:
                before = _decode(stored := await self._stored(id))
                stepped = step(before)
                after = await stepped if inspect.isawaitable(stepped) else stepped
                if after == before:
                    return before
                after = replace(after, revision=before.revision + 1)
                if await self._swap(stored, after):
                    return after

    async def list_under(self, owner: str, tournament: Tournament) -> None:
        """`owner` is a player's id or a circle."""
        await confirmed(self._database, "ZADD", _list(owner), tournament.created, tournament.id)

    async def listed_under(self, owner: str) -> list[Tournament]:
        """Newest first."""
        pipeline = self._redis.pipeline(transaction=False)
        for id in await self._redis.zrevrange(_list(owner), 0, _LISTED - 1):
            pipeline.get(_key(id.decode()))
        return [_decode(stored) for stored in await pipeline.execute() if stored]

    async def unlist(self, owner: str) -> None:
        await self._redis.delete(_list(owner))

    async def erase_of_club(self, club: str) -> None:
        """Erases every tournament of a club, with its deals."""
        scope = club_scope(club)
        for id in map(bytes.decode, await self._redis.zrange(_list(scope), 0, -1)):
            if stored := await self._redis.get(_key(id)):
                tournament = _decode(stored)
                for stage in range(1, len(tournament.stages) + 2):
                    await SharedDeals(self._database).erase(stage_deal(id, stage))
                for player in (tournament.organiser, *tournament.entrants):
                    await self._redis.zrem(_list(player), id)
                await self._redis.delete(_key(id), f"{_key(id)}:attended")
        await self.unlist(scope)

    async def note_organiser(self, id: str) -> None:
        await self._redis.set(f"{_key(id)}:attended", "", ex=_AWAY_S)

    async def is_unattended(self, tournament: Tournament) -> bool:
        """Whether its first stage waits for an organiser who has been away for some minutes."""
        waits = not tournament.stages and tournament.starts is None
        return waits and not await self._redis.exists(f"{_key(tournament.id)}:attended")

    async def _stored(self, id: str) -> bytes:
        stored: bytes | None = await confirmed(self._database, "GET", _key(id)) if id.isalnum() else None
        if stored is None:
            raise Refused(NoSuchTournament())
        return stored

    async def _swap(self, stored: bytes, after: Tournament) -> bool:
        ttl = "" if after.stages else self._database.timekeeper.ttl(_UNSTARTED_S)
        args: list[Value] = [stored, msgspec.json.encode(after), ttl]
        return bool(await self._database.run(_SWAP, [_key(after.id)], args, replicated=True))


def _key(id: str) -> str:
    return f"{PREFIX}tournament:{id}"


def _list(owner: str) -> str:
    return f"{PREFIX}tournaments:{owner}"
