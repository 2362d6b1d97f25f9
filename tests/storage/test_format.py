"""What a release stored must stay readable. If this fails, mend the code: never remake the files."""

import asyncio
import functools
import json
from urllib.parse import quote

import pytest

from samedeal.errors import Refused
from tests.storage.test_backup import samedeal
from tests.support.clubs import DAY
from tests.support.moved_clock import RedisWithClock
from tests.support.samples import DATA
from tests.support.sockets import play_all
from tests.support.waiting import wait_until

TEN_YEARS = 3653 * DAY


def cut_to(answer, recorded):
    """An answer without the fields that have been added since."""
    if isinstance(answer, dict) and isinstance(recorded, dict):
        return {name: cut_to(answer[name], recorded[name]) for name in recorded if name in answer}
    if isinstance(answer, list) and isinstance(recorded, list) and len(answer) == len(recorded):
        return list(map(cut_to, answer, recorded))
    if isinstance(answer, str) and isinstance(recorded, str) and "\r\n" in recorded:  # A CSV file
        columns = recorded.partition("\r\n")[0].count(",") + 1
        added = answer.partition("\r\n")[0].count(",") + 1 - columns
        return "\r\n".join(line.rsplit(",", added)[0] for line in answer.split("\r\n"))
    return answer


def without_removed(recorded):
    """Release 1.2 dropped these fields. They were worked out on reading, and never stored."""
    removed = {"step_progress", "daily", "handicap", *(["by_handicap"] if "table" in recorded else [])}
    # Whoever has played an open round now gets these two, which were null.
    if "points" in recorded and recorded.get("race", "") is None:
        removed |= {"race", "moves"}
    return {name: value for name, value in recorded.items() if name not in removed}


class Frozen:
    """A backup and its recording: a row of `facts`, such as the race under way, and then the answers.

    An answer's `as` names the player who asked. One that is `dated` holds only on the day of the backup.
    """

    def __init__(self, name, adapt=None):
        self.backup = DATA / f"format-{name}.backup"
        lines = self.backup.with_suffix(".jsonl").read_text().splitlines()
        self.facts, *self.answers = (json.loads(line, object_hook=adapt) for line in lines)

    async def restore(self, *place):
        assert (await samedeal("restore", self.backup, *place)).exit_code == 0

    async def serve_at(self, later, start_server, redis, place, *, keys_expire):
        """A restore gives keys the time that they had left, so they expire only if time passes after it."""
        redis.move_to(self.facts["at"] if keys_expire else later)
        await self.restore(*place)
        redis.move_to(later)
        return await start_server(redis=redis.url, timers={"CLOCK_TRIAL_MS": 0})

    async def read(self, server, path, viewer=None):
        headers = {"Cookie": self.facts["cookie"]} if "cookie" in self.facts else {}
        if viewer:
            headers["Authorization"] = f"Bearer {self.facts['tokens'][viewer]}"
        reply = await server.get(path, headers)
        return reply.json() if reply.headers.get_content_type() == "application/json" else reply.text

    async def check_answers(self, server, *place, dated=True):
        """Both with the boards that were stored, and with boards rebuilt from the results."""

        async def check(rows):
            for row in rows:
                answer = await self.read(server, row["path"], row.get("as"))
                assert cut_to(answer, row["answer"]) == row["answer"], row["path"]

        rows = [row for row in self.answers if dated or not row.get("dated")]
        await check(rows)
        assert (await samedeal("admin", "rebuild", *place)).exit_code == 0
        await check(row for row in rows if row["path"] != "/api/admin/log")  # It now lists the rebuild.

    async def resign_the_race(self, server, player):
        east = await player(server, token=self.facts["token"])
        west = await player(server, recovery=self.facts["recovery"])
        assert (east.name, west.name) == ("east", "west")
        for racer in (east, west):
            await racer.join(self.facts["room"])
            await racer.resign()
        assert [line["text"] for line in east.chat] == self.facts["chat"]

    async def check_the_replay(self, server):
        async def replayed():
            return (await self.read(server, f"/api/races/{self.facts['race']}")).get("racers")

        racers = await wait_until(replayed)
        assert [[move for _, move, _ in racer["steps"]] for racer in racers] == self.facts["moves"]
        return racers


FORMAT_1, FORMAT_2, PRIVATE = (Frozen(name, without_removed) for name in ("1", "2", "2-private"))
FORMAT_3 = Frozen("3")
"""Its push subscription and group chat are at a site that these servers do not list, so nothing is posted."""


@pytest.fixture
def redis(tmp_path, set_timers):
    """Its clock starts at the moment of format 2's backup, whatever today's date is."""
    set_timers(STOPPED_NODE_MS=0)  # The backup holds its server's last report.
    with RedisWithClock(tmp_path / "redis", FORMAT_2.facts["at"]) as redis:
        yield redis


async def standings_once_closed(server, frozen=FORMAT_2):
    """Of the round that was open, in which north alone had played."""

    async def closed():
        round = await frozen.read(server, f"/api/rounds/{frozen.facts['open_round']}", "north")
        return round["closed"] and round

    return [(row["name"], row["moves"]) for row in (await wait_until(closed))["standings"]]


async def test_a_backup_of_format_1_reads_back_through_a_server(start_server, player, tmp_path):
    await FORMAT_1.restore("--data-dir", tmp_path)
    server = await start_server(data_dir=tmp_path)
    await FORMAT_1.check_answers(server, "--data-dir", tmp_path)
    await FORMAT_1.resign_the_race(server, player)
    await FORMAT_1.check_the_replay(server)


async def test_a_backup_of_format_2_reads_back_and_play_goes_on(start_server, player, redis, tmp_path):
    facts, place = FORMAT_2.facts, ("--redis", redis.url, "--data-dir", tmp_path)
    await FORMAT_2.restore(*place)
    server = await start_server(redis=redis.url)
    south = f"/api/players/{facts['tokens']['south'][:10]}"
    for viewer in ("north", None):
        history = (await FORMAT_2.read(server, f"{south}/races?size=100", viewer))["races"]
        games = (await FORMAT_2.read(server, south, viewer))["games"].values()
        assert any(race["occasion"].get("club") for race in history) == (viewer is not None)
        assert [sum(game[total] for game in games) for total in ("played", "solved")] == [
            len(history),
            sum(race["status"] == "won" for race in history),
        ]
    await FORMAT_2.check_answers(server, *place)
    waiting = (await FORMAT_2.read(server, "/api/waiting", "south"))["items"]
    assert cut_to([item for item in waiting if item["key"]], facts["news"]) == facts["news"]

    await FORMAT_2.resign_the_race(server, player)
    assert [racer["status"] for racer in await FORMAT_2.check_the_replay(server)] == ["resigned"] * 2

    for name, moves in (("south", ["D"]), ("east", [])):
        member = await player(server, token=facts["tokens"][name])
        await member.join((await member.request("attempt", round=facts["open_round"]))["code"])
        await member.started()
        assert ("north", "ghost") in [(each["name"], each["kind"]) for each in member.room["race"]["racers"]]
        for move in moves:
            await member.play(move)
        await member.resign()
    assert dict(await standings_once_closed(server)) == {"north": 20, "south": 1, "east": 0}


@pytest.mark.parametrize("keys_expire", [False, True], ids=["kept as a file", "left in a store"])
async def test_format_2_is_whole_ten_years_later(start_server, redis, tmp_path, keys_expire):
    facts, place = FORMAT_2.facts, ("--redis", redis.url, "--data-dir", tmp_path)
    later = facts["at"] + TEN_YEARS
    server = await FORMAT_2.serve_at(later, start_server, redis, place, keys_expire=keys_expire)

    assert [racer["status"] for racer in await FORMAT_2.check_the_replay(server)] == ["unfinished"] * 2
    assert await standings_once_closed(server) == [("north", 20)]

    async def opened_by_the_rhythm():
        return (await FORMAT_2.read(server, f"/api/clubs/{facts['club']}", "north"))["open"]

    [round] = await wait_until(opened_by_the_rhythm)
    assert round["opened"] <= later < round["closes"]
    await FORMAT_2.check_answers(server, *place, dated=False)


async def test_a_private_server_of_format_2_is_whole_and_still_private(start_server, player, redis, tmp_path):
    facts, place = PRIVATE.facts, ("--redis", redis.url, "--data-dir", tmp_path)
    redis.move_to(facts["at"])
    await PRIVATE.restore(*place)
    server = await start_server(redis=redis.url)
    for stranger in ({}, {"Cookie": facts["shut_out"]}):
        assert (await server.get("/api/rooms", stranger)).status == 401
    # Release 1.1's replays did not mark a banned player's result.
    replayed = [
        racer for row in PRIVATE.answers if "/races/" in row["path"] for racer in row["answer"]["racers"]
    ]
    for racer in replayed:
        racer["void"] |= racer["name"] == "cheat"
    await PRIVATE.check_answers(server, *place)

    assert (
        await player(server, token=facts["tokens"]["west"], passphrase=facts["passphrase"])
    ).name == "sunset"
    with pytest.raises(Refused) as refused:
        await player(server, token=facts["tokens"]["cheat"], passphrase=facts["passphrase"])
    assert refused.value.code == "banned"
    devices = redis.client.hkeys(f"samedeal:{{notices}}:devices:{facts['pushed_to']}")
    assert devices == [facts["endpoint"].encode()]


@pytest.mark.slow
async def test_a_backup_of_format_3_reads_back_and_play_goes_on(start_server, player, wire, redis, tmp_path):
    facts, place = FORMAT_3.facts, ("--redis", redis.url, "--data-dir", tmp_path)
    tokens, guest = facts["tokens"], functools.partial(player, passphrase=facts["passphrase"])
    redis.move_to(facts["at"])
    await FORMAT_3.restore(*place)
    server = await start_server(redis=redis.url)
    for stranger in ({}, {"Cookie": facts["shut_out"]}):
        assert (await server.get("/api/rooms", stranger)).status == 401
    replays = [row["answer"] for row in FORMAT_3.answers if row["path"].rpartition("/")[0] == "/api/races"]
    assert len({replay["game"] for replay in replays}) == 8
    await FORMAT_3.check_answers(server, *place)

    viewer = await wire(server, options={"additional_headers": {"Cookie": facts["cookie"]}})
    await viewer.ok("follow_avatars", players=list(facts["avatars"]))
    assert (await viewer.next("avatars"))["avatars"] == facts["avatars"]
    await viewer.ok("watch", key=facts["watch_key"])
    assert (await viewer.next("room"))["race"]["id"] == facts["race"]
    assert (await guest(server, recovery=facts["link"])).name == "third"
    with pytest.raises(Refused) as refused:
        await guest(server, token=tokens["cheat"])
    assert refused.value.code == "banned"
    devices = redis.client.hkeys(f"samedeal:{{notices}}:devices:{facts['pushed_to']}")
    assert devices == [facts["endpoint"].encode()]

    await FORMAT_3.resign_the_race(server, guest)
    await FORMAT_3.check_the_replay(server)

    async def race_the_ghost(name, round, ghost, moves):
        member = await guest(server, token=tokens[name])
        await member.join((await member.request("attempt", round=round))["code"])
        await member.started()
        assert (ghost, "ghost") in [(each["name"], each["kind"]) for each in member.room["race"]["racers"]]
        await play_all(member, moves)
        await member.resign()

    await asyncio.gather(
        race_the_ghost("fourth", facts["challenge"], "third", []),
        race_the_ghost("south", facts["open_round"], "north", ["D"]),
        race_the_ghost("found", facts["open_round"], "north", []),
    )
    assert dict(await standings_once_closed(server, FORMAT_3)) == {"north": 20, "south": 1, "found": 0}


@pytest.mark.slow
@pytest.mark.parametrize("keys_expire", [False, True], ids=["kept as a file", "left in a store"])
async def test_format_3_is_whole_ten_years_later(start_server, redis, tmp_path, keys_expire):
    facts, place = FORMAT_3.facts, ("--redis", redis.url, "--data-dir", tmp_path)
    later = facts["at"] + TEN_YEARS
    server = await FORMAT_3.serve_at(later, start_server, redis, place, keys_expire=keys_expire)
    # The device's cookie lasted 400 days, but the passphrase still works.
    typed = {"Samedeal-Passphrase": quote(facts["passphrase"])}
    frozen = Frozen("3")
    frozen.facts["cookie"] = (
        (await server.get("/door", typed, "POST")).headers["Set-Cookie"].partition(";")[0]
    )

    assert [racer["status"] for racer in await frozen.check_the_replay(server)] == ["unfinished"] * 2
    assert await standings_once_closed(server, frozen) == [("north", 20)]

    async def opened_by_the_schedule():
        return (await frozen.read(server, f"/api/clubs/{facts['club']}", "north"))["open"]

    [round] = await wait_until(opened_by_the_schedule)
    assert round["opened"] <= later < round["closes"]
    await frozen.check_answers(server, *place, dated=False)
