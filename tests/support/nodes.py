"""Nodes in the test's own process, on real ports. They start far sooner than a server does."""

import contextlib
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest

from samedeal.services import Services
from samedeal.transport.listening import listen, local_url
from samedeal.transport.options import Options
from samedeal.transport.server import serving
from tests.support.web import get


class RunningNode(NamedTuple):
    services: Services
    url: str

    @property
    def context(self):
        return self.services.context

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    @property
    def socket_url(self):
        return f"ws{self.url.removeprefix('http')}/ws"

    async def get(self, path, headers=None, method="GET"):
        return await get(self.url + path, headers, method)


@contextlib.asynccontextmanager
async def running_node(database, **options):
    """Deals are made on demand, because filling the stock would cost each node many seconds of CPU."""
    with tempfile.TemporaryDirectory() as backups:
        services = Services(database, Options(**{"backup_dir": Path(backups), "stock": False} | options))
        listeners = listen("127.0.0.1", 0)
        url = local_url(listeners[0])
        async with serving(services.context, listeners):
            yield RunningNode(services, url)


@pytest.fixture
async def start_node(database):
    """`await start_node(**options)` gives a RunningNode on the test's database."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(**options):
            return await stack.enter_async_context(running_node(database, **options))

        yield start
