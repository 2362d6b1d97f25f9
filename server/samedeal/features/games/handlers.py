"""Reading finished races. Each comes through `RaceArchive.race`, which keeps a secret deal secret."""

import asyncio
import dataclasses

from msgspec.structs import asdict

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore, ScopeStore
from samedeal.features.games.history import past_races
from samedeal.features.games.ledger import RaceArchive, remembered
from samedeal.protocol import results as api
from samedeal.protocol.base import Document
from samedeal.protocol.rooms import Standing
from samedeal.race.daily import day_of
from samedeal.race.names import player_behind
from samedeal.race.race import Race
from samedeal.race.scoring import outcome_id
from samedeal.race.standings import standings
from samedeal.rules.notation import read_move
from samedeal.rules.record import Record, write_record
from samedeal.runtime.results import ResultStore
from samedeal.storage.database import Database
from samedeal.transport.viewer import Viewer


class ResultHandlers:
    def __init__(self, database: Database, race_archive: RaceArchive) -> None:
        self._database = database
        self._race_archive = race_archive
        self._scopes = ScopeStore(database)
        self._players = PlayerStore(database)
        self._results = ResultStore(database)
        self._replay = remembered(_replay)

    async def replay(self, viewer: Viewer, route: api.ReadReplay) -> api.Replay:
        race = await self._race_archive.race(route.race, await viewer.player())
        players = [player_behind(racer.entrant) for racer in race.racers]
        profiles = await self._players.profiles(players)
        excluded = await self._results.excluded(outcome_id(race.id, seat) for seat in range(len(players)))
        linked = tuple(player and profiles[player].linked for player in players)
        return await self._replay(race, linked, frozenset(excluded))

    async def record(self, viewer: Viewer, route: api.ReadRecord) -> Document:
        race = await self._race_archive.race(route.race, await viewer.player())
        standing, record = game_at(race, route.seat)
        notes = {"player": standing.name, "date": day_of(race.starts), "result": standing.status}
        if standing.removed:
            notes["result"] = "removed"
        if standing.status == "won":
            notes["seconds"] = f"{standing.ms / 1000:.3f}"
        text = write_record(dataclasses.replace(record, notes=notes))
        filename = f"{race.game.id}-{record.deal}-{route.seat}.txt"
        return Document(text.encode(), "text/plain; charset=utf-8", filename)

    async def history(self, viewer: Viewer, route: api.ReadHistory) -> api.History:
        await self._players.with_a_page(route.player)
        shared = await self._scopes.admitting(await self._results.scopes(route.player), await viewer.player())
        total, results = await self._results.history(route.player, route.skip, route.size, shared)
        races = await past_races(self._database, route.player, results)
        return api.History(page=route.page, size=route.size, total=total, races=races)


async def _replay(race: Race, linked: tuple[str | None, ...], excluded: frozenset[str]) -> api.Replay:
    assert race.ended is not None
    racers = []
    for seat, (player, standing) in enumerate(zip(linked, standings(race, race.deadline), strict=True)):
        # A bot's script can run on past the end of the race.
        steps = race.racers[seat].steps[1 : standing.moves + 1]
        racer = api.ReplayRacer(
            **{field: value for field, value in asdict(standing).items() if field != "id"},
            player=player,
            void=outcome_id(race.id, seat) in excluded,
            steps=[(step.ms, step.move, step.board.position.banked) for step in steps],
        )
        racers.append(racer)
        await asyncio.sleep(0)  # A club's round can have hundreds of seats.
    return api.Replay(
        id=race.id,
        game=race.game.id,
        occasion=race.occasion,
        origin=race.started.origin,
        daily=race.policy.day,
        settings=race.settings,
        deal=race.started.deal,
        salt=race.started.salt,
        commitment=race.commitment,
        cards=list(race.cards),
        starts=race.starts,
        ended=race.ended,
        racers=racers,
    )


def game_at(race: Race, seat: int) -> tuple[Standing, Record]:
    if seat >= len(race.racers):
        raise Refused(api.NoSuchSeat())
    standing = standings(race, race.deadline)[seat]
    moves = tuple(read_move(step.move) for step in race.racers[seat].steps[1 : standing.moves + 1])
    return standing, Record(race.game, int(race.started.deal), moves)
