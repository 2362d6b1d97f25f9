import asyncio

import pytest
from click.testing import CliRunner

from samedeal.cli import main
from samedeal.errors import Refused
from samedeal.features.admin import ExclusionStore
from samedeal.race.days import day_of
from samedeal.storage.database import Unavailable
from samedeal.storage.remote import connect
from samedeal.storage.version import claim
from tests.support.races import Run
from tests.support.site import Site, leaderboard_keys


@pytest.fixture
async def site(redis_url):
    database = await connect(redis_url)
    await claim(database)
    yield await Site.founded(database)
    await database.aclose()


@pytest.fixture
def admin(redis_url):
    async def run(*args, status=0, input=None, storage=("--redis", redis_url)):
        result = await asyncio.to_thread(CliRunner().invoke, main, ["admin", *args, *storage], input=input)
        assert result.exit_code == status, result.output or result.exception
        return result.output

    return run


async def test_the_operator_voids_a_scripted_score_and_the_boards_recompute(site, admin):
    await site.race(Run(site.south, 90_000))
    race = await site.race(Run(site.north, 60_000), Run(site.south, 900))
    before = await site.projection()
    assert await site.board() == [("south", 900), ("north", 60_000)]
    (line,) = (await admin("flagged")).splitlines()
    assert line.startswith(
        f"{race.id}  2025-06-18 12:01 UTC  trigon  sealed  {site.south.id} 'south'  won in 0.9 s"
    )

    assert await admin("void", f"https://cards.example/race/{race.id}?seat=1", " SOUTH") == f"{line}  void\n"
    assert await site.board() == [("north", 60_000), ("south", 90_000)]
    assert await site.board(board="rating") == []
    assert [racer["void"] for racer in (await site.get(f"races/{race.id}"))["racers"]] == [False, True]
    assert await admin("flagged") == "No win is flagged.\n"

    await admin("void", race.id)
    assert await site.board() == [("south", 90_000)]
    await admin("void", race.id, "--undo")
    assert await site.projection() == before


async def test_a_ban_clears_the_boards_and_can_be_lifted(site, admin):
    await site.race(Run(site.north, 60_000), Run(site.south, 900))
    before = await site.projection()
    assert await admin("ban", site.south.id) == f"{site.south.id} 'south' is banned.\n"
    assert await site.board() == [("north", 60_000)]
    assert await admin("find", "sou") == f"{site.south.id} 'south'  banned\n"
    assert await admin("flagged") == "No win is flagged.\n"
    with pytest.raises(Refused, match="banned"):
        await site.players.get(site.south.id)
    await admin("ban", "south", "--undo")
    assert await site.projection() == before


async def test_a_rename_shows_on_the_boards_even_for_a_banned_player(site, admin):
    await site.race(Run(site.north, 60_000))
    await admin("ban", "north")
    assert await admin("rename", "north", "south") == f"{site.north.id} 'north' is now 'south #2'.\n"
    await admin("ban", "south#2", "--undo")
    assert await site.board() == [("south #2", 60_000)]


async def test_a_released_name_can_be_taken_and_the_old_results_stay_with_the_old_identity(site, admin):
    await site.race(Run(site.north, 60_000))
    returning = await site.join("north")
    assert (
        await admin("release", "North")
        == f"{site.north.id} 'north' is now 'north #3', and 'north' is free.\n"
    )
    assert (await site.players.rename(returning.id, "north")).name == "north"
    assert await site.board() == [("north #3", 60_000)]


async def test_a_ban_is_not_reported_until_the_replicas_have_it(site, admin):
    assert "replica" in await admin("ban", "north", "--replicas", "1", status=2)
    site.database.replicas = 1
    with pytest.raises(Unavailable):
        await ExclusionStore(site.database).change([site.north.id], excluded=True)


async def test_an_owner_is_made_and_unmade_and_both_are_logged(site, admin):
    assert await admin("owner", "north") == f"{site.north.id} 'north' is an owner.\n"
    assert (await site.get("admin/log", site.north))["total"] == 1
    await admin("owner", "north", "--undo")
    with pytest.raises(Refused):
        await site.get("admin/log", site.north)
    assert [line.split("  ")[1:] for line in (await admin("log")).splitlines()] == [
        ["command", act, site.north.id] for act in ("unowner", "owner")
    ]


async def test_deleting_asks_first(site, admin):
    await site.race(Run(site.north, 60_000))
    assert "for good?" in await admin("delete", "north", input="n\n", status=1)
    assert await site.board() == [("north", 60_000)]
    await admin("delete", "north", input="y\n")
    assert await site.board() == []
    await admin("delete", site.north.id, "--yes")
    await admin("ban", site.north.id, "--undo", status=2)


async def test_rebuild_mends_the_boards(site, admin):
    await site.race(Run(site.north, 60_000), Run(site.south, 70_000))
    before = await site.projection()
    await site.database.redis.delete(*leaderboard_keys("live"))
    assert await admin("rebuild") == "The leaderboards are rebuilt.\n"
    assert await site.projection() == before


async def test_the_operator_can_find_a_daily_race_that_is_still_secret(site, admin):
    now = await site.database.now()
    race = await site.race(Run(site.north, 9000, 3), at=now, daily=day_of(now))
    columns = (await admin("history", "north")).split("  ")
    assert (columns[0], columns[3], columns[5]) == (race.id, "daily", "resigned\n")
    assert "no race" in await admin("history", "south")


async def test_a_name_stays_text_in_the_terminal(site, admin):
    odd = await site.join("x'  banned\u200d*")
    assert await admin("find", "*") == await admin("find", odd.id) == f'{odd.id} "x\' banned\\u200d*"\n'
    assert await admin("find", "\x1b[2J") == "No player matches '\\x1b[2J'.\n"


async def test_a_name_that_is_a_rivals_id_bans_nobody(site, admin):
    cheat = await site.join(site.north.id)
    assert cheat.id in await admin("ban", site.north.id, status=2)
    assert await site.players.get(site.north.id) == site.north


async def test_a_mistake_gets_one_line_and_changes_nothing(site, admin, tmp_path):
    race = await site.race(Run(site.north, 60_000))
    for args, words in [
        (("ban", "nobody"), "No player has the id or the name 'nobody'"),
        (("ban", "\udcff"), "No player has"),
        (("void", "nothing"), "No finished race has the id 'nothing'"),
        (("void", "\udcff"), "No finished race"),
        (("void", race.id, "south"), "did not play"),
        (("void", race.id, ""), "No player has"),
        (("rename", "north", " "), "at least one character"),
    ]:
        (line,) = (await admin(*args, status=2)).splitlines()
        assert words in line
    assert "no Same Deal data" in await admin(
        "rebuild", storage=("--data-dir", str(tmp_path / "typo")), status=2
    )
    assert not (tmp_path / "typo").exists()
    assert await site.board() == [("north", 60_000)]
