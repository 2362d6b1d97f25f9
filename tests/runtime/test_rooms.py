"""Taking up a room from its log: a long one, and one that cannot be read."""

import asyncio
import dataclasses

import pytest

from samedeal.errors import Refused
from samedeal.protocol.occasions import OpenRoom
from samedeal.protocol.settings import Settings
from samedeal.race import events as ev
from samedeal.race import views
from samedeal.race.room import Room
from samedeal.runtime.appends import read_news, room_key
from samedeal.runtime.background import Background
from samedeal.runtime.bus import Bus
from samedeal.runtime.clock import Clock
from samedeal.runtime.roomlog import PAGE
from samedeal.runtime.rooms import Rooms
from tests.race.rooms import CODE, entrant
from tests.support.waiting import wait_until

NORTH, SOUTH = entrant("north"), entrant("south")
SETTINGS = Settings(countdown=0)
OPENING = [ev.Opened("north", "key", SETTINGS, None, OpenRoom()), ev.Joined(NORTH), ev.Joined(SOUTH)]
CHECKPOINT = room_key(CODE, "checkpoint")


def race(number):
    return [
        ev.Requested("south", number),
        ev.Said("south", "south", "again", False),
        ev.Started(f"race{number}", SETTINGS, "numbered", "1", None, (NORTH, SOUTH), OpenRoom()),
        *(ev.Moved(0, n, move) for n, move in enumerate(["D", "D", "AC:W>F", *"D" * (PAGE // 2)])),
        *(ev.Retired(seat, "resigned") for seat in (0, 1)),
        ev.Finished(),
        ev.Archived(f"race{number}"),
        ev.Reopened(),
    ]


async def write(database, code, events, at=1000):
    pipeline = database.redis.pipeline(transaction=False)
    for count, event in enumerate(events, 1):
        pipeline.xadd(room_key(code, "log"), {"*": ev.encode_event(event)}, id=f"{at}-{count}")
    await pipeline.expire(room_key(code, "log"), 600).execute()


@pytest.fixture
async def node(database):
    """Gives the rooms of a node that has just started."""
    background = Background()
    yield lambda: Rooms("node", database, Clock(), background, Bus(), 5000)
    await background.stop()


async def read(rooms, code=CODE):
    async with rooms.hold(code) as live:
        return live.room


@pytest.fixture
async def veteran(database, node):
    """A room after five races, folded from the start by a node that has left a checkpoint."""
    await write(database, CODE, OPENING + [event for number in range(5) for event in race(number)])
    room = await read(rooms := node())
    await rooms.poll()
    await wait_until(lambda: database.redis.exists(CHECKPOINT))
    return room


async def test_only_the_last_race_is_folded_and_the_room_is_the_same(database, node, veteran, monkeypatch):
    folded, apply = [], Room.apply
    monkeypatch.setattr(Room, "apply", lambda room, entry, *rest: folded.append(apply(room, entry, *rest)))
    room = await read(node())
    assert len(folded) <= len(race(0))
    assert views.room_message(room, 2000) == views.room_message(veteran, 2000)
    assert room.members["north"].points == 5
    ours, theirs = (dataclasses.replace(each, race=None, previous_race=None) for each in (room, veteran))
    assert dataclasses.asdict(ours) == dataclasses.asdict(theirs)
    assert 0 < await database.redis.ttl(CHECKPOINT) <= 600


@pytest.mark.parametrize("damage", [{"room": "{"}, {"release": "other", "room": '{"code": "ACDEFH"}'}])
async def test_a_checkpoint_that_cannot_be_used_is_passed_over(database, node, veteran, damage):
    await database.redis.hset(CHECKPOINT, mapping=damage)
    assert (await read(node())).members == veteran.members


async def test_a_checkpoint_does_not_outlast_its_place_in_the_log(database, node, veteran):
    await database.redis.delete(room_key(CODE, "log"))
    await write(database, CODE, OPENING, at=5000)
    assert (await read(node())).races == 0


async def test_a_log_that_cannot_be_read_stops_no_other_room(database, node):
    await write(database, CODE, OPENING)
    await write(database, "BROKEN", OPENING)
    async with (rooms := node()).hold(CODE) as sound, rooms.hold("BROKEN") as broken:
        await database.redis.xadd(room_key("BROKEN", "log"), {"*": '["from the future"]'}, id="1000-4")
        async with asyncio.timeout(10):
            outcomes = await asyncio.gather(broken.refresh(), sound.refresh(), return_exceptions=True)
    assert isinstance(outcomes[0], Refused)
    assert outcomes[1] is None


def test_news_that_cannot_be_read_hides_no_other_news():
    message = b'BROKEN 1-1 1-2 ["from the future"]\nACDEFH 1-1 1-2 ["called"]\n'
    assert [news.code for news in read_news(message)] == [CODE]
