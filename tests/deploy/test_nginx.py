"""A real nginx, with the manual's block and with deploy/balancer.conf."""

import contextlib

import pytest

from samedeal.storage.memory import in_memory
from samedeal.transport.limits import Limits
from tests.features.accounts.test_passphrase import basic
from tests.support.nginx import as_in_the_manual, balancing
from tests.support.nodes import running_node
from tests.support.web import get


@pytest.fixture
async def database():
    async with contextlib.aclosing(in_memory()) as database:
        yield database


@pytest.fixture(params=["manual", "balancer"])
def proxy(request, tmp_path):
    """`async with proxy(node)` gives the address of the home page."""

    @contextlib.asynccontextmanager
    async def balanced(node, folder):
        async with balancing([node], folder) as balancer:
            yield f"{balancer.url}/"

    return lambda node: (as_in_the_manual if request.param == "manual" else balanced)(node, tmp_path)


async def test_metrics_pass_a_proxy_only_for_an_owner(proxy, start_node, database, player):
    node = await start_node()
    north, south = await player(node, "north"), await player(node, "south")
    await node.services.admin.owners.change(north.id, owner=True)

    async with proxy(node) as root:
        for path in ("metrics", "metrics/", "%6detrics"):
            assert (await get(root + path)).status == 404, path
        assert (await get(f"{root}metrics", {"X-Forwarded-For": "127.0.0.1"})).status == 404
        asked = [{"Authorization": f"Bearer {each.token}"} for each in (north, south)]
        assert [(await get(f"{root}metrics", headers)).status for headers in asked] == [200, 404]
    assert (await node.get("/metrics")).status == 200


async def test_each_visitor_has_their_own_guesses_with_no_trusted_proxy_given(proxy, start_node):
    node = await start_node(passphrase="right", limits=Limits(wrong_passphrases_per_hour=2))

    async with proxy(node) as root:

        async def status(visitor, password):
            return (await get(f"{root}door", basic(password), "POST", source=visitor)).status

        assert [await status("127.0.0.2", guess) for guess in ("a", "b", "right")] == [401, 401, 429]
        assert await status("127.0.0.3", "right") == 200


async def test_the_balancers_log_quotes_no_room_code_when_a_node_has_stopped(database, tmp_path, capfd):
    async with running_node(database) as node:
        pass
    async with balancing([node], tmp_path) as balancer:
        assert (await get(f"{balancer.url}/r/ACDEFH")).status == 502
    assert "ACDEFH" not in capfd.readouterr().err
