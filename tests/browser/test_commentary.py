"""The story of a race on the watch page and in its replay, and a match."""

import re

from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.rooms import TRIGON, button, heading, host
from tests.browser.wake_locks import COUNT_WAKE_LOCKS
from tests.features.analysis.games import LOST, SETTINGS
from tests.support.sockets import play_all

# A short race's finish is on show for a few seconds, so the page itself looks out for it.
NOTE_THE_WIN = """() => new MutationObserver(() => {
    const tile = document.querySelector(".watch-tile");
    if (tile?.textContent.includes("Solved in")) window.won ??= tile.querySelector("[role=img]")?.ariaLabel;
}).observe(document.body, { subtree: true, childList: true, characterData: true })"""
SKIP_THE_FINISH = """() => new MutationObserver(() => {
    const skip = [...document.querySelectorAll("button")].find(one => one.textContent === "See the results");
    if (!skip) return;
    skip.click();
    setTimeout(() => (window.skipped ??= { boards: document.querySelectorAll(".watch-tile").length }));
}).observe(document.body, { subtree: true, childList: true })"""


async def test_sixteen_on_a_phone_are_readable_and_their_story_stays_in_the_replay(server, open_page, player):
    field = [await player(server, f"Watched {letter}") for letter in "ABCDEFGHIJKLMNOP"]
    code = await field[0].create_room(**SETTINGS)
    page = await open_page(phone=True, viewport={"width": 360, "height": 640})
    await page.add_init_script(COUNT_WAKE_LOCKS)
    await page.goto(f"{server.url}/r/{code}/watch")
    await expect(page.get_by_role("list", name="Players")).to_be_visible()
    await page.wait_for_function("() => wakeLocks > 0")
    for racer in field[1:]:
        await racer.join(code)
    await field[0].request("start")
    for racer in field:
        await racer.started()
    for racer in field[2:]:
        await play_all(racer, LOST[:2])
    await play_all(field[0], LOST)

    slip = "at move 23: 4 of clubs to pile 2"
    tiles = page.locator(".watch-tile")
    await expect(page.get_by_role("log", name="Commentary")).to_contain_text(slip)
    await expect(tiles.first).to_contain_text("Dead end")
    await expect(tiles.nth(1)).to_contain_text(re.compile("16th.*Can still be solved"))
    await expect(page.locator(".chart path")).to_have_count(16)
    cut = "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.textContent)"
    assert await page.locator(".watch-name > *, .chances span").evaluate_all(cut) == []

    for racer in field:
        await racer.resign()
    await field[0].finished()
    await page.goto(f"{server.url}/race/{field[0].room['race']['id']}?seat=0")
    await page.get_by_text("How it went").tap()
    await page.get_by_role("button", name=slip).click()
    await page.keyboard.press("End")
    await expect(page.locator(".replay-tile .chances")).to_have_text("Dead end")


async def test_watching_30_s_behind_sees_the_finish_even_if_a_rematch_starts(server, open_page, player):
    south = await player(server, "south")
    code = await south.create_room(**TRIGON.settings, watching="delayed")
    page = await open_page(f"{server.url}/r/{code}/watch")
    await expect(page.get_by_role("list", name="Players")).to_be_visible()
    await south.ready()
    await south.started()
    await expect(page.locator(".watch-bar")).to_contain_text("30 s behind")
    await page.evaluate(NOTE_THE_WIN)
    await play_all(south, TRIGON.moves)
    await south.finish()
    await south.request("rematch", race=south.room["race"]["id"], ready=False)
    await south.request("configure", settings={"seed": TRIGON.seed})
    await south.ready()
    won = await page.wait_for_function("() => window.won")
    assert (await won.json_value()).startswith("52 of 52")
    await expect(page.locator(".opening")).to_contain_text("You can watch in")
    await expect_accessible(page)

    await page.evaluate(SKIP_THE_FINISH)
    await south.resign()
    skipped = await page.wait_for_function("() => window.skipped")
    assert await skipped.json_value() == {"boards": 0}


async def test_a_host_sets_a_match_and_its_champion_is_named(server, open_page, player):
    page, south = await open_page(server.url), await player(server, "south")
    code = await host(page)
    await page.get_by_text("More settings").click()
    await page.get_by_role("combobox", name="Match").select_option("First to 2 wins")
    await south.join(code)
    await south.until(lambda: south.room["settings"]["first_to"] == 2)
    await button(page, f"Manage {south.name}").click()
    await button(page, "Make host").click()
    await south.until(lambda: south.room["host"] == south.room["members"][1]["id"])
    await page.goto(f"{server.url}/r/{code}/watch")
    match = page.get_by_role("region", name="Match")
    await expect(match).to_have_text("First to 2 wins")

    for wins, title in ((1, "wins"), (2, "wins the match"), (1, "wins")):
        await south.request("configure", settings=TRIGON.settings | {"grace": 0})
        await south.request("start")
        await south.until(lambda: south.room["phase"] == "racing")
        await south.started()
        await play_all(south, TRIGON.moves)
        await south.finish()
        await expect(match.get_by_role("img")).to_have_accessible_name(f"{wins} of 2 wins")
        await expect(heading(page)).to_have_text(f"{south.name} {title}")
        await south.request("rematch", race=south.room["race"]["id"], ready=False)
