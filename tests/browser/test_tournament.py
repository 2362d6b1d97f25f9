"""An evening of 24: an organiser and an entrant on phones, a TV, and programs for the rest."""

import asyncio
import io
import re

import openpyxl
from msgspec.structs import replace
from playwright.async_api import expect

from samedeal.features.games import Sealed, SharedDeals
from samedeal.features.tournaments.store import TournamentStore
from samedeal.race.occasions import stage_deal
from samedeal.storage.remote import connect
from tests.browser.axe import expect_accessible
from tests.browser.clubhouse import MARKUP, fits_the_screen, link
from tests.browser.hands import Finger, expect_moves
from tests.browser.rooms import BROKEN_LINK, TRIGON, button, dealt, give_name, heading, resign
from tests.support.sockets import play_all

FEW = TRIGON.moves[:4]


async def set_patience(redis_url, id, seconds):
    """No request changes this wait. If it were always short, a heat could end before its racers came."""
    database = await connect(redis_url)
    await TournamentStore(database).update(id, lambda tournament: replace(tournament, patience=seconds))
    await database.aclose()


async def test_an_evening_of_24_with_a_no_show_and_a_kill(
    start_server, redis_url, open_page, player, console
):
    console.allow(BROKEN_LINK)
    server = await start_server(redis=redis_url)
    host = await player(server, "organiser")
    # The form offers none of these waits.
    quick = {"settings": {"countdown": 1}, "patience": 3600, "pause": 3600, "open_final": True}
    id = (await host.request("create_tournament", name="Friday Cup", heat_size=8, advance=2, **quick))[
        "tournament"
    ]
    database = await connect(redis_url)
    for stage in (1, 2):
        await SharedDeals(database).propose(stage_deal(id, stage), Sealed(int(TRIGON.seed), "5a17"))
    await database.aclose()

    organiser = await open_page(f"{server.url}/t/{id}", phone=True)
    await button(organiser, "Enter").click()
    await button(organiser, "That\u2019s me").click()
    await organiser.get_by_label("Recovery code").fill(host.recovery)
    await organiser.keyboard.press("Enter")
    await button(organiser, "Withdraw").click()
    await expect(button(organiser, "Play too")).to_be_visible()
    tv = await open_page(f"{server.url}/t/{id}/tv")
    north = await open_page(f"{server.url}/t/{id}", phone=True)
    await button(north, "Enter").click()
    await give_name(north, "north")
    await expect(button(north, "Withdraw")).to_be_visible()
    # She wanders off, and is fetched.
    await link(north, "Leaderboards").click()
    programs = [await player(server, name) for name in (MARKUP, *(f"racer {n}" for n in range(3, 25)))]
    for program in programs:
        await program.request("enter_tournament", tournament=id)
    no_show = programs.pop()
    for page in (organiser, tv):
        await expect(page.get_by_role("heading", name="24 entrants")).to_be_visible()
    await expect(organiser.get_by_text("3 heats → Final")).to_be_visible()

    async def sit_down(racers):
        for racer in racers:
            await racer.join((await racer.request("heat", tournament=id))["code"])
        await asyncio.gather(*(racer.started() for racer in racers))

    await button(organiser, "Start the tournament").click()
    await button(organiser, "Start").click()
    await dealt(north)
    await sit_down(programs)
    await Finger(north).play_all(FEW[:2])
    await asyncio.gather(*(play_all(program, FEW[:1]) for program in programs))
    await expect(tv.locator(".heat")).to_have_count(3)
    await expect(tv.locator(".heat li", has_text="north")).to_contain_text(re.compile(r"[1-9]\d*%"))
    await expect(tv.locator(".card")).to_have_count(0)

    await server.restart()
    await Finger(north).play_all(FEW[2:])
    await expect_moves(north, len(FEW))
    await resign(north)
    # The best seeds of the three heats are 1 and 6, 2 and 5, 3 and 4.
    finalists = programs[:5]
    await asyncio.gather(*(play_all(finalist, FEW[1:3]) for finalist in finalists))
    await asyncio.gather(*(program.resign() for program in programs))
    await set_patience(redis_url, id, 0)
    await expect(north.get_by_text("You are through!")).to_be_visible()
    await expect(organiser.locator(".heat li", has_text=no_show.name)).to_contain_text("No-show")
    await expect(tv.locator(".heat [data-fate=through]")).to_have_count(6)
    await expect_accessible(organiser)
    assert await fits_the_screen(organiser)

    await set_patience(redis_url, id, 3600)
    await button(organiser, "Start now").dblclick()
    await expect_moves(north, 0)
    await dealt(north)
    await sit_down(finalists)
    await expect(tv.locator(".card").first).to_be_attached()
    await play_all(finalists[0], TRIGON.moves)
    await finalists[0].finish()
    await resign(north)
    await asyncio.gather(*(finalist.resign() for finalist in finalists))
    await link(north, "See the bracket").click()
    for page in (north, organiser):
        await expect(page.get_by_text(f"{MARKUP} wins!")).to_be_visible()
    await expect(tv.get_by_role("heading", name=f"{MARKUP} wins")).to_be_visible()

    # She was the top seed, and came through her heat first.
    in_the_final = north.get_by_role("list", name="Final").locator("li", has_text="north")
    await expect(in_the_final).to_contain_text("was 1st")
    await expect(in_the_final.get_by_role("img", name="Down 1 place")).to_be_visible()

    bracket = (await server.get(f"/api/tournaments/{id}")).json()
    assert [[len(heat["racers"]) for heat in stage["heats"]] for stage in bracket["stages"]] == [
        [8, 8, 8],
        [6],
    ]
    async with organiser.expect_download() as download:
        await organiser.get_by_text("Details", exact=True).click()
        await link(organiser, "Download as a spreadsheet").click()
    book = openpyxl.load_workbook(io.BytesIO((await (await download.value).path()).read_bytes()))
    assert book.active.max_row == 1 + 24 + 6
    await link(organiser, "Replay").first.click()
    await expect(organiser.locator(".replay-tabs a")).to_have_count(6)
    assert "Traceback" not in server.log


async def test_whoever_finds_a_room_full_is_shown_the_way_to_a_tournament(server, open_page, player):
    host = await player(server, "host")
    code = await host.create_room()
    for _ in range(15):
        await host.request("add_bot", speed="slow")
    page = await open_page(f"{server.url}/r/{code}", phone=True)
    await give_name(page, "seventeenth")
    await expect(heading(page)).to_have_text("The room is full")
    await link(page, "Run a tournament").click()

    await page.get_by_label("Name of the tournament").fill("Big night")
    await page.get_by_label("Racers in a heat").select_option("2")
    await page.get_by_text("Deals, times and the final").click()
    await page.get_by_label("Start by itself at").fill("2020-01-01T20:00")
    await button(page, "Create").click()
    await expect(page.get_by_role("alert")).to_contain_text("within the next 60 days")
    await page.get_by_label("Start by itself at").fill("")
    await button(page, "Create").click()
    await expect(heading(page)).to_have_text("Big night")
    bracket = (await server.get(f"/api/tournaments/{page.url.rpartition('/')[2]}")).json()
    assert (bracket["heat_size"], bracket["advance"], bracket["entrants"]) == (2, 1, [])


async def test_an_entrant_of_two_is_fetched_from_the_other_bracket_and_ends_a_stalled_final(
    set_timers, start_server, open_page, player
):
    set_timers(STALL_MS=1000)
    server = await start_server()
    host = await player(server, "north")
    quick = {"settings": {"countdown": 0, "watching": "live"}, "patience": 3600}
    cup, other = [
        (await host.request("create_tournament", name=name, **quick))["tournament"]
        for name in ("Cup", "Plate")
    ]
    page = await open_page(f"{server.url}/t/{cup}", phone=True)
    await button(page, "Enter").click()
    await button(page, "That\u2019s me").click()
    await page.get_by_label("Recovery code").fill(host.recovery)
    await page.keyboard.press("Enter")
    await expect(button(page, "Withdraw")).to_be_visible()
    await page.goto(f"{server.url}/t/{other}")
    await button(page, "Play too").click()
    await expect(button(page, "Withdraw")).to_be_visible()
    idle, *_ = rivals = [await player(server, name) for name in ("south", "east", "west")]
    for rival in rivals:
        await rival.request("enter_tournament", tournament=cup)
    await host.request("start_stage", tournament=cup)
    await idle.join((await idle.request("heat", tournament=cup))["code"])
    await dealt(page)
    await resign(page)

    tv = await open_page(f"{server.url}/t/{cup}/tv")
    await expect(tv.locator(".heat li", has_text="north")).to_contain_text(re.compile(r"Resigned 0:\d\d"))
    await expect(tv.get_by_role("timer")).to_contain_text(re.compile(r"Stalled · 0:\d\d"))
    await button(page, "End stalled heats").click()
    await page.get_by_role("dialog").get_by_role("button", name="End stalled heats").click()
    await expect(heading(page)).to_have_text("You win the tournament!")
    await expect(page.locator(".results-places li")).to_contain_text(["1st", "2nd", "No-show", "No-show"])
    await expect(link(page, "Review my game")).to_be_visible()
    await expect(page.get_by_text("stays secret")).to_have_count(0)
