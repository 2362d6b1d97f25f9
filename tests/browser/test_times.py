"""Where the time went, and a player's winning times."""

import re

from playwright.async_api import expect

from tests.browser.clubhouse import fits_the_screen, link
from tests.support.races import NOON, Run
from tests.support.samples import shortest_win, wins

WIN = shortest_win("thoughtful-draw1-split")


async def test_a_loser_sees_where_the_time_went_and_plays_that_position_again(clubhouse, open_page):
    slow, quick = await clubhouse.join("dawdler"), await clubhouse.join("sprinter")
    for number, ms in enumerate((200_000, 170_000, 180_000, 150_000, 160_000)):
        await clubhouse.race(Run(slow, ms), win=WIN, at=NOON + number)
    wandering = ("D",) * 25 + WIN.moves[:10] + ("D", "U") + WIN.moves[10:33]
    race = await clubhouse.race(Run(slow, 120_000, wandering), Run(quick, 100_000), win=WIN)

    page = await open_page(f"{clubhouse.url}/race/{race.id}?seat=0", phone=True, **clubhouse.browser_of(slow))
    await page.get_by_text("Details").tap()
    await link(page, "Where the time went").click()
    await expect(page.get_by_role("region", name="Draws that led nowhere")).to_contain_text("0:50.0 once")
    gap = page.get_by_role("slider", name="Ahead or behind")
    await gap.press("End")
    await expect(page.get_by_text("At 2:00, behind by")).to_be_visible()
    await page.get_by_label("Against").select_option(label="Personal best · 2:30.0")
    await expect(page.get_by_label("Against")).to_have_value("Personal best · 2:30.0")
    assert await fits_the_screen(page)

    await (
        page.get_by_role("region", name="Undos and restarts")
        .get_by_role("link", name="Try again from 1:10")
        .click()
    )
    await expect(page.locator(".table[data-state=playing]")).to_be_visible()
    await expect(page).to_have_url(re.compile("/35$"))

    await page.goto(f"{clubhouse.url}/p/{slow.id}")
    await page.get_by_text("Times and skill rating").tap()
    row = page.get_by_role("region", name="Times").get_by_role("row", name="Easy")
    await expect(row.get_by_role("cell")).to_have_text(["5", "2:30.0", "2:50"])
    assert await fits_the_screen(page)


async def test_a_new_best_on_a_chosen_deal_is_compared_with_the_earlier_one(clubhouse, open_page):
    player = await clubhouse.join("improver")
    await clubhouse.race(Run(player, 90_000), win=next(win for win in wins(WIN.game) if win != WIN))
    await clubhouse.race(Run(player, 200_000), win=WIN, origin="numbered", at=NOON + 1)
    race = await clubhouse.race(Run(player, 150_000), win=WIN, origin="numbered", at=NOON + 2)
    page = await open_page(f"{clubhouse.url}/race/{race.id}/time?seat=0")
    await expect(page.get_by_label("Against")).to_have_value("Personal best · 3:20.0")
