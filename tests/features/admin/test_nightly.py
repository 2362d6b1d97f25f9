import shutil
from datetime import datetime, time

import pytest

from samedeal.race.days import last_and_next
from samedeal.services import Services
from samedeal.transport.context import ServerStarting
from samedeal.transport.options import Options
from tests.support.waiting import wait_until

HOUR = 3_600_000


def at(text):
    return int(datetime.fromisoformat(text).timestamp() * 1000)


@pytest.mark.parametrize(
    ("now", "last", "next"),
    [
        ("2026-01-07T03:59+01:00", "2026-01-06T04:00+01:00", "2026-01-07T04:00+01:00"),
        ("2026-01-07T04:00+01:00", "2026-01-07T04:00+01:00", "2026-01-08T04:00+01:00"),
        ("2026-03-28T23:30+01:00", "2026-03-28T04:00+01:00", "2026-03-29T04:00+02:00"),
    ],
)
def test_night_is_the_operators(now, last, next):
    assert last_and_next(at(now), "Europe/Berlin", time(4)) == (at(last), at(next))


async def test_each_night_gets_one_backup_and_a_full_disk_loses_none(site, database, tmp_path, monkeypatch):
    services = Services(database, Options(backup_dir=tmp_path / "backups"))
    context, nightly = services.context, services.admin.backups
    await services.daily.service.set_zone("Asia/Tokyo")
    await context.node.bus.publish(ServerStarting())
    _, site.now = last_and_next(site.now, "Asia/Tokyo", time(4))
    context.node.clock.set(site.now)
    await context.node.jobs.fire()
    first = await wait_until(nightly.files)
    await context.node.background.stop()

    site.now += HOUR
    assert await nightly.run_job("") == site.now + 23 * HOUR
    assert await nightly.files() == first

    site.now += 23 * HOUR
    with monkeypatch.context() as patch:
        nearly_full = shutil.disk_usage(tmp_path)._replace(free=1 << 20)
        patch.setattr(shutil, "disk_usage", lambda _: nearly_full)
        assert await nightly.run_job("") == site.now + HOUR
    assert "nearly full" in (await nightly.failure()).cause
    assert await nightly.files() == first

    await nightly.run_job("")
    assert (len(await nightly.files()), await nightly.failure()) == (2, None)
