"""A player is not lost: not to the browser's housekeeping, a slip of the hand, or a second device."""

from playwright.async_api import expect

from tests.browser.rooms import button, host, join, member, name_of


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


async def test_a_second_device_takes_over_its_player_and_learns_of_a_replaced_code(server, open_page, player):
    laptop, south = await player(server, "two devices"), await player(server, "south")
    phone = await open_page(phone=True)
    assert await join(phone, server.url, await south.create_room(), "two devices") == "two devices #2"
    await button(phone, "That\u2019s me").click()
    await phone.get_by_label("Recovery code").fill(laptop.recovery)
    await phone.keyboard.press("Enter")
    await south.until(lambda: [each["id"] for each in south.room["members"]] == [south.id, laptop.id])
    await expect(phone.get_by_text("Is that you?")).to_have_count(0)

    await laptop.request("new_recovery")
    await phone.goto(f"{server.url}/me")
    await button(phone, "Show my recovery code").click()
    await expect(phone.get_by_text("does not have your current code")).to_be_visible()

    await phone.get_by_label("Have a code").fill(south.recovery)
    await phone.keyboard.press("Enter")
    await expect(phone.get_by_role("dialog")).to_contain_text("This browser plays as two devices.")
    await phone.mouse.click(2, 2)
    await expect(phone.get_by_role("dialog")).to_have_count(0)
    assert await name_of(phone) == "two devices"


async def test_a_browser_that_blocks_site_data_is_warned_before_it_plays(server, open_page):
    page = await open_page()
    await page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })""")
    await page.goto(server.url)
    await expect(page.get_by_text("a reload will lose your name")).to_be_visible()
