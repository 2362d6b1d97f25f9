import pytest

from samedeal.errors import Refused
from samedeal.features.notifications.store import KEPT_MS, MOST_NEWS
from samedeal.protocol.notices import NewRound, TurnResult, TurnUnanswered

RESULT = TurnUnanswered(path="rounds/1")


async def waiting(site, player, field="kind"):
    return [item["notice"][field] for item in (await site.get("waiting", player))["items"] if item["key"]]


async def test_news_is_told_once_and_only_to_those_meant(site):
    notifier = site.services.notifications.notifier
    for _ in range(2):
        site.now += 1
        await notifier.tell("club:1:result:1", [site.north.id, site.south.id], RESULT)
        await notifier.tell("club:1:round:2", [site.north.id], NewRound(path="x", club="Tuesdays", closes=1))

    assert await waiting(site, site.north) == await waiting(site, site.south) == ["turn_unanswered"]
    assert await waiting(site, site.east) == []
    with pytest.raises(Refused):
        await site.get("waiting")


async def test_retracted_news_stays_away(site):
    notifier = site.services.notifications.notifier
    await notifier.tell("club:1:result:1", [site.north.id], RESULT)
    await notifier.tell("club:12:result:1", [site.north.id], TurnUnanswered(path="other"))

    await notifier.retract("club:1", [site.north.id])
    await notifier.tell("club:1:result:1", [site.north.id], RESULT)

    assert await waiting(site, site.north, "path") == ["other"]


async def test_only_recent_news_is_kept(site):
    for number in range(MOST_NEWS + 5):
        site.now += 1
        await site.services.notifications.notifier.tell(
            str(number), [site.north.id], TurnUnanswered(path=str(number))
        )

    assert await waiting(site, site.north, "path") == [str(n) for n in range(MOST_NEWS + 4, 4, -1)]
    site.now += KEPT_MS + 1
    assert await waiting(site, site.north) == []


async def test_a_notice_follows_a_rename_and_goes_with_a_ban(site):
    await site.services.notifications.notifier.tell(
        "turn:1", [site.north.id], TurnResult(path="x", player=site.south.id)
    )

    await site.players.rename(site.south.id, "austral")
    assert await waiting(site, site.north, "name") == ["austral"]
    await site.moderation.ban(site.south.id, banned=True)
    assert await waiting(site, site.north) == []
