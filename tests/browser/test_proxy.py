"""The whole product behind a real nginx, with TLS, under a sub-path."""

import pytest
from playwright.async_api import expect

from tests.browser.hands import Keyboard, expect_moves
from tests.browser.rooms import THOUGHTFUL, button, heading, host, name_of
from tests.support.nginx import under_a_sub_path


@pytest.fixture
async def root(server, tmp_path):
    async with under_a_sub_path(server, tmp_path, tls=True) as root:
        yield root


async def test_a_whole_race_runs_behind_tls_at_a_sub_path(root, server, open_page, player):
    page, south = (
        await open_page(ignore_https_errors=True, reduced_motion="reduce"),
        await player(server, "south"),
    )
    fetched, sockets = [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("websocket", lambda opened: sockets.append(opened.url.partition("?")[0]))
    await page.goto(root)
    code = await host(page)
    north = await name_of(page)
    await expect(page.locator(".invite-link")).to_have_text(f"{root}r/{code}")
    await south.join(code)
    await button(page, f"Manage {south.name}").click()
    await button(page, "Make host").click()
    await south.until(lambda: south.room["host"] == south.id)
    await south.request("configure", settings=THOUGHTFUL.settings | {"grace": 0})
    await south.request("start")

    await Keyboard(page).play_all(THOUGHTFUL.moves[:5])
    await page.reload()
    await expect_moves(page, 5)
    await Keyboard(page).play_all(THOUGHTFUL.moves[5:])
    await south.finished()
    await page.goto(f"{root}r/{code}/watch")
    await expect(heading(page)).to_have_text(f"{north} wins")
    await page.get_by_text("Details").click()
    await page.get_by_role("link", name=THOUGHTFUL.seed).click()
    await expect(page.locator(".ranking").get_by_text(north, exact=True)).to_be_visible()

    assert page.url.startswith(f"{root}leaderboards")
    assert [url for url in fetched if not url.startswith(root)] == []
    assert set(sockets) == {f"{root.replace('https', 'wss')}ws"}
