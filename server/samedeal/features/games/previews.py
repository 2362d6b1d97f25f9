"""What a link to a race, or to its ghost, says that it is."""

from collections.abc import Mapping
from typing import NamedTuple

from samedeal.features.accounts import PlayerStore
from samedeal.features.games.shared import SharedDeals
from samedeal.race.results import Outcome, exclusion_ids
from samedeal.race.scoring import outcome_id
from samedeal.runtime.results import ResultStore
from samedeal.storage.database import Database
from samedeal.transport.previews import Preview


class _Seat(NamedTuple):
    name: str
    outcome: Outcome

    @property
    def feat(self) -> str:
        minutes, seconds = divmod(self.outcome.ms // 1000, 60)
        return f"{minutes}:{seconds:02}" if self.outcome.won else f"{self.outcome.best} of 52 cards"


class RacePreviews:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._results = ResultStore(database)

    async def challenge(self, path: Mapping[str, str]) -> Preview | None:
        for seat in await self._public_seats(path["race"]):
            if str(seat.outcome.seat) == path["seat"]:
                about = "You get the same cards, and their ghost plays beside you."
                return Preview(f"Beat {seat.name}'s {seat.feat}", about)
        return None

    async def replay(self, path: Mapping[str, str]) -> Preview | None:
        if not (seats := await self._public_seats(path["race"])):
            return None
        first = min(seats, key=lambda seat: seat.outcome.place)
        return Preview(f"Watch {first.name}'s {first.feat}", "A race at solitaire, replayed move by move.")

    async def _public_seats(self, race: str) -> list[_Seat]:
        result = await self._results.of_race(race)
        if result is None or result.policy.scope:
            return []
        if any(await SharedDeals(self._database).are_secret([result.policy])):
            return []
        excluded = await self._results.excluded(exclusion_ids([result]))
        profiles = await PlayerStore(self._database).profiles(result.played)
        return [
            _Seat(profiles[player].player.name, outcome)
            for player, outcome in result.played.items()
            if not {player, outcome_id(race, outcome.seat)} & excluded
        ]
