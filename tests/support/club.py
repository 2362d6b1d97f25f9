"""Four players, a ledger and its routes on one database, without a server."""

import json

from samedeal.features.moderation.acts import Moderation
from samedeal.features.players.store import Players
from samedeal.features.results import keys as ledger_keys
from samedeal.features.results.ledger import Ledger
from samedeal.transport.api import Api
from tests.support.races import finished_race


class Club:
    def __init__(self, database, workers=None):
        self.database = database
        self.players = Players(database)
        self.ledger = Ledger(database)
        self.moderation = Moderation(database)
        self.api = Api(database, self.ledger, workers)

    @classmethod
    async def founded(cls, database, workers=None):
        club = cls(database, workers)
        club.members = [await club.join(name) for name in ("north", "south", "east", "west")]
        club.north, club.south, club.east, club.west = club.members
        return club

    async def join(self, name, bot=False):
        return (await self.players.register(name, bot))[0]

    async def race(self, *runs, **options):
        race = finished_race(*runs, **options)
        await self.ledger.record(race)
        return race

    async def get(self, path, **query):
        query = {name: str(value) for name, value in query.items()}
        return json.loads((await self.api.get(f"/api/{path}", query, lambda: None)).body)

    async def board(self, field="ms", **query):
        """A Trigon leaderboard, as names and one field."""
        page = await self.get("leaderboards/trigon", **query)
        return [(entry["name"], entry[field]) for entry in page["entries"]]

    async def settle(self):
        """Sees through any rebuild that is due."""
        async for _ in self.moderation.rebuild():
            pass

    async def projection(self):
        """Every byte of the live leaderboards and careers."""
        redis = self.database.redis
        return {
            key: await (redis.zrange(key, 0, -1) if ":rows:" in key else redis.hgetall(key))
            for key in ledger_keys.projection("live")
        }
