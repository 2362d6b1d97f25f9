"""Many races to record, and processes that die while they do."""

import itertools
import random

from samedeal.race.days import DAY_MS, day_of
from samedeal.runtime.results import EXCLUDED
from samedeal.storage.memory import in_memory
from tests.support.races import NOON, Run, finished_race
from tests.support.samples import wins
from tests.support.site import Site


class Killed(Exception):
    pass


class Mortal:
    """A process's handle on the database. It dies after so many calls."""

    def __init__(self, database, calls):
        self._database, self.calls = database, calls
        self.redis, self.clustered, self.timekeeper = self, database.clustered, database.timekeeper

    def __getattr__(self, name):
        if self.calls == 0:
            raise Killed
        self.calls -= 1
        return getattr(
            self._database
            if name in ("run", "now", "compact", "each", "compare_and_set")
            else self._database.redis,
            name,
        )


async def killed_at_every_step(database, work):
    """Runs `work(database)` for no calls, then one, and so on until it ends. Yields after each run."""
    for calls in itertools.count():
        try:
            await work(Mortal(database, calls))
        except Killed:
            yield
        else:
            assert calls > 2
            yield
            return


def season(players, count=24):
    """Races of every kind over a fortnight, some recorded a day late."""
    chance = random.Random(5)
    races = []
    for number in range(count):
        at = NOON + number * DAY_MS // 2 - chance.choice((0, 0, DAY_MS))
        runs = [
            Run(player, chance.randrange(60, 66) * 1000, chance.choice((None, None, 40)))
            for player in chance.sample(players, chance.randint(1, len(players)))
        ]
        kind = chance.choice(({}, {}, {}, {"origin": "numbered"}, {"hints": True}, {"daily": day_of(at)}))
        rules = {"undo": chance.random() < 0.5, "difficulty": chance.choice(("easy", "hard"))}
        races.append(finished_race(*runs, at=at, win=chance.choice(wins("trigon")[:2]), **kind, **rules))
    return [*races, finished_race(Run(players[0], 66_000), at=NOON + count * DAY_MS // 2)]


async def record_all(race_archive, races):
    for race in races:
        await race_archive.record(race)


async def as_if_only(races, excluded=()):
    """What the live projection would be, had these been excluded before any race was run."""
    site = Site(in_memory())
    if excluded:
        await site.database.redis.sadd(EXCLUDED, *excluded)
    await record_all(site.race_archive, races)
    return await site.projection()
