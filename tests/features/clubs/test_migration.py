"""The cases of format 2 that the frozen backups lack."""

import json

import pytest

from samedeal.errors import Refused
from samedeal.features.clubs import SeasonSettled
from samedeal.storage.steps import STEPS
from tests.support.clubs import DAY, Club, ask, at, heard, round_service_of, run_jobs, seal

CLUB, KEYS = "1nwn8wne8v", "samedeal:{ledger}:"
INVITE = CLUB + "n" * 16


async def test_a_bot_keeps_a_past_title_a_removal_stands_and_a_half_closed_round_closes(site):
    async def hset(key, **fields):
        await site.database.redis.hset(KEYS + key, mapping={f: json.dumps(v) for f, v in fields.items()})

    redis, north, bot = site.database.redis, site.north, await site.join("robot", bot=True)
    site.now = at("2027-02-20T12:00")
    await hset(f"club:{CLUB}", id=CLUB, name="Owls", timezone="UTC", game="trigon", invite=INVITE, made_by="")
    member = {"since": 0, "organiser": True, "calendar_key": "k", "barred_from": ""}
    await hset(f"members:{CLUB}", **{north.id: member, bot.id: member})
    await hset(f"former:{CLUB}", **{site.south.id: member | {"barred_from": INVITE}})
    for id, day, is_closed in (
        ("a", "2027-01-10", True),
        ("b", "2027-02-10", True),
        ("c", "2027-02-19", False),
    ):
        closes, month = at(f"{day}T12:00"), day[:7]
        attempts = [[each.id, id + each.id, "won", 52, ms, 99] for each, ms in ((bot, 1000), (north, 9000))]
        ending = [id, closes - 1, "trigon", attempts]
        round = {"id": id, "settings": {}, "opened": closes - DAY, "closes": closes, "club": CLUB}
        await hset(f"round:{id}", round=round, ending=ending, **{"closed": ""} if is_closed else {})
        await seal(site, id)
        if is_closed:
            await redis.rpush(f"{KEYS}season:{CLUB}:{month}", json.dumps(ending))
            await redis.zadd(f"{KEYS}seasons:{CLUB}", {month: 0})
        else:
            await redis.zadd(f"{KEYS}open-rounds:{CLUB}", {id: closes})

    for _ in range(2):
        await STEPS[2](site.database)
    await round_service_of(site).run_job("c")

    page = await site.get(f"clubs/{CLUB}", north)
    assert (page["rounds"], page["open"]) == (2, [])
    assert [(row["name"], row["points"]) for row in page["table"]] == [("north", 2)]
    [january] = (await site.get(f"clubs/{CLUB}/honours", north))["seasons"]
    assert [each["name"] for each in january["champions"] + january["by_handicap"]] == ["robot", "robot"]
    with pytest.raises(Refused, match="were removed"):
        await ask(site, site.south, "join_club", invite=INVITE)


async def test_a_past_season_keeps_its_table_and_both_champions_and_gives_usual_times(site):
    north, south = site.north, site.south
    site.now = at("2027-01-10T12:00")
    club = await Club.of(site, north, south)
    for times in (*({north: 60, south: seconds} for seconds in (120, 110, 105, 100)), {}, {}):
        await club.round(times)
    async for key in site.database.redis.scan_iter(KEYS + "round:*"):
        round = json.loads(await site.database.redis.get(key))
        round["ending"][3] = [attempt[:7] for attempt in round["ending"][3]]  # As format 2 stored them.
        await site.database.redis.set(key, json.dumps(round))
    site.now = at("2027-02-02T12:00")
    settled = heard(site, SeasonSettled)
    await STEPS[2](site.database)
    await run_jobs(site)
    january = await club.get("/seasons/2027-01")
    assert [(row["name"], row["points"]) for row in january["table"]] == [("north", 8), ("south", 4)]
    titles = [january["champions"][title] for title in ("champions", "by_handicap", "against_usual")]
    assert [[each["name"] for each in title] for title in titles] == [["north"], ["south"], []]
    assert (january["weeks"], settled) == ([], [])
    await club.round({north: 60, south: 90})
    assert (await club.get())["latest"][0]["against_usual"] == ["south"]
