"""A player's page and a club's leaderboard count rounds, daily deals and rooms alike."""

import pytest

from samedeal.errors import Refused
from samedeal.features.rankings.stats import RIVALS_KEPT
from samedeal.protocol.occasions import ClubRoom
from samedeal.race.days import day_of
from samedeal.runtime import projections
from tests.support.clubs import DAY, Club, ask, play, run_jobs
from tests.support.races import NOON, Run

TOTALS = "played", "solved", "solved_streak", "longest_solved_streak", "best_ms", "recent_ms"


async def page_of(site, player, viewer=None):
    career = (await site.get(f"players/{player.id}", viewer))["games"]["trigon"]
    rivals = {it["name"]: (it["ahead"], it["behind"], it["level"]) for it in career["head_to_head"]}
    return [career[field] for field in TOTALS], rivals


async def a_mixed_week(site):
    north, south, east = site.north, site.south, site.east
    club = await Club.of(site, north, south, east)
    await club.round({north: 100, south: 90, east: 100})
    await site.race(Run(north, 120_000), Run(site.west, 130_000), hints=True)
    await site.race(Run(north, 9000, 20), Run(south, 80_000), occasion=ClubRoom(club.id))
    for player, ms in ((south, 150_000), (north, 140_000)):
        await site.race(Run(player, ms), daily=day_of(NOON), difficulty="medium")
    await club.round({south: (30, 20), north: 70})
    await site.race(Run(north, 160_000))
    return club


async def test_members_see_every_game_and_others_only_those_outside_the_club(site):
    club = await a_mixed_week(site)
    inside = [6, 5, 3, 3, 70_000, 120_000], {"south": (2, 2, 0), "east": (0, 0, 1), "west": (1, 0, 0)}
    outside = [3, 3, 3, 3, 120_000, 140_000], {"south": (1, 0, 0), "west": (1, 0, 0)}
    for viewer, expected in (
        (site.north, inside),
        (site.east, inside),
        (site.west, outside),
        (None, outside),
    ):
        assert await page_of(site, site.north, viewer) == expected
    assert (await site.get(f"players/{site.east.id}", site.west))["games"] == {}
    assert await site.get(f"players/{site.east.id}/times/trigon", site.west, of="all") == {"times": []}

    await club.ask("remove_member", player=site.east.id)
    assert await page_of(site, site.north, site.east) == outside


async def test_a_rebuild_in_other_batches_gives_the_same_page_and_a_void_game_leaves_it(site, monkeypatch):
    await a_mixed_week(site)
    before = await page_of(site, site.north, site.north)
    lost = await site.race(Run(site.north, 9000, 20), Run(site.west, 60_000))
    assert (await page_of(site, site.north, site.north))[0][:4] == [7, 5, 0, 3]
    monkeypatch.setattr(projections, "BATCH", 4)
    await site.moderation.void(lost.id, None, void=True)
    await site.settle()
    assert await page_of(site, site.north, site.north) == before


async def test_a_time_leads_to_its_replay_only_once_the_deal_is_no_secret(site):
    async def links():
        times = (await site.get(f"players/{site.north.id}/times/trigon", site.south, of="all"))["times"]
        return [(win["race"], win["seat"]) for it in times for win in (it["best"], *it["recent"])]

    club = await Club.of(site, site.north, site.south)
    attempt = await play(site, await club.open(), site.north, 70)
    daily = await site.race(Run(site.north, 80_000), at=site.now, daily=day_of(site.now))
    assert await links() == [("", 0)] * 3
    site.now += 2 * DAY
    await run_jobs(site)
    assert await links() == [(attempt.id, 0), (attempt.id, 0), (daily.id, 0)]


async def test_a_daily_deals_crowd_does_not_push_out_a_friend(site):
    for _ in range(2):
        await site.race(Run(site.north, 60_000), Run(site.south, 70_000), origin="numbered")
    await site.race(Run(site.north, 9000, 1), daily=day_of(NOON))
    for number in range(RIVALS_KEPT + 2):
        await site.race(Run(await site.join(f"stranger {number}"), 9000, 1), daily=day_of(NOON))
    _, rivals = await page_of(site, site.north)
    assert (len(rivals), next(iter(rivals.items()))) == (RIVALS_KEPT, ("south", (2, 0, 0)))


async def test_a_clubs_leaderboard_ranks_its_members_by_its_games_on_fresh_deals(site):
    async def board(name, field, viewer=site.south):
        entries = (await site.get(f"clubs/{club.id}/leaderboard", viewer, game="trigon", board=name))[
            "entries"
        ]
        return [(entry["rank"], entry["name"], entry[field]) for entry in entries]

    club = await a_mixed_week(site)
    await site.race(Run(site.east, 40_000), occasion=ClubRoom(club.id), origin="numbered")
    assert await board("fastest", "best_ms") == [
        (1, "north", 70_000),
        (2, "south", 80_000),
        (3, "east", 100_000),
    ]
    assert await board("recent", "recent_ms") == [
        (1, "north", 85_000),
        (1, "south", 85_000),
        (3, "east", 100_000),
    ]
    assert await board("solved", "solved") == [(1, "north", 2), (1, "south", 2), (3, "east", 1)]
    assert await board("streak", "solved_streak") == [(1, "east", 1), (1, "north", 1), (3, "south", 0)]
    for stranger in (site.west, None):
        with pytest.raises(Refused, match="no such club"):
            await board("fastest", "best_ms", stranger)


async def test_a_members_games_follow_their_place_to_a_new_player(site):
    club, new = await a_mixed_week(site), await site.join("north again")
    await ask(site, new, "join_club", invite=club.invite)
    await club.ask("set_role", player=site.south.id, role="organiser")
    await club.ask("move_member", by=site.south, player=site.north.id, to=new.id)
    await site.race(Run(new, 60_000), Run(site.south, 80_000), occasion=ClubRoom(club.id))
    assert await page_of(site, new, new) == (
        [4, 3, 2, 2, 60_000, 70_000],
        {"south": (2, 2, 0), "east": (0, 0, 1)},
    )
    assert (await page_of(site, site.east, new))[1] == {"south": (0, 1, 0), "north again": (0, 0, 1)}
    assert await page_of(site, site.north, new) == await page_of(site, site.north)
    [first, *_] = (await site.get(f"clubs/{club.id}/leaderboard", new, game="trigon"))["entries"]
    assert (first["name"], first["played"]) == ("north again", 4)
