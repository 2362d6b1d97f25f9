"""Four players and every feature on one database, in this process and with no node running."""

from functools import cached_property
from urllib.parse import quote, urlencode

from samedeal.errors import Refused
from samedeal.features.rankings.model import PERIODS
from samedeal.features.rankings.store import rows_key, tails_key
from samedeal.services import Services
from samedeal.transport.http import application
from samedeal.transport.limits import Limits
from samedeal.transport.options import Options
from tests.support.races import finished_race
from tests.support.web import call


def leaderboard_keys(copy):
    boards = [key(copy, period) for period in PERIODS for key in (rows_key, tails_key)]
    return [*boards, *(f"samedeal:{{ledger}}:{copy}:{name}" for name in ("careers", "rivals"))]


class Site:
    def __init__(self, database, workers=None, **limits):
        self.database = database
        self.services = Services(database, Options(limits=Limits(reads_per_minute=10**9, **limits)))
        self.context = self.services.context
        self.context.node.workers = workers
        self.projections = self.context.node.projections
        self.players = self.services.accounts.players
        self.race_archive = self.services.games.race_archive
        self.moderation = self.services.admin.moderation
        self.tokens = {}

    @classmethod
    async def founded(cls, database, workers=None):
        site = cls(database, workers)
        site.members = [await site.join(name) for name in ("north", "south", "east", "west")]
        site.north, site.south, site.east, site.west = site.members
        return site

    @cached_property
    def app(self):
        return application(self.context)

    async def join(self, name, bot=False):
        player, token, _ = await self.players.register(name, bot)
        self.tokens[player.id] = token
        return player

    async def race(self, *runs, **options):
        race = finished_race(*runs, **options)
        await self.race_archive.record(race)
        return race

    async def claim_daily(self, player, day, code="ROOM"):
        """Leaves the claim of an attempt at Trigon's daily deal that has begun."""
        await self.database.redis.hset(f"samedeal:daily:trigon:{day}:claims", player.id, code)

    async def fetch(self, path, viewer=None, **query):
        """The reply to `/api/PATH`. A refusal is raised."""
        headers = viewer and {"Authorization": f"Bearer {self.tokens[viewer.id]}"}
        reply = await call(self.app, f"/api/{quote(path)}?{urlencode(query)}", headers)
        if reply.status != 200:
            raise Refused(reply.json()["error"], reply.json()["text"])
        return reply

    async def get(self, path, viewer=None, **query):
        return (await self.fetch(path, viewer, **query)).json()

    async def board(self, field="ms", **query):
        """A Trigon leaderboard, as names and one field."""
        page = await self.get("leaderboards/trigon", **query)
        return [(entry["name"], entry[field]) for entry in page["entries"]]

    async def settle(self):
        """Does what a running node would: catches up, and sees through any rebuild that is due."""
        await self.projections.catch_up()
        async for _ in self.projections.rebuild():
            pass

    async def projection(self):
        """Every byte of the live leaderboards, careers and head-to-head records."""
        redis = self.database.redis
        return {
            key: await (redis.zrange(key, 0, -1) if ":rows:" in key else redis.hgetall(key))
            for key in leaderboard_keys("live")
        }
