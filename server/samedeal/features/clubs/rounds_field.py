"""Who a round is for."""

from samedeal.errors import Refused
from samedeal.features.accounts import ScopeStore
from samedeal.features.clubs.rounds_store import Held, RoundStore
from samedeal.protocol.rounds import NoSuchRound
from samedeal.race.occasions import club_scope
from samedeal.runtime.results import ResultStore
from samedeal.storage.database import Database


async def field_of(database: Database, held: Held) -> set[str]:
    """Those whom a round waits for. Nobody waits for a banned player."""
    club = held.round.club
    players = await ScopeStore(database).members(club_scope(club)) if club else held.pair
    return players - await ResultStore(database).excluded(players)


async def round_for(database: Database, id: str, player: str | None) -> Held:
    """The only way to a round from outside."""
    held = await RoundStore(database).get(id)
    if held is None or not await _admits(database, held, player):
        raise Refused(NoSuchRound())
    return held


async def _admits(database: Database, held: Held, player: str | None) -> bool:
    if held.round.club:
        return await ScopeStore(database).admits(club_scope(held.round.club), player)
    return player in held.pair or len(held.pair) < 2
