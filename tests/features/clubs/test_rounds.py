"""A round from its opening to its close."""

import asyncio
from unittest.mock import AsyncMock, Mock

import pytest

from samedeal import timers
from samedeal.errors import Refused
from samedeal.features.clubs import RoundOpened
from samedeal.protocol.results import PlayedRound
from samedeal.rules.games import GAMES
from tests.support.clubs import (
    DAY,
    HOUR,
    Club,
    ask,
    at,
    attempted,
    heard,
    play,
    record,
    round_service_of,
    run_jobs,
    seal,
)
from tests.support.races import Run
from tests.support.samples import shortest_win
from tests.support.seasons import Killed, killed_at_every_step
from tests.support.site import Site


async def waiting(site, player):
    kinds = [item["notice"]["kind"] for item in (await site.get("waiting", player))["items"]]
    return [kind for kind in kinds if kind != "daily"]


async def test_a_round_opens_as_one_race_once_everyone_has_played(site):
    club = await Club.of(site, site.north, site.south, site.east)
    round = await club.open()
    first = await play(site, round, site.south, 70)
    await play(site, round, site.east, 20, moves=30)
    page = await site.get(f"rounds/{round}", site.north)
    assert (page["closed"], page["deal"], page["race"]) == (False, None, None)
    assert [person["name"] for person in page["to_play"]] == ["north"]
    assert [await waiting(site, each) for each in (site.north, site.south)] == [["new_round"], []]
    with pytest.raises(Refused, match="secret"):
        await site.get(f"races/{first.id}", site.north)

    site.now += HOUR
    await play(site, round, site.north, 60)
    page = await site.get(f"rounds/{round}", site.east)
    places = [("north", "won", 1), ("south", "won", 2), ("east", "resigned", 3)]
    assert [(row["name"], row["status"], row["place"]) for row in page["standings"]] == places
    assert (page["closed"], page["deal"]) == (True, shortest_win().deal)
    racers = (await site.get(f"races/{page['race']}", site.east))["racers"]
    assert [(row["name"], row["status"], row["place"]) for row in racers] == places
    assert racers[1]["steps"] == (await site.get(f"races/{first.id}", site.east))["racers"][0]["steps"]
    assert await club.table() == [(1, "north", 3), (2, "south", 2), (3, "east", 0)]
    assert await waiting(site, site.east) == []
    site.now += HOUR
    await ask(site, site.west, "join_club", invite=club.invite)
    assert (await site.get(f"rounds/{round}", site.west))["to_play"] == []
    with pytest.raises(Refused, match="has closed"):
        await ask(site, site.west, "attempt", round=round)


@pytest.mark.parametrize(("founded", "closes"), [("01T09:00", "02T00:00"), ("01T23:30", "03T00:00")])
async def test_a_new_club_is_playing_at_once_and_then_daily(site, founded, closes):
    def march(when):
        return at(f"2027-03-{when}", "Europe/Berlin")

    site.now, opened = march(founded), heard(site, RoundOpened)
    asked = {"id": 7, "name": "Owls", "timezone": "Europe/Berlin", "game": "klondike"}
    made = [await ask(site, site.north, "create_club", **asked) for _ in range(2)][-1]

    async def page():
        return await site.get(f"clubs/{made.club}", site.north)

    [first] = (await page())["open"]
    assert (first["may_play"], first["closes"], (await page())["next_round"]) == (True, *[march(closes)] * 2)
    assert first["settings"]["difficulty"] == GAMES["klondike"].default_difficulty
    await seal(site, first["id"])
    await ask(site, site.north, "configure_club", club=made.club, difficulty="hard")
    await run_jobs(site)
    site.now = march(closes) - 1
    await run_jobs(site)
    assert [round["id"] for round in (await page())["open"]] == [first["id"]]

    site.now += 1
    await run_jobs(site)
    [second] = (await page())["open"]
    assert (second["closes"], second["settings"]["difficulty"]) == (site.now + DAY, "hard")
    assert [each.round.id for each in opened] == [first["id"]]  # Nobody is woken at midnight.
    site.now += 8 * HOUR
    await run_jobs(site)
    assert [each.round.id for each in opened] == [first["id"], second["id"]]


async def test_a_clubs_first_round_stays_open_for_those_who_have_yet_to_join(site):
    club = await Club.of(site, site.north, site.south, daily=True)
    [round] = (await club.get())["open"]
    for player in (site.north, site.south):
        await play(site, round["id"], player, 60)
    await ask(site, site.east, "join_club", invite=club.invite)
    assert (await site.get(f"rounds/{round['id']}", site.east))["may_play"]


async def test_a_round_that_the_founder_played_alone_waits_for_friends_and_leads_their_home_page(site):
    club = await Club.of(site, site.north)
    round = await club.open()
    await play(site, round, site.north, 70)
    await ask(site, site.south, "join_club", invite=club.invite)
    items = (await site.get("waiting", site.south))["items"]
    assert [item["notice"]["kind"] for item in items] == ["new_round", "daily"]
    await play(site, round, site.south, 60)
    assert await club.table() == [(1, "south", 2), (2, "north", 1)]


async def test_an_attempt_begun_before_the_deadline_is_played_out(site, monkeypatch):
    club = await Club.of(site, site.north, site.south)
    round = await club.open()
    site.now += DAY - 1000
    await run_jobs(site)
    assert await waiting(site, site.south) == ["last_call"]
    race = await attempted(site, round, site.north, 60)

    async def still_racing(code, player):
        pass

    monkeypatch.setattr(site.services.rooms.service, "begin", still_racing)
    site.now += 30_000
    await run_jobs(site)
    with pytest.raises(Refused, match="has closed"):
        await ask(site, site.south, "attempt", round=round)
    page = await site.get(f"rounds/{round}", site.north)
    assert (page["closed"], page["standings"][0]["status"], page["may_play"]) == (False, "racing", True)
    await record(site, race)
    assert await club.table() == [(1, "north", 1), (2, "south", 0)]


async def test_a_round_waits_for_nobody_who_has_gone_or_is_banned(site):
    club = await Club.of(site, site.north, site.south, site.east)
    round = await club.open()
    await play(site, round, site.north, 60)
    await club.ask("remove_member", player=site.south.id)
    await run_jobs(site)
    assert not (await site.get(f"rounds/{round}", site.north))["closed"]
    await site.moderation.ban(site.east.id, banned=True)
    await run_jobs(site)
    assert (await site.get(f"rounds/{round}", site.north))["closed"]


async def test_what_cannot_be_opened_is_refused_with_its_cause(site):
    small = Site(site.database, open_rounds=1, rounds_per_season=1)
    small.now, small.tokens = site.now, site.tokens
    club, soon = await Club.of(small, site.north, site.south), site.now + 5000
    for by, fields, cause in (
        (site.east, {"closes": soon}, "no such club"),
        (site.south, {"closes": soon}, "Only an organiser"),
        (site.north, {"closes": site.now}, "in the past"),
        (site.north, {"closes": float("nan")}, "in the past"),
        (site.north, {"closes": float("inf")}, "62 days"),
        (site.north, {"closes": soon, "settings": {"seed": "1"}}, "takes no seed"),
    ):
        with pytest.raises(Refused, match=cause):
            await club.ask("open_round", by, **fields)
    opened = await club.ask("open_round", id=3, closes=soon)
    assert await club.ask("open_round", id=3, closes=soon) == opened
    with pytest.raises(Refused, match="open at once"):
        await club.open()
    await seal(site, opened.round)
    site.now = soon
    await run_jobs(small)
    with pytest.raises(Refused, match="in a month"):
        await club.open()


async def test_a_rhythm_opens_each_round_once_and_invents_none_after_a_week_off(site):
    site.now = at("2027-03-12T12:00", "America/New_York")
    club = await Club.of(site, site.north, site.south, timezone="America/New_York")
    await club.ask("configure_club", rhythm={"weekday": None, "hour": 18})
    nodes = [site, Site(site.database), Site(site.database)]

    async def open_at(local):
        site.now = at(local, "America/New_York")
        await asyncio.gather(*map(run_jobs, nodes))
        rounds = (await club.get())["open"]
        for round in rounds:
            await seal(site, round["id"])
        return [(round["closes"] - round["opened"]) / HOUR for round in rounds]

    assert await open_at("2027-03-12T17:59") == []
    assert await open_at("2027-03-12T18:00") == [24]
    assert await open_at("2027-03-13T18:00") == [23]
    assert await open_at("2027-03-20T19:00") == [24]
    assert await site.services.clubs.round_store.count(club.id, "2027-03") == 2
    assert (await club.get())["rounds"] == 0  # Nobody played them.


async def test_a_round_opens_closes_and_scores_once_across_a_kill_at_any_step(site):
    club = await Club.of(site, site.north, site.south, site.east)
    await club.ask("configure_club", rhythm={"weekday": 2, "hour": 14})

    async def a_new_node(database):
        site.now += 2 * timers.JOB_LEASE_MS
        node = Site(database)
        try:
            await run_jobs(node)
        except Killed:
            await asyncio.gather(*node.context.node.background._tasks, return_exceptions=True)
            raise

    site.now += HOUR
    async for _ in killed_at_every_step(site.database, a_new_node):
        assert len((await club.get())["open"]) <= 1
    [round] = (await club.get())["open"]
    await club.ask("configure_club", rhythm=None)
    await play(site, round["id"], site.north, 60)
    await play(site, round["id"], site.south, 70)

    site.now = round["closes"]
    async for _ in killed_at_every_step(site.database, a_new_node):
        if (await site.get(f"rounds/{round['id']}", site.east))["closed"]:
            assert len((await site.get(f"races/{round['id']}", site.east))["racers"]) == 2
    assert await club.table() == [(1, "north", 2), (2, "south", 1), (3, "east", 0)]
    assert (await club.get())["rounds"] == 1


async def test_two_friends_take_turns_and_it_counts_head_to_head(site):
    async def rivals(player):
        await site.settle()
        games = (await site.get(f"players/{player.id}"))["games"]
        return [
            (each["name"], each["ahead"], each["behind"])
            for game in games.values()
            for each in game["rivals"]
        ]

    round = (await ask(site, site.north, "send_round", friend=site.south.id)).round
    assert (await ask(site, site.north, "send_round", friend=site.south.id)).round == round
    with pytest.raises(Refused, match="yet to play"):
        await ask(site, site.south, "attempt", round=round)
    with pytest.raises(Refused, match="no such round"):
        await site.get(f"rounds/{round}", site.east)
    await play(site, round, site.north, 70)
    assert await waiting(site, site.south) == ["your_turn"]
    answer = await play(site, round, site.south, 60)
    assert [await waiting(site, each) for each in (site.north, site.south)] == [["turn_result"], []]
    assert (await rivals(site.north), await rivals(site.south)) == ([("south", 0, 1)], [("north", 1, 0)])
    assert await site.board() == []
    await site.moderation.void(answer.id, None, void=True)
    assert await rivals(site.north) == []


async def news(site, player):
    return [item for item in (await site.get("waiting", player))["items"] if item["key"]]


@pytest.mark.parametrize(("seconds", "outcome"), [(60, "lost"), (70, "tied"), (80, "won")])
async def test_the_news_of_a_challenge_says_who_won_until_it_is_seen(site, seconds, outcome):
    round = (await ask(site, site.north, "send_round")).round
    await play(site, round, site.north, 70)
    assert (await site.get(f"rounds/{round}", site.north))["news_key"] is None
    answer = await play(site, round, site.south, seconds)
    [item] = await news(site, site.north)
    assert (item["notice"]["name"], item["notice"]["outcome"]) == ("south", outcome)

    await site.moderation.void(answer.id, None, void=True)
    assert ["outcome" in item["notice"] for item in await news(site, site.north)] == [False]
    await ask(site, site.north, "dismiss", key=(await site.get(f"rounds/{round}", site.north))["news_key"])
    assert await news(site, site.north) == []


async def test_a_challenge_whose_clock_is_running_waits_for_its_player(site):
    round = (await ask(site, site.north, "send_round", friend=site.south.id)).round
    assert await waiting(site, site.north) == []
    for player in (site.north, site.south):
        race = await attempted(site, round, player, 70)
        assert await waiting(site, player) == ["clock_running"]
        await record(site, race)
        assert await waiting(site, player) == []


async def test_a_history_places_an_attempt_among_those_made_after_it(site):
    async def rounds(player):
        races = (await site.get(f"players/{player.id}/races", player))["races"]
        return [
            (it["club_name"], it["place"], it["friend"] and it["friend"]["name"])
            for it in (race["round"] for race in races)
        ]

    in_club = await (await Club.of(site, site.north, site.south, site.east)).open()
    challenge = (await ask(site, site.north, "send_round")).round
    for round in (in_club, challenge):
        await play(site, round, site.north, 70)
    assert await rounds(site.north) == [(None, None, None), ("Night Owls", None, None)]
    await play(site, in_club, site.south, 60)
    await play(site, challenge, site.south, 80)
    assert await rounds(site.north) == [(None, 1, "south"), ("Night Owls", 2, None)]
    assert await rounds(site.south) == [(None, 2, "north"), ("Night Owls", 1, None)]


async def test_head_to_head_adds_up_every_game(site):
    for game, seconds in (("trigon", 60), ("trigon", 80), ("freecell", 60)):
        await site.race(Run(site.north, 70_000), Run(site.south, seconds * 1000), win=shortest_win(game))
    await site.settle()
    assert (await site.get(f"players/{site.north.id}"))["head_to_head"] == [
        {"player": site.south.id, "name": "south", "ahead": 1, "behind": 2, "level": 0}
    ]


async def test_a_friend_has_a_week_from_being_told_and_both_hear_if_it_goes_unanswered(site):
    round = (await ask(site, site.north, "send_round", friend=site.south.id)).round
    site.now += 7 * DAY - HOUR
    await play(site, round, site.north, 70)
    site.now += 7 * DAY - HOUR
    await run_jobs(site)
    assert (await site.get(f"rounds/{round}", site.south))["may_play"]
    site.now += 2 * HOUR
    await run_jobs(site)
    assert [await waiting(site, each) for each in (site.north, site.south)] == [["turn_unanswered"]] * 2


async def test_a_round_sent_by_link_is_for_whoever_first_takes_it(site):
    round = (await ask(site, site.north, "send_round")).round
    await play(site, round, site.north, 70)
    assert (await site.get(f"rounds/{round}"))["may_play"]
    taking = (ask(site, each, "attempt", round=round) for each in (site.south, site.east))
    taken = await asyncio.gather(*taking, return_exceptions=True)
    assert [str(each) for each in taken if isinstance(each, Refused)] == [
        "There is no such round, or it is not for you."
    ]
    with pytest.raises(Refused, match="no such round"):
        await site.get(f"rounds/{round}", site.west)


async def test_a_link_that_is_still_free_to_take_is_not_in_its_senders_history(site):
    round = (await ask(site, site.north, "send_round")).round
    await play(site, round, site.north, 70)
    history = await site.fetch(f"players/{site.north.id}/races", site.west)
    assert history.json()["total"] == 1
    assert round not in history.body.decode()


async def test_a_round_does_not_wait_for_someone_who_played_it_and_was_deleted(site):
    club = await Club.of(site, site.north, site.south, site.east)
    round = await club.open()
    await play(site, round, site.south, 50)
    await site.moderation.delete(site.south.id)
    await play(site, round, site.north, 60)
    await play(site, round, site.east, 70)
    assert (await site.get(f"rounds/{round}", site.north))["closed"]
    assert await club.table() == [(1, "north", 2), (2, "east", 1)]


async def test_what_was_set_up_while_the_clock_was_a_year_ahead_does_not_last_a_year(site):
    site.now = at("2028-03-12T12:00")
    club = await Club.of(site, site.north, site.south)
    await club.ask("configure_club", rhythm={"weekday": None, "hour": 18})
    played, _unplayed = await club.open(), await club.open(lasts=2 * DAY)
    await play(site, played, site.north, 70)
    await run_jobs(site)

    site.now = at("2027-03-12T12:00")
    await site.context.node.jobs.make_all_due(site.now)
    await run_jobs(site)
    assert (await club.get())["open"] == []
    assert (await site.get(f"rounds/{played}", site.south))["closed"]
    site.now = at("2027-03-12T18:00")
    await run_jobs(site)
    assert [round["opened"] for round in (await club.get())["open"]] == [site.now]


async def test_a_history_page_reads_each_club_once_and_waits_for_no_replica(site, monkeypatch):
    club = await Club.of(site, site.north, site.south)
    times = [{site.north: seconds, site.south: 70} for seconds in (60, 80, 65)]
    races = [(await club.round(each))[site.north] for each in times]
    races.append(await play(site, open := await club.open(), site.north, 60))
    results = [await site.context.node.results.of_race(race.id) for race in races]
    clubs, rounds = round_service_of(site)._clubs._clubs, round_service_of(site)
    monkeypatch.setattr(clubs, "_decode", decode := Mock(wraps=clubs._decode))
    monkeypatch.setattr(rounds, "begun", begun := AsyncMock(wraps=rounds.begun))
    monkeypatch.setattr(site.database, "run", run := AsyncMock(wraps=site.database.run))

    rows = await site.services.games.history.rounds_of(results)

    assert rows == [PlayedRound("Night Owls", place, None) for place in (1, 2, 1, None)]
    assert decode.call_count == 1
    assert [call.args[0].id for call in begun.call_args_list] == [open]
    assert not [call for call in run.call_args_list if call.kwargs.get("replicated")]
