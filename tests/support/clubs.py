"""A club on a `Site`, with its clock in the test's hands and its attempts made to order."""

import asyncio
import itertools
from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import msgspec

from samedeal.features.games import Sealed, SharedDeals
from samedeal.protocol.occasions import RoundAttempt
from samedeal.protocol.registry import REQUESTS
from samedeal.race.occasions import round_deal
from tests.support.races import Run, finished_race
from tests.support.samples import shortest_win

HOUR, DAY = 3_600_000, 86_400_000

_ids = itertools.count(1)
_KINDS = {kind.__struct_config__.tag: kind for kind in REQUESTS}


def at(local, zone="UTC"):
    return int(datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp()) * 1000


async def ask(site, player, kind, /, **fields):
    """Puts a request to its handler, as the socket would."""
    request = msgspec.convert({"id": next(_ids), **fields}, _KINDS[kind])
    session = SimpleNamespace(player=player.id, address="127.0.0.1", named=lambda: player.id)
    return await site.context.handlers[type(request)](session, request)


async def run_jobs(site):
    """Does what a running node would, until nothing more is due."""
    node = site.context.node
    while True:
        node.clock.set(await site.database.now())
        before = asyncio.all_tasks()
        await node.jobs.fire()
        if not (started := node.background._tasks - before):
            return
        await asyncio.gather(*started)


def heard(site, kind):
    """A list that gains each event of this kind."""
    events = []

    async def note(event):
        events.append(event)

    site.context.node.bus.subscribe(kind, note)
    return events


def round_service_of(site):
    return site.services.clubs.round_service


async def seal(site, round, win=None):
    number = int((win or shortest_win()).deal)
    await SharedDeals(site.database).propose(round_deal(round), Sealed(number, "5a17" * 8))


async def attempted(site, round, player, seconds, moves=None, win=None):
    """Claims an attempt, and gives the race as it will end. `moves` stops it short of the win."""
    stored = await site.services.clubs.round_store.get(round)
    await seal(site, round, win)
    await site.database.redis.hset(f"samedeal:round:{round}:claims", player.id, "ACDEFH")
    rival = None if stored.sender == player.id else stored.sender
    occasion, now = RoundAttempt(round, stored.club, rival), await site.database.now()
    return finished_race(Run(player, int(seconds * 1000), moves), at=now, occasion=occasion, win=win)


async def record(site, race):
    await site.race_archive.record(race)
    return race


async def play(site, round, player, seconds, moves=None, win=None):
    return await record(site, await attempted(site, round, player, seconds, moves, win))


class Club:
    @classmethod
    async def of(cls, site, organiser, *members, timezone="UTC", name="Night Owls", daily=False):
        asked = {"name": name, "timezone": timezone} | ({} if daily else {"rhythm": None})
        club, made = cls(), await ask(site, organiser, "create_club", **asked)
        club.site, club.organiser, club.id, club.invite = site, organiser, made.club, made.invite
        for member in members:
            await ask(site, member, "join_club", invite=made.invite)
        return club

    async def ask(self, kind, by=None, **fields):
        return await ask(self.site, by or self.organiser, kind, club=self.id, **fields)

    async def get(self, path="", viewer=None):
        return await self.site.get(f"clubs/{self.id}{path}", viewer or self.organiser)

    async def open(self, lasts=DAY, win=None):
        round = (await self.ask("open_round", closes=await self.site.database.now() + lasts)).round
        await seal(self.site, round, win)
        return round

    async def round(self, times):
        """A whole round, a day long. A time is in seconds, or is seconds and how many moves were made."""
        round = await self.open()
        races = {
            player: await play(self.site, round, player, *(time if isinstance(time, tuple) else (time,)))
            for player, time in times.items()
        }
        self.site.now += DAY
        await run_jobs(self.site)
        return races

    async def table(self, season=None):
        page = await self.get(f"/seasons/{season}" if season else "")
        return [(row["rank"], row["name"], row["points"]) for row in page["table"]]
