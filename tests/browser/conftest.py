"""One Chromium for the run, and pages that fail their test when the console shows an error."""

import re

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.chromium import DESKTOP, PHONE, launch_chromium

TIMEOUT_MS = 20_000
expect.set_options(timeout=TIMEOUT_MS)
_LATE_ICON = r"/icon\.svg' from origin 'null'|net::ERR_FAILED \(\S+/icon\.svg\)"
"""Chromium fetches a tab's icon late, and fails if the test has gone to about:blank by then."""


class Console:
    """The errors of every page in a test."""

    def __init__(self):
        self.errors = []
        self._allowed = [_LATE_ICON]

    def allow(self, pattern):
        """Lets errors that match pass, such as those of a link that the test cuts."""
        self._allowed.append(pattern)

    def watch(self, context):
        context.on("console", self._logged)
        context.on("weberror", lambda thrown: self.errors.append(f"{thrown.error}\n{thrown.error.stack}"))

    @property
    def unexpected(self):
        return [error for error in self.errors if not any(re.search(p, error) for p in self._allowed)]

    def _logged(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")


@pytest.fixture(scope="session")
async def playwright():
    async with async_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
async def browser(playwright):
    async with await launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture
def console():
    return Console()


@pytest.fixture
async def open_page(browser, console):
    """`await open_page(url, phone=False, **context_options)` gives a page in a browser of its own.

    Animations take a third of a move's CPU time, so a page has none unless it is given `MOTION`.
    """
    contexts = []

    async def open_page(url=None, *, phone=False, **options):
        options = (PHONE if phone else DESKTOP) | {"reduced_motion": "reduce"} | options
        context = await browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        console.watch(context)
        page = await context.new_page()
        if url is not None:
            await page.goto(url)
        return page

    yield open_page
    unexpected = console.unexpected
    for context in contexts:
        await context.close()
    assert not unexpected, "\n".join(unexpected)
