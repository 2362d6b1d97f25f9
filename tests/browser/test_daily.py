import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import msgspec
from playwright.async_api import expect

from samedeal.features.games import Sealed, SharedDeals
from samedeal.race.days import Calendar, Era, day_after, read_zone
from samedeal.storage.database import PREFIX
from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import (
    CLIPBOARD,
    MARKUP,
    fits_the_screen,
    link,
    opened,
    opening,
    solution,
    zone_at_noon,
)
from tests.browser.hands import Keyboard, expect_moves
from tests.browser.rooms import button, dealt, give_name, heading, resign
from tests.support.races import Run
from tests.support.samples import shortest_win
from tests.support.sockets import play_all


def test_these_tests_begin_at_noon_whatever_the_hour():
    for now in (datetime(2025, 6, 18, hour, 59, tzinfo=UTC) for hour in range(24)):
        assert now.astimezone(ZoneInfo(read_zone(zone_at_noon(now)))).hour == 12


async def test_one_attempt_is_started_resumed_and_shared_without_spoilers(clubhouse, open_page, player):
    rival = await player(clubhouse.server, token=clubhouse.tokens[clubhouse.east.id])
    await rival.join((await rival.request("daily", game="trigon"))["code"])
    today = (await clubhouse.get("daily/trigon"))["day"]
    number, _ = await SharedDeals(clubhouse.database).get(f"daily:trigon:{today}")
    moves = solution(opening("trigon", number))
    first_home = next(count for count, move in enumerate(moves, 1) if ">F" in move)

    page = await open_page(f"{clubhouse.url}/daily", **CLIPBOARD)
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"Next deal in [\d:]+:\d\d"))
    await button(page, "Play today\u2019s deal").click()
    await give_name(page, "daily west")
    await dealt(page)
    await Keyboard(page).play_all(moves[:first_home])
    await page.go_back()
    await button(page, "Resume").click()
    await expect_moves(page, first_home)
    await resign(page)
    await button(page, "Share").click()
    await expect(button(page, "Copied")).to_be_visible()
    shared = await page.evaluate("navigator.clipboard.readText()")
    [attempt] = (await clubhouse.get("daily/trigon"))["unfinished"]
    reached = attempt["best_progress"]
    assert reached > 0
    lines = [
        f"Same Deal · Trigon · {today}",
        ("🟩" * (reached * 13 // 100)).ljust(13, "⬜"),
        f"{reached}%",
        f"{clubhouse.url}/daily?game=trigon",
    ]
    assert shared.splitlines() == lines

    await page.get_by_role("link", name="See the day").click()
    await expect(page.get_by_text("Nobody has solved it yet")).to_be_visible()
    await rival.started()
    await play_all(rival, moves)
    winners = page.get_by_role("region", name="Fastest today")
    await expect(winners.get_by_role("link")).to_have_text([MARKUP, "daily west"])  # No replay, and no ghost.
    await expect(winners.get_by_role("row", name="daily west")).to_contain_text(f"{reached}%")
    await expect(page.get_by_text("Days played in a row: 1.")).to_be_visible()
    await expect_accessible(page)

    page = await open_page(f"{clubhouse.url}/daily", **clubhouse.browser_of(clubhouse.east), **CLIPBOARD)
    await button(page, "Share").click()
    await expect(button(page, "Copied")).to_be_visible()
    assert re.search(
        r"(🟩){13}\s+Solved in \S+\s+http", await page.evaluate("navigator.clipboard.readText()")
    )


async def test_a_sealed_daily_race_says_when_it_opens(clubhouse, open_page, console):
    console.allow("status of 403")
    race = await clubhouse.daily(Run(clubhouse.south, 90_000), game="thoughtful-split")
    zone = (await clubhouse.get("daily/trigon"))["timezone"]
    page = await open_page(f"{clubhouse.url}/race/{race.id}", timezone_id=zone)
    await expect(page.get_by_role("alert")).to_contain_text(re.compile(r"opens on \w+day at 0?0:16"))


async def test_a_past_day_shows_its_deal_and_opens_its_replays(clubhouse, open_page):
    win = shortest_win("thoughtful")
    race = await clubhouse.daily(Run(clubhouse.north, 90_000), win=win, days_ago=2)
    await SharedDeals(clubhouse.database).propose(race.policy.shared_deal, Sealed(int(win.deal), "5a17" * 8))
    options = clubhouse.browser_of(clubhouse.north) | {"color_scheme": "dark"}
    page = await open_page(f"{clubhouse.url}/daily?game=thoughtful", phone=True, **options)
    await link(page, "The day before").tap()
    await expect(link(page, "Practise")).to_have_attribute(
        "href", f"practise?game=thoughtful&deal={win.deal}"
    )
    await expect(page.locator(".daily-opening .card.up")).to_have_count(28)
    await expect_accessible(page)
    assert await fits_the_screen(page)
    await expect(page.get_by_role("link", name=": solved")).to_have_attribute("aria-current", "date")

    await page.get_by_text("Details").tap()
    await link(page, win.deal).tap()
    await expect(page.get_by_role("heading", name="The daily deal of")).to_be_visible()
    await expect(page.get_by_role("row", name="north").first).to_contain_text("1:30.0")
    await page.go_back()
    await link(page, "Watch your replay").tap()
    await expect(heading(page)).to_have_text("north solved it in 1:30.0")


async def test_an_attempt_that_runs_past_midnight_is_resumed_and_ends_on_its_own_day(
    tmp_path, open_page, wire
):
    async with opened(tmp_path) as clubhouse:
        played = await clubhouse.get("daily/trigon")
        await SharedDeals(clubhouse.database).propose(
            f"daily:trigon:{played['day']}", Sealed(int(shortest_win().deal), "5a17" * 8)
        )
        page = await open_page(f"{clubhouse.url}/daily", **clubhouse.browser_of(clubhouse.north))
        await button(page, "Play today\u2019s deal").click()
        await dealt(page)

        tomorrow = Era(played["timezone"], day_after(played["day"], 1), await clubhouse.database.now())
        midnight = Calendar((Era(played["timezone"]), tomorrow))
        await clubhouse.database.redis.set(f"{PREFIX}calendar", msgspec.json.encode(midnight))
        latecomer = await wire(clubhouse.server, name="late")
        assert await latecomer.refusal("daily", game="trigon", day=played["day"]) == "forbidden"

        await page.goto(f"{clubhouse.url}/daily")
        await button(page, "Resume").click()
        await resign(page)
        await page.get_by_role("link", name="See the day").click()
        await expect(page.get_by_role("region", name="Yesterday")).to_contain_text("You: 0%.")
        await link(page, "Today\u2019s deal").click()
        await expect(button(page, "Play today\u2019s deal")).to_be_visible()
        await page.close()
