"""All that a server process needs behind its sockets, put together."""

import contextlib
import secrets
from collections.abc import AsyncIterator

from samedeal.features.daily.attempts import Daily
from samedeal.features.deals.dealer import Dealer
from samedeal.features.players.store import Players
from samedeal.features.results.ledger import Ledger
from samedeal.features.rooms.chores import Chores
from samedeal.runtime.background import Background
from samedeal.runtime.clock import Clock
from samedeal.runtime.directory import Directory
from samedeal.runtime.heartbeat import Heartbeat
from samedeal.runtime.rooms import Rooms
from samedeal.runtime.workers import Workers
from samedeal.storage.database import Database


class Node:
    def __init__(self, database: Database, workers: Workers, now: int, most_moves: int) -> None:
        self.id = secrets.token_hex(4)
        self.database = database
        self.workers = workers
        self.clock = Clock(now)
        self.background = Background()
        self.directory = Directory(database)
        self.players = Players(database)
        self.ledger = Ledger(database)
        self.dealer = Dealer(database, workers)
        self.daily = Daily(database, self.dealer)
        chores = Chores(self.directory, self.dealer, self.daily, self.ledger)
        self.rooms = Rooms(self.id, database, self.clock, chores, self.background, most_moves)
        self.heartbeat = Heartbeat(self.id, database, self.clock, self.rooms, self.ledger, self.background)


@contextlib.asynccontextmanager
async def running_node(database: Database, *, solvers: int, most_moves: int) -> AsyncIterator[Node]:
    async with Workers(solvers) as workers:
        node = Node(database, workers, await database.now(), most_moves)
        async with node.rooms.following():
            node.background.start(node.heartbeat.run())
            try:
                yield node
            finally:
                for live in node.rooms.held.values():
                    live.abandon()
                await node.background.stop()
