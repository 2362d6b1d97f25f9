"""Bad links, second tabs and server upgrades cost a racer no move."""

import shutil
from pathlib import Path

import pytest
from playwright.async_api import expect

import samedeal
from tests.browser.hands import Finger, Keyboard, expect_moves, shown, stop_clock
from tests.browser.rooms import BROKEN_LINK, READY, TRIGON, button, dealt, heading, join, race_against, track
from tests.support.proxy import Proxy
from tests.support.waiting import wait_until


@pytest.fixture(autouse=True)
def _links_may_break(console):
    console.allow(BROKEN_LINK)


@pytest.fixture
async def link(server):
    async with Proxy(server.port) as proxy:
        yield proxy


@pytest.fixture
async def seat(sit_down, link):
    return await sit_down(game=TRIGON.game, seed=TRIGON.seed, url=link.url, reduced_motion="reduce")


async def stored(seat):
    return (await seat.server.get(f"/api/rooms/{seat.code}")).json()["standings"][0]["moves"]


async def test_a_move_cut_off_before_or_after_it_was_stored_applies_once(seat, link):
    keys = Keyboard(seat.page)
    link.up.hold()
    before = link.up.received
    await keys.play("D")
    await wait_until(lambda: link.up.received > before, what="the move to be on its way")
    assert await stored(seat) == 0
    links = link.accepted
    link.cut()
    await wait_until(lambda: link.accepted > links, what="the page to dial again")
    link.up.release()
    assert await seat.moves_on_server() == ["D"]

    link.down.hold()
    await keys.play("D")
    await wait_until(lambda: _has_stored(seat, 2), what="the move to be stored")
    link.cut()
    link.down.release()
    assert await seat.moves_on_server() == ["D", "D"]

    await keys.play("U")
    assert await seat.moves_on_server() == ["D", "D", "U"]
    assert await shown(seat.page) == await seat.piles_on_server()


async def _has_stored(seat, moves):
    return await stored(seat) == moves


async def test_moves_made_offline_show_as_waiting_and_outlive_the_page(seat, link):
    page, url = seat.page, seat.page.url
    link.offline = True
    link.cut()
    await Keyboard(page).play_all(["AC:4>F", "D", "D"])
    await expect(page.locator(".room-connection")).to_contain_text("3 moves waiting")
    await page.goto("about:blank")
    assert await stored(seat) == 0
    link.offline = False
    await page.goto(url)
    await expect_moves(page, 3)
    assert await seat.moves_on_server() == ["AC:4>F", "D", "D"]
    await expect(page.locator(".room-connection")).to_have_count(0)


async def test_a_link_that_goes_silent_is_noticed(seat, link):
    link.down.hold()
    await Keyboard(seat.page).play("D")
    await expect(seat.page.get_by_text("1 move waiting")).to_be_visible()
    link.down.release()
    await expect(seat.page.locator(".room-connection")).to_have_count(0)
    assert await seat.moves_on_server() == ["D"]


async def test_a_phone_that_wakes_goes_straight_on(seat, link):
    page = seat.page
    # With the page's timers stopped, only the waking itself can bring the link back.
    await stop_clock(page)
    link.cut()
    await expect(page.locator(".room-connection")).to_be_attached()
    await page.keyboard.press("d")
    await expect_moves(page, 1)
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert await seat.moves_on_server() == ["D"]


async def test_an_older_tab_says_that_its_seat_has_moved_and_does_not_fight_for_it(seat, link):
    older, newer = seat.page, await seat.page.context.new_page()
    await newer.goto(older.url)
    await expect(heading(older)).to_have_text("Your seat has moved")
    await dealt(newer)
    link.cut()
    await Keyboard(newer).play("D")
    await wait_until(lambda: _has_stored(seat, 1), what="the move to be stored")
    await expect(heading(older)).to_have_text("Your seat has moved")

    await button(older, "Play here instead").click()
    await expect_moves(older, 1)
    await expect(heading(newer)).to_have_text("Your seat has moved")


async def test_after_an_upgrade_the_page_reloads_into_its_seat(start_server, open_page, player, tmp_path):
    package = shutil.copytree(Path(samedeal.__file__).parent, tmp_path / "samedeal")
    server = await start_server(env={"PYTHONPATH": str(tmp_path)})
    page, south = await open_page(), await player(server, "south")
    _, north = await race_against(page, south, server.url)
    await Keyboard(page).play("AC:4>F")
    await expect(page.locator(".card.turning")).to_have_count(0)

    await server.stop()
    await Keyboard(page).play("D")
    index = package / "static/index.html"
    index.write_text(index.read_text().replace("<body>", '<body class="upgraded">'))
    await server.start()
    await expect(page.locator("body.upgraded")).to_be_attached()
    await expect_moves(page, 2)
    await south.until(lambda: south.room["race"]["racers"][1]["moves"] == 2)
    await expect(track(page, north)).to_contain_text("2 moves")


async def test_a_race_is_won_by_touch_over_a_slow_link_that_keeps_breaking(server, open_page, player):
    page, south = await open_page(phone=True), await player(server, "south")
    code = await south.create_room(**TRIGON.settings)
    async with Proxy(server.port, delay=0.15) as link:
        north = await join(page, link.url, code)
        await south.ready()
        await button(page, READY).tap()
        await dealt(page)
        finger, quarter = Finger(page), len(TRIGON.moves) // 4
        for start in range(0, 3 * quarter, quarter):
            await finger.play_all(TRIGON.moves[start : start + quarter])
            await expect(page.locator(".room-connection")).to_have_count(0)
            opened = link.accepted
            link.cut()
            await wait_until(lambda opened=opened: link.accepted > opened)
        await finger.play_all(TRIGON.moves[3 * quarter :])
        await expect(page.locator(".solved")).to_contain_text("You win!")
    await south.resign()
    first, _ = await south.finished()
    assert (first["name"], first["status"]) == (north, "won")
    record = await wait_until(lambda: _record(server, south.room["race"]["id"]), what="the race's record")
    assert " ".join(TRIGON.moves) in " ".join(record.split())


async def _record(server, race):
    reply = await server.get(f"/api/races/{race}/1/record")
    return reply.status == 200 and reply.text
