from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import fits_the_screen
from tests.browser.rooms import heading, host


async def test_the_game_picked_at_home_is_explained_and_is_where_every_other_page_starts(server, open_page):
    page = await open_page(server.url, phone=True)
    await expect(page.locator(".game-picture")).to_have_count(4)
    await page.get_by_role("radio", name="Klondike").check()
    await page.get_by_label("Draw three").check()
    await expect_accessible(page)
    await page.locator(".home-game").get_by_role("link", name="How to play").click()
    await expect(page.get_by_text("The same colour never fits.")).to_be_visible()

    await page.get_by_role("radio", name="FreeCell").check()
    await expect(page.get_by_role("heading", name="Free cells")).to_be_visible()
    await expect(page.get_by_text("Tap the stock")).to_have_count(0)
    await page.get_by_role("radio", name="Thoughtful").check()
    refused = page.get_by_role("figure").filter(has=page.get_by_label("5 of diamonds onto 6 of clubs"))
    await expect(refused).to_contain_text("No. Even its top card")
    await expect(refused.locator(".card-face")).to_have_count(6)
    await expect_accessible(page)
    assert await fits_the_screen(page)

    # Reading about another game does not change the choice.
    for path in ("leaderboards", "daily", "clubs", "tournaments", ""):
        await page.goto(f"{server.url}/{path}")
        await expect(page.get_by_label("Draw three").first).to_be_checked()
    await host(page)
    await expect(heading(page)).to_have_text("Klondike, draw three")
