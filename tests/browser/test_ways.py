"""The four ways to play, from the home page."""

from playwright.async_api import expect

from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import CLIPBOARD, fits_the_screen, link
from tests.browser.hands import Keyboard, expect_moves
from tests.browser.rooms import button, dealt, give_name, heading, resign, track
from tests.support.clubs import ask
from tests.support.races import Run
from tests.support.samples import wins


async def test_a_newcomer_challenges_a_friend_and_learns_the_outcome(clubhouse, open_page):
    sender = await open_page(clubhouse.url, phone=True, **CLIPBOARD)
    await expect(sender.locator(".button.gold, .button.primary")).to_have_text(["Race friends"])
    await expect(sender.locator(".home-way strong")).to_have_text(
        ["Daily deal", "Challenge someone", "Practise"]
    )
    await expect_accessible(sender)
    await sender.get_by_role("link", name="Challenge someone").tap()
    await expect(sender.locator(".first-game")).to_contain_text("same suit")
    await expect_accessible(sender)
    await button(sender, "Play").tap()
    await give_name(sender, "sender")
    await dealt(sender)
    await resign(sender)
    await expect(sender.locator(".results-hero .button")).to_contain_text(["Copy the link for a friend"])
    await expect(button(sender, "Share")).to_have_count(0)
    await button(sender, "Copy the link for a friend").tap()
    await expect(button(sender, "Copied")).to_be_visible()
    dare, address = (await sender.evaluate("navigator.clipboard.readText()")).splitlines()
    assert dare == "I could not solve this deal of Trigon. Can you?"

    friend = await open_page(address, phone=True)
    await expect(heading(friend)).to_have_text("Can you beat sender?")
    await expect(friend.locator(".first-game")).to_contain_text("same suit")
    await expect_accessible(friend)
    assert await fits_the_screen(friend)
    await button(friend, "Accept the challenge").tap()
    await give_name(friend, "friend")
    await dealt(friend)
    await expect(track(friend, "sender")).to_contain_text("ghost")
    await resign(friend)

    await sender.goto(clubhouse.url)
    await sender.get_by_role("link", name="Your challenge with friend was a tie").tap()
    await expect(sender.get_by_text("In all your games together: you 0, friend 0.")).to_be_visible()
    await expect(heading(sender)).to_have_text("A tie")
    # As on a second device, only the server knows that the sender has played.
    await sender.evaluate("localStorage.removeItem('samedeal/games-known')")
    await sender.reload()
    await link(sender, "Challenge").tap()
    await expect(sender.get_by_text("friend is told that it is their turn.")).to_be_visible()
    await expect(sender.locator(".first-game")).to_have_count(0)
    await expect(sender.locator(".way-page .lines li")).to_contain_text(["A tie"])


async def test_the_links_to_games_that_release_1_1_gave_out_still_open(clubhouse, open_page):
    win = wins("trigon")[3]
    race = await clubhouse.race(Run(clubhouse.south, 90_000), win=win, origin="numbered")
    round = (await ask(clubhouse, clubhouse.north, "send_round")).round
    page = await open_page(**clubhouse.browser_of(clubhouse.north))
    for path, title in {
        "learn": "A guided deal",
        "relaxed/trigon": "Practise · Trigon",
        "relaxed/thoughtful/113": "Practise · Thoughtful",
        f"ghost/{race.id}/0": "Can you beat south?",
        f"round/{round}": "You play first",
        f"race/{race.id}/0/10?new": "Practise · Trigon",
    }.items():
        await page.goto(f"{clubhouse.url}/{path}")
        await expect(heading(page)).to_have_text(title)
    await expect_moves(page, 10)
    await Keyboard(page).play(win.moves[10])
