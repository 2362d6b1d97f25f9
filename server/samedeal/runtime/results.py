"""The stream of race results and its indexes. Every leaderboard and table is a projection of it."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Final

from samedeal.protocol.occasions import OpenRoom
from samedeal.protocol.settings import Settings
from samedeal.race.packing import pack_result, unpack_result
from samedeal.race.results import Result
from samedeal.storage.database import KEYS_AT_ONCE, PREFIX, Script, Store, confirmed
from samedeal.storage.pacing import batches

RESULTS_PREFIX: Final = PREFIX + "{ledger}:"
"""Starts the keys of results, players and projections. One hash tag lets a script change them together."""

STATE: Final = RESULTS_PREFIX + "state"
"""A hash of counters (`results`, `renames`, `edition`), and of each projection's cursors."""
RESULTS: Final = RESULTS_PREFIX + "results"
"""A stream. Result number N has the id N-0."""
NUMBERS: Final = RESULTS_PREFIX + "numbers"
"""A hash from a race's id to its result's number."""
FLAGGED: Final = RESULTS_PREFIX + "flagged"
"""A list of the numbers of results with an impossibly fast win."""
EXCLUDED: Final = RESULTS_PREFIX + "struck"
"""A set of what must not count: banned and deleted players, and void outcomes."""
_ERASING: Final = RESULTS_PREFIX + "erasing"
"""A hash from the id of each entry of `RESULTS` that is to be erased to the blank result that replaces it."""
_DRAFT: Final = RESULTS_PREFIX + "results-draft"
_PAGE: Final = 25
_EXCLUSIONS_AT_ONCE: Final = 100

# The keys after the first three are lists to note the result in, then sets to note its scope in, and then
# hashes of first attempts.
_APPEND: Final = Script("""
local state, results, numbers = unpack(KEYS, 1, 3)
local race, result, lists, sets, scope, attempt = unpack(ARGV)
if redis.call('HEXISTS', numbers, race) == 1 then return 0 end
local number = redis.call('HINCRBY', state, 'results', 1)
redis.call('XADD', results, number .. '-0', 'r', result)
redis.call('HSET', numbers, race, number)
for i = 4, #KEYS do
  if i <= 3 + tonumber(lists) then
    redis.call('LPUSH', KEYS[i], number)
  elseif i <= 3 + tonumber(lists) + tonumber(sets) then
    redis.call('SADD', KEYS[i], scope)
  else
    redis.call('HSETNX', KEYS[i], attempt, number)
  end
end
return 1
""")

_FETCH: Final = Script("""
local found = {}
for i, number in ipairs(ARGV) do
  found[i] = redis.call('XRANGE', KEYS[1], number .. '-0', number .. '-0')[1][2][2]
end
return found
""")

# A copy that is under way may have passed the entry already, so it starts again.
_MARK: Final = Script("""
local erasing, draft, flagged = unpack(KEYS)
redis.call('HSET', erasing, ARGV[1] .. '-0', ARGV[2])
redis.call('UNLINK', draft)
redis.call('LREM', flagged, 0, ARGV[1])
""")

# Copies one page of the results to the draft, and after the last page puts the draft in their place.
# XDEL would leave gaps in the numbers, and the entry's bytes in Redis's memory and snapshots.
_COPY: Final = Script("""
local state, results, erasing, draft = unpack(KEYS)
if redis.call('EXISTS', erasing) == 0 then return 1 end
local entries = redis.call('XRANGE', results, (redis.call('XLEN', draft) + 1) .. '-0', '+', 'COUNT', ARGV[1])
for _, entry in ipairs(entries) do
  redis.call('XADD', draft, entry[1], 'r', redis.call('HGET', erasing, entry[1]) or entry[2][2])
end
redis.call('PEXPIRE', draft, 60000)
if #entries == tonumber(ARGV[1]) then return 0 end
redis.call('RENAME', draft, results)
redis.call('PERSIST', results)
redis.call('DEL', erasing)
redis.call('HINCRBY', state, 'edition', 1)
return 1
""")


class ResultStore(Store):
    """Appends results, looks them up by race, player or deal, and erases those of deleted players."""

    async def append(self, result: Result) -> None:
        """Adds a race's result, unless it has one."""
        scope, shared_deal = result.policy.scope, result.policy.shared_deal
        lists = [_history(player, scope) for player in result.played]
        if any(outcome.impossibly_fast for outcome in result.outcomes):
            lists.append(FLAGGED)
        sets = [_scopes(player) for player in result.played] if scope else []
        attempts = [_attempts(player) for player in result.played] if shared_deal else []
        encoded, attempt = pack_result(result), shared_deal or ""
        await self._database.run(
            _APPEND,
            [STATE, RESULTS, NUMBERS, *lists, *sets, *attempts],
            [result.race, encoded, len(lists), len(sets), scope or "", attempt],
            replicated=True,
        )

    async def after(self, number: int, count: int) -> list[Result]:
        entries = await self._redis.xrange(RESULTS, f"{number + 1}-0", "+", count)
        return [unpack_result(fields[b"r"]) for _, fields in entries]

    async def of_race(self, race: str) -> Result | None:
        return await self._indexed(NUMBERS, race)

    async def first_attempt(self, shared_deal: str, player: str) -> Result | None:
        return await self._indexed(_attempts(player), shared_deal)

    async def first_attempts(self, shared_deal: str, players: Iterable[str]) -> list[Result]:
        """Those of the players' first attempts that have ended."""
        numbers = await self._database.each("hget", map(_attempts, players), shared_deal)
        return await self._fetch(list(filter(None, numbers)))

    async def scopes(self, player: str) -> list[str]:
        """The access scopes within which a player has results."""
        return list(map(bytes.decode, await self._redis.smembers(_scopes(player))))

    async def history(
        self, player: str, skip: int, count: int, scopes: Iterable[str] = ()
    ) -> tuple[int, list[Result]]:
        """How many results a player has in public or within `scopes`, and some of them, newest first."""
        return await self._listed([_history(player, scope) for scope in (None, *scopes)], skip, count)

    async def flagged(self, skip: int, count: int) -> tuple[int, list[Result]]:
        """Like `history`, for the results with an impossibly fast win."""
        return await self._listed([FLAGGED], skip, count)

    async def generation(self) -> int:
        """A number that rises whenever the exclusions change."""
        return int(await self._redis.hget(STATE, "edition") or 0)

    async def excluded(self, exclusions: Iterable[str]) -> set[str]:
        """Which of these players and outcomes must not count."""
        found = set[str]()
        for asked in batches(exclusions, _EXCLUSIONS_AT_ONCE):
            found.update(compress(asked, await self._redis.smismember(EXCLUDED, asked)))
        return found

    async def forget(self, player: str) -> None:
        """Deletes the indexes from a player to their results."""
        histories = [_history(player, scope) for scope in (None, *await self.scopes(player))]
        for key in (*histories, _attempts(player), _scopes(player)):
            await confirmed(self._database, "DEL", key)

    async def mark_erased(self, number: int, result: Result) -> None:
        """Marks a result for erasing, once its scope or all of its players are gone, and unlists it."""
        scope, database = result.policy.scope, self._database
        for player in result.played:
            await confirmed(database, "DEL", _history(player, scope))
            await confirmed(database, "SREM", _scopes(player), scope or "")
            await confirmed(database, "HDEL", _attempts(player), result.policy.shared_deal or "")
        blank = Result(result.race, result.at, "numbered", OpenRoom(), "", Settings(), ())
        await self._database.run(
            _MARK, [_ERASING, _DRAFT, FLAGGED], [number, pack_result(blank)], replicated=True
        )

    async def erase_marked(self) -> None:
        """Replaces each marked result by one with no outcomes, and makes a rebuild of the projections due."""
        while not await self._database.run(
            _COPY, [STATE, RESULTS, _ERASING, _DRAFT], [_PAGE], replicated=True
        ):
            pass

    async def _indexed(self, index: str, field: str) -> Result | None:
        number = await self._redis.hget(index, field)
        return None if number is None else (await self._fetch([number]))[0]

    async def _listed(self, keys: list[str], skip: int, count: int) -> tuple[int, list[Result]]:
        redis = self._redis
        lengths = [await redis.llen(key) for key in keys]
        # A page of one list is read in place. Of several, any could hold all that comes before the page.
        first = skip if len(keys) == 1 else 0
        numbers = [number for key in keys for number in await redis.lrange(key, first, skip + count - 1)]
        return sum(lengths), await self._fetch(sorted(numbers, key=int, reverse=True)[skip - first :][:count])

    async def _fetch(self, numbers: Sequence[bytes]) -> list[Result]:
        return [
            unpack_result(packed)
            for batch in batches(numbers, KEYS_AT_ONCE)
            for packed in await self._database.run(_FETCH, [RESULTS], batch)
        ]


def _history(player: str, scope: str | None) -> str:
    """A list of the numbers of a player's results in an access scope, or in public, newest first."""
    return f"{RESULTS_PREFIX}history:{player}" + (f":{scope}" if scope else "")


def _scopes(player: str) -> str:
    """A set of the access scopes for which a player has such a list."""
    return f"{RESULTS_PREFIX}histories:{player}"


def _attempts(player: str) -> str:
    """A hash from a shared deal to the number of a player's first result on it."""
    return f"{RESULTS_PREFIX}attempts:{player}"
