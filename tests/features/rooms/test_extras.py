"""The arrays that a client gets only by asking for them in `hello`."""

from samedeal.rules.board import Board
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move
from samedeal.rules.progress import progress
from tests.support.samples import shortest_win
from tests.support.sockets import play_all, start_race

WIN = shortest_win()


async def test_progress_is_live_for_those_who_ask_and_a_restart_sends_it_back(start_server, player, wire):
    server = await start_server()
    north = await player(server, "north")
    code = await start_race(north, seed=WIN.deal, watching="progress")
    old, new = await wire(server), await wire(server, extras=["progress", "unheard of"])
    for watcher in (old, new):
        await watcher.ok("watch", room=code)
    board = Board.dealt(GAMES["trigon"], deal_numbered(int(WIN.deal)))
    expected = progress(board.play_all(map(read_move, WIN.moves[:40])))
    assert expected > 0

    await play_all(north, WIN.moves[:40])
    await new.next("progress", where=lambda message: message == [4, 0, expected])
    await north.play("R")
    await new.next("progress", where=lambda message: message == [4, 0, 0])
    await old.next("totals", where=lambda message: message[-1] == 41)
    await old.ok("sync")
    assert old.all("progress") == []
