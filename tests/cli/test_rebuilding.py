from samedeal.cli import rebuilding
from samedeal.storage.remote import connect
from samedeal.storage.version import claim
from tests.support.races import Run
from tests.support.site import Site
from tests.support.waiting import wait_until


async def test_a_long_rebuild_takes_no_step_in_the_node(redis_url, monkeypatch):
    database = await connect(redis_url)
    await claim(database)
    site = await Site.founded(database)
    await site.race(Run(site.north, 60_000), Run(site.south, 900))
    await site.moderation.ban(site.south.id, banned=True)
    node = rebuilding.with_rebuild_process(site.context).node
    monkeypatch.setattr(rebuilding, "_FEW_RESULTS", 0)
    monkeypatch.delattr(type(node.projections), "step")

    await node.jobs.schedule("rebuild", "", 0)
    await node.jobs.fire()

    async def is_rebuilt():
        return not await node.projections.catch_up()

    await wait_until(is_rebuilt, seconds=60)
    assert await site.board() == [("north", 60_000)]
    await node.background.stop()
    await database.aclose()
