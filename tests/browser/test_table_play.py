"""Undo, safe cards, cards that are still turning, and the keyboard."""

from playwright.async_api import expect

from samedeal.rules.cards import card_words
from samedeal.rules.notation import read_move
from tests.browser.hands import Keyboard, Mouse, expect_moves, point_of, shown
from tests.browser.rooms import choose_in_menu
from tests.support.proxy import Proxy
from tests.support.samples import shortest_win


async def turn_on(page, setting):
    await choose_in_menu(page, "Settings")
    await page.get_by_label(setting).check()
    await page.get_by_role("button", name="Close").click()


async def test_any_move_and_its_undo_restore_the_exact_position(sit_down):
    seat = await sit_down(game="thoughtful", seed="16486", reduced_motion="reduce")
    page, mouse = seat.page, Mouse(seat.page)
    line = ["D", "JD:4>2", "AH:3>F", "AH:F>7", *["D"] * 9]
    positions = []
    for move in line:
        await expect(page.locator(".card.turning")).to_have_count(0)
        positions.append(await shown(page))
        await mouse.play(move)
    assert (await shown(page))["W"] == ["7H", "TS", "6H"]
    for position in reversed(positions):
        await mouse.play("U")
        assert await shown(page) == position
    assert await seat.piles_on_server() == await shown(page)


async def test_a_card_pulled_off_a_foundation_stays_down_while_safe_cards_go_up(sit_down):
    seat = await sit_down(game="thoughtful", seed="16486")
    page, mouse = seat.page, Mouse(seat.page)
    await turn_on(page, "Play safe cards")
    await expect_moves(page, 1)

    await page.clock.install()
    await mouse.play_all(["AH:F>7", "D"])
    await page.clock.run_for(2000)
    await page.reload()
    await expect_moves(page, 3)
    await page.clock.run_for(2000)
    assert await seat.moves_on_server() == ["AH:3>F", "AH:F>7", "D"]
    await choose_in_menu(page, "Settings")
    await expect(page.get_by_label("Play safe cards")).to_be_checked()


async def test_without_undo_draws_still_never_wait_and_moves_go_on_while_a_card_turns(sit_down, server):
    async with Proxy(server.port) as link:
        seat = await sit_down(game="trigon", seed="1", url=link.url, undo=False)
        page, mouse = seat.page, Mouse(seat.page)
        link.down.hold()
        await mouse.play_all(["AS:7>F", "D", "D", "AH:6>F", "AC:W>F"])
        await expect(page.locator(".card.turning")).to_have_count(2)
        await mouse.tap(await point_of(page, "7"))
        await expect(page.locator(".table-notice")).to_have_text("That card is still turning over.")

        link.down.release()
        assert await seat.piles_on_server() == await shown(page)
        await page.goto("about:blank")


async def test_a_game_is_won_by_keyboard_with_every_card_announced(sit_down):
    win = shortest_win("trigon")
    seat = await sit_down(game=win.game, seed=win.deal, viewport={"width": 360, "height": 640})
    page, keyboard = seat.page, Keyboard(seat.page)
    news = page.locator(".table [aria-live]")
    await expect(news).to_contain_text("pile 2: 1 face down, 2 of clubs.")

    board = seat.dealt
    for move in win.moves:
        before, board = board, board.play(read_move(move))
        if not await keyboard.play(move):
            break
        # The last card to turn up may start the finish, which has news of its own.
        if not board.all_seen:
            for card in board.seen[len(before.seen) :]:
                await expect(news).to_contain_text(card_words(card))

    await expect(news).to_contain_text("Solved.")
    await seat.expect_status("won")
    await expect(page.locator(".cards.celebrating")).to_be_attached()


async def test_arrows_and_enter_reach_every_pile_by_its_cards(sit_down):
    seat = await sit_down(game="thoughtful", seed="16486")
    page = seat.page
    focused = page.locator(":focus")

    async def press(*keys):
        for key in keys:
            await page.keyboard.press(key)

    await page.get_by_role("button", name="stock: 24 face down").focus()
    await press("Enter", "ArrowRight")
    await expect(focused).to_have_accessible_name("waste: 7 of hearts, 10 of spades, 6 of hearts")
    await press("ArrowDown", "ArrowRight")
    await expect(focused).to_have_accessible_name("pile 3: 9 of diamonds, Jack of clubs, Ace of hearts")
    await press("Enter")
    await expect(page.locator(".table [aria-live]")).to_have_text("Holding Ace of hearts.")
    await press("Enter", "ArrowRight", "Enter", "ArrowRight", "ArrowRight", "Enter")
    assert await seat.moves_on_server() == ["D", "AH:3>F", "JD:4>6"]


async def test_typing_in_the_chat_plays_no_cards(sit_down, server, player):
    seat = await sit_down(game="thoughtful", seed="16486")
    east = await player(server, "east")
    await east.join(seat.code)
    await east.request("chat", text="Good luck")
    await seat.page.get_by_role("textbox").press_sequentially("dd 3f")
    await Mouse(seat.page).play("JD:4>2")
    await seat.page.keyboard.press("Space")
    assert await seat.moves_on_server() == ["JD:4>2", "D"]
