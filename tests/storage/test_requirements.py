"""A given Redis that is not all ours: a user with an ACL, or shards behind one endpoint."""

import contextlib
from pathlib import Path

import pytest

from samedeal.storage.opening import open_database
from samedeal.storage.requirements import RIGHTS
from tests.storage.test_backup import samedeal
from tests.storage.test_migration import store_format_1
from tests.storage.test_opening import refusal
from tests.support.redis import DURABLE, RedisServer
from tests.support.redis_shards import behind_one_endpoint
from tests.support.samples import shortest_win
from tests.support.server import Server
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until


def user_with(redis, rights):
    redis.client.execute_command("ACL", "SETUSER", "north", "reset", "on", ">secret", *rights.split())
    return redis.url.replace("//", "//north:secret@")


async def test_the_acl_in_the_manual_is_enough_for_everything(own_redis, start_server, player, tmp_path):
    assert RIGHTS in (Path(__file__).parents[2] / "docs" / "storage.md").read_text()
    url, win, file = user_with(own_redis, RIGHTS), shortest_win(), tmp_path / "races.backup"
    async with open_database(url, None) as database:
        await store_format_1(database)
        await database.redis.zremrangebyrank("samedeal:pending", 1, -1)
        await database.redis.delete("samedeal:room:{ROOM0}:log")
    server = await start_server(redis=url, allow_data_loss=None)
    east = await player(server, "east")
    await start_race(east, seed=win.deal)
    await play_all(east, win.moves)
    await east.finished()

    async def replayed():
        return (await server.get(f"/api/races/{east.room['race']['id']}")).status == 200

    await wait_until(replayed)
    await server.stop()
    for words in (["admin", "rebuild"], ["backup", file], ["restore", file, "--force"]):
        assert (await samedeal(*words, "--redis", url)).exit_code == 0
    assert own_redis.client.execute_command("ACL", "LOG") == []


@pytest.mark.parametrize(
    ("rights", "missing"),
    [
        ("~samedeal:* +@all", "&samedeal:*"),
        ("~other:* &* +@all", "~samedeal:*"),
        ("~* &* +@all -@dangerous", "+info"),
        ("~* &* +@all -@scripting", "+evalsha"),
        ("~* &* +@all -@stream", "+xadd"),
        ("~* &* +@all -@write", "+set"),
        ("~* &* +@all -subscribe", "+subscribe"),
    ],
)
async def test_a_missing_right_is_named_at_the_start(redis_url, shared_redis, rights, missing):
    message = await refusal(user_with(shared_redis, rights), None)
    assert f"lacks the right {missing}." in message and "secret" not in message


async def test_a_backup_names_the_right_that_it_lacks(redis_url, shared_redis, tmp_path):
    url = user_with(shared_redis, f"{RIGHTS} -eval_ro")
    assert "lacks the right +eval_ro." in (await samedeal("backup", tmp_path / "file", "--redis", url)).stderr


@pytest.mark.parametrize("refusing", [True, False])
async def test_shards_behind_one_endpoint_are_refused(redis_url, shared_redis, own_redis, refusing):
    async with behind_one_endpoint([shared_redis.port, own_redis.port], refusing=refusing) as url:
        assert "spreads its keys over shards" in await refusal(url, None)


async def test_a_proxy_before_one_shard_is_accepted(redis_url, shared_redis):
    async with (
        behind_one_endpoint([shared_redis.port], refusing=True) as url,
        open_database(url, None),
    ):
        assert shared_redis.client.keys() == [b"samedeal:format"]


async def test_a_full_redis_can_still_be_opened(own_redis):
    async with open_database(own_redis.url, None):
        own_redis.client.config_set("maxmemory", 1)
    async with open_database(own_redis.url, None) as database:
        assert await database.redis.exists("samedeal:format")


async def test_a_stock_redis_is_refused_untouched_unless_the_owner_accepts_the_risk(
    redis_url, shared_redis, tmp_path
):
    with contextlib.closing(Server(tmp_path, redis=redis_url, allow_data_loss=None)) as server:
        server.launch()
        assert await server.exited() == 2
        assert "no append-only file" in server.log and "--allow-data-loss" in server.log
        assert shared_redis.client.keys() == []
        server.options.append("--allow-data-loss")
        await server.start()


@pytest.mark.parametrize(
    "setting", ["appendonly no", "appendfsync everysec", "appendfsync no", "no-appendfsync-on-rewrite yes"]
)
async def test_the_fix_in_the_refusal_of_an_unsafe_redis_works(own_redis, setting):
    own_redis.client.config_set(*setting.split())
    fix = (await refusal(own_redis.url, None, durable=True)).split("`")[1]
    own_redis.client.execute_command(*fix.split())
    async with open_database(own_redis.url, None, durable=True) as database:
        await database.check()


async def test_a_redis_that_hides_its_settings_is_refused_unless_the_owner_accepts_the_risk(
    own_redis, tmp_path
):
    url = user_with(own_redis, f"{RIGHTS} -config|get")
    assert "+config|get" in await refusal(url, None, durable=True)
    hosted = 'rename-command CONFIG ""\n'
    with RedisServer(tmp_path / "stock", config=hosted) as redis:
        assert "no append-only file" in await refusal(redis.url, None, durable=True)
    with RedisServer(tmp_path / "durable", *DURABLE, config=hosted) as redis:
        assert "--allow-data-loss" in await refusal(redis.url, None, durable=True)
        async with open_database(redis.url, None) as database:
            await database.check()
