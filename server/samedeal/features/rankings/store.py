"""Reads the leaderboards and careers that are being served.

All the leaderboards of a period, or of moves, share one sorted set, ordered by the text of its rows:

    trigon/fastest///0 00083120 1798176000000 ["k3x…",83120,…]

That is a leaderboard, a score with the best lowest, a time to break ties, and the mark. So a page or a rank
takes a few logarithmic steps, and a rebuild has the same few keys to swap however many boards there are.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple

import msgspec

from samedeal.features.rankings import keys
from samedeal.features.rankings.careers import Career
from samedeal.features.rankings.model import Leaderboard, Mark
from samedeal.rules.games import GAMES
from samedeal.storage.database import Database, Script

_TOP_SCORE: Final = 10**7

_READ: Final = Script("""
local rows, marks = unpack(KEYS)
local board, player, skip, count = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local function rank(row)
  return 1 + redis.call('ZLEXCOUNT', rows, '[' .. board, '(' .. string.match(row, '^%S+ %d+'))
end
local first = redis.call('ZLEXCOUNT', rows, '-', '(' .. board)
local total = redis.call('ZLEXCOUNT', rows, '[' .. board, '(' .. board .. '~')
local page, own = {}, {}
count = math.min(count, total - skip)
if count > 0 then
  page = redis.call('ZRANGE', rows, first + skip, first + skip + count - 1)
end
local mark = redis.call('HGET', marks, board .. player)
if mark then
  own = {rank(board .. mark), redis.call('ZRANK', rows, board .. mark) - first, board .. mark}
end
return {total, page, page[1] and rank(page[1]) or 0, own}
""")

_decode_mark = msgspec.json.Decoder(Mark).decode
decode_career = msgspec.msgpack.Decoder(Career).decode


class Ranked(NamedTuple):
    rank: int
    """Equal scores share one."""
    position: int
    """How many rows come before."""
    mark: Mark


class Page(NamedTuple):
    total: int
    entries: list[Ranked]
    own: Ranked | None


class LeaderboardStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, leaderboard: Leaderboard, skip: int, count: int, player: str | None) -> Page:
        """Some of a leaderboard, and `player`'s entry wherever that is."""
        total, rows, rank, own = await self._database.run(
            _READ,
            [keys.rows("live", leaderboard.shelf), keys.marks("live", leaderboard.shelf)],
            [row_head(leaderboard), player or "", skip, count],
        )
        entries: list[Ranked] = []
        for position, mark in enumerate(map(mark_in, rows), start=skip):
            if entries and entries[-1].mark.score != mark.score:
                rank = position + 1
            entries.append(Ranked(rank, position, mark))
        return Page(total, entries, Ranked(own[0], own[1], mark_in(own[2])) if own else None)

    async def careers(self, player: str) -> dict[str, Career]:
        """By game, for the games in which the player has a ranked race or a rival."""
        held = await self._database.redis.hmget(keys.careers("live"), [f"{game}:{player}" for game in GAMES])
        careers = {game: decode_career(career) for game, career in zip(GAMES, held, strict=True) if career}
        return {game: career for game, career in careers.items() if career.races or career.rivals}

    async def ratings(self, game: str, players: Sequence[str]) -> dict[str, int]:
        """By player. Someone with no rated race has the rating that all start from."""
        fields = [f"{game}:{player}" for player in players]
        held = await self._database.redis.hmget(keys.careers("live"), fields) if players else []
        careers = (decode_career(career) if career else Career() for career in held)
        return {player: career.rating for player, career in zip(players, careers, strict=True)}


def row_head(leaderboard: Leaderboard) -> bytes:
    game, measure, _, which, difficulty, without_undo = leaderboard
    return f"{game}/{measure}/{which}/{difficulty or ''}/{without_undo:d} ".encode()


def row_tail(leaderboard: Leaderboard, mark: Mark) -> bytes:
    order = mark.score
    if leaderboard.measure in ("wins", "rating"):
        order = _TOP_SCORE - mark.score
    elif leaderboard.measure == "par":
        order += _TOP_SCORE  # A win can be under par.
    return b"%08d %013d %b" % (order, mark.at, msgspec.json.encode(mark))


def mark_in(row: bytes) -> Mark:
    """The mark in a row, or in the tail of one."""
    return _decode_mark(row[row.index(b"[") :])
