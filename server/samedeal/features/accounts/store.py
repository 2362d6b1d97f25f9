"""Who is who. A token is the identity; it and the recovery code are stored only as digests."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Final, NamedTuple

from samedeal.errors import Refused
from samedeal.features.accounts import keys
from samedeal.protocol.players import Banned, NoSuchPlayer, UnknownRecovery, UnknownToken
from samedeal.race.events import Entrant
from samedeal.race.names import (
    DELETED_NAME,
    ID_LENGTH,
    ID_LETTERS,
    is_player_id,
    name_key,
    suffixed,
    tidy_name,
)
from samedeal.runtime.results import EXCLUDED, STATE
from samedeal.storage.database import Database, Script
from samedeal.storage.once import Once

_RECOVERY_LENGTH: Final = 16
"""80 bits: too many to guess, even from a stolen digest."""
_MISREAD: Final = str.maketrans("oil", "011")
MOST_TOKENS: Final = 50
"""A player's. Past it, the one that has gone unused for longest is dropped."""
_LENT_S: Final = 86_400

# Takes the first free one of the names offered. A newcomer brings the fields of their record.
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

_SET_SECRET: Final = Script(f"""
local player, recoveries = unpack(KEYS)
local id, field, value = unpack(ARGV)
local recovery = redis.call('HGET', player, 'recovery')
if not recovery then return 0 end
redis.call('HSET', player, field, value)
if field == 'recovery' then
  redis.call('HDEL', recoveries, recovery)
  redis.call('HSET', recoveries, value, id)
end
local fields, tokens = redis.call('HGETALL', player), {{}}
for i = 1, #fields, 2 do
  if fields[i]:sub(1, 6) == 'token:' and fields[i] ~= field then
    tokens[#tokens + 1] = {{fields[i], tonumber(fields[i + 1]) or 0}}
  end
end
table.sort(tokens, function(one, other) return one[2] > other[2] end)
for i = {MOST_TOKENS}, field ~= 'recovery' and #tokens or 0 do redis.call('HDEL', player, tokens[i][1]) end
return 1
""")

# A use is noted only once an hour, so that reading stays free of writes.
_USE_TOKEN: Final = Script("""
local used = redis.call('HGET', KEYS[1], ARGV[1])
if not used then return 0 end
local now = redis.call('TIME')
if (tonumber(used) or 0) < now[1] - 3600 then
  redis.pcall('HSET', KEYS[1], ARGV[1], now[1] + now[2] / 1e6)
end
return 1
""")

# Ties a one-time code to the first nonce that it comes with, so that only a resend can use it again.
_SPEND_CODE: Final = Script("""
local player, spent = ARGV[1], ARGV[1] .. ARGV[2]
if redis.call('GET', KEYS[1]) == player then redis.call('SET', KEYS[1], spent, 'KEEPTTL') end
return redis.call('GET', KEYS[1]) == spent and 1 or 0
""")

_DESCRIBE: Final = Script("""
local found = {}
for i, id in ipairs(ARGV) do
  local name, bot = unpack(redis.call('HMGET', KEYS[i + 1], 'name', 'bot'))
  found[i] = {name or '', bot or '', redis.call('SISMEMBER', KEYS[1], id)}
end
return found
""")


class Player(NamedTuple):
    id: str
    name: str
    bot: bool

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.id, self.name, "bot" if self.bot else "person")


class Profile(NamedTuple):
    """What is known of an id, whatever has become of its player."""

    player: Player
    banned: bool
    deleted: bool

    @property
    def welcome(self) -> bool:
        return not (self.banned or self.deleted)

    @property
    def linked(self) -> str | None:
        """The id, if there is a page to link to."""
        return self.player.id if self.welcome else None


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def register(self, name: str, bot: bool, once: str | None = None) -> tuple[Player, str, str]:
        """A new player, their token and their recovery code. The same `once` gives the same player."""
        id = fresh = random_letters(ID_LENGTH)
        if once is not None:
            id = await Once(self._database, "hello", name, once).settle(fresh)
        token, recovery = _new_token(id), _new_recovery()
        record = ("1" if bot else "", _token_field(token), _recovery_digest(recovery))
        if id != fresh and (earlier := (await self.profiles([id]))[id]).welcome:
            await self._add_token(id, token)
            return earlier.player, token, await self.new_recovery(id)
        return Player(fresh, await self._take_name(fresh, name, record), bot), token, recovery

    async def identify(self, token: str) -> Player:
        id = token[:ID_LENGTH]
        use = partial(self._database.run, _USE_TOKEN, [keys.player(id)], [_token_field(token)])
        # A browser signs out when its token is refused, so a deposed primary's word is not enough for that.
        if not is_player_id(id) or not (await use() or await use(replicated=True)):
            raise Refused(UnknownToken())
        return await self.get(id)

    async def behind(self, token: str) -> str | None:
        """The id of the token's player, if it has one who is welcome."""
        try:
            return (await self.identify(token)).id
        except Refused:
            return None

    async def recover(self, code: str) -> tuple[Player, str]:
        """The player whose code this is, and a further token for them."""
        id = await self._database.redis.hget(keys.RECOVERIES, _recovery_digest(code))
        if id is None:
            raise Refused(UnknownRecovery())
        return await self._with_new_token(id.decode())

    async def lend_recovery(self, id: str) -> str:
        """A code that `redeem` takes once, within a day."""
        await self.get(id)
        code = _new_recovery()
        await self._database.redis.set(keys.lent(_recovery_digest(code)), id, ex=_LENT_S)
        return code

    async def redeem(self, code: str, once: str | None = None) -> tuple[Player, str, str] | None:
        """A one-time code's player, a further token and a new recovery code. The same `once` may resend."""
        key = keys.lent(_recovery_digest(code))
        if (lent := await self._database.redis.get(key)) is None:
            return None
        # A banned player is refused before the code is spent.
        id = (await self.get(lent[:ID_LENGTH].decode())).id
        nonce = _digest(once or secrets.token_hex())
        if not await self._database.run(_SPEND_CODE, [key], [id, nonce], replicated=True):
            return None
        return *await self._with_new_token(id), await self.new_recovery(id)

    async def get(self, id: str) -> Player:
        player, banned, deleted = (await self.profiles([id]))[id]
        if deleted:
            raise Refused(UnknownToken())
        if banned:
            raise Refused(Banned())
        return player

    async def with_a_page(self, id: str) -> Player:
        profile = (await self.profiles([id]))[id]
        if not profile.welcome:
            raise Refused(NoSuchPlayer())
        return profile.player

    async def rename(self, id: str, name: str) -> Player:
        player = await self.get(id)
        return player._replace(name=await self.impose_name(id, name))

    async def impose_name(self, id: str, name: str) -> str:
        """Renames a player, banned or not. Returns the name that they got."""
        return await self._take_name(id, name)

    async def release_name(self, player: Player) -> str:
        """Frees a player's name for someone else, by giving theirs a suffix."""
        return await self._take_name(player.id, player.name, avoid=player.name)

    async def new_recovery(self, id: str) -> str:
        await self.get(id)
        code = _new_recovery()
        await self._set_secret(id, "recovery", _recovery_digest(code))
        return code

    async def has_recovery(self, id: str, code: str) -> bool:
        stored: bytes | None = await self._database.redis.hget(keys.player(id), "recovery")
        return stored == _recovery_digest(code).encode()

    async def profiles(self, ids: Iterable[str | None]) -> dict[str, Profile]:
        """By id. An id that nobody has counts as deleted."""
        wanted = [id for id in set(ids) if id is not None]
        found = await self._database.run(_DESCRIBE, [EXCLUDED, *map(keys.player, wanted)], wanted)
        return {
            id: Profile(Player(id, name.decode() or DELETED_NAME, bool(bot)), bool(excluded), not name)
            for id, (name, bot, excluded) in zip(wanted, found, strict=True)
        }

    async def holder(self, name: str) -> str | None:
        """The id of whoever has this name."""
        id = await self._database.redis.hget(keys.NAMES, name_key(name))
        return None if id is None else str(id, "ascii")

    async def search(self, text: str) -> set[str]:
        """The ids of those whose name contains `text`. It reads every name, so it is for operators only."""
        wanted, found, cursor = name_key(text), set[str](), None
        while cursor != 0:
            cursor, names = await self._database.redis.hscan(keys.NAMES, cursor or 0, count=1000)
            found |= {id.decode() for key, id in names.items() if wanted in key.decode()}
        return found

    async def _take_name(
        self, id: str, typed: str, record: tuple[str, str, str] = ("", "", ""), avoid: str = DELETED_NAME
    ) -> str:
        name = tidy_name(typed)
        script_keys = [keys.player(id), keys.NAMES, keys.RECOVERIES, STATE]
        taken = None
        while taken is None:
            offers = [(offer, name_key(offer)) for offer in _offers(name)]
            args = [text for offer in offers if offer[1] != name_key(avoid) for text in offer]
            taken = await self._database.run(_TAKE_NAME, script_keys, [id, *record, *args], replicated=True)
        if not isinstance(taken, bytes):
            raise Refused(UnknownToken())
        return taken.decode()

    async def _with_new_token(self, id: str) -> tuple[Player, str]:
        player, token = await self.get(id), _new_token(id)
        await self._add_token(id, token)
        return player, token

    async def _add_token(self, id: str, token: str) -> None:
        seconds, microseconds = await self._database.redis.time()
        await self._set_secret(id, _token_field(token), f"{seconds}.{microseconds:06}")

    async def _set_secret(self, id: str, field: str, value: str) -> None:
        script_keys = [keys.player(id), keys.RECOVERIES]
        if not await self._database.run(_SET_SECRET, script_keys, [id, field, value], replicated=True):
            raise Refused(UnknownToken())


def _offers(name: str) -> Iterator[str]:
    """The name, then short suffixes, then random ones: a popular name costs no more than a rare one."""
    yield name
    for number in range(2, 10):
        yield suffixed(name, number)
    for digits in range(2, 9):
        yield suffixed(name, 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1)))


def random_letters(count: int) -> str:
    return "".join(secrets.choice(ID_LETTERS) for _ in range(count))


def _new_token(id: str) -> str:
    return id + secrets.token_urlsafe(24)


def _new_recovery() -> str:
    return "-".join(random_letters(4) for _ in range(_RECOVERY_LENGTH // 4)).upper()


def _token_field(token: str) -> str:
    return f"token:{_digest(token)}"


def _recovery_digest(code: str) -> str:
    typed = unicodedata.normalize("NFKC", code).casefold().translate(_MISREAD)
    return _digest("".join(filter(str.isalnum, typed)))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
