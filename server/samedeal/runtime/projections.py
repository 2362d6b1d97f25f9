"""Keeps the data that is derived from results, such as leaderboards, up to date, and rebuilds it.

A step reads a batch of results, folds it, and writes the changes and the projection's cursor in one script,
which does nothing if another node took that step first. So any node may take steps, and a crash loses
nothing.

Excluding a player or an outcome starts a new generation (stored as `edition`). The same steps then fill the
`next` copy from the first result, and the step that reaches the last result makes it the `live` copy.
"""

import asyncio
from collections.abc import AsyncIterator, Collection, Mapping
from typing import Final, Generic, Literal, NamedTuple, Protocol, TypeAlias, TypeVar

import msgspec

from samedeal.race.results import Result, exclusion_ids
from samedeal.runtime.bus import Bus, Event
from samedeal.runtime.results import NUMBERS, RESULTS_PREFIX, STATE, ResultStore
from samedeal.storage.database import Database, Script, Value

Copy: TypeAlias = Literal["live", "next"]
"""The copy that is served, and the one that a rebuild is making."""

BATCH: Final = 50
"""Results in one step. It is small so that a step does not delay moves noticeably."""

# After the first two KEYS come the copy's, then the live copy's. Each write is a command, a key's index,
# a count and that many arguments.
_STEP: Final = Script("""
local state, numbers, size = KEYS[1], KEYS[2], (#KEYS - 2) / 2
local name, copy, before, after, done, last_race = unpack(ARGV, 1, 6)
if (redis.call('HGET', state, name .. ':' .. copy) or '') ~= before then return 0 end
-- A failover may have lost the results since they were read.
if last_race ~= '' and redis.call('HGET', numbers, last_race) ~= done then return 0 end
redis.call('HSET', state, name .. ':' .. copy, after)
local i = 7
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
  redis.call('HSET', state, name .. ':live', after)
end
return 1
""")
_MAX_ARGUMENTS: Final = 1000
"""Lua unpacks only a few thousand at once. Even, so that no pair is split."""


_Id = TypeVar("_Id", bound=tuple[str, ...])
_Value = TypeVar("_Value")


class Write(NamedTuple):
    command: str
    key: str
    arguments: list[Value]


class Batch(NamedTuple):
    copy: Copy
    results: list[Result]
    excluded: set[str]
    """The players and outcomes among them that must not count."""
    memo: str
    """State that the previous batch's fold returned for this one."""
    afresh: bool
    """Whether to treat the copy as empty. Its keys are deleted before this batch's writes."""


class Projection(Protocol):
    """Data in Redis that is computed from the stream of results."""

    name: str

    def keys(self, copy: Copy) -> list[str]:
        """Every key of a copy. Each starts with `RESULTS_PREFIX`, so that one script can write them all."""

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        """The writes that add the batch, and a memo. It may read the copy, but must change nothing."""


class ProjectedHash(Generic[_Id, _Value]):
    """A projection's hash of values in MessagePack. A field is the words of an id, joined by colons."""

    def __init__(self, database: Database, name: str, type: type[_Value]) -> None:
        self._database = database
        self._name = name
        self._decode = msgspec.msgpack.Decoder(type).decode

    def key(self, copy: Copy) -> str:
        return f"{RESULTS_PREFIX}{copy}:{self._name}"

    async def get(self, ids: Collection[_Id], copy: Copy = "live") -> dict[_Id, _Value]:
        """Those of the values that exist."""
        stored = await self._database.redis.hmget(self.key(copy), list(map(":".join, ids))) if ids else []
        return {id: self._decode(value) for id, value in zip(ids, stored, strict=True) if value}

    async def in_batch(self, batch: Batch, ids: Collection[_Id]) -> dict[_Id, _Value]:
        """Those that are in the copy which `batch` is added to."""
        return {} if batch.afresh else await self.get(ids, batch.copy)

    def writes(self, copy: Copy, values: Mapping[_Id, _Value]) -> list[Write]:
        write = Write("HSET", self.key(copy), [])
        for id, value in values.items():
            write.arguments.extend((":".join(id), msgspec.msgpack.encode(value)))
        return [write] if values else []


class Cursor(msgspec.Struct, frozen=True):
    """The generation of a copy, and how many results it includes."""

    generation: int = msgspec.field(name="edition")
    done: int = 0
    memo: str = ""


class State(NamedTuple):
    """The counters and cursors in the `STATE` hash, as read at one moment."""

    stored: Mapping[bytes, bytes]

    @property
    def generation(self) -> int:
        return int(self.stored.get(b"edition", 0))

    def count(self, counter: Literal["results", "renames"]) -> int:
        return int(self.stored.get(counter.encode(), 0))

    def stored_cursor(self, projection: Projection, copy: Copy) -> bytes:
        return self.stored.get(f"{projection.name}:{copy}".encode(), b"")

    def cursor(self, projection: Projection, copy: Copy) -> Cursor:
        """A projection that is new starts from the first result."""
        stored = self.stored_cursor(projection, copy)
        return msgspec.json.decode(stored, type=Cursor) if stored else Cursor(self.generation)

    def is_outdated(self, projection: Projection) -> bool:
        return self.cursor(projection, "live").generation < self.generation


class ProjectionsChanged(Event):
    """A served projection, or a player's name, has changed on this node or another."""


class Projections:
    """Applies new results to every registered projection, and rebuilds those of an earlier generation."""

    def __init__(self, database: Database, bus: Bus) -> None:
        self._bus = bus
        self._database = database
        self._results = ResultStore(database)
        # One lock per projection: concurrent steps would lose the compare-and-set.
        self._locks: dict[Projection, asyncio.Lock] = {}
        self._last_seen: object = None

    def add(self, projection: Projection) -> None:
        self._locks[projection] = asyncio.Lock()

    async def catch_up(self) -> bool:
        """Brings each served copy up to the results so far. Says whether a rebuild is due."""
        state = await self.state()
        wanted = state.count("results")
        behind = [each for each in self._locks if state.cursor(each, "live").done < wanted]
        if behind:
            await asyncio.gather(*(self._advance(projection, wanted) for projection in behind))
            state = await self.state()
        seen = state.count("renames"), [state.stored_cursor(each, "live") for each in self._locks]
        if seen != self._last_seen:
            self._last_seen = seen
            self._bus.emit(ProjectionsChanged())
        return any(map(state.is_outdated, self._locks))

    async def rebuild(self) -> AsyncIterator[tuple[int, int]]:
        """Rebuilds each outdated projection. After each step, yields the results done and their total."""
        state = await self.state()
        while outdated := next(filter(state.is_outdated, self._locks), None):
            state = await self.step(outdated, state, "next")
            yield state.cursor(outdated, "next").done, state.count("results")

    async def state(self) -> State:
        return State(await self._database.redis.hgetall(STATE))

    async def step(self, projection: Projection, state: State, copy: Copy) -> State:
        """Adds the next batch of results to a copy, unless that has moved on since `state`."""
        cursor = state.cursor(projection, copy)
        if copy == "next" and cursor.generation != state.generation:
            cursor = Cursor(state.generation)
        afresh = cursor.done == 0
        results = await self._results.after(cursor.done, BATCH)
        excluded = await self._results.excluded(exclusion_ids(results))
        writes, memo = await projection.fold(Batch(copy, results, excluded, cursor.memo, afresh))
        if afresh:
            writes = [*(Write("UNLINK", key, []) for key in projection.keys(copy)), *writes]

        after = Cursor(cursor.generation, cursor.done + len(results), memo)
        keys = [STATE, NUMBERS, *projection.keys(copy), *projection.keys("live")]
        args: list[Value] = [projection.name, copy, state.stored_cursor(projection, copy)]
        args += [msgspec.json.encode(after), after.done, results[-1].race if results else ""]
        for command, key, arguments in writes:
            for start in range(0, len(arguments) or 1, _MAX_ARGUMENTS):
                some = arguments[start : start + _MAX_ARGUMENTS]
                args += [command, keys.index(key) + 1, len(some), *some]
        await self._database.run(_STEP, keys, args)
        return await self.state()

    async def _advance(self, projection: Projection, wanted: int) -> None:
        async with self._locks[projection]:
            state = await self.state()
            while state.cursor(projection, "live").done < min(wanted, state.count("results")):
                state = await self.step(projection, state, "live")
