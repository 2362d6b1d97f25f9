import html
import re

from redis.exceptions import ConnectionError

from samedeal.protocol.occasions import OpenRoom
from tests.support.clubs import ask, play
from tests.support.races import Run
from tests.support.web import call


async def title(site, path):
    reply = await call(site.app, path)
    assert reply.status == 200
    (content,) = re.findall('<meta property="og:title" content="([^"<>]*)">', reply.text)
    return html.unescape(content)


async def test_a_link_says_what_it_is(site):
    race = await site.race(Run(site.north, 41_900), Run(await site.join('"><b>&'), 50_000, 0))
    assert await title(site, f"/ghost/{race.id}/0") == "Beat north's 0:41"
    assert await title(site, f"/ghost/{race.id}/1/") == "Beat \"><b>&'s 0%"
    assert await title(site, f"/race/{race.id}") == "Watch north's 0:41"
    assert await title(site, "/daily") == "Play the daily deal"
    assert await title(site, "/r/ANYCODE") == "Join my race at solitaire"


async def test_a_link_gives_away_nothing_private_secret_or_excluded(site):
    races = [
        await site.race(Run(site.north, 60_000), occasion=OpenRoom("club:1")),
        await site.race(Run(site.north, 60_000), daily="2025-06-18"),
        await site.race(Run(site.south, 60_000)),
        await site.race(Run(site.east, 60_000)),
    ]
    await site.moderation.ban(site.south.id, banned=True)
    await site.moderation.void(races[3].id, None, void=True)
    for id in ("nosuchrace", *(race.id for race in races)):
        assert await title(site, f"/ghost/{id}/0") == await title(site, f"/race/{id}") == "Same Deal"


async def test_a_race_between_friends_previews_once_both_have_played(site):
    round = (await ask(site, site.north, "send_round", friend=site.south.id)).round
    race = await play(site, round, site.north, 70)
    assert await title(site, f"/ghost/{race.id}/0") == "Same Deal"
    await play(site, round, site.south, 60)
    assert await title(site, f"/ghost/{race.id}/0") == "Beat north's 1:10"


async def test_a_page_comes_without_its_preview_while_redis_is_away(site, monkeypatch):
    async def away(*_):
        raise ConnectionError

    race = await site.race(Run(site.north, 60_000))
    monkeypatch.setattr(site.database, "run", away)
    assert await title(site, f"/race/{race.id}") == "Same Deal"
