import pytest

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore
from samedeal.features.accounts.avatars import AvatarStore
from samedeal.protocol.avatars import MOST_FOLLOWED, Avatar
from tests.storage.test_backup import Place

FOX, OWL = {"colour": "coral", "picture": "fox"}, {"colour": "sky", "picture": "owl"}
NOBODY = "0" * 10


def id_of(socket):
    return socket.me["player"]["id"]


async def heard(socket):
    return (await socket.next("avatars"))["avatars"]


async def test_followers_on_another_node_hear_of_a_choice_and_of_its_deletion(
    set_timers, start_node, database, wire
):
    set_timers(ROUTINE_SCALE=0.1)
    here, there = await start_node(), await start_node()
    north, south = await wire(here, name="north"), await wire(here, name="south")
    watcher = await wire(there)

    await watcher.ok("follow_avatars", players=[id_of(north), NOBODY, "version"])
    assert await heard(watcher) == {id_of(north): None, NOBODY: None}

    await south.ok("choose_avatar", avatar=OWL)
    await north.ok("choose_avatar", avatar=FOX)
    assert await heard(watcher) == {id_of(north): FOX}

    await watcher.ok("follow_avatars", players=[id_of(south)])
    assert await heard(watcher) == {id_of(south): OWL}

    await PlayerStore(database).delete(id_of(north))
    assert await heard(watcher) == {id_of(north): None}
    with pytest.raises(Refused):
        await AvatarStore(database).choose(id_of(north), Avatar(**FOX))


async def test_a_socket_follows_only_the_latest_players_that_it_named(set_timers, start_node, wire):
    set_timers(ROUTINE_SCALE=0.1)
    node = await start_node()
    north, south = await wire(node, name="north"), await wire(node, name="south")
    watcher = await wire(node)
    players = [id_of(north), id_of(south), *(f"{number:010}" for number in range(MOST_FOLLOWED - 1))]
    for first in range(0, len(players), 100):
        await watcher.ok("follow_avatars", players=players[first : first + 100])
        await heard(watcher)

    await north.ok("choose_avatar", avatar=FOX)
    await south.ok("choose_avatar", avatar=OWL)

    assert await heard(watcher) == {id_of(south): OWL}


async def test_only_a_player_can_choose_and_only_from_the_set(start_node, database, wire):
    node = await start_node()
    north, nameless = await wire(node, name="north"), await wire(node)
    await north.ok("choose_avatar", avatar=FOX)

    await nameless.refusal("choose_avatar", avatar=OWL)
    for wrong in ({"colour": "#fff"}, {"picture": "ghost"}, {"picture": "https://example.com/me.png"}):
        await north.refusal("choose_avatar", avatar=OWL | wrong)

    assert await AvatarStore(database).read([id_of(north)]) == (1, {id_of(north): Avatar(**FOX)})


async def test_a_backup_has_the_avatars(redis_url, tmp_path):
    old, new = Place("given", redis_url, None), Place("memory", None, tmp_path / "new")
    async with old.open() as database:
        north, _, _ = await PlayerStore(database).register("north", bot=False)
        await AvatarStore(database).choose(north.id, Avatar(**FOX))
    assert (await old.run("backup", tmp_path / "backup")).exit_code == 0
    assert (await new.run("restore", tmp_path / "backup")).exit_code == 0
    async with new.open() as database:
        assert (await AvatarStore(database).read([north.id]))[1] == {north.id: Avatar(**FOX)}
