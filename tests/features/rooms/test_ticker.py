"""When diffs go out."""

from samedeal.features.rooms import broadcast
from samedeal.race.views import Audience
from tests.support.waiting import wait_until


class Room:
    ticks = 0

    def tick(self, audience):
        self.ticks += 1


async def test_a_room_that_asks_again_as_it_is_served_is_served_again():
    racers, room = broadcast.Ticker(Audience.RACERS), Room()
    room.tick = lambda audience: Room.tick(room, audience) or (racers.add(room) if room.ticks < 3 else None)
    racers.add(room)
    await wait_until(lambda: room.ticks == 3)


async def test_each_room_waits_from_its_first_change_and_may_leave_early_with_a_commit(monkeypatch):
    racers, first, second, now = broadcast.Ticker(Audience.RACERS), Room(), Room(), 0.0
    monkeypatch.setattr(broadcast, "monotonic", lambda: now)
    racers.add(first)
    now = 0.04
    racers.add(first)
    racers.add(second)
    racers.tick()
    assert (first.ticks, second.ticks) == (0, 0)
    now = 0.06
    racers.tick()
    assert (first.ticks, second.ticks) == (1, 0)
    now = 1.0
    await wait_until(lambda: second.ticks)
    assert (first.ticks, second.ticks) == (1, 1)
