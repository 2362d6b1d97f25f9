"""A network that can split: a proxy on loopback before each port, which knows who is at either end.

It runs in a process of its own, so that a busy harness does not pass for a fault.
"""

import asyncio
import contextlib
import multiprocessing
import threading
from multiprocessing.managers import BaseManager
from typing import NamedTuple

import psutil
import uvloop

from tests.support.redis import free_port


class Split(NamedTuple):
    """Some processes, by id, and what passes between them and all the others."""

    side: list[int]
    heard: bool = False
    """Whether what they send arrives."""
    hearing: bool = False
    spared: tuple[int, ...] = ()
    """Processes that still reach both sides."""


class Network:
    """As in TCP, nobody is told of a split, and what is sent across it waits."""

    def __init__(self):
        self._loop = uvloop.new_event_loop()
        self._links = set()
        self._split = None
        self._holding = set()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def front(self, port):
        """Gives the port of a new proxy for `port`."""
        public = free_port()
        self._run(self._listen(public, port))
        return public

    def split(self, split):
        self._run(self._divide(split))

    def heal(self, *, reset):
        """What waited arrives late, or with `reset` is lost with its link."""
        self._run(self._heal(reset))

    def _run(self, work):
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _listen(self, public, port):
        def accept():
            return _End(lambda caller: self._loop.create_task(self._link(caller, port)))

        await self._loop.create_server(accept, "127.0.0.1", public)

    async def _link(self, caller, port):
        try:
            _, called = await self._loop.create_connection(_End, "127.0.0.1", port)
        except OSError:
            caller.transport.abort()
            return
        caller.other, called.other = called, caller
        self._links.add(link := (caller, called))
        caller.lost.add_done_callback(lambda _: self._links.discard(link))
        self._apply([link])

    async def _divide(self, split):
        self._split = split
        self._apply(self._links)

    async def _heal(self, reset):
        for end in self._holding:
            if reset:
                end.transport.abort()
                end.other.transport.abort()
            else:
                end.let_pass(True)
        self._split, self._holding = None, set()

    def _apply(self, links):
        split = self._split or Split([])
        inside, spared = _sockets_of(split.side), _sockets_of(split.spared)
        for link in links:
            crosses = sum(end.ports in inside for end in link) == 1
            crosses &= not any(end.ports in spared for end in link)
            for end in link:
                passes = not crosses or (split.heard if end.ports in inside else split.hearing)
                end.let_pass(passes)
                if not passes:
                    self._holding.add(end)


class _End(asyncio.Protocol):
    """Our socket to one process. What that sends, and its hanging up, wait here until they may pass."""

    other = None

    def __init__(self, opened=None):
        self.lost = asyncio.get_running_loop().create_future()
        self._opened = opened
        self._unsent = []
        self._passing = False

    def connection_made(self, transport):
        self.transport = transport
        self.ports = tuple(
            (transport.get_extra_info(end) or (None, None))[1] for end in ("peername", "sockname")
        )
        if self._opened:
            self._opened(self)

    def let_pass(self, passing):
        self._passing = passing
        self._pass_on()

    def data_received(self, data):
        self._unsent.append(data)
        self._pass_on()

    def connection_lost(self, exc):
        self.lost.set_result(None)
        self._pass_on()

    def _pass_on(self):
        if self._passing and not self.other.transport.is_closing():
            unsent, self._unsent = self._unsent, []
            self.other.transport.writelines(unsent)
            if self.lost.done():
                self.other.transport.close()


def _sockets_of(pids):
    """The local and the remote port of each."""
    found = set()
    for pid in pids:
        with contextlib.suppress(psutil.NoSuchProcess):
            found |= {
                (each.laddr.port, each.raddr.port)
                for each in psutil.Process(pid).net_connections("tcp4")
                if each.raddr
            }
    return found


class _Manager(BaseManager):
    pass


_Manager.register("Network", Network)


@contextlib.contextmanager
def network():
    with _Manager(ctx=multiprocessing.get_context("spawn")) as manager:
        yield manager.Network()
