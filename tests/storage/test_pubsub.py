import asyncio
from contextlib import aclosing

import pytest
from structlog.testing import capture_logs

from samedeal.storage.database import UNAVAILABLE
from samedeal.storage.pubsub import Subscriptions
from samedeal.storage.remote import connect
from tests.support.proxy import Proxy
from tests.support.waiting import wait_until


class Listener(Subscriptions):
    def __init__(self, database):
        self.messages = asyncio.Queue()
        self.gaps = asyncio.Queue()
        super().__init__(
            database, lambda *message: self.messages.put_nowait(message), lambda: self.gaps.put_nowait(True)
        )


async def test_messages_arrive_from_the_moment_of_subscribing_until_unsubscribing(database):
    async with Listener(database) as listener:
        await asyncio.gather(listener.subscribe(b"a"), listener.subscribe(b"a"), listener.subscribe("b"))
        await database.redis.publish("a", b"\xff")
        assert await listener.messages.get() == (b"a", b"\xff")
        await listener.unsubscribe(b"a")
        await database.redis.publish("a", "unwanted")
        await database.redis.publish("b", "wanted")
        assert await listener.messages.get() == (b"b", b"wanted")
        assert await database.redis.publish("a", "") == 0
        assert listener.gaps.empty()


async def test_leaving_and_coming_straight_back_misses_nothing(database):
    async with Listener(database) as listener:
        for turn in range(20):
            await asyncio.gather(listener.subscribe("a"), listener.unsubscribe("a"), listener.subscribe("a"))
            await database.redis.publish("a", turn)
            assert await listener.messages.get() == (b"a", b"%d" % turn)


async def test_a_subscriber_that_fails_does_not_end_the_subscription(database, caplog):
    shares = []
    async with Subscriptions(database, lambda _, data: shares.append(6 // int(data)), print) as listener:
        await listener.subscribe("a")
        await database.redis.publish("a", 0)
        await database.redis.publish("a", 2)
        assert await wait_until(lambda: shares) == [3]
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("fault", ["restart", "dropped", "silent"])
async def test_a_gap_is_reported_once_the_channel_is_followed_again(own_redis, fault, monkeypatch):
    monkeypatch.setattr("samedeal.storage.pubsub._HEARTBEAT", 0.1)
    async with (
        Proxy(own_redis.port) as link,
        aclosing(await connect(f"redis://127.0.0.1:{link.port}")) as database,
        Listener(database) as listener,
    ):
        await listener.subscribe("a")
        if fault == "restart":
            own_redis.restart()
        elif fault == "dropped":
            own_redis.client.client_kill_filter(_type="pubsub")
        else:
            links = link.accepted
            link.down.hold()
            await wait_until(lambda: link.accepted > links)
            link.down.release()
        await listener.gaps.get()
        own_redis.client.publish("a", "after")
        assert await listener.messages.get() == (b"a", b"after")


async def test_subscribing_while_redis_is_away_fails_and_leaves_nothing_behind(own_redis):
    async with aclosing(await connect(own_redis.url)) as database, Listener(database) as listener:
        await listener.subscribe("a")
        own_redis.kill()
        with pytest.raises(UNAVAILABLE):
            await listener.subscribe("b")
        own_redis.start()
        await listener.gaps.get()
        assert own_redis.client.pubsub_channels() == [b"a"]


async def test_a_refused_subscription_is_logged_once_and_so_is_its_return(own_redis):
    async with aclosing(await connect(own_redis.url)) as database, Listener(database) as listener:
        await listener.subscribe("a")
        with capture_logs() as logs:
            own_redis.client.execute_command("ACL SETUSER default -subscribe")
            own_redis.client.client_kill_filter(_type="pubsub")
            await wait_until(
                lambda: own_redis.client.info("errorstats").get("errorstat_NOPERM", {}).get("count", 0) > 2
            )
            own_redis.client.execute_command("ACL SETUSER default +subscribe")
            await listener.gaps.get()
            await wait_until(lambda: "is back" in logs[-1]["event"])
    assert sum("'subscribe' command" in line.get("reason", "") for line in logs) == 1
    assert len(logs) == 3


@pytest.mark.parametrize("part", ["locate", "dial"])
async def test_an_error_that_nobody_foresaw_is_logged_and_outlived(
    redis_url, shared_redis, part, monkeypatch
):
    async def broken(_):
        raise KeyError("unforeseen")

    async with aclosing(await connect(redis_url)) as database, Listener(database) as listener:
        await listener.subscribe("a")
        with capture_logs() as logs, monkeypatch.context() as patch:
            patch.setattr(database, part, broken)
            shared_redis.client.client_kill_filter(_type="pubsub")
            await wait_until(lambda: any(isinstance(line.get("exc_info"), KeyError) for line in logs))
        await listener.gaps.get()
        shared_redis.client.publish("a", "after")
        assert await listener.messages.get() == (b"a", b"after")
