import pytest

from samedeal.errors import Refused
from samedeal.features.rankings.model import PROVISIONAL_RACES
from samedeal.race.days import DAY_MS
from samedeal.race.events import Entrant
from samedeal.race.names import ghost_id
from tests.support.races import NOON, Run, paced
from tests.support.samples import shortest_win, wins
from tests.support.web import call

WIN = shortest_win()


async def test_a_board_lists_each_players_best_under_their_current_name(site):
    await site.race(Run(site.north, 70_000), Run(site.south, 65_000), Run(site.east, 1000, 10))
    best = await site.race(Run(site.west, 90_000), Run(site.north, 60_000), undo=False, difficulty="hard")
    await site.race(Run(site.north, 60_000), at=NOON + 1)
    await site.players.rename(site.north.id, "<b>north</b>")
    page = await site.get("leaderboards/trigon")
    assert [entry["name"] for entry in page["entries"]] == ["<b>north</b>", "south", "west"]
    assert page["entries"][0] == {
        "finish_moves": 0,
        "kind": "time",
        "rank": 1,
        "player": site.north.id,
        "name": "<b>north</b>",
        "ms": 60_000,
        "moves": len(WIN.moves),
        "at": best.ended,
        "race": best.id,
        "seat": 1,
        "difficulty": "hard",
        "undo": False,
    }


async def test_exact_ties_share_a_rank_across_pages_and_my_rank_is_on_every_page(site):
    for order, (player, ms) in enumerate(zip(site.members, (9000, 70_000, 70_000, 100_000), strict=True)):
        await site.race(Run(player, ms), at=NOON + order)
    pages = [await site.get("leaderboards/trigon", size=2, page=n, player=site.east.id) for n in (1, 2, 3)]
    assert [[(entry["rank"], entry["name"]) for entry in page["entries"]] for page in pages] == [
        [(1, "north"), (2, "south")],
        [(2, "east"), (4, "west")],
        [],
    ]
    assert {(page["total"], page["me"]["rank"], page["me"]["page"]) for page in pages} == {(4, 2, 2)}
    assert (await site.get("leaderboards/trigon", player="nobody"))["me"] is None


async def test_times_can_be_filtered_by_difficulty_and_to_races_without_undo(site):
    await site.race(Run(site.north, 60_000))
    await site.race(Run(site.north, 70_000), difficulty="hard")
    await site.race(Run(site.north, 80_000), undo=False)
    await site.race(Run(site.north, 90_000), difficulty="hard", undo=False)
    assert await site.board() == await site.board(difficulty="easy") == [("north", 60_000)]
    assert await site.board(difficulty="hard") == [("north", 70_000)]
    assert await site.board(undo="off") == await site.board(deal=WIN.deal, undo="off") == [("north", 80_000)]
    assert await site.board(difficulty="Hard", undo="off") == [("north", 90_000)]
    assert await site.board(difficulty="medium") == []


async def test_times_and_wins_are_kept_for_today_this_week_and_all_time(site):
    for days_ago, ms in ((3, 60_000), (2, 70_000), (0, 80_000)):
        await site.race(Run(site.north, ms), at=NOON - days_ago * DAY_MS)

    async def by_period():
        return [
            [
                value
                for _, value in await site.board(period=p) + await site.board("wins", board="wins", period=p)
            ]
            for p in ("all", "week", "day")
        ]

    assert await by_period() == [[60_000, 3], [70_000, 2], [80_000, 1]]
    site.now += DAY_MS
    assert await by_period() == [[60_000, 3], [70_000, 2], []]
    site.now += 4 * DAY_MS
    assert await by_period() == [[60_000, 3], [], []]


async def test_most_wins_come_first(site):
    await site.race(Run(site.north, 60_000), Run(site.south, 70_000), Run(site.east, 1000, 50))
    await site.race(Run(site.south, 70_000))
    assert await site.board("wins", board="wins") == [("south", 2), ("north", 1)]


@pytest.mark.parametrize(
    ("options", "bot", "on_main_boards", "on_deal_board"),
    [
        ({}, False, True, True),
        ({"origin": "numbered"}, False, False, True),
        ({"origin": "ghost"}, False, False, True),
        ({"daily": "2025-06-18"}, False, False, False),
        ({"hints": True}, False, False, False),
        ({"origin": "numbered", "hints": True}, False, False, False),
        ({}, True, False, False),
        ({"origin": "numbered"}, True, False, False),
    ],
)
async def test_only_fresh_sealed_deals_rank_and_never_with_hints_or_by_a_bot(
    site, options, bot, on_main_boards, on_deal_board
):
    await site.race(Run(await site.join("racer", bot), 60_000), Run(site.south, 70_000, 30), **options)
    for board in ("fastest", "wins", "rating"):
        assert bool(await site.board("rank", board=board)) is on_main_boards
    assert bool(await site.board(deal=WIN.deal)) is on_deal_board


async def test_scripted_seats_never_count_and_make_no_race_rated(site):
    script = paced(WIN.moves, 30_000)
    scripted = [
        Entrant("bot-1", "Fast bot", "bot", script),
        Entrant(ghost_id(site.south.id), "", "ghost", script),
    ]
    await site.race(Run(site.north, 60_000), scripted=scripted)
    assert await site.board() == await site.board(deal=WIN.deal) == [("north", 60_000)]
    assert await site.board(board="rating") == []
    assert (await site.get(f"players/{site.south.id}/races"))["total"] == 0


async def test_each_game_and_each_deal_ranks_separately(site):
    other = wins("trigon")[1]
    await site.race(Run(site.north, 60_000), origin="numbered")
    await site.race(Run(site.south, 60_000), win=other, origin="numbered")
    await site.race(Run(site.east, 60_000), game="thoughtful-split")
    assert await site.board(deal=f"#0{other.deal}") == [("south", 60_000)]
    assert await site.board(deal=f"{WIN.deal}0") == await site.board() == []
    assert (await site.get("leaderboards/thoughtful"))["total"] == 0
    assert (await site.get("leaderboards/Thoughtful Split/"))["total"] == 1


async def test_ratings_follow_the_places_and_newcomers_are_provisional(site):
    for _ in range(PROVISIONAL_RACES - 1):
        await site.race(Run(site.south, 9000, 60), Run(site.north, 60_000))
    assert await site.board("provisional", board="rating") == [("north", True), ("south", True)]
    await site.race(Run(site.north, 60_000), Run(site.east, 70_000), Run(site.west, 70_000))
    entries = {
        entry["name"]: entry for entry in (await site.get("leaderboards/trigon", board="rating"))["entries"]
    }
    assert (entries["north"]["rank"], entries["north"]["races"], entries["north"]["provisional"]) == (
        1,
        10,
        False,
    )
    assert entries["north"]["rating"] > 1000 > entries["south"]["rating"]
    assert entries["east"]["rank"] == entries["west"]["rank"]


async def test_bad_parameters_are_explained(site):
    for path, query, words in [
        ("leaderboards/chess", {}, "no game 'chess'"),
        ("leaderboards/trigon", {"board": "best"}, "fastest, moves, par, rating, wins"),
        ("leaderboards/trigon", {"period": "year"}, "all, day, week"),
        ("leaderboards/trigon", {"page": 0}, "from 1 to"),
        ("leaderboards/trigon", {"page": "9" * 5000}, "from 1 to"),
        ("leaderboards/trigon", {"page": "²"}, "from 1 to"),
        ("leaderboards/trigon", {"size": 101}, "from 1 to 100"),
        ("leaderboards/trigon", {"deal": "Friday night"}, "by its number"),
        ("leaderboards/trigon", {"deal": 0}, "run from 1"),
        ("daily/trigon", {"day": "2025-02-30"}, "written like"),
        ("deals/1e9", {}, "by its number"),
    ]:
        with pytest.raises(Refused, match=words):
            await site.get(path, **query)


async def test_odd_but_harmless_parameters_give_an_empty_answer(site):
    await site.race(Run(site.north, 60_000))
    assert (await site.get("leaderboards/trigon", page=999_999_999, size=100, period=""))["entries"] == []
    assert (await site.get("leaderboards/trigon", player="{x} *\x00"))["me"] is None
    for day in ("0001-01-01", "9999-12-31"):
        assert (await site.get("daily/trigon", day=day))["total"] == 0


async def test_other_routes_are_left_to_the_server(site):
    for path in ("/api/", "/api/rooms/ABCD", "/api/leaderboards", "/api/races/x/0/other"):
        assert (await call(site.app, path)).status == 404
