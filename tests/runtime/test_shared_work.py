import asyncio

import pytest

from samedeal.runtime.shared_work import SharedWork


async def test_one_who_gives_up_spoils_nothing_for_the_rest():
    work, answer = SharedWork(kept=2), asyncio.get_running_loop().create_future()
    first, second = (asyncio.create_task(work.get("key", begin)) for begin in (lambda: answer, pytest.fail))
    await asyncio.sleep(0)
    first.cancel()
    answer.set_result(7)
    assert await second == 7


async def test_only_the_latest_answers_are_kept_and_no_failure_is():
    work, begun = SharedWork(kept=2), []

    async def invert(number):
        begun.append(number)
        return 1 / number

    for number in (0, 0):
        with pytest.raises(ZeroDivisionError):
            await work.get(number, lambda number=number: invert(number))
    for number in (1, 2, 1, 4, 1):
        assert await work.get(number, lambda number=number: invert(number)) == 1 / number
    assert begun == [0, 0, 1, 2, 4, 1]
