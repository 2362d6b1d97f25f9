"""Keys of every type, and a way to read them that shares nothing with the code under test."""

EVERY_BYTE = bytes(range(256))

SAMPLE = [
    ("SET", "samedeal:text", EVERY_BYTE),
    ("SET", "samedeal:empty", ""),
    *[("SET", f"samedeal:archive:{n}", EVERY_BYTE[n:]) for n in range(5)],
    ("SET", b"samedeal:\xff name*", "1", "PX", 3_600_000),
    ("RPUSH", "samedeal:list", *range(1200), "", 0),
    ("SADD", "samedeal:set", "north", EVERY_BYTE, 7),
    ("HSET", "samedeal:{ROOM}:hash", "north", 1, EVERY_BYTE, ""),
    ("ZADD", "samedeal:zset", 0.1, "a", 2**53 - 1, "b", "-inf", "c", 1798176240123.0625, "d", 1 / 3, "e"),
    *[("XADD", "samedeal:{ROOM}:log", f"{n}-0", "z", EVERY_BYTE, "a", n) for n in (1, 2, 9)],
    ("XDEL", "samedeal:{ROOM}:log", "9-0"),
    ("PEXPIRE", "samedeal:{ROOM}:log", 7_200_000),
    ("XADD", "samedeal:drained", "5-5", "a", "b"),
    ("XDEL", "samedeal:drained", "5-5"),
]


async def fill(database):
    for command in SAMPLE:
        await database.redis.execute_command(*command)


async def contents(database):
    """Each key's value and its life in tens of minutes."""
    redis = database.redis

    async def stream(name):
        entries = [(entry_id, list(fields.items())) for entry_id, fields in await redis.xrange(name)]
        return entries, (await redis.xinfo_stream(name))["last-generated-id"]

    readers = {
        b"string": redis.get,
        b"list": lambda name: redis.lrange(name, 0, -1),
        b"set": redis.smembers,
        b"hash": redis.hgetall,
        b"zset": lambda name: redis.zrange(name, 0, -1, withscores=True),
        b"stream": stream,
    }
    return {
        name: (await readers[await redis.type(name)](name), round(await redis.pttl(name) / 600_000))
        async for name in redis.scan_iter("samedeal:*", 1000)
        if not name.startswith(b"samedeal:probe:")
    }
