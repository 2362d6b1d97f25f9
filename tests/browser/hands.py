"""Plays moves, written in notation, on the page's table with real mouse, touch or keyboard input."""

import time
from typing import NamedTuple

from playwright.async_api import expect

# Cards are aimed at where they are going, so that no test waits for an animation.
_POINTS = """selectors => selectors.map(selector => {
    const found = [...document.querySelectorAll(`.table ${selector}`)];
    const top = found.sort((a, b) => a.style.zIndex - b.style.zIndex).at(-1);
    if (!top) return null;
    const felt = top.parentElement.getBoundingClientRect();
    const [x, y = 0] = top.style.translate.split(" ").map(parseFloat);
    return [felt.x + x + top.offsetWidth / 2, felt.y + y + top.offsetWidth / 8];
})"""

_READY = """selectors => {
    const table = document.querySelector(".table")?.dataset;
    if (!table) return false;
    if (["finishing", "won"].includes(table.state)) return "over";
    const there = selector => document.querySelector(`.table ${selector}`);
    return table.state === "playing" && selectors.every(there) && table.moves;
}"""

NEXT_FRAMES = (
    "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"
)

_MOVED_ON = "before => document.querySelector('.table')?.dataset.moves !== before"

_PILES = """() => {
    const cards = [...document.querySelectorAll(".table .card")];
    const piles = {};
    for (const { dataset } of cards.sort((a, b) => a.style.zIndex - b.style.zIndex)) {
        (piles[dataset.place] ??= []).push(dataset.card ?? "??");
    }
    return piles;
}"""

_RESTART = (".toolbar-menu", ".menu-restart", "dialog .danger")


class Point(NamedTuple):
    x: float
    y: float

    def moved(self, across=0, down=0):
        return Point(self.x + across, self.y + down)


async def shown(page):
    """The piles that hold cards, bottom card first: `{"S": ["??", ...], "W": ["7H"], "F1": ...}`."""
    return await page.evaluate(_PILES)


async def moves_made(page):
    return int(await page.locator(".table").get_attribute("data-moves"))


async def expect_moves(page, count):
    await expect(page.locator(".table")).to_have_attribute("data-moves", str(count))


async def stop_clock(page):
    """Playwright cannot pause at a time that has passed, so the date is fixed first."""
    now = int(time.time())
    await page.clock.set_fixed_time(now)
    await page.clock.pause_at(now)


async def point_of(page, name):
    """A point on the strip of a card (`7H`), or of a pile's top card or empty spot (`S`, `W`, `F2`, `5`)."""
    [point] = await page.evaluate(_POINTS, [_selector(name)])
    assert point, f"The table shows no {name}."
    return Point(*point)


def _selector(name):
    is_card = len(name) == 2 and name[1] in "CDHS"
    return f'[data-card="{name}"]' if is_card else f'[data-place="{name}"]'


def _parts(move):
    card, _, places = move.partition(":")
    return (card, *places.split(">"))


def _needs(move):
    """What must be on the table first. A card that is still turning can be neither moved nor built on."""
    if len(move) == 1:
        return [".card"]
    card, _, target = _parts(move)
    return [_selector(card), f'.cards:not(:has(.turning[data-place="{target}"]))']


class Hand:
    def __init__(self, page):
        self.page = page

    async def play(self, move):
        """Plays a legal move and waits for it to show. False if the table is finishing by itself."""
        before = await self._until(_READY, _needs(move))
        if before == "over":
            return False
        if len(move) == 1:
            await self._act(move)
        else:
            await self._transfer(*_parts(move))
        await self._until(_MOVED_ON, before)
        return True

    async def play_all(self, moves):
        for move in moves:
            if not await self.play(move):
                return

    async def _until(self, script, argument):
        # Asking outright first saves a round trip or two in the usual case.
        if answer := await self.page.evaluate(script, argument):
            return answer
        return await (await self.page.wait_for_function(script, arg=argument)).json_value()


class Pointer(Hand):
    async def _act(self, move):
        if move == "D":
            await self.tap(await point_of(self.page, "S"))
            return
        for button in _RESTART if move == "R" else [".toolbar-undo"]:
            await self.press(self.page.locator(button))

    async def _transfer(self, card, source, target):
        if target in ("F", "C"):
            piles = await shown(self.page)
            # An Ace takes the empty foundation it is dropped on; any other card finds its own.
            names = [f"{target}{number}" for number in (1, 2, 3, 4)]
            target = next((name for name in names if name not in piles), names[0])
        points = await self.page.evaluate(_POINTS, [_selector(card), _selector(target)])
        await self.drag(*(Point(*point) for point in points))

    async def drag(self, start, end):
        await self.carry(start, end)
        await self.let_go()


class Mouse(Pointer):
    async def tap(self, point):
        await self.page.mouse.click(*point)

    async def press(self, button):
        await button.click()

    async def carry(self, start, end):
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end)

    async def let_go(self):
        await self.page.mouse.up()


class Finger(Pointer):
    """Needs a page with touch, such as `open_page(phone=True)`."""

    _devtools = None

    async def tap(self, point):
        await self.page.touchscreen.tap(*point)

    async def press(self, button):
        await button.tap()

    async def carry(self, start, end):
        await self.touch("Start", start)
        await self.touch("Move", end)

    async def let_go(self):
        await self.touch("End")

    async def touch(self, change, *points, **options):
        """`change` is Start, Move, End or Cancel. Start and Move list every finger that is down."""
        self._devtools = self._devtools or await self.page.context.new_cdp_session(self.page)
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        event = {"type": f"touch{change}", "touchPoints": fingers, **options}
        await self._devtools.send("Input.dispatchTouchEvent", event)


class Keyboard(Hand):
    async def _act(self, move):
        if move != "R":
            await self.page.keyboard.press(move.lower())
            return
        for button in _RESTART:
            await self.page.locator(button).press("Enter")

    async def _transfer(self, card, source, target):
        keys = source.lower()
        if source.startswith("F"):
            # Each press picks up the next foundation's card.
            tops = [pile[-1] for name, pile in sorted((await shown(self.page)).items()) if name[0] == "F"]
            keys = "f" * (tops.index(card) + 1)
        elif source == "C":
            cell = await self.page.locator(f".table {_selector(card)}").get_attribute("data-place")
            keys = "abcd"[int(cell[1]) - 1]
        # The key of a full cell stands for the first empty one.
        await self.page.keyboard.type(keys + ("a" if target == "C" else target[0].lower()))
