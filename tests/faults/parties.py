"""Three racers and a spectator, who race again and again whatever happens to the servers."""

import asyncio
import contextlib
import functools
import itertools
import time

from samedeal.client import IllegalMove
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import write_move
from samedeal.rules.position import opening
from samedeal.solver.search import Budget, solve
from samedeal.storage.database import UNAVAILABLE
from tests.faults.checks import check_acks, check_boards, check_end, check_times, check_view, read_races
from tests.faults.witness import witness
from tests.support.samples import wins
from tests.support.waiting import wait_until

RACE_SECONDS = 180
"""A race that takes longer than this, outages included, is stuck."""
CATCH_UP_SECONDS = 30


class Party:
    NAMES = ("north", "south", "east", None)

    def __init__(self, database, random, pause):
        """`pause` is the mean time between a racer's bursts of moves."""
        self.races = []
        """The room and the id of each race that has been run."""
        self.closing = False
        self.mistimed = 0
        self._asked_at = 0
        """When the request was made that leads to the next race."""
        self._database = database
        self._random = random
        self._pause = pause

    @contextlib.asynccontextmanager
    async def connected(self, url):
        async with contextlib.AsyncExitStack() as stack:
            self.clients = [await stack.enter_async_context(witness(url, name)) for name in self.NAMES]
            self.racers = [client for client in self.clients if client.id]
            yield self

    async def play(self):
        while not self.closing:
            sample = self._random.choice(wins("thoughtful")[:10])
            settings, races = self._random.choice(
                [
                    ({"game": "trigon"}, 3),
                    ({"game": "trigon"}, 3),
                    ({"game": "trigon", "time_limit": 3}, 1),
                    ({"game": "trigon", "grace": 1}, 1),
                    ({"game": "thoughtful", "seed": sample.deal}, 1),
                ]
            )
            async with asyncio.timeout(RACE_SECONDS):
                code = await self.racers[0].create_room(countdown=0, **settings)
                await asyncio.gather(
                    self.clients[-1].watch(code), *(racer.join(code) for racer in self.racers[1:])
                )
            for _ in range(races):
                if not self.closing:
                    self._asked_at = time.monotonic()
                    await self._race(
                        code, self.racers, functools.partial(_ready_for_next, self.racers[0].race.get("id"))
                    )

    async def check(self, nodes):
        """Gives a line for each thing that is wrong."""
        problems, races = [], []
        for code in dict(self.races):
            races += (await read_races(self._database, code)).values()
        if [race.id for race in races] != [race_id for _, race_id in self.races]:
            problems.append(f"end: the logs do not have the races that the clients ran: {self.races}")
        for race in races:
            found = list(check_end(race, [client.accounts[race.id] for client in self._audience(race)]))
            for client in self._audience(race):
                seat, account = seat_in(race, client), client.accounts[race.id]
                found += check_view(race, seat, account)
                found += check_acks(race, seat, account) if seat is not None else ()
                found += check_times(race, account)
            self.mistimed += race.mistimed
            problems += [f"{problem} (race {race.id})" for problem in found]
        return problems + await self.check_results(races, nodes)

    async def check_results(self, races, nodes):
        problems = []
        for racer, node in zip(self.racers, itertools.cycle(nodes)):
            history, career = await history_of(racer, node), await _career_of(racer.id, node)
            problems += check_boards(racer.id, races, history, career)
        return problems

    async def _race(self, code, racers, enter):
        """Has `racers` run the race that `enter` gets them the cards for, and gives it as it was logged."""
        try:
            async with asyncio.timeout(RACE_SECONDS):
                await asyncio.gather(*map(enter, racers))
                for racer in racers:
                    racer.accounts[racer.race["id"]].start = self._asked_at, time.monotonic()
                race = await self._logged(code, racers[0].race["id"], bool)
                line = self._line(race)
                await asyncio.gather(*(self._run(racer, self._plan(line)) for racer in racers))
                race = await self._logged(code, race.id, lambda race: race.archivals)
        except TimeoutError:
            views = [(client.room.get("phase"), client.race.get("racers")) for client in self.clients]
            raise AssertionError(f"Room {code} is stuck. Its clients see {views}") from None
        self.races.append((code, race.id))
        # Diffs may still be on their way. A view that never catches up is left for the checks to report.
        failed_already = any(racer.accounts[race.id].taken_back for racer in racers)
        with contextlib.suppress(AssertionError):
            await wait_until(
                lambda: self._views_match(race), seconds=0 if failed_already else CATCH_UP_SECONDS
            )
        return race

    def _line(self, race):
        if race.sealed:
            return _winning_line(race.game, race.deal)
        return next(sample.moves for sample in wins(race.game) if int(sample.deal) == race.deal)

    def _plan(self, line):
        """The winning line with some moves taken back and made again; now and then, only part of it."""
        plan = []
        for move in line[:-1]:
            plan += [move, "U", move] if self._random.random() < 0.1 else [move]
        if self._random.random() < 0.2:
            return [*plan[: self._random.randrange(len(plan))], "resign"]
        return [*plan, line[-1]]

    async def _run(self, racer, plan):
        try:
            while plan:
                size = self._random.choice([1, 1, 2, 4])
                burst, plan = plan[:size], plan[size:]
                steps = [racer.play(move) for move in burst if move != "resign"]
                for outcome in await asyncio.gather(*steps, return_exceptions=True):
                    if outcome is not None:
                        raise outcome
                if "resign" in burst:
                    await racer.resign()
                await asyncio.sleep(self._random.uniform(0, 2 * self._pause))
        except IllegalMove as refusal:
            if refusal.code != "not_racing":
                raise

    async def _logged(self, code, race_id, condition):
        """Looks into Redis, which is also how a racer here learns a sealed deal."""
        while True:
            with contextlib.suppress(*UNAVAILABLE):
                race = (await read_races(self._database, code)).get(race_id)
                if race and condition(race):
                    return race
            await asyncio.sleep(0.25)

    def _audience(self, race):
        return [client for client in self.clients if client.id in (None, *race.players)]

    def _views_match(self, race):
        audience = self._audience(race)
        looks = [(client, client.look()) for client in audience if client.race.get("id") == race.id]
        return len(looks) == len(audience) and all(
            account.ends and not any(check_view(race, seat_in(race, client), account))
            for client, account in looks
        )


async def _ready_for_next(last, racer):
    await racer.ready()
    await racer.until(lambda: racer.race.get("id") != last and racer.has_cards)


def seat_in(race, client):
    return race.players.index(client.id) if client.id else None


async def history_of(racer, node):
    history = []
    for page in itertools.count(1):
        reply = await node.get(f"/api/players/{racer.id}/races?size=100&page={page}", racer.as_viewer)
        if not (rows := reply.json()["races"]):
            break
        history += [row["race"] for row in rows]
    return history


async def _career_of(player, node):
    career = (await node.get(f"/api/players/{player}")).json()["games"].get("trigon", {})
    entry = (await node.get(f"/api/leaderboards/trigon?board=wins&player={player}")).json()["me"] or {}
    return {
        "races": career.get("races", 0),
        "wins": career.get("wins", 0),
        "wins board": entry.get("wins", 0),
    }


def _winning_line(game_id, deal):
    game = GAMES[game_id]
    return list(map(write_move, solve(game, opening(game, deal_numbered(deal)), Budget()).moves))
