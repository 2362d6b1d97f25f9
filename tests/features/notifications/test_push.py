import asyncio
import dataclasses
from types import SimpleNamespace

import pytest

from samedeal.errors import Refused
from samedeal.features.notifications.notifier import Notifier
from samedeal.features.notifications.outbox import Outbox
from samedeal.features.notifications.subscribing import PushHandlers
from samedeal.protocol.notices import RacingNow, RoundResult, SubscribePush, UnsubscribePush
from samedeal.storage.restoring import replace_all
from samedeal.storage.snapshot import take_snapshot
from samedeal.transport.limits import Limits
from tests.support.push import PushService, claims_in

RESULT = RoundResult(path="rounds/1", club="Tuesdays")


class Pushing:
    def __init__(self, site, service):
        self.site, self.service = site, service
        limits = Limits(devices_per_player=3, pushes_per_hour=4)
        self.configure(limits=limits, push_services=[service.url])

    def configure(self, **options):
        self.site.context.options = dataclasses.replace(self.site.context.options, **options)
        self.handlers = PushHandlers(self.site.context)

    async def subscribe(self, player, device=None, **changes):
        device = device or self.service.device()
        await self.handlers.subscribe(session_of(player), SubscribePush(1, **device.subscription | changes))
        return device

    async def tell(self, key, notice=RESULT, delay=0):
        """Tells everyone, and has two nodes empty the outbox at once."""
        await Notifier(self.site.database).tell(key, [player.id for player in self.site.members], notice)
        self.site.now += delay
        await asyncio.gather(*(Outbox(self.site.context).send() for _ in range(2)))


def session_of(player):
    return SimpleNamespace(named=lambda: player.id)


@pytest.fixture
def pushing(site):
    with PushService() as service:
        yield Pushing(site, service)


async def test_each_device_gets_a_notice_once_signed_and_encrypted(site, pushing):
    (key,) = {reply["key"] for reply in await asyncio.gather(site.get("push"), site.get("push"))}
    devices = [await pushing.subscribe(player) for player in (site.north, site.north, site.east)]
    await pushing.subscribe(site.north, devices[0])

    for _ in range(2):
        await pushing.tell("now", RacingNow(path="r/1", club="Ünter uns", player=site.south.id), delay=60_000)

    told = {
        "kind": "racing_now",
        "path": "r/1",
        "club": "Ünter uns",
        "player": site.south.id,
        "name": "south",
    }
    for device in devices:
        assert device.notices == [told]
        headers, body = device.posts[0]
        assert claims_in(headers, key) == {"aud": pushing.service.url, "sub": "https://cards.example.org"}
        assert (headers["TTL"], b"south" in body) == ("840", False)


async def test_a_backup_keeps_the_key_and_the_devices(site, pushing):
    key, device = (await site.get("push"))["key"], await pushing.subscribe(site.north)
    await replace_all(site.database, await take_snapshot(site.database))
    await pushing.tell("1")
    ((headers, _),) = device.posts
    assert claims_in(headers, key)


async def test_what_is_no_longer_true_is_not_pushed(site, pushing):
    device = await pushing.subscribe(site.north)
    await pushing.tell("now", RacingNow(path="r/1", club="", player=site.south.id), delay=900_000)
    assert device.posts == []


async def test_a_dead_device_is_dropped_a_failing_one_kept_and_no_redirect_followed(site, pushing):
    dead, failing, moved = [await pushing.subscribe(site.north) for _ in range(3)]
    elsewhere = pushing.service.device()
    dead.status, failing.status, moved.status, moved.location = 410, 503, 307, elsewhere.endpoint

    await pushing.tell("1")
    await pushing.tell("2")

    assert [len(device.posts) for device in (dead, failing, moved, elsewhere)] == [1, 2, 2, 0]


async def test_a_service_that_is_off_the_list_gets_nothing(site, pushing):
    device = await pushing.subscribe(site.north)
    pushing.configure(push_services=[])
    with pytest.raises(Refused, match="operator"):
        await pushing.subscribe(site.south)
    await pushing.tell("1")
    assert device.posts == []


async def test_keys_that_cannot_work_are_refused(site, pushing):
    for changes in (
        {"p256dh": ""},
        {"p256dh": "B" + "A" * 86},
        {"auth": "AAAA"},
        {"auth": ""},
        {"auth": "é"},
    ):
        with pytest.raises(Refused, match="not the keys"):
            await pushing.subscribe(site.north, **changes)


async def test_devices_and_pushes_are_limited(site, pushing):
    first, *_ = [await pushing.subscribe(site.north) for _ in range(3)]
    with pytest.raises(Refused, match="At most 3 devices"):
        await pushing.subscribe(site.north)
    for key in "12345":
        await pushing.tell(key)
    assert len(first.posts) == 4
    assert sum(item["key"] is not None for item in (await site.get("waiting", site.north))["items"]) == 5


async def test_pushes_stop_on_request_and_with_a_ban_or_a_deletion(site, pushing):
    devices = [await pushing.subscribe(player) for player in site.members]
    await pushing.tell("1")
    for device in (devices[0], devices[3]):  # The second is not theirs to stop.
        await pushing.handlers.unsubscribe(session_of(site.north), UnsubscribePush(1, device.endpoint))
    await site.moderation.ban(site.south.id, banned=True)
    await site.moderation.delete(site.east.id)
    assert await site.database.redis.keys(f"*notices*{site.east.id}") == []

    await pushing.tell("2")

    assert [len(device.posts) for device in devices] == [1, 1, 1, 2]
