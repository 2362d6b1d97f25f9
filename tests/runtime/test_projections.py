from samedeal.runtime.projections import Write
from samedeal.runtime.results import RESULTS_PREFIX
from tests.support.races import Run
from tests.support.site import Site


class RaceCounts:
    name = "counts"

    def keys(self, copy):
        return [f"{RESULTS_PREFIX}{copy}:counts"]

    async def fold(self, batch):
        players = [
            player for result in batch.results for player in result.played if player not in batch.excluded
        ]
        return [Write("HINCRBY", self.keys(batch.copy)[0], [player, 1]) for player in players], ""


async def test_a_new_projection_reads_the_past_by_its_own_cursor_and_is_rebuilt_with_the_rest(database):
    site = await Site.founded(database)

    async def counts():
        await site.settle()
        return sorted(map(int, await database.redis.hvals(RaceCounts().keys("live")[0])))

    await site.race(Run(site.north, 60_000), Run(site.south, 70_000))
    await site.moderation.schedule_rebuild()
    await site.settle()
    boards = await site.projection()

    site.projections.add(RaceCounts())
    assert not await site.projections.catch_up()
    assert (await counts(), await site.projection()) == ([1, 1], boards)
    await site.race(Run(site.north, 60_000))
    assert await counts() == [1, 2]
    await site.moderation.ban(site.south.id, banned=True)
    assert await site.projections.catch_up()
    assert await counts() == [2]
