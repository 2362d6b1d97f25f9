"""Part of the step from format 2: settles the seasons that are over, by the rules of their time.

Format 2 stored no titles. It worked them out on each read, and had a second one by handicap.
"""

import math
from collections import defaultdict
from datetime import date, timedelta
from statistics import median
from typing import Any, NamedTuple

import msgspec

from samedeal.race import scoring
from samedeal.storage.database import Database, confirmed

_KEYS = "samedeal:{ledger}:"


class _Attempt(NamedTuple):
    player: str
    race: str
    status: str
    best: int
    ms: int
    moves: int
    mistimed: bool = False
    by_person: bool = True

    @property
    def is_timed_solve(self) -> bool:
        return self.status == "won" and not self.mistimed


async def settle_past_seasons(database: Database, club: dict[str, Any], present: str) -> None:
    redis = database.redis
    excluded = set(map(bytes.decode, await redis.smembers(f"{_KEYS}struck")))

    async def rounds_of(season: str) -> list[list[_Attempt]]:
        ids = await redis.smembers(f"{_KEYS}season:{club['id']}:{season}")
        stored = [await redis.get(f"{_KEYS}round:{id.decode()}") for id in ids]
        endings = [msgspec.json.decode(each)["ending"] for each in stored if each]
        endings.sort(key=lambda ending: (ending[1], ending[0]))
        return [[_Attempt(*attempt) for attempt in ending[3]] for ending in endings]

    def exclusions(attempt: _Attempt) -> set[str]:
        return {attempt.player, f"{attempt.race}/0"} & excluded

    def counted(rounds: list[list[_Attempt]]) -> list[list[_Attempt]]:
        return [[attempt for attempt in round if not exclusions(attempt)] for round in rounds]

    seasons = sorted(map(bytes.decode, await redis.smembers(f"{_KEYS}seasons:{club['id']}")))
    for season in (season for season in seasons if season < present):
        rounds = await rounds_of(season)
        earlier = await rounds_of(f"{date.fromisoformat(f'{season}-01') - timedelta(days=1):%Y-%m}")
        absent = sorted(player for player, left in club["former"].items() if left["season"] <= season)
        settlement = {
            "rounds": len(rounds),
            "titles": {
                "champions": _leaders(counted(rounds), absent),
                "by_handicap": _leaders(_handicapped(counted(earlier + rounds))[len(earlier) :], absent),
            },
            "one_winner": True,
            "announced": True,
            "absent": absent,
            "excluded": sorted({id for round in rounds for attempt in round for id in exclusions(attempt)}),
        }
        key = f"{_KEYS}settled:{club['id']}:{season}"
        await confirmed(database, "SET", key, msgspec.json.encode(settlement), "NX")
    if seasons:  # The job settles the present season when it ends.
        await confirmed(database, "ZADD", "samedeal:jobs", "NX", 0, f"season {club['id']}")


def _handicapped(rounds: list[list[_Attempt]]) -> list[list[_Attempt]]:
    """Divides each time by the median of the player's last five, as multiples of their rounds' fastest."""
    ratios: defaultdict[str, list[float]] = defaultdict(list)

    def divided(attempt: _Attempt) -> _Attempt:
        handicap = round(median(ratios[attempt.player][-5:] or [1]), 2)
        return attempt._replace(ms=round(attempt.ms / handicap)) if attempt.is_timed_solve else attempt

    handicapped = []
    for attempts in rounds:
        handicapped.append(list(map(divided, attempts)))
        times = {each.player: max(each.ms, 1) for each in attempts if each.is_timed_solve}
        for player, ms in times.items() if len(times) > 1 else ():
            ratios[player].append(ms / min(times.values()))
    return handicapped


def _leaders(rounds: list[list[_Attempt]], absent: list[str]) -> list[str]:
    earned: defaultdict[str, list[int]] = defaultdict(list)
    for attempts in rounds:
        places = scoring.places([(-each.best, each.ms) for each in attempts])
        finishes = zip(places, (each.status == "won" for each in attempts), strict=True)
        for attempt, points in zip(attempts, scoring.points(finishes), strict=True):
            earned[attempt.player].append(points)
    best = math.ceil(len(rounds) * 3 / 4)
    totals = {id: sum(sorted(points)[-best:]) for id, points in earned.items() if id not in absent}
    return sorted(id for id, total in totals.items() if total == max(totals.values()) > 0)
