"""A player is not lost: not to the browser's housekeeping, a slip of the hand, or a second device."""

from playwright.async_api import expect

from tests.browser.rooms import host, member, name_of


async def test_the_cookie_brings_back_a_player_whose_storage_was_erased(server, open_page):
    page = await open_page(server.url)
    async with page.expect_response(lambda response: response.request.method == "POST"):
        await host(page)
    name = await name_of(page)
    await page.evaluate("localStorage.clear()")
    await page.reload()
    await expect(member(page, name)).to_contain_text("Host")

    await page.context.clear_cookies()
    async with page.expect_request(lambda request: "/api/" in request.url) as read:
        await page.goto(f"{server.url}/leaderboards")
    viewer = await page.request.get(f"{server.url}/session", headers=(await read.value).headers)
    assert (await viewer.json())["player"]["name"] == name
