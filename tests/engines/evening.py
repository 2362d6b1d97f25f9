"""Something to show on every page: past races, and rooms in each phase."""

import contextlib

from samedeal.client import connect
from samedeal.storage.opening import open_database
from tests.browser.clubhouse import Clubhouse
from tests.browser.rooms import TRIGON
from tests.support.clubs import Club, play
from tests.support.races import Run
from tests.support.sockets import play_all, start_race

WIDE_NAME = "W" * 20


@contextlib.asynccontextmanager
async def evening_at(server):
    """Gives the visitor's browser storage, and the names that the addresses in `pages.py` may use."""
    async with contextlib.AsyncExitStack() as stack:
        database = await stack.enter_async_context(open_database(None, server.data_dir, attach=True))
        club = Clubhouse(database, server)
        visitor, rival, third = [await club.join(name) for name in ("north", WIDE_NAME, "east")]

        await club.services.admin.owners.change(visitor.id, owner=True)

        async def client_of(player):
            return await stack.enter_async_context(connect(server.url, token=club.tokens[player.id]))

        async def room_racing(*players):
            racers = [await client_of(player) for player in players]
            code = await start_race(*racers, **TRIGON.settings)
            await play_all(racers[0], TRIGON.moves[:20])
            return code, racers

        past = await club.race(
            Run(rival, 150_000), Run(visitor, 80_000, 40), at=await database.now() - 200_000
        )
        names = {"player": rival.id, "race": past.id}

        names["finished"], racers = await room_racing(rival, visitor)
        for racer in racers:
            await racer.resign()
        names["racing"], _ = await room_racing(rival, visitor)
        names["racing_without_me"], _ = await room_racing(rival, third)

        host = await client_of(third)
        names["watch_key"] = (await host.request("watch", room=names["racing_without_me"]))["key"]
        names["lobby"] = await host.create_room(**TRIGON.settings)

        owls = await Club.of(club, visitor, rival, name=WIDE_NAME * 2)
        for _ in range(2):
            names["round"] = await owls.open()
            await play(club, names["round"], rival, 90)
            await play(club, names["round"], visitor, 60, 40)
        names |= {"club": owls.id, "invite": (await Club.of(club, rival)).invite}

        entrants = [await client_of(player) for player in (visitor, rival, third, await club.join("west"))]
        for cup, organiser in (("open_cup", entrants[0]), ("cup", entrants[1])):
            names[cup] = (await organiser.request("create_tournament", name="W" * 60))["tournament"]
        # The visitor stays out, or every page would take them to their heat.
        for entrant in (*entrants[1:], await client_of(await club.join("south"))):
            for cup in ("open_cup", "cup"):
                await entrant.request("enter_tournament", tournament=names[cup])
        await entrants[1].request("start_stage", tournament=names["cup"])
        # A heat to which nobody comes soon ends by itself.
        await entrants[1].join((await entrants[1].request("heat", tournament=names["cup"]))["code"])

        [origin] = club.browser_of(visitor)["storage_state"]["origins"]
        yield origin["localStorage"], names
