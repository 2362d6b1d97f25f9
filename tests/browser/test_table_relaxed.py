"""Play without a clock: alone, on from a race, and again from any position."""

import re

from playwright.async_api import expect

from samedeal.rules.deals import deal_numbered
from tests.browser.axe import expect_accessible
from tests.browser.hands import Keyboard, expect_moves, shown
from tests.browser.rooms import BROKEN_LINK, READY, TRIGON, button, dealt, race_against, resign
from tests.support.proxy import Proxy
from tests.support.samples import DEAD_END_140, shortest_win


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


async def test_a_relaxed_game_has_hints_and_is_there_on_the_next_visit(server, open_page):
    page = await open_page(server.url, phone=True, reduced_motion="reduce")
    await page.get_by_role("link", name="Practise").tap()
    await page.get_by_role("radio", name="Thoughtful").tap()
    await button(page, "Play").tap()
    await dealt(page)
    await page.keyboard.press("h")
    await expect(page.locator(".table-notice")).to_contain_text("Hint: ")
    await Keyboard(page).play_all(["D", "D", "U"])
    await expect_accessible(page)
    address, left = page.url, await shown(page)

    later = await page.context.new_page()
    await later.goto(server.url)
    await expect(link(later, "Continue")).to_have_attribute("href", address.removeprefix(f"{server.url}/"))
    await link(later, "Continue").tap()
    await expect_moves(later, 3)
    await expect(later.locator(".card")).to_have_count(52)
    assert await shown(later) == left
    await Keyboard(later).play("D")
    await expect_moves(page, 4)

    await link(later, "New deal").tap()
    await expect_moves(later, 0)
    await Keyboard(later).play("D")
    await later.goto(server.url)
    await later.get_by_text("Other unfinished games").tap()
    await link(later, "Thoughtful · 4 moves").tap()
    await expect_moves(later, 4)


async def test_a_relaxed_game_tells_a_hopeless_deal_and_a_dead_end_and_reopens_once_solved(server, open_page):
    page = await open_page(f"{server.url}/relaxed/trigon/12345", phone=True, reduced_motion="reduce")
    await dealt(page)
    await page.keyboard.press("h")
    await expect(page.locator(".table-notice")).to_contain_text("This deal cannot be solved")

    await page.goto(f"{server.url}/relaxed/trigon/140")
    await dealt(page)
    await Keyboard(page).play_all(DEAD_END_140)
    await page.keyboard.type("d" * 30)
    await button(page, "Undo to the last winnable position").tap()
    await expect_moves(page, len(DEAD_END_140) + 30 + 30 + 34)
    await page.keyboard.press("h")
    await expect(page.locator(".table-notice")).to_contain_text("Hint: ")

    win = shortest_win()
    cards = list(deal_numbered(int(win.deal)))
    address = f"relaxed/trigon/{win.deal}"
    solved = {"address": address, "game": "trigon", "deal": win.deal, "cards": cards, "given": []}
    solved |= {"moves": win.moves, "won": True}
    await page.evaluate("game => localStorage.setItem('samedeal/relaxed', JSON.stringify([game]))", solved)
    await page.goto(f"{server.url}/{address}")
    await dealt(page)
    await expect_moves(page, 0)
    assert await page.evaluate("JSON.parse(localStorage.getItem('samedeal/relaxed'))[0].won") is False


async def test_play_on_outlasts_the_results_a_rivals_rematch_and_a_reload(server, open_page, player):
    page, south = await open_page(reduced_motion="reduce"), await player(server, "south")
    await race_against(page, south, server.url)
    race, keys = south.room["race"]["id"], Keyboard(page)
    [seat] = [seat for seat, racer in enumerate(south.room["race"]["racers"]) if racer["name"] != south.name]
    await keys.play_all(TRIGON.moves[:2])
    await resign(page)
    await south.resign()
    await button(page, "Try again").click()
    await keys.play_all(TRIGON.moves[2:4])
    await button(page, "Results").click()

    await south.request("rematch", race=race, ready=True)
    await page.reload()
    await button(page, "Try again").click()
    await page.reload()
    await expect(page.get_by_text("A rematch is open")).to_be_visible()
    await expect_moves(page, 4)
    await button(page, "Results").click()
    await button(page, "To the lobby").click()
    await expect(button(page, READY)).to_be_visible()
    await page.reload()
    await expect(button(page, READY)).to_be_visible()

    await page.goto(f"{server.url}/race/{race}/{seat}/2")
    await expect_moves(page, 4)
    await keys.play_all(TRIGON.moves[4:])
    await expect(page.get_by_text("Solved!")).to_be_visible()
    await page.reload()
    await expect(page.locator(".solved")).to_contain_text(re.compile("Solved!.*Share"))
    await button(page, "Try again").click()
    await expect_moves(page, 2)
    await page.goto(f"{server.url}/race/{race}/{seat}/3")
    await expect(page.get_by_role("alert")).to_have_text("That race has no such position.")


async def test_moves_made_offline_as_time_runs_out_are_kept_for_play_on(
    redis_with_clock, start_server, open_page, player, console
):
    console.allow(BROKEN_LINK)
    server = await start_server(redis=redis_with_clock.url)
    page, south = await open_page(reduced_motion="reduce"), await player(server, "south")
    await page.clock.install()
    async with Proxy(server.port) as way:
        await race_against(page, south, way.url, time_limit=600)
        way.up.hold()
        await page.keyboard.type("4fd")
        await expect_moves(page, 2)
        await page.clock.fast_forward(600_000)
        await expect(page.locator(".race-ending")).to_contain_text(re.compile("Time.s up.*2 moves have not"))
        await expect(page.locator(".table")).to_have_attribute("data-state", "locked")

        redis_with_clock.move_to(south.room["race"]["starts"] + 600_000)
        await south.until(lambda: south.room["race"]["ended"])
        way.cut()
        way.up.release()
        await page.reload()
        await button(page, "Try again").click()
        await expect_moves(page, 2)
        await page.goto("about:blank")
