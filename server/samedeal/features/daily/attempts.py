"""The daily deal: one for each game and day, and one attempt at it for each player."""

import secrets

from samedeal.features.daily.store import Dailies
from samedeal.features.deals.dealer import Dealer
from samedeal.race.daily import daily_settings
from samedeal.rules.games import Game
from samedeal.storage.database import Database


class Daily:
    def __init__(self, database: Database, dealer: Dealer) -> None:
        self._dailies = Dailies(database)
        self._dealer = dealer

    async def deal(self, game: Game, day: str) -> tuple[int, str]:
        """The number and the salt. Whichever node is asked first picks them for all."""
        if (held := await self._dailies.deal(game.id, day)) is not None:
            return held
        number = await self._dealer.sealed(game, daily_settings(game).difficulty)
        return await self._dailies.propose(game.id, day, number, secrets.token_hex(16))

    async def claim(self, game: Game, day: str, player_id: str, code: str) -> str:
        """The code of the room for a player's only attempt: `code`, if this is their first claim."""
        return await self._dailies.claim(game.id, day, player_id, code)

    async def claimed(self, game: Game, day: str, player_id: str) -> str | None:
        return await self._dailies.claimed(game.id, day, player_id)
