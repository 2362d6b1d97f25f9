import asyncio

import pytest

from samedeal.runtime import cache
from samedeal.runtime.cache import Cache, StoredCache
from samedeal.storage.snapshot import take_snapshot


class Inverter:
    def __init__(self):
        self.computed = []

    def __call__(self, number):
        async def invert():
            self.computed.append(number)
            return 1 / number

        return invert


async def test_a_cancelled_caller_spoils_nothing_for_the_rest():
    values, answer = Cache(2), asyncio.get_running_loop().create_future()
    first, second = (asyncio.create_task(values.get("key", f)) for f in (lambda: answer, pytest.fail))
    await asyncio.sleep(0)
    first.cancel()
    answer.set_result(7)
    assert await second == 7


async def test_the_most_recently_used_values_are_kept_and_no_failure_is():
    values, invert = Cache(2), Inverter()
    for number in (0, 0):
        with pytest.raises(ZeroDivisionError):
            await values.get(number, invert(number))
    for number in (1, 2, 1, 4, 1, 2):
        assert await values.get(number, invert(number)) == 1 / number
    assert invert.computed == [0, 0, 1, 2, 4, 2]


async def test_a_value_is_computed_again_once_it_has_expired(monkeypatch):
    values, invert = Cache(2, seconds=10), Inverter()
    for now, computed in ((0, 1), (9, 1), (10, 2)):
        monkeypatch.setattr(cache, "monotonic", lambda now=now: now)
        assert await values.get("key", invert(2)) == 0.5
        assert len(invert.computed) == computed


async def test_a_stored_value_serves_other_nodes_and_stays_out_of_backups(database):
    invert = Inverter()
    one, other = (StoredCache(database, "inverses", float, size=2, seconds=60) for _ in range(2))
    assert await asyncio.gather(one.get("4", invert(4)), one.get("4", invert(4))) == [0.25, 0.25]
    assert await other.get("4", invert(4)) == 0.25
    assert invert.computed == [4]
    assert not [key for key in await take_snapshot(database) if b"inverses" in key.name]
