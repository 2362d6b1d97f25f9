"""The solver's work on a race, shared between nodes. All of it can be done again."""

from typing import Final

import msgspec

from samedeal.protocol.commentary import Outlook, Story
from samedeal.protocol.settings import LONGEST_RACE_S
from samedeal.storage.database import DISPOSABLE, Database

_STORY_KEPT_S: Final = 7 * 86_400


class Notebook:
    def __init__(self, database: Database, race: str) -> None:
        self._redis = database.redis
        self._key = f"{DISPOSABLE}commentary:{{{race}}}"
        self._read = 0

    async def take_turn(self, seconds: float) -> bool:
        """Whether this node is the one to ask the solver, for that long."""
        key, ms = f"{self._key}:turn", round(seconds * 1000)
        if not (taken := await self._redis.set(key, 1, px=ms, nx=True)):
            await self._redis.pexpire(key, ms, lt=True)  # A clock that steps back would lengthen the turn.
        return bool(taken)

    async def add(self, outlooks: list[Outlook]) -> None:
        async with self._redis.pipeline(transaction=False) as pipe:
            pipe.rpush(f"{self._key}:outlooks", msgspec.json.encode(outlooks))
            pipe.expire(f"{self._key}:outlooks", LONGEST_RACE_S)
            await pipe.execute()

    async def unread(self) -> list[Outlook]:
        pages = await self._redis.lrange(f"{self._key}:outlooks", self._read, -1)
        self._read += len(pages)
        return [outlook for page in pages for outlook in msgspec.json.decode(page, type=list[Outlook])]

    async def story(self) -> Story | None:
        kept = await self._redis.get(f"{self._key}:story")
        return None if kept is None else msgspec.json.decode(kept, type=Story)

    async def keep(self, story: Story) -> None:
        await self._redis.set(f"{self._key}:story", msgspec.json.encode(story), ex=_STORY_KEPT_S)
