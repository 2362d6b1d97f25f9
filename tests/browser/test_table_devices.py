"""The table under people's own keyboards, screen readers, colours and fonts."""

import pytest
from playwright.async_api import expect

from tests.browser.axe import AXE
from tests.browser.hands import NEXT_FRAMES, expect_moves
from tests.browser.rooms import READY, TRIGON, button, join, race_against

DARK_READER = AXE.parents[1] / "darkreader/darkreader.js"

# The card's edge is left out, because the felt shows at its corners.
_SHARE_OF_INK = """async png => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const [width, height] = [picture.width - 16, picture.height - 16];
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(picture, -8, -8);
    const greens = canvas.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 1);
    return greens.filter(green => green < 96).length / greens.length;
}"""

_CLIPPED = """() => [...document.querySelectorAll(".race-now > *, .racetrack, .race-room, .toolbar-tool")]
    .filter(part => {
        const { left, right, top, bottom, width } = part.getBoundingClientRect();
        const spills = part.scrollWidth > Math.ceil(width) + 1;
        return width && (spills || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight);
    })
    .map(part => part.textContent)"""

_AUDIO = """window.AudioContext = class extends AudioContext {
    constructor() {
        super();
        window.audioBegunBy = window.event?.type;
    }
}"""


DRAW_AND_ASK_IN_ONE_FRAME = """async () => {
    for (const key of "ds") {
        const code = `Key${key.toUpperCase()}`;
        await document.body.dispatchEvent(new KeyboardEvent("keydown", { key, code, bubbles: true }));
    }
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
}"""


async def test_the_news_of_a_move_does_not_talk_over_a_later_answer(sit_down):
    page = (await sit_down(game=TRIGON.game, seed=TRIGON.seed)).page
    await page.evaluate(DRAW_AND_ASK_IN_ONE_FRAME)
    await expect_moves(page, 1)
    await expect(page.locator(".table-news")).to_contain_text("stock: 23 face down.")
    await page.keyboard.press("d")
    await expect(page.locator(".table-news")).to_contain_text("Drew")


async def test_a_russian_keyboard_plays_and_an_undo_is_spoken_and_keeps_the_focus(sit_down):
    seat = await sit_down(game=TRIGON.game, seed=TRIGON.seed)
    page = seat.page
    devtools = await page.context.new_cdp_session(page)

    async def press(key, code, modifiers=0):
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        await devtools.send("Input.dispatchKeyEvent", event)

    await press("4", "Digit4")
    await press("\N{CYRILLIC SMALL LETTER A}", "KeyF")
    await press("в", "KeyD")
    await expect_moves(page, 2)
    await press("я", "KeyZ", modifiers=2)
    await expect(page.locator(".table-news")).to_have_text("Draw undone. waste: empty.")

    undo = button(page, "Undo")
    await undo.press("Enter")
    await expect(page.locator(".table-news")).to_have_text("Move undone. The Ace of clubs is back on pile 4.")
    await expect(undo).to_be_disabled()
    await expect(undo).to_be_focused()

    await press("?", "Digit7", modifiers=8)
    async with page.expect_popup() as opened:
        await page.get_by_role("link", name="How to play").click()
    rules = await opened.value
    await rules.get_by_text("Details", exact=True).click()
    await rules.get_by_role("link", name="Open a record").click()
    await expect(rules.locator("textarea")).to_be_visible()


async def test_the_race_fits_large_fonts_and_shows_its_state_in_forced_colours(server, open_page, player):
    page = await open_page(phone=True, forced_colors="active", reduced_motion="reduce")
    await race_against(page, await player(server, "south"), server.url, hints=True)
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    await expect(page.locator("body")).to_have_css("font-size", "32px")
    for width, height in ((360, 640), (640, 360)):
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate(NEXT_FRAMES)
        assert await page.evaluate(_CLIPPED) == []
        assert (await page.locator(".card.up").first.bounding_box())["width"] >= 48

    await page.keyboard.press("s")

    async def drawn(selector, quality):
        script = "(part, quality) => getComputedStyle(part, '::before')[quality]"
        return await page.locator(selector).first.evaluate(script, quality)

    ink = await page.evaluate("getComputedStyle(document.body).color")
    assert await drawn(".spot[data-key]", "color") == ink
    assert await drawn(".track-bar", "backgroundColor") == ink


async def test_a_page_darkener_leaves_the_ranks_on_the_cards(sit_down):
    page = (await sit_down(game=TRIGON.game, seed=TRIGON.seed, bypass_csp=True, color_scheme="dark")).page
    inks = "face => [getComputedStyle(face).fill, getComputedStyle(face.querySelector('.card-rank')).stroke]"
    red = page.locator(".card-face[data-suit=H]").first
    await page.evaluate("document.documentElement.dataset.theme = 'light'")
    before = await red.evaluate(inks)
    # Chromium's own darkener changes no style, so it shows only in a picture.
    black = page.locator(".card.up", has=page.locator(".card-face[data-suit=S]")).last

    async def share_of_ink():
        return await page.evaluate(_SHARE_OF_INK, list(await black.screenshot(animations="disabled")))

    ink = await share_of_ink()
    assert ink > 0.05
    devtools = await page.context.new_cdp_session(page)
    await devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    # Two pictures of one card can differ in their smoothed edges.
    assert await share_of_ink() == pytest.approx(ink, rel=0.2)
    await page.add_script_tag(path=DARK_READER)
    await page.evaluate("DarkReader.enable({})")
    await page.evaluate(NEXT_FRAMES)
    assert await red.evaluate(inks) == before


async def test_sound_is_unlocked_by_a_gesture_long_before_the_countdown(server, open_page, player):
    page, south = await open_page(), await player(server, "south")
    await page.add_init_script(_AUDIO)
    await join(page, server.url, await south.create_room(**TRIGON.settings))
    await button(page, READY).click()
    assert await page.evaluate("window.audioBegunBy") in ("click", "keydown")
