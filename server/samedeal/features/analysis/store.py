"""Reviews that the solver has already made."""

import hashlib
from typing import Final

from samedeal.storage.database import PREFIX, Database

_KEPT_S: Final = 7 * 86_400
"""A review can always be made again, and a later solver may decide more."""


class Reviews:
    """By the text of the game reviewed, so that a ghost shares the review of its source."""

    def __init__(self, database: Database) -> None:
        self._redis = database.redis

    async def get(self, game: str) -> bytes | None:
        review: bytes | None = await self._redis.get(_key(game))
        return review

    async def put(self, game: str, review: bytes) -> None:
        await self._redis.set(_key(game), review, ex=_KEPT_S)


def _key(game: str) -> str:
    return f"{PREFIX}review:{hashlib.sha256(game.encode()).hexdigest()}"
