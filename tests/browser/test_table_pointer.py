"""Taps and drags, as hurried hands really make them."""

import time

from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.hands import Finger, Mouse, Point, expect_moves, moves_made, point_of, shown
from tests.browser.rooms import button, resign

# Thoughtful deal 20266, each pile's bottom card first:
#   1: 7D        3: 2C 7S AC       5: 2D QD TH JC TC       7: 2H JS KC KH 8H 5H JH
#   2: 7H 9H     4: 2S KD 9D 8S    6: 5D 9C 6D TD 6S TS
DEAL = {"game": "thoughtful", "seed": "20266"}


async def test_after_bursts_of_clicks_all_52_cards_are_there_and_match_the_server(sit_down):
    seat = await sit_down(**DEAL)
    page = seat.page
    for name in ("AC", "9H", "S", "W", "S", "7D", "TS", "S", "S", "F1", "4", "W"):
        await page.mouse.click(*await point_of(page, name), click_count=3)
    await page.get_by_role("button", name="Undo").click(click_count=3)
    await page.mouse.click(*await point_of(page, "S"), click_count=3)

    assert await moves_made(page) >= 20
    assert await seat.piles_on_server() == await shown(page)
    await expect(page.locator(".card:visible, .card.buried")).to_have_count(52)
    for pile in (await shown(page)).values():
        if pile[-1] != "??":
            await expect(page.locator(f'[data-card="{pile[-1]}"] .card-face')).to_be_visible()
    await expect(page.locator(".card.dragged")).to_have_count(0)


async def test_cards_that_go_back_to_the_stock_show_only_their_backs(sit_down):
    page = (await sit_down(**DEAL, phone=True)).page
    faces = page.locator('.card[data-place="S"] .card-face:visible')
    await Finger(page).play_all(["D", "D", "U"])
    await expect(page.locator(".spot-count")).to_have_text("21")
    await expect(faces).to_have_count(0)
    await Finger(page).play_all(["D"] * 8)
    await expect(page.locator(".spot-count")).to_have_text("24")
    await expect(faces).to_have_count(0)


async def test_a_touch_that_drifts_is_still_a_tap(sit_down):
    seat = await sit_down(**DEAL, phone=True)
    finger = Finger(seat.page)
    for name in ("AC", "S"):
        start = await point_of(seat.page, name)
        await finger.drag(start, start.moved(5, 5))
    assert await seat.moves_on_server() == ["AC:3>F", "D"]


async def test_a_second_finger_or_a_cancelled_touch_never_locks_the_board(sit_down):
    seat = await sit_down(**DEAL, phone=True)
    page, finger = seat.page, Finger(seat.page)
    nine, ten = await point_of(page, "9H"), await point_of(page, "TS")
    palm = Point(40, 480)

    await finger.touch("Start", nine)
    await finger.touch("Move", ten)
    await expect(page.locator(".card.dragged")).to_have_count(1)
    await finger.touch("Cancel")
    await expect(page.locator(".card.dragged")).to_have_count(0)

    await finger.touch("Start", nine)
    await finger.touch("Move", nine.moved(30, 30))
    await finger.touch("Start", nine.moved(30, 30), palm)
    await finger.touch("Move", ten, palm.moved(20))
    await finger.touch("End")
    await finger.play("AC:3>F")
    assert await seat.moves_on_server() == ["9H:2>6", "AC:3>F"]


async def test_two_thumbs_can_overlap_their_taps(sit_down):
    seat = await sit_down(**DEAL, phone=True)
    finger = Finger(seat.page)
    ace, stock = await point_of(seat.page, "AC"), await point_of(seat.page, "S")
    await finger.touch("Start", ace)
    await finger.touch("Start", ace, stock)
    await finger.touch("End")
    assert sorted(await seat.moves_on_server()) == ["AC:3>F", "D"]


async def test_dragging_on_the_felt_scrolls_zooms_and_selects_nothing(sit_down):
    seat = await sit_down(**DEAL, phone=True)
    page, finger = seat.page, Finger(seat.page)
    # With room to scroll, only the table itself can be what holds the page still.
    await page.evaluate("document.body.style.minHeight = '3000px'")
    felt = Point(180, 480)

    await finger.touch("Start", felt)
    for step in range(1, 6):
        await finger.touch("Move", felt.moved(down=-40 * step))
    await finger.touch("End")
    await finger.touch("Start", felt.moved(-20), felt.moved(20))
    for step in range(2, 7):
        await finger.touch("Move", felt.moved(-20 * step), felt.moved(20 * step))
    await finger.touch("End")
    await Mouse(page).drag(felt, Point(20, 630))
    await finger.play("D")

    assert await page.evaluate("[scrollY, visualViewport.scale, String(getSelection())]") == [0, 1, ""]


async def test_a_double_tap_makes_one_move_to_the_leftmost_pile_that_takes_it(sit_down):
    seat = await sit_down(**DEAL, phone=True)
    finger = Finger(seat.page)
    # The 9 fits piles 5 and 6, and the 7 that it uncovers fits pile 4.
    nine = await point_of(seat.page, "9H")
    began = time.time()

    async def tap(seconds):
        await finger.touch("Start", nine, timestamp=began + seconds)
        await finger.touch("End", timestamp=began + seconds + 0.04)

    await tap(0)
    await tap(0.2)
    assert await seat.moves_on_server() == ["9H:2>5"]
    await tap(0.6)
    assert await seat.moves_on_server() == ["9H:2>5", "7H:2>4"]


async def test_a_careless_drop_finds_the_pile_that_takes_the_card(sit_down):
    seat = await sit_down(**DEAL)
    page, mouse = seat.page, Mouse(seat.page)
    between = (await point_of(page, "JH")).moved(-50, 200)
    await mouse.drag(await point_of(page, "9H"), between)
    assert await seat.moves_on_server() == ["9H:2>6"]


async def test_a_refused_move_shakes_says_why_and_changes_nothing(sit_down):
    seat = await sit_down(**DEAL)
    page = seat.page
    before = await shown(page)
    await page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.shaken = [];
        Element.prototype.animate = function (...how) {
            shaken.push(this.dataset.card);
            return animate.apply(this, how);
        };
    }""")
    await Mouse(page).drag(await point_of(page, "8S"), await point_of(page, "9H"))
    await expect(page.locator(".table-notice")).to_contain_text('The house rule "split blocks"')
    assert await page.evaluate("shaken") == ["8S"]
    assert await shown(page) == before
    assert await moves_made(page) == 0


async def test_restarting_and_resigning_take_deliberate_steps(sit_down):
    seat = await sit_down(**DEAL, phone=True)
    page, finger = seat.page, Finger(seat.page)
    await finger.play("D")
    menu, dialog = button(page, "Menu"), page.get_by_role("dialog")

    for name in ("Restart", "Resign"):
        await menu.tap()
        item = await button(dialog, name).bounding_box()
        await finger.tap(Point(item["x"] + 20, item["y"] + 20))
        await expect(dialog).to_contain_text(f"{name} this")
        # However slow a second tap on the item is, it cannot answer the question.
        answer = await button(dialog, name).bounding_box()
        assert answer["y"] + answer["height"] < item["y"]
        await page.keyboard.press("Enter")
        await expect(dialog).to_have_count(0)

    await menu.press("Enter")
    await expect(dialog.get_by_role("button")).to_have_text(["✕", "Settings", "Restart", "Resign"])
    await expect_accessible(page)
    for key in ("d", "Tab", "Tab", "Tab", "Tab", "Enter"):
        await page.keyboard.press(key)
    await expect(dialog).to_contain_text("Resign this")
    await page.keyboard.press("Escape")
    await expect(menu).to_be_focused()
    await expect_moves(page, 1)
    assert await seat.status_on_server() == "racing"

    await finger.play("R")
    assert await seat.moves_on_server() == ["D", "R"]
    await resign(page)
    await seat.expect_status("resigned")


async def test_a_press_on_the_stock_that_leaves_the_table_is_over(sit_down):
    seat = await sit_down(**DEAL)
    mouse, stock, outside = Mouse(seat.page), await point_of(seat.page, "S"), Point(5, 5)
    await mouse.drag(stock, outside)
    await mouse.drag(outside, stock)
    await mouse.play("AC:3>F")
    assert await seat.moves_on_server() == ["AC:3>F"]
