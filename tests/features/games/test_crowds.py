import asyncio
from unittest.mock import Mock

import pytest

from samedeal.errors import Refused
from samedeal.race.race import Race
from tests.support.races import Run


async def test_a_crowd_s_replay_is_folded_once_and_still_follows_the_operator(site, monkeypatch):
    race = await site.race(Run(site.north, 60_000))
    path = f"races/{race.id}"
    monkeypatch.setattr(Race, "folded", folds := Mock(wraps=Race.folded))
    first, *rest = await asyncio.gather(*(site.get(path) for _ in range(20)))
    assert (rest, folds.call_count) == ([first] * 19, 1)

    await site.players.rename(site.north.id, "far north")
    await site.moderation.void(race.id, None, void=True)
    (racer,) = (await site.get(path))["racers"]
    assert (racer["name"], racer["void"]) == ("far north", True)
    await site.moderation.delete(site.north.id)
    with pytest.raises(Refused, match="no such race"):
        await site.get(path)
