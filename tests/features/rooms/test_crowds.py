"""What a crowd costs, counted in the server's own process."""

import asyncio
from unittest.mock import Mock

from samedeal.protocol.rooms import Watch
from samedeal.race import views
from samedeal.race.room import Room
from samedeal.runtime.checkpoints import Checkpoints
from samedeal.transport.session import Session
from samedeal.transport.sockets import Outbox, Socket
from tests.race.rooms import CODE
from tests.runtime.test_rooms import OPENING, race, write
from tests.support.sockets import play_all, start_race

CROWD = 50


def counting(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(args) or real(*args))
    return calls


async def test_a_crowd_shares_one_snapshot_and_is_let_in_a_turn_at_a_time(site, monkeypatch):
    await write(site.database, CODE, OPENING + race(1))
    boards, loads = counting(monkeypatch, views, "WatchedBoard"), counting(monkeypatch, Checkpoints, "load")
    sent, most_in_a_turn = [], 0
    transport = Mock(write=sent.append, is_closing=lambda: False)
    fans = [Session(Socket(transport, Outbox(), 1000), "fan", hello_seconds=10) for _ in range(CROWD)]
    for fan in fans:
        fan.greeted(None)
    entering = asyncio.gather(*(site.context.handlers[Watch](fan, Watch(id=1, room=CODE)) for fan in fans))
    while not entering.done():
        before = len(sent)
        await asyncio.sleep(0)
        most_in_a_turn = max(most_in_a_turn, len(sent) - before)
    await entering
    assert (len(sent), len(set(sent)), most_in_a_turn) == (CROWD, 1, 1)
    assert 2 <= len(boards) <= 4
    assert len(loads) == 1


async def test_racers_who_all_come_back_at_once_have_their_race_folded_once(start_node, player, monkeypatch):
    first, second = await start_node(), await start_node()
    racers = [await player(first, f"racer {number}") for number in range(8)]
    code = await start_race(*racers)
    await asyncio.gather(*(play_all(racer, ["D"] * 30) for racer in racers))
    left, folded = first.context.node.rooms.loaded[code].room, counting(monkeypatch, Room, "apply")
    returning = await asyncio.gather(*(player(second, token=racer.token) for racer in racers))
    await asyncio.gather(*(racer.join(code) for racer in returning))
    room = second.context.node.rooms.loaded[code].room
    assert room.length > 240
    assert sum(into is not left for into, *_ in folded) == room.length
