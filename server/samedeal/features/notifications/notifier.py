"""How other features tell players things.

Something that has happened is told once. It goes to each device that has asked for pushes, and if its
kind `is_news` it also stays on the home page:

    await notifier.tell(f"club:{club}:result:{round}", members, RoundResult(path=page, club=name))

Something that is true for now, such as a round to play, is asked for whenever the home page is read:

    async def rounds_to_play(player: str) -> list[Notice]: ...
    notifier.sources.append(rounds_to_play)

A new kind is a struct in `protocol/notices.py`, and its words in the client's `features/notices/words.ts`.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeAlias

from samedeal.features.accounts import ScopeStore
from samedeal.features.notifications.inbox import Inboxes
from samedeal.protocol.notices import Notice
from samedeal.storage.database import Database

Source: TypeAlias = Callable[[str], Awaitable[Sequence[Notice]]]


class Notifier:
    def __init__(self, database: Database) -> None:
        self.sources: list[Source] = []
        """Each is given a player's id, and returns what waits for them."""
        self._inboxes = Inboxes(database)
        self._scopes = ScopeStore(database)

    async def tell(self, key: str, players: Iterable[str], notice: Notice) -> None:
        """Nobody is told twice under one key within 30 days, so a job that runs again may call this again.

        It only writes to Redis. Pushes go out later, from whichever node gets to them.
        """
        await self._inboxes.deliver(key, list(players), notice)

    async def tell_within(self, scope: str | None, key: str, players: Iterable[str], notice: Notice) -> None:
        """Tells only those who are still in the circle, under a key that `retract(circle, ...)` covers."""
        inside = await self._scopes.among(scope, players)
        await self.tell(f"{scope}:{key}" if scope else key, inside, notice)

    async def retract(self, prefix: str, players: Iterable[str]) -> None:
        """Takes back news that is no longer theirs to read: `club:7` covers `club:7:result:3`."""
        await self._inboxes.remove(players, prefix)
