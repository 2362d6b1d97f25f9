"""Measures the card table in Chromium, on a server of its own: how soon a move is painted, how smoothly
cards move, and how much a first visit downloads. Run it from the root: python -m benchmarks.table
"""

import asyncio
import contextlib
import statistics
import tempfile
from pathlib import Path

import click
from playwright.async_api import async_playwright

from tests.browser.hands import Finger, Mouse
from tests.browser.seats import start_alone
from tests.browser.visits import LANGUAGES, PASSPHRASE, first_visit
from tests.support.chromium import DESKTOP, PHONE, launch_chromium
from tests.support.samples import shortest_win
from tests.support.server import Server

SCREENS = {
    "phone, touch": (PHONE | {"device_scale_factor": 2}, Finger),
    "desktop, mouse": (DESKTOP, Mouse),
}
MOVES = 60
SECONDS_BETWEEN_MOVES = 0.25
SECONDS_HELD = 0.08

# Event Timing runs from the input to the next frame on the screen, in steps of 8 ms, and leaves out
# anything under 16. `late` counts the moves that were not yet in that frame, which would flatter it.
PROBE = """() => {
    const table = document.querySelector(".table");
    const probe = (window.probe = { painted: [], ups: 0, late: 0, frames: [] });
    new PerformanceObserver(list => {
        for (const { name, duration } of list.getEntries()) {
            if (name === "pointerup") probe.painted.push(duration);
        }
    }).observe({ type: "event", durationThreshold: 16 });
    addEventListener("pointerup", () => {
        const before = table.dataset.moves;
        probe.ups++;
        requestAnimationFrame(() => {
            probe.late += table.dataset.moves === before;
            whileSliding(performance.now());
        });
    }, true);
    const whileSliding = (began, last) => requestAnimationFrame(now => {
        if (last) probe.frames.push(now - last);
        if (now - began < 190) whileSliding(began, now);
    });
}"""


def at_human_pace(hand):
    """A person holds on for a few frames, and asks the page nothing while the move is being drawn."""

    class Person(hand):
        async def tap(self, point):
            await self.drag(point, point)

        async def let_go(self):
            await asyncio.sleep(SECONDS_HELD)
            await super().let_go()
            await asyncio.sleep(SECONDS_BETWEEN_MOVES)

    return Person


async def first_visits(browser, folder):
    with contextlib.closing(Server(folder, passphrase=PASSPHRASE)) as server:
        await server.start()
        for language in LANGUAGES:
            async with await browser.new_context(**PHONE, locale=language) as context:
                size = await first_visit(await context.new_page(), server, language)
                click.echo(f"A first visit in {language}: {size / 1000:.1f} KB")


async def one_game(browser, url, screen, game, slowdown):
    options, hand = SCREENS[screen]
    win = shortest_win(game)
    async with await browser.new_context(**options) as context:
        page = await context.new_page()
        await start_alone(page, url, game=game, seed=win.deal)
        devtools = await context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        await page.evaluate(PROBE)
        player = at_human_pace(hand)(page)
        for move in win.moves[:MOVES]:
            await player.play(move)
        return await page.evaluate("probe")


def row(screen, game, probe):
    if probe["late"]:
        raise click.ClickException(f"{probe['late']} moves missed the frame after their pointer-up.")
    painted = sorted(probe["painted"] + [16] * (probe["ups"] - len(probe["painted"])))
    # A plain median of 48 could stand for anything from 44 to 52.
    times = (statistics.median_grouped(painted, 8), painted[int(len(painted) * 0.95)], painted[-1])
    rate = 1000 / statistics.mean(probe["frames"])
    return f"| {screen} | {game} | {len(painted)} | {' | '.join(f'{ms:.0f}' for ms in times)} | {rate:.1f} |"


async def measure(folder, slowdown):
    with contextlib.closing(Server(folder)) as server:
        await server.start()
        async with async_playwright() as playwright, await launch_chromium(playwright, ()) as browser:
            (folder / "private").mkdir()
            await first_visits(browser, folder / "private")
            click.echo(
                "\n| Screen | Game | Moves | Median ms | 95th percentile | Slowest | Frames a second |"
            )
            click.echo("|---|---|---|---|---|---|---|")
            for screen in SCREENS:
                for game in ("trigon", "thoughtful"):
                    click.echo(row(screen, game, await one_game(browser, server.url, screen, game, slowdown)))


@click.command(help=__doc__)
@click.option(
    "--slowdown", default=4, show_default=True, help="How many times slower to make the page's CPU."
)
def main(slowdown):
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), slowdown))


if __name__ == "__main__":
    main()
