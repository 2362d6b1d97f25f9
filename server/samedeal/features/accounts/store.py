"""Stores players, and the members of each access scope."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Final

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.accounts.model import OneTimeCode, Player, Profile
from samedeal.protocol.players import Banned, NoSuchPlayer, UnknownRecovery, UnknownToken
from samedeal.race.names import (
    DELETED_NAME,
    ID_LENGTH,
    ID_LETTERS,
    is_player_id,
    name_key,
    suffixed,
    tidy_name,
)
from samedeal.runtime.documents import Documents
from samedeal.runtime.results import EXCLUDED, RESULTS_PREFIX, STATE
from samedeal.storage.database import KEYS_AT_ONCE, Database, Script, Store
from samedeal.storage.once import Once
from samedeal.storage.pacing import batches

# Players share the results' hash tag, so that one script can delete a player and exclude their results.
_NAMES: Final = RESULTS_PREFIX + "names"
"""A hash from a name's key to the player who has that name."""
_RECOVERIES: Final = RESULTS_PREFIX + "recoveries"
"""A hash from a recovery code's digest to its player."""
_ONE_TIME_CODES: Final = RESULTS_PREFIX + "lent:"
AVATARS: Final = RESULTS_PREFIX + "avatars"
"""A hash from a player to the avatar that they have chosen. Its field `version` counts the changes."""

_RECOVERY_LENGTH: Final = 16
"""80 bits: too many to guess, even from a stolen digest."""
_MISREAD: Final = str.maketrans("oil", "011")
MOST_TOKENS: Final = 50
"""When a player gets more tokens than this, the least recently used one is dropped."""
_ONE_TIME_CODE_S: Final = 86_400

# Gives the player the first free name among those offered. For a new player it also stores the other fields.
_TAKE_NAME: Final = Script("""
local player, names, recoveries, state = unpack(KEYS)
local id, bot, token, recovery = unpack(ARGV, 1, 4)
local old = redis.call('HGET', player, 'key')
if not old and token == '' then return -1 end
for i = 5, #ARGV, 2 do
  local name, key = ARGV[i], ARGV[i + 1]
  if (redis.call('HGET', names, key) or id) == id then
    redis.call('HSET', player, 'name', name, 'key', key)
    if old then
      redis.call('HDEL', names, old)
      redis.call('HINCRBY', state, 'renames', 1)
    else
      redis.call('HSET', player, 'bot', bot, 'recovery', recovery, token, '')
      redis.call('HSET', recoveries, recovery, id)
    end
    redis.call('HSET', names, key, id)
    return name
  end
end
return false
""")

# The next three scripts write nothing for a player who has been deleted meanwhile.
_SET_RECOVERY: Final = Script("""
local player, recoveries = unpack(KEYS)
local id, digest = unpack(ARGV)
local old = redis.call('HGET', player, 'recovery')
if not old then return 0 end
redis.call('HSET', player, 'recovery', digest)
redis.call('HDEL', recoveries, old)
redis.call('HSET', recoveries, digest, id)
return 1
""")

_ADD_TOKEN: Final = Script("""
if redis.call('EXISTS', KEYS[1]) == 0 then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
return 1
""")

# The time of use is written at most once an hour, and a Redis that refuses writes still identifies players.
_USE_TOKEN: Final = Script("""
local token, now = unpack(ARGV)
local used = redis.call('HGET', KEYS[1], token)
if not used then return 0 end
if math.abs((tonumber(used) or 0) - tonumber(now)) > 3600 then redis.pcall('HSET', KEYS[1], token, now) end
return 1
""")

_DELETE: Final = Script("""
local player, names, recoveries, state, excluded, avatars = unpack(KEYS)
local key, recovery = unpack(redis.call('HMGET', player, 'key', 'recovery'))
if not key then return 0 end
redis.call('HDEL', names, key)
redis.call('HDEL', recoveries, recovery)
redis.call('DEL', player)
if redis.call('HDEL', avatars, ARGV[1]) == 1 then redis.call('HINCRBY', avatars, 'version', 1) end
redis.call('SADD', excluded, ARGV[1])
return redis.call('HINCRBY', state, 'edition', 1)
""")

_READ_PROFILES: Final = Script("""
local found = {}
for i, id in ipairs(ARGV) do
  local name, bot = unpack(redis.call('HMGET', KEYS[i + 1], 'name', 'bot'))
  found[i] = {name or '', bot or '', redis.call('SISMEMBER', KEYS[1], id)}
end
return found
""")


class PlayerStore:
    """Registers, identifies, renames and deletes players. Tokens and codes are stored only as digests."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._one_time_codes = Documents(database, _ONE_TIME_CODES, OneTimeCode, lambda _: _ONE_TIME_CODE_S)

    async def register(self, name: str, bot: bool, once: str | None = None) -> tuple[Player, str, str]:
        """A new player, their token and their recovery code. The same `once` gives the same player."""
        id = fresh = random_letters(ID_LENGTH)
        if once is not None:
            id = await Once(self._database, "hello", name, once).settle(fresh)
        token, recovery = new_token(id), _new_recovery()
        record = ("1" if bot else "", token_digest(token), _recovery_digest(recovery))
        if id != fresh and (earlier := await self.profile(id)).welcome:
            await self.add_token(id, token_digest(token))
            return earlier.player, token, await self.new_recovery(id)
        return Player(fresh, await self._take_name(fresh, name, record), bot), token, recovery

    async def identify(self, token: str) -> Player:
        id = token[:ID_LENGTH]
        now = self._database.timekeeper.estimate() or await self._database.now()
        use = partial(self._database.run, _USE_TOKEN, [player_key(id)], [token_digest(token), _seconds(now)])
        # A browser signs out when its token is refused, so check with the replicas before refusing one.
        if not is_player_id(id) or not (await use() or await use(replicated=True)):
            raise Refused(UnknownToken())
        return await self.get(id)

    async def id_of_token(self, token: str) -> str | None:
        """The id of the token's player. None if the token is unknown, or the player is banned."""
        try:
            return (await self.identify(token)).id
        except Refused:
            return None

    async def recover(self, code: str) -> tuple[Player, str]:
        """The player whose code this is, and a further token for them."""
        id = await self._database.redis.hget(_RECOVERIES, _recovery_digest(code))
        if id is None:
            raise Refused(UnknownRecovery())
        return await self._with_new_token(id.decode())

    async def new_one_time_code(self, id: str) -> str:
        """A recovery code that `redeem` takes once, within a day."""
        await self.get(id)
        code, expires = _new_recovery(), await self._database.now() + _ONE_TIME_CODE_S * 1000
        await self._one_time_codes.create(_recovery_digest(code), OneTimeCode(id, expires))
        return code

    async def redeem(self, code: str, once: str | None = None) -> tuple[Player, str, str] | None:
        """A one-time code's player, a further token and a new recovery code. The same `once` may resend."""
        digest, nonce = _recovery_digest(code), _digest(once or secrets.token_hex())
        found = await self._one_time_codes.get(digest)
        if found is None or found.expires <= await self._database.now():
            return None
        await self.get(found.player)  # This refuses a banned player before the code is spent.
        spent = await self._one_time_codes.update(
            digest, lambda stored: stored if stored and stored.used_with else replace(found, used_with=nonce)
        )
        if spent.used_with != nonce:
            return None
        return *await self._with_new_token(found.player), await self.new_recovery(found.player)

    async def get(self, id: str) -> Player:
        """For the player who is asking. It refuses one who is banned or deleted."""
        player, banned, deleted = await self.profile(id)
        if deleted:
            raise Refused(UnknownToken())
        if banned:
            raise Refused(Banned())
        return player

    async def with_a_page(self, id: str) -> Player:
        """For a player whom someone asks about. One who is banned or deleted is not found."""
        profile = await self.profile(id)
        if not profile.welcome:
            raise Refused(NoSuchPlayer())
        return profile.player

    async def rename(self, id: str, name: str) -> Player:
        player = await self.get(id)
        return player._replace(name=await self.set_name(id, name))

    async def set_name(self, id: str, name: str) -> str:
        """Renames a player, banned or not. Returns the name that they got."""
        return await self._take_name(id, name)

    async def release_name(self, player: Player) -> str:
        """Frees a player's name for someone else, by giving theirs a suffix."""
        return await self._take_name(player.id, player.name, avoid=player.name)

    async def delete(self, id: str) -> None:
        """Deletes a player's name, avatar and secrets, and excludes their results for good."""
        keys = [player_key(id), _NAMES, _RECOVERIES, STATE, EXCLUDED, AVATARS]
        await self._database.run(_DELETE, keys, [id], replicated=True)

    async def new_recovery(self, id: str) -> str:
        await self.get(id)
        code = _new_recovery()
        await self._change(_SET_RECOVERY, id, id, _recovery_digest(code))
        return code

    async def has_recovery(self, id: str, code: str) -> bool:
        stored: bytes | None = await self._database.redis.hget(player_key(id), "recovery")
        return stored == _recovery_digest(code).encode()

    async def profile(self, id: str) -> Profile:
        return (await self.profiles([id]))[id]

    async def profiles(self, ids: Iterable[str | None]) -> dict[str, Profile]:
        """By id. An id that nobody has counts as deleted."""
        wanted = [id for id in set(ids) if id is not None]
        found = []
        for batch in batches(wanted, KEYS_AT_ONCE):
            found += await self._database.run(_READ_PROFILES, [EXCLUDED, *map(player_key, batch)], batch)
        return {
            id: Profile(Player(id, name.decode() or DELETED_NAME, bool(bot)), bool(excluded), not name)
            for id, (name, bot, excluded) in zip(wanted, found, strict=True)
        }

    async def id_of_name(self, name: str) -> str | None:
        id = await self._database.redis.hget(_NAMES, name_key(name))
        return None if id is None else str(id, "ascii")

    async def search(self, text: str) -> set[str]:
        """The ids of those whose name contains `text`. It reads every name, so it is for operators only."""
        wanted, found, cursor = name_key(text), set[str](), None
        while cursor != 0:
            cursor, names = await self._database.redis.hscan(_NAMES, cursor or 0, count=1000)
            found |= {id.decode() for key, id in names.items() if wanted in key.decode()}
        return found

    async def _take_name(
        self, id: str, typed: str, record: tuple[str, str, str] = ("", "", ""), avoid: str = DELETED_NAME
    ) -> str:
        name = tidy_name(typed)
        keys = [player_key(id), _NAMES, _RECOVERIES, STATE]
        taken = None
        while taken is None:
            offers = [(offer, name_key(offer)) for offer in _offers(name)]
            args = [text for offer in offers if offer[1] != name_key(avoid) for text in offer]
            taken = await self._database.run(_TAKE_NAME, keys, [id, *record, *args], replicated=True)
        if not isinstance(taken, bytes):
            raise Refused(UnknownToken())
        return taken.decode()

    async def _with_new_token(self, id: str) -> tuple[Player, str]:
        player, token = await self.get(id), new_token(id)
        await self.add_token(id, token_digest(token))
        return player, token

    async def add_token(self, id: str, field: str) -> None:
        """Makes the token with this `token_digest` work."""
        redis = self._database.redis
        await self._change(_ADD_TOKEN, id, field, _seconds(await self._database.now()))
        last_uses = {
            name: float(used or 0)
            for name, used in (await redis.hgetall(player_key(id))).items()
            if name.startswith(b"token:") and name != field.encode()
        }
        if surplus := sorted(last_uses, key=last_uses.__getitem__, reverse=True)[MOST_TOKENS - 1 :]:
            await redis.hdel(player_key(id), *surplus)

    async def _change(self, script: Script, id: str, *args: str) -> None:
        if not await self._database.run(script, [player_key(id), _RECOVERIES], args, replicated=True):
            raise Refused(UnknownToken())


class ScopeStore(Store):
    """Reads the members of access scopes, such as clubs. To anyone else, a scope's races do not exist."""

    async def admits(self, scope: str | None, player: str | None) -> bool:
        """With no scope, anyone is admitted."""
        if scope is None:
            return True
        return player is not None and bool(await self._redis.sismember(scope_key(scope), player))

    async def admitting(self, scopes: Iterable[str], player: str | None) -> list[str]:
        """Those of the scopes that admit the player."""
        return [scope for scope in scopes if await self.admits(scope, player)]

    async def among(self, scope: str | None, players: Iterable[str]) -> set[str]:
        """Those of the players whom the scope admits."""
        return set(players) if scope is None else set(players) & await self.members(scope)

    async def exists(self, scope: str) -> bool:
        """A scope ends with its last member."""
        return bool(await self._redis.exists(scope_key(scope)))

    async def members(self, scope: str) -> set[str]:
        return set(map(bytes.decode, await self._redis.smembers(scope_key(scope))))


def scope_key(scope: str) -> str:
    """A set of players. Its feature changes it in one script with its own keys under `RESULTS_PREFIX`."""
    return f"{RESULTS_PREFIX}circle:{scope}"


def player_key(id: str) -> str:
    """A hash: `name`, `key`, `bot`, `recovery`, and `token:DIGEST` for each token, with its last use."""
    return f"{RESULTS_PREFIX}player:{id}"


def _seconds(ms: int) -> str:
    return f"{ms / 1000:.3f}"


def _offers(name: str) -> Iterator[str]:
    """The name, then short suffixes, then random ones: a popular name costs no more than a rare one."""
    yield name
    for number in range(2, 10):
        yield suffixed(name, number)
    for digits in range(2, 9):
        yield suffixed(name, 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1)))


def random_letters(count: int) -> str:
    return "".join(secrets.choice(ID_LETTERS) for _ in range(count))


def new_token(id: str) -> str:
    return id + secrets.token_urlsafe(24)


def _new_recovery() -> str:
    return "-".join(random_letters(4) for _ in range(_RECOVERY_LENGTH // 4)).upper()


def token_digest(token: str) -> str:
    """The field under which a player's hash has the token."""
    return f"token:{_digest(token)}"


def _recovery_digest(code: str) -> str:
    typed = unicodedata.normalize("NFKC", code).casefold().translate(_MISREAD)
    return _digest("".join(filter(str.isalnum, typed)))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
