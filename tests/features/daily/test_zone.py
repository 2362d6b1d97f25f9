import pytest

from samedeal.errors import Refused
from samedeal.protocol.occasions import DailyAttempt
from samedeal.race.days import DAY_MS
from tests.support.races import NOON, Run
from tests.support.site import Site

HOUR = 3_600_000
MIDNIGHT = NOON + 12 * HOUR
"""In UTC, at the end of Wednesday 18 June. Los Angeles is seven hours behind, and Tokyo nine ahead."""


def set_zone(site, zone):
    return site.services.daily.service.set_zone(zone)


async def test_a_new_server_goes_by_its_zone_at_once(site):
    assert await set_zone(site, "Asia/Tokyo") is None
    page = await site.get("daily/trigon")
    assert (page["day"], page["ends"], page["timezone"]) == ("2025-06-18", MIDNIGHT - 9 * HOUR, "Asia/Tokyo")


async def test_the_boards_turn_at_the_zones_midnight_also_when_a_command_rebuilds_them(site):
    await set_zone(site, "America/Los_Angeles")
    sunday_ends = MIDNIGHT + 4 * DAY_MS + 7 * HOUR
    site.now = sunday_ends - 1
    await site.race(Run(site.north, 60_000), at=sunday_ends - 20 * HOUR)
    await site.race(Run(site.south, 70_000), at=sunday_ends - HOUR)
    built = await site.projection()
    command = Site(site.database)
    await command.moderation.schedule_rebuild()
    await command.settle()
    assert await site.projection() == built

    for site.now, names in [(sunday_ends - 1, ["north", "south"]), (sunday_ends, [])]:
        for period in ("day", "week"):
            assert [name for name, _ in await site.board(period=period)] == names


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Asia/Tokyo"])
async def test_a_change_leaves_todays_deal_to_end_and_open_as_promised(site, zone):
    await site.claim_daily(site.north, "2025-06-18")
    before = await site.get("daily/trigon", player=site.north.id)

    assert await set_zone(site, zone) == await set_zone(site, zone) == "2025-06-19"

    assert await site.get("daily/trigon", player=site.north.id) == before
    site.now = MIDNIGHT
    page = await site.get("daily/trigon")
    assert (page["day"], page["timezone"]) == ("2025-06-19", zone)


async def test_an_attempt_stays_secret_and_counts_until_its_own_day_is_over(site):
    await set_zone(site, "America/Los_Angeles")
    today = await site.get("daily/trigon")
    occasion = DailyAttempt(today["day"], today["ends"])
    race = await site.race(Run(site.north, 60_000), origin="daily", occasion=occasion, at=MIDNIGHT + HOUR)

    site.now = today["opens"] - 1
    assert (await site.get("daily/trigon", day=today["day"]))["total"] == 1
    with pytest.raises(Refused, match="secret"):
        await site.get(f"races/{race.id}")
    site.now += 1
    assert (await site.get(f"races/{race.id}"))["occasion"]["day"] == today["day"]
