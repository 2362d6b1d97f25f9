"""Tells this node's connections how the tournaments that they follow are going."""

import asyncio
import itertools
from contextlib import suppress
from typing import Final

from samedeal.errors import Refused
from samedeal.features.accounts import ScopeStore
from samedeal.features.tournaments.bracket import version
from samedeal.features.tournaments.heats import Heats
from samedeal.features.tournaments.model import Tournament
from samedeal.features.tournaments.store import TournamentStore
from samedeal.protocol.tournaments import TournamentNews
from samedeal.race.standings import standings
from samedeal.runtime.live import LiveRoom
from samedeal.runtime.node import Node
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport.session import Session
from samedeal.transport.sockets import frame

_BEAT_S: Final = 1.0
_BEATS_A_NOTE: Final = 20
"""How often it is noted that the organiser is there."""


class Follower:
    def __init__(self, session: Session, crowd: "set[Follower]") -> None:
        self.session = session
        self.told = b""
        self._crowd = crowd
        crowd.add(self)
        session.subscriptions[Follower] = self

    def renew(self) -> None:
        """Everyone is told the same."""

    def end(self) -> None:
        self._crowd.discard(self)
        del self.session.subscriptions[Follower]


class Following:
    def __init__(self, node: Node, store: TournamentStore, heats: Heats) -> None:
        self._node = node
        self._store = store
        self._heats = heats
        self._crowds: dict[str, set[Follower]] = {}

    def add(self, session: Session, id: str) -> None:
        if earlier := session.subscriptions.get(Follower):
            earlier.end()
        if id not in self._crowds:
            self._crowds[id] = set()
            self._node.background.start(self._serve(id))
        Follower(session, self._crowds[id])

    async def _serve(self, id: str) -> None:
        try:
            while self._crowds[id]:
                with suppress(Refused, *UNAVAILABLE):
                    await self._follow_stage(await self._store.get(id))
                    continue
                await asyncio.sleep(_BEAT_S)
        finally:
            del self._crowds[id]

    async def _follow_stage(self, tournament: Tournament) -> None:
        """Holds the rooms of the stage under way, if one is, for as long as that stays so."""
        crowd, stage = self._crowds[tournament.id], _stage_number(tournament)
        heats = tournament.under_way.heats if tournament.under_way else ()
        async with self._heats.hold(heats) as held:
            for beat in itertools.count():
                await self._show_out(tournament.scope, crowd)
                attended = any(follower.session.player == tournament.organiser for follower in crowd)
                if attended and not tournament.stages and beat % _BEATS_A_NOTE == 0:
                    await self._store.note_organiser(tournament.id)
                news = frame(await self._news(tournament, [_progress(held.get(heat)) for heat in heats]))
                for follower in list(crowd):
                    if follower.told != news:
                        follower.told = news
                        follower.session.socket.write(news)
                await asyncio.sleep(_BEAT_S)
                tournament = await self._store.get(tournament.id)
                if (
                    not crowd
                    or stage != _stage_number(tournament)
                    or any(r.is_abandoned for r in held.values())
                ):
                    return

    async def _show_out(self, scope: str | None, crowd: set[Follower]) -> None:
        """Whoever has left the club since they asked to follow hears no more."""
        if scope is not None:
            members = await ScopeStore(self._node.database).members(scope)
            for follower in [each for each in crowd if each.session.player not in members]:
                follower.end()

    async def _news(self, tournament: Tournament, progress: list[list[int]]) -> TournamentNews:
        return TournamentNews(
            tournament=tournament.id,
            version=version(tournament, await self._node.projections.state()),
            phase=tournament.phase,
            stage=_stage_number(tournament),
            progress=progress,
            unattended=await self._store.is_unattended(tournament),
        )


def _stage_number(tournament: Tournament) -> int | None:
    return len(tournament.stages) if tournament.under_way else None


def _progress(live: LiveRoom | None) -> list[int]:
    if live is None or live.room.race is None:
        return []
    return [standing.progress for standing in standings(live.room.race, live.now())]
