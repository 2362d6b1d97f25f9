import contextlib

import pytest

from tests.support.nodes import running_node


@pytest.fixture
async def start_node(database):
    async with contextlib.AsyncExitStack() as stack:

        async def start(passphrase="Rosie\u2019s Blue Door", **options):
            return await stack.enter_async_context(running_node(database, passphrase=passphrase, **options))

        yield start
