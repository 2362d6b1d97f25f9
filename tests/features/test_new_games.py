"""Klondike and FreeCell, through every part of the server that reads a board."""

import asyncio
import contextlib

import pytest

from samedeal.client.bot import race_for_ever
from samedeal.features.games.deals import DealPool
from samedeal.rules.board import Board
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.record import read_record, replay
from samedeal.solver.shortest import par_line
from samedeal.storage.memory import in_memory
from tests.support.clubs import DAY, Club, play, run_jobs
from tests.support.nodes import running_node
from tests.support.samples import Win
from tests.support.sockets import play_all
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
async def node():
    async with running_node(in_memory(), stock=False) as node:
        yield node


@pytest.mark.parametrize(("game", "deal"), [("klondike", 1), ("klondike-draw3", 1), ("freecell", 1)])
async def test_a_new_game_is_raced_watched_reviewed_and_practised(node, player, wire, game, deal):
    async def read(path):
        reply = await node.get(f"/api/{path}")
        assert reply.status == 200, reply.text
        return reply.json()

    pool = DealPool(node.context.database)
    await pool.add(GAMES[game], "easy", deal)
    host, idler = await player(node, f"host {game}"), await player(node, f"idler {game}")
    code = await host.create_room(game=game, difficulty="easy", hints=True, countdown=0, watching="live")
    await host.request("add_bot", speed="slow")
    await idler.join(code)
    fan, listener = await player(node), await wire(node)
    await fan.watch(code)
    await listener.ok("watch", room=code)
    await listener.ok("follow_commentary")
    for racer in (host, idler):
        await racer.ready()
    await host.started()
    race = host.room["race"]["id"]
    assert (host.room["race"]["origin"], host.room["race"]["deal"]) == ("sealed", None)
    assert [len(pile) for pile in host.position()["tableau"]] == list(GAMES[game].piles)

    moves, cells = [], set(host.position()["cells"])
    while host.legal_moves():
        moves.append((await host.request("hint", race=race))["move"])
        await host.play(moves[-1])
        cells.update(host.position()["cells"])
        if len(moves) == 10:
            await fan.until(lambda: fan.position(0) == host.position())
            told = await listener.next("commentary", where=lambda message: message["story"]["outlooks"])
            assert told["story"]["outlooks"][0]["verdict"] == "winnable"
    assert any(cells) == bool(GAMES[game].cells)
    await idler.resign()
    assert (await host.finished())[0]["id"] == host.id

    await wait_until(lambda: node.context.node.results.of_race(race))
    racers = (await read(f"races/{race}"))["racers"]
    assert [racer["status"] for racer in racers] == ["won", "won", "resigned"]
    assert replay(read_record((await node.get(f"/api/races/{race}/0/record")).body)).board.position.won
    assert (await read(f"races/{race}/2/review"))["verdict"] == "winnable"
    story = await read(f"races/{race}/commentary")
    assert story["chart"][0]["progress"] == [0, 0, 0]
    assert {outlook["verdict"] for outlook in story["outlooks"]} <= {"winnable", "unknown"}
    assert 52 <= (await read(f"deals/{deal}/par?game={game}"))["par"] <= len(moves)
    assert f"Beat host {game}" in (await node.get(f"/ghost/{race}/0")).text

    ghost = {"race": race, "seat": 0}
    await idler.join((await idler.request("create", settings={"countdown": 0}, ghost=ghost))["code"])
    await idler.ready()
    await idler.started()
    await play_all(idler, moves)
    assert [racer["status"] for racer in await idler.finished()] == ["won", "won"]

    await pool.add(GAMES[game], "easy", deal)
    cards = tuple((await host.request("deal_relaxed", game=game))["cards"])
    line = (await read(f"deals/{deal}/hint?game={game}&moves={moves[0]}"))["line"]
    assert Board.dealt(GAMES[game], cards).play_all(map(read_move, [moves[0], *line])).position.won


@pytest.mark.parametrize("game", ["klondike", "klondike-draw3", "freecell"])
async def test_the_bot_command_s_player_races_a_new_game(node, player, game):
    host = await player(node, f"rival {game}")
    code = await host.create_room(game=game, seed=1, countdown=0)
    async with contextlib.aclosing(race_for_ever(node.url, code, f"bot {game}", 0)) as results:
        racing = asyncio.ensure_future(anext(results))
        await host.until(lambda: len(host.room["members"]) == 2)
        await host.ready()
        await host.started()
        await host.resign()
        result = await racing
    assert (result["place"], result["best"] > 0) == (1, True)


@pytest.mark.parametrize("game", ["klondike", "klondike-draw3", "freecell"])
async def test_a_new_game_has_a_daily_deal_and_a_tournament(node, player, game):
    async def race(racer, moves, request, **fields):
        await racer.join((await racer.request(request, **fields))["code"])
        await racer.started()
        await play_all(racer, moves)

    pool = DealPool(node.context.database)
    win = list(map(write_move, par_line(GAMES[game], GAMES[game].deal(4)).moves))
    *behind, ahead = racers = [await player(node, f"{number} {game}") for number in range(4)]
    await pool.add(GAMES[game], "medium", 4)
    await race(ahead, win, "daily", game=game)
    assert [each["status"] for each in await ahead.finished()] == ["won"]

    settings = {"game": game, "difficulty": "medium", "countdown": 0}
    id = (await ahead.request("create_tournament", name="Cup", settings=settings))["tournament"]
    for racer in racers:
        await racer.request("enter_tournament", tournament=id)
    await pool.add(GAMES[game], "medium", 4)
    await ahead.request("start_stage", tournament=id)
    # Nobody finishes, and the racer who restarts keeps the progress that they had reached.
    await asyncio.gather(
        race(ahead, [*win[:40], "R"], "heat", tournament=id),
        *(race(racer, win[:10], "heat", tournament=id) for racer in behind),
    )
    for racer in racers:
        await racer.resign()

    async def bracket_once_over():
        bracket = (await node.get(f"/api/tournaments/{id}")).json()
        return bracket["phase"] == "finished" and bracket

    assert (await wait_until(bracket_once_over))["winner"] == f"3 {game}"


@pytest.mark.parametrize("game", ["klondike", "klondike-draw3", "freecell"])
async def test_a_club_scores_a_round_of_a_new_game(site, game):
    win = Win(game, "4", tuple(map(write_move, par_line(GAMES[game], GAMES[game].deal(4)).moves)))
    club = await Club.of(site, site.north, site.south)
    await club.ask("configure_club", game=game)
    round = await club.open(win=win)
    await play(site, round, site.north, 90, moves=20, win=win)
    await play(site, round, site.south, 120, win=win)
    site.now += DAY
    await run_jobs(site)

    assert [name for _, name, _ in await club.table()] == ["south", "north"]
    replayed = await site.get(f"races/{round}", site.north)
    assert (replayed["game"], replayed["cards"]) == (game, list(GAMES[game].deal(4)))
