"""A private server from its first start, behind nginx at a sub-path."""

import asyncio
import gzip
import re
import sys

import pytest
from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.rooms import LOCKED_OUT, button, give_name, heading, member
from tests.support.nginx import under_a_sub_path
from tests.support.waiting import wait_until


@pytest.fixture
async def server(start_server):
    return await start_server("--passphrase", "Grüne Tür")


@pytest.fixture
async def root(server, tmp_path):
    async with under_a_sub_path(server, tmp_path, tls=True) as root:
        yield root


def in_files(folder, text):
    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


async def confirm(page, action):
    await button(page, action).first.click()
    await button(page.get_by_role("dialog"), action).click()


async def copied(page, name):
    await page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text }; 0")
    await button(page, name).click()
    return await page.evaluate("window.copied")


async def test_an_owner_lets_people_in_and_puts_them_out(root, server, open_page, console):
    console.allow(f"{LOCKED_OUT}|WebSocket")
    options = {"ignore_https_errors": True}
    claim = (await wait_until(lambda: re.search(r"admin#claim=\w+", server.log)))[0]

    owner = await open_page(root + claim, phone=True, **options)
    await owner.get_by_label("Passphrase").fill("rote Tür")
    await button(owner, "Come in").click()
    await expect(owner.get_by_role("alert")).to_have_text("That is not the passphrase.")
    await expect_accessible(owner)
    await owner.get_by_label("Passphrase").fill("GRÜNETÜR ")
    await button(owner, "Come in").click()
    await give_name(owner, "north")
    await expect(owner.get_by_role("heading", name="Who is online")).to_be_visible()
    await owner.goto(root)
    await button(owner, "Race friends").click()
    await expect(owner.get_by_text("This link lets people into the server")).to_be_visible()
    invitation = await copied(owner, "Copy invite link")
    await owner.get_by_text("Spectators and streaming").click()
    watch_link = await copied(owner, "Watch-only link")
    assert "#key=" in invitation
    assert "#" not in watch_link

    guest = await open_page(**options)
    fetched = []
    guest.on("request", lambda request: fetched.append(request.url))
    await guest.goto(invitation)
    await give_name(guest, "Zebedee")
    await expect(member(guest, "north")).to_be_visible()
    key = invitation.partition("#key=")[2]
    assert not any(
        key in text for text in (guest.url, server.log, *(url.partition("#")[0] for url in fetched))
    )

    stranger = await open_page(watch_link, **options)
    await expect(member(stranger, "Zebedee")).to_be_visible()
    await stranger.goto(root)
    await expect(stranger.get_by_label("Passphrase")).to_be_visible()

    await owner.locator(".masthead-me").click()
    await owner.get_by_role("link", name=re.compile("Owner.s page")).click()
    await expect(button(owner, "Close room")).to_be_visible()
    await expect_accessible(owner)
    await owner.get_by_role("link", name="Zebedee").first.click()
    await button(owner, "Make a sign-in link").click()
    await stranger.goto(await copied(owner, "Copy link"))
    await button(stranger, "Sign in").click()
    await expect(heading(stranger)).to_have_text("Zebedee")
    await owner.keyboard.press("Escape")

    await owner.get_by_role("link", name="Access").click()
    await expect(button(owner, "Shut out")).to_have_count(2)
    await owner.get_by_label("New passphrase").fill("blaue Tür")
    await confirm(owner, "Change")
    await expect(guest.get_by_label("Passphrase")).to_be_visible()
    await guest.goto(invitation)
    await expect(guest.get_by_text("This invitation no longer works.")).to_be_visible()

    assert in_files(server.data_dir, "Zebedee")
    command = "-m", "samedeal", "admin", "delete", "zebedee", "--yes", "--data-dir", server.data_dir
    assert await (await asyncio.create_subprocess_exec(sys.executable, *command)).wait() == 0
    assert in_files(server.data_dir, "Zebedee") == []

    await owner.get_by_role("link", name="Data").click()
    await button(owner, "Back up now").click()
    async with owner.expect_download() as started:
        await owner.get_by_role("link", name="Download", exact=True).click()
    backup = gzip.decompress((await (await started.value).path()).read_bytes())
    assert (b"north" in backup, b"ebedee" in backup) == (True, False)
    await owner.get_by_role("link", name="Log").click()
    await expect(owner.locator(".owner .lines li")).to_have_count(6)
    assert "Traceback" not in server.log
