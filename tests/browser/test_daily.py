import re

from playwright.async_api import expect

from samedeal.features.deals.shared import Sealed, SharedDeals
from samedeal.race.daily import DAY_MS, day_of
from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import MARKUP, fits_the_screen, link, opening, solution
from tests.browser.hands import Keyboard, expect_moves
from tests.browser.rooms import button, dealt, give_name, heading, resign
from tests.support.races import Run
from tests.support.samples import shortest_win
from tests.support.sockets import play_all


async def test_one_attempt_is_started_resumed_and_shared_without_spoilers(clubhouse, open_page, player):
    rival = await player(clubhouse.server, token=clubhouse.tokens[clubhouse.east.id])
    await rival.join((await rival.request("daily", game="trigon"))["code"])
    today = day_of(await clubhouse.database.now())
    number, _ = await SharedDeals(clubhouse.database).get(f"daily:trigon:{today}")
    moves = solution(opening("trigon", number))
    first_home = next(count for count, move in enumerate(moves, 1) if ">F" in move)

    page = await open_page(f"{clubhouse.url}/daily", permissions=["clipboard-read", "clipboard-write"])
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"Next deal in [\d:]+:\d\d"))
    await button(page, "Play today\u2019s deal").click()
    await give_name(page, "west")
    await dealt(page)
    await Keyboard(page).play_all(moves[:first_home])
    await page.go_back()
    await button(page, "Resume").click()
    await expect_moves(page, first_home)
    await resign(page)
    await page.get_by_role("link", name="See today").click()

    await button(page, "Copy to share").click()
    await expect(button(page, "Copied")).to_be_visible()
    shared = await page.evaluate("navigator.clipboard.readText()")
    lines = [
        f"Same Deal · Trigon · {today}",
        "⬜" * 13,
        "1 of 52 cards",
        f"{clubhouse.url}/daily?game=trigon",
    ]
    assert shared.splitlines() == lines

    await expect(page.get_by_text("Nobody has cleared it yet")).to_be_visible()
    await rival.started()
    await play_all(rival, moves)
    winners = page.get_by_role("region", name="winners")
    await expect(winners.get_by_role("link")).to_have_text([MARKUP])  # No replay, and no ghost.
    await expect_accessible(page)

    page = await open_page(f"{clubhouse.url}/daily", **clubhouse.browser_of(clubhouse.east))
    await expect(page.locator(".daily-share")).to_contain_text(
        re.compile(r"(🟩){13}\s+Won in \S+ · 1st of 1")
    )


async def test_a_sealed_daily_race_says_when_it_opens(clubhouse, open_page, console):
    console.allow("status of 403")
    now = await clubhouse.database.now()
    race = await clubhouse.race(
        Run(clubhouse.south, 90_000), game="thoughtful-split", daily=day_of(now), at=now
    )
    page = await open_page(f"{clubhouse.url}/race/{race.id}", timezone_id="Asia/Tokyo")
    await expect(page.get_by_role("alert")).to_contain_text(re.compile(r"opens on \w+day at 09:16"))


async def test_a_past_day_shows_its_deal_and_opens_its_replays(clubhouse, open_page):
    # Just after midnight yesterday's is still sealed, but the day before is always open.
    then, win = await clubhouse.database.now() - 2 * DAY_MS, shortest_win("thoughtful")
    await SharedDeals(clubhouse.database).propose(
        f"daily:{win.game}:{day_of(then)}", Sealed(int(win.deal), "5a17" * 8)
    )
    await clubhouse.race(Run(clubhouse.north, 90_000), win=win, daily=day_of(then), at=then)
    options = clubhouse.browser_of(clubhouse.north) | {"color_scheme": "dark"}
    page = await open_page(f"{clubhouse.url}/daily?game=thoughtful", phone=True, **options)
    await link(page, "The day before").tap()
    await expect(link(page, win.deal)).to_be_visible()
    await expect(page.locator(".daily-opening .card.up")).to_have_count(28)
    await expect_accessible(page)
    assert await fits_the_screen(page)
    await link(page, "Watch your replay").tap()
    await expect(heading(page)).to_have_text("north won in 1:30.0")
