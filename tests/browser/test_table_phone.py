"""The table under one thumb, and the stock's order."""

import re

from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.hands import Finger, Keyboard, Point, expect_moves, point_of
from tests.browser.rooms import TRIGON, button, choose_in_menu, dealt, join
from tests.support.sockets import play_all

PHONES = ((360, 640), (390, 844), (640, 360), (844, 390))
SETTLED = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"
THUMB_PX = 240
PILE_NUMBER = "spot => getComputedStyle(spot, '::before').content"
UNCOVERED = """avatars => avatars.map(avatar => {
    const { x, y, width, height } = avatar.getBoundingClientRect();
    const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
    return onTop?.closest(".marker") === avatar.parentElement;
})"""
INKS = r"""faces => faces.map(face => {
    return [face.dataset.suit, getComputedStyle(face).color.match(/\d+/g).map(Number)];
})"""


async def change(page, setting):
    await choose_in_menu(page, "Settings")
    await page.get_by_label(setting).tap()
    await page.get_by_role("button", name="Close").tap()


async def middle(locator):
    box = await locator.bounding_box()
    return Point(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


async def test_the_stock_the_waste_and_undo_lie_under_either_thumb_either_way_up(sit_down):
    seat = await sit_down(game="thoughtful", seed="16486", phone=True, reduced_motion="reduce")
    page = seat.page
    await Finger(page).play("D")
    last_pile = page.locator('.spot[data-place="7"]')
    assert await last_pile.evaluate(PILE_NUMBER) == "none"
    await page.keyboard.press("s")
    for hand in ("Left", "Right"):
        await change(page, f"{hand} thumb")
        for width, height in PHONES:
            await page.set_viewport_size({"width": width, "height": height})
            await expect(page.locator(".table")).to_have_attribute(
                "data-layout", "upright" if width < height else "sideways"
            )
            await page.evaluate(SETTLED)
            corner = complex(0 if hand == "Left" else width, height)
            for near in ('.spot[data-place="S"]', '[data-card="6H"]', ".toolbar-undo"):
                assert abs(complex(*await middle(page.locator(near))) - corner) < THUMB_PX, (
                    hand,
                    width,
                    near,
                )
            card = await page.locator('[data-card="6H"]').bounding_box()
            assert card["width"] >= {360: 48, 390: 52, 640: 52, 844: 64}[width]
            assert await last_pile.evaluate(PILE_NUMBER) == '"7"'
    await expect_accessible(page)

    await change(page, "Classic layout")
    for width, height in PHONES:
        await page.set_viewport_size({"width": width, "height": height})
        await expect(page.locator(".table")).to_have_attribute(
            "data-layout", "classic" if width < height else "flanked"
        )
        await page.evaluate(SETTLED)
        stock = await middle(page.locator('.spot[data-place="S"]'))
        assert stock.x < width / 4
        assert stock.y < height / 4
    await Finger(page).play("D")
    assert await seat.moves_on_server() == ["D", "D"]


async def test_sixteen_racers_all_show_on_one_track_beside_one_clock(server, open_page, player):
    first, *others = [await player(server, f"rival {number}") for number in range(15)]
    code = await first.create_room(**TRIGON.settings)
    for rival in others:
        await rival.join(code)
    page = await open_page(phone=True)
    await join(page, server.url, code)
    await first.request("start")
    await dealt(page)
    await first.started()
    await expect(page.locator(".race-place")).to_have_text("All level")
    await play_all(first, TRIGON.moves[:30])
    await expect(page.locator(".race-place")).to_have_text("2nd of 16")
    await expect(page.locator(".race-now")).to_have_text(re.compile(r"^\d:\d\d2nd of 16$"))

    for width, height in ((360, 640), (640, 360), (1440, 900)):
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate(SETTLED)
        assert await page.locator(".marker .avatar").evaluate_all(UNCOVERED) == [True] * 16
    await button(page, "Standings").tap()
    await expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(16)
    await expect_accessible(page)


async def test_a_wide_and_low_window_numbers_its_piles_too(sit_down):
    page = (await sit_down(game="thoughtful", seed="16486")).page
    await page.keyboard.press("Tab")
    for width, height in ((1920, 950), (1366, 657)):
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate(SETTLED)
        assert await page.locator('.spot[data-place="7"]').evaluate(PILE_NUMBER) == '"7"'


async def test_a_tap_just_after_a_flick_is_not_lost(sit_down):
    seat = await sit_down(game="thoughtful", seed="20266", phone=True)
    page, finger = seat.page, Finger(seat.page)
    await finger.play("D")
    start, undo = await point_of(page, "9H"), await middle(page.locator(".toolbar-undo"))
    end = await point_of(page, "TS")
    # With these times the card is moving fast when it is let go, however busy the machine.
    began = await page.evaluate("Date.now() / 1000")
    await finger.touch("Start", start, timestamp=began)
    for step in range(1, 7):
        at = Point(start.x + (end.x - start.x) * step / 6, start.y + (end.y - start.y) * step / 6)
        await finger.touch("Move", at, timestamp=began + step * 0.01)
    await finger.touch("End", timestamp=began + 0.065)
    await finger.touch("Start", undo, timestamp=began + 0.1)
    await finger.touch("End", timestamp=began + 0.14)
    await expect_moves(page, 3)
    assert await seat.moves_on_server() == ["D", "9H:2>6", "U"]


async def test_the_stocks_order_shows_only_what_was_seen_until_it_is_hidden(sit_down):
    seat = await sit_down(game="thoughtful", seed="16486", phone=True, reduced_motion="reduce")
    page, order = seat.page, seat.page.get_by_role("img", name="The stock in order")
    seen = order.locator("[data-seen]")
    await Keyboard(page).play_all(["D", "U"])
    await seat.moves_on_server()
    await expect(order.locator(".order-turn")).to_have_count(24)
    await expect(seen).to_have_count(3)
    await page.reload()
    await expect(order).to_have_accessible_name(
        "The stock in order: 7 of hearts, 10 of spades, 6 of hearts."
        " This pass reaches: 6 of hearts. The next pass reaches: 6 of hearts."
    )
    await page.keyboard.press("s")
    await expect(page.locator(".table-news")).to_contain_text("This pass reaches: 6 of hearts.")

    await change(page, "Four-colour deck")
    inks = dict(await page.locator(".table .card-face").evaluate_all(INKS))
    assert len(set(map(tuple, inks.values()))) == 4
    assert {suit for suit, (red, *others) in inks.items() if red > 2 * max(others)} == {"D", "H"}

    await change(page, "Show the stock")
    await expect(order).to_have_count(0)


async def test_a_first_visit_is_offered_a_guided_deal_that_ends_in_a_win(server, open_page):
    page = await open_page(server.url, phone=True, reduced_motion="reduce")
    finger, offer = Finger(page), page.get_by_role("link", name="guided deal")
    await offer.tap()
    await expect(page.locator(".table-banner")).to_contain_text("Tap the Ace")
    await expect_accessible(page)
    await finger.tap(await point_of(page, "S"))
    await expect(page.locator(".table-notice")).to_contain_text("play what is marked")

    for step, name in enumerate(("AH", "2H", "7S", "KD", "S", "QD", "8S"), 1):
        await expect(page.get_by_text(f"Step {step} of 7")).to_be_visible()
        await page.evaluate(SETTLED)
        # The 2 lies so close to the Ace that a tap on its strip would pass for a double tap.
        await page.mouse.click(*(await point_of(page, name)).moved(down=25 if name == "AH" else 0))
    await expect(page.get_by_text("Solved!")).to_be_visible()
    await page.get_by_role("button", name="Home").tap()
    await expect(page.locator(".home-hero")).to_be_visible()
    await expect(offer).to_have_count(0)


async def test_word_of_a_dead_end_covers_no_card_outlasts_a_reload_and_can_be_closed(sit_down):
    page = (await sit_down(game="trigon", seed="27", phone=True, reduced_motion="reduce")).page
    notice = page.locator(".dead-end")
    await Keyboard(page).play("AS:3>F")
    await page.keyboard.type("d" * 24)
    await expect(notice).to_contain_text("Out of moves")
    await page.reload()
    for width, height in ((360, 640), (640, 360)):
        await page.set_viewport_size({"width": width, "height": height})
        box, felt = await notice.bounding_box(), await page.locator(".table-felt").bounding_box()
        assert box["y"] + box["height"] <= felt["y"] <= 100
    await notice.get_by_role("button", name="Close").tap()
    await expect(notice).to_have_count(0)


async def test_the_stocks_order_lies_under_the_cards_until_a_column_would_cover_it(sit_down):
    page = (await sit_down(game="thoughtful", seed="16486", phone=True)).page
    await expect(page.locator(".order")).to_have_css("z-index", "-1")
    await page.set_viewport_size({"width": 640, "height": 120})
    await expect(page.locator(".order")).to_have_css("z-index", "auto")
