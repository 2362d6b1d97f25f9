"""A member's place and history move to a new player."""

import pytest

from samedeal.errors import Refused
from samedeal.protocol.occasions import ClubRoom
from tests.support.clubs import Club, ask, at, play, run_jobs
from tests.support.races import Run


@pytest.fixture
async def club(site):
    site.now = at("2026-03-26T12:00")
    return await Club.of(site, site.north, site.south, site.east)


async def rejoin(site, club, name="south"):
    new = await site.join(name)
    await ask(site, new, "join_club", invite=club.invite)
    return new


async def reason_of(request):
    with pytest.raises(Refused) as refused:
        await request
    return type(refused.value.reason).__name__


async def all_of(site, club, player):
    """What the club's pages say about a member, without their id and name."""

    def own(rows):
        return [row | {"player": "", "name": ""} for row in rows if row["player"] == player.id]

    page, honours = await club.get(viewer=player), await club.get("/honours", player)
    career = (await site.get(f"players/{player.id}", player))["games"]["trigon"]
    return {
        "tables": [own((await club.get(f"/seasons/{season}"))["table"]) for season in page["seasons"]],
        "last round": own(page["last"]["standings"]),
        "room": own(page["live"]),
        "titles": [own(season["champions"]) for season in honours["seasons"]],
        "rivals": honours["rivals"],
        "leaderboard": own(
            (await site.get(f"clubs/{club.id}/leaderboard", player, game="trigon"))["entries"]
        ),
        "page": [career[field] for field in ("played", "solved", "best_ms", "recent_ms")],
    }


async def test_points_usual_times_and_honours_move_and_can_move_back(site, club):
    for day in range(9):  # Into April, so that March is settled.
        await club.round({site.north: 100, site.south: 90 - day, site.east: 110})
    await site.race(Run(site.south, 50_000), Run(site.north, 60_000), occasion=ClubRoom(club.id), at=site.now)
    before = await all_of(site, club, site.south)
    assert all(before.values()) and all(before["titles"]) and before["last round"][0]["usual_ms"]

    new = await rejoin(site, club)
    for _ in range(2):
        await club.ask("move_member", player=site.south.id, to=new.id)
    assert await all_of(site, club, new) == before
    members = (await club.get())["members"]
    assert [(it["name"], [old["name"] for old in it["earlier"]]) for it in members] == [
        ("north", []),
        ("south #2", ["south"]),
        ("east", []),
    ]
    with pytest.raises(Refused, match="not a member"):
        await club.get(viewer=site.south)
    assert await reason_of(ask(site, site.south, "join_club", invite=club.invite)) == "PlaceMoved"

    for _ in range(2):
        await club.ask("undo_member_move", player=site.south.id)
    assert await all_of(site, club, site.south) == before


async def test_a_history_goes_back_with_its_first_player_once_the_new_one_has_left(site, club):
    await club.round({site.north: 100, site.south: 80})
    table, new = await club.table(), await rejoin(site, club)
    await club.ask("move_member", player=site.south.id, to=new.id)
    await club.ask("remove_member", player=new.id)
    await ask(site, site.south, "join_club", invite=club.invite)
    assert await club.table() == table


async def test_a_member_who_was_removed_can_be_moved_and_stays_out_if_that_is_undone(site, club):
    await club.round({site.north: 100, site.south: 80})
    await club.ask("remove_member", player=site.south.id)
    new = await rejoin(site, club)
    await club.round({site.north: 100, new: 80})
    site.now = at("2026-04-01T12:00")
    await run_jobs(site)  # March is settled without the removed player.
    apart = await club.table("2026-03")
    assert [it["name"] for it in (await club.get())["former"]] == ["south"]
    assert (await club.get(viewer=new))["former"] == []

    await club.ask("move_member", player=site.south.id, to=new.id)
    assert await club.table("2026-03") == [(1, "south #2", 4), (2, "north", 2)]
    assert (await club.get())["former"] == []
    assert await reason_of(club.ask("move_member", player=site.south.id, to=site.east.id)) == "NoSuchMember"

    for _ in range(2):
        await club.ask("undo_member_move", player=site.south.id)
    assert await club.table("2026-03") == apart
    assert await reason_of(ask(site, site.south, "join_club", invite=club.invite)) == "RemovedFromClub"
    await site.moderation.ban(site.south.id, banned=True)
    assert await reason_of(club.ask("move_member", player=site.south.id, to=new.id)) == "NoSuchMember"


async def test_a_history_that_both_players_added_to_is_joined_however_often_it_moves(site, club):
    for seconds in (80, 80):
        await club.round({site.north: 100, site.south: seconds})
    second = await rejoin(site, club)
    await club.round({site.north: 100, second: 80})
    site.now = at("2026-04-01T12:00")
    await run_jobs(site)  # March is settled with the two apart.

    await club.ask("move_member", player=site.south.id, to=second.id)
    third = await rejoin(site, club)
    await club.ask("move_member", player=second.id, to=third.id)
    await club.round({site.north: 100, third: 70})

    own = (await club.get())["last"]["standings"][0]
    assert (own["player"], own["streak"]) == (third.id, 2)
    assert own["usual_ms"] == pytest.approx(80_000, abs=100)
    assert "personal_best" in own["honours"]
    assert (await club.get("/seasons/2026-03"))["table"][0]["played"] == 3


async def test_a_move_gives_no_second_attempt_at_an_open_round(site, club):
    round = await club.open()
    await play(site, round, site.south, 90)
    new = await rejoin(site, club)
    await club.ask("move_member", player=site.south.id, to=new.id)

    page = await site.get(f"rounds/{round}", new)
    assert [[it["name"] for it in page[part]] for part in ("standings", "to_play")] == [
        ["south #2"],
        ["east", "north"],
    ]
    assert not page["may_play"] and page["standings"][0]["moves"] is None
    assert not [it for it in (await site.get("waiting", new))["items"] if round in it["notice"]["path"]]
    assert await reason_of(ask(site, new, "attempt", round=round)) == "PlayedBeforeMove"

    for member in (site.north, site.east):
        await play(site, round, member, 100)
    assert (await site.get(f"rounds/{round}", new))["closed"]


async def test_an_organiser_gains_nothing_and_reaches_only_their_own_club(site, club):
    other = await Club.of(site, site.east, site.south, name="Larks")
    new = await rejoin(site, club)
    south, outsider = site.south.id, site.west.id
    assert await reason_of(club.ask("move_member", site.east, player=south, to=new.id)) == "NotClubOrganiser"
    assert await reason_of(club.ask("move_member", player=south, to=site.north.id)) == "BadMemberMove"
    assert await reason_of(club.ask("move_member", player=south, to=south)) == "BadMemberMove"
    assert await reason_of(club.ask("move_member", player=outsider, to=new.id)) == "NoSuchMember"
    assert await reason_of(club.ask("move_member", player=south, to=outsider)) == "NoSuchMember"
    assert await reason_of(club.ask("undo_member_move", player=outsider)) == "NoSuchMember"
    await site.moderation.ban(site.east.id, banned=True)
    assert await reason_of(club.ask("move_member", player=site.east.id, to=new.id)) == "NoSuchMember"

    await site.race(Run(site.south, 50_000), at=site.now)
    await club.ask("move_member", player=south, to=new.id)
    assert await reason_of(club.ask("undo_member_move", new, player=south)) == "NotClubOrganiser"
    assert (await site.players.identify(site.tokens[south])).name == "south"
    assert [it["id"] for it in (await site.get("clubs", site.south))["clubs"]] == [other.id]
    assert [it["id"] for it in (await site.get("clubs", new))["clubs"]] == [club.id]
    assert (await site.get(f"players/{new.id}", new))["games"] == {}


async def test_a_duplicate_hands_its_clubs_over_but_cannot_replace_an_attempt(site, club):
    duplicate = await rejoin(site, club)
    joined, barred = [await Club.of(site, site.east, duplicate, name=name) for name in ("Larks", "Wrens")]
    await ask(site, site.south, "join_club", invite=barred.invite)
    await barred.ask("remove_member", player=site.south.id)
    await club.round({site.north: 100, site.south: 200, duplicate: 50})
    await club.round({site.north: 100, duplicate: 50})

    assert await reason_of(ask(site, site.south, "merge_duplicate", token=duplicate.id)) == "UnknownToken"
    await ask(site, site.south, "merge_duplicate", token=site.tokens[duplicate.id])

    assert [it["id"] for it in (await site.get("clubs", site.south))["clubs"]] == [joined.id, club.id]
    assert [it["id"] for it in (await site.get("clubs", duplicate))["clubs"]] == [barred.id]
    assert [it["winners"] for it in (await club.get())["latest"]] == [["south"], ["north"]]


async def test_a_member_who_finds_the_lost_device_after_a_move_stays_in_the_club(site, club):
    await club.round({site.north: 100, site.south: 80})
    table, new, another = await club.table(), await rejoin(site, club), await rejoin(site, club)
    await club.ask("move_member", player=site.south.id, to=new.id)

    await ask(site, site.south, "merge_duplicate", token=site.tokens[another.id])
    assert (await site.get("clubs", site.south))["clubs"] == []
    await club.ask("remove_member", player=another.id)
    await ask(site, site.south, "merge_duplicate", token=site.tokens[new.id])
    assert await club.table() == table
