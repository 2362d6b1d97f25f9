import csv
import io
import re

import openpyxl
import pytest

from samedeal.protocol import moderation
from samedeal.protocol.registry import REQUESTS, ROUTES
from samedeal.storage.backups import read_backup
from samedeal.storage.timekeeper import TTL_MARGIN_S
from tests.support.races import Run
from tests.support.site import Site
from tests.support.waiting import wait_until


@pytest.fixture
async def node(start_node, tmp_path, set_timers):
    set_timers(ROUTINE_SCALE=0.2)
    return await start_node(backup_dir=tmp_path / "backups")


@pytest.fixture
async def owner(node, wire):
    owner = await wire(node, name="owner")
    await owner.ok("claim_server", secret=await node.services.admin.owners.offer())
    return owner


def read(node, who, path=""):
    return node.get(f"/api/admin{path}", {"Authorization": f"Bearer {who.me['token']}"})


async def test_the_first_link_lasts_half_an_hour_of_the_servers_time_whatever_the_wall_clock_does(site):
    owners = site.services.admin.owners
    expired = await owners.offer()
    site.now += 1
    valid = await owners.offer()
    assert await site.database.redis.ttl("samedeal:{owners}:claims") > TTL_MARGIN_S

    site.now += 1_800_000 - 1
    assert [await owners.claim(site.north.id, secret) for secret in (expired, valid)] == [False, True]


async def test_every_nodes_link_works_until_one_is_used(node, wire):
    owners = node.services.admin.owners
    north, south = await wire(node, name="north"), await wire(node, name="south")
    secret, later = await owners.offer(), await owners.offer()

    assert await south.refusal("claim_server", secret="made up") == "forbidden"
    await north.ok("claim_server", secret=secret)
    assert await south.refusal("claim_server", secret=later) == "forbidden"
    await north.ok("claim_server", secret=secret)
    assert await south.refusal("claim_server", secret=secret) == "forbidden"
    assert await owners.offer() is None


async def test_nobody_but_an_owner_can_read_or_act(node, owner, wire):
    north = await wire(node, name="north")
    routes = [route for route in ROUTES if route.path.startswith("/api/admin")]
    assert {route.access for route in routes} == {"owner"}
    for route in routes:
        path = re.sub(r"{\w+}", north.me["player"]["id"], route.path.removeprefix("/api/admin"))
        assert [(await read(node, north, path)).status, (await node.get(f"/api/admin{path}")).status] == [
            404,
            404,
        ]
    for request in (each for each in REQUESTS if each.__module__ == moderation.__name__):
        fields = dict.fromkeys(set(request.__struct_fields__) - {"id", "undo"}, owner.me["player"]["id"])
        assert await north.refusal(request.__struct_config__.tag, **fields) == "forbidden"
    assert await owner.refusal("ban_player", player=owner.me["player"]["id"]) == "forbidden"


async def test_the_overview_covers_every_node(node, owner, start_node, player):
    other = await start_node()
    north, _ = await player(other, "north"), await player(other)
    code = await north.create_room()

    async def with_a_room():
        overview = (await read(node, owner)).json()
        return overview["rooms"] and overview

    overview = await wait_until(with_a_room)
    assert ([each["name"] for each in overview["online"]], overview["nameless"]) == (["north", "owner"], 1)
    assert [(room["code"], room["members"][0]["name"]) for room in overview["rooms"]] == [(code, "north")]


async def test_a_flagged_win_is_struck_off_logged_and_exported(node, owner, database):
    site = Site(database)
    cheat, rival = await site.join("=cheat()"), await site.join("Zoë")
    race = await site.race(Run(cheat, 900), Run(rival, 60_000))
    (flagged,) = (await read(node, owner, "/flagged")).json()["races"]

    await owner.ok("void_result", race=flagged["race"], player=flagged["player"]["id"])

    assert (await read(node, owner, "/flagged")).json()["races"] == []
    (found,) = (await read(node, owner, "/players?text=CHEAT")).json()["players"]
    assert [
        each["void"] for each in (await read(node, owner, f"/players/{found['id']}")).json()["races"]
    ] == [True]
    act = (await read(node, owner, "/log")).json()["acts"][0]
    assert (act["kind"], act["by"]["name"], act["player"]["id"], act["subject"]) == (
        "void",
        "owner",
        cheat.id,
        race.id,
    )
    rows = csv.DictReader((await read(node, owner, "/results.csv")).body.decode("utf-8-sig").splitlines())
    assert [(row["race"], row["name"], row["seconds"], row["struck"]) for row in rows] == [
        (race.id, "'=cheat()", "0.9", "1"),
        (race.id, "Zoë", "60.0", "0"),
    ]
    heading, *rows = openpyxl.load_workbook(
        io.BytesIO((await read(node, owner, "/results.xlsx")).body)
    ).active.values
    cells = dict(zip(heading, rows[0], strict=True))
    assert [cells[name] for name in ("name", "seconds", "deal")] == ["=cheat()", 0.9, race.started.deal]


async def test_a_link_back_works_once_and_brings_a_new_recovery_code(node, owner, wire):
    north = await wire(node, name="north")
    way = await owner.ok("link_back", player=north.me["player"]["id"])

    back = await wire(node, recovery=way["recovery"])

    assert back.me["player"] == north.me["player"]
    late = await wire(node, hello=False)
    for dead in (way["recovery"], north.me["recovery"]):
        assert await late.refusal("hello", recovery=dead) == "unknown_token"
    await late.ok("hello", recovery=back.me["recovery"])


async def test_a_backup_is_made_listed_and_downloaded(node, owner, tmp_path):
    await owner.ok("back_up")

    (file,) = (await read(node, owner, "/backups")).json()["files"]
    (tmp_path / "copy").write_bytes((await read(node, owner, f"/backups/{file['name']}")).body)
    assert owner.me["player"]["id"] in repr(read_backup(tmp_path / "copy"))
    (tmp_path / "backups" / "notes").write_text("private")
    assert (await read(node, owner, "/backups/notes")).status == 404
