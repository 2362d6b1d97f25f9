import asyncio

import pytest

from samedeal.runtime.documents import Documents, IndexFull

PREFIX = "samedeal:list:"


async def test_concurrent_updates_from_several_nodes_all_apply(database):
    nodes = [Documents(database, PREFIX, list[int]) for _ in range(3)]
    await asyncio.gather(*(nodes[n % 3].update("a", lambda old, n=n: [*(old or []), n]) for n in range(30)))
    assert sorted(await nodes[0].get("a")) == list(range(30))


async def test_the_first_creation_stands(database):
    lists = Documents(database, PREFIX, list[int])
    assert [await lists.create("a", [number]) for number in (1, 2)] == [[1], [1]]
    assert await lists.get_many(["missing", "a"]) == [[1]]
    await lists.delete("a")
    assert await lists.get("a") is None


async def test_a_change_that_raises_stores_nothing(database):
    lists = Documents(database, PREFIX, list[int])
    await lists.create("a", [0])

    async def divide(old):
        return [1 // old[0]]

    with pytest.raises(ZeroDivisionError):
        await lists.update("a", divide)
    assert await lists.get("a") == [0]


async def test_each_version_decides_how_long_it_is_kept(database):
    lists = Documents(database, PREFIX, list[int], lambda numbers: None if numbers else 600)
    await lists.create("a", [])
    assert await database.redis.ttl(PREFIX + "a") == pytest.approx(database.timekeeper.ttl(600), abs=60)
    await lists.update("a", lambda old: [1])
    assert await database.redis.ttl(PREFIX + "a") == -1


async def test_indexes_follow_a_document_and_keep_their_limit(database):
    def indexes(tags):
        return {("samedeal:{list}:tagged:" + tag, tags[0]) for tag in tags[1:]}

    async def tagged(tag):
        return await database.redis.smembers("samedeal:{list}:tagged:" + tag)

    lists = Documents(database, "samedeal:{list}:", list[str], indexes=indexes)
    limits = {"samedeal:{list}:tagged:red": 1}
    adding = (lists.update_or_delete(id, lambda _, id=id: [id, "red"], limits) for id in "ab")
    assert (
        sum(isinstance(each, IndexFull) for each in await asyncio.gather(*adding, return_exceptions=True))
        == 1
    )
    [[id, _]] = await lists.get_many("ab")
    await lists.update(id, lambda _: [id, "blue"])
    assert (await tagged("red"), await tagged("blue")) == (set(), {id.encode()})
    await lists.update_or_delete(id, lambda _: None)
    assert (await lists.get(id), await tagged("blue")) == (None, set())
