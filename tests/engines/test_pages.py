"""Every page opens in every engine, on a phone and a desktop, with no script error and no overflow."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.engines.evening import evening_at
from tests.engines.pages import PAGES
from tests.engines.windows import DESKTOP, PHONE

CLIENT = Path(__file__).parents[2] / "client_js"
_PRINT_ROUTES = """
import { readFileSync } from "node:fs";
import { parseSync, Visitor } from "vite";
const visitor = new Visitor({
    Property({ key, value }) {
        if (key.name !== "routes") return;
        for (const route of value.properties) console.log(route.key.name ?? route.key.value);
    },
});
for (const file of process.argv.slice(1)) visitor.visit(parseSync(file, readFileSync(file, "utf8")).program);
"""
_STORE = "items => items.forEach(({ name, value }) => localStorage.setItem(name, value))"
_COVERED_BY_CONTROLS = """() => document.querySelector(".replay-tiles").getBoundingClientRect().bottom
    - document.querySelector(".replay-transport").getBoundingClientRect().top"""
_BROKEN_WORDS = """() => [...document.querySelectorAll(".button")].flatMap(button => {
    const [range, text] = [new Range(), button.lastChild];
    if (!(text instanceof Text)) return [];
    range.selectNode(text);
    return range.getClientRects().length > text.data.split(" ").length ? `"${text.data}" is broken up` : [];
})"""

in_every_engine = pytest.mark.parametrize("window", ["chromium", "firefox", "webkit"], indirect=True)


@pytest.fixture(scope="module")
async def evening(site):
    async with evening_at(site) as held:
        yield held


def test_every_route_of_the_client_is_among_the_pages():
    command = [
        "node",
        "--input-type=module",
        "--eval",
        _PRINT_ROUTES,
        *CLIENT.glob("src/features/*/feature.ts*"),
    ]
    routes = subprocess.check_output(command, cwd=CLIENT, text=True).splitlines()
    paths = {re.sub(r"\?.*", "", address) for address in PAGES}
    opened = {
        route: set(filter(re.compile(re.sub(r":\w+", "[^/]+", route)).fullmatch, paths)) for route in routes
    }
    assert [route for route in routes if not opened[route]] == [], "Add a line to pages.py for each."
    assert paths.difference(*opened.values()) == {"no/such/page"}


@in_every_engine
@pytest.mark.timeout(300)
async def test_every_page_opens_and_fits(window, site, evening):
    storage, names = evening
    await window.goto(f"{site.url}/icon.svg")
    await window.evaluate(_STORE, storage)
    sizes, faults = [PHONE, DESKTOP], {}
    for address, content in PAGES.items():
        await window.goto(f"{site.url}/{address.format(**names)}")
        for size in sizes:
            await window.resize(size)
            await window.shows(content)
            await window.photograph(re.sub(r"\W+", "-", address).strip("-") or "home")
            if found := await window.faults():
                faults[address, size.width] = found
        sizes.reverse()  # The next page starts at this size, which spares a resize.
    assert faults == {}


@pytest.mark.parametrize("window", ["chromium"], indirect=True)
@pytest.mark.timeout(300)
async def test_every_page_fits_a_wide_font_at_twice_the_size(window, site, evening):
    storage, names = evening
    await window.goto(f"{site.url}/icon.svg")
    await window.evaluate(_STORE, storage)
    await window.resize(PHONE)
    faults = {}
    async with window.wide_fonts(32):
        for address, content in PAGES.items():
            if content.startswith(".solo"):
                continue  # The card table fills the screen, and has tests of its own.
            await window.goto(f"{site.url}/{address.format(**names)}")
            await window.shows(content)
            await window.photograph("large-" + re.sub(r"\W+", "-", address).strip("-"))
            if found := await window.faults() + await window.evaluate(_BROKEN_WORDS):
                faults[address] = found
    assert faults == {}


@pytest.mark.parametrize("window", ["firefox", "webkit"], indirect=True)
async def test_a_replay_fits_under_a_banner_and_a_click_outside_closes_a_dialog(window, site, evening):
    storage, names = evening
    await window.goto(f"{site.url}/icon.svg")
    await window.evaluate(_STORE, storage)
    await window.resize(DESKTOP)
    await window.goto(f"{site.url}/r/{names['lobby']}")
    await window.shows(".lobby-starter")
    await window.goto(f"{site.url}/race/{names['race']}")
    await window.shows(".room-way-back")
    await window.shows(".replay-tile .card")
    assert await window.evaluate(_COVERED_BY_CONTROLS) < 1
    # WebKit paints a menu of its own white, under our light ink.
    speeds = "() => getComputedStyle(document.querySelector('.replay-speed')).appearance"
    assert await window.evaluate(speeds) == "none"
    await window.goto(f"{site.url}/me")
    await window.click("button", "Theme")
    await window.shows("dialog")
    await window.stroke("mouse", (5, 300))
    await window.until("() => !document.querySelector('dialog')")


@in_every_engine
async def test_errors_and_overflow_are_noticed(window, site):
    await window.goto(f"{site.url}/rules")
    await window.resize(PHONE)
    await window.shows(PAGES["rules"])
    # The page's own code must throw: browsers treat what a driver runs as foreign.
    await window.evaluate("""() => {
        document.body.style.width = "400px";
        document.querySelector("main").append(Object.assign(new Image(), { src: "assets/none.png" }));
        document.head.append(Object.assign(document.createElement("script"), { src: "assets/faulty.js" }));
    }""")
    await window.until("() => sessionStorage.faults?.split('\\n').length > 3")
    faults = "\n".join(await window.faults())
    assert [sign for sign in ("thrown", "rejected", "none.png", "40 px too wide") if sign not in faults] == []


@pytest.mark.parametrize("window", ["firefox"], indirect=True)
async def test_a_motion_that_can_crash_webkit_is_noticed(window, site):
    await window.goto(f"{site.url}/rules")
    await window.resize(PHONE)
    await window.shows(PAGES["rules"])
    await window.evaluate("""() => {
        const heading = document.querySelector("h1");
        heading.style.transition = "translate 60s";
        heading.getBoundingClientRect();
        heading.style.translate = "0 calc(10% + 1px)";
    }""")
    await window.until("() => sessionStorage.faults")
    assert "calc(10% + 1px) is animated" in "\n".join(await window.faults())
