from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from samedeal.storage.backups import list_backups
from tests.cli.test_serve import failure
from tests.storage.test_backup import samedeal
from tests.support.samples import DATA
from tests.support.waiting import wait_until


async def test_a_bad_zone_is_named_with_the_likely_one(tmp_path):
    assert (
        "no time zone called 'Berlin'. Did you mean Europe/Berlin?"
        in (await failure(tmp_path, timezone="Berlin"))[-1]
    )


async def test_a_first_release_server_moves_zone_and_keeps_its_past(start_server, tmp_path):
    assert (await samedeal("restore", DATA / "format-1.backup", "--data-dir", tmp_path)).exit_code == 0
    # An empty path stands for a system that has no zones of its own.
    server = await start_server(data_dir=tmp_path, env={"PYTHONTZPATH": ""}, timezone="pacific/kiritimati")
    assert "Days go by Pacific/Kiritimati from" in server.log

    past = (await server.get("/api/daily/trigon?day=2026-12-25")).json()
    (winner,) = past["entries"]
    assert winner["name"] == "north"

    async def own_page():
        page = (await server.get(f"/api/daily/trigon?day=2026-12-25&player={winner['player']}")).json()
        return page["month"] and page

    page = await wait_until(own_page, what="the old results to be read")
    assert (page["month"], page["started"]) == ([{"day": "2026-12-25", "won": True}], True)
    assert datetime.fromtimestamp(page["ends"] / 1000, UTC).isoformat() == "2026-12-26T00:00:00+00:00"


async def test_a_start_with_only_a_redis_keeps_the_stored_zone_and_backs_up_by_it(start_server, own_redis):
    server = await start_server(redis=own_redis.url, timezone="Asia/Tokyo")
    await server.stop()
    server.settings["timezone"] = None
    own_redis.client.zadd("samedeal:jobs", {"backup ": 0})
    await server.start()
    assert (await server.get("/api/daily/trigon")).json()["timezone"] == "Asia/Tokyo"
    await wait_until(lambda: list_backups(server.data_dir / "backups"), what="the nightly backup")

    def next_backup_is_at_four():
        due = own_redis.client.zscore("samedeal:jobs", "backup ")
        return f"{datetime.fromtimestamp(due / 1000, ZoneInfo('Asia/Tokyo')):%H:%M:%S}" == "04:00:00"

    await wait_until(next_backup_is_at_four)
