"""What a first visit downloads."""

from pathlib import Path

from playwright.async_api import expect

from samedeal.client import connect
from tests.browser.rooms import TRIGON
from tests.features.accounts.test_passphrase import device_at, key_of
from tests.support.proxy import Proxy

_FILES = Path(__file__).parents[2] / "client_js/src/i18n/languages"
LANGUAGES = sorted(path.stem for path in _FILES.iterdir())
PASSPHRASE = "open sesame"


async def first_visit(page, server, name):
    """Every byte that the server sends, from an invitation to dealt cards.

    The server has PASSPHRASE, since that makes a first visit longest.
    """
    key = await key_of(server, await device_at(server, PASSPHRASE))
    async with Proxy(server.port) as link, connect(server.url, name="south", passphrase=PASSPHRASE) as host:
        code = await host.create_room(**TRIGON.settings)
        await page.goto(f"{link.url}/r/{code}#key={key}")
        await page.locator(".masthead ~ main .text-form input").fill(name)
        await page.keyboard.press("Enter")
        await host.until(lambda: len(host.room["members"]) == 2)
        await host.ready()
        await page.locator(".lobby-starter .gold").click()
        await expect(page.locator(".table[data-state=playing] .card.up").first).to_be_attached()
        size = link.down.received
        await page.close()
    return size
