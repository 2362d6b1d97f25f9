import pytest

from samedeal.errors import Refused
from samedeal.race.names import DELETED_NAME, renamed
from samedeal.runtime import rewriting
from samedeal.runtime.appends import room_key
from samedeal.services import Services
from samedeal.storage.backups import read_backup
from samedeal.storage.memory import in_memory
from samedeal.storage.migration import migrate
from samedeal.storage.snapshot import replace_all, take_snapshot
from samedeal.transport.options import Options
from tests.storage.test_format import FORMAT_2
from tests.support.sockets import start_race
from tests.support.waiting import wait_until


@pytest.fixture
async def command(database):
    """As `samedeal admin` has it: in no node."""
    services = Services(database, Options())
    async with services.node.visiting():
        yield services.admin.moderation


async def all_stored(database):
    return repr(await take_snapshot(database))


def names_in(client):
    return [each["name"] for each in (*client.room["members"], *client.room["race"]["racers"])]


async def test_a_banned_host_is_out_at_once_and_the_rest_race_on(start_node, command, player, wire):
    here, there = await start_node(), await start_node()
    host, guest = await player(here, "north"), await player(there, "south")
    code = await start_race(host, guest)
    onlooker = await wire(there, token=host.token)
    await onlooker.ok("watch", room=code)

    await command.ban(host.id, banned=True)

    with pytest.raises(Refused):
        await host.request("kick", member=guest.id)
    with pytest.raises(Refused, match="banned"):
        await host.until(lambda: False)
    assert (await onlooker.next("removed"))["code"] == "banned"
    assert await onlooker.refusal("watch", room=code) == "banned"
    await guest.request("sync")
    assert (guest.room["host"], len(guest.room["members"])) == (guest.id, 1)
    await guest.resign()
    await guest.finished()
    await guest.ready()
    await guest.until(lambda: guest.room["phase"] == "racing")


async def test_an_old_name_is_gone_from_rooms_ghosts_and_backups(
    start_node, command, database, player, monkeypatch
):
    monkeypatch.setattr(rewriting, "_PAGE", 4)
    node = await start_node()
    host, guest, chaser = [await player(node, name) for name in ("Zebedee", "south", "east")]
    code = await start_race(host, guest, public=True)
    await host.request("chat", text="my address")
    await guest.request("chat", text="good luck")
    await host.play("D")
    for racer in (host, guest):
        await racer.resign()
    await guest.finished()
    ghost = {"race": guest.room["race"]["id"], "seat": 0}
    await wait_until(lambda: database.redis.exists(f"samedeal:archive:{ghost['race']}"))
    await chaser.join((await chaser.request("create", settings={"countdown": 0}, ghost=ghost))["code"])
    await chaser.ready()
    await chaser.started()

    await host.request("rename", name="Yolanda")
    await chaser.until(lambda: names_in(chaser) == ["east", "Yolanda"] * 2)
    await guest.until(lambda: names_in(guest) == ["Yolanda", "south"] * 2)

    await command.rename(host.id, "Xavier")
    assert [room["host"] for room in (await node.get("/api/rooms")).json()["rooms"]] == ["Xavier"]
    stored = await all_stored(database)
    assert [name in stored for name in ("Zebedee", "Yolanda", "Xavier")] == [False, False, True]

    await command.delete(host.id)
    assert "xavier" not in (await all_stored(database)).lower()
    await chaser.play("D")
    assert names_in(chaser) == ["east", DELETED_NAME] * 2
    latecomer = await player(await start_node(), "west")
    await latecomer.join(code)
    await latecomer.request("sync")
    assert [(line["name"], line["text"]) for line in latecomer.chat] == [("south", "good luck")]
    assert "my address" not in await all_stored(database)
    returning = await player(node)
    await returning.watch(code)
    await returning.request("sync")
    assert [line["text"] for line in returning.chat] == ["good luck"]
    lifetimes = [await database.redis.ttl(room_key(room, "log")) for room in (code, chaser._entry[1])]
    assert lifetimes[0] > 3600
    assert lifetimes[1] == -1


async def test_a_rename_reaches_a_spectators_chat_and_reads_no_other_room(
    start_node, command, database, player, monkeypatch
):
    node = await start_node()
    host, other, watcher = [await player(node, name) for name in ("north", "south", "Zebedee")]
    await other.create_room()
    await watcher.watch(code := await host.create_room())
    await watcher.request("chat", text="hello")
    read, run = set(), database.run

    async def note_logs(script, keys, args, **options):
        if script is rewriting._FIND:
            read.update(keys)
        return await run(script, keys, args, **options)

    monkeypatch.setattr(database, "run", note_logs)
    monkeypatch.setattr(database, "compact", None)
    await command.rename(watcher.id, "Xavier")

    assert read == {room_key(code, "log")}
    assert "Zebedee" not in await all_stored(database)
    assert await database.redis.zscore("samedeal:jobs", "compact nightly")


async def test_only_expired_rooms_leave_the_index(database, monkeypatch):
    index, now = rewriting.MentionIndex(database), await database.now()
    for code in ("ALIVE", "GONE"):
        await index.note(code, ["north"])
    await database.redis.xadd(room_key("ALIVE", "log"), {"*": "[]"})

    async def later():
        return now + 3 * 86_400_000

    monkeypatch.setattr(database, "now", later)
    await index.note("OPENING", ["north"])
    await index.drop_expired()
    assert await index.rooms_of("north") == ["OPENING", "ALIVE"]


async def test_a_rename_reaches_the_rooms_of_an_earlier_format(tmp_path):
    database = in_memory()
    await replace_all(database, read_backup(FORMAT_2.backup))
    await migrate(database, tmp_path)
    await database.redis.delete(f"samedeal:open:{FORMAT_2.facts['room']}")  # It has a minute left to live.
    services = Services(database, Options())
    async with services.node.visiting():
        for name in ("north", "east", "west"):
            assert f'"{name}"' in await all_stored(database)
            await services.admin.moderation.rename(FORMAT_2.facts["tokens"][name][:10], name[::-1])
            assert f'"{name}"' not in await all_stored(database)


async def test_a_rewrite_that_was_overtaken_puts_no_name_back(start_node, command, database, player):
    host = await player(await start_node(), "Zebedee")
    code, rewriter = await host.create_room(), rewriting.Rewriter(database)
    seen = await rewriter.mentions(code, host.id)
    await command.rename(host.id, "Xavier")

    await rewriter.rewrite(code, {stored: renamed(event, {host.id: "Yolanda"}) for stored, event in seen})

    assert "Yolanda" not in await all_stored(database)


async def test_a_closed_room_ends_its_race_and_takes_nobody(start_node, command, player, set_timers):
    set_timers(ROUTINE_SCALE=0.1, RACE_LEASE_MS=1000)
    node = await start_node()
    host, watcher = await player(node, "north"), await player(node)
    code = await start_race(host, public=True)
    race = host.room["race"]["id"]
    await watcher.watch(code)

    assert await command.close(f"https://cards.example/r/{code.lower()}") == code

    for client in (host, watcher):
        with pytest.raises(Refused, match="closed"):
            await client.until(lambda: False)
    for enter in (host.join, watcher.watch):
        with pytest.raises(Refused, check=lambda refused: refused.code == "no_room"):
            await enter(code)
    assert (await node.get("/api/rooms")).json()["rooms"] == []

    async def is_archived():
        return (await node.get(f"/api/races/{race}")).status == 200

    await wait_until(is_archived)
