import pytest

from samedeal.runtime.workers import Workers
from tests.support.races import NOON
from tests.support.site import Site


@pytest.fixture(scope="package")
async def workers():
    async with Workers(1) as workers:
        yield workers


@pytest.fixture
async def site(database, workers, monkeypatch):
    """Its clock stands at `site.now`, so that no test depends on the time of day."""
    site = await Site.founded(database, workers)
    site.now = NOON + 3_600_000

    async def now():
        return site.now

    monkeypatch.setattr(database, "now", now)
    return site


@pytest.fixture
async def site_with_rooms(site):
    """Its node can open rooms and start races, and runs nothing else."""
    node = site.context.node
    await node.heartbeat.start()
    yield site
    await node.background.stop()
