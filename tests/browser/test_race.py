"""Races in the browser, from the start to the leaderboard."""

import asyncio
import hashlib
import re
import time

import pytest
from playwright.async_api import expect

from tests.browser.hands import Finger, Keyboard, Mouse, expect_moves, point_of
from tests.browser.rooms import (
    READY,
    THOUGHTFUL,
    TRIGON,
    button,
    dealt,
    fast_forward,
    give_name,
    heading,
    host,
    identity_of,
    join,
    member,
    name_of,
    race_against,
    resign,
    track,
)
from tests.support.samples import DEAD_END_140
from tests.support.sockets import play_all
from tests.support.waiting import wait_until

# Three tables at once are much to paint with no graphics card.
LIGHT_WORK = {"viewport": {"width": 760, "height": 480}}
DEAD_END = {"game": "trigon", "seed": "27"}
INTO_THE_DEAD_END = "AS:3>F"


@pytest.mark.parametrize(
    "line", [pytest.param(TRIGON, marks=pytest.mark.standard), THOUGHTFUL], ids=lambda line: line.game
)
async def test_two_browsers_race_a_third_watches_and_the_winner_is_ranked(server, open_page, line):
    north = await open_page(server.url, **LIGHT_WORK)
    code = await host(north)
    await north.get_by_role("radio", name=line.game).check()
    await north.get_by_role("radio", name="Pick a deal").check()
    await north.get_by_label("Deal number or phrase").fill(line.seed)
    await button(north, "Set").click()
    await expect(north.get_by_text(f"Deal {line.seed} can be solved")).to_be_visible()
    south = await open_page(**LIGHT_WORK)
    winner, runner_up = await name_of(north), await join(south, server.url, code, "south")
    for page in (north, south):
        await button(page, READY).click()
    watcher = await open_page(f"{server.url}/r/{code}/watch", **LIGHT_WORK)

    *most, last = line.moves
    await asyncio.gather(*(fast_forward(page, most[:-6]) for page in (north, south)))
    await asyncio.gather(*(Mouse(page).play_all(most[-6:]) for page in (north, south)))
    for name in (winner, runner_up):
        await expect(track(watcher, name)).to_contain_text(f"{len(most)} moves")
    await Mouse(north).play(last)
    await expect(north.locator(".solved")).to_contain_text("You win!")
    await expect(track(south, winner)).to_contain_text("Solved in")
    await expect(south.get_by_role("timer")).to_have_text(re.compile(r"^\d:\d\d left$"))
    board = watcher.get_by_role("region", name=winner, exact=True)
    await expect(board.get_by_role("img", name="52 of 52 cards")).to_be_visible()
    await Mouse(south).play(last)
    await expect(south.locator(".solved")).to_contain_text("2nd place")

    await expect(heading(watcher)).to_have_text(f"{winner} wins")
    await watcher.get_by_text("Details").click()
    await watcher.get_by_role("link", name=line.seed).click()
    ranked = watcher.locator(".ranking tbody tr")
    await expect(ranked.filter(has=watcher.get_by_text(runner_up, exact=True))).to_have_count(1)
    await expect(ranked.filter(has=watcher.get_by_text(winner, exact=True))).to_have_count(1)
    await button(north, "Continue").click()
    await expect(heading(north)).to_have_text("You win!")
    await expect(north.get_by_text("A personal best!")).to_be_visible()
    await expect(north.get_by_role("link", name="Save my code")).to_be_visible()


@pytest.mark.standard
async def test_solo_play_ends_with_the_seal_checked_and_may_go_on_unranked(server, open_page, player):
    page = await open_page(f"{server.url}/practise")
    await page.get_by_label("Against the clock").check()
    await button(page, "Play").click()
    await button(page, "Room and chat").click()
    await page.get_by_text("Details").click()
    sealed_as = await page.get_by_text("Deal sealed as").text_content()
    await button(page, "Close").click()
    watcher = await player(server)
    await watcher.watch(page.url)
    promised = watcher.room["race"]["commitment"]
    assert sealed_as.endswith(promised[:8])
    assert not watcher.room["settings"]["public"]
    await Keyboard(page).play("D")
    await resign(page)

    await give_name(page, "north alone")
    await expect(page.get_by_role("list", name="Results")).to_contain_text("north alone")
    await expect(page.get_by_label("Your name")).to_have_count(0)
    await page.get_by_text("Details").click()
    opened, digest = await page.locator(".results-details code").all_text_contents()
    assert hashlib.sha256(opened.encode()).hexdigest() == digest == promised
    await button(page, "Try again").click()
    await Keyboard(page).play("D")
    await expect_moves(page, 2)
    await button(page, "Results").click()
    await button(page, "New deal").click()
    await watcher.until(lambda: watcher.room["race"]["number"] == 2)
    await expect(page.locator(".race-name")).to_have_text("Practise · Trigon")
    await dealt(page)
    await expect_moves(page, 0)


async def test_standings_follow_the_lead_and_who_is_offline_and_the_host_ends_a_stalled_race(
    start_server, open_page, player, wire
):
    server = await start_server(timers={"STALL_MS": 1000})
    page, south = await open_page(), await player(server, "south")
    code, north = await race_against(page, south, server.url)
    await south.play("AC:4>F")
    await expect(page.locator(".race-news")).to_have_text(f"{south.name} takes the lead")
    await expect(track(page, south.name).get_by_label("Leading")).to_be_visible()
    await Keyboard(page).play_all(TRIGON.moves[:3])
    await expect(page.locator(".race-news")).to_have_text("You take the lead")
    await expect(track(page, north).locator(".track-count")).to_have_text("4%")

    await south.request("promote", member=(await identity_of(page))["id"])
    elsewhere = await wire(server, token=south.token)
    await elsewhere.ok("join", room=code, tab="other")
    await elsewhere.socket.close()
    await expect(track(page, south.name)).to_contain_text("Offline")

    await resign(page)
    await button(page, "End the race").click()
    await button(page.get_by_role("dialog", name="End the race?"), "End the race").click()
    await expect(page.get_by_role("list", name="Results")).to_contain_text(south.name)


async def test_the_clock_is_the_servers_when_the_device_is_five_minutes_off(server, open_page, player):
    page, south = await open_page(), await player(server, "south")
    await page.clock.set_system_time(time.time() + 300)

    async def agrees(selector, sign):
        digits = map(int, (await page.locator(selector).text_content()).split(":")[::-1])
        shown = sum(part * 60**power for power, part in enumerate(digits))
        return abs(sign * shown - (time.time() - south.room["race"]["starts"] / 1000)) < 1.5

    await race_against(page, south, server.url)
    await expect(page.get_by_role("timer")).not_to_have_text(re.compile("0:0[01]"))
    await wait_until(lambda: agrees("[role=timer]", 1), what="the timer to be right")

    await south.resign()
    await resign(page)
    await south.finished()
    await south.request("rematch", race=south.room["race"]["id"], ready=False)
    await south.request("configure", settings={"countdown": 30})
    await south.request("start")
    await wait_until(lambda: agrees(".race-countdown strong", -1), what="the countdown to be right")


@pytest.mark.standard
async def test_a_reload_changes_nothing_in_any_phase(server, open_page, player):
    page, south = await open_page(), await player(server, "south")
    code, north = await race_against(page, south, server.url)
    await Keyboard(page).play_all(TRIGON.moves[:6])
    starts = south.room["race"]["starts"]
    await page.reload()
    await expect_moves(page, 6)
    await Keyboard(page).play(TRIGON.moves[6])

    await south.resign()
    await resign(page)
    await expect(heading(page)).to_have_text("You got furthest")
    results = await page.get_by_role("list", name="Results").text_content()
    await page.reload()
    await expect(page.get_by_role("list", name="Results")).to_have_text(results)
    assert south.room["race"]["starts"] == starts

    await button(page, "To the lobby").click()
    await south.until(lambda: south.room["phase"] == "lobby")
    await south.request("configure", settings={"countdown": 30})
    await expect(page.get_by_text("Easy deal")).to_be_visible()
    await button(page, READY).click()
    await expect(member(page, north)).to_contain_text("Ready")
    await page.reload()
    await expect(member(page, north)).to_contain_text("Ready")

    await south.ready()
    countdown = page.locator(".race-countdown strong")
    await expect(countdown).to_have_text(re.compile(r"^[12]?[0-8]$"))
    before = int(await countdown.text_content())
    await page.reload()
    assert int(await countdown.text_content()) <= before
    assert page.url.endswith(code)


async def test_a_dead_end_is_announced_and_can_be_undone(sit_down):
    page = (await sit_down(game="trigon", seed="140", reduced_motion="reduce")).page
    await fast_forward(page, DEAD_END_140)
    await page.keyboard.type("d" * 30)
    await expect(page.locator(".dead-end")).to_contain_text("Out of moves")
    await button(page, "Undo to the last winnable position").click()
    await expect_moves(page, len(DEAD_END_140) + 30 + 30 + 34)
    await expect(page.locator(".dead-end")).to_have_count(0)


async def test_without_undo_a_dead_end_loses_the_game(server, open_page, player):
    page = await open_page()
    await race_against(page, await player(server, "south"), server.url, **DEAD_END, undo=False)
    await Keyboard(page).play(INTO_THE_DEAD_END)
    await page.keyboard.type("d" * 24)
    await expect(page.locator(".race-ending")).to_contain_text("Out of moves")


async def test_a_hint_shows_a_move_and_the_end_of_the_grace_cuts_the_game_off(server, open_page, player):
    page, south = await open_page(), await player(server, "south")
    await race_against(page, south, server.url, hints=True, grace=0)
    hint = page.locator(".table-notice", has_text="Hint:")
    await button(page, "Hint").click()
    await expect(hint).to_be_visible()
    await expect(hint).to_have_count(0)
    await button(page, "Hint").click()
    await expect(hint).to_be_visible()
    await play_all(south, TRIGON.moves)
    await south.finish()
    await expect(page.locator(".race-ending")).to_contain_text(re.compile("Time.s up"))
    await expect(page.locator(".table")).to_have_attribute("data-state", "locked")

    await page.goto(f"{server.url}/ghost/{south.room['race']['id']}/0")
    await expect(heading(page)).to_have_text(f"Can you beat {south.name}?")
    await button(page, "Accept the challenge").click()
    await dealt(page)
    await expect(track(page, south.name)).to_contain_text(re.compile("ghost.*Solved in"))


async def test_news_of_the_race_gives_way_to_a_refusal_on_a_phone(server, open_page, player):
    page, south = await open_page(phone=True), await player(server, "south")
    await race_against(page, south, server.url)
    await expect(page.locator(".race-news")).to_have_css("opacity", "1")
    await Finger(page).drag(await point_of(page, "5H"), await point_of(page, "2"))
    await expect(page.locator(".table-notice p")).to_be_visible()
    await expect(page.locator(".race-news")).to_have_css("opacity", "0")
