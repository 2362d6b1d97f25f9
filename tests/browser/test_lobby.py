"""Hosting an evening: names, invitations, the host's controls, chat and identity."""

from playwright.async_api import expect

from tests.browser.rooms import (
    TRIGON,
    button,
    dealt,
    give_name,
    heading,
    host,
    join,
    member,
    name_of,
    race_against,
    resign,
)
from tests.support.chromium import LAN_HOST
from tests.support.sockets import start_race


async def test_when_the_host_leaves_the_next_one_starts_a_race(server, open_page, player):
    page, south, east = await open_page(), await player(server, "south"), await player(server, "east")
    code = await south.create_room(**TRIGON.settings)
    north = await join(page, server.url, code)
    await east.join(code)
    await expect(member(page, east.name)).to_be_visible()
    await expect(button(page, "Start now")).to_have_count(0)
    await south.leave()
    await expect(member(page, north)).to_contain_text("Host")
    await page.get_by_role("button", name="Add a bot").click()
    await button(page, "Add a slow bot").dblclick(delay=200)
    await button(page, "Start now").click()
    await dealt(page)
    await expect(page.locator(".track bdi")).to_have_text([north, east.name, "Slow bot"])


async def test_the_host_sets_the_race_removes_a_player_and_hands_over(server, open_page, player):
    page, south, east = (
        await open_page(server.url),
        await player(server, "south"),
        await player(server, "east"),
    )
    code = await host(page)
    await expect(page.get_by_text("Other devices cannot open this link")).to_be_visible()
    for guest in (south, east):
        await guest.join(code)
    assert not south.room["settings"]["public"]

    # The grade follows the game until the host picks one.
    for game, grade in (("Trigon", "Medium"), ("FreeCell", "Easy"), ("Trigon", "Medium")):
        await page.get_by_role("radio", name=game).check()
        await expect(page.get_by_role("radio", name=grade)).to_be_checked()
    await page.get_by_role("radio", name="Easy").check()
    await expect(page.get_by_text("A sprint")).to_be_visible()

    await page.get_by_role("radio", name="Pick a deal").check()
    await page.get_by_label("Deal number or phrase").fill("2x")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("comes from a phrase")).to_be_visible()
    await page.get_by_label("Deal number or phrase").fill("ms2")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("Deal 2 cannot be solved")).to_be_visible()
    await expect(page.get_by_text("comes from a phrase")).to_be_hidden()
    await button(page, "Use deal 3, which can be solved").click()
    await expect(page.get_by_text("Deal 3 can be solved")).to_be_visible()
    await page.get_by_role("radio", name="Hard").check()
    await page.get_by_role("radio", name="Thoughtful").check()
    await page.get_by_text("More settings").click()
    for switch in ("Draw one", "Split blocks", "Public room", "Undo and restart", "Hints"):
        await page.get_by_role("checkbox", name=switch).click()
    await page.get_by_label("Time limit").select_option("5 min")
    await page.get_by_label("Once the winner finishes").select_option("Play it out")
    await page.get_by_role("radio", name="Progress only").check()
    await south.until(lambda: south.room["settings"]["watching"] == "progress")
    assert south.room["settings"] == {
        **{"game": "thoughtful-draw1-split", "seed": None, "difficulty": "hard", "public": True},
        "first_to": None,
        **{"undo": False, "hints": True, "time_limit": 300, "grace": None, "countdown": 3},
        "watching": "progress",
    }

    await button(page, f"Manage {east.name}").click()
    await button(page, "Remove from room").click()
    await expect(member(page, east.name)).to_have_count(0)
    await button(page, f"Manage {south.name}").click()
    await button(page, "Make host").click()
    await expect(member(page, south.name)).to_contain_text("Host")
    await south.request("kick", member=south.room["members"][0]["id"])
    await expect(page.get_by_text("The host removed you")).to_be_visible()


async def test_an_invitation_made_on_localhost_carries_the_network_address(server, open_page):
    page = await open_page(server.url)
    # Test servers listen on loopback only, so this answer stands in for one started with --lan.
    await page.route("**/api/server", lambda route: route.fulfill(json={"url": "http://den.local:8765"}))
    code = await host(page)
    await expect(page.locator(".invite-link")).to_have_text(f"http://den.local:8765/r/{code}")
    await expect(page.get_by_text("only on the same Wi-Fi")).to_be_visible()


async def test_a_name_that_the_server_has_forgotten_is_asked_for_again(server, open_page, console):
    console.allow("401 .*/api/waiting|404 .*/api/players/gone")
    page = await open_page(server.url)
    stale = '{"id": "gone", "name": "north", "token": "forgotten", "recovery": null}'
    await page.evaluate("stale => localStorage.setItem('samedeal/identity', stale)", stale)
    await page.reload()
    await page.wait_for_function("() => localStorage['samedeal/identity']?.includes('forgotten') !== true")
    await host(page)
    await expect(member(page, await name_of(page))).to_contain_text("Host")


async def test_spacing_makes_no_new_name_and_markup_stays_text(server, open_page, player):
    page, south = await open_page(), await player(server, "<b>south</b>")
    code = await south.create_room()
    copycat = await join(page, server.url, code, " <B>SOU\u200bTH</B>  ")
    assert copycat == "<B>SOUTH</B> #2"
    await expect(member(page, "<b>south</b>")).to_be_visible()
    await south.request("chat", text="<img src=x onerror=alert(1)>")
    await expect(page.get_by_role("log")).to_contain_text("<img src=x onerror=alert(1)>")
    await expect(page.locator("main b, main img")).to_have_count(0)


async def test_chat_and_reactions_reach_the_room_and_can_be_muted(server, open_page, player):
    page, south = await open_page(), await player(server, "south")
    await race_against(page, south, server.url)
    await page.get_by_label("Message", exact=True).fill("good luck")
    await page.keyboard.press("Enter")
    await button(page, "👏").click()
    log = page.get_by_role("log")
    await expect(log.locator(".chat-line")).to_contain_text(["good luck", "👏"])
    await south.request("chat", text="you too")
    await button(page, f"Mute {south.name}").click()
    await expect(log).not_to_contain_text("you too")
    await button(page, f"Unmute {south.name}").click()
    await expect(log).to_contain_text("you too")
    await button(page, "Mute chat").click()
    await expect(log).to_have_text("Chat is muted.")


async def test_a_late_arrival_watches_then_races_in_the_rematch(server, open_page, player):
    south, east = await player(server, "south"), await player(server, "east")
    code = await start_race(south, east, **TRIGON.settings)
    page = await open_page(f"{server.url}/r/{code}")
    await give_name(page, "north")
    await expect(page.get_by_text("You are in the next race")).to_be_visible()
    await south.play("AC:4>F")
    for racer in (south, east):
        await racer.resign()
    for racer in (south, east):
        await racer.finished()
        await racer.ready()
    await expect(page.get_by_text(f"Ready for another: {south.name}, {east.name}")).to_be_visible()
    await expect(member(page, south.name).locator(".room-points")).to_have_text("1 pt")
    await button(page, "Rematch").click()
    await dealt(page)
    await expect(page.locator(".track")).to_have_count(3)


async def test_joining_copying_and_the_seal_work_on_plain_lan_http(server, open_page, player):
    south, url = await player(server, "south"), f"http://{LAN_HOST}:{server.port}"
    code = await south.create_room(countdown=0)
    page = await open_page(url)
    assert await page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    await page.get_by_label("Room code or link").fill(f" {code[:3]} {code[3:]}".lower())
    await page.keyboard.press("Enter")
    await give_name(page, "north")
    await button(page, "Copy invite link").click()
    await expect(button(page, "Copied")).to_be_visible()
    await page.get_by_label("Message", exact=True).press("ControlOrMeta+v")
    await expect(page.get_by_label("Message", exact=True)).to_have_value(f"{url}/r/{code}")

    await south.request("start")
    await dealt(page)
    await south.resign()
    await resign(page)
    await page.get_by_text("Details").click()
    await expect(page.get_by_text("fixed before the start")).to_be_visible()


async def test_the_home_page_lists_a_room_and_leads_back_to_it(server, open_page, player):
    south = await player(server, "south")
    await south.create_room()
    page = await open_page(server.url)
    await page.get_by_label("Room code or link").fill("nowhere")
    await page.keyboard.press("Enter")
    await expect(heading(page)).to_have_text("Room not found")
    await expect(page.get_by_label("Room code or link")).to_have_value("NOWHERE")
    await page.go_back()
    await page.get_by_label("Room code or link").fill(f"Look: http://{LAN_HOST}/cards/tournaments#key=a1.")
    await page.keyboard.press("Enter")
    await expect(heading(page)).to_have_text("Run a tournament")
    await page.go_back()
    await button(page, f"Join {south.name}").click()
    await give_name(page, "north")
    await expect(member(page, south.name)).to_be_visible()

    await page.get_by_role("link", name="Same Deal").click()
    await button(page, "Go back").click()
    await button(page, "Leave room").click()
    await expect(button(page, "Race friends")).to_be_visible()
    await expect(button(page, "Go back")).to_have_count(0)
    await south.until(lambda: len(south.room["members"]) == 1)


async def test_a_link_moves_name_and_seat_to_another_device(server, open_page, player):
    laptop, south = await open_page(), await player(server, "south")
    code, north = await race_against(laptop, south, server.url)
    await laptop.goto(f"{server.url}/me")
    await button(laptop, "Show my recovery code").click()
    await button(laptop, "Copy link").click()
    await expect(button(laptop, "Copied")).to_be_visible()
    field = laptop.get_by_label("Have a code")
    await field.press("ControlOrMeta+v")
    await expect(field).not_to_be_empty()

    phone = await open_page(await field.input_value(), phone=True)
    await button(phone, "Sign in").click()
    assert await name_of(phone) == north
    await expect(phone).to_have_url(f"{server.url}/me")
    await phone.goto(f"{server.url}/r/{code}")
    await dealt(phone)
