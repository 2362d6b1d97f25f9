import pytest

from samedeal.features.accounts import PlayerChanged
from samedeal.race.names import DELETED_NAME
from tests.support.waiting import wait_until


@pytest.fixture
def told(site):
    changes = []

    async def note(change):
        changes.append((change.name, change.banned, change.deleted))

    site.context.node.bus.subscribe(PlayerChanged, note)
    return changes


async def test_features_hear_of_each_change(site, told):
    await site.moderation.rename(site.north.id, "pole")
    await site.moderation.ban(site.north.id, banned=True)
    await site.moderation.ban(site.north.id, banned=False)
    await site.moderation.delete(site.north.id)

    assert told == [
        ("pole", False, False),
        ("pole", True, False),
        ("pole", False, False),
        (DELETED_NAME, True, True),
    ]


async def test_a_change_that_was_cut_off_is_told_later(site, told):
    with pytest.raises(ConnectionError):
        async with site.services.accounts.service.changing(site.north.id):
            await site.players.set_name(site.north.id, "pole")
            raise ConnectionError

    site.context.node.clock.set(await site.database.now() + 60_000)
    await site.context.node.jobs.fire()
    await wait_until(lambda: told == [("pole", False, False)])
    await site.context.node.background.stop()
