"""Deals and hints for play without a clock."""

import pytest

from samedeal.errors import Refused
from samedeal.rules.board import Board
from samedeal.rules.cards import card_name
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move
from tests.support.samples import DEAD_END_140
from tests.support.site import Site


async def test_a_visitor_with_no_name_is_dealt_a_game_that_its_hints_win(server, wire):
    visitor = await wire(server)
    first, second = [await visitor.ok("deal_relaxed", game="trigon") for _ in range(2)]
    assert first["deal"] != second["deal"]
    assert tuple(first["cards"]) == deal_numbered(int(first["deal"]))

    advice = (await server.get(f"/api/deals/{first['deal']}/hint?game=trigon&moves=D+D+U")).json()
    board = Board.dealt(GAMES["trigon"], tuple(first["cards"]))
    assert board.play_all(map(read_move, ["D", *advice["line"]])).position.won


@pytest.mark.parametrize(
    ("deal", "moves", "deal_unwinnable"),
    [(12345, [], True), (12345, ["D"], True), (140, DEAD_END_140, False)],
)
async def test_a_lost_game_gets_no_move_and_says_whether_the_deal_is_to_blame(
    site, deal, moves, deal_unwinnable
):
    advice = await site.get(f"deals/{deal}/hint", game="trigon", moves=" ".join(moves))
    assert advice == {"verdict": "unwinnable", "line": [], "deal_unwinnable": deal_unwinnable, "reasons": []}


async def test_a_hint_does_not_send_a_player_to_look_at_cards_that_they_have_seen(site):
    async def reasons(**seen):
        advice = await site.get("deals/113/hint", game="thoughtful", **seen)
        assert len(advice["reasons"]) == len(advice["line"])
        return {reason["kind"] for reason in advice["reasons"]}

    assert "look" in await reasons()
    assert "look" not in await reasons(seen=" ".join(map(card_name, range(52))))


@pytest.mark.parametrize(
    ("moves", "answer"),
    [(["D"], (False, None)), (DEAD_END_140, (True, 34)), ([*DEAD_END_140, "D", "D"], (True, 36))],
)
async def test_a_dead_end_is_told_with_its_way_back(site, moves, answer):
    found = await site.get("deals/140/dead-end", game="trigon", moves=" ".join(moves))
    assert (found["out_of_moves"], found["undos"]) == answer


@pytest.mark.parametrize(
    ("number", "query", "error"),
    [
        ("friday", {"game": "trigon"}, "by its number"),
        ("1", {"game": "spider"}, "spider"),
        ("1", {"game": "trigon", "seen": "AS ZZ"}, "seen"),
        ("1", {"game": "trigon", "moves": "D Q"}, "not a move"),
        ("1", {"game": "trigon", "moves": "KS:W>F"}, "not on top of the waste"),
        ("1", {"game": "trigon", "moves": "D " * 3001}, "moves"),
    ],
)
async def test_a_hint_on_no_real_game_is_refused_with_the_cause(site, number, query, error):
    with pytest.raises(Refused, match=error):
        await site.get(f"deals/{number}/hint", **query)


async def test_hints_count_against_the_limit_on_solver_work(database, workers):
    site = Site(database, workers, solver_jobs_per_minute=1)
    await site.get("deals/2/hint", game="trigon")
    with pytest.raises(Refused, match="kept the computer busy"):
        await site.get("deals/2/hint", game="trigon")
