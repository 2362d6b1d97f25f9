from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import fits_the_screen


async def test_how_to_play_shows_that_a_block_keeps_its_top_card(server, open_page):
    page = await open_page(f"{server.url}/rules", phone=True)
    refused = page.get_by_role("figure").filter(has=page.get_by_label("5 of diamonds onto 6 of clubs"))
    await expect(refused).to_contain_text("No. Even its top card")
    await expect(refused.locator(".card-face")).to_have_count(6)
    await expect_accessible(page)
    assert await fits_the_screen(page)
