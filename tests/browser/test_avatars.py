"""Choosing an avatar, and what the others then see."""

from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import fits_the_screen
from tests.browser.rooms import READY, TRIGON, button, dealt, identity_of, join, member

CORAL_OWL = {"colour": "coral", "picture": "owl"}


async def test_a_choice_in_the_lobby_reaches_the_tv_and_rivals_of_one_colour_differ(
    server, open_page, player
):
    south = await player(server, "south")
    await south.request("choose_avatar", avatar=CORAL_OWL)
    code = await south.create_room(**TRIGON.settings)
    page, tv = await open_page(phone=True), await open_page(f"{server.url}/r/{code}/tv")
    name = await join(page, server.url, code)
    await expect(member(page, south.name).locator(".colour-coral[data-picture=owl]")).to_be_visible()

    await button(page, "Change your avatar").tap()
    await page.get_by_role("radio", name="Rocket").check()
    await page.get_by_role("radio", name="Coral").check()
    await expect_accessible(page)
    assert await fits_the_screen(page)
    await button(page, "Save").dblclick()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    for row in (member(page, name), tv.locator("li", has_text=name)):
        await expect(row.locator(".colour-coral[data-picture=rocket]")).to_be_visible()

    await south.ready()
    await button(page, READY).tap()
    await dealt(page)
    for picture, ring in (("owl", "none"), ("rocket", "dashed")):
        await expect(page.locator(f"[data-picture={picture}]:visible").first).to_have_css(
            "outline-style", ring
        )

    # A choice on a second device shows on the first, in mid-race.
    second_device = await player(server, token=(await identity_of(page))["token"])
    await second_device.request("choose_avatar", avatar={"colour": "lime", "picture": "frog"})
    await expect(page.locator(".colour-lime[data-picture=frog]:visible").first).to_have_css(
        "outline-style", "none"
    )
