"""Hints and dead ends."""

import pytest

from samedeal.client import Refused
from samedeal.rules.board import Board
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import write_move
from samedeal.solver.hints import hint_line
from tests.support.samples import DEAD_END_140, shortest_win
from tests.support.sockets import play_all, start_race

UNWINNABLE = "2"
DEAD_ENDS = pytest.mark.parametrize("deal", [UNWINNABLE, "4"], ids=["stock used up", "stock left"])


async def hint(racer):
    return await racer.request("hint", race=racer.room["race"]["id"])


async def play_until_stuck(racer):
    """Plays every move that makes progress, and stops after a whole pass of the stock with none."""
    idle = 0
    while idle < 50 and racer.room["race"]["racers"][0]["status"] == "racing":
        useful = [m for m in racer.legal_moves() if m[3:4] == "W" or m.endswith("F") or uncovers(racer, m)]
        if not useful and "D" not in racer.legal_moves():
            return
        idle = 0 if useful else idle + 1
        try:
            await racer.play(useful[0] if useful else "D")
        except Refused as refusal:
            assert refusal.code == "not_racing"


def uncovers(racer, move):
    if not move[3:4].isdigit():
        return False
    pile = racer.position()["tableau"][int(move[3]) - 1]
    below = pile.index(move[:2]) - 1
    return pile[below] is None if below >= 0 else move[0] != "K"


async def test_hints_are_off_by_default(server, player):
    north = await player(server, "north")
    await start_race(north)
    with pytest.raises(Refused, match="Hints are off"):
        await hint(north)


@pytest.mark.parametrize("game", ["trigon", "thoughtful"])
async def test_following_hints_wins_a_sealed_deal(server, player, game):
    north = await player(server, "north")
    await start_race(north, game=game, seed=None, hints=True)
    while north.legal_moves():
        assert not north.out_of_moves
        advice = await hint(north)
        assert advice["reason"]["kind"]
        await north.play(advice["move"])
    assert (await north.finished())[0]["status"] == "won"


async def test_a_hint_on_a_lost_game_says_so(server, player):
    north = await player(server, "north")
    await start_race(north, seed=UNWINNABLE, hints=True)
    assert {"verdict": "unwinnable", "move": None, "deal_unwinnable": True}.items() <= (
        await hint(north)
    ).items()


async def test_one_seed_under_two_variants_gets_each_games_own_hints(server, player):
    north = await player(server, "north")
    await start_race(north, game="thoughtful", seed="113", hints=True)
    await hint(north)
    await north.resign()
    await north.finished()
    await north.request("rematch", race=north.room["race"]["id"], ready=False)
    await north.request("configure", settings={"game": "thoughtful-draw1", "seed": "113"})
    await north.ready()
    await north.until(lambda: north.room["race"]["number"] == 2)
    await north.started()
    game = GAMES["thoughtful-draw1"]
    for move, *_ in hint_line(Board.dealt(game, deal_numbered(113))).hints[:12]:
        assert (await hint(north))["move"] == write_move(move)
        await north.play(write_move(move))


async def test_a_dead_end_names_the_way_back_and_is_told_again_after_a_reload(server, wire):
    north = await wire(server, name="north")
    code, race = await north.race_alone(seed="140")
    line = DEAD_END_140 + ["D"] * 30
    for seq, move in enumerate(line, start=1):
        await north.send("move", race=race, seq=seq, move=move)
    await north.next("ack", where=lambda ack: ack[1] == len(line))
    again = await wire(server, token=north.me["token"])
    await again.ok("join", room=code)
    stuck = await again.next("stuck")
    assert (stuck["moves"], stuck["undos"]) == (len(line), 34 + 30)


async def test_a_dead_end_is_told_to_a_hand_that_runs_through_the_redeal_and_draws_on(server, player):
    north = await player(server, "north")
    await start_race(north, seed="140")
    await play_all(north, DEAD_END_140)
    stock, waste = (len(north.position()[pile]) for pile in ("stock", "waste"))
    await play_all(north, ["D"] * (stock + 1 + stock + waste + 1))
    assert not north.position()["waste"]
    await north.play("D")
    await north.until(lambda: north.out_of_moves)


@DEAD_ENDS
async def test_out_of_moves_with_undo_is_a_notice(server, player, deal):
    north = await player(server, "north")
    await start_race(north, seed=deal)
    await play_until_stuck(north)
    await north.until(lambda: north.out_of_moves)
    await north.play("R")
    assert not north.out_of_moves


@DEAD_ENDS
async def test_out_of_moves_without_undo_loses(server, player, deal):
    north = await player(server, "north")
    await start_race(north, seed=deal, undo=False)
    await play_until_stuck(north)
    assert (await north.finished())[0]["status"] == "lost"


async def test_idle_passes_along_a_winning_line_lose_nothing(server, player):
    win, north = shortest_win(), await player(server, "north")
    await start_race(north, seed=win.deal, undo=False, hints=True)
    for index, move in enumerate(win.moves[:-1]):
        await north.play(move)
        position = north.position()
        if index % 25 == 0 and (talon := len(position["stock"] + position["waste"])):
            await play_all(north, ["D"] * 2 * (talon + 1))
    assert (await hint(north))["verdict"] == "winnable"
    await north.play(win.moves[-1])
    assert (await north.finished())[0]["status"] == "won"
