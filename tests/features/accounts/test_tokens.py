import contextlib
from unittest import mock

from samedeal.features.accounts import keys
from samedeal.features.accounts.store import MOST_TOKENS, PlayerStore
from samedeal.storage.remote import connect


async def test_the_token_that_has_gone_unused_for_longest_makes_way(database):
    players = PlayerStore(database)
    player, first, code = await players.register("north", False)
    later = [(await players.recover(code))[1] for _ in range(MOST_TOKENS - 1)]
    assert await players.behind(first) == player.id

    _, newest = await players.recover(code)

    assert [await players.behind(token) for token in (first, later[0], later[1], newest)] == [
        player.id,
        None,
        player.id,
        player.id,
    ]
    fields = await database.redis.hkeys(keys.player(player.id))
    assert sum(field.startswith(b"token:") for field in fields) == MOST_TOKENS


async def test_a_node_whose_clock_is_behind_does_not_make_a_new_token_the_oldest(redis_url):
    async with contextlib.aclosing(await connect(redis_url)) as database:
        players = PlayerStore(database)
        player, _, code = await players.register("north", False)
        for _ in range(MOST_TOKENS):
            await players.recover(code)
        with mock.patch("time.time", return_value=1.0):
            _, token = await players.recover(code)
        await players.recover(code)
        assert await players.behind(token) == player.id
