import asyncio
import dataclasses
import re
from types import SimpleNamespace

import pytest

from samedeal.errors import Refused
from samedeal.features.notifications.posting import AT_ONCE
from samedeal.protocol.notices import (
    HeatReady,
    LastCall,
    RacingNow,
    RoundResult,
    SubscribePush,
    TurnUnanswered,
    UnsubscribePush,
)
from samedeal.storage.snapshot import replace_all, take_snapshot
from samedeal.transport.limits import Limits
from tests.support.push import PushService, claims_in
from tests.support.waiting import wait_until

RESULT = RoundResult(path="rounds/1", club="Tuesdays")


class Pushing:
    def __init__(self, site, service):
        self.site, self.service = site, service
        limits = Limits(devices_per_player=3, pushes_per_hour=4)
        self.configure(limits=limits, push_services=[service.url])

    def configure(self, **options):
        self.site.context.options = dataclasses.replace(self.site.context.options, **options)

    async def subscribe(self, player, device=None, **changes):
        device = device or self.service.device()
        await self.site.context.handlers[SubscribePush](
            session_of(player), SubscribePush(1, **device.subscription | changes)
        )
        return device

    async def tell(self, key, notice=RESULT, delay=0):
        await self.start_telling(key, notice, delay)
        await self.sent()

    async def sent(self):
        await wait_until(lambda: not self.site.context.node.background._tasks)

    async def start_telling(self, key, notice=RESULT, delay=0):
        """Tells everyone, and empties the outbox twice at once, as two nodes would."""
        await self.site.services.notifications.notifier.tell(
            key, [player.id for player in self.site.members], notice
        )
        self.site.now += delay
        await asyncio.gather(*(self.site.services.notifications.push.send_queued() for _ in range(2)))


def session_of(player):
    return SimpleNamespace(named=lambda: player.id)


@pytest.fixture
def pushing(site, set_timers):
    set_timers(PUSH_RETRY_MS=1)
    with PushService() as service:
        yield Pushing(site, service)


async def test_a_device_follows_a_change_of_player(site, pushing):
    tablet, phone = await pushing.subscribe(site.north), await pushing.subscribe(site.north)
    await pushing.subscribe(site.south, tablet, previous_player=site.north.id)
    await site.services.notifications.notifier.tell("1", [site.north.id], RESULT)
    await site.services.notifications.notifier.tell(
        "2", [site.south.id], HeatReady(path="t/1", tournament="Cup")
    )
    await site.services.notifications.push.send_queued()
    await pushing.sent()
    assert [[notice["kind"] for notice in it.notices] for it in (phone, tablet)] == [
        ["round_result"],
        ["heat_ready"],
    ]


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
    dead.status, failing.status, moved.status, moved.location = 410, 400, 307, elsewhere.endpoint

    await pushing.tell("1")
    await pushing.tell("2")

    assert [len(device.posts) for device in (dead, failing, moved, elsewhere)] == [1, 2, 2, 0]


async def test_a_service_that_is_off_the_list_gets_nothing(site, pushing):
    device = await pushing.subscribe(site.north)
    pushing.configure(push_services=[])
    with pytest.raises(Refused, match="Its owner can allow"):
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
        await pushing.tell(key, TurnUnanswered(path="rounds/1"))
    assert len(first.posts) == 4
    assert sum(item["key"] is not None for item in (await site.get("waiting", site.north))["items"]) == 5


async def test_pushes_stop_on_request_and_with_a_ban_or_a_deletion(site, pushing):
    devices = [await pushing.subscribe(player) for player in site.members]
    await pushing.tell("1")
    for device in (devices[0], devices[3]):  # The second is not theirs to stop.
        await site.context.handlers[UnsubscribePush](
            session_of(site.north), UnsubscribePush(1, device.endpoint)
        )
    await site.moderation.ban(site.south.id, banned=True)
    await site.moderation.delete(site.east.id)
    assert await site.database.redis.keys(f"*notices*{site.east.id}") == []

    await pushing.tell("2")

    assert [len(device.posts) for device in devices] == [1, 1, 1, 2]


async def test_a_push_ends_with_its_event_and_a_heats_is_urgent(site, pushing):
    device = await pushing.subscribe(site.north)
    for stage in "12":
        await pushing.tell(stage, HeatReady(path="t/1", tournament="Cup"))
    await pushing.tell("3", LastCall(path="rounds/1", club="", closes=site.now + 600_000))

    first, second, last_call = headers = [headers for headers, _ in device.posts]
    assert [(each["TTL"], each["Urgency"]) for each in headers] == [*[("60", "high")] * 2, ("600", "normal")]
    assert first["Topic"] == second["Topic"] != last_call["Topic"]
    assert re.fullmatch(r"[\w-]{32}", first["Topic"])


async def test_a_push_is_tried_again_unless_it_would_come_too_late(site, pushing):
    busy, too_busy = [await pushing.subscribe(site.north) for _ in range(2)]
    busy.failures = [(429, {"Retry-After": "0"}), None, (503, {"Retry-After": "soon"})]
    too_busy.failures = [(429, {"Retry-After": "61"})]

    await pushing.tell("1", HeatReady(path="t/1", tournament="Cup"))

    assert (len(busy.posts), len(too_busy.posts)) == (4, 1)


async def test_a_device_that_was_turned_off_gets_no_second_try(site, pushing):
    device = await pushing.subscribe(site.north)
    device.failures = [(503, {})]
    pushing.service.answering.clear()
    await pushing.start_telling("1")
    await wait_until(lambda: device.posts)

    await site.context.handlers[UnsubscribePush](session_of(site.north), UnsubscribePush(1, device.endpoint))
    pushing.service.answering.set()
    await pushing.sent()

    assert len(device.posts) == 1


async def test_a_silent_service_delays_no_other(site, pushing):
    with PushService() as silent:
        pushing.configure(push_services=[pushing.service.url, silent.url])
        silent.answering.clear()
        waiting = [await pushing.subscribe(each, silent.device()) for each in site.members[:3] * 3]
        device = await pushing.subscribe(site.west)

        await pushing.start_telling("1")

        await wait_until(lambda: device.posts and sum(len(each.posts) for each in waiting) == AT_ONCE)
        silent.answering.set()
        await pushing.sent()
        assert [len(each.posts) for each in waiting] == [1] * 9


async def test_a_site_with_a_private_name_signs_with_a_public_one(site, pushing):
    key = (await site.get("push"))["key"]
    names = "localhost", "den.local", "192.168.1.9", "[::1]"
    devices = [
        await pushing.subscribe(each, site=name) for each, name in zip(site.members, names, strict=True)
    ]
    await pushing.tell("1")
    assert {claims_in(device.posts[0][0], key)["sub"] for device in devices} == {"https://example.com"}
