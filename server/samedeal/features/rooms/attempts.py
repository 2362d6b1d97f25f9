"""One attempt for each player at a sealed deal that is played apart, such as the daily deal or a round."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Final, NamedTuple

from samedeal.errors import Refused
from samedeal.features.rooms.service import RoomService
from samedeal.protocol.occasions import Occasion
from samedeal.protocol.rounds import RoundClosed
from samedeal.protocol.settings import Settings
from samedeal.race.events import Entrant
from samedeal.storage.database import PREFIX, Script, Value, confirmed
from samedeal.transport.context import Service
from samedeal.transport.session import Session

_CLOSED: Final = ""
"""The field that marks a closed deal, among the players' ids."""

# Returns the player's room, or nothing if the deal is closed or has `most` attempts.
_CLAIM: Final = Script("""
local player, code, closed, most, seconds = unpack(ARGV)
local claimed = redis.call('HGET', KEYS[1], player)
if claimed then return claimed end
if redis.call('HEXISTS', KEYS[1], closed) == 1 then return end
if redis.call('HLEN', KEYS[1]) == tonumber(most) then return end
redis.call('HSET', KEYS[1], player, code)
if seconds ~= '' then redis.call('EXPIRE', KEYS[1], seconds, 'NX') end
return code
""")


class AttemptRoom(NamedTuple):
    """What the room of a new attempt is opened with."""

    settings: Settings
    occasion: Occasion
    ghosts: Sequence[Entrant] = ()


class AttemptService(Service):
    """Gives a player the same room for a shared deal, however often and from whichever device they ask.

    A deal goes by its name in `Policy.shared_deal`. Its claims are one hash, from a player to a room's code.
    """

    _room_service: RoomService

    async def play(
        self,
        session: Session,
        deal: str,
        prepare: Callable[[], Awaitable[AttemptRoom]],
        *,
        most: int | None = None,
        kept_s: int | None = None,
    ) -> str:
        """Starts the sender's attempt, or finds the one that they began, and returns its room's code.

        `prepare` is called only for a first attempt, and may refuse it. `most` limits how many players may
        attempt the deal, and `kept_s` is how long its claims are kept after the first.
        """
        me = await self._room_service.entrant(session)
        if (code := await self.room_of(deal, me.id)) is None:
            settings, occasion, ghosts = await prepare()
            self._context.rate_limiters.rooms.spend(session.address)
            # The room is opened before the claim, so that every claim has a room. An unclaimed room expires.
            code = await self._node.rooms.open([me, *ghosts], settings, None, occasion)
        # A claim that was found is made again, so that the replicas confirm it before it is acted on.
        ttl = "" if kept_s is None else self._database.timekeeper.ttl(kept_s)
        args: list[Value] = [me.id, code, _CLOSED, most or "", ttl]
        claimed: bytes | None = await self._database.run(_CLAIM, [_key(deal)], args, replicated=True)
        if claimed is None:
            raise Refused(RoundClosed())
        await self._room_service.begin(claimed.decode(), me.id)
        return claimed.decode()

    async def room_of(self, deal: str, player: str) -> str | None:
        code: bytes | None = await self._database.redis.hget(_key(deal), player)
        return None if code is None else code.decode()

    async def rooms(self, deal: str) -> dict[str, str]:
        """The room of every player who has begun. It reads them all, so it is not for the daily deal."""
        claims = await self._database.redis.hgetall(_key(deal))
        return {
            player.decode(): code.decode() for player, code in claims.items() if player.decode() != _CLOSED
        }

    async def is_begun(self, deal: str) -> bool:
        return bool(await self._database.redis.exists(_key(deal)))

    async def close(self, deal: str) -> dict[str, str]:
        """Refuses every later first attempt, and returns the final `rooms`."""
        await confirmed(self._database, "HSET", _key(deal), _CLOSED, "")
        return await self.rooms(deal)

    async def erase(self, deal: str) -> None:
        await confirmed(self._database, "DEL", _key(deal))


def _key(deal: str) -> str:
    return f"{PREFIX}{deal}:claims"
