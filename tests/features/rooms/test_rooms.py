"""Rooms over real sockets."""

import hashlib

import pytest
from websockets.exceptions import ConnectionClosed

from samedeal.client import Refused
from samedeal.rules.deals import deal_numbered
from tests.support.samples import shortest_win
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until

WIN = shortest_win()


async def test_a_move_is_a_small_ack_to_its_maker_totals_to_a_rival_and_a_step_to_a_watcher(server, wire):
    north, south, fan = await wire(server, name="north"), await wire(server, name="south"), await wire(server)
    code = (await north.ok("create", settings={"seed": "#1", "countdown": 0}))["code"]
    await fan.ok("watch", room=code)
    for racer in (north, south):
        await racer.ok("join", room=code)
    for racer in (north, south):
        await racer.ok("ready")
    race = (await north.next("board"))["race"]

    await north.send("move", race=race, seq=1, move="D")
    four_of_hearts = deal_numbered(1)[28]
    assert await north.next("ack") == [1, 1, 28, four_of_hearts]
    assert await south.next("totals") == [2, 0, 0, 21, 1]
    assert await fan.next("steps") == [3, [0, "D", 28, four_of_hearts]]
    assert (len(south.all("board")), south.all("watched")) == (1, [])


async def test_a_resend_gets_its_ack_after_the_finish_and_a_rival_command_a_resync(server, wire):
    north = await wire(server, name="north")
    _, race = await north.race_alone()
    draw = {"race": race, "seq": 1, "move": "D", "id": 7}
    await north.send("move", **draw)
    ack = await north.next("ack")

    assert await north.refusal("move", race=race, seq=1, move="R") == "out_of_step"
    board = await north.next("board")
    assert (board["moves"], board["last"]) == (["D"], 7)

    await north.ok("resign", race=race)
    await north.next("room", where=lambda room: room["phase"] == "finished")
    await north.send("move", **draw)
    assert await north.next("ack") == ack


async def test_a_resent_request_takes_effect_once(server, wire):
    north = await wire(server, name="north")
    await north.ok("join", room=(await north.ok("create"))["code"])
    for _ in range(2):
        await north.send("add_bot", speed="fast", id=41)
        await north.send("chat", text="hello", id=42)
    await north.ok("chat", text="done")
    await north.next("chat", where=lambda line: line["text"] == "done")
    assert [line["text"] for line in north.all("chat")] == ["hello", "done"]
    assert [member["kind"] for member in north.all("room")[-1]["members"]] == ["person", "bot"]


async def test_no_card_is_sent_in_the_countdown(server, wire):
    north = await wire(server, name="north")
    await north.race_alone(countdown=1)
    arrived = (await north.ok("ping"))["now"]
    rooms = north.all("room")
    assert [room["phase"] for room in rooms][-2:] == ["countdown", "racing"]
    assert arrived >= rooms[-1]["race"]["starts"]
    assert north.heard.index(north.all("board")[0]) > north.heard.index(rooms[-1])


async def test_a_sealed_number_and_tokens_appear_nowhere_before_the_end(server, wire):
    north, fan = await wire(server, name="north"), await wire(server)
    code, race = await north.race_alone(seed=None, watching="live")
    await fan.ok("watch", room=code)
    await north.send("move", race=race, seq=1, move="D")
    await fan.next("steps")
    paths = [f"/api/rooms/{code}", "/api/rooms", f"/api/races/{race}", "/metrics", f"/r/{code}"]
    public = str([north.heard, fan.heard, [(await server.get(path)).text for path in paths]])

    await north.ok("resign", race=race)
    revealed = (await fan.next("room", where=lambda room: room["phase"] == "finished"))["race"]
    opening = f"{revealed['deal']}:{revealed['salt']}".encode()
    assert hashlib.sha256(opening).hexdigest() == fan.all("room")[0]["race"]["commitment"]
    assert revealed["deal"] not in public
    assert not any(
        secret in server.log for secret in (revealed["deal"], north.me["token"], north.me["recovery"])
    )


async def test_a_racer_cannot_watch_their_own_race_by_any_route(server, wire, player):
    north, south = await player(server, "north"), await player(server, "south")
    code = await start_race(north, south)
    as_self, anonymous = await wire(server, token=north.token), await wire(server)
    key = (await as_self.ok("watch", room=code))["key"]
    await as_self.ok("watch", key=key)
    await anonymous.ok("watch", room=code)
    await anonymous.ok("hello", token=north.token)
    await south.play("D")
    for spy in (as_self, anonymous):
        await spy.next("totals")
        assert spy.all("steps") == []
    assert as_self.all("watched") == []

    await north.resign()
    await north.until(lambda: north._view.watched)
    assert north.position(1)["waste"] == ["4H"]


@pytest.mark.parametrize("watching", ["delayed", "progress"])
async def test_the_host_s_watching_setting_holds_for_spectators_until_the_end(server, wire, player, watching):
    north, south = await player(server, "north"), await player(server, "south")
    code = await start_race(north, south, watching=watching)
    await south.resign()
    by_code, by_key, late = await wire(server), await wire(server), await wire(server, name="late")
    await by_key.ok("watch", key=(await by_code.ok("watch", room=code))["key"])
    await late.ok("join", room=code)
    await north.play("D")
    for viewer in (by_code, by_key, late):
        await viewer.next("totals")
        assert viewer.all("steps") == []
        assert [board["moves"] for board in viewer.all("watched")] == (
            [[], []] if watching == "delayed" else []
        )
    if watching == "delayed":
        await south.until(lambda: south.room["race"]["racers"][0]["moves"] == 1)
        assert south._view.watched[0].moves == []  # A racer who gave up sees what spectators see.
    else:
        assert south._view.watched == {}
    assert (await server.get(f"/api/races/{north.room['race']['id']}")).status == 404

    await north.resign()
    await by_key.next("watched", where=lambda board: board["moves"] == ["D"])


async def test_a_watch_only_link_never_gives_the_code_away(server, wire):
    north, fan = await wire(server, name="north"), await wire(server, name="fan")
    code, _ = await north.race_alone()
    reply = await fan.ok("watch", key=(await north.ok("join", room=code))["key"])
    await north.ok("chat", text=f"we are in {code}")
    await fan.next("chat")
    assert await fan.refusal("chat", text="let me in") == "forbidden"
    assert code not in str([reply, fan.heard])


async def test_only_public_rooms_with_someone_in_them_are_listed(server, player):
    north, south = await player(server, "north"), await player(server, "south")
    private, public = await south.create_room(public=False), await north.create_room()

    async def listed():
        return {room["code"] for room in (await server.get("/api/rooms")).json()["rooms"]} & {private, public}

    assert await wait_until(listed) == {public}
    await north.leave()

    async def none_listed():
        return not await listed()

    await wait_until(none_listed)


async def test_a_dropped_racer_shows_offline_and_is_still_racing(server, wire, player):
    north, fan = await wire(server, name="north"), await player(server)
    await fan.watch((await north.race_alone())[0])
    north.socket.transport.abort()
    await fan.until(lambda: not fan.room["members"][0]["online"])
    assert fan.room["race"]["racers"][0]["status"] == "racing"


async def test_a_late_join_from_the_same_page_makes_it_reconnect_rather_than_give_up(server, wire):
    page = await wire(server, name="north")
    code = (await page.ok("create"))["code"]
    await page.ok("join", room=code, tab="page")
    await (await wire(server, token=page.me["token"])).ok("join", room=code, tab="page", resume=True)
    with pytest.raises(ConnectionClosed) as closed:
        await page.next("removed")
    assert closed.value.rcvd.code == 1012


async def test_a_kicked_player_is_told_and_cannot_return(server, player):
    north, south = await player(server, "north"), await player(server, "south")
    code = await start_race(north, south)
    await north.request("kick", member=south.id)
    for attempt in (south.until(lambda: False), south.join(code)):
        with pytest.raises(Refused, match="removed you"):
            await attempt


async def test_the_time_limit_and_the_grace_end_a_race_by_themselves(server, player):
    north, south = await player(server, "north"), await player(server, "south")
    await start_race(north, time_limit=1)
    assert (await north.finished())[0]["status"] == "unfinished"

    await start_race(north, south, seed=WIN.deal, grace=1)
    await play_all(north, WIN.moves)
    winner, _ = await south.finished()
    assert south.room["race"]["ended"] - south.room["race"]["starts"] == winner["ms"] + 1000


async def test_a_typed_number_that_cannot_be_won_is_flagged_and_may_be_kept(server, player):
    north = await player(server, "north")
    await start_race(north, seed="2")
    assert north.room["deal"] == {"deal": "2", "verdict": "unwinnable", "next": "3"}
    assert north.room["race"]["deal"] == "2"


async def test_a_phrase_gives_everyone_the_same_winnable_deal(server, player):
    north = await player(server, "north")
    await north.create_room(seed="Friday night")
    appraisal = await north.request("appraise", game="trigon", seed=" FRIDAY  night")
    assert (appraisal["deal"], appraisal["verdict"]) == (north.room["deal"]["deal"], "winnable")


async def test_a_host_s_bot_moves_with_no_one_playing(server, player):
    north, fan = await player(server, "north"), await player(server)
    await fan.watch(await north.create_room(seed=WIN.deal, countdown=0))
    await north.request("add_bot", speed="fast")
    await north.ready()
    await north.started()
    await north.until(lambda: north.room["race"]["racers"][1]["moves"])
    await fan.until(lambda: 1 in fan._view.watched and fan._view.watched[1].moves)
    assert north.room["race"]["racers"][1]["kind"] == "bot"
