"""A TV screen through an evening, which nobody touches."""

import re

from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.rooms import BROKEN_LINK, THOUGHTFUL
from tests.browser.wake_locks import COUNT_WAKE_LOCKS
from tests.features.analysis.games import LOST
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until

FULL_HD = {"width": 1920, "height": 1080}
_SPILLED = """() => [...document.querySelectorAll(".tv *")].filter(element => {
    const box = element.getBoundingClientRect();
    return !element.closest(".confetti") && (box.right > innerWidth || box.bottom > innerHeight);
}).map(element => element.className)"""
_LEFT_TO_RIGHT = """() => [...document.querySelectorAll(".watch-name bdi")]
    .sort((one, other) => one.getBoundingClientRect().x - other.getBoundingClientRect().x)
    .map(name => name.textContent)"""


async def test_it_follows_a_match_through_a_server_kill_to_the_podium(
    start_server, open_page, player, console
):
    console.allow(BROKEN_LINK)
    server = await start_server()
    north, south = await player(server, "north"), await player(server, "south")
    code = await north.create_room(**THOUGHTFUL.settings, first_to=1)
    tv = await open_page(viewport=FULL_HD, reduced_motion="reduce")
    await tv.add_init_script(COUNT_WAKE_LOCKS)
    await tv.clock.install()
    await tv.goto(f"{server.url}/r/{code.lower()}/tv")
    await south.join(code)
    await expect(tv.locator(".tv-invite")).to_contain_text(code)
    await expect(tv.locator(".tv-standings bdi")).to_have_text(["north", "south"])
    assert (await tv.locator(".qr").bounding_box())["width"] > 500
    assert await wait_until(lambda: tv.evaluate("wakeLocks")) == 1

    for racer in (north, south):
        await racer.ready()
    await expect(tv.locator("[data-verdict=winnable]")).to_have_count(2)
    await north.started()
    await south.started()
    await server.kill()
    await server.start()
    await play_all(south, LOST)
    featured = tv.locator(".tv-featured")
    await expect(featured).to_contain_text(re.compile("south.* at move 23: 4 of clubs to pile 2"))
    await expect(tv.get_by_role("log")).to_contain_text("takes the lead")
    await expect_accessible(tv)
    widths = []
    for viewport in ({"width": 3840, "height": 2160}, FULL_HD):
        await tv.set_viewport_size(viewport)
        await tv.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert await tv.evaluate(_SPILLED) == []
        widths.append(
            await tv.locator(".tv-wall .card").first.evaluate("card => card.getBoundingClientRect().width")
        )
    assert abs(widths[0] / widths[1] - 2) < 0.05

    await play_all(north, THOUGHTFUL.moves)
    await north.finish()
    await expect(tv.locator(".tv-solved")).to_contain_text("north wins in")
    await expect(tv.locator(".watch-name bdi")).to_have_text(["south"])
    assert (
        await tv.evaluate("document.getAnimations().filter(one => one.playState === 'running').length") == 0
    )
    await south.resign()
    await expect(tv.locator(".tv-podium h2")).to_have_text("north wins the match!")
    await expect(tv.locator(".tv-podium bdi")).to_have_text(["north", "south"])
    await tv.clock.fast_forward(12_000)
    await expect(tv.locator(".tv-standings")).to_contain_text("north won the match")


async def test_boards_go_by_standing_and_only_games_under_way_have_one(server, open_page, player):
    field = [await player(server, name) for name in ("third", "first", "quitter", "second")]
    third, first, quitter, second = field
    code = await start_race(*field, **THOUGHTFUL.settings)
    for racer, moves in ((third, 1), (second, 12), (first, 30)):
        await play_all(racer, THOUGHTFUL.moves[:moves])
    await quitter.resign()
    tv = await open_page(f"{server.url}/r/{code}/tv", viewport=FULL_HD)
    await expect(tv.locator(".tv-sidelines bdi")).to_have_text([quitter.name])

    async def shows(*racers):
        return await tv.evaluate(_LEFT_TO_RIGHT) == [racer.name for racer in racers]

    await wait_until(lambda: shows(first, second, third))

    await first.resign()
    await expect(tv.locator(".board")).to_have_count(2)
    await wait_until(lambda: shows(second, third))
    assert await tv.evaluate(_SPILLED) == []


async def test_in_streamer_mode_it_never_shows_the_code(server, open_page, player):
    code = await (await player(server, "south")).create_room()
    tv = await open_page(server.url, viewport=FULL_HD)
    await tv.evaluate("localStorage.setItem('samedeal/streamer', 'true')")
    await tv.goto(f"{server.url}/r/{code}/tv")
    await expect(tv).to_have_url(re.compile(r"/w/[^/]+/tv$"))
    await expect(tv.get_by_role("img", name="QR code of the watch-only link")).to_be_visible()
    assert code not in (await tv.content()).upper()
