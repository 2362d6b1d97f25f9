"""Sees a round through, from its announcement to its close.

A round is a due job from before it is stored until after it has closed. Every step is safe to take twice, and
only one ending can be stored, so any node may do any of it and a kill loses nothing.
"""

from collections.abc import Set
from typing import Final

from samedeal import timers
from samedeal.errors import Refused
from samedeal.features.accounts import ScopeStore
from samedeal.features.clubs.rounds_attempts import as_one_race
from samedeal.features.clubs.rounds_field import field_of
from samedeal.features.clubs.rounds_model import Ending, Round, placed
from samedeal.features.clubs.rounds_store import Held, RoundStore
from samedeal.features.clubs.store import ClubStore
from samedeal.features.games import ArchiveStore, Dealer, SharedDeals
from samedeal.features.notifications import Notifier
from samedeal.features.rooms import RoomService
from samedeal.protocol.notices import LastCall, NewRound, RoundResult, TurnResult, YourTurn
from samedeal.protocol.occasions import RoundAttempt
from samedeal.race.occasions import club_scope
from samedeal.race.results import Result
from samedeal.rules.games import GAMES
from samedeal.runtime.results import ResultStore
from samedeal.transport.context import Context


class RoundService:
    JOB: Final = "round"

    def __init__(
        self,
        context: Context,
        clubs: ClubStore,
        room_service: RoomService,
        dealer: Dealer,
        notifier: Notifier,
    ) -> None:
        self._context = context
        self._database = context.database
        self._jobs = context.node.jobs
        self._clubs = clubs
        self._room_service = room_service
        self._dealer = dealer
        self._notifier = notifier
        self._rounds = RoundStore(context.database)
        self._archive = ArchiveStore(context.database)

    async def open(self, round: Round, *, spare: int = 0) -> None:
        """`spare` goes on top of the limit on open rounds."""
        await self._jobs.schedule(self.JOB, round.id, await self._database.now() + timers.JOB_LEASE_MS)
        await self._rounds.open(round, self._context.limits.open_rounds + spare)
        await self._jobs.schedule(self.JOB, round.id, await self._database.now())

    async def run_job(self, id: str) -> int | None:
        held, now = await self._rounds.get(id), await self._database.now()
        if held is None or held.closed:
            return None
        round = held.round
        lost = await self._lost_attempts(held) if now >= round.closes else set()
        if await self._close_if_over(held, now, lost):
            return None
        if now >= round.closes:
            return now + timers.JOB_LEASE_MS
        await self._call(held, last=now >= round.last_call)
        return round.last_call if now < round.last_call else round.closes

    async def recorded(self, result: Result) -> None:
        """The result's own job sees that this is done at least once."""
        if not isinstance(result.occasion, RoundAttempt):
            return
        held = await self._rounds.get(result.occasion.round)
        if held is None or held.closed or await self._close_if_over(held, result.at):
            return
        round = held.round
        if round.friend and round.sender in result.played and round.sender:
            await self._rounds.note_turn(round, round.friend)
            turn = YourTurn(path=round.path, player=round.sender)
            await self._notifier.tell(round.notice_key("new"), [round.friend], turn)

    async def club_changed(self, club: str) -> None:
        """A round may have been waiting only for a member who has gone."""
        if await self._clubs.is_kept(club):
            for held in await self._rounds.open_of(club):
                await self._close_if_over(held, await self._database.now())

    async def _call(self, held: Held, *, last: bool) -> None:
        round = held.round
        if round.club and (club := await self._clubs.get(round.club)):
            notice = (LastCall if last else NewRound)(path=round.path, club=club.name, closes=round.closes)
            to_play = await field_of(self._database, held) - held.rooms.keys()
            await self._notifier.tell(round.notice_key("last" if last else "new"), to_play, notice)

    async def _lost_attempts(self, held: Held) -> set[str]:
        """Starts any attempt that a kill left unstarted. Gives those whose room has idled out meanwhile."""
        lost = set()
        for player in held.rooms.keys() - {run.player for run in await self._rounds.runs(held)}:
            try:
                await self._room_service.begin(held.rooms[player], player)
            except Refused as refused:
                if refused.code != "no_room":
                    raise
                lost.add(player)
        return lost

    async def _close_if_over(self, held: Held, now: int, lost: Set[str] = frozenset()) -> bool:
        ending = held.ending or await self._end_if_over(held, now, lost)
        if ending is not None:
            await self._close(held, ending)
        return ending is not None

    async def _end_if_over(self, held: Held, now: int, lost: Set[str]) -> Ending | None:
        round = held.round
        if now < round.closes and await self._awaits_someone(held):
            return None
        runs = await self._rounds.runs(held)
        unfinished = held.rooms.keys() - lost - {run.player for run in runs}
        # A deleted player's attempt is forgotten, and would look unfinished for ever.
        if unfinished - await ResultStore(self._database).excluded(unfinished):
            return None
        # However late a node gets to it, a round that ran to its deadline belongs to that day's season.
        ending = Ending(round.id, min(now, round.closes - 1), round.settings.game, tuple(runs))
        return await self._rounds.end(held, ending)

    async def _awaits_someone(self, held: Held) -> bool:
        """A club's founder may well play before any friend has joined, and that must not use the round up."""
        club = held.round.club
        places = await ScopeStore(self._database).members(club_scope(club)) if club else held.pair
        return len(places) < 2 or bool(await field_of(self._database, held) - held.rooms.keys())

    async def _close(self, held: Held, ending: Ending) -> None:
        round = held.round
        await self._dealer.seal(GAMES[ending.game], round.settings.difficulty, round.shared_deal)
        # A deleted player's attempt has been erased.
        archived = [await self._archive.entries(each.run.race) for each in placed(ending.runs)]
        if attempts := list(filter(None, archived)):
            await self._archive.keep(round.id, as_one_race(round, attempts))
        await SharedDeals(self._database).reveal(round.shared_deal)
        club = await self._clubs.get(round.club) if round.club else None
        key, field = round.notice_key("result"), await field_of(self._database, held)
        if club and ending.runs:
            await self._notifier.tell(key, field, RoundResult(path=round.path, club=club.name))
        elif round.club is None and len(ending.runs) == 2:
            for run, other in (ending.runs, ending.runs[::-1]):
                await self._notifier.tell(key, [run.player], TurnResult(path=round.path, player=other.player))
        await self._rounds.close(round, club.season_at(ending.at) if club else "")
