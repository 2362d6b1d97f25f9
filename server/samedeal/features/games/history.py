"""Describes past races from their results: the rows of a player's history, and link previews."""

from collections.abc import Awaitable, Callable, Container, Mapping
from typing import NamedTuple

from samedeal.features.accounts import PlayerStore, Profile
from samedeal.features.games.archive import has_played_round
from samedeal.features.games.deals import SharedDeals
from samedeal.protocol.results import PastRace, PastRival, PlayedRound
from samedeal.race.occasions import without_link
from samedeal.race.race import Race
from samedeal.race.results import Outcome, Result, exclusion_ids
from samedeal.race.scoring import is_excluded, outcome_id
from samedeal.transport.context import Service
from samedeal.transport.pages import Preview


class _Seat(NamedTuple):
    name: str
    outcome: Outcome

    @property
    def score(self) -> str:
        minutes, seconds = divmod(self.outcome.ms // 1000, 60)
        if self.outcome.won:
            return f"{minutes}:{seconds:02}"
        progress = self.outcome.best_progress
        return f"{self.outcome.best} of 52 cards" if progress is None else f"{progress}%"


class RaceHistory(Service):
    """Adds current names to results, and leaves out what is excluded or still secret."""

    _shared_deals: SharedDeals
    _players: PlayerStore

    def __post_init__(self) -> None:
        self.rounds_of: Callable[[list[Result]], Awaitable[list[PlayedRound | None]]]
        """Places each result in its round, if it has one. The clubs feature sets it."""

    async def past_races(
        self, player: str, results: list[Result], viewer: str | None = None
    ) -> list[PastRace]:
        """Each result as a row of this player's history."""
        profiles = await self._players.profiles(o.player for result in results for o in result.outcomes)
        excluded = await self._results.excluded(exclusion_ids(results))
        secrecy = await self._shared_deals.are_secret([result.policy for result in results])
        secrecy = [
            is_secret and not await has_played_round(self._results, result.occasion, viewer)
            for result, is_secret in zip(results, secrecy, strict=True)
        ]
        return [
            _past_race(result, result.played[player], profiles, excluded, round, secret=secret)
            for result, round, secret in zip(results, await self.rounds_of(results), secrecy, strict=True)
        ]

    async def is_in_play(self, race: Race) -> bool:
        """Whether someone can still play the race's deal without knowing it."""
        return any(await self._shared_deals.are_secret([race.policy]))

    async def void_seats(self, race: Race) -> tuple[int, ...]:
        """The seats of a finished race whose result an owner has voided, or whose player is banned."""
        seats = dict(enumerate(race.racers))
        profiles = await self._players.profiles(r.entrant.id for r in race.racers if not r.scripted)
        banned = {id for id, profile in profiles.items() if profile.banned and not profile.deleted}
        voided = await self._results.excluded(outcome_id(race.id, seat) for seat in seats)
        return tuple(
            seat
            for seat, racer in seats.items()
            if racer.entrant.id in banned or outcome_id(race.id, seat) in voided
        )

    async def ghost_preview(self, path: Mapping[str, str]) -> Preview | None:
        for seat in await self._public_seats(path["race"]):
            if str(seat.outcome.seat) == path["seat"]:
                about = "You get the same cards, and race against a recording of their game."
                return Preview(f"Beat {seat.name}'s {seat.score}", about)
        return None

    async def replay_preview(self, path: Mapping[str, str]) -> Preview | None:
        if not (seats := await self._public_seats(path["race"])):
            return None
        first = min(seats, key=lambda seat: seat.outcome.place)
        return Preview(f"Watch {first.name}'s {first.score}", "A race at solitaire, replayed move by move.")

    async def _public_seats(self, race: str) -> list[_Seat]:
        result = await self._results.of_race(race)
        if result is None or result.policy.scope:
            return []
        if any(await self._shared_deals.are_secret([result.policy])):
            return []
        excluded = await self._results.excluded(exclusion_ids([result]))
        profiles = await self._players.profiles(result.played)
        return [
            _Seat(profiles[player].player.name, outcome)
            for player, outcome in result.played.items()
            if not is_excluded(race, outcome.seat, player, excluded)
        ]


def _past_race(
    result: Result,
    own: Outcome,
    profiles: Mapping[str, Profile],
    excluded: Container[str],
    round: PlayedRound | None,
    *,
    secret: bool,
) -> PastRace:
    void = outcome_id(result.race, own.seat) in excluded
    past = PastRace(
        game=result.settings.game,
        occasion=without_link(result.occasion) if secret else result.occasion,
        origin=result.origin,
        settings=result.settings,
        at=result.at,
        status=own.status,
        removed=own.removed,
        place=own.place,
        best=own.best,
        best_progress=own.best_progress,
        ms=own.ms,
        ranked=result.ranked and own.by_person and not own.excused and not void,
        void=void,
        mistimed=result.mistimed,
        rivals=[_rival(outcome, profiles) for outcome in result.outcomes if outcome is not own],
        round=round,
    )
    if not secret:
        past.race, past.seat, past.deal, past.moves = result.race, own.seat, result.deal, own.moves
        past.finish_moves = own.finish_moves
    return past


def _rival(outcome: Outcome, profiles: Mapping[str, Profile]) -> PastRival:
    if outcome.player is None:
        return PastRival(None, outcome.name or "", outcome.kind, outcome.place)
    profile = profiles[outcome.player]
    return PastRival(profile.linked, profile.player.name, outcome.kind, outcome.place)
