import contextlib
import itertools
from unittest import mock

from samedeal.features.accounts.store import MOST_TOKENS, PlayerStore
from samedeal.storage.remote import connect


async def test_the_token_that_has_gone_unused_for_longest_makes_way(database, monkeypatch):
    times = itertools.count(await database.now() - 1000)  # No two tokens are made in one millisecond.
    monkeypatch.setattr(database, "now", mock.AsyncMock(side_effect=times))
    players = PlayerStore(database)
    player, first, code = await players.register("north", False)
    later = [(await players.recover(code))[1] for _ in range(MOST_TOKENS - 1)]
    assert await players.id_of_token(first) == player.id

    _, newest = await players.recover(code)

    assert [await players.id_of_token(token) for token in (first, later[0], later[1], newest)] == [
        player.id,
        None,
        player.id,
        player.id,
    ]
    fields = await database.redis.hkeys(f"samedeal:{{ledger}}:player:{player.id}")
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
        assert await players.id_of_token(token) == player.id


async def test_a_tokens_use_is_stamped_with_the_servers_time_and_not_the_wall_clocks(site, monkeypatch):
    async def stamps():
        fields = await site.database.redis.hgetall(f"samedeal:{{ledger}}:player:{player.id}")
        return {float(value or 0) for name, value in fields.items() if name.startswith(b"token:")}

    monkeypatch.setattr(site.database.timekeeper, "estimate", lambda: site.now)
    player, token, code = await site.players.register("pole", False)
    await site.players.recover(code)
    made = site.now / 1000
    site.now += 7_200_000
    await site.players.identify(token)

    assert await stamps() == {made, made + 7200}
