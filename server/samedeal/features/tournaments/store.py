"""Where tournaments are kept: one document each, and a list of them for each player and club."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Final

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.tournaments.model import OPEN_DAYS, Tournament
from samedeal.protocol.tournaments import NoSuchTournament
from samedeal.runtime.documents import Documents
from samedeal.storage.database import PREFIX, Database, confirmed

_PREFIX: Final = f"{PREFIX}tournament:"
_ORGANISER_AWAY_S: Final = 300
_UNSTARTED_KEPT_S: Final = (OPEN_DAYS + 1) * 86_400
"""How long a tournament that never starts is kept after its last change."""


class TournamentStore:
    """Stores tournaments, and whether their organisers are there. A list's `owner` is a player or a scope."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._redis = database.redis
        self._documents = Documents(
            database, _PREFIX, Tournament, lambda tournament: None if tournament.stages else _UNSTARTED_KEPT_S
        )

    async def add(self, tournament: Tournament) -> None:
        await self._documents.create(tournament.id, tournament)

    async def get(self, id: str) -> Tournament:
        # Other keys start with the same prefix and an id, and go on with a colon.
        return _found(await self._documents.get(id) if id.isalnum() else None)

    async def update(
        self, id: str, step: Callable[[Tournament], Tournament | Awaitable[Tournament]]
    ) -> Tournament:
        """Takes a step, and takes it again on the newer tournament if another node wrote first."""

        async def revised(stored: Tournament | None) -> Tournament:
            stepped = step(before := _found(stored))
            after = await stepped if inspect.isawaitable(stepped) else stepped
            return before if after == before else replace(after, revision=before.revision + 1)

        return await self._documents.update(id, revised)

    async def delete(self, tournament: Tournament) -> None:
        for player in (tournament.organiser, *tournament.entrants):
            await confirmed(self._database, "ZREM", _list_key(player), tournament.id)
        await confirmed(self._database, "DEL", _attended_key(tournament.id))
        await self._documents.delete(tournament.id)

    async def add_to_list(self, owner: str, tournament: Tournament) -> None:
        await confirmed(self._database, "ZADD", _list_key(owner), tournament.created, tournament.id)

    async def listed(self, owner: str, most: int | None = None) -> list[Tournament]:
        """Newest first."""
        ids = await self._redis.zrevrange(_list_key(owner), 0, -1 if most is None else most - 1)
        return await self._documents.get_many(map(bytes.decode, ids))

    async def delete_list(self, owner: str) -> None:
        await confirmed(self._database, "DEL", _list_key(owner))

    async def mark_attended(self, id: str) -> None:
        await self._redis.set(_attended_key(id), "", ex=_ORGANISER_AWAY_S)

    async def is_unattended(self, tournament: Tournament) -> bool:
        """Whether the first stage waits for an organiser who has been away for some minutes."""
        waits = not tournament.stages and tournament.starts is None
        return waits and not await self._redis.exists(_attended_key(tournament.id))


def _found(tournament: Tournament | None) -> Tournament:
    if tournament is None:
        raise Refused(NoSuchTournament())
    return tournament


def _attended_key(id: str) -> str:
    return f"{_PREFIX}{id}:attended"


def _list_key(owner: str) -> str:
    return f"{PREFIX}tournaments:{owner}"
