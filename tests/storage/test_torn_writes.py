"""The private Redis after a crash in the middle of a write."""

import pytest

from samedeal.storage.folder import DataFolder
from samedeal.storage.opening import open_database

MULTI = b"*1\r\n$5\r\nMULTI\r\n"
HALF = MULTI + b"*3\r\n$3\r\nSET\r\n$13\r\nsamedeal:half\r\n$1\r\n1\r\n*3\r\n$3\r\nSE"


@pytest.mark.parametrize("torn", [HALF, b""], ids=["a torn transaction", "a value that looks like one"])
@pytest.mark.parametrize("transaction", [True, False])
async def test_two_starts_later_only_the_torn_write_is_missing(tmp_path, torn, transaction):
    async with open_database(None, tmp_path) as database:
        await database.redis.set("samedeal:before", MULTI)
    [path] = DataFolder(tmp_path).redis_files.glob("*.incr.aof")
    with path.open("ab") as file:
        file.write(torn)
    async with open_database(None, tmp_path) as database:
        await database.redis.pipeline(transaction).set("samedeal:after", 1).set("samedeal:last", 2).execute()
    async with open_database(None, tmp_path) as database:
        names = [f"samedeal:{name}" for name in ("before", "half", "after", "last")]
        assert await database.redis.mget(names) == [MULTI, None, b"1", b"2"]
