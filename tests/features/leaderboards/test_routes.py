import pytest

from samedeal.errors import Refused
from samedeal.features.leaderboards.careers import PROVISIONAL_RACES
from samedeal.race.daily import DAY_MS
from samedeal.race.events import Entrant
from samedeal.race.names import ghost_id
from tests.support.races import NOON, Run, paced
from tests.support.samples import shortest_win, wins

WIN = shortest_win()


async def test_a_board_lists_each_players_best_under_their_current_name(club):
    await club.race(Run(club.north, 70_000), Run(club.south, 65_000), Run(club.east, 1000, 10))
    best = await club.race(Run(club.west, 90_000), Run(club.north, 60_000), undo=False, difficulty="hard")
    await club.race(Run(club.north, 60_000), at=NOON + 1)
    await club.players.rename(club.north.id, "<b>north</b>")
    page = await club.get("leaderboards/trigon")
    assert [entry["name"] for entry in page["entries"]] == ["<b>north</b>", "south", "west"]
    assert page["entries"][0] == {
        "rank": 1,
        "player": club.north.id,
        "name": "<b>north</b>",
        "ms": 60_000,
        "moves": len(WIN.moves),
        "at": best.ended,
        "race": best.id,
        "seat": 1,
        "difficulty": "hard",
        "undo": False,
    }


async def test_exact_ties_share_a_rank_across_pages_and_my_rank_is_on_every_page(club):
    for order, (player, ms) in enumerate(zip(club.members, (9000, 70_000, 70_000, 100_000), strict=True)):
        await club.race(Run(player, ms), at=NOON + order)
    pages = [await club.get("leaderboards/trigon", size=2, page=n, player=club.east.id) for n in (1, 2, 3)]
    assert [[(entry["rank"], entry["name"]) for entry in page["entries"]] for page in pages] == [
        [(1, "north"), (2, "south")],
        [(2, "east"), (4, "west")],
        [],
    ]
    assert {(page["total"], page["me"]["rank"], page["me"]["page"]) for page in pages} == {(4, 2, 2)}
    assert (await club.get("leaderboards/trigon", player="nobody"))["me"] is None


async def test_times_can_be_filtered_by_difficulty_and_to_races_without_undo(club):
    await club.race(Run(club.north, 60_000))
    await club.race(Run(club.north, 70_000), difficulty="hard")
    await club.race(Run(club.north, 80_000), undo=False)
    await club.race(Run(club.north, 90_000), difficulty="hard", undo=False)
    assert await club.board() == await club.board(difficulty="easy") == [("north", 60_000)]
    assert await club.board(difficulty="hard") == [("north", 70_000)]
    assert await club.board(undo="off") == await club.board(deal=WIN.deal, undo="off") == [("north", 80_000)]
    assert await club.board(difficulty="Hard", undo="off") == [("north", 90_000)]
    assert await club.board(difficulty="medium") == []


async def test_times_and_wins_are_kept_for_today_this_week_and_all_time(club):
    for days_ago, ms in ((3, 60_000), (2, 70_000), (0, 80_000)):
        await club.race(Run(club.north, ms), at=NOON - days_ago * DAY_MS)

    async def by_period():
        return [
            [
                value
                for _, value in await club.board(period=p) + await club.board("wins", board="wins", period=p)
            ]
            for p in ("all", "week", "day")
        ]

    assert await by_period() == [[60_000, 3], [70_000, 2], [80_000, 1]]
    club.now += DAY_MS
    assert await by_period() == [[60_000, 3], [70_000, 2], []]
    club.now += 4 * DAY_MS
    assert await by_period() == [[60_000, 3], [], []]


async def test_most_wins_come_first(club):
    await club.race(Run(club.north, 60_000), Run(club.south, 70_000), Run(club.east, 1000, 50))
    await club.race(Run(club.south, 70_000))
    assert await club.board("wins", board="wins") == [("south", 2), ("north", 1)]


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
    club, options, bot, on_main_boards, on_deal_board
):
    await club.race(Run(await club.join("racer", bot), 60_000), Run(club.south, 70_000, 30), **options)
    for board in ("fastest", "wins", "rating"):
        assert bool(await club.board("rank", board=board)) is on_main_boards
    assert bool(await club.board(deal=WIN.deal)) is on_deal_board


async def test_scripted_seats_never_count_and_make_no_race_rated(club):
    script = paced(WIN.moves, 30_000)
    scripted = [
        Entrant("bot-1", "Fast bot", "bot", script),
        Entrant(ghost_id(club.south.id), "", "ghost", script),
    ]
    await club.race(Run(club.north, 60_000), scripted=scripted)
    assert await club.board() == await club.board(deal=WIN.deal) == [("north", 60_000)]
    assert await club.board(board="rating") == []
    assert (await club.get(f"players/{club.south.id}/races"))["total"] == 0


async def test_each_game_and_each_deal_ranks_separately(club):
    other = wins("trigon")[1]
    await club.race(Run(club.north, 60_000), origin="numbered")
    await club.race(Run(club.south, 60_000), win=other, origin="numbered")
    await club.race(Run(club.east, 60_000), game="thoughtful-split")
    assert await club.board(deal=f"#0{other.deal}") == [("south", 60_000)]
    assert await club.board(deal=f"{WIN.deal}0") == await club.board() == []
    assert (await club.get("leaderboards/thoughtful"))["total"] == 0
    assert (await club.get("leaderboards/Thoughtful Split/"))["total"] == 1


async def test_ratings_follow_the_places_and_newcomers_are_provisional(club):
    for _ in range(PROVISIONAL_RACES - 1):
        await club.race(Run(club.south, 9000, 60), Run(club.north, 60_000))
    assert await club.board("provisional", board="rating") == [("north", True), ("south", True)]
    await club.race(Run(club.north, 60_000), Run(club.east, 70_000), Run(club.west, 70_000))
    entries = {
        entry["name"]: entry for entry in (await club.get("leaderboards/trigon", board="rating"))["entries"]
    }
    assert (entries["north"]["rank"], entries["north"]["races"], entries["north"]["provisional"]) == (
        1,
        10,
        False,
    )
    assert entries["north"]["rating"] > 1000 > entries["south"]["rating"]
    assert entries["east"]["rank"] == entries["west"]["rank"]


async def test_bad_parameters_are_explained(club):
    for path, query, words in [
        ("leaderboards/chess", {}, "no game 'chess'"),
        ("leaderboards/trigon", {"board": "best"}, "fastest, wins, rating"),
        ("leaderboards/trigon", {"period": "year"}, "all, week, day"),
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
            await club.get(path, **query)


async def test_odd_but_harmless_parameters_give_an_empty_answer(club):
    await club.race(Run(club.north, 60_000))
    assert (await club.get("leaderboards/trigon", page=999_999_999, size=100, period=""))["entries"] == []
    assert (await club.get("leaderboards/trigon", player="{x} *\x00"))["me"] is None
    for day in ("0001-01-01", "9999-12-31"):
        assert (await club.get("daily/trigon", day=day))["total"] == 0


async def test_other_routes_are_left_to_the_server(club):
    for path in ("/api/", "/api/rooms/ABCD", "/api/leaderboards", "/api/races/x/0/other"):
        assert await club.api.get(path, {}, None) is None
