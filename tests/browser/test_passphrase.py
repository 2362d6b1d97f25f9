"""The links of a private server, in browsers that are strangers to it."""

import pytest
from playwright.async_api import expect

from samedeal.protocol.passphrase import KEY_DAYS
from samedeal.storage.memory import in_memory
from tests.browser.rooms import BROKEN_LINK, LOCKED_OUT, button, give_name, host, member
from tests.browser.test_owner import copied
from tests.support.nodes import running_node
from tests.support.waiting import wait_until

NOTE = f"This link lets people into the server for {KEY_DAYS} days."


@pytest.fixture
async def node(console):
    console.allow(f"{LOCKED_OUT}|WebSocket")
    database = in_memory()
    async with running_node(database, passphrase="Grüne Tür") as node:
        yield node
    await database.aclose()


async def enter(page, text):
    await page.get_by_label("Passphrase or invite link").fill(text)
    await button(page, "Come in").click()


@pytest.fixture
async def north(node, open_page):
    page = await open_page(node.url, phone=True)
    await enter(page, "grüne tür")
    await host(page)
    await expect(page.get_by_text(NOTE)).to_be_visible()
    return page


async def test_a_banned_guest_is_told_so_and_the_lobby_replaces_their_invitation(node, north, open_page):
    invitation = await copied(north, "Copy invite link")
    guest = await open_page(node.url, phone=True)
    await enter(guest, f"Come and race! {invitation}")
    await give_name(guest, "south")
    await expect(member(north, "south")).to_be_visible()
    await node.services.accounts.access.run()

    moderation = node.services.admin.moderation
    async with north.expect_response("**/api/server"):
        await moderation.ban((await moderation.named("south")).player.id, banned=True)

    await expect(guest.locator(".passphrase")).to_contain_text("You have been banned from this server.")
    await enter(guest, invitation)
    await expect(guest.get_by_role("alert")).to_contain_text("This invitation no longer works.")
    await enter(guest, await copied(north, "Copy invite link"))
    await expect(guest.locator(".masthead")).to_be_visible()


async def test_a_page_that_is_open_when_the_server_becomes_private_asks_for_the_passphrase(
    console, open_page
):
    console.allow(f"{LOCKED_OUT}|{BROKEN_LINK}|WebSocket")
    database = in_memory()
    async with running_node(database) as node:
        page = await open_page(node.url)
        await host(page)
        await node.services.accounts.passphrase.apply_option("blue teapot")
        await enter(page, "blue teapot")
        await expect(button(page, "Copy invite link")).to_be_visible()
    await database.aclose()


async def test_a_visit_renews_the_cookie(node, north):
    async def cookie():
        return next(
            each for each in await north.context.cookies() if each["name"].startswith("samedeal-door")
        )

    before = await cookie()
    await north.context.add_cookies([before | {"expires": before["expires"] - 399 * 86400}])
    await north.goto(node.url)

    async def is_renewed():
        return (await cookie())["expires"] >= before["expires"]

    await wait_until(is_renewed)


async def test_tv_links_only_watch(node, north, open_page, player):
    await north.get_by_text("Spectators and streaming").click()
    tv = await open_page(await copied(north, "TV screen link"))
    await expect(tv.get_by_role("heading", name="Scan to watch")).to_be_visible()

    south = await player(node, "south", passphrase="Grüne Tür")
    cup = (await south.request("create_tournament", name="Cup"))["tournament"]
    await north.goto(f"{node.url}/t/{cup}")
    await expect(north.get_by_text(NOTE)).to_be_visible()
    await tv.goto(await copied(north, "TV screen link"))
    await expect(tv.get_by_role("heading", name="Scan to enter")).to_be_visible()
    await south.request("enter_tournament", tournament=cup)
    await expect(tv.get_by_text(south.name)).to_be_visible()
    await expect(tv.get_by_text(NOTE)).to_have_count(0)

    await tv.goto(f"{node.url}/t/{cup}")
    await expect(button(tv, "Come in")).to_be_visible()
