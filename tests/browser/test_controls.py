"""A room's controls do what they show, in people's own browsers."""

from playwright.async_api import expect

from tests.browser.hands import stop_clock
from tests.browser.rooms import READY, TRIGON, button, dealt, heading, host, join, member, resign

TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter(text => text.data.trim() && text.parentNode.nodeName !== "FONT"))
        text.replaceWith(Object.assign(document.createElement("font"), { textContent: `«${text.data}»` }));
}"""
LEAVE_AT_THE_START = """() => new MutationObserver((_, observer) => {
    if (!document.querySelector(".table")) return;
    observer.disconnect();
    history.pushState(null, "", "/me");
    dispatchEvent(new PopStateEvent("popstate"));
}).observe(document.body, { subtree: true, childList: true })"""
COUNT_WAKE_LOCKS = "window.locks = 0; navigator.wakeLock.request = async () => (locks++, { release() {} })"


async def test_a_guest_s_evening(server, open_page, player):
    page, south = await open_page(), await player(server, "south")
    await page.add_init_script(COUNT_WAKE_LOCKS)
    await page.clock.install()
    name = await join(page, server.url, await south.create_room(**TRIGON.settings))
    await page.wait_for_function("() => locks > 0")

    await page.evaluate(TRANSLATE)
    # The second tap comes 200 ms after the first by the page's clock, however busy the machine is.
    await stop_clock(page)
    await page.get_by_role("button", name=READY).click()
    await expect(button(page, "Not ready")).to_be_visible()
    await page.clock.run_for(200)
    await page.mouse.down(click_count=2)
    await page.mouse.up(click_count=2)
    await page.clock.resume()
    await expect(page.locator(".lobby-starter button")).to_have_text("Not ready")
    await expect(heading(page)).to_have_text("«Trigon»")

    await page.get_by_role("link", name="Leaderboards").click()
    await expect(page.get_by_text("will be taken back")).to_be_visible()
    await south.ready()
    await dealt(page)
    await south.resign()
    await resign(page)
    await south.finished()
    await expect(page.locator(".room-points")).to_have_text(["0 pts", "0 pts"])

    await south.request("rematch", race=south.room["race"]["id"], ready=False)
    await south.request("configure", settings={"undo": False})
    await button(page, "See what changed").click()
    await expect(page.get_by_text("No undo")).to_be_visible()
    await expect(member(page, name)).not_to_contain_text("Ready")

    my_room = page.locator(".lines li").filter(has=button(page, "Return"))
    await page.get_by_role("link", name="Same Deal").click()
    await expect(my_room).to_contain_text(f"With {south.name}")
    await south.request("leave")
    await button(page, "Return").click()
    await expect(member(page, name)).to_contain_text("Host")
    await page.get_by_role("link", name="Same Deal").click()
    await expect(my_room).to_contain_text("Just you")


async def test_a_racer_who_leaves_as_the_race_starts_is_not_called_back(server, open_page, player):
    page, south = await open_page(), await player(server, "south")
    await join(page, server.url, await south.create_room(**TRIGON.settings))
    await button(page, READY).click()
    await page.wait_for_function("() => sessionStorage.getItem('samedeal/ready-in')")
    await page.evaluate(LEAVE_AT_THE_START)
    await south.ready()
    await expect(page.locator(".room-way-back")).to_contain_text("You still have a place in a room.")


async def test_a_host_s_evening(server, open_page):
    page = await open_page(server.url)
    code = await host(page)
    await page.get_by_role("radio", name="Thoughtful").check()
    await page.get_by_text("Spectators and streaming").click()
    await page.get_by_text("More settings").click()
    await page.get_by_role("checkbox", name="Public room").click()
    await expect(page.get_by_text("viewers can still join")).to_be_visible()
    await button(page, "Make the room private").click()
    await expect(page.get_by_text("but not join or learn the code")).to_be_visible()

    await page.get_by_role("link", name="Same Deal").click()
    await button(page, "Return").click()
    await expect(page.locator(".invite-code")).to_have_text(code)
    await page.get_by_role("link", name="Same Deal").click()
    await button(page, "Race friends").click()
    await expect(heading(page)).to_have_text("Thoughtful")

    code = await page.locator(".invite-code").text_content()
    await page.get_by_role("radio", name="Pick a deal").check()
    await page.get_by_label("Deal number or phrase").fill("113")
    await button(page, "Start alone").click()
    await expect(page.locator(".table")).to_be_visible()
    assert (await server.get(f"/api/rooms/{code}")).json()["deal"] == "113"


async def test_the_second_half_of_a_double_tap_does_not_dismiss_what_the_first_opened(server, open_page):
    page = await open_page(f"{server.url}/learn", phone=True)
    await dealt(page)
    await button(page, "Menu").dblclick(position={"x": 4, "y": 4}, delay=50)
    await button(page, "Settings").tap()
    await page.get_by_role("dialog").get_by_text("Left thumb").tap()
    await expect(page.locator(".table")).to_have_attribute("data-hand", "left")
    await page.touchscreen.tap(4, 4)
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_the_chat_opens_at_its_newest_line_and_stays_where_it_is_scrolled(server, open_page, player):
    page, south = await open_page(phone=True), await player(server, "south")
    await join(page, server.url, await south.create_room(**TRIGON.settings))
    for number in range(20):
        await south.request("chat", text=f"line {number}.")
    await south.request("start")
    await dealt(page)
    await page.get_by_role("button", name="Chat").click()
    log = page.get_by_role("log")
    await expect(log.get_by_text("line 19.")).to_be_in_viewport()
    await log.evaluate("log => new Promise(done => { log.onscrollend = done; log.scrollTo(0, 0) })")
    await south.request("chat", text="one more")
    await expect(log).to_contain_text("one more")
    assert await log.evaluate("log => log.scrollTop") == 0


async def test_a_link_in_a_sentence_opens_its_page_and_forced_colours_show_the_choice(server, open_page):
    page = await open_page(f"{server.url}/daily?game=thoughtful).", forced_colors="active")
    chosen, other = (page.locator(".segmented > *", has_text=game).first for game in ("Thoughtful", "Trigon"))
    selected = await page.evaluate("""() => {
        document.head.style.color = "SelectedItem";
        document.head.style.forcedColorAdjust = "none";
        return getComputedStyle(document.head).color;
    }""")
    await expect(chosen).to_have_css("background-color", selected)
    await expect(other).not_to_have_css("background-color", selected)
