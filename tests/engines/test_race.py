"""A whole race in Firefox and in WebKit. `tests/browser` has the same, and much more, in Chromium."""

import pytest

from tests.browser.hands import Pointer, point_of, shown
from tests.browser.rooms import TRIGON
from tests.engines.windows import PHONE
from tests.support.proxy import Proxy
from tests.support.waiting import wait_until


class Stroking(Pointer):
    def __init__(self, window, kind):
        super().__init__(window)
        self._kind = kind

    async def tap(self, point):
        await self.page.stroke(self._kind, point)

    async def drag(self, start, end):
        await self.page.stroke(self._kind, start, end)

    async def _until(self, script, argument):
        return await self.page.until(script, argument)


# WebKitGTK's driver has no touch.
@pytest.mark.parametrize(
    ("window", "pointer"), [("firefox", "touch"), ("webkit", "mouse")], indirect=["window"]
)
@pytest.mark.timeout(300)
async def test_a_race_is_won_through_a_reload_and_an_outage(window, pointer, site, player):
    south, hand, moves = await player(site, "south"), Stroking(window, pointer), TRIGON.moves
    code = await south.create_room(**TRIGON.settings)

    async def stored(count):
        await wait_until(lambda: south.room["race"]["racers"][1]["moves"] == count, what=f"{count} moves")

    async with Proxy(site.port) as link:
        await window.goto(f"{link.url}/r/{code}")
        await window.resize(PHONE)
        await window.enter("dialog input, main input", window.engine)
        await window.click(".lobby-starter button", "m ready")
        await south.ready()
        await window.shows(".table[data-state=playing] .card.up")
        await south.started()

        assert moves[0] == "AC:4>F"
        await hand.tap(await point_of(window, "AC"))
        await stored(1)
        await hand.play_all(moves[1:7])
        await stored(7)
        await window.until("() => !document.querySelector('.card.turning')")
        before = await shown(window)
        await window.reload()
        await window.shows(".table[data-state=playing][data-moves='7']")
        assert await shown(window) == before

        link.offline = True
        link.cut()
        await hand.play(moves[7])
        await window.shows(".room-connection", "1 move waiting")
        await window.photograph("outage")
        await stored(7)
        link.offline = False
        await stored(8)

        await hand.play_all(moves[8:])
        await window.shows(".solved", "You win!")
        await window.photograph("won")
        await south.resign()
        first, _ = await south.finished()
        assert (first["name"], first["status"]) == (window.engine, "won")
        await window.shows(".solved-onward:not([inert])")
        await window.evaluate("() => document.querySelector('.solved').click()")
        await window.shows(".results-hero h1", "You win")
        await window.shows(".results-places", south.name)
        await window.photograph("results")
        assert await window.faults() == []
