"""A club's month, on a Redis whose clock the test moves. Daylight saving begins there on 14 March."""

import json
import math
import random
from statistics import median

import pytest
from playwright.async_api import expect

from samedeal.storage.remote import connect
from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import fits_the_screen, link
from tests.browser.hands import Keyboard, expect_moves
from tests.browser.rooms import button, dealt, give_name, heading, resign, track
from tests.support.clubs import DAY, at, seal
from tests.support.moved_clock import RedisWithClock
from tests.support.samples import shortest_win
from tests.support.sockets import play_all
from tests.support.waiting import wait_until

ZONES = {"north": "America/New_York", "south": "Europe/Berlin", "east": "Asia/Tokyo", "=1+1": "Asia/Tokyo"}
LATE_JOINER, AWAY = "=1+1", range(8, 15)
PACE = {"north": 100, "south": 130, "east": 160, LATE_JOINER: 300}
MONDAYS, THURSDAYS = (1, 8, 15, 22, 29), (4, 11, 18)
MOVES, COUNTDOWN_MS = shortest_win().moves, 3000


def march(day, time="18:00"):
    return at(f"2027-03-{day:02}T{time}", ZONES["north"])


def expected_table(rounds, *, by_handicap):
    """By the manual, from what each racer's own client was told: for each round, `name: (cards, ms)`."""
    scores, ratios = {name: [] for name in ZONES}, {name: [] for name in ZONES}
    for results in rounds:
        marks = {}
        for name, (cards, ms) in results.items():
            handicap = round(median(ratios[name][-5:] or [1]), 2) if by_handicap and cards == 52 else 1
            marks[name] = (cards, -ms / handicap)
        for name, mark in marks.items():
            scores[name].append((mark[0] == 52) + sum(other < mark for other in marks.values()))
        times = {name: ms for name, (cards, ms) in results.items() if cards == 52}
        for name, ms in times.items() if len(times) > 1 else ():
            ratios[name].append(ms / min(times.values()))
    return {name: sum(sorted(own)[-math.ceil(len(rounds) * 0.75) :]) for name, own in scores.items()}


class Month:
    """Plays members' attempts through the Python client, with the tokens that their browsers were given."""

    def __init__(self, redis, database, server, connect_player):
        self.redis, self.database, self.server, self._connect = redis, database, server, connect_player
        self.clients, self.rounds, self._chance = {}, [], random.Random(3)

    async def adopt(self, name, page):
        identity = json.loads(await page.evaluate("localStorage['samedeal/identity']"))
        self.clients[name] = await self._connect(self.server, token=identity["token"])

    async def get(self, path):
        headers = {"Authorization": f"Bearer {self.clients['north'].token}"}
        return (await self.server.get(f"/api/{path}", headers)).json()

    async def round_opened(self, club, since):
        async def opened():
            return [each for each in (await self.get(f"clubs/{club}"))["open"] if each["opened"] >= since]

        [round] = await wait_until(opened)
        await seal(self, round["id"])
        self.rounds.append({})
        return round

    async def is_scored(self, round):
        page = await self.get(f"rounds/{round}")
        return all(each["place"] for each in page["standings"]) and (page["closed"] or page["to_play"])

    async def play(self, round, names, gives_up=None):
        racers = {name: self.clients[name] for name in names}
        rooms = {racer: await racer.request("attempt", round=round) for racer in racers.values()}
        begun = await self.database.now()
        self.redis.move_to(begun + COUNTDOWN_MS)
        for racer, room in rooms.items():
            await racer.join(room["code"])
            await racer.started()
        for seconds, name in sorted((PACE[name] * self._chance.uniform(0.7, 1.3), name) for name in names):
            self.redis.move_to(max(begun + int(seconds * 1000), await self.database.now()))
            await play_all(racers[name], MOVES[:40] if name == gives_up else MOVES)
            if name == gives_up:
                await racers[name].resign()
            await self.note(name)
        await wait_until(lambda: self.is_scored(round))

    async def note(self, name):
        racer = self.clients[name]
        [own] = [each for each in await racer.finished() if each["id"] == racer.id]
        self.rounds[-1][name] = own["best"], own["ms"]


@pytest.fixture
async def month(tmp_path, start_server, player):
    with RedisWithClock(tmp_path, march(1, "09:00")) as redis:
        database = await connect(redis.url)
        server = await start_server(redis=redis.url)
        yield Month(redis, database, server, player)
        await database.aclose()
        assert "Traceback" not in server.log


async def shown_table(page):
    rows = page.locator(".club-table tbody tr")
    await expect(rows).to_have_count(len(ZONES))
    names, points = [await rows.locator(cell).all_text_contents() for cell in ("bdi", ".score")]
    return dict(zip(names, map(int, points), strict=True))


async def test_a_month_in_three_zones_with_a_late_joiner_and_a_holiday(month, open_page):
    north = await open_page(f"{month.server.url}/clubs", phone=True, timezone_id=ZONES["north"])
    await north.get_by_label("The club\u2019s name").fill("Night Owls")
    await button(north, "Create").tap()
    await give_name(north, "north")
    invite = await north.locator(".invite-link").text_content()
    club, pages = north.url.rpartition("/")[2], {"north": north}
    await month.adopt("north", north)
    await link(north, "Set a rhythm").tap()
    await north.get_by_role("combobox", name="A new round").select_option("Monday")
    await expect(north.get_by_text("opens on Mon 1 Mar, 18:00")).to_be_visible()
    await north.get_by_role("combobox", name="Club night").select_option("Friday")

    async def join(name):
        page = pages[name] = await open_page(invite, timezone_id=ZONES[name])
        await give_name(page, name)
        await expect(page.get_by_role("navigation", name="Club")).to_be_visible()
        await month.adopt(name, page)

    await join("south")
    await join("east")
    await link(north, "Play").tap()
    await expect(north.get_by_text("3 members")).to_be_visible()
    await expect(north.get_by_role("img", name="QR code")).to_be_visible()
    await expect(pages["south"].get_by_text("night is Saturday at 00:00")).to_be_visible()
    await expect(pages["east"].get_by_text("night is Saturday at 08:00")).to_be_visible()

    for day in sorted(MONDAYS + THURSDAYS):
        month.redis.move_to(march(day))
        if day in THURSDAYS:
            await month.clients["north"].request("open_round", club=club, closes=march(day) + 2 * DAY)
        round = await month.round_opened(club, march(day))
        if day in MONDAYS[:-1]:
            assert round["closes"] == march(day + 7)
        if day == 15:
            await join(LATE_JOINER)
        playing = [name for name in pages if name != "east" or day not in AWAY]
        if day == 1:
            await month.play(round["id"], playing[1:])
            await attempt_on_a_phone(month, north, round["id"])
        else:
            await month.play(round["id"], playing, gives_up="south" if day == 18 else None)

    month.redis.move_to(at("2027-04-01T12:00"))
    # The round of the 8th waited for east until the 15th, and so closed after that of the 11th.
    month.rounds[2:4] = month.rounds[3], month.rounds[2]
    on_points, by_handicap = (expected_table(month.rounds, by_handicap=each) for each in (False, True))
    assert on_points != by_handicap
    for page in pages.values():
        await page.goto(f"{month.server.url}/c/{club}/seasons?season=2027-03")
        await expect(page.get_by_text("best 6 of the 8 rounds")).to_be_visible()
        assert await shown_table(page) == on_points
    await north.get_by_text("By handicap", exact=True).tap()
    await expect(north.get_by_text("divided by")).to_be_visible()
    assert await shown_table(north) == by_handicap
    champions = north.get_by_role("link", name="March 2027").locator("bdi")
    for name, points in on_points.items():
        assert (name in await champions.text_content()) == (points == max(on_points.values()))
    await expect_accessible(north)
    assert await fits_the_screen(north)

    async with north.expect_download() as downloading:
        await link(north, "Download every result as CSV").tap()
    rows = (await (await downloading.value).path()).read_text("utf-8-sig").splitlines()[1:]
    assert len(rows) == sum(map(len, month.rounds))
    assert sum(f",'{LATE_JOINER}," in row for row in rows) == 4


async def attempt_on_a_phone(month, page, round):
    """The last member to play is led there from the home page, reloads in mid-game, and gives up."""
    await page.goto(month.server.url)
    await page.get_by_role("link", name="It closes on Mon 8 Mar, 18:00").tap()
    await expect(page.get_by_text("Still to play: north")).to_be_visible()
    await button(page, "Play this round").tap()
    await dealt(page)
    await expect(track(page, "south")).to_be_visible()
    await Keyboard(page).play_all(MOVES[:6])
    await page.reload()
    await expect_moves(page, 6)
    await resign(page)
    await expect(page.locator(".results-hero")).to_be_visible()
    await link(page, "See the round").tap()
    await expect(page.get_by_text("Did not finish")).to_be_visible()
    await link(page, "Watch it as one race").tap()
    await expect(page.locator(".replay-tile")).to_have_count(3)
    await expect(heading(page)).to_contain_text("won in")
    north = month.clients["north"]
    await north.join((await north.request("attempt", round=round))["code"])
    await month.note("north")
