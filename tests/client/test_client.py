"""The Python client against a real server."""

import asyncio

import pytest

from samedeal.client import IllegalMove, Refused, SameDealError, connect
from tests.support.proxy import Proxy
from tests.support.samples import shortest_win
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until
from tests.support.web import free_port

WIN = shortest_win()


async def standings(server, code):
    return (await server.get(f"/api/rooms/{code}")).json()["standings"]


@pytest.mark.parametrize("game", ["trigon", "thoughtful", "thoughtful-split", "thoughtful-draw1-split"])
async def test_a_race_from_lobby_to_leaderboard(server, player, game):
    win = shortest_win(game)
    north, south, fan = await player(server, "north"), await player(server, "south"), await player(server)
    code = await start_race(north, south, game=game, seed=win.deal)
    await fan.watch(code.lower())

    for move in win.moves[:20]:
        await north.play(move)
    await fan.until(lambda: fan.position(0) == north.position())
    await play_all(north, win.moves[20:])
    await south.resign()

    results = await fan.finished()
    assert [(r["name"], r["status"], r["place"]) for r in results] == [
        (north.name, "won", 1),
        (south.name, "resigned", 2),
    ]
    room = (await server.get(f"/api/rooms/{code}")).json()
    assert (room["game"], room["phase"], room["deal"]) == (game, "finished", win.deal)
    assert room["standings"][0]["moves"] == len(win.moves)

    async def entry():
        board = (await server.get(f"/api/leaderboards/{game}?deal={win.deal}&player={north.id}")).json()
        return board["me"]

    assert (await wait_until(entry))["ms"] == results[0]["ms"]


async def test_a_refused_move_says_why_and_the_next_one_counts(server, player):
    north = await player(server, "north")
    code = await start_race(north)
    with pytest.raises(IllegalMove, match="cannot go on the 10 of spades"):
        await north.play("QH:1>2")
    with pytest.raises(IllegalMove, match="not a move"):
        await north.play("draw please")
    await north.play("d")
    assert north.position()["waste"] == ["4H"]
    assert (await standings(server, code))[0]["moves"] == 1


async def test_moves_queued_behind_a_refusal_are_refused(server, player):
    north = await player(server, "north")
    code = await start_race(north)
    outcomes = await asyncio.gather(*map(north.play, ["D", "QH:1>2", "D", "D"]), return_exceptions=True)
    assert [getattr(outcome, "code", None) for outcome in outcomes] == [None, "illegal", *["out_of_step"] * 2]
    await north.play("D")
    assert (await standings(server, code))[0]["moves"] == 2


async def test_no_move_before_the_start_or_after_the_end(server, player):
    north = await player(server, "north")
    await north.create_room(seed=1, countdown=0)
    with pytest.raises(IllegalMove):
        await north.play("D")
    await north.ready()
    await north.started()
    await north.resign()
    with pytest.raises(IllegalMove, match="over"):
        await north.play("D")


async def test_a_token_takes_the_same_seat_and_the_old_connection_is_told(server, player):
    north = await player(server, "north")
    code = await start_race(north)
    await play_all(north, ["D", "D", "AC:W>F"])
    position = north.position()

    again = await player(server, token=north.token)
    await again.join(f"https://cards.example/games/r/{code.lower()}?from=chat")
    assert (again.name, again.position()) == (north.name, position)
    await again.play("U")
    with pytest.raises(Refused, match="another tab"):
        await north.until(lambda: False)


async def test_a_recovery_code_restores_identity_and_seat(server, player):
    north = await player(server, "north")
    code = await start_race(north)
    await north.play("D")
    elsewhere = await player(server, recovery=north.recovery.lower())
    await elsewhere.join(code)
    assert (elsewhere.id, elsewhere.position()["waste"]) == (north.id, ["4H"])


@pytest.mark.parametrize("lost", ["up", "down"], ids=["the move is lost", "the ack is lost"])
async def test_a_move_applies_once_across_a_cut_link(server, player, lost):
    async with Proxy(server.port) as proxy:
        north = await player(proxy, "north")
        code = await start_race(north)
        direction = getattr(proxy, lost)
        direction.hold()
        carried = direction.received
        playing = asyncio.create_task(north.play("D"))
        await wait_until(lambda: direction.received > carried)
        assert (await standings(server, code))[0]["moves"] == (lost == "down")
        proxy.cut()
        direction.release()
        await playing
        await north.play("D")
        assert north.position()["waste"] == ["4H", "AC"]
        assert (await standings(server, code))[0]["moves"] == 2


async def test_a_restarted_server_restores_seat_board_and_clock(start_server, player):
    server = await start_server()
    north, fan = await player(server, "north"), await player(server)
    await fan.watch(await start_race(north, seed=WIN.deal))
    await play_all(north, WIN.moves[:30])
    starts = north.room["race"]["starts"]

    await server.restart()
    await play_all(north, WIN.moves[30:])
    assert (await fan.finished())[0]["moves"] == len(WIN.moves)
    assert fan.position(0) == north.position()
    assert north.room["race"]["starts"] == starts


async def test_a_rematch_has_the_same_people_and_a_fresh_sealed_deal(server, player):
    north, south, late = [await player(server, name) for name in ("north", "south", "late")]
    await late.join(await start_race(north, south))
    assert len(late.room["race"]["racers"]) == 2
    for racer in (north, south):
        await racer.resign()
    for racer in (north, south, late):
        await racer.finished()
        await racer.ready()
    await late.started()
    race = late.room["race"]
    assert (race["number"], race["origin"], race["deal"], len(race["racers"])) == (2, "sealed", None, 3)


async def test_calls_need_not_wait_for_news_that_is_on_its_way(server, player):
    north, south = await player(server, "north"), await player(server, "south")
    await south.join(await north.create_room(seed="1", countdown=0))
    for number in (1, 2):
        await north.ready()
        await south.ready()
        await north.started()
        await south.play("D")
        await north.resign()
        await south.resign()
        assert south.room["race"]["number"] == number


async def test_changing_room_while_the_old_one_is_busy(server, player):
    north, south, fan = [await player(server, name) for name in ("north", "south", "fan")]
    busy, quiet = await start_race(north), await south.create_room()
    for _ in range(5):
        await fan.watch(busy)
        await asyncio.gather(north.play("D"), north.join(busy))
        with pytest.raises(Refused, match="no such room"):
            await fan.join("333333")
        await fan.until(lambda: fan.position(0) == north.position())
        await fan.join(quiet)
        assert fan.room["race"] is None


async def test_the_finish_is_stored_as_ordinary_moves(server, player):
    win, north = shortest_win("thoughtful"), await player(server, "north")
    await start_race(north, game=win.game, seed=win.deal)
    with pytest.raises(IllegalMove, match="cannot be finished"):
        await north.finish()
    await play_all(north, win.moves[:-6])
    await north.finish()
    assert sum(map(len, north.position()["foundations"])) == 52
    assert (await north.finished())[0]["status"] == "won"


async def test_a_server_that_is_not_there_is_one_clear_error():
    with pytest.raises(SameDealError, match="Cannot connect"):
        async with connect(f"http://127.0.0.1:{free_port()}", name="north"):
            pass


async def test_an_unknown_token_is_refused(server):
    with pytest.raises(Refused) as refusal:
        async with connect(server.url, token="no such token"):
            pass
    assert refusal.value.code == "unknown_token"
