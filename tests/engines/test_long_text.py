"""In a pseudo-language with long words, a phone shows nothing untranslated and nothing that overflows."""

import re
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from tests.browser.hands import Mouse
from tests.browser.rooms import TRIGON, dealt
from tests.engines.evening import evening_at
from tests.engines.pages import PAGES
from tests.engines.windows import PHONE, ChromiumWindow
from tests.support.chromium import launch_chromium
from tests.support.sockets import play_all

_TEXT_FAULTS = Path(__file__).with_name("text_faults.js").read_text()
_STORE = "items => items.forEach(({ name, value }) => localStorage.setItem(name, value))"
_NOT_OUR_WORDS = (
    r"Night Owls|north|south|east|west|http\S+|^[A-Z]\w+/[\w/ -]+$|\b[0-9a-f]{6,}|game: \w+\ndeal"
)
"""Names, addresses, time zones, hashes and a record's keywords."""


@pytest.fixture(scope="module")
async def browser():
    async with async_playwright() as playwright, await launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture
async def page(browser):
    async with await browser.new_context(locale="ja", reduced_motion="reduce") as context:
        yield await context.new_page()


@pytest.fixture
async def faults_in(page):
    """`await faults_in(name, content)` waits for the content, and lists what is wrong with the page."""
    window = ChromiumWindow(page)
    await window.resize(PHONE)

    async def faults_in(name, content):
        await window.shows(content)
        await window.photograph("long-" + re.sub(r"\W+", "-", name).strip("-"))
        await page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        found = await window.faults() + await page.evaluate(_TEXT_FAULTS, _NOT_OUR_WORDS)
        return [f"{name}: {fault}" for fault in found]

    return faults_in


@pytest.mark.timeout(300)
async def test_every_page(page, faults_in, site):
    async with evening_at(site) as (storage, names):
        await page.goto(f"{site.url}/icon.svg")
        await page.evaluate(_STORE, storage)
        faults = []
        for address, content in PAGES.items():
            await page.goto(f"{site.url}/{address.format(**names)}")
            faults += await faults_in(address, content)
    assert not faults, "\n".join(faults)


async def test_a_race_and_its_dialogs(page, faults_in, site, player):
    rival = await player(site, name="east")
    await page.goto(f"{site.url}/r/{await rival.create_room(**TRIGON.settings, hints=True)}")
    faults = await faults_in("invitation", ".text-form")
    await page.locator(".text-form input").fill("north" * 9)
    await page.keyboard.press("Enter")
    faults += await faults_in("refusal", "[role=alert]")
    await page.locator(".text-form input").fill("north")
    await page.keyboard.press("Enter")
    faults += await faults_in("lobby", ".lobby-starter")
    await rival.ready()
    await page.locator(".lobby-starter .gold").click()
    await dealt(page)
    await rival.started()
    await Mouse(page).play(TRIGON.moves[0])
    faults += await faults_in("table", ".card.up")
    for opener in (
        ".racetrack",
        ".race-room",
        ".toolbar-menu",
        ".menu-settings",
        ".menu-restart",
        ".menu-resign",
    ):
        await page.keyboard.press("Escape")
        if opener.startswith(".menu"):
            await page.locator(".toolbar-menu").click()
        await page.locator(opener).click()
        faults += await faults_in(opener, "dialog")
    await page.locator("dialog .danger").click()
    faults += await faults_in("watching", ".race-stage .tile, .watch-grid")
    await play_all(rival, TRIGON.moves)
    await rival.finish()
    faults += await faults_in("results", ".results-places")
    assert not faults, "\n".join(faults)


async def test_plain_and_overflowing_text_are_noticed(page, faults_in, site):
    await page.goto(f"{site.url}/rules")
    await page.locator("h1").evaluate("""heading => {
        heading.style.cssText = "width: 50px; white-space: nowrap";
        heading.after(Object.assign(document.createElement("p"), { textContent: "left" }));
    }""")
    faults = await faults_in("rules", "h1")
    assert [fault.split()[1] for fault in faults] == ["outside", "untranslated:"]
