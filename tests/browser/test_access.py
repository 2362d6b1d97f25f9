"""axe-core on every page of an evening, and nothing spilling off a phone."""

import pytest
from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.rooms import TRIGON, button, dealt, give_name, heading, resign
from tests.support.sockets import play_all

WIDE_NAME = "W" * 20


@pytest.mark.parametrize(("phone", "scheme"), [(True, "light"), (False, "dark")], ids=["phone", "desktop"])
async def test_every_page_of_an_evening_is_accessible(server, open_page, player, phone, scheme):
    page = await open_page(server.url, phone=phone, color_scheme=scheme, reduced_motion="reduce")
    rival = await player(server, WIDE_NAME)

    async def check(landmark):
        await expect(landmark).to_be_visible()
        await expect_accessible(page)
        assert await page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    code = await rival.create_room(**TRIGON.settings)
    await check(button(page, f"Join {rival.name}"))
    await button(page, f"Join {rival.name}").click()
    await check(page.get_by_text("invites you"))
    await give_name(page, "north")
    await rival.request("chat", text="w" * 120)
    await check(page.get_by_text("A deal picked by the host"))
    await rival.request("promote", member=rival.room["members"][1]["id"])
    await page.get_by_text("More settings").click()
    await page.get_by_text("Spectators and streaming").click()
    await check(page.get_by_label("Time limit"))

    await button(page, "Start now").click()
    await dealt(page)
    await rival.started()
    await play_all(rival, TRIGON.moves)
    await check(page.locator(".racetrack .icon, .tracks .leading").filter(visible=True).first)
    await button(page, "Room and chat").click()
    await check(page.get_by_role("dialog"))
    await button(page, "Close").click()
    await resign(page)
    await check(button(page, "Follow the action"))
    await rival.finish()
    await check(button(page, "Rematch"))

    key = (await rival.request("watch", room=code))["key"]
    await page.goto(f"{server.url}/w/{key}?overlay")
    await check(page.locator(".track").first)
    await page.goto(f"{server.url}/ghost/{rival.room['race']['id']}/0")
    await check(button(page, "Accept the challenge"))
    await page.get_by_role("link", name="north").click()
    await button(page, "Show my recovery code").click()
    await check(page.locator(".qr"))
    await page.goto(f"{server.url}/r/nowhere")
    await check(heading(page).filter(has_text="Room not found"))
