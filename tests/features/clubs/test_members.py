import asyncio
import threading

import pytest

from samedeal.errors import Refused
from tests.support.clubs import DAY, Club, ask, run_jobs
from tests.support.site import Site


async def organisers(club, viewer=None):
    return [member["name"] for member in (await club.get("", viewer))["members"] if member["organiser"]]


async def test_a_club_is_made_once_and_joined_by_its_invite_however_that_is_pasted(site):
    asked = {"id": 7, "name": "  Night\n Owls ", "timezone": "europe/berlin", "game": "Thoughtful"}
    made = await ask(site, site.north, "create_club", **asked)
    assert await ask(site, site.north, "create_club", **asked) == made
    for pasted in (f" {made.invite.upper()}.", f"Come! https://a.example/join/{made.invite}#key=x"):
        assert (await ask(site, site.south, "join_club", invite=pasted)).club == made.club
    page = await site.get(f"clubs/{made.club}", site.south)
    assert (page["name"], page["timezone"], page["game"]) == ("Night Owls", "Europe/Berlin", "thoughtful")
    assert sorted(member["name"] for member in page["members"]) == ["north", "south"]
    assert [club["id"] for club in (await site.get("clubs", site.south))["clubs"]] == [made.club]


@pytest.mark.parametrize(
    ("name", "zone", "cause"),
    [
        ("A", "Mars/Olympus", "time zone called 'Mars/Olympus'"),
        ("\u200b ", "UTC", "1 to 40"),
        ("a" * 41, "UTC", "1 to 40"),
    ],
)
async def test_a_bad_name_or_zone_is_named(site, name, zone, cause):
    with pytest.raises(Refused, match=cause):
        await Club.of(site, site.north, name=name, timezone=zone)


async def test_the_zones_are_not_listed_on_the_event_loop(site, monkeypatch):
    def listed():
        threads.append(threading.current_thread())
        return {"UTC"}

    threads = []
    monkeypatch.setattr("samedeal.race.days.available_timezones", listed)
    await (await Club.of(site, site.north)).ask("configure_club", timezone="utc")
    assert len(threads) == 2
    assert threading.current_thread() not in threads


async def test_a_removed_member_needs_a_new_invite_and_the_old_one_dies(site):
    club = await Club.of(site, site.north, site.south)
    with pytest.raises(Refused, match="Only an organiser"):
        await club.ask("remove_member", site.south, player=site.north.id)
    await club.ask("remove_member", player=site.south.id)
    with pytest.raises(Refused, match="no such club"):
        await club.get("", site.south)
    with pytest.raises(Refused, match="were removed"):
        await ask(site, site.south, "join_club", invite=club.invite)
    fresh = (await club.ask("replace_invite")).invite
    with pytest.raises(Refused, match="it was replaced"):
        await ask(site, site.east, "join_club", invite=club.invite)
    await ask(site, site.south, "join_club", invite=fresh)
    assert len((await club.get("", site.south))["members"]) == 2


async def test_a_club_is_never_left_without_an_organiser(site):
    club = await Club.of(site, site.north)
    for member in (site.south, site.east, site.west):
        site.now += 1
        await ask(site, member, "join_club", invite=club.invite)
    with pytest.raises(Refused, match="needs an organiser"):
        await club.ask("set_role", player=site.north.id, role="member")
    await club.ask("set_role", player=site.west.id, role="organiser")
    stepping_down = (
        club.ask("set_role", each, player=each.id, role="member") for each in (site.north, site.west)
    )
    await asyncio.gather(*stepping_down, return_exceptions=True)
    assert len(await organisers(club)) == 1

    await club.ask("remove_member", site.west, player=site.west.id)
    await club.ask("remove_member", player=site.north.id)
    assert await organisers(club, site.east) == ["south"]
    await site.moderation.ban(site.south.id, banned=True)
    assert await organisers(club, site.east) == ["east"]
    await site.moderation.ban(site.south.id, banned=False)
    await site.moderation.delete(site.east.id)
    assert [member["name"] for member in (await club.get("", site.south))["members"]] == ["south"]


async def test_the_limits_on_members_and_clubs_hold_when_all_ask_at_once(site):
    small = Site(site.database, members_per_club=3, clubs_per_player=1)
    club = await Club.of(small, site.north)
    joining = (ask(small, each, "join_club", invite=club.invite) for each in site.members[1:])
    answers = await asyncio.gather(*joining, return_exceptions=True)
    assert [str(each) for each in answers if isinstance(each, Refused)] == [
        "This club is full: it may have 3 members."
    ]
    with pytest.raises(Refused, match="1 clubs at most"):
        await Club.of(small, site.north, name="Another")


@pytest.mark.parametrize("going", ["delete_club", "remove_member"])
async def test_a_club_that_is_deleted_or_deserted_leaves_no_key_of_its_own(site, going):
    club = await Club.of(site, site.north, site.south)
    await club.ask("configure_club", rhythm={"weekday": None, "hour": 0})
    await club.round({site.north: 60, site.south: 70})
    site.now += 31 * DAY
    await run_jobs(site)
    assert (await club.get())["open"]
    if going == "delete_club":
        await club.ask(going)
    else:
        for member in (site.north, site.south):
            await club.ask(going, member, player=member.id)
    await run_jobs(site)
    left = [key.decode() async for key in site.database.redis.scan_iter(b"samedeal:*", 1000)]
    kinds = (
        "club:",
        "clubs:",
        "circle:",
        "members:",
        "former:",
        "round",
        "open-rounds:",
        "season",
        "settled",
    )
    assert [key for key in left if key.partition("{ledger}:")[2].startswith(kinds) or "archive:" in key] == []
    assert [key for key in left if key.endswith(":claims")] == []
    assert (await site.get(f"players/{site.north.id}/races", site.north))["total"] == 0
    assert {item["notice"]["kind"] for item in (await site.get("waiting", site.south))["items"]} <= {"daily"}
