"""Share, reactions, the podium and the group chat, from an organiser's phone."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import CLIPBOARD, MARKUP, fits_the_screen, link, opened, shared
from tests.browser.rooms import button
from tests.support.chat import SECRET, ChatService
from tests.support.clubs import Club, at, play


@pytest.fixture
def chat():
    with ChatService() as chat:
        yield chat


async def test_an_organiser_connects_the_chat_reacts_and_shares_a_round_and_a_month(
    tmp_path, open_page, chat, monkeypatch
):
    async with opened(tmp_path, push_service=chat.url) as site:
        # This process plays in a past month. The server is paused, or it would close each round at once.
        site.now = at("2025-06-10 12:00")
        site.server.pause()
        with monkeypatch.context() as patch:
            patch.setattr(site.database, "now", lambda: asyncio.sleep(0, site.now))
            club = await Club.of(site, site.north, site.south, site.east)
            for south in (200, 200, 200, 150):
                round = await club.open()
                for player, seconds in ((site.north, 70), (site.south, south), (site.east, 300)):
                    await play(site, round, player, seconds)
                site.now += 60_000
        site.server.resume()

        page = await open_page(
            f"{site.url}/c/{club.id}/members", phone=True, **site.browser_of(site.north) | CLIPBOARD
        )
        await page.get_by_text("Connect a chat").tap()
        await page.get_by_label("Webhook address").fill("https://example.org/topic")
        await button(page, "Connect").tap()
        await expect(page.get_by_role("alert")).to_contain_text("posts only to Discord")
        await page.get_by_label("Language of the posts").select_option(label="Deutsch")
        assert await fits_the_screen(page)
        await page.get_by_label("Webhook address").fill(chat.address("discord"))
        await button(page, "Connect").tap()
        await button(page, "Send a test").tap()
        await expect(page.get_by_text("Sent. Have a look in the chat.")).to_be_visible()
        assert any("Dieser Chat" in text and f"{site.url}/c/{club.id}" in text for text in chat.texts)
        assert SECRET not in await page.content()

        await page.goto(f"{site.url}/round/{round}")
        await button(page, "React to the result of south").tap()
        await button(page, "🔥").tap()
        await expect(button(page, "🔥 north")).to_have_attribute("aria-pressed", "true")
        lines = (await shared(page)).split("\n")
        assert (lines[1:4], lines[-1]) == (
            ["🥇 north · 1:10", "🥈 south · 2:30", f"🥉 {MARKUP} · 5:00"],
            page.url,
        )
        await expect_accessible(page)
        assert await fits_the_screen(page)

        await page.goto(f"{site.url}/c/{club.id}/seasons?season=2025-06")
        await expect(page.get_by_role("img", name="north on points, south as most improved")).to_be_visible()
        assert "🏆 Champion: north" in await shared(page)
        async with page.expect_download() as download:
            await link(page, "Save the picture").tap()
        assert (await (await download.value).path()).read_bytes().startswith(b"\x89PNG")
        await page.close()
