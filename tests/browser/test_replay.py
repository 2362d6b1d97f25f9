import re

import pytest
from playwright.async_api import expect

from samedeal.rules.notation import read_move
from samedeal.rules.record import read_record, replay
from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import MARKUP, fits_the_screen, link, opening
from tests.browser.rooms import button, heading
from tests.support.races import Run
from tests.support.samples import wins

WIN = wins("trigon")[1]
LENGTH = len(WIN.moves)


@pytest.fixture(scope="module")
async def address(clubhouse):
    """The winner makes a move every second; the others make one every two, and give up after 20 and 40."""
    runs = (
        Run(clubhouse.north, 40_000, 20),
        Run(clubhouse.east, 1000 * LENGTH),
        Run(clubhouse.south, 80_000, 40),
    )
    race = await clubhouse.race(*runs, win=WIN, origin="numbered")
    return f"{clubhouse.url}/race/{race.id}"


async def expect_boards(page, *moves):
    """Each board has had that many moves of the win, and its foundations show it."""
    for tile, count in enumerate(moves):
        banked = opening(WIN.game, WIN.deal).play_all(map(read_move, WIN.moves[:count])).position.banked
        shown = page.locator(".replay-tile").nth(tile)
        await expect(shown).to_have_attribute("data-moves", str(count))
        await expect(shown.locator(".card[data-place^=F]")).to_have_count(banked)


async def test_all_boards_scrub_and_step_on_one_clock(address, open_page):
    page = await open_page(address)
    await expect(page.locator(".replay-who bdi")).to_have_text([MARKUP, "south", "north"])
    await expect(page.locator(".timeline path")).to_have_count(3)
    await expect_accessible(page)

    track = page.locator(".timeline-track")
    await track.click(position={"x": (await track.bounding_box())["width"] * 61.5 / LENGTH, "y": 10})
    await expect_boards(page, 61, 30, 20)
    await page.keyboard.press("ArrowLeft")
    await expect_boards(page, 60, 30, 20)
    await expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile("^1:00.0 of"))
    await button(page, "Next move").click()
    await link(page.get_by_role("navigation", name="Players"), MARKUP).click()
    await expect(page.locator(".replay-tile")).to_have_count(1)
    await expect_boards(page, 61)
    await page.keyboard.press("End")
    await expect_boards(page, LENGTH)
    await page.keyboard.press("Home")
    await page.keyboard.press("Shift+ArrowRight")
    await expect_boards(page, 10)


async def test_a_phone_shows_one_large_board_and_the_graph_and_play_keeps_its_speed(address, open_page):
    page = await open_page(phone=True, color_scheme="dark", viewport={"width": 390, "height": 750})
    await page.clock.install()
    await page.goto(address)
    await page.get_by_label("Speed").select_option("16")
    tabs = page.get_by_role("navigation", name="Players")
    await expect(tabs.get_by_role("link")).to_have_text([MARKUP, "south", "north"])
    await expect(page.locator(".timeline path")).to_have_count(3)
    for shown in (heading(page), page.locator(".replay-theatre"), page.locator(".replay-actions")):
        await expect(shown).to_be_in_viewport(ratio=1)
    board = await page.locator(".board").bounding_box()
    assert min(board["width"], board["height"]) > 330
    assert await page.evaluate("scrollY") == 0
    assert await fits_the_screen(page)
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000") + 60)
    await button(page, "Play").tap()
    await page.clock.run_for(1000)
    await button(page, "Pause").tap()
    paused = await page.locator(".replay-now strong").text_content()
    assert "0:13.0" < paused <= "0:16.0"  # The first frames go by before the clock starts.
    await page.clock.run_for(1000)
    await expect(page.locator(".replay-now strong")).to_have_text(paused)
    await button(page, "To the end").tap()
    await page.clock.resume()
    await link(tabs, "north").tap()
    await expect(page.locator(".replay-who bdi")).to_have_text(["north"])
    await expect_boards(page, 20)
    await expect(page.get_by_role("region", name="Review").get_by_role("heading")).to_be_in_viewport(ratio=1)


async def test_a_game_downloads_as_a_record_of_its_win(address, open_page):
    page = await open_page(f"{address}?seat=1")
    await page.get_by_text("Details").click()
    async with page.expect_download() as download:
        await link(page, "Download the moves").click()
    record = read_record((await (await download.value).path()).read_bytes())
    assert replay(record).board.position.won
    assert record.notes["player"] == MARKUP


async def test_an_unknown_race_says_so(clubhouse, open_page, console):
    console.allow("status of 404")
    page = await open_page(f"{clubhouse.url}/race/nothing")
    await expect(heading(page)).to_have_text("No such race")
