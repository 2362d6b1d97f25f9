from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import MARKUP, fits_the_screen
from tests.browser.hands import expect_moves
from tests.browser.rooms import button, heading
from tests.support.samples import FREECELL_DEALS, shortest_win


async def test_a_pasted_record_is_mended_line_by_line(server, open_page):
    page = await open_page(f"{server.url}/record", phone=True)
    box = page.get_by_role("textbox")
    await box.fill("Game : Trigon\ndeal: #1\nd, d, a♣:w->f\nAD:W>X")
    await button(page, "View the game").tap()
    await expect(page.get_by_role("alert")).to_contain_text("Line 4: 'AD:W>X' is not a move.")
    await expect_accessible(page)

    await page.keyboard.insert_text("AD:W>F")  # The line is selected, ready to be typed over.
    await button(page, "View the game").tap()
    await expect(heading(page)).to_have_text("1 of 52 cards in 3 moves")
    await expect(page.get_by_role("alert")).to_contain_text(
        "Line 4, move 4 (AD:W>F): The Ace of diamonds is not"
    )
    assert await fits_the_screen(page)
    await button(page, "Change the record").tap()
    await expect(box).to_have_value("Game : Trigon\ndeal: #1\nd, d, a♣:w->f\nAD:W>F")

    theirs = FREECELL_DEALS[0]
    await box.fill(f"game: FreeCell\ndeal: {theirs['deal']}\n{theirs['standard']}")
    await button(page, "View the game").tap()
    await expect(heading(page)).to_contain_text(f" in {len(theirs['moves'])} moves")
    await button(page, "To the end").tap()
    await expect(page.locator(".replay-who")).to_contain_text("100%")


async def test_an_uploaded_record_plays_to_its_win(server, open_page):
    win = shortest_win("thoughtful")
    text = f"player: {MARKUP}\n{win.record}".replace("\n", "\r\n")
    page = await open_page(f"{server.url}/record", color_scheme="dark")
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    await page.get_by_label("Open a file").set_input_files(file)
    await expect(heading(page)).to_have_text(f"Solved in {len(win.moves)} moves")
    await page.reload()
    await button(page, "To the end").click()
    await expect(page.locator(".replay-who")).to_have_text(f"{MARKUP}100%")
    await expect_accessible(page)

    await page.keyboard.press("Home")
    await page.keyboard.press("ArrowRight")
    await button(page, "Try again from move 1").click()
    await expect_moves(page, 1)
