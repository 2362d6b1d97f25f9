"""One player at the table of a real race, and what the server holds of their game."""

from dataclasses import dataclass

import pytest
import websockets
from playwright.async_api import Page, expect

from samedeal.client import connect
from samedeal.rules.board import Board
from samedeal.rules.cards import card_name
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move
from tests.browser.hands import moves_made
from tests.support.chromium import MOTION
from tests.support.server import Server
from tests.support.sockets import Wire
from tests.support.waiting import wait_until


async def start_alone(page, url, **settings):
    """Opens a room, and takes `page` through its lobby to the dealt cards. Gives the room's code."""
    async with connect(url, name="south") as opener:
        code = await opener.create_room(countdown=0, **settings)
        await page.goto(f"{url}/r/{code}")
        await page.get_by_label("Your name").fill("north")
        await page.keyboard.press("Enter")
        await opener.until(lambda: len(opener.room["members"]) == 2)
        await opener.leave()
    await page.get_by_role("button", name="Start alone").click()
    await expect(page.locator(".table[data-state=playing] .card.up").first).to_be_attached()
    return code


@dataclass
class Seat:
    page: Page
    server: Server
    code: str
    dealt: Board

    async def moves_on_server(self):
        """The stored moves, once there are as many as the page has made."""

        async def caught_up():
            moves = await self._stored_moves()
            return len(moves) >= await moves_made(self.page) and [moves]

        [moves] = await wait_until(caught_up, what="the server to have the page's moves")
        await expect(self.page.locator(".card.turning")).to_have_count(0)
        return moves

    async def piles_on_server(self):
        """The engine's position after the stored moves, in the form of `hands.shown`."""
        position = self.dealt.play_all(map(read_move, await self.moves_on_server())).position
        piles = {"S": (position.stock, len(position.stock)), "W": (position.waste, 0)}
        piles |= {f"F{index}": (pile, 0) for index, pile in enumerate(position.foundations, 1)}
        piles |= {f"C{index}": (pile, 0) for index, pile in enumerate(position.cells, 1)}
        piles |= dict(zip("12345678", zip(position.tableau, position.down, strict=True), strict=False))
        return {
            name: ["??"] * down + [*map(card_name, pile[down:])]
            for name, (pile, down) in piles.items()
            if pile
        }

    async def status_on_server(self):
        return (await self.server.get(f"/api/rooms/{self.code}")).json()["standings"][0]["status"]

    async def expect_status(self, status):
        async def has_status():
            return await self.status_on_server() == status

        await wait_until(has_status, what=f"the status {status}")

    async def _stored_moves(self):
        async with websockets.connect(self.server.socket_url, subprotocols=["samedeal.v1"]) as socket:
            spectator = Wire(socket)
            await spectator.ok("hello")
            await spectator.ok("watch", room=self.code)
            return (await spectator.next("watched"))["moves"]


@pytest.fixture
def sit_down(server, open_page):
    """`await sit_down(game=, seed=, url=None, undo=True, **page_options)` gives a dealt Seat.

    Its cards are animated, since the tests of the table must meet cards in flight.
    """

    async def sit_down(*, game, seed, url=None, undo=True, **page_options):
        page = await open_page(**MOTION | page_options)
        code = await start_alone(page, url or server.url, game=game, seed=seed, undo=undo)
        return Seat(page, server, code, Board.dealt(GAMES[game], GAMES[game].deal(int(seed))))

    return sit_down
