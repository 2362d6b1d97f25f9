"""Redis imitated inside this process."""

from fakeredis import FakeAsyncRedis, FakeServer

from samedeal.store.database import Database


def in_memory(description: str = "memory") -> Database:
    # Connections cost nothing here, so no caller need wait for one.
    return Database(FakeAsyncRedis(server=FakeServer(), protocol=2, max_connections=2**31), description)
