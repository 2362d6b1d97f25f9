"""The leaderboards, and a player's page."""

import re

import pytest
from playwright.async_api import expect

from samedeal.protocol.occasions import ClubRoom
from samedeal.rules.board import Board
from samedeal.rules.games import GAMES
from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import MARKUP, fits_the_screen, link, opened, solution
from tests.browser.rooms import button, heading
from tests.rules.tables import read_card
from tests.support.clubs import Club
from tests.support.races import Run
from tests.support.samples import shortest_win
from tests.support.sockets import play_all, start_race

CROWD = 26
MONTH_MS = 30 * 86_400_000
WIN = shortest_win("trigon")


@pytest.fixture(scope="module")
async def clubhouse(tmp_path_factory):
    """These tests read whole leaderboards, so they share no server with other files."""
    async with opened(tmp_path_factory.mktemp("boards")) as clubhouse:
        yield clubhouse


@pytest.fixture(scope="module")
async def season(clubhouse):
    """Trigon: last month a crowd and three friends; today two of the friends, without undo."""
    north, south, east = clubhouse.north, clubhouse.south, clubhouse.east
    now = await clubhouse.database.now()
    for index in range(CROWD):
        west = await clubhouse.join(f"west {index}")
        await clubhouse.race(Run(west, 100_000 + 1000 * index), at=now - MONTH_MS)
    first = await clubhouse.race(
        Run(east, 61_200), Run(south, 70_000), Run(north, 80_000, 30), at=now - MONTH_MS
    )
    await clubhouse.race(Run(south, 187_400), Run(north, 200_000), at=now, undo=False, difficulty="hard")
    return first


async def open_filters(page):
    await page.get_by_text("Filters:").click()


async def rank_by(page, board):
    await page.get_by_label("Ranked by").select_option(label=board)


def names(page):
    return page.locator(".ranking-name bdi")


async def test_filters_choose_the_board_and_live_in_the_address(clubhouse, season, open_page):
    page = await open_page(f"{clubhouse.url}/leaderboards")
    await expect(page.locator(".ranking tbody tr").first).to_contain_text(re.compile(f"1{MARKUP}.*1:01.2"))
    await expect_accessible(page)

    await open_filters(page)
    await page.get_by_label("Undo").select_option("No undo")
    await expect(names(page)).to_have_text(["south", "north"])
    await page.get_by_label("Difficulty").select_option("Easy")
    await expect(page.get_by_text("Nobody is here yet")).to_be_visible()
    await page.go_back()
    await expect(names(page)).to_have_text(["south", "north"])

    await rank_by(page, "Deals solved")
    await expect(page.locator(".score").first).to_have_text("2")
    await page.get_by_label("Period").select_option("Today")
    await page.reload()
    await expect(page.locator(".score")).to_have_text(["1", "1"])

    await expect(page.locator("summary")).to_have_text("Filters: Trigon · Today")
    await open_filters(page)
    await rank_by(page, "Skill rating")
    await expect(page.get_by_text("Provisional", exact=True)).to_have_count(3)


async def test_a_phone_opens_on_one_list_with_your_own_rank_on_every_page(clubhouse, season, open_page):
    options = clubhouse.browser_of(clubhouse.north) | {"viewport": {"width": 390, "height": 750}}
    page = await open_page(f"{clubhouse.url}/leaderboards?game=chess&page=x", phone=True, **options)
    await expect(page.locator(".mine [data-rank]")).to_have_text(str(CROWD + 3))
    await expect(page.locator("table")).to_have_count(1)
    await expect(page.locator("main :is(select, input):visible")).to_have_count(0)
    await expect(names(page).nth(5)).to_be_in_viewport(ratio=1)
    assert await fits_the_screen(page)
    await link(page, "Show in the list").tap()
    await expect(names(page)).to_have_text(["west 23", "west 24", "west 25", "north"])
    await link(page, "Previous").tap()
    await expect(page.get_by_text("Page 1 of 2")).to_be_attached()


async def test_a_typed_deal_has_a_board_whose_times_lead_to_replays(clubhouse, season, open_page, console):
    console.allow("status of 400")
    page = await open_page(f"{clubhouse.url}/leaderboards?board=deal")
    await page.get_by_label("Deal number").fill("0")
    await button(page, "Show").click()
    await expect(page.get_by_role("alert")).to_contain_text("Deal numbers run from 1")
    await page.get_by_label("Deal number").fill(f" #{WIN.deal} ")
    await button(page, "Show").click()
    await expect(page).to_have_url(re.compile(f"deal={WIN.deal}$"))
    await expect(link(page, f"Beat this game by {MARKUP}")).to_have_attribute("href", f"ghost/{season.id}/0")
    await link(page, "1:01.2, watch the replay").click()
    await expect(heading(page)).to_have_text(f"{MARKUP} won in 1:01.2")


async def test_a_win_on_a_sealed_deal_appears_at_once_under_its_house_rules(clubhouse, open_page, player):
    game = "thoughtful-draw1-split"
    page = await open_page(f"{clubhouse.url}/leaderboards")
    await open_filters(page)
    await page.get_by_role("radio", name="Thoughtful").check()
    await page.get_by_label("Split blocks").check()
    await page.get_by_label("Draw one").check()
    await expect(page).to_have_url(re.compile(f"game={game}$"))
    await expect(page.get_by_text("Nobody is here yet")).to_be_visible()

    west = await player(clubhouse.server, "west")
    await start_race(west, game=game, seed=None)
    await play_all(west, [*"D" * 24, "R"])
    seen = west.position()
    deal = tuple(read_card(card) for pile in (*seen["tableau"], seen["stock"]) for card in pile)
    await play_all(west, solution(Board.dealt(GAMES[game], deal)))
    await expect(names(page)).to_have_text([west.name])


async def test_a_player_s_page_sums_up_their_games(clubhouse, season, open_page):
    page = await open_page(f"{clubhouse.url}/p/{clubhouse.north.id}", phone=True, color_scheme="dark")
    totals = ["1 of 2 played", "1 Longest 1", "3:20.0 29th of all time", "3:20"]
    await expect(page.locator(".career-totals dd")).to_contain_text(totals)
    await page.get_by_text("Times and skill rating").tap()
    await expect(page.get_by_role("img", name="Skill rating over 2 races")).to_be_visible()
    await expect(page.locator(".career-rivals tbody td")).to_have_text(["south", *"002", MARKUP, *"001"])
    await expect(page.get_by_role("row", name=f"Against {MARKUP}, south").first).to_be_visible()
    await expect_accessible(page)
    assert await fits_the_screen(page)

    await link(page, MARKUP).tap()
    await expect(heading(page)).to_have_text(MARKUP)


async def test_a_newcomer_s_page_is_empty_and_a_stranger_has_none(clubhouse, open_page, console):
    console.allow("status of 404")
    page = await open_page(f"{clubhouse.url}/p/{(await clubhouse.join('newcomer')).id}")
    await expect(page.get_by_text("No races yet", exact=True)).to_be_visible()
    await page.goto(f"{clubhouse.url}/p/nobody")
    await expect(heading(page)).to_have_text("No such player")


async def test_a_badge_does_not_crowd_out_a_name_on_the_narrowest_phone(clubhouse, season, open_page):
    page = await open_page(
        f"{clubhouse.url}/leaderboards?board=rating", viewport={"width": 320, "height": 640}
    )
    name = page.locator(".ranking-name", has_text="Provisional").get_by_role("link", name=MARKUP)
    assert await name.evaluate("name => name.clientWidth >= Math.min(name.scrollWidth, 140)")


async def test_a_member_s_leaderboards_open_on_their_club_and_their_page_counts_its_games(
    clubhouse, open_page
):
    slow, quick = await clubhouse.join("tortoise"), await clubhouse.join("hare")
    club = await Club.of(clubhouse, slow, quick)
    for seconds in (400, 380, 390):
        await clubhouse.race(Run(slow, seconds * 1000), Run(quick, 90_000), occasion=ClubRoom(club.id))
    await clubhouse.race(Run(slow, 420_000), Run(quick, 9000, 20), occasion=ClubRoom(club.id))

    page = await open_page(f"{clubhouse.url}/leaderboards", phone=True, **clubhouse.browser_of(slow))
    await expect(names(page)).to_have_text(["hare", "tortoise"])
    await open_filters(page)
    await rank_by(page, "Solved in a row")
    await expect(names(page)).to_have_text(["tortoise", "hare"])
    await expect_accessible(page)
    assert await fits_the_screen(page)
    await page.get_by_label("Players").select_option(label="Everyone on this server")
    await expect(page.get_by_label("Ranked by")).to_contain_text("Skill rating")
    await page.go_back()

    await page.locator(".ranking").get_by_role("link", name="tortoise").tap()
    totals = ["4 of 4 played", "4 Longest 4", "6:20.0", "6:35"]
    await expect(page.locator(".career-totals dd")).to_contain_text(totals)
    await expect(page.locator(".career-rivals tbody td")).to_have_text(["hare", *"103"])
