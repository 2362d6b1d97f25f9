"""The whole product behind a real Caddy, with deploy/Caddyfile and a local certificate authority."""

import asyncio
import shutil
import ssl
from http.client import HTTPSConnection
from pathlib import Path

import psutil
import pytest
from playwright.async_api import expect

from samedeal.client import connect
from tests.browser.hands import Keyboard, expect_moves
from tests.browser.rooms import TRIGON, heading, race_against, resign
from tests.support.sockets import play_all
from tests.support.waiting import wait_until
from tests.support.web import free_port, get

CADDYFILE = Path(__file__).parents[2] / "deploy/Caddyfile"
LOOPBACK_ONLY = (
    "\n{{\n local_certs\n default_bind 127.0.0.1\n http_port {0.plain_port}\n https_port {0.port}\n"
)


class Caddy:
    def __init__(self, folder):
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        self.log = folder / "caddy.log"
        self.process = None
        self._folder = folder

    async def start(self, upstream):
        program = shutil.which("caddy")
        assert program, "No Caddy was found. `scripts/test --slow` installs it."
        before, opening, after = CADDYFILE.read_text().partition("\n{\n")
        assert opening, "The Caddyfile has no global options."
        (self._folder / "Caddyfile").write_text(before + LOOPBACK_ONLY.format(self) + after)
        environment = {"DOMAIN": "localhost", "UPSTREAM": f"127.0.0.1:{upstream.port}"}
        environment |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self._folder))
        with self.log.open("w") as log:
            self.process = psutil.Popen([program, "run"], cwd=self._folder, env=environment, stderr=log)
        await wait_until(self._is_ready, what="Caddy to have a certificate")

    async def status(self, path):
        return await asyncio.to_thread(self._status, path)

    def _status(self, path):
        trusting = ssl.create_default_context(cafile=self.authority)
        connection = HTTPSConnection("localhost", self.port, timeout=20, context=trusting)
        try:
            connection.request("GET", path)
            return connection.getresponse().status
        finally:
            connection.close()

    async def _is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return await self.status("/readyz") == 200
        except OSError:
            return False


@pytest.fixture
def caddy(tmp_path):
    caddy = Caddy(tmp_path)
    yield caddy
    if caddy.process:
        caddy.process.kill()
        caddy.process.wait()


async def test_a_whole_race_runs_behind_caddy(caddy, start_server, open_page, monkeypatch):
    server = await start_server(trusted_proxy="127.0.0.1", public_url=caddy.url)
    await caddy.start(server)
    monkeypatch.setenv("SSL_CERT_FILE", str(caddy.authority))
    page = await open_page(ignore_https_errors=True, reduced_motion="reduce")
    async with connect(caddy.url, name="south") as south:
        code, _ = await race_against(page, south, caddy.url)
        await Keyboard(page).play_all(TRIGON.moves[:5])
        await page.reload()
        await expect_moves(page, 5)
        await play_all(south, TRIGON.moves)
        await south.finish()
        await resign(page)
        await expect(heading(page)).to_have_text("south wins")
    await page.close()

    listening = {link.laddr for link in caddy.process.net_connections() if not link.raddr}
    assert listening == {("127.0.0.1", caddy.port), ("127.0.0.1", caddy.plain_port)}
    plain = await get(f"http://localhost:{caddy.plain_port}/r/{code}")
    assert (plain.status, plain.headers["Location"][:17]) == (308, "https://localhost")
    assert [await caddy.status(path) for path in ("/metrics", "//metrics", "/%6detrics")] == [404] * 3

    await server.stop()
    assert await caddy.status(f"/r/{code}") == 502
    await wait_until(lambda: '"status":502' in caddy.log.read_text(), what="Caddy to log the failure")
    assert code not in caddy.log.read_text()
