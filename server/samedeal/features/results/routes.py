"""`/api/races` and `/api/deals`. Every race comes through `Ledger.race`, which holds the embargo."""

import dataclasses
from collections.abc import Callable

from msgspec.structs import asdict

from samedeal.errors import Refused
from samedeal.features.coaching.reviewer import Findings, Reviewer
from samedeal.features.leaderboards.tally import strike_of
from samedeal.features.players.store import Players
from samedeal.features.results.history import linked
from samedeal.features.results.ledger import Ledger
from samedeal.features.results.stream import Results
from samedeal.race.daily import day_of
from samedeal.race.names import player_behind
from samedeal.race.race import Race
from samedeal.race.standings import Standing, standings
from samedeal.rules.deals import deal_numbered
from samedeal.rules.notation import read_move
from samedeal.rules.record import Record, write_record
from samedeal.storage.database import Database
from samedeal.transport.query import deal_number
from samedeal.transport.reply import Json, Reply


class RaceRoutes:
    def __init__(self, database: Database, ledger: Ledger, reviewer: Reviewer) -> None:
        self._ledger = ledger
        self._players = Players(database)
        self._results = Results(database)
        self._reviewer = reviewer

    async def replay(self, id: str) -> Json:
        race = await self._ledger.race(id)
        players = [player_behind(racer.entrant) for racer in race.racers]
        profiles = await self._players.profiles(players)
        struck = await self._results.struck(strike_of(race.id, seat) for seat in range(len(players)))
        racers = []
        for seat, standing in enumerate(standings(race, race.deadline)):
            # A ghost's script can run on past the end of the race.
            steps = race.racers[seat].steps[1 : standing.moves + 1]
            racers.append(
                {field: value for field, value in asdict(standing).items() if field != "id"}
                | {
                    "player": linked(players[seat], profiles),
                    "void": strike_of(race.id, seat) in struck,
                    "steps": [(step.ms, step.move, step.board.position.banked) for step in steps],
                }
            )
        return {
            "id": race.id,
            "game": race.game.id,
            "origin": race.started.origin,
            "daily": race.started.daily,
            "settings": race.settings,
            "deal": race.started.deal,
            "salt": race.started.salt,
            "commitment": race.commitment,
            "cards": race.cards,
            "starts": race.starts,
            "ended": race.ended,
            "racers": racers,
        }

    async def record(self, id: str, seat: str) -> Reply:
        race = await self._ledger.race(id)
        standing, record = _game_at(race, seat)
        notes = {"player": standing.name, "date": day_of(race.starts), "result": standing.status}
        if standing.status == "won":
            notes["seconds"] = f"{standing.ms / 1000:.3f}"
        text = write_record(dataclasses.replace(record, notes=notes))
        return Reply(text.encode(), "text/plain; charset=utf-8", f"{race.game.id}-{record.deal}-{seat}.txt")

    async def review(self, id: str, seat: str, spend_solver: Callable[[], None]) -> Json:
        standing, record = _game_at(await self._ledger.race(id), seat)
        won = standing.status == "won"
        return asdict(Findings("won") if won else await self._reviewer.review(record, spend_solver))


def deal(typed: str) -> Json:
    number = deal_number(typed)
    return {"deal": str(number), "cards": deal_numbered(number)}


def _game_at(race: Race, typed_seat: str) -> tuple[Standing, Record]:
    seat = {str(seat): seat for seat in range(len(race.racers))}.get(typed_seat)
    if seat is None:
        raise Refused("not_found", f"That race has seats 0 to {len(race.racers) - 1}.")
    standing = standings(race, race.deadline)[seat]
    moves = tuple(read_move(step.move) for step in race.racers[seat].steps[1 : standing.moves + 1])
    return standing, Record(race.game, int(race.started.deal), moves)
