"""What a club's history and its size cost the server.

\b
python -m benchmarks.clubs page            the CPU for a club's page, after few rounds and after many
python -m benchmarks.clubs prepare FOLDER  makes two clubs' data, and says how much memory it takes
python -m benchmarks.clubs stalls FOLDER   another room's acks while those clubs are used
"""

import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, aclosing, asynccontextmanager, closing
from functools import partial
from itertools import accumulate
from pathlib import Path

import click
from msgspec.structs import replace
from redis import Redis

from benchmarks.crowds import RAISED, Guest, another_room
from samedeal.features.admin import ExclusionStore
from samedeal.features.clubs.model import round_settings
from samedeal.features.clubs.round_model import Attempt, Ending, Round
from samedeal.protocol.occasions import RoundAttempt
from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.race import archives
from samedeal.race import events as ev
from samedeal.race.results import Result, result_of
from samedeal.runtime.roomlog import room_key
from samedeal.storage.backups import read_backup, write_backup
from samedeal.storage.folder import DataFolder
from samedeal.storage.memory_file import write_changes
from samedeal.storage.remote import connect
from samedeal.storage.snapshot import Key, Stream, take_snapshot, write_keys
from samedeal.storage.version import claim
from tests.support.clubs import DAY, Club, at, seal
from tests.support.moved_clock import RedisWithClock
from tests.support.races import Run, finished_race
from tests.support.redis import DURABLE, RedisServer
from tests.support.samples import wins
from tests.support.server import Server
from tests.support.site import Site
from tests.support.waiting import wait_until

STORES = ["private", "given", "memory"]
MOST_MB = 25
LONGEST_ACK_MS = 50
CLUBS = {"five-years": (8, 1826), "crowd": (500, 30)}
"""The members and the closed rounds of each prepared club."""
GHOSTS = 15
ROOMS = 100
"""How many attempts at the open round still have their room."""
MOST_GROWTH = 1.5
NOW = at("2037-03-30T23:00")


async def club_with(stack: AsyncExitStack, rounds: int, members: int) -> tuple[Club, RedisWithClock]:
    redis = stack.enter_context(RedisWithClock(Path(stack.enter_context(tempfile.TemporaryDirectory())), NOW))
    database = await connect(redis.url)
    stack.push_async_callback(database.aclose)
    site, chance = Site(database), random.Random(1)
    store = site.services.clubs.round_store
    players = [await site.join(f"member {number}") for number in range(members)]
    club = await Club.of(site, *players)
    for number in range(rounds):
        closes = NOW - (rounds - 1 - number) * DAY
        attempts = tuple(
            Attempt(each.id, f"{number}-{each.id}", "won", 52, chance.randrange(60_000, 300_000), 120)
            for each in players
        )
        ending = Ending(f"round{number}", closes, "trigon", attempts)
        round = Round(ending.round, Settings(), closes - DAY, closes, club.id, locked=True, ending=ending)
        await store.create(round, 1)
        await store.close(round.id, time.strftime("%Y-%m", time.gmtime(closes / 1000)))
    await site.services.clubs.seasons.run_job(club.id)
    await club.open()
    assert (await club.get())["rounds"] == 30
    return club, redis


async def cpu_of_a_read(club: Club, redis: RedisWithClock, *, afresh: bool) -> float:
    """Milliseconds, in this process and in Redis."""

    def spent() -> float:
        stats = redis.client.info("cpu")
        return stats["used_cpu_sys"] + stats["used_cpu_user"]

    if afresh:
        await ExclusionStore(club.site.database).new_generation()
    in_redis, here = spent(), time.process_time()
    await club.site.fetch(f"clubs/{club.id}", club.organiser)
    return (time.process_time() - here + spent() - in_redis) * 1000


async def measure(sizes: tuple[int, int], members: int, reads: int) -> bool:
    async with AsyncExitStack() as stack:
        clubs, holds = [await club_with(stack, size, members) for size in sizes], True
        for afresh in (False, True):
            samples = [[await cpu_of_a_read(*club, afresh=afresh) for club in clubs] for _ in range(reads)]
            few, many = map(statistics.median, zip(*samples, strict=True))
            label = "After a void" if afresh else "As usual"
            click.echo(
                f"{label:12}  {few:6.2f} ms of CPU after {sizes[0]:,} rounds, "
                f"{many:6.2f} after {sizes[1]:,}: {many / few:.2f} times"
            )
            holds &= many / few <= MOST_GROWTH
        return holds


class Past:
    """A club whose members all solve every round, each beside the ghosts of those who played before them.

    The attempts are made up, and stored by the product's own code. They are not folded, which would take
    ten times as long.
    """

    def __init__(self, site: Site, now: int) -> None:
        self.site, self.now, self.chance = site, now, random.Random(1)
        self.settings = round_settings("trigon", SettingsChanges())
        site.database.now = self.read_clock

    async def read_clock(self) -> int:
        return self.now

    async def found(self, members: int) -> None:
        self.players = [await self.site.join(f"member {number}") for number in range(members)]
        self.club = await Club.of(self.site, *self.players)
        run = Run(self.players[0], 1000)
        self.wins = [(win, result_of(finished_race(run, win=win)).outcomes[0]) for win in wins("trigon")]

    async def play_round(self, lasts: int, players: list, *, random_deal: bool = False) -> tuple[Round, list]:
        """Gives the round, still open, and the entries of its attempts."""
        round = Round(self.chance.randbytes(8).hex(), self.settings, self.now, self.now + lasts, self.club.id)
        win, outcome = self.chance.choice(self.wins)
        await self.site.services.clubs.round_store.create(round, 1)
        await seal(self.site, round.id, win)
        claims = {player.id: self.chance.randbytes(3).hex() for player in players}
        await self.site.database.redis.hset(f"samedeal:{round.shared_deal}:claims", mapping=claims)
        occasion, salt = RoundAttempt(round.id, self.club.id), self.chance.randbytes(16).hex()
        # A `random_deal` is as long as a sealed deal's number, and is for rounds that nobody replays.
        deal = str(self.chance.getrandbits(64)) if random_deal else win.deal
        ghosts, earlier, attempts = [], [], []
        for player in players:
            gaps = (int(self.chance.lognormvariate(6.8, 0.8)) for _ in win.moves)
            times, race = list(accumulate(gaps)), self.chance.randbytes(6).hex()
            started = ev.Started(
                race, self.settings, "sealed", deal, salt, (player.entrant, *ghosts), occasion
            )
            starts = self.now + self.settings.countdown * 1000
            moves = map(ev.Entry, (starts + ms for ms in times), map(partial(ev.Moved, 0, 0), win.moves))
            entries = [ev.Entry(self.now, started), *moves, ev.Entry(starts + times[-1], ev.Finished())]
            seats = [replace(outcome, player=player.id, ms=times[-1]), *earlier]
            order = sorted(seat.ms for seat in seats)
            outcomes = tuple(replace(it, seat=n, place=order.index(it.ms) + 1) for n, it in enumerate(seats))
            await self.site.services.games.archive_store.keep(race, entries)
            result = Result(race, entries[-1].at, "sealed", occasion, deal, self.settings, outcomes)
            await self.site.context.node.results.append(result)
            attempts.append(entries)
            if len(ghosts) < GHOSTS:
                ghosts.append(archives.ghost_of(entries, 0, player.name))
                earlier.append(replace(seats[0], kind="ghost", scripted=True, commands=0))
        return round, attempts

    async def close_rounds(self, count: int, lasts: int) -> None:
        clubs = self.site.services.clubs
        for number in range(count):
            players = self.chance.sample(self.players, len(self.players))
            round, _ = await self.play_round(lasts, players, random_deal=True)
            self.now += lasts
            assert await clubs.round_service.close_if_over(round, self.now)
            if number % 30 == 0 or number == count - 1:
                await clubs.seasons.run_job(self.club.id)

    async def keep_room(self, code: str, entries: list) -> None:
        started = archives.start_of(entries)
        opened = ev.Opened(started.entrants[0].id, code, started.settings, None, started.occasion)
        events = [opened, *map(ev.Joined, started.entrants), *(event for _, event in entries)]
        events.append(ev.Archived(started.race))
        log = [(b"%d-%d" % (self.now, n), [b"*", ev.encode_event(it)]) for n, it in enumerate(events, 1)]
        await write_keys(self.site.database, [Stream(room_key(code, "log"), None, log, log[-1][0])])
        players = (entrant.id.removeprefix("ghost:") for entrant in started.entrants)
        await self.site.context.node.rooms.mentions.note(code, players)


async def prepare_club(folder: Path, name: str, members: int, rounds: int) -> float:
    """Saves a backup in which all but one member have played the open round. Gives its MB in Redis."""
    # Redis would otherwise count a histogram for each kind of command, which is none of the club's data.
    with tempfile.TemporaryDirectory() as scratch, RedisServer(scratch, "--latency-tracking", "no") as redis:
        async with aclosing(await connect(redis.url)) as database:
            await claim(database)
            empty, now = redis.client.info()["used_memory"], await database.now()
            # A short history is one season, so that all of it is on the club's page.
            this_month = at(time.strftime("%Y-%m-01", time.gmtime(now / 1000)))
            began = now - rounds * DAY if rounds > 31 else this_month
            past = Past(site := Site(database), began)
            await past.found(members)
            await past.close_rounds(rounds, (now - began) // rounds)
            round, attempts = await past.play_round(60 * DAY, past.players[:-1])
            for number, entries in enumerate(attempts[-ROOMS:]):
                await past.keep_room(f"PAST{number}", entries)
            await site.moderation.make_owner(past.players[0].id, owner=True)
            await site.settle()
            megabytes = (redis.client.info()["used_memory"] - empty) / 1e6
            write_backup(folder / f"{name}.backup", await take_snapshot(database), overwrite=True)
    first, last = (site.tokens[past.players[index].id] for index in (0, -1))
    season = time.strftime("%Y-%m", time.gmtime(now / 1000 - 1))
    facts = {"club": past.club.id, "round": round.id, "season": season, "owner": first, "last": last}
    (folder / f"{name}.json").write_text(json.dumps(facts))
    return megabytes


async def uses(server: Server, facts: dict[str, str]) -> dict:
    """What members and the owner do, by name. The owner has played first, and is a ghost in every room."""
    owner, last = await Guest().connect(server), await Guest().connect(server)
    await owner.ask("hello", token=facts["owner"])
    await last.ask("hello", token=facts["last"])
    club, round, me = f"clubs/{facts['club']}", facts["round"], facts["owner"][:10]

    async def get(*paths):
        for path in paths:
            headers = {"Authorization": f"Bearer {facts['owner']}", "Accept-Encoding": "gzip"}
            reply = await server.get(f"/api/{path}", headers)
            assert reply.status == 200, f"{path}: {reply.status}\n{server.log}"

    async def ask(guest, kind, **fields):
        reply = await guest.ask(kind, **fields)
        assert reply["type"] == "ok", reply
        return reply

    async def attempt():
        await ask(last, "join", room=(await ask(last, "attempt", round=round))["code"])

    async def is_closed():
        await asyncio.sleep(0.2)
        reply = await server.get(f"/api/rounds/{round}", {"Authorization": f"Bearer {facts['owner']}"})
        return reply.json()["closed"]

    async def close():
        await ask(last, "resign", race=await last.boards.get())
        await wait_until(is_closed)

    return {
        "nothing": partial(asyncio.sleep, 2),
        "the club's page": partial(get, club),
        "its other pages": partial(
            get,
            f"{club}/seasons/{facts['season']}",
            f"{club}/honours",
            f"{club}/leaderboard?game=trigon",
            f"rounds/{round}",
        ),
        "a member's pages": partial(get, "waiting", f"players/{me}", f"players/{me}/races?size=100"),
        "the club's CSV": partial(get, f"{club}/results.csv"),
        "the club's workbook": partial(get, f"{club}/results.xlsx"),
        "the owner's CSV": partial(get, "admin/results.csv"),
        "the owner's workbook": partial(get, "admin/results.xlsx"),
        "a backup": partial(ask, owner, "back_up"),
        "a ghost's rename": partial(ask, owner, "rename_player", player=me, name="renamed"),
        "the last attempt's start": attempt,
        "the round's close": close,
        "the round's replay": partial(get, f"races/{round}", f"races/{round}/0/record"),
    }


@asynccontextmanager
async def serving(keys: list[Key], store: str) -> AsyncIterator[tuple[Server, Redis | None]]:
    """A server that has these keys, and a client of its Redis."""
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        env = {"PATH": ""} if store == "memory" else {}
        server = stack.enter_context(closing(Server(Path(scratch), env=env, **dict.fromkeys(RAISED, 10**7))))
        data = DataFolder(server.data_dir)
        if store == "given":
            given = stack.enter_context(RedisServer(Path(scratch, "redis"), *DURABLE))
            async with aclosing(await connect(given.url)) as database:
                await write_keys(database, keys)
            server.settings["redis"], redis = given.url, given.client
        else:
            # A server that finds a Redis moves this file's data into it.
            data.path.mkdir()
            write_changes(data.memory, [], keys, [])
            redis = None if store == "memory" else Redis(unix_socket_path=str(data.redis_socket), protocol=2)
        await server.start()
        yield server, redis
        assert "Traceback" not in server.log, server.log


async def stalls_of(folder: Path, name: str, store: str) -> float:
    """Prints each use's figures, and gives the slowest ack of all."""
    click.echo(f"{name}, {store}: the slowest ack, Redis's longest command, and the time taken")
    worst, facts = 0.0, json.loads((folder / f"{name}.json").read_text())
    async with (
        serving(read_backup(folder / f"{name}.backup"), store) as (server, redis),
        another_room(server) as slowest_ack,
    ):
        if redis:
            redis.config_set("slowlog-log-slower-than", 1000, "slowlog-max-len", 10_000)
        for label, use in (await uses(server, facts)).items():
            if redis:
                redis.slowlog_reset()
            await slowest_ack()
            began = time.perf_counter()
            await use()
            took, ack = time.perf_counter() - began, await slowest_ack()
            commands = [entry["duration"] for entry in redis.slowlog_get(10_000)] if redis else []
            longest = f"{max(commands) / 1000:4.0f} ms" if commands else "      -"
            click.echo(f"  {label:26}{ack:5.0f} ms  {longest}  {took:6.2f} s")
            worst = max(worst, ack)
    return worst


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.option("--rounds", default=3650, type=click.IntRange(30), show_default=True)
@click.option("--members", default=8, show_default=True)
@click.option("--reads", default=200, show_default=True)
def page(rounds: int, members: int, reads: int) -> None:
    """Reads the pages of two clubs in turn, each at the end of a month of 30 rounds with a round open.

    A page is read as it usually is, and again just after a void, when its table is worked out afresh.
    """
    sys.exit(0 if asyncio.run(measure((30, rounds), members, reads)) else 1)


_clubs = click.option("--club", "names", type=click.Choice(list(CLUBS)), multiple=True, default=list(CLUBS))


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@_clubs
def prepare(folder: Path, names: list[str]) -> None:
    """Makes the data of a club of 8 after five years, and of a club of 500 after a month."""
    folder.mkdir(parents=True, exist_ok=True)
    sizes = {}
    for name in names:
        sizes[name] = asyncio.run(prepare_club(folder, name, *CLUBS[name]))
        click.echo(f"{name}: {sizes[name]:.1f} MB in Redis")
    sys.exit(sizes.get("five-years", 0) > MOST_MB)


@main.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@_clubs
@click.option("--store", "stores", type=click.Choice(STORES), multiple=True, default=STORES)
def stalls(folder: Path, names: list[str], stores: list[str]) -> None:
    """Serves each prepared club from each kind of store, while another room keeps moving."""
    acks = [asyncio.run(stalls_of(folder, name, store)) for name in names for store in stores]
    click.echo(f"The slowest ack of all took {max(acks):.0f} ms.")
    sys.exit(max(acks) > LONGEST_ACK_MS)


if __name__ == "__main__":
    main()
