"""A server on a machine whose clock goes wrong. Its store shares that clock."""

import contextlib
import json
import time
from datetime import UTC, datetime

import pytest
import redis

from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import write_move
from samedeal.rules.position import opening
from samedeal.runtime.appends import room_key
from samedeal.solver.search import Budget, solve
from samedeal.storage.timekeeper import TOLERANCE_MS
from tests.support.clubs import DAY, HOUR, at
from tests.support.moved_clock import MovedClock
from tests.support.samples import shortest_win
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until

NOON, YEAR = at("2027-03-10T12:00"), 365 * DAY
SAMPLE = shortest_win()
STORES = pytest.mark.parametrize("env", [{}, {"PATH": ""}], ids=["private Redis", "memory"])


class Machine:
    """A server, and a player on it. The true time starts at `NOON`."""

    def __init__(self, clock):
        self._clock = clock
        self._began = time.monotonic()
        self.set_clock(0)

    def true_time(self):
        return NOON + round((time.monotonic() - self._began) * 1000)

    def set_clock(self, error):
        self._clock.move_to(self.true_time() + error)

    async def step(self, error):
        """Sets the clock, and waits until the server has noticed."""
        noticed = self.server.log.count("machine's clock")
        self.set_clock(error)
        await wait_until(lambda: self.server.log.count("machine's clock") > noticed)

    async def time_is(self, error, within=60_000):
        async def agrees():
            return abs((await self.north.request("ping"))["now"] - self.true_time() - error) < within

        await wait_until(agrees)

    async def get(self, path):
        return (await self.server.get(f"/api/{path}", {"Authorization": f"Bearer {self.north.token}"})).json()

    async def history(self, length):
        async def listed():
            races = (await self.get(f"players/{self.north.id}/races"))["races"]
            return len(races) == length and races

        return await wait_until(listed)

    async def board(self, query):
        return [entry["ms"] for entry in (await self.get(f"leaderboards/trigon?{query}"))["entries"]]

    @contextlib.contextmanager
    def redis(self):
        with contextlib.chdir(self.server.data_dir), redis.Redis(unix_socket_path="redis.sock") as client:
            yield client

    def jobs(self):
        with self.redis() as client:
            return {job.decode(): due for job, due in client.zrange("samedeal:jobs", 0, -1, withscores=True)}

    async def sealed_race(self):
        """Starts a ranked race, and gives the moves that win it."""
        code = await start_race(self.north, seed=None)
        with self.redis() as client:
            events = [json.loads(*fields.values()) for _, fields in client.xrange(room_key(code, "log"))]
        [deal] = (int(event[4]) for event in events if event[0] == "started")
        game = GAMES["trigon"]
        return list(map(write_move, solve(game, opening(game, deal_numbered(deal)), Budget()).moves))

    async def found_club(self):
        made = await self.north.request("create_club", name="Owls", timezone="UTC", rhythm=None)
        await self.north.request("configure_club", club=made["club"], rhythm={"weekday": None, "hour": 18})
        await wait_until(lambda: self.jobs().get(f"rhythm {made['club']}") == NOON + 6 * HOUR)
        return made["club"]


@pytest.fixture
def machine(tmp_path, start_server, player):
    clock, servers = MovedClock(tmp_path), []

    async def boot(env=None, **timers):
        booted = Machine(clock)
        booted.server = await start_server(env=clock.env | (env or {}), timers=timers)
        servers.append(booted.server)
        booted.north = await player(booted.server, "north")
        return booted

    yield boot
    assert not any("Traceback" in server.log for server in servers)


@STORES
async def test_steps_in_mid_race_leave_its_time_true(machine, env):
    pi = await machine(env)
    before_start = pi.true_time()
    await start_race(pi.north, seed=SAMPLE.deal)
    after_start = pi.true_time()
    for number, error in enumerate([YEAR, 0, -HOUR]):
        pi.set_clock(error)
        await pi.north.play(SAMPLE.moves[number])  # The append is the first to meet the step.
    await pi.step(HOUR)
    before_win = pi.true_time()
    await play_all(pi.north, SAMPLE.moves[3:])
    longest = pi.true_time() - before_start

    [race] = await pi.history(1)
    assert before_win - after_start - 100 <= race["ms"] <= longest + 100
    assert abs(race["at"] - before_win) < longest + TOLERANCE_MS
    assert await wait_until(lambda: pi.board(f"deal={SAMPLE.deal}")) == [race["ms"]]


@STORES
async def test_a_race_across_a_boot_in_the_past_runs_on_and_does_not_rank(machine, env):
    pi = await machine(env)
    await start_race(pi.north, seed=SAMPLE.deal)
    await pi.north.play(SAMPLE.moves[0])
    await pi.server.kill()
    pi.set_clock(-HOUR)
    await pi.server.start()
    await play_all(pi.north, SAMPLE.moves[1:])
    await pi.north.finished()
    assert pi.north.room["race"]["mistimed"]
    [spoiled] = await pi.history(1)
    assert spoiled["mistimed"]
    assert spoiled["ms"] > 1000

    await start_race(pi.north, seed=SAMPLE.deal, countdown=1)
    await play_all(pi.north, SAMPLE.moves)
    timed, _ = await pi.history(2)
    assert not timed["mistimed"]
    assert await wait_until(lambda: pi.board(f"deal={SAMPLE.deal}")) == [timed["ms"]]

    pi.set_clock(30 * DAY)  # The machine had been off for a month, and now hears the time.
    await pi.time_is(30 * DAY)


async def test_a_year_ahead_and_back_destroys_nothing_and_stops_no_schedule(machine):
    pi = await machine()
    club = await pi.found_club()
    round = (await pi.north.request("open_round", club=club, closes=NOON + DAY))["round"]
    tournament = (await pi.north.request("create_tournament", name="Cup"))["tournament"]
    lobby = await pi.north.create_room()
    await wait_until(lambda: pi.jobs()[f"round {round}"] > NOON + HOUR)
    jobs, files = pi.jobs(), sorted(pi.server.data_dir.glob("backups/*"))
    assert jobs["backup "] == NOON + 16 * HOUR

    await pi.step(YEAR)
    await pi.server.restart()
    for error in (YEAR, 0):
        pi.set_clock(error)
        await pi.north.join(lobby)
        assert (await pi.get("daily/trigon"))["today"] == "2027-03-10"
        assert not (await pi.get(f"rounds/{round}"))["closed"]
        assert (await pi.get(f"tournaments/{tournament}"))["name"] == "Cup"
        assert pi.jobs().items() >= jobs.items()
    assert sorted(pi.server.data_dir.glob("backups/*")) == files


async def test_a_clock_that_stays_is_followed_both_ways_and_everything_recovers(machine, player):
    pi = await machine(CLOCK_TRIAL_MS=500, CLOCK_LONGEST_TRIAL_MS=1500, NODE_SILENCE_MS=2000)
    club = await pi.found_club()
    await start_race(pi.north)
    pi.set_clock(YEAR)
    [cut_off] = await pi.history(1)
    assert (cut_off["status"], cut_off["mistimed"]) == ("unfinished", True)
    await play_all(pi.north, await pi.sealed_race())
    await wait_until(lambda: pi.board("period=day"))
    await wait_until(lambda: pi.jobs()["backup "] > NOON + YEAR and pi.jobs()[f"rhythm {club}"] > NOON + YEAR)
    south = await player(pi.server, "south")
    lobby = await south.create_room(countdown=1)

    pi.set_clock(0)
    await pi.time_is(0)
    await wait_until(lambda: pi.jobs()[f"rhythm {club}"] == NOON + 6 * HOUR)
    await wait_until(lambda: pi.jobs()["backup "] == NOON + 16 * HOUR)
    await play_all(pi.north, await pi.sealed_race())
    today, *_ = await pi.history(3)
    assert datetime.fromtimestamp(today["at"] / 1000, UTC).date().isoformat() == "2027-03-10"
    for period in ("day", "week"):

        async def has_only_today(period=period):
            return await pi.board(f"period={period}") == [today["ms"]]

        await wait_until(has_only_today)
    await south.join(lobby)
    await south.ready()
    await south.started()
    assert south.room["race"]["starts"] < NOON + HOUR


async def test_a_machine_that_was_off_for_a_month_has_the_right_time_at_once(machine):
    pi = await machine()
    log = room_key(await pi.north.create_room(), "log")
    kept = f"samedeal:tournament:{(await pi.north.request('create_tournament', name='Cup'))['tournament']}"
    await pi.north.leave()
    await pi.server.stop()
    pi.set_clock(30 * DAY)
    await pi.server.start()
    assert (await pi.get("daily/trigon"))["today"] == "2027-04-09"
    with pi.redis() as client:
        await wait_until(lambda: not client.exists(log), what="the idle room to expire")
        assert client.exists(kept)
