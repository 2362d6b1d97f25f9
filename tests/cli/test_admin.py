import asyncio

import pytest
from click.testing import CliRunner

from samedeal.cli import main
from samedeal.errors import Refused
from samedeal.features.results import keys as ledger_keys
from samedeal.race.daily import day_of
from samedeal.storage.remote import connect
from samedeal.storage.version import claim
from tests.support.club import Club
from tests.support.races import Run


@pytest.fixture
async def club(redis_url):
    database = await connect(redis_url)
    await claim(database)
    yield await Club.founded(database)
    await database.aclose()


@pytest.fixture
def admin(redis_url):
    async def run(*args, status=0, input=None, storage=("--redis", redis_url)):
        result = await asyncio.to_thread(CliRunner().invoke, main, ["admin", *args, *storage], input=input)
        assert result.exit_code == status, result.output or result.exception
        return result.output

    return run


async def test_the_operator_voids_a_scripted_score_and_the_boards_recompute(club, admin):
    await club.race(Run(club.south, 90_000))
    race = await club.race(Run(club.north, 60_000), Run(club.south, 900))
    before = await club.projection()
    assert await club.board() == [("south", 900), ("north", 60_000)]
    (line,) = (await admin("flagged")).splitlines()
    assert line.startswith(
        f"{race.id}  2025-06-18 12:01 UTC  trigon  sealed  {club.south.id} 'south'  won in 0.9 s"
    )

    assert await admin("void", f"https://cards.example/race/{race.id}?seat=1", " SOUTH") == f"{line}  void\n"
    assert await club.board() == [("north", 60_000), ("south", 90_000)]
    assert await club.board(board="rating") == []
    assert [racer["void"] for racer in (await club.get(f"races/{race.id}"))["racers"]] == [False, True]
    assert await admin("flagged") == "No win is flagged.\n"

    await admin("void", race.id)
    assert await club.board() == [("south", 90_000)]
    await admin("void", race.id, "--undo")
    assert await club.projection() == before


async def test_a_ban_clears_the_boards_and_can_be_lifted(club, admin):
    await club.race(Run(club.north, 60_000), Run(club.south, 900))
    before = await club.projection()
    assert await admin("ban", club.south.id) == f"{club.south.id} 'south' is banned.\n"
    assert await club.board() == [("north", 60_000)]
    assert await admin("find", "sou") == f"{club.south.id} 'south'  banned\n"
    assert await admin("flagged") == "No win is flagged.\n"
    with pytest.raises(Refused, match="banned"):
        await club.players.get(club.south.id)
    await admin("ban", "south", "--undo")
    assert await club.projection() == before


async def test_a_rename_shows_on_the_boards_even_for_a_banned_player(club, admin):
    await club.race(Run(club.north, 60_000))
    await admin("ban", "north")
    assert await admin("rename", "north", "south") == f"{club.north.id} 'north' is now 'south #2'.\n"
    await admin("ban", "south#2", "--undo")
    assert await club.board() == [("south #2", 60_000)]


async def test_a_released_name_can_be_taken_and_the_old_results_stay_with_the_old_identity(club, admin):
    await club.race(Run(club.north, 60_000))
    returning = await club.join("north")
    assert (
        await admin("release", "North")
        == f"{club.north.id} 'north' is now 'north #3', and 'north' is free.\n"
    )
    assert (await club.players.rename(returning.id, "north")).name == "north"
    assert await club.board() == [("north #3", 60_000)]


async def test_deleting_asks_first(club, admin):
    await club.race(Run(club.north, 60_000))
    assert "for good?" in await admin("delete", "north", input="n\n", status=1)
    assert await club.board() == [("north", 60_000)]
    await admin("delete", "north", input="y\n")
    assert await club.board() == []
    await admin("delete", club.north.id, "--yes")
    await admin("ban", club.north.id, "--undo", status=2)


async def test_rebuild_mends_the_boards(club, admin):
    await club.race(Run(club.north, 60_000), Run(club.south, 70_000))
    before = await club.projection()
    await club.database.redis.delete(*ledger_keys.projection("live"))
    assert await admin("rebuild") == "The leaderboards are rebuilt.\n"
    assert await club.projection() == before


async def test_the_operator_can_find_a_daily_race_that_is_still_secret(club, admin):
    now = await club.database.now()
    race = await club.race(Run(club.north, 9000, 3), at=now, daily=day_of(now))
    columns = (await admin("history", "north")).split("  ")
    assert (columns[0], columns[3], columns[5]) == (race.id, "daily", "resigned\n")
    assert "no race" in await admin("history", "south")


async def test_a_name_stays_text_in_the_terminal(club, admin):
    odd = await club.join("x'  banned\u200d*")
    assert await admin("find", "*") == await admin("find", odd.id) == f'{odd.id} "x\' banned\\u200d*"\n'
    assert await admin("find", "\x1b[2J") == "No player matches '\\x1b[2J'.\n"


async def test_a_name_that_is_a_rivals_id_bans_nobody(club, admin):
    cheat = await club.join(club.north.id)
    assert cheat.id in await admin("ban", club.north.id, status=2)
    assert await club.players.get(club.north.id) == club.north


async def test_a_mistake_gets_one_line_and_changes_nothing(club, admin, tmp_path):
    race = await club.race(Run(club.north, 60_000))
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
    assert await club.board() == [("north", 60_000)]
