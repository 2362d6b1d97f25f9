import re

from playwright.async_api import expect

from tests.browser.clubhouse import MARKUP, link
from tests.browser.hands import Keyboard
from tests.browser.rooms import button, dealt, heading, resign, track
from tests.support.races import Run
from tests.support.samples import wins

WIN = wins("trigon")[2]


async def test_a_replay_offers_the_record_your_best_and_a_challenge_to_race(clubhouse, open_page):
    record = await clubhouse.race(Run(clubhouse.east, 1500), win=WIN, origin="numbered")
    own = await clubhouse.race(Run(clubhouse.north, 200_000), win=WIN, origin="numbered")
    options = clubhouse.browser_of(clubhouse.north) | {"permissions": ["clipboard-read", "clipboard-write"]}
    page = await open_page(f"{clubhouse.url}/race/{own.id}", **options)
    await page.get_by_text("Details").click()
    await expect(link(page, "Beat your best 3:20.0")).to_have_attribute("href", f"ghost/{own.id}/0")
    await expect(link(page, "Beat the record 0:01.5")).to_have_attribute("href", f"ghost/{record.id}/0")

    await button(page, "Challenge").click()
    await button(page, "Copy the link for a friend").click()
    await expect(button(page, "Copied")).to_be_visible()
    assert (await page.evaluate("navigator.clipboard.readText()")).endswith(f"/ghost/{own.id}/0")

    await page.goto(f"{clubhouse.url}/race/{record.id}")
    await link(page, f"Beat this game by {MARKUP}").click()
    await expect(heading(page)).to_have_text(f"Can you beat {MARKUP}?")
    await button(page, "Accept the challenge").click()
    await dealt(page)
    await Keyboard(page).play_all(WIN.moves[:3])
    await expect(track(page, MARKUP)).to_contain_text("0:01.5")
    await resign(page)
    await expect(heading(page)).to_contain_text("s ghost wins")
    await button(page, "Share").click()
    await expect(button(page, "Copied")).to_be_visible()
    shared = await page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(f"🃏 .*\n🥇 {MARKUP}.s ghost · 0:01.5\n▫️ north · .*\n⭐ .*\n{clubhouse.url}/", shared)

    await page.goto(f"{clubhouse.url}/" + await link(page, "Review my game").get_attribute("href"))
    await link(page, "Everyone").click()
    await expect(page.locator(".replay-head")).to_contain_text("A challenge")
    await button(page, "To the end").click()
    await expect(page.locator(".replay-who")).to_have_text([f"{MARKUP} (ghost)100%", re.compile("^north")])
