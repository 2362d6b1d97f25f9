import asyncio
import re

import pytest

from samedeal.errors import Refused
from samedeal.features.accounts.store import Player, PlayerStore
from samedeal.features.admin import ExclusionStore
from samedeal.race.names import name_key
from samedeal.storage.snapshot import take_snapshot


@pytest.fixture
def players(database):
    return PlayerStore(database)


async def refusal(call):
    with pytest.raises(Refused) as refused:
        await call
    return refused.value.code


async def name_given(players, name):
    return (await players.register(name, False))[0].name


async def test_the_token_is_the_identity(players):
    player, token, _ = await players.register("  north ", True)
    assert re.fullmatch("[0-9a-z]{10}", player.id)
    assert await players.identify(token) == await players.get(player.id) == Player(player.id, "north", True)


async def test_no_other_text_is_a_token(players):
    player, token, recovery = await players.register("north", False)
    _, other, _ = await players.register("south", False)
    for guess in ("", player.id, token[:-1], token + "x", player.id + other[10:], recovery, "\ud800" * 50):
        assert await refusal(players.identify(guess)) == "unknown_token"
    assert await refusal(players.recover(token)) == "unknown_token"
    assert await refusal(players.recover("")) == "unknown_token"
    assert await refusal(players.get("0123456789")) == "unknown_token"


async def test_secrets_are_stored_only_as_digests(players, database):
    player, token, recovery = await players.register("north", False)
    _, second = await players.recover(recovery)
    stored = repr(await take_snapshot(database)).casefold()
    assert player.id in stored
    for secret in (token[10:], second[10:], recovery, recovery.replace("-", "")):
        assert secret.casefold() not in stored


async def test_a_recovery_code_works_as_people_type_it_and_older_tokens_stay_good(players):
    player, token, code = await players.register("north", False)
    while not {"0", "1"} <= set(code):
        code = await players.new_recovery(player.id)
    tokens = {token}
    for typed in (
        code,
        f" {code.lower()}\n",
        code.replace("-", ""),
        code.replace("-", " \u2013 "),
        code.replace("0", "O").replace("1", "l"),
        code.replace("1", "I"),
    ):
        recovered, token = await players.recover(typed)
        assert recovered == player
        tokens.add(token)
    assert [await players.identify(token) for token in tokens] == [player] * 7


async def test_a_new_recovery_code_ends_the_old_one(players):
    player, _, old = await players.register("north", False)
    new = await players.new_recovery(player.id)
    assert (await players.recover(new))[0] == player
    assert await refusal(players.recover(old)) == "unknown_token"


async def test_a_taken_name_gets_a_visible_suffix_however_it_is_disguised(players):
    typed = ("north", "north ", "NORTH", "nor\u200bth", "north #2", "deleted  player")
    assert [await name_given(players, name) for name in typed] == [
        "north",
        "north #2",
        "NORTH #3",
        "north #4",
        "north #2 #2",
        "deleted player #2",
    ]


async def test_a_crowd_that_wants_one_name_all_get_in(players):
    names = await asyncio.gather(*(name_given(players, "n" * 24) for _ in range(30)))
    assert len(set(map(name_key, names))) == 30
    assert max(map(len, names)) == 24


async def test_renaming_frees_the_old_name_and_takes_nobody_elses(players):
    north, token, _ = await players.register("north", False)
    await players.register("south", False)
    assert (await players.rename(north.id, "North")).name == "North"
    assert await name_given(players, "north") == "north #2"
    assert (await players.rename(north.id, "south")).name == "south #2"
    assert await name_given(players, "north") == "north"
    assert await refusal(players.rename(north.id, " ")) == "bad_name"
    assert (await players.identify(token)).name == "south #2"


async def test_a_banned_player_can_do_nothing_until_the_ban_is_lifted(players, database):
    player, token, recovery = await players.register("north", False)
    await ExclusionStore(database).change([player.id], excluded=True)
    for call in (
        players.identify(token),
        players.recover(recovery),
        players.get(player.id),
        players.rename(player.id, "south"),
        players.new_recovery(player.id),
    ):
        assert await refusal(call) == "banned"
    await ExclusionStore(database).change([player.id], excluded=False)
    assert await players.identify(token) == player


async def test_nothing_brings_back_a_deleted_player(players, database):
    player, token, recovery = await players.register("north", False)
    await players.delete(player.id)
    for call in (players.identify(token), players.recover(recovery), players.set_name(player.id, "south")):
        assert await refusal(call) == "unknown_token"
    assert await name_given(players, "north") == "north"
