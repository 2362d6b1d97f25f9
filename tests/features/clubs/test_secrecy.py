"""Shuffling the cards that someone has not seen changes nothing that they are sent of a round."""

import random
import re

import pytest

from samedeal.errors import Refused
from samedeal.protocol.occasions import RoundAttempt
from samedeal.protocol.registry import ROUTES
from samedeal.race import events as ev
from samedeal.race import views
from samedeal.race.archives import ghost_of
from samedeal.race.feed import Feed
from samedeal.rules.deals import deal_numbered
from tests.race.rooms import Evening
from tests.rules.tables import rig_deal
from tests.support.clubs import Club, attempted, play, run_jobs
from tests.support.samples import wins
from tests.support.web import call

DEAL = 71_234_567_890_123_456_789
DRAWS = ("D",) * 24


def sent_to_an_attempt(**settings):
    """North restarts and resigns, beside the ghost of south, who turned the whole stock."""
    occasion = RoundAttempt("round", "club")
    earlier = Evening("south", occasion=occasion).start(DEAL)
    for move in DRAWS:
        earlier.wait(1)
        earlier.play("south", move)
    evening = Evening("north", occasion=occasion, grace=None, watching="progress", **settings)
    evening.store([ev.Joined(ghost_of(earlier.race.entries, 0, "south"))])
    evening.start(DEAL)
    feeds, sent = [Feed(evening.room, audience) for audience in views.Audience], []
    for act in (
        lambda: evening.wait(10),
        lambda: evening.play("north", "R"),
        lambda: evening.resign("north"),
    ):
        act()
        sent += [(feed.advance(evening.now), feed.catch_up(evening.now, {})) for feed in feeds]
    assert evening.race.ended is not None
    assert evening.race.racers[1].moves == len(DRAWS)
    return sent, set(evening.race.racers[0].board.seen)


@pytest.mark.parametrize("hints", [False, True])
def test_a_ghost_shows_no_card_during_an_attempt_or_after_it(monkeypatch, hints):
    before, seen = sent_to_an_attempt(hints=hints)
    unseen = [card for card in deal_numbered(DEAL) if card not in seen]
    random.Random(1).shuffle(unseen)
    shuffled = tuple(card if card in seen else unseen.pop() for card in deal_numbered(DEAL))
    rig_deal(monkeypatch, "trigon", shuffled)
    assert sent_to_an_attempt(hints=hints)[0] == before


async def test_no_route_tells_one_open_deal_from_another(site):
    async def answers(win):
        """For a member who has not played, an outsider and a stranger."""
        club = await Club.of(site, site.north, site.south)
        round = await club.open(win=win)
        race = await play(site, round, site.north, 30, DRAWS, win)
        paths = [f"clubs/{club.id}{rest}" for rest in ("", "/results.csv", "/honours", "/seasons/2025-06")]
        paths += [
            f"rounds/{round}",
            f"races/{round}",
            f"players/{site.north.id}/races",
            f"players/{site.north.id}",
        ]
        paths += [f"races/{race.id}{rest}" for rest in ("", "/0/record", "/0/review")]
        paths += [f"leaderboards/trigon?deal={each.deal}" for each in deals]
        page = await club.get("", site.south)
        keys = [(await club.get())["calendar_key"], page["calendar_key"], club.invite, club.id, round]
        heard = {}
        for viewer in (site.south, site.east, None):
            headers = viewer and {"Authorization": f"Bearer {site.tokens[viewer.id]}"}
            replies = [await call(site.app, f"/api/{path}", headers) for path in paths]
            heard[viewer] = [
                (each.status, re.sub("|".join(keys), "", each.body.decode())) for each in replies
            ]
        await club.ask("delete_club")
        return heard

    deals = wins("trigon")[:2]
    one, other = [await answers(win) for win in deals]
    assert one == other
    assert [status for status, _ in one[site.south][:11]] == [*[200] * 5, 404, 200, 200, 403, 403, 403]
    for outsider in (site.east, None):
        assert [status for status, _ in one[outsider][:11]] == [*[404] * 6, 200, 200, 404, 404, 404]
        assert '"total":0' in one[outsider][6][1]


async def test_a_closed_round_is_still_for_members_alone(site):
    club = await Club.of(site, site.north, site.south)
    races = await club.round({site.north: 60, site.south: 70})
    round = (await club.get())["latest"][0]["id"]
    for path in (f"rounds/{round}", f"races/{round}", f"races/{races[site.north].id}"):
        await site.get(path, site.south)
        with pytest.raises(Refused, match="no such"):
            await site.get(path, site.east)


async def test_whoever_has_played_sees_the_others_games_at_once_and_the_rest_see_only_times(site):
    north, south, east = site.north, site.south, site.east
    club = await Club.of(site, north, south, east)
    for _ in range(3):
        await club.round({north: 60, south: 100})
    round = await club.open()
    first, second = await play(site, round, north, 60), await play(site, round, south, 80)
    standings = (await site.get(f"rounds/{round}", south))["standings"]
    assert [(row["race"], "against_usual" in row["honours"]) for row in standings] == [
        (first.id, False),
        (second.id, True),
    ]
    assert (await site.get(f"races/{first.id}", south))["in_play"]
    histories = [await site.get(f"players/{north.id}/races", viewer) for viewer in (south, east)]
    assert [history["races"][0]["race"] for history in histories] == [first.id, None]

    for page in (await site.get(f"rounds/{round}", east), (await club.get("", east))["open"][0]):
        assert [
            [row[field] for field in ("points", "race", "moves", "usual_ms", "honours")]
            for row in page["standings"]
        ] == [[2, None, None, None, []], [1, None, None, None, []]]
    await attempted(site, round, east, 70)  # Having begun is not enough.
    with pytest.raises(Refused, match="secret"):
        await site.get(f"races/{first.id}", east)


async def test_every_route_keeps_an_open_round_from_a_member_who_has_not_played(site):
    """It asks every route that takes a race, round, club or player, so a new route is covered by itself."""
    club = await Club.of(site, site.north, site.south)
    round = await club.open()
    race = await play(site, round, site.north, 30, DRAWS)
    await run_jobs(site)
    await site.settle()
    values = {"race": race.id, "seat": 0, "round": round, "club": club.id, "player": site.north.id}
    values |= {"game": "trigon", "season": "2025-06"}
    headers, asked = {"Authorization": f"Bearer {site.tokens[site.south.id]}"}, 0
    for route in ROUTES:
        names = set(re.findall(r"{(\w+)}", route.path))
        if names <= values.keys() and (names or route.path in ("/api/waiting", "/api/turns")):
            reply = await call(site.app, route.path.format(**values), headers)
            assert reply.status == 403 if "race" in names else reply.status < 500, route.path
            assert race.id.encode() not in reply.body, route.path
            assert f'"{race.started.deal}"'.encode() not in reply.body, route.path
            asked += 1
    assert asked >= 15
    for pattern in ("/race/{race}", "/ghost/{race}/{seat}"):
        assert await site.context.pages.previews[pattern]({"race": race.id, "seat": "0"}) is None
