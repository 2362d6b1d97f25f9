"""A TCP proxy on loopback that stands in for a bad network or a round-robin balancer."""

import asyncio
import contextlib
import itertools


class Direction:
    """One way through the proxy. What is held waits, in order, and is lost if the link is cut."""

    def __init__(self, delay):
        self.delay = delay
        self.received = 0
        """Bytes that have entered the proxy, delivered or not."""
        self._open = asyncio.Event()
        self._open.set()

    def hold(self):
        self._open.clear()

    def release(self):
        self._open.set()

    async def carry(self, reader, writer):
        in_flight = asyncio.Queue()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._receive(reader, in_flight))
            tasks.create_task(self._deliver(in_flight, writer))

    async def _receive(self, reader, in_flight):
        chunk = None
        while chunk != b"":
            try:
                chunk = await reader.read(65536)
            except OSError:
                chunk = b""
            self.received += len(chunk)
            in_flight.put_nowait((asyncio.get_running_loop().time() + self.delay, chunk))

    async def _deliver(self, in_flight, writer):
        while True:
            due, chunk = await in_flight.get()
            await asyncio.sleep(due - asyncio.get_running_loop().time())
            await self._open.wait()
            if not chunk:
                writer.close()
                return
            writer.write(chunk)
            await writer.drain()


class Proxy:
    """`async with Proxy(port, ...) as proxy` sends each new link to the next port that answers.

    `delay` is added each way, so a round trip takes twice that.
    """

    def __init__(self, *ports, delay=0.0):
        self.up = Direction(delay)
        """From client to server."""
        self.down = Direction(delay)
        self.offline = False
        """While true, new links are dropped at once."""
        self.accepted = 0
        self._ports = ports
        self._turns = itertools.cycle(ports)
        self._links = set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self.offline = True
        self._listener.close()
        self.cut()
        await asyncio.gather(*self._links, return_exceptions=True)

    def cut(self):
        """Breaks every open link, with no goodbye to either end."""
        for link in self._links:
            link.cancel()

    def _accept(self, reader, writer):
        if self.offline:
            writer.transport.abort()
            return
        self.accepted += 1
        link = asyncio.create_task(self._link(reader, writer))
        self._links.add(link)
        link.add_done_callback(self._links.discard)
        link.add_done_callback(lambda _: writer.transport.abort())

    async def _link(self, from_client, to_client):
        if (target := await self._connect()) is None:
            return
        from_server, to_server = target
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self.up.carry(from_client, to_server))
                tasks.create_task(self.down.carry(from_server, to_client))
        except* OSError:
            pass  # One end went away, which ends the link.
        finally:
            to_server.transport.abort()

    async def _connect(self):
        for _ in self._ports:
            with contextlib.suppress(OSError):
                return await asyncio.open_connection("127.0.0.1", next(self._turns))
        return None
