"""Tournaments played over real sockets, on two nodes that share a Redis."""

import asyncio
import csv
import io
import json

import pytest

from samedeal.client import Refused
from samedeal.features.games import Sealed, SharedDeals
from samedeal.features.tournaments.service import HeatRooms
from samedeal.protocol.registry import ROUTES
from samedeal.race.occasions import stage_deal
from samedeal.storage.remote import connect
from tests.support.races import Run
from tests.support.samples import wins
from tests.support.server import two_nodes
from tests.support.site import Site
from tests.support.sockets import kind_of, play_all
from tests.support.waiting import wait_until

WINS = wins("trigon")[:3]
SALT = "5a17" * 8


def names_deal(text, win):
    return f'"{win.deal}"' in text or SALT in text


@pytest.fixture(scope="module")
async def fleet(tmp_path_factory):
    async with two_nodes(tmp_path_factory) as (redis, nodes):
        site = Site(await connect(redis.url))
        site.redis, site.nodes = redis, nodes
        yield site
        await site.database.aclose()


class Evening:
    """Entrants sit on the two nodes in turn, and the deals are known."""

    def __init__(self, fleet, organiser, entrants, id):
        self.fleet, self.organiser, self.entrants, self.id = fleet, organiser, entrants, id

    async def ask(self, client, kind):
        return await client.request(kind, tournament=self.id)

    async def fetch(self, path="", viewer=None):
        headers = viewer and {"Authorization": f"Bearer {viewer.token}"}
        return await self.fleet.nodes[1].get(f"/api/tournaments/{self.id}{path}", headers)

    async def bracket(self):
        return (await self.fetch(viewer=self.organiser)).json()

    async def until(self, condition):
        async def met():
            return condition(bracket := await self.bracket()) and bracket

        return await wait_until(met, seconds=40)

    async def seat(self, *numbers):
        racers = [self.entrants[number] for number in numbers]
        for racer in racers:
            await racer.join((await self.ask(racer, "heat"))["code"])
            await racer.started()
        return racers

    async def race(self, *numbers, stage=1):
        """They clear the deal in this order."""
        for racer in await self.seat(*numbers):
            await play_all(racer, WINS[stage - 1].moves)

    def shown(self, stage, field="place"):
        """Each heat's racers as they are listed, by their number among the entrants."""
        numbers = {entrant.id: number for number, entrant in enumerate(self.entrants)}
        return [{numbers[r["player"]]: r[field] for r in heat["racers"]} for heat in stage["heats"]]


@pytest.fixture
def evening(fleet, player):
    async def evening(count, *, in_club=False, settings=None, **fields):
        organiser = await player(fleet.nodes[0], "organiser")
        entrants = [await player(fleet.nodes[number % 2], f"=racer {number}") for number in range(count)]
        if in_club:
            club = await organiser.request("create_club", name="Owls", timezone="UTC")
            for entrant in entrants:
                await entrant.request("join_club", invite=club["invite"])
            fields["club"] = club["club"]
        fields = {"name": "Cup", "heat_size": 4, "advance": 2, "pause": 3600, **fields}
        made = await organiser.request(
            "create_tournament", settings={"countdown": 0, **(settings or {})}, **fields
        )
        evening = Evening(fleet, organiser, entrants, made["tournament"])
        for stage, win in enumerate(WINS, 1):
            await SharedDeals(fleet.database).propose(
                stage_deal(evening.id, stage), Sealed(int(win.deal), SALT)
            )
        for entrant in entrants:
            await evening.ask(entrant, "enter_tournament")
        return evening

    return evening


async def test_an_evening_advances_once_and_stays_truthful(evening, fleet, player):
    cup = await evening(7)
    await fleet.race(
        Run(await fleet.players.get(cup.entrants[6].id), 90_000), Run(await fleet.join("x"), 99_000)
    )
    second_device = await player(fleet.nodes[1], token=cup.organiser.token)

    async def start_from_both_nodes():
        asked = (cup.ask(client, "start_stage") for client in (cup.organiser, second_device) * 2)
        answers = await asyncio.gather(*asked, return_exceptions=True)
        assert [answer.text[:20] for answer in answers if isinstance(answer, Refused)] == [
            "A stage is under way"
        ] * 3

    with pytest.raises(Refused, match="Only the organiser"):
        await cup.ask(cup.entrants[0], "start_stage")
    await start_from_both_nodes()
    with pytest.raises(Refused, match="entries are closed"):
        await cup.ask(cup.organiser, "enter_tournament")
    [stage] = (await cup.bracket())["stages"]
    assert [list(heat) for heat in cup.shown(stage)] == [[6, 2, 3], [0, 1, 4, 5]]
    await cup.race(3, 2, 6, 5, 4, 1, 0)
    assert len({(each.room["race"]["starts"], each.room["race"]["commitment"]) for each in cup.entrants}) == 1

    [stage] = (await cup.until(lambda bracket: bracket["stages"][0]["ended"]))["stages"]
    assert cup.shown(stage) == [{3: 1, 2: 2, 6: 3}, {5: 1, 4: 2, 1: 3, 0: 4}]
    await fleet.moderation.void(stage["heats"][0]["race"], cup.entrants[3].id, void=True)
    await fleet.moderation.delete(cup.entrants[4].id)
    await start_from_both_nodes()
    with pytest.raises(Refused, match="no heat in this stage"):
        await cup.ask(cup.entrants[0], "heat")
    await cup.race(1, 2, 5, 6, stage=2)

    bracket = await cup.until(lambda bracket: bracket["phase"] == "finished")
    assert [cup.shown(stage) for stage in bracket["stages"]][1:] == [[{1: 1, 2: 2, 5: 3, 6: 4}]]
    assert cup.shown(bracket["stages"][0], "struck")[0] == {3: "void", 2: None, 6: None}
    assert bracket["winner"] == cup.entrants[1].name
    await fleet.moderation.ban(cup.entrants[1].id, banned=True)
    assert (await cup.bracket())["winner"] == cup.entrants[2].name
    assert cup.shown((await cup.bracket())["stages"][0], "through")[1] == {
        5: True,
        4: False,
        1: True,
        0: False,
    }

    rows = list(csv.DictReader(io.StringIO((await cup.fetch("/results.csv")).body.decode("utf-8-sig"))))
    assert [(row["stage"], row["place"], row["name"]) for row in rows[4::3]] == [
        ("1", "2", "Deleted player"),
        ("2", "1", f"'{cup.entrants[1].name}"),
        ("2", "4", f"'{cup.entrants[6].name}"),
    ]
    await fleet.moderation.delete(cup.entrants[2].id)
    assert (await cup.bracket())["winner"] == "Deleted player"


async def test_no_card_reaches_anyone_who_could_still_be_racing(evening, fleet, player, wire):
    cup, node, win = await evening(10, heat_size=3, advance=1), fleet.nodes[0], WINS[1]
    await cup.ask(cup.organiser, "start_stage")
    for racer in await cup.seat(*range(10)):
        await racer.resign()
        await racer.leave()
    # At once, and so perhaps before the last heat has been noted.
    await cup.ask(cup.organiser, "start_stage")
    assert [list(heat) for heat in cup.shown((await cup.bracket())["stages"][1])] == [[0, 3], [1, 2]]
    [still_racing], out = await cup.seat(0), cup.entrants[9]
    code = (await cup.ask(cup.entrants[1], "heat"))["code"]
    alone = (await cup.ask(out, "race_along"))["code"]
    assert (await cup.ask(out, "race_along"))["code"] == alone

    identities = [{}, {"name": "second name"}, {"token": still_racing.token}]
    spies = [await wire(node, **identity) for identity in identities]
    for spy in spies:
        assert await spy.refusal("watch", room=alone) == "forbidden"
        await spy.ok("watch", room=code)
        await spy.ok("follow_commentary")
        await spy.ok("follow_tournament", tournament=cup.id)
    for spy in spies[1:]:
        assert await spy.refusal("race_along", tournament=cup.id) == "forbidden"
        assert [await spy.refusal("join", room=room) for room in (code, alone)] == ["forbidden"] * 2
    onlooker = await wire(node, token=cup.entrants[8].token)
    await onlooker.ok("watch", room=code)
    await onlooker.ok("follow_commentary")

    await out.join(alone)
    await out.started()
    await play_all(out, win.moves)
    await cup.race(1, 2, stage=2)
    # The other heat is still racing this deal, so the end of this one does not lift the delay.
    over = await onlooker.next("room", where=lambda room: room["phase"] == "finished")
    await onlooker.ok("sync")
    assert over["race"]["delay"] == 30_000
    assert [board["moves"] for board in onlooker.all("watched")] == [[], []]
    assert onlooker.all("steps") == []
    await onlooker.ok("follow_commentary")
    await onlooker.next("commentary")
    await cup.until(lambda bracket: bracket["stages"][1]["heats"][1]["racers"][0]["place"])
    races = [client.room["race"]["id"] for client in (cup.entrants[1], out)]
    for spy in spies:
        await spy.next("tournament", where=lambda news: news["progress"][1] == [100, 100])
        await spy.ok("watch", room=code)
        assert {kind_of(message) for message in spy.heard} <= {"room", "totals", "progress", "tournament"}
        assert {room["race"]["settings"]["watching"] for room in spy.all("room")} == {"progress"}
        assert not names_deal(json.dumps(spy.heard), win)
    for race in races:
        assert await spies[1].refusal("create", ghost={"race": race, "seat": 0}) == "forbidden"
        for path in (route.path for route in ROUTES if "{race}" in route.path):
            assert (await node.get(path.format(race=race, seat=0))).status == 403, path
    for finisher in (cup.entrants[1], out):
        assert [finisher.room["race"][field] for field in ("deal", "salt", "cards")] == [None] * 3
        pages = (
            f"players/{finisher.id}",
            f"players/{finisher.id}/races",
            "leaderboards/trigon",
            f"rooms/{code}",
        )
        for path in (*pages, f"tournaments/{cup.id}", f"tournaments/{cup.id}/results.csv"):
            reply = await node.get(f"/api/{path}")
            assert (reply.status, names_deal(reply.text, win)) == (200, False), path
    assert await spies[2].refusal("kick", member=cup.entrants[3].id) == "not_in_room"
    with pytest.raises(Refused, match="host"):
        await still_racing.request("kick", member=cup.entrants[3].id)

    for racer in (still_racing, *await cup.seat(3)):
        await racer.resign()
    await cup.until(lambda bracket: bracket["stages"][1]["ended"])
    assert [(await node.get(f"/api/races/{race}")).json()["deal"] for race in races] == [win.deal] * 2
    history = (await node.get(f"/api/players/{out.id}/races")).json()["races"]
    assert (history[0]["status"], history[0]["ranked"]) == ("won", False)


async def test_it_runs_itself_past_an_absent_organiser_a_no_show_and_an_unfinished_heat(evening, fleet, wire):
    cup = await evening(4, heat_size=2, advance=1, pause=0, open_final=True, settings={"time_limit": 60})
    await fleet.database.redis.delete(f"samedeal:tournament:{cup.id}:attended")
    stranger = await wire(fleet.nodes[0], name="stranger")
    await stranger.ok("follow_tournament", tournament=cup.id)
    assert (await stranger.next("tournament"))["unattended"]
    assert await stranger.refusal("start_stage", tournament=cup.id) == "forbidden"
    entrant = await wire(fleet.nodes[0], token=cup.entrants[3].token)
    await entrant.ok("start_stage", tournament=cup.id, id=77)
    for racer in await cup.seat(3, 1, 2):
        await play_all(racer, WINS[0].moves[: 40 if racer is cup.entrants[2] else 0])
    fleet.redis.move_to(cup.entrants[3].room["race"]["starts"] + 60_000)

    first, final = (await cup.until(lambda bracket: len(bracket["stages"]) == 2))["stages"]
    assert cup.shown(first, "status") == [{3: "unfinished", 0: "absent"}, {2: "unfinished", 1: "unfinished"}]
    assert cup.shown(final) == [{2: None, 3: None}]
    assert (await entrant.ask("start_stage", tournament=cup.id, id=77))["type"] == "ok"
    await stranger.ok("watch", key=final["heats"][0]["key"])
    await stranger.next("watched")


async def test_a_stage_that_a_dying_node_stored_is_started_by_another(evening, fleet, monkeypatch):
    cup, database = await evening(5), fleet.database

    async def die(self, tournament, rooms):
        raise InterruptedError

    async def should_start(tournament):
        return True

    monkeypatch.setattr(HeatRooms, "start", die)
    dying = Site(database).services
    await dying.node.heartbeat.start()
    with pytest.raises(InterruptedError):
        await dying.tournaments.service.start_stage(cup.id, should_start)
    await dying.node.background.stop()

    racers = await cup.seat(0, 1)
    assert len({racer.room["race"]["starts"] for racer in racers}) == 1
    assert len((await cup.bracket())["stages"]) == 1


async def test_a_club_s_tournament_is_its_members_alone(evening, fleet, player):
    cup, stranger = await evening(4, in_club=True), await player(fleet.nodes[0], "stranger")
    club = (await cup.bracket())["club"]
    with pytest.raises(Refused, match="not a member"):
        await stranger.request("create_tournament", name="Cup", club=club)
    for kind in ("enter_tournament", "follow_tournament"):
        with pytest.raises(Refused, match="no such tournament"):
            await cup.ask(stranger, kind)
    await cup.ask(cup.organiser, "start_stage")
    with pytest.raises(Refused, match="no such room"):
        await stranger.watch((await cup.ask(cup.entrants[0], "heat"))["code"])
    for viewer, status in ((None, 404), (stranger, 404), (cup.entrants[0], 200)):
        assert [(await cup.fetch(path, viewer)).status for path in ("", "/results.csv", "/results.xlsx")] == [
            status
        ] * 3

    def read(path, viewer):
        return fleet.nodes[0].get(f"/api/{path}", {"Authorization": f"Bearer {viewer.token}"})

    assert (await read(f"tournaments?club={club}", stranger)).status == 404
    for path in (f"tournaments?club={club}", "tournaments"):
        assert [line["id"] for line in (await read(path, cup.entrants[0])).json()["tournaments"]] == [cup.id]
    waiting = (await read("waiting", cup.entrants[0])).json()["items"]
    assert {"kind": "heat_ready", "path": f"t/{cup.id}", "tournament": "Cup"} in [
        i["notice"] for i in waiting
    ]


async def test_someone_put_out_of_the_club_hears_no_more_of_its_tournament(evening, fleet, wire):
    cup, node = await evening(4, in_club=True, patience=0), fleet.nodes[0]
    club, (first, second, *_, removed) = (await cup.bracket())["club"], cup.entrants
    outside, inside = [await wire(node, token=each.token) for each in (removed, first)]
    for follower in (outside, inside):
        await follower.ok("follow_tournament", tournament=cup.id)
        await follower.next("tournament")

    async def news(entrant):
        reply = await node.get("/api/waiting", {"Authorization": f"Bearer {entrant.token}"})
        return [item["notice"]["kind"] for item in reply.json()["items"] if item["key"]]

    await cup.organiser.request("remove_member", club=club, player=removed.id)
    await cup.ask(cup.organiser, "start_stage")
    await inside.next("tournament", where=lambda news: news["phase"] == "finished")
    await outside.ok("sync")
    assert {news["phase"] for news in outside.all("tournament")} == {"open"}
    assert await wait_until(lambda: news(second)) == ["tournament_result"]
    assert await news(removed) == []
    await cup.organiser.request("remove_member", club=club, player=second.id)
    assert await news(second) == []
