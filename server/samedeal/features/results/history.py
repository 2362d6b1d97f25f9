"""A leaderboard's entry and a history's, as several routes show them."""

from collections.abc import Container, Mapping

from samedeal.features.leaderboards.careers import PROVISIONAL_RACES
from samedeal.features.leaderboards.model import Leaderboard
from samedeal.features.leaderboards.store import Ranked
from samedeal.features.leaderboards.tally import possible_strikes, strike_of
from samedeal.features.players.store import Players, Profile
from samedeal.features.results.stream import Results
from samedeal.race.daily import is_embargoed
from samedeal.race.results import Outcome, Result
from samedeal.storage.database import Database
from samedeal.transport.reply import Json


def board_entry(leaderboard: Leaderboard, ranked: Ranked, name: str, *, secret: bool = False) -> Json:
    mark = ranked.mark
    entry: Json = {"rank": ranked.rank, "player": mark.player, "name": name}
    if leaderboard.measure == "wins":
        return entry | {"wins": mark.score}
    if leaderboard.measure == "rating":
        return entry | {
            "rating": mark.score,
            "races": mark.count,
            "provisional": mark.count < PROVISIONAL_RACES,
        }
    entry |= {"ms": mark.score, "at": mark.at, "difficulty": mark.difficulty, "undo": mark.undo}
    return entry | _unless(secret, {"moves": mark.count, "race": mark.race, "seat": mark.seat})


async def history_entries(database: Database, player: str, results: list[Result]) -> list[Json]:
    now = await database.now()
    profiles = await Players(database).profiles(o.player for result in results for o in result.outcomes)
    struck = await Results(database).struck(possible_strikes(results))
    return [_history_entry(result, result.played[player], profiles, struck, now) for result in results]


def linked(player: str | None, profiles: Mapping[str, Profile]) -> str | None:
    """A player's id, if they have a page."""
    return player if player is not None and profiles[player].welcome else None


def _history_entry(
    result: Result, own: Outcome, profiles: Mapping[str, Profile], struck: Container[str], now: int
) -> Json:
    void = strike_of(result.race, own.seat) in struck
    spoilers: Json = {"race": result.race, "seat": own.seat, "deal": result.deal, "moves": own.moves}
    return _unless(is_embargoed(result.daily, now), spoilers) | {
        "game": result.settings.game,
        "origin": result.origin,
        "daily": result.daily,
        "settings": result.settings,
        "at": result.at,
        "status": own.status,
        "place": own.place,
        "best": own.best,
        "ms": own.ms,
        "ranked": result.ranked and own.by_person and not own.excused and not void,
        "void": void,
        "rivals": [_rival(outcome, profiles) for outcome in result.outcomes if outcome is not own],
    }


def _rival(outcome: Outcome, profiles: Mapping[str, Profile]) -> Json:
    name = outcome.name if outcome.player is None else profiles[outcome.player].player.name
    return {
        "player": linked(outcome.player, profiles),
        "name": name,
        "kind": outcome.kind,
        "place": outcome.place,
    }


def _unless(secret: bool, fields: Json) -> Json:
    return dict.fromkeys(fields) if secret else fields
