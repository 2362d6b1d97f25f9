"""A round, from its opening to its close.

A round is opened by an organiser, by a club's schedule, or by a player for one friend. Each player then makes
one attempt, in a room of their own. `RoundService.close_if_over` closes the round, and three things call it:

- `race_recorded`, when an attempt ends;
- `club_changed`, because the round may have been waiting only for a member who has left or been banned;
- `run_job`, the round's scheduled job, at the deadline and then repeatedly until the round has closed.

Each of those is retried until it completes, on any node, so every step of closing is safe to repeat.
"""

import secrets
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from typing import Final

from msgspec.structs import replace

from samedeal import timers
from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore
from samedeal.features.clubs.erasing import RoundEraser
from samedeal.features.clubs.model import Club, round_settings
from samedeal.features.clubs.round_model import (
    Attempt,
    Ending,
    Round,
    as_they_stand,
    counted,
    exclusion_ids,
    placed,
    round_id,
)
from samedeal.features.clubs.seasons import SeasonService
from samedeal.features.clubs.store import ClubStore, RoundStore
from samedeal.features.clubs.tables import Score
from samedeal.features.games import GamesFeature
from samedeal.features.notifications import Notifier
from samedeal.features.rooms import AttemptRoom, RoomsFeature
from samedeal.protocol import rounds as api
from samedeal.protocol.clubs import PlayedBeforeMove
from samedeal.protocol.notices import LastCall, NewRound, RoundResult, TurnResult, TurnUnanswered, YourTurn
from samedeal.protocol.occasions import RoundAttempt, WholeRound
from samedeal.protocol.rooms import RoomCode
from samedeal.protocol.settings import Settings
from samedeal.race import archives
from samedeal.race.days import DAY_MS
from samedeal.race.results import Result
from samedeal.rules.games import GAMES
from samedeal.runtime.bus import AsyncEvent
from samedeal.transport.context import Service
from samedeal.transport.session import Session

_LONGEST_DAYS: Final = 62
_FRIEND_ROUND_MS: Final = 7 * DAY_MS
_REPLAY_SEATS: Final = 50
"""A replay keeps every board of every seat in memory, and hundreds of games would stall the collector."""
_SHORTEST_SCHEDULED_MS: Final = 3_600_000
"""After an outage, a scheduled round is opened only if this much of it is left."""


@dataclass(frozen=True)
class RoundOpened(AsyncEvent):
    """A club's members are being told of a new round. It is published at least once."""

    club: Club
    round: Round


@dataclass(frozen=True)
class RoundFinished(AsyncEvent):
    """A club's round has closed. `scores` is empty if nobody played. It is published at least once."""

    club: Club
    round: Round
    scores: list[Score]


class RoundService(Service):
    """Opens rounds, starts attempts at them, and closes them."""

    JOB = "round"
    SCHEDULE_JOB = "rhythm"

    _clubs: ClubStore
    _store: RoundStore
    _eraser: RoundEraser
    _seasons: SeasonService
    _players: PlayerStore
    _games: GamesFeature
    _rooms: RoomsFeature
    _notifier: Notifier

    # Opening

    async def open(self, session: Session, request: api.OpenRound) -> api.RoundId:
        me, now = await self._players.get(session.named()), await self._database.now()
        club = await self._clubs.of_organiser(request.club, me.id)
        id = round_id(club.id, me.id, request.id, request.closes)
        if await self._store.get(id) is not None:
            return api.RoundId(id)
        if not request.closes > now:
            raise Refused(api.PastDeadline())
        if request.closes > now + _LONGEST_DAYS * DAY_MS:
            raise Refused(api.DistantDeadline(_LONGEST_DAYS))
        most = self._limits.rounds_per_season
        if await self._store.count(club.id, club.season_at(now)) >= most:
            raise Refused(api.SeasonFull(most))
        settings = round_settings(club.game, request.settings)
        await self._create(Round(id, settings, now, int(request.closes), club.id))
        return api.RoundId(id)

    async def send(self, session: Session, request: api.SendRound) -> api.RoundId:
        me, now = await self._players.get(session.named()), await self._database.now()
        if request.friend == me.id:
            raise Refused(api.SendingToYourself())
        friend = None if request.friend is None else (await self._players.with_a_page(request.friend)).id
        settings = round_settings(Settings().game, request.settings)
        # An identical round that nobody has begun is reused, so that a double tap opens only one.
        for round in await self._store.open_of(me.id):
            is_same = (round.friend, round.settings) == (friend, settings) and now < round.opened + DAY_MS
            if is_same and not await self.begun(round) and await self._store.get(round.id):
                return api.RoundId(round.id)
        round = Round(secrets.token_hex(8), settings, now, now + _FRIEND_ROUND_MS, None, me.id, friend)
        await self._create(round)
        await self._store.list_for(me.id, round)
        return api.RoundId(round.id)

    async def open_scheduled(self, club_id: str) -> int | None:
        """The job that opens a club's scheduled round. Rounds that an outage skipped are not made up."""
        club, now = await self._clubs.get(club_id), await self._database.now()
        if club is None or club.rhythm is None:
            return None
        if club.rhythm_since > now + _LONGEST_DAYS * DAY_MS:  # It was set while the clock was far ahead.
            await self._clubs.update(club_id, lambda it, _: replace(it, rhythm_since=now))
        opens, closes = club.last_and_next(club.rhythm, now)
        if opens >= club.rhythm_since and closes - now >= _SHORTEST_SCHEDULED_MS:
            settings = club.scheduled_settings
            round = Round(round_id(club.id, opens), settings, opens, closes, club.id, scheduled=True)
            # The limit is raised for this round and for the previous one, which may still be closing.
            await self._create(round, over_limit=2)
        return closes

    async def open_first(self, club: Club) -> None:
        """Opens the round that a new club plays until its schedule begins. It is safe to repeat."""
        if club.rhythm is not None and (now := await self._database.now()) < club.rhythm_since:
            id, settings = round_id(club.id, "first"), club.scheduled_settings
            await self._create(
                Round(id, settings, now, club.rhythm_since, club.id, scheduled=True, first=True)
            )
            await self._jobs.schedule(self.SCHEDULE_JOB, club.id, club.rhythm_since)

    async def _create(self, round: Round, *, over_limit: int = 0) -> None:
        # The job is scheduled first, so that a stored round has one even if this node dies here.
        await self._jobs.schedule(self.JOB, round.id, await self._database.now() + timers.JOB_LEASE_MS)
        await self._store.create(round, self._limits.open_rounds + over_limit)
        await self._jobs.schedule(self.JOB, round.id, await self._database.now())

    # Playing

    async def attempt(self, session: Session, request: api.Attempt) -> RoomCode:
        me = (await self._players.get(session.named())).id
        round = await self.find(request.round, me)
        try:
            code = await self._rooms.attempts.play(
                session, round.shared_deal, lambda: self._room_for(round, me), most=None if round.club else 2
            )
        except Refused:
            await self.find(round.id, me)  # Gives the better reason if someone else has just taken the link.
            raise
        if round.club is None:
            await self._store.list_for(me, round)
        return RoomCode(code)

    async def _room_for(self, round: Round, player: str) -> AttemptRoom:
        """Checks that a player may begin, and seats the best finished attempts beside them as ghosts."""
        if round.locked or await self._database.now() >= round.closes:
            raise Refused(api.RoundClosed())
        begun, finished = await self.begun_and_finished(round)
        if player in begun and await self._rooms.attempts.room_of(round.shared_deal, player) is None:
            raise Refused(PlayedBeforeMove())
        rival = None if round.sender == player else round.sender
        if rival is not None and not finished:
            raise Refused(api.NotYourTurn())
        if round.sender == player:  # The round must not close while its sender is playing.
            await self._give_a_week(round, await self._database.now())
        best = (await self.standings(finished))[: self._limits.racers_per_room - 1]
        profiles = await self._players.profiles(attempt.player for attempt, _, _ in best)
        ghosts = [
            archives.ghost_of(log, attempt.seat, profiles[attempt.player].player.name)
            for attempt, _, _ in best
            if (log := await self._games.archive_store.own_entries(attempt.race))
        ]
        return AttemptRoom(round.settings, RoundAttempt(round.id, round.club, rival), ghosts)

    async def _give_a_week(self, round: Round, since: int) -> Round | None:
        closes = since + _FRIEND_ROUND_MS
        return await self._store.update(
            round.id, lambda it: it if it.locked else replace(it, closes=max(it.closes, closes))
        )

    async def find(self, id: str, player: str | None) -> Round:
        """A round, if the player may see it. Every request and route that names a round goes through this."""
        if (round := await self._store.get(id)) is not None:
            entrants = await self._entrants(round)
            if player in entrants or (round.club is None and len(entrants) < 2):
                return round
        raise Refused(api.NoSuchRound())

    async def begun(self, round: Round) -> set[str]:
        """The players who have begun an attempt, whether or not it has ended."""
        return set(await self._rooms.attempts.rooms(round.shared_deal))

    async def begun_and_finished(self, round: Round) -> tuple[set[str], Sequence[Attempt]]:
        """Both under the players' present ids."""
        begun, transfers = await self.begun(round), await self._clubs.transfers(round.club)
        return set(map(transfers.id_now, begun)), as_they_stand(await self.finished(round, begun), transfers)

    async def finished(self, round: Round, begun: Iterable[str]) -> Sequence[Attempt]:
        if round.ending is not None:
            return round.ending.attempts
        return [Attempt.of(result) for result in await self._results.first_attempts(round.shared_deal, begun)]

    async def standings(self, finished: Sequence[Attempt]) -> list[tuple[Attempt, int, int]]:
        """The attempts that count, each with its place and points."""
        return placed(counted(finished, await self._results.excluded(exclusion_ids(finished))))

    async def expected(self, round: Round) -> set[str]:
        """The players whom a round waits for."""
        return await self._not_banned(await self._entrants(round))

    async def _entrants(self, round: Round) -> set[str]:
        if round.club is None:
            return round.friends(await self.begun(round))
        club = await self._clubs.get(round.club)
        return set(club.members) if club else set()

    async def _not_banned(self, players: set[str]) -> set[str]:
        """Deleted players count as banned."""
        return players - await self._results.excluded(players)

    # Closing

    async def race_recorded(self, result: Result) -> None:
        round = await self._store.of_result(result)
        if round is not None and round.sender in result.played:
            round = await self._give_a_week(round, result.at)
        if round is None or await self.close_if_over(round, result.at):
            return
        if round.friend and round.sender and round.sender in result.played:
            await self._store.list_for(round.friend, round)
            notice = YourTurn(path=round.path, player=round.sender)
            await self._notifier.tell(round.notice_key("new"), [round.friend], notice)

    async def club_changed(self, club: str) -> None:
        for listed in await self._store.open_of(club):
            if round := await self._store.get(listed.id):
                await self.close_if_over(round, await self._database.now())
        await self._jobs.schedule(self.SCHEDULE_JOB, club, await self._database.now())

    async def run_job(self, id: str) -> int | None:
        """Runs when a round opens, at its last call and at its deadline. Returns when to run next."""
        round, now = await self._store.get(id), await self._database.now()
        if round is None:
            return None
        if round.opened > now + DAY_MS:  # It was opened while the clock was far ahead.
            if not await self._rooms.attempts.close(round.shared_deal):
                await self._eraser.erase(round)  # The schedule will need its id when that day comes.
                return None
            round = replace(round, locked=True)
        if now >= round.closes:
            is_closed = await self.close_if_over(round, now, await self._lost_attempts(round))
            return None if is_closed else now + timers.JOB_LEASE_MS
        if await self.close_if_over(round, now):
            return None
        if round.club and (club := await self._clubs.get(round.club)):
            if round.scheduled and now < (morning := min(club.time_to_tell(round.opened), round.last_call)):
                return morning
            await self._remind(club, round, is_last_call=now >= round.last_call)
        return round.last_call if now < round.last_call else round.closes

    async def close_if_over(self, round: Round, now: int, lost: Set[str] = frozenset()) -> bool:
        """Closes a round if its deadline has passed or everyone has played, and says whether it is closed.

        An attempt that is under way is played out first, unless its player is among `lost`, whose rooms have
        expired. A round that has been erased counts as closed.
        """
        if round.closed:
            return True
        if not (round.locked or now >= round.closes or await self._has_everyone_played(round)):
            return False

        # 1. Lock the round against new attempts, which makes the list of its players final.
        # `locked` records the decision. Closing the claims also stops an attempt that read the round earlier.
        if await self._store.update(round.id, lambda it: replace(it, locked=True)) is None:
            return True
        begun = set(await self._rooms.attempts.close(round.shared_deal))

        # 2. Wait for the attempts that are under way. The end of each one calls this method again.
        finished = await self.finished(round, begun)
        if round.ending is None and await self._still_playing(begun - lost, finished):
            return False

        # 3. Store the ending. The first one stands, so the round is scored once however many nodes get here.
        # Its time is never past the deadline, so a late close does not move the round into the next season.
        ending = Ending(round.id, min(now, round.closes - 1), round.settings.game, tuple(finished))
        ended = await self._store.update(round.id, lambda it: replace(it, ending=it.ending or ending))

        # 4. Publish the stored ending.
        if ended is not None and ended.ending is not None:
            await self._publish(ended, ended.ending)
        return True

    async def _publish(self, round: Round, ending: Ending) -> None:
        """Archives the replay, reveals the deal, notifies the players, and files the round in its season."""
        # The page shows the deal's number. The first attempt picks it, so an unplayed round has none yet.
        await self._games.dealer.seal(GAMES[ending.game], round.settings.difficulty, round.shared_deal)
        await self._keep_replay(round, ending)
        await self._games.shared_deals.reveal(round.shared_deal)
        club, key = await self._clubs.get(round.club) if round.club else None, round.notice_key("result")
        if club:
            await self._announce(club, round, ending)
        elif round.club is None and len(ending.attempts) == 2:
            for own, other in (ending.attempts, ending.attempts[::-1]):
                # The friend plays last, and has the result on their screen unless they left the game running.
                if own.player == round.sender or own.status not in ("won", "resigned"):
                    notice = TurnResult(path=round.path, player=other.player)
                    await self._notifier.tell(key, [own.player], notice)
        elif round.club is None and ending.attempts:
            await self._notifier.tell(key, await self.expected(round), TurnUnanswered(path=round.path))
        if club or round.club is None:  # A deleted club's round stays listed as open, for `club_deleted`.
            await self._store.close(round.id, club.season_at(ending.at) if club else None)

    async def _keep_replay(self, round: Round, ending: Ending) -> None:
        best = [attempt for attempt, _, _ in placed(ending.attempts)[:_REPLAY_SEATS]]
        profiles = await self._players.profiles(attempt.player for attempt in best)
        kept = [it for it in best if not profiles[it.player].deleted]  # A deleted player's attempt is erased.
        if kept and (log := await self._games.archive_store.own_entries(kept[0].race)):
            entrants = (replace(profiles[it.player].player.entrant, source=(it.race, it.seat)) for it in kept)
            occasion = WholeRound(round.id, round.club)
            replay = archives.whole_round(archives.start_of(log), occasion, round.opened, entrants)
            await self._games.archive_store.keep(round.id, replay)

    async def _announce(self, club: Club, round: Round, ending: Ending) -> None:
        # A scheduled round that runs out in the night wakes nobody. The morning's home page has its result.
        is_night = round.scheduled and club.time_to_tell(ending.at + 1) > ending.at + 1
        if ending.attempts and not is_night:
            notice = RoundResult(path=round.path, club=club.name)
            await self._notifier.tell(round.notice_key("result"), await self.expected(round), notice)
        scores = await self._seasons.scores(club, round, ending.attempts, ending.at)
        await self._node.bus.publish(RoundFinished(club, round, scores))
        month_ends = club.next_season_starts(ending.at)
        await self._jobs.schedule(SeasonService.JOB, club.id, month_ends, unless_scheduled=True)

    async def _has_everyone_played(self, round: Round) -> bool:
        """Never for a club's first round or a round with one entrant, since others may be about to join."""
        entrants, (begun, finished) = await self._entrants(round), await self.begun_and_finished(round)
        if round.first or len(entrants) < 2 or await self._not_banned(entrants - begun):
            return False
        return not await self._still_playing(begun, finished)

    async def _still_playing(self, begun: set[str], finished: Iterable[Attempt]) -> set[str]:
        # A deleted player's result is erased, so their attempt would otherwise look unfinished for ever.
        return await self._not_banned(begun - {attempt.player for attempt in finished})

    async def _lost_attempts(self, round: Round) -> set[str]:
        """Starts each attempt that a crash left unstarted, and returns the players whose room has expired."""
        if round.ending is not None:
            return set()
        rooms, lost = await self._rooms.attempts.close(round.shared_deal), set()
        for player in await self._still_playing(set(rooms), await self.finished(round, rooms)):
            try:
                await self._rooms.service.begin(rooms[player], player)
            except Refused as refused:
                if refused.code != "no_room":
                    raise
                lost.add(player)
        return lost

    async def _remind(self, club: Club, round: Round, *, is_last_call: bool) -> None:
        kind, about = (LastCall, "last") if is_last_call else (NewRound, "new")
        notice = kind(path=round.path, club=club.name, closes=round.closes)
        to_play = await self.expected(round) - set(map(club.id_now, await self.begun(round)))
        await self._notifier.tell(round.notice_key(about), to_play, notice)
        if not is_last_call:
            await self._node.bus.publish(RoundOpened(club, round))
