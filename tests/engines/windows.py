"""One way to open and inspect a page, whichever engine shows it."""

import asyncio
import contextlib
import os
from pathlib import Path
from typing import NamedTuple

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.support.waiting import wait_until


class Size(NamedTuple):
    width: int
    height: int


PHONE = Size(360, 640)
DESKTOP = Size(1440, 900)

_FIND = """([selector, text]) => [...document.querySelectorAll(selector)]
    .find(element => element.getClientRects().length && element.textContent.includes(text))"""

# A phone zooms out on a page that is too wide, so the page's own idea of its width is no measure.
_OVERFLOW = "width => Math.max(0, document.documentElement.scrollWidth - width)"

_WIDEN_FONTS = """document.adoptedStyleSheets = [new CSSStyleSheet()];
document.adoptedStyleSheets[0].replaceSync(
    `:root { --font: "DejaVu Sans"; --font-display: "DejaVu Serif" }`)"""

_TAKE_FAULTS = """() => {
    const faults = sessionStorage.faults ?? "";
    delete sessionStorage.faults;
    return faults.split("\\n").filter(Boolean);
}"""


class Window:
    """A subclass gives `goto`, `evaluate`, `_resize` and `_screenshot`."""

    def __init__(self, engine):
        self.engine = engine
        self.size = None

    async def resize(self, size):
        if size != self.size:
            await self._resize(size)
            self.size = size
            # The table lays itself out in the frame after a resize.
            await self.evaluate("() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    async def until(self, script, argument=None):
        try:
            return await wait_until(lambda: self.evaluate(script, argument), what=argument or script)
        except AssertionError as failure:
            failure.add_note(await self.evaluate("() => `${location}\\n${document.body.innerText}`"))
            failure.add_note("\n".join(await self.evaluate(_TAKE_FAULTS)))
            raise

    async def shows(self, selector, text=""):
        await self.until(f"wanted => !!({_FIND})(wanted)", [selector, text])

    async def faults(self):
        """The script errors since the last call, and any overflow now."""
        faults = await self.evaluate(_TAKE_FAULTS)
        if excess := await self.evaluate(_OVERFLOW, self.size.width):
            faults.append(f"{excess} px too wide")
        return faults

    async def photograph(self, name):
        """Saves a screenshot, if SCREENSHOTS names a folder."""
        if folder := os.environ.get("SCREENSHOTS"):
            await self._screenshot(Path(folder, f"{name}-{self.size.width}-{self.engine}.png"))


class ChromiumWindow(Window):
    def __init__(self, page):
        super().__init__("chromium")
        self.goto = page.goto
        self.evaluate = page.evaluate
        self._page = page

    @contextlib.asynccontextmanager
    async def wide_fonts(self, pixels):
        """Sets the size as the browser's own setting would, so that media queries follow it too."""
        devtools = await self._page.context.new_cdp_session(self._page)
        await devtools.send("Page.enable")
        await devtools.send("Page.addScriptToEvaluateOnNewDocument", {"source": _WIDEN_FONTS})
        await devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        try:
            yield
        finally:
            await devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
            await devtools.detach()

    async def _resize(self, size):
        await self._page.set_viewport_size(size._asdict())

    async def _screenshot(self, path):
        await self._page.screenshot(path=path)


class SeleniumWindow(Window):
    """Selenium blocks, so it runs in a thread while the test's proxy and clients go on."""

    def __init__(self, engine, driver):
        super().__init__(engine)
        self._driver = driver

    async def goto(self, url):
        await asyncio.to_thread(self._driver.get, url)

    async def reload(self):
        await asyncio.to_thread(self._driver.refresh)

    async def evaluate(self, script, argument=None):
        return await asyncio.to_thread(
            self._driver.execute_script, f"return ({script})(...arguments)", argument
        )

    async def click(self, selector, text=""):
        element = await self.until(_FIND, [selector, text])
        await self.evaluate("element => element.scrollIntoView({ block: 'center' })", element)
        await asyncio.to_thread(element.click)

    async def enter(self, selector, text):
        field = await self.until(_FIND, [selector, ""])
        await asyncio.to_thread(field.send_keys, text)
        await asyncio.to_thread(ActionChains(self._driver).send_keys(Keys.ENTER).perform)

    async def stroke(self, kind, start, *onward):
        """Presses a `mouse` or a `touch` at `start`, moves through any further points, and lets go."""
        actions = ActionBuilder(self._driver, mouse=PointerInput(kind, kind), duration=0)
        actions.pointer_action.move_to_location(*start).pointer_down()
        for point in onward:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        await asyncio.to_thread(actions.perform)

    async def _resize(self, size):
        if self.engine == "firefox":
            # Its window is never narrower than 500 px, but the page inside can be.
            resize, tab = self._driver.browsing_context.set_viewport, self._driver.current_window_handle
            await asyncio.to_thread(resize, context=tab, viewport=size._asdict())
        else:
            toolbar = await self.evaluate("() => outerHeight - innerHeight")
            await asyncio.to_thread(self._driver.set_window_size, size.width, size.height + toolbar)
        await self.until("([width, height]) => innerWidth === width && innerHeight === height", size)

    async def _screenshot(self, path):
        assert await asyncio.to_thread(self._driver.save_screenshot, path), f"Cannot write {path}."
