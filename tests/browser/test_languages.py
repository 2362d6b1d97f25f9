import asyncio
import contextlib
import json
import re
from pathlib import Path

from playwright.async_api import expect

import samedeal
from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import opened
from tests.browser.hands import Mouse, moves_made
from tests.browser.rooms import TRIGON, button, dealt, heading
from tests.browser.test_notices import SHOWN, SUBSCRIBE_TO, deliver
from tests.browser.visits import LANGUAGES, PASSPHRASE, first_visit
from tests.support.push import PushService
from tests.support.waiting import wait_until


async def arrive(open_page, url, name, **options):
    """Follows an invitation. Gives the page, and the languages whose files it goes on to fetch."""
    page, fetched = await open_page(**options), []
    page.on("request", lambda request: fetched.extend(re.findall(r"/(de|en|es|ja)-[\w-]+\.js", request.url)))
    await page.goto(url)
    await page.locator(".text-form input").fill(name)
    await page.keyboard.press("Enter")
    await expect(page.locator(".lobby-starter")).to_be_visible()
    return page, fetched


async def switch(page, language, code):
    await button(page, language).click()
    await expect(page.locator("html")).to_have_attribute("lang", code)


async def test_one_room_mixes_languages_and_a_switch_loses_nothing(server, open_page, player):
    host = await player(server, name="west")
    url = f"{server.url}/r/{await host.create_room(**TRIGON.settings)}"
    german, german_files = await arrive(open_page, url, "north", locale="de-AT")
    other, other_files = await arrive(open_page, url, "south", locale="fi")
    await expect(german.locator("html")).to_have_attribute("lang", "de")
    assert (german_files, other_files) == (["de"], ["en"])

    await other.get_by_label("Message", exact=True).fill("まだ書いています")
    await button(other, "Language").click()
    await expect_accessible(other)
    await switch(other, "日本語", "ja")
    await expect(other.get_by_label("メッセージ", exact=True)).to_have_value("まだ書いています")
    await button(other, "送信").click()
    await expect(german.get_by_role("log", name="Chatnachrichten")).to_contain_text("まだ書いています")

    await host.request("add_bot", speed="slow")
    await expect(german.locator(".room-members")).to_contain_text("Langsamer Bot")
    await button(german, "QR-Code").click()
    await expect(german.locator(".invite .qr path")).to_be_visible()

    await host.ready()
    await button(german, "Ich bin bereit").click()
    await button(other, "準備OK").click()
    await dealt(german)
    await Mouse(german).play("AC:4>F")
    await expect(german.get_by_text("Kreuz-Ass auf den Zielstapel, 1 von 52.")).to_be_attached()
    await button(german, "Menü").click()
    await button(german, "Optionen").click()
    await switch(german, "Español", "es")
    await dealt(german)
    assert await moves_made(german) == 1
    await Mouse(german).play("4H:5>1")
    await expect(german.get_by_text("el 4 de corazones a la columna 1.")).to_be_attached()

    await host.request("kick", member=host.room["members"][2]["id"])
    await expect(other.get_by_role("alert")).to_contain_text("ホストによってこのルームから退出になりました。")
    assert (german_files, other_files) == (["de", "es"], ["en", "ja"])


async def test_the_passphrase_form_has_the_languages_too(start_server, open_page, console):
    console.allow("401")
    server = await start_server(passphrase=PASSPHRASE)
    page = await open_page(server.url, phone=True, locale="ja")
    await page.get_by_label("合言葉").fill("open")
    await switch(page, "Deutsch", "de")
    await expect(page.get_by_label("Passwort")).to_have_value("open")
    await button(page, "Eintreten").click()
    await expect(page.get_by_role("alert")).to_have_text("Das ist nicht das Passwort.")
    await page.get_by_label("Passwort").fill(PASSPHRASE)
    await button(page, "Eintreten").click()
    await expect(heading(page)).to_contain_text("Gleiche Karten.")


async def test_notifications_follow_the_choice_of_language(tmp_path, open_page):
    async with contextlib.AsyncExitStack() as stack:
        service = stack.enter_context(PushService())
        clubhouse = await stack.enter_async_context(opened(tmp_path, push_service=service.url))
        page = await open_page(permissions=["notifications"], **clubhouse.browser_of(clubhouse.north))
        await page.add_init_script(SUBSCRIBE_TO % json.dumps(service.device().subscription))
        await page.goto(f"{clubhouse.url}/me")
        await page.get_by_role("checkbox", name="Notify this device").click()
        await expect(page.get_by_role("checkbox", name="Notify this device")).to_be_checked()
        # The dialog opens while the page is still loading, and must outlast that.
        held = asyncio.Queue()
        scripts = (Path(samedeal.__file__).parent / "static/assets").glob("*.js")
        [guide] = (script.name for script in scripts if "guide-example" in script.read_text())
        await page.route(f"**/{guide}", held.put, times=1)
        await page.goto(f"{clubhouse.url}/rules", wait_until="commit")
        request = await held.get()
        await button(page, "Language").click()
        await request.continue_()
        await expect(page.locator(".guide-example").first).to_be_attached()
        await switch(page, "Español", "es")
        await wait_until(
            lambda: page.evaluate(
                "navigator.serviceWorker.ready.then(it => it.active.scriptURL.endsWith('es'))"
            ),
            what="the service worker to hear",
        )
        await deliver(page, {"kind": "round_result", "path": "rules", "club": "Tuesdays"})
        [(title, _, _)] = await page.evaluate(SHOWN)
        assert title == "Ya hay resultados en Tuesdays"
        await page.close()


async def test_a_first_visit_stays_under_140_kb_in_every_language(start_server, open_page, console):
    console.allow("401")
    server = await start_server(passphrase=PASSPHRASE)
    sizes = {
        code: await first_visit(await open_page(phone=True, locale=code), server, code) for code in LANGUAGES
    }
    assert max(sizes.values()) < 140_000, sizes
