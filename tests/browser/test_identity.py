"""A player is not lost: not to the browser's housekeeping, a slip of the hand, or a second device."""

import re

from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.rooms import (
    BROKEN_LINK,
    button,
    give_name,
    heading,
    host,
    identity_of,
    join,
    member,
    name_of,
)
from tests.support.clubs import Club, ask
from tests.support.nginx import under_a_sub_path
from tests.support.waiting import wait_until


async def pick_name(page, url, name):
    """Gives the identity that the browser stored, once the cookie has it too."""
    await page.goto(f"{url}/me")
    async with page.expect_response(lambda response: response.request.method == "POST"):
        await give_name(page, name)
    return await identity_of(page)


async def owner_of(server, player):
    owner = await player(server, "owner")
    secret = (await wait_until(lambda: re.search(r"admin#claim=(\w+)", server.log)))[1]
    await owner.request("claim_server", secret=secret)
    return owner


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
    assert (await identity_of(phone))["recovery"] == laptop.recovery


async def test_a_tablet_is_let_in_from_a_phone_and_then_shared(server, open_page):
    phone, tablet = await open_page(phone=True), await open_page(f"{server.url}/me", phone=True)
    north = await pick_name(phone, server.url, "approver")
    await button(tablet, "That\u2019s me").click()
    await tablet.get_by_label("The name that you play under").fill(north["name"].upper())
    await button(tablet, "Ask my other device").click()
    number = await tablet.locator(".me-number").text_content()
    await tablet.reload()
    await expect(tablet.locator(".me-number")).to_have_text(number)
    await expect_accessible(tablet)

    await phone.reload()
    await phone.get_by_label("Number").fill(number)
    await button(phone, "Let it in").click()
    await expect(heading(tablet)).to_have_text(north["name"])
    await expect(phone.get_by_label("Number")).to_have_count(0)

    await button(tablet, "Add a player").click()
    await tablet.get_by_role("dialog").get_by_label("Your name").fill("sharer")
    await tablet.keyboard.press("Enter")
    await expect(heading(tablet)).to_have_text("sharer")
    await tablet.goto(f"{server.url}/clubs")
    await button(tablet, "sharer").click()
    await expect(button(tablet, "Add a player")).to_be_visible()
    await expect_accessible(tablet)
    await button(tablet, f"Play as {north['name']}").click()
    await expect(tablet.get_by_role("dialog")).to_have_count(0)
    await expect(tablet.locator(".masthead-me bdi")).to_have_text(north["name"])
    assert tablet.url == f"{server.url}/clubs"


async def test_a_member_on_a_new_phone_gets_back_into_their_club(clubhouse, open_page, console):
    console.allow("404")
    organiser, kept, lost = [await clubhouse.join(name) for name in ("organiser", "has a laptop", "lost it")]
    club = await Club.of(clubhouse, organiser, kept, lost)
    round = f"{clubhouse.url}/round/{await club.open()}"

    async def join_again(player):
        phone = await open_page(round, phone=True)
        await expect(heading(phone)).to_have_text("Sign in to see this")
        await expect(button(phone, "Ask my other device")).to_be_visible()
        await phone.goto(f"{clubhouse.url}/join/{club.invite}")
        await give_name(phone, player.name)
        await expect(heading(phone)).to_have_text("Night Owls")
        return phone

    phone = await join_again(kept)
    await button(phone, "That\u2019s me").click()
    await ask(clubhouse, kept, "approve_sign_in", number=await phone.locator(".me-number").text_content())
    await expect(phone.get_by_role("link", name=kept.name, exact=True).first).to_be_visible()
    await expect(phone.locator(".club-head")).to_contain_text("3 members")

    await join_again(lost)
    page = await open_page(
        f"{clubhouse.url}/c/{club.id}/members", phone=True, **clubhouse.browser_of(organiser)
    )
    await page.get_by_text("More settings").click()
    await button(page, "Move a member\u2019s history").click()
    await page.get_by_label("Lost player").select_option(label="lost it")
    await page.get_by_label("New player").select_option(label="lost it #2")
    await expect_accessible(page)
    await button(page, "Move it").click()
    await expect(page.get_by_text("lost it #2 has the history of lost it.")).to_be_visible()
    await expect(page.locator(".club-head")).to_contain_text("3 members")


async def test_players_survive_a_start_on_empty_data(start_server, open_page, console):
    console.allow(f"{BROKEN_LINK}|401")
    server = await start_server()
    page, safari = await open_page(), await open_page()
    north, east = await pick_name(page, server.url, "north"), await pick_name(safari, server.url, "east")
    # Safari leaves only the cookie after a week away.
    await safari.evaluate("localStorage.clear()")
    await safari.goto("about:blank")

    await server.stop()
    server.settings["data_dir"] = server.folder / "empty"
    await server.start()
    await expect(page.get_by_text("This server does not know you")).to_be_visible()
    await pick_name(page, server.url, "stand-in")
    await pick_name(safari, server.url, "other stand-in")
    await safari.wait_for_function("() => localStorage['samedeal/identities']")

    await server.stop()
    server.settings["data_dir"] = server.data_dir
    await server.start()
    await expect(heading(page)).to_have_text("north")
    await expect(heading(safari)).to_have_text("east")
    assert [await identity_of(page), await identity_of(safari)] == [north, east | {"recovery": None}]


async def test_a_player_is_offered_again_after_a_ban_and_can_be_forgotten(start_server, open_page, player):
    server = await start_server()
    owner, page = await owner_of(server, player), await open_page(phone=True)
    north = await pick_name(page, server.url, "north")
    await owner.request("ban_player", player=north["id"])
    await page.reload()
    await expect(page.get_by_text("You have been banned")).to_be_visible()
    await pick_name(page, server.url, "south")
    other_tab = await page.context.new_page()
    await other_tab.goto(f"{server.url}/me")

    await owner.request("ban_player", player=north["id"], undo=True)
    await page.goto(server.url)
    await button(page, "Play as north").click()
    await expect(heading(other_tab)).to_have_text("north")
    assert await identity_of(page) == north

    await button(other_tab, "Play as south").click()
    await expect(page.locator(".masthead-me")).to_have_text("south")
    await button(other_tab, "Forget").click()
    await button(other_tab.get_by_role("dialog"), "Forget").click()
    await page.wait_for_function("token => !JSON.stringify(localStorage).includes(token)", arg=north["token"])


async def test_one_time_links_are_spent_by_a_press_and_survive_a_lost_reply(start_server, open_page, player):
    server = await start_server()
    claim = (await wait_until(lambda: re.search(r"admin#claim=\w+", server.log)))[0]
    bystander = await open_page()
    await pick_name(bystander, server.url, "bystander")
    await bystander.goto(f"{server.url}/{claim}")
    await expect(button(bystander, "Become the owner")).to_be_visible()
    owner, north = await owner_of(server, player), await player(server, "north")
    code = (await owner.request("link_back", player=north.id))["recovery"]

    scanner = await open_page(f"{server.url}/me#{code}")
    await expect(button(scanner, "Sign in")).to_be_visible()
    assert (await north.request("check_recovery", recovery=north.recovery))["works"]

    page, lost = await open_page(), []

    def lose_the_first_reply(socket):
        if not lost:
            socket.connect_to_server().on_message(lost.append)
        else:
            socket.connect_to_server()

    await page.route_web_socket(re.compile("/ws"), lose_the_first_reply)
    await page.goto(f"{server.url}/me#{code}")
    await button(page, "Sign in").click()
    await wait_until(lambda: lost)
    await page.reload()
    await button(page, "Sign in").click()
    await expect(heading(page)).to_have_text("north")
    assert (await north.request("check_recovery", recovery=(await identity_of(page))["recovery"]))["works"]
    await button(scanner, "Sign in").click()
    await expect(scanner.get_by_text("No player has that recovery code")).to_be_visible()


async def test_pages_load_behind_a_proxy_that_asks_for_a_password(server, open_page, tmp_path):
    (tmp_path / "users").write_text("family:{PLAIN}teapot\n")
    rules = f"auth_basic cards; auth_basic_user_file {tmp_path / 'users'};"
    async with under_a_sub_path(server, tmp_path, rules=rules) as root:
        page = await open_page(root, http_credentials={"username": "family", "password": "teapot"})
        async with page.expect_response(lambda response: response.request.method == "POST") as kept:
            await host(page)
        assert (await kept.value).status == 200
        await page.context.clear_cookies()
        async with page.expect_response(f"{root}api/waiting") as waiting:
            await page.get_by_role("link", name="Same Deal").click()
        assert (await waiting.value).status == 200
        await page.close()


async def test_a_browser_that_blocks_site_data_is_warned_before_it_plays(server, open_page):
    page = await open_page()
    await page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })""")
    await page.goto(server.url)
    await expect(page.get_by_text("a reload will lose your name")).to_be_visible()
