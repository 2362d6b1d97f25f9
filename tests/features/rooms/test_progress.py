"""Live progress, and cards ahead of the move."""

from samedeal.rules.board import Board
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move
from samedeal.rules.progress import progress
from tests.support.samples import shortest_win
from tests.support.sockets import play_all, start_race

WIN = shortest_win()
DEAL = deal_numbered(int(WIN.deal))


async def test_progress_is_live_and_a_restart_sends_it_back(server, player, wire):
    north = await player(server, "north")
    code = await start_race(north, seed=WIN.deal, watching="progress")
    watcher = await wire(server)
    await watcher.ok("watch", room=code)
    board = Board.dealt(GAMES["trigon"], DEAL)
    expected = progress(board.play_all(map(read_move, WIN.moves[:40])))
    assert expected > 0

    await play_all(north, WIN.moves[:40])
    await watcher.next("progress", where=lambda message: message == [4, 0, expected])
    await north.play("R")
    await watcher.next("progress", where=lambda message: message == [4, 0, 0])


async def test_cards_go_ahead_once_and_only_to_their_own_racer(server, wire):
    # Release 1.1's clients send `extras`, which is now ignored.
    north = await wire(server, name="north", extras=["ahead"])
    south, watcher = await wire(server, name="south"), await wire(server)
    code = (await north.ok("create", settings={"seed": WIN.deal, "countdown": 0}))["code"]
    await watcher.ok("watch", room=code)
    for request in ({"kind": "join", "room": code}, {"kind": "ready"}):
        for racer in (north, south):
            await racer.ok(**request)
    dealt = await north.next("board")
    await north.next("ahead")

    for seq, move in enumerate(WIN.moves[:-1], start=1):
        early = [slot for message in north.all("ahead") for slot in message[1::2]]
        await north.send("move", race=dealt["race"], seq=seq, move=move)
        assert set((await north.next("ack"))[2::2]) <= set(early)
        await north.ok("ping")
    unseen = [(slot, card) for slot, card in enumerate(DEAL) if dealt["cards"][slot] is None]
    told = [pair for message in north.all("ahead") for pair in zip(message[1::2], message[2::2], strict=True)]
    assert sorted(told) == unseen
    # They were not counted as seen, so the acks still named them all.
    assert (
        sorted(pair for ack in north.all("ack") for pair in zip(ack[2::2], ack[3::2], strict=True)) == unseen
    )
    for other in (south, watcher):
        await other.ok("sync")
    assert south.all("ahead") == north.all("ahead")[:1]
    assert watcher.all("ahead") == []
