"""Moves tournaments on. Any node may, and several at once: only one compare-and-set wins.

A stage's rooms are opened before it is stored and started after, so a kill at any point leaves either idle
rooms that nobody knows of, or a stage that the tournament's due job will start.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

from samedeal import timers
from samedeal.errors import Refused
from samedeal.features.notifications import Notifier
from samedeal.features.rankings import LeaderboardStore
from samedeal.features.tournaments import places, steps
from samedeal.features.tournaments.heats import Heats, waits_only_for_absent
from samedeal.features.tournaments.model import Heat, Run, Stage, Tournament
from samedeal.features.tournaments.store import TournamentStore
from samedeal.protocol.notices import HeatReady, TournamentResult
from samedeal.protocol.occasions import TournamentHeat
from samedeal.protocol.tournaments import NoSuchTournament, TooFewEntrants
from samedeal.runtime.live import LiveRoom
from samedeal.runtime.node import Node
from samedeal.runtime.results import ResultStore


class TournamentService:
    JOB: Final = "tournament"

    def __init__(self, node: Node, store: TournamentStore, heats: Heats, notifier: Notifier) -> None:
        self._node = node
        self._store = store
        self._heats = heats
        self._notifier = notifier
        self._boards = LeaderboardStore(node.database)
        self._results = ResultStore(node.database)

    async def start_stage(
        self, id: str, wanted: Callable[[Tournament], Awaitable[bool]], asked: int | None = None
    ) -> None:
        """`wanted` is asked about the very tournament that the stage is added to."""

        async def add_stage(tournament: Tournament) -> Tournament:
            return await self._with_next_stage(tournament, asked) if await wanted(tournament) else tournament

        await self._store.change(id, add_stage)
        await self.poll(id)

    async def poll(self, id: str, only: str | None = None) -> None:
        """Starts the heats that have not started and notes those that are over, or `only` one room's."""
        tournament = await self._store.get(id)
        if (stage := tournament.under_way) is None:
            return
        heats = [heat for heat in stage.heats if heat.runs is None and only in (None, heat.code)]
        async with self._heats.hold(heats) as held:
            if not all(live.room.races for live in held.values()):
                await self._heats.start(tournament, held)
                # Again, for a node that stalled for so long that the job found nothing to do.
                await self._expect(id)
                notice = HeatReady(path=tournament.page, tournament=tournament.name)
                key = f"tournament:{id}:{len(tournament.stages)}"
                await self._notifier.tell_within(tournament.scope, key, stage.players, notice)
            for heat in heats:
                if runs := await self._heats.runs(tournament, heat, held.get(heat)):
                    await self._store.change(id, partial(self._with_heat_over, heat, runs))

    def revised(self, live: LiveRoom) -> None:
        """Spares a heat that is over the wait for the next round."""
        room = live.room
        if not isinstance(room.occasion, TournamentHeat) or room.race is None:
            return
        someone_came = any(member.online for member in room.members.values())
        if room.unarchived is None or (someone_came and waits_only_for_absent(room)):
            self._node.background.start(self.poll(room.occasion.tournament, only=room.code))

    async def run_job(self, id: str) -> int | None:
        async def is_due(tournament: Tournament) -> bool:
            due = tournament.starts is not None and tournament.starts <= self._node.clock.now()
            return due and self._node.heartbeat.settled

        try:
            await self.start_stage(id, is_due)
        except Refused as refused:
            if isinstance(refused.reason, NoSuchTournament):
                return None
            if not isinstance(refused.reason, TooFewEntrants):
                raise
            await self._store.change(id, steps.unschedule)
        tournament = await self._store.get(id)
        if tournament.finished:
            await self._announce(tournament)
        return self._node.clock.now() + timers.STAGE_CHECK_MS if tournament.under_way else tournament.starts

    async def _with_next_stage(self, tournament: Tournament, asked: int | None) -> Tournament:
        excluded = await self._results.excluded(places.exclusions(tournament))
        ratings = await self._boards.ratings(tournament.settings.game, tournament.entrants)
        if not (field := steps.next_field(tournament, excluded, ratings)):
            return steps.finish(tournament)
        heats = await self._heats.open(tournament, field)
        await self._expect(tournament.id)
        return steps.start(tournament, field, Stage(heats, asked))

    async def _expect(self, id: str) -> None:
        await self._node.jobs.schedule(self.JOB, id, self._node.clock.now() + timers.STAGE_CHECK_MS)

    async def _with_heat_over(self, heat: Heat, runs: list[Run], tournament: Tournament) -> Tournament:
        after = steps.end_heat(tournament, heat.race, runs, self._node.clock.now())
        if tournament.under_way and not after.under_way:
            await self._heats.reveal(tournament)
        return after

    async def _announce(self, tournament: Tournament) -> None:
        if winner := places.winner(tournament, await self._results.excluded(places.exclusions(tournament))):
            notice = TournamentResult(path=tournament.page, tournament=tournament.name, player=winner)
            key = f"tournament:{tournament.id}:result"
            await self._notifier.tell_within(tournament.scope, key, tournament.entrants, notice)
