"""What the table shows: on small screens, without colour, and without motion."""

import base64
from itertools import combinations, pairwise
from statistics import mean, median

import pytest
from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.hands import NEXT_FRAMES, Keyboard, Mouse, point_of, shown
from tests.browser.seats import start_alone
from tests.support.chromium import PHONE, launch_chromium

# Builds from the King that tops pile 7 down to an Ace: the longest column there can be.
TALLEST = {"game": "thoughtful-draw1-split", "seed": "7738"}
TALLEST_MOVES = """QH:5>7 JS:5>7 TD:6>7 D D D D D D D D D 9C:W>7 8H:6>7 D D 7C:W>7 6H:5>7 5C:1>7 D 4H:W>7
    3C:5>7 2D:5>7 D D D D D D D AC:W>7"""

_AT_REST = "() => !document.querySelector('.table').getAnimations({ subtree: true }).length"

_COLUMN = """() => [...document.querySelectorAll('.card[data-place="7"]')]
    .map(card => [card, ...card.querySelectorAll(".card-rank, .card-suit")])
    .map(parts => parts.map(part => {
        // A rank is a stroked line, and its box leaves the stroke out.
        const { stroke, strokeWidth } = getComputedStyle(part);
        const ink = stroke === "none" ? 0 : parseFloat(strokeWidth) * part.getScreenCTM().d;
        const { top, bottom, width, height } = part.getBoundingClientRect();
        return { top: top - ink / 2, bottom: bottom + ink / 2, width, height: height + ink };
    }))
    .sort(([a], [b]) => a.top - b.top)"""

# For each face-up card, the greys of its strip and of the square around its suit sign.
_GREYS = """async png => {
    const bytes = Uint8Array.from(atob(png), letter => letter.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([bytes]));
    const greys = (x, y, width, height) => {
        const canvas = new OffscreenCanvas(16, 16).getContext("2d");
        canvas.drawImage(picture, x, y, width, height, 0, 0, 16, 16);
        const { data } = canvas.getImageData(0, 0, 16, 16);
        const grey = at => (0.2126 * data[at] + 0.7152 * data[at + 1] + 0.0722 * data[at + 2]) / 255;
        return Array.from({ length: 256 }, (_, pixel) => grey(4 * pixel));
    };
    return [...document.querySelectorAll(".card.up")].map(card => {
        const { x, y, width } = card.getBoundingClientRect();
        const sign = card.querySelector(".card-suit").getBoundingClientRect();
        const side = width * 0.36;
        return {
            suit: card.dataset.card[1],
            strip: greys(x, y, width, width / 2),
            sign: greys(sign.x + (sign.width - side) / 2, y + width * 0.27 - side / 2, side, side),
        };
    });
}"""

# For each face, the lightest and darkest green in the box of its rank. Both inks have little green.
_RANK_TONES = """async png => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    return [...document.querySelectorAll(".card.up .card-rank, .order .card-rank")].map(rank => {
        const { x, y, width, height } = rank.getBoundingClientRect();
        const box = [x, y, width, height].map(length => length * devicePixelRatio);
        const greens = canvas.getImageData(...box).data.filter((_, at) => at % 4 === 1);
        return [Math.max(...greens), Math.min(...greens)];
    });
}"""

# The contrast of quiet text with the brightest part of each felt.
_FELT_CONTRASTS = r"""swatches => swatches.map(swatch => {
    const [text, felt] = ["--on-felt-muted", "--felt-glow"].map(name => {
        swatch.style.color = `var(${name})`;
        const [red, green, blue] = getComputedStyle(swatch).color.match(/\d+/g)
            .map(level => ((level / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    });
    return text / felt;
})"""


async def test_a_column_of_19_cards_fits_and_reads_on_a_phone_either_way_up_and_on_a_desktop(sit_down):
    seat = await sit_down(**TALLEST, reduced_motion="reduce")
    page = seat.page
    await Keyboard(page).play_all(TALLEST_MOVES.split())
    assert len((await shown(page))["7"]) == 19

    for width, height in ((360, 640), (844, 390), (1440, 900)):
        await page.set_viewport_size({"width": width, "height": height})
        await page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        felt = await page.locator(".table-felt").bounding_box()
        column = await page.evaluate(_COLUMN)
        size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"

        assert await page.evaluate(size) == [width, height]
        assert column[-1][0]["bottom"] <= felt["y"] + felt["height"] <= height
        for (card, rank, suit), (cover, _, _) in pairwise(column):
            assert card["width"] >= 48
            # As tall as the capitals of 14 px type.
            assert min(rank["height"], suit["height"]) >= 10
            assert max(rank["bottom"], suit["bottom"]) <= cover["top"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_with_high_contrast_red_suits_differ_from_black_in_greyscale_and_each_suit_from_the_rest(
    sit_down, scheme
):
    seat = await sit_down(game="thoughtful", seed="16486", phone=True, color_scheme=scheme, contrast="more")
    await seat.page.wait_for_function(_AT_REST)
    cards = await seat.page.evaluate(_GREYS, base64.b64encode(await seat.page.screenshot()).decode())
    assert len(cards) == 28

    red = [median(card["strip"]) for card in cards if card["suit"] in "DH"]
    black = [median(card["strip"]) for card in cards if card["suit"] in "CS"]
    assert min(black) - max(red) > 0.3

    alike, unlike = [], []
    for one, other in combinations(cards, 2):
        difference = mean(abs(a - b) for a, b in zip(one["sign"], other["sign"], strict=True))
        (alike if one["suit"] == other["suit"] else unlike).append(difference)
    assert min(unlike) > max(2 * max(alike), 0.05)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
async def test_cards_move_only_for_those_who_want_motion(sit_down, motion, moves):
    seat = await sit_down(game="trigon", seed="1", reduced_motion=motion)
    page, mouse = seat.page, Mouse(seat.page)
    await page.evaluate("""() => {
        const cards = document.querySelector(".cards");
        window.moved = false;
        new MutationObserver(() => { moved ||= cards.getAnimations({ subtree: true }).length > 0; })
            .observe(document.querySelector(".table"), { subtree: true, attributes: true, childList: true });
    }""")
    await mouse.play_all(["AS:7>F", "D", "U"])
    await mouse.tap(await point_of(page, "QH"))
    await expect(page.locator(".table-notice")).to_contain_text("nowhere to go")
    assert await page.evaluate("moved") is moves


async def test_no_card_slides_when_the_window_is_resized(sit_down):
    page = (await sit_down(game="thoughtful", seed="1")).page
    await Keyboard(page).play_all(["D", "D"])
    await page.wait_for_function(_AT_REST)
    await page.evaluate("""() => {
        window.slid = [];
        document.querySelector(".table").ontransitionrun = ({ target }) => slid.push(target.className);
    }""")
    for width in (1000, 900, 1100):
        before = await page.locator(".cards").element_handle()
        await page.set_viewport_size({"width": width, "height": 900})
        await page.wait_for_function("cards => !cards.isConnected", arg=before)
        await page.evaluate(NEXT_FRAMES)
        await page.evaluate(NEXT_FRAMES)
    assert await page.evaluate("slid") == []


async def test_every_rank_shows_in_a_chromium_that_is_made_to_darken_pages(playwright, server):
    """With this flag and a light preference, Chromium ignores `color-scheme`."""
    flags = ["--blink-settings=forceDarkModeEnabled=true"]
    async with await launch_chromium(playwright, flags) as darkener:
        page = await darkener.new_page(
            **PHONE, bypass_csp=True, color_scheme="light", reduced_motion="reduce", device_scale_factor=2
        )
        await start_alone(page, server.url, game="thoughtful", seed="16486")
        await Keyboard(page).play_all(["D"])
        await expect(page.locator(".order .card-rank")).to_have_count(3)
        # Chromium takes the cards of the narrower screen for icons.
        for width in (420, 280):
            before = await page.locator(".cards").element_handle()
            await page.set_viewport_size({"width": width, "height": 750})
            await page.wait_for_function("cards => !cards.isConnected", arg=before)
            picture = await page.screenshot(style=".toast { display: none }")
            tones = await page.evaluate(_RANK_TONES, list(picture))
            assert len(tones) == 28 + 3 + 3
            assert [(paper, ink) for paper, ink in tones if paper < 220 or ink > 70] == []


async def test_the_theme_follows_the_device_until_one_is_chosen_and_the_felt_and_back_are_kept(sit_down):
    seat = await sit_down(game="trigon", seed="1", color_scheme="dark")
    page = seat.page
    paper = "getComputedStyle(document.body).backgroundColor"
    dark = await page.evaluate(paper)
    await page.emulate_media(color_scheme="light")
    await expect(page.locator("body")).not_to_have_css("background-color", dark)

    await page.keyboard.press("?")
    felts, backs = page.get_by_role("group", name="Table"), page.get_by_role("group", name="Card backs")
    for theme in ("Light", "Dark"):
        await page.get_by_label(theme, exact=True).check()
        assert min(await felts.locator(".swatch").evaluate_all(_FELT_CONTRASTS)) >= 4.5
    looks = "parts => parts.map(part => getComputedStyle(part).backgroundImage)"
    felt_and_back = page.locator(".table-frame, .card.down[data-slot='51']")
    usual = await felt_and_back.evaluate_all(looks)
    await felts.get_by_label("Blue").check()
    await backs.get_by_label("Red").check()
    chosen = await felt_and_back.evaluate_all(looks)
    assert [one != other for one, other in zip(usual, chosen, strict=True)] == [True, True]
    await expect_accessible(page)
    await page.reload()
    await expect(page.locator("body")).to_have_css("background-color", dark)
    await expect(felt_and_back).to_have_count(2)
    assert await felt_and_back.evaluate_all(looks) == chosen
