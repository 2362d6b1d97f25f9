import asyncio
import dataclasses

import pytest

from samedeal.errors import Refused
from samedeal.features.clubs import RoundOpened
from samedeal.storage.snapshot import take_snapshot
from tests.support.chat import SECRET, ChatService
from tests.support.clubs import DAY, HOUR, Club, at, play, run_jobs
from tests.support.site import Site
from tests.support.waiting import wait_until

SITE = "https://cards.example.org/"


@pytest.fixture
def chat():
    with ChatService() as chat:
        yield chat


def listing(site, chat):
    site.context.options = dataclasses.replace(site.context.options, push_services=[chat.url])
    return site


@pytest.fixture
async def club(site, chat):
    site.now = at("2025-06-29 12:00")
    club = await Club.of(listing(site, chat), site.north, site.south, daily=False)
    await club.ask("set_webhook", address=chat.address("ntfy"), site=SITE)
    return club


async def later(site, ms):
    site.now += ms
    await run_jobs(site)


async def test_the_chat_hears_the_opening_the_result_and_the_champions_as_share_words_them(site, club, chat):
    await club.ask("set_webhook", language="de")
    round = await club.open()
    await run_jobs(site)
    assert chat.texts == [
        "🃏 Night Owls · 29. Juni\n"
        f"Eine neue Runde ist offen. Spielt bis 30. Juni, 12:00.\n{SITE}round/{round}"
    ]
    await play(site, round, site.north, 70)
    await play(site, round, site.south, 80)
    await run_jobs(site)
    await club.open(lasts=HOUR)  # Nobody plays it, so it has no result to tell.
    await run_jobs(site)
    await later(site, HOUR)
    await later(site, 2 * DAY)

    result = await site.get(f"rounds/{round}/summary", site.north, language="de")
    month = await site.get(f"clubs/{club.id}/seasons/2025-06/summary", site.north, language="de")
    assert [chat.texts[1], *chat.texts[3:]] == [
        f"{result['text']}\n{SITE}round/{round}",
        f"{month['text']}\n{SITE}c/{club.id}/seasons?season=2025-06",
    ]


async def test_a_post_goes_once_however_many_nodes_hear_of_it_and_try(site, club, chat):
    nodes = [listing(Site(site.database), chat).services.clubs for _ in range(3)]
    round = await nodes[0].round_store.get(await club.open())
    event = RoundOpened(await nodes[0].store.get(club.id), round)
    for _ in range(2):
        await asyncio.gather(*(node.webhook.round_opened(event) for node in nodes))
        await asyncio.gather(*(node.webhook.run_job(club.id) for node in nodes))
    await run_jobs(site)
    assert chat.tries == 1


async def test_a_busy_service_is_tried_again_when_it_says_and_the_order_is_kept(site, club, chat):
    chat.failures = [(429, {"Retry-After": "60"}), None, (503, {})]
    first = await club.open()
    await run_jobs(site)
    await later(site, 59_000)
    second = await club.open(lasts=2 * DAY)
    await run_jobs(site)
    assert (chat.tries, (await club.get("/webhook"))["failure"]) == (1, 429)
    for _ in range(3):
        await later(site, 5000)
    assert [text.rpartition("/")[2] for text in chat.texts] == [first, second]
    assert (await club.get("/webhook"))["failure"] is None


async def test_news_that_is_stale_or_refused_is_dropped(site, club, chat):
    chat.failures = [(503, {"Retry-After": "7200"}), (400, {})]
    for _ in range(2):
        await club.open(lasts=HOUR)
        await run_jobs(site)
        await later(site, 3 * HOUR)
    assert (chat.tries, chat.posts) == (2, [])


@pytest.mark.parametrize("cause", ["the chat is gone", "its organiser is removed"])
async def test_posts_stop_until_a_chat_is_connected_again(site, club, chat, cause):
    await club.ask("set_role", player=site.south.id, role="organiser")
    club.organiser = site.south
    if cause == "the chat is gone":
        chat.failures = [(404, {})]
        with pytest.raises(Refused, match="error 404"):
            await club.ask("test_webhook")
    else:
        await club.ask("remove_member", player=site.north.id)
    await club.open()
    await run_jobs(site)
    assert (chat.posts, (await club.get("/webhook"))["stopped"]) == ([], True)
    await club.ask("set_webhook", address=chat.address("discord"))
    await club.ask("test_webhook")
    assert [post.path.split("/")[2] for post in chat.posts] == ["webhooks"]


async def test_only_organisers_manage_it_and_its_address_goes_with_the_club(site, club, chat):
    for player in (site.south, site.west):
        for kind, fields in (("set_webhook", {"address": None}), ("test_webhook", {})):
            with pytest.raises(Refused, match=r"organiser|no such club"):
                await club.ask(kind, by=player, **fields)
        with pytest.raises(Refused, match=r"organiser|no such club"):
            await club.get("/webhook", player)
    with pytest.raises(Refused, match="posts only to"):
        await club.ask("set_webhook", address="https://example.org/topic")
    assert await club.get("/webhook") == {
        "service": "ntfy",
        "language": "en",
        "failure": None,
        "stopped": False,
    }
    for path in ("", "/results.csv", "/honours"):
        assert SECRET.encode() not in (await site.fetch(f"clubs/{club.id}{path}", site.north)).body

    assert SECRET in repr(await take_snapshot(site.database))
    await club.ask("delete_club")
    await run_jobs(site)
    assert SECRET not in repr(await take_snapshot(site.database))


async def test_a_post_that_waits_outlasts_a_kill_and_the_log_never_has_the_address(
    start_server, player, chat
):
    server = await start_server(push_service=chat.url)
    north = await player(server, "north")
    club = (await north.request("create_club", name="Owls", timezone="UTC", rhythm=None))["club"]
    await north.request("set_webhook", club=club, address=chat.address("telegram"))
    chat.failures = [(503, {"Retry-After": "3"})]
    headers = {"Authorization": f"Bearer {north.token}"}
    now = (await server.get(f"/api/clubs/{club}", headers)).json()["now"]
    await north.request("open_round", club=club, closes=now + DAY)

    async def has_failed():
        reply = await server.get(f"/api/clubs/{club}/webhook", headers)
        return reply.json()["failure"]

    await wait_until(has_failed)
    await server.restart()
    await wait_until(lambda: chat.posts)
    assert (chat.tries, "post failed" in server.log, SECRET in server.log) == (2, True, False)
