"""Takes pages into rooms the way people do, and reads what the race shows."""

import json
import re
from typing import NamedTuple

from playwright.async_api import expect

from samedeal.client import connect
from tests.support.sockets import play_all

READY = re.compile("I.m ready")
BROKEN_LINK = r"WebSocket connection to .* failed|net::ERR_"
"""What Chromium itself logs when a test takes the network away."""
LOCKED_OUT = r"401|Refused to apply style .*'application/json'"
"""What Chromium logs when a private server refuses a request, such as for a style sheet that was loading."""


class Line(NamedTuple):
    """A short way through a deal, to the point where the table finishes by itself."""

    game: str
    seed: str
    text: str

    @property
    def moves(self):
        return self.text.split()

    @property
    def settings(self):
        return {"game": self.game, "seed": self.seed, "countdown": 0}


TRIGON = Line(
    "trigon",
    "3713",
    """AC:4>F 4H:5>1 AH:6>F 2H:3>F QC:5>3 D 3S:W>6 D AD:W>F D D JC:W>3 D D AS:W>F 2S:2>F 3S:6>F 4S:6>F 2D:6>F
    2C:6>F D D D D 3D:W>F 4D:W>F D 8S:W>5 D D D 3H:W>F 4H:1>F 5H:1>F D D 6S:W>6 D D D 5S:W>F 6S:6>F 7S:6>F
    8S:5>F 9S:5>F TS:4>F 8H:7>4 7H:7>4 9H:4>7 D 5D:W>F 6D:2>F D D D 7D:W>F D D D D 8D:W>F 9D:W>F TD:5>F
    JD:4>F D D D QD:W>F D JS:W>F D 6C:W>5 KC:3>1 6H:3>F 7H:7>F 8H:7>F 9H:7>F TH:7>F KD:7>F 3C:7>F 5C:7>5""",
)
THOUGHTFUL = Line(
    "thoughtful",
    "113",
    """AS:3>F 7H:3>7 D D AD:W>F 2S:2>F D D 2D:W>F 3S:W>F D D D D 3D:W>F D D 4D:W>F 5D:2>F 6D:5>F 7D:6>F 4S:6>F
    JD:6>5 D D 5S:W>F 8D:W>F TS:1>5 D D 9D:W>5 8S:7>5 D KS:W>1 KC:W>2 QD:W>1 D 6H:W>6 5C:7>6 AC:7>F D D D D
    2C:W>F D D D D 9C:W>7 8D:F>7 7S:6>7 QS:5>6 QH:5>2 4C:W>3 3H:4>3 TH:7>4 JC:4>2 4H:4>2 9H:4>5 KD:6>4 D D
    JH:W>7 TC:5>7 6S:5>F D D 7C:W>6 KH:W>5 QC:7>5""",
)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page):
    return page.get_by_role("heading", level=1)


def member(page, name):
    return page.get_by_role("list", name="Players").locator("li").filter(has=_named(page, name))


def track(page, name):
    return page.locator(".track").filter(has=_named(page, name)).first


def _named(page, name):
    return page.get_by_text(name, exact=True)


async def give_name(page, name):
    await page.get_by_label("Your name").fill(name)
    await page.keyboard.press("Enter")


async def name_of(page):
    """The name in the masthead. On a server that tests share, it may have gained a suffix."""
    shown = page.locator(".masthead-me bdi")
    await expect(shown).not_to_have_text("You")
    return await shown.text_content()


async def join(page, url, code, name="north"):
    """Follows an invite link into the lobby, and gives the name that the server granted."""
    await page.goto(f"{url}/r/{code}")
    await give_name(page, name)
    await expect(page.locator(".lobby-starter")).to_be_visible()
    return await name_of(page)


async def host(page, name="north"):
    """Creates a room from the home page, and gives its code."""
    await button(page, "Race friends").click()
    await give_name(page, name)
    return await page.locator(".invite-code").text_content()


async def dealt(page):
    await expect(page.locator(".table")).to_have_attribute("data-state", "playing")


async def race_against(page, rival, url, **settings):
    """Has `page` race a Python client, who hosts. Gives the room's code and the page's name."""
    code = await rival.create_room(**TRIGON.settings | settings)
    name = await join(page, url, code)
    await rival.ready()
    await button(page, READY).click()
    await rival.started()
    await dealt(page)
    return code, name


async def identity_of(page):
    return json.loads(await page.evaluate("localStorage['samedeal/identity']"))


async def fast_forward(page, moves):
    """Has a Python client take the page's seat, make the first moves and hand it back, to spare CPU time."""
    url, _, code = page.url.rpartition("/r/")
    await dealt(page)
    async with connect(url, token=(await identity_of(page))["token"]) as stand_in:
        await stand_in.join(code)
        await stand_in.started()
        await play_all(stand_in, moves)
    await button(page, "Play here instead").click()
    await expect(page.locator(".table")).to_have_attribute("data-moves", str(len(moves)))


async def choose_in_menu(page, item):
    await button(page, "Menu").click()
    await button(page.get_by_role("dialog", name="Menu"), item).click()


async def resign(page):
    await choose_in_menu(page, "Resign")
    await button(page.get_by_role("dialog", name="Resign this game?"), "Resign").click()
