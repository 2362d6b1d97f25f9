"""All that a server process needs behind its sockets, put together."""

import contextlib
import secrets
from collections.abc import AsyncIterator

from samedeal.service.chores import Chores
from samedeal.service.clock import Clock
from samedeal.service.daily import Daily
from samedeal.service.dealer import Dealer
from samedeal.service.heartbeat import Heartbeat
from samedeal.service.ledger import Ledger
from samedeal.service.rooms import Rooms
from samedeal.service.tasks import Background
from samedeal.service.workers import Workers
from samedeal.store.database import Database
from samedeal.store.directory import Directory
from samedeal.store.players import Players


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
