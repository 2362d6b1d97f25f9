"""The steps from each format to the next.

A step may be cut off anywhere and run again, so it writes the new before it deletes the old. It spells out
its keys, since the code that uses them moves on.
"""

import hashlib
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from datetime import date, datetime, timedelta
from itertools import accumulate, chain
from typing import Any, Final
from zoneinfo import ZoneInfo

import msgspec
from msgspec.structs import replace

from samedeal.protocol.occasions import WholeRound
from samedeal.race import archives
from samedeal.race.events import Entrant, Entry, Event, Moved, Retired, Started
from samedeal.race.names import is_player_id, player_behind
from samedeal.race.occasions import policy_of
from samedeal.race.packing import pack_race, pack_result, unpack_race
from samedeal.race.race import Race
from samedeal.race.results import Result, result_of
from samedeal.race.settings import in_effect
from samedeal.storage.database import Database, Script, confirmed
from samedeal.storage.past_titles import settle_past_seasons
from samedeal.storage.snapshot import Stream, entries_in, write_keys

_NAME_CURSORS: Final = Script("""
for _, copy in ipairs({'live', 'next'}) do
  local cursor = redis.call('HGET', KEYS[1], copy)
  if cursor then
    redis.call('HSET', KEYS[1], 'leaderboards:' .. copy, (string.gsub(cursor, '"day"', '"memo"')))
    redis.call('HDEL', KEYS[1], copy)
    -- A rebuild gives each entry the count of its finishing moves.
    if copy == 'live' then redis.call('HINCRBY', KEYS[1], 'edition', 1) end
  end
end
""")
_PUT_IN_PLACE: Final = Script("""
local key, draft = unpack(KEYS)
local ttl = redis.call('PTTL', key)
if redis.call('EXISTS', draft) == 0 then return end
if ttl == -2 then return redis.call('DEL', draft) end
redis.call('RENAME', draft, key)
if ttl > 0 then redis.call('PEXPIRE', key, ttl) end
""")
# Replaces a key of the given type by what a command writes, and deletes the other keys, in one step.
_CHANGE_TYPE: Final = Script("""
if redis.call('TYPE', KEYS[1]).ok ~= ARGV[1] then return end
redis.call('DEL', unpack(KEYS))
for i = 3, #ARGV do redis.call(ARGV[2], KEYS[1], ARGV[i]) end
""")


async def _from_1(database: Database) -> None:
    await _pending_races_become_jobs(database)
    # The leaderboards were the only projection, so their cursors had no name.
    await database.run(_NAME_CURSORS, ["samedeal:{ledger}:state"], [], replicated=True)


async def _pending_races_become_jobs(database: Database) -> None:
    pending, jobs = "samedeal:pending", "samedeal:jobs"  # On a cluster, no script can touch both.
    while races := await database.redis.zrange(pending, 0, 499, withscores=True):
        scored = [word for race, due in races for word in (due, b"race " + race)]
        await confirmed(database, "ZADD", jobs, "NX", *scored)
        await confirmed(database, "ZREM", pending, *(race for race, _ in races))


async def _from_2(database: Database) -> None:
    # Room logs and results are brought into line with the archived races, so those come first.
    await _update_archives(database)
    await _update_room_logs(database)
    await _index_mentions(database)
    await _update_results(database)
    await _copies_become_references(database)
    await _name_daily_attempts(database)
    await _clubs_become_documents(database)
    await _rounds_become_documents(database)
    async for key in _keys(database, "samedeal:{ledger}:club:*"):
        club = msgspec.json.decode(await database.redis.get(key))
        await settle_past_seasons(database, club, _month(await database.now(), club["timezone"]))
    await _restart_projections(database)
    # Reviews and checkpoints are caches, and are made again when they are next needed.
    # Unplayed deals go too, because format 2 did not check that they were fair.
    for pattern in ("samedeal:stock:*", "samedeal:review:*", "samedeal:room:*:checkpoint"):
        async for key in _keys(database, pattern):
            await confirmed(database, "DEL", key)


async def _update_archives(database: Database) -> None:
    async for key in _keys(database, "samedeal:archive:*"):
        if _is_packed(stored := await database.redis.get(key)):
            continue
        gaps, events = msgspec.msgpack.decode(zlib.decompress(stored))
        # Format 1 stopped a bot when its race ended. Bots now play on, so its later moves are cut off.
        bots_stopped = len(events[0]) == 8 or events[0][9:] == [False]
        started = events[0] = _started(events[0])
        if bots_stopped and (bots := _scripted_bots(started)):
            race = Race.folded(_entries(gaps, events))
            for bot in bots:
                bot["script"] = [step for step in bot["script"] if step[0] <= race.elapsed(race.deadline)]
        await confirmed(database, "SET", key, pack_race(_entries(gaps, events)))


async def _copies_become_references(database: Database) -> None:
    """Ghosts and the replays of whole rounds had copies of games, and did not say from which race."""
    sources: dict[bytes, tuple[str, int]] = {}
    async for key in _keys(database, "samedeal:archive:*"):
        entries = unpack_race(await database.redis.get(key))
        started = archives.start_of(entries)
        for seat, entrant in enumerate(started.entrants):
            if entrant.script is None and not isinstance(started.occasion, WholeRound):
                for as_ghost in (False, True):
                    sources[_fingerprint(entries, seat, as_ghost=as_ghost)] = started.race, seat
    players = {key.decode().rpartition(":")[2] async for key in _keys(database, "samedeal:{ledger}:player:*")}
    async for key in _keys(database, "samedeal:archive:*"):
        entries = unpack_race(await database.redis.get(key))
        started = archives.start_of(entries)
        entrants = list(started.entrants)
        for seat, entrant in enumerate(entrants):
            is_ghost = entrant.kind == "ghost"
            is_copy = (is_ghost or isinstance(started.occasion, WholeRound)) and entrant.source is None
            if is_copy and player_behind(entrant) in players:  # A deleted player's game stays a copy.
                source = sources.get(_fingerprint(entries, seat, as_ghost=is_ghost))
                entrants[seat] = replace(entrant, source=source)
        if entrants != list(started.entrants):
            stored = archives.stored_form(archives.with_entrants(entries, entrants), deleted=())
            await confirmed(database, "SET", key, pack_race(stored))


def _fingerprint(entries: list[Entry], seat: int, *, as_ghost: bool) -> bytes:
    """Equal for a game and its copies. A ghost's copy has only the moves, and not how the game ended."""
    started = archives.start_of(entries)
    entrant, game = started.entrants[seat], archives.game_in(entries, seat)
    if as_ghost:
        played: object = entrant.script or archives.script_of(game)
    else:
        played = [(ms, replace(event, seat=0)) for ms, event in game if isinstance(event, Moved | Retired)]
    scope = policy_of(started.occasion, started.settings.game).scope
    about = as_ghost, scope, started.settings.game, started.deal, player_behind(entrant), played
    return hashlib.sha256(msgspec.msgpack.encode(about)).digest()


async def _update_room_logs(database: Database) -> None:
    async def update(stored: bytes) -> bytes:
        if not stored.startswith((b'["opened"', b'["started"')):
            return stored
        event = msgspec.json.decode(stored)
        if event[0] == "opened":
            return msgspec.json.encode([*event[:5], _occasion(event[5])])
        started = _started(event)
        # Format 2 started ranked races with live boards, and one may be running through the upgrade.
        race = msgspec.convert(started, Started)
        settings = in_effect(race.settings, policy_of(race.occasion, race.settings.game))
        started[2]["watching"] = settings.watching
        if (bots := _scripted_bots(started)) and (archived := await _archived(database, started[1])):
            scripts = {entrant.id: entrant.script for entrant in archives.start_of(archived).entrants}
            for bot in bots:
                bot["script"] = scripts[bot["id"]]
        return msgspec.json.encode(started)

    async for key in _keys(database, "samedeal:room:*:log"):
        await _rewrite_stream(database, key, update)


async def _index_mentions(database: Database) -> None:
    """A rename searched every room's log."""
    now = await database.now()
    async for key in _keys(database, "samedeal:room:*:log"):
        code, after, players = key.partition(b"{")[2].partition(b"}")[0], b"-", set[str | None]()
        while page := entries_in(await database.redis.xrange(key, after, "+", 1000)):
            for _, (_, stored) in page:
                if stored.startswith((b'["joined"', b'["said"')):
                    _, who, *_ = msgspec.json.decode(stored)
                    players.add(who if isinstance(who, str) else player_behind(msgspec.convert(who, Entrant)))
            after = b"(" + page[-1][0]
        for player in filter(is_player_id, filter(None, players)):
            await confirmed(database, "ZADD", f"samedeal:{{mentions}}:{player}", now, code)


async def _update_results(database: Database) -> None:
    async def update(stored: bytes) -> bytes:
        if _is_packed(stored):
            return stored
        result = msgspec.msgpack.decode(stored)
        # Format 1's results cut ghosts off at the race's end and noted no removals. Its archives have both.
        if not isinstance(result[3], dict) and (archived := await _archived(database, result[0])):
            return pack_result(result_of(Race.folded(archived)))
        return pack_result(msgspec.convert([*result[:3], _occasion(result[3]), *result[4:]], Result))

    await _rewrite_stream(database, b"samedeal:{ledger}:results", update)


async def _name_daily_attempts(database: Database) -> None:
    """A player's first attempts are indexed by shared deal, where a daily deal's name lacked its prefix."""
    async for key in _keys(database, "samedeal:{ledger}:attempts:*"):
        for deal, number in (await database.redis.hgetall(key)).items():
            if not deal.startswith((b"daily:", b"round:", b"tournament:")):
                await confirmed(database, "HSET", key, b"daily:" + deal, number)
                await confirmed(database, "HDEL", key, deal)


async def _clubs_become_documents(database: Database) -> None:
    """A club's fields, members and former members were three hashes."""

    async def decoded(key: bytes | str) -> dict[str, Any]:
        fields = await database.redis.hgetall(key)
        return {field.decode(): msgspec.json.decode(value) for field, value in sorted(fields.items())}

    async for key in _keys_of_type(database, "samedeal:{ledger}:club:*", b"hash"):
        club = await decoded(key)
        members, former = (f"samedeal:{{ledger}}:{kind}:{club['id']}" for kind in ("members", "former"))
        club["members"] = {
            player: {field: member[field] for field in ("since", "organiser", "calendar_key")}
            for player, member in sorted((await decoded(members)).items(), key=lambda pair: pair[1]["since"])
        }
        club["former"] = {
            player: {"season": _month(left["since"], club["timezone"]), "barred_from": left["barred_from"]}
            for player, left in (await decoded(former)).items()
        }
        document = msgspec.json.encode(club)
        await database.run(_CHANGE_TYPE, [key, members, former], ["hash", "SET", document], replicated=True)


async def _rounds_become_documents(database: Database) -> None:
    """A round was a hash, and a season was a list of copies of its rounds' endings."""
    redis = database.redis
    seasons = {
        key: [msgspec.json.decode(ending)[0] for ending in await redis.lrange(key, 0, -1)]
        async for key in _keys_of_type(database, "samedeal:{ledger}:season:*", b"list")
    }
    months = {id: key.decode().rpartition(":")[2] for key, ids in seasons.items() for id in ids}
    async for key in _keys_of_type(database, "samedeal:{ledger}:round:*", b"hash"):
        fields = await redis.hgetall(key)
        round, ending = (msgspec.json.decode(fields.get(field, b"null")) for field in (b"round", b"ending"))
        id, rooms = round["id"], f"samedeal:{{ledger}}:round-rooms:{round['id']}"
        round |= {"locked": bool(ending), "ending": ending, "closed": b"closed" in fields}
        round["season"] = months.get(id)
        if ending and round["club"]:
            await _mark_bots(database, round)
        # The empty field closes a deal's claims.
        if claims := await redis.hgetall(rooms) | ({b"": b""} if ending else {}):
            await confirmed(database, "HSET", f"samedeal:round:{id}:claims", *chain(*claims.items()))
        document = msgspec.json.encode(round)
        await database.run(_CHANGE_TYPE, [key, rooms], ["hash", "SET", document], replicated=True)
    for key, ids in seasons.items():
        await database.run(_CHANGE_TYPE, [key], ["list", "SADD", *ids], replicated=True)
    for pattern in ("samedeal:{ledger}:open-rounds:*", "samedeal:{ledger}:seasons:*"):
        async for key in _keys_of_type(database, pattern, b"zset"):
            members = await redis.zrange(key, 0, -1)
            await database.run(_CHANGE_TYPE, [key], ["zset", "SADD", *members], replicated=True)


async def _restart_projections(database: Database) -> None:
    """A projection without a cursor is built again from the first result.

    The daily deal's rows lacked progress, and the tables of clubs' rooms gave points to bots. The projection
    of all of a player's games replaces that of ranked times, and the counts and rivals in the careers.
    """
    for copy in ("live", "next"):
        for name in ("times", "daily:diaries", "daily:days"):
            await confirmed(database, "DEL", f"samedeal:{{ledger}}:{copy}:{name}")
        for name in ("times", "leaderboards", "daily", "club-rooms"):
            await confirmed(database, "HDEL", "samedeal:{ledger}:state", f"{name}:{copy}")


async def _mark_bots(database: Database, round: dict[str, Any]) -> None:
    """Bots no longer score in a club. A season that is over keeps its table, so its rounds are left alone."""
    if (club := await database.redis.get(f"samedeal:{{ledger}}:club:{round['club']}")) is None:
        return
    present = _month(await database.now(), msgspec.json.decode(club)["timezone"])
    if (round["season"] or present) >= present:
        for attempt in round["ending"][3]:
            if await database.redis.hget(f"samedeal:{{ledger}}:player:{attempt[0]}", "bot"):
                attempt[6:] = [attempt[6:] == [True], False]  # Whether mistimed, and whether by a person.


def _month(at: int, zone: str) -> str:
    return f"{datetime.fromtimestamp(at // 1000, ZoneInfo(zone)):%Y-%m}"


def _started(event: list[Any]) -> list[Any]:
    """A race's first event, with its occasion spelled out, its onlookers, and the rule that placed it."""
    return [*event[:7], _occasion(event[7]), event[8] if len(event) > 8 else [], "cards"]


def _occasion(stored: dict[str, Any] | str | None) -> dict[str, Any]:
    """Format 1 stored a daily attempt's day, or else nothing. Its days ended at midnight UTC."""
    occasion = {"kind": "daily", "day": stored} if isinstance(stored, str) else stored or {"kind": "open"}
    if occasion["kind"] == "daily" and occasion.get("ends") is None:
        since_1970 = date.fromisoformat(occasion["day"]) + timedelta(days=1) - date(1970, 1, 1)
        return occasion | {"ends": since_1970 // timedelta(milliseconds=1)}
    return occasion


def _scripted_bots(started: list[Any]) -> list[dict[str, Any]]:
    return [entrant for entrant in started[6] if entrant["kind"] == "bot" and "script" in entrant]


async def _archived(database: Database, race: str) -> list[Entry] | None:
    stored = await database.redis.get(f"samedeal:archive:{race}")
    return None if stored is None else unpack_race(stored)


def _entries(gaps: list[int], events: list[Any]) -> list[Entry]:
    return list(map(Entry, accumulate(gaps), msgspec.convert(events, list[Event])))


def _is_packed(stored: bytes) -> bool:
    """Whether an archive or a result is in format 3: zlib's header, with the flag for a dictionary."""
    return stored[0] == 0x78 and bool(stored[1] & 0x20)


async def _keys(database: Database, pattern: str) -> AsyncIterator[bytes]:
    """Lists them all first, so that no key comes twice and none that the step writes comes at all."""
    for key in {key async for key in database.redis.scan_iter(pattern, 1000)}:
        yield key


async def _keys_of_type(database: Database, pattern: str, type: bytes) -> AsyncIterator[bytes]:
    async for key in _keys(database, pattern):
        if await database.redis.type(key) == type:
            yield key


async def _rewrite_stream(
    database: Database, key: bytes, update: Callable[[bytes], Awaitable[bytes]]
) -> None:
    """Entries cannot be changed, so the stream is copied with the same ids and then replaced in one step."""
    draft, after = key + b":migrating", b"-"
    await database.redis.delete(draft)
    while page := entries_in(await database.redis.xrange(key, after, "+", 1000)):
        updated = [(id, [field, await update(value)]) for id, (field, value) in page]
        await write_keys(database, [Stream(draft, None, updated, page[-1][0])])
        after = b"(" + page[-1][0]
    await database.run(_PUT_IN_PLACE, [key, draft], [], replicated=True)


STEPS: Final[Mapping[int, Callable[[Database], Awaitable[None]]]] = {1: _from_1, 2: _from_2}
"""By the format that each starts from."""
