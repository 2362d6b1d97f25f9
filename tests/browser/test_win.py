"""The lobby, the win and the results, on a phone."""

import re

from playwright.async_api import expect

from tests.browser.clubhouse import CLIPBOARD, shared
from tests.browser.hands import Keyboard
from tests.browser.rooms import READY, TRIGON, button, dealt, fast_forward, heading, join, member
from tests.support.chromium import MOTION
from tests.support.sockets import play_all

SCREEN = {"width": 390, "height": 750}

_IN_FULL_VIEW = """element => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const shows = y => element.contains(document.elementFromPoint((left + right) / 2, y + scrollY));
    return scrollY === 0 && left >= 0 && right <= innerWidth && shows(top + 2) && shows(bottom - 2);
}"""

# On the page's own timer, so that the taps begin in time however slow the machine is.
_KEEP_TAPPING = """window.taps = 0;
const tapping = setInterval(() => {
    const win = document.querySelector(".solved.crowned");
    if (!win) return;
    win.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    win.click();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "d", bubbles: true }));
    if (++taps === 30) clearInterval(tapping);
}, 100);"""


async def expect_in_view(page, *parts):
    """Each part is whole and uncovered, with no scrolling."""
    await page.evaluate("scrollTo(0, 0)")
    for part in parts:
        await expect(part).to_be_in_viewport(ratio=1)
        assert await part.evaluate(_IN_FULL_VIEW), part


async def solve(page):
    await fast_forward(page, TRIGON.moves[:-1])
    await Keyboard(page).play(TRIGON.moves[-1])


async def test_four_race_and_the_winner_keeps_the_win_until_a_tap(server, open_page, player):
    page = await open_page(phone=True, viewport=SCREEN, **CLIPBOARD, **MOTION)
    south, east, west = rivals = [await player(server, name) for name in ("south", "east", "west")]
    code = await south.create_room(**TRIGON.settings)
    north = await join(page, server.url, code, "northern light")
    for guest in (east, west):
        await guest.join(code)
    await expect(member(page, west.name)).to_be_visible()
    lobby = [page.get_by_role("list", name="Players"), page.locator(".invite-main"), button(page, READY)]
    await expect_in_view(page, *lobby, page.locator(".first-game"))
    await south.request("promote", member=south.room["members"][1]["id"])
    await expect_in_view(page, *lobby, button(page, "Start now"), page.locator(".invite .qr"))

    await button(page, "Start now").tap()
    await solve(page)
    win = page.locator(".solved.crowned")
    await expect(win).to_contain_text("You win!")
    await page.wait_for_function("() => document.querySelector('.celebrating .card')?.getAnimations().length")
    # Taps and keys that keep coming, for longer than the win takes to appear, belong to the game.
    await page.add_init_script(_KEEP_TAPPING)
    await page.reload()
    await page.wait_for_function("() => taps === 30")
    await expect(page.locator(".solved-onward:not([inert])")).to_be_visible()
    await win.tap(position={"x": 20, "y": 20})

    await expect(page.locator(".results-placed")).to_contain_text(re.compile("You win!.*A personal best!"))
    await expect(page.get_by_role("region", name=south.name, exact=True)).to_be_visible()
    await expect(page.get_by_role("region", name=north, exact=True)).to_have_count(0)
    assert (await shared(page)).split("\n")[1].startswith(f"🥇 {north} · ")
    await page.emulate_media(reduced_motion="reduce")

    await east.started()
    await play_all(east, TRIGON.moves)
    await east.finish()
    for rival in (south, west):
        await rival.resign()
    await expect(heading(page)).to_have_text("You win!")
    await page.reload()
    podium = page.get_by_role("list", name="Results")
    await expect(podium.locator("li")).to_contain_text([north, east.name, "Resigned", "Resigned"])
    best = page.get_by_text("A personal best!")
    await expect_in_view(page, podium, best, button(page, "Rematch"), button(page, "Share"))

    # Second place is held too, through the end of the race and the rematch, but not past the next start.
    await button(page, "Change the game").tap()
    await expect_in_view(page, *lobby)
    await button(page, f"Manage {south.name}").tap()
    await button(page, "Make host").tap()
    await south.until(lambda: south.room["host"] == south.id)
    await south.request("configure", settings=TRIGON.settings)
    await south.request("start")
    await south.until(lambda: south.room["race"]["number"] == 2)
    await south.started()
    await play_all(south, TRIGON.moves)
    await south.finish()
    for rival in rivals[1:]:
        await rival.resign()
    await solve(page)
    await south.finished()
    await south.request("rematch", race=south.room["race"]["id"], ready=False)
    await page.reload()
    await expect(page.locator(".solved:not(.crowned)")).to_contain_text("2nd placeA rematch is open")
    await south.request("start")
    await dealt(page)
