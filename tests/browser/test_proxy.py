"""The whole product behind a real nginx, with TLS, under a sub-path."""

import shutil
import socket
import subprocess

import pytest
from playwright.async_api import expect

from tests.browser.hands import Keyboard, expect_moves
from tests.browser.rooms import THOUGHTFUL, button, heading, host, name_of
from tests.support.chromium import LAN_HOST
from tests.support.waiting import wait_until
from tests.support.web import free_port

CONFIG = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        location / {{
            return 404;
        }}
        location /cards/ {{
            proxy_pass {upstream}/;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            proxy_set_header Host $host;
        }}
    }}
}}
"""


@pytest.fixture
def nginx_port(server, tmp_path):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    assert program, "No nginx was found. scripts/test installs it."
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=cards -keyout key.pem -out certificate.pem"
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    port, config = free_port(), tmp_path / "nginx.conf"
    config.write_text(CONFIG.format(port=port, upstream=server.url))
    with subprocess.Popen([program, "-p", tmp_path, "-c", config, "-e", "stderr"]) as nginx:
        yield port
        nginx.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


async def test_a_whole_race_runs_behind_tls_at_a_sub_path(nginx_port, server, open_page, player):
    await wait_until(lambda: is_listening(nginx_port), what="nginx to listen")
    root = f"https://{LAN_HOST}:{nginx_port}/cards/"
    page, south = (
        await open_page(ignore_https_errors=True, reduced_motion="reduce"),
        await player(server, "south"),
    )
    fetched, sockets = [], []
    page.on("request", lambda request: fetched.append(request.url))
    page.on("websocket", lambda opened: sockets.append(opened.url))
    await page.goto(root)
    code = await host(page)
    north = await name_of(page)
    await expect(page.locator(".invite-link")).to_have_text(f"{root}r/{code}")
    await south.join(code)
    await button(page, f"Manage {south.name}").click()
    await button(page, "Make host").click()
    await south.until(lambda: south.room["host"] == south.id)
    await south.request("configure", settings=THOUGHTFUL.settings | {"grace": 0})
    await south.request("start")

    await Keyboard(page).play_all(THOUGHTFUL.moves[:5])
    await page.reload()
    await expect_moves(page, 5)
    await Keyboard(page).play_all(THOUGHTFUL.moves[5:])
    await south.finished()
    await page.goto(f"{root}r/{code}/watch")
    await expect(heading(page)).to_have_text(f"{north} wins")
    await page.get_by_role("link", name=THOUGHTFUL.seed).click()
    await expect(page.locator(".ranking").get_by_text(north, exact=True)).to_be_visible()

    assert page.url.startswith(f"{root}leaderboards")
    assert [url for url in fetched if not url.startswith(root)] == []
    assert set(sockets) == {f"{root.replace('https', 'wss')}ws"}
