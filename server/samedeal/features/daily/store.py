"""Each day's deal for each game, and who has begun their attempt at it."""

from typing import Final

from samedeal.storage.database import PREFIX, Database, Script

_CLAIMS_KEPT_S: Final = 3 * 86_400

_FIRST_DEAL: Final = Script("return redis.call('SET', KEYS[1], ARGV[1], 'NX', 'GET') or ARGV[1]")
_FIRST_CLAIM: Final = Script("""
redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[3], 'NX')
return redis.call('HGET', KEYS[1], ARGV[1])
""")


class Dailies:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def deal(self, game: str, day: str) -> tuple[int, str] | None:
        """The number and the salt, once somebody has asked to play."""
        held = await self._database.redis.get(_key(game, day, "deal"))
        return None if held is None else _read(held)

    async def propose(self, game: str, day: str, number: int, salt: str) -> tuple[int, str]:
        """The first proposal stands, and is what every later one gets back."""
        key = _key(game, day, "deal")
        return _read(await self._database.run(_FIRST_DEAL, [key], [f"{number}:{salt}"], replicated=True))

    async def claim(self, game: str, day: str, player: str, code: str) -> str:
        key = _key(game, day, "claims")
        held: bytes = await self._database.run(
            _FIRST_CLAIM, [key], [player, code, _CLAIMS_KEPT_S], replicated=True
        )
        return held.decode()

    async def claimed(self, game: str, day: str, player: str) -> str | None:
        code: bytes | None = await self._database.redis.hget(_key(game, day, "claims"), player)
        return None if code is None else code.decode()


def _key(game: str, day: str, part: str) -> str:
    return f"{PREFIX}daily:{game}:{day}:{part}"


def _read(held: bytes) -> tuple[int, str]:
    number, _, salt = held.decode().partition(":")
    return int(number), salt
