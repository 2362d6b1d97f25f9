"""From a poor connection in the lobby to what the results say."""

import re

from playwright.async_api import expect

from tests.browser.hands import Keyboard
from tests.browser.rooms import READY, TRIGON, button, dealt, heading, join, member
from tests.support.proxy import Proxy
from tests.support.sockets import play_all


async def test_a_far_racer_is_flagged_waits_for_no_draw_and_is_told_what_happened(server, open_page, player):
    page = await open_page()
    south, east, west = [await player(server, name) for name in ("south", "east", "west")]
    code = await south.create_room(**TRIGON.settings)
    await south.request("add_bot", speed="slow")
    for rival in (east, west):
        await rival.join(code)
    async with Proxy(server.port) as link:
        north = await join(page, link.url, code)
        link.down.delay = 0.3
        await expect(member(page, north)).to_contain_text("Poor connection")
        await south.until(lambda: [one["name"] for one in south.room["members"] if one["lagging"]] == [north])
        link.down.delay = 0
        for rival in (south, east, west):
            await rival.ready()
        await button(page, READY).click()
        await dealt(page)
        for rival in (east, south):
            await rival.started()
            await play_all(rival, TRIGON.moves[:4])
        await south.request("kick", member=west.id)
        for rival in (south, east):
            await rival.resign()

        link.down.hold()
        await Keyboard(page).play_all(["D"] * 25 + TRIGON.moves[:1])
        await expect(page.locator(".card.turning")).to_have_count(0)
        link.down.release()
        await Keyboard(page).play_all(TRIGON.moves[1:])

        await button(page, "Continue").click()
        await expect(heading(page)).to_have_text("You win!")
        own = 25 + len(TRIGON.moves)
        await expect(page.locator(".results-hero")).to_contain_text(
            re.compile(f"in {own} moves, .* Slow bot")
        )
        rows = page.get_by_role("list", name="Results").locator("li")
        await expect(rows).to_contain_text(
            [
                north,
                "Slow bot",
                re.compile(f"{east.name}.*reached at"),
                re.compile(f"{south.name}.*reached at"),
                "Removed",
            ]
        )
        await page.get_by_text("Details").click()
        await expect(page.locator(".results-details li")).to_contain_text(
            [
                re.compile(rf"{own} moves \+ \d+ finished automatically.*\d+ over par"),
                re.compile("Slow bot.*[Pp]ar"),
            ]
        )
        details = await page.locator(".results-details li").first.text_content()
        total = own + int(re.search(r"(\d+) finished automatically", details)[1])
        fewest = await page.get_by_role("link", name=re.compile(r"^\d+ moves$")).get_attribute("href")
        await page.goto(f"{server.url}/{fewest}")
    await expect(page.get_by_role("columnheader", name="Moves")).to_be_visible()
    row = page.locator(".ranking tr", has_text=north)
    await expect(row.get_by_role("link", name="watch the replay")).to_have_text(str(total))
