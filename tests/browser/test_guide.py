from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import fits_the_screen
from tests.browser.hands import Keyboard
from tests.browser.rooms import READY, button, dealt, heading, host, join


async def test_the_game_picked_for_practice_is_explained_and_is_where_every_other_page_starts(
    server, open_page
):
    page = await open_page(f"{server.url}/practise", phone=True)
    await expect(page.locator(".game-picture")).to_have_count(4)
    await page.get_by_role("radio", name="Klondike").check()
    await page.get_by_label("Draw three").check()
    await expect_accessible(page)
    await page.get_by_role("link", name="How to play").click()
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
    for path in ("leaderboards", "daily", "clubs", "tournaments", "challenge"):
        await page.goto(f"{server.url}/{path}")
        await expect(page.get_by_label("Draw three").first).to_be_checked()
    await page.goto(server.url)
    await host(page)
    await expect(heading(page)).to_have_text("Klondike, draw three")


async def test_an_invited_newcomer_learns_each_game_without_leaving_their_seat(server, open_page, player):
    page = await open_page(phone=True, viewport={"width": 390, "height": 750})
    south = await player(server, "south")
    await join(page, server.url, await south.create_room(countdown=0))
    for game, rule in {
        "trigon": "same suit",
        "thoughtful": "all together or not at all",
        "klondike": "red on black, and black on red",
        "klondike-draw3": "three cards at a time",
        "freecell": "Each free cell holds one card",
    }.items():
        await south.request("configure", settings={"game": game})
        await expect(page.locator(".first-game")).to_contain_text(rule)
        await expect(page.locator(".first-game")).to_be_in_viewport(ratio=1)
        await expect(button(page, READY)).to_be_in_viewport(ratio=1)

    await button(page, "Try a guided deal").tap()
    await dealt(page)
    await page.keyboard.type("1b")
    await expect(page.get_by_text("Step 2 of 4")).to_be_visible()
    await expect(page.locator(".table")).to_have_attribute(
        "data-moves", "3"
    )  # Two cards go up by themselves.
    await Keyboard(page).play("7D:2>3")
    await expect(page.get_by_text("Step 3 of 4")).to_be_visible()
    await button(page, "Back").tap()
    await expect(heading(page)).to_have_text("FreeCell")

    await button(page, "Try a guided deal").tap()
    await expect(heading(page)).to_have_text("A guided deal")
    await south.request("start")
    await south.started()
    assert len(south.room["race"]["racers"]) == 2
    await expect(page.locator(".solo")).to_have_count(0)
    await dealt(page)
