"""Taking up the operator's time zone."""

from samedeal.features.daily.attempts import Attempts
from samedeal.features.rankings import adopt_zone, read_calendar
from samedeal.race.days import day_after
from samedeal.rules.games import GAMES
from samedeal.runtime.results import RESULTS
from samedeal.storage.database import Database


async def stored_zone(database: Database) -> str:
    """The zone that a server was last started with, or UTC."""
    return (await read_calendar(database)).eras[-1].zone


async def set_zone(database: Database, zone: str) -> str | None:
    """Returns the first day that will go by `zone`, unless today does."""
    now = await database.now()
    today = (await read_calendar(database)).day_of(now)
    claims = [(game, day) for game in GAMES for day in (today, day_after(today, -1))]
    played = await database.redis.exists(RESULTS) or await Attempts(database).any_claimed(claims)
    era = (await adopt_zone(database, zone, at_once=not played)).eras[-1]
    return era.first_day if era.starts > now else None
