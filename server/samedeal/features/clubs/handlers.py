"""The pages of clubs and rounds. What a club's page reads does not grow with the club's history."""

from collections import defaultdict
from typing import Final

from msgspec.structs import asdict, replace

from samedeal.features.accounts import PlayerStore
from samedeal.features.clubs.model import Club, Transfers
from samedeal.features.clubs.round_model import Attempt, Round, as_they_stand
from samedeal.features.clubs.rounds import RoundService
from samedeal.features.clubs.seasons import RoomTables, SeasonService
from samedeal.features.clubs.service import ClubService
from samedeal.features.clubs.store import ClubStore, RoundStore
from samedeal.features.clubs.tables import Score
from samedeal.features.games import GamesFeature
from samedeal.protocol.clubs import ClubLine, ClubList, Invitation, ListClubs, ReadInvitation
from samedeal.protocol.league import ClubMember, ClubPage, LiveRow, ReadClub
from samedeal.protocol.notices import ClockRunning, LastCall, NewRound, Notice, TurnResult, YourTurn
from samedeal.protocol.occasions import RoundAttempt
from samedeal.protocol.results import PastRival, PlayedRound
from samedeal.protocol.rounds import ListTurns, Person, ReadRound, RoundPage, RoundStanding, TurnList
from samedeal.race.results import Result
from samedeal.race.scoring import ranked
from samedeal.transport.context import Service
from samedeal.transport.viewer import Viewer

_LATEST_ROUNDS: Final = 5
_LATEST_SEASONS: Final = 12
_LATEST_FORMER: Final = 20
_FRIEND_ROUNDS: Final = 10


class PageHandlers(Service):
    """Answers the routes that show clubs and rounds. It changes nothing."""

    _clubs: ClubStore
    _round_store: RoundStore
    _club_service: ClubService
    _rounds: RoundService
    _seasons: SeasonService
    _room_tables: RoomTables
    _players: PlayerStore
    _games: GamesFeature

    async def clubs(self, viewer: Viewer, route: ListClubs) -> ClubList:
        clubs = await self._clubs.of_player(await viewer.player() or "")
        return ClubList([ClubLine(club.id, club.name, club.game, len(club.members)) for club in clubs])

    async def invitation(self, viewer: Viewer, route: ReadInvitation) -> Invitation:
        club = await self._clubs.invited_by(route.invite)
        is_member = await viewer.player() in club.members
        return Invitation(club.name, club.game, len(club.members), club.id if is_member else None)

    async def club(self, viewer: Viewer, route: ReadClub) -> ClubPage:
        me, now = await viewer.player() or "", await self._database.now()
        club = await self._clubs.of_member(route.club, me)
        former = club.transferable_former[-_LATEST_FORMER:] if club.members[me].organiser else []
        profiles = await self._players.profiles([*club.members, *club.transfers.holders, *former])
        names = {id: profiles[id].player.name for id in club.members if profiles[id].welcome}
        scores = {
            id: score for id, score in (await self._room_tables.as_they_stand(club)).items() if id in names
        }
        earlier = defaultdict[str, list[Person]](list)
        for old, new in club.transfers.holders.items():
            if profiles[old].welcome:
                earlier[new].append(Person(old, profiles[old].player.name))
        season = await self._seasons.page(club, club.season_at(now), now, _LATEST_ROUNDS)
        last = await self._round_store.get(season.latest[0].id) if season.latest else None
        return ClubPage(
            **asdict(season),
            id=club.id,
            name=club.name,
            timezone=club.timezone,
            game=club.game,
            difficulty=club.scheduled_settings.difficulty,
            now=now,
            invite=club.invite,
            calendar_key=me + club.members[me].calendar_key,
            members=[
                ClubMember(id, name, club.members[id].organiser, earlier[id]) for id, name in names.items()
            ],
            former=[Person(id, profiles[id].player.name) for id in reversed(former) if profiles[id].welcome],
            open=[await self.round_page(round, me) for round in await self._round_store.open_of(club.id)],
            last=None if last is None else await self.round_page(last, me),
            last_season=await self._seasons.new_champions(club, now),
            rhythm=club.rhythm,
            next_round=club.next_round(now),
            night=club.night,
            next_night=club.next_night(now),
            in_room=[Person(id, names[id]) for id in await self._club_service.in_room(club) if id in names],
            live=[
                LiveRow(id, names[id], rank, *scores[id])
                for rank, id in ranked({id: score.points for id, score in scores.items()})
            ],
            seasons=(await self._round_store.seasons(club.id))[:_LATEST_SEASONS],
        )

    async def round(self, viewer: Viewer, route: ReadRound) -> RoundPage:
        me = await viewer.player()
        return await self.round_page(await self._rounds.find(route.round, me), me)

    async def rounds_with_friends(self, viewer: Viewer, route: ListTurns) -> TurnList:
        me = await viewer.player() or ""
        rounds = await self._round_store.with_friends(me, _FRIEND_ROUNDS)
        return TurnList([await self.round_page(round, me) for round in rounds])

    async def round_notices(self, player: str) -> list[Notice]:
        """A notice for each round that is waiting for a player."""
        now = await self._database.now()

        async def is_waiting(round: Round) -> bool:
            if round.ending is not None:
                return False
            return round.may_play(player, *await self._rounds.begun_and_finished(round), now)

        notices: list[Notice] = []
        for club in await self._clubs.of_player(player):
            for round in await self._round_store.open_of(club.id):
                if await is_waiting(round):
                    kind = LastCall if now >= round.last_call else NewRound
                    notices.append(kind(path=round.path, club=club.name, closes=round.closes))
        for round in await self._round_store.with_friends(player):
            if not await is_waiting(round):
                continue
            if player in await self._rounds.begun(round):
                notices.append(ClockRunning(path=round.path, game=round.settings.game, occasion="round"))
            elif round.sender and round.sender != player:
                notices.append(YourTurn(path=round.path, player=round.sender))
        return notices

    async def with_outcome(self, player: str, notice: Notice) -> Notice:
        """Adds who won to the news of a round between friends. A void can change that after it is sent."""
        if not isinstance(notice, TurnResult):
            return notice
        round = await self._round_store.get(notice.path.rpartition("/")[2])
        placed = await self._places(round, await self._clubs.transfers(round.club)) if round else []
        places = {attempt.player: place for attempt, place in placed}
        if places.keys() != {player, notice.player}:
            return notice
        own, theirs = places[player], places[notice.player]
        return replace(notice, outcome="tied" if own == theirs else "won" if own < theirs else "lost")

    async def past_rounds(self, results: list[Result]) -> list[PlayedRound | None]:
        """For the rows of a player's history, each of which must agree with its round's own page."""
        ids = [it.occasion.round if isinstance(it.occasion, RoundAttempt) else "" for it in results]
        rounds = await self._round_store.get_many(set(filter(None, ids)))
        clubs = await self._clubs.get_many({round.club for round in rounds.values() if round.club})
        return [
            await self._past_round(result, round, clubs.get(round.club or "")) if round else None
            for result, round in zip(results, map(rounds.get, ids), strict=True)
        ]

    async def _past_round(self, result: Result, round: Round, club: Club | None) -> PlayedRound:
        places = await self._places(round, club.transfers if club else Transfers())
        own = next((place for attempt, place in places if attempt.race == result.race), None)
        others = [(attempt.player, place) for attempt, place in places if attempt.race != result.race]
        friend = None
        if round.club is None and others:
            id, place = others[0]
            profile = await self._players.profile(id)
            friend = PastRival(profile.linked, profile.player.name, "person", place)
        return PlayedRound(None if club is None else club.name, own if others else None, friend)

    async def _places(self, round: Round, transfers: Transfers) -> list[tuple[Attempt, int]]:
        """Runs for each row of a history, so it avoids `begun_and_finished`, which waits for the replicas."""
        begun = () if round.ending else await self._rounds.begun(round)
        finished = as_they_stand(await self._rounds.finished(round, begun), transfers)
        return [(attempt, place) for attempt, place, _ in await self._rounds.standings(finished)]

    async def round_page(self, round: Round, me: str | None) -> RoundPage:
        now, expected = await self._database.now(), await self._rounds.expected(round)
        begun, finished = await self._rounds.begun_and_finished(round)
        club = await self._clubs.get(round.club) if round.club else None
        # Replays, move counts and usual times all tell something of the deal, so one must play first.
        # An attempt that an organiser has transferred to the viewer does not count for that.
        own = await self._rounds.finished(round, begun & {me or ""})
        is_open_to_viewer = round.closed or any(attempt.player == me for attempt in own)
        if club and is_open_to_viewer:
            scores = await self._seasons.scores(club, round, finished, now)
        else:
            scores = [Score(*each) for each in await self._rounds.standings(finished)]
        scorers = (score.attempt.player for score in scores)
        profiles = await self._players.profiles([*expected, *begun, *scorers, round.sender])
        names = {id: profile.player.name for id, profile in profiles.items()}
        standings = [_standing(score, names[score.attempt.player], is_open_to_viewer) for score in scores]
        racing = set() if round.ending else (expected & begun) - {attempt.player for attempt in finished}
        if club and round.ending:
            # A member who joined after the round ended did not miss it.
            expected &= {id for id, member in club.members.items() if member.since <= round.ending.at}
        deal = await self._games.shared_deals.get(round.shared_deal) if round.closed else None
        return RoundPage(
            id=round.id,
            club=round.club,
            club_name=None if club is None else club.name,
            sender=None if round.sender is None else Person(round.sender, names[round.sender]),
            settings=round.settings,
            now=now,
            opened=round.opened,
            closes=round.closes,
            closed=round.closed,
            deal=None if deal is None else str(deal.number),
            salt=None if deal is None else deal.salt,
            race=round.id if round.closed and standings else None,
            standings=[*standings, *(RoundStanding(id, names[id], status="racing") for id in sorted(racing))],
            to_play=[Person(id, names[id]) for id in sorted(expected - begun, key=names.__getitem__)],
            may_play=round.may_play(me, begun, finished, now),
            news_key=round.notice_key("result") if round.closed and round.club is None else None,
        )


def _standing(score: Score, name: str, is_open_to_viewer: bool) -> RoundStanding:
    attempt = score.attempt
    return RoundStanding(
        attempt.player,
        name,
        status=attempt.status,
        place=score.place,
        best=attempt.best,
        best_progress=attempt.best_progress,
        ms=attempt.ms,
        points=score.points,
        race=attempt.race if is_open_to_viewer else None,
        moves=attempt.moves if is_open_to_viewer else None,
        mistimed=attempt.mistimed,
        usual_ms=score.usual_ms,
        honours=list(score.honours),
        streak=score.streak,
    )
