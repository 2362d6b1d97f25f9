"""Rounds, who has begun them, and the seasons that a club's closed rounds are filed in."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import msgspec

from samedeal.errors import Refused
from samedeal.features.clubs.rounds_model import Ending, Round, Run, counting
from samedeal.protocol.rounds import NoSuchRound, RoundClosed, TooManyOpenRounds
from samedeal.runtime.results import RESULTS_PREFIX, ResultStore
from samedeal.storage.database import Database, Script, Value

_TURNS_KEPT: Final = 50

_READ: Final = Script("""
return {redis.call('HMGET', KEYS[1], 'round', 'ending', 'closed'), redis.call('HGETALL', KEYS[2])}
""")
_OPEN: Final = Script("""
local round, open = unpack(KEYS)
local id, stored, closes, most = unpack(ARGV)
if redis.call('EXISTS', round) == 1 then return 1 end
if redis.call('ZCARD', open) >= tonumber(most) then return 0 end
redis.call('HSET', round, 'round', stored)
redis.call('ZADD', open, closes, id)
return 1
""")
_CLAIM: Final = Script("""
local round, rooms = unpack(KEYS)
local player, code, seats = unpack(ARGV)
local held = redis.call('HGET', rooms, player)
if held then return held end
if redis.call('EXISTS', round) == 0 or redis.call('HLEN', rooms) == tonumber(seats) then return 0 end
if redis.call('HEXISTS', round, 'ending') == 1 then return 1 end
redis.call('HSET', rooms, player, code)
return code
""")
_END: Final = Script("""
local round, rooms = unpack(KEYS)
if redis.call('EXISTS', round) == 1 and redis.call('HLEN', rooms) == tonumber(ARGV[2]) then
  redis.call('HSETNX', round, 'ending', ARGV[1])
end
return redis.call('HGET', round, 'ending')
""")
_CLOSE: Final = Script("""
local round, open, season, seasons = unpack(KEYS)
local id, month = unpack(ARGV)
if redis.call('EXISTS', round) == 0 or redis.call('HSETNX', round, 'closed', '') == 0 then return end
redis.call('ZREM', open, id)
if season then
  redis.call('RPUSH', season, redis.call('HGET', round, 'ending'))
  redis.call('ZADD', seasons, 0, month)
end
""")
_NOTE_TURN: Final = Script("""
redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -1 - ARGV[3])
""")

_decode_round = msgspec.json.Decoder(Round).decode
_decode_ending = msgspec.json.Decoder(Ending).decode


class Held(NamedTuple):
    """A round as it stands."""

    round: Round
    rooms: dict[str, str]
    """For each player who has begun, the code of their attempt's room."""
    ending: Ending | None
    """Once it is set, nobody can begin."""
    closed: bool
    """Whether all that follows from the ending has been done too."""

    @property
    def pair(self) -> set[str]:
        """Between friends: the two, or the sender while the round is for whoever has its link."""
        return {player for player in (self.round.sender, self.round.friend, *self.rooms) if player}


class RoundStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._redis = database.redis
        self._results = ResultStore(database)

    async def open(self, round: Round, most_open: int) -> None:
        args: list[Value] = [round.id, msgspec.json.encode(round), round.closes, most_open]
        if not await self._database.run(_OPEN, [_round(round.id), _open(round)], args, replicated=True):
            raise Refused(TooManyOpenRounds(most_open))

    async def get(self, id: str, *, confirmed: bool = True) -> Held | None:
        """No failover takes back what is `confirmed`, so that is safe to act on."""
        keys = [_round(id), _rooms(id)]
        (stored, ending, closed), claims = await self._database.run(_READ, keys, [], replicated=confirmed)
        if stored is None:
            return None
        rooms = {
            player.decode(): code.decode() for player, code in zip(claims[::2], claims[1::2], strict=True)
        }
        return Held(_decode_round(stored), rooms, ending and _decode_ending(ending), closed is not None)

    async def claim(self, round: Round, player: str, code: str) -> str:
        """The code of the room for a player's only attempt: `code`, if this is their first claim."""
        keys, seats = [_round(round.id), _rooms(round.id)], -1 if round.club else 2
        held = await self._database.run(_CLAIM, keys, [player, code, seats], replicated=True)
        if not isinstance(held, bytes):
            raise Refused(RoundClosed() if held else NoSuchRound())
        return held.decode()

    async def runs(self, held: Held) -> list[Run]:
        """The attempts that have ended."""
        if held.ending is not None:
            return list(held.ending.runs)
        return list(map(Run.of, await self._results.first_attempts(held.round.shared_deal, held.rooms)))

    async def counting(self, runs: Sequence[Run]) -> list[Run]:
        return counting(
            runs, await self._results.excluded(exclusion for run in runs for exclusion in run.exclusions)
        )

    async def end(self, held: Held, ending: Ending) -> Ending | None:
        """The first ending stands. There is none if someone has begun since `held` was read."""
        keys = [_round(ending.round), _rooms(ending.round)]
        args: list[Value] = [msgspec.json.encode(ending), len(held.rooms)]
        stored = await self._database.run(_END, keys, args, replicated=True)
        return None if stored is None else _decode_ending(stored)

    async def close(self, round: Round, season: str) -> None:
        filed = [_season(round.club, season), _seasons(round.club)] if round.club else []
        keys = [_round(round.id), _open(round), *filed]
        await self._database.run(_CLOSE, keys, [round.id, season], replicated=True)

    async def open_of(self, club_or_sender: str, *, confirmed: bool = True) -> list[Held]:
        """Soonest deadline first."""
        return await self._all(await self._redis.zrange(_open_of(club_or_sender), 0, -1), confirmed)

    async def note_turn(self, round: Round, player: str) -> None:
        await self._database.run(_NOTE_TURN, [_turns(player)], [round.opened, round.id, _TURNS_KEPT])

    async def turns(self, player: str, count: int = _TURNS_KEPT) -> list[Held]:
        """A player's rounds with friends, newest first."""
        return await self._all(await self._redis.zrevrange(_turns(player), 0, count - 1), confirmed=False)

    async def seasons(self, club: str, count: int = 0) -> list[str]:
        """The latest `count` that have a round, or all of them, newest first."""
        return list(map(bytes.decode, await self._redis.zrevrange(_seasons(club), 0, count - 1)))

    async def season(self, club: str, season: str) -> list[Ending]:
        """In the order that they ended, which after an outage is not the order that they were filed in."""
        endings = map(_decode_ending, await self._redis.lrange(_season(club, season), 0, -1))
        return sorted(endings, key=lambda ending: ending.at)

    async def length(self, club: str, season: str) -> int:
        return int(await self._redis.llen(_season(club, season)))

    async def erase(self, held: Held) -> None:
        id = held.round.id
        for listing in (_open(held.round), *map(_turns, () if held.round.club else held.pair)):
            await self._redis.zrem(listing, id)
        await self._redis.delete(_round(id), _rooms(id))

    async def erase_turns(self, player: str) -> None:
        await self._redis.delete(_turns(player))

    async def erase_lists(self, club: str) -> None:
        seasons = [_season(club, season) for season in await self.seasons(club)]
        await self._redis.delete(_open_of(club), _seasons(club), *seasons)

    async def _all(self, ids: list[bytes], confirmed: bool) -> list[Held]:
        return [held for id in ids if (held := await self.get(id.decode(), confirmed=confirmed))]


def _round(id: str) -> str:
    return f"{RESULTS_PREFIX}round:{id}"


def _rooms(id: str) -> str:
    return f"{RESULTS_PREFIX}round-rooms:{id}"


def _open(round: Round) -> str:
    return _open_of(round.club or round.sender or "")


def _open_of(club_or_sender: str) -> str:
    """A sorted set of rounds' ids, by deadline."""
    return f"{RESULTS_PREFIX}open-rounds:{club_or_sender}"


def _turns(player: str) -> str:
    """A sorted set of rounds' ids, by when they were sent."""
    return f"{RESULTS_PREFIX}turns:{player}"


def _seasons(club: str) -> str:
    """A sorted set of months, in the order of their text."""
    return f"{RESULTS_PREFIX}seasons:{club}"


def _season(club: str, month: str) -> str:
    """A list of endings."""
    return f"{RESULTS_PREFIX}season:{club}:{month}"
