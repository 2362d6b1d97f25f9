from samedeal.features.games import Sealed
from samedeal.race.occasions import stage_deal
from tests.support.clubs import ask

ELEVEN_MINUTES_S = 660


async def test_racing_along_finds_the_same_game_after_more_than_ten_minutes(site_with_rooms):
    site, redis = site_with_rooms, site_with_rooms.database.redis
    organiser = await site.join("organiser")
    cup = (await ask(site, organiser, "create_tournament", name="Cup")).tournament
    await site.services.games.shared_deals.propose(stage_deal(cup, 1), Sealed(1, "5a17" * 8))
    for player in site.members:
        await ask(site, player, "enter_tournament", tournament=cup)
    await ask(site, organiser, "start_stage", tournament=cup)
    first = await ask(site, organiser, "race_along", tournament=cup)

    site.now += ELEVEN_MINUTES_S * 1000
    site.context.node.clock.set(site.now)
    # The store's own clock has not moved, so the keys that would have expired are deleted by hand.
    expired = [key async for key in redis.scan_iter() if 0 <= await redis.ttl(key) <= ELEVEN_MINUTES_S]
    await redis.delete(*expired)
    assert await ask(site, organiser, "race_along", tournament=cup) == first
