"""Plays one Trigon game at one pace in Chromium, at several distances from a server of its own.

Run it from the root: python -m benchmarks.latency
"""

import asyncio
import contextlib
import json
import os
import tempfile
from pathlib import Path

import click
from playwright.async_api import async_playwright

from tests.browser.rooms import TRIGON
from tests.browser.seats import start_alone
from tests.support.chromium import DESKTOP, launch_chromium
from tests.support.proxy import Proxy
from tests.support.server import Server
from tests.support.waiting import wait_until

ROUND_TRIPS_MS = (0, 100, 300)

# The player looks at each card that a move turns up, and then thinks for `pace` ms. It runs in the page, so
# that the driver's own delays stay out of the time. A wait is a move after which a card was still turning.
PLAYER = """async ([moves, pace]) => {
    const until = async test => { while (!test()) await new Promise(done => setTimeout(done, 1)); };
    await until(() => document.querySelector(".table[data-state=playing]"));
    const table = document.querySelector(".table");
    const turning = () => table.querySelector(".card.turning");
    const waits = [];
    for (const move of moves) {
        await new Promise(done => setTimeout(done, pace));
        if (table.dataset.state !== "playing") break;
        const before = table.dataset.moves;
        for (const key of move.replace(/^..:|>/g, "").toLowerCase()) {
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
            await new Promise(done => setTimeout(done));
        }
        await until(() => table.dataset.moves !== before);
        if (!turning()) continue;
        const since = performance.now();
        await until(() => !turning());
        waits.push(performance.now() - since);
    }
    return waits;
}"""


async def one_game(browser, server, round_trip, pace, undo):
    """The server's time for the win, and each wait for a card, in milliseconds."""
    async with (
        Proxy(server.port, delay=round_trip / 2000) as proxy,
        await browser.new_context(**DESKTOP) as context,
    ):
        page = await context.new_page()
        await page.add_init_script(f"window.played = ({PLAYER})({json.dumps([TRIGON.moves, pace])})")
        code = await start_alone(page, proxy.url, game=TRIGON.game, seed=TRIGON.seed, undo=undo)
        waits = await asyncio.wait_for(page.evaluate("played"), 60 + pace)

        async def winning_time():
            standing = (await server.get(f"/api/rooms/{code}")).json()["standings"][0]
            return standing["status"] == "won" and standing["ms"]

        return await wait_until(winning_time, what="the win"), waits


async def measure(folder, pace, undo):
    with contextlib.closing(Server(folder)) as server:
        await server.start()
        async with async_playwright() as playwright, await launch_chromium(playwright, ()) as browser:
            click.echo("| Round trip, ms | Seconds | Longer by | Moves that waited | Seconds waited | Load |")
            click.echo("|---|---|---|---|---|---|")
            nearest = None
            for round_trip in ROUND_TRIPS_MS:
                ms, waits = await one_game(browser, server, round_trip, pace, undo)
                nearest = nearest or ms
                click.echo(
                    f"| {round_trip} | {ms / 1000:.1f} | {ms / nearest - 1:.1%} | {len(waits)} "
                    f"| {sum(waits) / 1000:.1f} | {os.getloadavg()[0]:.1f} |"
                )


@click.command(help=__doc__)
@click.option("--pace", default=700, show_default=True, help="Milliseconds of thought before each move.")
@click.option("--undo/--no-undo", default=True, show_default=True, help="Whether the room allows undo.")
def main(pace, undo):
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), pace, undo))


if __name__ == "__main__":
    main()
