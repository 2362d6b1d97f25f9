"""What a player is shown of a round."""

from typing import Final

from samedeal.features.accounts import PlayerStore
from samedeal.features.clubs.rounds_field import field_of, round_for
from samedeal.features.clubs.rounds_model import Run, placed
from samedeal.features.clubs.rounds_store import Held, RoundStore
from samedeal.features.clubs.store import ClubStore
from samedeal.features.games import SharedDeals
from samedeal.protocol.notices import LastCall, NewRound, Notice, YourTurn
from samedeal.protocol.rounds import ListTurns, Person, ReadRound, RoundPage, RoundStanding, TurnList
from samedeal.storage.database import Database
from samedeal.transport.viewer import Viewer

_TURNS_LISTED: Final = 10


class RoundPages:
    def __init__(self, database: Database, clubs: ClubStore) -> None:
        self._database = database
        self._clubs = clubs
        self._rounds = RoundStore(database)
        self._players = PlayerStore(database)

    async def read(self, viewer: Viewer, route: ReadRound) -> RoundPage:
        me = await viewer.player()
        return await self.page(await round_for(self._database, route.round, me), me)

    async def turns(self, viewer: Viewer, route: ListTurns) -> TurnList:
        me = await viewer.player() or ""
        return TurnList([await self.page(held, me) for held in await self._rounds.turns(me, _TURNS_LISTED)])

    async def page(self, held: Held, me: str | None) -> RoundPage:
        round, now, runs = held.round, await self._database.now(), await self._rounds.runs(held)
        field = await field_of(self._database, held)
        profiles = await self._players.profiles([*field, *held.rooms, round.sender])
        names = {id: profile.player.name for id, profile in profiles.items()}
        standings = []
        for run, place, points in placed(await self._rounds.counting(runs)):
            standing = RoundStanding(
                run.player,
                names[run.player],
                status=run.status,
                place=place,
                best=run.best,
                ms=run.ms,
                points=points,
                mistimed=run.mistimed,
            )
            if held.closed:
                standing.race, standing.moves = run.race, run.moves
            standings.append(standing)
        racing = set() if held.ending else (field & held.rooms.keys()) - {run.player for run in runs}
        club = await self._clubs.get(round.club) if round.club else None
        if club and held.ending:
            # Someone who joined later did not miss it.
            members = (await self._clubs.roll(club.id)).members
            field = {id for id in field & members.keys() if members[id].since <= held.ending.at}
        dealt = await SharedDeals(self._database).get(round.shared_deal) if held.closed else None
        return RoundPage(
            id=round.id,
            club=round.club,
            club_name=None if club is None else club.name,
            sender=None if round.sender is None else Person(round.sender, names[round.sender]),
            settings=round.settings,
            now=now,
            opened=round.opened,
            closes=round.closes,
            closed=held.closed,
            deal=None if dealt is None else str(dealt.number),
            salt=None if dealt is None else dealt.salt,
            race=round.id if held.closed and standings else None,
            standings=[*standings, *(RoundStanding(id, names[id], status="racing") for id in sorted(racing))],
            to_play=[
                Person(id, names[id]) for id in sorted(field - held.rooms.keys(), key=names.__getitem__)
            ],
            may_play=_may_play(held, runs, me, now),
        )

    async def to_play(self, player: str) -> list[Notice]:
        now = await self._database.now()
        notices: list[Notice] = []
        for club in await self._clubs.of_player(player):
            for held in await self._rounds.open_of(club.id, confirmed=False):
                if await self._waits_for(held, player, now):
                    kind = LastCall if now >= held.round.last_call else NewRound
                    notices.append(kind(path=held.round.path, club=club.name, closes=held.round.closes))
        for held in await self._rounds.turns(player):
            sender = held.round.sender
            if sender and sender != player and await self._waits_for(held, player, now):
                notices.append(YourTurn(path=held.round.path, player=sender))
        return notices

    async def _waits_for(self, held: Held, player: str, now: int) -> bool:
        return held.ending is None and _may_play(held, await self._rounds.runs(held), player, now)


def _may_play(held: Held, runs: list[Run], player: str | None, now: int) -> bool:
    if held.ending is not None or any(run.player == player for run in runs):
        return False
    has_turn = held.round.sender in (None, player) or bool(runs)
    return player in held.rooms or (now < held.round.closes and has_turn)
