"""A month in a club of six, on a Redis whose clock the test moves. Daylight saving begins on 14 March.

`SCREENSHOTS=FOLDER` saves each member's home page, own page and club page on the days that are checked.
"""

import json
import os
import random
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from samedeal.storage.remote import connect
from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import CLIPBOARD, Clubhouse, fits_the_screen, link, shared
from tests.browser.hands import Keyboard, expect_moves
from tests.browser.rooms import button, dealt, give_name, resign, track
from tests.features.clubs.simulation import SECONDS_A_TAP
from tests.support.clubs import ask, at, play, seal
from tests.support.moved_clock import RedisWithClock
from tests.support.samples import shortest_win
from tests.support.waiting import wait_until

ZONE = "America/New_York"
PHONE = {"phone": True, "viewport": {"width": 390, "height": 750}, "timezone_id": ZONE}
WEEKLY = {"sunday": (7, 14, 21, 28), "midweek": (3, 10, 17, 24, 31)}
MOVES = shortest_win().moves
SCREENSHOTS = os.environ.get("SCREENSHOTS")


def on(day, time):
    """Days go on counting past the end of March."""
    return at(f"2027-{'03' if day < 32 else '04'}-{day if day < 32 else day - 31:02}T{time}", ZONE)


class Month:
    """Moves the clock from day to day, and makes the members' attempts to order."""

    def __init__(self, redis, site):
        self.redis, self.site, self.url = redis, site, site.url
        self.members, self.club, self._chance = {}, None, random.Random(3)

    async def adopt(self, page):
        """Takes on the player that a browser has made."""
        identity = json.loads(await page.evaluate("localStorage['samedeal/identity']"))
        self.site.tokens[identity["id"]] = identity["token"]
        self.members[identity["name"]] = SimpleNamespace(id=identity["id"], name=identity["name"], bot=False)

    async def get(self, path=""):
        return await self.site.get(f"clubs/{self.club}{path}", self.members["north"])

    async def morning(self, day):
        """Returns the day's round, once the server has opened it and closed the one before."""

        async def only_todays():
            rounds = (await self.get())["open"]
            return [each["closes"] for each in rounds] == [on(day + 1, "00:00")] and rounds[0]["id"]

        self.redis.move_to(on(day, "09:00"))
        await seal(self.site, round := await wait_until(only_todays))
        return round

    async def play(self, day, round, but=()):
        for name, seconds in SECONDS_A_TAP.items():
            if day in WEEKLY.get(name, [day]) and name not in but:
                moves = 40 if self._chance.random() < 0.1 and name != "west" else None
                seconds_taken = seconds * len(MOVES) * self._chance.lognormvariate(0, 0.1)
                await play(self.site, round, self.members[name], seconds_taken, moves)


@pytest.fixture
async def month(tmp_path, start_server):
    with RedisWithClock(tmp_path, on(1, "08:00")) as redis:
        database = await connect(redis.url)
        server = await start_server(redis=redis.url, timers={"ROUTINE_SCALE": 0.2})
        yield Month(redis, Clubhouse(database, server))
        await database.aclose()
        assert "Traceback" not in server.log


@pytest.mark.timeout(900 if SCREENSHOTS else 240)
async def test_a_month_in_which_every_member_has_a_stake(month, open_page):
    north = await open_page(f"{month.url}/clubs", **PHONE)
    await north.get_by_label("The club\u2019s name").fill("Night Owls")
    await button(north, "Create").tap()
    await give_name(north, "north")
    await expect(button(north, "Play this round")).to_be_visible()
    invite = await north.locator(".invite-link").text_content()
    month.club = north.url.rpartition("/")[2]
    await month.adopt(north)
    west = await open_page(invite, **PHONE, **CLIPBOARD)
    await give_name(west, "west")
    await expect(button(west, "Play this round")).to_be_visible()
    await month.adopt(west)
    pages = {"north": north, "west": west}
    for name in SECONDS_A_TAP.keys() - pages.keys():
        member = month.members[name] = await month.site.join(name)
        await ask(month.site, member, "join_club", invite=invite)
        if name == "sunday" or SCREENSHOTS:
            pages[name] = await open_page(**PHONE, **month.site.browser_of(member))

    for day in range(1, 33):
        round = await month.morning(day)
        await month.play(day, round, but=["west"] if day in (1, 2, 10, 30, 32) else [])
        if day == 1:
            await attempt_on_a_phone(month, west)
        if day in (1, 2, 10, 30, 32):
            for name, page in pages.items():
                await look_around(month, day, name, page)
        if day in (2, 10, 30):
            await month.play(day, round, but=month.members.keys() - {"west"})

    march = await month.get("/seasons/2027-03")
    assert march["rounds"] == 31
    assert [row["name"] for row in march["table"] if not any(row["honours"].values())] == []
    [slowest] = [row for row in march["table"] if row["name"] == "west"]
    assert slowest["honours"]["against_usual"] >= 3
    await west.goto(month.url)
    await west.get_by_role("link", name="Champions of March 2027: north on points").tap()
    rows = west.locator(".club-table tbody tr")
    await expect(rows.locator("bdi")).to_have_text([row["name"] for row in march["table"]])
    await expect(rows.locator(".score")).to_have_text([str(row["points"]) for row in march["table"]])
    marks = await rows.locator(".club-form i").filter(visible=True).all()
    assert [await mark.get_attribute("data-form") for mark in marks] == [
        form for row in march["table"] for form in row["recent"]
    ]
    await expect(west.get_by_text("Player of the week: ")).to_have_count(4)
    await west.get_by_text("How it is scored").tap()
    await expect(west.get_by_text("best 24 of the 31 rounds")).to_be_visible()
    await expect_accessible(west)
    assert await fits_the_screen(west)
    await save(west, "seasons")
    async with west.expect_download() as downloading:
        await west.get_by_text("Details", exact=True).tap()
        await link(west, "Download as a spreadsheet").tap()
    assert await (await downloading.value).failure() is None
    await west.goto(f"{month.url}/round/{march['latest'][0]['id']}")
    await expect(west.locator(".club-winners bdi")).to_have_count(2)
    await save(west, "round")
    await link(west, "Watch it as one race").tap()
    await expect(west.locator(".replay-tabs a")).to_have_count(5)


async def attempt_on_a_phone(month, page):
    """From the home page, with a reload in mid-game. Two members have yet to play when it ends."""
    await page.goto(month.url)
    await button(page, "Play this round").tap()
    await dealt(page)
    await expect(track(page, "south")).to_be_attached()
    await Keyboard(page).play_all(MOVES[:6])
    await page.reload()
    await expect_moves(page, 6)
    await resign(page)
    await expect(page.locator(".club-finish")).to_contain_text("You are 4th of 4 so far")
    await expect(link(page, "Review my game")).to_be_visible()
    await expect(page.get_by_text("stays secret")).to_have_count(0)
    await save(page, "finish")
    lines = (await shared(page)).split("\n")
    assert (lines[0], lines[-2]) == ("🃏 Night Owls · 1 March", "⏳ Still to play: midweek, sunday")
    assert lines[1].startswith("🥇 north") and lines[4].startswith("▫️ west")
    await link(page, "See the round").tap()
    await expect(page.get_by_text("Still to play: midweek and sunday")).to_be_visible()
    await expect(page.locator(".club-winners dt")).to_have_text(["Fastest"])
    await save(page, "open-round")
    await page.get_by_role("row", name="north").get_by_role("link").last.tap()
    await expect(page.get_by_role("slider", name="Position")).to_be_visible()
    await page.get_by_text("Details").tap()
    await expect(link(page, "Download the moves")).to_be_visible()
    for way_to_share in ("Race friends on this deal", "Beat this"):
        await expect(page.get_by_text(way_to_share)).to_have_count(0)


async def look_around(month, day, name, page):
    club = await month.get()
    [row] = [row for row in club["table"] if row["name"] == name]
    has_played = any(each["name"] == name for each in club["open"][0]["standings"])

    await page.goto(month.url)
    home = page.get_by_role("region", name="Night Owls")
    action = link(home, "Results and replays") if has_played else button(home, "Play this round")
    await expect(action).to_be_in_viewport(ratio=1)
    await expect(home.get_by_text("Until midnight")).to_be_visible()
    await expect(home.get_by_text("Played: ")).to_be_in_viewport(ratio=1)
    if club["rounds"]:
        await expect(home.locator("tr.mine")).to_be_in_viewport(ratio=1)
        await expect(home.locator("tr.mine .ranking-rank")).to_have_text(
            str(row["rank"]) if row["played"] else "\u2013"
        )
    else:
        await expect(home.locator("[data-rank]")).to_have_count(0)
    await expect(home.locator(".club-news")).to_have_count(1 if day > 1 else 0)
    await expect(page.get_by_text("The fastest wins.")).to_have_count(0)
    await expect(page.get_by_text("The results are in")).to_have_count(0)
    if (day, name) == (30, "west"):
        await expect_accessible(page)
    await save(page, f"{day:02}-home-{name}", full_page=False)

    for kind, path, content in (
        ("club", f"c/{month.club}", ".club-table"),
        ("own", f"p/{month.members[name].id}", "h1"),
    ):
        if SCREENSHOTS or name == "west":
            await page.goto(f"{month.url}/{path}")
            await expect(page.locator(content)).to_be_visible()
            assert await fits_the_screen(page)
            await save(page, f"{day:02}-{kind}-{name}")


async def save(page, name, *, full_page=True):
    if SCREENSHOTS:
        await expect(page.locator(".loading")).to_have_count(0)
        await page.screenshot(path=Path(SCREENSHOTS) / f"club-{name}.png", full_page=full_page, scale="css")
