"""Spectators and streamers."""

import re

from playwright.async_api import expect

from tests.browser.rooms import TRIGON, button, dealt, host, race_against, resign, track
from tests.support.sockets import play_all, start_race


def boards(page):
    return page.locator(".watch-tile")


async def watch_link(server, wire, code):
    key = (await (await wire(server)).ok("watch", room=code))["key"]
    return f"{server.url}/w/{key}"


async def test_a_spectator_sees_all_boards_or_one_or_follows_the_action(server, open_page, player):
    south, east = await player(server, "south"), await player(server, "east")
    code = await start_race(south, east, **TRIGON.settings)
    await south.play("AC:4>F")
    page = await open_page(f"{server.url}/r/{code}/watch")
    await expect(boards(page).locator("[data-place=F1][data-card=AC]")).to_have_count(1)
    await boards(page).nth(1).click()
    await expect(boards(page).locator("bdi")).to_have_text([east.name])
    await button(page, "Follow the action").click()
    await expect(boards(page).locator("bdi")).to_have_text([south.name])
    await play_all(east, TRIGON.moves[:4])
    await expect(boards(page).locator("bdi")).to_have_text([east.name])
    await expect(boards(page).locator("[data-card='2H']")).to_have_attribute("data-place", "F2")
    await button(page, "All boards").click()
    await expect(boards(page)).to_have_count(2)


async def test_a_racer_sees_rivals_boards_only_once_done(server, open_page, player):
    page, south = await open_page(), await player(server, "south")
    code, _ = await race_against(page, south, server.url)
    await page.goto(f"{server.url}/r/{code}/watch")
    await expect(page.get_by_text("its boards are hidden")).to_be_visible()
    await button(page, "Back to your game").click()
    await resign(page)
    await expect(boards(page)).to_have_count(2)
    await south.play("AC:4>F")
    await expect(boards(page).locator("[data-place=F1][data-card=AC]")).to_have_count(1)


async def test_delayed_and_progress_rooms_show_totals_at_once_and_no_moves(server, open_page, player):
    page, south = await open_page(), await player(server, "south")
    for watching, words, deals in (("delayed", "30 s behind", 1), ("progress", "progress only", 0)):
        code = await start_race(south, **TRIGON.settings, watching=watching)
        await page.goto(f"{server.url}/r/{code}/watch")
        await expect(page.locator(".watch-bar")).to_contain_text(words)
        await south.play("AC:4>F")
        await expect(track(page, south.name)).to_contain_text("1 move")
        await expect(page.locator(".board")).to_have_count(deals)
        await expect(page.locator("[data-place=F1][data-card]")).to_have_count(0)


async def test_a_bot_on_a_sealed_deal_shows_its_progress_and_no_cards(server, open_page, player):
    south = await player(server, "south")
    code = await south.create_room(game="thoughtful", countdown=0)
    await south.request("add_bot", speed="fast")
    await south.ready()
    page = await open_page(f"{server.url}/r/{code}/watch")
    await expect(track(page, "Fast bot")).to_contain_text(re.compile(r"%[1-9]\d* move"))
    await expect(boards(page).last).to_contain_text("cards stay hidden")
    await expect(boards(page).locator(".board")).to_have_count(1)


async def test_a_watch_only_link_hides_the_code_and_its_overlay_is_transparent(
    server, open_page, player, wire
):
    south = await player(server, "south")
    code = await south.create_room(**TRIGON.settings)
    link = await watch_link(server, wire, code)
    page = await open_page(link, color_scheme="dark")
    await expect(page.get_by_role("list", name="Players")).to_contain_text(south.name)
    assert code not in page.url + await page.content()

    await page.goto(f"{link}?overlay")
    await south.ready()
    await south.started()
    await south.play("AC:4>F")
    await expect(track(page, south.name)).to_contain_text("1 move")
    await expect(page.locator("html")).to_have_css("color-scheme", "light only")
    for layer in ("html", "body"):
        await expect(page.locator(layer)).to_have_css("background-color", "rgba(0, 0, 0, 0)")


async def test_streamer_mode_hides_the_code_in_the_page_and_the_address_bar(server, open_page, player):
    page, south = await open_page(server.url), await player(server, "south")
    code = await host(page)

    async def expect_hidden():
        await expect(page).to_have_url(re.compile("/r/hidden$"))
        assert code not in (await page.content()).upper()
        await expect(page.locator(".qr")).to_have_count(0)

    await page.get_by_text("Spectators and streaming").click()
    await page.get_by_label("Streamer mode").check()
    await south.join(code)
    await south.request("chat", text=f"the code is {code.lower()}")
    await page.reload()
    await expect(page.get_by_role("log")).to_contain_text("the code is")
    await expect_hidden()

    await button(page, "Start now").click()
    await button(page, "Room and chat").click()
    await expect(page.get_by_role("dialog")).to_contain_text("Room code")
    await expect_hidden()
    await page.get_by_text("Spectators and streaming").click()
    await page.get_by_label("Streamer mode").uncheck()
    await expect(page).to_have_url(f"{server.url}/r/{code}")
    await dealt(page)


# The delay is short, so the page itself notes each state that it passes through.
NOTE_RESIGNATIONS = """parts => {
    window.states = [];
    new MutationObserver(() => {
        const says = part => /resigned/i.test(document.querySelector(part)?.textContent);
        const state = parts.filter(says).join(" ");
        if (state && state !== states.at(-1)) states.push(state);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


async def test_a_ranked_race_shows_one_late_moment_and_labels_the_live_standings(
    start_server, open_page, player
):
    server = await start_server(timers={"WATCH_DELAY_MS": 3000})
    south, east = await player(server, "south"), await player(server, "east")
    code = await start_race(south, east, seed=None)
    screens = [
        (await open_page(f"{server.url}/r/{code}/watch"), ".race-tracks", ".watch-grid"),
        (await open_page(f"{server.url}/r/{code}/tv"), ".tv-live", ".tv-stage"),
    ]
    for page, live, tiles in screens:
        await expect(boards(page)).to_have_count(2)
        await expect(page.locator(live).get_by_text("Live standings")).to_be_visible()
        await page.evaluate(NOTE_RESIGNATIONS, [live, tiles, ".ticker"])
    await east.resign()
    for page, live, tiles in screens:
        await expect(page.get_by_role("log", name="Commentary")).to_contain_text("resigned")
        states = await page.evaluate("states")
        assert states[0] == live
        assert states[1:] in ([f"{live} {tiles} .ticker"], [f"{live} {tiles}", f"{live} {tiles} .ticker"])


async def test_the_lobby_and_the_results_say_that_live_boards_do_not_rank(server, open_page):
    page = await open_page(server.url)
    await host(page)
    await page.get_by_text("More settings").click()
    await expect(page.get_by_text("see the cards 30 seconds late")).to_be_visible()
    await page.get_by_text("Live", exact=True).click()
    await expect(page.get_by_text("so times will not count")).to_be_visible()
    await page.locator(".lobby-starter").get_by_role("button").first.click()
    await dealt(page)
    await resign(page)
    await expect(page.get_by_text("these times do not count")).to_be_visible()
