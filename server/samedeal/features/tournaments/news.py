"""Live news of a tournament, for the sessions on this node that follow it."""

import asyncio
import itertools
from contextlib import suppress
from typing import Final

from samedeal.errors import Refused
from samedeal.features.tournaments.bracket import version
from samedeal.features.tournaments.model import Tournament
from samedeal.features.tournaments.service import HeatRooms
from samedeal.features.tournaments.store import TournamentStore
from samedeal.protocol.rooms import Standing
from samedeal.protocol.tournaments import LiveHeat, TournamentNews
from samedeal.race.race import Race
from samedeal.race.standings import standings
from samedeal.runtime.live import LiveRoom
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport.context import Service
from samedeal.transport.followers import Followers
from samedeal.transport.session import Session
from samedeal.transport.sockets import frame

_TICK_S: Final = 1.0
_MOST_FOLLOWED: Final = 10
_ATTENDED_TICKS: Final = 20
"""How often the store is told that the organiser is still following."""


class NewsService(Service):
    """Checks each followed tournament once a second, and sends its followers the news if that has changed."""

    _store: TournamentStore
    _heats: HeatRooms

    def __post_init__(self) -> None:
        self._followers = Followers[str](lambda id: self._node.background.start(self._run(id)))

    async def follow(self, session: Session, tournament: Tournament, *, keep: bool) -> None:
        if session.player == tournament.organiser and not tournament.stages:
            await self._store.mark_attended(tournament.id)
        self._followers.add(session, tournament.id, tournament.scope, most=_MOST_FOLLOWED if keep else 1)

    async def _run(self, id: str) -> None:
        while True:
            with suppress(Refused, *UNAVAILABLE):
                await self._report_stage(await self._store.get(id))
                continue
            await asyncio.sleep(_TICK_S)

    async def _report_stage(self, tournament: Tournament) -> None:
        """Keeps the rooms of the stage under way loaded, and returns when a stage starts or ends."""
        stage = _stage_number(tournament)
        heats = tournament.under_way.heats if tournament.under_way else ()
        async with self._heats.hold(heats) as rooms:
            for tick in itertools.count():
                players = (follower.session.player for follower in self._followers.of(tournament.id))
                if not tournament.stages and tick % _ATTENDED_TICKS == 0 and tournament.organiser in players:
                    await self._store.mark_attended(tournament.id)
                news = frame(await self._news(tournament, [rooms.get(heat) for heat in heats]))
                for follower in self._followers.of(tournament.id):
                    if follower.up_to_date_with != news:
                        follower.up_to_date_with = news
                        follower.session.socket.write(news)
                await asyncio.sleep(_TICK_S)
                tournament = await self._store.get(tournament.id)
                if stage != _stage_number(tournament) or any(live.is_abandoned for live in rooms.values()):
                    return

    async def _news(self, tournament: Tournament, rooms: list[LiveRoom | None]) -> TournamentNews:
        now, races = self._node.clock.now(), [live.room.race if live else None for live in rooms]
        heats = [standings(race, now) if race else [] for race in races]
        return TournamentNews(
            tournament=tournament.id,
            progress=[[standing.progress for standing in heat] for heat in heats],
            heats=[
                _live_heat(race, heat, now) if race else None for race, heat in zip(races, heats, strict=True)
            ],
            version=version(tournament, await self._node.projections.state()),
            phase=tournament.phase,
            stage=_stage_number(tournament),
            unattended=await self._store.is_unattended(tournament),
        )


def _live_heat(race: Race, seats: list[Standing], now: int) -> LiveHeat:
    ms = [racer.steps[-1].ms if racer.won else racer.retired_ms for racer in race.racers]
    return LiveHeat(race.starts, race.is_stalled(now), [seat.status for seat in seats], ms)


def _stage_number(tournament: Tournament) -> int | None:
    return len(tournament.stages) if tournament.under_way else None
