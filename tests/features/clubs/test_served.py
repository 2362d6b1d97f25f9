"""Clubs and rounds over real sockets."""

import asyncio
import base64
import time

import pytest

from samedeal.client import Refused
from samedeal.storage.opening import open_database
from tests.support.site import Site
from tests.support.waiting import wait_until


async def club_of(server, player, *names):
    members = [await player(server, name) for name in names]
    made = await members[0].request("create_club", name="Owls", timezone="Asia/Tokyo", rhythm=None)
    for member in members[1:]:
        await member.request("join_club", invite=made["invite"])
    return made["club"], *members


async def read(server, path, viewer):
    return await server.get(f"/api/{path}", {"Authorization": f"Bearer {viewer.token}"})


async def test_one_attempt_each_beside_ghosts_and_then_the_deal_opens(server, player):
    club, north, south = await club_of(server, player, "north", "south")
    outsider, phone = await player(server, "east"), await player(server, token=north.token)
    closes = int(time.time() * 1000) + 600_000
    round = (await north.request("open_round", club=club, closes=closes, settings={"countdown": 0}))["round"]
    both = await asyncio.gather(*(device.request("attempt", round=round) for device in (north, phone)))
    [code] = {answer["code"] for answer in both}
    for stranger, refusal in ((south, "forbidden"), (outsider, "no_room")):
        for enter in (stranger.join, stranger.watch):
            with pytest.raises(Refused) as refused:
                await enter(code)
            assert refused.value.code == refusal
    assert (await read(server, f"rooms/{code}", outsider)).status == 404

    await north.join(code)
    await north.started()
    await north.play("D")
    await north.resign()
    await north.finished()
    assert (await north.request("attempt", round=round))["code"] == code

    async def own_race():
        return (await read(server, f"rounds/{round}", north)).json()["standings"][0]["race"]

    race = await wait_until(own_race)
    for path in (f"races/{race}", f"races/{race}/0/review"):
        replies = [await read(server, path, each) for each in (north, south, outsider)]
        assert [reply.status for reply in replies] == [200, 403, 404]
        assert "public" not in replies[0].headers["Cache-Control"]
    for member in (north, south):  # A challenge's room would show the deal to anyone in the club.
        with pytest.raises(Refused, match="secret"):
            await member.request("create", ghost={"race": race, "seat": 0})
    await south.join((await south.request("attempt", round=round))["code"])
    await south.started()
    assert [racer["kind"] for racer in south.room["race"]["racers"]] == ["person", "ghost"]
    assert (await read(server, f"races/{race}", south)).status == 403
    await south.resign()

    async def closed():
        return (await read(server, f"rounds/{round}", north)).json()["closed"]

    await wait_until(closed)
    assert [racer["moves"] for racer in (await read(server, f"races/{round}", south)).json()["racers"]] in (
        [1, 0],
        [0, 1],
    )
    challenge = (await south.request("create", ghost={"race": round, "seat": 0}))["code"]
    assert (await read(server, f"rooms/{challenge}", outsider)).status == 404


async def test_the_clubs_room_is_one_room_keeps_a_table_and_shows_out_a_removed_member(server, player):
    club, north, south = await club_of(server, player, "north", "south")
    both = await asyncio.gather(*(member.request("club_room", club=club) for member in (north, south)))
    [code] = {answer["code"] for answer in both}
    await north.join(code)
    assert "racing_now" in (await read(server, "waiting", south)).body.decode()
    await south.join(code)
    assert north.room["settings"]["grace"] is None
    host = north if north.room["host"] == north.id else south
    await host.request("configure", settings={"countdown": 0, "seed": "1", "public": True})
    for step in ("ready", "started", "resign"):
        for member in (north, south):
            await getattr(member, step)()

    async def live():
        return (await read(server, f"clubs/{club}", north)).json()["live"]

    assert [row["played"] for row in await wait_until(live)] == [1, 1]
    assert code not in (await server.get("/api/rooms")).body.decode()
    await north.request("remove_member", club=club, player=south.id)
    await north.until(lambda: len(north.room["members"]) == 1)
    with pytest.raises(Refused):
        await south.request("chat", text="Still here?")


async def test_an_organiser_can_always_enter_the_room_and_a_closed_room_is_replaced(server, player):
    club, north, south = await club_of(server, player, "north", "south")

    async def enter(member):
        await member.join(code := (await member.request("club_room", club=club))["code"])
        return code

    first = await enter(south)
    await enter(north)
    await south.request("kick", member=north.id)
    second = await enter(north)
    assert first != second == await enter(south)
    async with open_database(None, server.data_dir, attach=True) as database:
        await Site(database).moderation.close(second)
    assert await enter(south) != second


async def test_someone_who_is_removed_in_mid_attempt_is_told_why(server, player):
    club, north, south = await club_of(server, player, "north", "south")
    closes = int(time.time() * 1000) + 600_000
    round = (await north.request("open_round", club=club, closes=closes, settings={"countdown": 0}))["round"]
    await south.join(code := (await south.request("attempt", round=round))["code"])
    await south.started()
    await north.request("remove_member", club=club, player=south.id)
    with pytest.raises(Refused, match="no longer a member"):
        await south.finished()
    with pytest.raises(Refused, match="no longer a member"):
        await south.join(code)


async def test_a_round_outlives_a_kill_and_its_deadline_and_a_calendar_key_needs_no_passphrase(
    redis_with_clock, start_server, player
):
    server = await start_server(redis=redis_with_clock.url, passphrase="open sesame")
    north, south = [await player(server, name, passphrase="open sesame") for name in ("north", "south")]
    made = await north.request("create_club", name="Owls", timezone="UTC", rhythm=None)
    await south.request("join_club", invite=made["invite"])
    closes = int(time.time() * 1000) + 600_000
    asked = {"club": made["club"], "closes": closes, "settings": {"countdown": 0}}
    round = (await north.request("open_round", **asked))["round"]
    await north.join((await north.request("attempt", round=round))["code"])
    await north.started()
    await server.kill()
    redis_with_clock.restart()
    await server.start()

    async def page(path=f"rounds/{round}"):
        basic = f"Basic {base64.b64encode(b':open sesame').decode()}"
        return (
            await server.get(f"/api/{path}", {"Authorization": basic, "Cookie": f"samedeal={south.token}"})
        ).json()

    async def is_too_late():
        return not (await page())["may_play"]

    async def is_closed():
        return (await page())["closed"]

    assert not await is_too_late()
    redis_with_clock.move_to(closes)
    await wait_until(is_too_late)
    await north.play("D")
    assert not await is_closed()
    await north.resign()
    await wait_until(is_closed)
    club = await page(f"clubs/{made['club']}")
    assert (club["rounds"], [row["played"] for row in club["table"]]) == (1, [1, 0])
    feed = f"/api/clubs/{made['club']}/calendar.ics"
    assert [(await server.get(feed + key)).status for key in (f"?key={club['calendar_key']}", "")] == [
        200,
        401,
    ]
