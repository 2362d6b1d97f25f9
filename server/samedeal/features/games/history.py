"""A player's part in past races."""

from collections.abc import Container, Mapping

from samedeal.features.accounts import PlayerStore, Profile
from samedeal.features.games.archive import ArchiveStore
from samedeal.features.games.ledger import folded
from samedeal.features.games.shared import SharedDeals
from samedeal.protocol.results import PastRace, PastRival
from samedeal.race.occasions import without_link
from samedeal.race.results import Outcome, Result, exclusion_ids, result_of
from samedeal.race.scoring import outcome_id
from samedeal.runtime.results import ResultStore
from samedeal.storage.database import Database


async def past_races(database: Database, player: str, results: list[Result]) -> list[PastRace]:
    results = [await _up_to_date(database, result) for result in results]
    profiles = await PlayerStore(database).profiles(o.player for result in results for o in result.outcomes)
    excluded = await ResultStore(database).excluded(exclusion_ids(results))
    secrecy = await SharedDeals(database).are_secret([result.policy for result in results])
    return [
        _past_race(result, result.played[player], profiles, excluded, secret=secret)
        for result, secret in zip(results, secrecy, strict=True)
    ]


async def _up_to_date(database: Database, result: Result) -> Result:
    entries = await ArchiveStore(database).entries(result.race) if result.may_be_outdated else None
    return result if entries is None else result_of(await folded(entries))


def _past_race(
    result: Result, own: Outcome, profiles: Mapping[str, Profile], excluded: Container[str], *, secret: bool
) -> PastRace:
    void = outcome_id(result.race, own.seat) in excluded
    past = PastRace(
        game=result.settings.game,
        occasion=without_link(result.occasion) if secret else result.occasion,
        origin=result.origin,
        daily=result.policy.day,
        settings=result.settings,
        at=result.at,
        status=own.status,
        removed=own.removed,
        place=own.place,
        best=own.best,
        ms=own.ms,
        ranked=result.ranked and own.by_person and not own.excused and not void,
        void=void,
        mistimed=result.mistimed,
        rivals=[_rival(outcome, profiles) for outcome in result.outcomes if outcome is not own],
    )
    if not secret:
        past.race, past.seat, past.deal, past.moves = result.race, own.seat, result.deal, own.moves
        past.finish_moves = own.finish_moves
    return past


def _rival(outcome: Outcome, profiles: Mapping[str, Profile]) -> PastRival:
    if outcome.player is None:
        return PastRival(None, outcome.name or "", outcome.kind, outcome.place)
    profile = profiles[outcome.player]
    return PastRival(profile.linked, profile.player.name, outcome.kind, outcome.place)
