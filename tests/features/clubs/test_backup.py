from tests.storage.test_backup import Place
from tests.support.clubs import Club, play
from tests.support.site import Site


async def test_a_restored_backup_has_the_whole_club_and_its_open_round_goes_on(redis_url, tmp_path):
    async def everything(site):
        paths = [f"clubs/{club.id}/results.csv", f"races/{closed}", "clubs"]
        page = await site.get(f"clubs/{club.id}", north)
        for timed in (page, page["last"], *page["open"]):
            del timed["now"]
        return page, [(await site.fetch(path, north)).body for path in paths]

    old, new = Place("given", redis_url, None), Place("memory", None, tmp_path / "new")
    async with old.open() as database:
        before = await Site.founded(database)
        north, south = before.north, before.south
        club = await Club.of(before, north, south)
        closed, open = await club.open(), await club.open()
        for round, player in ((closed, north), (closed, south), (open, north)):
            await play(before, round, player, 60)
        await club.ask("configure_club", night={"weekday": 4, "hour": 20})
        expected, jobs = await everything(before), await database.redis.zrange("samedeal:jobs", 0, -1)
    assert (await old.run("backup", tmp_path / "backup")).exit_code == 0
    assert (await new.run("restore", tmp_path / "backup")).exit_code == 0
    async with new.open() as database:
        after = Site(database)
        after.tokens = before.tokens
        assert await everything(after) == expected
        assert await database.redis.zrange("samedeal:jobs", 0, -1) == jobs
        await play(after, open, south, 70)
        assert (await after.get(f"rounds/{open}", south))["closed"]
