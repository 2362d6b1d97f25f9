"""What a room's commentator asks of the solver."""

import asyncio
from types import SimpleNamespace

import pytest

from samedeal.features.analysis.commentary import Analyst, LiveCommentary, OutlookStore
from samedeal.protocol.commentary import FollowCommentary
from samedeal.race.views import Audience
from samedeal.runtime.background import Background
from samedeal.runtime.workers import Priority
from tests.features.analysis.games import SOUND, CountingWorkers
from tests.race.rooms import Evening
from tests.support.waiting import wait_until


class Held:
    """Stands for the room as a node holds it."""

    def __init__(self, evening):
        self.room, self.now = evening.room, lambda: evening.now


class Spectator:
    audience = Audience.WATCHERS

    def __init__(self, live):
        self.live, self.frames = live, []
        self.session, self.subscriptions = self, {}
        self.socket = SimpleNamespace(write=self.frames.append)


@pytest.fixture(autouse=True)
def spectators_stand_for_their_sessions(monkeypatch):
    monkeypatch.setattr("samedeal.features.analysis.commentary.subscription_of", lambda spectator: spectator)


async def first_frames(database, workers, count):
    """What each of `count` spectators is first sent, of a race that someone has just resigned."""
    evening = Evening("north", "south", game="thoughtful", seed="113").start(113)
    evening.play("north", *SOUND[:5])
    evening.resign("south")
    node = SimpleNamespace(database=database, workers=workers, background=Background())
    commentary, live = LiveCommentary(node, Analyst(node), OutlookStore(database)), Held(evening)
    spectators = [Spectator(live) for _ in range(count)]
    for spectator in spectators:
        await commentary.follow(spectator, FollowCommentary(1))
    await wait_until(lambda: spectators[-1].frames)
    for spectator in spectators:
        commentary.forget(spectator)
    await node.background.stop()
    return [spectator.frames[0] for spectator in spectators]


async def test_a_crowd_costs_one_question_for_each_position_and_one_frame(database):
    workers = CountingWorkers()
    frames = await first_frames(database, workers, 500)
    assert len(workers.asked) == 2
    assert all(frame is frames[0] for frame in frames)
    assert b"winnable" in frames[0]


async def test_with_the_solver_busy_the_verdicts_are_dropped_and_the_ticker_goes_on(database):
    jobs = []

    async def run(*job, priority):
        jobs.append(priority)
        await asyncio.Event().wait()

    [frame] = await first_frames(database, SimpleNamespace(run=run), 1)
    assert (b"resigned" in frame, b"winnable" in frame) == (True, False)
    assert jobs == [Priority.BACKGROUND]
