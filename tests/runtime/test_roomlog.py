"""The compare-and-append, on fakeredis and on Redis."""

import asyncio

import pytest

from samedeal.race import events as ev
from samedeal.runtime.appends import CONTROL, IDLE_ROOM_S, START, Append, count_of, read_news
from samedeal.runtime.roomlog import RoomLogs
from samedeal.storage.pubsub import Subscriptions
from samedeal.storage.timekeeper import TTL_MARGIN_S

CODE = "ACDEFH"
LOG = f"samedeal:room:{{{CODE}}}:log"


def move(seat):
    return b"%d" % seat, ev.Moved(seat, 1, "D")


async def append(logs, cursor, *events, code=CODE, before=None, keep=None):
    lanes = [lane for lane, _ in events]
    _, (outcome,) = await logs.append([Append(code, cursor, list(events), lanes, before, keep)])
    return outcome


@pytest.fixture
def logs(database):
    return RoomLogs(database, "here")


@pytest.fixture
async def cursor(logs):
    return (await append(logs, START, (CONTROL, ev.Called()))).cursor


async def test_what_is_appended_is_read_back_with_redis_s_time(database, logs):
    said = ev.Said("north", "nørth 🂡", 'a "line"\nwith  spaces\u2028', False)
    before = await database.now()
    written = await append(logs, START, (CONTROL, said), move(0))
    read = await append(logs, START)
    assert before <= written.at <= await database.now()
    assert read.missed == [ev.Entry(written.at, said), ev.Entry(written.at, move(0)[1])]
    assert read.cursor == written.cursor


async def test_a_repeated_call_appends_nothing_twice(database, logs, cursor):
    await append(logs, cursor, move(0))
    again = await append(logs, cursor, move(0))
    assert (again.status, len(again.missed)) == ("behind", 1)
    assert await database.redis.xlen(LOG) == 2


async def test_another_seat_s_move_does_not_stop_a_move(logs, cursor):
    await append(logs, cursor, move(11))
    outcome = await append(logs, cursor, move(1))
    assert (outcome.status, [entry.event.seat for entry in outcome.missed]) == ("appended", [11])
    assert (await append(logs, outcome.cursor)).missed == []


async def test_a_missed_change_to_the_room_stops_a_move(logs, cursor):
    await append(logs, cursor, (CONTROL, ev.Finished()))
    assert (await append(logs, cursor, move(0))).status == "behind"


async def test_a_move_at_or_past_the_deadline_is_refused_by_redis_s_clock(database, logs, cursor):
    assert (await append(logs, cursor, move(0), before=await database.now())).status == "behind"
    assert (await append(logs, cursor, move(0), before=await database.now() + 60_000)).status == "appended"


async def test_a_log_that_went_backwards_is_noticed_even_once_it_has_grown_again(database, logs, cursor):
    await database.redis.delete(LOG)
    assert (await append(logs, cursor, move(0))).status == "rewound"
    await database.redis.xadd(LOG, {"*": b'["called"]'}, id=f"{await database.now() + 1}-1")
    assert (await append(logs, cursor, move(0))).status == "rewound"


async def test_a_long_log_is_read_a_page_at_a_time(logs, cursor):
    await append(logs, cursor, *[move(0)] * 1500)
    first = await append(logs, cursor)
    second = await append(logs, first.cursor)
    assert (first.status, second.status) == ("behind", "appended")
    assert (len(first.missed) + len(second.missed), count_of(second.cursor)) == (1500, 1501)


async def test_a_log_expires_only_when_told_that_it_may(database, logs, cursor):
    cursor = (await append(logs, cursor, (CONTROL, ev.Called()), keep=False)).cursor
    assert 0 < await database.redis.ttl(LOG) - TTL_MARGIN_S <= IDLE_ROOM_S
    cursor = (await append(logs, cursor, (CONTROL, ev.Called()), keep=True)).cursor
    await append(logs, cursor, move(0))
    assert await database.redis.ttl(LOG) == -1


async def test_looking_for_a_room_that_is_not_there_stores_nothing(database, logs):
    assert (await append(logs, START)).missed == []
    assert await database.redis.keys("samedeal:room:*") == []


async def test_a_follower_hears_a_whole_batch_in_one_message(database, logs):
    other, heard = RoomLogs(database, "there"), asyncio.Queue()
    cursors = {code: (await append(other, START, move(0), code=code)).cursor for code in ("AAAAAA", "CCCCCC")}
    async with Subscriptions(database, lambda _, message: heard.put_nowait(message), lambda: None) as news:
        await news.subscribe(other.channel(CODE))
        await logs.append([Append(code, at, [move(1)], [b"1"], None, None) for code, at in cursors.items()])
        items = list(read_news(await heard.get()))
    assert {item.code: item.follows for item in items} == cursors
    assert [item.entry.event for item in items] == [move(1)[1]] * 2
