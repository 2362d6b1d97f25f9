"""Keeps the leaderboards in step with the results, and rebuilds them.

A step reads a batch of results, tallies it and writes the changes in one script, which does nothing if
another node took that step first. So any node may take steps, and a kill between two loses nothing.

Striking something off starts a new *edition*. The same steps then fill the `next` copy from the first result,
and the step that reaches the last one puts it in the place of the `live` copy.
"""

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

import msgspec

from samedeal.features.leaderboards.careers import Career
from samedeal.features.leaderboards.model import PERIODS, Mark, Period, first_day
from samedeal.features.leaderboards.store import decode_career, mark_in, row_head, row_tail
from samedeal.features.leaderboards.tally import CareerId, Line, Tallied, Tally, possible_strikes
from samedeal.features.results import keys
from samedeal.features.results.keys import Copy
from samedeal.features.results.stream import Results
from samedeal.storage.database import Database, Script, Value

BATCH: Final = 50
"""Results a step: few enough that a node's players do not feel one."""

# After the first two KEYS come the copy's, then the live copy's. Each write is a command, a key's index,
# a count and that many arguments.
_STEP: Final = Script("""
local state, numbers, size = KEYS[1], KEYS[2], (#KEYS - 2) / 2
local copy, before, after, done, last_race = unpack(ARGV, 1, 5)
if (redis.call('HGET', state, copy) or '') ~= before then return 0 end
-- A failover may have lost the results since they were read.
if last_race ~= '' and redis.call('HGET', numbers, last_race) ~= done then return 0 end
redis.call('HSET', state, copy, after)
local i = 6
while i <= #ARGV do
  local last = i + 2 + tonumber(ARGV[i + 2])
  redis.call(ARGV[i], KEYS[tonumber(ARGV[i + 1])], unpack(ARGV, i + 3, last))
  i = last + 1
end
if copy == 'next' and (redis.call('HGET', state, 'results') or '0') == done then
  for k = 3, size + 2 do
    redis.call('UNLINK', KEYS[k + size])
    if redis.call('EXISTS', KEYS[k]) == 1 then redis.call('RENAME', KEYS[k], KEYS[k + size]) end
  end
  redis.call('HSET', state, 'live', after)
end
return 1
""")
_MOST_ARGUMENTS: Final = 1000
"""Lua unpacks only a few thousand at once. Even, so that no pair is split."""


class Progress(msgspec.Struct, frozen=True):
    """How far a copy has come."""

    edition: int = 0
    done: int = 0
    day: str = ""


class State(NamedTuple):
    results: int
    renames: int
    edition: int
    stored: Mapping[bytes, bytes]

    def progress(self, copy: Copy) -> Progress:
        return msgspec.json.decode(self.stored.get(copy.encode(), b"{}"), type=Progress)

    @property
    def behind(self) -> bool:
        return self.progress("live").done < self.results

    @property
    def outdated(self) -> bool:
        """Whether a rebuild is due or under way."""
        return self.progress("live").edition < self.edition


class _Write(NamedTuple):
    command: str
    key: str
    arguments: list[Value]


class Projection:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._results = Results(database)

    async def state(self) -> State:
        stored = await self._database.redis.hgetall(keys.STATE)
        results, renames, edition = (
            int(stored.get(name, 0)) for name in (b"results", b"renames", b"edition")
        )
        return State(results, renames, edition, stored)

    async def step(self, state: State, copy: Copy) -> State:
        """Adds the next batch of results to a copy, unless that has moved on since `state`."""
        progress = state.progress(copy)
        afresh = copy == "next" and progress.edition != state.edition
        if afresh:
            progress = Progress(state.edition)
        results = await self._results.after(progress.done, BATCH)
        tally = Tally(results, await self._results.struck(possible_strikes(results)))
        held = {} if afresh else await self._marks(copy, tally.lines)
        careers = {} if afresh else await self._careers(copy, tally.careers)
        tallied = tally.onto(progress.day, held, careers)
        after = Progress(progress.edition, progress.done + len(results), tallied.day)

        writes = [_Write("UNLINK", key, []) for key in keys.projection(copy)] if afresh else []
        writes += _writes(copy, progress.day, held, tallied)
        script_keys = [keys.STATE, keys.NUMBERS, *keys.projection(copy), *keys.projection("live")]
        before = state.stored.get(copy.encode(), b"")
        last_race = results[-1].race if results else ""
        args: list[Value] = [copy, before, msgspec.json.encode(after), after.done, last_race]
        for command, key, arguments in writes:
            for start in range(0, len(arguments) or 1, _MOST_ARGUMENTS):
                some = arguments[start : start + _MOST_ARGUMENTS]
                args += [command, script_keys.index(key) + 1, len(some), *some]
        await self._database.run(_STEP, script_keys, args)
        return await self.state()

    async def _marks(self, copy: Copy, lines: list[Line]) -> dict[Line, Mark]:
        held: dict[Line, Mark] = {}
        for period in PERIODS:
            if wanted := [line for line in lines if line[0].period == period]:
                tails = await self._database.redis.hmget(keys.marks(copy, period), list(map(_field, wanted)))
                held |= {line: mark_in(tail) for line, tail in zip(wanted, tails, strict=True) if tail}
        return held

    async def _careers(self, copy: Copy, ids: list[CareerId]) -> dict[CareerId, Career]:
        held = await self._database.redis.hmget(keys.careers(copy), list(map(":".join, ids))) if ids else []
        return {id: decode_career(career) for id, career in zip(ids, held, strict=True) if career}


def _writes(copy: Copy, day: str, held: Mapping[Line, Mark], tallied: Tallied) -> Iterator[_Write]:
    for period in PERIODS:
        if first_day(period, day) != first_day(period, tallied.day):
            yield _Write("UNLINK", keys.rows(copy, period), [])
            yield _Write("UNLINK", keys.marks(copy, period), [])
        yield from (write for write in _mark_writes(copy, period, held, tallied.marks) if write.arguments)
    careers: list[Value] = []
    for id, career in tallied.careers.items():
        careers += [":".join(id), msgspec.msgpack.encode(career)]
    if careers:
        yield _Write("HSET", keys.careers(copy), careers)


def _mark_writes(
    copy: Copy, period: Period, held: Mapping[Line, Mark], changed: Mapping[Line, Mark]
) -> list[_Write]:
    remove = _Write("ZREM", keys.rows(copy, period), [])
    add = _Write("ZADD", keys.rows(copy, period), [])
    index = _Write("HSET", keys.marks(copy, period), [])
    for line, mark in changed.items():
        leaderboard = line[0]
        if leaderboard.period == period:
            head, tail = row_head(leaderboard), row_tail(leaderboard, mark)
            if line in held:
                remove.arguments.append(head + row_tail(leaderboard, held[line]))
            add.arguments.extend((0, head + tail))
            index.arguments.extend((_field(line), tail))
    return [remove, add, index]


def _field(line: Line) -> bytes:
    leaderboard, player = line
    return row_head(leaderboard) + player.encode()
