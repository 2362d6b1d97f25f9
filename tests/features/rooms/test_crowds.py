"""What a crowd of spectators costs, counted in the server's own process."""

import asyncio
from unittest.mock import Mock

from samedeal.protocol.rooms import Watch
from samedeal.race import views
from samedeal.runtime.checkpoints import Checkpoints
from samedeal.transport.session import Session
from samedeal.transport.sockets import Socket
from tests.race.rooms import CODE
from tests.runtime.test_rooms import OPENING, race, write

CROWD = 50


def counting(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(args) or real(*args))
    return calls


async def test_a_crowd_shares_one_snapshot_and_is_let_in_a_turn_at_a_time(site, monkeypatch):
    await write(site.database, CODE, OPENING + race(1))
    boards, loads = counting(monkeypatch, views, "WatchedBoard"), counting(monkeypatch, Checkpoints, "load")
    sent, most_in_a_turn = [], 0
    socket = Socket(Mock(write=sent.append, is_closing=lambda: False), send_buffer_bytes=1000)
    fans = [Session(socket, "fan", hello_seconds=10) for _ in range(CROWD)]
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
