import asyncio

from samedeal.features.daily.attempts import Attempts

DAY, NEXT_DAY = "2025-06-18", "2025-06-19"


async def test_a_player_gets_one_room_for_each_game_and_day(database):
    attempts = Attempts(database)
    (code,) = set(
        await asyncio.gather(*(attempts.claim("trigon", DAY, "north", f"ROOM{n}") for n in range(3)))
    )
    assert await attempts.claim("trigon", DAY, "north", "AGAIN") == code
    for other in (("trigon", DAY, "south"), ("trigon", NEXT_DAY, "north"), ("thoughtful", DAY, "north")):
        assert await attempts.claim(*other, "FRESH") == "FRESH"
