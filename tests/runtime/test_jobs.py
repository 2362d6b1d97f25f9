import asyncio

import pytest

from samedeal import timers
from samedeal.runtime.background import Background
from samedeal.runtime.jobs import Jobs
from tests.support.waiting import wait_until


class Fleet:
    """Three nodes on one clock, which the test moves. Each run of a job waits for the test to end it."""

    def __init__(self, database):
        self.time, self.runs, self.background = 1000, [], Background()
        self.nodes = [Jobs(database, self, self.background, lambda: None) for _ in range(3)]
        for node in self.nodes:
            node.define("chore", self._run)

    def now(self):
        return self.time

    async def _run(self, subject):
        self.runs.append((subject, outcome := asyncio.get_running_loop().create_future()))
        return await outcome

    async def fire_at(self, time, nodes=slice(None)):
        """Gives the subjects of all runs so far."""
        self.time = time
        await asyncio.gather(*(node.fire() for node in self.nodes[nodes]))
        await self.background.start(asyncio.sleep(0))
        return [subject for subject, _ in self.runs]

    async def end_run(self, again=None):
        self.runs[-1][1].set_result(again)
        await wait_until(lambda: not self.background._tasks)


@pytest.fixture
async def fleet(database):
    fleet = Fleet(database)
    await fleet.nodes[0].schedule("chore", "a b", 2000)
    yield fleet
    await fleet.background.stop()


async def test_a_job_fires_once_when_it_is_due_however_many_nodes_look(fleet):
    assert await fleet.fire_at(1999) == []
    assert await fleet.fire_at(2000) == ["a b"]
    await fleet.end_run()
    assert await fleet.fire_at(10**9) == ["a b"]


async def test_a_job_whose_time_passed_with_every_node_down_fires_once(fleet):
    assert await fleet.fire_at(10**9) == ["a b"]
    assert await fleet.fire_at(10**9 + 1) == ["a b"]


async def test_a_long_job_is_left_to_its_node_until_that_node_dies(fleet):
    for second in range(2, 60):
        assert await fleet.fire_at(second * 1000, slice(1)) == await fleet.fire_at(second * 1000) == ["a b"]
    assert await fleet.fire_at(60_000 + timers.JOB_LEASE_MS, slice(1, None)) == ["a b"] * 2


async def test_a_job_that_fails_comes_round_again(fleet):
    await fleet.fire_at(2000)
    fleet.runs[0][1].set_exception(RuntimeError())
    await wait_until(lambda: not fleet.background._tasks)
    assert await fleet.fire_at(2000 + timers.JOB_LEASE_MS) == ["a b"] * 2


async def test_a_job_says_when_it_is_due_again(fleet):
    await fleet.fire_at(2000)
    await fleet.end_run(again=50_000)
    assert await fleet.fire_at(49_999) == ["a b"]
    assert await fleet.fire_at(50_000) == ["a b"] * 2


async def test_a_job_scheduled_anew_while_it_runs_keeps_its_new_time(fleet):
    await fleet.fire_at(2000)
    await fleet.nodes[1].schedule("chore", "a b", 50_000)
    await fleet.end_run()
    assert await fleet.fire_at(50_000) == ["a b"] * 2


async def test_a_cancelled_job_never_fires_and_an_unknown_kind_is_kept_for_a_newer_node(fleet):
    await fleet.nodes[0].cancel("chore", "a b")
    await fleet.nodes[0].schedule("novelty", "c", 2000)
    assert await fleet.fire_at(2000) == []
    fleet.nodes[2].define("novelty", fleet._run)
    assert await fleet.fire_at(2000 + timers.JOB_LEASE_MS, slice(2, None)) == ["c"]
