"""Who a round is for."""

from samedeal.errors import Refused
from samedeal.features.accounts.circles import Circles
from samedeal.features.clubs.rounds_store import Held, Rounds
from samedeal.protocol.rounds import NoSuchRound
from samedeal.race.occasions import club_circle
from samedeal.runtime.results import Results
from samedeal.storage.database import Database


async def field_of(database: Database, held: Held) -> set[str]:
    """Those whom a round waits for. Nobody waits for a banned player."""
    club = held.round.club
    players = await Circles(database).members(club_circle(club)) if club else held.pair
    return players - await Results(database).struck(players)


async def round_for(database: Database, id: str, player: str | None) -> Held:
    """The only way to a round from outside."""
    held = await Rounds(database).get(id)
    if held is None or not await _admits(database, held, player):
        raise Refused(NoSuchRound())
    return held


async def _admits(database: Database, held: Held, player: str | None) -> bool:
    if held.round.club:
        return await Circles(database).admits(club_circle(held.round.club), player)
    return player in held.pair or len(held.pair) < 2
