import pytest

from samedeal.runtime.workers import Workers
from tests.support.club import Club
from tests.support.races import NOON


@pytest.fixture(scope="package")
async def workers():
    async with Workers(1) as workers:
        yield workers


@pytest.fixture
async def club(database, workers, monkeypatch):
    """Its clock stands at `club.now`, so that no test depends on the time of day."""
    club = await Club.founded(database, workers)
    club.now = NOON + 3_600_000

    async def now():
        return club.now

    monkeypatch.setattr(database, "now", now)
    return club
