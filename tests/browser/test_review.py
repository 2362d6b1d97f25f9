import re

import pytest
from msgspec.structs import asdict
from playwright.async_api import expect

from samedeal.protocol.coaching import Review
from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import fits_the_screen, link
from tests.browser.hands import Keyboard, expect_moves
from tests.browser.rooms import button
from tests.support.samples import MISTAKE_101, UNLUCKY_83
from tests.support.sockets import play_all, start_race


@pytest.fixture
def given_up(clubhouse, player):
    """`await given_up(deal, moves)` gives the address of a Trigon race resigned after those moves."""

    async def given_up(deal, moves):
        west = await player(clubhouse.server, "west")
        await start_race(west, seed=str(deal))
        await play_all(west, moves)
        await west.resign()
        await west.finished()
        return f"{clubhouse.url}/race/{west.room['race']['id']}?seat=0"

    return given_up


def verdict(page):
    return page.get_by_role("region", name="Review").get_by_role("heading")


async def test_the_losing_move_is_marked_and_can_be_tried_again(given_up, open_page):
    deal, moves = 101, MISTAKE_101
    address = await given_up(deal, [*moves, "D", "D"])
    page = await open_page(address)
    tile = page.locator(".replay-tile")
    await expect(verdict(page)).to_have_text(f"Move {len(moves)} was a mistake")
    await expect(tile).to_have_attribute("data-moves", str(len(moves) - 1))
    await expect(tile.locator(f".card.marked[data-card='{moves[-1][:2]}']")).to_be_visible()
    await expect_accessible(page)

    await page.get_by_role("button", name="Better Draw, then King").click()
    await expect(tile.locator("figcaption")).to_contain_text("Better: ")
    await button(page, "Show the solution").click()
    await expect(tile).not_to_have_attribute("data-moves", str(len(moves) - 1))
    await button(page, "To the end").click()
    await expect(tile).to_contain_text("100%")
    await page.get_by_role("button", name="Go to the losing move").click()
    await expect(tile.locator("figcaption")).to_contain_text("The mistake: ")

    await link(page, f"Try again from move {len(moves) - 1}").click()
    await expect(page.get_by_text("No clock", exact=True)).to_be_visible()
    await expect_moves(page, len(moves) - 1)
    await Keyboard(page).play("D")
    await expect_moves(page, len(moves))
    await button(page, "Replay").click()
    await expect(page).to_have_url(address)
    await link(page, f"Try again from move {len(moves) - 1}").click()
    await expect_moves(page, len(moves) - 1)
    await page.goto(address.partition("/race/")[0])
    await link(page, "Continue").click()
    await expect_moves(page, len(moves))


async def test_bad_luck_is_called_that_and_no_better_move_is_offered(given_up, open_page):
    page = await open_page(await given_up(83, UNLUCKY_83), phone=True)
    await expect(verdict(page)).to_have_text("Move 3 was bad luck")
    await expect(page.get_by_role("region", name="Review")).to_contain_text(
        re.compile("works [89] times in 10")
    )
    await page.get_by_text("How it went").tap()
    await expect(page.get_by_role("button", name="Bad luck for")).to_be_visible()
    await expect(page.get_by_role("button", name="Better")).to_have_count(0)
    assert await fits_the_screen(page)


async def test_a_game_given_up_too_soon_is_played_out_from_its_end(given_up, open_page):
    page = await open_page(await given_up(1, []), phone=True, color_scheme="dark")
    await expect(verdict(page)).to_have_text("It could still be solved")
    assert await fits_the_screen(page)
    await button(page, "Show the solution").tap()
    await expect(page.locator(".replay-tile")).to_be_in_viewport(ratio=0.9)
    await button(page, "To the end").tap()
    await expect(page.locator(".replay-tile")).to_contain_text("100%")


async def test_no_move_is_blamed_without_proof(given_up, open_page, console):
    console.allow("status of 429")
    page = await open_page(await given_up(2, ["D"]))
    await expect(verdict(page)).to_have_text("This deal cannot be solved")

    # What a real solver leaves undecided depends on its build, so these answers are planted.
    answers = [
        {"status": 429, "json": {"text": "The solver is busy."}},
        {"json": asdict(Review("unknown"))},
    ]
    await page.route("**/review", lambda route: route.fulfill(**answers.pop(0)))
    await page.reload()
    await expect(page.get_by_text("The solver is busy.")).to_be_visible()
    await button(page, "Ask again").click()
    await expect(verdict(page)).to_have_text("The computer cannot tell")
    await expect(page.locator(".timeline-mistake")).to_have_count(0)
