"""Klondike, FreeCell, and a variant that only a test defines."""

import asyncio
import shutil
import sys
import time
from pathlib import Path

import pytest
from playwright.async_api import expect

from samedeal.features.games.deals import DealPool
from samedeal.rules.cards import card_words
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move
from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import opened
from tests.browser.hands import (
    Finger,
    Keyboard,
    Mouse,
    expect_moves,
    moves_made,
    point_of,
    shown,
)
from tests.browser.rooms import Line, choose_in_menu, fast_forward, heading, race_against, resign
from tests.browser.seats import start_alone

ROOT = Path(__file__).parents[2]

KLONDIKE = Line(
    "klondike",
    "39",
    """AC:1>F 2C:7>F KH:7>1 7H:2>4 D D D D D D D AH:W>F D 2S:W>5 D QH:W>6 D 4C:W>2 3H:5>2 9D:5>7 8S:4>7 JS:4>6
    QS:4>1 D D 3C:W>F D 7S:W>4 6D:W>4 5C:3>4 D D 6S:W>7 5D:W>7 D 6C:W>5 5H:2>5 KS:6>2 8C:W>6 7D:5>6 TD:W>2
    TC:7>5 JH:5>3 4D:5>7 D D D KD:W>5 QC:3>5 AS:3>F 2S:6>F D D 9S:W>2 D JD:W>1 D D TS:W>1 9H:6>1 2H:6>F 3H:1>F
    4C:1>F 5C:4>F 4H:W>F 5S:7>4 3S:7>F 8H:6>2 AD:6>F 2D:6>F 5H:1>F KC:7>3""",
)
# A number is a count of cards that then go home by themselves.
FREECELL = Line(
    "freecell",
    "25904",
    """2 4S:7>5 1 JS:7>4 1 TD:7>4 1 2H:1>C 3 6D:8>C 1 QS:2>1 KD:1>7 JD:1>7 1 QD:4>1 5S:8>C 7 6S:3>F 5 TH:6>C 1
    QC:2>8 7H:5>2 8H:5>3 1 KS:5>C 5 QH:6>5 9H:6>F 1 9D:2>F 4 JC:3>5 TC:3>C""",
)


async def play(hand, moves):
    """Plays moves, and waits for the cards that follow them home."""
    made = await moves_made(hand.page) if not moves[0].isdigit() else 0
    for move in moves:
        made += int(move) if move.isdigit() else 1
        await (expect_moves(hand.page, made) if move.isdigit() else hand.play(move))


@pytest.mark.parametrize(("line", "skipped"), [(KLONDIKE, 50), (FREECELL, 0)], ids=["klondike", "freecell"])
async def test_a_race_is_won_on_a_phone_before_a_spectator_and_is_ranked(
    tmp_path, open_page, player, line, skipped
):
    async with opened(tmp_path, timers={"WATCH_DELAY_MS": 200}) as site:
        await DealPool(site.database).add(GAMES[line.game], "easy", int(line.seed))
        page, rival = await open_page(phone=True), await player(site.server, "west")
        code, name = await race_against(page, rival, site.url, game=line.game, seed=None, difficulty="easy")
        if skipped:
            await fast_forward(page, line.moves[:skipped])
        watcher = await open_page(f"{site.url}/r/{code}/watch", phone=True)
        board = watcher.get_by_role("region", name=name, exact=True)
        await expect(board.locator(".board")).to_be_visible()
        await play(Finger(page), line.moves[skipped:])
        await expect(page.locator(".solved")).to_contain_text("You win!")
        await expect(board.get_by_role("img", name="52 of 52 cards")).to_be_visible()

        await rival.resign()
        await expect(heading(watcher)).to_have_text(f"{name} wins")
        await watcher.goto(f"{site.url}/leaderboards?game={line.game}")
        await expect(watcher.locator(".ranking-name bdi")).to_have_text([name])
        for each in (page, watcher):
            await each.close()


async def test_freecell_is_won_by_keyboard_with_every_move_announced(sit_down):
    seat = await sit_down(game=FREECELL.game, seed=FREECELL.seed, reduced_motion="reduce")
    page, keyboard = seat.page, Keyboard(seat.page)
    news = page.locator(".table-news")
    await expect(news).to_contain_text("2 of diamonds to the foundation, 2 of 52.")
    await expect(news).to_contain_text("The cards are dealt. cell A: empty.")
    await expect_accessible(page)

    # The stock's keys do nothing, Backspace leaves a card behind, and the arrows reach the cells.
    await page.keyboard.type(" w7d")
    await expect(news).to_contain_text("4 of spades to cell D.")
    await page.get_by_role("button", name="pile 4:").press("ArrowUp")
    await expect(page.locator(":focus")).to_have_accessible_name("cell D: 4 of spades")
    await expect_moves(page, 4)
    await keyboard.play("U")
    await expect(news).to_contain_text("Move undone. cell D: empty.")

    made = 6
    for move in FREECELL.moves[1:-1]:
        if move.isdigit():
            made += int(move)
            await expect_moves(page, made)
            continue
        if move == "KD:1>7":
            await page.keyboard.press("1")
            await page.keyboard.press("Backspace")
            await expect(news).to_have_text("Holding Queen of spades.")
            await page.keyboard.press("Escape")
        await keyboard.play(move)
        made += 1
        await expect(news).to_contain_text(f"{card_words(read_move(move).card)} to ")
    await keyboard.play(FREECELL.moves[-1])
    await expect(news).to_contain_text("Solved.")
    await seat.expect_status("won")


async def test_freecell_stands_hurried_hands_and_undoes_a_move_with_the_cards_that_followed_it(sit_down):
    seat = await sit_down(game=FREECELL.game, seed=FREECELL.seed, phone=True, reduced_motion="reduce")
    page, finger = seat.page, Finger(seat.page)
    await play(finger, FREECELL.moves[:7])
    before = await shown(page)

    # A double tap that drifts sends one card to a cell, and three cards follow.
    two, began = await point_of(page, "2H"), time.time()
    for seconds in (0, 0.2):
        await finger.touch("Start", two, timestamp=began + seconds)
        await finger.touch("Move", two.moved(5, 5), timestamp=began + seconds + 0.02)
        await finger.touch("End", timestamp=began + seconds + 0.04)
    await expect_moves(page, 12)
    assert (await seat.moves_on_server())[8:] == ["2H:1>C", "2S:1>F", "AH:1>F", "2H:C>F"]
    await finger.play("U")
    assert await shown(page) == before
    await page.reload()
    await expect_moves(page, 16)

    await finger.touch("Start", await point_of(page, "2H"))
    await finger.touch("Move", await point_of(page, "C2"))
    await finger.touch("Cancel")
    await finger.tap(await point_of(page, "F1"))
    await expect(page.locator(".table-notice")).to_contain_text("cannot leave its foundation")
    assert await shown(page) == before

    for name in ("2", "3", "C1", "5", "6", "C2", "2", "8"):
        await page.mouse.click(*await point_of(page, name), click_count=3)
    await choose_in_menu(page, "Settings")
    await expect(page.get_by_label("Four-colour deck")).to_be_visible()
    await expect(
        page.get_by_text("stock").or_(page.get_by_text("Draw")).locator("visible=true")
    ).to_have_count(0)
    await expect(page.locator(".card")).to_have_count(52)
    assert await moves_made(page) > 18
    assert await seat.piles_on_server() == await shown(page)


async def test_klondike_undoes_a_draw_of_three_and_says_why_a_tapped_card_stays(sit_down):
    seat = await sit_down(game="klondike-draw3", seed=KLONDIKE.seed, reduced_motion="reduce")
    page, mouse = seat.page, Mouse(seat.page)
    await mouse.play("D")
    before = await seat.piles_on_server()
    await mouse.play_all(["D", "AC:1>F", "U", "U"])
    assert await shown(page) == before
    await mouse.tap((await point_of(page, "7")).moved(down=-60))
    await expect(page.locator(".table-notice")).to_contain_text("face down")
    await expect(page.locator(".order")).to_have_count(0)


async def test_a_variant_that_the_server_adds_is_played_with_no_change_to_the_client(
    tmp_path, start_server, open_page
):
    built = shutil.ignore_patterns("*.so", "node_modules")
    for folder in ("server", "scripts", "client_js", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=built)
    (tmp_path / "client_js/node_modules").symlink_to(ROOT / "client_js/node_modules")
    with (tmp_path / "server/samedeal/rules/games.py").open("a") as games:
        games.write('GAMES["freecell-cells2"] = with_house_rules(FREECELL, cells2={"cells": 2})\n')
    build = f"PYTHONPATH=server {sys.executable} -m scripts.protocol && npm --prefix client_js run build"
    assert await (await asyncio.create_subprocess_shell(build, cwd=tmp_path)).wait() == 0
    server = await start_server(env={"PYTHONPATH": str(tmp_path / "server")})

    page = await open_page(phone=True)
    await start_alone(page, server.url, game="freecell-cells2", seed=FREECELL.seed)
    await expect(page.locator('.spot[data-place^="C"]')).to_have_count(2)
    await play(Finger(page), ["2", "6D:8>C", "3D:8>C"])
    await Finger(page).tap(await point_of(page, "6S"))
    await expect(page.locator(".table-notice")).to_have_text("Every cell is full.")
    await resign(page)
    await expect(page.get_by_text("freecell-cells2").first).to_be_visible()
