"""A private server stays private, until its owner says otherwise."""

import asyncio
import contextlib

import pytest

from samedeal.cli.serve import serve
from samedeal.errors import SameDealError
from samedeal.features.accounts import PassphraseStore
from samedeal.storage.database import PREFIX
from samedeal.storage.opening import open_database
from samedeal.storage.snapshot import replace_all, take_snapshot
from tests.features.accounts.test_passphrase import basic, cookie_in, device_at, status
from tests.support.server import Server
from tests.support.waiting import wait_until

# What release 1.1 stored and handed out under one secret: the digests of `blue teapot` without quotes and
# with them, and a device's cookie and key.
DIGEST = (
    "8b009bcc5618672b18ddfc8f1487752b293cd473fb1ceb58469a57e1d72ca034"
    "edea948d014ca51b6d4c92b154149205259d54aa43ededa3d42dcd33984f380a"
)
QUOTED_DIGEST = (
    "39f43cae5c50b1cd00e78971f3105b09cb24e84abc6f3d44095981699684a676"
    "335436bc28d8a4f5942e7a2dfdd66b9dd654ad657363593b9866f5118fc9491a"
)
OLD_COOKIE = {"Cookie": "samedeal-door=0123456789614814e007fa4ac3405baa"}
OLD_KEY = "0123456789d4a8c57e0ef280d84a84bd"


async def store_as_release_1_1(database, digest):
    lock = {"secret": "5e" * 32, "digest": digest, "option": digest, "keyholder": "abcdefabcd", "edition": 1}
    await database.redis.hset(PREFIX + "{door}:lock", mapping=lock)
    await database.redis.hset(
        PREFIX + "{door}:devices", "0123456789", '{"since":1,"browser":"","invited":true}'
    )


async def becomes(node, headers, expected):
    async def has_it():
        return await status(node, headers) == expected

    await wait_until(has_it, what=f"the status {expected}")


async def test_the_command_keeps_the_passphrase_until_told_and_says_so_at_each_start(tmp_path):
    with contextlib.closing(Server(tmp_path)) as server:
        starts = [
            (["--passphrase", "blue teapot"], 401, "This server is private"),
            ([], 401, "This server is private"),
            (["--no-passphrase"], 200, "This server has no passphrase"),
        ]
        for options, expected, line in starts:
            server.options = options
            before = len(server.log) if server.process else 0
            await server.start()
            assert await status(server, {}) == expected
            await server.stop()
            assert line in server.log[before:]


@pytest.mark.parametrize("given", [False, True], ids=["data directory", "given Redis"])
async def test_data_that_has_lost_its_passphrase_is_not_served_as_public(tmp_path, redis_url, given):
    url = redis_url if given else None
    with contextlib.closing(Server(tmp_path, redis=url)) as server:
        server.options = ["--passphrase", "blue teapot"]
        await server.start()
        await server.stop()
        async with open_database(url, server.data_dir) as database:
            await replace_all(database, [])  # As a backup from before the passphrase leaves it.

        server.options = []
        server.launch()
        assert await server.exited() == 2
        assert "This server was private" in server.log

        for options in (["--no-passphrase"], []):
            server.options = options
            await server.start()
            assert await status(server, {}) == 200
            await server.stop()


async def test_a_node_follows_a_removal_by_another_but_not_one_in_an_old_backup(tmp_path, redis_url):
    with contextlib.closing(Server(tmp_path, redis=redis_url)) as server:
        async with open_database(redis_url, None) as database:
            store = PassphraseStore(database)
            await store.apply_option("old")
            await store.remove_passphrase()
            public = await take_snapshot(database)
            await store.apply_option("new")
            private = await take_snapshot(database)
            await server.start()
            await server.stop()

            await replace_all(database, public)
            server.launch()
            assert await server.exited() == 2

            await replace_all(database, private)
            await store.remove_passphrase()
            await server.start()
            assert await status(server, {}) == 200


@pytest.mark.parametrize("value", ["", " ", '""', "''"])
def test_an_empty_variable_is_refused(monkeypatch, value):
    monkeypatch.setenv("SAMEDEAL_PASSPHRASE", value)
    with pytest.raises(SameDealError, match="passphrase is empty"):
        serve(["--port", "0"], standalone_mode=False)


def test_a_passphrase_and_its_removal_are_refused_together():
    with pytest.raises(SameDealError, match="not both"):
        serve(["--port", "0", "--passphrase", "a", "--no-passphrase"], standalone_mode=False)


async def test_a_running_node_follows_the_stored_passphrase(start_node, wire):
    node = await start_node()
    socket = await wire(node)

    await start_node(passphrase="blue teapot")
    await asyncio.wait_for(socket.socket.wait_closed(), 10)
    device = await device_at(node, "blue teapot")
    assert [await status(node, shown) for shown in ({}, device)] == [401, 200]
    assert 'name="robots"' in (await node.get("/", device)).text

    await start_node(no_passphrase=True)
    await becomes(node, {}, 200)
    assert await status(await start_node(), {}) == 200

    await start_node(passphrase="blue teapot")
    await becomes(node, device, 401)


async def test_a_server_that_was_never_private_stores_no_lock(start_node, database):
    """A restore takes the backup's passphrase only if the store has no lock."""
    await start_node(no_passphrase=True)
    assert (await PassphraseStore(database).state()).fields == {}


async def test_a_redis_that_loses_its_data_does_not_open_the_server(start_node, database):
    await store_as_release_1_1(database, DIGEST)
    node = await start_node()

    await database.redis.delete(PREFIX + "{door}:lock", PREFIX + "{door}:devices")

    assert [await status(node, shown) for shown in ({}, basic("blue teapot"))] == [401, 200]
    assert await status(await start_node(), {}) == 401


async def test_release_1_1s_data_comes_up_private_and_its_devices_stay_in(start_node, database):
    await store_as_release_1_1(database, DIGEST)
    node = await start_node()

    shown = {}, basic(OLD_KEY), basic("blue teapot"), OLD_COOKIE
    assert [await status(node, each) for each in shown] == [401, 401, 200, 200]
    assert await status(node, cookie_in(await node.get("/door", OLD_COOKIE, "POST"))) == 200


async def test_surrounding_quotes_do_not_count(start_node):
    node = await start_node(passphrase='"blue teapot"')
    typed = "blue teapot", "'blue teapot'", '"blue teapot'
    assert [await status(node, basic(each)) for each in typed] == [200, 200, 401]


async def test_quotes_that_release_1_1_counted_shut_nobody_out(start_node, database):
    await store_as_release_1_1(database, QUOTED_DIGEST)
    assert await status(await start_node(), basic('"blue teapot"')) == 200

    node = await start_node(passphrase='"blue teapot"')
    shown = OLD_COOKIE, basic("blue teapot"), basic('"blue teapot"')
    assert [await status(node, each) for each in shown] == [200, 200, 200]
