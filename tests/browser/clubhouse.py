"""A server with a past: races can be written straight into its results, at any pace and on any day."""

import contextlib
import json
from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from samedeal.protocol.occasions import DailyAttempt
from samedeal.race.days import DAY_MS
from samedeal.rules.board import Board
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import write_move
from samedeal.solver.search import Budget, solve
from samedeal.storage.opening import open_database
from tests.browser.rooms import button
from tests.support.server import Server
from tests.support.site import Site

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
MARKUP = "<b>east</b>"
"""A name that must stay text."""


class Clubhouse(Site):
    """Its leaderboards last for the whole run, so each test keeps to a game or a deal of its own."""

    def __init__(self, database, server):
        super().__init__(database)
        self.server = server
        self.url = server.url

    async def daily(self, *runs, days_ago=0, **options):
        """An attempt at a daily deal, on the server's own calendar."""
        calendar = await self.services.rankings.calendar.get()
        at = await self.database.now() - days_ago * DAY_MS
        day = calendar.day_of(at)
        occasion = DailyAttempt(day, calendar.day_ends(day))
        return await self.race(*runs, at=at, origin="daily", occasion=occasion, **options)

    def browser_of(self, player):
        """Options for `open_page`, for a browser in which `player` has played before."""
        identity = {"id": player.id, "name": player.name, "token": self.tokens[player.id], "recovery": None}
        kept = [{"name": "samedeal/identity", "value": json.dumps(identity)}]
        return {"storage_state": {"origins": [{"origin": self.url, "localStorage": kept}]}}


@pytest.fixture(scope="session")
async def clubhouse(tmp_path_factory):
    async with opened(tmp_path_factory.mktemp("clubhouse")) as clubhouse:
        yield clubhouse


def zone_at_noon(now):
    """A server in this zone has no midnight while the tests run. Its sign is the wrong way round."""
    return f"Etc/GMT{now.hour - 12:+}"


@contextlib.asynccontextmanager
async def opened(folder, **settings):
    with contextlib.closing(Server(folder, timezone=zone_at_noon(datetime.now(UTC)), **settings)) as server:
        await server.start()
        async with open_database(None, server.data_dir, attach=True) as database:
            site = Clubhouse(database, server)
            site.north, site.south, site.east = [await site.join(name) for name in ("north", "south", MARKUP)]
            yield site
        assert "Traceback" not in server.log, server.log


def opening(game, deal):
    return Board.dealt(GAMES[game], deal_numbered(int(deal)))


def solution(board):
    found = solve(board.game, board.position, Budget(states=5_000_000))
    assert found.verdict == "winnable"
    return tuple(map(write_move, found.moves))


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


async def shared(page):
    await button(page, "Share").tap()
    await expect(button(page, "Copied")).to_be_visible()
    return await page.evaluate("navigator.clipboard.readText()")


async def fits_the_screen(page):
    """A phone's browser zooms out on a page that is too wide, so its own width is no measure."""
    return await page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
